"""Slips in an adventure that stop nothing, and that a player would notice."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from itertools import chain
from typing import Any

from bunker_tui.engine.action import OTHER
from bunker_tui.engine.placeholders import PLACEHOLDER
from bunker_tui.files.errors import Problem, did_you_mean
from bunker_tui.files.schema import Fault, Key
from bunker_tui.files.toml import Table
from bunker_tui.files.world_files import WorldFiles
from bunker_tui.games.adventure.defaults import standard
from bunker_tui.games.adventure.figures import figure_names
from bunker_tui.games.adventure.queries import WorldQueries
from bunker_tui.games.adventure.schema import Adventure, DerivedRule
from bunker_tui.games.adventure.solver.answer_lint import answer_faults
from bunker_tui.games.adventure.state import PLAYER, WORN
from bunker_tui.games.loader import bundled_ids

_OBJECTS = ("thing", "second", "actor", "text")
_PLAIN = ("flags", "hint")
"""Notes and hints show no part of the state."""
_HINTED = ("action", "room")
_ARTICLE = re.compile(r"(the|an?) ", re.IGNORECASE)
_SPEAKER = re.compile(r"^[ \t]*+([^:\n]{1,40}):", re.MULTILINE)
_GIFT = 'The target is the thing that is offered. Whoever it is offered to is the "second".'
_NOWHERE = 'This is nowhere, and no rule moves it. Say where it is with in = "ROOM".'


def lint(queries: WorldQueries, files: WorldFiles) -> Iterator[Problem]:
    """Warnings, found by reading the world and not by searching it."""
    adventure = queries.adventure
    found = chain(
        _of_placeholders(files.merged, figure_names(queries)),
        _of_sequels(adventure),
        _of_objects(adventure),
        _of_intents(adventure),
        answer_faults(adventure),
        _of_arguments(files.merged),
        _of_rule_ids(adventure),
        _of_gifts(adventure),
        _of_doors(adventure),
        _of_speakers(adventure, files.merged),
    )
    return (files.problem(key, message, "warning") for key, message in found)


def _of_placeholders(document: Table, figures: Collection[str]) -> Iterator[Fault]:
    for key, text in _strings(document, ()):
        names = dict.fromkeys(PLACEHOLDER.findall(text)) if "art" not in key[2:3] else {}
        known = [*_facts_at(key), *(() if key[0] in _PLAIN else figures)] if names else []
        for name in (name for name in names if name.lower() not in known):
            advice = did_you_mean(name, known) or f" Known here: {', '.join(known)}."
            yield key, f"Nothing fills in {{{name}}}, so the player will see the braces.{advice}"


def _of_sequels(adventure: Adventure) -> Iterator[Fault]:
    for name, ending in adventure.endings.items():
        if ending.sequel and ending.sequel not in (ids := bundled_ids()):
            message = f'There is no bundled world "{ending.sequel}" to offer.'
            advice = (
                did_you_mean(ending.sequel, ids) or f" The bundled worlds are: {', '.join(ids)}."
            )
            yield ("endings", name, "sequel"), message + advice


def _of_objects(adventure: Adventure) -> Iterator[Fault]:
    moved = {name for rule in adventure.rule for name in rule.move}
    for name, thing in adventure.things.items():
        if not thing.proper and _ARTICLE.match(thing.name):
            advice = "Leave out the article, or add proper = true."
            yield ("things", name, "name"), f'The player will read "the {thing.name}". {advice}'
        if name not in moved and not (thing.also_in or "in_" in thing.model_fields_set):
            yield ("things", name), _NOWHERE
        if thing.wearable and not (thing.portable or name in moved or thing.in_ in (PLAYER, WORN)):
            yield ("things", name, "wearable"), "It can't be picked up. Add portable = true."
    for name, who in adventure.characters.items():
        if name not in moved and who.heard is None and "in_" not in who.model_fields_set:
            yield ("characters", name), _NOWHERE


def _of_intents(adventure: Adventure) -> Iterator[Fault]:
    answered = {OTHER, *(name for who in adventure.characters.values() for name in who.replies)}
    answered.update(a.intent for who in adventure.characters.values() for a in who.answers.values())
    answered.update(name for rule in adventure.rule for on in rule.on for name in on.intent)
    for name in (name for name in adventure.intents if name not in answered):
        yield ("intents", name), "Nobody has an answer to this. Give it a reply, or a rule."


def _of_arguments(document: Table) -> Iterator[Fault]:
    """A list may be written as its one value, so a flat `parts` is several lists of one point."""
    for name, argument in document.get("arguments", {}).items():
        parts = argument["parts"]
        if len(parts) > 1 and all(isinstance(part, str) for part in parts):
            together = ", ".join(f'"{part}"' for part in parts)
            advice = f"If it needs them all, write parts = [[{together}]]."
            yield ("arguments", name, "parts"), f"Any one of these wins the argument. {advice}"


def _of_rule_ids(adventure: Adventure) -> Iterator[Fault]:
    first: dict[str, int] = {}
    for number, rule in enumerate(adventure.rule):
        if (
            rule.id
            and not isinstance(rule, DerivedRule)
            and first.setdefault(rule.id, number) != number
        ):
            yield ("rule", number, "id"), f'An earlier rule is called "{rule.id}" too. Rename one.'


def _of_gifts(adventure: Adventure) -> Iterator[Fault]:
    for number, rule in enumerate(adventure.rule):
        for at, on in enumerate(rule.on):
            is_gift = on.verb and {"give", "show"}.issuperset(on.verb)
            if is_gift and on.target and adventure.characters.keys() >= set(on.target):
                yield ("rule", number, "on", at, "target"), _GIFT


def _of_doors(adventure: Adventure) -> Iterator[Fault]:
    moved = {name for rule in adventure.rule for name in rule.move}
    for name, room in adventure.rooms.items():
        for way, exit in room.exits.items():
            door = adventure.things.get(exit.door or "")
            stays = door and exit.door not in moved and door.in_ in adventure.rooms
            if door and stays and name not in (door.in_, *door.also_in):
                message = f'"{exit.door}" is not in this room. Give it also_in = "{name}".'
                yield ("rooms", name, "exits", way, "door"), message


def _of_speakers(adventure: Adventure, document: Table) -> Iterator[Fault]:
    """A line is spoken only if it starts with the very name of a character."""
    names = {who.name for who in adventure.characters.values()}
    meant = {_bare(name): name for name in names}
    for key, text in _strings(document, ()):
        for written in dict.fromkeys(_SPEAKER.findall(text)) if key[0] != "intents" else ():
            if written not in names and (name := meant.get(_bare(written))):
                yield key, f'"{written}:" is not read as a speaker. Write "{name}:".'


def _bare(name: str) -> str:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return "".join(filter(str.isalnum, letters))


def _facts_at(key: Key) -> Collection[str]:
    """A message has the facts that its standard wording uses."""
    name = str(key[1]) if key[0] == "messages" else ""
    wordings = [text for variant in standard().messages.get(name, ()) for text in variant.text]
    own = [fact.lower() for text in wordings for fact in PLACEHOLDER.findall(text)]
    is_hint = key[0] == "hint" or name.startswith("hint_")
    return dict.fromkeys([*_OBJECTS, *own, *(_HINTED if is_hint else ())])


def _strings(value: Any, key: Key) -> Iterator[Fault]:
    if isinstance(value, str):
        yield key, value
    elif isinstance(value, dict | list):
        for part, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(item, (*key, part))
