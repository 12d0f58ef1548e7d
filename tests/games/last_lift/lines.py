"""Reads labelled lines, and counts how each was taken.

    python -m tests.games.last_lift.lines [dev|test]

A row is a situation, a line, and the move that it means, or "-" if it only shares words with one.
The lines are model-written and model-labelled.
"""

import sys
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

from bunker_tui.games.last_lift.state import PendingDecision
from bunker_tui.games.last_lift.terms import LiftStep
from tests.games.last_lift.scenario import MEDIATOR, SEATS, STRATEGIST, SURVIVOR, Scenario
from tests.player import Player


def situation(name):
    """For the Mediator, who has the fuse. Stratton has the torch, and Suvi the crowbar.

    In `valves` she knows the blue setting and has the jumper cable, and Stratton the bottle."""
    if name == "valves":
        game = Scenario("valves").skip_to(7)
        game.state.holders |= {"jumper": MEDIATOR, "bottle": STRATEGIST, "crowbar": SURVIVOR}
        game[STRATEGIST].air = game[SURVIVOR].air = 4
        return game.state
    game = Scenario().skip_to(7)
    game.state.holders |= {"torch": STRATEGIST, "crowbar": SURVIVOR}
    for seat in SEATS:
        game[seat].air = 4
    match name:
        case "offer":
            game.play(survivor="offer mediator clue-b clue-c")
        case "claim":
            game.play(survivor="take mask", mediator="take mask")
        case "due":
            game.say(MEDIATOR, "promise survivor fuse").idle(2)
        case "gate":
            game.equip(SURVIVOR).play(survivor="escape")
        case "dilemma":
            game.state.matters = (PendingDecision(LiftStep.DILEMMA, SEATS, item="shared-air"),)
    return game.state


def worded(action):
    return " ".join(
        filter(None, (action.verb, action.target, action.second, action.args.get("give")))
    )


def reading(player, line):
    """How a line is taken (`made`, `confirm` or `which`), and the actions in question."""
    plan = player.parse(line)
    if plan.actions:
        return "made", [worded(action) for action in plan.actions]
    if plan.question:
        kind = "confirm" if plan.question.kind == "confirm" else "which"
        return kind, [worded(action) for action in plan.question.options]
    return "unread", []


def verdict(meant, how, actions):
    moved = how == "made" and not actions[0].startswith(("say", "look"))
    if meant == "-":
        return "moved unasked" if moved else "no move"
    if how == "which" and meant in actions:
        return "offered"
    if actions[:1] == [meant]:
        return "at once" if how == "made" else "confirmed"
    return "wrong move" if moved else "missed"


def results(player, name):
    """Each row's verdict, with the row and its reading."""
    for row in (
        (Path(__file__).parent / "data" / f"lines-{name}.tsv").read_text("utf-8").splitlines()
    ):
        where, line, meant = row.split("\t")
        player.session.match.state = situation(where)
        how, actions = reading(player, line)
        yield verdict(meant, how, actions), row, how, actions


if __name__ == "__main__":
    with TemporaryDirectory() as saves:
        medina = Player(Path(saves), saving=False).start("last-lift", seats=MEDIATOR)
        name = sys.argv[1] if sys.argv[1:] else "dev"
        found = list(results(medina, name))
    for result in found:
        if name == "dev" and result[0] not in ("at once", "confirmed", "no move"):
            print(*result, sep="\t")
    print(dict(Counter(result[0] for result in found)))
