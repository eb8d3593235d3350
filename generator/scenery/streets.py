"""A table's streets, which are laid first and round whatever the scenario fixes. What lies between them is lots.

No street runs straight across the table, since that would be one long line of sight. Plans are drawn by dice until
one keeps off the fixed pieces and leaves a lot for the largest group.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import partial

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Street
from ...constraints.model.table import Table
from ...geometry.distances import box_gaps, boxes_of
from ...geometry.shapes import Floats, Form, Mask, Point, Poses, turned
from ...geometry.tape import to_marks
from .groups import Arrangement, part_played

_NARROW, _WIDE = 3.5, 4.0  # a street on a small table and on a large one: a car, and a lane beside it
_SHALLOWEST_LOT, _SHORTEST_STREET, _LONGEST_ON_A_LOT = 4.5, 4.5, 10.5
_USEFUL_LOT = 6.5  # deep enough for a ruin: a shallower one tends to stay bare
_TRIES, _MOST_CROSSED = 50, 3
_ACROSS, _JOG = 0.3, 0.28  # the share of main roads that run the short way, and of a road that comes before its jog
# For each plan with streets, the share of the ground at which no further side road is added.
_STREET_SHARES = {"crossroads": 0.2, "avenue": 0.22, "plaza": 0.0, "blocks": 0.3, "rows": 0.18}
_AT_A_KERB, _LINING = 120.0, 120.0  # rewards: for a front at a kerb, and for what is long and thin along it
_MID_STREET, _ON_A_CROSSING = 1000.0, 100.0  # costs of a vehicle: off the kerb, and for each inch of it in a junction
_KERB = 0.45  # a piece this near to a kerb stands at it
_LEAST_LINED = 0.45  # the share of a wall that must line a street: one arm of an L
LARGE_GROUND = 1000  # square inches, from which there is room for larger streets and groups


@dataclass(frozen=True)
class StreetPlan:
    """A plan by its name. Its frame is the table's, turned by `angle` about `origin`.

    Each of the `streets` is an upright box in that frame: west, south, east and north.
    """

    name: str
    angle: float = 0.0
    origin: Point = (0.0, 0.0)
    streets: Floats = field(default_factory=lambda: np.empty((0, 4)))

    def to_frame(self, points: ArrayLike) -> Floats:
        return turned(np.subtract(points, self.origin), -self.angle) + self.origin if self.angle else np.asarray(points)

    def to_table(self, poses: Poses) -> Poses:
        """Return poses of the frame as they stand on the table."""
        if not self.angle:
            return poses
        return Poses(poses.form, turned(poses.at - self.origin, self.angle) + self.origin, poses.angles + self.angle)

    def boxes(self, pieces: Sequence[Piece]) -> Floats:
        """Return the box round each piece, in the frame."""
        turn = -self.angle
        poses = (Poses(p.form, self.to_frame(p.pose.at), p.angle + turn) if turn else p.pose for p in pieces)
        return np.vstack([np.empty((0, 4)), *map(boxes_of, poses)])

    def bounds_of(self, ground: BaseGeometry) -> Floats:
        """Return the box round some ground, in the frame."""
        corners = self.to_frame(shapely.get_coordinates(ground))
        return np.concatenate([corners.min(axis=0), corners.max(axis=0)])

    @property
    def run_east(self) -> Mask:
        """Which streets run along x."""
        return self.streets[:, 2] - self.streets[:, 0] > self.streets[:, 3] - self.streets[:, 1]

    def stand_costs(self, way: Arrangement, ground: str, xs: Floats, ys: Floats) -> Floats:
        """Cost how a group stands at each x and y: on a `lot`, lining a `verge`, or in a street at its `kerb`."""
        if not len(self.streets):
            return np.zeros((len(xs), len(ys)))

        def area(box: Floats, which: Mask | slice = slice(None)) -> Floats:
            streets = self.streets[which]
            return shared_lengths(xs, box, streets, 0).clip(0) @ shared_lengths(ys, box, streets, 1).clip(0).T

        def frontage(box: Floats) -> Floats:
            """Measure how much of a box stands at a kerb, as a share of its longer side."""
            widened = box + _KERB * np.array([(-1, 0, 1, 0), (0, -1, 0, 1)])
            return sum(map(area, widened)) / _KERB / max(box[2:] - box[:2])

        if ground in ("lot", "verge"):
            is_off = np.all([area(part) < 1e-4 for part in way.parts], axis=0)
            if ground == "lot":
                return np.where(is_off, -_AT_A_KERB * sum(frontage(p).clip(max=1.4) for p in way.parts), np.inf)
            lined = np.mean([frontage(box) for box in way.boxes], axis=0)
            return np.where(is_off & (lined >= _LEAST_LINED), -_LINING * lined, np.inf)
        length, depth = way.box[2:] - way.box[:2]
        parallel, is_across = self.run_east == (length > depth), np.tile([length <= depth, length > depth], 2)
        along, on_a_crossing = (area(way.box, which) / min(length, depth) for which in (parallel, ~parallel))
        # In a junction it needs an unbroken kerb at one side, and so stands in no street's mouth.
        beside = np.tile(way.box.reshape(2, 2), 2) + _KERB * np.array([(-1, -1, -0.9, -0.9), (0.9, 0.9, 1, 1)])
        at_kerb = np.any([area(np.where(is_across, side, way.box)) == 0 for side in beside], axis=0)
        is_parked = (along > max(length, depth) - 0.001) & (at_kerb | (on_a_crossing == 0))
        return np.where(is_parked, _ON_A_CROSSING * on_a_crossing + _MID_STREET * ~at_kerb, np.inf)

    def is_built_on(self, table: Table) -> bool:
        """Whether a building, ruin or container stands in a street, as a scenario's rules may force one to."""
        ground = [piece for piece in table.placed() if piece.is_a("terrain") and not piece.supports]
        built = [piece for piece in ground if part_played(piece, table) in ("building", "ruin", "container")]
        return bool((box_gaps(self.boxes([p for p in built if p.is_a("solid")]), self.streets) < -0.01).any())

    def drawn(self, table: Table) -> tuple[Street, ...]:
        """Return each street by its centre line, as a setup holds it: from edge or junction to edge or junction."""
        streets, outline = [], table.board.outline
        for (west, south, east, north), along_x in zip(self.streets.tolist(), self.run_east, strict=True):
            x, y, width = (west + east) / 2, (south + north) / 2, min(east - west, north - south)
            ends = self.to_table(Poses(Form(), [(west, y), (east, y)] if along_x else [(x, south), (x, north)])).at
            inwards = (ends[::-1] - ends) * width / 2 / np.linalg.norm(ends[1] - ends[0])
            ends = ends + inwards * shapely.contains_xy(outline, *ends.T)[:, None]
            line = shapely.LineString(ends).intersection(outline.buffer(width * bool(self.angle), join_style="mitre"))
            if line.length:
                start, end = map(table.tape.round_point, shapely.get_coordinates(line)[[0, -1]])
                streets.append(Street(start, end, table.tape.round_size(width)))
        return tuple(streets)


def choose_plan(
    table: Table, shelf: Sequence[Piece], asked: str | None, kept: Sequence[Street], rng: np.random.Generator
) -> StreetPlan:
    """Pick the plan asked for, or the scenario's, or one that suits the kit. It has no streets but those `kept`."""
    names = (asked,) if asked else table.scenario.plans or _suiting(shelf, table)
    name, origin = names[int(rng.integers(len(names)))], to_marks(table.board.centre, table.tape.coarse).tolist()
    angle = float(rng.choice((-45, -30, 30, 45))) if name == "avenue" else 0.0
    if not kept:
        return StreetPlan(name, angle, (origin[0], origin[1]))
    east, north = np.subtract(kept[0].end, kept[0].start)
    plan = StreetPlan(name, round(float(np.degrees(np.arctan2(north, east)))) % 90, (origin[0], origin[1]))
    strips = [shapely.LineString([one.start, one.end]).buffer(one.width / 2, cap_style="square") for one in kept]
    return replace(plan, streets=np.array([plan.bounds_of(strip) for strip in strips if strip.area]).reshape(-1, 4))


def _suiting(shelf: Sequence[Piece], table: Table) -> Sequence[str]:
    """Name the plans for a kit: containers make a yard, and woods or very large pieces have no streets."""
    ground = defaultdict[str, float](float)
    for piece in shelf:
        is_large = piece.form.extent.max() > _LONGEST_ON_A_LOT
        ground["large" if is_large else part_played(piece, table)] += piece.form.spanned.area
    built = ground["building"] + ground["ruin"] + ground["vehicle"]
    if table.game.terrain == "natural" or built + ground["container"] <= ground["large"] + ground["nature"]:
        return ("natural",)
    if ground["container"] > 2 * built + 50:
        return ("rows",)
    return ("crossroads", "blocks", "plaza") if table.board.area > LARGE_GROUND else ("crossroads",)


def lay_streets(
    plan: StreetPlan, table: Table, dry: BaseGeometry, largest: list[Floats], symmetric: bool, rng: np.random.Generator
) -> StreetPlan:
    """Give a plan streets that leave a lot for a box of each of the `largest` sizes, or else no streets."""
    if plan.name not in _STREET_SHARES or not dry.area:
        return plan
    solid = [p for p in table.placed() if p.is_a("terrain") and not p.is_water and not p.supports]
    fixed = plan.boxes([piece for piece in solid if piece.form.extent.min() > 1.5 or piece.form.wall])
    thin = plan.boxes([piece for piece in solid if piece.form.extent.min() <= 1.5])
    if len(corners := plan.boxes([piece for piece in solid if piece.form.wall])) == 2:  # they outline one building
        fixed = np.vstack([fixed, [*corners[:, :2].min(axis=0), *corners[:, 2:].max(axis=0)]])
    site = _Site(plan.bounds_of(dry), fixed, thin, table.tape.coarse, symmetric, rng, is_large=dry.area > LARGE_GROUND)
    area = float(np.prod(site.bounds[2:] - site.bounds[:2]))
    # The others are for where the plan's own streets cannot get round what is fixed.
    own = [site.plaza] * 2 if plan.name == "plaza" else [partial(site.main_road, _USEFUL_LOT), site.main_road]
    others = [site.main_road, site.plaza] * site.is_large + [site.street_corners]
    for number in range(_TRIES):
        streets = (own[number >= _TRIES // 5] if number < _TRIES * 0.6 else others[number % len(others)])()
        if len(streets) and site.is_clear(streets):
            wish = 1 - number / _TRIES  # each try asks for less
            streets = site.with_side_roads(streets, wish * _STREET_SHARES[plan.name] * area)
            if all(site.has_lot_for(size + wish * table.measures["lane"], streets) for size in largest):
                return replace(plan, streets=streets)
    return plan


def _turn_over(boxes: Floats) -> Floats:
    """Swap x and y."""
    return boxes[..., [1, 0, 3, 2]]


@dataclass(frozen=True)
class _Site:
    """The dry ground and what is fixed on it, as boxes, with dice that land on the tape's marks."""

    bounds: Floats
    fixed: Floats
    thin: Floats  # fixed too, but a street may cross a row of these
    step: float
    symmetric: bool
    rng: np.random.Generator
    is_large: bool

    @property
    def width(self) -> float:
        return float(to_marks(_WIDE if self.is_large or self.symmetric else _NARROW, self.step))

    def _between(self, low: float, high: float) -> float:
        return float(to_marks(self.rng.uniform(low, max(low, high)), self.step))

    def _twins(self, boxes: Floats) -> Floats:
        return np.tile(self.bounds[:2] + self.bounds[2:], 2) - boxes[..., [2, 3, 0, 1]]

    def is_clear(self, streets: Floats) -> bool:
        crossed = (box_gaps(streets, self.thin) < 0).sum(axis=1)
        return bool((box_gaps(streets, self.fixed) > -0.01).all() and (crossed <= _MOST_CROSSED).all())

    def main_road(self, depth: float = _SHALLOWEST_LOT) -> Floats:
        """Make a road from edge to edge, with lots of this depth. It takes two bends, so as never to run straight."""
        size, width = self.bounds[2:] - self.bounds[:2], self.width
        is_across = self.rng.random() < _ACROSS and size[0] < 2 * size[1]
        west, south, east, north = _turn_over(self.bounds) if is_across else self.bounds
        spare = north - south - 2 * width - 1.5  # for the two outer lots, and for widening the jog
        if spare < 2 * 2.5 or east - west < 4 * width:
            return np.empty((0, 4))
        least = min(max(depth, 0.2 * (north - south)), spare / 2)
        low = self._between(south + least, south + (spare / 2 if self.symmetric else spare - least))
        high = self._between(low + width + 1.5, north - least - width)
        x = self._between(west + _JOG * (east - west), east - _JOG * (east - west) - width)
        if self.symmetric:
            x, high = (west + east - width) / 2, south + north - low - width
        first, second = (low, high)[:: self.rng.choice((-1, 1))]
        # A bend looks less pointless as a junction, so the jog mostly runs on to one edge.
        ends = [(low, high + width), (south, high + width), (low, north)]
        start, end = ends[0 if self.symmetric else self.rng.choice(3, p=(0.2, 0.4, 0.4))]
        jog = x, start, x + width, end
        streets = np.array([(west, first, x + width, first + width), jog, (x, second, east, second + width)])
        return _turn_over(streets) if is_across else streets

    def street_corners(self) -> Floats:
        """Make a street that bends round a corner lot, and so keeps off the centre."""
        (west, south, east, north), width = self.bounds, self.width
        x = self._between(west + 0.55 * (east - west), east - _SHALLOWEST_LOT - width)
        y = self._between(south + _SHALLOWEST_LOT, north - 1.6 * _SHALLOWEST_LOT - width)
        streets = np.array([(x, y, east, y + width), (x, y, x + width, north)])
        if self.rng.random() < 0.5:
            streets[:, [1, 3]] = south + north - streets[:, [3, 1]]
        both = np.array([streets, self._twins(streets)])
        return both.reshape(-1, 4) if self.symmetric else self.rng.choice(both)

    def plaza(self) -> Floats:
        """Make a ring round an island, and streets that leave it like a windmill's sails. A small table has two."""
        (west, south, _, north), width = self.bounds, self.width
        middle, least = (self.bounds[:2] + self.bounds[2:]) / 2, (4.5, 3.5) if self.is_large else (3.0, 3.0)
        half = np.array([self._between(side, side + 1.5 * self.rng.random()) for side in least])
        if len(near := self.fixed[box_gaps(self.fixed, np.tile(middle, 2)[None])[:, 0] < 4]):
            half = np.maximum(half, np.abs(near.reshape(-1, 2) - middle).max(axis=0))
        x, y = np.floor((middle - half) / self.step + 1e-6) * self.step - width
        if x - west < _SHALLOWEST_LOT or y - south < 3:
            return np.empty((0, 4))
        far_x, far_y = 2 * middle - (x, y)
        arms = np.array([(west, y, far_x, y + width), (far_x - width, south if self.is_large else y, far_x, far_y)])
        streets = np.vstack([arms, self._twins(arms)])
        if self.rng.random() < 0.5:
            streets[:, [1, 3]] = south + north - streets[:, [3, 1]]
        return streets

    def with_side_roads(self, streets: Floats, area: float) -> Floats:
        """Add side roads, each from a street to the edge or to the next street, until the streets have this area."""
        for _ in range(_TRIES):
            sides = streets[:, 2:] - streets[:, :2]
            if sides.prod(axis=1).sum() - (len(streets) - 1) * self.width**2 >= area:
                break
            row = self.rng.choice(len(streets), p=sides.prod(axis=1) / sides.prod(axis=1).sum())
            view = _turn_over if sides[row, 0] < sides[row, 1] else np.asarray
            road = view(self._side_road(view(streets), row, view(self.bounds)))
            roads = np.vstack([road, self._twins(road)]) if self.symmetric else road
            if self.is_clear(roads) and (len(roads) < 2 or box_gaps(roads[:1], roads[1:])[0, 0] > _SHALLOWEST_LOT):
                streets = np.vstack([streets, roads])
        return streets

    def _side_road(self, streets: Floats, row: int, bounds: Floats) -> Floats:
        """Make a road that leaves a street which runs east, unless it would leave too shallow a lot beside it."""
        (west, south, east, north), width, is_north = streets[row], self.width, self.rng.random() < 0.5
        x = self._between(max(west, bounds[0] + _SHALLOWEST_LOT), min(east, bounds[2] - _SHALLOWEST_LOT) - width)
        met = streets[(streets[:, 0] <= x) & (streets[:, 2] >= x + width)]
        if is_north:
            road = x, south, x + width, met[met[:, 1] > north, 3].min(initial=bounds[3])
        else:
            road = x, met[met[:, 3] < south, 1].max(initial=bounds[1]), x + width, north
        alike = streets[streets[:, 2] - streets[:, 0] < streets[:, 3] - streets[:, 1]]
        is_apart = (box_gaps(np.array([road]), alike) >= _SHALLOWEST_LOT + 1.5).all()
        return np.array([road] if is_apart and road[3] - road[1] >= width + _SHORTEST_STREET else []).reshape(-1, 4)

    def has_lot_for(self, size: Floats, streets: Floats) -> bool:
        """Whether a box of this size fits off the streets, one way round or the other."""
        for sides in (size, size[::-1]):
            xs, ys = (np.arange(self.bounds[n], self.bounds[n + 2] - sides[n] + 0.01, self.step) for n in (0, 1))
            if (count_overlaps(xs, ys, np.array([0, 0, *sides]), np.vstack([streets, self.fixed])) == 0).any():
                return True
        return False


def count_overlaps(xs: Floats, ys: Floats, box: Floats, others: Floats, gaps: Floats | float = 0.0) -> Floats:
    """Count the others to which a box is nearer than its gap, when it is moved by each x and y: (xs, ys)."""
    across, along = (shared_lengths(shifts, box, others, axis) + gaps > 1e-6 for axis, shifts in enumerate((xs, ys)))
    return across.astype(np.float32) @ along.T.astype(np.float32)


def shared_lengths(shifts: Floats, box: Floats, others: Floats, axis: int) -> Floats:
    """Measure how much of one axis a box shares with each other, for each shift. A gap counts as less than none."""
    low, high = shifts[:, None] + box[axis], shifts[:, None] + box[axis + 2]
    return np.minimum(high, others[:, axis + 2]) - np.maximum(low, others[:, axis])
