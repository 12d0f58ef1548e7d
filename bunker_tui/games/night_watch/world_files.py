"""Reads a world's files. Whatever wording it leaves out is taken from the bundled Night Watch."""

from collections.abc import Iterator

from bunker_tui.files.folders import bundled
from bunker_tui.files.schema import Fault
from bunker_tui.files.toml import Table
from bunker_tui.files.world_files import WorldFiles, read_world_files
from bunker_tui.games.common.faults import missing_keys
from bunker_tui.games.night_watch.roles import NIGHT_VERBS, Role
from bunker_tui.games.night_watch.schema import WorldSchema

_INHERITED = ("voice", "tell", "reason", "refusal", "labels", "moves", "chronicle", "remarks")
_FINDINGS = {Role.QUARTERMASTER: 3, Role.LISTENER: 3, Role.ANALYST: 2} | dict.fromkeys(
    (Role.ARCHIVIST, Role.AUDITOR, Role.CORONER, Role.WARDEN, Role.ORDERLY), 1
)


def read_world(files: WorldFiles) -> WorldSchema:
    """Raises WorldError."""
    folder = bundled("worlds") / "night-watch"
    if files.folder != folder:
        files = _completed(files, read_world_files(folder).merged)
    world = files.validated(WorldSchema)
    files.refuse(_faults(world))
    return world


def _completed(files: WorldFiles, base: Table) -> WorldFiles:
    missing = {
        table: {key: value for key, value in base[table].items() if key not in own}
        for table in (*_INHERITED, "intent")
        if isinstance(own := files.merged.get(table, {}), dict)
    }
    documents = files.documents | {f"{base['world']['id']} (bundled)": missing}
    return WorldFiles(files.folder, documents, files.sources)


def _faults(world: WorldSchema) -> Iterator[Fault]:
    yield from missing_keys(Role, world.role, "role")
    for role, text in world.role.items():
        if len(text.finding) < _FINDINGS.get(role, 0):
            yield ("role", role.value, "finding"), f"This role needs {_FINDINGS[role]} of these."
        if role in NIGHT_VERBS and not text.prompt:
            yield ("role", role.value, "prompt"), 'This key is needed. Add "prompt".'
