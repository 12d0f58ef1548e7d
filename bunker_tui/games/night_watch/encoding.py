"""Night Watch in numbers."""

from collections import Counter
from collections.abc import Hashable, Iterator, Mapping
from dataclasses import replace
from itertools import combinations, product

from bunker_tui.engine.action import Action
from bunker_tui.engine.encoding import Encoding, one_hot
from bunker_tui.games.night_watch.actions import AIMED, to_action
from bunker_tui.games.night_watch.board import Board, PhaseStep
from bunker_tui.games.night_watch.legal_moves import OFFERED
from bunker_tui.games.night_watch.moves import PACTS, Finding, Plan, Reason, SeatMove, Topic, Why
from bunker_tui.games.night_watch.roles import GOOD, REPLIES, MoveType, Role, claimable, in_order
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.view import SeatView

_TALLIED = (MoveType.ACCUSE, MoveType.TRUST, MoveType.NOMINATE, MoveType.SHOOT)


class NightWatchEncoding(Encoding[State, SeatView]):
    def action_table(self, view: SeatView) -> Iterator[Action]:
        board = view.board
        for verb in OFFERED:
            yield from map(to_action, _forms(board, SeatMove(0, verb)))
        for ear, move in product(board.everyone, list(_whispered(board))):
            seats = (ear,) if move.verb is MoveType.ASK else move.seats
            yield to_action(move._replace(seats=seats, to=(ear,), private=True))

    def action_key(self, action: Action) -> Hashable:
        """It counts that a move gives grounds or findings, but not which."""
        args = {name: value for name, value in action.args.items() if name != "witness"}
        args |= {name: True for name in ("why", "findings") if name in args}
        return super().action_key(replace(action, args=args))

    def features(self, view: SeatView) -> Mapping[str, int]:
        board, secret = view.known, view.secret
        seats, trial = board.everyone, board.trial
        features = {
            "day": board.day,
            **one_hot("seat", seats, view.me),
            **one_hot("step", PhaseStep, board.step),
            **one_hot("role", Role, secret.role),
            **one_hot("team", seats, *secret.team),
            **one_hot("bluff", Role, *secret.bluffs),
            **one_hot("alive", seats, *board.living),
            **one_hot("ghost_vote_spent", seats, *board.ghost_votes_spent),
            **one_hot("nominee", seats, trial and trial.nominee),
            **one_hot("nominator", seats, trial and trial.by),
            **_findings("learned", board, secret.findings),
        }
        said = Counter((it.by, it.verb, about) for it in board.remarks for about in it.seats)
        said.update((by, MoveType.VOTE, it.nominee) for it in board.ballots for by in it.hands)
        stories = board.stories
        for seat in seats:
            claim = stories.claims.get(seat)
            features |= one_hot(f"{seat}.claims", Role, claim and claim.role)
            features |= one_hot(f"{seat}.hedges", Role, *stories.hedges.get(seat, ()))
            features |= _findings(f"{seat}.reports", board, claim.findings if claim else ())
            features[f"{seat}.changed_story"] = int(seat in stories.changed)
            for verb, about in product((*_TALLIED, MoveType.VOTE), seats):
                features[f"{seat}.{verb}.{about}"] = said[seat, verb, about]
        return features


def _findings(name: str, board: Board, findings: tuple[Finding, ...]) -> dict[str, int]:
    """The latest finding, and for each seat the sum of the numbers found about it."""
    last = findings[-1] if findings else Finding()
    sums = {seat: sum(it.number for it in findings if seat in it.seats) for seat in board.everyone}
    return {
        f"{name}.count": len(findings),
        f"{name}.number": last.number,
        **one_hot(f"{name}.seat", board.everyone, *last.seats),
        **one_hot(f"{name}.role", Role, last.role),
        **{f"{name}.sum.{seat}": total for seat, total in sums.items()},
    }


def _forms(board: Board, move: SeatMove) -> list[SeatMove]:
    """Every way to make a move aloud, with any grounds and findings standing for all."""
    aimed = [move._replace(seats=(seat,)) for seat in board.everyone]
    roles, grounds = claimable(board.seats), (None, Reason(Why.HUNCH))
    match move.verb:
        case MoveType.CLAIM:
            ways = product(roles, [(), (Finding(),)])
            return [move._replace(role=role, findings=findings) for role, findings in ways]
        case MoveType.HEDGE:
            return [move._replace(roles=pair) for pair in combinations(in_order(roles), 2)]
        case MoveType.ASK:
            return [each._replace(topic=topic) for topic, each in product(Topic, aimed)]
        case MoveType.ACCUSE | MoveType.TRUST:
            return [each._replace(reason=why) for why, each in product(grounds, aimed)]
        case MoveType.INSPECT | MoveType.ONE_OF:
            pairs = product(grounds, combinations(board.everyone, 2))
            return [move._replace(seats=pair, reason=why) for why, pair in pairs]
        case MoveType.PROPOSE:
            return [each._replace(plan=plan) for plan, each in product(PACTS, aimed)]
        case verb if verb in REPLIES:
            return [move._replace(to=(seat,), plan=Plan.EXECUTE) for seat in board.everyone]
    return aimed if move.verb in (*AIMED, MoveType.VOTE) else [move]


def _whispered(board: Board) -> Iterator[SeatMove]:
    proposal = SeatMove(0, MoveType.PROPOSE)
    yield SeatMove(0, MoveType.ASK, topic=Topic.ROLE)
    yield from _forms(board, SeatMove(0, MoveType.CLAIM))
    for plan, seat in product((Plan.KILL, Plan.POISON, Plan.EXECUTE), board.everyone):
        yield proposal._replace(plan=plan, seats=(seat,))
    yield from (proposal._replace(plan=Plan.BLUFF, roles=(it,)) for it in GOOD)
