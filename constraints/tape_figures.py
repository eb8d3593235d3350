"""Where each piece of terrain and each token goes, as figures that can be read off a tape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from ..geometry.lengths import INCHES_PER
from ..geometry.shapes import Floats, Form, Point, turned
from .model.pieces import Piece
from .model.table import Table
from .words import id_order

_EDGES = ("WE", "SN")
_EXACT = 0.004  # inches: a file holds rounded numbers, and pieces that touch stand a hair apart
_MEETING = 1 / 64  # inches within which two corners are one
_UPRIGHT = 0.05  # degrees
_MOST_FAULTS = 40  # a table with more is too far from legal for its rounding to matter


@dataclass(frozen=True)
class TapeFigure:
    """A distance from one edge, in whole steps of the tape. `error` is what rounding added to x or y, in inches."""

    edge: str
    steps: int
    error: float

    @property
    def axis(self) -> int:
        return int(self.edge in _EDGES[1])

    def other_way(self, step: float) -> "TapeFigure":
        """Round the figure up instead of down, or down instead of up."""
        shift = -1 if self.error > 0 else 1
        return TapeFigure(self.edge, self.steps + shift * (1 if self.edge in "WS" else -1), self.error + shift * step)


@dataclass(frozen=True)
class Placing:
    """Two figures fix the `dot`. Where words cannot say how the piece is turned, a third fixes the `ring`.

    A piece whose dot meets a corner of one that is already down stands `against` that, and has no figure.
    """

    piece: Piece
    dot: Point
    ring: Point | None
    figures: tuple[TapeFigure, ...]
    against: Piece | None = None

    def built(self) -> Piece:
        """Return the piece where these figures put it."""
        assert self.piece.at
        if self.against:
            return self.piece
        dot, turn = np.add(self.dot, [figure.error for figure in self.figures[:2]]), 0.0
        if self.ring:
            side, third = np.subtract(self.ring, self.dot), self.figures[2]
            laid, length = side.copy(), float(np.hypot(*side))
            laid[third.axis] = np.clip(self.ring[third.axis] + third.error - dot[third.axis], -length, length)
            laid[1 - third.axis] = np.copysign(np.sqrt(length**2 - laid[third.axis] ** 2), side[1 - third.axis])
            turn = float(np.degrees(np.arctan2(laid[1], laid[0]) - np.arctan2(side[1], side[0])))
        x, y = (dot + turned(np.subtract(self.piece.at, self.dot), turn)).tolist()
        return replace(self.piece, at=(x, y), angle=(self.piece.angle + turn) % 360)


@dataclass(frozen=True)
class FigureCount:
    """The tape figures on a sheet. `on_half_inches` is a share, of whole centimetres on a metric table."""

    figures: int
    on_half_inches: float | None  # None where there is no figure
    slanted_pieces: int


def count_figures(table: Table) -> FigureCount:
    """Count the figures that page 1 prints for the terrain and the tokens."""
    placed = placings(table)
    figures = [figure for placing in placed for figure in placing.figures]
    share = round(sum(_is_round(figure, table) for figure in figures) / len(figures), 3) if figures else None
    slanted = [placing for placing in placed if not placing.piece.form.diameter and not _is_upright(placing.piece)]
    return FigureCount(len(figures), share, len(slanted))


def farthest_corner(form: Form, mark: Floats) -> Floats:
    """Find where an outline has its ○, when its ● is at `mark`."""
    corners = np.array([at for at, _ in form.outer_corners])
    return corners[np.linalg.norm(corners - mark, axis=1).round(3).argmax()]


def _is_round(figure: TapeFigure, table: Table) -> bool:
    return figure.steps % (10 if table.units == "cm" else 8) == 0


def _step(table: Table) -> float:
    return INCHES_PER["mm"] if table.units == "cm" else 1 / 16


def _is_upright(piece: Piece) -> bool:
    return abs((piece.angle + 45) % 90 - 45) < _UPRIGHT


def placings(table: Table) -> list[Placing]:
    """List each piece's figures in the order of building: terrain before tokens, and what is beneath first."""
    kinds = list(table.game.kinds)

    def order(piece: Piece) -> tuple[object, ...]:
        stage = not piece.is_a("terrain"), piece.is_a("ladder")  # a ladder may lean on the top of a stack
        return stage, len(table.beneath(piece)), kinds.index(piece.kind), id_order(piece.id)

    pieces = sorted((piece for piece in table.placed() if piece.kind != "model"), key=order)
    return _joined(_kept_legal([placing_of(piece, table) for piece in pieces], table), table)


def _joined(placed: list[Placing], table: Table) -> list[Placing]:
    """Set upright terrain corner to corner with an earlier rectangle. That one has exact figures, so no error grows."""
    corners: dict[object, Piece] = {}
    joined = []

    def spot(at: Point | Floats, piece: Piece) -> object:
        return *np.round(np.divide(at, _MEETING)).tolist(), piece.supports, piece.level

    for placing in placed:
        piece = placing.piece
        if piece.is_a("terrain") and piece.form.size and _is_upright(piece):
            ways = _ways(piece, table)
            if way := next((way for way in ways if spot(way.dot, piece) in corners), None):
                placing = replace(way, figures=(), against=corners[spot(way.dot, piece)])
            elif not piece.form.wall and _is_plain(piece.id) and all(abs(f.error) < _EXACT for f in placing.figures):
                corners |= {spot(corner, piece): piece for corner in piece.pose.vertices[0]}
        joined.append(placing)
    return joined


def _is_plain(name: str) -> bool:
    """Whether an id is printed whole, and can be read back from among other words."""
    return len(name) <= 8 and name.isalnum()


def placing_of(piece: Piece, table: Table) -> Placing:
    return min(_ways(piece, table), key=lambda way: _cost(way, table))


def _figure(point: Floats, axis: int, table: Table) -> TapeFigure:
    """Measure a point from the nearer of the two edges."""
    span, step = (table.board.width, table.board.height)[axis], _step(table)
    far = bool(point[axis] > span / 2 + 1e-6)
    distance = float(span - point[axis] if far else point[axis])
    steps = round(distance / step)
    return TapeFigure(_EDGES[axis][far], steps, (steps * step - distance) * (-1 if far else 1))


def _ways(piece: Piece, table: Table) -> Iterator[Placing]:
    form, corners = piece.form, piece.pose.vertices[0]
    if form.outline:
        corners = piece.pose.placing(np.array([at for at, _ in form.outer_corners]))[0]
    for index, dot in enumerate(corners[:1] if form.wall else corners):
        figures, ring = (_figure(dot, 0, table), _figure(dot, 1, table)), None
        if form.outline:
            ring = piece.pose.placing(farthest_corner(form, form.outer_corners[index][0])[None])[0, 0]
        elif form.size and not _is_upright(piece):
            # The longer the side, the less an error in its far end turns the piece.
            ends = corners[[(index + 1) % len(corners), index - 1]]
            ring = ends[np.linalg.norm(ends - dot, axis=1).round(6).argmax()]
        if ring is not None:
            # Turning the piece moves the ring most across the side, so that is the way to measure.
            figures += (_figure(ring, int(np.abs(ring - dot).round(6).argmin()), table),)
        yield Placing(piece, tuple(dot.tolist()), None if ring is None else tuple(ring.tolist()), figures)


def _cost(placing: Placing, table: Table) -> tuple[float, ...]:
    """Rank a corner to measure to: on half inches, on quarter inches, needing no rounding, then near its edges."""
    first, second, *_ = placing.figures
    exact = max(abs(first.error), abs(second.error)) < _EXACT
    inches = table.units != "cm"
    return (
        not (exact and _is_round(first, table) and _is_round(second, table)),
        not (inches and exact and first.steps % 4 == second.steps % 4 == 0),
        inches and not exact,
        first.steps + second.steps,
    )


def _faults(placed: list[Placing], table: Table) -> set[tuple[str, tuple[str, ...]]]:
    built = table.with_pieces(placing.built() for placing in placed)
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only" and not rule.decided_by_list]
    return set(islice(((rule.id, found.pieces) for rule in rules for found in rule.violations(built)), _MOST_FAULTS))


def _kept_legal(placed: list[Placing], table: Table) -> list[Placing]:
    """Round a figure away from a limit where rounding two pieces towards it would take more than is forgiven."""
    rough = [index for index, placing in enumerate(placed) if any(abs(f.error) > _EXACT for f in placing.figures)]
    faults = _faults(placed, table) if rough else set()
    if not 0 < len(faults) < _MOST_FAULTS or not (faults := faults - (before := _faults([], table))):
        return placed
    for index in rough:
        placing = placed[index]
        if not any(placing.piece.id in ids or not ids for _, ids in faults):
            continue
        options = [(f, f.other_way(_step(table))) if abs(f.error) > _EXACT else (f,) for f in placing.figures]
        for figures in list(product(*options))[1:]:
            tried = [*placed[:index], replace(placing, figures=figures), *placed[index + 1 :]]
            if (left := _faults(tried, table) - before) < faults:
                placed, faults = tried, left
                break
    return placed
