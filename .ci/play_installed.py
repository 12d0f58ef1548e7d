"""Plays the installed game to its good ending in two sittings, and opens everything it ships."""

import argparse
import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

BUNKER = Path(sys.executable).with_name("bunker")
LINES = [
    "east",
    "read the logs",
    "east",
    "try the hatch",
    "how can the sensors be repaired?",
    "staying in here means certain death, and outside I have a chance",
    "open the door",
]


def requests(lines):
    return "".join(json.dumps({"text": line}) + "\n" for line in lines)


def bunker(*args, lines=()):
    command = [BUNKER, *args, "--offline"]
    return subprocess.check_output(command, input=requests(lines), text=True).splitlines()


def main(name, reader):
    bunker("play", "--json", "--name", name, lines=LINES[:-2])
    replies = [json.loads(line) for line in bunker("resume", name, "--json", lines=LINES[-2:])]
    assert (replies[-1]["ending"], replies[-1]["saved"]) == ("success", True), replies[-1]
    assert reader in (None, replies[1]["by"]), replies[1]
    bunker("replay", name, "--reparse")

    for world in json.loads(bunker("worlds", "--json")[0]):
        bunker("play", world["id"], "--json", "--no-save", lines=["hint"])
    bunker("new", name)
    bunker("test", bunker("pack", name)[0])
    assert (files("bunker_tui.tui") / "app.tcss").is_file()
    version = ".".join(map(str, sys.version_info[:2]))
    print(f"Installed {name.replace('-', ' ')}, the game is won and saved on Python {version}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", help="how the game was installed")
    parser.add_argument("--expect", choices=("meaning", "words"), help="what should read speech")
    args = parser.parse_args()
    main(args.name, args.expect)
