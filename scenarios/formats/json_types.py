"""A file's model as a JSON Schema of what people type, which is more than the values that the model ends up with."""

import inspect
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BeforeValidator
from pydantic.fields import FieldInfo

from ...constraints.model.places import Place
from ...constraints.model.selectors import FRACTIONS, Selector, Share
from ...constraints.registry import KINDS
from ...constraints.rules.base import Rule
from ...constraints.schema import Distance, Length, NameOf, Position, Schema, Several, Size, Text, Value, Whole, Word
from ...constraints.words import keyword
from ..setups.tape_schema import Ring, Tape

Json = dict[str, Any]

_TEXT: Json = {"type": ["string", "number"]}
_LENGTH_WORDS = r"[0-9.¼-¾⅓-⅞][0-9.¼-¾⅓-⅞/⁄ eE+-]*([a-zA-Z]+\.?|[\"″”“]|'')?\s*$"  # noqa: RUF001
_ABOUT_LENGTHS = 'A number in the units of the file, or text such as 6 1/4, 7" or 18cm.'
_PLAIN_TYPES: dict[Any, Json] = {
    str: {"type": "string"},
    int: {"type": ["integer", "string"], "pattern": r"^\s*[-+]?[0-9]+\s*$"},
    float: {"type": ["number", "string"], "pattern": "[0-9]"},
    bool: {"anyOf": [{"type": "boolean"}, {"enum": ["yes", "no", "Yes", "No"]}]},
}
_BOUNDS = {"ge": "minimum", "gt": "exclusiveMinimum", "le": "maximum", "lt": "exclusiveMaximum"}
_COUNTS = {"min_length": "minItems", "max_length": "maxItems"}


def _length(start: str, **bounds: float) -> Json:
    return {"description": _ABOUT_LENGTHS, "type": ["number", "string"], "pattern": start + _LENGTH_WORDS, **bounds}


def any_of(*options: Json) -> Json:
    return {"anyOf": list(options)}


def one_word_of(words: Collection[str]) -> Json:
    """The list is what an editor offers. The pattern also lets it pass `Turf War` for `turf-war`."""

    def in_any_case(letter: str) -> str:
        return f"[{letter}{letter.upper()}]" if letter.isalpha() else "[',]?[ _-]+" if letter == "-" else f"[{letter}]"

    spellings = ("".join(map(in_any_case, keyword(word))).replace("[sS]", "'?[sS]") for word in words)
    return any_of({"enum": list(words)}, {"type": "string", "pattern": rf"^\s*({'|'.join(spellings)})\??\s*$"})


def _validator(annotated: Any) -> Any:
    return annotated.__metadata__[0].func


# What each shared validator takes, given the schema of what it passes on.
_TAKES: dict[Any, Callable[[Json], Json]] = {
    **{_validator(text): lambda _: _TEXT for text in (Text, Word, Value)},
    _validator(Whole): lambda whole: whole,
    _validator(Length): lambda _: _length(r"^\s*[-+\u2212]?\s*"),
    _validator(Size): lambda _: _length(r"^\s*\+?", exclusiveMinimum=0),
    _validator(Distance): lambda _: {"type": ["number", "string"], "minimum": 0},
    _validator(Share): lambda _: any_of({"type": "integer", "minimum": 0}, {"enum": list(FRACTIONS)}),
    _validator(Position): lambda pair: any_of(pair, {"type": "string", "pattern": r"\S.*([xX\u00d7*;]|by|, ).*\S"}),
    _validator(Several): lambda items: any_of(items, items["items"]),
}


@dataclass
class Describer:
    """`closed` has all the names of some sorts, and `usual` some names of others. `prefix` keeps games apart."""

    definitions: Json
    prefix: str = ""
    closed: Mapping[str, Collection[str]] = field(default_factory=dict)
    usual: Mapping[str, Collection[str]] = field(default_factory=dict)
    _names: dict[object, str] = field(default_factory=dict)

    def described(self, annotation: Any) -> Json:
        origin, parts = get_origin(annotation), get_args(annotation)
        if origin is Annotated:
            return self._annotated(parts[0], parts[1:])
        if origin is Literal:
            words = [part for part in parts if isinstance(part, str)]
            others = [{"const": part} for part in parts if part not in words]
            return any_of(*(one_word_of(words)["anyOf"] if words else ()), *others)
        if origin in (Union, UnionType):
            options = [self.described(part) for part in parts if part is not NoneType]
            return any_of(*options) if len(options) > 1 else options[0]
        if origin is dict:
            return self._mapping(*parts)
        if origin is tuple and parts[-1] is not ...:
            items = [self.described(part) for part in dict.fromkeys(parts)]
            each = any_of(*items) if items[1:] else items[0]
            return {"type": "array", "items": each, "minItems": len(parts), "maxItems": len(parts)}
        if origin in (tuple, list, frozenset):
            return {"type": "array", "items": self.described(parts[0])}
        if isinstance(annotation, type) and issubclass(annotation, Schema):
            return self._defined(annotation, annotation.__name__, lambda: self._model(annotation))
        return _PLAIN_TYPES.get(annotation, {})

    def keys(self, model: type[Schema]) -> Json:
        """The model's full form."""
        model.model_rebuild()
        fields = {spec.alias or name: spec for name, spec in model.model_fields.items()}
        return {
            "type": "object",
            "properties": {key: self._annotated(spec.annotation, spec.metadata) for key, spec in fields.items()},
            "required": [key for key, spec in fields.items() if spec.is_required()],
            "additionalProperties": False,
        }

    def _defined(self, thing: object, name: str, definition: Callable[[], Json]) -> Json:
        if thing not in self._names:
            name = self.prefix + name.lstrip("_").removeprefix("Typed").replace(" ", "-")
            while name in self.definitions:
                name += "_"
            self._names[thing], self.definitions[name] = name, {}  # first, since it may hold itself
            self.definitions[name] = definition()
        return {"$ref": f"#/definitions/{self._names[thing]}"}

    def _model(self, model: type[Schema]) -> Json:
        keys = self.keys(model)
        if model is Rule:
            for key, kind in KINDS.items():
                about = (inspect.getdoc(kind) or "").partition("\n\n")[0]
                keys["properties"][key] = {"description": about, "allOf": [self.keys(kind)["properties"][key]]}
            return keys | {"oneOf": [{"required": [key]} for key in KINDS]}
        if model is Place:
            name, several = keys["properties"]["name"], keys["properties"]["any_of"]
            return any_of(name, several, self.described(Selector), keys | {"minProperties": 1, "maxProperties": 1})
        has_short_forms = inspect.getattr_static(model, "expanded") is not inspect.getattr_static(Schema, "expanded")
        if model in (Tape, Ring):
            return any_of(keys, {"type": "string", "examples": ["6 1/4 from west, 4 from north"] * (model is Tape)})
        return any_of(keys, *self._short_forms(model)) if has_short_forms else keys

    def _short_forms(self, model: type[Schema]) -> list[Json]:
        """Each sort of value that the model expands into its keys."""
        forms = []
        for sort, example in {"string": "a", "number": 1, "array": ["a"], "boolean": True}.items():
            try:
                forms += [{"type": sort}] * isinstance(model.expanded(example), dict)
            except ValueError:
                continue
        return forms

    def _mapping(self, key: Any, value: Any) -> Json:
        each = self.described(value)
        sorts = [note.func.sort for note in get_args(key) if isinstance(getattr(note, "func", None), NameOf)]
        names = [name for sort in sorts for name in self.closed.get(sort, self.usual.get(sort, ()))]
        keys = {"propertyNames": self.described(key)} if sorts and sorts[0] in self.closed else {}
        return {"type": "object", "properties": dict.fromkeys(names, each), "additionalProperties": each, **keys}

    def _annotated(self, annotation: Any, notes: Collection[Any]) -> Json:
        schema = self.described(annotation)
        notes = [inner for note in notes for inner in (note.metadata if isinstance(note, FieldInfo) else [note])]
        for note in notes:
            for name, key in (_BOUNDS | _COUNTS).items():
                schema = schema | ({key: getattr(note, name)} if hasattr(note, name) else {})
        for validator in (note.func for note in notes if isinstance(note, BeforeValidator)):
            schema = self._taken_by(validator, schema)
        return schema

    def _taken_by(self, validator: Any, schema: Json) -> Json:
        if isinstance(validator, NameOf):
            return self._name(validator.sort)
        if validator in (_validator(Length), _validator(Size)):
            name = "Length" if validator is _validator(Length) else "Size"
            return self._defined(validator, name, lambda: _TAKES[validator](schema))
        if validator in _TAKES:
            return _TAKES[validator](schema)
        # Any other validator reads a value from words, or makes a list of one item.
        if schema.get("type") == "array":
            return any_of(schema, schema["items"], _TEXT)
        return schema if schema.get("type") == "object" else any_of(schema, {"type": "string"})

    def _name(self, sort: str) -> Json:
        if names := self.closed.get(sort):
            return self._defined(sort, sort, lambda: one_word_of(names))
        if names := self.usual.get(sort):
            return self._defined(sort, sort, lambda: any_of({"enum": list(names)}, _TEXT))
        return _TEXT
