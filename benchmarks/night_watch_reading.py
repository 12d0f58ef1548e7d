"""Night Watch: how typed lines are read.

    python benchmarks/night_watch_reading.py [FILE] [--misses] [--words]

Each line is typed by seat 1 in a fixed game. A plain statement is right if exactly its moves are
made with no question asked. A look-alike only shares words with a move, and is wrong if it makes
that move unasked. FILE is by default the held-out lines, whose misses are not for tuning on.
"""

import argparse
import csv
import sys
from dataclasses import replace
from pathlib import Path
from typing import Any

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.world import AnyWorld
from bunker_tui.games.loader import load_world
from bunker_tui.games.night_watch.roles import Role
from bunker_tui.games.night_watch.state import Deal
from bunker_tui.language.parser import Parser
from bunker_tui.language.speech import Speech

DATA = Path(__file__).parents[1] / "tests" / "data"
ROLES = "mimic chemist warden veteran marshal listener coroner"
HARMLESS = ("recall", "think", "say", "ask")
"""Moves that a look-alike may make, since they spend nothing and say nothing of anyone."""


def states(world: AnyWorld) -> dict[str, Any]:
    """The game at each step that the lines are typed in. Seat 1 is the Mimic."""
    rules = world.rules

    def after(state: Any, *actions: Action) -> Any:
        for action in actions:
            state, outcome = rules.execute(state, action)
            assert outcome.ok, outcome.refusal
        return state

    def until(state: Any, step: str) -> Any:
        while state.board.step != step:
            state = after(state, rules.legal(rules.view(state, rules.waiting(state)[0]))[0])
        return state

    start = rules.start(Setup(0, rules.options({})))
    talk = until(start._replace(deal=Deal(tuple(map(Role, ROLES.split())), 7)), "talk")
    return {
        "talk": talk,
        "offer": after(talk, Action("propose", "5", args={"to": ["1"]}, seat="3")),
        "nominate": until(talk, "nominate"),
        "vote": until(after(talk, Action("nominate", "4", seat="3")), "vote"),
        "night": until(talk, "night"),
    }


def described(action: Action, names: tuple[str, ...]) -> set[str]:
    """The verb and all that it is about, as the data's `means` column writes them."""
    args = action.args
    if action.verb in ("agree", "disagree", "vote"):
        return {action.verb}
    parts = [action.verb, action.target, action.second, "whisper" if "whisper" in args else None]
    parts += [args.get(key) for key in ("whisper", "topic", "plan", "why")]
    parts += [each for key in ("targets", "roles", "to") for each in args.get(key, ())]
    for finding in args.get("findings", ()):
        parts += [*finding.get("seats", ()), finding.get("role")]
    words = {str(part) for part in parts if part}
    if action.verb == "one_of":
        words -= {args.get("why")}
    return {names[int(word) - 1].lower() if word.isdecimal() else word for word in words}


def made(world: AnyWorld, parser: Parser, state: Any, line: str) -> list[set[str]]:
    """The moves that a line makes with no question asked."""
    moves = []
    while line and "1" in world.rules.waiting(state):
        view = world.rules.view(state, "1")
        reading = parser.read(line, view)
        if reading.confirm or not reading.actions:
            break
        for action in reading.actions:
            state, outcome = world.rules.execute(state, replace(action, seat="1"))
            moves += [described(action, view.names)] if outcome.ok else []
        line = reading.rest
    return moves


def main() -> int:
    options = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    options.add_argument("file", nargs="?", type=Path, default=DATA / "night-watch-test.tsv")
    options.add_argument("--misses", action="store_true", help="list the lines read wrongly")
    options.add_argument("--words", action="store_true", help="do without the sentence model")
    args, world = options.parse_args(), load_world("night-watch")
    speech = Speech(world.vocabulary)
    if not args.words:
        speech.use_sentence_model()
    parser, at = Parser(world, speech), states(world)
    with args.file.open(encoding="utf-8") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    right, misread, slips, strays = [], [], [], []
    for row in rows:
        moves = made(world, parser, at[row["step"]], row["line"])
        if row["means"].startswith("not "):
            slips.append(any(row["means"].removeprefix("not ") in move for move in moves))
            strays.append(any(move.isdisjoint(HARMLESS) for move in moves))
            missed = strays[-1]
        else:
            meant = [set(part.split()) for part in row["means"].split(" + ")]
            right.append(moves == meant)
            misread.append(any(move not in meant for move in moves))
            missed = not right[-1]
        if missed and args.misses:
            print(f"{row['line']!r} means {row['means']}; made {[sorted(m) for m in moves]}")
    print(f"Read by {speech.reader}.")
    for label, results in {
        "plain statements read right at once": right,
        "plain statements that made another move": misread,
        "look-alikes that made their move unasked": slips,
        "look-alikes that made any move but a question or a look-up": strays,
    }.items():
        print(f"{sum(results):4} of {len(results)} ({sum(results) / len(results):.1%}) {label}")
    return 0 if sum(right) >= 0.9 * len(right) and sum(slips) <= 0.02 * len(slips) else 1


if __name__ == "__main__":
    sys.exit(main())
