"""What one guest may ask of a host. docs/hosting.md states these for people."""

from time import monotonic

MESSAGE_BYTES = 64 * 1024
REQUEST_LINE_BYTES = MESSAGE_BYTES // 2
UNANSWERED_REQUESTS = 20
STRANGERS = 64
"""Open connections that have not shown a link."""
SILENT_SECONDS = 30
"""A guest that reads nothing for this long is dropped."""
COST_OF_A_TURN = 10
"""In requests. A turn or a line is written to disk, so fewer are allowed."""


class Allowance:
    """A token bucket: so much at once, and so much more each second."""

    def __init__(self, at_once: float, each_second: float) -> None:
        self._most, self._rate = at_once, each_second
        self._left, self._at = at_once, monotonic()

    def spend(self, amount: float = 1) -> float:
        """Returns the seconds until the allowance is out of debt: 0 if it is not in debt."""
        now = monotonic()
        self._left = min(self._left + (now - self._at) * self._rate, self._most) - amount
        self._at = now
        return max(-self._left / self._rate, 0)

    def allows(self) -> bool:
        """Spends one if there is one to spend."""
        if self.spend() == 0:
            return True
        self._left += 1
        return False


def requests() -> Allowance:
    return Allowance(at_once=1_000, each_second=200)


def keystrokes() -> Allowance:
    """Of a browser, which also reports every move of the mouse."""
    return Allowance(at_once=1_000, each_second=200)


def joins() -> Allowance:
    return Allowance(at_once=20, each_second=0.5)
