"""A sitting at the keyboard. Every front end drives one of these, and nothing else."""

from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path

from bunker_tui.client.commands import find_command
from bunker_tui.client.commands.authoring import debug_panel
from bunker_tui.client.dialogue import Dialogue, Plan
from bunker_tui.client.launch import FrontEndCapabilities, Launch
from bunker_tui.client.log import Log
from bunker_tui.client.publisher import Publisher
from bunker_tui.client.reply import Reply
from bunker_tui.client.screening import screened
from bunker_tui.client.seats import NO_MODEL, Seats, stopped
from bunker_tui.client.sentence_model import SentenceModelLoader
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage, append_piece, notice
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.files.text import as_sentences
from bunker_tui.match.loader import GameLoader, Opened
from bunker_tui.match.match import Game, Move
from bunker_tui.narrator.authored import narrate
from bunker_tui.parser.answers import yes_or_no
from bunker_tui.parser.reading import Reader


class Session:
    on_yes: Callable[[], None] | None
    """What a command will do if the next line is a yes."""
    cover: str | None
    """The person who must take the keyboard before play goes on."""
    hints_given: int
    last_played: tuple[Plan | None, list[Move]]

    def __init__(
        self,
        library: GameLoader,
        opened: Opened,
        listening: SentenceModelLoader,
        manner: FrontEndCapabilities,
        launch: Launch,
    ) -> None:
        self.library = library
        self.listening = listening
        self.manner = manner
        self.show: Callable[[Passage], None] = lambda passage: None
        """Gets each passage as soon as it may be shown. The reply has them all too."""
        self.reply = Reply()
        self.debugging = False
        self._launch = launch
        self.models = launch.models()
        self._adopt(opened)

    @property
    def game(self) -> Game:
        return self._opened.game

    @property
    def world(self) -> AnyWorld:
        return self.game.world

    @property
    def view(self) -> View:
        return self.game.view

    @property
    def log(self) -> Log:
        return self.publisher.log

    @property
    def memory(self) -> Path | None:
        return self._opened.memory

    @property
    def saved(self) -> bool:
        return self.recording is not None and self.recording.saved

    @property
    def ask(self) -> str | None:
        question = self.dialogue.question
        return "confirm" if self.on_yes else question.kind if question else None

    # What front ends call.

    def open(self) -> Reply:
        """The opening, or what was on the screen when the game was left."""
        self._new_reply()
        self._begin()
        if self.models:
            self.models.warm()
        return self.reply

    def type(self, line: str, echo: bool = True) -> Reply:
        """Without `echo`, a command to the program leaves no line in the log."""
        reply = self._new_reply(Reader.GRAMMAR)
        try:
            line = self._heard(line)
            on_yes, self.on_yes = self.on_yes, None
            answer = yes_or_no(line) if on_yes else None
            if on_yes and answer is not None:
                self._echo(line)
                on_yes() if answer else self.notify("Left as it was.")
            elif command := find_command(self, line):
                if echo:
                    self._echo(line)
                self.dialogue.forget()
                command()
            else:
                self._play(line)
        except BunkerError as error:
            reply.error = str(error)
            self.notify(reply.error)
        return reply

    def act(self, action: Action, echo: bool = False) -> Reply:
        """A direct action. Raises BunkerError for a seat that no person holds."""
        game = self.game
        seat = action.seat or game.seat
        if seat not in game.held:
            held = f"People hold: {', '.join(game.held)}." if game.held else "You are watching."
            raise BunkerError(f'You do not hold the seat "{seat}". {held}')
        screened(action.words)
        self._new_reply()
        game.seat, self.on_yes, self.hints_given = seat, None, 0
        if echo:
            game.say(Style.TYPED, self.world.presenter.label(self.view, action))
        move = self.dialogue.act(action)
        self._played(None, [move])
        if not move.outcome.ok and game.seat != seat:
            # The reply is for the seat that is waited on, whose log does not have the reason.
            self._show(narrate(move.outcome.events, self.world.vocabulary.cast))
        return self.reply

    def parse(self, line: str) -> Plan:
        """How a line would be read now."""
        self._new_reply()
        line = self._heard(line)
        plan = Plan(line) if find_command(self, line) else self.dialogue.plan(line)
        self._show(self.models.notices() if self.models else ())
        return plan

    def step(self) -> Reply:
        """One move of a watched game."""
        self._new_reply()
        if (seat := self.game.bot_to_move()) and not self._seats.is_stopped(self.models):
            self._seats.move(seat, self.models)
        self.settle()
        return self.reply

    def hand_over(self) -> Reply:
        """Goes on once the person named by `cover` has the keyboard."""
        self.reply, self.cover = Reply(), None
        self.game.seat = self.game.person_to_move()
        self.dialogue.forget()
        if self.manner.screens:
            self.log.rewind(self.game.seat)
        self.publisher.catch_up()
        return self.reply

    def configure(self, settings: Settings) -> None:
        """Changes model in mid-game. Raises BunkerError, and changes nothing, if it can't."""
        old, self.models = self.models, replace(self._launch, settings=settings).models()
        self._choose_reader()
        if self.models:
            self.models.follow(old)
        if old:
            old.close()

    def close(self) -> None:
        if self.models:
            self.models.close()
        self.publisher.close()

    # What commands call.

    def notify(self, text: str) -> None:
        self._show([notice(text)])

    def switch(self, opened: Opened) -> None:
        self.publisher.close()
        self._adopt(opened)
        self._begin()

    def listen(self) -> None:
        """Builds the readers for the game's world."""
        self.speech = self.listening.speech_for(self.world)
        self.dialogue = Dialogue(self.game, self.speech)
        self._choose_reader()

    def settle(self, plan: Plan | None = None) -> None:
        """Lets the bots answer, makes all that has happened durable, and only then shows it."""
        game, seats = self.game, self._seats
        paced = self.manner.screens and not game.held
        while not paced and (seat := game.bot_to_move()) and not seats.is_stopped(self.models):
            if self.models and seat in seats.of_model:  # What came before need not wait for it.
                self._publish(plan)
                plan = None
            seats.move(seat, self.models)
        self._publish(plan, passes_keyboard=True)
        if seats.is_stopped(self.models):
            self.notify(stopped(game, self.recording))
            # A screen that closed at once would take the notice with it.
            self.reply.wish = None if self.manner.screens and game.held else "quit"
        if self.memory and self.view.over and not self._remembered:
            self._remember(self.memory)

    def recent(self) -> list[Passage]:
        return self.publisher.recent()

    def _new_reply(self, by: Reader | None = None) -> Reply:
        self.reply = Reply(by=by)
        if self.models:
            self.models.begin_turn()
        return self.reply

    def _heard(self, text: str) -> str:
        lines = screened(text)
        if len(lines) > 1 and self.world.presenter.hears_one_line:
            self.notify("A response is its first line. The lines after it were not read.")
            return lines[0]
        return as_sentences(lines)

    def _choose_reader(self) -> None:
        parser, models = self.dialogue.parser, self.models
        self.dialogue.read = models.reader(self.world, parser) if models else parser.read

    def _publish(self, plan: Plan | None, passes_keyboard: bool = False) -> None:
        notices = self.publisher.publish(plan, self.models)
        if passes_keyboard:
            self._pass_keyboard()
        if not (self.cover and self._fresh):
            self.publisher.catch_up()
        self._show(notices)

    def _pass_keyboard(self) -> None:
        game = self.game
        next_seat = game.person_to_move()
        if not self.manner.covers:
            game.seat = next_seat
        elif next_seat != game.seat or self.cover:
            self.cover = self.world.presenter.name(self.world.rules.view(game.state, next_seat))

    def _adopt(self, opened: Opened) -> None:
        self._opened = opened
        self._fresh = True
        self._remembered = opened.game.view.over
        self.recording = opened.recording
        self._seats = Seats(opened.game)
        self.publisher = Publisher(opened, self._show)
        self.on_yes, self.cover, self.hints_given, self.last_played = None, None, 0, (None, [])
        self.listen()

    def _begin(self) -> None:
        if self.manner.covers and len(self.game.held) > 1:
            self.cover = self.world.presenter.name(self.view)
        self.settle()
        self._fresh = False
        self._show(map(notice, self._opened.notices))
        if self._seats.of_model and not self.models and not self._remembered:
            self.notify(NO_MODEL)
        if self._opened.resumed and not self.manner.screens and not self.cover:
            self.reply.panels.append(self.world.presenter.panels(self.view)[0])

    def _play(self, line: str) -> None:
        if line:
            self.log.add([self.game.private(Style.TYPED, line)])
        if self.models:  # Reading it may take a while.
            self.publisher.catch_up()
        plan = self.dialogue.plan(line)
        self.reply.by = plan.by
        if not plan.line:
            self.notify(plan.message)
            self.dialogue.forget()
            return
        self.dialogue.carry_out(plan)
        self.reply.error = plan.message if plan.past_limit else None
        if plan.moves or plan.undoes:
            self.hints_given = 0
        self._played(plan, plan.moves)

    def _played(self, plan: Plan | None, moves: list[Move]) -> None:
        self.reply.moves = moves
        self.last_played = (plan, moves)
        self.settle(plan)
        if self.debugging and not self.world.group:
            self.reply.panels.append(debug_panel(self))

    def _remember(self, path: Path) -> None:
        from bunker_tui.match.memory import remember

        self._remembered = True
        self._show(map(notice, remember(self.world, path, self.game.state, self.game.setup)))

    def _echo(self, line: str) -> None:
        self._show([Passage(Style.TYPED, line)])

    def _show(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            append_piece(self.reply.passages, passage)
            self.show(passage)
