"""What really happened, secrets included: for watchers, for reports and for the end of a game."""

from bunker_tui.engine.placeholders import filled
from bunker_tui.games.night_watch.board import Ballot, Cause
from bunker_tui.games.night_watch.moves import Finding
from bunker_tui.games.night_watch.roles import NIGHT_VERBS, MoveType, Role
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.state import EXECUTE, AppliedAction, Result, State
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import names_in


class History:
    def __init__(self, world: WorldSchema, state: State) -> None:
        self.world, self.state = world, state
        self.wording = Wording(world, state.board, names_in(world, state))

    def cast(self) -> list[str]:
        """Each seat and the role that it was dealt."""
        return [self.holder(seat, 0) for seat in self.state.board.everyone]

    def holder(self, seat: int, phase: int) -> str:
        """With the role that it held as the phase began."""
        role = self.state.roles_after(phase - 1)[seat]
        return self._line(
            "dreamer" if role is Role.SLEEPWALKER else "holder",
            name=self.wording.name(seat),
            role=self.wording.role(role),
            dream=self.wording.role(self.state.deal.dream),
        )

    def night(self, phase: int) -> list[str]:
        state, record = self.state, self.state.phases[phase]
        if not self.completed(phase):
            return [
                self._line("awaited", by=self.holder(m.by, phase), move=self.wording.label(m))
                for m in sorted(record.responses.values())
                if m.verb is not MoveType.SLEEP
            ]
        lines = [self._deed(deed, phase) for deed in record.deeds]
        lines += self.heirs(phase)
        lines += [
            self._finding(int(seat), finding, phase)
            for seat, finding in sorted(record.findings.items(), key=lambda item: int(item[0]))
            if state.told_role(int(seat)) not in NIGHT_VERBS
        ]
        return lines or [self._line("nothing")]

    def day(self, phase: int) -> list[str]:
        """What was whispered and what was done, without the talk and hands that were public."""
        ballots = {each.by: each for each in self.state.board.ballots if each.phase == phase}
        lines = [self._remark(at + 1) for at, move in self.state.whispered if move.phase == phase]
        for deed in self.state.phases[phase].deeds:
            if deed.type == MoveType.NOMINATE and deed.by in ballots:
                lines += self._ballot(ballots[deed.by])[1:]
            elif deed.type != MoveType.VOTE:
                lines.append(self._deed(deed, phase))
        return lines + self.heirs(phase)

    def whole_day(self, phase: int) -> list[str]:
        """What was said, with each shot and vote where it fell."""
        board, deeds = self.state.board, self.state.phases[phase].deeds
        shots = iter(deed for deed in deeds if deed.type == MoveType.SHOOT)
        ballots = {ballot.after: ballot for ballot in board.ballots}
        lines = []
        for count, move in enumerate(board.remarks, 1):
            if move.phase == phase:
                shot = next(shots, None) if move.verb is MoveType.SHOOT else None
                lines.append(self._deed(shot, phase) if shot else self._remark(count))
                lines += self._ballot(ballots[count]) if count in ballots else []
        lines += [self._deed(deed, phase) for deed in deeds if deed.type == EXECUTE]
        return lines + self.heirs(phase)

    def _remark(self, count: int) -> str:
        """Its grounds are worded from the claims as they stood then."""
        board = self.state.board._replace(remarks=self.state.board.remarks[:count], trial=None)
        move = self.state.whispers.get(str(count - 1), board.remarks[-1])
        wording = Wording(self.world, board, self.wording.names)
        quoted = self.state.said.typed.get(str(count - 1)) if move.verb is MoveType.SAY else None
        line, grounds = wording.reported(move), quoted or wording.grounds(move, 0)
        return f"{line} “{grounds}”" if grounds else line

    def stand_ins(self) -> list[str]:
        turns: dict[int, list[str]] = {}
        for each in self.state.said.stand_ins:
            turns.setdefault(each.seat, []).append(str(each.turn))
        return [
            self._line("stood_in", name=self.wording.name(seat), turns=", ".join(numbers))
            for seat, numbers in sorted(turns.items())
        ]

    def _ballot(self, ballot: Ballot) -> list[str]:
        deeds = self.state.phases[ballot.phase].deeds
        counted = [d.by for d in deeds if d.type == MoveType.VOTE and d.seats == (ballot.nominee,)]
        line = self._line(
            "ballot",
            target=self.wording.name(ballot.nominee),
            hands=self.wording.players(ballot.hands) or "—",
            number=len(counted),
        )
        void = [seat for seat in ballot.hands if seat not in counted]
        return [
            line,
            *(
                self._line(
                    "void",
                    by=self.holder(seat, ballot.phase),
                    target=self.wording.name(ballot.nominee),
                )
                for seat in void
            ),
        ]

    def announced(self, phase: int) -> str:
        """What everyone was told of the deaths in a phase."""
        deaths = [death for death in self.state.board.deaths if death.phase == phase]
        keys = {Cause.NIGHT: "died", Cause.SHOT: "shot_dead", Cause.EXECUTION: Result.EXECUTED}
        lines = [self._line(keys[d.cause], target=self.wording.name(d.seat)) for d in deaths]
        if not lines and self.completed(phase):
            return self._line("no_death" if phase % 2 else "no_execution")
        return " ".join(lines)

    def completed(self, phase: int) -> bool:
        return phase < self.state.board.phase or self.state.board.winner is not None

    def _deed(self, deed: AppliedAction, phase: int) -> str:
        roles = self.state.roles_after(phase)
        facts = {
            "by": self.holder(deed.by, phase) if deed.by else "",
            "target": self.holder(deed.seats[0], phase),
            "both": self.wording.players(deed.seats),
            "tried": self.world.chronicle.get(f"tried_{deed.type}", ""),
        }
        if deed.seats == (deed.by,):
            facts["target"] = self._line("self")
        line = self._line(deed.result, **facts)
        if deed.type == MoveType.INSPECT and deed.by and deed.result is not Result.DIED_FIRST:
            if self._impaired(deed.by, phase):
                return f"{line} {self._line('false_finding')}"
            if deed.result is Result.YES and all(roles[s] is not Role.MIMIC for s in deed.seats):
                return (
                    f"{line} {self._line('decoy', name=self.wording.name(self.state.deal.decoy))}"
                )
        return line

    def _finding(self, seat: int, finding: Finding, phase: int) -> str:
        short = self.wording.short(self.state.told_role(seat), finding)
        line = self._line("finding", by=self.holder(seat, phase), finding=short.partition(": ")[2])
        return f"{line} {self._line('false_finding')}" if self._impaired(seat, phase) else line

    def _impaired(self, seat: int, phase: int) -> bool:
        drunk = self.state.deal.roles[seat - 1] is Role.SLEEPWALKER
        return drunk or self.state.phases[phase].poisoned == seat

    def heirs(self, phase: int) -> list[str]:
        heirs = [heir.seat for heir in self.state.heirs if heir.phase == phase]
        return [self._line("heir", by=self.holder(seat, phase)) for seat in heirs]

    def _line(self, key: str, **facts: object) -> str:
        return filled(self.world.chronicle[key], facts)
