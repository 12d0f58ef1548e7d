"""Last Lift: whether games keep the rules, who survives, what good play is worth, and the speed.

    python benchmarks/last_lift.py [--games 2000] [--seed 0]

Exits with 1 if a target is missed. The referee reads a game's record and history, and shares no
code with the rules.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from statistics import fmean
from typing import Any, NamedTuple

from bunker_tui.engine.action import BOT, BY, Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Times
from bunker_tui.engine.world import AnyWorld
from bunker_tui.games.last_lift.actions import to_action
from bunker_tui.games.last_lift.bots.bot import Bot
from bunker_tui.games.last_lift.rules import LiftRules
from bunker_tui.games.last_lift.state import Deed, LiftMove, State
from bunker_tui.games.last_lift.view import LiftView
from bunker_tui.games.loader import load_world
from bunker_tui.match.batch import Batch, Decider, play_game, study_of
from bunker_tui.narrator.authored import narrate

Json = dict[str, Any]

SEATS = ("strategist", "mediator", "survivor")
ANSWERS = {"choose", "insist", "yield", "accept", "cheat", "refuse", "invite"}
ANSWERS |= {"bid", "counter", "keep", "renege"}
WORDS = {"pact", "promise", "warn", "renounce"}
AT_THE_GATE = {"rush", "back", "stay"}
GIVEN = {"gave", "shared", "lied", "granted", "fobbed", "gave_in", "feigned"}
WRONGS = {"steal", "siphon", "lie", "bluff", "cheat", "renege", "threaten"}
RESPONSES = {"accept", "cheat", "refuse", "counter", "keep", "renege", *AT_THE_GATE}
BARGAINING = (
    "pact",
    "promise",
    "warn",
    "renounce",
    "defer",
    "renege",
    "counter",
    "threaten",
    "bid",
)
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
    yield from _promises(state)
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
    free = ANSWERS | AT_THE_GATE | WORDS
    moves = [event for event in record["events"] if event["verb"] not in free]
    said = Counter((e["round"], e["seat"]) for e in record["events"] if e["verb"] in WORDS)
    if max(said.values(), default=0) > 2:
        yield "a resident had more than two words in a round"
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
    knows |= {(seat, favour) for seat in SEATS for favour in ("air", "backing")}
    on_credit = False
    for deed in state.history:
        if deed.kind in ("offered", "bluffed", "pledged", "deferred", "countered"):
            on_credit = deed.kind == "deferred"
        elif deed.kind == "learned":
            knows.add((deed.seat, deed.item))
        for what, giver, taker in _passed(deed, places, on_credit):
            if places.get(what) != giver and (giver, what) not in knows:
                yield f"round {deed.round}: {giver} parted with {what} without having it"
            if what in places:
                places[what] = taker
    if places != state.holders:
        yield "things did not end where the history leaves them"


def _passed(deed: Deed, places: Json, on_credit: bool) -> list[tuple[str, str, str]]:
    """What changed hands in a deed, from whom and to whom."""
    seat, other, item, kind = deed.seat, deed.target, deed.item, deed.kind
    if kind in GIVEN or deed.verb == "keep":
        return [(item, seat, other)]
    if kind in ("traded", "cheated"):
        return [(item, seat, other), (deed.price, other, seat)][: 2 - on_credit]
    if kind in ("stole", "peeked", "withdrew"):
        return [(deed.price or item, other, seat)]
    if kind in ("took", "won", "got"):
        return [(item, places[item] if kind == "got" else "store", seat)]
    return [(item, seat, "gone")] if kind == "breathed" else []


def _promises(state: State) -> Iterator[str]:
    """None is kept or broken without having been made, and none outlives its round."""
    due: dict[tuple[str, str, str], int] = {}
    for deed in state.history:
        promise = (deed.seat, deed.target, deed.item)
        if deed.kind in ("sworn", "owed"):
            due[promise] = deed.amount
        elif deed.kind == "renounced":
            due = {each: n for each, n in due.items() if {*each[:2]} != {*promise[:2]}}
        elif deed.kind in ("kept", "broke", "forfeited", "released") and due.pop(promise, -1) < 0:
            yield f"round {deed.round}: {deed.seat} {deed.kind} a promise that was not open"
    if any(0 < number < state.round for number in due.values()):
        yield "a promise fell due and was never settled"


class Run(NamedTuple):
    broken: list[str]
    survived: Counter[str]
    stances: Counter[tuple[str, str]]
    verbs: Counter[tuple[str, str]]
    unique: int
    per_second: float


def refereed(world: AnyWorld, seeds: range) -> Run:
    """Times are CPU time. A game's time includes its record, and leaves out the referee."""
    options, spent = world.rules.options({}), 0.0
    broken: list[str] = []
    survived: Counter[str] = Counter()
    stances: Counter[tuple[str, str]] = Counter()
    verbs: Counter[tuple[str, str]] = Counter()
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
        verbs.update((event["seat"], event["verb"]) for event in record["events"])
        sequences[" ".join(f"{e['seat']}:{e['verb']}" for e in record["events"])] += 1
    unique = sum(count == 1 for count in sequences.values())
    return Run(broken, survived, stances, verbs, unique, len(seeds) / spent)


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


def picky(world: AnyWorld, allowed: Callable[[LiftView, LiftMove], bool]) -> Decider:
    """The shipped bot, kept to the moves that pass a test."""
    bot = world.bot
    assert isinstance(bot, Bot)

    def decide(view: LiftView, seed: int) -> Action:
        fitting = (move for move in bot.ranked(view, seed) if allowed(view, move))
        move = next(fitting, None) or next(bot.ranked(view, seed))
        return to_action(view.seat, move, BOT)

    return decide


def idler(world: AnyWorld) -> Decider:
    """Only rests, accepts, and rushes the gate. It answers dilemmas as the bot would."""
    habits = {"move": "wait", "offer": "accept", "gate": "rush"}

    def decide(view: LiftView, seed: int) -> Action:
        assert world.bot
        verb = habits.get(view.step)
        return Action(verb, seat=view.seat) if verb else world.bot(view, seed)

    return decide


def withholder(world: AnyWorld, victim: str) -> Decider:
    """Never tells one resident a clue, true or false, and otherwise plays as usual."""

    def allowed(view: LiftView, move: LiftMove) -> bool:
        if (asked := view.decision) and asked.seats == (victim,) and asked.item in view.notes:
            return move.verb in ("refuse", "renege")
        told = move.item if move.verb in ("share", "lie", "bid") else move.price
        return told not in view.notes or move.target not in (victim, "")

    return picky(world, allowed)


def honest(world: AnyWorld) -> Decider:
    """Never lies, steals, threatens or defaults. At the gate it does as the bot would."""
    return picky(world, lambda _, move: move.verb not in WRONGS)


def betrayer(world: AnyWorld) -> Decider:
    """Honest, but for one theft: of a part, from someone who trusts it, when the lift is near."""
    straight = honest(world)
    assert isinstance(world.rules, LiftRules)
    schema = world.rules.schema

    def decide(view: LiftView, seed: int) -> Action:
        puzzle = schema.puzzle[view.puzzle]
        near = view.power + 2 * puzzle.gain >= schema.numbers.power_floor
        if near and view.step == "move" and not _theft_round(view.log, view.seat):
            for item in (item for item in puzzle.parts if not view.has(item)):
                for other in view.others:
                    if view.places.get(item) == other and view.others[other].regard > 2:
                        return Action("steal", other, second=item, args={BY: BOT}, seat=view.seat)
        return straight(view, seed)

    return decide


def _theft_round(deeds: Iterable[Deed], seat: str) -> int:
    return next((deed.round for deed in deeds if (deed.seat, deed.verb) == (seat, "steal")), 0)


def _cooperation(state: State, seat: str, since: int) -> Counter[bool]:
    """After a round: the others' answers to the seat, and their choices at its gate."""
    return Counter(
        deed.verb in ("accept", "back", "keep")
        for deed in state.history
        if deed.target == seat and deed.round >= since and deed.verb in RESPONSES
    )


def games(
    world: AnyWorld, seeds: Iterable[int], deciders: Mapping[str, Decider], capacity: int = 1
) -> Iterator[State]:
    options = world.rules.options({"capacity": str(capacity)})
    return (play_game(world, Setup(seed, options), deciders) for seed in seeds)


def survival(states: Iterable[State], seat: str) -> float:
    return fmean(seat in state.survivors for state in states)


class Betrayal(NamedTuple):
    """Each pair is the honest game's figure, then that of the same seed with the theft."""

    games: int
    survival: tuple[float, float]
    cooperation: tuple[float, float]


def betrayal(world: AnyWorld, seeds: range, seat: str) -> Betrayal:
    """Over the seeds in which there was a part to steal when the time came."""
    count, lived = 0, [0, 0]
    helped: list[Counter[bool]] = [Counter(), Counter()]
    for robbed in games(world, seeds, {seat: betrayer(world)}):
        if since := _theft_round(robbed.history, seat):
            count += 1
            (straight,) = games(world, [robbed.seed], {seat: honest(world)})
            for index, state in enumerate((straight, robbed)):
                lived[index] += seat in state.survivors
                helped[index] += _cooperation(state, seat, since)
    before, after = (each[True] / each.total() for each in helped)
    return Betrayal(count, (lived[0] / count, lived[1] / count), (before, after))


def persistence(states: Iterable[State]) -> float:
    """How often a bot searches, steals or asks again next, when that has just failed it twice."""
    failures = {"missed": "search", "caught": "steal", "refused": "ask"}
    again: Counter[bool] = Counter()
    for state in states:
        failed: Counter[tuple[str, str]] = Counter()
        stuck: dict[str, str] = {}
        for deed in state.history:
            if deed.verb and deed.verb not in ANSWERS | AT_THE_GATE | WORDS and deed.seat in stuck:
                verb = "ask" if deed.verb in ("offer", "bluff", "defer") else deed.verb
                again[stuck.pop(deed.seat) == verb] += 1
            if way := failures.get(deed.kind):
                seat = deed.target if way == "ask" else deed.seat
                failed[seat, way] += 1
                if failed[seat, way] >= 2:
                    stuck[seat] = way
    return again[True] / max(1, again.total())


def report_rules(world: AnyWorld, seeds: range) -> tuple[dict[str, float], dict[str, bool]]:
    """Prints how the shipped bots play. Returns each seat's survival, and the checks."""
    count = len(seeds)
    early, late = peak_megabytes(world, seeds)  # First, so that no earlier peak hides it.
    run = refereed(world, seeds)
    shares = {name: run.survived[name] / count for name in (*SEATS, "nobody")}
    betrays, helps = ({s: run.stances[s, k] / count for s in SEATS} for k in ("betray", "help"))
    print(f"{count:,} games, {len(run.broken)} faults", *run.broken[:5], sep="\n")
    print(f"{run.unique / count:.1%} have a sequence of actions that no other has")
    print(f"{run.per_second:.0f} games a second on one core")
    print(f"peak memory: {early:.1f} MB after {count // 10:,} games, {late:.1f} MB after all")
    choices, words = length(world, seeds[:150])
    print(f"a seat makes {choices:.0f} choices in a game, and reads {words:,.0f} words")
    again = persistence(games(world, seeds[:500], {}))
    print(f"what has failed twice is tried again next {again:.0%} of the time")
    print(f"nobody survives in {shares['nobody']:.1%}")
    print("seat        survives  betrayals  help  " + "  ".join(BARGAINING))
    for seat in SEATS:
        used = "  ".join(f"{run.verbs[seat, verb] / count:{len(verb)}.2f}" for verb in BARGAINING)
        print(f"{seat:11} {shares[seat]:8.1%} {betrays[seat]:10.2f} {helps[seat]:5.2f}  {used}")
    return shares, {
        "every game ends, and none breaks a rule": not run.broken,
        "each survives 15 to 45%": all(0.15 <= shares[seat] <= 0.45 for seat in SEATS),
        "nobody does in 5 to 30%": 0.05 <= shares["nobody"] <= 0.30,
        "the Survivor betrays twice as often": betrays["survivor"] >= 2 * betrays["mediator"],
        "the Mediator helps the most": max(SEATS, key=helps.__getitem__) == "mediator",
        "95% of games are like no other": run.unique >= 0.95 * count,
        "what has failed twice is seldom tried again": again <= 0.15,
        "100 games a second": run.per_second >= 100,
        "ten times the games take under 1 MB more": late - early < 1,
    }


def report_play(world: AnyWorld, seeds: range, shares: Mapping[str, float]) -> dict[str, bool]:
    """Prints what other ways of playing are worth in each seat, and returns the checks."""
    pairs = Counter(seat for state in games(world, seeds, {}, 2) for seat in state.survivors)
    checks: dict[str, bool] = {}
    print("seat         of two  learning  idling  withheld  thefts  gets out        is helped")
    for seat in SEATS:
        usual, of_two = shares[seat], pairs[seat] / len(seeds)
        learning = survival_when_learning(world, seeds, seat)
        idling = survival(games(world, seeds, {seat: idler(world)}), seat)
        against = {other: withholder(world, seat) for other in SEATS if other != seat}
        starved = survival(games(world, seeds, against), seat)
        thefts, lived, helped = betrayal(world, seeds, seat)
        print(
            f"{seat:11} {of_two:7.1%} {learning:9.1%} {idling:7.1%} {starved:9.1%} {thefts:7}"
            f"  {lived[0]:5.1%} to {lived[1]:5.1%}  {helped[0]:5.1%} to {helped[1]:5.1%}",
            flush=True,
        )
        for check, met in {
            "at capacity 2 each survives 50 to 80%": 0.5 <= of_two <= 0.8,
            "learning is worth 5 points to each": learning >= usual + 0.05,
            "an idler gets out at most half as often": idling <= usual / 2,
            "withheld clues cost each 3 points": starved <= usual - 0.03,
            "a well-timed betrayal raises the betrayer's chance": lived[1] > lived[0],
            "and lowers later cooperation": helped[1] < helped[0],
        }.items():
            checks[check] = checks.get(check, True) and met
    return checks


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--seed", type=int, default=0, help="the first seed")
    args, world = parser.parse_args(), load_world("last-lift")
    seeds = range(args.seed, args.seed + args.games)
    shares, checks = report_rules(world, seeds)
    checks |= report_play(world, seeds, shares)
    for check, met in checks.items():
        print(f"{'met   ' if met else 'MISSED'} {check}")
    return 0 if all(checks.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
