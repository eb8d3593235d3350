"""Pydantic's JSON Schema of a model, widened to what people type: any letter case, short forms and empty keys."""

import inspect
from collections.abc import Collection, Mapping
from typing import Any

from pydantic.json_schema import GenerateJsonSchema, models_json_schema

from ...constraints.registry import KINDS
from ...constraints.schema import NameOf, Schema, as_list
from ...constraints.words import keyword

Json = dict[str, Any]
NamesBySort = Mapping[str, Collection[str]]

_TEXT: Json = {"type": ["string", "number"]}


def any_of(*options: Json) -> Json:
    return {"anyOf": list(options)}


def one_word_of(words: Collection[str]) -> Json:
    """Describe one of these words. The list is what an editor offers; the pattern also passes `Turf War`."""

    def in_any_case(letter: str) -> str:
        return f"[{letter}{letter.upper()}]" if letter.isalpha() else "[',]?[ _-]+" if letter == "-" else f"[{letter}]"

    spellings = ("".join(map(in_any_case, keyword(word))).replace("[sS]", "'?[sS]") for word in words)
    return any_of({"enum": list(words)}, {"type": "string", "pattern": rf"^\s*({'|'.join(spellings)})\??\s*$"})


def describe(model: type[Schema], prefix: str, closed: NamesBySort, usual: NamesBySort) -> tuple[Json, Json]:
    """Return a model's schema and the definitions that it uses, whose names start with `prefix`.

    `closed` has all the names of some sorts, and `usual` some names of others.
    """
    dialect = type("Dialect", (_AsTyped,), {"closed": closed, "usual": usual})
    models = [model, *KINDS.values()] if "rules" in model.model_fields else [model]
    references, whole = models_json_schema(
        [(each, "validation") for each in models],
        ref_template=f"#/definitions/{prefix}{{model}}",
        schema_generator=dialect,
    )
    definitions = whole["$defs"]
    own, *kinds = (definitions.pop(found["$ref"].rpartition(prefix)[2]) for found in references.values())
    if kinds:
        _list_kinds_of_rule(definitions["Rule"], kinds)
        _add_short_forms_of_place(definitions["Place"], {"$ref": f"#/definitions/{prefix}Selector"})
    return own, {prefix + name: definition for name, definition in definitions.items()}


def _list_kinds_of_rule(rule: Json, kinds: list[Json]) -> None:
    for (key, kind), described in zip(KINDS.items(), kinds, strict=True):
        about = (inspect.getdoc(kind) or "").partition("\n\n")[0]
        rule["properties"][key] = {"description": about, "allOf": [described["properties"][key]]}
    rule["oneOf"] = [{"required": [key]} for key in KINDS]


def _add_short_forms_of_place(place: Json, selector: Json) -> None:
    keys: Json = place | {"minProperties": 1, "maxProperties": 1}
    around = place | {"required": ["around", "distance"], "maxProperties": 2}
    place.clear()
    place |= any_of(keys["properties"]["name"], keys["properties"]["any_of"], selector, keys, around)


class _AsTyped(GenerateJsonSchema):
    """A generator of draft 7, which editors know best."""

    closed: NamesBySort
    usual: NamesBySort

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def default_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])

    def nullable_schema(self, schema: Any) -> Json:
        return self.generate_inner(schema["schema"])

    def bool_schema(self, schema: Any) -> Json:
        return any_of({"type": "boolean"}, {"enum": ["yes", "no", "Yes", "No"]})

    def int_schema(self, schema: Any) -> Json:
        return super().int_schema(schema) | {"type": ["integer", "string"], "pattern": r"^\s*[-+]?[0-9]+\s*$"}

    def float_schema(self, schema: Any) -> Json:
        return super().float_schema(schema) | {"type": ["number", "string"], "pattern": "[0-9]"}

    def literal_schema(self, schema: Any) -> Json:
        words = [value for value in schema["expected"] if isinstance(value, str)]
        others = [{"const": value} for value in schema["expected"] if value not in words]
        return any_of(*(one_word_of(words)["anyOf"] if words else ()), *others)

    def tuple_schema(self, schema: Any) -> Json:
        described = super().tuple_schema(schema)
        if items := described.pop("prefixItems", None):
            described["items"] = items
        return described

    def dict_schema(self, schema: Any) -> Json:
        each, keys = self.generate_inner(schema["values_schema"]), schema["keys_schema"]
        sort = _sort_of_name(keys)
        names = {"propertyNames": self.generate_inner(keys)} if sort in self.closed else {}
        offered = dict.fromkeys({**self.usual, **self.closed}.get(sort, ()), each)
        return {"type": "object", "properties": offered, "additionalProperties": each, **names}

    def function_before_schema(self, schema: Any) -> Json:
        """Describe what a validator takes: a name, one item for a list, or words for a value."""
        if (sort := _sort_of_name(schema)) in self.closed:
            return one_word_of(self.closed[sort])
        if sort:
            return any_of({"enum": list(self.usual[sort])}, _TEXT) if self.usual.get(sort) else dict(_TEXT)
        described = super().function_before_schema(schema)
        if isinstance(described.get("items"), dict):
            in_words = [] if schema["function"]["function"] is as_list else [_TEXT]
            return any_of(described, described["items"], *in_words)
        is_whole = described.get("type") in ("object", ["integer", "string"]) or "$ref" in described
        return described if is_whole or "model" in schema["schema"]["type"] else any_of(described, {"type": "string"})

    def model_schema(self, schema: Any) -> Json:
        keys = {
            key: value for key, value in super().model_schema(schema).items() if key not in ("title", "description")
        }
        for key in keys["properties"].keys() - keys.get("required", ()):
            keys["properties"][key] = any_of(keys["properties"][key], {"type": "null"})
        keys["properties"] |= {other: keys["properties"][key] for other, key in schema["cls"].other_keys.items()}
        short_forms = schema["cls"].short_forms
        return any_of(keys, {"type": list(short_forms)}) if short_forms else keys


def _sort_of_name(schema: Any) -> str:
    validator = schema.get("function", {}).get("function")
    return validator.sort if isinstance(validator, NameOf) else ""
