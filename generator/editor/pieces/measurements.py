"""What is shown round the selected piece: its tape figures, as the sheet gives them, and its colour bands."""

from typing import Any

from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup
from ....constraints.model.table import Table
from ....constraints.tape_figures import TapeFigure, placing_of
from ....geometry.lengths import in_unit
from ....output.map.table import Frame
from ....output.sections.tape_text import reading, tape_text
from ..outlines import path_of
from .snapping import first_square


def measurements(piece: Piece, setup: Setup, table: Table, frame: Frame) -> dict[str, Any]:
    assert piece.at
    position = [f"{in_unit(length, table.units, 3):g}" for length in piece.at]
    square = {"square": setup.square_name(first_square(piece)), "floor": frame.floor} if table.units == "sq" else {}
    return {"at": position, **square, "bands": _bands(piece, table, frame), **_tape(piece, table, frame)}


def _bands(piece: Piece, table: Table, frame: Frame) -> list[dict[str, Any]]:
    board = frame.box.outline
    return [
        {
            "words": table.distance_words(name),
            "colour": measure.colour,
            "path": path_of(frame.placed(piece.shape.grown(table.measures[name]).polygon).boundary.intersection(board)),
        }
        for name, measure in table.game.measures.items()
        if measure.colour
    ]


def _tape(piece: Piece, table: Table, frame: Frame) -> dict[str, Any]:
    if table.units == "sq":
        return {"tape": [], "words": ""}
    placing = placing_of(piece, table)
    points = (placing.dot, placing.dot, placing.ring)
    lines = [_line(figure, at, table, frame) for figure, at in zip(placing.figures, points, strict=False) if at]
    figures = tape_text(piece, table)
    return {"tape": lines, "figures": figures, "words": f"Tape ({table.units}): {figures}"}


def _line(figure: TapeFigure, at: tuple[float, float], table: Table, frame: Frame) -> dict[str, Any]:
    x, y = at
    edge = {"W": (0, y), "E": (table.board.width, y), "S": (x, 0), "N": (x, table.board.height)}[figure.edge]
    return {"from": frame.point(edge), "to": frame.point(at), "words": reading(figure, table)}
