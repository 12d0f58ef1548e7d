"""The JSON Schema of an adventure's files, for editors. Play never imports this."""

import ast
import inspect
import json
from collections.abc import Callable
from itertools import pairwise
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from bunker_tui.games.adventure import schema as format_
from bunker_tui.games.header import Header

_STRING = {"type": "string"}
_ID = {"type": "string", "pattern": "^[a-z0-9][a-z0-9_-]{0,63}$"}

# Any other table may have its keys spread over several files, so no one file need hold them.
_IN_ONE_FILE = (format_.Variant, format_.Phase, format_.Hint, format_.Ask)


def _either(*forms: JsonSchemaValue) -> JsonSchemaValue:
    return {"anyOf": list(forms)}


def _text(full: JsonSchemaValue) -> JsonSchemaValue:
    one = _either(_STRING, full["items"])
    return _either(_STRING, full["items"], full | {"items": one})


_SHORT_FORMS: dict[Callable[[Any], Any], Callable[[JsonSchemaValue], JsonSchemaValue]] = {
    format_.as_list: lambda full: _either(full["items"], full),
    format_.as_variants: _text,
    format_.as_range: lambda full: _either({"type": "integer"}, full),
    format_.as_exit: lambda full: _either(_STRING, full),
    format_.as_condition: lambda full: _either({"type": "boolean"}, full),
    format_.as_wandering: lambda full: _either({"type": "array", "items": _STRING}, full),
}


def json_schema() -> str:
    schema = format_.Adventure.model_json_schema(schema_generator=_ForToml)
    heading = {"$schema": _ForToml.schema_dialect, "title": "A file of an adventure world"}
    return json.dumps(heading | schema, indent=2) + "\n"


class _ForToml(GenerateJsonSchema):
    """Describes files as authors write them: with short forms, and without nulls."""

    def function_before_schema(
        self, schema: core_schema.BeforeValidatorFunctionSchema
    ) -> JsonSchemaValue:
        expand: Any = schema["function"]["function"]
        full = self.generate_inner(schema["schema"])
        return _SHORT_FORMS[expand](full) if expand in _SHORT_FORMS else full

    def function_after_schema(
        self, schema: core_schema.AfterValidatorFunctionSchema
    ) -> JsonSchemaValue:
        inner = self.generate_inner(schema["schema"])
        return dict(_ID) if inner == _STRING else inner

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        takes_numbers = schema.get("coerce_numbers_to_str")
        return {"type": ["string", "number"]} if takes_numbers else super().str_schema(schema)

    def dict_schema(self, schema: core_schema.DictSchema) -> JsonSchemaValue:
        keys = self.generate_inner(schema["keys_schema"])
        values = self.generate_inner(schema["values_schema"])
        table = {"type": "object", "additionalProperties": values}
        return table if keys == _STRING else table | {"propertyNames": keys}

    def nullable_schema(self, schema: core_schema.NullableSchema) -> JsonSchemaValue:
        return self.generate_inner(schema["schema"])

    def default_schema(self, schema: core_schema.WithDefaultSchema) -> JsonSchemaValue:
        inner, default = self.generate_inner(schema["schema"]), schema.get("default")
        return inner | {"default": default} if isinstance(default, str | int) else inner

    def field_title_should_be_set(self, schema: object) -> bool:
        return False

    def model_schema(self, schema: core_schema.ModelSchema) -> JsonSchemaValue:
        table, model = super().model_schema(schema), schema["cls"]
        del table["title"]
        if model not in _IN_ONE_FILE:
            table.pop("required", None)
        for key, help in _help_for(model).items():
            table["properties"][key]["description"] = help
        if model is Header:
            table["properties"]["game"]["enum"] = ["adventure"]
        return table


def _help_for(model: type[BaseModel]) -> dict[str, str]:
    """The docstring under each key. Pydantic can find them too, but only at every start."""
    definition = ast.parse(inspect.getsource(model)).body[0]
    assert isinstance(definition, ast.ClassDef)
    found = {}
    for pair in pairwise(definition.body):
        match pair:
            case ast.AnnAssign(ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[model.model_fields[name].alias or name] = inspect.cleandoc(text)
    return found
