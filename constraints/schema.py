"""The base of everything that is read from a file, and the field types that they share."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import count
from typing import Annotated, Any, ClassVar, Literal, TypeVar, get_args, get_origin

from pydantic import AfterValidator, BaseModel, BeforeValidator, ValidationInfo, WithJsonSchema, model_validator

from ..geometry.lengths import parse_length, parse_size, split_pair
from .errors import Message, Syntax, unknown
from .limits import LARGEST_BOARD, LONGEST_TEXT
from .words import keyword, printable

SCHEMA_KEY = "$schema"  # by which a JSON file tells an editor where its JSON Schema is
Item = TypeVar("Item")

_AFTER_A_COMMA = (
    'if "{}" is part of the value before its comma, put a list in square brackets, text in quotes, '
    "and a point in a decimal."
)


@dataclass(frozen=True)
class Names:
    """The unit of a bare length and, for each sort of name, those that exist."""

    unit: str = "in"
    known: Mapping[str, Collection[str]] = field(default_factory=dict)
    rule_kinds: Mapping[str, Any] = field(default_factory=dict)  # each class of rule, by its key
    slips: Iterator[int] = field(default_factory=count, compare=False, repr=False)

    def is_swamped(self) -> bool:
        """Count a slip, and say whether there are too many to go on looking for what was meant."""
        return next(self.slips) > 100


class KeyProblem(ValueError):
    """A problem with one key of a mapping, so that the message can give that key's line."""

    def __init__(self, key: object, message: str) -> None:
        super().__init__(message)
        self.key = key


# Games count costs in EB or in points, and a file may use either word.
COST_KEYS = {"points": "eb"}


class Schema(BaseModel):
    """A part of a file. It is frozen and refuses unknown keys; a key with no value counts as left out.

    Keys, and the words of a `Literal`, may be in any letter case and have spaces, hyphens or underscores.
    """

    model_config = {"frozen": True, "extra": "forbid", "defer_build": True, "allow_inf_nan": False}
    short_forms: ClassVar[tuple[str, ...]] = ()  # the JSON types that `expanded` takes beside a mapping

    other_keys: ClassVar[Mapping[str, str]] = {}  # each second name of a key, with the key

    @classmethod
    def expanded(cls, data: Any) -> Any:
        """Return the full mapping that a short form stands for."""
        return data

    @model_validator(mode="before")
    @classmethod
    def _known_keys_only(cls, data: Any, info: ValidationInfo) -> Any:
        data = cls.expanded(data)
        if not isinstance(data, dict):
            return data
        keys, tidy = _keys_of(cls), {}
        for typed, value in data.items():
            if typed == SCHEMA_KEY:
                continue
            key = typed if typed in keys else keyword(str(typed)).replace("-", "_")
            key = cls.other_keys.get(key, key)
            if key not in keys:
                briefly = f'no key "{str(typed)[:80]}".'
                raise KeyProblem(typed, briefly if _names(info).is_swamped() else _unknown_key(typed, value, keys))
            if key in tidy:
                raise KeyProblem(typed, f'the key "{key}" is given twice. Keep one.')
            if value is not None:
                tidy[key] = _respell_words(value, keys[key]) if keys[key] else value
        return tidy


@cache
def _keys_of(model: type[Schema]) -> dict[str, dict[str, str]]:
    """Return each key, with the fixed words that it takes, by their `keyword`."""
    fields = model.model_fields.items()
    return {spec.alias or name: {keyword(w): w for w in _fixed_words(spec.annotation)} for name, spec in fields}


def all_parts_of(value: object, whole: tuple[type, ...] = ()) -> Iterator[object]:
    """Walk a value and all that it holds, through models and tuples, but not into those of the `whole` types."""
    yield value
    if isinstance(value, BaseModel | tuple) and not isinstance(value, whole):
        for part in vars(value).values() if isinstance(value, BaseModel) else value:
            yield from all_parts_of(part, whole)


def _fixed_words(annotation: Any) -> list[str]:
    if get_origin(annotation) is Literal:
        return [word for word in get_args(annotation) if isinstance(word, str)]
    return [word for part in get_args(annotation) for word in _fixed_words(part)]


def _respell_words(value: Any, words: Mapping[str, str]) -> Any:
    if isinstance(value, list):
        return [_respell_words(item, words) for item in value]
    return words.get(keyword(value), value) if isinstance(value, str) else value


def _unknown_key(key: object, value: object, keys: Collection[str]) -> str:
    if value is None and ":" in str(key):
        return f'"{str(key)[:80]}" needs a space after its colon.'
    message = unknown("key", key, keys)
    if value is None and not message.endswith("?"):
        # Between braces a comma starts the next key, so `at: 15, 11` makes a key of 11.
        return f"{_AFTER_A_COMMA.format(str(key)[:80])} Otherwise there is {message}"
    return message


def _names(info: ValidationInfo) -> Names:
    return info.context if isinstance(info.context, Names) else Names()


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        raise ValueError("expected a word or a name here")
    text = " ".join(unicodedata.normalize("NFC", str(value)).split())  # macOS keeps an accent apart from its letter
    if not text or printable(text) != text:
        raise ValueError("a name must not be empty or hold control characters")
    if len(text) > LONGEST_TEXT:
        raise ValueError(f"this text is too long: the limit is {LONGEST_TEXT} characters")
    return text


@dataclass(frozen=True)
class NameOf:
    """A validator for a name of this sort, in any letter case."""

    sort: str

    def __call__(self, value: object, info: ValidationInfo) -> str:
        word, known = keyword(_text(value)), _names(info).known.get(self.sort)
        if known is not None and word not in known:
            if _names(info).is_swamped():
                raise ValueError(f'no {self.sort} "{word}".')
            raise ValueError(unknown(self.sort, value, known))
        return word


def _distance(value: object, info: ValidationInfo) -> str | float:
    if isinstance(value, str) and value.strip()[:1].isalpha():
        return NameOf("measure")(value, info)
    if (length := parse_length(value, _names(info).unit)) < 0:
        raise ValueError(f"a distance cannot be negative, as {value} is")
    return length


def _percentage(value: object) -> float:
    """Parse `25%` as 25."""
    found = re.fullmatch(r"(\d{1,3}(?:\.\d{1,6})?) ?%", str(value).strip(), re.ASCII)
    if not found or float(found[1]) > 100:
        raise ValueError(f'expected a share from 0% to 100%, with its % sign, not "{str(value)[:40]}"')
    return float(found[1])


def _coordinate(value: object, info: ValidationInfo) -> str | float:
    return f"{_percentage(value):g}%" if "%" in str(value) else parse_length(value, _names(info).unit)


def _pair(value: object) -> object:
    pair = split_pair(value)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        example = Syntax(" in square brackets, such as [15, 11]", ", such as 15, 11")
        raise ValueError(Message("expected two numbers", example, ". Write decimals with a point"))
    return pair


def fitting_board(size: tuple[float, float], unit: str = "in") -> tuple[float, float]:
    """Return a board's size, or raise ValueError if it is past the limits."""
    if min(size) < 1 or max(size) > LARGEST_BOARD:
        long = "squares long" if unit == "sq" else "in long. Are the units right?"
        raise ValueError(f"each side of a board must be from 1 to {LARGEST_BOARD:g} {long}")
    return size


def number_or_word(text: str) -> int | str:
    """Read `7` as a number, but `007` as a word, which may be a piece's id."""
    return int(text) if re.fullmatch("0|[1-9][0-9]*", text) else text


def _whole(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a whole number here")
    return value


def as_list(value: object) -> object:
    """Take one item for a list of it."""
    return value if isinstance(value, list | tuple) else [value]


def _length_schema(start: str, **bounds: float) -> WithJsonSchema:
    words = r"[0-9.¼-¾⅓-⅞][0-9.¼-¾⅓-⅞/⁄ eE+-]*([a-zA-Z]+\.?|[\"″”“]|'')?\s*$"  # noqa: RUF001
    about = 'A number in the units of the file, or text such as 6 1/4, 7" or 18cm.'
    return WithJsonSchema({"description": about, "type": ["number", "string"], "pattern": start + words, **bounds})


_ANY_TEXT = WithJsonSchema({"type": ["string", "number"]})

Text = Annotated[str, BeforeValidator(_text), _ANY_TEXT]
Word = Annotated[str, BeforeValidator(lambda value: _text(keyword(_text(value)))), _ANY_TEXT]
AnyCase = BeforeValidator(lambda value: keyword(value) if isinstance(value, str) else value)
Whole = Annotated[int, BeforeValidator(_whole)]
Role = Annotated[str, BeforeValidator(NameOf("role"))]
KindName = Annotated[str, BeforeValidator(NameOf("piece kind"))]
GroupName = Annotated[str, BeforeValidator(NameOf("group"))]
MeasureName = Annotated[str, BeforeValidator(NameOf("measure"))]
Length = Annotated[
    float,
    BeforeValidator(lambda value, info: parse_length(value, _names(info).unit)),
    _length_schema(r"^\s*[-+\u2212]?\s*"),
]
Size = Annotated[
    float,
    BeforeValidator(lambda value, info: parse_size(value, _names(info).unit)),
    _length_schema(r"^\s*\+?", exclusiveMinimum=0),
]
Position = Annotated[tuple[Length, Length], BeforeValidator(_pair)]
# Inches, or a share of the board such as "25%".
Coordinate = Annotated[str | float, BeforeValidator(_coordinate), _ANY_TEXT]
Spot = Annotated[tuple[Coordinate, Coordinate], BeforeValidator(_pair)]
Percentage = Annotated[float, BeforeValidator(_percentage), WithJsonSchema({"type": "string", "pattern": "%$"})]
Sides = Annotated[tuple[Size, Size], BeforeValidator(_pair)]
BoardSize = Annotated[Sides, AfterValidator(lambda size, info: fitting_board(size, _names(info).unit))]
# A measure's name, or inches.
Distance = Annotated[
    str | float, BeforeValidator(_distance), WithJsonSchema({"type": ["number", "string"], "minimum": 0})
]
Value = Annotated[int | str, BeforeValidator(lambda value: number_or_word(_text(value))), _ANY_TEXT]
Several = Annotated[tuple[Item, ...], BeforeValidator(as_list)]
