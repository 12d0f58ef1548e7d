"""Checks parsed TOML against a pydantic model, and words the faults for the file's author."""

from collections.abc import Iterator, Sequence
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic_core import ErrorDetails

from bunker_tui.files.errors import FileError, OtherWords, did_you_mean

Key = tuple[str | int, ...]
Fault = tuple[Key, str]
"""Where in a document something is wrong, and what to tell its author."""


class Strict(BaseModel):
    """A table in a file: read-only, with unknown keys refused."""

    # Deferred, so that nested models are built once, inside the one that holds them.
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True)


M = TypeVar("M", bound=BaseModel)


def validated(model: type[M], data: object, source: object) -> M:
    """The data as a model, or a FileError that names the first few faults."""
    try:
        return model.model_validate(data)
    except ValidationError as error:
        found = [f"{dotted(key)}: {message}" for key, message in faults(model, error)]
        raise FileError(source, " ".join(found[:3])) from error


def faults(
    model: type[BaseModel], error: ValidationError, other_words: OtherWords | None = None
) -> Iterator[Fault]:
    for fault in error.errors(include_url=False):
        key = tuple(part for part in fault["loc"] if part != "[key]")
        match fault["type"]:
            case "extra_forbidden":
                known = _keys_at(model, key[:-1])
                advice = did_you_mean(str(key[-1]), known, other_words) or _listing(known)
                yield key, f'There is no key "{key[-1]}" here.{advice}'
            case "missing":
                yield key, f'This key is needed. Add "{key[-1]}".'
            case "model_type" | "dict_type":
                yield key, f"This should be a table.{_listing(_keys_at(model, key))}"
            case "list_type" | "tuple_type" if len(key) == 1 and isinstance(fault["input"], dict):
                yield key, f"This should be a list of tables. Start each one with [[{key[0]}]]."
            case _:
                yield key, advice_for(fault)


def advice_for(fault: ErrorDetails) -> str:
    """What is wrong with one value, as a sentence for whoever typed it."""
    match fault["type"]:
        case "list_type" | "tuple_type":
            return "This should be a list, in square brackets."
        case "string_type":
            return "This should be text, in quotes."
        case "int_from_float":
            return "This should be a whole number."
        case "bool_type" | "bool_parsing":
            return "This should be true or false."
    message = fault["msg"].removeprefix("Value error, ").replace("Input ", "This ", 1)
    return message if message[-1] in ".?" else f"{message}."


def dotted(key: Sequence[str | int]) -> str:
    """`rule[3].when.flags`, counting from one as an author does."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in key)
    return "".join(parts).removeprefix(".")


def _listing(keys: Sequence[str]) -> str:
    return f" Known keys: {', '.join(keys)}." if keys else ""


def _keys_at(kind: Any, key: Key) -> list[str]:
    """The keys allowed in the table that `key` leads to."""
    if isinstance(kind, type) and issubclass(kind, BaseModel):
        fields = {field.alias or name: field for name, field in kind.model_fields.items()}
        if not key:
            return list(fields)
        return _keys_at(fields[str(key[0])].annotation, key[1:]) if key[0] in fields else []
    if get_origin(kind) is dict and not key:
        return []  # Its keys are the author's own.
    rest = key[1:] if get_origin(kind) in (dict, list, tuple) else key
    return [name for inner in get_args(kind) for name in _keys_at(inner, rest)]
