"""What it would cost to put a group at each point of a lattice, for all the points at once.

Where a group may stand is a mask, and each aim is an array of the same shape. An aim that is a sum over boxes or
points is a product of two matrices, one for x and one for y. The lines of sight that a box would cut are found by
scan conversion: on each row, a line is cut over one interval of x, and the intervals are summed with a prefix sum.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property, lru_cache, partial
from itertools import combinations, compress
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray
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
from .groups import Arrangement, Group, box_round, hair_between, part_played
from .streets import StreetPlan, count_overlaps, shared_lengths

_MOST_POINTS, _MOST_ROWS, _MOST_LINES = 12_000, 30, 300  # of the lattice, and what sight is worked out for
_MOST_KEPT = 100  # prospects, each of up to half a megabyte
_LINES, _ZONE_LINES, _ZONE_POINTS = 2000, 1200, 48
_FLANK_LINES = 35  # more along each edge, where a clear shot takes few lines and is the first that a player sees
_LONG_LINES = 200  # and straight down the length of a town, for the same reason
# Costs: of all lines being open, of all between zones, of either where none face, and of a passage 1 under its limit.
_OPEN, _ZONE_TO_ZONE, _ANY, _NARROW = 25_000.0, 160_000.0, 32_000.0, 700_000.0
_FEW_LINES = 0.2  # while more are open from zone to zone, each counts for less, since later groups will cut them too
_USUAL_AREA, _SPARE_PASSAGE = 660, 0.035
_COVER, _BARE, _REACH = 2.0, 0.3, 3.0  # ground is bare this far from terrain; its cost; and how far a piece helps
_OUTSKIRTS, _BAREST = 5.0, 10.0  # so near to an edge, ground may be barer; and the distance past which all is alike
_BARE_STREET, _TO_PARK = 1.5, 20.0  # the cost of a street far from traffic, and how many times that counts in parking
_ZONE_TAKEN, _ZONE_HARMLESS = 600.0, 0.14  # for the share of a zone that terrain takes, beyond what is harmless
_IN_A_STREET, _OUT_OF_PLACE = 1e5, 4000.0  # costs, for a piece that must stand and finds none of its own ground
# Too far is this much past the game's limit, or this far where a side must cross. It costs so much, below this mean.
_SLACK, _VOID, _TOO_FAR, _SETTLED = 0.9, 4.3, 2000.0, 3.0
_RIM, _LOW_AT_THE_RIM = 3.0, 200.0  # the cost of low cover there; in a town, a spare piece stays on the shelf instead
_ONE_SIDED, _WASTED = 2500.0, 5000.0  # costs: for each inch that a bridge is nearer to one zone; of a waste on the rim
_SLOT, _IN_A_SLOT = 2.0, 450.0  # a narrower gap costs so much: at the rim, or for each square inch that it lacks
_ROOMIER = 0.35  # the power of a table's area by which bare ground may be wider
_LEAST_FLUSH = 2.25  # what is thinner than this looks mislaid on the rim
_CHOKING, _SOME_COVER = 9000.0, 0.07  # the cost for the share of a strip that terrain takes, beyond what is welcome
_MOST_FOR_ONE, _MOST_FOR_ALL = 0.17, 0.25  # the share of a strip that one spare block may take, and all together
_MIDDLE, _BARE_MIDDLE = 0.63, 5.0  # its reach, as a share of the way to the rim; and what more bare ground counts there
DOORSTEP, _EXPOSED = 1.5, 2.5  # how far a zone counts beyond its line, and open ground round a spot
_FACING_AWAY = 3000.0  # the cost of a ruin that is open to the rim, or turns its back on a strip
_Rows = NDArray[np.intp]


class _Effect(NamedTuple):
    """What standing pieces do: the box that they keep to themselves, and the lines, ground and zones taken."""

    box: Floats
    solid: Floats  # the box round what cannot be crossed, as one row or none
    may_be_touched: bool
    cut: Mask
    distances: Floats
    zones_taken: Floats
    area: float
    is_traffic: bool


class _Prospect(NamedTuple):
    """What an arrangement would meet at each point, whatever else stands: the streets and the rim."""

    cost: Floats
    on_rim: Mask
    screen: Floats  # the box round what blocks sight, or none


class Fields:
    """The costs of the ground, as terrain comes and goes. No model or free token bears on them.

    An `open_share` is to be met from both sides; the game's own is only an upper limit. With no `aims`, sight and
    zones count for nothing. Where the terrain `is_ample`, a spare group stays on the shelf rather than choke a zone.
    """

    def __init__(self, table: Table, plan: StreetPlan, open_share: float | None, aims: bool, is_ample: bool) -> None:
        metrics, board = TableMetrics(table), table.board
        self._table, self._plan, self._asked, self.is_ample = table, plan, open_share, is_ample
        bounds = plan.bounds_of(board.outline)
        area = float(np.prod(bounds[2:] - bounds[:2]))
        self.step = table.tape.coarse * np.ceil((area / _MOST_POINTS) ** 0.5 / table.tape.coarse)
        first, last = bounds.reshape(2, 2) / self.step
        self.xs, self.ys = (np.arange(np.floor(first[axis]), last[axis]) * self.step for axis in (0, 1))
        self._stride = -(-len(self.ys) // _MOST_ROWS)
        zones = list(metrics.deployment.zones.values()) if aims else []
        pairs = [(board.outline, board.outline, _LINES * aims)]
        facing = list(combinations(zones, 2))
        pairs += [(first, second, _ZONE_LINES // len(facing)) for first, second in facing]
        flanks = (metrics.deployment.flanks or ()) if aims else ()
        self._has_midfield = aims and sum(zone.area for zone in zones) < board.area / 2
        edges = shapely.buffer(flanks, table.measures["lane"]) if self._has_midfield and open_share is None else ()
        pairs += [(zones[0] & edge, zones[1] & edge, _FLANK_LINES) for edge in edges]
        lines = [random_pairs(*pair) for pair in pairs]
        ys = np.linspace(_RIM, board.height - _RIM, _LONG_LINES if len(edges) and len(plan.streets) else 0)
        lines.append((np.c_[np.zeros_like(ys), ys], np.c_[np.full_like(ys, board.width), ys]))
        self._starts, self._ends = (np.vstack(ends).astype(np.float32) for ends in zip(*lines, strict=True))
        ends = np.array([plan.to_frame(self._starts), plan.to_frame(self._ends)], np.float32)
        self._rising = np.where((ends[0, :, 1] < ends[1, :, 1])[:, None], ends, ends[::-1]).transpose(0, 2, 1)
        self._is_anywhere = np.arange(len(self._starts)) < len(lines[0][0])
        self._scale, self._correction = max(board.area / _USUAL_AREA, 1.0), 0.0
        doorsteps = [even_points(zone.buffer(DOORSTEP) & board.outline, _ZONE_POINTS) for zone in zones]
        self._zone_points = [np.tile(plan.to_frame(points), 2) for points in doorsteps]
        self._harmless = np.array([_ZONE_HARMLESS + 0.5 * zone.area / board.area for zone in zones])
        # A tight zone is too shallow to share with the terrain of a town, and one along the rim is a strip.
        is_roomy, rim = self._has_midfield and len(zones) < 3 and len(plan.streets), board.outline.boundary
        self._is_tight = [is_roomy and zone.area < 2 * zone.length for zone in zones]
        self._is_strip = np.logical_and(self._is_tight, rim.intersects(zones))
        strips = shapely.get_parts(shapely.union_all(list(compress(zones, self._is_strip))).buffer(-0.1).segmentize(1))
        self._strips = np.vstack([np.empty((0, 4)), *map(self._boxes_along, shapely.get_rings(strips))])
        spacing = max(2.0, (board.area / 300) ** 0.5)
        xs, ys = (np.linspace(0, side, int(side / spacing) + 1) for side in (board.width, board.height))
        points = np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)
        points = points[shapely.intersects_xy(metrics.dry_ground, *points.T)]
        self._points = np.tile(plan.to_frame(points), 2)
        inland = np.minimum(points, (board.width, board.height) - points)
        self._cover = _COVER + (_OUTSKIRTS - inland).clip(0).sum(axis=1) / 2
        self._middle = np.exp(-(((points / board.centre - 1) / _MIDDLE) ** 2).sum(axis=1))
        at_home = shapely.union_all(zones).dwithin(shapely.points(points), 1) & bool(flanks and self._has_midfield)
        self._in_play = (1 + self._middle) * ~at_home * (inland.clip(2, 4) / 4).prod(axis=1)
        self._in_street = (box_gaps(self._points, plan.streets) < 0.3).any(axis=1)
        # Bare ground counts for less with no aims to weigh against it, and in wide country, which is laid for sight.
        self._bare_cost = _BARE * spacing**2 / (3 if not aims else 1 if len(plan.streets) or self._scale == 1 else 1.5)
        is_crossed = ~at_home & (self._cover <= _COVER + _OUTSKIRTS / 2) & bool(len(edges) and self._scale == 1)
        is_crossed &= shapely.intersects_xy(shapely.union_all(zones).convex_hull, *points.T)
        farthest = table.game.ground.farthest + _SLACK if board.area <= np.prod(table.game.board) else np.inf
        self._limits = np.where(is_crossed, _VOID, farthest)
        self._flanks = [self._boxes_along(flank) for flank in flanks]
        self._effects: dict[Hashable, _Effect] = {}
        self._prospects: dict[Arrangement, _Prospect] = {}
        self._ground_met, self._effect_of = lru_cache(_MOST_KEPT)(self._meet_ground), lru_cache(self._work_out_effect)

    def _boxes_along(self, line: BaseGeometry) -> Floats:
        points = self._plan.to_frame(shapely.get_coordinates(line.segmentize(2) if self._plan.angle else line))
        return np.hstack([np.minimum(points[:-1], points[1:]), np.maximum(points[:-1], points[1:])])

    def _screens(self, piece: Piece) -> bool:
        return blocks_sight(piece) and piece.height >= self._table.measures["eye"] and not piece.supports

    def put(self, key: Hashable, pieces: Sequence[Piece], may_be_touched: bool = False) -> None:
        """Take note of pieces that stand together."""
        self._effects[key] = self._effect_of(tuple(pieces), may_be_touched)

    def _work_out_effect(self, pieces: Sequence[Piece], may_be_touched: bool) -> _Effect:
        boxes, cut = self._plan.boxes(pieces), np.zeros(len(self._starts), bool)
        for piece in (piece for piece in pieces if len(cut) and self._screens(piece)):
            cut |= Prism(piece.pose, is_area=piece.is_a("area")).cuts(self._starts, self._ends)[0]
        solid = boxes[[piece.is_a("solid") for piece in pieces]]
        is_cover = pieces[0].is_a("terrain") and not pieces[0].is_water
        distances = box_gaps(self._points, boxes).min(axis=1) if is_cover else np.full(len(self._points), np.inf)
        near = [(box_gaps(points, boxes) < 0.5).any(axis=1) for points in self._zone_points]
        taken = np.array([is_cover * is_near.sum() / max(is_near.size, 1) for is_near in near])
        area = sum(piece.form.area for piece in pieces if piece.is_a("solid"))
        is_traffic = is_cover and part_played(pieces[0], self._table) == "vehicle"
        solid = box_round(solid)[None] if len(solid) else solid
        return _Effect(box_round(boxes), solid, may_be_touched, cut, distances, taken, area, is_traffic)

    def lift(self, *keys: Hashable) -> None:
        for key in keys:
            self._effects.pop(key, None)

    def table_cost(self, without: Hashable = None) -> float:
        """Cost the table as it stands, or as it would be without something: by its bare ground and its open lines."""
        lifted = {key: self._effects.pop(key) for key in self._effects.keys() & {without}}
        cost = self._bareness().sum() + self._bare_streets().sum() + _TOO_FAR * self.too_far().any()
        cost += self._sight_costs(lambda _: np.zeros(2)) if len(self._starts) else 0
        self._effects |= lifted
        return float(cost)

    def calibrate(self, table: Table) -> None:
        """Correct the sample by the report's larger one, where an open share must be met closely."""
        if self._asked is not None and (true := TableMetrics(table).sight.open_share) is not None:
            self._correction = true - self._open_share(self._open_lines())

    def _open_lines(self) -> Mask:
        return ~np.any([np.zeros(len(self._starts), bool), *(effect.cut for effect in self._effects.values())], axis=0)

    def _open_share(self, is_open: Mask) -> float:
        uncovered = max(1 - sum(effect.area for effect in self._effects.values()) / self._table.board.area, 0.05)
        return float(is_open[self._is_anywhere].mean()) / uncovered**2

    def costs(self, group: Group, is_spare: bool, has_twin: bool) -> Floats:
        """Cost each arrangement at each point: (arrangements, xs, ys). It is infinite where the group may not stand.

        A single piece that is not spare stands in a street if it must.
        """
        aims: dict[bytes, Floats] = {}
        found, stands, is_ruin = [], group.template.stands, group.template.part == "ruin" and len(group.pieces) > 1
        bare = self._bareness() + (_TO_PARK * self._bare_streets() if stands == "kerb" else 0)
        for way in group.arrangements:
            prospect = self._prospects.get(way) or self._prospect(way, stands, is_spare, has_twin)
            if len(self._prospects) < _MOST_KEPT:
                self._prospects[way] = prospect
            cost = np.where(self._is_free(way, prospect.on_rim), prospect.cost, np.inf)
            key = to_marks(np.append(prospect.screen, way.box), 2 * self.step).tobytes()
            if key not in aims and cost.min() < np.inf:
                aims[key] = self._ground_costs(way.box, bare, is_ruin or not is_spare)
                if len(prospect.screen) and len(self._starts):
                    by_rows = self._sight_costs(partial(self._count_cuts, prospect.screen))
                    aims[key] += by_rows.T.repeat(self._stride, axis=1)[:, : len(self.ys)]
            found.append(cost + aims.get(key, 0))
        return np.array(found)

    def _bare_streets(self) -> Floats:
        """Cost each point of the streets by how far it is from the traffic."""
        return np.float32(_BARE_STREET) * self._in_street * self._distances(of_traffic=True) ** 2

    def lead_at(self, xs: Floats, ys: Floats) -> Floats:
        """Measure how much nearer some points of the frame are to the first of two zones than to the second."""
        zones = self._zone_points if len(self._zone_points) == 2 else [np.zeros((1, 2))] * 2
        first, second = (np.hypot(xs[..., None] - z[::3, 0], ys[..., None] - z[::3, 1]).min(axis=-1) for z in zones)
        return second - first

    def _prospect(self, way: Arrangement, stands: str, is_spare: bool, has_twin: bool) -> _Prospect:
        """Work out what stays the same while other groups move. It is a lane from the rim, or flush with it."""
        lane, box, shifts = self._table.measures["lane"], way.box, (self.xs, self.ys)
        cost, anywhere = self._plan.stand_costs(way, stands, *shifts), not is_spare and len(way.pieces) == 1
        if anywhere and stands != "lot":
            cost = np.minimum(cost, self._plan.stand_costs(way, "lot", *shifts) + _OUT_OF_PLACE)
        cost = cost.clip(max=_IN_A_STREET) if anywhere else cost
        is_exact = not hair_between(way.pieces, self._table, bool(self._plan.angle))
        may_be_flush = is_exact and (box[2:] - box[:2]).min() >= _LEAST_FLUSH
        (inwards, depths), screens = self._edges, way.boxes[[self._screens(piece) for piece in way.pieces]]
        margins = depths + (box.reshape(2, 1, 2) * inwards).min(axis=0).sum(axis=1)[:, None, None]
        flush = (np.abs(margins) < 1e-6) & np.reshape(may_be_flush and way.blank_sides, (-1, 1, 1))
        margin, on_rim = np.where(flush, np.inf, margins).min(axis=0), flush.any(axis=0)
        cost = cost + _IN_A_SLOT * (margin < _SLOT) + _WASTED * (on_rim & way.apart)
        if way.open_sides.any():
            back = np.tile(np.mean([piece.pose.at[0] for piece in way.pieces], axis=0), 2)
            pens_a_zone = count_overlaps(*shifts, back, self._strips, _OUTSKIRTS) > 0
            cost += _FACING_AWAY * (pens_a_zone | (margins[way.open_sides] < _RIM).any(axis=0))
        if way.apart:  # what is worth a fight lies in midfield
            cost += _ONE_SIDED * np.abs(self.lead_at(self.xs[:, None] + box[::2].mean(), self.ys + box[1::2].mean()))
        if self._has_midfield:  # or else there is too little ground to be choosy
            cost += _WASTED * flush.sum(axis=0) * (bool(way.pieces[0].form.wall) | (flush.sum(axis=0) > 1))
        cost[margin < lane - 1e-6] = np.inf
        cost[(count_overlaps(*shifts, box, self._strips, 0.01) > 0) & (self.is_ample and is_spare)] = np.inf
        if not len(screens):  # what is low is cover, which is of no use at the edge
            cost[on_rim | (margin < _RIM)] += _LOW_AT_THE_RIM if anywhere or not len(self._plan.streets) else np.inf
        if has_twin:
            middle = 2 * self._plan.to_frame(self._table.board.centre) - box[:2] - box[2:]
            across, along = (np.abs(2 * shifts[n] - middle[n]) - (box[n + 2] - box[n]) < lane for n in (0, 1))
            cost[across[:, None] & along] = np.inf
        return _Prospect(cost, on_rim, box_round(screens) if len(screens) else screens.ravel())

    def _meet_ground(self, *sides: float) -> tuple[Sequence[Floats], Sequence[Floats]]:
        """Find the share of each zone that a box would take, and how near it would be to each point of the ground."""
        box, shifts = np.array(sides), (self.xs, self.ys)
        taken = [count_overlaps(*shifts, box, points, 0.5) / max(len(points), 1) for points in self._zone_points]
        gaps = (shared_lengths(shifts[axis], box, self._points, axis).clip(max=0) for axis in (0, 1))
        return taken, [np.exp(-((gap.astype(np.float32) / _REACH) ** 2)) for gap in gaps]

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
    def _edges(self) -> tuple[Floats, Floats]:
        """The way inwards from the table's west, south, east and north edge, and how far in each point is."""
        plan, far = self._plan, (self._table.board.width, self._table.board.height)
        inwards, starts = turned(np.vstack([np.eye(2), -np.eye(2)]), -plan.angle), plan.to_frame([(0, 0), far])
        points = np.stack(np.meshgrid(self.xs, self.ys, indexing="ij"), axis=-1)
        return inwards, np.array([(points - starts[side // 2]) @ way for side, way in enumerate(inwards)])

    def _distances(self, of_traffic: bool = False) -> Floats:
        """Measure from each point of the ground to the terrain, or to the traffic, allowing for a large table."""
        counted = [effect.distances for effect in self._effects.values() if effect.is_traffic or not of_traffic]
        distances = np.min([np.full(len(self._points), np.inf), *counted], axis=0)
        return np.minimum(distances / self._scale**_ROOMIER, _BAREST, dtype=np.float32)

    def _bareness(self) -> Floats:
        """Cost each point of the ground by how far it is from terrain."""
        beyond = np.maximum(self._distances() - self._cover, 0)
        return (self._bare_cost * (1 + _BARE_MIDDLE * self._middle) * beyond**2).astype(np.float32)

    def too_far(self) -> Mask:
        """Find the points that are too far from terrain, once most of it stands."""
        distances = self._distances()
        return (distances * self._scale**_ROOMIER > self._limits) & (distances.mean() < _SETTLED)

    def _ground_costs(self, box: Floats, bare: Floats, is_excused: bool) -> Floats:
        """Reward the bare ground that it covers, and charge for the share of a zone that it takes and for slots."""
        zones_taken, (across, along) = self._ground_met(*box.tolist())
        cost = -(across * bare) @ along.T
        if len(far := self._points[is_far := self.too_far()]):
            x, y = (shared_lengths(at, box, far, axis).clip(max=0) for axis, at in enumerate((self.xs, self.ys)))
            cost -= _TOO_FAR * (np.hypot(x[:, None], y) < self._limits[is_far]).mean(axis=2)
        for zone, taken in enumerate(zones_taken):
            before = sum(effect.zones_taken[zone] for effect in self._effects.values())
            weight, harmless = (_CHOKING, _SOME_COVER) if self._is_tight[zone] else (_ZONE_TAKEN, self._harmless[zone])
            cost += weight * (np.maximum(taken - max(harmless - before, 0), 0) + 0.1 * taken)
            if self._is_strip[zone] and self.is_ample and not is_excused:
                cost[taken > np.clip(_MOST_FOR_ALL - before, 0.03, _MOST_FOR_ONE)] = np.inf
        shared = [shared_lengths(at, box, self._solids(), axis) for axis, at in enumerate((self.xs, self.ys))]
        lacking = [(length < 0) * (length + _SLOT).clip(0) for length in shared]
        return cost + _IN_A_SLOT * (shared[0].clip(0) @ lacking[1].T + lacking[0] @ shared[1].clip(0).T)

    def _solids(self) -> Floats:
        return np.vstack([np.empty((0, 4)), *(effect.solid for effect in self._effects.values())])

    def _sight_costs(self, count_cuts: Callable[[_Rows], Floats]) -> Floats:
        """Cost the lines that would be left open. Many lines are stood in for by some.

        `count_cuts` says how many of some lines each pose would cut: of those anywhere, then of those between zones.
        """
        is_open, aims = self._open_lines(), self._table.game.ground
        kinds = np.flatnonzero(is_open & self._is_anywhere), np.flatnonzero(is_open & ~self._is_anywhere)
        counts = count_cuts(np.concatenate([rows[:_MOST_LINES] for rows in kinds]))
        anywhere, between = (1 - n / min(len(rows) or 1, _MOST_LINES) for n, rows in zip(counts, kinds, strict=True))
        share = (self._open_share(is_open) + self._correction) * anywhere
        miss = np.maximum(share - aims.open_share, 0) if self._asked is None else 3 * np.abs(share - self._asked)
        urgency = _FEW_LINES / max(len(kinds[1]) / _ZONE_LINES, _FEW_LINES)
        left = np.maximum(between * len(kinds[1]) / _ZONE_LINES - aims.zone_to_zone, 0)
        # Lines from a zone in the middle cannot all be cut, so there they count as any others do.
        return self._scale * (_OPEN * miss + _ZONE_TO_ZONE * urgency * left if self._flanks else _ANY * (miss + left))

    def sight_costs(self, pieces: Sequence[Piece], poses: Sequence[Poses]) -> Floats:
        """Cost some poses of pieces that stand together by the lines that they would cut, which is a saving."""
        screens = [own for piece, own in zip(pieces, poses, strict=True) if self._screens(piece)]

        def count_cuts(lines: _Rows) -> Floats:
            is_cut = np.any([cuts(own, self._starts[lines], self._ends[lines]) for own in screens], axis=0)
            return np.array([self._is_anywhere[lines], ~self._is_anywhere[lines]], np.float32) @ is_cut.T

        if not (screens and len(self._starts)):
            return np.zeros(len(poses[0]))
        return self._sight_costs(count_cuts) - self._sight_costs(lambda _: np.zeros(2))

    def to_strips(self, boxes: Floats) -> Floats:
        """Measure from each box to the nearest strip's border."""
        return box_gaps(boxes, self._strips).min(axis=1, initial=np.inf)

    def exposure(self, xs: Floats, ys: Floats) -> Floats:
        """Measure the open ground round some points of the frame, more so where the game is played."""
        x, y = (np.exp(-(((at[..., None] - self._points[:, n]) / _EXPOSED) ** 2)) for n, at in enumerate((xs, ys)))
        return np.einsum("...p,...p", x * self._in_play * (self._distances() - 1).clip(0, _EXPOSED), y)

    def _count_cuts(self, box: Floats, lines: _Rows) -> Floats:
        """Count the lines of each kind that a box stands across, at each x and each y of the sparser rows."""
        (x, y), (far_x, far_y) = self._rising[..., lines]
        rise, columns = np.maximum(far_y - y, 1e-4), len(self.xs) + 1
        ys = (self.ys[:: self._stride, None] + (self._stride - 1) * self.step / 2).astype(np.float32)
        enters, leaves = (((ys + np.float32(side) - y) / rise).clip(0, 1) for side in box[1::2])
        row, line = np.nonzero(enters < leaves)
        first, last = (x[line] + (far_x - x)[line] * share[row, line] for share in (enters, leaves))
        row, size = row + (len(ys) * ~self._is_anywhere[lines])[line], 2 * len(ys) * columns
        starts, stops = (
            row * columns + np.ceil((limit - self.xs[0]) / self.step).clip(0, columns - 1).astype(np.intp)
            for limit in (np.minimum(first, last) - box[2], np.maximum(first, last) - box[0])
        )
        steps = np.bincount(starts, minlength=size) - np.bincount(stops, minlength=size)
        return steps.reshape(2, -1, columns).cumsum(axis=2)[..., :-1]

    def narrowing(self, boxes: Floats, twins: bool = False, strictly: bool = False) -> Floats:
        """Cost solid boxes by how far each would narrow the passage between two zones to below the game's limit.

        A box leaves its shortest way to one flank, over the gaps between others, plus that to the other flank.
        What is costed `strictly` may not go below the limit at all.
        """
        if not self._flanks:
            return np.zeros(len(boxes))
        solids, base = self._solids(), self._table.measures["base"]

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
        short = self._table.game.ground.passage - passage / width
        return np.where(strictly & (short > 0), np.inf, self._scale * _NARROW * np.maximum(short + _SPARE_PASSAGE, 0))
