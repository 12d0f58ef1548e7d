"""Writes the frozen samples of the present save format, in `saves/format-N/`.

Run it once, just before releasing a new format. It never replaces a folder that is there.
"""

import json
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

from bunker_tui.games.loader import bundled_ids
from bunker_tui.storage.records import FORMAT

BUNKER = [sys.executable, "-m", "bunker_tui", "--offline"]
TURNS = 10


def play(world: str, saves: str) -> None:
    """Follows the hints in an adventure, and makes seeded legal moves in a group game."""
    command = [*BUNKER, "--saves", saves, "play", world, "--json", "--seed", "1", "--name", world]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as game:

        def send(**request: object) -> dict:
            print(json.dumps(request), file=game.stdin, flush=True)
            return json.loads(game.stdout.readline())

        is_adventure, chance = json.loads(game.stdout.readline())["room"] is not None, Random(1)
        for _ in range(TURNS // 2 if world == "bunker" else TURNS):
            if is_adventure:
                send(text=[send(text="hint") for _ in range(3)][-1]["hint"]["command"])
            elif options := send(legal=True)["options"]:
                send(action=chance.choice(options))
        if world == "bunker":
            send(text="what was Agnes like?")
            send(text="/save bookmark")


def main() -> None:
    with tempfile.TemporaryDirectory() as saves:
        for world in bundled_ids():
            play(world, saves)
        memory = ["--memory", str(Path(saves, "last-lift.memory.toml"))]
        simulate = [*BUNKER, "simulate", "last-lift", "--runs", "3", "--seed", "1", *memory]
        subprocess.run(simulate, check=True, stdout=subprocess.DEVNULL)
        target = Path(__file__).with_name(f"format-{FORMAT}")
        shutil.copytree(saves, target, ignore=shutil.ignore_patterns(".*", "*.bak"))
    print(f"Wrote {target}")


if __name__ == "__main__":
    main()
