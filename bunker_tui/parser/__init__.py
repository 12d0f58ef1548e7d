"""Text to Action: the grammar, the meaning of speech, and a model."""
