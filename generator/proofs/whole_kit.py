"""Proofs about `--use-all`, which lays on the ground each piece of the kit that the scenario itself does not take."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import combinations_with_replacement

import shapely

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.words import with_article
from ...geometry.shapes import Form
from ..layout.kit_selection import Stock
from ..request.table_request import Request
from .counts import Demand
from .packing import capacity
from .piece_classes import PieceClass, PieceClasses
from .regions import ANYWHERE, SLACK, Regions, discs


def size_words(form: Form, table: Table) -> str:
    if form.diameter:
        return f"{table.length(form.diameter)} across"
    return " by ".join(table.length(float(side)) for side in form.sides)


class WholeKit:
    """The `pieces` that must all be on the table. Without `--use-all` there are none."""

    def __init__(self, request: Request, cast: PieceClasses) -> None:
        self._cast, scenario = cast, cast.table.scenario
        spared = [*scenario.no_more, *(k for s in scenario.setup if s.reserve or s.carried_by for k in s.kind)]
        spared += ["walkway", "ladder"]  # these are used only where there is something to span or climb
        shelf = Stock(request).shelf if request.given.use_all else []
        self.pieces = [piece for piece in shelf if not any(piece.is_a(kind) for kind in spared)]

    def _sorts(self, kind: str) -> tuple[PieceClass, ...]:
        return tuple(s for s in self._cast.sorts if s.piece.kind == kind and s.piece.deployed and not s.kept)

    def demands(self) -> list[Demand]:
        return [(self._sorts(kind), number) for kind, number in Counter(piece.kind for piece in self.pieces).items()]

    def misfit(self, rules: Sequence[Rule], ground: Regions) -> str | None:
        """Name a piece that fits nowhere, if there is one. Only the longest few are tried."""
        shapes = dict.fromkeys((piece.kind, piece.form) for piece in self.pieces)
        by_length = sorted(shapes, key=lambda shape: -discs(shape[1]).outer)
        by_width = sorted(shapes, key=lambda shape: -discs(shape[1]).inner)
        for kind, form in dict.fromkeys(by_length[:3] + by_width[:3]):
            if all(ground.of_piece(replace(sort.piece, form=form), rules).is_empty for sort in self._sorts(kind)):
                size = size_words(form, ground.table)
                return f"Using the whole kit calls for {with_article(kind)} ({size}), which fits nowhere at any angle."
        return None

    def excess(self, rules: Sequence[Rule], table: Table) -> str | None:
        """Say so if there is more terrain than there is ground for."""
        pieces = self._side_by_side(rules, table)
        grounds = [
            self._confines(sort, rules, table) for kind in {p.kind for p in pieces} for sort in self._sorts(kind)
        ]
        if not pieces:
            return None
        ground, scale = shapely.union_all(grounds).convex_hull, 2.54**2 if table.units == "cm" else 1.0
        if (area := sum(piece.form.area for piece in pieces)) > ground.area + SLACK * ground.length:
            return (
                f"Using the whole kit calls for terrain that covers {area * scale:,.0f} square {table.units} or more, "
                f"side by side, and the table has {ground.area * scale:,.0f}."
            )
        for number, radius in enumerate(sorted((discs(p.form).inner for p in pieces), reverse=True)[:60], 1):
            if (room := capacity(ground.buffer(2 * SLACK - radius), 2 * radius - SLACK, self._cast.budget)) < number:
                return (
                    f"Using the whole kit calls for {number} or more pieces that are at least "
                    f"{table.length(2 * radius)} across, and no more than {room} of those fit side by side."
                )
        return None

    def _side_by_side(self, rules: Sequence[Rule], table: Table) -> list[Piece]:
        """List the pieces that cannot overlap. The scenario's own may be stacked, and may be the largest."""
        kinds: list[str] = []
        for kind in dict.fromkeys(piece.kind for piece in self.pieces):
            sorts = [sort for other in (*kinds, kind) for sort in self._sorts(other)]
            self._cast.budget.spend(2e-6 * len(sorts) ** 2 * len(rules))
            if all(
                any(rule.least_gap(first.piece, second.twin, table, grounded=True) is not None for rule in rules)
                for first, second in combinations_with_replacement(sorts, 2)
            ):
                kinds.append(kind)
        found = []
        for kind in kinds:
            pieces = dict(enumerate(piece for piece in self.pieces if piece.kind == kind))
            taken = sum(int(step.count or 1) for step in table.scenario.setup if kind in step.kind and not step.fill)
            largest = sorted(pieces, key=lambda index: (-pieces[index].form.area, index))[:taken]
            widest = sorted(pieces, key=lambda index: (-discs(pieces[index].form).inner, index))[:taken]
            found += [piece for index, piece in pieces.items() if index not in {*largest, *widest}]
        return found

    def _confines(self, sort: PieceClass, rules: Sequence[Rule], table: Table) -> shapely.Geometry:
        limits = [ground for rule in rules if (ground := rule.confines(sort.piece, table)) is not None]
        return shapely.intersection_all([ANYWHERE, *limits])
