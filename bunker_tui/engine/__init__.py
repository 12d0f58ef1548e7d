"""What every game has in common. Nothing here does I/O."""
