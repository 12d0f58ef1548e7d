"""What comes of a move by day, and of the choices of a night."""
