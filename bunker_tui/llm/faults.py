"""Puts a failure into plain words, and rests a model that keeps failing."""

import re
from collections import Counter
from collections.abc import Mapping
from time import monotonic

from bunker_tui.llm.calls import CUT_SHORT, BadRequestError, ModelError
from bunker_tui.llm.providers import Service

FAILURES_BEFORE_REST = 3
FIRST_REST = 60.0
LONGEST_REST = 900.0

# Providers give these causes a general status, such as 400, and name them only in the body.
_NO_CREDIT = re.compile(r"credit balance|insufficient_quota|billing_error", re.IGNORECASE)
_WRONG_KEY = re.compile(r"API_KEY_INVALID|valid API key|API key not valid", re.IGNORECASE)
_TOO_LONG = re.compile(r"context[ _](length|size|window)|prompt is too long", re.IGNORECASE)


def status_error(
    service: Service, status: int, headers: Mapping[str, str], body: str
) -> ModelError:
    """The cause of an HTTP error. The body is searched, and never quoted."""
    if status == 402 or _NO_CREDIT.search(body):
        return ModelError("has run out of credit: top up the account's balance", LONGEST_REST)
    if status in (401, 403) or _WRONG_KEY.search(body):
        return ModelError(f"refused the key in {service.key_variable}", LONGEST_REST)
    if _TOO_LONG.search(body):
        return ModelError("has too small a context for the prompt")
    asked = headers.get("retry-after", "").partition(".")[0]
    rest = min(float(asked), LONGEST_REST) if asked.isdecimal() else 0
    match status:
        case 200:  # An error event in mid-stream.
            return ModelError(CUT_SHORT)
        case 400 | 422:
            return BadRequestError(f"refused the request as invalid ({status})")
        case 404:
            return ModelError("does not know that model id or address (404)", LONGEST_REST)
        case 429:
            return ModelError("is over its rate limit or quota (429)", rest)
        case 503 | 529:
            return ModelError(f"is overloaded ({status})", rest)
    return ModelError(f"answered with error {status}", rest)


class CircuitBreaker:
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
