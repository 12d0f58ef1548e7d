"""The events of nightfall, dawn and dusk, and of the deal and the end."""

from collections.abc import Iterator

from bunker_tui.engine.outcome import WATCHER, Event, Style
from bunker_tui.files.text import listed
from bunker_tui.games.night_watch.board import Cause, Step
from bunker_tui.games.night_watch.roles import CLASS_OF, EVIL, Role, Verb, night_verb, side_of
from bunker_tui.games.night_watch.state import State
from bunker_tui.games.night_watch.text.chronicle import Chronicle
from bunker_tui.games.night_watch.text.speech import voice
from bunker_tui.games.night_watch.text.teller import Teller, heading, plain
from bunker_tui.games.night_watch.view import secret_of


def closing(teller: Teller, before: State) -> Iterator[Event]:
    was = before.board
    if was.round is Step.NIGHT:
        if not teller.board.winner:
            yield from plain(Chronicle(teller.script, teller.state).night(was.phase), WATCHER)
        for seat, finding in teller.state.phases[was.phase].findings.items():
            role = before.told_role(int(seat))
            if text := teller.wording.learned(role, finding, int(seat)):
                yield from plain([text], seat, Style.NOTE)
        yield from _dawn(teller, before)
    elif was.phase and not (teller.board.winner and _last_cause(teller) is Cause.SHOT):
        yield from _dusk(teller, before)


def _last_cause(teller: Teller) -> Cause | None:
    deaths = teller.board.deaths
    return deaths[-1].cause if deaths and deaths[-1].phase == teller.board.phase else None


def _dawn(teller: Teller, before: State) -> Iterator[Event]:
    if not teller.board.winner:
        yield heading(teller.script.phase_title(teller.board.phase))
    if new := teller.board.deaths[len(before.board.deaths) :]:
        yield teller.event("dawn_death", Style.STORY, target=teller.wording.name(new[0].seat))
        yield from aftermath(teller, before, Cause.NIGHT)
    else:
        yield teller.say("dawn_quiet" if before.board.day else "dawn_first")


def _dusk(teller: Teller, before: State) -> Iterator[Event]:
    was = before.board._replace(ballots=teller.board.ballots)
    new = teller.board.deaths[len(was.deaths) :]
    executed = next((death.seat for death in new if death.cause is Cause.EXECUTION), None)
    if executed != was.condemned():
        yield teller.say("uncounted")
    if not executed:
        yield teller.say("spared")
        return
    name = teller.wording.name(executed)
    if lines := voice(teller.wording, executed, "last_words"):
        yield Event("last_words", [lines[len(was.remarks) % len(lines)]], 0, {}, Style.SPEECH, name)
    yield teller.event("executed", Style.STORY, target=name)
    yield from aftermath(teller, before, Cause.EXECUTION)


def aftermath(teller: Teller, before: State, cause: Cause) -> Iterator[Event]:
    if teller.board.winner:
        return
    for death in teller.board.deaths[len(before.board.deaths) :]:
        if death.cause is cause:
            yield teller.note(
                "dead", target=teller.wording.name(death.seat), left=len(teller.board.living)
            )
            yield teller.teach("died", death.seat)
    for heir in teller.state.heirs[len(before.heirs) :]:
        yield teller.note("heir", heir.seat, ability=teller.script.role[Role.MIMIC].ability)
        if cause is not Cause.NIGHT:
            yield teller.event(
                "watched_heir", Style.THOUGHT, [WATCHER], name=teller.wording.name(heir.seat)
            )


def new_phase(teller: Teller) -> Iterator[Event]:
    board = teller.board
    if board.round is Step.TALK:
        if board.phase - max((death.phase for death in board.deaths), default=1) >= 4:
            yield teller.say("quiet")
        if board.day == 1:
            evil = [seat for seat in board.everyone if teller.state.role(seat) in EVIL]
            good = [seat for seat in board.everyone if seat not in evil]
            yield teller.teach("teach_day", *good, name=teller.wording.name(board.seats))
            yield teller.teach("teach_evil", *evil)
        return
    yield heading(teller.script.phase_title(board.phase))
    if board.day:
        yield teller.event("night", Style.STORY)
    else:
        yield from _deal(teller)
    for seat in board.living:
        role = teller.state.told_role(seat)
        if night_verb(role, board.day) is not Verb.SLEEP:
            yield teller.say("choose", seat, prompt=teller.script.role[role].prompt)
        elif not board.day:
            yield teller.say("sleep", seat)


def _deal(teller: Teller) -> Iterator[Event]:
    wording, label = teller.wording, teller.script.label
    yield teller.say("first_night", circle=wording.players(teller.board.everyone))
    yield from plain([", ".join(Chronicle(teller.script, teller.state).cast()) + "."], WATCHER)
    for seat in teller.board.everyone:
        role, secret = teller.state.told_role(seat), secret_of(teller.state, seat)
        text, side = teller.script.role[role], side_of(role)
        kind = label(CLASS_OF[role])
        yield teller.note(
            "role", seat, role=text.name, kind=kind, side=label(side), ability=text.ability
        )
        if role in EVIL and not secret.team:
            yield teller.note("strangers", seat)
        elif secret.bluffs:
            yield teller.note("minions", seat, names=wording.players(secret.team[1:]))
            yield teller.note("bluffs", seat, roles=listed([*map(wording.role, secret.bluffs)]))
        elif secret.team:
            yield teller.note("demon", seat, name=wording.name(secret.team[0]))
            for fellow in (other for other in secret.team[1:] if other != seat):
                yield teller.note("fellow", seat, name=wording.name(fellow))
        yield teller.teach(f"goal_{side}", seat, tip=text.tip)


def ending(teller: Teller) -> Iterator[Event]:
    board, chronicle = teller.board, Chronicle(teller.script, teller.state)
    outlasted = board.winner == "evil" and len(board.living) > 2
    yield heading(teller.script.label(f"{board.winner}_wins"))
    yield teller.event("evil_outlasts" if outlasted else f"{board.winner}_wins", Style.STORY)
    yield teller.say("reveal")
    yield from plain([", ".join(chronicle.cast()) + "."], None, Style.STORY)
    for phase in range(1, board.phase + 1):
        lines = chronicle.day(phase) if phase % 2 == 0 else chronicle.night(phase)
        if lines:
            yield heading(teller.script.phase_title(phase))
            yield from plain(lines, None, Style.STORY)
    for seat in board.everyone:
        won = side_of(teller.state.role(seat)) is board.winner
        yield teller.note("won" if won else "lost", seat, name=teller.wording.name(seat))
