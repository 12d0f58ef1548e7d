"""An offer: one value of a world's option, under a name that a menu can show."""

from typing import NamedTuple


class Offer(NamedTuple):
    option: str
    value: str
    label: str

    @property
    def setting(self) -> str:
        """As `--set` and `/restart` take it."""
        return f"{self.option}={self.value}"
