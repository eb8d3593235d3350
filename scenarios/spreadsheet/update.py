"""A spreadsheet's table changed cell by cell. Its title, notes, separator, decimal mark and line ends stay."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.schema import COST_KEYS
from ...geometry.lengths import INCHES_PER, in_unit, parse_length, unit_named
from ..formats.yaml_update import by_identity, changed_keys, same
from ..registry import files_of
from ..setups.file import patch_and_read_back, setup_data, setup_in
from .cells import Holds, cell_text
from .pieces import FOR_ALL, PARTS, PieceSpreadsheet, keys_held, piece_model
from .read import LINE_KEYS, Fact
from .write import CellEdits, setup_spreadsheet

_TURN_OR_SHAPE = ("angle", "diameter", "size", "outline")
_TAPE_COLUMNS = ("tape", *PARTS["tape"])
# For each edge, the coordinate that its figure gives, and which way that grows.
_AXES = {"west": (0, 1), "east": (0, -1), "south": (1, 1), "north": (1, -1)}


def update_spreadsheet(text: str, path: Path, before: Setup, after: Setup) -> str:
    """Change the text of a spreadsheet that holds `before` as little as may be to hold `after`, and read it back."""

    def patch(even_rows: bool, text: str, now: Setup, number: int) -> str:
        table = _TableEdits(text, path, now, after.units)
        table.change(setup_data(now), setup_data(after), keep_tape=number < 2)
        return table.edits.text(even_rows)

    for even_rows in (False, True):  # short rows may put the new numbers in doubt
        with suppress(BadInput):
            alone = _standing_alone(text, path, before)
            if edited := patch_and_read_back(
                alone, before, after, partial(patch, even_rows), partial(setup_in, path=path)
            ):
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
        self.edits = CellEdits(self.source.spreadsheet, self.source.columns)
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
        facts, held = self.facts_of(key), self.file_keys.get(key, Holds.WORD)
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
                self.edits.add_above([key, cell_text(line, Holds.TEXT)])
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
                typed = self.source.reader.value(self.edits.under(line, edge), Holds.WORD, line, self._unit_of(edge))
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
        cell = self._lengths(value, self.edits.under(line, column), self._unit_of(column))
        is_point = column in ("at", "outline") and self.mark == "."
        self.edits.fill(line, column, cell.replace(" x ", ", ") if is_point else cell)

    def _unit_of(self, column: str) -> str | None:
        return self.source.units.get(column)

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
