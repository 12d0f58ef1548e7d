"""Makes a checkout's `worlds/` and `prompts/` importable under the names they have in a wheel."""

from pathlib import Path

__path__ = [str(Path(__file__).parents[1])]
