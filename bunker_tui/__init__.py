"""The Bunker. Its public surface is the `bunker` command; every module here is internal."""
