"""The command line: one module per command, and the plain and JSON front ends."""
