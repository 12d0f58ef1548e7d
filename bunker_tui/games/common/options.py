"""A game's `--set` options: each is declared once, and checked and worded in the same way."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from bunker_tui.files.errors import BunkerError, did_you_mean
from bunker_tui.files.text import listed


class Option(Protocol):
    def parse(self, key: str, text: str | None) -> Any:
        """The value to store for this text, or for None the default. Raises BunkerError."""


class OneOf(NamedTuple):
    """One of a few words or numbers. The default is the first, unless another is given."""

    values: Sequence[str | int]
    default: str | int | None = None

    def parse(self, key: str, text: str | None) -> str | int:
        if text is None:
            return self.values[0] if self.default is None else self.default
        by_text = {str(value): value for value in self.values}
        if text not in by_text:
            raise BunkerError(f'The option "{key}" is {listed([*by_text], "or")}, not "{text}".')
        return by_text[text]


class SomeOf(NamedTuple):
    """Names with commas between them, `all` or `none`. They are stored in the game's order."""

    values: Sequence[str]
    kind: str = "seat"

    def parse(self, key: str, text: str | None) -> list[str]:
        names = (text or "").replace(",", " ").split()
        if names in (["all"], ["none"]):
            return list(self.values) if names == ["all"] else []
        for name in names:
            if name not in self.values:
                raise BunkerError(
                    f'The option "{key}" names "{name}", which is no {self.kind}.'
                    f"{did_you_mean(name, self.values)} The {self.kind}s are {listed(self.values)}."
                )
        return [value for value in self.values if value in names]


def parse_options(given: Mapping[str, str], options: Mapping[str, Option]) -> dict[str, Any]:
    """A value for every option, from `--set` pairs in any letter case. Raises BunkerError."""
    texts = _normalized(given)
    _refuse_unknown(texts, options)
    return {key: option.parse(key, texts.get(key)) for key, option in options.items()}


def parse_option(given: Mapping[str, str], key: str, option: Option) -> Any:
    """One option's value, for when it decides what the others may be."""
    return option.parse(key, _normalized(given).get(key))


def _normalized(given: Mapping[str, str]) -> dict[str, str]:
    return {key.strip().lower(): text.strip().lower() for key, text in given.items()}


def _refuse_unknown(keys: Collection[str], known: Collection[str]) -> None:
    for key in keys:
        if not known:
            raise BunkerError(f'This world has no options, so "{key}" can\'t be set.')
        if key not in known:
            raise BunkerError(
                f'There is no option "{key}".{did_you_mean(key, known)}'
                f" The options are: {', '.join(known)}."
            )
