"""Night Watch: a game of hidden roles, played by day and night."""
