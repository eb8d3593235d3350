"""Rules that share a set of pieces out among several demands.

This is the assignment problem: the cheapest matching of pieces to slots decides which piece meets which demand.
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, Literal, NamedTuple, Self

import numpy as np
import shapely
from pydantic import BeforeValidator, Field, model_validator

from ...geometry.shapes import Floats
from ...geometry.zones import Feature
from ..grouping import grouped
from ..model.pieces import Piece
from ..model.places import Place
from ..model.selectors import Selector, share_of, share_words
from ..model.table import Table
from ..schema import NameOf, Schema, Whole
from ..words import capitalised, listed
from .amounts import may_add
from .base import EachPiece, Finding, InnerRule, Mark, Rule
from .zones import CentreIn, FullyIn

_WHOLE = 1e9  # the flow is exact only for whole numbers

# One more broken rule is worse than any distance.
_BROKEN = 1e5

_only = lru_cache(512)(Selector.only)


def cheapest_pairs(costs: Floats) -> list[tuple[int, int]]:
    """Return as many (row, column) pairs as the shorter side allows, at the least total cost.

    Where it costs the same, rows take the columns in order.
    """
    if len(costs) <= costs.shape[1] and (pairs := _first_choices(costs)) is not None:
        return pairs
    if len(costs) > costs.shape[1] and (pairs := _first_choices(costs.T)) is not None:
        return sorted((row, column) for column, row in pairs)
    return _cheapest_flow(costs)


def _first_choices(costs: Floats) -> list[tuple[int, int]] | None:
    """Give each row in turn a free column that is among its cheapest, if there is one for each. Nothing costs less."""
    free, pairs = np.ones(costs.shape[1], bool), []
    for row, values in enumerate(costs):
        if not (cheapest := free & (values == values.min())).any():
            return None
        free[cheapest.argmax()] = False
        pairs.append((row, int(cheapest.argmax())))
    return pairs


def _cheapest_flow(costs: Floats) -> list[tuple[int, int]]:
    import networkx as nx  # here, so that most checks do not load it

    # Columns that are alike share a node, which keeps the flow small for large teams.
    alike = grouped((values.tobytes(), column) for column, values in enumerate(costs.T))
    graph, pairs = nx.DiGraph(), min(costs.shape)
    graph.add_nodes_from([("from", {"demand": -pairs}), ("to", {"demand": pairs})])
    graph.add_edges_from((("from", row) for row in range(len(costs))), capacity=1)
    for key, columns in alike.items():
        graph.add_edge(key, "to", capacity=len(columns))
        for row, cost in enumerate(costs[:, columns[0]].tolist()):
            graph.add_edge(row, key, weight=round(cost * _WHOLE + (row - sum(columns) / len(columns)) ** 2))
    flow = nx.min_cost_flow(graph)
    return [(row, alike[key].pop(0)) for row in range(len(costs)) for key, sent in flow[row].items() if sent]


@lru_cache(512)  # building a rule takes longer than asking it
def slot_of(kind: type[EachPiece], **keys: Any) -> EachPiece:
    """Make a rule that is one slot of a share, with no validation."""
    return kind.model_construct(**keys)


class _Seat(NamedTuple):
    piece: Piece
    slot: EachPiece
    misses: dict[str, float]  # by how far each piece of the set would miss this slot


class Slots(Rule):
    """Each slot is filled by a piece of its own. The table is judged by the way of filling them that fits it best.

    Slots or pieces that are left over are the business of a count.
    """

    def slots(self, table: Table) -> list[EachPiece]:
        return self.slots_for(len(table.select(self.pieces)), table)

    def seats(self, table: Table) -> list[_Seat]:
        pieces, slots = [piece for piece in table.select(self.pieces) if piece.deployed], self.slots(table)
        if not pieces or not slots:
            return []
        distinct = {id(slot): slot for slot in slots}
        bound = {key: slot.under(self, self.pieces) for key, slot in distinct.items()}
        misses = {key: {piece.id: slot.miss(piece, table) for piece in pieces} for key, slot in bound.items()}
        costs = np.array([list(misses[id(slot)].values()) for slot in slots]).T
        costs = np.where(costs > 0, _BROKEN + np.round(costs, 5), 0.0)
        # Where it is all the same, placed pieces come first and the rest take the slots in order.
        costs += 1e-3 * np.array([[not piece.at] for piece in pieces])
        return [_Seat(pieces[piece], slots[slot], misses[id(slots[slot])]) for piece, slot in cheapest_pairs(costs)]

    def shared_out(self, table: Table) -> list[Rule]:
        return [seat.slot.under(self, _only(seat.piece.id)) for seat in self.seats(table)]

    def ways_to_meet(self, piece: Piece, table: Table) -> list[list[Rule]]:
        """List the slots that the piece may take, and no rule at all if the others can fill every one."""
        slots = self.slots(table)
        if not slots or not self.binds(piece, table):
            return [[]]
        others = [other for other in table.select(self.pieces) if other.deployed and other.id != piece.id]
        bound = [slot.under(self, self.pieces) for slot in slots]
        misses = [[bool(slot.miss(other, table)) for slot in bound] for other in others]
        costs = np.array(misses, float).reshape(len(others), len(slots))

        def misfits(left: Floats) -> float:
            # With those first that have least choice, each mostly gets a first choice, and no flow is needed.
            rows, columns = ((left == left.min(axis, keepdims=True, initial=1)).sum(axis).argsort() for axis in (1, 0))
            left = left[np.ix_(rows, columns)]
            return sum(left[pair] for pair in cheapest_pairs(left))

        first = {id(slot): index for index, slot in reversed(list(enumerate(slots)))}
        cost = {index: misfits(np.delete(costs, index, axis=1)) for index in sorted(first.values())}
        if len(others) >= len(slots) and misfits(costs) == min(cost.values()):
            return [[]]
        return [[slots[index].under(self, _only(piece.id))] for index in cost if cost[index] == min(cost.values())]

    def misfits(self, seats: list[_Seat], table: Table) -> Iterator[Finding]:
        """Find the pieces that miss their slots."""
        missed = [seat.slot.under(self, _only(seat.piece.id)) for seat in seats if seat.misses[seat.piece.id]]
        findings = [finding for rule in missed for finding in rule.violations(table)]
        unfilled = len(self.slots(table)) - len(seats) + len(findings) if findings else 0
        for finding in findings:
            yield replace(finding, unfinished=self._awaits_others(table.pieces[finding.pieces[0]], unfilled, table))

    def _awaits_others(self, piece: Piece, unfilled: int, table: Table) -> bool:
        """Whether pieces yet to come could fill the slots, and leave this one where it is."""
        return may_add(piece, unfilled, table)

    def violations(self, table: Table) -> Iterator[Finding]:
        for finding in self.misfits(seats := self.seats(table), table):
            # Any piece whose slot this one could fill might move in its place.
            piece = table.pieces[finding.pieces[0]]
            peers = [other.id for other, _, misses in seats if other.at and not other.exempt and not misses[piece.id]]
            crowd = f"one of {listed([piece.id, *peers])} has to go elsewhere: " if peers else ""
            text = f"{self.sentence(table)} But {crowd}{finding.text}"
            yield replace(finding, text=text, pieces=tuple(dict.fromkeys([*finding.pieces, *peers])))


class Split(Slots):
    """Each part of the split takes its share of the pieces. A piece that meets two parts counts for either."""

    split: tuple[InnerRule, ...] = Field(min_length=1)

    @model_validator(mode="after")
    def _parts_have_shares(self) -> Self:
        if not all(isinstance(part, EachPiece) and part.share is not None for part in self.split):
            raise ValueError("each part of a split needs a share, and a rule that puts a piece somewhere")
        return self

    def _shares(self, total: int) -> list[int]:
        fixed = [0 if part.share == "rest" else share_of(part.share or 0, total) for part in self.split]
        rest = max(total - sum(fixed), 0)
        return [rest if part.share == "rest" else share for part, share in zip(self.split, fixed, strict=True)]

    def slots_for(self, total: int | None, table: Table) -> list[EachPiece]:
        parts = [] if total is None else zip(self.split, self._shares(total), strict=True)
        return [part for part, share in parts if isinstance(part, EachPiece) for _ in range(share)]

    def _awaits_others(self, piece: Piece, unfilled: int, table: Table) -> bool:
        """Whether the piece meets a part whose share grows with the team."""
        growing = [part for part in self.split if isinstance(part, EachPiece) and isinstance(part.share, str)]
        meets_one = any(not part.under(self, self.pieces).miss(piece, table) for part in growing)
        return meets_one and may_add(piece, 1, table)

    def sentence(self, table: Table) -> str:
        if len(self.split) > 1 and all(part.share == "rest" for part in self.split):  # each piece may meet any one
            demands = listed((part.demand(table) for part in self.split), "or")
            return f"{capitalised(self.pieces.each(table))} {self.must} {demands}."
        total = 0 if table.has_stand_ins(self.pieces) else len(table.select(self.pieces))
        shares = self._shares(total) if total else [share_words(part.share or 0) for part in self.split]
        parts = [
            f"{'the rest' if share == 'rest' else share} {self.must} {part.demand(table)}"
            for part, share in zip(self.split, shares, strict=True)
            if share
        ]
        if total == 1 and len(parts) == 1:
            return f"The one {self.pieces.noun(table)} {parts[0].partition(' ')[2]}."
        return f"Of the {f'{total} ' if total else ''}{self.pieces.noun(table, many=total != 1)}, {listed(parts)}."

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        marks = [mark for part in self.split for mark in part.marks(piece, table)] if self.binds(piece, table) else []
        return [Mark(shapely.union_all([mark.area for mark in marks]), parts=tuple(marks))] if marks else []


class Areas(Schema):
    over: Annotated[str, BeforeValidator(NameOf("family of areas"))]
    each: Whole = Field(1, ge=1, le=100)
    by: Literal["centre", "fully"] = "centre"


class _FixedPlace(Place):
    feature: Feature

    def features(self, table: Table) -> tuple[Feature, ...]:
        return (self.feature,)


@lru_cache(64)
def _slot_in(area: Feature, fully: bool) -> EachPiece:
    place = _FixedPlace.model_construct(feature=area)
    return FullyIn.model_construct(fully_in=place) if fully else CentreIn.model_construct(centre_in=place)


class Spread(Slots):
    """Each half or quarter holds at least so many of the pieces."""

    spread: Areas

    def slots_for(self, total: int | None, table: Table) -> list[EachPiece]:
        slots = [_slot_in(area, self.spread.by == "fully") for area in table.board.family(self.spread.over)]
        return [slot for slot in slots for _ in range(self.spread.each)]

    def sentence(self, table: Table) -> str:
        over, each = self.spread.over, self.spread.each
        area = "quarter" if over == "quarters" else f"{over.partition('-')[0]} half"
        how = "be fully" if self.spread.by == "fully" else f"have {'their centres' if each > 1 else 'its centre'}"
        return f"At least {each} {self.pieces.noun(table, many=each > 1)} {self.must} {how} in each {area}."


class AnyOf(Rule):
    """The pieces meet one of the rules. Where they meet none, the nearest miss is reported."""

    any_of: tuple[InnerRule, ...] = Field(min_length=2)

    def alternatives(self) -> list[Rule]:
        return [option.under(self, self.pieces) for option in self.any_of]

    def _best(self, table: Table) -> tuple[Rule, list[Finding]]:
        judged = [(option, list(option.violations(table))) for option in self.alternatives()]

        def badness(findings: list[Finding]) -> tuple[float, ...]:
            return sum(not f.unfinished for f in findings), len(findings), round(sum(f.miss for f in findings), 5)

        return min(judged, key=lambda pair: badness(pair[1]))

    def violations(self, table: Table) -> Iterator[Finding]:
        return iter(self._best(table)[1])

    def shared_out(self, table: Table) -> list[Rule]:
        return self._best(table)[0].shared_out(table)

    def ways_to_meet(self, piece: Piece, table: Table) -> list[list[Rule]]:
        if not self.binds(piece, table):
            return [[]]
        still_met = [option for option in self.alternatives() if not any(option.violations(table))]
        return [way for option in still_met or [self._best(table)[0]] for way in option.ways_to_meet(piece, table)]

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        return self._best(table)[0].marks(piece, table) if piece.kind == "model" and self.binds(piece, table) else []

    def sentence(self, table: Table) -> str:
        first, *others = (option.sentence(table).removesuffix(".") for option in self.alternatives())
        return "; or else ".join([first, *(other[:1].lower() + other[1:] for other in others)]) + "."
