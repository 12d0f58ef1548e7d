"""The `bunker` command. It imports only what the chosen command needs."""

import gc
import io
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from pathlib import Path

from bunker_tui.cli.arguments import parse_arguments
from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import clean

WRONG_CALL = 2
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    _prepare_process()
    _prepare_streams()
    try:
        args = parse_arguments(argv)
        status: int = import_module(f"bunker_tui.cli.{args.module}").run(args)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # The reader has gone, as `head` does.
        return 0
    except (BunkerError, OSError) as error:
        with suppress(OSError):
            print(f"bunker: {clean(str(error))}", file=sys.stderr)
        return WRONG_CALL
    finally:
        _drop_what_cannot_be_written()
    return status


def _prepare_process() -> None:
    """Settings of the whole process, most of which a library reads once, as it loads."""
    gc.set_threshold(20_000)
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "true")
    # The reader's matrices are small, and BLAS threads spin while they wait.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    # The hub would name the user's tools to its server, and its other transport writes logs.
    os.environ["HF_HUB_DISABLE_TELEMETRY"] = os.environ["HF_HUB_DISABLE_XET"] = "1"
    os.environ.setdefault("HF_HUB_VERBOSITY", "critical")


def _prepare_streams() -> None:
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:  # Closed by the caller, as with `<&-`.
            setattr(sys, name, Path(os.devnull).open(mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")


def _drop_what_cannot_be_written() -> None:
    """Or else Python would try again as it exits, complain, and change the exit status."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
