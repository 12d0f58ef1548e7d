"""How Last Lift looks and reads."""

from collections.abc import Sequence

from bunker_tui.engine.action import SAY, Action
from bunker_tui.engine.guide import Hint
from bunker_tui.engine.panels import Bullets, Choice, Panel
from bunker_tui.engine.presenter import Briefing, Presenter
from bunker_tui.engine.vocabulary import Scope, Statement
from bunker_tui.games.last_lift import statements
from bunker_tui.games.last_lift.actions import to_action, to_move
from bunker_tui.games.last_lift.schema import WorldSchema
from bunker_tui.games.last_lift.terms import PRIVATE, LiftStep, Topic
from bunker_tui.games.last_lift.text import advice, menu, panes
from bunker_tui.games.last_lift.text.briefing import thoughts
from bunker_tui.games.last_lift.text.gate import gate_briefing
from bunker_tui.games.last_lift.text.labels import label
from bunker_tui.games.last_lift.text.looking import LOOK, LOOKS
from bunker_tui.games.last_lift.text.names import Names
from bunker_tui.games.last_lift.text.watching import watcher_panes
from bunker_tui.games.last_lift.view import AnyView, LiftView

_RECENT_DEEDS = 8


class LiftPresenter(Presenter[AnyView]):
    """Panes, menus, hints and readings, all made from a view."""

    def __init__(self, schema: WorldSchema) -> None:
        self.schema = schema

    def panels(self, view: AnyView) -> Sequence[Panel]:
        if isinstance(view, LiftView):
            return panes.resident_panes(self.schema, view)
        return watcher_panes(self.schema, view)

    def scope(self, view: AnyView) -> Scope:
        if not isinstance(view, LiftView):
            return Scope(())
        return statements.scope(self.schema, view)

    def label(self, view: AnyView, action: Action) -> str:
        if isinstance(view, LiftView) and (move := to_move(self.schema, view, action)):
            return label(self.schema, view, move)
        return self.schema.say("look" if action.verb in LOOKS else "chat")

    def help(self, view: AnyView) -> Sequence[Panel]:
        story = self.schema.story
        lines = story.help if isinstance(view, LiftView) else story.watching_help
        return [Panel(self.schema.world.title, (Bullets(lines),))]

    def hint(self, view: AnyView) -> Hint | None:
        return advice.hint(self.schema, view) if isinstance(view, LiftView) else None

    def untimely(self, view: AnyView, intent: str) -> str:
        return advice.untimely(self.schema, view, intent) if isinstance(view, LiftView) else ""

    def invitation(self, view: AnyView) -> str:
        if not isinstance(view, LiftView) or view.over:
            return self.schema.say("finished")
        return self.schema.say("your_move" if view.step == LiftStep.MOVE else "your_answer")

    def name(self, view: AnyView) -> str:
        resident = self.schema.resident.get(view.seat)
        return (
            self.schema.say("name", name=resident.name, role=resident.role)
            if resident
            else view.seat
        )

    def briefing(self, view: AnyView) -> Briefing:
        schema, story = self.schema, self.schema.story
        voices = {r.name: r.voice for seat, r in schema.resident.items() if seat != view.seat}
        facts = self._facts(view) if isinstance(view, LiftView) else [view.title]
        return Briefing(tuple(facts), voices | {story.haven: story.haven_voice}, {})

    def menu(self, view: AnyView) -> Sequence[Choice]:
        return menu.menu(self.schema, view) if isinstance(view, LiftView) else ()

    def topics(self, view: AnyView) -> Sequence[str]:
        return [choice.label.removesuffix("…") for choice in self.menu(view)]

    def actions_for(self, view: AnyView, statement: Statement) -> Sequence[Action]:
        if not isinstance(view, LiftView):
            return ()
        intent, seat = self.schema.intent.get(statement.intent), view.seat
        person = statements.addressed(view, statement)
        if intent and intent.verbs:
            moves = statements.moves_for(self.schema, view, statement)
            return [to_action(seat, move) for move in moves]
        if intent and (intent.topic or statement.intent == LOOK):
            subject = intent.topic or next(iter(statements.named_items(statement)), person)
            return [Action(LOOK, str(subject) or None, seat=seat)]
        args = {PRIVATE: True} if statement.private else {}
        return [Action(SAY, statement.addressee or person or None, args=args, seat=seat)]

    def likeliest(self, view: AnyView, actions: Sequence[Action]) -> Sequence[Action]:
        if not isinstance(view, LiftView) or len(actions) < 2:
            return actions
        if all(action.verb == LOOK for action in actions):  # "The number" is any of three.
            return [Action(LOOK, Topic.NEEDS.value, seat=view.seat)]
        moves = [move for action in actions if (move := to_move(self.schema, view, action))]
        best = statements.likeliest(self.schema, view, moves)
        return [to_action(view.seat, move) for move in best] or actions[:1]

    def _facts(self, view: LiftView) -> list[str]:
        schema, names = self.schema, Names(self.schema, view.puzzle)
        recent = [
            schema.say("recalled", round=deed.round, deed=told)
            for deed in view.log
            if (told := names.witnessed(deed))
        ]
        facts = [
            schema.say("identity", name=self.name(view), voice=schema.resident[view.seat].voice),
            f"{schema.story.goal} {schema.say('room', capacity=view.capacity)}",
            schema.say("rounds_left", round=view.round, left=view.left - 1),
            *panes.summary(schema, view),
            *thoughts(schema, view),
            *recent[-_RECENT_DEEDS:],
        ]
        if view.decision and view.step == LiftStep.DILEMMA:
            facts.append(schema.dilemma[view.decision.item].text)
        if view.step == LiftStep.GATE:
            facts.append(gate_briefing(schema, view))
        return facts
