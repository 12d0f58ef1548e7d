"""The escape game: three residents, a failing bunker, and a lift with power for one trip."""
