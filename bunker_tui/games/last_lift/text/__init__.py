"""Puts views and deeds into the words of a world."""
