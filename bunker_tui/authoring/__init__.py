"""Tools for the author of a world."""
