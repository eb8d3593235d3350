"""A team as a spreadsheet saves it, turned into the data of a team file, with the line of each row."""

import csv
import io
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any

from ..constraints.errors import BadInput, closest, unknown
from ..constraints.words import keyword
from .documents import Document, Location

Row = tuple[int, list[str]]

_TEAM_KEYS = {"team": "name", "team-name": "name", "street-cred": "street_cred"}
_COLUMNS = {
    **{column: column for column in ("name", "rank", "eb", "base", "keywords", "count", "notes", "team")},
    **{"street-cred": "street-cred", "team-name": "team", "model": "name", "model-name": "name"},
    **{"type": "rank", "role": "rank", "cost": "eb", "eb-cost": "eb", "base-size": "base"},
    **{"keyword": "keywords", "tags": "keywords", "qty": "count", "quantity": "count"},
}
_NOTHING = ("-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "#n/a", "null", "none")
_HEADER_WITHIN = 30


def team_document(text: str, name: str, skills: Sequence[str]) -> Document:
    if "\x00" in text:
        raise BadInput(f"{name}  is not a text file. Save it as CSV (UTF-8).")
    known = {**_COLUMNS, **{skill: skill for skill in skills}}
    rows, start = _table(text, name, known)
    header_line, headings = rows[start]
    columns = _columns(headings, known, f"{name}:{header_line}")
    facts = [fact for row in rows[:start] for fact in _facts_in(row, name)]
    models: list[dict[str, Any]] = []
    lines: dict[Location, int] = {("models",): header_line}
    for line, cells in rows[start + 1 :]:
        if cells == headings:
            continue
        label = keyword(next(filter(None, cells)).partition(":")[0])
        if label == "street-cred":
            facts += _facts_in((line, cells), name)
            continue
        values = _values(columns, cells, f"{name}:{line}")
        if label in ("total", "totals", "sum") and "rank" not in values:
            continue
        facts += [(line, _TEAM_KEYS[key], values.pop(key)) for key in _TEAM_KEYS if key in values]
        if values:
            if "base" in values:
                values["base"] = _with_unit(values["base"], headings[columns.index("base")])
            lines["models", len(models)] = line
            scores = {skill: values.pop(skill) for skill in skills if skill in values}
            models.append({**values, "skills": scores})
    data: dict[str, Any] = {"models": models}
    for line, key, value in facts:
        if data.setdefault(key, value).casefold() != value.casefold():
            cause = f'"{value}" differs from "{data[key]}" on line {lines[(key,)]}'
            raise BadInput(f"{name}:{line}  {cause}. A file holds one team, with one name and one Street Cred.")
        lines.setdefault((key,), line)
    return Document(name, data, lines)


def _heading(cell: str) -> str:
    """Without the unit of `Base (mm)` or `Cost (EB)`."""
    return keyword(re.sub(r"[ _(]+(mm|cm|in|inches|eb)\)?$|:$", "", cell.lower()))


def _table(text: str, name: str, known: Mapping[str, str]) -> tuple[list[Row], int]:
    """The rows and the index of the header, under whichever separator finds the most known columns in one row."""
    best: tuple[int, str, int] = (0, ",", 0)
    for separator in ",;\t|":
        for index, (_, cells) in zip(range(_HEADER_WITHIN), _rows(text, separator, name, strict=False), strict=False):
            if (score := len({_heading(cell) for cell in cells} & known.keys())) > best[0]:
                best = score, separator, index
    if not best[0]:
        raise BadInput(f"{name}  has no row of headings. Start it with one such as: name,rank,eb,influence")
    return list(_rows(text, best[1], name, strict=True)), best[2]


def _rows(text: str, separator: str, name: str, strict: bool) -> Iterator[Row]:
    """Those that are not blank. Only a strict reading refuses a quote that is never closed."""
    ran_out = False

    def typed_lines() -> Iterator[str]:
        nonlocal ran_out
        yield from io.StringIO(text, newline=None)
        ran_out = True

    reader, line = csv.reader(typed_lines(), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if ran_out and strict:
                raise BadInput(f"{name}:{line}  a quote that opens in this row is never closed.")
            cells = [cell.strip().strip("\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}") for cell in cells]
            if any(cells):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise BadInput(f"{name}:{line}  this row cannot be read as CSV ({error}).") from None


def _columns(headings: list[str], known: Mapping[str, str], where: str) -> list[str]:
    """A column with no heading is an empty word."""
    columns = []
    for heading in headings:
        if heading and _heading(heading) not in known:
            options = known if closest(heading, known) else dict.fromkeys(known.values())
            raise BadInput(f"{where}  {unknown('column', heading, options)} A column headed notes may hold anything.")
        column = known.get(_heading(heading), "")
        if column in columns and column not in ("", "notes"):
            raise BadInput(f'{where}  two columns give "{column}". Keep one.')
        columns.append(column)
    if "name" not in columns:
        raise BadInput(f'{where}  the column "name" is missing. Add it.')
    return columns


def _facts_in(row: Row, name: str) -> Iterator[tuple[int, str, str]]:
    """`Team,Zoners` or `Street Cred: 3`. Any other line above the header is a title."""
    line, cells = row[0], [cell for cell in row[1] if cell]
    while cells:
        label, _, value = cells.pop(0).partition(":")
        if key := _TEAM_KEYS.get(keyword(label)):
            if value := value.strip() or (cells.pop(0) if cells else ""):
                yield line, key, value
        elif closest(label, ["street cred"]) and re.search("[0-9]", "".join((label, value, *cells[:1]))):
            raise BadInput(f'{name}:{line}  is "{label}" the Street Cred? Write it like this: Street Cred: 3')


def _values(columns: list[str], cells: list[str], where: str) -> dict[str, str]:
    values = {}
    for column, cell in zip_longest(columns, cells, fillvalue=""):
        if cell and not column:
            advice = "Give its column a heading, or put a cell that holds the separator in quotes"
            raise BadInput(f'{where}  "{cell[:80]}" stands under no heading. {advice}.')
        if cell and column != "notes" and (column in ("name", "team") or cell.lower() not in _NOTHING):
            values[column] = cell
    return values


def _with_unit(base: str, heading: str) -> str:
    """With a decimal point for a decimal comma, and the heading's unit where the cell has none."""
    base = re.sub(r"^(\d+),(\d{1,2})(?!\d)", r"\1.\2", base)
    unit = re.search(r"[ _(](mm|cm|in|inches)\)?$", heading.lower())
    return f"{base} {unit[1]}" if unit and base[-1].isnumeric() else base
