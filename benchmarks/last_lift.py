"""Last Lift: whether games keep the rules, who survives, what learning is worth, and the speed.

    python benchmarks/last_lift.py [--games 2000] [--seed 0]

Exits with 1 if a target is missed. The referee reads a game's record and history, and shares no
code with the rules.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Times
from bunker_tui.engine.world import AnyWorld
from bunker_tui.games.last_lift.state import State
from bunker_tui.games.loader import load_world
from bunker_tui.match.batch import Batch, play_game, study_of
from bunker_tui.narrator.authored import narrate

Json = dict[str, Any]

SEATS = ("strategist", "mediator", "survivor")
ANSWERS = {"choose", "insist", "yield", "accept", "cheat", "refuse", "invite"}
AT_THE_GATE = {"rush", "back", "stay"}
ROUNDS_LEFT = {
    **dict.fromkeys(("take", "search", "check"), range(4, 99)),
    "siphon": range(1, 8),
    "force": range(1, 4),
}


def faults(record: Json, state: State) -> Iterator[str]:
    yield from _set_up(record["setup"])
    yield from _moves(record)
    yield from _end(record)
    yield from _things(record["setup"], state)
    if not all(0 <= trust <= 1 for row in record["trust"].values() for trust in row.values()):
        yield "trust left its range"


def _set_up(setup: Json) -> Iterator[str]:
    needs, hands = set(setup["needs"]), setup["holdings"].values()
    dealt = [item for hand in hands for item in hand] + setup["store"]
    if len(dealt) != len(set(dealt)):
        yield "something was dealt twice"
    if any(needs <= set(hand) for hand in hands) or not needs <= set(dealt):
        yield "one resident had all that the lift needs, or all of them together did not"


def _moves(record: Json) -> Iterator[str]:
    moves = [event for event in record["events"] if event["verb"] not in ANSWERS | AT_THE_GATE]
    made = Counter((move["round"], move["seat"]) for move in moves)
    # In the last round the lift may leave before an offer is spoken.
    due = {(number, seat) for number in range(1, record["rounds"]) for seat in SEATS}
    if max(made.values()) > 1 or not due <= set(made):
        yield "a resident moved twice in a round, or not at all"
    for move in moves:
        left = record["setup"]["time_limit"] - move["round"] + 1
        if left not in ROUNDS_LEFT.get(move["verb"], range(1, 99)):
            yield f"{move['verb']} was played with {left} rounds left"


def _end(record: Json) -> Iterator[str]:
    survivors, ended = record["survivors"], record["ended"]
    if ended not in ("escape", "time", "stagnation") or bool(survivors) != (ended == "escape"):
        yield "the ending does not fit the survivors"
    if len(survivors) > record["capacity"]:
        yield "the lift carried too many"
    if ended == "time" and record["rounds"] != record["setup"]["time_limit"]:
        yield "time ran out at the wrong round"
    last = [event for event in record["events"] if event["round"] == record["rounds"]]
    entered = {e["seat"] for e in last if e["outcome"] in ("started", "forced", "rushed")}
    entered |= {event["target"] for event in last if event["verb"] == "invite"}
    if not set(survivors) <= entered:
        yield "someone survived without entering the lift"


def _things(setup: Json, state: State) -> Iterator[str]:
    """Follows each thing from hand to hand, and each clue from mouth to ear."""
    places = {item: seat for seat, hand in setup["holdings"].items() for item in hand}
    knows = {(seat, clue) for clue, seat in places.items() if clue.startswith("clue")}
    places = {item: seat for item, seat in places.items() if (seat, item) not in knows}
    places |= dict.fromkeys(setup["store"], "store")
    for deed in state.history:
        seat, other, item, kind = deed.seat, deed.target, deed.item, deed.kind
        passed = []
        if kind in ("gave", "shared", "lied", "granted", "fobbed", "traded", "cheated"):
            passed = [(item, seat, other), (deed.price, other, seat)][: 1 + bool(deed.price)]
        elif kind in ("stole", "peeked"):
            passed = [(item, other, seat)]
        elif kind in ("took", "won", "got"):
            passed = [(item, places[item] if kind == "got" else "store", seat)]
        elif kind == "breathed":
            passed = [(item, seat, "gone")]
        elif kind == "learned":
            knows.add((seat, item))
        for what, giver, taker in passed:
            if places.get(what) != giver and (giver, what) not in knows:
                yield f"round {deed.round}: {giver} parted with {what} without having it"
            if what in places:
                places[what] = taker
    if places != state.holders:
        yield "things did not end where the history leaves them"


class Run(NamedTuple):
    broken: list[str]
    survived: Counter[str]
    stances: Counter[tuple[str, str]]
    unique: int
    per_second: float


def refereed(world: AnyWorld, seeds: range) -> Run:
    """Times are CPU time. A game's time includes its record, and leaves out the referee."""
    options, spent = world.rules.options({}), 0.0
    broken: list[str] = []
    survived: Counter[str] = Counter()
    stances: Counter[tuple[str, str]] = Counter()
    sequences: Counter[str] = Counter()
    for seed in seeds:
        setup, began = Setup(seed, options), time.process_time()
        try:
            state = play_game(world, setup)
        except RuntimeError as error:
            broken.append(f"seed {seed}: {error}")
            continue
        record = study_of(world).record(state, setup, Times())
        spent += time.process_time() - began
        broken += [f"seed {seed}: {fault}" for fault in faults(record, state)]
        survived.update(record["survivors"] or ["nobody"])
        stances.update((event["seat"], event["stance"]) for event in record["events"])
        sequences[" ".join(f"{e['seat']}:{e['verb']}" for e in record["events"])] += 1
    unique = sum(count == 1 for count in sequences.values())
    return Run(broken, survived, stances, unique, len(seeds) / spent)


def survival_when_learning(world: AnyWorld, seeds: range, seat: str) -> float:
    """Over the whole run, which starts from an empty memory."""
    records = Batch(world, world.rules.options({"learn": seat})).records(seeds)
    return sum(seat in record["survivors"] for record in records) / len(seeds)


def peak_megabytes(world: AnyWorld, seeds: range) -> tuple[float, float]:
    """The process's peak size in a summarised run: after a tenth of the games, and after all."""
    import resource  # Not on Windows, where the tests still import the referee.

    summary, peaks = study_of(world).summary(len(seeds)), []
    unit = 2**20 if sys.platform == "darwin" else 2**10
    for played, record in enumerate(Batch(world, world.rules.options({})).records(seeds), 1):
        summary.add(record)
        if played in (len(seeds) // 10, len(seeds)):
            peaks.append(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / unit)
    return peaks[0], peaks[-1]


def length(world: AnyWorld, seeds: range) -> tuple[float, float]:
    """The mean number of choices that one seat makes in a game, and of words in its log."""
    rules, choices, words = world.rules, 0, 0
    assert world.bot
    for seed in seeds:
        seat, state = SEATS[seed % 3], rules.start(Setup(seed, rules.options({})))
        events = list(rules.opening(state))
        while waiting := rules.waiting(state):
            choices += waiting[0] == seat
            state, outcome = rules.execute(state, world.bot(rules.view(state, waiting[0]), seed))
            events += outcome.events
        log = narrate(events, world.vocabulary.cast)
        words += sum(len(p.text.split()) for p in log if p.seen_by(seat) and p.style != "survey")
    return choices / len(seeds), words / len(seeds)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    args, world = parser.parse_args(), load_world("last-lift")
    games, seeds = args.games, range(args.seed, args.seed + args.games)
    early, late = peak_megabytes(world, seeds)  # First, so that no earlier peak hides it.
    run = refereed(world, seeds)
    shares = {name: run.survived[name] / games for name in (*SEATS, "nobody")}
    betrays, helps = ({s: run.stances[s, k] / games for s in SEATS} for k in ("betray", "help"))
    print(f"{games:,} games, {len(run.broken)} faults", *run.broken[:5], sep="\n")
    print(f"{run.unique / games:.1%} have a sequence of actions that no other has")
    print(f"{run.per_second:.0f} games a second on one core")
    print("seat        survives  learning    gain  betrayals  help")
    gains = []
    for seat in SEATS:
        learning = survival_when_learning(world, seeds, seat)
        gains.append(100 * (learning - shares[seat]))
        print(
            f"{seat:11} {shares[seat]:8.1%} {learning:9.1%} {gains[-1]:+7.1f}"
            f" {betrays[seat]:10.2f} {helps[seat]:5.2f}",
            flush=True,
        )
    print(f"{'nobody':11} {shares['nobody']:8.1%}")
    print(f"peak memory: {early:.1f} MB after {games // 10:,} games, {late:.1f} MB after all")
    choices, words = length(world, seeds[:150])
    print(f"a seat makes {choices:.0f} choices in a game, and reads {words:,.0f} words")
    targets = {
        "every game ends, and none breaks a rule": not run.broken,
        "each survives 15 to 45%": all(0.15 <= shares[seat] <= 0.45 for seat in SEATS),
        "nobody does in 5 to 30%": 0.05 <= shares["nobody"] <= 0.30,
        "the Survivor betrays twice as often": betrays["survivor"] >= 2 * betrays["mediator"],
        "the Mediator helps the most": max(SEATS, key=helps.__getitem__) == "mediator",
        "95% of games are like no other": run.unique >= 0.95 * games,
        "learning is worth 5 points to each": min(gains) >= 5,
        "100 games a second": run.per_second >= 100,
        "ten times the games take under 1 MB more": late - early < 1,
    }
    for target, met in targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
