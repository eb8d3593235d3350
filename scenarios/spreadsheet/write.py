"""A table or a kit written as CSV or TSV, and such a file changed cell by cell, with all else kept as it was typed."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.schema import COST_KEYS, Schema
from ...geometry.lengths import INCHES_PER, in_unit, parse_length, unit_named
from ..formats.yaml_update import by_identity, changed_keys, same
from ..kit_file import KitSchema
from ..registry import files_of
from ..setups.file import patch_and_read_back, setup_data, setup_in
from .cells import Holds, cell_text
from .pieces import FOR_ALL, PARTS, PieceSpreadsheet, keys_held, piece_model
from .read import LINE_KEYS, NOTHING, Fact, Spreadsheet

_LONGEST_CELL = 32_767  # what Excel and its like keep
_INSTEAD = "Write a .yaml or .json file instead."
_TURN_OR_SHAPE = ("angle", "diameter", "size", "outline")
_TAPE_COLUMNS = ("tape", *PARTS["tape"])
# For each edge, the coordinate that its figure gives, and which way that grows.
_AXES = {"west": (0, 1), "east": (0, -1), "south": (1, 1), "north": (1, -1)}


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
            rows += [[key, cell_text(line, "text")] for line in value]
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


class _CellEdits:
    """Edits to a spreadsheet's text. A row is known by its line. New rows get numbers below zero."""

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
            is_kept = any(cell.strip() for cell in self._typed[line])
            rows = ([self._row(line, even_rows)] if is_kept else []) + self._rows_after(line, even_rows)
            parts += [text[done:start], self._end.join(rows)]
            done = end if rows else end + len(self._end) * text.startswith(self._end, end)
        return "".join([*parts, text[done:]])

    def _rows_after(self, line: int, even_rows: bool) -> list[str]:
        return [self._row(new, even_rows, line >= self.spreadsheet.line) for new in self._followers.get(line, [])]

    def _row(self, line: int, even_rows: bool, is_below: bool = False) -> str:
        """Join a row's cells. One that was as wide as the headings stays so."""
        cells, width = self._typed[line], len(self._typed[self.spreadsheet.line])
        was_full = line > 0 and len(self.spreadsheet.typed_row(line)[1]) == self._width
        if is_below or (line > self.spreadsheet.line and (even_rows or was_full)):
            cells = (cells + [""] * width)[:width]
        return self.spreadsheet.separator.join(cells)


def update_spreadsheet(text: str, path: Path, before: Setup, after: Setup) -> str:
    """Change the text of a spreadsheet that holds `before` as little as may be to hold `after`, and read it back."""

    def patch(even_rows: bool, text: str, now: Setup, number: int) -> str:
        table = _TableEdits(text, path, now, after.units)
        table.change(setup_data(now), setup_data(after), keep_tape=number < 2)
        return table.edits.text(even_rows)

    for even_rows in (False, True):  # short rows may put the new numbers in doubt
        with suppress(BadInput):
            alone, read = _standing_alone(text, path, before), partial(setup_in, path=path)
            if edited := patch_and_read_back(alone, before, after, partial(patch, even_rows), read):
                return edited
    setup_spreadsheet(after, path)  # which says why, if no spreadsheet can hold it
    raise BadInput(f"{path}  cannot take this change and keep its other cells. Write a .yaml or .json file instead.")


def _standing_alone(text: str, path: Path, setup: Setup) -> str:
    """Add rows for what options supplied."""
    data = setup_data(setup)
    with suppress(BadInput):
        if same(setup_data(setup_in(text, path)), data):
            return text
    table = _TableEdits(text, path, setup, setup.units)
    for key in (key for key in FOR_ALL if not table.facts_of(key)):
        table.set_key(key, data[key])
    return table.edits.text()


class _TableEdits:
    """Changes to the spreadsheet that holds `setup`. Lengths are given in `unit`."""

    def __init__(self, text: str, path: Path, setup: Setup, unit: str) -> None:
        model, self.unit, self.source = files_of(setup.game).setup_schema, unit, PieceSpreadsheet(text, str(path), "")
        measures = [*setup.game.measures, *setup.scenario.measures]
        document = self.source.document(model, setup.game.skills, measures, FOR_ALL)
        ids = [unicodedata.normalize("NFC", str(name)) for name in by_identity(document.data["pieces"])]
        self.lines: dict[str | int, int] = {name: document.lines["pieces", n] for n, name in enumerate(ids)}
        self.file_keys, self.piece_keys = keys_held(model), keys_held(piece_model(model))
        self.edits = _CellEdits(self.source.spreadsheet, self.source.columns)
        reader = self.source.reader
        self.mark = reader.decimal_mark or ("," if reader.separator == ";" else ".")

    def change(self, old: dict[str, Any], new: dict[str, Any], keep_tape: bool) -> None:
        old_keys, new_keys = self._by_label(old), self._by_label(new)
        for key in changed_keys(old_keys, new_keys):
            self.set_key(key, new_keys.get(key))
        olds, news = by_identity(old["pieces"]), by_identity(new["pieces"])
        for name in olds.keys() - news.keys():
            self.edits.remove(self.lines[name])
        for name, piece in news.items():
            line = self.lines[name] if name in olds else self.edits.add_below(max(self.lines.values(), default=None))
            self._change_piece(line, olds.get(name, {}), piece, keep_tape)

    def facts_of(self, key: str) -> list[Fact]:
        return [fact for fact in self.source.facts if fact.key == key]

    def _by_label(self, data: dict[str, Any]) -> dict[str, Any]:
        """Return the file's own keys. A measure is one too, unless the spreadsheet lists its measures in one cell."""
        keys = {key: value for key, value in data.items() if key not in ("pieces", "measures")}
        for name, length in data.get("measures", {}).items():
            if name in self.file_keys or (self.facts_of("measures") and not self.facts_of(name)):
                keys.setdefault("measures", {})[name] = length
            else:
                keys[name] = length
        return keys

    def set_key(self, key: str, value: Any) -> None:
        heading, key = key, COST_KEYS.get(key, key)
        facts, held = self.facts_of(key), self.file_keys.get(key, "word")
        is_length = key == "board" or key not in self.file_keys
        for fact in facts:
            label = re.sub(r"(?s)([:=]).+", r"\1", self.edits.cell(fact.line, fact.places[0]))
            for place in fact.places:
                self.edits.put(fact.line, place, "")
            if value is None or key in LINE_KEYS:
                continue
            cell = self._lengths(value, fact.value, fact.unit) if is_length else cell_text(value, held)
            if fact.line > self.source.spreadsheet.line:  # it is a column
                self.edits.put(fact.line, fact.places[0], cell)
            elif len(fact.places) == 1:
                self.edits.put(fact.line, fact.places[0], f"{label} {cell}")
            else:
                self.edits.put(fact.line, fact.places[0], label)
                self.edits.put(fact.line, fact.places[1], cell)
        if key in LINE_KEYS:
            for line in value or ():
                self.edits.add_above([key, cell_text(line, "text")])
        elif value is not None and not facts:
            self.edits.add_above([heading, self._lengths(value, "", None) if is_length else cell_text(value, held)])

    def _change_piece(self, line: int, old: Mapping[str, Any], new: Mapping[str, Any], keep_tape: bool) -> None:
        changed, taped = changed_keys(old, new), self.edits.filled(line, _TAPE_COLUMNS)
        if taped and "at" in changed and "at" in new and keep_tape and _is_slide(changed, taped):
            changed.remove("at")
            self._slide(line, taped, old["at"], new["at"])
        elif taped and ("tape" in taped or not {"at", *_TURN_OR_SHAPE}.isdisjoint(changed)) and changed:
            # Tape words may also say what a piece is on, and figures do not outlast a turn or a new shape.
            for column in taped:
                self.edits.fill(line, column, "")
            changed += [key for key in ("at", "angle", "on_top_of", "inside", "value", "tags") if key not in changed]
            old = {key: value for key, value in old.items() if key != "at"}
        for key in changed:
            if key in ("at", "size"):
                self._set_pair(line, key, old.get(key), new.get(key))
            elif key == "skills" and not self.edits.filled(line, ["skills"]):
                for skill in changed_keys(old.get(key, {}), new.get(key, {})):
                    self.edits.fill(line, skill, str(new.get(key, {}).get(skill, "")))
            elif key in ("diameter", "outline", "height") and key in new:
                self._set_lengths(line, key, new[key])
            elif key == "angle" and key in new:
                self.edits.fill(line, key, self._number(new[key]))
            else:
                column = COST_KEYS.get(key, key)
                cell = cell_text(new[key], self.piece_keys[column]) if key in new else ""
                self.edits.fill(line, column if column in self.source.columns else key, cell)

    def _slide(self, line: int, taped: list[str], old: list[float], new: list[float]) -> None:
        for edge in (edge for edge in taped if edge in _AXES):
            axis, sign = _AXES[edge]
            if step := sign * (new[axis] - old[axis]):
                cell, unit = self.edits.under(line, edge), self.source.units.get(edge)
                typed = self.source.reader.value(cell, "word", line, unit)
                self._set_lengths(line, edge, parse_length(typed, self.unit) / INCHES_PER[self.unit] + step)

    def _set_pair(self, line: int, key: str, old: list[float] | None, new: list[float] | None) -> None:
        """Set a position or a size in the cells that the row uses, or else in the columns that there are."""
        columns = self.edits.filled(line, [key, *PARTS[key]])
        if not new:
            for column in columns:
                self.edits.fill(line, column, "")
            return
        if not columns:
            old, parts = None, [part for part in PARTS[key] if part in self.edits.columns][:2]
            in_one = len(parts) < 2 and (key == "size" or key in self.edits.columns)
            columns = [key] if in_one else parts if len(parts) == 2 else list(PARTS[key])
        if columns == [key]:
            self._set_lengths(line, key, new)
            return
        for column, was, length in zip(columns, old or (None, None), new, strict=True):
            if was != length:
                self._set_lengths(line, column, length)

    def _set_lengths(self, line: int, column: str, value: Any) -> None:
        cell = self._lengths(value, self.edits.under(line, column), self.source.units.get(column))
        is_point = column in ("at", "outline") and self.mark == "."
        self.edits.fill(line, column, cell.replace(" x ", ", ") if is_point else cell)

    def _lengths(self, value: Any, typed: str, heading_unit: str | None) -> str:
        """Write a length, a pair or points, in the unit of what was `typed` there, or else of its heading."""
        if isinstance(value, list):
            between = "; " if isinstance(value[0], list) else " x "
            return between.join(self._lengths(part, typed, heading_unit) for part in value)
        own = re.search(r'(?i) ?(in|cm|mm|")$', typed)
        unit = (own and unit_named(own[1])) or heading_unit or self.unit
        number = in_unit(value * INCHES_PER[self.unit], unit, 6 if unit == self.unit else 8)
        return self._number(number) + (own[0] if own else "")

    def _number(self, number: float) -> str:
        text = f"{number:.8f}".rstrip("0").rstrip(".").replace(".", self.mark)
        return f"{text}0" if re.fullmatch(r"-?[12],\d{3}", text) else text  # 1,125 could be thousands


def _is_slide(changed: list[str], taped: list[str]) -> bool:
    """Whether the piece keeps its turn and shape, and each of its figures has a cell to itself."""
    return {*_TURN_OR_SHAPE}.isdisjoint(changed) and {"tape", "ring"}.isdisjoint(taped)
