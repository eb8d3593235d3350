"""Plans for a table: the streets that its terrain lines up on, and the mix of terrain that suits them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

import numpy as np
import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Street
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...geometry.shapes import Floats, Point, turned
from .terrain_classes import TerrainClass, class_of, is_slim

StreetBox = tuple[float, float, float, float]  # least x, least y, most x, most y
_FAR = 500.0
Mix = Mapping[TerrainClass, float]
_SHORTEST_STREET, _WIDEST_STREET = 4.0, 5.0


def _mix(block: float, ruin: float, container: float, wall: float, low: float, area: float) -> Mix:
    weights = (block, container, ruin, wall, low, area)
    return dict(zip(TerrainClass, weights, strict=True))


_TOWN = _mix(block=2.4, ruin=3.4, container=2.4, wall=2.2, low=0.7, area=1.0)
_YARD = _mix(block=0.8, ruin=0.01, container=7.0, wall=1.6, low=0.7, area=0.3)
_WILD = _mix(block=2.5, ruin=1.5, container=0.5, wall=1.5, low=1.0, area=4.0)


@dataclass(frozen=True)
class StreetPlan:
    """A plan of streets, which are upright boxes in its own frame. That is turned by `angle` about `origin`.

    `mix` weighs the classes of terrain, and `pairing` is the chance that a container stands beside another. In a
    plan of rows, `doors` is the way that containers face, or the opposite way.
    """

    name: str
    streets: tuple[StreetBox, ...]
    angle: float = 0.0
    origin: Point = (0.0, 0.0)
    mix: Mix = field(default_factory=lambda: _TOWN)
    pairing: float = 0.25
    doors: float | None = None

    def on_table(self, points: Floats) -> Floats:
        return turned(points, self.angle) + self.origin

    def with_square_round(self, pieces: Sequence[Piece], margin: float) -> "StreetPlan":
        """Open the streets into a square round a building that the scenario puts in their way."""
        points = turned(np.vstack([piece.pose.vertices[0] for piece in pieces]) - self.origin, -self.angle)
        (x0, y0), (x1, y1) = (
            np.round((points.min(axis=0) - margin) * 4) / 4,
            np.round((points.max(axis=0) + margin) * 4) / 4,
        )
        covered = any(a <= x0 + 1 and b <= y0 + 1 and c >= x1 - 1 and d >= y1 - 1 for a, b, c, d in self.streets)
        return self if covered else replace(self, streets=((float(x0), float(y0), float(x1), float(y1)), *self.streets))

    def drawn(self, table: Table) -> tuple[Street, ...]:
        """Return each street by its centre line, cut off a little beyond the table and wherever a block closes it."""
        blocks = [p for p in table.placed() if p.is_a("solid") and not is_slim(p.form) and not p.form.wall]
        streets, built = [], shapely.union_all([block.shape.polygon for block in blocks])
        for x0, y0, x1, y1 in self.streets:
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            ends = [(x0, y), (x1, y)] if x1 - x0 >= y1 - y0 else [(x, y0), (x, y1)]
            width = min(x1 - x0, y1 - y0)
            reach = table.board.outline.buffer(width if self.angle else 0, join_style="mitre")
            line = shapely.LineString(self.on_table(np.array(ends))).intersection(reach)
            is_square = width > _WIDEST_STREET
            for part in shapely.get_parts(line if is_square else line.difference(built)):
                if part.length >= _SHORTEST_STREET:
                    (ax, ay), (bx, by) = np.round(shapely.get_coordinates(part)[[0, -1]], 2).tolist()
                    streets.append(Street((ax, ay), (bx, by), width))
        return tuple(streets)


@dataclass(frozen=True)
class _Site:
    """The dry ground by its half sides, and dice that land on half inches. A symmetric plan has no offsets."""

    half: Point
    container_length: float
    symmetric: bool
    rng: np.random.Generator

    def between(self, low: float, high: float) -> float:
        return round(self.rng.uniform(low, max(low, high)) * 2) / 2

    def offset(self, most: float) -> float:
        return 0.0 if self.symmetric else self.between(-most, most)

    def sign(self) -> int:
        return int(self.rng.choice((-1, 1)))

    @property
    def is_large(self) -> bool:
        return min(self.half) >= 14


def _east_west(y: float, width: float, start: float = -_FAR, end: float = _FAR) -> StreetBox:
    return min(start, end), y - width / 2, max(start, end), y + width / 2


def _north_south(x: float, width: float, start: float = -_FAR, end: float = _FAR) -> StreetBox:
    return x - width / 2, min(start, end), x + width / 2, max(start, end)


def _crossroads(site: _Site) -> StreetPlan:
    """Make a main road that bends round the middle of the table, with a side road at each bend."""
    x, y = site.between(*((6, 9) if site.is_large else (4, 6))), site.sign() * site.between(3.5, site.half[1] / 2.2)
    roads = [_east_west(side * y, 3, -side * (x + 1.5), side * _FAR) for side in (-1, 1)]
    return StreetPlan(
        "crossroads", (*roads, *(_north_south(side * x, 3, side * y, -side * y * _FAR) for side in (-1, 1)))
    )


def _avenue(site: _Site) -> StreetPlan:
    """Make a slanting avenue with side streets."""
    y, spacing = site.offset(1.5), site.between(*((7, 10) if site.is_large else (4, 6)))
    sides = (-1, 1)[:: site.sign()]
    if site.is_large:
        streets = [_north_south(x, 3) for x in (-spacing, spacing)]
    else:
        streets = [_north_south(x, 3, y, side * _FAR) for x, side in zip((-spacing, spacing), sides, strict=True)]
    return StreetPlan("avenue", (_east_west(y, 4), *streets), angle=site.sign() * float(site.rng.choice((30, 30, 45))))


def _plaza(site: _Site) -> StreetPlan:
    """Make a square with an island in it, and streets that leave it like the sails of a windmill."""
    x = site.between(*((7, 9) if site.is_large else (6, 7)))
    y = site.between(*((6, 7.5) if site.is_large else (5, 5.5)))
    hand = site.sign()
    arms = [_east_west(side * hand * (y - 1.5), 3, -side * x, side * _FAR) for side in (-1, 1)]
    arms += [_north_south(-side * hand * (x - 1.5), 3, -side * y, side * _FAR) for side in (-1, 1)]
    return StreetPlan("plaza", tuple(arms))


def _blocks(site: _Site) -> StreetPlan:
    """Make blocks like bricks in a wall: long streets, and alleys between them that never line up."""
    rows = max(round(site.half[1] * 2 / 10.5), 2) | 1
    pitch, brick = round(2 * (2 * site.half[1] + 2) / rows) / 2, site.between(10, 13)
    ys = [-_FAR, *((n - rows / 2) * pitch for n in range(1, rows)), _FAR]
    streets, count = [_east_west(y, 2) for y in ys[1:-1]], int(site.half[0] / brick) + 1
    for row, (south, north) in enumerate(pairwise(ys)):
        shift = brick / 2 if (row - rows // 2) % 2 == 0 else 0.0
        xs = [n * brick + shift for n in range(-count, count + 1)]
        streets += [_north_south(x, 2, south, north) for x in xs if abs(x) < site.half[0] - 4]
    return StreetPlan("blocks", tuple(streets))


def _natural(site: _Site) -> StreetPlan:
    """Make no streets: woods, rocks and hedges stand wherever they play best."""
    return StreetPlan("natural", (), mix=_WILD, pairing=0.0)


def _rows(site: _Site) -> StreetPlan:
    """Make rows of containers, one container deep, with their doors on the aisles."""
    depth = site.container_length
    across = site.rng.random() < (0.7 if site.half[0] < 2 * site.half[1] else 0.5)
    half = site.half[0] if across else site.half[1]
    rows = max(int((2 * half - 0.5) // (depth + 2)), 1)
    aisle = 2.0  # whole inches keep the kerbs on tape marks
    aisles = [(n - rows / 2) * (depth + aisle) for n in range(rows + 1)]
    lengthwise, crosswise = (_north_south, _east_west) if across else (_east_west, _north_south)
    streets = [lengthwise(position, aisle) for position in aisles]
    if (length := site.half[1] if across else site.half[0]) > 12:
        streets.append(crosswise(site.offset(length / 3), 3))
    return StreetPlan("rows", tuple(streets), mix=_YARD, pairing=0.75, doors=0.0 if across else 90.0)


_PLANS: dict[str, Callable[[_Site], StreetPlan]] = {
    "crossroads": _crossroads,
    "avenue": _avenue,
    "plaza": _plaza,
    "blocks": _blocks,
    "rows": _rows,
    "natural": _natural,
}
_TOWN_PLANS = ("crossroads", "plaza", "blocks")


def choose_plan(
    table: Table, shelf: Sequence[Piece], asked: str | None, symmetric: bool, rng: np.random.Generator
) -> StreetPlan:
    """Make the plan asked for, or else one of the scenario's, or else one that suits the game and the kit."""
    usual = ("natural",) if table.game.terrain == "natural" else _suiting(shelf)
    names = (asked,) if asked else table.scenario.plans or usual
    dry = TableMetrics(table).dry_ground
    west, south, east, north = (table.board.outline if dry.is_empty else dry).bounds
    containers = [p for p in (*table.pieces.values(), *shelf) if class_of(p) is TerrainClass.CONTAINER]
    depth = float(containers[0].form.extent[0]) if containers else 5.0
    site = _Site(((east - west) / 2, (north - south) / 2), depth, symmetric, rng)
    plan = _PLANS[names[int(rng.integers(len(names)))]](site)
    mix = {sort: weight * rng.uniform(0.7, 1.3) for sort, weight in plan.mix.items()}
    mix[TerrainClass.BLOCK] *= 1.8 if site.is_large else 1.0  # a large table is quicker to build from large pieces
    return replace(plan, origin=(round(west + east) / 2, round(south + north) / 2), mix=mix)


def _suiting(shelf: Sequence[Piece]) -> Sequence[str]:
    """Name the plans for a kit: a shelf of containers makes a yard, and one of woods and round rocks open country."""
    classes = [class_of(piece) for piece in shelf]
    built = classes.count(TerrainClass.BLOCK) + classes.count(TerrainClass.RUIN)
    if classes.count(TerrainClass.CONTAINER) > 2 * built + 4:
        return ("rows",)
    wild = sum(piece.is_a("area") or bool(piece.form.diameter) for piece in shelf)
    return ("natural",) if wild and 4 * wild >= len(shelf) else _TOWN_PLANS
