"""Keys, which live in the environment and nowhere else."""

import os
import re

KEY_VARIABLES = {
    "claude": "ANTHROPIC_API_KEY",
    "openai": "OPENAI_API_KEY",
    "gemini": "GEMINI_API_KEY",
}
"""In the order that `auto` tries them."""

_SHORTEST_KEY = 8
_LONGEST_WORD = 15
_ROOM_FOR_A_KEY = re.compile(rf"\S{{{_SHORTEST_KEY}}}")


def variable(name: str) -> str:
    """Without the spaces and quotes that pasting, or Windows' `set`, leaves round a value."""
    return os.environ.get(name, "").strip().strip("\"'“”‘’\ufeff").strip()


def key_in(text: str) -> str | None:
    """The variable whose key the text holds, if any."""
    if not _ROOM_FOR_A_KEY.search(text):
        return None
    for name in KEY_VARIABLES.values():
        key = variable(name)
        # A local server takes any word for a key, even one that the story uses.
        is_secret = len(key) > _LONGEST_WORD or (len(key) >= _SHORTEST_KEY and not key.isalpha())
        if is_secret and key in text:
            return name
    return None
