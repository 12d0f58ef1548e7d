"""A match with a client for each guest. It knows nothing of sockets, and is not thread-safe."""

from collections.abc import Callable

from bunker_tui.client.client import Client
from bunker_tui.client.display import Display
from bunker_tui.client.plan import Plan
from bunker_tui.client.reply import Reply
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import listed
from bunker_tui.language.speech import Speech
from bunker_tui.match.match import Match
from bunker_tui.match.seat import Seat

_FOR_GUESTS = ("help", "quit")
_NAMES_SHOWN = 3


class HostedGame:
    def __init__(self, match: Match, speech: Speech) -> None:
        self.match = match
        self.present: set[str] = set()
        """The seats whose guests are connected."""
        self.seats = {
            name: HostedSeat(self, Client(Seat(match, name), speech, has_saves=False))
            for name in match.held
        }

    def name_of(self, seat: str) -> str:
        return self.match.world.presenter.name(self.match.view(seat))

    def hand_to_bot(self, seat: str) -> None:
        if not self.match.world.has_bots:
            raise BunkerError(f"{self.match.world.identity.title} has no bots.")
        self.seats[seat].client.dialogue.forget()
        self.seats[seat].notices.append("A bot is playing for you. Type anything to take over.")
        self.match.absent.add(seat)
        self.match.advance()

    def waiting_for(self, seat: str) -> str:
        """The other people whom this seat knows the game to be waiting on."""
        others = [it for it in self.match.view(seat).waiting if it != seat and it in self.seats]
        others.sort(key=self.present.__contains__)  # Whoever is away matters most.
        names = [self.name_of(it) + " (away)" * (it not in self.present) for it in others]
        if len(names) > _NAMES_SHOWN:
            names[_NAMES_SHOWN - 1 :] = [f"{len(names) - _NAMES_SHOWN + 1} more"]
        return f"waiting for {listed(names)}" if names else ""


class HostedSeat:
    """One guest's part of the game. It answers the same requests as a session does."""

    def __init__(self, game: HostedGame, client: Client) -> None:
        self.client = client
        self.notices: list[str] = []
        self.turns = 0
        """How many lines and actions have been sent for it."""
        self._game = game
        self._name = client.seat.name
        self._drawn: object = None

    @property
    def saved(self) -> bool:
        return self._game.match.saved

    @property
    def has_news(self) -> bool:
        """Only what the seat may know counts, so that a nudge gives away no secret move."""
        return bool(self.notices) or self.client.seat.has_unseen or self._drawn != self._drawable()

    def arrive(self) -> None:
        self._game.present.add(self._name)
        self.notices.clear()
        self._take_over()

    def leave(self) -> None:
        self._game.present.discard(self._name)

    def type(self, line: str, echo: bool = True, seat: str | None = None) -> Reply:
        self._check(seat)

        def type_line(reply: Reply) -> None:
            try:
                self.client.type(line, reply, echo)
                if reply.command and reply.command.name not in _FOR_GUESTS:
                    raise BunkerError(f'A guest can\'t use "{reply.command.name}".')
            except BunkerError as error:
                reply.fail(error)

        return self._play(type_line)

    def act(self, action: Action, echo: bool = False, seat: str | None = None) -> Reply:
        self._check(seat)
        self._check(action.seat or None)
        return self._play(lambda reply: self.client.act(action, reply, echo))

    def parse(self, line: str, reply: Reply) -> Plan:
        return self.client.parse(line, reply)

    def poll(self, seat: str | None = None) -> Reply:
        self._check(seat)
        return self._caught_up(Reply())

    def display(self) -> Display:
        self._drawn = self._drawable()
        return self.client.display()._replace(waiting_for=self._game.waiting_for(self._name))

    def _drawable(self) -> object:
        return self.client.seat.view, self._game.waiting_for(self._name)

    def _play(self, play: Callable[[Reply], None]) -> Reply:
        reply = Reply()
        self.turns += 1
        play(reply)
        if not reply.quits:
            self._take_over()
        self._game.match.advance()
        self._caught_up(reply)
        # A sealed move has no text until everyone has chosen.
        if reply.moves and all(it.style in (Style.TYPED, Style.READING) for it in reply.passages):
            reply.add([Passage(Style.NOTE, "Your choice is made.")])
        return reply

    def _caught_up(self, reply: Reply) -> Reply:
        self.client.catch_up(reply)
        reply.notify(*self.notices)
        self.notices.clear()
        return reply

    def _take_over(self) -> None:
        if self._name in self._game.match.absent:
            self._game.match.absent.remove(self._name)
            self.notices.append("A bot has been playing for you. The seat is yours again.")

    def _check(self, seat: str | None) -> None:
        if seat not in (None, self._name):
            raise BunkerError(f'You do not hold the seat "{seat}". Yours is "{self._name}".')
