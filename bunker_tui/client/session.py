"""A session: one match played at one keyboard, with a client for each seat that is held there."""

from dataclasses import replace
from functools import partial

from bunker_tui.client.client import Client
from bunker_tui.client.commands.parsing import Command
from bunker_tui.client.display import Display
from bunker_tui.client.front_end import BaseSession, FrontEndCapabilities
from bunker_tui.client.launch import Launch, Opener
from bunker_tui.client.local_commands import CommandRunner
from bunker_tui.client.plan import Plan
from bunker_tui.client.reply import Reply
from bunker_tui.client.sentence_model import SentenceModelLoader
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import WATCHER, Style
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.match.loader import GameLoader
from bunker_tui.match.log import public
from bunker_tui.match.match import Match
from bunker_tui.match.model_seats import NO_MODEL, STOPPED
from bunker_tui.match.seat import Seat

_PUBLIC_PASSAGES = 100
_EVERYONE = ""
"""The reader of the log that stands for all who share the keyboard."""


class Session(BaseSession):
    client: Client
    """The one at the keyboard."""
    cover: str | None
    """The person who must take the keyboard before play goes on."""

    def __init__(self, launch: Launch, opener: Opener, capabilities: FrontEndCapabilities) -> None:
        """Raises BunkerError, having changed nothing, if the game can't be opened."""
        super().__init__()
        self.models = launch.models()
        self._launch = launch
        self._capabilities = capabilities
        loader = GameLoader(launch.saves, launch.saving)
        match = opener(loader)
        try:
            if not match.resumed:
                match.model_seats.check(match.held, self.models is not None)
        except BunkerError:
            match.close()
            raise
        self._commands = CommandRunner(loader, capabilities)
        self._readers = SentenceModelLoader(launch.settings, launch.offline, not capabilities.live)
        self._readers.tell = lambda text: self.announce(text)
        self._adopt(match)

    @property
    def world(self) -> AnyWorld:
        return self.match.world

    @property
    def view(self) -> View:
        return self.client.seat.view

    @property
    def saved(self) -> bool:
        return self.match.saved

    @property
    def uses_model(self) -> bool:
        return self.models is not None

    def open(self) -> Reply:
        reply = self._begin(self._new_reply())
        if self.models:
            self.models.warm()
        return reply

    def type(self, line: str, echo: bool = True, seat: str | None = None) -> Reply:
        """With `seat`, the line is that seat's, and so is the reply."""
        reply = self._new_reply(seat)
        try:
            self.client.type(line, reply, echo)
            if reply.command:
                return self._run_command(reply)
            return self._settle(reply, stays=seat is not None or reply.hint is not None)
        except BunkerError as error:
            reply.fail(error)
            return reply

    def act(self, action: Action, echo: bool = False, seat: str | None = None) -> Reply:
        if seat and action.seat not in ("", seat):
            raise BunkerError(f'The request is for the seat "{seat}", but its action is not.')
        reply = self._new_reply(seat or action.seat or None)
        if self.client.seat.is_watching:
            raise BunkerError(f'You do not hold the seat "{WATCHER}". You are watching.')
        self.client.act(action, reply, echo)
        return self._settle(reply, stays=seat is not None)

    def parse(self, line: str, reply: Reply | None = None) -> Plan:
        """How a line would be read now. Any notices go in the reply. Raises BunkerError."""
        reply = reply or self._new_reply()
        plan = self.client.parse(line, reply)
        reply.add(self.models.notices() if self.models else ())
        return plan

    def poll(self, seat: str | None = None) -> Reply:
        """Whatever the seat has not been shown yet."""
        reply = self._new_reply(seat)
        self.client.catch_up(reply)
        return reply

    def step(self) -> Reply:
        """One move of a watched game."""
        reply, seat = self._new_reply(), self.match.bot_to_move()
        if seat and not self.match.model_seats.is_stopped(seat):
            self.match.move_bot(seat)
        return self._settle(reply)

    def hand_over(self) -> Reply:
        self.client, self.cover = self._client_to_move(), None
        if self._capabilities.screens:
            self.client.seat.rewind()
        return self.poll()

    def type_in_public(self, line: str) -> Reply:
        """What is for the typist alone stays in their log, until they next take the keyboard."""
        log, private, reply = self.match.log, Reply(), Reply()
        self.client = self._client_to_move()
        log.unseen(_EVERYONE)
        try:
            self.client.type(line, private)
            self._settle(private)
        except BunkerError as error:
            private.fail(error)
        reply.add(
            it for _, entry in log.unseen(_EVERYONE) for it in public(entry, self.match.seats)
        )
        said_nothing = not reply.passages
        reply.add(it for it in private.passages if it.style is Style.NOTICE)
        if said_nothing:
            reply.notify("Nothing came of that in public. Press Enter to look in private.")
        return reply

    def display(self) -> Display:
        if self.cover is None:
            display = self.client.display()
            has_won = display.ending and display.ending.wins
            return display._replace(offers=self.match.offers()) if has_won else display
        talk = self.match.log.recent_public(self.match.seats, _PUBLIC_PASSAGES)
        return self.client.display()._replace(cover=self.cover, public_talk=talk)

    def complete(self, text: str) -> list[str]:
        return self.client.complete(text)

    def status(self) -> list[str]:
        percent = self._readers.percent
        return [
            "" if percent is None else f"fetching {percent}%",
            self.models.status if self.models else "offline",
            "saved" if self.saved else "NOT SAVED" if self.match.recording else "no saves",
        ]

    def prepare(self) -> None:
        self._readers.prepare(self.client.dialogue.speech)

    def skip(self) -> None:
        if self.models:
            self.models.skip()

    def configure(self, settings: Settings) -> None:
        """Changes model in mid-game. Raises BunkerError, and changes nothing, if it can't."""
        old, self.models = self.models, replace(self._launch, settings=settings).models()
        self._connect_models()
        if self.models:
            self.models.follow(old)
        if old:
            old.close()

    def would_lose_turns(self) -> bool:
        return self.match.would_lose_turns()

    def close(self) -> None:
        if self.models:
            self.models.close()
        self.match.close()

    def farewell(self) -> str:
        if self.match.recording is None:
            return ""
        if self.saved:
            return f'Saved as "{self.match.recording.name}". `bunker resume` goes on from here.'
        return f'The latest turns of "{self.match.recording.name}" could not be saved.'

    def _new_reply(self, seat: str | None = None) -> Reply:
        """Begins a request, of the seat named or else of whoever should have the keyboard."""
        held = self.match.held
        if seat is not None and seat not in self._clients:
            holders = f"People hold: {', '.join(held)}." if held else "You are watching."
            raise BunkerError(f'You do not hold the seat "{seat}". {holders}')
        if seat is not None:
            self.client = self._clients[seat]
        elif not self._capabilities.covers and not self.client.dialogue.asked:
            self.client = self._client_to_move()
        if self.models:
            self.models.begin_turn()
        return Reply(self.show)

    def _client_to_move(self) -> Client:
        """The keyboard stays where it is unless only someone else is waited on."""
        if len(self._clients) == 1:
            return self.client
        waiting = [it for it in self.world.rules.waiting(self.match.state) if it in self._clients]
        stays = self.client.seat.name in waiting or not waiting
        return self.client if stays else self._clients[waiting[0]]

    def _settle(self, reply: Reply, stays: bool = False) -> Reply:
        """Lets the bots answer, makes all that has happened durable, and only then shows it."""
        match, covers = self.match, self._capabilities.covers
        if self._capabilities.screens and not match.held:
            match.commit()
        elif len(self._clients) == 1:
            match.advance(partial(self.client.catch_up, reply))
        else:
            match.advance()
        hidden, following = self.cover is not None, self._client_to_move()
        if covers and (hidden or following is not self.client):
            self.cover = self.world.presenter.name(following.seat.view)
        elif following is not self.client and not stays and _took_a_turn(reply):
            # The reply is now another seat's, and so must hold nothing of this one's move.
            notices = [it for it in reply.passages if it.style is Style.NOTICE]
            self.client, reply = following, Reply(self.show, passages=notices, by=reply.by)
        if not hidden:
            self.client.catch_up(reply)
        if self.models:
            match.commit()  # Any turn that the model has reworded.
            reply.add(self.models.notices())
        reply.notify(*match.take_notices())
        self._commands.add_debugging(match, self.client, reply)
        if match.model_seats.is_stopped(match.bot_to_move()):
            self._stop(reply)
        return reply

    def _stop(self, reply: Reply) -> None:
        told = f"{STOPPED} This one has reached turn {self.view.turn} ({self.view.title})."
        if self.match.recording and self.saved:
            told += (
                f' It is saved as "{self.match.recording.name}": load or resume it to go on,'
                " or read it with `bunker report --spoilers`."
            )
        reply.notify(told)
        # A screen that closed at once would take the notice with it.
        if not (self._capabilities.screens and self.match.held):
            reply.command = Command("quit")

    def _run_command(self, reply: Reply) -> Reply:
        world = self.world
        following = self._commands.run(self.match, self.client, reply)
        if following:
            self._adopt(following)
            self.clear()
            return self._begin(reply)
        if self.world is not world:
            self._connect_clients(self.client.seat.name)
            return self._settle(reply, stays=True)
        reply.notify(*self.match.take_notices())
        return reply

    def _adopt(self, match: Match) -> None:
        self.match, self.cover = match, None
        self._connect_clients(match.latest_seat)

    def _connect_clients(self, at_keyboard: str) -> None:
        speech, seats = self._readers.speech_for(self.world), self.match.held or [WATCHER]
        self._clients = {name: Client(Seat(self.match, name), speech) for name in seats}
        self.client = self._clients[at_keyboard]
        self._connect_models()

    def _connect_models(self) -> None:
        models = self.models
        self.match.model_seats.ask = partial(models.choose, self.world) if models else None
        for client in self._clients.values():
            # Words written from what one person knows are not for the others at the keyboard.
            client.use_models(models, narrates=len(self._clients) == 1)

    def _begin(self, reply: Reply) -> Reply:
        match = self.match
        if self._capabilities.covers and len(match.held) > 1:
            self.cover = self.world.presenter.name(self.view)
        if match.model_seats.seats and not self.models and not match.over:
            match.notices.append(NO_MODEL)
        reply = self._settle(reply)
        if match.resumed and not self._capabilities.screens and not self.cover:
            reply.panels.append(self.world.presenter.panels(self.view)[0])
        return reply


def _took_a_turn(reply: Reply) -> bool:
    """False for a refusal or a line that was not understood, whose reason is its seat's alone."""
    return any(move.outcome.ok for move in reply.moves) or not (reply.moves or reply.line)
