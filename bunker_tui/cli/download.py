"""`bunker download`: fetches the sentence model now."""

from argparse import Namespace

from bunker_tui.files.errors import BunkerError
from bunker_tui.parser.speech.download import download, is_downloaded


def run(args: Namespace) -> int:
    if args.offline:
        raise BunkerError("Downloading needs the network, and --offline forbids it.")
    if is_downloaded():
        print("The sentence model is already here, and whole.")
        return 0
    _download_with_a_bar()
    print("The sentence model is ready.")
    return 0


def _download_with_a_bar() -> None:
    from rich.console import Console
    from rich.progress import BarColumn, DownloadColumn, Progress, TimeRemainingColumn

    columns = ("Sentence model", BarColumn(), DownloadColumn(), TimeRemainingColumn())
    with Progress(*columns, console=Console(stderr=True)) as bar:
        task = bar.add_task("download", total=None)
        download(lambda done, total: bar.update(task, completed=done, total=total))
