"""What stands on and against the groups once they are laid: stacks, then ladders, then scatter.

A ladder goes first to where the mission needs one: a walkway, a ship, or a roof with a token. Scatter is set by eye,
so it keeps more than a lane from everything but its own wall.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
import shapely

from ...constraints.ground import SightFigures, deployment_of
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Surface, Table
from ...constraints.rules.rule_set import RIGHT_ANGLES, Neighbours, RuleSet
from ...constraints.rules.spacing import Lanes
from ...constraints.words import listed
from ...geometry.distances import box_gaps
from ...geometry.shapes import Floats, Form, Poses
from ..placing.sampling import turn_half_round
from ..search.symmetry import opposite_of
from .fields import Fields
from .groups import hair_between, ladder_suits, landing_of, part_played
from .streets import StreetPlan

_WALLED = "building", "container", "ruin", "wall"  # what scatter may stand against
_BY_EYE = 0.5  # how far out a piece of scatter may be set
_CLEAR_OF_THE_CENTRE = 4.0  # a stack stands this far from where the next scenario may want an objective
_UNEVEN_VIEW = 0.015  # the share of the ground in view that is as bad as one inch nearer to one side
_LEAST_COVER = 1.0  # scatter that is thinner is street furniture, and stays outside a ruin
_MOST_TRIED, _GROUND_FOR_A_LADDER = 6, 250
_FOR_HEIGHT = 2.0  # a roof an inch higher is worth a ladder so many inches farther from the centre
# Costs of a spot: for each inch from a street, in one, by a wall that has some, by no building, and in a ruin.
_FROM_A_STREET, _IN_A_STREET, _DRESSED, _NO_BUILDING, _IN_A_RUIN = 3.0, 50.0, 15.0, 15.0, -50.0


@dataclass(frozen=True)
class _Manner:
    """How a piece is set against a wall: where along the wall, and whether it may stand in a street."""

    shares: tuple[float, ...]  # of the wall that is spare. With none, it is set by eye, anywhere but at the very ends
    may_be_in_a_street: bool


_LADDER, _SCATTER = _Manner((0.5, 0, 1), True), _Manner((), False)


class _Spot(NamedTuple):
    """A box against a wall of the host, and the axis along which it stands out."""

    host: Piece
    box: Floats
    axis: int
    is_inside: bool = False  # a ruin, where scatter is cover on what would be bare floor


class Dresser:
    """Adds pieces to a table, each only where it breaks no rule. A waiting piece may have one of the `twins`."""

    def __init__(
        self, table: Table, plan: StreetPlan, fields: Fields, twins: Mapping[str, str], rng: np.random.Generator
    ) -> None:
        self.table, self._plan, self._fields, self._twins, self._rng = table, plan, fields, twins, rng
        self._rules = [rule for rule in table.plain_rules() if rule.by_position and not isinstance(rule, Lanes)]
        self.hosts: dict[str, str] = {}  # for each piece that was added, what it rests on or stands against
        self.notes: list[str] = []

    def add_stacks(self, tops: Sequence[Piece], hosts: Sequence[Piece]) -> None:
        """Stack containers outside the zones, where their roofs see least and the high ground stays even."""
        deployment, imbalance = deployment_of(self.table), 0.0
        zones = list(deployment.zones.values())

        def nearer(host: Piece) -> float:
            return float(np.subtract(*shapely.distance(zones, host.shape.core))) if len(zones) == 2 else 0.0

        def unevenness(host: Piece) -> float:
            return abs(imbalance + nearer(host)) + 10 * any(zone.intersects(host.shape.core) for zone in zones)

        def cost(top: Piece) -> float:
            host, sight = self.table.pieces[top.on_top_of[0]], SightFigures(self.table.with_pieces([top]), deployment)
            view = sight.glance(sight.spots_on(Surface(top, None, host.height + top.height, top.shape.polygon))).max()
            return max(float(view) - self.table.game.ground.best_view, 0) / _UNEVEN_VIEW + unevenness(host)

        centre = shapely.Point(self.table.board.centre)
        away = [host for host in hosts if host.shape.core.distance(centre) > _CLEAR_OF_THE_CENTRE]
        for top in tops:
            bearing = {key for piece in self.table.pieces.values() for key in piece.supports}
            free = [host for host in away if host.form == top.form and host.id not in bearing]
            tried = [replace(top, on_top_of=(host.id,)).posed(host.pose) for host in sorted(free, key=unevenness)[:2]]
            tried = sorted(tried, key=cost) if len(tried) > 1 else tried
            if stacked := next((piece for piece in tried if self._add([piece], piece.on_top_of[0])), None):
                imbalance += 0.0 if self._twins else nearer(stacked)

    def add_ladders(self, ladders: Sequence[Piece], least: int) -> None:
        """Give a way up to all that the mission needs, and then to high and central roofs, with at `least` so many."""
        usual = max(least, round(self.table.board.area / _GROUND_FOR_A_LADDER))
        waiting, short, table = list(ladders), list[str](), self.table
        grounded = [piece for piece in table.placed() if piece.is_a("solid") and not piece.supports and piece.form.size]
        walkways = [piece for piece in table.placed() if piece.is_a("walkway") and piece.supports]
        needs = [("a walkway", [table.pieces[key] for key in piece.on_top_of]) for piece in walkways]
        needs += [(f"the {piece.noun}", [piece]) for piece in grounded if piece.is_a("floats")]
        bearing = {below.id for piece in table.placed() if piece.is_a("token") for below in table.beneath(piece)}
        needs += [("a roof with a token", [p]) for p in grounded if p.id in bearing and not p.is_a("floats")]
        roofs = [piece for piece in grounded if piece.floors or part_played(piece, table) in ("building", "container")]
        centre = shapely.Point(table.board.centre)
        roofs.sort(key=lambda roof: roof.shape.core.distance(centre) - _FOR_HEIGHT * self._landing(roof))
        wishes, climbed = [[roof] for roof in roofs], set[str]()
        for name, hosts in [*needs, *(("", hosts) for hosts in wishes)]:
            if not waiting or (not name and len(ladders) - len(waiting) >= usual):
                break
            if not climbed.isdisjoint(host.id for host in hosts):
                continue
            landing = self._landing(hosts[0])
            suited = [ladder for ladder in waiting if landing >= 2 and ladder_suits(ladder, landing, table)]
            suited.sort(key=lambda ladder: abs(ladder.height - landing))
            if suited and self._set_against(suited[:1], hosts, _LADDER):
                waiting.remove(suited[0])
                climbed.add(self.hosts[suited[0].id])
            elif name and all(ladder.height < landing - table.measures["eye"] for ladder in ladders):
                short.append(name)
        if short:
            self.notes.append(
                f"The ladders are too short for {listed(dict.fromkeys(short))}: climb the wall, or borrow a longer one."
            )

    def _landing(self, host: Piece) -> float:
        above = [piece for piece in self.table.placed() if _is_stacked_on(piece, host)]
        return max([landing_of(host), *map(self.table.top, above)])

    def add_scatter(self, pieces: Sequence[Piece]) -> None:
        """Set scatter against walls, two of a sort together where there is room."""
        waiting = sorted(pieces, key=lambda piece: -piece.form.area)
        solids = [p for p in self.table.placed() if p.is_a("solid") and not p.supports and not p.is_a("floats")]
        hosts = [piece for piece in solids if part_played(piece, self.table) in _WALLED]
        while waiting:
            first = waiting.pop(0)
            alike = (p for p in waiting if p.form == first.form and (p.id in self._twins) == (first.id in self._twins))
            mate = next(alike, None)
            if mate and self._set_against([first, mate], hosts, _SCATTER):
                waiting.remove(mate)
            else:
                self._set_against([first], hosts, _SCATTER)

    def _set_against(self, pieces: Sequence[Piece], hosts: Sequence[Piece], manner: _Manner) -> bool:
        """Set like pieces side by side against a wall of one of the hosts, and say whether there was room."""
        table, plan, form = self.table, self._plan, pieces[0].form
        hair = hair_between([*pieces, *hosts], table, bool(plan.angle) or any(host.is_a("floats") for host in hosts))
        depth, width = sorted(form.extent.tolist())
        length = len(pieces) * (width + hair) - hair
        spots = [spot for host in hosts for spot in self._along_walls(host, length, depth, hair, manner)]
        if form.outline or form.wall or not spots or not (spots := self._with_room(spots, pieces[0], manner)):
            return False
        boxes, axes = np.array([spot.box for spot in spots]), np.array([spot.axis for spot in spots])
        angles, along = 90.0 * ((axes != form.extent.argmin()) & (width != depth)), np.eye(2)[1 - axes] * (width + hair)
        middles = [(boxes[:, :2] + boxes[:, 2:]) / 2 + (n - (len(pieces) - 1) / 2) * along for n in range(len(pieces))]
        poses = [plan.to_table(Poses(form, at, angles)).rounded(table.tape) for at in middles]
        cost = self._spot_costs(spots) + self._fields.sight_costs(pieces[0], poses[0])
        return any(
            self._add([piece.posed(own, row) for piece, own in zip(pieces, poses, strict=True)], spots[row].host.id)
            for row in np.argsort(cost)[:_MOST_TRIED].tolist()
        )

    def _with_room(self, spots: list[_Spot], piece: Piece, manner: _Manner) -> list[_Spot]:
        """Keep the spots that leave a way past the rim and all but their host, and narrow the passage no further."""
        table, plan, boxes = self.table, self._plan, np.array([spot.box for spot in spots])
        lane = table.measures["lane"]
        others = [p for p in table.placed() if p.kind != "model" and (not p.supports or p.is_a("walkway"))]
        needed = [0 if p.is_water else lane if manner.shares else table.measures["base"] + _BY_EYE for p in others]
        corners = plan.to_table(Poses(Form(), boxes[:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2))).at
        shapes = shapely.polygons(corners.reshape(-1, 4, 2))
        gaps = shapely.distance(np.asarray(shapes)[:, None], [other.shape.polygon for other in others])
        is_host = np.array([[other is spot.host for other in others] for spot in spots])
        is_free = ((gaps >= np.array(needed) - 1e-6) | is_host).all(axis=1)
        is_free &= shapely.covers(table.board.outline.buffer(1e-6 - lane, join_style="mitre"), shapes)
        if piece.is_a("solid"):
            hosts = plan.boxes(list({spot.host.id: spot.host for spot in spots}.values()))
            narrowing = self._fields.narrowing(np.vstack([boxes, hosts]), piece.id in self._twins)
            is_free &= narrowing[: len(boxes)] <= narrowing[len(boxes) :].max()
        if not manner.may_be_in_a_street:
            is_free &= box_gaps(boxes, plan.streets).min(axis=1, initial=0) > -0.01
        return [spots[row] for row in np.flatnonzero(is_free)]

    def _spot_costs(self, spots: list[_Spot]) -> Floats:
        """Cost spots, with some luck. The best is near a street but not in it, at a building that is still bare."""
        to_street = box_gaps(np.array([spot.box for spot in spots]), self._plan.streets).min(axis=1, initial=6)
        dressed, look_of = Counter(self.hosts.values()), self.table.game.look_of
        cost = np.where(to_street < -0.01, _IN_A_STREET, _FROM_A_STREET * to_street)
        cost += [_DRESSED * dressed[s.host.id] + _NO_BUILDING * (look_of(s.host) != "building") for s in spots]
        cost += [_IN_A_RUIN * spot.is_inside for spot in spots]
        return cost + _FROM_A_STREET * self._rng.gumbel(size=len(spots))

    def _along_walls(self, host: Piece, length: float, depth: float, hair: float, manner: _Manner) -> Iterator[_Spot]:
        """Yield the spots against a host's outer walls, but for its doors."""
        turn = host.angle - self._plan.angle
        if not host.form.size or turn % 90:
            return
        box, step = self._plan.boxes([host])[0], self.table.tape.coarse
        for side in (180, 270) if host.form.wall else (90, 180, 270) if host.is_a("doors") else RIGHT_ANGLES:
            quarter = int((side + turn) // 90) % 4
            axis, spare = quarter % 2, box[3 - quarter % 2] - box[1 - quarter % 2] - length
            start = box[axis + 2] + hair if quarter < 2 else box[axis] - hair - depth
            by_eye = np.arange(_BY_EYE, spare - _BY_EYE + 1e-6, 2 * step)
            offsets = np.multiply(manner.shares, spare) if manner.shares else by_eye
            for offset in offsets if spare >= 0 else ():
                spot = np.array([start, box[1 - axis] + offset, start + depth, box[1 - axis] + offset + length])
                yield _Spot(host, spot[[1, 0, 3, 2]] if axis else spot, axis)
            if host.form.wall and depth >= _LEAST_COVER and not (manner.shares or host.floors):
                yield from self._inside(host, side, length, depth, hair)

    def _inside(self, host: Piece, side: float, length: float, depth: float, hair: float) -> Iterator[_Spot]:
        """Yield the spot at the inner face of a ruin's leg, near its end, if that leaves a way past the other leg."""
        wall, leg = (host.form.wall or 0.0) + hair, int(side == 180)
        end = host.form.extent[leg] - _BY_EYE
        if end - length - wall >= self.table.measures["base"] + _BY_EYE:
            corners = np.array([(end - length, wall), (end, wall + depth)])[:, :: -1 if leg else 1]
            box = np.sort(self._plan.to_frame(host.pose.placing(corners)[0]), axis=0).ravel()
            yield _Spot(host, box, int((side + host.angle - self._plan.angle) // 90) % 2, is_inside=True)

    def _add(self, pieces: Sequence[Piece], host: str) -> bool:
        """Add pieces on or against a host, and their twins by its twin, if the rules allow them all."""
        added = [(piece, host) for piece in pieces]
        for piece in (piece for piece in pieces if piece.id in self._twins):
            opposite = opposite_of(self.table.pieces[host], self.table)
            if not opposite or (opposite.id == host and piece.supports):
                return False
            twin = replace(self.table.pieces[self._twins[piece.id]], on_top_of=(opposite.id,) * bool(piece.supports))
            added.append((twin.posed(turn_half_round(piece.pose, twin.form, self.table)), opposite.id))
        table, rule_set = self.table.with_pieces(piece for piece, _ in added), RuleSet(self._rules)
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
