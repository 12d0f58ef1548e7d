"""Night Watch: whether games end by the rules, how often good wins, and how the bots talk.

    python benchmarks/night_watch.py [--scale 0.1] [--first-seed 1000]

Exits with 1 if a target is missed. The referee reads only a game's JSON record, and shares no
code with the rules.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator
from typing import Any, NamedTuple

from bunker_tui.engine.action import Action
from bunker_tui.engine.rules import Setup
from bunker_tui.engine.study import Times
from bunker_tui.engine.world import AnyWorld
from bunker_tui.games.loader import load_world
from bunker_tui.match.batch import play_game, study_of

Json = dict[str, Any]
Players = dict[int, Json]

CLASSES = ("townsfolk", "outsider", "minion", "demon")
DEALT = {5: "3011", 6: "3111", 7: "5011", 8: "5111", 9: "5211", 10: "7021"}
EVIL_ROLES = ("Mimic", "Chemist", "Understudy")
OWNERS = {
    "poison": "Chemist",
    "protect": "Warden",
    "kill": "Mimic",
    "inspect": "Analyst",
    "butler_choice": "Orderly",
}


class Referee:
    """Plays a record's actions on its own copy of the players, and lists what disagrees."""

    def __init__(self, record: Json) -> None:
        self.record = record
        first = record["phase_updates"]["REGISTRATION"]["player_snapshot"]["players"]
        self.players: Players = {player["number"]: dict(player) for player in first}
        self.masters: dict[int, int] = {}
        self.after: Players = {}
        self.quiet = 0

    def faults(self) -> Iterator[str]:
        classes = Counter(player["roleClass"] for player in self.players.values())
        roles = {player["roleName"] for player in self.players.values()}
        if "".join(str(classes[name]) for name in CLASSES) != DEALT[len(roles)]:
            yield "the wrong roles were dealt"
        for name, phase in list(self.record["phase_updates"].items())[1:]:
            if self._winner():
                yield f"{name}: played after the game was won"
            alive = len(self._living())
            self.after = {each["number"]: each for each in phase["player_snapshot"]["players"]}
            played = self._day if phase["phase_type"] == "day" else self._night
            yield from (f"{name}: {fault}" for fault in played(phase["actions"], name))
            self.quiet = self.quiet + 1 if len(self._living()) == alive and name != "NIGHT0" else 0
            if self.players != self.after:
                yield f"{name}: the players did not end as the actions say"
            if not phase["completed"] or not all(each["applied"] for each in phase["actions"]):
                yield f"{name}: left unfinished"
        if not self.record["winner"] or self.record["winner"] != self._winner():
            yield "the wrong side won"

    def _living(self) -> list[int]:
        return [seat for seat, player in self.players.items() if player["alive"]]

    def _able(self, seat: int, role: str) -> bool:
        player = self.players[seat]
        return player["alive"] and player["roleName"] == role and not player["poisoned"]

    def _winner(self) -> str | None:
        living = self._living()
        if all(self.players[seat]["roleName"] != "Mimic" for seat in living):
            return "good"
        return "evil" if len(living) <= 2 or self.quiet >= 6 else None

    def _sober_up(self) -> None:
        for player in self.players.values():
            player["poisoned"] = False

    def _kill(self, seat: int, at_night: bool = False) -> None:
        living = self._living()
        heirs = [each for each in living if self._able(each, "Understudy") and len(living) >= 5]
        if at_night and not heirs:
            minions = [each for each in living if self.players[each]["roleClass"] == "minion"]
            heirs = sorted(minions, key=lambda each: self.after[each]["roleName"] != "Mimic")
        self.players[seat]["alive"] = False
        if heirs and self.players[seat]["roleName"] == "Mimic":
            self.players[heirs[0]].update(roleName="Mimic", roleClass="demon")
        if all(self.players[each]["roleName"] != "Chemist" for each in self._living()):
            self._sober_up()

    def _night(self, actions: list[Json], name: str) -> Iterator[str]:
        self._sober_up()
        self.masters, safe = {}, None
        roles = {seat: self.players[seat]["roleName"] for seat in self._living()}
        types = [action["type"] for action in actions]
        asleep = ("protect", "kill") if name == "NIGHT0" else ()
        due = [kind for kind, role in OWNERS.items() if role in roles.values()]
        if types != sorted(set(types), key=list(OWNERS).index):
            yield "actions were repeated, or out of night order"
        if any((kind in types) == (kind in asleep) for kind in due):
            yield "a role acted out of turn, or not at all"
        for action in actions:
            kind, by, target = action["type"], action["details"]["by"], _target(action)
            if roles.get(by) not in (OWNERS[kind], "Sleepwalker"):
                yield f"seat {by} had no right to {kind}"
            if target == by and kind in ("protect", "butler_choice"):
                yield f"seat {by} picked itself"
            if not self._able(by, OWNERS[kind]):
                continue
            if kind == "poison":
                self.players[target]["poisoned"] = True
            elif kind == "kill" and target != safe and not self._able(target, "Veteran"):
                self._kill(target, at_night=True)
            safe = target if kind == "protect" else safe
            self.masters |= {by: target} if kind == "butler_choice" else {}

    def _day(self, actions: list[Json], name: str) -> Iterator[str]:
        votes: dict[int, list[int]] = {}
        nominators: list[int] = []
        for action in actions:
            kind, by, target = action["type"], action["details"].get("by"), _target(action)
            if kind == "nominate":
                if by in nominators or target in votes or not {by, target} <= {*self._living()}:
                    yield f"seat {by} could not nominate seat {target}"
                nominators.append(by)
                votes[target] = []
            elif kind == "vote":
                voter = self.players[by]
                if by in votes[target] or not (voter["alive"] or voter["hasGhostVote"]):
                    yield f"seat {by} had no vote"
                voter["hasGhostVote"] = voter["hasGhostVote"] and voter["alive"]
                votes[target].append(by)
            elif kind == "shoot" and self._able(by, "Marshal") and self._is_demon(target):
                self._kill(target)
        yield from self._dusk(votes, [_target(a) for a in actions if a["type"] == "execute"])

    def _is_demon(self, seat: int) -> bool:
        return bool(self.players[seat]["roleClass"] == "demon")

    def _dusk(self, votes: dict[int, list[int]], executed: list[int]) -> Iterator[str]:
        for orderly, master in self.masters.items():
            if any(orderly in hands and master not in hands for hands in votes.values()):
                yield "the Orderly's vote counted without its master's"
        most = max(map(len, votes.values()), default=0)
        top = [seat for seat, hands in votes.items() if len(hands) == most]
        due = len(top) == 1 and 2 * most >= len(self._living()) and top[0] in self._living()
        if executed != (top if due and not self._winner() else []):
            yield "the wrong seat was executed"
        for seat in executed:
            self._kill(seat)


def _target(action: Json) -> int:
    details = action["details"]
    return int(details.get("target") or details.get("master") or details["targets"][0])


def talk_in(record: Json) -> Counter[str]:
    """Counts of how the seats talked in one game."""
    updates = record["phase_updates"]
    dealt = updates["REGISTRATION"]["player_snapshot"]["players"]
    evil = {each["number"] for each in dealt if each["roleClass"] in ("minion", "demon")}
    said = [each for phase in updates.values() for each in phase["statements"]]
    first = [each for each in updates["DAY1"]["statements"] if not each["whisper"]]
    whispers = [each for each in said if each["whisper"]]
    telling = [
        each
        for each in said
        if each["move"] == "confess"
        or each["details"].get("plan") in ("kill", "poison", "bluff")
        or (each["move"] == "claim" and each["details"]["roles"][0] in EVIL_ROLES)
    ]
    return Counter(
        seats=len(dealt),
        claimed=len({each["by"] for each in first if each["move"] in ("claim", "shoot")}),
        statements=len(said),
        repeated=len(said) - len({(each["by"], each["heard"]) for each in said}),
        whispers=len(whispers),
        evil_whispers=sum({each["by"], *each["to"]} <= evil for each in whispers),
        given_away=sum(not (each["whisper"] and {*each["to"]} <= evil) for each in telling),
    )


class Run(NamedTuple):
    games: int
    broken: list[str]
    good: float
    per_second: float
    slowest: float
    talk: Counter[str]


def run(world: AnyWorld, seats: int, games: int, good: str = "reasoning", first: int = 0) -> Run:
    """Times are CPU time. A game's time includes its record, and leaves out the referee."""
    options = world.rules.options({"seats": str(seats), "good": good})
    broken, wins, spent, slowest = [], 0, 0.0, 0.0
    talk: Counter[str] = Counter()

    def timed_bot(view: Any, seed: int) -> Action:
        nonlocal slowest
        assert world.bot
        began = time.process_time()
        action = world.bot(view, seed)
        slowest = max(slowest, time.process_time() - began)
        return action

    bots = dict.fromkeys(world.rules.seats(options), timed_bot)
    for seed in range(first, first + games):
        setup, began = Setup(seed, options), time.process_time()
        try:
            record = study_of(world).record(play_game(world, setup, bots), setup, Times())
        except RuntimeError as error:
            broken.append(f"{seats} seats, seed {seed}: {error}")
            continue
        spent += time.process_time() - began
        broken += [f"{seats} seats, seed {seed}: {fault}" for fault in Referee(record).faults()]
        wins += record["winner"] == "good"
        talk += talk_in(record)
    return Run(games, broken, wins / games, games / spent, slowest, talk)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--scale", type=float, default=1, help="the share of the games to play")
    parser.add_argument("--first-seed", type=int, default=0, help="the seed of the first game")
    args, world = parser.parse_args(), load_world("night-watch")
    runs = {}
    print("seats  good bots   games  broken  good wins  claim on day 1  games/s  slowest move")
    for seats, good in [*((n, "reasoning") for n in DEALT), (7, "random")]:
        games = max(1, round((200 if good == "reasoning" else 100) * args.scale))
        result = runs[seats, good] = run(world, seats, games, good, args.first_seed)
        print(
            f"{seats:5}  {good:10} {games:6} {len(result.broken):7} {result.good:10.1%}"
            f" {result.talk['claimed'] / result.talk['seats']:15.0%}"
            f" {result.per_second:8.1f} {result.slowest * 1000:10.0f} ms",
            *result.broken[:5],
            sep="\n",
            flush=True,
        )
    reasoned = [runs[seats, "reasoning"] for seats in DEALT]
    talk = sum((each.talk for each in reasoned), Counter[str]())
    print(
        f"Of {talk['statements']} statements by reasoning bots, {talk['repeated']} repeat their"
        f" speaker word for word, and {talk['given_away']} give an evil bot away."
        f" Of {talk['whispers']} whispers, {talk['evil_whispers']} are between the evil."
    )
    seven = runs[7, "reasoning"]
    targets = {
        "every game ends, and none breaks a rule": not any(each.broken for each in runs.values()),
        "good wins 40 to 60% at every size": all(0.4 <= each.good <= 0.6 for each in reasoned),
        "15 points more than at random": seven.good - runs[7, "random"].good >= 0.15,
        "no evil bot gives itself away": not talk["given_away"],
        "10 games a second at 7 seats": seven.per_second >= 10,
        "no move takes 250 ms at 10 seats": runs[10, "reasoning"].slowest <= 0.25,
    }
    for target, met in targets.items():
        print(f"{'met   ' if met else 'MISSED'} {target}")
    return 0 if all(targets.values()) else 1


if __name__ == "__main__":
    sys.exit(main())
