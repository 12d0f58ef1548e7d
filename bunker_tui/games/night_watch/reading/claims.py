"""The role that a line claims, and the findings that it could be reporting."""

from bunker_tui.games.night_watch.findings import nights_to_tell, possible_findings
from bunker_tui.games.night_watch.legal_moves import legal_moves
from bunker_tui.games.night_watch.lies import MOST_LIES, nights_owed, plausible_lies, untold
from bunker_tui.games.night_watch.moves import Finding, SeatMove
from bunker_tui.games.night_watch.reading.sentence import Sentence
from bunker_tui.games.night_watch.roles import EVIL, MoveType, Role
from bunker_tui.games.night_watch.view import SeatView

_COUNTING = (Role.QUARTERMASTER, Role.LISTENER, Role.ANALYST)


class ClaimReader:
    def __init__(self, view: SeatView, line: Sentence) -> None:
        self.view, self.board, self.line = view, view.board, line

    def moves(self, intent: str) -> list[SeatMove]:
        role, move = (
            self._claimed_role(intent),
            SeatMove(self.view.me, MoveType.CLAIM, self.board.phase),
        )
        if role is None:
            return [each for each in legal_moves(self.view) if each.verb is MoveType.CLAIM]
        move = move._replace(role=role)
        said = self._findings(role)
        if role is self.view.secret.role:
            true = [finding for finding in said if finding in self.view.secret.findings]
            if not said or true:
                bare = intent == "claim" and not said and self.line.says("only")
                return [move._replace(findings=() if bare else untold(self.view))]
        elif not said and intent != "claim":
            said = plausible_lies(self.view, role)
        return [move._replace(findings=(finding,)) for finding in said] or [move]

    def _claimed_role(self, intent: str) -> Role | None:
        """The role first named is the speaker's, unless it is what someone else was seen as."""
        claim, true = self.board.claims.get(self.view.me), self.view.secret.role
        standing = claim.role if claim else true if true not in EVIL else None
        if intent == "share" and not self.line.roles and true not in EVIL:
            return true
        named = [role for role in self.line.roles if role not in EVIL or intent == "claim"]
        if own := [role for role in self.line.own_roles if role in named]:
            return own[-1]
        shows_roles = standing in (Role.ARCHIVIST, Role.CORONER)
        if len(self.line.roles) == 1 and self.line.seats and shows_roles and named != [standing]:
            return standing
        if self.line.seats and named and named[0] in EVIL:
            return standing
        return named[0] if named else standing

    def _findings(self, role: Role) -> list[Finding]:
        """What the line could be reporting. Nothing if it gives no details."""
        nights = nights_to_tell(self.board, self.view.me, role)
        shown = [each for each in self.line.roles if each is not role]
        number = self._number(role) if role in _COUNTING else None
        seats = set() if role in (Role.LISTENER, Role.QUARTERMASTER) else {*self.line.subjects}
        if not nights or not (seats or number is not None or (shown and role not in _COUNTING)):
            return []
        night = (nights_owed(self.view, role) or nights)[-1]
        fitting = [
            finding
            for finding in possible_findings(self.board, self.view.me, role, night)
            if seats <= {*finding.seats}
            and (not finding.role or not shown or finding.role in shown)
            and number in (None, finding.number)
        ]
        true = [finding for finding in fitting if finding in self.view.secret.findings]
        return true or fitting[: 2 * MOST_LIES]

    def _number(self, role: Role) -> int | None:
        if role is Role.ANALYST:
            if self.line.says("none"):
                return 0
            return 1 if self.line.says("yes") or Role.MIMIC in self.line.roles else None
        counts = [count for count, key in enumerate(("none", "one", "two")) if self.line.says(key)]
        # "One of my two neighbours" is one, and "neither one" is none.
        return counts[0] if counts else None
