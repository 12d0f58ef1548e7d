"""Makes any name that a person might type a file name that is safe on every system."""

import re
import unicodedata
from urllib.parse import unquote

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import one_line

NAME_CHARACTERS = 60
_STEM_BYTES = 200

# Dots too: they make hidden files, `..`, and names that look like another save's journal.
_UNSAFE = re.compile(r'[<>:"/\\|?*%.]')
_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def stem_for(name: str) -> str:
    name = unicodedata.normalize("NFC", one_line(name))
    if not name:
        raise BunkerError("A save needs a name.")
    stem = _UNSAFE.sub(lambda match: _escaped(match[0]), name)
    if len(name) > NAME_CHARACTERS or len(stem.encode()) > _STEM_BYTES:
        raise BunkerError(f"That name is too long: a save's has at most {NAME_CHARACTERS} letters.")
    return _escaped(stem[0]) + stem[1:] if _DEVICE.fullmatch(stem) else stem


def name_of(stem: str) -> str:
    return one_line(unquote(stem))


def folded(name: str) -> str:
    """Names that differ only in case or accents' encoding are one name, as on macOS and Windows."""
    return unicodedata.normalize("NFC", one_line(name).upper().casefold())


def _escaped(character: str) -> str:
    return f"%{ord(character):02X}"
