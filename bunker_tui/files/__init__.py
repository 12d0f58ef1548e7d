"""Reading TOML, settings and the user's folders."""
