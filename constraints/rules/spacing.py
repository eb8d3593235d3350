"""Rules that keep pieces apart."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

import numpy as np
import shapely
from pydantic import Field
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.distances import gaps, gaps_between, overlap
from ...geometry.lengths import EPSILON
from ...geometry.shapes import Footprints, Mask, Poses, Shape
from ..errors import Message, Setting, Syntax
from ..model.pieces import Piece
from ..model.places import Place
from ..model.table import Table, one_above_the_other
from ..schema import Distance, Schema
from .base import Finding, Mark, Rule
from .heights import holds_up

_ROWS_AT_ONCE = 64


def pairs_nearer_than(
    pieces: list[Piece], distance: float, wanted: Mask | None = None
) -> Iterator[tuple[Piece, Piece, float]]:
    """Yield each pair that is nearer than the distance, with its gap. `wanted[i, j]` says which pairs to measure.

    Pairs are measured as they are asked for, so a heap costs little to a caller who stops early.
    """
    footprints, count = Footprints.of([piece.pose for piece in pieces]), len(pieces)
    wanted = np.triu(np.ones((count, count), bool) if wanted is None else wanted | wanted.T, 1)
    busy = np.flatnonzero(wanted.any(axis=1))
    for start in range(0, len(busy), _ROWS_AT_ONCE):
        rows = busy[start : start + _ROWS_AT_ONCE]
        columns = np.flatnonzero(wanted[rows].any(axis=0))
        limits = np.where(wanted[np.ix_(rows, columns)], distance, -np.inf)
        between = gaps_between(footprints[rows], footprints[columns], limits)
        for row, column in np.argwhere(between < limits):
            yield pieces[rows[row]], pieces[columns[column]], float(between[row, column])


def may_overlap(first: Piece, second: Piece, table: Table) -> bool:
    """Whether one is open, as water is, stands on or in the other, or is above it on a walkway or a floor."""
    return (
        "open" in first.traits
        or "open" in second.traits
        or holds_up(second, first, table)
        or holds_up(first, second, table)
        or one_above_the_other(first, second, table)
    )


class Away(Schema):
    distance: Distance
    source: Place = Field(alias="from")
    strictly: bool = False


class AtLeast(Rule):
    """Each piece keeps the distance from the place, edge to edge. Exactly that far is legal, unless `strictly`."""

    spaces_pieces = True
    at_least: Away

    def demand(self, table: Table) -> str:
        source = self.at_least.source.words(table, "each")
        if self.at_least.source.pieces == self.pieces:
            source = "the others"
        return f"be {self._how_far(table)} from {source}"

    def _how_far(self, table: Table) -> str:
        return f"{'more than' if self.at_least.strictly else 'at least'} {table.distance_words(self.at_least.distance)}"

    def _required(self, table: Table) -> float:
        return table.inches(self.at_least.distance) + 2 * EPSILON * self.at_least.strictly

    def _keeps_from(self, piece: Piece, other: Piece, table: Table) -> bool:
        return self.binds(piece, table) and not other.exempt and self.at_least.source.includes(other, piece, table)

    def _fixed(self, piece: Piece, table: Table) -> list[tuple[str, Shape]]:
        """List what the piece keeps from, other than pieces, with their names."""
        if not self.binds(piece, table):
            return []
        source = self.at_least.source
        landmark = source.on(replace(table, pieces={}) if source.pieces else table)
        features = [(part.name, Shape(table.board.geometry(part))) for part in landmark.features]
        drawn = source.parts(table) if landmark.areas else ()
        return features + [(part.words(table), area) for part in drawn for area in part.on(table, piece).areas]

    def violations(self, table: Table) -> Iterator[Finding]:
        limit = self._required(table) - table.tolerance.distance
        for piece in table.placed(self.pieces):
            for name, shape in self._fixed(piece, table):
                if (gap := float(gaps(piece.pose, shape)[0])) < limit:
                    yield self._too_near(piece, (), name, gap, table)
        placed = table.placed()
        for first, second, gap in pairs_nearer_than(placed, limit, self._kept_apart(placed, table)):
            for piece, other in ((second, first), (first, second)):
                if self._keeps_from(piece, other, table):
                    yield self._too_near(piece, (other.id,), other.title, gap, table)
                    break

    def _kept_apart(self, pieces: list[Piece], table: Table) -> Mask:
        """Mark the pairs that the rule may bind. Whom a piece keeps from depends on its side alone."""
        pairs, by_side = np.zeros((len(pieces), len(pieces)), bool), dict[str | None, Mask]()
        for row, piece in enumerate(pieces):
            if self.binds(piece, table):
                if piece.side not in by_side:
                    anyone = replace(piece, id="")
                    by_side[piece.side] = np.array([self.at_least.source.includes(p, anyone, table) for p in pieces])
                pairs[row] = by_side[piece.side]
        return pairs

    def _too_near(self, piece: Piece, others: tuple[str, ...], name: str, gap: float, table: Table) -> Finding:
        required, gap, ids = table.inches(self.at_least.distance), max(gap, 0.0), (piece.id, *others)
        found = f"{piece.title} is {table.length(gap, required)} from {name}"
        text = f"{found} and {self.must} be {self._how_far(table)} away."
        return Finding(self, ids, text, gap, required, movable=ids)

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        applies = self._keeps_from(first, second, table) or self._keeps_from(second, first, table)
        return self._required(table) if applies else None

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        limit, fixed = self._required(table) - table.tolerance.distance, self._fixed(piece, table)
        return np.min([gaps(poses, shape) for _, shape in fixed], axis=0) >= limit if fixed else None

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        distance, fixed = table.inches(self.at_least.distance), self._fixed(piece, table)
        denied = [regions.partly_in(shape.grown(distance), piece.form, piece.angle) for _, shape in fixed]
        return table.board.outline.buffer(piece.form.reach).difference(shapely.union_all(denied)) if fixed else None

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        distance = table.inches(self.at_least.distance) - table.tolerance.distance - slack
        if distance <= 0 or not self.binds(piece, table):
            return None
        denied = [Shape(table.board.geometry(part), distance) for part in self.at_least.source.features(table)]
        fixed = [part for part in self.at_least.source.parts(table) if part.is_fixed(table)]
        denied += [area.grown(distance) for part in fixed for area in part.on(table).areas]
        ground = shapely.union_all([regions.partly_in(shape, piece.form, piece.angle) for shape in denied])
        return regions.EVERYWHERE.difference(ground) if denied else None

    def least_gap(self, first: Piece, second: Piece, table: Table, grounded: bool = False) -> float | None:
        gap = (self.clearance(first, second, table) or 0.0) - table.tolerance.distance
        return gap if gap > 0 else None

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        shapes = [shape for _, shape in self._fixed(piece, table)]
        shapes += [other.shape for other in table.placed() if self._keeps_from(piece, other, table)]
        if piece.kind == "model":  # a player who shifts a model must also mind the tokens that keep from it
            shapes += [o.shape for o in table.placed() if o.kind != "model" and self._keeps_from(o, piece, table)]
        denied = [shape.grown(table.inches(self.at_least.distance)).polygon for shape in shapes]
        return [Mark(shapely.union_all(denied), self.at_least.distance, keep_out=True)] if denied else []


class NoOverlap(Rule):
    """No two pieces overlap, unless one is open or holds the other up, or they are a stack. Touching is legal."""

    asks = "stand clear of the others, unless it is on top of one or inside one"
    spaces_pieces = True
    no_overlap: Literal[True]

    def violations(self, table: Table) -> Iterator[Finding]:
        pieces = [piece for piece in table.placed(self.pieces) if "open" not in piece.traits]
        for first, second, _ in pairs_nearer_than(pieces, 1e-9, _in_different_stacks(pieces, table)):
            if may_overlap(first, second, table) or is_stack(first, second, table):
                continue
            # The smaller piece is the one to move, or the one that stands on the other.
            piece, other = sorted((second, first), key=lambda piece: round(piece.form.area, 6) * piece.is_a("terrain"))
            if (depth := overlap(piece.pose, other.shape)) > table.tolerance.overlap:
                text = f"{piece.title} overlaps {other.title} by {table.length(depth, 0)} and {self.must} not."
                rests = other.is_a("terrain") and other.shape.polygon.covers(shapely.Point(piece.pose.middles[0]))
                on, inside = Setting("add", "on_top_of", (other.id,)), Syntax(f"inside: {other.id}", "inside it")
                advice = Message("Or, if it belongs there, ", on, " or ", inside, ".") if rests else ""
                ids = (piece.id, other.id)
                movable = ids[:1] if other.is_a("terrain") and not piece.is_a("terrain") else ids
                yield Finding(self, ids, text, depth, 0.0, movable=movable, advice=advice)

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        bound = self.pieces.matches(first, table) and self.pieces.matches(second, table)
        return 0.0 if bound and not may_overlap(first, second, table) else None

    def least_gap(self, first: Piece, second: Piece, table: Table, grounded: bool = False) -> float | None:
        """Return the gap for proofs. Anything may stand on terrain or a token, and nothing on a model."""
        apart = first.kind == second.kind == "model" or (grounded and not first.is_a("token"))
        return self.clearance(first, second, table) if apart else None


def is_stack(first: Piece, second: Piece, table: Table) -> bool:
    """Whether these are two tokens of a kind on one spot."""
    offset = first.pose.middles[0] - second.pose.middles[0]
    return first.kind == second.kind and first.is_a("token") and float(np.hypot(*offset)) <= table.tolerance.touching


def _in_different_stacks(pieces: list[Piece], table: Table) -> Mask:
    """Mark all pairs but those that surely are a stack: tokens of a kind in one cell of a fine grid."""
    cell, numbers = table.tolerance.touching / 2, dict[object, int]()
    keys = [(p.kind, *(p.pose.middles[0] // cell).tolist()) if p.is_a("token") else p.id for p in pieces]
    stacks = np.array([numbers.setdefault(key, len(numbers)) for key in keys])
    return stacks[:, None] != stacks


class Lanes(Rule):
    """Two pieces either touch or leave at least the distance between them."""

    spaces_pieces = True
    lanes: Distance

    def demand(self, table: Table) -> str:
        return f"either touch its neighbours or leave a lane of {table.distance_words(self.lanes)} between them"

    def violations(self, table: Table) -> Iterator[Finding]:
        required = table.inches(self.lanes)
        for first, second, gap in pairs_nearer_than(table.placed(self.pieces), required - table.tolerance.distance):
            if gap > table.tolerance.touching and not may_overlap(first, second, table):
                found = f"{second.title} is {table.length(gap, required)} from {first.title}"
                text = f"{found} and {self.must} either touch it or leave a lane of {table.distance_words(self.lanes)}."
                yield Finding(self, (second.id, first.id), text, gap, required, movable=(second.id, first.id))

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        bound = self.pieces.matches(first, table) and self.pieces.matches(second, table)
        return table.inches(self.lanes) if bound and not may_overlap(first, second, table) else None
