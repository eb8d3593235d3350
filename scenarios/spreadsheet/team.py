"""A team as a spreadsheet saves it, turned into the data of a team file, with the line of each row."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from ...constraints.errors import BadInput, closest
from ...constraints.words import keyword
from ..formats.document import Document
from ..formats.yaml import Location
from .read import (
    NOTES,
    Row,
    Spreadsheet,
    heading_unit,
    heading_word,
    is_total,
    labelled,
    must_be_a_title,
    read_spreadsheet,
    refuse_split_decimals,
)

_TEAM_KEYS = {"team": "name", "team-name": "name", "street-cred": "street_cred"}
_LABELS = {**_TEAM_KEYS, "name": "name", "rewards": "rewards"}
_COLUMNS = {
    **{column: column for column in ("name", "rank", "eb", "base", "keywords", "count", "notes", "team")},
    **{"street-cred": "street-cred", "team-name": "team", "model": "name", "model-name": "name"},
    **{"type": "rank", "role": "rank", "cost": "eb", "eb-cost": "eb", "points": "eb", "pts": "eb", "base-size": "base"},
    **{"keyword": "keywords", "tags": "keywords", "qty": "count", "quantity": "count"},
    **{"free": "free", "gear": "gear", "gear-cost": "gear", "rewards": "rewards"},
}
_TICKS = ("x", "free", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}")


def team_document(text: str, name: str, skills: Mapping[str, str]) -> Document:
    """Read a team. `skills` has each word that may head a skill's column, with that skill."""
    known = {**_COLUMNS, **skills}
    spreadsheet = read_spreadsheet(text, name, known, "name", "name,rank,cost,base")
    headings = set(map(heading_word, spreadsheet.headings))
    if "kind" in headings and not {known.get(word) for word in headings} & {"rank", "eb"}:
        raise spreadsheet.refusal(spreadsheet.line, "this is a table or a kit, not a team, which has ranks and costs.")
    columns = spreadsheet.columns(known, ["name"])
    if "gear" in columns and not _holds_costs(spreadsheet, columns.index("gear")):
        columns[columns.index("gear")] = NOTES
    refuse_split_decimals(spreadsheet, columns, {"base": ()}, (), metric=False)
    facts = [fact for row in spreadsheet.above for fact in _facts_in(row, spreadsheet)]
    models: list[dict[str, Any]] = []
    lines: dict[Location, int] = {("models",): spreadsheet.line}
    for row in spreadsheet.rows:
        line, label = row[0], keyword(next(filter(None, row[1])).partition(":")[0])
        if label in ("street-cred", "rewards"):
            facts += _facts_in(row, spreadsheet)
            continue
        values = spreadsheet.cells(row, columns, ("name", "team"))
        if is_total(row) and "rank" not in values:
            continue
        facts += [(line, _TEAM_KEYS[key], values.pop(key)) for key in _TEAM_KEYS if key in values]
        if values:
            if "base" in values:
                values["base"] = _with_unit(values["base"], spreadsheet.headings[columns.index("base")])
            lines["models", len(models)] = line
            if values.get("free", "").lower() in _TICKS:
                values["free"] = "yes"
            scores = {skill: values.pop(skill) for skill in skills.values() if skill in values}
            models.append({**values, "skills": scores})
    data: dict[str, Any] = {"models": models}
    for line, key, value in facts:
        if data.setdefault(key, value).casefold() != value.casefold():
            cause = f'"{value}" differs from "{data[key]}" on line {lines[(key,)]}'
            raise BadInput(f"{name}:{line}  {cause}. A file holds one team, with one name and one Street Cred.")
        lines.setdefault((key,), line)
    return Document(name, data, lines)


def _holds_costs(spreadsheet: Spreadsheet, column: int) -> bool:
    """Whether a column has a number in it. One headed Gear may instead name the Gear, and is then a note."""
    return any(cell[:1].isdigit() for _, cells in spreadsheet.rows for cell in cells[column : column + 1])


def _facts_in(row: Row, spreadsheet: Spreadsheet) -> Iterator[tuple[int, str, str]]:
    """Parse `Team,Zoners` or `Street Cred: 3`. The rest of the row must be a title."""
    line, cells, title = row[0], [cell for cell in row[1] if cell], []
    while cells:
        word, value, _ = labelled(cell := cells.pop(0))
        if key := _LABELS.get(word):
            if value := value or (cells.pop(0) if cells else ""):
                yield line, key, value
        elif closest(word, ["street-cred"]) and re.search("[0-9]", "".join((cell, *cells[:1]))):
            raise spreadsheet.refusal(line, f'is "{cell[:80]}" the Street Cred? Write it like this: Street Cred: 3')
        else:
            title.append(cell)
    if title:
        must_be_a_title(spreadsheet, (line, title), _LABELS)


def _with_unit(base: str, heading: str) -> str:
    """Give a base a decimal point for its decimal comma, and the heading's unit where it has none."""
    base = re.sub(r"^(\d+),(\d{1,2})(?!\d)", r"\1.\2", base)
    unit = heading_unit(heading)
    return f"{base} {unit}" if unit and base[-1].isnumeric() else base
