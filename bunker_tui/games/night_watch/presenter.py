"""How the game looks and reads to one seat."""

from collections.abc import Sequence

from bunker_tui.engine.action import Action
from bunker_tui.engine.guide import Hint
from bunker_tui.engine.panels import Choice, Panel
from bunker_tui.engine.presenter import Briefing, Presenter
from bunker_tui.engine.vocabulary import Scope, Statement
from bunker_tui.files.text import one_line
from bunker_tui.games.night_watch.actions import RefusedError, to_action, to_move
from bunker_tui.games.night_watch.board import PhaseStep
from bunker_tui.games.night_watch.moves import Plan, SeatMove
from bunker_tui.games.night_watch.pacts import let_down_by, open_proposal
from bunker_tui.games.night_watch.roles import CLASS_OF, MoveType, night_verb
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.slots.actions import actions_for
from bunker_tui.games.night_watch.slots.scope import scope
from bunker_tui.games.night_watch.text.advice import Adviser
from bunker_tui.games.night_watch.text.menu import menu
from bunker_tui.games.night_watch.text.panes import Panes
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_REMARKS_BRIEFED = 25
_BALLOTS_BRIEFED = 8
_INVITING = (MoveType.ASK, MoveType.ACCUSE, MoveType.WHISPER)


class NightWatchPresenter(Presenter[SeatView]):
    hears_one_line = True

    def __init__(self, world: WorldSchema) -> None:
        self.world = world

    def _wording(self, view: SeatView) -> Wording:
        return Wording(self.world, view.board, view.names)

    def panels(self, view: SeatView) -> Sequence[Panel]:
        panes = Panes(self.world, view)
        return panes.circle(), panes.notes(), panes.claims(), panes.tally()

    def help(self, view: SeatView) -> Sequence[Panel]:
        return Panes(self.world, view).help()

    def name(self, view: SeatView) -> str:
        if view.board.step is PhaseStep.REGISTER and view.me in view.board.queue:
            return self.world.label("seat", number=view.me)
        return view.names[view.me - 1] if view.me else view.seat

    def scope(self, view: SeatView) -> Scope:
        return scope(self.world, view)

    def label(self, view: SeatView, action: Action) -> str:
        try:
            move = to_move(self.world, view, action)
        except RefusedError:
            return one_line(f"{action.verb.capitalize()} {action.target or ''}")
        wording = self._wording(view)
        if move.verb is MoveType.RECALL and (page := self._page(view, action.target or "")):
            return page
        if move.verb is MoveType.REGISTER and action.args.get("name"):
            wording.names = [one_line(str(action.args["name"]))] * view.board.seats
        warning = wording.breach(move, view.known) or self._risk(view, move)
        return wording.label(move, view.secret) + warning

    def _page(self, view: SeatView, subject: str) -> str:
        """The label of a look-up. Empty if the world has no name for its subject."""
        if subject in ("roles", "rules"):
            return self.world.label(f"menu_{subject}")
        names = {role.value: text.name for role, text in self.world.role.items()}
        names |= {str(seat): name for seat, name in enumerate(view.names, 1)}
        if subject in names:
            return self.world.label("look_up", name=names[subject])
        intents = self.world.intent.values()
        return next((each.label.capitalize() for each in intents if each.page == subject), "")

    def _risk(self, view: SeatView, move: SeatMove) -> str:
        """What a newcomer should know before picking a role to bluff."""
        if not move.role or move.findings or move.role is view.secret.role:
            return ""
        claims = view.board.claims.items()
        if rivals := [
            seat for seat, claim in claims if claim.role is move.role and seat != view.me
        ]:
            return self.world.label("taken", names=self._wording(view).players(rivals))
        return self.world.label("safe") if move.role in view.secret.bluffs else ""

    def invitation(self, view: SeatView) -> str:
        board = view.board
        cue, key = board.cue_for(view.me), str(board.step)
        if view.me not in board.waiting and not view.over:
            key = "wait"
        elif (
            board.step is PhaseStep.NIGHT
            and night_verb(view.secret.role, board.day) is MoveType.SLEEP
        ):
            key = "sleep"
        elif not board.trial and (offer := open_proposal(view.known, view.me)):
            return self.world.label("invite_propose", name=view.names[offer.by - 1])
        elif cue and cue.verb in _INVITING and view.me in (*cue.seats, *cue.to):
            return self.world.label(f"invite_{cue.verb}", name=view.names[cue.by - 1])
        elif board.step is PhaseStep.VOTE and (reminder := self._pledge(view)):
            return reminder
        elif board.trial and board.trial.askers and board.trial.nominee != view.me:
            return self.world.label("invite_question", name=view.names[board.trial.nominee - 1])
        return self.world.label(f"invite_{key}")

    def _pledge(self, view: SeatView) -> str:
        """A reminder of what the seat has promised about the open vote. Empty if nothing."""
        for verb, plan in ((MoveType.ABSTAIN, Plan.EXECUTE), (MoveType.VOTE, Plan.SPARE)):
            if seats := let_down_by(view.known, SeatMove(view.me, verb, view.board.phase)):
                names = self._wording(view).players(seats)
                return self.world.label(f"invite_pledged_{plan}", names=names)
        return ""

    def topics(self, view: SeatView) -> Sequence[str]:
        return [choice.label for choice in self.menu(view)]

    def menu(self, view: SeatView) -> Sequence[Choice]:
        return menu(self._wording(view), view)

    def hint(self, view: SeatView) -> Hint:
        adviser, role = Adviser(self.world, view), view.secret.role
        nudge = self.world.tell[f"hint_{view.board.step}"][0]
        if (
            role
            and view.me in view.board.living
            and view.board.step in (PhaseStep.NIGHT, PhaseStep.TALK)
        ):
            nudge += f" {self.world.role[role].tip}"
        return Hint(nudge, " ".join(adviser.odds()), self.label(view, to_action(adviser.move())))

    def actions_for(self, view: SeatView, statement: Statement) -> Sequence[Action]:
        return actions_for(self.world, view, statement)

    def briefing(self, view: SeatView) -> Briefing:
        world, board = self.world, view.board
        panes, wording = Panes(world, view), self._wording(view)
        seats = [
            world.label(
                "seat_alive" if seat in board.living else "seat_dead", number=seat, name=name
            )
            for seat, name in enumerate(view.names, 1)
        ]
        remarks = [move for move in view.known.remarks if move.verb is not MoveType.CLAIM]
        facts = (
            *next(iter(world.help.values()), ()),
            panes.counts(),
            *(f"{t.name} ({world.label(CLASS_OF[r])}): {t.ability}" for r, t in world.role.items()),
            *seats,
            world.label("seat_is", name=self.name(view), phase=view.title),
            *(panes.secrets()[: -len(view.notes) or None]),
            *(world.label("claim_fact", story=story) for story in panes.stories()),
            *panes.ballots()[:_BALLOTS_BRIEFED],
            *(
                f"{world.phase_title(move.phase)}, {wording.name(move.by)}: {wording.label(move)}"
                for move in remarks[-_REMARKS_BRIEFED:]
            ),
            panes.standing(),
            self.invitation(view),
        )
        voices = {each.name: each.manner for each in world.resident if each.name in view.names}
        return Briefing(facts, {world.storyteller: world.storyteller_manner} | voices, {})
