"""Outcome to text: as authored, or in a model's words."""
