"""A client: one seat's conversation with a match."""

from collections import deque
from collections.abc import Collection
from typing import TYPE_CHECKING

from bunker_tui.client.commands import panels
from bunker_tui.client.commands.parsing import PANEL, Command, parse_command
from bunker_tui.client.dialogue import Dialogue
from bunker_tui.client.display import Display, display_of
from bunker_tui.client.hints import LEVELS, hint_for, hint_text
from bunker_tui.client.plan import OpenQuestion, Plan
from bunker_tui.client.reply import HintGiven, Reply
from bunker_tui.client.screening import screened
from bunker_tui.engine.action import Action
from bunker_tui.engine.outcome import Style
from bunker_tui.engine.passage import Passage
from bunker_tui.files.text import as_sentences, listed
from bunker_tui.language.completion import completions
from bunker_tui.language.reading import Reader, Reading
from bunker_tui.language.replies import yes_or_no
from bunker_tui.language.speech import Speech
from bunker_tui.match.seat import ActionResult, Seat

if TYPE_CHECKING:
    from bunker_tui.client.models import Models

_RECENT_PASSAGES = 36


class Client:
    """It reaches the match only through its seat, so it has no secret to give away.

    After `type` or `act`, whoever runs the match calls `Match.advance`, and then `catch_up` here.
    """

    def __init__(self, seat: Seat, speech: Speech, has_saves: bool = True) -> None:
        self.seat = seat
        self.dialogue = Dialogue(seat, speech)
        self.last_played: tuple[Reading | None, list[ActionResult]] = (None, [])
        self._has_saves = has_saves
        self._narrator: Models | None = None
        self._recent: deque[Passage] = deque(maxlen=_RECENT_PASSAGES)
        self._hints_given = 0

    def use_models(self, models: "Models | None", narrates: bool) -> None:
        """Has a language model read free lines, and perhaps reword this seat's turns."""
        parser = self.dialogue.parser
        self.dialogue.read = models.reader(self.seat.world, parser) if models else parser.read
        self._narrator = models if narrates else None

    def type(self, text: str, reply: Reply, echo: bool = True) -> None:
        """Without `echo`, a command to the program shows no line. Raises BunkerError."""
        reply.by = Reader.GRAMMAR
        reply.line = line = self._heard(text, reply)
        asked = self.dialogue.asked
        if asked and asked.command and (yes := yes_or_no(line)) is not None:
            self.dialogue.forget()
            reply.add([Passage(Style.TYPED, line)])
            if yes:
                reply.command = asked.command._replace(confirmed=True)
            else:
                reply.notify("Left as it was.")
        elif command := parse_command(line, self._panel_titles):
            self.dialogue.forget()
            reply.add([Passage(Style.TYPED, line)] if echo else [])
            self._run(command, reply)
        else:
            self._play(line, reply)

    def act(self, action: Action, reply: Reply, echo: bool = False) -> None:
        """A direct action. Raises BunkerError."""
        screened(action.words)
        if echo:
            self.seat.tell(Style.TYPED, self.seat.world.presenter.label(self.seat.view, action))
        reply.moves = [self.dialogue.act(action)]
        self.last_played, self._hints_given = (None, reply.moves), 0

    def parse(self, text: str, reply: Reply) -> Plan:
        """How a line would be read now. Raises BunkerError."""
        line = self._heard(text, reply)
        if parse_command(line, self._panel_titles):
            return Plan(line)
        # How a second command reads could tell what the first would have revealed.
        return self.dialogue.preview(line, looks_ahead=not self.seat.world.has_secrets)

    def confirm(self, command: Command, question: str, reply: Reply) -> None:
        """Asks before a command is carried out. A yes brings it back, confirmed."""
        self.dialogue.asked = OpenQuestion("confirm", text=question, command=command)
        reply.notify(self.dialogue.wording(self.dialogue.asked))

    def catch_up(self, reply: Reply) -> None:
        """Adds to the reply whatever the seat has not been shown yet."""
        for news in self.seat.unseen():
            passages = news.passages
            if self._narrator and news.own and news.own.outcome.ok:
                speech = self.dialogue.speech
                passages = self._narrator.retell(self.seat, news, [*self._recent], speech)
            reply.add(passages)
            self._recent += passages

    def display(self) -> Display:
        world, view, question = self.seat.world, self.seat.view, self.dialogue.question
        menu: list[str] = []
        invitation = world.presenter.invitation(view)
        if question and question.kind == "choose":
            menu = [world.presenter.label(view, action) for action in question.options]
            invitation = "A number, or something else"
        elif question:
            invitation = "yes or no"
        elif view.over:
            invitation = listed(self.ways_on(), "or")
        else:
            menu = [choice.label for choice in world.presenter.menu(view)]
        return display_of(world, view)._replace(
            menu=menu,
            invitation=invitation,
            ask=question.kind if question else None,
            watching=self.seat.is_watching,
            has_saves=self._has_saves,
        )

    def ways_on(self) -> list[str]:
        """The commands that are of use once the game is over."""
        return ["undo"] * self.seat.world.can_undo + ["restart"] * self._has_saves + ["quit"]

    def complete(self, text: str) -> list[str]:
        return completions(self.seat.world, self.seat.view, text)

    def _heard(self, text: str, reply: Reply) -> str:
        lines = screened(text)
        if len(lines) > 1 and self.seat.world.presenter.hears_one_line:
            reply.notify("A response is its first line. The lines after it were not read.")
            return lines[0]
        return as_sentences(lines)

    def _panel_titles(self) -> Collection[str]:
        return panels.panels_by_title(self.seat.world, self.seat.view)

    def _play(self, line: str, reply: Reply) -> None:
        if line:
            self.seat.echo(line)
        if self._narrator:  # Reading the line may take a while.
            self.catch_up(reply)
        plan = self.dialogue.plan(line)
        reply.by = plan.by
        if not line:
            self.dialogue.forget()
            reply.notify(plan.message)
            return
        reply.moves = self.dialogue.carry_out(plan)
        reply.error = plan.message if plan.past_limit else None
        self.last_played = (plan.reading, reply.moves)
        if plan.actions or plan.undoes:
            self._hints_given = 0

    def _run(self, command: Command, reply: Reply) -> None:
        """Carries out a command that needs only the seat, and leaves any other in the reply."""
        world, view = self.seat.world, self.seat.view
        if command.name == "hint":
            self._hint(reply)
        elif command.name == "topics":
            reply.panels.append(panels.topics_panel(world, view))
        elif command.name == "map":
            reply.panels.append(panels.map_panel(world, view))
        elif command.name == PANEL:
            reply.panels.append(panels.panels_by_title(world, view)[command.argument])
        else:
            reply.command = command
        if command.name == "help":  # The command stays too, for a screen to open a dialog.
            reply.panels += panels.help_panels(world, view, self._has_saves)

    def _hint(self, reply: Reply) -> None:
        hint = hint_for(self.seat, self.dialogue.parser)
        self._hints_given = level = min(self._hints_given + 1, LEVELS)
        reply.hint = HintGiven(level, hint.command if level == LEVELS else None)
        self.seat.tell(Style.NOTE, hint_text(hint, level))
