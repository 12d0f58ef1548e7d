"""The format of saves and journals. docs/saves.md describes it for people."""

import os
from collections.abc import Iterable
from datetime import UTC, datetime
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BeforeValidator, Field, PlainSerializer

from bunker_tui.engine.action import Action
from bunker_tui.engine.delta import Change, Delta
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.limits import NESTING
from bunker_tui.files.schema import M, Strict, validated
from bunker_tui.files.toml import Table, read_bytes

FORMAT = 2

ActionSource = Literal["line", "direct", "bot", "model", "fallback"]
"""Where an action came from. A fallback is a bot's move made in place of a model's."""


class UnusableError(FileError):
    """The file is newer, past a limit or out of reach. It is not damaged, so nothing mends it."""


def _action(table: object) -> Action:
    try:
        return table if isinstance(table, Action) else Action.from_table(table)
    except BunkerError as error:
        raise ValueError(str(error)) from error


StoredAction = Annotated[Action, BeforeValidator(_action), PlainSerializer(Action.to_table)]

# Short of the calendar's ends, which can't be shown in every time zone.
Time = Annotated[
    AwareDatetime, Field(gt=datetime(1900, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
]
LARGEST_COUNT = 2**63 - 1
Count = Annotated[int, Field(ge=0, le=LARGEST_COUNT)]


class StoredPassage(Strict):
    """A passage of the log, as saves and journals hold it."""

    style: Annotated[Style, PlainSerializer(str)] = Style.STORY
    speaker: str = ""
    text: str
    to: tuple[str, ...] | None = None

    def passage(self) -> Passage:
        return Passage(self.style, self.text, self.speaker, self.to)


def told(passages: Iterable[Passage]) -> list[StoredPassage]:
    return [
        StoredPassage(style=p.style, speaker=p.speaker, text=p.text, to=p.audience)
        for p in passages
    ]


class StoredChange(Strict):
    """One value of the state that an entry changed."""

    at: tuple[str | int, ...] = Field(min_length=1, max_length=NESTING)
    before: Any = None
    after: Any = None

    def change(self) -> Change:
        return Change(self.at, self.before, self.after)


class WorldRef(Strict):
    """Which world a game is of, and which edition of it."""

    id: str
    version: str
    fingerprint: str
    folder: str | None = None
    """Only for a world that is not bundled."""


class Header(Strict):
    """What a save and its journal share."""

    format: int = Field(ge=1, strict=True)
    game: str
    seed: int = Field(ge=-(2**63), lt=2**63)
    drawn: bool = False
    """Nobody chose the seed."""
    seats: tuple[str, ...]
    """Those that people hold."""
    created: Time
    world: WorldRef
    options: dict[str, Any] = {}
    memory: str | None = None
    """The `--memory` file that the game is added to when it ends."""

    def shared(self, world: WorldRef | None = None) -> dict[str, Any]:
        fields = {name: getattr(self, name) for name in Header.model_fields}
        return fields | {"world": world or self.world}


class JournalPosition(Strict):
    """How far into the journal a save reaches. The checksum saves parsing it on resume."""

    entries: Count
    bytes: Count
    crc: int


class Save(Header):
    """A game's present state."""

    bookmark: bool = False
    played: Time
    seconds: Count = 0
    turn: Count = 0
    """With `ending` and `won`, for lists of saves, which load no world."""
    ending: str | None = None
    won: bool | None = None
    """Whether a person won. Absent before the ending, and when only bots play."""
    hash: str | None = None
    seal: int | None = None
    """A checksum of all that must agree with the journal."""
    journal: JournalPosition | None = None
    last: StoredAction | None = None
    """What `again` repeats."""
    log: list[StoredPassage] = []
    # Last in the file, so that a save cut short no longer fits its hash or its seal.
    state: Delta


class LineEntry(Strict):
    """A line that was typed."""

    kind: Literal["line"]
    typed: str
    seat: str
    by: str
    speech: str = ""
    """The speech reader in use, where the grammar read the line but may have asked its opinion."""
    follows: bool = False
    """It answers or corrects the line before."""
    ask: Literal["confirm", "choose"] | None = None
    options: list[StoredAction] = []


class Turn(Strict):
    """An action that reached the rules."""

    kind: Literal["turn"]
    by: ActionSource
    ok: bool
    hash: str
    way: str | None = None
    """The direction of a walk, which `again` repeats in place of the room it led to."""
    action: StoredAction
    changes: list[StoredChange] = []
    text: list[StoredPassage] = []


class Undo(Strict):
    """A turn that was taken back."""

    kind: Literal["undo"]
    by: ActionSource
    hash: str
    changes: list[StoredChange] = []
    text: list[StoredPassage] = []


class Narration(Strict):
    """Text that came with no turn."""

    kind: Literal["narration"]
    retells: str | None = None
    """The hash of the latest turn whose text this replaces."""
    text: list[StoredPassage] = []


class WorldChange(Strict):
    """The game went on in an edited world."""

    kind: Literal["world"]
    hash: str
    world: WorldRef
    changes: list[StoredChange] = []


Entry = LineEntry | Turn | Undo | Narration | WorldChange


class JournalStart(Header):
    """A journal's header, with the state that it starts from."""

    hash: str | None = None
    """Of `start`. A journal written by hand may leave it out."""
    start: Delta


class Entries(Strict):
    entry: dict[int, Annotated[Entry, Field(discriminator="kind")]] = {}


class Journal(Entries, JournalStart):
    """A whole journal."""


def contents(path: Path, limit: int) -> bytes:
    try:
        return read_bytes(path, limit)
    except FileError as error:
        if os.path.isfile(path):  # noqa: PTH113
            raise UnusableError(path, error.cause) from error
        raise


def table_of(record: Strict) -> Table:
    return record.model_dump(exclude_defaults=True)


def record_of(model: type[M], table: Table, path: Path) -> M:
    version = table.get("format")
    if isinstance(version, int) and version > FORMAT:
        raise UnusableError(
            path,
            f"This was saved by a newer version of the game (format {version}; this one reads"
            f" up to {FORMAT}). Update the game to open it.",
        )
    for key, value in table.items():
        if key not in ("created", "played") and not _is_plain(value):
            raise FileError(path, f"{key}: This holds a date or a fraction, which no game saves.")
    return validated(model, table, path)


def _is_plain(value: object) -> bool:
    if isinstance(value, dict):
        return all(map(_is_plain, value.values()))
    return all(map(_is_plain, value)) if isinstance(value, list) else isinstance(value, str | int)


def now() -> datetime:
    return datetime.now().astimezone()
