"""Opens games: new ones, saved ones, and new ones that start from a bookmark."""

import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from bunker_tui.engine.delta import Delta
from bunker_tui.engine.outcome import WATCHER
from bunker_tui.engine.passage import Passage
from bunker_tui.engine.rules import MisfitError, Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.match.encoder import world_ref
from bunker_tui.match.match import Game
from bunker_tui.match.recording import Recording
from bunker_tui.match.setup import draw_seed, held_seats
from bunker_tui.narrator.authored import narrate
from bunker_tui.storage.history import states_before
from bunker_tui.storage.journal import newest_first
from bunker_tui.storage.records import FORMAT, Header, Save, now
from bunker_tui.storage.recovery import recover
from bunker_tui.storage.save_file import read_save
from bunker_tui.storage.save_store import SaveStore
from bunker_tui.storage.slot import InUseError, Slot
from bunker_tui.storage.writer import Writer

DEFAULT_WORLD = "bunker"


class Request(NamedTuple):
    """What a new game is asked to be."""

    world: str | Path = DEFAULT_WORLD
    name: str | None = None
    seed: int | None = None
    options: Mapping[str, str] = MappingProxyType({})
    seats: str | None = None
    memory: Path | None = None


class Opened(NamedTuple):
    game: Game
    recording: Recording | None
    log: tuple[Passage, ...] = ()
    """What was on the screen when the game was left."""
    notices: tuple[str, ...] = ()
    memory: Path | None = None
    resumed: bool = False


class GameLoader:
    def __init__(self, folder: Path, saving: bool = True) -> None:
        self.shelf = SaveStore(folder)
        self.saving = saving

    def new(self, request: Request) -> Opened:
        world = load_world(request.world)
        return self.start(world, request, drawn=request.seed is None and world.group)

    def again(self, game: Game, memory: Path | None) -> Opened:
        """A new game with the same world, options and seats."""
        given, seats = _as_given(game.setup.options), _as_chosen(game.held)
        request = Request(seed=game.setup.seed, options=given, seats=seats, memory=memory)
        return self.start(game.world, request, drawn=game.world.group)

    def start(self, world: AnyWorld, request: Request, drawn: bool = False) -> Opened:
        setup = Setup(draw_seed() if drawn else request.seed or 0, drawn=drawn)
        given = request.options
        notices: list[str] = []
        if request.memory:
            from bunker_tui.match.memory import recall

            given, memory, notices = recall(world, request.memory, given)
            setup = setup._replace(memory=memory)
        setup = setup._replace(options=world.rules.options(given))
        held = held_seats(world, setup.options, request.seats)
        game = Game(world, setup, held, world.rules.start(setup))
        game.tell(narrate(world.rules.opening(game.state), world.vocabulary.cast))
        return Opened(game, self._record(game, request.name), (), tuple(notices), request.memory)

    def resume(self, name: str | None = None, folder: str | None = None) -> Opened:
        """Leaves the files as they are unless the game can go on."""
        slot = self.shelf.find(name) if name is not None else self._latest()
        if not (self.saving and self.shelf.holds(slot)) or _is_bookmark(slot):
            return self._branch(slot, folder)
        writer = Writer(slot, self.shelf.spare)
        try:
            save, damaged, said = recover(slot)
            game = game_from(save, save.state, slot.save, folder)
        except BaseException:
            writer.close()
            raise
        writer.begin(save.state, save.world, save.journal, damaged)
        game.last = save.last
        if save.last and save.last.seat in game.held:
            game.seat = save.last.seat
        if save.journal:
            entries = newest_first(slot.journal, save.journal)
            game.earlier = states_before(save.state, entries, slot.journal)
        recording = Recording(game, writer, save, save.state, said and f"{slot.save}: {said}")
        return _resumed(game, recording, save, [])

    def _branch(self, slot: Slot, folder: str | None) -> Opened:
        """A new game that starts from a file, which is left as it is."""
        save, damaged, _ = recover(slot)
        game = game_from(save, save.state, slot.save, folder)
        notices = [f"{path} is damaged, and was left as it is." for path in damaged]
        if recording := self._record(game, None):
            recording.seconds = save.seconds
            notices.append(f'Going on from "{slot.name}" as a new game, "{recording.name}".')
        return _resumed(game, recording, save, notices)

    def _latest(self) -> Slot:
        latest = self.shelf.latest()
        if latest is None:
            raise BunkerError(f"There are no saves in {self.shelf.folder}. Try `bunker play`.")
        return latest.slot

    def _record(self, game: Game, name: str | None) -> Recording | None:
        if not self.saving:
            return None
        header = Header(
            format=FORMAT,
            game=os.urandom(8).hex(),
            seed=game.setup.seed,
            drawn=game.setup.drawn,
            seats=game.held,
            created=now(),
            world=world_ref(game.world),
            options=dict(game.setup.options),
        )
        writer = self._named(name) if name is not None else self._unnamed(game.world.identity.id)
        delta = game.world.rules.delta(game.state)
        writer.begin(delta, header.world, None)
        return Recording(game, writer, header, delta)

    def _named(self, name: str) -> Writer:
        writer = Writer(self.shelf.slot(name), self.shelf.spare)
        if writer.slot.files():
            writer.close()
            raise BunkerError(
                f'There is already a save "{writer.slot.name}". Resume it, or choose another name.'
            )
        return writer

    def _unnamed(self, base: str) -> Writer:
        while True:
            try:
                writer = Writer(self.shelf.spare(base), self.shelf.spare)
            except InUseError:
                continue  # Another process has just taken this name.
            if not writer.slot.files():
                return writer
            writer.close()


def _is_bookmark(slot: Slot) -> bool:
    try:
        return slot.files() == [slot.save] and read_save(slot.save).bookmark
    except FileError:
        return False


def _resumed(game: Game, recording: Recording | None, save: Save, notices: list[str]) -> Opened:
    log = tuple(piece.passage() for piece in save.log)
    return Opened(game, recording, log, (*_world_notices(save, game.world), *notices), resumed=True)


def game_from(header: Header, delta: Delta, path: Path, folder: str | None = None) -> Game:
    """The game that a save or a journal describes, in its world as that is now."""
    world = _world_of(header, path, folder)
    if world.group and isinstance(header, Save) and header.hash is None:
        # No schema can tell whether such a state agrees with its own history.
        raise FileError(
            path,
            "This has no hash line, and a group game's save can't be edited. Undo the edit, or"
            " remove the save to have it rebuilt from its journal.",
        )
    try:
        # Checked as if typed again, since anyone may have edited the file.
        options = world.rules.options(_as_given(header.options))
        setup = Setup(header.seed, options, drawn=header.drawn)
        held = held_seats(world, setup.options, _as_chosen(header.seats))
        return Game(world, setup, held, world.rules.restore(delta, setup))
    except MisfitError as error:
        raise FileError(path, f"This can't be loaded in {world.identity.title}. {error}") from error
    except BunkerError as error:
        raise FileError(path, str(error)) from error


def _as_given(options: Mapping[str, object]) -> dict[str, str]:
    return {
        key: ",".join(map(str, value)) if isinstance(value, list) else str(value)
        for key, value in options.items()
        if value != []
    }


def _as_chosen(seats: Sequence[str]) -> str:
    return ",".join(seats) or WATCHER


def _world_of(header: Header, path: Path, folder: str | None) -> AnyWorld:
    ref = header.world
    if folder is not None:
        world = load_world(folder)
    elif ref.folder is None and ref.id in bundled_ids():
        world = load_world(ref.id)
    elif ref.folder and os.path.isdir(path.parent / ref.folder):  # noqa: PTH112
        world = load_world((path.parent / ref.folder).resolve())
    else:
        where = f"is no longer in {ref.folder}" if ref.folder else "is not bundled with this game"
        raise FileError(path, f'Its world, "{ref.id}", {where}. Give its folder with --world.')
    if world.identity.id != ref.id:
        raise FileError(path, f'This is a game of "{ref.id}", not of "{world.identity.id}".')
    return world


def _world_notices(save: Save, world: AnyWorld) -> list[str]:
    it = world.identity
    if it.fingerprint == save.world.fingerprint:
        return []
    versions = f" (version {save.world.version}, now {it.version})"
    changed = f"{it.title} has changed since this game was saved"
    return [
        f"{changed}{versions if it.version != save.world.version else ''}. The save still fits."
    ]
