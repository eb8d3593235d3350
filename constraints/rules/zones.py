"""Rules that put a piece in a zone: near a place, inside one, touching one or centred on one."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import ClassVar, Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps, gaps_between, overhangs, signed_distances
from ...geometry.shapes import Floats, Mask, Poses, Shape
from ...geometry.zones import Feature
from ..model.pieces import Piece
from ..model.places import Landmark, Place
from ..model.table import Table
from ..schema import Distance, Schema
from .amounts import may_add
from .base import EachPiece, Finding, Mark, Need

# Poses that touch stand this far off, so that rounding them never makes an overlap.
HAIR = 0.002
_CHORD, _SIDE = 0.002, 0.02
_OVER_HALF = 0.5001
_ROUNDING = 0.001  # positions are written to this, in inches


class Near(Schema):
    distance: Distance
    of: Place


class InZone(EachPiece):
    """Some `part` of each piece lies in the ground within a distance of a place. Of several places, any one will do."""

    part: ClassVar[Literal["any", "all", "middle"]]
    fails: ClassVar[str]  # the words of a finding. `asks` may hold {distance} and {place}

    @property
    def near(self) -> tuple[str | float, Place]:
        given = getattr(self, self.key)
        return (0.0, given) if isinstance(given, Place) else (given.distance, given.of)

    def _zones(self, piece: Piece, table: Table) -> list[Shape]:
        distance, place = self.near
        return place.on(table, piece).zones(table.inches(distance)) if self.binds(piece, table) else []

    def _misses(self, poses: Poses, zones: list[Shape]) -> Floats:
        if self.part == "middle":
            return np.min([signed_distances(poses.middles, zone.core) - zone.radius for zone in zones], axis=0)
        return np.min([(gaps if self.part == "any" else overhangs)(poses, zone) for zone in zones], axis=0)

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        zones = self._zones(piece, table)
        return self._misses(poses, zones) if zones else None

    def demand(self, table: Table) -> str:
        distance, place = self.near
        return self.asks.format(distance=table.distance_words(distance), place=place.words(table))

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        name, others = self._nearest(piece, table)
        text = self.fails.format(miss=table.length(miss, 0), nearest=name, must=self.must, it=self._it(piece, table))
        return self.missed(piece, text, miss, 0.0, *others)

    def violations(self, table: Table) -> Iterator[Finding]:
        for finding in super().violations(table):
            piece, *nearest = (table.pieces[key] for key in finding.pieces)
            # Another like the nearest may yet be put down in reach.
            awaited = self.part == "any" and any(
                self.near[1].includes(replace(other, id=""), piece, table) and may_add(other, 1, table)
                for other in nearest
            )
            yield replace(finding, unfinished=awaited)

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        return self._region(piece, self._zones(piece, table))

    def _region(self, piece: Piece, zones: list[Shape]) -> BaseGeometry | None:
        where = {"any": regions.partly_in, "all": regions.fully_in, "middle": regions.with_middle_in}[self.part]
        return shapely.union_all([where(zone, piece.form, piece.angle) for zone in zones]) if zones else None

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        if not self.near[1].is_fixed(table):
            return None
        slack += self.forgiven(table)
        # Arcs become chords, and the check measures a straight side at points along it.
        zones = self._zones(piece, table)
        bend = max([table.inches(self.near[0]), *(zone.radius for zone in zones)])
        slack += _CHORD * (bend + piece.form.radius + slack) + _SIDE * (not piece.form.diameter)
        return self._region(piece, [zone.grown(slack) for zone in zones])

    def greatest_gap(self, piece: Piece, other: Piece, table: Table) -> float | None:
        distance, place = self.near
        if not self.binds(piece, table) or not place.includes(other, piece, table):
            return None
        only_pieces = all(part.has_pieces(table) for part in place.parts(table))
        return table.inches(distance) + self.forgiven(table) if only_pieces else None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        if not self.near[1].has_pieces(table):
            return
        waiting = [other for other in table.pieces.values() if other.waits and other.id in candidates]
        for piece in table.select(self.pieces):
            poses = candidates.get(piece.id, piece.pose if piece.at else None)
            free = [other.id for other in waiting if self.near[1].includes(other, piece, table)]
            if poses is None or not free or piece.exempt:
                continue
            met = self.allows(piece, poses, table)
            supported = {other: self._supported(poses, candidates[other], table) for other in free}
            for index in range(len(poses)) if met is None else np.flatnonzero(~met):
                given = (piece.id, int(index)) if piece.id in candidates else None
                yield Need({other: matrix[index] for other, matrix in supported.items()}, given)

    def _supported(self, poses: Poses, others: Poses, table: Table) -> Mask:
        distance = table.inches(self.near[0])
        if self.part == "any":
            limit = distance + self.forgiven(table)
            return gaps_between(poses.footprints, others.footprints, 2 * limit) <= limit
        zones = [Shape(core, others.form.radius + distance) for core in others.cores]
        return np.stack([self._misses(poses, [zone]) for zone in zones], axis=1) <= self.forgiven(table)

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        zones = self._zones(piece, table)
        return [Mark(shapely.union_all([zone.polygon for zone in zones]), self.near[0])] if zones else []

    def _nearest(self, piece: Piece, table: Table) -> tuple[str, tuple[Piece, ...]]:
        """Find what to name in a message: the nearest of the pieces or of the parts of the board that are meant."""
        distance, place = self.near
        landmark, bare = place.on(table, piece), Landmark(table.board)
        parts = [(part.name, replace(bare, features=(part,))) for part in landmark.features]
        parts += [(other.title, replace(bare, pieces=(other,))) for other in landmark.pieces]
        depth = table.inches(distance)
        if landmark.areas or not parts:
            if len(several := place.parts(table)) > 1 and place.is_fixed(table):
                place = min(several, key=lambda part: self._misses(piece.pose, part.on(table).zones(depth))[0])
            return place.words(table), ()
        name, nearest = min(parts, key=lambda p: self._misses(piece.pose, p[1].zones(depth))[0])
        return name, nearest.pieces

    def _it(self, piece: Piece, table: Table) -> str:
        """Say how to name the place again, once its nearest part has been named."""
        place = self.near[1]
        return "it" if len(place.on(table, piece).shapes) == 1 else place.words(table)


class _InReach(InZone):
    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        distance, place = self.near
        required = table.inches(distance)
        verb, within = ("reaches", "fully within") if self.part == "all" else ("is", "within")
        if self._is_past_the_end(piece, miss, place.on(table, piece), required):
            text = f"{verb} {table.length(miss, 0)} outside its zone and {self.must} {self.demand(table)}"
            return self.missed(piece, text, miss, 0.0)
        name, others = self._nearest(piece, table)
        wanted = f"be {within} {table.distance_words(distance)} of {self._it(piece, table)}"
        text = f"{verb} {table.length(required + miss, required)} from {name} and {self.must} {wanted}"
        return self.missed(piece, text, required + miss, required, *others)

    def _is_past_the_end(self, piece: Piece, miss: float, landmark: Landmark, depth: float) -> bool:
        """Whether the piece has left its strip by the square end, so its distance from the edge is not the trouble."""
        if not any(len(edge.compass) == 2 for edge in landmark.edges):
            return False
        alongside = [replace(landmark, features=(Feature("edge", edge.compass[:1]),)) for edge in landmark.edges]
        misses = [self._misses(piece.pose, whole.zones(depth))[0] for whole in alongside]
        return min(misses) < miss and all(abs(other - miss) > 0.001 for other in misses)


class Within(_InReach):
    """Some part of each piece is at most the distance away. Exactly that far is legal."""

    asks = "be within {distance} of {place}"
    part = "any"
    within: Near


class FullyWithin(_InReach):
    """All of each piece is at most the distance away."""

    asks = "be fully within {distance} of {place}"
    part = "all"
    fully_within: Near


class FullyIn(InZone):
    """All of each piece is inside the area. Touching its border is legal."""

    asks = "be fully in {place}"
    fails = "reaches {miss} outside {nearest} and {must} be fully in {it}"
    part = "all"
    fully_in: Place


class CentreIn(InZone):
    """The middle of each piece is inside the area. A middle on the border counts for both sides."""

    asks = "have its centre in {place}"
    fails = "has its centre {miss} outside {nearest} and {must} have it inside"
    part = "middle"
    centre_in: Place


class MostlyIn(InZone):
    """More than half of each piece is inside the area. Exactly half is not enough."""

    asks = "be more than half in {place}"
    part = "any"  # all that a proof may take for granted
    mostly_in: Place

    def _shares(self, poses: Poses, ground: BaseGeometry) -> Floats:
        """Measure the share of each pose that is on the ground. Only those across its border need an area."""
        depths = signed_distances(poses.at, ground)
        shares, across = (depths < 0).astype(float), np.abs(depths) < poses.form.reach
        outlines = poses[across].cores
        outlines = shapely.buffer(outlines, poses.form.radius, quad_segs=16) if poses.form.diameter else outlines
        shares[across] = shapely.area(shapely.intersection(outlines, ground)) / shapely.area(outlines)
        return shares

    def _misses(self, poses: Poses, zones: list[Shape]) -> Floats:
        """Measure about how far each pose must move, taking the border to be straight."""
        ground = shapely.union_all([zone.polygon for zone in zones])
        shares, width = self._shares(poses, ground), float(poses.form.extent.min())
        return (_OVER_HALF - shares) * width + np.where(shares > 0, 0, np.maximum(super()._misses(poses, zones), 0))

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        middles = [regions.with_middle_in(zone, piece.form, piece.angle) for zone in self._zones(piece, table)]
        return shapely.union_all(middles) if middles else None

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        share = self._shares(piece.pose, self.mostly_in.ground(table, piece))[0]
        text = f"is {share:.0%} in {self.mostly_in.words(table)} and {self.must} be more than half in it"
        return self.missed(piece, text, miss, 0.0)


class Touching(InZone):
    """There is no gap between each piece and the place."""

    asks = "touch {place}"
    fails = "is {miss} from {nearest} and {must} touch {it}"
    part = "any"
    leeway = "touching"
    touching: Place

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        return self._region(piece, [zone.grown(4 * HAIR) for zone in self._zones(piece, table)])

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        if (contact := self._region(piece, [zone.grown(HAIR) for zone in self._zones(piece, table)])) is None:
            return None
        # Where the line of contact crosses the quarter-inch grid, one of the two figures is easy to measure.
        width, height = table.board.width, table.board.height
        grid = [[(x, 0), (x, height)] for x in np.arange(0, width, 0.25)]
        grid += [[(0, y), (width, y)] for y in np.arange(0, height, 0.25)]
        crossings = shapely.intersection(shapely.linestrings(grid), contact.boundary)
        # Sorted, since GEOS lists them in another order on each system, and a seed must give the same table on all.
        return Poses(piece.form, shapely.get_coordinates(shapely.normalize(crossings)), piece.angle)

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        zones = self.touching.on(table, piece).zones(float(piece.form.extent.min())) if self.binds(piece, table) else []
        return [Mark(shapely.union_all([zone.polygon for zone in zones]))] if zones else []


class CentredOn(InZone):
    """The middle of each piece is at most the distance from the middle of the place."""

    part = "middle"
    centred: Near

    def forgiven(self, table: Table) -> float:
        # With a distance of 0, no rounded position would be on a spot such as 60 cm, or a third of the way across.
        return max(table.tolerance.distance, _ROUNDING - table.inches(self.centred.distance))

    def _middles(self, piece: Piece, table: Table) -> Floats:
        landmark = self.centred.of.on(table, piece)
        others = [other.pose.middles[0] for other in landmark.pieces]
        rest = [shape.core.centroid.coords[0] for shape in replace(landmark, pieces=()).shapes]
        return np.array([*others, *rest] if self.binds(piece, table) else [], float).reshape(-1, 2)

    def _zones(self, piece: Piece, table: Table) -> list[Shape]:
        return [Shape(shapely.Point(at), table.inches(self.centred.distance)) for at in self._middles(piece, table)]

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        # An exact spot has no area, so it is given the little that rounding forgives.
        more = max(_ROUNDING - table.inches(self.centred.distance), 0.0)
        return self._region(piece, [zone.grown(more) for zone in self._zones(piece, table)])

    def _target(self, table: Table, name: str) -> str:
        is_spot = all(part.name == "centre" or part.point for part in self.centred.of.parts(table))
        return name if is_spot else f"the middle of {name}"

    def demand(self, table: Table) -> str:
        return f"stand at {self._target(table, self.centred.of.words(table))}"

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        (name, others), required = self._nearest(piece, table), table.inches(self.centred.distance)
        found = f"has its middle {table.length(required + miss, required)} from {self._target(table, name)}"
        text = f"{found} and {self.must} have it within {table.distance_words(self.centred.distance)}"
        return self.missed(piece, text, required + miss, required, *others)

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        middles = self._middles(piece, table)
        return Poses.about(piece.form, middles, piece.angle) if len(middles) else None

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        return []
