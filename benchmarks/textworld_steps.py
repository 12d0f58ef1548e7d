"""Prints how many steps a second TextWorld takes in a three-room game. speed.py runs this."""

import sys
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path

import textworld

COMMANDS = ["go east", "examine desk", "go east", "look", "go west", "inventory", "go west", "look"]


def three_rooms(folder: Path) -> str:
    maker = textworld.GameMaker()
    west, middle, east = map(maker.new_room, ("quarters", "control room", "bay"))
    maker.connect(west.east, middle.west)
    maker.connect(middle.east, east.west)
    maker.set_player(west)
    middle.add(maker.new(type="s", name="desk"))
    return maker.compile(str(folder / "three-rooms.z8"))


def main(steps: int, clock: Callable[[], float]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        game = textworld.start(three_rooms(Path(folder)))
        game.reset()
        start = clock()
        for command in islice(cycle(COMMANDS), steps):
            game.step(command)
        print(steps / (clock() - start))


if __name__ == "__main__":
    main(int(sys.argv[1]), getattr(time, sys.argv[2]))
