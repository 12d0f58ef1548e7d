"""The standard verbs and messages, with a world's own laid over them."""

from collections.abc import Container
from functools import cache
from pathlib import Path

from bunker_tui.engine.action import GO
from bunker_tui.files.toml import parse_toml
from bunker_tui.games.adventure.schema import Adventure, Defaults, Text, VerbSpec

_OF_A_FEATURE = ("switch_on", "switch_off", "get_off", "score", "type", "set")
_ALWAYS_ANSWERED = ("score", "type")
_EXACT = ("type", "set")


@cache
def standard() -> Defaults:
    source = Path(__file__).with_name("defaults.toml")
    return Defaults.model_validate(parse_toml(source.read_bytes(), source))


def messages_of(adventure: Adventure) -> dict[str, Text]:
    # The standard wording stays last, for when none of a world's conditions holds.
    own = adventure.messages
    return {name: (*own.get(name, ()), *text) for name, text in standard().messages.items()}


def feature_verbs(adventure: Adventure) -> frozenset[str]:
    """Of the standard verbs that go with a feature, those whose feature the world has."""
    things = adventure.things.values()
    triggers = (trigger for rule in adventure.rule for trigger in (*rule.on, *rule.except_))
    exact = {verb for on in triggers if on.text for verb in on.verb or _EXACT}
    has_switches = any(thing.switchable for thing in things)
    has = {
        "switch_on": has_switches,
        "switch_off": has_switches,
        "get_off": any(thing.enterable for thing in things),
        "score": any(flag.points for flag in adventure.flags.values()),
        "type": "type" in exact,
        "set": "set" in exact or any(thing.settable for thing in things),
    }
    return frozenset(name for name in _OF_A_FEATURE if has[name])


def verbs_of(adventure: Adventure) -> dict[str, VerbSpec]:
    """A phrase that a world, or a feature that it has, gives to one verb is taken from the rest."""
    bases = _standard_verbs(adventure)
    own = {name: _phrases(name, verb, bases) for name, verb in adventure.verbs.items()}
    claimed = {phrase for phrases in own.values() for phrase in phrases}
    featured = {name for name in _OF_A_FEATURE if name in bases}
    taken = claimed.union(*(bases[name].phrases for name in featured))
    verbs = {}
    for name, verb in (bases | adventure.verbs).items():
        base, lost = bases.get(name), claimed if name in featured else taken
        kept = [p for p in base.phrases if p not in lost or p in own.get(name, ())] if base else []
        phrases = tuple(dict.fromkeys([*kept, *own.get(name, ())]))
        written = {key: getattr(verb, key) for key in verb.model_fields_set}
        verbs[name] = (base or verb).model_copy(update=written | {"phrases": phrases})
    return verbs


def _standard_verbs(adventure: Adventure) -> dict[str, VerbSpec]:
    """Without its feature, a verb leaves its id to the world, and its phrases to other verbs."""
    replaced = adventure.verbs.keys() & standard().replaceable
    verbs = {name: verb for name, verb in standard().verbs.items() if name not in replaced}
    if any(thing.vehicle for thing in adventure.things.values()):
        going = (*verbs[GO].phrases, *standard().driving)
        verbs[GO] = verbs[GO].model_copy(update={"phrases": going})
    named = {verb for rule in adventure.rule for on in rule.on for verb in on.verb}
    for name in set(_OF_A_FEATURE) - feature_verbs(adventure):
        if name in adventure.verbs:
            del verbs[name]
        else:
            phrases = verbs[name].phrases if name in named or name in _ALWAYS_ANSWERED else ()
            verbs[name] = verbs[name].model_copy(update={"phrases": phrases, "text": False})
    return verbs


def _phrases(name: str, verb: VerbSpec, bases: Container[str]) -> list[str]:
    written = [" ".join(phrase.casefold().split()) for phrase in verb.phrases]
    return written or ([] if name in bases else [name.replace("_", " ")])
