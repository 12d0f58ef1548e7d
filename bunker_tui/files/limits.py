"""The limits on input. Past one, the answer is a quick refusal that names it."""

MEGABYTE = 1024 * 1024

LINE_CHARACTERS = 2_000
COMMANDS_IN_A_LINE = 20
WORLD_BYTES = 8 * MEGABYTE
SAVE_BYTES = 8 * MEGABYTE
JOURNAL_BYTES = 256 * MEGABYTE
NESTING = 32
