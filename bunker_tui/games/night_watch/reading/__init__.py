"""From a typed line to the moves that it may mean."""
