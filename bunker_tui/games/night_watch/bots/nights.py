"""A bot's choice at night."""

from bunker_tui.games.night_watch.board import Move
from bunker_tui.games.night_watch.bots.belief import as_onlooker
from bunker_tui.games.night_watch.bots.mind import Mind
from bunker_tui.games.night_watch.roles import Role, Verb, night_verb

_DANGER = {
    Role.ANALYST: 0.5,
    Role.LISTENER: 0.45,
    Role.CORONER: 0.3,
    Role.WARDEN: 0.35,
    Role.MARSHAL: 0.3,
    None: 0.25,
}
"""What a claimed role could still do to the evil. None is a seat that has claimed nothing."""


def night_move(mind: Mind) -> Move:
    verb = night_verb(mind.view.secret.role, mind.board.day)
    match verb:
        case Verb.KILL:
            return mind.move(verb, _victim(mind))
        case Verb.POISON:
            scores = {s: _danger(mind, s) - 2 * mind.truth.evil[s] for s in mind.others}
        case Verb.PROTECT:
            scores = {s: _danger(mind, s) - mind.truth.evil[s] for s in mind.others}
        case Verb.SERVE:
            scores = {seat: -mind.truth.evil[seat] for seat in mind.others}
        case Verb.INSPECT:
            return mind.move(verb, *sorted(_to_inspect(mind)))
        case _:
            return mind.move(verb)
    return mind.move(verb, _roughly_best(mind, scores))


def _danger(mind: Mind, seat: int) -> float:
    claim = mind.board.claims.get(seat)
    if claim and claim.role is Role.MARSHAL and mind.board.has_shot(seat):
        return 0.0
    return _DANGER.get(claim.role if claim else None, 0.0)


def _roughly_best(mind: Mind, scores: dict[int, float]) -> int:
    """With some chance mixed in, so that the other side can't simply predict it."""
    chance = mind.chance("night")
    blurred = {seat: score + 0.35 * chance.fraction() for seat, score in scores.items()}
    return mind.ranked(blurred, blurred.__getitem__)[0]


def _victim(mind: Mind) -> int:
    board, table = mind.board, as_onlooker(mind.board, mind.me, None)
    heirs = [seat for seat in mind.others if mind.truth.evil[seat] > 0.95]
    if heirs and table.demon[mind.me] > 0.4 + max(table.demon[seat] for seat in heirs):
        return mind.me
    survived = [seat for victim in mind.view.secret.victims[-1:] for seat in victim.seats]
    veterans = [seat for seat, claim in board.claims.items() if claim.role is Role.VETERAN]
    # The trusted must go, and the suspected be left alive to take the blame.
    scores = {
        seat: _danger(mind, seat)
        - 2 * table.threat(seat)
        - 3 * mind.truth.evil[seat]
        - 2 * (seat in veterans)
        - (seat in survived)
        for seat in mind.others
    }
    return _roughly_best(mind, scores)


def _to_inspect(mind: Mind) -> tuple[int, int]:
    """The likeliest demon, with whoever brings the odds of a yes nearest to even."""
    odds = mind.truth.demon
    first, *rest = mind.ranked(mind.others, odds.__getitem__)
    return first, min(rest, key=lambda seat: round(abs(odds[first] + odds[seat] - 0.45), 9))
