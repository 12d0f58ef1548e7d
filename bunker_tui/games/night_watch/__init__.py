"""A game of hidden roles, played by day and night."""
