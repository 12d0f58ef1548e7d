"""Brings a world that was written before bargaining up to date, in memory."""

from copy import deepcopy

from bunker_tui.files.folders import bundled
from bunker_tui.files.toml import Table
from bunker_tui.files.world_files import WorldFiles, read_world_files
from bunker_tui.files.world_source import MAIN_FILE

_FILLED = (
    "numbers",
    "thoughts",
    "wording",
    "motive",
    "favour",
    "tactic",
    "move",
    "deed",
    "refusal",
)
_RENAMED_INTENTS = {"yes": "accept", "no": "refuse"}


def upgraded(files: WorldFiles) -> WorldFiles:
    """A world with no `[wording]` takes what it lacks from the bundled one, and keeps the rest."""
    if "wording" in files.merged:
        return files
    old, new = files.merged, read_world_files(bundled("worlds") / "last-lift").merged
    documents = deepcopy(files.documents)
    for document in documents.values():
        _drop_outdated(document)
    added = {name: _missing(old, new, name) for name in _FILLED}
    added["story"] = {
        name: _missing(_table(old, "story"), new["story"], name) for name in ("nudges", "pending")
    }
    if "lead_in" not in _table(old, "story"):
        added["story"]["lead_in"] = new["story"]["lead_in"]
    added["intent"] = _intents(_table(old, "intent"), new["intent"])
    new_keys = {*added["move"], *added["deed"]}
    added["resident"] = {
        seat: _resident(_table(old["resident"], seat), resident, new_keys)
        for seat, resident in new["resident"].items()
        if seat in _table(old, "resident")
    }
    return WorldFiles(files.folder, documents | {f"{MAIN_FILE} (bundled)": added}, files.sources)


def _table(parent: Table, name: str) -> Table:
    """Empty if it is no table, which the schema will report."""
    table = parent.get(name)
    return table if isinstance(table, dict) else {}


def _missing(old: Table, new: Table, name: str) -> Table:
    return {key: value for key, value in new[name].items() if key not in _table(old, name)}


def _drop_outdated(document: Table) -> None:
    document.pop("intent", None)
    for key in ("confirm", "topics"):
        _table(document, "story").pop(key, None)
    rush = _table(_table(document, "move"), "rush")
    if isinstance(rush.get("stakes"), str):
        rush["stakes"] = rush["stakes"].replace("{chance}%", "{odds}")


def _intents(old: Table, new: Table) -> Table:
    """The bundled intents, with the world's own examples added."""
    intents = dict(old)
    taken = {example for intent in new.values() for example in intent["examples"]}
    for name, intent in new.items():
        own = intents.pop(_RENAMED_INTENTS.get(name, name), {})
        examples = own.get("examples", []) if isinstance(own, dict) else []
        added = [example for example in examples if str(example) not in taken]
        intents[name] = intent | {"examples": [*intent["examples"], *added]}
    return intents


def _resident(old: Table, new: Table, new_keys: set[str]) -> Table:
    """Their weights and lines for the new moves and deeds, and their new traits."""
    added = {key: new[key] for key in ("honour", "tactics", "chats") if key not in old}
    for name in ("weights", "says", "answers"):
        added[name] = {
            key: value for key, value in _missing(old, new, name).items() if key in new_keys
        }
    return added
