"""The `{placeholders}` in a world's wordings, which work the same way in every game."""

import re
from collections.abc import Mapping

PLACEHOLDER = re.compile(r"\{(\w+(?:\.[\w-]+)?)\}")


def filled(wording: str, facts: Mapping[str, object]) -> str:
    """`{thing}` is a fact, and `{Thing}` the same with a capital. Other braces stay as written.

    A fact is never itself searched for placeholders, so a player's words stay text.
    """

    def fact(match: re.Match[str]) -> str:
        name = match[1]
        if name in facts:
            return str(facts[name])
        return capital(str(facts.get(name.lower(), match[0])))

    return PLACEHOLDER.sub(fact, wording) if "{" in wording else wording


def capital(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the rest as it is."""
    return text[:1].upper() + text[1:]
