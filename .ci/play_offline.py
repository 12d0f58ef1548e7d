"""Plays a whole `--offline` game with the sentence model, and fails if anything leaves it.

The game runs as a new user's would, in a network namespace with no route. strace watches every
thread and child, native code included, for a connection or a write outside the game's own folders.
Linux only. Run it with the Python that has the game, after `bunker download`.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from huggingface_hub.constants import HF_HUB_CACHE
from play_installed import LINES, requests

OWN_FOLDERS = (".local/share/bunker-tui", ".cache/bunker-tui", ".config/bunker-tui")
CALL = re.compile(r"\d+ +(\w+)\((.*)")
CONNECTS = re.compile(r"connect|bind|socket(?=\(AF_(?!UNIX))|send\w*(?=.*sa_family)")
CHANGES = re.compile(r"creat|mkdir|mknod|rename|unlink|rmdir|(sym)?link|truncate|f?ch(mod|own)")
WRITE_FLAGS = re.compile(r"O_WRONLY|O_RDWR|O_CREAT|O_TRUNC")
PATH = re.compile(r'(?:<([^>]*)>, )?"([^"]*)"')


def traced_game(home: Path, trace: Path) -> list[dict]:
    """The game's replies. Nothing that could turn telemetry off is inherited."""
    environment = {name: os.environ[name] for name in ("PATH", "PYTHONPATH") if name in os.environ}
    environment |= {"HOME": str(home), "HF_HUB_CACHE": HF_HUB_CACHE, "PYTHONDONTWRITEBYTECODE": "1"}
    command = [
        *("unshare", "--map-root-user", "--net"),
        *("strace", "--follow-forks", "--decode-fds=path", "--trace=%network,%file", "-o", trace),
        *(sys.executable, "-m", "bunker_tui", "play", "--json", "--offline"),
    ]
    text = subprocess.check_output(
        command, input=requests([*LINES, "transcript"]), text=True, env=environment, cwd=home
    )
    return [json.loads(line) for line in text.splitlines()]


def is_leak(line: str, home: Path) -> bool:
    if not (call := CALL.match(line)):
        return False
    name, arguments = call.groups()
    if CONNECTS.match(f"{name}({arguments}"):
        return True
    if not (CHANGES.match(name) or (name.startswith("open") and WRITE_FLAGS.search(arguments))):
        return False
    own = [home / folder for folder in OWN_FOLDERS]
    parents = {parent for folder in own for parent in folder.parents if name.startswith("mkdir")}
    paths = (home / folder / file for folder, file in PATH.findall(arguments))
    return any(
        not (path == Path(os.devnull) or path in parents or any(map(path.is_relative_to, own)))
        for path in paths
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home, trace = Path(scratch, "home").resolve(), Path(scratch, "trace")
        home.mkdir()
        replies = traced_game(home, trace)
        calls = trace.read_text(errors="replace").splitlines()
    if leaks := [line for line in calls if is_leak(line, home)]:
        sys.exit("\n".join(["The offline game reached outside itself:", *leaks]))
    assert any(".journal.toml" in line for line in calls), "strace did not see the game save"
    assert any(reply["by"] == "meaning" for reply in replies), "the sentence model was not used"
    assert replies[-1]["ending"] == "success", replies[-1]
    print(f"An offline game made no connection and no stray write, in {len(calls):,} system calls.")


if __name__ == "__main__":
    main()
