"""Opens matches: new ones, saved ones, and new ones that start from a bookmark."""

import os
from collections.abc import Mapping
from pathlib import Path
from types import MappingProxyType
from typing import NamedTuple

from bunker_tui.engine.passage import Passage
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.folders import DEFAULT_WORLD
from bunker_tui.files.text import clean
from bunker_tui.games.loader import load_world
from bunker_tui.match.encoder import world_ref
from bunker_tui.match.log import LogEntry
from bunker_tui.match.match import Match
from bunker_tui.match.memory import recall
from bunker_tui.match.recording import Recording
from bunker_tui.match.restoring import match_from, world_notices
from bunker_tui.match.setup import as_chosen, as_given, draw_seed, held_seats
from bunker_tui.narrator.authored import narrate
from bunker_tui.storage.history import passages_of, states_before
from bunker_tui.storage.journal import newest_first
from bunker_tui.storage.records import FORMAT, Header, Save, now
from bunker_tui.storage.recovery import SAVED_PASSAGES, recover
from bunker_tui.storage.save_file import read_save
from bunker_tui.storage.save_store import SaveStore
from bunker_tui.storage.slot import InUseError, Slot
from bunker_tui.storage.writer import GameWriter


class Request(NamedTuple):
    """What a new game is asked to be."""

    world: str | Path = DEFAULT_WORLD
    name: str | None = None
    seed: int | None = None
    options: Mapping[str, str] = MappingProxyType({})
    seats: str | None = None
    memory: Path | None = None


class GameLoader:
    def __init__(self, folder: Path, saving: bool = True) -> None:
        self.store = SaveStore(folder)
        self.saving = saving

    def new(self, request: Request) -> Match:
        world = load_world(request.world)
        return self.start(world, request, drawn=request.seed is None and world.has_secrets)

    def sequel(self, name: str, carried: Mapping[str, str]) -> Match:
        """A new game of another world. It starts afresh if it has no use for what is carried."""
        world = load_world(name)
        try:
            world.rules.options(carried)
        except BunkerError:
            carried = {}
        return self.start(world, Request(options=carried), drawn=world.has_secrets)

    def again(self, match: Match, changed: Mapping[str, str]) -> Match:
        """A new game with the same world, seats and memory, and the options not `changed`."""
        given, seats = {**as_given(match.setup.options), **changed}, as_chosen(match.held)
        request = Request(seed=match.setup.seed, options=given, seats=seats, memory=match.memory)
        return self.start(match.world, request, drawn=match.world.has_secrets)

    def start(self, world: AnyWorld, request: Request, drawn: bool = False) -> Match:
        setup = Setup(draw_seed() if drawn else request.seed or 0, drawn=drawn)
        given = request.options
        notices: list[str] = []
        if request.memory:
            given, memory, notices = recall(world, request.memory, given)
            setup = setup._replace(memory=memory)
        setup = setup._replace(options=world.rules.options(given))
        held = held_seats(world, setup.options, request.seats)
        match = Match(world, setup, held, world.rules.start(setup))
        opening = narrate(world.rules.opening(match.state), world.vocabulary.cast)
        match.add(LogEntry("narration", opening))
        match.memory, match.notices = request.memory, notices
        match.recording = self._record(match, request.name)
        return match

    def resume(
        self, name: str | None = None, folder: str | None = None, memory: Path | None = None
    ) -> Match:
        """Leaves the files as they are unless the game can go on."""
        slot = self.store.find(name) if name is not None else self._latest()
        if not (self.saving and self.store.holds(slot)) or _is_bookmark(slot):
            return self._branch(slot, folder, memory)
        writer = GameWriter(slot, self.store.spare)
        try:
            save, damaged, said = recover(slot)
            match = self._restored(slot, save, folder, memory)
        except BaseException:
            writer.close()
            raise
        writer.begin(save.state, save.world, save.journal, damaged)
        match.last_actions = {save.last.seat: save.last} if save.last else {}
        header = save.model_copy(update={"memory": _stored(match.memory)})
        match.recording = Recording(writer, header, save.state, said and f"{slot.save}: {said}")
        if save.journal:
            entries = newest_first(slot.journal, save.journal)
            match.earlier = states_before(save.state, entries, slot.journal)
        else:
            match.recording.note_story(_story(slot, save))
        match.recording.note_world(match.world, match.state)
        return match

    def _branch(self, slot: Slot, folder: str | None, memory: Path | None) -> Match:
        """A new game that starts from a file, which is left as it is."""
        save, damaged, _ = recover(slot)
        match = self._restored(slot, save, folder, memory)
        match.notices += [f"{path} is damaged, and was left as it is." for path in damaged]
        story = _story(slot, save) if self.saving else []
        if recording := self._record(match, None):
            match.recording, recording.seconds = recording, save.seconds
            recording.note_story(story)
            match.notices.append(f'Going on from "{slot.name}" as a new game, "{recording.name}".')
        return match

    def _restored(self, slot: Slot, save: Save, folder: str | None, memory: Path | None) -> Match:
        match = match_from(save, save.state, slot.save, folder)
        match.resumed, match.notices = True, world_notices(save, match.world)
        shown = save.log[-SAVED_PASSAGES * max(len(save.seats), 1) :]
        match.log.add(LogEntry("narration", [piece.passage() for piece in shown]))
        # A save from elsewhere must not choose a file to write to.
        named = Path(save.memory) if save.memory and self.store.holds(slot) else None
        match.memory, match.learned = memory or named, match.over
        study = match.world.study
        if study and study.learns(match.setup.options) and not (match.memory or match.over):
            match.notices.append("What the bots learn here is kept only if you add --memory FILE.")
        return match

    def _latest(self) -> Slot:
        latest = self.store.latest()
        if latest is None:
            raise BunkerError(f"There are no saves in {self.store.folder}. Try `bunker play`.")
        return latest.slot

    def _record(self, match: Match, name: str | None) -> Recording | None:
        if not self.saving:
            return None
        header = Header(
            format=FORMAT,
            game=os.urandom(8).hex(),
            seed=match.setup.seed,
            drawn=match.setup.drawn,
            seats=match.held,
            created=now(),
            world=world_ref(match.world),
            options=dict(match.setup.options),
            memory=_stored(match.memory),
        )
        writer = self._named(name) if name is not None else self._unnamed(match.world.identity.id)
        delta = match.world.rules.delta(match.state)
        writer.begin(delta, header.world, None)
        return Recording(writer, header, delta)

    def _named(self, name: str) -> GameWriter:
        writer = GameWriter(self.store.slot(name), self.store.spare)
        if writer.slot.files():
            writer.close()
            raise BunkerError(
                f'There is already a save "{writer.slot.name}". Resume it, or choose another name.'
            )
        return writer

    def _unnamed(self, base: str) -> GameWriter:
        while True:
            try:
                writer = GameWriter(self.store.spare(base), self.store.spare)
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


def _story(slot: Slot, save: Save) -> list[Passage]:
    """All that was told up to a save: from its journal, or else as much as it holds itself."""
    if save.journal:
        return passages_of([*newest_first(slot.journal, save.journal)][::-1])
    return [piece.passage() for piece in save.log]


def _stored(memory: Path | None) -> str | None:
    return clean(str(memory.expanduser().absolute())) if memory else None
