"""What it would cost to put a group at each point of a lattice, for all the points at once.

Where a group may stand is a mask, and each aim is an array of the same shape. An aim that is a sum over boxes or
points is a product of two matrices, one for x and one for y. The lines of sight that a box would cut are found by
scan conversion: on each row, a line is cut over one interval of x, and the intervals are summed with a prefix sum.
"""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import combinations

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.ground import blocks_sight, random_pairs
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...geometry.distances import box_gaps
from ...geometry.paths import shorten_paths
from ...geometry.regions import even_points
from ...geometry.shapes import Floats, Mask, Poses, turned
from ...geometry.sight import Prism, cuts
from ...geometry.tape import to_marks
from .groups import Arrangement, Group, box_round, hair_between
from .streets import StreetPlan, count_overlaps, shared_lengths

_MOST_POINTS, _MOST_ROWS, _MOST_LINES = 12_000, 30, 500  # of the lattice, and what sight is worked out for
_MOST_KEPT = 100  # prospects, each of up to half a megabyte
_LINES, _ZONE_LINES, _ZONE_POINTS = 2000, 1200, 48
# Costs: of all lines being open, of all from zone to zone, and of a passage that is 1 under its limit.
_OPEN, _ZONE_TO_ZONE, _NARROW = 7000.0, 12_000.0, 20_000.0
_USUAL_AREA, _SPARE_PASSAGE = 660, 0.025
_COVER, _BARE, _REACH = 3.0, 0.025, 4.0  # ground is bare this far from terrain; its cost; and how far a piece helps
_ZONE_TAKEN, _ZONE_HARMLESS = 300.0, 0.14  # for the share of a zone that terrain takes, beyond what is harmless
_AT_A_KERB, _LINING = 24.0, 48.0  # rewards: for a front at a kerb, and for what is long and thin along it
_IN_A_STREET, _OUT_OF_PLACE = 20_000.0, 1000.0  # costs, for a piece that must stand and finds none of its own ground
# Costs of a vehicle: away from the kerb, and for each inch of it that is so near to a junction.
_MID_STREET, _ON_A_CROSSING, _CROSSING = 200.0, 400.0, 1.5
# Ground beyond the game's limit from terrain counts so many times more, once the mean distance is down to this.
_TOO_FAR, _SETTLED = 5.0, 3.0
_BARE_IN_THE_OPEN = 3.0  # bare ground counts so many times where no streets spread the terrain out
_LOW_AT_THE_RIM = 40.0  # for each inch by which it is too near
_ROOMIER = 0.35  # the power of a table's area by which bare ground may be wider
_WITH_GAPS = 0.8  # the share of lines that are cut by a group with gaps, such as a ruin
_LEAST_FLUSH = 3.0  # what is thinner than this looks mislaid on the rim
_LEAST_LINED = 0.45  # the share of a wall that must line a street: one arm of an L
_KERB = 0.45  # a piece this near to a kerb stands at it
_LEAST_ACROSS = 0.65  # the share of a roadblock that is in its street


@dataclass(frozen=True)
class _Effect:
    """What standing pieces do: the box that they keep to themselves, and the lines, ground and zones taken."""

    box: Floats
    solid: Floats  # the box round what cannot be crossed, as one row or none
    may_be_touched: bool
    cut: Mask
    distances: Floats
    zones_taken: Floats
    area: float


@dataclass(frozen=True)
class _Prospect:
    """What an arrangement would meet at each point, whatever else stands: the streets, the rim, zones and ground."""

    cost: Floats
    on_rim: Mask
    zones_taken: Sequence[Floats]
    nearness: list[Floats]  # to each point of the ground, along x and along y
    screen: Floats  # the box round what blocks sight, or none


class Fields:
    """The costs of the ground, as terrain comes and goes. No model or free token bears on them.

    An `open_share` is to be met from both sides; the game's own is only an upper limit. With no `aims`, sight and
    zones count for nothing.
    """

    def __init__(self, table: Table, plan: StreetPlan, open_share: float | None, aims: bool) -> None:
        metrics, board = TableMetrics(table), table.board
        self._table, self._plan, self._asked = table, plan, open_share
        self._bounds = plan.bounds_of(board.outline)
        area = float(np.prod(self._bounds[2:] - self._bounds[:2]))
        self.step = table.tape.coarse * np.ceil((area / _MOST_POINTS) ** 0.5 / table.tape.coarse)
        first, last = self._bounds.reshape(2, 2) / self.step
        self.xs, self.ys = (np.arange(np.floor(first[axis]), last[axis]) * self.step for axis in (0, 1))
        zones = list(metrics.deployment.zones.values()) if aims else []
        pairs = [(board.outline, board.outline, _LINES * aims)]
        facing = list(combinations(zones, 2))
        pairs += [(first, second, _ZONE_LINES // len(facing)) for first, second in facing]
        lines = [random_pairs(*pair) for pair in pairs]
        self._starts, self._ends = (np.vstack(ends).astype(np.float32) for ends in zip(*lines, strict=True))
        self._is_anywhere = np.arange(len(self._starts)) < len(lines[0][0])
        self._scale, self._correction = max(board.area / _USUAL_AREA, 1.0), 0.0
        self._zone_points = [np.tile(plan.to_frame(even_points(z.buffer(0.75), _ZONE_POINTS)), 2) for z in zones]
        self._harmless = np.array([_ZONE_HARMLESS + 0.5 * zone.area / board.area for zone in zones])
        spacing = max(2.0, (board.area / 300) ** 0.5)
        xs, ys = (np.linspace(0, side, int(side / spacing) + 1) for side in (board.width, board.height))
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        self._points = np.tile(plan.to_frame(points[shapely.intersects_xy(metrics.dry_ground, *points.T)]), 2)
        self._point_area = spacing**2
        self._flanks = [self._boxes_along(flank) for flank in (metrics.deployment.flanks or ()) if aims]
        self._effects: dict[Hashable, _Effect] = {}
        self._prospects: dict[Arrangement, _Prospect] = {}

    def _boxes_along(self, line: BaseGeometry) -> Floats:
        points = self._plan.to_frame(shapely.get_coordinates(line.segmentize(2) if self._plan.angle else line))
        return np.hstack([np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])])

    def _screens(self, piece: Piece) -> bool:
        return blocks_sight(piece) and piece.height >= self._table.measures["eye"] and not piece.supports

    def put(self, key: Hashable, pieces: Sequence[Piece], may_be_touched: bool = False) -> None:
        """Take note of pieces that stand together."""
        boxes, cut = self._plan.boxes(pieces), np.zeros(len(self._starts), bool)
        for piece in (piece for piece in pieces if len(cut) and self._screens(piece)):
            cut |= Prism(piece.pose, is_area=piece.is_a("area")).cuts(self._starts, self._ends)[0]
        solid = boxes[[piece.is_a("solid") for piece in pieces]]
        is_cover = pieces[0].is_a("terrain") and not pieces[0].is_water
        distances = box_gaps(self._points, boxes).min(axis=1) if is_cover else np.full(len(self._points), np.inf)
        near = [(box_gaps(points, boxes) < 0.5).any(axis=1) for points in self._zone_points]
        taken = np.array([is_cover * is_near.sum() / max(is_near.size, 1) for is_near in near])
        area = sum(piece.form.area for piece in pieces if piece.is_a("solid"))
        solid = box_round(solid)[None] if len(solid) else solid
        self._effects[key] = _Effect(box_round(boxes), solid, may_be_touched, cut, distances, taken, area)

    def lift(self, *keys: Hashable) -> None:
        for key in keys:
            self._effects.pop(key, None)

    def calibrate(self, table: Table) -> None:
        """Correct the sample by the report's larger one, where an open share must be met closely."""
        if self._asked is not None and (true := TableMetrics(table).sight.open_share) is not None:
            self._correction = true - self._open_share(self._open_lines())

    def _open_lines(self) -> Mask:
        return ~np.any([np.zeros(len(self._starts), bool), *(effect.cut for effect in self._effects.values())], axis=0)

    def _open_share(self, is_open: Mask) -> float:
        uncovered = max(1 - sum(effect.area for effect in self._effects.values()) / self._table.board.area, 0.05)
        return float(is_open[self._is_anywhere].mean()) / uncovered**2

    def costs(self, group: Group, anywhere: bool, has_twin: bool) -> Floats:
        """Cost each arrangement at each point: (arrangements, xs, ys). It is infinite where the group may not stand.

        A group that may go `anywhere` stands in a street if it must.
        """
        aims: dict[bytes, Floats] = {}
        found, bare = [], self._bareness()
        for way in group.arrangements:
            prospect = self._prospects.get(way) or self._prospect(way, group.template.stands, anywhere, has_twin)
            if len(self._prospects) < _MOST_KEPT:
                self._prospects[way] = prospect
            if (key := to_marks(np.append(prospect.screen, way.box), 2 * self.step).tobytes()) not in aims:
                aims[key] = self._ground_costs(prospect, bare)
                if len(prospect.screen) and len(self._starts):
                    opacity = _WITH_GAPS if way.pieces[0].form.wall or way.apart else 1.0
                    aims[key] += self._sight_costs(partial(self._count_cuts, prospect.screen, opacity))
            found.append(np.where(self._is_free(way, prospect.on_rim), aims[key] + prospect.cost, np.inf))
        return np.array(found)

    def _prospect(self, way: Arrangement, stands: Mapping[str, float], anywhere: bool, has_twin: bool) -> _Prospect:
        """Work out what stays the same while other groups move. It is a lane from the rim, or flush with it."""
        lane, box, shifts = self._table.measures["lane"], way.box, (self.xs, self.ys)
        cost = np.min([self._stand_costs(way, ground) + more for ground, more in stands.items()], axis=0)
        if anywhere:
            cost = np.minimum(cost, np.minimum(self._stand_costs(way, "lot") + _OUT_OF_PLACE, _IN_A_STREET))
        is_exact = not hair_between(way.pieces, self._table, bool(self._plan.angle))
        may_be_flush = is_exact and (box[2:] - box[:2]).min() >= _LEAST_FLUSH
        on_rim, screens = np.zeros(cost.shape, bool), way.boxes[[self._screens(piece) for piece in way.pieces]]
        for (inwards, depths), is_blank in zip(self._edges, way.blank_sides, strict=True):
            margin = depths + (box.reshape(2, 2) * inwards).min(axis=0).sum()
            flush = (np.abs(margin) < 1e-6) & (may_be_flush and is_blank)
            cost[(margin < lane - 1e-6) & ~flush] = np.inf
            on_rim |= flush
            if not len(screens):  # what is low is cover, which is of no use at the edge
                cost += _LOW_AT_THE_RIM * (_COVER - margin).clip(0)
        if has_twin:
            middle = 2 * self._plan.to_frame(self._table.board.centre) - box[:2] - box[2:]
            across, along = (np.abs(2 * shifts[n] - middle[n]) - (box[n + 2] - box[n]) < lane for n in (0, 1))
            cost[across[:, None] & along] = np.inf
        taken = [count_overlaps(*shifts, box, points, 0.5) / max(len(points), 1) for points in self._zone_points]
        for share in () if way.pieces[0].form.wall else taken:  # a block on the rim would cut a narrow zone in two
            cost[on_rim & (share > _ZONE_HARMLESS)] = np.inf
        gaps = (shared_lengths(shifts[axis], box, self._points, axis).clip(max=0) for axis in (0, 1))
        nearness = [np.exp(-((gap.astype(np.float32) / _REACH) ** 2)) for gap in gaps]
        return _Prospect(cost, on_rim, taken, nearness, box_round(screens) if len(screens) else screens.ravel())

    def _is_free(self, way: Arrangement, on_rim: Mask) -> Mask:
        """Find where it is a lane from all else. With no streets, a block may instead stand against one other."""
        others = np.array([effect.box for effect in self._effects.values()]).reshape(-1, 4)
        near = count_overlaps(self.xs, self.ys, way.box, others, self._table.measures["lane"])
        if len(self._plan.streets) or self._plan.angle or not way.may_touch or hair_between(way.pieces, self._table):
            return near == 0
        blocks = others[[effect.may_be_touched for effect in self._effects.values()]]
        across, along = shared_lengths(self.xs, way.box, blocks, 0), shared_lengths(self.ys, way.box, blocks, 1)
        meets = (np.abs(across) < 1e-6) @ (along > 0.45).T | (across > 0.45) @ (np.abs(along) < 1e-6).T
        return (near == 0) | ((near == 1) & meets & ~on_rim)  # on the rim as well, it could wall ground in

    @cached_property
    def _edges(self) -> list[tuple[Floats, Floats]]:
        """The way inwards from the table's west, south, east and north edge, and how far in each point is."""
        plan, far = self._plan, (self._table.board.width, self._table.board.height)
        inwards, starts = turned(np.vstack([np.eye(2), -np.eye(2)]), -plan.angle), plan.to_frame([(0, 0), far])
        return [
            (way, self.xs[:, None] * way[0] + self.ys * way[1] - start @ way)
            for way, start in zip(inwards, starts.repeat(2, axis=0), strict=True)
        ]

    def _street_area(self, box: Floats, which: Mask | slice = slice(None)) -> Floats:
        streets = self._plan.streets[which]
        return shared_lengths(self.xs, box, streets, 0).clip(0) @ shared_lengths(self.ys, box, streets, 1).clip(0).T

    def _frontage(self, box: Floats) -> Floats:
        """Measure how much of a box stands at a kerb, as a share of its longer side."""
        grown = box + _KERB * np.array([(-1, 0, 1, 0), (0, -1, 0, 1)])
        return (self._street_area(grown[0]) + self._street_area(grown[1])) / _KERB / (box[2:] - box[:2]).max()

    def _stand_costs(self, way: Arrangement, ground: str) -> Floats:
        """Cost how it stands to the streets: on a `lot`, lining its `verge`, at a `kerb` in a street, or `across`."""
        (length, depth), streets = way.box[2:] - way.box[:2], self._plan.streets
        if not len(streets):
            return np.zeros((len(self.xs), len(self.ys)))
        if ground in ("lot", "verge"):
            is_off = np.all([self._street_area(part) < 1e-4 for part in way.parts], axis=0)
            if ground == "lot":
                return np.where(is_off, -_AT_A_KERB * sum(self._frontage(p).clip(max=1.4) for p in way.parts), np.inf)
            lined = np.mean([self._frontage(box) for box in way.boxes], axis=0)
            return np.where(is_off & (lined >= _LEAST_LINED), -_LINING * lined, np.inf)
        parallel, lengthwise = self._plan.run_east == (length > depth), np.eye(2)[int(length <= depth)]
        along, across = (self._street_area(way.box, which) / min(length, depth) for which in (parallel, ~parallel))
        if ground == "kerb":
            wider = way.box + _KERB * np.concatenate([lengthwise - 1, 1 - lengthwise])
            longer = way.box + _CROSSING * np.concatenate([-lengthwise, lengthwise])
            at_kerb = self._street_area(wider, parallel) < np.prod(wider[2:] - wider[:2]) - 0.01
            cost = _ON_A_CROSSING * self._street_area(longer, ~parallel) / min(length, depth) + _MID_STREET * ~at_kerb
            return np.where((along > max(length, depth) - 0.001) & (across == 0), cost, np.inf)
        is_across = (across >= _LEAST_ACROSS * max(length, depth)) & (along == 0) & way.is_one_block
        return np.where(is_across, -_AT_A_KERB * across / max(length, depth), np.inf)

    def _bareness(self) -> Floats:
        """Cost each point of the ground by how far it is from all that stands."""
        distances = np.min([np.full(len(self._points), np.inf), *(e.distances for e in self._effects.values())], axis=0)
        distances = np.minimum(distances / self._scale**_ROOMIER, 10)
        bare = _BARE * self._point_area * np.maximum(distances - _COVER, 0) ** 2
        bare *= min(1.0, 12 * self._scale / max(bare.sum(), 1e-9)) if distances.mean() > 5 else 1.0
        if distances.mean() < _SETTLED:
            bare *= 1 + _TOO_FAR * (distances > self._table.game.ground.farthest)
        return bare.astype(np.float32) * (1 if len(self._plan.streets) else _BARE_IN_THE_OPEN)

    def _ground_costs(self, prospect: _Prospect, bare: Floats) -> Floats:
        """Reward the bare ground that it covers, and charge for the share of a zone that it takes."""
        cost = -(prospect.nearness[0] * bare) @ prospect.nearness[1].T
        for zone, taken in enumerate(prospect.zones_taken):
            before = sum(effect.zones_taken[zone] for effect in self._effects.values())
            cost += _ZONE_TAKEN * (np.maximum(taken + before - self._harmless[zone], 0) + 0.1 * taken)
        return cost

    def _sight_costs(self, count_cuts: Callable[[Mask], Floats]) -> Floats:
        """Cost the lines that would be left open. `count_cuts` says how many of some lines each pose would cut."""
        is_open, aims = self._open_lines(), self._table.game.ground
        anywhere, between = is_open & self._is_anywhere, is_open & ~self._is_anywhere
        uncut = 1 - count_cuts(anywhere) / max(int(anywhere.sum()), 1)
        share = (self._open_share(is_open) + self._correction) * uncut
        miss = np.maximum(share - aims.open_share, 0) if self._asked is None else 3 * np.abs(share - self._asked)
        left = (between.sum() - count_cuts(between)) / max(int((~self._is_anywhere).sum()), 1)
        return self._scale * (_OPEN * miss + _ZONE_TO_ZONE * np.maximum(left - aims.zone_to_zone, 0))

    def sight_costs(self, piece: Piece, poses: Poses) -> Floats:
        """Cost some poses of one piece by the lines that they would leave open."""
        if not len(self._starts) or not self._screens(piece):
            return np.zeros(len(poses))
        return self._sight_costs(lambda lines: cuts(poses, self._starts[lines], self._ends[lines]).sum(axis=1))

    def _count_cuts(self, box: Floats, opacity: float, lines: Mask) -> Floats:
        """Count which of these lines the box stands across, at each point. Many lines are stood in for by some."""
        rows, stride = np.flatnonzero(lines), -(-len(self.ys) // _MOST_ROWS)
        if not len(rows):
            return np.zeros((len(self.xs), len(self.ys)))
        some = rows[:_MOST_LINES]
        ends = np.array([self._plan.to_frame(points[some]) for points in (self._starts, self._ends)], np.float32)
        (x, y), (far_x, far_y) = np.where((ends[0, :, 1] < ends[1, :, 1])[:, None], ends, ends[::-1]).transpose(0, 2, 1)
        rise = np.maximum(far_y - y, 1e-4)
        ys = (self.ys[::stride, None] + (stride - 1) * self.step / 2).astype(np.float32)
        enters, leaves = (((ys + np.float32(side) - y) / rise).clip(0, 1) for side in box[1::2])
        row, line = np.nonzero(enters < leaves)
        first, last = (x[line] + (far_x - x)[line] * share[row, line] for share in (enters, leaves))
        columns = len(self.xs) + 1
        starts, stops = (
            row * columns + np.ceil((limit - self.xs[0]) / self.step).clip(0, columns - 1).astype(np.intp)
            for limit in (np.minimum(first, last) - box[2], np.maximum(first, last) - box[0])
        )
        steps = np.bincount(starts, minlength=len(ys) * columns) - np.bincount(stops, minlength=len(ys) * columns)
        counts = steps.reshape(-1, columns).cumsum(axis=1)[:, :-1] * (opacity * len(rows) / len(some))
        return counts.T.repeat(stride, axis=1)[:, : len(self.ys)]

    def narrowing(self, boxes: Floats, twins: bool = False) -> Floats:
        """Cost solid boxes by how far each would narrow the passage between two zones to below the game's limit.

        A box leaves its shortest way to one flank, over the gaps between others, plus that to the other flank.
        """
        if not self._flanks:
            return np.zeros(len(boxes))
        solids = np.vstack([np.empty((0, 4)), *(effect.solid for effect in self._effects.values())])
        base = self._table.measures["base"]

        def passable(first: Floats, second: Floats) -> Floats:
            return np.where((gaps := box_gaps(first, second)) < base, 0, gaps)

        between, to_solids, ways = passable(solids, solids), passable(boxes, solids), []
        for flank in self._flanks:
            lengths = np.full(len(solids), np.inf)
            shorten_paths(lengths, passable(solids, flank).min(axis=1), between)
            over_others = (to_solids + lengths).min(axis=1, initial=np.inf)
            ways.append(np.minimum(passable(boxes, flank).min(axis=1), over_others))
        width, passage = box_gaps(*self._flanks).min(), ways[0] + ways[1]
        if twins:  # the way from a flank may go on through the twin, which is as far from the other flank
            images = np.tile(2 * self._plan.to_frame(self._table.board.centre), 2) - boxes[:, [2, 3, 0, 1]]
            passage = np.minimum(passage, 2 * np.minimum(*ways) + passable(boxes, images).diagonal())
        return self._scale * _NARROW * np.maximum(self._table.game.ground.passage + _SPARE_PASSAGE - passage / width, 0)
