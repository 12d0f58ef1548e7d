"""Plays or tests The Bunker from a checkout, with nothing but Python.

`python run.py` plays, and passes its arguments on to `bunker`. `python run.py test` runs the tests.
The first run makes a virtual environment in `.venv`, and installs what is needed there.
"""

import compileall
import hashlib
import os
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def install(extras: str) -> None:
    """Does nothing, and needs no network, unless the project's requirements or place changed."""
    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)).hexdigest()[:16]
    if any(VENV.glob(f"installed-{digest}{extras.strip('[]')}*")) and PYTHON.exists():
        return
    print("Setting up in .venv. This needs the network once, and takes a minute.", file=sys.stderr)
    venv.create(VENV, with_pip=True, symlinks=os.name != "nt")
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".{extras}"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("The set-up failed, for the reason above.")
    # A wheel may have appeared since hatch_build.py was written. The game plays without one.
    if not any(VENV.glob("**/site-packages/onnxruntime")):
        optional = [*pip, "--only-binary=onnxruntime,tokenizers", "--editable", ".[sentence-model]"]
        subprocess.call(optional, cwd=ROOT, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    compileall.compile_dir(ROOT / "bunker_tui", quiet=2)  # Pip skips this for an editable install.
    (VENV / f"installed-{digest}{extras.strip('[]')}").touch()


def main(args: list[str]) -> int:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit("The Bunker needs Python 3.11 or later.")
    if args[:1] == ["test"]:
        install("[dev]")
        return subprocess.call([str(PYTHON), "-m", "pytest", "-n", "auto", *args[1:]], cwd=ROOT)
    install("")
    command = [str(PYTHON), "-m", "bunker_tui", *args]
    if os.name == "posix":
        os.execv(PYTHON, command)  # So that signals go to the game itself.
    return subprocess.call(command)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
