"""Findings, reasons and moves as phrases, given who is at the table."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cache

from bunker_tui.engine.placeholders import PLACEHOLDER, filled
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import Board, PhaseStep
from bunker_tui.games.night_watch.claims import Claim
from bunker_tui.games.night_watch.grounds import is_argument
from bunker_tui.games.night_watch.moves import Finding, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.pacts import let_down_by
from bunker_tui.games.night_watch.roles import REPLIES, MoveType, Role
from bunker_tui.games.night_watch.schema import FindingText, WorldSchema
from bunker_tui.games.night_watch.view import Secret


class Wording:
    """`heard` is all that has been said so far, so that wordings need not be repeated."""

    def __init__(
        self, world: WorldSchema, board: Board, names: Sequence[str], heard: str = ""
    ) -> None:
        self.world, self.board, self.names, self.heard = world, board, names, heard

    def freshest(self, *choices: Sequence[str], take: int = 0) -> str:
        """The wording that has been heard least. Of equals, one from the earliest list."""
        turned = [each[(take + at) % len(each)] for each in choices for at in range(len(each))]
        return min(turned, key=lambda wording: self.heard.count(_longest_literal(wording)))

    @property
    def shift(self) -> int:
        """Moves every choice of wording on by an amount that is public, yet differs by game."""
        return next((len(each.role) + each.by for each in self.board.remarks if each.role), 0)

    def name(self, seat: int) -> str:
        return self.names[seat - 1]

    def players(self, seats: Sequence[int]) -> str:
        return listed([self.name(seat) for seat in seats])

    def role(self, role: Role | None) -> str:
        return self.world.role[role].name if role else ""

    def roles(self, roles: Sequence[Role]) -> str:
        return listed([self.role(role) for role in roles], "or")

    def short(self, role: Role, finding: Finding) -> str:
        text = self._finding_text(role, finding)
        return filled(text.short, self._finding_facts(finding)) if text else ""

    def learned(self, role: Role, finding: Finding, seat: int) -> str:
        text = self._finding_text(role, finding)
        return filled(text.learned, self._finding_facts(finding, seat, "you")) if text else ""

    def told(self, role: Role, finding: Finding, seat: int, take: int) -> str:
        text = self._finding_text(role, finding)
        facts = self._finding_facts(finding, seat, "myself")
        return filled(self.freshest(text.told, take=take), facts) if text else ""

    def _finding_text(self, role: Role, finding: Finding) -> FindingText | None:
        texts = self.world.role[role].finding
        return texts[finding.number] if 0 <= finding.number < len(texts) else None

    def _finding_facts(self, finding: Finding, own: int = 0, pronoun: str = "") -> dict[str, str]:
        label = self.world.label
        names = [self.name(seat) for seat in finding.seats if seat != own]
        names += [label(pronoun)] if own in finding.seats else []
        when = "on_night" if finding.night else "on_first_night"
        when = "last_night" if finding.night == self.board.day - 1 else when
        return {
            "both": listed(names),
            "either": listed(names, "or"),
            "role": self.role(finding.role),
            "night": str(finding.night),
            "when": label(when, number=finding.night),
        }

    def story(self, seat: int) -> str:
        """What the seat has claimed, in brief. Empty if it has claimed nothing."""
        stories = self.board.stories
        parts = [self.roles(stories.hedges.get(seat, ()))]
        if claim := stories.claims.get(seat):
            parts = [self.role(claim.role), *(self.short(claim.role, f) for f in claim.findings)]
        parts += [self.world.label("changed")] if seat in stories.changed else []
        parts += [self.world.label("confessed")] if seat in stories.confessed else []
        return "; ".join(filter(None, parts))

    def grounds(self, move: SeatMove, take: int, claims: Mapping[int, Claim] | None = None) -> str:
        """The move's reason as a sentence. Empty if no wording fits what the board holds."""
        if not move.reason:
            return ""
        claims = claims or self.board.claims
        trial = self.board.trial
        target = move.seats[0] if move.seats else trial.nominee if trial else move.by
        facts = {"target": self.name(target)}
        if target in claims:
            facts["role"] = self.role(claims[target].role)
        cited = None
        if witness := move.reason.witness:
            is_answered = move.verb in REPLIES and move.to == (witness,)
            whose = "my" if witness == move.by else "your" if is_answered else "whose"
            facts["witness"] = self.name(witness)
            facts["whose"] = self.world.label(whose, name=self.name(witness))
            cited = claims[witness].role if witness in claims else None
        for wordings in self._reasons(move, move.reason, cited):
            usable = [w for w in wordings if {*map(str.lower, PLACEHOLDER.findall(w))} <= {*facts}]
            if usable:
                return filled(self.freshest(usable, take=take), facts)
        return ""

    def _reasons(self, move: SeatMove, reason: Reason, cited: Role | None) -> Iterator[list[str]]:
        """The lists of wordings for a reason, the most particular first."""
        table, why = self.world.reason, reason.why
        yield table.get(f"{move.verb}_{why}", [])
        if move.verb is MoveType.DEFEND:
            return
        if cited and why in (Why.POINTED, Why.CLEARED):
            text = self.world.role[cited]
            yield text.points if why is Why.POINTED else text.clears
        if reason.witness == move.by:
            yield table.get(f"own_{why}", [])
        yield table[why]
        yield table.get(f"bare_{why}", [])

    def label(self, move: SeatMove, secret: Secret | None = None) -> str:
        """The move in a few words, as its maker would see it in a menu."""
        key, moves = move.kind, self.world.moves
        if move.verb is MoveType.CLAIM:
            true = secret and secret.bears_out(move)
            key = "truth" if true else "report" if move.findings else key
        elif move.verb is MoveType.PASS and move.phase == self.board.phase:
            ends = {PhaseStep.NOMINATE: "end_day", PhaseStep.DEFENCE: "rest"}
            key = ends.get(self.board.step, key)
        elif move.verb is MoveType.LISTEN and self.board.trial:
            key = "no_answer" if self.board.cues else "no_questions"
        if not move.seats and self.board.trial:
            move = move._replace(seats=(self.board.trial.nominee,))
        facts = self.facts(move, "yourself")
        label = filled(moves[key], facts).strip()
        if is_argument(move) and move.verb is not MoveType.NOMINATE:
            label += f" ({self.world.label(f'why_{move.why}')})"
        if move.private and move.verb not in REPLIES:
            return filled(moves["whispered"], facts | {"move": label})
        return label

    def breach(self, move: SeatMove, known: Board) -> str:
        """A warning to follow the label of a vote that would break a pact. Otherwise empty."""
        seats = let_down_by(known, move)
        return self.world.label("breaks_pact", names=self.players(seats)) if seats else ""

    def reported(self, move: SeatMove) -> str:
        """A remark in the past tense, as a report tells it."""
        facts, remarks = self.facts(move, "themself"), self.world.remarks
        line = filled(remarks["report" if move.findings else move.kind], facts)
        return filled(remarks["whispered"], facts | {"line": line}) if move.private else line

    def facts(self, move: SeatMove, pronoun: str) -> dict[str, str]:
        """`pronoun` is the label that stands for the move's maker."""
        names = [self.world.label(pronoun) if s == move.by else self.name(s) for s in move.seats]
        pair = move.verb is MoveType.INSPECT or move.topic is Topic.OPINION
        first = 1 if pair else len(names)
        findings = [self.short(move.role, each) for each in move.findings if move.role]
        return {
            "name": self.name(move.by),
            "target": listed(names[:first]),
            "either": listed(names, "or"),
            "second": "".join(names[first:]),
            "to": self.players(move.to) or self.world.label("table"),
            "role": self.role(move.role) or self.roles(move.roles),
            "findings": "; ".join(findings),
            "and_findings": "".join(f"; {finding}" for finding in findings),
        }


@cache
def _longest_literal(wording: str) -> str:
    return max(PLACEHOLDER.split(wording)[::2], key=len)
