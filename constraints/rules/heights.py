"""Rules about building upwards: floors, walkways, ladders and stacks."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps, overlap, signed_distances
from ...geometry.shapes import Floats, Mask, Poses, Shape
from ..errors import Message, Setting, Syntax
from ..model.pieces import Piece
from ..model.table import LEVEL_SLACK, Table, headroom, resting_ground
from ..words import counted, listed
from .base import EachPiece, Finding, Rule


class Footing(Rule):
    """What a piece is listed as on or in can hold it: the floor exists, and it is no ladder."""

    asks = "stand only on floors that exist, and on or in pieces that can hold it"
    by_position = False
    footing: Literal[True]

    def violations(self, table: Table) -> Iterator[Finding]:
        for piece in (piece for piece in table.select(self.pieces) if piece.supports):
            if fault := self._missing_floor(piece, table) or self._no_hold(piece, table):
                yield Finding(self, (piece.id, *piece.supports), fault[0], advice=fault[1])

    def _missing_floor(self, piece: Piece, table: Table) -> tuple[str, str] | None:
        tallest = max((table.pieces[key] for key in piece.on_top_of), key=lambda one: len(one.floors), default=None)
        if not tallest or not piece.level or piece.level <= (floors := len(tallest.floors)):
            return None
        has = f"only {counted(floors, 'upper floor')}" if floors else "no upper floor"
        text = f"{piece.title} is listed on level {piece.level} of {tallest.title}, which has {has}."
        mend = Setting("Write", "level", (floors,)) if floors else Syntax("Take level away", "Stand it on top")
        where = Syntax("under floors: on", "among the upper floors of")
        return text, Message(mend, ", or list the floor's height ", where, f" {tallest.id}.")

    def _no_hold(self, piece: Piece, table: Table) -> tuple[str, str] | None:
        for support in (table.pieces[key] for key in piece.supports):
            if support.is_a("ladder"):
                text = f"{piece.title} is listed as on or in {support.title}, and nothing can stand there."
                return text, "Put it at the ladder's foot, or on what the ladder climbs."
            if support.is_a("walkway") and piece.inside == support.id:
                text = f"{piece.title} is listed as inside {support.title}, which has no inside."
                on, under = Setting("Write", "on_top_of", (support.id,)), Syntax("neither key", "on the ground")
                return text, Message(on, ", or ", under, " if it stands under it.")
        return None


class Spans(Rule):
    """Each piece lies on two or more roofs or floors of one height. A difference that touching forgives is legal."""

    asks = "lie on two roofs or floors of one height"
    by_position = False
    spans: Literal[True]

    def violations(self, table: Table) -> Iterator[Finding]:
        for piece in (piece for piece in table.select(self.pieces) if piece.deployed):
            hosts = [table.pieces[key] for key in dict.fromkeys(piece.on_top_of)]
            rests = {host.id: table.foot(host) + host.rise(piece.level) for host in hosts}
            if len(hosts) < 2 or max(rests.values()) == 0:
                where = f"on {hosts[0].title} alone" if len(hosts) == 1 else "on the ground"
                text = f"{piece.title} lies {where} and {self.must} {self.asks}."
                yield Finding(self, (piece.id, *rests), text, advice=_how_to_span(piece, table))
                continue
            low, high = (pick(hosts, key=lambda host, rests=rests: rests[host.id]) for pick in (min, max))
            if (step := rests[high.id] - rests[low.id]) > table.tolerance.touching:
                upper, lower = (f"{table.length(rests[host.id])} up on {host.title}" for host in (high, low))
                text = f"{piece.title} rests {upper} but {lower}, and {self.must} {self.asks}."
                advice = f"Raise {low.id} by {table.length(step, 0)}, or lay it between two others."
                yield Finding(self, (piece.id, *rests), text, step, 0.0, advice=advice)


def _how_to_span(piece: Piece, table: Table) -> str:
    solids = table.placed_as("solid") if piece.at else []
    reached = [other.id for other in solids if gaps(piece.pose, other.floor_shape)[0] <= 0]
    if len(reached) == 2:
        both = Syntax(f"Write on_top_of: [{', '.join(reached)}]", f"Stand it on top of {listed(reached)}")
        return Message(both, ".")
    return Message("Lay it from one roof to another", Syntax(", and name both under on_top_of"), ".")


class Climbs(EachPiece):
    """Each piece touches the side of a solid piece, a floor or a walkway that rises above its foot, and reaches it.

    It may end as far below as a model's eyes are high. One whose height is left out is taken to be tall enough.
    """

    asks = "touch the side of what it climbs"
    leeway = "touching"
    climbs: Literal[True]

    def _sides(self, piece: Piece, table: Table) -> list[tuple[Piece, Shape]]:
        foot, top = table.foot(piece) + LEVEL_SLACK, table.top(piece) + LEVEL_SLACK
        return [
            (other, other.floor_shape if other.floors else other.shape)
            for other in table.placed()
            if other.id != piece.id
            and (other.is_a("walkway") or (other.is_a("solid") and table.foot(other) <= top))
            and table.foot(other) + other.height * other.is_a("solid") > foot
        ]

    def _shortfall(self, piece: Piece, other: Piece, table: Table) -> float:
        """Measure how much taller the piece must be to reach the lowest place to step off onto the other."""
        if piece.height_left_out:
            return 0.0
        floors = [table.foot(other) + floor for floor in other.floors]
        # What is as large as the piece beneath it leaves no roof to step onto.
        stack = [p for p in table.placed() if holds_up(other, p, table) and p.is_a("solid") and p.form == other.form]
        landings = [floor for floor in floors if floor > table.foot(piece) + LEVEL_SLACK]
        landing = min(landings, default=max(map(table.top, [other, *stack])))
        return landing - table.top(piece) - table.measures["eye"]

    def _reached(self, piece: Piece, table: Table) -> list[tuple[Piece, Shape]]:
        """List the sides that it is tall enough for."""
        sides = self._sides(piece, table)
        return [side for side in sides if self._shortfall(piece, side[0], table) <= table.tolerance.distance]

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        if self.binds(piece, table) and self._sides(piece, table) and not self._reached(piece, table):
            return np.zeros(len(poses), bool)
        return super().allows(piece, poses, table)

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        sides = self._reached(piece, table)
        return np.min([gaps(poses, shape) for _, shape in sides], axis=0) if sides else None

    def _touched(self, piece: Piece, table: Table) -> list[Piece]:
        return [one for one, shape in self._sides(piece, table) if gaps(piece.pose, shape)[0] <= self.forgiven(table)]

    def _too_short(self, piece: Piece, table: Table) -> Finding | None:
        """Find that it cannot reach what it touches, or else anything at all."""
        touched = self._touched(piece, table)
        touched = touched or ([] if self._reached(piece, table) else [one for one, _ in self._sides(piece, table)])
        shortfalls = {other.id: self._shortfall(piece, other, table) for other in touched}
        if not touched or (short := min(shortfalls.values())) <= table.tolerance.distance:
            return None
        other, needed = min(touched, key=lambda one: shortfalls[one.id]), piece.height + short
        found = f"{piece.title} is {table.length(piece.height, needed)} high, too short for {other.title}"
        text = f"{found}, and {self.must} be at least {table.length(needed)} high there."
        advice = "Use a taller one, or stand it against something lower."
        return Finding(self, (piece.id, other.id), text, piece.height, needed, movable=(piece.id,), advice=advice)

    def violations(self, table: Table) -> Iterator[Finding]:
        for piece in table.placed(self.pieces):
            if not self._sides(piece, table):
                text = f"{piece.title} {self.must} {self.asks}, but nothing rises above its foot."
                advice = "Stand it against a wall, or take it away."
                yield Finding(self, (piece.id,), text, advice=advice, unfinished=True)
            elif too_short := self._too_short(piece, table):
                yield too_short
            elif miss := self.miss(piece, table):
                yield self.finding(piece, miss, table)

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        nearest, _ = min(self._reached(piece, table), key=lambda side: gaps(piece.pose, side[1])[0])
        text = f"is {table.length(miss, 0)} from {nearest.title}, the nearest, and {self.must} {self.asks}"
        return self.missed(piece, text, miss, 0.0, nearest)

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        sides = self._reached(piece, table) if self.binds(piece, table) else []
        near = [regions.partly_in(shape.grown(self.forgiven(table)), piece.form, piece.angle) for _, shape in sides]
        return shapely.union_all(near) if near else None

    def moves_with(self, piece: Piece, other: Piece, table: Table) -> bool:
        return self.binds(piece, table) and next(iter(self._touched(piece, table)), piece).id == other.id


class FloorsClear(Rule):
    """No piece reaches up through a floor, or stands in the wall beside the floor that it is on.

    A model needs the measure `eye` above its base. A ladder may pass through, and a walkway may cross a wall.
    """

    asks = "fit under any floor above it, and stand clear of the walls of the floor that it is on"
    floors_clear: Literal[True]

    def _floor_cut(self, piece: Piece, floored: Piece, table: Table) -> float | None:
        """Return the height of the floor that the piece would reach through, if it stood under it."""
        may_pass = piece.id == floored.id or piece.is_a("open") or piece.is_a("ladder")
        if may_pass or not self.pieces.matches(piece, table):
            return None
        if not floored.form.wall and not holds_up(floored, piece, table):
            return None  # a building keeps others off its ground at any height
        low, base = table.foot(piece) + LEVEL_SLACK, table.foot(floored)
        high = low + headroom(piece, table) - 2 * LEVEL_SLACK
        return next((base + floor for floor in floored.floors if low < base + floor < high), None)

    def _denial(self, piece: Piece, floored: Piece, table: Table) -> Shape | None:
        """Return the ground that a piece with floors denies to another: all of a floor, or the walls beside it."""
        if self._floor_cut(piece, floored, table) is not None:
            return floored.floor_shape
        upstairs = floored.form.wall and holds_up(floored, piece, table) and self.pieces.matches(piece, table)
        walled = upstairs and not piece.is_a("walkway") and table.foot(piece) + LEVEL_SLACK < table.top(floored)
        return floored.shape if walled else None

    def _denied(self, piece: Piece, table: Table) -> list[Shape]:
        floored = [other for other in table.pieces.values() if other.floors and other.at]
        return [shape for other in floored if (shape := self._denial(piece, other, table))]

    def _in_the_way(self, piece: Piece, table: Table) -> list[Shape]:
        """List the ground of what the piece's own floors would cut through."""
        others = [other for other in table.placed() if piece.id not in other.supports] if piece.floors else []
        return [other.shape for other in others if self._floor_cut(other, piece, table) is not None]

    def violations(self, table: Table) -> Iterator[Finding]:
        placed = table.placed()
        if not (floored := [piece for piece in placed if piece.floors]):
            return
        tree = shapely.STRtree([piece.shape.core for piece in placed])
        reach = max(piece.form.radius for piece in placed)
        for other in floored:
            near = tree.query(other.floor_shape.core, "dwithin", reach + other.form.radius)
            for piece in (placed[index] for index in sorted(near)):
                denied = self._denial(piece, other, table)
                if denied and (depth := overlap(piece.pose, denied)) > table.tolerance.overlap:
                    yield self._finding(piece, other, depth, table)

    def _finding(self, piece: Piece, other: Piece, depth: float, table: Table) -> Finding:
        if (floor := self._floor_cut(piece, other, table)) is None:
            text = f"{piece.title} stands {table.length(depth, 0)} into the wall of {other.title} and {self.must} not."
        else:
            needs = f"{piece.title} needs {table.length(headroom(piece, table))} of headroom"
            room = table.length(floor - table.foot(piece))
            text = f"{needs}, and the floor of {other.title} is only {room} above its foot."
        ids = (piece.id, other.id)
        return Finding(self, ids, text, depth, 0.0, movable=ids if piece.is_a("terrain") else ids[:1])

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        """Find the legal poses. This is stricter than the check: two outlines may not even touch."""
        floors = Poses(piece.form.spanned, poses.at, poses.angles) if piece.floors else poses
        pairs = [(poses, shape) for shape in self._denied(piece, table)]
        pairs += [(floors, shape) for shape in self._in_the_way(piece, table)]
        least = -1e-9 if piece.form.diameter else 1e-9
        return np.all([gaps(own, shape) >= least for own, shape in pairs], axis=0) if pairs else None

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        denied = [regions.partly_in(shape, piece.form, piece.angle) for shape in self._denied(piece, table)]
        denied += [regions.partly_in(cut, piece.form.spanned, piece.angle) for cut in self._in_the_way(piece, table)]
        return table.board.outline.buffer(piece.form.reach).difference(shapely.union_all(denied)) if denied else None


def holds_up(host: Piece, piece: Piece, table: Table) -> bool:
    """Whether the piece stands on or in the host, directly or through others."""
    return bool(piece.supports) and any(below.id == host.id for below in table.beneath(piece))


class Balanced(Rule):
    """The weight of a piece and of the terrain that it carries is over the part of it that is held up.

    Weight is taken to go by volume, and a piece on several shares its weight evenly among them.
    """

    asks = "have its weight, with all that it carries, over what it stands on"
    balanced: Literal[True]

    def violations(self, table: Table) -> Iterator[Finding]:
        raised = [piece for piece in table.placed(self.pieces) if piece.on_top_of and piece.is_a("terrain")]
        loads = defaultdict[str, list[tuple[Piece, float, Floats]]](list)
        for piece in sorted(raised, key=lambda piece: -table.foot(piece)):
            hosts = [table.pieces[key] for key in piece.on_top_of]
            if not all(host.at for host in hosts):
                continue
            riders = loads[piece.id]
            weights = np.array([piece.form.area * max(piece.height, LEVEL_SLACK), *(w for _, w, _ in riders)])
            spots = np.array([piece.shape.core.centroid.coords[0], *(spot for _, _, spot in riders)])
            centre = weights @ spots / weights.sum()
            held = [resting_ground(host, piece.level).polygon.intersection(piece.shape.polygon) for host in hosts]
            if any(part.is_empty for part in held):
                continue  # it is not on them at all, which is another rule's to say
            for host, part in zip(hosts, held, strict=True):
                spot = centre if len(hosts) == 1 else np.array(part.centroid.coords[0])
                loads[host.id].append((piece, float(weights.sum()) / len(hosts), spot))
            base = shapely.union_all(held).convex_hull
            miss = float(signed_distances(centre[None], base)[0])
            if miss > table.tolerance.overlap and base.intersects(shapely.Point(piece.pose.middles[0])):
                yield self._finding(piece, hosts, [rider for rider, _, _ in riders], miss, table)

    def _finding(self, piece: Piece, hosts: list[Piece], riders: list[Piece], miss: float, table: Table) -> Finding:
        load = f"With {listed(rider.name_and_id for rider in riders)} on it, its" if riders else "Its"
        below = listed(host.title for host in hosts)
        text = f"{piece.title} would topple. {load} weight is {table.length(miss, 0)} beyond the edge of {below}."
        advice = f"Slide it that far onto {listed(host.id for host in hosts)}, or prop it up."
        return Finding(self, (piece.id, *piece.on_top_of), text, miss, 0.0, advice=advice)
