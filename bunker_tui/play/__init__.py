"""The turn loop and what is built on it: sessions, replay, reports and batch runs."""
