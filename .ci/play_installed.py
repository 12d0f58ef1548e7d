"""Plays the installed game to its good ending in two sittings, and opens everything it ships."""

import json
import subprocess
import sys
from importlib.resources import files
from pathlib import Path

BUNKER = Path(sys.executable).with_name("bunker")
NAME = sys.argv[1]


def bunker(*args, lines=()):
    requests = "".join(json.dumps({"text": line}) + "\n" for line in lines)
    command = [BUNKER, *args, "--offline"]
    done = subprocess.run(command, input=requests, stdout=subprocess.PIPE, text=True, check=True)
    return done.stdout.splitlines()


first = ["east", "read the logs", "east", "try the hatch", "how can the sensors be repaired?"]
second = ["staying in here means certain death, and outside I have a chance", "open the door"]
bunker("play", "--json", "--name", NAME, lines=first)
reply = json.loads(bunker("resume", NAME, "--json", lines=second)[-1])
assert (reply["ending"], reply["saved"]) == ("success", True), reply
bunker("replay", NAME, "--reparse")

for world in json.loads(bunker("worlds", "--json")[0]):
    bunker("play", world["id"], "--json", "--no-save", lines=["hint"])
bunker("new", NAME)
bunker("check", NAME)
assert (files("bunker_tui.tui") / "app.tcss").is_file()
print(f"The game installed {NAME.replace('-', ' ')} plays to an ending, and saves.")
