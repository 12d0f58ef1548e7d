"""The sets of rules, and the loader that picks one for a world."""
