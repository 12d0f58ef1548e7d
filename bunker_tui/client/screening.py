"""What is refused before a line is read, shown or saved."""

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import lines_of
from bunker_tui.llm.keys import key_in


def screened(text: str) -> list[str]:
    """Its lines. A program may send several at once."""
    if len(text) > LINE_CHARACTERS:
        raise BunkerError(
            f"That is {len(text):,} characters, and a line may have at most {LINE_CHARACTERS:,}."
        )
    lines = lines_of(text)
    # A key is often still on the clipboard when play begins.
    if variable := key_in(" ".join(lines)):
        raise BunkerError(f"That holds the key in {variable}, so it was not read, sent or saved.")
    return lines
