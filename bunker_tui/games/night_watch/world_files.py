"""Reads a world's files. Whatever wording it leaves out is taken from the bundled Night Watch."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from pydantic import BaseModel

from bunker_tui.engine.placeholders import PLACEHOLDER
from bunker_tui.files.folders import bundled
from bunker_tui.files.schema import Fault
from bunker_tui.files.toml import Table
from bunker_tui.files.world_files import WorldFiles, read_world_files
from bunker_tui.games.common.faults import missing_keys, unknown_name
from bunker_tui.games.night_watch.actions import AIMED
from bunker_tui.games.night_watch.roles import NIGHT_VERBS, Role
from bunker_tui.games.night_watch.schema import Lines, WorldSchema
from bunker_tui.games.night_watch.slots.scope import SLOTS

_FIXED_KEYS = ("tell", "refusal", "labels", "moves", "chronicle", "remarks")
_INHERITED = (*_FIXED_KEYS, "voice", "reason", "intent")
_RELEASED_TABLES = ("intent", "command", "words", "subject")
_FINDINGS = {Role.QUARTERMASTER: 3, Role.LISTENER: 3, Role.ANALYST: 2} | dict.fromkeys(
    (Role.ARCHIVIST, Role.AUDITOR, Role.CORONER, Role.WARDEN, Role.ORDERLY), 1
)


class _ReleasedIntent(BaseModel):
    examples: Lines


class _ReleasedReading(BaseModel):
    intent: dict[str, _ReleasedIntent] = {}
    command: dict[str, Lines] = {}


def read_world(files: WorldFiles) -> WorldSchema:
    """Raises WorldError."""
    folder = bundled("worlds") / "night-watch"
    if files.folder != folder:
        files = _completed(files, read_world_files(folder).merged)
    world = files.validated(WorldSchema)
    files.refuse(_faults(world))
    return world


def _completed(files: WorldFiles, base: Table) -> WorldFiles:
    if "words" in files.merged:
        files = _upgraded(files, base["intent"])
    else:
        files.refuse(_misspelt(files.merged, base))
    missing = {
        table: {key: value for key, value in base[table].items() if key not in own}
        for table in _INHERITED
        if isinstance(own := files.merged.get(table, {}), dict)
    }
    if "seat_words" not in files.merged:
        missing["seat_words"] = base["seat_words"]
    return replace(files, documents=files.documents | {"(the bundled world)": missing})


def _misspelt(own: Table, base: Table) -> Iterator[Fault]:
    """Wordings that the game never asks for, where the bundled one would be used unnoticed."""
    for table in _FIXED_KEYS:
        for key in own[table] if isinstance(own.get(table), dict) else ():
            yield from unknown_name(key, base[table], "wording", table, key)


def _upgraded(files: WorldFiles, intents: Table) -> WorldFiles:
    """A world of the first release, whose lists of words have given way to examples with slots.

    The examples and commands that it has for an intent are added to the bundled ones.
    """
    old = files.validated(_ReleasedReading)
    upgraded = {}
    for name, intent in intents.items():
        own = old.intent[name].examples if name in old.intent else []
        # With two players in an example, nothing says which slot each is for.
        examples = [line for line in own if line.count("{character}") < 2 and "{role}" not in line]
        person = "{to}" if name.startswith("ask") else "{who}"
        target = " {who}" if name in AIMED else ""
        upgraded[name] = intent | {
            "examples": _joined(
                intent, "examples", (e.replace("{character}", person) for e in examples)
            ),
            "commands": _joined(
                intent, "commands", (w + target for w in old.command.get(name, ()))
            ),
        }
    documents = {
        name: {key: value for key, value in document.items() if key not in _RELEASED_TABLES}
        for name, document in files.documents.items()
    }
    return replace(files, documents=documents | {"(upgraded intents)": {"intent": upgraded}})


def _joined(intent: Table, key: str, more: Iterable[str]) -> list[str]:
    return list(dict.fromkeys([*intent.get(key, ()), *more]))


def _faults(world: WorldSchema) -> Iterator[Fault]:
    yield from missing_keys(Role, world.role, "role")
    for name, intent in world.intent.items():
        for key, lines in (("examples", intent.examples), ("commands", intent.commands)):
            for slot in dict.fromkeys(PLACEHOLDER.findall(" ".join(lines))):
                yield from unknown_name(slot, SLOTS, "slot", "intent", name, key)
    for role, text in world.role.items():
        if len(text.finding) < _FINDINGS.get(role, 0):
            yield ("role", role.value, "finding"), f"This role needs {_FINDINGS[role]} of these."
        if role in NIGHT_VERBS and not text.prompt:
            yield ("role", role.value, "prompt"), 'This key is needed. Add "prompt".'
