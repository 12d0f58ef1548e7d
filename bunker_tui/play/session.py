"""A sitting at the keyboard. Every front end drives one of these, and nothing else."""

from collections.abc import Callable, Iterable
from pathlib import Path

from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage, notice
from bunker_tui.engine.view import View
from bunker_tui.engine.world import AnyWorld
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import LINE_CHARACTERS
from bunker_tui.files.text import one_line
from bunker_tui.parser.answers import yes_or_no
from bunker_tui.parser.reading import Reader
from bunker_tui.play.commands import find_command
from bunker_tui.play.commands.authoring import debug_panel
from bunker_tui.play.dialogue import Dialogue, Plan
from bunker_tui.play.game import Game, Move
from bunker_tui.play.launch import Manner
from bunker_tui.play.library import Library, Opened
from bunker_tui.play.listening import Listening
from bunker_tui.play.log import Log
from bunker_tui.play.reply import Reply
from bunker_tui.storage.recovery import SAVED_PASSAGES


class Session:
    on_yes: Callable[[], None] | None
    """What a command will do if the next line is a yes."""
    cover: str | None
    """The person who must take the keyboard before play goes on."""
    hints_given: int
    last_played: tuple[Plan | None, list[Move]]

    def __init__(
        self, library: Library, opened: Opened, listening: Listening, manner: Manner
    ) -> None:
        self.library = library
        self.listening = listening
        self.manner = manner
        self.show: Callable[[Passage], None] = lambda passage: None
        """Gets each passage as soon as it may be shown. The reply has them all too."""
        self.reply = Reply()
        self.debugging = False
        self.models = None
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
        self.reply = Reply()
        self._begin()
        return self.reply

    def type(self, line: str) -> Reply:
        self.reply = reply = Reply(by=Reader.GRAMMAR)
        try:
            line = checked(line)
            on_yes, self.on_yes = self.on_yes, None
            answer = yes_or_no(line) if on_yes else None
            if on_yes and answer is not None:
                self._echo(line)
                on_yes() if answer else self.notify("Left as it was.")
            elif command := find_command(self, line):
                self._echo(line)
                self.dialogue.forget()
                command()
            else:
                self._play(self.dialogue.plan(line))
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
        self.reply, game.seat, self.on_yes, self.hints_given = Reply(), seat, None, 0
        if echo:
            game.say(Style.TYPED, self.world.presenter.label(self.view, action))
        self._played(None, [self.dialogue.act(action)])
        return self.reply

    def parse(self, line: str) -> Plan:
        """How a line would be read now."""
        line = checked(line)
        return Plan(line) if find_command(self, line) else self.dialogue.plan(line)

    def step(self) -> Reply:
        """One move of a watched game."""
        self.reply = Reply()
        if seat := self.game.bot_to_move():
            self.game.make(self.game.bot_move(seat), "bot")
        self.settle()
        return self.reply

    def hand_over(self) -> Reply:
        """Goes on once the person named by `cover` has the keyboard."""
        self.reply, self.cover = Reply(), None
        self.game.seat = self.game.person_to_move()
        self.dialogue.forget()
        if self.manner.screens:
            self.log.rewind(self.game.seat)
        self._catch_up()
        return self.reply

    def close(self) -> None:
        if self.recording is not None:
            if not self.recording.saved:
                self._record(None)
            self.recording.writer.close()

    # What commands call.

    def notify(self, text: str) -> None:
        self._show([notice(text)])

    def switch(self, opened: Opened) -> None:
        self.close()
        self._adopt(opened)
        self._begin()

    def listen(self) -> None:
        """Builds the readers for the game's world."""
        self.speech = self.listening.speech_for(self.world)
        self.dialogue = Dialogue(self.game, self.speech)

    def settle(self, plan: Plan | None = None) -> None:
        """Lets the bots answer, makes all that has happened durable, and only then shows it."""
        game = self.game
        paced = self.manner.screens and not game.held
        while not paced and (seat := game.bot_to_move()):
            game.make(game.bot_move(seat), "bot")
        notices = self._record(plan)
        next_seat = game.person_to_move()
        if not self.manner.covers:
            game.seat = next_seat
        elif next_seat != game.seat or self.cover:
            self.cover = self.world.presenter.name(self.world.rules.view(game.state, next_seat))
        if not (self.cover and self._fresh):
            self._catch_up()
        self._show(notices)
        if self.memory and self.view.over and not self._remembered:
            self._remember(self.memory)

    def _adopt(self, opened: Opened) -> None:
        self._opened = opened
        self._fresh = True
        self._remembered = opened.game.view.over
        self.recording = opened.recording
        self.log = Log(opened.log)
        self.on_yes, self.cover, self.hints_given, self.last_played = None, None, 0, (None, [])
        self.listen()

    def _begin(self) -> None:
        if self.manner.covers and len(self.game.held) > 1:
            self.cover = self.world.presenter.name(self.view)
        self.settle()
        self._fresh = False
        self._show(map(notice, self._opened.notices))
        if self._opened.resumed and not self.manner.screens and not self.cover:
            self.reply.panels.append(self.world.presenter.panels(self.view)[0])

    def _play(self, plan: Plan) -> None:
        self.reply.by = plan.by
        if not plan.line:
            self.notify(plan.message)
            self.dialogue.forget()
            return
        self.dialogue.carry_out(plan)
        self.reply.error = plan.message if plan.past_limit else None
        if plan.moves or plan.undoes:
            self.hints_given = 0
        self.log.add([self.game.private(Style.TYPED, plan.line)])
        self._played(plan, plan.moves)

    def _played(self, plan: Plan | None, moves: list[Move]) -> None:
        self.reply.moves = moves
        self.last_played = (plan, moves)
        self.settle(plan)
        if self.debugging and not self.world.group:
            self.reply.panels.append(debug_panel(self))

    def _record(self, plan: Plan | None) -> list[Passage]:
        steps = self.game.take_steps()
        for step in steps:
            self.log.add(step.passages)
        if self.recording is None:
            return []
        return self.recording.write(plan, steps, self.recent())

    def recent(self) -> list[Passage]:
        """The end of the story, as a save keeps it."""
        seats = self.game.held or (self.game.seat,)
        kept = SAVED_PASSAGES * len(seats)
        return [
            passage
            for passage in self.log.last(5 * kept)
            if passage.style is not Style.SURVEY and any(map(passage.seen_by, seats))
        ][-kept:]

    def _remember(self, path: Path) -> None:
        from bunker_tui.play.memory import remember

        self._remembered = True
        self._show(map(notice, remember(self.world, path, self.game.state, self.game.setup)))

    def _echo(self, line: str) -> None:
        self._show([Passage(Style.TYPED, line)])

    def _catch_up(self) -> None:
        self._show(self.log.unseen(self.game.seat))

    def _show(self, passages: Iterable[Passage]) -> None:
        for passage in passages:
            self.reply.passages.append(passage)
            self.show(passage)


def checked(line: str) -> str:
    if len(line) > LINE_CHARACTERS:
        raise BunkerError(
            f"That is {len(line):,} characters, and a line may have at most {LINE_CHARACTERS:,}."
        )
    return one_line(line)
