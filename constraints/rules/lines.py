"""A rule about a line across the table."""

from collections.abc import Iterator, Mapping

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from ...geometry.distances import gaps
from ...geometry.lengths import EPSILON
from ...geometry.shapes import Poses, Shape
from ...geometry.zones import Feature, bare_stretches
from ..errors import BadInput
from ..model.pieces import Piece
from ..model.places import Place
from ..model.table import Table
from ..schema import Distance, Schema
from ..words import capitalised, with_article
from .base import Finding, Mark, Need, Rule


class Line(Schema):
    line: Place
    gaps_under: Distance | None = None


class Covers(Rule):
    """Some of the pieces lie on the line; with `gaps_under`, so many that every bare stretch is shorter than that."""

    key = "covers"
    covers: Line

    def _lines(self, table: Table) -> list[tuple[Feature, BaseGeometry]]:
        features = self.covers.line.features(table)
        if not features or any(feature.kind not in ("midline", "edge") for feature in features):
            raise BadInput("covers needs a midline or an edge")
        return [(feature, table.board.geometry(feature)) for feature in features]

    def sentence(self, table: Table) -> str:
        line = " and ".join(feature.name for feature, _ in self._lines(table))
        if self.covers.gaps_under is None:
            return f"{capitalised(with_article(self.pieces.noun(table)))} {self.must} lie on {line}."
        return (
            f"{capitalised(self.pieces.noun(table, many=True))} {self.must} cover {line}, "
            f"with no gap as long as {table.distance_words(self.covers.gaps_under)}."
        )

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
                    yield Finding(
                        self, (), f"{self.sentence(table)} None does.", advice="Lay one across it.", unfinished=True
                    )
                    continue
                west, south, east, north = stretch.bounds
                start, end, edge = (west, east, "west") if east - west > north - south else (south, north, "south")
                required = table.inches(self.covers.gaps_under)
                text = (
                    f"{capitalised(feature.name)} is bare for {table.length(stretch.length)} and {self.must} "
                    f"have no gap as long as {table.distance_words(self.covers.gaps_under)}."
                )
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
