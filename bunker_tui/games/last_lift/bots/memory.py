"""What a `--memory` file may hold."""

from typing import Annotated

from pydantic import Field, model_validator

from bunker_tui.engine.study import Memory
from bunker_tui.files.errors import FileError, did_you_mean
from bunker_tui.files.schema import Strict, validated
from bunker_tui.games.last_lift.schema import WorldSchema

_Tally = Annotated[int, Field(ge=0, le=10**12, strict=True)]
_Name = Annotated[str, Field(pattern=r"^[a-z0-9:_-]{1,80}$")]


class _Strategy(Strict):
    situation: _Name
    move: _Name
    tries: Annotated[_Tally, Field(ge=1)]
    survived: _Tally = 0

    @model_validator(mode="after")
    def _possible(self) -> "_Strategy":
        if self.survived > self.tries:
            raise ValueError("It can't have worked more often than it was tried.")
        return self


class _CloseCall(Strict):
    danger: _Name
    games: Annotated[_Tally, Field(ge=1)]
    fatal: _Tally = 0

    @model_validator(mode="after")
    def _possible(self) -> "_CloseCall":
        if self.fatal > self.games:
            raise ValueError("It can't have been fatal more often than it happened.")
        return self


class _Mind(Strict):
    games: _Tally = 0
    survived: _Tally = 0
    strategies: tuple[_Strategy, ...] = ()
    close_calls: tuple[_CloseCall, ...] = ()


class _Minds(Strict):
    memory: dict[str, _Mind]


def check_memory(schema: WorldSchema, memory: Memory, source: object) -> None:
    """Raises FileError."""
    validated(_Minds, {"memory": memory}, source)
    for seat in memory:
        if seat not in schema.resident:
            advice = did_you_mean(seat, schema.resident)
            raise FileError(source, f'memory: There is no seat "{seat}".{advice}')
