"""Rules about corners: tokens at a building's corners or in a ruined one, and two ruined ones as a rectangle."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Literal

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps, signed_distances
from ...geometry.lengths import LONGEST
from ...geometry.shapes import Floats, Mask, Poses, Shape, angle_between, turned
from ..model.pieces import Piece
from ..model.selectors import Selector
from ..model.table import Table
from ..schema import Distance, Schema
from ..words import capitalised
from .base import EachPiece, Finding, Rule
from .shares import Slots, slot_of
from .zones import HAIR

_COMPASS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


class _AgainstHost(EachPiece):
    host: str

    def moves_with(self, piece: Piece, other: Piece, table: Table) -> bool:
        return other.id == self.host and self.binds(piece, table) and not self.miss(piece, table)


@lru_cache(256)  # every token is measured against every corner
def _vertex_and_outwards(host: Poses, corner: int) -> tuple[Floats, Floats]:
    (vertex, outwards), angle = host.form.outer_corners[corner], float(host.angles[0])
    return turned(vertex, angle) + host.at[0], turned(outwards, angle)


class _AtCorner(_AgainstHost):
    leeway = "touching"
    corner: int

    def _corner(self, table: Table) -> tuple[Floats, Floats]:
        return _vertex_and_outwards(table.pieces[self.host].pose, self.corner)

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats:
        return gaps(poses, Shape(shapely.Point(self._corner(table)[0])))

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        host, (x, y) = table.pieces[self.host], self._corner(table)[1]
        corner = _COMPASS[round(np.degrees(np.arctan2(y, x)) / 45) % 8]
        text = f"is {table.length(miss, 0)} from the {corner} corner of {host.title} and {self.must} touch it"
        return self.missed(piece, text, miss, 0.0, host)

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        corner = Shape(shapely.Point(self._corner(table)[0]), 4 * HAIR)
        return regions.partly_in(corner, piece.form, piece.angle) if self.binds(piece, table) else None

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        if not self.binds(piece, table):
            return None
        vertex, outwards = self._corner(table)
        points = turned(piece.form.points, piece.angle)
        nearest = points[(points @ outwards).argmin()]
        return Poses(piece.form, vertex + outwards * (piece.form.radius + HAIR) - nearest, piece.angle)


class AtCorners(Slots):
    """Each piece touches an outer corner of the host, and no two the same one."""

    at_corners_of: Selector

    def demand(self, table: Table) -> str:
        return f"touch its own corner of {self.at_corners_of.some(table)}"

    def slots(self, table: Table) -> list[EachPiece]:
        counts = {host.id: len(host.form.outer_corners) for host in table.placed(self.at_corners_of)}
        return [slot_of(_AtCorner, host=host, corner=corner) for host in counts for corner in range(counts[host])]

    def violations(self, table: Table) -> Iterator[Finding]:
        for host in table.placed(self.at_corners_of):
            if (corners := len(host.form.outer_corners)) < 4:
                text = f"{self.sentence(table)} But {host.title} has {corners or 'no'} corners."
                yield Finding(self, (host.id,), text, corners, 4, is_length=False, advice="Use a piece with four.")
        yield from self.misfits(self.seats(table), table)


@lru_cache(256)
def _legs_and_angle(corner: Poses) -> tuple[list[Shape], BaseGeometry]:
    legs = [Shape(shapely.Polygon(corner.placing(leg)[0])) for leg in corner.form.convex_parts]
    inside = shapely.get_coordinates(shapely.box(0, 0, LONGEST, LONGEST))
    return legs, shapely.Polygon(corner.placing(inside)[0])


class _InAngle(_AgainstHost):
    distance: Distance

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats:
        legs, angle = _legs_and_angle(table.pieces[self.host].pose)
        too_far = np.max([gaps(poses, leg) for leg in legs], axis=0) - table.inches(self.distance)
        outside = signed_distances(poses.middles, angle)
        return np.where(outside > 0, np.maximum(outside + poses.form.radius, too_far), too_far)

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        host, required = table.pieces[self.host], table.inches(self.distance)
        if not _legs_and_angle(host.pose)[1].covers(shapely.Point(piece.pose.middles[0])):
            text = f"is outside the angle of {host.title} and {self.must} be tucked inside it"
            return self.missed(piece, text, miss, 0.0, host)
        found = f"is {table.length(required + miss, required)} from a leg of {host.title}"
        text = f"{found} and {self.must} be within {table.distance_words(self.distance)} of both legs"
        return self.missed(piece, text, required + miss, required, host)

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        host = table.pieces[self.host]
        offset = (host.form.wall or 0.0) + piece.form.extent[None] / 2 + (HAIR if host.angle % 90 else 0)
        angle = 0.0 if piece.form.diameter else host.angle
        return Poses.about(piece.form, host.pose.placing(offset)[0], angle) if self.binds(piece, table) else None


class Tuck(Schema):
    each: Selector
    distance: Distance


class TuckedIn(Slots):
    """Each ruined corner has one of the pieces in its inside angle, at most the distance from both legs."""

    tucked_in: Tuck

    def sentence(self, table: Table) -> str:
        where = f"in its inside angle, within {table.distance_words(self.tucked_in.distance)} of both legs"
        return f"{capitalised(self.tucked_in.each.each(table))} {self.must} have {self.pieces.some(table)} {where}."

    def slots(self, table: Table) -> list[EachPiece]:
        hosts = [host for host in table.placed(self.tucked_in.each) if host.form.wall]
        return [slot_of(_InAngle, host=host.id, distance=self.tucked_in.distance) for host in hosts]

    def violations(self, table: Table) -> Iterator[Finding]:
        yield from self.misfits(self.seats(table), table)


class FormRectangle(Rule):
    """Two ruined corners are opposite corners of a rectangle, with their legs along its sides and no longer."""

    form_rectangle: Literal[True]

    def sentence(self, table: Table) -> str:
        noun = self.pieces.noun(table, many=True)
        return f"The two {noun} {self.must} be opposite corners of a rectangle, with their legs along its sides."

    def _partner(self, piece: Piece, table: Table) -> Piece | None:
        others = [other for other in table.placed(self.pieces) if other.id != piece.id]
        return others[0] if len(others) == 1 and self.binds(piece, table) else None

    def _shortfalls(self, poses: Poses, partner: Piece) -> Floats:
        """Measure how much too short the rectangle is for the legs, on its worse side."""
        angle = partner.angle + ((poses.angles - partner.angle) % 360 - 180) / 2
        sides = turned(poses.at - partner.pose.at, -angle)
        return (np.maximum(poses.form.extent, partner.form.extent) - sides).max(axis=1)

    def violations(self, table: Table) -> Iterator[Finding]:
        if len(corners := table.placed(self.pieces)) != 2:
            return
        first, second = corners
        ids, start = (second.id, first.id), f"{self.sentence(table)} But"
        if (twist := float(angle_between(second.angle, first.angle + 180))) > table.tolerance.angle:
            text = f"{start} {second.id} is {twist:.3g} degrees from facing {first.id}."
            angles = [(other.angle + 180) % 360 for other in corners]
            advice = f"Turn {second.id} to angle {angles[0]:g}, or {first.id} to {angles[1]:g}."
            yield Finding(self, ids, text, round(twist, 3), 0, is_length=False, advice=advice)
        elif (short := float(self._shortfalls(second.pose, first)[0])) > table.tolerance.touching:
            text = f"{start} the one between {first.id} and {second.id} is {table.length(short, 0)} too small for them."
            yield Finding(self, ids, text, short, 0.0, movable=ids)

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        if not (partner := self._partner(piece, table)):
            return None
        facing = angle_between(poses.angles, partner.angle + 180) <= table.tolerance.angle
        return facing & (self._shortfalls(poses, partner) <= table.tolerance.distance)

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        if not (partner := self._partner(piece, table)):
            return None
        beyond = translate(shapely.box(0, 0, LONGEST, LONGEST), *np.maximum(piece.form.extent, partner.form.extent))
        return shapely.Polygon(partner.pose.placing(shapely.get_coordinates(beyond))[0])

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        """Propose rectangles about the table's centre, with a way in between the legs and room for a team inside."""
        if not self.binds(piece, table):
            return None
        centre = np.array(table.board.centre)
        if partner := self._partner(piece, table):
            shifts = regions.lattice(shapely.box(-1, -1, 1, 1), 0.5)
            return Poses(piece.form, np.round((2 * centre - partner.pose.at) * 4) / 4 + shifts, partner.angle + 180)
        halves = piece.form.extent / 2 + regions.lattice(shapely.box(2, 1.5, 4.5, 3.5), 0.5)
        return Poses(piece.form, np.round((centre - turned(halves, piece.angle)) * 4) / 4, piece.angle)
