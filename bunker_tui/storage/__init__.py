"""Saves and journals."""
