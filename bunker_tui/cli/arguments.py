"""Every command and option. docs/protocol.md promises that these stay."""

import argparse
import sys
from collections.abc import Sequence
from typing import Any

from bunker_tui.files.settings import CHOICES


def _word(text: str) -> str:
    return text.strip().lower()


def _seed(text: str) -> int:
    if not text.strip().removeprefix("-").isdecimal() or abs(int(text)) >= 2**62:
        raise argparse.ArgumentTypeError("a seed is a whole number of at most 18 digits")
    return int(text)


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError("this takes a whole number, 1 or more")
    return int(text)


def _flag(help: str) -> dict[str, Any]:
    return {"action": "store_true", "help": help}


_OPTIONS: dict[str, dict[str, Any]] = {
    "--plain": _flag("play line by line, for screen readers and pipes"),
    "--json": _flag("speak JSON, for programs"),
    "--name": {"help": "the game's name among your saves"},
    "--no-save": _flag("write nothing"),
    "--seed": {"type": _seed, "metavar": "N", "help": "fixes all chance"},
    "--set": {
        "action": "append",
        "default": [],
        "metavar": "KEY=VALUE",
        "help": "a world's option",
    },
    "--seat": {
        "action": "append",
        "metavar": "S",
        "help": "the seats that people hold, with commas; none to watch",
    },
    "--ai": {"type": _word, "choices": CHOICES["ai"], "help": "use a model (off by default)"},
    "--model": {"metavar": "ID", "help": "the model that narrates and plays"},
    "--memory": {"metavar": "FILE", "help": "what the bots remember between runs"},
    "--world": {"metavar": "FOLDER", "help": "where the game's world is now, if it has moved"},
    "--spoilers": _flag("show a group game that is not over"),
    "--reparse": _flag("also read the recorded lines again, and compare actions"),
    "--update": _flag("record again, after an intended change"),
    "--watch": _flag("play it back on the screen"),
    "--runs": {"type": _count, "required": True, "metavar": "N", "help": "how many games"},
    "--jobs": {
        "type": _count,
        "metavar": "J",
        "help": "how many processes (one a core by default)",
    },
    "--resume": {
        "nargs": "?",
        "const": "",
        "metavar": "SAVE",
        "help": "host a saved game again, by default the last one played",
    },
    "--listen": {
        "default": "127.0.0.1",
        "type": str.strip,
        "metavar": "ADDRESS",
        "help": "the address to listen on; the default, 127.0.0.1, is this computer only",
    },
    "--port": {"type": int, "metavar": "N", "help": "the port (a free one by default)"},
    "--cert": {"metavar": "FILE", "help": "a PEM certificate, to serve with TLS"},
    "--key": {"metavar": "FILE", "help": "the certificate's private key"},
    "--url": {"metavar": "URL", "help": "the address that guests use, to begin each link with"},
    "--ca": {"metavar": "FILE", "help": "a certificate to trust, such as the host's own"},
    "--agent": {
        "action": "append",
        "metavar": "SEAT=MODULE:NAME",
        "help": "seat your own agent, and compare it with the bot",
    },
    "--rename": {"nargs": 2, "metavar": ("OLD", "NEW"), "help": "rename a save"},
    "--unanswered": _flag("list the lines that got no answer, as answers to fill in"),
    "--output": {"metavar": "FILE", "help": "the zip to write (FOLDER.zip here by default)"},
    "--delete": {"metavar": "NAME", "help": "delete a save and its journal"},
}
_OF_THE_TITLE = ("--ai", "--model")
_WORLD = {"metavar": "WORLD", "help": "a bundled world's id, a folder or a zip"}
_SAVE = {"metavar": "SAVE", "help": "a save's name, or a path"}

# Each command: what it does, its positional argument, and its options.
_COMMANDS: dict[str, tuple[str, dict[str, dict[str, Any]], str]] = {
    "play": (
        "start a new game",
        {"world": _WORLD | {"nargs": "?"}},
        "--plain --json --name --no-save --seed --set --seat --ai --model --memory",
    ),
    "resume": (
        "go on with a saved game, by default the last one played",
        {"save": _SAVE | {"nargs": "?"}},
        "--plain --json --world --ai --model --memory",
    ),
    "host": (
        "serve a game to guests, and print a private link for each",
        {"world": _WORLD | {"nargs": "?"}},
        "--seat --seed --set --name --memory --resume --listen --port --cert --key --url --json",
    ),
    "join": (
        "take a seat in a hosted game",
        {"link": {"metavar": "LINK", "help": "the link that the host sent you"}},
        "--plain --json --ca",
    ),
    "saves": (
        "list, rename or delete saves",
        {"world": {"metavar": "WORLD", "nargs": "?", "help": "list only this world's"}},
        "--json --rename --delete",
    ),
    "replay": (
        "run recorded games again, and compare",
        {"files": {"metavar": "FILE", "nargs": "+", "help": "a journal, or a save's name"}},
        "--reparse --update --watch --spoilers --world",
    ),
    "report": (
        "tell what happened in a game",
        {"save": _SAVE},
        "--json --spoilers --world --unanswered",
    ),
    "worlds": ("list the bundled worlds", {}, "--json"),
    "new": ("write a small working world to start from", {"folder": {"metavar": "FOLDER"}}, ""),
    "check": ("validate a world, and prove it winnable", {"world": _WORLD}, "--json --set"),
    "test": ("run a world's own scripts and sentences", {"world": _WORLD}, "--json"),
    "pack": ("check a world, and write it as one zip", {"world": _WORLD}, "--output"),
    "schema": ("print the JSON Schema of an adventure's files, for editors", {}, ""),
    "simulate": (
        "have bots play many games",
        {"world": _WORLD},
        "--runs --seed --jobs --json --set --ai --model --memory --agent",
    ),
    "download": ("fetch the small sentence model now", {}, ""),
}


def parse_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="bunker",
        description="A text adventure. With no command, it shows the title screen.",
        allow_abbrev=False,
    )
    parser.set_defaults(module="title")
    parser.add_argument("--version", action=_Version, nargs=0, help="show the version and exit")
    _add_common(parser, None)
    for name in _OF_THE_TITLE:
        parser.add_argument(name, **_OPTIONS[name])
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (does, positionals, options) in _COMMANDS.items():
        command = commands.add_parser(name, help=does, description=does, allow_abbrev=False)
        command.set_defaults(module=name)
        for positional, details in positionals.items():
            command.add_argument(positional, **details)
        for option in options.split():
            # Suppressed, or a command would forget what was given before its name.
            kept: dict[str, Any] = {"default": argparse.SUPPRESS} if option in _OF_THE_TITLE else {}
            command.add_argument(option, **_OPTIONS[option] | kept)
        _add_common(command, argparse.SUPPRESS)
    args, left = parser.parse_known_args(_in_order(sys.argv[1:] if argv is None else argv))
    if args.module == "replay" and not any(word.startswith("-") for word in left):
        args.files += left  # argparse ends a list at the first option.
    elif left:
        called = commands.choices.get(args.module, parser)
        called.error(f"unrecognized arguments: {' '.join(left)}")
    return args


def _in_order(argv: Sequence[str]) -> list[str]:
    """Moves a command's own options to after its name. With no command, they are `play`'s."""
    words, before, after = list(argv), list[str](), list[str]()
    while words and words[0].startswith("-"):
        option, equals, _ = words[0].partition("=")
        details = _OPTIONS.get(option, {})
        is_flag = details.get("action") == "store_true" if details else option != "--saves"
        size = 1 if is_flag or equals else 3 if details.get("nargs") == 2 else 2
        (after if details and option not in _OF_THE_TITLE else before).extend(words[:size])
        del words[:size]
    command = [_word(word) for word in words[:1]] or ["play"] * bool(after)
    if command == ["help"]:
        return [*words[1:2], "--help"]
    return [*before, *command, *after, *words[1:]]


def _add_common(parser: argparse.ArgumentParser, default: str | None) -> None:
    parser.add_argument("--saves", metavar="DIR", default=default, help="the saves folder")
    parser.add_argument("--offline", default=default or False, **_flag("open no connection at all"))


class _Version(argparse.Action):
    """argparse's own would have every start pay for looking the version up."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object) -> None:
        from importlib.metadata import version

        print(f"bunker {version('bunker-tui')}")
        parser.exit()
