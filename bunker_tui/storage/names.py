"""Makes any name that a person might type a file name that is safe on every system."""

import re
import sys
import unicodedata
from urllib.parse import unquote

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import one_line

NAME_CHARACTERS = 60
# With room for every suffix, under the 255 bytes of a name and the 260 letters of a Windows path.
_STEM_BYTES = 200
_STEM_CHARACTERS = 120

# Dots too: they make hidden files, `..`, and names that look like another save's journal.
_UNSAFE = '<>:"/\\|?*%.'
_DEVICE = re.compile(r"con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]", re.IGNORECASE)


def stem_for(name: str) -> str:
    name = unicodedata.normalize("NFC", one_line(name))
    if not name:
        raise BunkerError("A save needs a name.")
    stem = "".join(it if _is_safe(it) else _escaped(it) for it in name)
    too_long = len(stem) > _STEM_CHARACTERS or len(stem.encode()) > _STEM_BYTES
    if too_long or len(name) > NAME_CHARACTERS:
        raise BunkerError(
            f"That name is too long: a save's has at most {NAME_CHARACTERS} letters,"
            " and fewer if many are symbols."
        )
    return _escaped(stem[0]) + stem[1:] if _DEVICE.fullmatch(stem) else stem


def name_of(stem: str) -> str:
    return one_line(unquote(stem))


def folded(name: str) -> str:
    """Names that differ only in case or accents' encoding are one name, as on macOS and Windows."""
    apart = unicodedata.normalize("NFD", one_line(name))
    return unicodedata.normalize("NFC", apart.casefold().upper().casefold())


def _is_safe(character: str) -> bool:
    # macOS refuses unassigned characters, and skips invisible ones when it compares names.
    if character in _UNSAFE or unicodedata.category(character) in ("Cn", "Cf"):
        return False
    return bool(character.encode(sys.getfilesystemencoding(), "ignore"))


def _escaped(character: str) -> str:
    return "".join(f"%{byte:02X}" for byte in character.encode())
