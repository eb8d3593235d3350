"""Rules about the terrain as a whole: how much there is, of what sort, and the largest gap in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import ceil
from typing import Self

import shapely
from pydantic import model_validator
from shapely.geometry.base import BaseGeometry

from ...geometry.lengths import INCHES_PER
from ...geometry.shapes import Form, Point
from ..model.pieces import Piece
from ..model.selectors import Selector
from ..model.table import Table
from ..schema import Distance, Percentage, Schema
from ..words import capitalised, listed
from .base import Finding, Rule

_TERRAIN = Selector.model_construct(kind=("terrain",))
_ROUNDING = 1e-6


@dataclass(frozen=True)
class Margin:
    """How far a table is `within` one limit, below zero where it misses, and what one more piece `adds` to that."""

    within: float
    adds: Callable[[Piece], float]


def ground_form(piece: Piece) -> Form:
    """Return the shape of the ground that a piece covers. A corner's floors cover all that its legs span."""
    return piece.form.spanned if piece.floors and piece.form.wall else piece.form


class WholeTable(Rule):
    """A rule that no one piece breaks. The search mends a `miss` by adding, moving and taking away terrain."""

    pieces: Selector = _TERRAIN

    def miss(self, table: Table) -> float:
        """Measure by how much the table misses: above zero where there is too little, below where too much."""
        raise NotImplementedError

    def margins(self, table: Table) -> list[Margin]:
        """List its limits that the choice of pieces alone decides, if each stands on ground of its own."""
        return []

    def _ground(self, table: Table) -> BaseGeometry:
        """Return the ground that its pieces stand on, with each part counted once."""
        outlines = [(piece.floor_shape if piece.floors else piece.shape).polygon for piece in table.placed(self.pieces)]
        return shapely.union_all(outlines).intersection(table.board.outline) if outlines else shapely.Polygon()


class ShareLimits(Schema):
    at_least: Percentage | None = None
    at_most: Percentage | None = None

    @model_validator(mode="after")
    def _in_order(self) -> Self:
        if not self.words or (self.at_most is not None and (self.at_least or 0) > self.at_most):
            raise ValueError("give at_least, at_most or both, the smaller first, as in {at_least: 25%}")
        return self

    @property
    def words(self) -> str:
        limits = {"at least": self.at_least, "at most": self.at_most}
        return listed(f"{word} {limit:g}%" for word, limit in limits.items() if limit is not None)

    @property
    def signed(self) -> list[tuple[int, float]]:
        """Each limit, after 1 if a share must be above it and -1 if below."""
        return [(sign, limit) for sign, limit in ((1, self.at_least), (-1, self.at_most)) if limit is not None]

    def miss(self, share: float) -> float:
        """Return the percentage to add to the share to bring it within the limits. Exactly on one is legal."""
        miss = min(max(share, self.at_least or 0), 100 if self.at_most is None else self.at_most) - share
        return miss if abs(miss) > _ROUNDING else 0.0


class TableShare(WholeTable):
    """Together the pieces cover this share of the table."""

    table_share: ShareLimits

    def _share(self, table: Table) -> float:
        return 100 * self._ground(table).area / table.board.area

    def miss(self, table: Table) -> float:
        return self.table_share.miss(self._share(table))

    def margins(self, table: Table) -> list[Margin]:
        def covers(piece: Piece) -> float:
            counts = self.pieces.matches(piece, table) and not piece.supports
            return 100 * ground_form(piece).area / table.board.area if counts else 0.0

        return [
            Margin(sign * (self._share(table) - limit), lambda piece, sign=sign: sign * covers(piece))
            for sign, limit in self.table_share.signed
        ]

    def sentence(self, table: Table) -> str:
        return f"The {self.pieces.noun(table, many=True)} {self.must} cover {self.table_share.words} of the table."

    def violations(self, table: Table) -> Iterator[Finding]:
        if miss := self.miss(table):
            share, area = self._share(table), abs(miss) / 100 * table.board.area / INCHES_PER[table.units] ** 2
            text = f"{self.sentence(table)} They cover {share:.1f}%."
            change = "Add" if miss > 0 else "Take away"
            advice = f"{change} pieces that cover {ceil(area - _ROUNDING):,} square {table.units}."
            yield Finding(self, (), text, share, share + miss, is_length=False, advice=advice, unfinished=miss > 0)


class PieceLimits(ShareLimits):
    of: Selector = _TERRAIN


class PieceShare(WholeTable):
    """The pieces are this share, by number, of those on the table that `of` selects. With none of those, it is met."""

    piece_share: PieceLimits

    def _counts(self, table: Table) -> tuple[int, int]:
        among = table.placed(self.piece_share.of)
        return sum(self.pieces.matches(piece, table) for piece in among), len(among)

    def miss(self, table: Table) -> float:
        found, total = self._counts(table)
        return self.piece_share.miss(100 * found / total) if total else 0.0

    def margins(self, table: Table) -> list[Margin]:
        def margin(sign: int, limit: float) -> Margin:
            def adds(piece: Piece) -> float:
                counts = self.piece_share.of.matches(piece, table)
                return sign * (100 * self.pieces.matches(piece, table) - limit) if counts else 0.0

            return Margin(sum(map(adds, table.placed())), adds)

        return [margin(sign, limit) for sign, limit in self.piece_share.signed]

    def _advice(self, found: int, total: int, limit: float) -> str:
        """Say how many pieces to add, or to take away, to reach the limit."""
        gap, too_few = abs(100 * found - limit * total), 100 * found < limit * total
        own, others = (ceil(gap / each - _ROUNDING) if each else 0 for each in (100 - limit, limit))
        if too_few:
            ways = [(own, f"add {own} more of those"), (others, f"take {others} of the others away")]
        else:
            ways = [(own, f"take {own} of those away"), (others, f"add {others} of another sort")]
        return capitalised(f"{', or '.join(words for number, words in ways if number)}.")

    def sentence(self, table: Table) -> str:
        whole, part = self.piece_share.of.noun(table, many=True), self.pieces.noun(table, many=True)
        return capitalised(f"{self.piece_share.words} of the {whole} {self.must} be {part}.")

    def violations(self, table: Table) -> Iterator[Finding]:
        if miss := self.miss(table):
            found, total = self._counts(table)
            share = 100 * found / total
            text = f"{self.sentence(table)} {found} of {total} {'is' if found == 1 else 'are'}: {share:.3g}%."
            advice = self._advice(found, total, round(share + miss, 6))
            yield Finding(self, (), text, share, share + miss, is_length=False, advice=advice, unfinished=True)


def widest_gap(ground: BaseGeometry, table: Table) -> tuple[Point, float]:
    """Find the middle and the diameter of the largest circle that lies on the table and off this ground."""
    bare = table.board.outline.difference(ground)
    if not bare.area:
        return table.board.centre, 0.0
    radius = shapely.maximum_inscribed_circle([bare], [0.002])[0]
    x, y = shapely.get_coordinates(radius)[0].tolist()
    return (x, y), 2 * radius.length


class LargestGap(WholeTable):
    """No circle wider than this fits on the table without meeting one of the pieces. Exactly that wide is legal."""

    largest_gap: Distance

    def gap(self, table: Table) -> tuple[Point, float]:
        return widest_gap(self._ground(table), table)

    def miss(self, table: Table) -> float:
        miss = self.gap(table)[1] - table.inches(self.largest_gap)
        return miss if miss > table.tolerance.distance else 0.0

    def too_wide(self, table: Table) -> BaseGeometry:
        """Find the ground on which a circle wider than the limit could be centred."""
        bare = table.board.outline.difference(self._ground(table))
        return bare.buffer(-table.inches(self.largest_gap) / 2, quad_segs=4)

    def shortfall(self, table: Table) -> float:
        """Measure how far the table is from meeting the rule, so that filling one gap of several lessens it too."""
        return miss / 10 + self.too_wide(table).area ** 0.5 if (miss := self.miss(table)) else 0.0

    def sentence(self, table: Table) -> str:
        noun, limit = self.pieces.noun(table, many=True), table.distance_words(self.largest_gap)
        return f"Each circle of open ground among the {noun} {self.must} be at most {limit} across."

    def violations(self, table: Table) -> Iterator[Finding]:
        if self.miss(table):
            ((x, y), width), limit = self.gap(table), table.inches(self.largest_gap)
            where = f"{table.length(round(x))} from the west edge and {table.length(round(y))} from the south"
            text = f"{self.sentence(table)} One is {table.length(width, limit)} across, about {where}."
            yield Finding(self, (), text, width, limit, advice="Put a piece there.", unfinished=True)
