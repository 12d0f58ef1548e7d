"""What is refused before a line is read, shown or saved."""

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import one_line
from bunker_tui.llm.keys import key_in


def screened(line: str) -> str:
    if len(line) > LINE_CHARACTERS:
        raise BunkerError(
            f"That is {len(line):,} characters, and a line may have at most {LINE_CHARACTERS:,}."
        )
    line = one_line(line)
    refuse_keys(line)
    return line


def refuse_keys(text: str) -> None:
    """A key is often still on the clipboard when play begins."""
    if variable := key_in(text):
        raise BunkerError(f"That holds the key in {variable}, so it was not read, sent or saved.")
