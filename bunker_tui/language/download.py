"""Finds the sentence model's files, checks them, and fetches them when asked."""

import hashlib
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from pathlib import Path
from typing import Any, NamedTuple

from bunker_tui.files.errors import BunkerError
from bunker_tui.files.text import one_line

REPOSITORY = "Xenova/all-MiniLM-L6-v2"
REVISION = "751bff37182d3f1213fa05d7196b954e230abad9"


class ModelFile(NamedTuple):
    name: str
    size: int
    sha256: str


TOKENIZER = ModelFile(
    "tokenizer.json",
    711_661,
    "da0e79933b9ed51798a3ae27893d3c5fa4a201126cef75586296df9b4d2c62a0",
)
NETWORK = ModelFile(
    "onnx/model_quantized.onnx",
    22_972_370,
    "afdb6f1a0e45b715d0bb9b11772f032c399babd23bfc31fed1c170afc848bdb1",
)
FILES = (TOKENIZER, NETWORK)


def is_downloaded(folder: Path | None = None) -> bool:
    """Whether the model is whole, in `folder` or else in the Hugging Face cache."""
    return all(whole_file(file, folder) for file in FILES)


def whole_file(file: ModelFile, folder: Path | None = None) -> Path | None:
    """Where the file is, if its checksum is right. It makes no connection."""
    # Someone who saves the two files by hand puts them side by side.
    paths = (folder / file.name, folder / Path(file.name).name) if folder else _cached(file)
    for path in paths:
        with suppress(OSError, ValueError):
            if path.stat().st_size == file.size and _checksum(path) == file.sha256:
                return path
    return None


def download(progress: Callable[[int, int], None]) -> None:
    """Fetches each file that is missing or damaged, reporting bytes done and bytes in all."""
    total = sum(file.size for file in FILES)
    done = 0

    def report(count: int) -> None:
        progress(done + count, total)

    report(0)
    for file in FILES:
        if not whole_file(file):
            _fetch(file, report)
        done += file.size
        report(0)


def _cached(file: ModelFile) -> tuple[Path, ...]:
    from huggingface_hub import try_to_load_from_cache

    with suppress(OSError):
        found = try_to_load_from_cache(REPOSITORY, file.name, revision=REVISION)
        if isinstance(found, str):
            return (Path(found),)
    return ()


def _fetch(file: ModelFile, progress: Callable[[int], None]) -> None:
    from huggingface_hub import hf_hub_download

    try:
        hf_hub_download(
            REPOSITORY,
            file.name,
            revision=REVISION,
            force_download=True,
            token=False,
            tqdm_class=_meter(lambda count: progress(min(count, file.size))),
        )
    except Exception as error:  # The hub, its HTTP client and the disk each raise their own.
        cause = one_line(str(error.__cause__ or error)) or type(error).__name__
        raise BunkerError(f"The sentence model could not be downloaded: {cause}") from error
    if not whole_file(file):
        raise BunkerError(f"The sentence model's {file.name} arrived damaged, and won't be used.")


def _meter(progress: Callable[[int], None]) -> Any:
    """Stands in for the hub's progress bar, and draws nothing."""

    class Meter(AbstractContextManager["Meter"]):
        def __init__(self, initial: int = 0, **_: object) -> None:
            self.n = initial

        def __exit__(self, *_: object) -> None:
            return None

        def update(self, count: int) -> None:
            self.n += count
            progress(self.n)

    return Meter


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
