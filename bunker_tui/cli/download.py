"""`bunker download`: fetches the sentence model now."""

from argparse import Namespace
from importlib.util import find_spec

from rich.console import Console
from rich.progress import BarColumn, DownloadColumn, MofNCompleteColumn, Progress

from bunker_tui.files.errors import BunkerError
from bunker_tui.games.loader import bundled_ids, load_world
from bunker_tui.language.download import download, is_downloaded
from bunker_tui.language.speech import Speech


def run(args: Namespace) -> int:
    if args.offline:
        raise BunkerError("Downloading needs the network, and --offline forbids it.")
    if find_spec("onnxruntime") is None:
        print(
            "This Python has no onnxruntime, which runs the sentence model, so nothing was fetched."
            " Speech is read by its words alone."
        )
        return 0
    was_here = is_downloaded()
    if not was_here:
        with Progress("Downloading", BarColumn(), DownloadColumn(), console=_console()) as bar:
            task = bar.add_task("download", total=None)
            download(lambda done, total: bar.update(task, completed=done, total=total))
    _fit_bundled_worlds()
    print(f"The sentence model {'was already here, and ' * was_here}is ready.")
    return 0


def _fit_bundled_worlds() -> None:
    """Takes some seconds once, which the first game would otherwise spend without the model."""
    with Progress(
        "Learning the worlds", BarColumn(), MofNCompleteColumn(), console=_console()
    ) as bar:
        for name in bar.track(bundled_ids()):
            if not Speech(load_world(name).vocabulary).use_sentence_model():
                raise BunkerError(
                    "The sentence model is whole, but onnxruntime can't run it on this computer."
                    " Speech will be read by its words alone."
                )


def _console() -> Console:
    return Console(stderr=True)
