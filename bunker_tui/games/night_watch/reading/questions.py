"""Whom a question is put to, and whom it is about."""

from bunker_tui.games.night_watch.moves import SeatMove, Topic
from bunker_tui.games.night_watch.reading.sentence import Sentence
from bunker_tui.games.night_watch.roles import MoveType
from bunker_tui.games.night_watch.view import SeatView

_ANSWERING_FOR_THE_ROOM = 3


def questions(view: SeatView, line: Sentence, topic: Topic, named: list[int]) -> list[SeatMove]:
    """The moves that the line may mean."""
    board, me = view.board, view.me
    others = [seat for seat in board.everyone if seat != me]
    seats = sorted((seat for seat in named if seat != me), key=lambda seat: seat != line.hailed)

    def ask(topic: Topic, *seats: int) -> SeatMove:
        return SeatMove(me, MoveType.ASK, board.phase, seats, topic=topic)

    if len(seats) > 1 and topic in (Topic.ROLE, Topic.SUSPECT) and line.lists_people:
        return [ask(topic, *seats)]
    if len(seats) > 1 and topic is not Topic.ROLE:
        return [ask(Topic.OPINION, *seats[:2])]
    if topic is Topic.OPINION and seats:
        if line.says("self") or me in line.seats:
            return [ask(topic, seats[0], me)]
        if line.hailed:
            return [ask(Topic.ROLE, seats[0])]
        # Put to the room, it is answered by whoever spoke last.
        speakers = [*others, *(move.by for move in board.remarks)]
        asked = [seat for seat in speakers if seat in others and seat not in seats][-1]
        return [ask(topic, asked, seats[0])]
    if topic is Topic.WHY and not seats:
        seats = [move.by for move in board.remarks if move.by != me][-1:]
    topic = Topic.SUSPECT if topic is Topic.OPINION else topic
    if not seats and line.says("room"):
        return [ask(topic, *_least_heard(view, topic))]
    return [ask(topic, seat) for seat in seats or others]


def _least_heard(view: SeatView, topic: Topic) -> list[int]:
    """All who have yet to claim, if it is roles that are wanted. Else a few of the quietest."""
    board = view.board
    living = [seat for seat in board.living if seat != view.me]
    if topic is Topic.ROLE and (silent := [seat for seat in living if seat not in board.claims]):
        return silent
    living.sort(key=lambda seat: len(board.said_today(seat)))
    return sorted(living[:_ANSWERING_FOR_THE_ROOM])
