"""`bunker pack`: checks a world, and writes it as one zip to hand to someone."""

from argparse import Namespace
from pathlib import Path, PurePosixPath

from bunker_tui.cli.printing import warn
from bunker_tui.cli.searching import run_check
from bunker_tui.files.errors import FileError, writing
from bunker_tui.files.limits import MEGABYTE, WORLD_BYTES
from bunker_tui.files.text import clean
from bunker_tui.files.user_files import back_up, create_file, update_file
from bunker_tui.files.world_archive import zipped
from bunker_tui.files.world_source import WorldSource, is_test_file, is_world_file
from bunker_tui.games.loader import find_world

_NOTICES = ("readme", "license", "licence", "copying", "credits")


def run(args: Namespace) -> int:
    path = find_world(args.world)
    report = run_check(path, {})
    for problem in report.problems:
        warn(f"{problem.severity}: {problem}")
    # A world too large to prove is still fit to play, and the warning has said so.
    if report.world is None or any(problem.severity == "error" for problem in report.problems):
        warn("Nothing was packed, since the world does not pass `bunker check`.")
        return 1
    source = WorldSource(path)
    contents = {name: source.read(name) for name in source.names(_is_packed)}
    if sum(map(len, contents.values())) > WORLD_BYTES:
        raise FileError(path, f"With its tests and notices it passes {WORLD_BYTES // MEGABYTE} MB.")
    name = path.stem if path.is_file() else path.name
    output = Path(args.output or f"{name}.zip").expanduser()
    _write(output, zipped(report.world.identity.id, contents))
    warn(f'Packed "{report.world.identity.title}". `bunker play` takes the zip as it is.')
    print(clean(str(output)))
    return 0


def _is_packed(path: PurePosixPath) -> bool:
    """Nothing else that lies in the folder, such as an author's notes, is given away."""
    is_notice = len(path.parts) == 1 and path.stem.casefold() in _NOTICES
    return is_world_file(path) or is_test_file(path) or is_notice


def _write(output: Path, data: bytes) -> None:
    with writing(output):
        if not output.exists():
            create_file(output, data)
        elif output.read_bytes() != data:
            warn(f"The old {output.name} is kept as {back_up(output).name}.")
            update_file(output, data)
