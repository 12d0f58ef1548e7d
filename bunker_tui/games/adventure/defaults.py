"""The standard verbs and messages, with a world's own laid over them."""

from functools import cache
from pathlib import Path

from bunker_tui.files.toml import parse_toml
from bunker_tui.games.adventure.schema import Adventure, Defaults, Text, Verb


@cache
def standard() -> Defaults:
    source = Path(__file__).with_name("defaults.toml")
    return Defaults.model_validate(parse_toml(source.read_bytes(), source))


def messages_of(adventure: Adventure) -> dict[str, Text]:
    # The standard wording stays last, for when none of a world's conditions holds.
    own = adventure.messages
    return {name: (*own.get(name, ()), *text) for name, text in standard().messages.items()}


def verbs_of(adventure: Adventure) -> dict[str, Verb]:
    """A phrase that a world gives to one verb is taken from every other."""
    own = {name: _phrases(name, verb) for name, verb in adventure.verbs.items()}
    claimed = {phrase for phrases in own.values() for phrase in phrases}
    verbs = {}
    for name, verb in (standard().verbs | adventure.verbs).items():
        base = standard().verbs.get(name)
        kept = (
            [p for p in base.phrases if p not in claimed or p in own.get(name, ())] if base else []
        )
        phrases = tuple(dict.fromkeys([*kept, *own.get(name, ())]))
        written = {key: getattr(verb, key) for key in verb.model_fields_set}
        verbs[name] = (base or verb).model_copy(update=written | {"phrases": phrases})
    return verbs


def _phrases(name: str, verb: Verb) -> list[str]:
    written = [" ".join(phrase.casefold().split()) for phrase in verb.phrases]
    return written or ([] if name in standard().verbs else [name.replace("_", " ")])
