"""What comes of the sealed choices, once the last is in."""
