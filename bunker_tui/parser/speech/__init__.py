"""Reads what a line of speech means, from the example sentences of a world's intents."""
