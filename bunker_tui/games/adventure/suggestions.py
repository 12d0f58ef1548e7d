"""What an author probably meant, where it is another word and not a slip of the keys."""

import re
from collections.abc import Collection, Mapping

from bunker_tui.files.errors import did_you_mean
from bunker_tui.games.adventure.defaults import standard

_KEYS = {
    "title": "name",
    "name": "title",
    "start": "start_room starting_room first_room initial",
    "opening": "intro introduction prologue",
    "blurb": "description summary",
    "description": "desc text look",
    "aliases": "alias synonyms names nouns",
    "exits": "connections doors",
    "to": "room destination target",
    "in": "location room place at where",
    "asked": "examples phrases wordings question questions",
    "portable": "takeable takable gettable movable carryable fixed",
    "holds": "container supporter contains",
    "states": "open openable closed locked",
    "visible": "hidden secret",
    "dark": "unlit darkness",
    "light": "lit lights lamp light_source",
    "switchable": "switch device",
    "enterable": "sittable seat",
    "vehicle": "rideable ridable",
    "points": "score",
    "chance": "probability random percent",
    "when": "if condition conditions requires needs",
    "carrying": "has have holding inventory",
    "not_flags": "unless not_flag",
    "on": "trigger action verb",
    "target": "object noun thing item",
    "second": "with",
    "set": "flag flags",
    "clear": "unset",
    "say": "text message print response",
    "end": "ending win",
    "epilogue": "text description say",
    "replies": "dialogue responses says",
    "examples": "phrases sentences",
    "things": "items objects item",
    "characters": "npcs npc people",
}
_NAMES = {
    "north": "n",
    "south": "s",
    "east": "e",
    "west": "w",
    "northeast": "ne",
    "northwest": "nw",
    "southeast": "se",
    "southwest": "sw",
    "up": "u upstairs",
    "down": "d downstairs",
    "in": "inside enter",
    "out": "outside exit",
    "player": "inventory me you self carried held",
    "nowhere": "none void limbo offstage",
}
OTHER_KEYS = {key: words.split() for key, words in _KEYS.items()}
"""For each key, the words that authors reach for in its place."""

_DECLARED = ("room", "thing", "character", "flag", "counter", "ending", "intent", "verb")
_LISTED = 12


def suggestion(kind: str, name: str, known: Collection[str]) -> str:
    """A sentence to append, about a name that is none of the known ones of its kind."""
    if kind == "flag" and (negated := re.fullmatch(r"(?:!|~|not )\s*(.+)", name)):
        return f' To test that it is clear, write not_flags = "{negated[1]}".'
    if nearest := did_you_mean(name, sorted(known), _other_names(kind)):
        return nearest
    if kind in _DECLARED:
        return f" Declare it as [{kind}s.{re.sub(r'[^a-z0-9_-]+', '_', name.lower())}]."
    if kind == "enterable thing":
        return ' Name one that has enterable = "in" or "on", or "nothing".'
    if kind == "locked exit":
        return ' Name one that has locked = true, as "room.direction".'
    if kind == "place that holds things":
        return ' Name a room, a character, "player", or a thing that has holds = "in" or "on".'
    if not known:
        return " The world declares none."
    return f" Some that exist: {', '.join(sorted(known)[:_LISTED])}."


def _other_names(kind: str) -> Mapping[str, Collection[str]]:
    if kind == "verb":
        return {name: verb.phrases for name, verb in standard().verbs.items()}
    return {name: words.split() for name, words in _NAMES.items()}
