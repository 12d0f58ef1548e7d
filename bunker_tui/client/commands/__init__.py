"""Commands to the program rather than to the world. None of them is a turn."""
