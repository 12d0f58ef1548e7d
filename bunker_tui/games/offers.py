"""The other ways to play that a world offers by name, in `[options.ID] offers`."""

from pathlib import Path

from bunker_tui.engine.offer import Offer
from bunker_tui.files.limits import WORLD_BYTES
from bunker_tui.files.toml import Table, parse_toml, read_bytes


def offers_of(document: Table) -> tuple[Offer, ...]:
    """Those of a world that has been checked."""
    return tuple(
        Offer(option, value, label)
        for option, table in document.get("options", {}).items()
        for value, label in table.get("offers", {}).items()
    )


def offers_in(folder: Path) -> list[Offer]:
    """Those of a bundled world, in a hundredth of the time that loading it would take."""
    contents = {path: read_bytes(path, WORLD_BYTES) for path in sorted(folder.glob("[!.]*.toml"))}
    documents = [parse_toml(data, path) for path, data in contents.items() if b"[options" in data]
    return [offer for document in documents for offer in offers_of(document)]
