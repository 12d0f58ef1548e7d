"""Typed lines to actions, for every game. Its English is in `data/`."""
