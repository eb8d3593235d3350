"""Rules for pieces that face somewhere or hang together, as containers do."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

import numpy as np
import shapely
from pydantic import model_validator
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps_between
from ...geometry.paths import linked_groups
from ...geometry.shapes import Floats, Footprints, Form, Mask, Poses, angle_between
from ...geometry.zones import INWARD_ANGLE
from ..errors import BadInput
from ..model.pieces import Piece
from ..model.places import Place
from ..model.table import Table
from ..schema import Distance, Schema
from ..words import capitalised, listed
from .amounts import may_add
from .base import Finding, Need, Rule


class Direction(Schema):
    away_from: Place | None = None
    along: Place | None = None

    @model_validator(mode="after")
    def _one_way(self) -> "Direction":
        if bool(self.away_from) == bool(self.along):
            raise ValueError("facing needs either away_from or along")
        return self


class Facing(Rule):
    """The front of each piece (a container's doors, a ship's bow) points straight away from an edge, or along it."""

    facing: Direction

    def _angles(self, table: Table) -> list[float]:
        place = self.facing.away_from or self.facing.along
        if not place or not (edges := place.on(table).edges):
            raise BadInput("facing needs an edge")
        turns = (90, 270) if self.facing.along else (0,)
        return [(INWARD_ANGLE[edge.compass[0]] + turn) % 360 for edge in edges for turn in turns]

    def demand(self, table: Table) -> str:
        self._angles(table)
        if self.facing.along:
            return f"lie along {self.facing.along.words(table)}"
        return f"face straight away from {self.facing.away_from.words(table) if self.facing.away_from else ''}"

    def violations(self, table: Table) -> Iterator[Finding]:
        angles = self._angles(table)
        for piece in table.placed(self.pieces):
            twists = angle_between(piece.angle, angles)
            if (twist := float(twists.min())) > table.tolerance.angle:
                text = f"{piece.title} is {twist:.3g} degrees out and {self.must} {self.demand(table)}."
                advice = f"Turn it to angle {angles[twists.argmin()]:g}."
                yield Finding(self, (piece.id,), text, round(twist, 3), 0, is_length=False, advice=advice)

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        twists = angle_between(poses.angles[:, None], self._angles(table)).min(axis=1)
        return twists <= table.tolerance.angle if self.binds(piece, table) else None


class DoorsClear(Rule):
    """A round base of this width can stand on the table against the doors of each piece, clear of other terrain."""

    doors_clear: Distance

    def demand(self, table: Table) -> str:
        return f"have room for {table.distance_words(self.doors_clear)} at its doors"

    def _doorsteps(self, poses: Poses, table: Table) -> Floats:
        """Return the ends of the line on which the middle of a base lies while it touches the doors."""
        x, y = poses.form.extent / 2 + (table.inches(self.doors_clear) / 2, 0)
        return poses.placing(poses.form.middle + np.array([(x, -y), (x, y)]))

    def _blockers(self, piece: Piece, table: Table) -> list[Piece]:
        """List the terrain on the same level. What the piece stands on, or carries, is not in the way."""
        terrain = [other for other in table.placed() if other.is_a("terrain") and not other.is_a("open")]
        return [other for other in terrain if other.id != piece.id and other.supports == piece.supports]

    def violations(self, table: Table) -> Iterator[Finding]:
        base = Form(diameter=max(table.inches(self.doors_clear) - 2 * table.tolerance.distance, 0.001))
        on_table = table.board.outline.buffer(-base.radius)
        for piece in table.placed(self.pieces):
            doorstep = shapely.LineString(self._doorsteps(piece.pose, table)[0])
            others = self._blockers(piece, table)
            gaps = shapely.distance(doorstep, np.array([other.shape.core for other in others], object))
            near = (o for o, gap in zip(others, gaps, strict=True) if gap <= o.form.radius + base.radius)
            taken = {other.id: regions.partly_in(other.shape, base, 0) for other in near}
            taken = {key: ground for key, ground in taken.items() if ground.intersects(doorstep)}
            if doorstep.intersection(on_table).difference(shapely.union_all(list(taken.values()))).is_empty:
                cause = f"{listed(taken)} {'is' if len(taken) == 1 else 'are'}" if taken else "the table's edge is"
                text = f"{piece.title} {self.must} {self.demand(table)}, but {cause} in the way."
                yield Finding(self, (piece.id, *taken), text, advice="Turn it round, or clear the ground there.")

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        """Find the legal poses. This is stricter than the check: the base stands at the middle of the doors."""
        if not self.binds(piece, table):
            return None
        bases = Poses(Form(diameter=table.inches(self.doors_clear)), self._doorsteps(poses, table).mean(axis=1))
        blockers = Footprints.of([other.pose for other in self._blockers(piece, table)])
        radius, size = bases.form.radius, np.array([table.board.width, table.board.height])
        on_table = ((bases.at >= radius) & (bases.at <= size - radius)).all(axis=1)
        return np.asarray(on_table & (gaps_between(bases.footprints, blockers, 0) >= 0).all(axis=1))


class Link(Schema):
    distance: Distance


class Linked(Rule):
    """The pieces form one group, when those at most the distance apart are linked."""

    linked: Link

    def sentence(self, table: Table) -> str:
        noun, distance = self.pieces.noun(table, many=True), table.distance_words(self.linked.distance)
        return capitalised(f"the {noun} {self.must} form one group, each within {distance} of another.")

    def _limit(self, table: Table) -> float:
        return table.inches(self.linked.distance) + table.tolerance.distance

    def _groups(self, between: Floats, table: Table) -> list[list[int]]:
        return linked_groups(range(len(between)), np.argwhere(between <= self._limit(table)).tolist())

    def violations(self, table: Table) -> Iterator[Finding]:
        pieces = table.placed(self.pieces)
        footprints = Footprints.of([piece.pose for piece in pieces])
        between = gaps_between(footprints, footprints, np.inf)
        groups = sorted(self._groups(between, table), key=len, reverse=True)
        for group in groups[1:]:
            rest = [index for index in range(len(pieces)) if index not in group]
            row, column = np.unravel_index(between[np.ix_(group, rest)].round(6).argmin(), (len(group), len(rest)))
            near, other, gap = pieces[group[row]], pieces[rest[column]], float(between[group[row], rest[column]])
            required, ids = table.inches(self.linked.distance), [pieces[index].id for index in group]
            apart = f"{near.title} is {table.length(gap, required)} from {other.title}, the nearest of the others"
            text = f"{self.sentence(table)} But {listed(ids)} {'is' if len(ids) == 1 else 'are'} cut off: {apart}."
            # A step towards another stray would leave the two of them cut off.
            alone = len(ids) == 1 and rest[column] in groups[0]
            them = "it" if len(ids) == 1 else "them all"
            advice = "" if alone else f"Move {them} {table.length(gap - required, 0)} or more towards {other.id}."
            finding = Finding(self, (*ids, other.id), text, gap, required, advice=advice)
            yield replace(finding, movable=(near.id,) if alone else (), unfinished=may_add(near, 1, table))

    def _others(self, piece: Piece, table: Table) -> list[Piece]:
        return [other for other in table.placed(self.pieces) if other.id != piece.id and self.binds(piece, table)]

    def _near(self, poses: Poses, others: Footprints, table: Table) -> Mask:
        return gaps_between(poses.footprints, others, 2 * self._limit(table)) <= self._limit(table)

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        if not (others := self._others(piece, table)):
            return None
        return np.asarray(self._near(poses, Footprints.of([other.pose for other in others]), table).any(axis=1))

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        zones = [other.shape.grown(table.inches(self.linked.distance)) for other in self._others(piece, table)]
        return shapely.union_all([regions.partly_in(z, piece.form, piece.angle) for z in zones]) if zones else None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        """Ask for a link from each group of placed pieces, if there are several. That alone does not make them one."""
        free = {key: poses for key, poses in candidates.items() if self.pieces.matches(table.pieces[key], table)}
        pieces = table.placed(self.pieces) if free else []
        footprints = Footprints.of([piece.pose for piece in pieces])
        near = {key: self._near(poses, footprints, table) for key, poses in free.items()}
        for group in self._groups(gaps_between(footprints, footprints, np.inf), table):
            yield Need({key: np.asarray(matrix[:, group].any(axis=1)) for key, matrix in near.items()})
