"""Bots that score each move, and learn from game to game. They see only views."""
