"""Plans for a table: the streets that its terrain lines up on, and the mix of terrain that suits them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np
import shapely

from ...constraints.metrics import TableMetrics
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Street
from ...constraints.model.table import Table
from ...geometry.shapes import Floats, Point, turned

StreetBox = tuple[float, float, float, float]  # least x, least y, most x, most y
_FAR = 500.0
_TOWN = {"building": 2.4, "corner": 3.0, "container": 2.4, "barrier": 1.7, "obstacle": 1.0}
_YARD = {"building": 0.8, "corner": 0.01, "container": 7.0, "barrier": 1.2, "obstacle": 0.9}


@dataclass(frozen=True)
class StreetPlan:
    """A plan of streets, which are upright boxes in its own frame. That is turned by `angle` about `origin`.

    `mix` weighs the kinds of terrain, and `pairing` is the chance that a container stands beside another. In a
    plan of rows, `doors` is the way that containers face, or the opposite way.
    """

    name: str
    streets: tuple[StreetBox, ...]
    angle: float = 0.0
    origin: Point = (0.0, 0.0)
    mix: Mapping[str, float] = field(default_factory=lambda: _TOWN)
    pairing: float = 0.5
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
        """Return each street by its centre line, cut off a little beyond the table."""
        streets = []
        for x0, y0, x1, y1 in self.streets:
            x, y = (x0 + x1) / 2, (y0 + y1) / 2
            ends = [(x0, y), (x1, y)] if x1 - x0 >= y1 - y0 else [(x, y0), (x, y1)]
            width = min(x1 - x0, y1 - y0)
            reach = table.board.outline.buffer(width if self.angle else 0, join_style="mitre")
            line = shapely.LineString(self.on_table(np.array(ends))).intersection(reach)
            if line.length > 1:
                (ax, ay), (bx, by) = np.round(shapely.get_coordinates(line), 2).tolist()
                streets.append(Street((ax, ay), (bx, by), width))
        return tuple(streets)


@dataclass(frozen=True)
class _Site:
    """The dry ground by its half sides, and dice that land on half inches. A symmetric plan has no offsets."""

    half: Point
    container: Point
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
    """Make a main road, and a side road that crosses it or joins it from each side in turn."""
    x, y = site.offset(site.half[0] / 3), site.offset(site.half[1] - 9.5)
    stagger = site.sign() * site.between(*((6, 9) if site.is_large else (3, 5))) * (site.rng.random() < 0.6)
    x, width = x / 2 if stagger else x, site.between(3, 3.5)
    arms = [_north_south(x + side * stagger, width, y, side * _FAR) for side in (-1, 1)]
    return StreetPlan(
        "crossroads", (_east_west(y, site.between(4, 4.5)), *(arms if stagger else [_north_south(x, width)]))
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
    """Make an open square, with streets that leave it like the sails of a windmill."""
    x = site.between(*((6.5, 8) if site.is_large else (5, 6.5)))
    y = site.between(*((5.5, 6.5) if site.is_large else (3.5, 4.5)))
    hand = site.sign()
    arms = [_east_west(side * hand * (y - 1.5), 3, 0, side * _FAR) for side in (-1, 1)]
    arms += [_north_south(-side * hand * (x - 1.5), 3, 0, side * _FAR) for side in (-1, 1)]
    return StreetPlan("plaza", ((-x, -y, x, y), *arms))


def _blocks(site: _Site) -> StreetPlan:
    """Make a grid of narrow streets."""

    def lines(half: float, block: float) -> list[float]:
        blocks = max(round((2 * half + 3) / (block + 3)), 2)
        pitch, shift = round(2 * (2 * half + 3) / blocks) / 2, site.offset(1)
        return [(n - blocks / 2) * pitch + shift for n in range(1, blocks)]

    streets = [_north_south(x, 3) for x in lines(site.half[0], site.between(7.5, 10.5))]
    return StreetPlan("blocks", (*streets, *(_east_west(y, 3) for y in lines(site.half[1], site.between(7.5, 10)))))


def _rows(site: _Site) -> StreetPlan:
    """Make rows of containers, one container deep, with their doors on the aisles."""
    depth = site.container[0]
    across = site.rng.random() < (0.7 if site.half[0] < 2 * site.half[1] else 0.5)
    half = site.half[0] if across else site.half[1]
    rows = max(int((2 * half - 0.5) // (depth + 2)), 1)
    aisle = site.between(2, 2.5) if rows * (depth + 2.5) <= 2 * half else 2.0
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
}
_TOWN_PLANS = ("crossroads", "avenue", "plaza", "blocks")


def choose_plan(table: Table, shelf_kinds: list[str], symmetric: bool, rng: np.random.Generator) -> StreetPlan:
    """Pick one of the scenario's plans, or else one that suits the kit: a shelf of containers makes a yard."""
    containers = shelf_kinds.count("container") * ("container" not in table.scenario.no_more)
    is_yard = containers > 2 * (shelf_kinds.count("building") + shelf_kinds.count("corner")) + 4
    names = table.scenario.plans or (("rows",) if is_yard else _TOWN_PLANS)
    dry = TableMetrics(table).dry_ground
    west, south, east, north = (table.board.outline if dry.is_empty else dry).bounds
    container = table.measures["container-length"], table.measures["container-width"]
    site = _Site(((east - west) / 2, (north - south) / 2), container, symmetric, rng)
    plan = _PLANS[names[rng.integers(len(names))]](site)
    mix = {kind: weight * rng.uniform(0.6, 1.4) for kind, weight in plan.mix.items()}
    mix["building"] *= 1.8 if site.is_large else 1.0  # a large table is quicker to build from large pieces
    return replace(plan, origin=(round((west + east) * 2) / 4, round((south + north) * 2) / 4), mix=mix)
