"""Commands that save, export, leave or change the game."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from bunker_tui.engine.panels import Grid, Panel, Prose
from bunker_tui.files.atomic import replace_file
from bunker_tui.files.errors import BunkerError, writing
from bunker_tui.match.loader import Opened, Request
from bunker_tui.match.recording import Recording
from bunker_tui.narrator.plain import passages_text
from bunker_tui.storage.history import passages_of
from bunker_tui.storage.journal import read_journal
from bunker_tui.storage.save_store import Listing, with_suffix

if TYPE_CHECKING:
    from bunker_tui.client.session import Session

LISTING_COLUMNS = ("Name", "World", "Turn", "State", "Last played")


def listing_row(listing: Listing) -> tuple[str, ...]:
    save, played = listing.save, f"{listing.played.astimezone():%Y-%m-%d %H:%M}"
    if save is None:
        return (listing.slot.name, "", "", "can't be read", played)
    state = "bookmark" if save.bookmark else save.ending or "in play"
    return (listing.slot.name, save.world.id, str(save.turn), state, played)


def suggested_name(session: "Session") -> str:
    return with_suffix(_recording(session).name, f" turn {session.view.turn}")


def save(session: "Session", name: str) -> None:
    recording, shelf = _recording(session), session.library.shelf
    if not name and session.manner.screens:
        session.reply.wish = "save"
        return
    slot = shelf.slot(name or suggested_name(session))
    if slot == recording.writer.slot:
        raise BunkerError(f'"{slot.name}" is this game, which saves itself. Choose another name.')
    shelf.check_replaceable(slot)

    def write() -> None:
        backup = " The old one is kept beside it as a backup." if slot.files() else ""
        shelf.bookmark(slot, recording.snapshot(session.recent()))
        recording.bookmarked = session.game.state
        session.notify(f'Bookmarked as "{slot.name}".{backup}')

    if slot.files():
        session.on_yes = write
        session.notify(f'There is already a bookmark "{slot.name}". Replace it? (yes or no)')
    else:
        write()


def load(session: "Session", name: str) -> None:
    library = session.library
    if name and session.recording and library.shelf.find(name) == session.recording.writer.slot:
        session.notify("You are playing that game now.")
    elif name:
        _leave(session, lambda: library.resume(name))
    elif session.manner.screens:
        session.reply.wish = "load"
    else:
        rows = tuple(map(listing_row, library.shelf.listings()))
        blocks = (Grid(LISTING_COLUMNS, rows), Prose("Type /load and a name to go on from one."))
        session.reply.panels.append(Panel("Saves", blocks if rows else (Prose("None yet."),)))


def transcript(session: "Session", argument: str) -> None:
    writer = _recording(session).writer
    slot = writer.slot
    written = list(read_journal(slot.journal).entry.values()) if writer.reach else []
    passages = passages_of([*written, *writer.unwritten])
    text = passages_text(p for p in passages if p.seen_by(session.game.seat))
    path = slot.save.with_suffix(".txt")
    with writing(path):
        replace_file(path, (text.replace("\n> ", "\n\n> ") + "\n").encode())
    session.notify(f"The transcript is in {path}")


def restart(session: "Session", argument: str) -> None:
    _leave(session, lambda: session.library.again(session.game, session.memory), restarts=True)


def new(session: "Session", world: str) -> None:
    if world:
        _leave(session, lambda: session.library.new(Request(world)))
    else:
        restart(session, "")


def quit_(session: "Session", argument: str) -> None:
    session.reply.wish = "quit"


def _leave(session: "Session", open_next: Callable[[], Opened], restarts: bool = False) -> None:
    """Asks first if turns may be lost by it."""
    left = session.recording

    def switch() -> None:
        session.switch(open_next())
        if left and not left.saved:
            session.notify(f'The latest turns of "{left.name}" could not be saved.')
        elif left and restarts:
            session.notify(f'A new game. The last is still saved, as "{left.name}".')

    if left and not left.saved and session.view.turn and left.bookmarked is not session.game.state:
        session.on_yes = switch
        session.notify("This game's latest turns are not saved. Leave it anyway? (yes or no)")
    else:
        switch()


def _recording(session: "Session") -> Recording:
    if session.recording is None:
        raise BunkerError("This game was started with --no-save, so it writes nothing.")
    return session.recording
