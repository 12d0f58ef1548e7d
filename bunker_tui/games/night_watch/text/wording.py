"""Findings, reasons and moves as phrases, given who is at the table."""

from collections.abc import Mapping, Sequence

from bunker_tui.engine.placeholders import PLACEHOLDER, filled
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import (
    Board,
    Claim,
    Finding,
    PhaseStep,
    Reason,
    SeatMove,
    Why,
)
from bunker_tui.games.night_watch.roles import MoveType, Role
from bunker_tui.games.night_watch.schema import FindingText, WorldSchema
from bunker_tui.games.night_watch.view import Secret


class Wording:
    def __init__(self, world: WorldSchema, board: Board, names: Sequence[str]) -> None:
        self.world, self.board, self.names = world, board, names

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

    def short(self, role: Role, finding: Finding) -> str:
        text = self._finding_text(role, finding)
        return filled(text.short, self._finding_facts(finding)) if text else ""

    def learned(self, role: Role, finding: Finding, seat: int) -> str:
        text = self._finding_text(role, finding)
        return filled(text.learned, self._finding_facts(finding, seat, "you")) if text else ""

    def told(self, role: Role, finding: Finding, seat: int, take: int) -> str:
        text = self._finding_text(role, finding)
        facts = self._finding_facts(finding, seat, "myself")
        return filled(text.told[take % len(text.told)], facts) if text else ""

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

    def story(self, claim: Claim) -> str:
        """A claim, with its findings, in brief."""
        changed = [self.world.label("changed")] if claim.changed else []
        findings = [self.short(claim.role, finding) for finding in claim.findings]
        return "; ".join([self.role(claim.role), *findings, *changed])

    def grounds(self, move: SeatMove, take: int, claims: Mapping[int, Claim] | None = None) -> str:
        """The move's reason as a sentence. Nothing, if the board does not bear it out."""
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
            whose = "my" if witness == move.by else "whose"
            facts["witness"] = self.name(witness)
            facts["whose"] = self.world.label(whose, name=self.name(witness))
            cited = claims[witness].role if witness in claims else None
        usable = [
            wording
            for wording in self._reasons(move, move.reason, cited)
            if all(name.lower() in facts for name in PLACEHOLDER.findall(wording))
        ]
        return filled(usable[take % len(usable)], facts) if usable else ""

    def _reasons(self, move: SeatMove, reason: Reason, cited: Role | None) -> Sequence[str]:
        table, why = self.world.reason, reason.why
        if move.verb is MoveType.DEFEND:
            return table.get(f"defend_{why}", ())
        if cited and why in (Why.POINTED, Why.CLEARED):
            text = self.world.role[cited]
            return (text.points if why is Why.POINTED else text.clears) or table[why]
        return table.get(f"own_{why}", table[why]) if reason.witness == move.by else table[why]

    def label(self, move: SeatMove, secret: Secret | None = None) -> str:
        """The move in a few words, as its maker would see it in a menu."""
        key: str = f"ask_{move.topic}" if move.topic else move.verb
        if move.verb is MoveType.CLAIM:
            key = (
                "truth" if secret and secret.bears_out(move) else "report" if move.findings else key
            )
        elif move.verb is MoveType.PASS and move.phase == self.board.phase:
            key = {PhaseStep.NOMINATE: "end_day", PhaseStep.DEFENCE: "rest"}.get(
                self.board.step, key
            )
        if not move.seats and self.board.trial:
            move = move._replace(seats=(self.board.trial.nominee,))
        return filled(self.world.moves[key], self.facts(move, "yourself")).strip()

    def facts(self, move: SeatMove, pronoun: str) -> dict[str, str]:
        """`pronoun` is the label that stands for the move's maker."""
        names = [self.world.label(pronoun) if s == move.by else self.name(s) for s in move.seats]
        first = len(move.addressed) if move.topic else 1
        findings = [self.short(move.role, each) for each in move.findings if move.role]
        return {
            "name": self.name(move.by),
            "target": listed(names[:first]),
            "second": "".join(names[first:]),
            "role": self.role(move.role),
            "findings": "; ".join(findings),
            "and_findings": "".join(f"; {finding}" for finding in findings),
        }
