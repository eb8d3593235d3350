"""A table or a kit as CSV or TSV: its own keys a row each, then a piece a row."""

import csv
import io
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from ...constraints.errors import BadInput
from ...constraints.model.setup import Setup
from ...constraints.schema import COST_KEYS, Schema
from ..kit_file import KitSchema
from ..registry import files_of
from ..setups.read import setup_in
from ..setups.write import setup_data
from .cells import Holds, cell_text
from .pieces import keys_held, piece_model
from .preamble import LINE_KEYS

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
    return _encoded(text)


def kit_spreadsheet(data: Mapping[str, Any], path: Path) -> bytes:
    """Write a kit as a spreadsheet, from what `kit_data` gives."""
    return _encoded(_csv_text(data, KitSchema, path))


def _encoded(text: str) -> bytes:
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
