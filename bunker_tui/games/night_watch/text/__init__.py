"""Puts what happened into the words of a world."""
