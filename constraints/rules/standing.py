"""Rules about what a piece stands on."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps, overhangs, signed_distances
from ...geometry.shapes import Floats, Mask, Poses, Shape
from ..errors import Message, Setting
from ..model.pieces import Piece
from ..model.selectors import Selector
from ..model.table import Table, fittings, resting_ground
from ..words import listed
from .base import EachPiece, Finding, Rule

_BEARING = 0.25  # inches of each roof that a walkway is laid over, so that it does not slip off


class OnTable(EachPiece):
    """All of each piece is on the table. Flush with an edge is legal."""

    asks = "lie wholly on the table"
    on_table: Literal[True]

    def binds(self, piece: Piece, table: Table) -> bool:
        return self.pieces.matches(piece, table)

    def _beyond(self, poses: Poses, table: Table) -> Floats:
        """Measure how far each pose reaches past the west, south, east and north edge."""
        return (poses.bounds - (0, 0, table.board.width, table.board.height)) * (-1, -1, 1, 1) + poses.form.radius

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats:
        return self._beyond(poses, table).max(axis=1)

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        edge = ("west", "south", "east", "north")[int(self._beyond(piece.pose, table).argmax())]
        text = f"reaches {table.length(miss, 0)} beyond the {edge} edge and {self.must} {self.demand(table)}"
        return self.missed(piece, text, miss, 0.0)

    def _region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry:
        west, south, east, north = self._beyond(Poses(piece.form, (0, 0), piece.angle), table)[0] - slack
        return shapely.box(west, south, -east, -north) if west <= -east and south <= -north else shapely.Polygon()

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        return self._region(piece, table, 1e-9) if self.binds(piece, table) else None

    def confines(self, piece: Piece, table: Table) -> BaseGeometry | None:
        return table.board.outline if self.binds(piece, table) else None

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        return self._region(piece, table, slack + self.forgiven(table)) if self.binds(piece, table) else None


class Supported(EachPiece):
    """A piece that says it is on others has its middle over them; one that says it is inside is wholly inside."""

    asks = "really stand on or in any piece that it is listed as on or in"
    leeway = "overlap"
    supported: Literal[True]

    def binds(self, piece: Piece, table: Table) -> bool:
        return bool(piece.supports) and self.pieces.matches(piece, table)

    def _ground(self, piece: Piece, table: Table) -> Shape | None:
        if not self.binds(piece, table) or not all(table.pieces[support].at for support in piece.supports):
            return None
        below = self._rests(piece, table) or [room_in(table.pieces[piece.supports[0]])]
        return below[0] if len(below) == 1 else Shape(shapely.union_all([rest.polygon for rest in below]).convex_hull)

    def _rests(self, piece: Piece, table: Table) -> list[Shape]:
        return [resting_ground(table.pieces[support], piece.level) for support in piece.on_top_of]

    def _bearings(self, piece: Piece, table: Table) -> list[Shape]:
        """List the ground that a walkway must reach: each roof less its rim, where the roof is wide enough."""
        rests = self._rests(piece, table)
        return [rest if (inner := rest.polygon.buffer(-_BEARING)).is_empty else Shape(inner) for rest in rests]

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        if (ground := self._ground(piece, table)) is None:
            return None
        misses = [signed_distances(poses.middles, ground.core) - ground.radius]
        misses += [gaps(poses, rest) for rest in self._rests(piece, table)]
        misses += [overhangs(poses, room_in(table.pieces[piece.inside]))] if piece.inside else []
        return np.max(misses, axis=0)

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        below = [table.pieces[support] for support in piece.supports]
        names, length = listed(other.title for other in below), table.length(miss, 0)
        if len(below) > 1:
            text = f"is listed as on or in {names} but is {length} out of place for that"
        elif piece.inside:
            text = f"is listed as inside {names} but reaches {length} outside it"
        else:
            floor = below[0].floor_at(piece.level)
            where = f"floor {floor}" if floor else "top"
            text = f"is listed as on {where} of {names} but has its middle {length} off it"
        finding, host = self.missed(piece, text, miss, 0.0, *below), below[0]
        if host.form.wall and not host.floors and gaps(piece.pose, host.floor_shape)[0] < 0:
            return replace(finding, advice=f"If {host.id} has an upper floor, give its height there under floors.")
        return finding

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        """Find the legal poses, more strictly than the check: no overhang, and no terrain on a bridge or the like.

        A walkway lies over a little of each roof instead.
        """
        if (ground := self._ground(piece, table)) is None:
            return None
        if piece.is_a("walkway"):
            misses = [gaps(poses, bearing) for bearing in self._bearings(piece, table)]
            misses.append(signed_distances(poses.middles, ground.core) - ground.radius)
        else:
            misses = [overhangs(poses, ground)]
            misses += [gaps(poses, rest) for rest in self._rests(piece, table)] if len(piece.on_top_of) > 1 else []
        legal = np.max(misses, axis=0) <= self.forgiven(table)
        for support in piece.supports if piece.is_a("terrain") else ():
            for _, fitting in fittings(table.pieces[support], table):
                legal &= gaps(poses, Shape(fitting)) > 0
        return legal

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        ground = self._ground(piece, table)
        if ground is not None and piece.is_a("walkway"):
            reached = [regions.partly_in(bearing, piece.form, piece.angle) for bearing in self._bearings(piece, table)]
            return shapely.intersection_all([regions.with_middle_in(ground, piece.form, piece.angle), *reached])
        return None if ground is None else regions.fully_in(ground.grown(0.001), piece.form, piece.angle)


class OnTopOf(Rule):
    """Each piece stands on one of those selected or on terrain that does; or, with `ground`, on nothing."""

    by_position = False
    on_top_of: Literal["ground"] | Selector

    def demand(self, table: Table) -> str:
        return "stand on the ground" if self.on_top_of == "ground" else f"stand on top of {self.on_top_of.some(table)}"

    def violations(self, table: Table) -> Iterator[Finding]:
        hosts = [] if self.on_top_of == "ground" else table.select(self.on_top_of)
        for piece in table.select(self.pieces):
            if not piece.deployed or piece.exempt:
                continue
            text = f"{piece.title} {self.must} {self.demand(table)}."
            if self.on_top_of == "ground" and piece.supports:
                advice = f"Take it {'off' if piece.on_top_of else 'out of'} {listed(piece.supports)}."
                yield Finding(self, (piece.id, *piece.supports), text, advice=advice)
            elif hosts and _under(piece, table).isdisjoint(host.id for host in hosts):
                taken = {key for other in table.select(self.pieces) for key in other.on_top_of}
                free = min(hosts, key=lambda host: host.id in taken).id
                where = "there" if len(hosts) == 1 else f"on one, such as {free},"
                advice = Message(f"Put it {where} and ", Setting("write", "on_top_of", (free,)), ".")
                yield Finding(self, (piece.id,), text, advice=advice)


def room_in(host: Piece) -> Shape:
    """Return the ground inside a piece. That of a ruined corner lies between its walls."""
    return Shape(host.floor_shape.polygon - host.shape.polygon) if host.form.wall else host.shape


class Inside(Rule):
    """Each piece is on the ground within one of those selected. That it fits there is for `supported` to judge."""

    by_position = False
    inside: Selector

    def demand(self, table: Table) -> str:
        return f"be inside {self.inside.some(table)}"

    def violations(self, table: Table) -> Iterator[Finding]:
        hosts = [host.id for host in table.select(self.inside)]
        for piece in table.select(self.pieces) if hosts else ():
            if piece.deployed and not piece.exempt and (piece.on_top_of or piece.inside not in hosts):
                advice = Message("Put it on the ground there and ", Setting("write", "inside", tuple(hosts[:3])), ".")
                yield Finding(self, (piece.id,), f"{piece.title} {self.must} {self.demand(table)}.", advice=advice)


def _under(piece: Piece, table: Table) -> set[str]:
    """Find what the piece is on top of, and what any terrain among that is on top of in turn."""
    found = list(piece.on_top_of)
    for support in (table.pieces[key] for key in found):
        found += [below for below in support.on_top_of if support.is_a("terrain") and below not in found]
    return set(found)


class OneOnEach(Rule):
    """No two of the pieces stand on the same piece."""

    asks = "stand on a different piece"
    by_position = False
    one_on_each: Literal[True]

    def violations(self, table: Table) -> Iterator[Finding]:
        first_on: dict[str, Piece] = {}
        for piece in table.select(self.pieces):
            for host in piece.on_top_of:
                if (first := first_on.setdefault(host, piece)) is not piece:
                    text = f"{piece.title} shares {table.pieces[host].title} with {first.id} and {self.must} not."
                    yield Finding(self, (piece.id, first.id, host), text, advice="Put it on another.")


class Stacked(EachPiece):
    """The pieces share one spot."""

    asks = "be in one stack with the others"
    leeway = "touching"
    stacked: Literal[True]

    def _bottom(self, piece: Piece, table: Table) -> Piece | None:
        """Find the one nearest the centre of the table, for the others to join."""
        stack = table.placed(self.pieces) if self.binds(piece, table) else []
        bottom = min(stack, key=lambda other: np.hypot(*other.pose.middles[0] - table.board.centre), default=None)
        return bottom if bottom and bottom.id != piece.id else None

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        bottom = self._bottom(piece, table)
        return np.linalg.norm(poses.middles - bottom.pose.middles, axis=1) if bottom else None

    def moves_with(self, piece: Piece, other: Piece, table: Table) -> bool:
        return all(self.binds(one, table) and not self.miss(one, table) for one in (piece, other))

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        bottom = self._bottom(piece, table)
        assert bottom
        text = f"is {table.length(miss, 0)} off the middle of {bottom.title} and {self.must} be stacked on it"
        return self.missed(piece, text, miss, 0.0, bottom)

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        bottom = self._bottom(piece, table)
        return Poses.about(piece.form, bottom.pose.middles, piece.angle) if bottom else None
