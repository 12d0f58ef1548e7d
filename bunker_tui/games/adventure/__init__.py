"""The rules of a one-seat adventure."""
