"""The events that begin and end each phase, deal the roles and end the game."""

from collections.abc import Iterator

from bunker_tui.engine.outcome import WATCHER, Event, Style
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import Cause, PhaseStep
from bunker_tui.games.night_watch.roles import (
    CLASS_OF,
    EVIL,
    EVIL_MEET_FROM,
    MoveType,
    Role,
    night_verb,
    side_of,
)
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.announcer import Announcer, heading, plain
from bunker_tui.games.night_watch.text.history import History
from bunker_tui.games.night_watch.text.speech import own_voice
from bunker_tui.games.night_watch.view import secret_of


def closing(announcer: Announcer, before: State) -> Iterator[Event]:
    was = before.board
    if was.round is PhaseStep.NIGHT:
        if not announcer.board.winner:
            yield from plain(History(announcer.world, announcer.state).night(was.phase), WATCHER)
        for seat, finding in announcer.state.phases[was.phase].findings.items():
            role = before.told_role(int(seat))
            if text := announcer.wording.learned(role, finding, int(seat)):
                yield from plain([text], seat, Style.NOTE)
        yield from _dawn(announcer, before)
    elif was.phase and not (announcer.board.winner and _last_cause(announcer) is Cause.SHOT):
        yield from _dusk(announcer, before)


def _last_cause(announcer: Announcer) -> Cause | None:
    deaths = announcer.board.deaths
    return deaths[-1].cause if deaths and deaths[-1].phase == announcer.board.phase else None


def phase_message(announcer: Announcer) -> list[Event]:
    """What the storyteller tells everyone as the board's phase begins."""
    board = announcer.board
    if not board.phase:
        return announcer.opening()
    if board.phase % 2 == 0:
        return [_morning_news(announcer, board.phase - 1)]
    if board.day:
        return [announcer.event("night", Style.STORY)]
    return [announcer.say("first_night", circle=announcer.wording.players(board.everyone))]


def _morning_news(announcer: Announcer, night: int) -> Event:
    for death in announcer.board.deaths:
        if death.phase == night:
            name = announcer.wording.name(death.seat)
            return announcer.event("dawn_death", Style.STORY, target=name)
    return announcer.say("dawn_quiet" if night > 1 else "dawn_first")


def _dawn(announcer: Announcer, before: State) -> Iterator[Event]:
    if not announcer.board.winner:
        yield heading(announcer.world.phase_title(announcer.board.phase))
    yield _morning_news(announcer, before.board.phase)
    yield from aftermath(announcer, before, Cause.NIGHT)


def _dusk(announcer: Announcer, before: State) -> Iterator[Event]:
    was = before.board._replace(ballots=announcer.board.ballots)
    new = announcer.board.deaths[len(was.deaths) :]
    executed = next((death.seat for death in new if death.cause is Cause.EXECUTION), None)
    if executed != was.condemned():
        yield announcer.say("uncounted")
    if not executed:
        yield announcer.say("spared")
        return
    name = announcer.wording.name(executed)
    if lines := own_voice(announcer.wording, executed, "last_words") or announcer.world.voice.get(
        "last_words"
    ):
        yield Event("last_words", [lines[len(was.remarks) % len(lines)]], 0, {}, Style.SPEECH, name)
    yield announcer.event("executed", Style.STORY, target=name)
    yield from aftermath(announcer, before, Cause.EXECUTION)


def aftermath(announcer: Announcer, before: State, cause: Cause) -> Iterator[Event]:
    if announcer.board.winner:
        return
    for death in announcer.board.deaths[len(before.board.deaths) :]:
        if death.cause is cause:
            yield announcer.note(
                "dead", target=announcer.wording.name(death.seat), left=len(announcer.board.living)
            )
            yield announcer.teach("died", death.seat)
    for heir in announcer.state.heirs[len(before.heirs) :]:
        yield announcer.note("heir", heir.seat, ability=announcer.world.role[Role.MIMIC].ability)
        if cause is not Cause.NIGHT:
            yield announcer.event(
                "watched_heir", Style.THOUGHT, [WATCHER], name=announcer.wording.name(heir.seat)
            )


def new_phase(announcer: Announcer) -> Iterator[Event]:
    board = announcer.board
    if board.round is PhaseStep.TALK:
        if board.phase - max((death.phase for death in board.deaths), default=1) >= 4:
            yield announcer.say("quiet")
        if board.day == 1:
            evil = [seat for seat in board.everyone if announcer.state.role(seat) in EVIL]
            good = [seat for seat in board.everyone if seat not in evil]
            yield announcer.teach("teach_day", *good, name=announcer.wording.name(board.seats))
            yield announcer.teach("teach_evil", *evil)
            for seat in evil if board.seats >= EVIL_MEET_FROM else ():
                ally = announcer.wording.name(next(other for other in evil if other != seat))
                other = announcer.wording.name(good[-1])
                yield announcer.teach("teach_plans", seat, ally=ally, other=other)
        return
    yield heading(announcer.world.phase_title(board.phase))
    yield from phase_message(announcer)
    if not board.day:
        yield from _deal(announcer)
    for seat in board.living:
        role = announcer.state.told_role(seat)
        if night_verb(role, board.day) is not MoveType.SLEEP:
            yield announcer.say("choose", seat, prompt=announcer.world.role[role].prompt)
        elif not board.day:
            yield announcer.say("sleep", seat)


def _deal(announcer: Announcer) -> Iterator[Event]:
    wording, label = announcer.wording, announcer.world.label
    yield from plain([", ".join(History(announcer.world, announcer.state).cast()) + "."], WATCHER)
    for seat in announcer.board.everyone:
        role, secret = announcer.state.told_role(seat), secret_of(announcer.state, seat)
        text, side = announcer.world.role[role], side_of(role)
        kind = label(CLASS_OF[role])
        yield announcer.note(
            "role", seat, role=text.name, kind=kind, side=label(side), ability=text.ability
        )
        if role in EVIL and not secret.team:
            yield announcer.note("strangers", seat)
        elif secret.bluffs:
            yield announcer.note("minions", seat, names=wording.players(secret.team[1:]))
            yield announcer.note("bluffs", seat, roles=listed([*map(wording.role, secret.bluffs)]))
        elif secret.team:
            yield announcer.note("demon", seat, name=wording.name(secret.team[0]))
            for fellow in (other for other in secret.team[1:] if other != seat):
                yield announcer.note("fellow", seat, name=wording.name(fellow))
        yield announcer.teach(f"goal_{side}", seat, tip=text.tip)


def ending(announcer: Announcer) -> Iterator[Event]:
    board, history = announcer.board, History(announcer.world, announcer.state)
    outlasted = board.winner == "evil" and len(board.living) > 2
    yield heading(announcer.world.label(f"{board.winner}_wins"))
    yield announcer.event("evil_outlasts" if outlasted else f"{board.winner}_wins", Style.STORY)
    yield announcer.say("reveal")
    yield from plain([", ".join(history.cast()) + "."], None, Style.STORY)
    for phase in range(1, board.phase + 1):
        lines = history.day(phase) if phase % 2 == 0 else history.night(phase)
        if lines:
            yield heading(announcer.world.phase_title(phase))
            yield from plain(lines, None, Style.STORY)
    for seat in board.everyone:
        won = side_of(announcer.state.role(seat)) is board.winner
        yield announcer.note("won" if won else "lost", seat, name=announcer.wording.name(seat))
