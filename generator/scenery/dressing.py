"""What stands on and against the groups once they are laid: stacks, ladders, barriers and scatter.

A ladder goes first to where the mission needs one: a walkway, a ship, or a roof with a token. Scatter is set by eye,
so it keeps more than a lane from everything but its own wall.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np
import shapely

from ...constraints.groups import TOUCHING, groups_of
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Surface, Table
from ...constraints.report import TableMetrics
from ...constraints.rules.rule_set import RIGHT_ANGLES, Neighbours, RuleSet
from ...constraints.rules.spacing import Lanes
from ...constraints.words import listed
from ...geometry.distances import box_gaps
from ...geometry.shapes import Floats, Form, Mask, Poses
from ..placing.sampling import turn_half_round
from ..search.symmetry import opposite_of
from .fields import DOORSTEP, Fields
from .groups import groups_to_spare, hair_between, ladder_suits, landing_of, part_played
from .streets import StreetPlan, count_overlaps

_WALLED = "building", "container", "ruin", "wall"  # what scatter may stand against
_BY_EYE, _BY_A_TOKEN = 0.5, 0.6  # how far out a piece of scatter may be set, and how near to a token cover may come
_CLEAR_OF_THE_CENTRE = 4.0  # a stack stands this far from where the next scenario may want an objective
_UNEVEN_VIEW = 0.015  # the share of the ground in view that is as bad as one inch nearer to one side
_CONTESTED = 0.35  # the share of the table's length by which a stack may be off its centre, or nearer to one side
_ONE_SIDED = 25.0  # the cost of each inch by which the ladders are nearer to one side
_LEAST_COVER, _LARGE_RUIN = 1.0, 40.0  # thinner scatter is street furniture; and the area of a ruin that wants cover
_MOST_TRIED, _GROUND_FOR_A_PIECE = 6, 27.5  # with more pieces, page 1 has too long a list
_BESIDE, _RIM, _APART = 1.95, 2.95, 3.5  # the room that a barrier leaves: at its sides, the edge, the next
_MOST_FREE, _MOST_END_ON = 100, 0.85  # spots tried in the open; and the cosine at which a barrier points at the enemy
# What a barrier is worth for the open ground round it, across a street, and end on; and what all else is for the first.
_FOR_A_BARRIER, _FOR_A_ROADBLOCK, _END_ON, _FOR_OPEN_GROUND = 250.0, 750.0, 400.0, 60.0
_WORTH_FREE, _WORTH_JUTTING = 500.0, 1100.0  # the least worth of a barrier that stands free, and of one that juts
_FOR_ROOM = 0.12  # inches farther from the centre at which a roof is worth a ladder, for each cubic inch under it
# Costs of a spot: for each inch from the centre or a street, in one, and by no building.
_FROM_THE_CENTRE, _FROM_A_STREET, _IN_A_STREET, _NO_BUILDING, _LUCK = 15.0, 6.0, 100.0, 90.0, 6.0


class _Spot(NamedTuple):
    """A box against a wall of the host, and the axis along which it stands out."""

    host: Piece
    box: Floats
    axis: int


class Dresser:
    """Adds pieces to a table, each only where it breaks no rule. A waiting piece may have one of the `twins`."""

    def __init__(
        self, table: Table, plan: StreetPlan, fields: Fields, twins: Mapping[str, str], rng: np.random.Generator
    ) -> None:
        self.table, self._plan, self._fields, self._twins, self._rng = table, plan, fields, twins, rng
        self._rules = RuleSet([r for r in table.plain_rules() if r.by_position and not isinstance(r, Lanes)])
        self._inland = table.board.outline.buffer(1e-6 - table.measures["lane"], join_style="mitre")
        solids = [p for p in table.placed() if p.is_a("solid") and not p.supports and not p.is_a("floats")]
        self._walled = [piece for piece in solids if part_played(piece, table) in _WALLED]
        ruins = [group.corners for group in groups_of(table) if group.outline and group.outline.area > _LARGE_RUIN]
        self._bare = [corner for ruin in ruins if not any(one.floors for one in ruin) for corner in ruin]
        self.hosts: dict[str, str] = {}  # for each piece that was added, what it rests on or stands against
        self.notes: list[str] = []

    def add_stacks(self, tops: Sequence[Piece], hosts: Sequence[Piece]) -> None:
        """Stack containers where both sides can reach them and a neighbour is a step up, and their roofs see least."""
        board, centre, metrics = self.table.board, shapely.Point(self.table.board.centre), TableMetrics(self.table)
        contested = np.inf if self._plan.name == "rows" else _CONTESTED * max(board.width, board.height)

        def unevenness(host: Piece) -> float:
            return abs(self._lead_of([host]))

        def suits(host: Piece) -> bool:
            ground, zones = host.shape.core, [*metrics.deployment.zones.values()] if metrics.deployment.flanks else []
            has_step = sum(p.form == host.form and ground.dwithin(p.shape.core, TOUCHING) for p in hosts) > 1
            is_central = _CLEAR_OF_THE_CENTRE < ground.distance(centre) < contested and unevenness(host) < contested
            return has_step and is_central and not any(map(ground.intersects, zones))

        def cost(top: Piece) -> float:
            host, sight = self.table.pieces[top.on_top_of[0]], TableMetrics(self.table.with_pieces([top])).sight
            view = sight.glance(sight.spots_on(Surface(top, None, host.height + top.height, top.shape.polygon))).max()
            return max(float(view) - self.table.game.ground.best_view, 0) / _UNEVEN_VIEW + unevenness(host)

        for top in tops:
            bearing = {key for piece in self.table.pieces.values() for key in piece.supports}
            free = [host for host in hosts if host.form == top.form and host.id not in bearing and suits(host)]
            tried = [replace(top, on_top_of=(host.id,)).posed(host.pose) for host in sorted(free, key=unevenness)[:2]]
            for stacked in sorted(tried, key=cost) if len(tried) > 1 else tried:
                if self._add([stacked], stacked.on_top_of[0]):
                    break

    def add_ladders(self, ladders: Sequence[Piece], are_owed: bool) -> None:
        """Give a way up to all that the mission needs, and then to the other roofs, the high and central first."""
        waiting, short, table = list(ladders), list[str](), self.table
        grounded = [piece for piece in table.placed() if piece.is_a("solid") and not piece.supports and piece.form.size]
        walkways = [piece for piece in table.placed() if piece.is_a("walkway") and piece.supports]
        needs = [("a walkway", [table.pieces[key] for key in piece.on_top_of]) for piece in walkways]
        needs += [(f"the {piece.noun}", [piece]) for piece in grounded if piece.is_a("floats")]
        bearing = {below.id for piece in table.placed() if piece.is_a("token") for below in table.beneath(piece)}
        needs += [("a roof with a token", [p]) for p in grounded if p.id in bearing and not p.is_a("floats")]
        roofs = [piece for piece in grounded if piece.floors or part_played(piece, table) in ("building", "container")]
        centre = shapely.Point(table.board.centre)
        roofs.sort(key=lambda roof: roof.shape.core.distance(centre) - _FOR_ROOM * roof.form.area * self._landing(roof))
        # A container on the ground is easy to climb, so it comes last. One is enough, unless ladders `are_owed`.
        low = [roof for roof in roofs if part_played(roof, table) == "container" and self._landing(roof) <= roof.height]
        wishes, climbed = [*(roof for roof in roofs if roof not in low), *low[: None if are_owed else 1]], set[str]()
        for name, hosts in [*needs, *(("", [roof]) for roof in wishes)]:
            if not climbed.isdisjoint(host.id for host in hosts):
                continue
            landing = self._landing(hosts[0])
            suited = [ladder for ladder in waiting if landing >= 2 and ladder_suits(ladder, landing, table)]
            suited.sort(key=lambda ladder: (abs(ladder.height - landing), -ladder.height))
            if suited and self._set_against(suited[:1], hosts):
                waiting.remove(suited[0])
                # The far building of a bridge may have a ladder too, so that both sides can get up.
                climbed.update(host.id for host in hosts if host.is_a("doors") or host.id == self.hosts[suited[0].id])
            elif name and ladders and all(ladder.height < landing - table.measures["eye"] for ladder in ladders):
                short.append(name)
        if short:
            roofs_named = listed(dict.fromkeys(short))
            self.notes.append(f"The ladders are too short for {roofs_named}: climb the wall, or borrow a longer one.")

    def _lead_of(self, pieces: Sequence[Piece]) -> float:
        """Sum how much nearer some pieces are to the first side's zone than to the second's."""
        return float(sum(self._fields.lead_at(*self._plan.to_frame(piece.pose.middles[0])) for piece in pieces))

    def _landing(self, host: Piece) -> float:
        above = [piece for piece in self.table.placed() if _is_stacked_on(piece, host)]
        return max([landing_of(host), *map(self.table.top, above)])

    def _pieces_to_spare(self) -> float:
        return self.table.board.area / _GROUND_FOR_A_PIECE - len(self.table.placed_as("terrain"))

    def add_barriers(self, barriers: Sequence[Piece], to_come: int) -> None:
        """Set barriers in the most exposed spots, leaving room for some of the pieces `to_come`.

        They stand free while the table is quick to build. After that they jut from a wall, which takes no tape figure.
        """
        buildings = [host for host in self._walled if part_played(host, self.table) != "wall"]
        to_spare = 0 if self._twins else int(groups_to_spare(self.table))

        def add_one(hosts: list[Piece], worth: float) -> bool:
            sorts = {piece.form: piece for piece in barriers[::-1] if piece.id not in self.hosts}
            tried = (self._set_against([p], hosts or [p], worth=worth) for p in reversed(sorts.values()))
            return self._pieces_to_spare() > min(to_come, 2) and any(tried)

        while to_spare > 0 and add_one([], _WORTH_FREE):
            to_spare -= 1
        while add_one(buildings, _WORTH_JUTTING):
            pass

    def add_scatter(self, pieces: Sequence[Piece]) -> None:
        """Set scatter in the large ruins that would be bare floor, and then singly against walls.

        Street furniture, such as a bench, belongs against a building, two of a sort where they fit.
        """
        waiting = sorted(pieces, key=lambda piece: -piece.form.area)
        fronts = [piece for piece in self._walled if part_played(piece, self.table) == "building"] or self._walled
        while waiting and (self._pieces_to_spare() > 0 or self._plan.name == "natural"):
            first = waiting.pop(0)
            alike = (p for p in waiting if p.form == first.form and (p.id in self._twins) == (first.id in self._twins))
            is_cover = first.form.extent.min() >= _LEAST_COVER
            bare = [corner for corner in self._bare if corner.id not in self.hosts.values()]
            if not is_cover and (mate := next(alike, None)) and self._set_against([first, mate], fronts):
                waiting.remove(mate)
            elif not (is_cover and self._set_against([first], [], bare)):
                self._set_against([first], self._walled if is_cover else fronts)

    def _set_against(
        self, pieces: list[Piece], hosts: list[Piece], ruins: Sequence[Piece] = (), worth: float = 0.0
    ) -> bool:
        """Set like pieces side by side against a host, or inside one of the `ruins`, and say whether there was room.

        A barrier stands end on to its host, or free if it is its own host, and only where it is `worth` so much.
        """
        table, plan, form, end_on = self.table, self._plan, pieces[0].form, bool(worth)
        by_eye = not (end_on or pieces[0].is_a("ladder"))
        hair = hair_between([*pieces, *hosts, *ruins], table, bool(plan.angle) or any(h.is_a("floats") for h in hosts))
        depth, width = sorted(form.extent.tolist(), reverse=end_on)
        size = len(pieces) * (width + hair) - hair, depth, hair
        hosts, ruins = ([p for p in some if p.form.size and not (p.angle - plan.angle) % 90] for some in (hosts, ruins))
        spots = [s for h in hosts for s in (self._along_walls(h, *size, by_eye) if h.at else self._in_the_open(h))]
        spots += [spot for ruin in ruins for spot in self._inside(ruin, *size)]
        if form.outline or form.wall or not spots:
            return False
        boxes, axes = np.array([spot.box for spot in spots]), np.array([spot.axis for spot in spots])
        centres = (boxes[:, :2] + boxes[:, 2:]) / 2
        cost = self._barrier_costs(boxes, pieces[0], hosts) if end_on else self._spot_costs(spots, boxes, by_eye)
        if pieces[0].is_a("ladder"):
            cost += _ONE_SIDED * np.abs(self._fields.lead_at(*centres.T) + self._lead_of(table.placed_as("ladder")))
        if not len(rows := np.flatnonzero(np.isfinite(cost) & self._has_room(spots, boxes, pieces[0], by_eye))):
            return False
        centres, axes, cost = centres[rows], axes[rows], cost[rows]
        angles, along = 90.0 * (form.extent[axes] != depth), np.eye(2)[1 - axes] * (width + hair)
        middles = [centres + (n - (len(pieces) - 1) / 2) * along for n in range(len(pieces))]
        poses = [plan.to_table(Poses(form, at, angles)).rounded(table.tape) for at in middles]
        cost += self._fields.sight_costs(pieces, poses)
        cost -= (_FOR_A_BARRIER if end_on else _FOR_OPEN_GROUND) * self._fields.exposure(*centres.T)
        return any(
            self._add([piece.posed(own, n) for piece, own in zip(pieces, poses, strict=True)], spots[rows[n]].host.id)
            for n in np.argsort(cost)[:_MOST_TRIED].tolist()
            if not end_on or -cost[n] > worth
        )

    def _has_room(self, spots: list[_Spot], boxes: Floats, piece: Piece, by_eye: bool) -> Mask:
        """Find the spots that leave a way past the rim and all but their host, and narrow the passage no further."""
        table, plan = self.table, self._plan
        gap = table.measures["base"] + _BY_EYE if by_eye else table.measures["lane"]
        others = [p for p in table.placed() if p.kind != "model" and (not p.supports or p.is_a("walkway"))]
        corners = plan.to_table(Poses(Form(), boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2))).at
        shapes = np.asarray(shapely.polygons(corners.reshape(-1, 4, 2)))
        is_free = shapely.covers(self._inland, shapes)
        # A walkway is in the way only of what would stand under it, and small cover may come close to a token.
        to_token = _BY_A_TOKEN if by_eye or piece.is_a("crossable") else gap
        gaps = [0.0 if other.supports else (to_token if other.is_a("token") else gap) - 1e-6 for other in others]
        outlines = [other.shape.polygon.oriented_envelope if other.floors else other.shape.polygon for other in others]
        near = shapely.STRtree(shapes).query(outlines, "dwithin", gaps)
        is_free[[row for n, row in near.T if others[n] is not spots[row].host and not others[n].is_water]] = False
        if piece.is_a("solid"):
            hosts = plan.boxes(list({spot.host.id: spot.host for spot in spots if spot.host.at}.values()))
            narrowing = self._fields.narrowing(np.vstack([boxes, hosts]), piece.id in self._twins)
            is_free &= narrowing[: len(boxes)] <= narrowing[len(boxes) :].max(initial=0)
        return is_free

    def _spot_costs(self, spots: list[_Spot], boxes: Floats, by_eye: bool) -> Floats:
        """Cost spots, with luck. The best is by a street, at a building. Scatter shuns streets and strips."""
        to_street = box_gaps(boxes, self._plan.streets).min(axis=1, initial=6)
        cost = np.where(to_street < -0.01, np.inf if by_eye else _IN_A_STREET, _FROM_A_STREET * to_street)
        cost[(self._fields.to_strips(boxes) < _BY_EYE) & by_eye & self._fields.is_ample] = np.inf
        cost += [_NO_BUILDING * (self.table.game.look_of(spot.host) != "building") for spot in spots]
        cost += _FROM_THE_CENTRE * box_gaps(boxes, np.tile(self._plan.to_frame(self.table.board.centre), (1, 2)))[:, 0]
        return cost + _LUCK * self._rng.gumbel(size=len(spots))

    def _barrier_costs(self, boxes: Floats, barrier: Piece, hosts: list[Piece]) -> Floats:
        """Rule out the spots end on to the enemy, along a street or the rim, by a zone or a barrier, or beside a slot.

        A wall may be in a street only if it stands free, and so leaves a way past.
        """
        table, plan, terrain = self.table, self._plan, [p for p in self.table.placed_as("terrain") if not p.is_water]
        sizes, middles = boxes[:, 2:] - boxes[:, :2], (boxes[:, :2] + boxes[:, 2:]) / 2
        along, outwards = sizes > sizes[:, ::-1], np.tile(sizes < sizes[:, ::-1], 2) * (-1, -1, 1, 1)
        end_on = np.abs(self._fields.lead_at(*(middles + along).T) - self._fields.lead_at(*(middles - along).T)) / 4
        sides = plan.to_table(Poses(Form(), (boxes + _RIM * outwards).reshape(-1, 2))).at
        is_clear = shapely.contains_xy(table.board.outline, *sides.T).reshape(-1, 2).all(axis=1)
        beside = boxes + _BESIDE * outwards + _BY_EYE * np.tile(along, 2) * (1, 1, -1, -1)
        others = plan.boxes([piece for piece in terrain if part_played(piece, table) in ("wall", "low")])
        is_clear &= (box_gaps(beside, plan.boxes(terrain)) > 0).all(axis=1) & (self._fields.to_strips(boxes) > DOORSTEP)
        is_clear &= (box_gaps(boxes, others) > _APART).all(axis=1) & (end_on < _MOST_END_ON)
        crosses = (box_gaps(np.tile(middles, 2), plan.streets) < 0) & (along[:, :1] != plan.run_east)
        blocks = crosses.any(axis=1) & (barrier in hosts or not barrier.is_a("solid"))
        is_clear &= blocks | (box_gaps(boxes, plan.streets) > -0.01).all(axis=1)
        return np.where(is_clear, _END_ON * end_on**2 - _FOR_A_ROADBLOCK * blocks, np.inf)

    def _along_walls(self, host: Piece, length: float, depth: float, hair: float, by_eye: bool) -> Iterator[_Spot]:
        """Yield the spots on a host's outer walls but its doors: the middle and ends, or by eye on a bare wall."""
        scatter = self._plan.boxes([p for p in self.table.placed() if by_eye and p.look == "scatter"])
        box, step, turn = self._plan.boxes([host])[0], self.table.tape.coarse, host.angle - self._plan.angle
        for side in (180, 270) if host.form.wall else (90, 180, 270) if host.is_a("doors") else RIGHT_ANGLES:
            quarter = int((side + turn) // 90) % 4
            axis, spare = quarter % 2, box[3 - quarter % 2] - box[1 - quarter % 2] - length
            start = box[axis + 2] + hair if quarter < 2 else box[axis] - hair - depth
            measured = (0, spare) if depth > length else (spare / 2, 0, spare)  # what juts out continues a wall
            offsets = np.arange(_BY_EYE, spare - _BY_EYE + 1e-6, 2 * step) if by_eye else measured
            spots = np.add((start, 0, start + depth, length), np.outer(np.add(box[1 - axis], offsets), (0, 1, 0, 1)))
            spots = spots[:, [1, 0, 3, 2]] if axis else spots
            if spare >= 0 and (box_gaps(spots, scatter) >= 0).all():
                yield from (_Spot(host, spot, axis) for spot in spots)

    def _in_the_open(self, piece: Piece) -> Iterator[_Spot]:
        """Yield the most exposed spots that are a lane from all terrain."""
        xs, ys, others = self._fields.xs, self._fields.ys, self._plan.boxes(self.table.placed_as("terrain"))
        for axis in (0, 1):
            box = np.array([0, 0, *sorted(piece.form.extent, reverse=not axis)])
            free = count_overlaps(xs, ys, box, others, self.table.measures["lane"]) == 0
            exposure = self._fields.exposure(xs[:, None] + box[2] / 2, ys + box[3] / 2)
            spots = np.argwhere(free)[np.argsort(-exposure[free])[:_MOST_FREE]]
            yield from (_Spot(piece, box + (xs[column], ys[row]) * 2, axis) for column, row in spots)

    def _inside(self, host: Piece, length: float, depth: float, hair: float) -> Iterator[_Spot]:
        """Yield the spot at the end of each leg of a ruin, on the inside, if that leaves a way past the other leg."""
        wall = (host.form.wall or 0.0) + hair
        for leg, end in enumerate(host.form.extent):
            if end - length - wall >= self.table.measures["base"] + _BY_EYE:
                corners = np.array([(end - length, wall), (end, wall + depth)])[:, :: -1 if leg else 1]
                box = np.sort(self._plan.to_frame(host.pose.placing(corners)[0]), axis=0).ravel()
                yield _Spot(host, box, int(1 - leg + (host.angle - self._plan.angle) // 90) % 2)

    def _add(self, pieces: Sequence[Piece], host: str) -> bool:
        """Add pieces on or against a host, and their twins by its twin, if the rules allow them all."""
        added = [(piece, host) for piece in pieces]
        for piece in (piece for piece in pieces if piece.id in self._twins):
            opposite = opposite_of(self.table.pieces[host], self.table)
            if not opposite or (opposite.id == host and piece.supports):
                return False
            twin = replace(self.table.pieces[self._twins[piece.id]], on_top_of=(opposite.id,) * bool(piece.supports))
            added.append((twin.posed(turn_half_round(piece.pose, twin.form, self.table)), opposite.id))
        if pieces[0].supports:  # a rule set remembers clearances from before a piece had its host
            self._rules = RuleSet(self._rules.rules)
        table, rule_set = self.table.with_pieces(piece for piece, _ in added), self._rules
        for piece, own_host in added:
            touched = {own_host, *(other.id for other, its in added if its == own_host)}
            touched |= {other.id for other in table.placed() if _is_stacked_on(other, table.pieces[own_host])}
            others = [other for other in table.placed() if other.id not in touched]
            # The top of a stack keeps from the ground whatever its host does.
            others = [other for other in others if other.supports or not piece.supports]
            around = Neighbours(*rule_set.neighbours(piece, others, table))
            if not rule_set.allows(piece, piece.pose, table)[0] or around.block(piece.pose)[0]:
                return False
            if (rule_set.clearance(piece, table.pieces[own_host], table) or 0) > 0.001:
                return False
        self.table = table
        self.hosts |= {piece.id: own_host for piece, own_host in added}
        for piece in (piece for piece, _ in added if not piece.supports):
            self._fields.put(piece.id, [piece])
        return True


def _is_stacked_on(piece: Piece, host: Piece) -> bool:
    return host.id in piece.on_top_of and piece.form == host.form
