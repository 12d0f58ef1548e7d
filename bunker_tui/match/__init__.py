"""One game in progress: its state, its bots and its journal. It reads no text."""
