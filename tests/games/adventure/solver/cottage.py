"""A small sound world, and a way to break it."""

import tomllib
from copy import deepcopy

import tomli_w

COTTAGE = tomllib.loads("""
world = { id = "cottage", title = "The Cottage" }
story = { start = "hall" }
endings.out = { title = "Out", wins = true }

[rooms]
hall = { name = "Hall", description = "Bare.", exits = { north = "attic", east = "porch" } }
attic = { name = "Attic", description = "Low.", exits = { south = "hall" } }
porch = { name = "Porch", description = "Cold.", exits = { west = "hall" } }

[things]
key = { name = "key", description = "Iron.", in = "attic", portable = true }
doll = { name = "doll", description = "Wax.", in = "hall", portable = true }
gate = { name = "gate", description = "Tall.", in = "porch" }

[[rule]]
id = "leave"
on = { verb = "open", target = "gate" }
when = { carrying = "key" }
end = "out"
""")

ANN = """
[characters.ann]
name = "Ann"
description = "Stern."
in = "hall"
"""


def cottage(folder, more="", without=()):
    """Writes the world with more TOML laid over it. New rules come first."""
    document = deepcopy(COTTAGE)
    for *path, last in (key.split(".") for key in without):
        table = document
        for part in path:
            table = table[part]
        del table[last]
    _overlay(document, tomllib.loads(more))
    (folder / "world.toml").write_text(tomli_w.dumps(document), encoding="utf-8")
    return folder


def _overlay(table, more):
    for key, value in more.items():
        if isinstance(value, dict) and isinstance(table.get(key), dict):
            _overlay(table[key], value)
        else:
            table[key] = value + table.get(key, []) if key == "rule" else value
