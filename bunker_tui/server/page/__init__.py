"""The files of the page that a browser gets."""
