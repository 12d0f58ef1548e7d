"""Slips in an adventure that stop nothing, and that a player would notice."""

import re
from collections.abc import Collection, Iterator
from typing import Any

from bunker_tui.files.errors import Problem, did_you_mean
from bunker_tui.files.schema import Key
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.defaults import standard
from bunker_tui.games.adventure.schema import Adventure
from bunker_tui.games.loader import bundled_ids

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_OBJECTS = ("thing", "second")
_HINTED = ("action", "room")


def remarks(adventure: Adventure, files: WorldFiles) -> Iterator[Problem]:
    for key, text in _strings(files.merged, ()):
        names = dict.fromkeys(_PLACEHOLDER.findall(text)) if "art" not in key[2:3] else {}
        known = _facts_at(key) if names else ()
        for name in (name for name in names if name.lower() not in known):
            advice = did_you_mean(name, known) or f" Known here: {', '.join(known)}."
            message = f"Nothing fills in {{{name}}}, so the player will see the braces.{advice}"
            yield files.problem(key, message, "warning")
    for name, ending in adventure.endings.items():
        if ending.sequel and ending.sequel not in (ids := bundled_ids()):
            message = f'There is no bundled world "{ending.sequel}" to offer.'
            advice = (
                did_you_mean(ending.sequel, ids) or f" The bundled worlds are: {', '.join(ids)}."
            )
            yield files.problem(("endings", name, "sequel"), message + advice, "warning")


def _facts_at(key: Key) -> Collection[str]:
    """A message has the facts that its standard wording uses."""
    name = str(key[1]) if key[0] == "messages" else ""
    wordings = [text for variant in standard().messages.get(name, ()) for text in variant.text]
    own = [fact.lower() for text in wordings for fact in _PLACEHOLDER.findall(text)]
    is_hint = key[0] == "hint" or name.startswith("hint_")
    return dict.fromkeys([*_OBJECTS, *own, *(_HINTED if is_hint else ())])


def _strings(value: Any, key: Key) -> Iterator[tuple[Key, str]]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(item, (*key, part))
