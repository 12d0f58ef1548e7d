"""Commands that list saves, make a bookmark or write a transcript."""

from collections.abc import Iterable
from itertools import accumulate

from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.panels import Grid, Panel, Prose
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError, writing
from bunker_tui.files.limits import SAVE_BYTES
from bunker_tui.files.user_files import create_numbered
from bunker_tui.match.log import worth_keeping
from bunker_tui.match.match import Match
from bunker_tui.match.recording import Recording
from bunker_tui.narrator.plain import passages_text
from bunker_tui.storage.save_store import Listing, SaveStore, with_suffix
from bunker_tui.storage.slot import Slot

_STORY_BYTES = SAVE_BYTES // 2
_BYTES_AROUND_A_PASSAGE = 80

LISTING_COLUMNS = ("Name", "World", "Turn", "State", "Last played")


def listing_row(listing: Listing) -> tuple[str, ...]:
    save, played = listing.save, f"{listing.played.astimezone():%Y-%m-%d %H:%M}"
    if save is None:
        return (listing.slot.name, "", "", listing.status, played)
    return (listing.slot.name, save.world.id, str(save.turn), listing.status, played)


def saves_panel(store: SaveStore) -> Panel:
    rows = tuple(map(listing_row, store.listings()))
    blocks = (Grid(LISTING_COLUMNS, rows), Prose("Type /load and a name to go on from one."))
    return Panel("Saves", blocks if rows else (Prose("None yet."),))


def suggested_name(match: Match) -> str:
    return with_suffix(_recording(match).name, f" turn {match.view(match.latest_seat).turn}")


def bookmark_slot(store: SaveStore, match: Match, name: str) -> Slot:
    """Where a bookmark of this name would go. Raises BunkerError if it can't go there."""
    slot = store.slot(name or suggested_name(match))
    if slot == _recording(match).writer.slot:
        raise BunkerError(f'"{slot.name}" is this game, which saves itself. Choose another name.')
    store.check_replaceable(slot)
    return slot


def write_bookmark(store: SaveStore, match: Match, slot: Slot) -> str:
    """Returns a notice. A bookmark has no journal, so it holds the story so far itself."""
    recording = _recording(match)
    backup = " The old one is kept beside it as a backup." if slot.files() else ""
    position = match.position()
    try:
        story = _latest(worth_keeping(recording.story(), match.held or [WATCHER]))
    except BunkerError:  # A bookmark is also the way out of a damaged journal.
        story = list(position.log)
    store.bookmark(slot, recording.snapshot(position._replace(log=story)))
    recording.bookmarked = match.state
    return f'Bookmarked as "{slot.name}".{backup}'


def write_transcript(match: Match, seat: str) -> str:
    """Returns a notice. It takes a free name, so that it replaces no file."""
    recording = _recording(match)
    text = passages_text(passage for passage in recording.story() if passage.seen_by(seat))
    path = recording.writer.slot.save.with_suffix(".txt")
    with writing(path):
        path = create_numbered(path, (text.replace("\n> ", "\n\n> ") + "\n").encode())
    return f"The transcript is in {path}"


def _latest(passages: Iterable[Passage]) -> list[Passage]:
    """As many of the last passages as fit in a save."""
    newest = [*passages][::-1]
    sizes = accumulate(len(it.text.encode()) + _BYTES_AROUND_A_PASSAGE for it in newest)
    return [it for it, size in zip(newest, sizes, strict=True) if size < _STORY_BYTES][::-1]


def _recording(match: Match) -> Recording:
    if match.recording is None:
        raise BunkerError("This game was started with --no-save, so it writes nothing.")
    return match.recording
