"""A spreadsheet's cell as the value of a key, and back. The key's type says how the cell is read."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from pydantic import BaseModel

from ...constraints.limits import MOST_SLOW_VALUES
from ..formats.yaml import TEXT_KEYS, flow_text, read_yaml, scalar
from .read import NOTHING

_TICKS = {"x": True, "✓": True, "✔": True, "wahr": True, "falsch": False, "vrai": True, "faux": False}
_WHOLE_WITH_DECIMALS = r"(\d+)[.,]0{1,2}"
# Text that a spreadsheet would run as a formula, or that would be read as something else, goes behind an apostrophe.
_GUARDED = re.compile(rf"(?is)['=+@#`\[{{-].*|{'|'.join(NOTHING)}|~|totals?|sum|{_WHOLE_WITH_DECIMALS}")
_MARKED_NUMBER = re.compile(r"(?<![\d.,])(\d{1,9})([.,])(\d{1,20})(?![\d.]|,\d)")

# What a key holds. A `word` may also be a number.
Holds = Literal["text", "word", "flag", "pair", "points", "list", "lengths", "keys"]


def holds(key: str, annotation: Any) -> Holds:
    """Return what a key of this type holds."""
    origin, parts = get_origin(annotation), [part for part in get_args(annotation) if part is not NoneType]
    if origin is Annotated or (origin in (Union, UnionType) and len(parts) == 1):
        return holds(key, parts[0])
    if origin is tuple and parts[-1] is not ...:
        return "pair" if holds("", parts[0]) == "word" else "list"
    if origin is tuple and float in get_args(parts[0]):
        return "lengths"
    if origin in (tuple, frozenset):
        return "points" if holds("", parts[0]) == "pair" else "list"
    if origin is dict or (isinstance(annotation, type) and issubclass(annotation, BaseModel)):
        return "keys"
    return "flag" if annotation is bool else "text" if key in TEXT_KEYS or annotation is str else "word"


def _may_be_thousands(number: re.Match[str]) -> bool:
    """Whether a number's mark may part thousands. No length is over 2,000, so 15,125 can only be a decimal."""
    return len(number[3]) == 3 and 1000 <= int(number[1] + number[3]) <= 2000


@dataclass
class CellReader:
    """A reader of cells, which raises ValueError. `decimal_mark` is the one that the file is seen to use, if any."""

    name: str
    separator: str
    decimal_mark: str | None
    _values: int = 0

    @classmethod
    def of(cls, name: str, separator: str, numbers: Iterable[str]) -> "CellReader":
        """Make a reader for a file. `numbers` are its cells that hold a single number each."""
        found = (number for cell in numbers for number in _MARKED_NUMBER.finditer(cell))
        marks = {number[2] for number in found if not _may_be_thousands(number)}
        return cls(name, separator, marks.pop() if len(marks) == 1 else None)

    def value(self, cell: str, held: Holds, line: int, unit: str | None = None) -> Any:
        """Read a cell. `unit` is that of the column's heading."""
        if cell.startswith("'") and _GUARDED.fullmatch(cell[1:]):
            if held != "list":
                return cell[1:]
            cell = cell[1:]
        elif cell[0] in "[{" and held != "text":
            return with_unit(self._bracketed(cell, line), unit)
        elif held == "text":
            return whole[1] if (whole := re.fullmatch(_WHOLE_WITH_DECIMALS, cell)) else cell
        match held:
            case "flag":
                return _TICKS.get(cell.lower(), cell)
            case "keys" if ":" in cell:
                return self._bracketed(f"{{{cell}}}", line)
            case "list":
                return [part.strip() for part in re.split("[,;|\n]", cell) if part.strip()]
            case "lengths":
                return with_unit(self._lengths(cell), unit)
            case "pair":
                return with_unit(self._pair(cell), unit)
            case "points":
                return with_unit([self._pair(point) for point in _points(cell)], unit)
            case _:
                return with_unit(scalar(self.with_points(cell)), unit)

    def _bracketed(self, text: str, line: int) -> Any:
        value, lines = read_yaml(text, self.name, line)
        self._values += len(lines) + len(str(value)) // 100  # aliases may unfold into long text
        if self._values > MOST_SLOW_VALUES:
            raise ValueError(f"the cells in brackets pass the limit of {MOST_SLOW_VALUES:,} values here")
        return value

    def with_points(self, cell: str) -> str:
        """Put a point for each decimal comma."""

        def pointed(number: re.Match[str]) -> str:
            usual = self.decimal_mark or (number[2] if self.separator == ";" else ".")
            if _may_be_thousands(number) and number[2] != usual:
                whole, part = number[1], number[3]
                meant = f"{whole}{usual}{part[:2] if part.endswith('0') else part + '0'}"
                raise ValueError(f"{number[0]} could be a decimal or thousands. Type {meant} or {whole}{part}")
            return f"{number[1]}.{number[3]}"

        return _MARKED_NUMBER.sub(pointed, cell)

    def _lengths(self, cell: str) -> list[str]:
        """Parse `3, 6`, `3; 6`, or `3,6` where that is no decimal."""
        if self.decimal_mark == "," or self.separator == ";":
            cell = self.with_points(cell)
        return [part.strip() for part in re.split("[,;|\n]", cell) if part.strip()]

    def _pair(self, cell: str) -> str | list[str]:
        """Parse `30 x 22`, `30, 22`, `30 22`, or `30,22` where that is no decimal."""
        cell = cell.strip("() ")
        parts = re.fullmatch(r"(-?[\d.]+),(-?[\d.]+)", cell)
        if parts and self.decimal_mark != "," and self.separator != ";":
            return [parts[1], parts[2]]
        parts = re.fullmatch(r"(-?[\d.]+) +(-?[\d.]+)", cell := self.with_points(cell))
        return [parts[1], parts[2]] if parts else cell


def _points(cell: str) -> list[str]:
    """Parse `0 0; 6 0; 3 4`, `(0, 0) (6, 0) (3, 4)` or `0,0 6,0 3,4`."""
    points = re.split(r"[;|\n]|\)[, ]{0,3}\(", cell)
    return [point for point in (points if len(points) > 1 else re.split(r"(?<=\d) +", cell)) if point.strip()]


def with_unit(value: Any, unit: str | None) -> Any:
    """Write the unit of a heading after each bare number."""
    if isinstance(value, list) and unit:
        return [with_unit(part, unit) for part in value]
    return f"{value} {unit}" if unit and str(value)[-1:].isnumeric() else value


def cell_text(value: Any, held: Holds) -> str:
    """Return what `CellReader.value` reads back as this value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if held == "pair" and all(isinstance(side, int | float) and side >= 0 for side in value):
        return f"{value[0]} x {value[1]}"
    if held == "lengths":
        return "; ".join(map(str, value))
    if held == "list":
        items = value if isinstance(value, list) else [value]
        plain = all(isinstance(item, str) and not re.search("[,;|]", item) for item in items)
        value = ", ".join(items) if plain else items
    if isinstance(value, list | dict):
        return flow_text(value)
    return f"'{value}" if isinstance(value, str) and _GUARDED.fullmatch(value) else str(value)
