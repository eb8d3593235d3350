"""The rows above a spreadsheet's headings. Each gives keys of the file, or is a title, which is passed over."""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches

from ...constraints.errors import unknown
from ...constraints.words import keyword
from ...geometry.lengths import LENGTH_IN_TEXT
from .read import Row, Spreadsheet, heading_unit, heading_word

LINE_KEYS = ("notes", "roll_off", "steps_taken", "changes")  # each line of these has a row of its own
_TEXTS = ("title", "name", *LINE_KEYS)
_ABOUT_THE_FILE = (
    *("date", "author", "by", "player", "club", "event", "created", "exported", "generated", "source"),
    *("table", "round", "game", "version", "sep"),
)
_FIGURE = rf"(?!20\d\d$){LENGTH_IN_TEXT}"  # but not a year


@dataclass(frozen=True)
class Fact:
    """A key of the file itself. `places` are the cells of its row that it fills, with its label if it has one."""

    line: int
    key: str
    value: str
    unit: str | None
    places: tuple[int, ...]


def labelled(cell: str) -> tuple[str, str, str | None]:
    """Return the label, the value and the unit of `Board (cm): 76x56`."""
    label, value = [*re.split("[:=]", cell, maxsplit=1), ""][:2]
    return heading_word(label.lstrip("# ")), value.strip(), heading_unit(label)


def facts_in(row: Row, labels: Mapping[str, str]) -> Iterator[Fact]:
    """Parse `board,30,22`, `Board: 30x22`, or several such in one row."""
    found: list[tuple[str, list[str], str | None, list[int]]] = []
    for place, cell in ((place, cell) for place, cell in enumerate(row[1]) if cell):
        word, value, unit = labelled(cell)
        ends_a_text = found and found[-1][0] in _TEXTS and not value and place == len(row[1]) - 1
        if word in labels and not ends_a_text and (not found or found[-1][1]):
            found.append((labels[word], [value] if value else [], unit, [place]))
        elif found:
            found[-1][1].append(cell)
            found[-1][3].append(place)
    return (Fact(row[0], key, ", ".join(values), unit, tuple(places)) for key, values, unit, places in found if values)


def must_be_a_title(spreadsheet: Spreadsheet, row: Row, labels: Collection[str]) -> None:
    """Refuse these filled cells if they look like a key and its value."""
    line, cells = row[0], [cell[:400] for cell in row[1]]
    label, value = [*re.split("[:=]", cells[0], maxsplit=1), ""][:2]
    values = ([value.strip()] if value.strip() else []) + cells[1:]
    if not values or label.startswith("#") or keyword(label) in _ABOUT_THE_FILE:
        return
    in_two_cells = len(cells) == 2 and " " not in label
    has_figure = len(values) == 1 and re.fullmatch(_FIGURE, values[0].lower())
    if in_two_cells or has_figure or get_close_matches(keyword(label), labels, cutoff=0.75):
        raise spreadsheet.refusal(line, f"{unknown('key', label.strip(), labels)} Put a # before a title.")
