"""Where each piece of terrain and each token goes, as figures that can be read off a tape."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice, product

import numpy as np

from ..geometry.distances import box_gaps
from ..geometry.lengths import INCHES_PER
from ..geometry.shapes import Floats, Form, Point, Poses, turned
from .model.pieces import Piece
from .model.table import Table
from .words import id_order

_EDGES = ("WE", "SN")
_EXACT = 0.004  # inches: a file holds rounded numbers, and pieces that touch stand a hair apart
_MEETING = 1 / 64  # inches within which two corners are one
_UPRIGHT = 0.05  # degrees
_MOST_HOSTS = 8  # more than these touch one piece only in a heap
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

    A piece whose dot is on one of the `landmarks` of a piece that is already down stands `against` that, unmeasured.
    """

    piece: Piece
    dot: Point
    ring: Point | None
    figures: tuple[TapeFigure, ...]
    against: tuple[Piece, str] | None = None

    @property
    def is_centred(self) -> bool:
        return self.against is not None and self.against[1] == "centre"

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
    slanted = [placing for placing in placed if not placing.piece.form.diameter and not is_upright(placing.piece.angle)]
    return FigureCount(len(figures), share, len(slanted))


def farthest_corner(form: Form, mark: Floats) -> Floats:
    """Find where an outline has its ○, when its ● is at `mark`."""
    corners = np.array([at for at, _ in form.outer_corners])
    return corners[np.linalg.norm(corners - mark, axis=1).round(3).argmax()]


def _is_round(figure: TapeFigure, table: Table) -> bool:
    return figure.steps % (10 if table.units == "cm" else 8) == 0


def _step(table: Table) -> float:
    return INCHES_PER["mm"] if table.units == "cm" else 1 / 16


def is_upright(angle: float) -> bool:
    """Whether an angle is square to the table's edges, or very nearly."""
    return abs((angle + 45) % 90 - 45) < _UPRIGHT


def placings(table: Table) -> list[Placing]:
    """List each piece's figures in the order of building: terrain before tokens, and what is beneath first."""
    kinds = list(table.game.kinds)

    def order(piece: Piece) -> tuple[object, ...]:
        stage = not piece.is_a("terrain"), piece.is_a("ladder")  # a ladder may lean on the top of a stack
        return stage, len(table.beneath(piece)), kinds.index(piece.kind), id_order(piece.id)

    pieces = sorted((piece for piece in table.placed() if piece.kind != "model"), key=order)
    return _by_landmarks(_kept_legal([placing_of(piece, table) for piece in pieces], table), table)


def landmarks(host: Poses, radius: float) -> dict[str, Floats]:
    """Name the points that a piece gives by itself: its `centre`, an upright one's corners, a ruin's inner `angle`.

    A round piece of this radius touches the corner or the two legs, with its centre on the point.
    """
    if host.form.wall:
        return {"angle": host.placing(np.full((1, 2), host.form.wall + radius))[0, 0]} if radius else {}
    if not host.form.size:
        return {}
    points = {"centre": host.at[0]}
    for corner in host.vertices[0] if is_upright(host.angles[0]) else ():
        east, north = outwards = np.sign(corner - host.at[0])
        points[("N" if north > 0 else "S") + ("E" if east > 0 else "W")] = corner + outwards * radius / 2**0.5
    return points


def _by_landmarks(placed: list[Placing], table: Table) -> list[Placing]:
    """Set pieces by a landmark of earlier terrain, in place of their figures."""
    earlier: list[Placing] = []
    boxes = np.array([placing.piece.pose.bounds[0] for placing in placed]).reshape(-1, 4)
    for row, placing in enumerate(placed):
        gaps = box_gaps(boxes[row : row + 1], boxes[:row])[0]
        near = np.flatnonzero(gaps <= placing.piece.form.radius + _MEETING)[:_MOST_HOSTS]
        ways = (way for n in near.tolist() for way in _ways_by(earlier[n], placing.piece, table))
        earlier.append(next(ways, placing))
    return earlier


def _ways_by(down: Placing, piece: Piece, table: Table) -> Iterator[Placing]:
    """Yield the ways to set a piece by another. One that is set by a corner needs exact figures, so no error grows."""
    host, form = down.piece, piece.form
    is_square = form.size and piece.is_a("terrain") and is_upright(piece.angle)
    if not (form.diameter or is_square) or not host.is_a("terrain") or not _is_plain(host.id):
        return
    is_level = (host.supports, host.level) == (piece.supports, piece.level)
    is_sound = {
        "centre": piece.on_top_of == (host.id,) and not (piece.level or form.wall or down.is_centred),
        "angle": is_level,
    }
    is_exact = not down.against and all(abs(figure.error) < _EXACT for figure in down.figures)
    for name, point in landmarks(host.pose, form.radius).items():
        if is_sound.get(name, is_level and is_exact):
            dots = piece.pose.at if name == "centre" else piece.pose.vertices[0, : 1 if form.wall else None]
            for dot in dots[np.abs(dots - point).max(axis=1) < _MEETING / 2].tolist():
                yield Placing(piece, tuple(dot), None, (), (host, name))


def _is_plain(name: str) -> bool:
    """Whether an id is printed whole, and can be read back from among other words."""
    return len(name) <= 8 and name.isalnum()


def placing_of(piece: Piece, table: Table) -> Placing:
    """Find the easiest way to give a piece's place in tape figures."""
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
        elif form.size and not is_upright(piece.angle):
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
