"""A move as the page asks for it, dragged or typed, and the measurements that are shown round the piece."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from typing_extensions import TypedDict

from ...constraints.errors import BadInput, BadOption
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.tape_figures import Placing, placing_of
from ...geometry.shapes import Point, turned
from ...geometry.squares import middle_of, squares_in
from ...geometry.tape import TAPES
from ...output.pages.layout import Frame
from ...output.sections.tape_text import reading, tape_text
from ...scenarios.formats.document import Document
from ...scenarios.setups.file import setup_data, setup_from
from ..registry import editing_for
from . import snapping
from .fields import cause_words, mapping_at
from .game_editing import path_of
from .player_view import PlayerView
from .requests import MoveRequest
from .snapping import first_square, is_solid_ground, on_grid, settle_on_terrain

_FARTHEST_SNAP = 0.5  # inches
_PLACE = ("at", "angle", "on_top_of", "inside", "level")


def _place_by_tape(piece: Piece, setup: Setup, words: str) -> Piece:
    """Put a piece where its tape figures say, as a file's reader would."""
    if not words.strip():
        raise BadOption("tape", "type two figures, such as W 6, S 8.")
    entry = mapping_at(data := setup_data(setup), "pieces", piece.id)
    for key in ("at", "angle"):
        entry.pop(key, None)
    entry["tape"] = words.strip()
    try:
        read = setup_from(Document("", data)).by_id[piece.id]
    except BadInput as error:
        raise BadOption("tape", cause_words(error, setup).removeprefix(f"tape of {piece.id}: ")) from None
    return replace(piece, at=TAPES[setup.units].round_point(read.pose.at[0]), angle=read.angle)


def _on_square(piece: Piece, setup: Setup, name: str | None, ground: BaseGeometry) -> Piece:
    """Put a piece on the square of this name, which must be on that ground. With no name, it keeps its own."""
    squares = {setup.square_name(middle): middle for middle in map(middle_of, squares_in(ground))}
    name = setup.square_name(first_square(piece)) if name is None else name.replace(" ", "").upper()
    if name not in squares:
        first, *_, last = squares
        raise BadOption("square", f'there is no square "{name}" here. They run from {first} to {last}.')
    shift = np.subtract(squares[name], first_square(piece))
    return replace(piece, at=TAPES["sq"].round_point(piece.pose.at[0] + shift))


@dataclass(frozen=True)
class PlannedMove:
    """A move that is worked out. `piece` is as it will be, and the `riders` keep their places on it."""

    piece: Piece
    riders: frozenset[str]
    frame: Frame

    def made(self, setup: Setup) -> Setup:
        start, end = setup.by_id[self.piece.id], self.piece
        assert end.at
        turn, moved = end.angle - start.angle, [replace(start, **{key: getattr(end, key) for key in _PLACE})]
        for rider in (piece for piece in setup.pieces if piece.id in self.riders):
            at = end.pose.at[0] + turned(rider.pose.at[0] - start.pose.at[0], turn)
            angle = rider.angle if rider.form.diameter else round((rider.angle + turn) % 360, 3)
            moved.append(replace(rider, at=TAPES[setup.units].round_point(at), angle=angle))
        return editing_for(setup.game).move_piece(setup.with_pieces(moved), end.id, end.at, end.angle, self.frame.floor)


def plan_move(seen: PlayerView, asked: MoveRequest, locked: set[str]) -> PlannedMove:
    """Work out where a dragged or typed move puts a piece, and what goes with it."""
    (piece, frame), setup = seen.placed(asked.id), seen.known
    if not seen.piece(asked.id).at:  # it lies beside another piece, and the game finds the nearest
        return PlannedMove(replace(piece, at=seen.spot(asked.to)[0]) if asked.to else piece, frozenset(), frame)
    # A locked piece that is only set against this one is left behind.
    riders = (seen.riders(piece, set_against=not asked.free) - locked) | seen.riders(piece, set_against=False)
    units = setup.units
    others = [other for other in setup.pieces if other.at and other.id != piece.id and other.id not in riders]
    table, exact = seen.verdict.table, asked.free and units != "sq"
    if asked.turn or asked.angle is not None:
        piece = snapping.turned_about_middle(piece, _angle(piece, asked, units, exact))
        at = on_grid(piece, units) if units == "sq" else TAPES[units].round_point(piece.pose.at[0])
        piece = replace(piece, at=at)
    if asked.to:
        at, frame = seen.spot(asked.to)
        piece = snapping.kept_in_sight(replace(piece, at=at), _reachable(seen, frame))
        reach = min(asked.reach / frame.scale, _FARTHEST_SNAP)
        at = snapping.snap(piece, _in_the_way(piece, others, table), setup.board, units, reach)
        piece = replace(piece, at=TAPES[units].round_point(piece.pose.at[0]) if exact else at)
    elif asked.steps:
        at = snapping.nudge(piece, asked.steps, _in_the_way(piece, others, table), setup.board, units)
        piece = snapping.kept_in_sight(replace(piece, at=at), _reachable(seen, frame))
    elif asked.tape is not None:
        piece = _place_by_tape(piece, setup, asked.tape)
        if not shapely.intersects_xy(setup.board.outline, *piece.pose.middles[0]):
            raise BadOption("tape", "that place is off the table.")
    elif asked.square is not None or asked.floor is not None:
        frame = frame if asked.floor is None else seen.frame_on(asked.floor)
        piece = _on_square(piece, setup, asked.square, frame.ground)
    if units != "sq":
        piece = settle_on_terrain(piece, others, table)
    return PlannedMove(piece, riders, frame)


def _reachable(seen: PlayerView, frame: Frame) -> BaseGeometry:
    """Find where a piece's middle may go. On squares, that is no farther out than the middle of the last one."""
    return frame.ground.buffer(-0.5 * (seen.known.units == "sq"))


def _angle(piece: Piece, asked: MoveRequest, units: str, exact: bool) -> float:
    if asked.angle is not None:
        return asked.angle
    step = 1.0 if exact else snapping.turn_step(units)
    return float(np.round((piece.angle + asked.turn) / step) * step)


def _in_the_way(piece: Piece, others: list[Piece], table: Table) -> list[Piece]:
    """List what a piece can bump into: not what it stands on, and for terrain no model or token."""
    if piece.is_a("open") or table.units == "sq":
        return []
    hosts = {host.id for host in table.beneath(settle_on_terrain(piece, others, table))}
    small = not piece.is_a("terrain")
    return [o for o in others if o.id not in hosts and (is_solid_ground(o) or (small and not o.is_a("terrain")))]


def measurements(piece: Piece, setup: Setup, table: Table, frame: Frame) -> dict[str, Any]:
    """Describe a piece's position, bands and tape figures."""
    bands = _bands(piece, table, frame)
    if table.units == "sq":
        square = setup.square_name(first_square(piece))
        return {"square": square, "floor": frame.floor, "bands": bands, "tape": [], "words": ""}
    lines, figures = tape_lines(placing_of(piece, table), table, frame), tape_text(piece, table)
    return {"bands": bands, "tape": lines, "figures": figures, "words": f"Tape ({table.units}): {figures}"}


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


TapeLine = TypedDict("TapeLine", {"from": Point, "to": Point, "words": str})


def tape_lines(placing: Placing, table: Table, frame: Frame) -> list[TapeLine]:
    """Lay each of a piece's tape figures on the drawing, from its edge of the table."""
    lines: list[TapeLine] = []
    for figure, (x, y) in zip(placing.figures, (placing.dot, placing.dot, placing.ring or placing.dot), strict=False):
        edge = {"W": (0, y), "E": (table.board.width, y), "S": (x, 0), "N": (x, table.board.height)}[figure.edge]
        lines.append({"from": frame.point(edge), "to": frame.point((x, y)), "words": reading(figure, table)})
    return lines
