"""Kills the real process at random moments, and checks that no turn that was shown is lost.

    python benchmarks/kills.py [--kills 200] [--seed 0]

Exits with 1 at the first fault. What each resume should find comes from the same game played
beforehand with no files at all.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import time
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from bunker_tui.client.front_end import FrontEndCapabilities
from bunker_tui.client.launch import Launch
from bunker_tui.client.replay import Replay
from bunker_tui.client.session import Session
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.settings import Settings
from bunker_tui.games.loader import bundled_ids
from bunker_tui.match.loader import Request
from bunker_tui.storage.save_file import read_save

Json = dict[str, Any]

LONGEST_SCRIPT = 120
MOST_REPLIES = 8
WHILE_STARTING = 0.15


class LostError(Exception):
    pass


def script(world: str, seed: int) -> tuple[list[Json], list[str]]:
    """Random requests, and the hash before each and after the last."""
    chance = random.Random(seed)
    launch = Launch(Path(), Settings(download=False), offline=True, saving=False)
    session = Session(
        launch, lambda library: library.new(Request(world, seed=seed)), FrontEndCapabilities()
    )
    session.open()
    requests: list[Json] = []
    hashes = [session.client.seat.hash]
    while len(requests) < LONGEST_SCRIPT and not (session.view.over and session.world.has_bots):
        draw = chance.random()
        if draw < 0.1:
            requests.append({"text": f"/save mark {seed} {len(requests)}"})
        elif not session.world.has_bots and (draw < 0.25 or session.view.over):
            requests.append({"text": "undo"})
            session.type("undo")
        else:
            action = chance.choice(session.client.seat.legal())
            requests.append({"action": action.to_table()})
            session.act(action)
        hashes.append(session.client.seat.hash)
    session.close()
    return requests, hashes


class Victim:
    """One game, played by a series of processes that are all killed."""

    def __init__(self, world: str, seed: int, folder: Path, tally: Counter[str]) -> None:
        self.name = f"{world}-{seed}"
        self._new = ["play", world, "--seed", str(seed), "--name", self.name]
        self._requests, self._hashes = script(world, seed)
        self._folder, self._tally = folder, tally
        self._shown = -1
        """The last reply seen, where 0 is the opening."""
        self._startup = 1.0

    @property
    def done(self) -> bool:
        return self._shown >= len(self._requests)

    def kill_once(self, chance: random.Random) -> None:
        began, starting = time.monotonic(), chance.random() < WHILE_STARTING
        with self._start() as process:
            assert process.stdin and process.stdout and process.stderr
            try:
                if starting:
                    time.sleep(self._startup * chance.uniform(0.7, 1.0))
                else:
                    self._opened(process.stdout.readline())
                    self._startup = time.monotonic() - began
                    ahead = self._requests[self._shown :][: 3 * MOST_REPLIES]
                    process.stdin.write("".join(json.dumps(it) + "\n" for it in ahead))
                    process.stdin.flush()
                    began = time.monotonic()
                    replies = min(chance.randint(1, MOST_REPLIES), len(ahead))
                    for _ in range(replies):
                        self._replied(process.stdout.readline())
                    time.sleep(chance.uniform(0, 2 * (time.monotonic() - began) / max(replies, 1)))
            finally:
                process.kill()
            for line in process.stdout:
                if line.endswith("\n"):
                    self._opened(line) if starting else self._replied(line)
            self._tally["behind"] += "was behind" in process.stderr.read()
        self._tally["starting"] += starting
        self._tally["drafts"] += any(self._folder.glob(f".{self.name}.*.tmp"))
        self._check_files()

    def finish(self) -> None:
        """Resumes once more, and replays the whole journal."""
        with self._start() as process:
            self._opened(process.communicate("")[0])
        self._check_files()
        if Replay(self._folder / f"{self.name}.journal.toml").first_difference():
            raise LostError(f"{self.name} does not replay.")

    def _start(self) -> "subprocess.Popen[str]":
        begun = self._shown >= 0 or any(self._folder.glob(f"{self.name}.*"))
        command = ["resume", self.name] if begun else self._new
        options = ["--json", "--offline", "--ai", "off", "--saves", str(self._folder)]
        pipe = subprocess.PIPE
        return subprocess.Popen(
            [sys.executable, "-m", "bunker_tui", *command, *options],
            stdin=pipe,
            stdout=pipe,
            stderr=pipe,
            encoding="utf-8",
            env=os.environ | {"PYTHONIOENCODING": "utf-8"},
        )

    def _opened(self, line: str) -> None:
        """The game is as last shown, or has the one turn that was being saved as well."""
        if not line:
            raise LostError(f"{self.name} did not open.")
        found, self._shown = json.loads(line)["hash"], max(self._shown, 0)
        allowed = self._hashes[self._shown : self._shown + 2]
        if found not in allowed:
            raise LostError(f"{self.name} is not as it was shown in reply {self._shown}.")
        self._shown += allowed.index(found)

    def _replied(self, line: str) -> None:
        reply = json.loads(line or "{}")
        self._shown += 1
        self._tally["replies"] += 1
        if not reply.get("saved") or reply["hash"] != self._hashes[self._shown]:
            raise LostError(f"{self.name} went astray at reply {self._shown}: {line}")

    def _check_files(self) -> None:
        """Every save loads on its own, with no help from a journal."""
        for path in self._folder.glob("[!.]*"):
            if ".damaged-" in path.name:
                raise LostError(f"{path.name} was set aside.")
            if path.suffixes == [".toml"]:
                read_save(path)


def torture(world: str, kills: int, seed: int, folder: Path) -> Counter[str]:
    """Raises LostError or BunkerError at the first fault."""
    chance = random.Random(f"{world} {seed}")
    tally: Counter[str] = Counter()
    while tally["kills"] < kills:
        tally["games"] += 1
        own = folder / f"{world}-{tally['games']}"
        victim = Victim(world, chance.randrange(10**6), own, tally)
        while tally["kills"] < kills and not victim.done:
            victim.kill_once(chance)
            tally["kills"] += 1
        victim.finish()
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description="Kill games at random moments.")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    args = parser.parse_args()
    worlds = bundled_ids()
    total: Counter[str] = Counter()
    with TemporaryDirectory() as folder:
        for index, world in enumerate(worlds):
            share = len(range(index, args.kills, len(worlds)))
            try:
                tally = torture(world, share, args.seed, Path(folder))
            except (LostError, BunkerError) as error:
                print(f"FAILED: {error}")
                return 1
            print(f"{world:12} {tally['kills']} kills, {tally['replies']} replies", flush=True)
            total += tally
    print(
        f"{total['kills']} kills in {total['games']} games: none of {total['replies']:,} replies"
        f" shown was lost, and every save loaded.\n{total['starting']} came during start-up,"
        f" {total['behind']} left the save behind its journal, and {total['drafts']} left a draft."
    )
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
