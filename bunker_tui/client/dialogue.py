"""From a typed line to actions, with the questions that come between the two."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bunker_tui.client.plan import OpenQuestion, Plan
from bunker_tui.engine.action import GO, Action
from bunker_tui.engine.outcome import Question, Style
from bunker_tui.engine.view import View
from bunker_tui.files.errors import BunkerError, FileError
from bunker_tui.files.limits import COMMANDS_IN_A_LINE
from bunker_tui.language.parser import Parser
from bunker_tui.language.reading import Reader, Reading
from bunker_tui.language.replies import yes_or_no
from bunker_tui.language.speech import Speech
from bunker_tui.match.again import repeatable
from bunker_tui.match.seat import ActionResult, Seat

_AGAIN = ("again", "g")
_COST = list(Reader)


class Dialogue:
    def __init__(self, seat: Seat, speech: Speech) -> None:
        self.seat = seat
        self.asked: OpenQuestion | None = None
        """The client's own open question. One that the story has put is in the view."""
        self.declined: Question | None = None
        """The story's question, once a no has closed it without taking a turn."""
        self.previous: Plan | None = None
        self.use(speech)

    def use(self, speech: Speech) -> None:
        """Reads lines with this speech reader from now on."""
        self.speech = speech
        self.parser = Parser(self.seat.world, speech)
        self.read: Callable[[str, View], Reading] = self.parser.read

    @property
    def question(self) -> OpenQuestion | None:
        """What the next line may answer."""
        of_story = self.seat.view.question
        return self.asked or (_put_by_story(of_story) if of_story != self.declined else None)

    def forget(self) -> None:
        """Drops the client's question, and the chance to correct the last line."""
        self.asked = self.previous = None

    def plan(self, line: str, looks_ahead: bool = True) -> Plan:
        plan = Plan(line, looks_ahead)
        word, _, rest = line.removeprefix("/").partition(" ")
        command = word.lower().rstrip(".!,")
        if self.seat.is_watching:
            plan.message = "You are watching, and hold no seat."
        elif command == "undo" and not rest:
            plan.undoes = 1
        elif command == "oops" and " " not in rest:
            self._oops(plan, rest)
        elif not self._answer(plan):
            self._commands(plan, line.removeprefix("/") if command in _AGAIN else line)
        return plan

    def preview(self, line: str, looks_ahead: bool) -> Plan:
        """The plan for a line that will not be played, so "them" goes on meaning what it did."""
        them = self.parser.them
        try:
            return self.plan(line, looks_ahead)
        finally:
            self.parser.them = them

    def carry_out(self, plan: Plan) -> list[ActionResult]:
        seat, question = self.seat, plan.question
        self.asked, self.previous = question if question and question.text else None, plan
        self.declined = seat.view.question if plan.declines else self.declined
        seat.record_line(plan.journal_line(seat.name))
        try:
            for _ in range(plan.undoes):
                seat.undo("line")
        except BunkerError as error:
            self.forget()
            # Without the path, which a guest has no business knowing.
            seat.tell(Style.REFUSAL, error.cause if isinstance(error, FileError) else str(error))
            return []
        results = [
            self.note(seat.play(action, "line", plan.glosses[index], index in plan.passing))
            for index, action in enumerate(plan.actions)
        ]
        if plan.message:
            seat.tell(Style.REFUSAL, plan.message)
        if plan.not_done:
            seat.tell(Style.REFUSAL, f'Not done: "{plan.not_done}"')
        if self.asked:
            seat.tell(Style.QUESTION, self.wording(self.asked))
        return results

    def act(self, action: Action) -> ActionResult:
        """A direct action: no parser, and no confirmation."""
        self.forget()
        return self.note(self.seat.play(action))

    def wording(self, question: OpenQuestion) -> str:
        if question.kind == "confirm":
            answer_with = "yes or no" in question.text.lower() or not question.text
            return question.text if answer_with else f"{question.text} (yes or no)"
        view, label = self.seat.view, self.seat.world.presenter.label
        listed = [f"  {n}. {label(view, action)}" for n, action in enumerate(question.options, 1)]
        return "\n".join([question.text, *listed])

    def note(self, result: ActionResult) -> ActionResult:
        """Takes account of an action that has been played: the story may have asked again."""
        if result.outcome.question:
            self.declined = None
        return result

    def _answer(self, plan: Plan) -> bool:
        """Whether the line answers the open question."""
        if (question := self.question) is None or not question.options:
            return False
        if question.kind == "choose":
            picked = self.parser.pick(plan.line, self.seat.view, question.options)
            if picked is None:
                return False
            plan.passed_over = tuple(each for each in question.options if each != picked)
            goes_on = self._try(plan, [picked], question.rest)
        elif (yes := yes_or_no(plan.line)) is None:
            return False
        elif actions := question.options if yes else [question.no] if question.no else []:
            goes_on = self._try(plan, actions, question.rest, confirmed=yes)
        else:
            plan.message, plan.not_done = "Then nothing has changed.", question.rest
            plan.declines, goes_on = not question.text, False
        if goes_on:
            self._commands(plan, question.rest)
        plan.follows = True
        return True

    def _commands(self, plan: Plan, text: str) -> None:
        for _ in range(COMMANDS_IN_A_LINE):
            view = self.seat.view_after(plan.actions)
            reading = self._again(plan, text) or self.read(text, view)
            plan.reading, plan.unread, text = reading, text, reading.rest
            plan.read_in, plan.earlier_actions = view, len(plan.actions)
            plan.by = max(plan.by, reading.by, key=_COST.index)
            plan.speech = self.speech.reader if reading.scores else plan.speech
            if reading.choices:
                plan.question = OpenQuestion("choose", reading.choices, reading.message, rest=text)
            elif not reading.actions:
                plan.message, plan.not_done = reading.message, text
            elif reading.confirm:
                plan.question = OpenQuestion("confirm", reading.actions, reading.confirm, rest=text)
                return
            if not reading.actions or not self._try(plan, reading.actions, text, reading.gloss):
                return
        plan.message = f"A line may have at most {COMMANDS_IN_A_LINE} commands."
        plan.not_done = text

    def _again(self, plan: Plan, text: str) -> Reading | None:
        word, _, rest = text.partition(" ")
        if word.lower().rstrip(".,;!") not in _AGAIN:
            return None
        joiner, _, tail = rest.partition(" ")
        if joiner.lower() in ("then", "and"):
            rest = tail
        elif rest and word[-1] not in ".;" and not (word[-1] == "," and plan.actions):
            return None  # "Again with the sensors?" is speech.
        seat, last = self.seat, self.seat.last_action
        if plan.actions:
            last = repeatable(seat.world, seat.view_after(plan.actions[:-1]), plan.actions[-1])
        if last is None:
            return Reading(Reader.GRAMMAR, message="There is nothing to repeat yet.")
        if last.verb == GO:
            exits = dict(seat.world.presenter.scope(seat.view_after(plan.actions)).exits)
            last = replace(last, target=exits.get(str(last.target), last.target))
        return Reading(Reader.GRAMMAR, (last,), rest=rest)

    def _try(
        self,
        plan: Plan,
        actions: Sequence[Action],
        rest: str,
        gloss: str = "",
        confirmed: bool = False,
    ) -> bool:
        """Adds the actions to the plan, and says whether to go on and read the `rest`."""
        for count, given in enumerate(actions, 1):
            action, outcome = self.seat.preview([*plan.actions, given])
            if outcome.confirm and not confirmed:
                plan.question = OpenQuestion("confirm", (given,), outcome.confirm, rest=rest)
                return False
            if count > 1 and action.verb == plan.actions[-1].verb == GO and outcome.destination:
                plan.passing.add(len(plan.actions) - 1)
            plan.actions.append(action)
            plan.glosses.append(gloss)
            plan.question, gloss = _put_by_story(outcome.question), ""
            if not plan.looks_ahead or (count == len(actions) and not rest):
                return False
            view = self.seat.view_after(plan.actions)
            # The commands after a refused walk were meant for another room.
            lost = action.verb == GO and not outcome.ok
            if lost or outcome.ends_line or plan.question or view.seat not in view.waiting:
                plan.not_done = "" if view.over else rest
                return False
        return True

    def _oops(self, plan: Plan, word: str) -> None:
        previous = self.previous
        reading = previous.reading if previous else None
        plan.follows = previous is not None
        if previous and reading and word and reading.unknown:
            self._commands(plan, previous.unread.lower().replace(reading.unknown.lower(), word, 1))
        elif not previous or not (previous.actions or (reading and reading.actions)):
            plan.message = "There is nothing to correct. Just type the line again."
        elif word:
            plan.message = 'No word of that line was unknown. "oops" alone takes it back.'
        elif others := self._others(plan, previous):
            plan.undoes = len(previous.actions) - previous.earlier_actions
            plan.question = OpenQuestion("choose", others, "What did you mean?")
        else:
            plan.undoes = len(previous.actions)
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


def _put_by_story(question: Question | None) -> OpenQuestion | None:
    return OpenQuestion("confirm", (question.yes,), no=question.no) if question else None
