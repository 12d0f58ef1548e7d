"""From a typed line to moves, with the questions that come between the two."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.limits import COMMANDS_IN_A_LINE
from bunker_tui.match.match import Game, Move
from bunker_tui.parser.answers import yes_or_no
from bunker_tui.parser.parser import Parser
from bunker_tui.parser.reading import Reader, Reading
from bunker_tui.parser.speech.reader import Speech
from bunker_tui.storage.records import Line

_AGAIN = ("again", "g")
_COST = list(Reader)


class Question(NamedTuple):
    kind: Literal["confirm", "choose"]
    options: tuple[Action, ...]
    text: str = ""
    """Empty when the story has just put the question itself."""
    no: Action | None = None
    rest: str = ""
    """Commands that wait for the answer."""


@dataclass(slots=True)
class Plan:
    """All that a line would do. Making one changes nothing."""

    line: str
    by: Reader = Reader.GRAMMAR
    speech: Reader | None = None
    """The speech reader that had a say, if one did."""
    undoes: int = 0
    moves: list[Move] = field(default_factory=list)
    message: str = ""
    question: Question | None = None
    follows: bool = False
    """The line answers or corrects the one before."""
    reading: Reading | None = None
    unread: str = ""
    """The part of the line that `reading` is of."""
    read_in: View | None = None
    earlier_moves: int = 0
    """How many of the moves came before `reading`."""
    passed_over: tuple[Action, ...] = ()
    """The other options of the question that the line answers."""

    @property
    def past_limit(self) -> bool:
        return self.reading is not None and self.reading.past_limit


def line_entry(plan: Plan, seat: str) -> Line:
    return Line(
        kind="line",
        typed=plan.line,
        seat=seat,
        by=str(plan.by),
        speech=str(plan.speech) if plan.speech not in (None, plan.by) else "",
        follows=plan.follows,
        ask=plan.question.kind if plan.question else None,
        options=list(plan.question.options) if plan.question else [],
    )


class Dialogue:
    def __init__(self, game: Game, speech: Speech) -> None:
        self.game = game
        self.speech = speech
        self.parser = Parser(game.world, speech)
        self.read: Callable[[str, View], Reading] = self.parser.read
        self.question: Question | None = None
        self.previous: Plan | None = None

    def forget(self) -> None:
        """Drops the open question, and the chance to correct the last line."""
        self.question = self.previous = None

    def plan(self, line: str) -> Plan:
        plan = Plan(line)
        word, _, rest = line.removeprefix("/").partition(" ")
        command = word.lower().rstrip(".!,")
        if not self.game.held:
            plan.message = "You are watching, and hold no seat."
        elif command == "undo" and not rest:
            plan.undoes = 1
        elif command == "oops" and " " not in rest:
            self._oops(plan, rest)
        elif not (self.question and self._answer(plan, self.question)):
            self._commands(plan, line.removeprefix("/") if command in _AGAIN else line)
        return plan

    def carry_out(self, plan: Plan) -> None:
        game = self.game
        self.question, self.previous = plan.question, plan
        try:
            for _ in range(plan.undoes):
                game.undo("line")
        except BunkerError as error:
            self.forget()
            game.say(Style.REFUSAL, str(error))
            return
        for move in plan.moves:
            game.make(move, "line")
        if plan.message:
            game.say(Style.REFUSAL, plan.message)
        if plan.question and (text := self.wording(plan.question)):
            game.say(Style.QUESTION, text)

    def act(self, action: Action) -> Move:
        """A direct action: no parser, and no confirmation."""
        move = self.game.attempt(action)
        self.game.make(move, "direct")
        self.after(move)
        return move

    def after(self, move: Move) -> None:
        """Takes up any question that a direct action has led to."""
        self.question, self.previous = _asked_by(move), None

    def wording(self, question: Question) -> str:
        if question.kind == "confirm":
            answer_with = "yes or no" in question.text.lower() or not question.text
            return question.text if answer_with else f"{question.text} (yes or no)"
        view, label = self.game.view, self.game.world.presenter.label
        listed = [f"  {n}. {label(view, action)}" for n, action in enumerate(question.options, 1)]
        return "\n".join([question.text, *listed])

    def _answer(self, plan: Plan, question: Question) -> bool:
        if question.kind == "choose":
            picked = self.parser.pick(plan.line, self.game.view, question.options)
            if picked is None:
                return False
            plan.passed_over = tuple(each for each in question.options if each != picked)
            if self._try(plan, [picked]) and question.rest:
                self._commands(plan, question.rest)
        elif (yes := yes_or_no(plan.line)) is None:
            return False
        elif action := question.options[0] if yes else question.no:
            self._try(plan, [action], confirmed=yes)
        else:
            plan.message = "Then nothing has changed."
        plan.follows = True
        return True

    def _commands(self, plan: Plan, text: str) -> None:
        for _ in range(COMMANDS_IN_A_LINE):
            view = self._view(plan)
            reading = self._again(plan, text) or self.read(text, view)
            plan.reading, plan.unread = reading, text
            plan.read_in, plan.earlier_moves = view, len(plan.moves)
            plan.by = max(plan.by, reading.by, key=_COST.index)
            plan.speech = self.speech.reader if reading.scores else plan.speech
            if reading.choices:
                plan.question = Question(
                    "choose", reading.choices, reading.message, None, reading.rest
                )
            elif not reading.actions:
                plan.message = reading.message
            if not reading.actions or not self._try(plan, reading.actions, reading.gloss):
                return
            if not (text := reading.rest):
                return

    def _again(self, plan: Plan, text: str) -> Reading | None:
        word, _, rest = text.partition(" ")
        if word.lower().rstrip(".,;!") not in _AGAIN:
            return None
        joiner, _, tail = rest.partition(" ")
        if joiner.lower() in ("then", "and"):
            rest = tail
        elif rest and word[-1] not in ".;" and not (word[-1] == "," and plan.moves):
            return None  # "Again with the sensors?" is speech.
        last = self.game.last
        if plan.moves:
            last = self.game.repeatable(plan.moves[-1].action, self._view(plan, back=1))
        if last is None or last.seat != self.game.seat:
            return Reading(Reader.GRAMMAR, message="There is nothing to repeat yet.")
        if last.verb == GO:
            exits = dict(self.game.world.presenter.scope(self._view(plan)).exits)
            last = replace(last, target=exits.get(str(last.target), last.target))
        return Reading(Reader.GRAMMAR, (last,), rest=rest)

    def _try(
        self, plan: Plan, actions: Iterable[Action], gloss: str = "", confirmed: bool = False
    ) -> bool:
        """Adds the actions to the plan, and says whether the line may go on after them."""
        for action in actions:
            move = self.game.attempt(action, plan.moves[-1] if plan.moves else None, gloss)
            if move.outcome.confirm and not confirmed:
                plan.question = Question("confirm", (action,), move.outcome.confirm)
                return False
            plan.moves.append(move)
            plan.question, gloss = _asked_by(move), ""
            # The commands after a refused walk were meant for another room.
            lost = action.verb == GO and not move.outcome.ok
            if lost or plan.question or not self.game.world.rules.waiting(move.state):
                return False
        return True

    def _oops(self, plan: Plan, word: str) -> None:
        previous = self.previous
        reading = previous.reading if previous else None
        plan.follows = previous is not None
        if previous and reading and word and reading.unknown:
            self._commands(plan, previous.unread.lower().replace(reading.unknown.lower(), word, 1))
        elif not previous or not (previous.moves or (reading and reading.actions)):
            plan.message = "There is nothing to correct. Just type the line again."
        elif word:
            plan.message = 'No word of that line was unknown. "oops" alone takes it back.'
        elif others := self._others(plan, previous):
            plan.undoes = len(previous.moves) - previous.earlier_moves
            plan.question = Question("choose", others, "What did you mean?")
        else:
            plan.undoes = len(previous.moves)
            plan.message = "No other reading of that line comes close. Try it in other words."

    def _others(self, plan: Plan, previous: Plan) -> tuple[Action, ...]:
        reading, view = previous.reading, previous.read_in
        if reading is None or view is None:
            return previous.passed_over
        if not reading.actions:
            return ()
        others = self.parser.alternatives(previous.unread, view, reading)
        plan.speech = self.speech.reader
        return others

    def _view(self, plan: Plan, back: int = 0) -> View:
        """After the plan's moves, or all but the last few."""
        if len(plan.moves) == back:
            return self.game.view
        view: View = self.game.world.rules.view(plan.moves[-1 - back].state, self.game.seat)
        return view


def _asked_by(move: Move) -> Question | None:
    asked = move.outcome.question
    return Question("confirm", (asked.yes,), no=asked.no) if asked else None
