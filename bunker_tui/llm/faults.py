"""Puts a failure into plain words, and rests a model that keeps failing."""

from collections import Counter
from collections.abc import Mapping
from time import monotonic

from bunker_tui.llm.calls import CUT_SHORT, ModelError
from bunker_tui.llm.providers import Service

FAILURES_BEFORE_REST = 3
FIRST_REST = 60.0
LONGEST_REST = 900.0


def status_fault(service: Service, status: int, headers: Mapping[str, str]) -> ModelError:
    asked = headers.get("retry-after", "").partition(".")[0]
    rest = min(float(asked), LONGEST_REST) if asked.isdecimal() else 0
    match status:
        case 200:  # An error event in mid-stream.
            return ModelError(CUT_SHORT)
        case 401 | 403:
            return ModelError(f"refused the key in {service.key_variable}", LONGEST_REST)
        case 404:
            return ModelError("does not know that model id or address (404)", LONGEST_REST)
        case 429:
            return ModelError("is over its rate limit or out of credit (429)", rest)
        case 503 | 529:
            return ModelError(f"is overloaded ({status})", rest)
    return ModelError(f"answered with error {status}", rest)


class Breaker:
    """Counts failures by job, so that a working parser can't hide a narrator that always hangs."""

    def __init__(self) -> None:
        self._failures: Counter[str] = Counter()
        self._next_rest = FIRST_REST
        self._until = 0.0
        self.cause = ""
        """Of the last failure, until every job works again."""

    @property
    def resting(self) -> bool:
        return monotonic() < self._until

    def worked(self, job: str) -> None:
        del self._failures[job]
        if not self._failures:
            self._next_rest, self.cause = FIRST_REST, ""

    def failed(self, job: str, error: ModelError) -> float:
        """The seconds of rest that begin now, if any."""
        self._failures[job] += 1
        self.cause, rest = str(error), error.rest
        if self._failures.total() >= FAILURES_BEFORE_REST:
            rest = max(rest, self._next_rest)
            self._next_rest = min(2 * self._next_rest, LONGEST_REST)
        self._until = monotonic() + rest
        return rest
