"""Rules about the table itself: its water, a line across it, and an area that pieces keep out of."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from ...geometry import regions
from ...geometry.distances import gaps, signed_distances
from ...geometry.lengths import EPSILON
from ...geometry.shapes import Floats, Poses, Shape, joined
from ...geometry.zones import Feature, bare_stretches
from ..errors import BadInput
from ..model.pieces import Piece
from ..model.places import Place
from ..model.selectors import Selector
from ..model.table import Table
from ..schema import BoardSize, Distance, Schema
from ..words import capitalised, listed, with_article
from .base import EachPiece, Finding, Mark, Need, Rule


class BoardAtLeast(Rule):
    """The board is this large, either way round."""

    by_position = False
    board_at_least: BoardSize

    def sentence(self, table: Table) -> str:
        long, short = (table.length(side) for side in sorted(self.board_at_least, reverse=True))
        return f"The board {self.must} be at least {long} by {short}."

    def violations(self, table: Table) -> Iterator[Finding]:
        sides = zip(sorted((table.board.width, table.board.height)), sorted(self.board_at_least), strict=True)
        side, required = min(sides, key=lambda pair: pair[0] - pair[1])
        if side < required - table.game.board_slack:
            yield Finding(self, (), f"{self.sentence(table)} One side is only {table.length(side)}.", side, required)


class Along(Rule):
    """Together the pieces lie along the edge: they reach it, and take up no greater part of another edge."""

    along: Place

    def _edge(self, table: Table) -> Feature:
        if len(edges := self.along.on(table).edges) != 1:
            raise BadInput("along needs one edge")
        return edges[0]

    def demand(self, table: Table) -> str:
        return f"lie along {self._edge(table).name}"

    def violations(self, table: Table) -> Iterator[Finding]:
        if not (pieces := table.placed(self.pieces)):
            return
        ground = shapely.union_all([piece.shape.polygon for piece in pieces]).buffer(table.tolerance.touching)

        def taken(edge: Feature) -> float:
            line = table.board.geometry(edge)
            return line.intersection(ground).length / line.length

        share = taken(self._edge(table))
        if share == 0 or share < max(taken(edge) for edge in table.board.family("edges")) - 0.01:
            gap = min(float(gaps(piece.pose, Shape(table.board.geometry(self._edge(table))))[0]) for piece in pieces)
            fault = f"takes up only {share:.0%} of it" if share else f"is {table.length(gap, 0)} from it"
            text = f"{pieces[0].title} {self.must} {self.demand(table)}, but {fault}."
            ids, (measured, required) = tuple(piece.id for piece in pieces), (None, None) if share else (gap, 0.0)
            advice = "Lay it flush with the whole of that edge."
            yield Finding(self, ids, text, measured, required, advice=advice, unfinished=share > 0)


class Fills(Rule):
    """Together the pieces cover the half or quarter, and no more. What is amiss is measured in per cent of it."""

    fills: Place

    def sentence(self, table: Table) -> str:
        return f"{capitalised(_all_of(self.pieces, table))} {self.must} fill {self.fills.words(table)} and no more."

    def violations(self, table: Table) -> Iterator[Finding]:
        areas = [table.board.geometry(feature) for feature in self.fills.features(table)]
        if not areas or not all(area.area for area in areas):
            raise BadInput("fills needs a half or a quarter")
        if not (pieces := table.placed(self.pieces)):
            return
        area, ground = shapely.union_all(areas), shapely.union_all([piece.shape.polygon for piece in pieces])
        if not ground.symmetric_difference(area).buffer(-table.tolerance.touching / 2).is_empty:
            bare, over = (100 * a.difference(b).area / area.area for a, b in ((area, ground), (ground, area)))
            faults = [f"{bare:.3g}% of that ground is left bare"] if bare > 0.001 else []
            faults += [f"an area {over:.3g}% of that size lies outside it"] if over > 0.001 else []
            text = f"{self.sentence(table)} But {listed(faults)}."
            ids = tuple(piece.id for piece in pieces)
            yield Finding(self, ids, text, round(bare + over, 1), 0, is_length=False, unfinished=over <= 0.001)


def _all_of(pieces: Selector, table: Table) -> str:
    each = pieces.each(table)
    return f"the {pieces.noun(table, many=True)}" if each.startswith("each ") else each


class OutOf(Rule):
    """No piece stands with its middle in one of those selected, unless it stands on something else there."""

    spaces_pieces = True
    out_of: Selector

    def demand(self, table: Table) -> str:
        return f"stay out of {_all_of(self.out_of, table)}"

    def _keeps_out(self, piece: Piece, other: Piece, table: Table) -> bool:
        if piece.id == other.id or not self.out_of.matches(other, table) or not self.binds(piece, table):
            return False
        return all(self.out_of.matches(below, table) for below in table.beneath(piece))

    def violations(self, table: Table) -> Iterator[Finding]:
        areas = table.placed(self.out_of)
        for piece in table.placed(self.pieces) if areas else ():
            if not (others := [other for other in areas if self._keeps_out(piece, other, table)]):
                continue
            depth = max(_depth(piece, ground) for ground in joined([other.shape for other in others]))
            if depth > table.tolerance.distance:
                other = max(others, key=lambda other, piece=piece: _depth(piece, other.shape))
                found = f"{piece.title} has its middle {table.length(depth, 0)} inside {other.title}"
                text = f"{found} and {self.must} {self.demand(table)}."
                yield Finding(self, (piece.id, other.id), text, depth, 0.0, movable=(piece.id,))

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """Keep all of the piece out, which is stricter than the check."""
        return 0.0 if self._keeps_out(first, second, table) or self._keeps_out(second, first, table) else None


def _depth(piece: Piece, ground: Shape) -> float:
    return ground.radius - float(signed_distances(piece.pose.middles, ground.core)[0])


class Line(Schema):
    line: Place
    gaps_under: Distance | None = None


class Covers(Rule):
    """Some of the pieces lie on the line; with `gaps_under`, so many that every bare stretch is shorter than that."""

    covers: Line

    def _lines(self, table: Table) -> list[tuple[Feature, BaseGeometry]]:
        features = self.covers.line.features(table)
        if not features or any(feature.kind not in ("midline", "edge") for feature in features):
            raise BadInput("covers needs a midline or an edge")
        return [(feature, table.board.geometry(feature)) for feature in features]

    def sentence(self, table: Table) -> str:
        line = " and ".join(feature.name for feature, _ in self._lines(table))
        if self.covers.gaps_under is None and "crossable" in self.pieces.kind:
            return f"Some terrain on {line} {self.must} be low enough to climb."
        if self.covers.gaps_under is None:
            return f"{capitalised(with_article(self.pieces.noun(table)))} {self.must} lie on {line}."
        noun, limit = self.pieces.noun(table, many=True), table.distance_words(self.covers.gaps_under)
        return f"{capitalised(noun)} {self.must} cover {line}, with no gap as wide as {limit}."

    def _on(self, line: BaseGeometry, table: Table) -> list[Piece]:
        return [p for p in table.placed(self.pieces) if gaps(p.pose, Shape(line))[0] <= table.tolerance.distance]

    def _too_bare(self, line: BaseGeometry, table: Table) -> list[BaseGeometry]:
        """Find the stretches that need a piece."""
        pieces = self._on(line, table)
        if self.covers.gaps_under is None:
            return [] if pieces else [line]
        limit = table.inches(self.covers.gaps_under) + table.tolerance.distance - 2 * EPSILON
        covered = [_chords(piece, line) for piece in pieces]
        return [stretch for stretch in bare_stretches(line, covered) if stretch.length >= limit]

    def violations(self, table: Table) -> Iterator[Finding]:
        for feature, line in self._lines(table):
            for stretch in self._too_bare(line, table):
                if self.covers.gaps_under is None:
                    text = f"{self.sentence(table)} There is none."
                    yield Finding(self, (), text, advice="Lay one across it.", unfinished=True)
                    continue
                west, south, east, north = stretch.bounds
                start, end, edge = (west, east, "west") if east - west > north - south else (south, north, "south")
                required = table.inches(self.covers.gaps_under)
                found = f"{capitalised(feature.name)} is bare for {table.length(stretch.length)}"
                text = f"{found} and {self.must} have no gap as wide as {table.distance_words(self.covers.gaps_under)}."
                advice = f"Cover it between {table.length(start)} and {table.length(end)} from the {edge} edge."
                ends = tuple(piece.id for piece in self._on(stretch, table))
                yield Finding(self, ends, text, stretch.length, required, advice=advice, unfinished=True)

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        free = {key: poses for key, poses in candidates.items() if self.pieces.matches(table.pieces[key], table)}
        for stretch in (stretch for _, line in self._lines(table) for stretch in self._too_bare(line, table) if free):
            # Every gap that is too long holds one of these half-length windows whole.
            window = stretch.length if self.covers.gaps_under is None else table.inches(self.covers.gaps_under) / 2
            for start in np.arange(0, stretch.length - window + EPSILON, window):
                part = Shape(substring(shapely.LineString(shapely.get_coordinates(stretch)), start, start + window))
                yield Need({key: gaps(poses, part) <= 0 for key, poses in free.items()})

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        return [Mark(line) for _, line in self._lines(table)] if self.binds(piece, table) else []


def _chords(piece: Piece, line: BaseGeometry) -> BaseGeometry:
    """Make a shape that meets the line exactly where the piece does, or would but for a hair's breadth."""
    core, radius = piece.shape.core, piece.form.radius
    away = core.distance(line)
    if not radius:
        return core.buffer(away + EPSILON / 100, join_style="mitre")
    half = max(radius**2 - away**2, EPSILON**2) ** 0.5
    return line.interpolate(line.project(core.centroid)).buffer(half, cap_style="square")


class Outside(EachPiece):
    """No part of each piece is inside the area. Touching its border is legal."""

    outside: Place

    def _zones(self, piece: Piece, table: Table) -> list[Shape]:
        return self.outside.on(table, piece).zones() if self.binds(piece, table) else []

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        if not (zones := self._zones(piece, table)):
            return None
        misses, form = np.full(len(poses), -np.inf), poses.form
        for angle in np.unique(poses.angles).tolist():
            alike = poses.angles == angle
            for zone in zones:
                blocked = regions.minkowski_difference(zone.core, form, angle)
                depths = form.radius + zone.radius - signed_distances(poses.at[alike], blocked)
                misses[alike] = np.maximum(misses[alike], depths)
        return misses

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        denied = [regions.partly_in(zone, piece.form, piece.angle) for zone in self._zones(piece, table)]
        return table.board.outline.buffer(piece.form.reach).difference(shapely.union_all(denied)) if denied else None

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        fixed = [part for part in self.outside.parts(table) if part.is_fixed(table)] if self.binds(piece, table) else []
        zones = [zone for part in fixed for zone in part.on(table).zones()]
        # A piece that reaches this deep is still inside after any shift or turn that moves no part of it further.
        depths = [zone.polygon.buffer(-slack - self.forgiven(table), join_style="mitre") for zone in zones]
        denied = [regions.partly_in(Shape(deep), piece.form, piece.angle) for deep in depths if not deep.is_empty]
        return regions.EVERYWHERE.difference(shapely.union_all(denied)) if denied else None

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        zones = self._zones(piece, table)
        return [Mark(shapely.union_all([zone.polygon for zone in zones]), keep_out=True)] if zones else []

    def demand(self, table: Table) -> str:
        return f"stay outside {self.outside.words(table, 'each')}"

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        text = f"reaches {table.length(miss, 0)} into {self.outside.words(table)} and {self.must} stay outside it"
        return self.missed(piece, text, miss, 0.0)
