"""What the games share: options, deltas, summaries, events and checks of a world."""
