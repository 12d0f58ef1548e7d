"""The `bunker` command. It imports only what the chosen command needs."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from bunker_tui.cli.arguments import parse_arguments
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import clean

WRONG_CALL = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
    args = parse_arguments(argv)
    try:
        status: int = import_module(f"bunker_tui.cli.{args.module}").run(args)
        sys.stdout.flush()
    except BunkerError as error:
        print(f"bunker: {clean(str(error))}", file=sys.stderr)
        return WRONG_CALL
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        # The reader has gone, as `head` does. Without this, Python complains again on exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        print(f"bunker: {clean(str(error))}", file=sys.stderr)
        return WRONG_CALL
    return status
