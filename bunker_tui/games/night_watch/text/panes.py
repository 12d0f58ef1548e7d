"""The panels beside the log, and the help."""

from bunker_tui.engine.panels import Block, Bullets, Chair, Circle, Grid, Panel, Prose
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import Ballot
from bunker_tui.games.night_watch.moves import PACTS, Plan
from bunker_tui.games.night_watch.pacts import promises, stands
from bunker_tui.games.night_watch.roles import CLASSES, COUNTS, MoveType, side_of
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.text.wording import Wording
from bunker_tui.games.night_watch.view import SeatView

_MARKS = {"ghost_vote": "†", "dead": "×", "condemned": "!"}


class Panes:
    def __init__(self, world: WorldSchema, view: SeatView) -> None:
        self.world, self.view, self.board = world, view, view.board
        self.label = world.label
        self.wording = Wording(world, view.board, view.names)

    def circle(self) -> Panel:
        view = self.view
        role = self.wording.role(view.secret.role)
        status = self.label("own_role", phase=view.title, role=role) if role else view.title
        chairs = tuple(map(self._chair, self.board.everyone))
        return Panel(self.label("circle"), (Prose(status), Circle(chairs)))

    def _chair(self, seat: int) -> Chair:
        view, board = self.view, self.board
        claim = board.claims.get(seat)
        note, state = "", ""
        if view.revealed and board.phase:
            note = self.wording.role(view.revealed[seat - 1])
        elif claim:
            note = self.label("claimed", role=self.wording.role(claim.role))
        elif roles := board.stories.hedges.get(seat):
            note = self.label("hedged", number=len(roles))
        if seat not in board.living:
            state = "dead" if seat in board.ghost_votes_spent else "ghost_vote"
        elif seat == board.condemned() and not board.winner:
            state = "condemned"
        chair = Chair(self.wording.name(seat), note, seat == view.me, seat not in board.living)
        return chair._replace(state=self.label(state), mark=_MARKS[state]) if state else chair

    def notes(self) -> Panel:
        return Panel(self.label("notes"), (Bullets(tuple(self.secrets()), self.label("no_role")),))

    def secrets(self) -> list[str]:
        """What is new or changing comes first, since a short pane shows only the top."""
        view, wording = self.view, self.wording
        secret, lines = view.secret, []
        if not view.me:
            return [self.label("watching")]
        if role := secret.role:
            lines += [wording.short(role, finding) for finding in reversed(secret.findings)]
        if secret.was:
            lines.append(self.label("was_role", role=wording.role(secret.was)))
        if secret.team:
            first, *minions = secret.team
            lines.append(
                self.label("team", demon=wording.name(first), minions=wording.players(minions))
            )
        if secret.bluffs:
            lines.append(self.label("bluffs", roles=listed([*map(wording.role, secret.bluffs)])))
        lines += [
            self.label("victim", night=victim.night, name=wording.players(victim.seats))
            for victim in reversed(secret.victims)
        ]
        lines += reversed(self.whispers())
        if role:
            text, side = self.world.role[role], self.label(side_of(role))
            lines.append(self.label("role_note", role=text.name, side=side, ability=text.ability))
        return [*lines, *view.notes]

    def whispers(self) -> list[str]:
        """What the seat has whispered or been whispered, without the small talk."""
        small = (MoveType.ASK, MoveType.SAY, MoveType.WITHHOLD)
        return [
            self.label("whisper_note", day=move.phase // 2, line=self.wording.reported(move))
            for _, move in self.view.whispers
            if move.verb not in small
        ]

    def claims(self) -> Panel:
        return Panel(
            self.label("claims"), (Bullets(tuple(self.stories()), self.label("no_claims")),)
        )

    def stories(self) -> list[str]:
        name = self.wording.name
        told = {seat: self.wording.story(seat) for seat in self.board.everyone}
        shots = [move for move in self.board.remarks if move.verb is MoveType.SHOOT]
        return [
            *(f"{name(seat)}: {story}" for seat, story in told.items() if story),
            *(
                self.label(
                    "shot", day=shot.phase // 2, by=name(shot.by), target=name(shot.seats[0])
                )
                for shot in shots
            ),
        ]

    def tally(self) -> Panel:
        ballots = Bullets(tuple(self.ballots()), self.label("no_votes"))
        return Panel(self.label("tally"), (Prose(self.standing()), ballots))

    def standing(self) -> str:
        board, name = self.board, self.wording.name
        lines = [self.label("needed", living=len(board.living), needed=board.needed)]
        if board.trial:
            lines.append(
                self.label("hearing", by=name(board.trial.by), target=name(board.trial.nominee))
            )
        if not board.winner and (condemned := board.condemned()):
            lines.append(self.label("for_dusk", target=name(condemned)))
        return " ".join([*lines, *self._pacts()])

    def _pacts(self) -> list[str]:
        """Today's promises that the seat knows of and that have yet to be put to the vote."""
        pledged: dict[tuple[Plan | None, int], dict[int, None]] = {}
        for by, _, pact in promises(self.view.known):
            if pact.plan in PACTS and pact.phase == self.board.phase and stands(self.board, pact):
                pledged.setdefault((pact.plan, pact.seats[0]), {})[by] = None
        players, name = self.wording.players, self.wording.name
        return [
            self.label(f"pledged_{plan}", names=players(sorted(seats)), target=name(target))
            for (plan, target), seats in pledged.items()
        ]

    def ballots(self) -> list[str]:
        """The latest first."""
        return [self._ballot(ballot) for ballot in reversed(self.board.ballots)]

    def deaths(self) -> list[str]:
        return [
            self.label(
                f"death_{death.cause}",
                name=self.wording.name(death.seat),
                phase=self.world.phase_title(death.phase),
            )
            for death in self.board.deaths
        ]

    def _ballot(self, ballot: Ballot) -> str:
        return self.label(
            "ballot",
            day=ballot.phase // 2,
            by=self.wording.name(ballot.by),
            target=self.wording.name(ballot.nominee),
            number=len(ballot.hands),
            hands=self.wording.players(ballot.hands) or "—",
        )

    def help(self) -> list[Panel]:
        pages = [Panel(title, tuple(map(Prose, text))) for title, text in self.world.help.items()]
        blocks: list[Block] = [Prose(self.counts())]
        for name, roles in CLASSES.items():
            texts = [self.world.role[role] for role in roles]
            rows = tuple((text.name, text.ability) for text in texts)
            blocks += [Prose(self.label(f"{name}_heading")), Grid((), rows)]
        return [*pages, Panel(self.label("roles"), tuple(blocks))]

    def counts(self) -> str:
        counts = dict(zip(CLASSES, COUNTS[self.board.seats], strict=True))
        return self.label("counts", seats=self.board.seats, **counts)
