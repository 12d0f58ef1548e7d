"""Panels and passages as Rich text. Nothing here ever parses markup."""
