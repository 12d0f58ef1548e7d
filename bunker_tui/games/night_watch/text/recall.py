"""Answers to a person's questions about the game, from that person's view alone."""

from bunker_tui.games.night_watch.roles import CLASS_OF, MoveType, Role, side_of
from bunker_tui.games.night_watch.schema import WorldSchema
from bunker_tui.games.night_watch.text.panes import Panes
from bunker_tui.games.night_watch.view import SeatView, seat_number


def recalled(world: WorldSchema, view: SeatView, subject: str) -> list[str]:
    """`subject` is a role, a seat, a page such as `claims`, or a word of the rules."""
    panes = Panes(world, view)
    if subject in list(Role):
        return [_role(panes, Role(subject)), _claimants(panes, Role(subject))]
    if seat := seat_number(view.board, subject):
        return [_seat(panes, seat)]
    match subject:
        case "notes":
            return panes.secrets() or [world.label("no_role")]
        case "roles":
            return [panes.counts(), *(_role(panes, role) for role in world.role)]
        case "circle" | "claims":
            return [*(_seat(panes, seat) for seat in view.board.everyone), panes.standing()]
        case "whispers":
            seen = [m for m in view.known.remarks if m.private or m.verb is MoveType.WHISPER]
            return [*map(panes.wording.reported, seen)] or [world.label("no_whispers")]
        case "deaths":
            return panes.deaths() or [world.label("no_deaths")]
        case "tally":
            return [panes.standing(), *(panes.ballots() or [world.label("no_votes")])]
    for title, paragraphs in world.help.items():
        if subject == title.casefold():
            return paragraphs
    rules = next(iter(world.help.values()), [])
    return [paragraph for paragraph in rules if subject in paragraph.casefold()] or rules


def _role(panes: Panes, role: Role) -> str:
    text, label = panes.world.role[role], panes.label
    kind = f"{label(side_of(role))}, {label(CLASS_OF[role])}"
    return label("role_note", role=text.name, side=kind, ability=text.ability)


def _claimants(panes: Panes, role: Role) -> str:
    seats = [seat for seat, claim in panes.board.claims.items() if claim.role is role]
    return panes.label("claimed_by" if seats else "unclaimed", names=panes.wording.players(seats))


def _seat(panes: Panes, seat: int) -> str:
    key = "seat_alive" if seat in panes.board.living else "seat_dead"
    told = panes.wording.story(seat)
    story = panes.label("claims_to_be", story=told) if told else ""
    who = panes.label(key, number=seat, name=panes.wording.name(seat))
    return f"{who} {story or panes.label('no_claim')}"
