"""`bunker schema`: prints the JSON Schema of an adventure's files."""

from argparse import Namespace

from bunker_tui.games.adventure.json_schema import json_schema


def run(args: Namespace) -> int:
    print(json_schema(), end="")
    return 0
