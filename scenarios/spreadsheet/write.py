"""A table or a kit written as CSV or TSV, and edits to such a text that keep all else, character for character."""

import csv
import io
import re
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.schema import COST_KEYS, Schema
from ..kit_file import KitSchema
from ..registry import files_of
from ..setups.file import setup_data, setup_in
from .cells import Holds, cell_text
from .pieces import keys_held, piece_model
from .read import LINE_KEYS, NOTHING, Spreadsheet

_LONGEST_CELL = 32_767  # what Excel and its like keep
_INSTEAD = "Write a .yaml or .json file instead."


def setup_spreadsheet(setup: Setup, path: Path) -> bytes:
    """Write a table as a spreadsheet of that name. It is read back first, so that nothing is lost unnoticed."""
    data = setup_data(setup)
    text = _csv_text(data, files_of(setup.game).setup_schema, path)
    try:
        read = setup_data(setup_in(text, path))
    except BadInput as error:
        raise BadInput(f"{path}  cannot hold this table, as it would not be read back. {_INSTEAD}\n{error}") from None
    for key in (key for key in {**data, **read} if data.get(key) != read.get(key)):
        raise BadInput(f"{path}  cannot hold this table's {key} exactly. {_INSTEAD}")
    return _encode_for_excel(text)


def kit_spreadsheet(data: Mapping[str, Any], path: Path) -> bytes:
    """Write a kit as a spreadsheet, from what `kit_data` gives."""
    return _encode_for_excel(_csv_text(data, KitSchema, path))


def _encode_for_excel(text: str) -> bytes:
    """Encode text as UTF-8, with the mark that Excel needs to tell it."""
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")


def _csv_text(data: Mapping[str, Any], model: type[Schema], path: Path) -> str:
    held, own = keys_held(model), keys_held(piece_model(model))
    rows = []
    for key, value in data.items():
        if key in LINE_KEYS:
            rows += [[key, cell_text(line, Holds.TEXT)] for line in value]
        elif key != "pieces":
            rows.append([key, cell_text(value, held[COST_KEYS.get(key, key)])])
    pieces = [_cells(piece, own) for piece in data["pieces"]]
    usual = [column for column in ("id", "kind", "name", "side", "tags", "x", "y") if column in own or "at" in own]
    columns = list(dict.fromkeys([*usual, *(column for cells in pieces for column in cells)]))
    rows += [[], columns, *([cells.get(column, "") for column in columns] for cells in pieces)]
    for row in (row for row in rows if any(len(cell) > _LONGEST_CELL for cell in row)):
        raise BadInput(f"{path}  cannot hold {row[0]}: a cell has at most {_LONGEST_CELL:,} characters. {_INSTEAD}")
    stream = io.StringIO()
    csv.writer(stream, delimiter="," if path.suffix.lower() == ".csv" else "\t").writerows(rows)
    return stream.getvalue()


def _cells(piece: Mapping[str, Any], held: Mapping[str, Holds]) -> dict[str, str]:
    cells = {key: cell_text(value, held[COST_KEYS.get(key, key)]) for key, value in piece.items() if key != "at"}
    return cells | dict(zip("xy", map(str, piece.get("at", ())), strict=False))


class CellEdits:
    """A row is known by its line. New rows get numbers below zero."""

    def __init__(self, spreadsheet: Spreadsheet, columns: list[str]) -> None:
        self.spreadsheet, self.columns = spreadsheet, list(columns)
        self._read = dict([*spreadsheet.above, (spreadsheet.line, spreadsheet.headings), *spreadsheet.rows])
        self._typed = {line: spreadsheet.typed_row(line)[1] for line in self._read}
        self._width = len(self._typed[spreadsheet.line])
        self._followers: dict[int, list[int]] = {}  # new rows, by the row that they follow; 0 is the top
        self._end = found[0] if (found := re.search(r"\r\n?|\n", spreadsheet.text)) else "\n"

    def cell(self, line: int, place: int) -> str:
        """Return a cell as it was read, before any change."""
        cells = self._read.get(line, [])
        return cells[place] if place < len(cells) else ""

    def under(self, line: int, column: str) -> str:
        cell = self.cell(line, self.columns.index(column)) if column in self.columns else ""
        return "" if cell.lower() in NOTHING else cell

    def filled(self, line: int, columns: Iterable[str]) -> list[str]:
        return [column for column in columns if self.under(line, column)]

    def put(self, line: int, place: int, text: str) -> None:
        """Set a cell. It keeps its quotes, and the spaces round it."""
        cells = self._typed[line]
        cells += [""] * (place + 1 - len(cells))
        old = cells[place].strip()
        if re.search(f'["\r\n{self.spreadsheet.separator}]', text) or (text and old.startswith('"')):
            text = '"' + text.replace('"', '""') + '"'
        cells[place] = cells[place].replace(old, text, 1) if old else cells[place] + text

    def fill(self, line: int, column: str, text: str) -> None:
        """Set a row's cell by its column. One that the spreadsheet lacks is added after the others."""
        if text and column not in self.columns:
            self.put(self.spreadsheet.line, len(self.columns), column)
            self.columns.append(column)
        if text or self.under(line, column):
            self.put(line, self.columns.index(column), text)

    def remove(self, line: int) -> None:
        self._typed[line] = []

    def add_above(self, cells: list[str]) -> None:
        """Add a row after the last one that is above the headings."""
        line = self.add_below(self.spreadsheet.above[-1][0] if self.spreadsheet.above else 0)
        self._typed[line] = []
        for place, cell in enumerate(cells):
            self.put(line, place, cell)

    def add_below(self, line: int | None) -> int:
        """Add an empty row after that one, or after the headings."""
        new = -len(self._typed)
        self._typed[new] = [""] * self._width
        self._followers.setdefault(self.spreadsheet.line if line is None else line, []).append(new)
        return new

    def text(self, even_rows: bool = False) -> str:
        """Return the changed text. `even_rows` gives every row below the headings as many cells as they have."""
        text, separator = self.spreadsheet.text, self.spreadsheet.separator
        parts, done = [row + self._end for row in self._rows_after(0, even_rows)], 0
        for line in self._read:
            start, cells = self.spreadsheet.typed_row(line)
            end = start + len(separator.join(cells))
            rows = ([self._row(line, even_rows)] if self._is_kept(line) else []) + self._rows_after(line, even_rows)
            parts += [text[done:start], self._end.join(rows)]
            done = end if rows else end + len(self._end) * text.startswith(self._end, end)
        return "".join([*parts, text[done:]])

    def _is_kept(self, line: int) -> bool:
        return any(cell.strip() for cell in self._typed[line])

    def _rows_after(self, line: int, even_rows: bool) -> list[str]:
        return [self._row(new, even_rows, line >= self.spreadsheet.line) for new in self._followers.get(line, [])]

    def _row(self, line: int, even_rows: bool, is_below: bool = False) -> str:
        """Join a row's cells. One that was as wide as the headings stays so."""
        cells, width = self._typed[line], len(self._typed[self.spreadsheet.line])
        was_full = line > 0 and len(self.spreadsheet.typed_row(line)[1]) == self._width
        if is_below or (line > self.spreadsheet.line and (even_rows or was_full)):
            cells = (cells + [""] * width)[:width]
        return self.spreadsheet.separator.join(cells)
