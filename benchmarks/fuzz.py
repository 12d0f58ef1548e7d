"""Feeds the grammar random lines, and the loaders spoilt worlds, saves and journals.

    python benchmarks/fuzz.py [--seconds 60] [--seed 0] [TARGET ...]

An input must be played or refused with a message. Anything else is printed, once for each place
that raised it, with the seed that repeats it, and the exit status is 1.
"""

import argparse
import itertools
import json
import random
import re
import shutil
import time
import tomllib
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import tomli_w

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch, Opener
from bunker_tui.client.replay import Replay
from bunker_tui.client.session import Session
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.match import loader
from bunker_tui.match.report import Report
from bunker_tui.narrator.plain import panels_text
from bunker_tui.storage.slot import Slot

ODD_VALUES = (0, -1, 1, 2, 11, 2**70, 0.5, True, False, "", "x", "{", "{x}", "../x", [], [[]], {})
ODD_WORDS = ("and", "then", "it", "all", "but", "with", "to", "1", "0", "²", "٣", "İ", "门", "'s")
MARKS = (" ", " ", " ", " ", " ", ", ", ". ", "? ", ' "', "; ", ": ", "", "\t", "\x1b", "\ud800")
# It has every kind of state, and loads far faster than a bundled adventure.
MANOR = Path(__file__).parents[1] / "tests" / "games" / "adventure" / "manor"
SAVE, JOURNAL = "game.toml", "game.journal.toml"

bundled = cache(load_world)


def opened(folder: Path, opener: Opener, saving: bool = True) -> "closing[Session]":
    launch = Launch(folder, Settings(download=False), offline=True, saving=saving)
    return closing(Session(launch, opener, FrontEndCapabilities(live=True)))


def wander(session: Session, chance: random.Random, turns: int) -> None:
    for _ in range(turns):
        panels_text(session.world.presenter.panels(session.view))
        if legal := session.world.rules.legal(session.view):
            session.act(chance.choice(legal), echo=True)


@cache
def played(world: str, turns: int) -> dict[str, bytes]:
    request = loader.Request(world, "game", seed=turns)
    with TemporaryDirectory() as folder:
        with opened(Path(folder), lambda it: it.new(request)) as session:
            session.open()
            wander(session, random.Random(turns), turns)
            for line in ("look", "undo"):
                session.type(line)
        return {name: Path(folder, name).read_bytes() for name in (SAVE, JOURNAL)}


def places(value: Any) -> Iterator[tuple[Any, Any]]:
    if isinstance(value, dict | list):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            yield from places(value[key])


def spoilt(data: bytes, chance: random.Random, within: str = "") -> bytes:
    """Mostly still TOML, so that it gets past the first check."""
    if chance.random() < 0.15:
        at, source, size = (chance.randrange(n) for n in (len(data), len(data), 40))
        patch = chance.choice([b"", chance.randbytes(2), data[source : source + size]])
        return data[:at] + patch + data[at + size :]
    table = tomllib.loads(data.decode())
    found = list(places(table.get(within, table)))
    holder, key = chance.choice(found)
    alike = [it[at] for it, at in found if type(it[at]) is type(holder[key])]
    akin = [it[at] for it, at in found if at == key]
    new = json.loads(
        json.dumps(chance.choice(chance.choice([alike, akin, ODD_VALUES])), default=str)
    )
    draw = chance.random()
    if draw < 0.3:
        old = holder.pop(key)
        if draw < 0.1 and isinstance(holder, dict):
            holder[str(chance.choice(found)[1])] = old
    else:
        holder[key] = new
    return tomli_w.dumps(table).encode()


def resume(folder: Path, chance: random.Random) -> None:
    with suppress(BunkerError):
        report = Report(Slot(folder / SAVE), spoilers=True)
        json.dumps(report.record())
        panels_text(report.panels())
    with opened(folder, lambda it: it.resume("game")) as session:
        session.open()
        for line in ("undo", "again", "transcript"):
            session.type(line)
        wander(session, chance, 4)


def a_save(folder: Path, world: str, chance: random.Random) -> None:
    data = played(world, chance.choice([2, 7, 14]))[SAVE]
    if not bundled(world).has_bots:  # Without its hash, it is taken to have been edited on purpose.
        data = re.sub(rb"\nhash = .*", b"", data)
    (folder / SAVE).write_bytes(spoilt(data, chance, chance.choice(["", "state"])))
    resume(folder, chance)


def a_journal(folder: Path, world: str, chance: random.Random) -> None:
    files = played(world, chance.choice([2, 7]))
    pieces = files[JOURNAL].split(b"# end\n")
    at = chance.choice([0, -2, chance.randrange(len(pieces) - 1)])
    pieces[at] = b"\n" + spoilt(pieces[at], chance)
    (folder / JOURNAL).write_bytes(b"# end\n".join(pieces))
    if chance.random() < 0.3:
        (folder / SAVE).write_bytes(files[SAVE])
    with suppress(BunkerError):
        replay = Replay(folder / JOURNAL, reparse=chance.random() < 0.3)
        replay.first_difference()
        replay.final_match()
    resume(folder, chance)


def a_world(folder: Path, world: str, chance: random.Random) -> None:
    small = not bundled(world).has_bots and chance.random() < 0.9
    original = MANOR if small else bundled(world).identity.folder
    copy = Path(shutil.copytree(original, folder / "world"))
    path = chance.choice(sorted(copy.glob("*.toml")))
    path.write_bytes(spoilt(path.read_bytes(), chance))
    request = loader.Request(copy, seed=chance.randrange(100))
    with opened(folder, lambda it: it.new(request), saving=False) as session:
        session.open()
        wander(session, chance, 12)
        if small and session.world.guide:
            session.world.guide.prove(lambda view, action: True)


@cache
def words_of(world: str) -> list[str]:
    files = sorted(bundled(world).identity.folder.glob("*.toml"))
    text = " ".join(path.read_text(encoding="utf-8") for path in files)
    return re.findall(r"[\w']+", text)


def lines(folder: Path, world: str, chance: random.Random) -> None:
    """A hundred of them, in one game."""
    request = loader.Request(world, seed=chance.randrange(100))
    with opened(folder, lambda it: it.new(request), saving=False) as session:
        session.open()
        for _ in range(100):
            legal = session.world.rules.legal(session.view)
            if not legal:
                return
            label = session.world.presenter.label(session.view, chance.choice(legal)).split()
            sources = (label, label, label, words_of(world), ODD_WORDS, ["oops", "again", "yes"])
            words = label[: chance.randrange(4)]
            words += [chance.choice(chance.choice(sources)) for _ in range(chance.randrange(7))]
            session.type("".join(word + chance.choice(MARKS) for word in words))


TARGETS: dict[str, Callable[[Path, str, random.Random], None]] = {
    "grammar": lines,
    "world": a_world,
    "save": a_save,
    "journal": a_journal,
}


def fuzz(target: str, first: int, seconds: float) -> Counter[str]:
    tally: Counter[str] = Counter()
    seen, worlds, end = set(), bundled_ids(), time.process_time() + seconds
    for seed in itertools.count(first):
        try:
            with TemporaryDirectory() as folder:
                TARGETS[target](Path(folder), worlds[seed % len(worlds)], random.Random(seed))
            tally["played"] += 1
        except BunkerError:
            tally["refused"] += 1
        except Exception as error:
            tally["crashed"] += 1
            if (place := traceback.extract_tb(error.__traceback__)[-1][:2]) not in seen:
                seen.add(place)
                trace = "".join(traceback.format_exception(error, limit=-3))
                print(f"{target} --seed {seed}: {trace}", flush=True)
        if time.process_time() > end:
            break
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description="Fuzz the grammar and the loaders.")
    parser.add_argument("targets", nargs="*", metavar="TARGET", help=", ".join(TARGETS))
    parser.add_argument("--seconds", type=float, default=60, help="of CPU time, for each target")
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    if unknown := set(args.targets) - set(TARGETS):
        parser.error(f"there is no target {min(unknown)}")
    # Loading a bundled world takes longer than all else that one input needs.
    loader.load_world = lambda it: bundled(it) if isinstance(it, str) else load_world(it)
    crashed = 0
    for target in args.targets or TARGETS:
        tally = fuzz(target, args.seed, args.seconds)
        counts = ", ".join(f"{tally[it]:,} {it}" for it in ("played", "refused", "crashed"))
        print(f"{target:8} {counts}", flush=True)
        crashed += tally["crashed"]
    return int(crashed > 0)


if __name__ == "__main__":
    raise SystemExit(main())
