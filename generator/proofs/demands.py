"""What a set of rules asks, whatever the players choose: crowds, and regions that are never too small for them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from itertools import product
from math import inf

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.selectors import Selector
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...geometry.lengths import LONGEST
from ...geometry.shapes import Form, Point, turned
from ..placing.budget import Budget
from .counts import Counts, solid_part
from .piece_classes import PieceClass, PieceClasses

SLACK = 0.001  # far above rounding, and far below what a tape shows
ANYWHERE = shapely.box(-2 * LONGEST, -2 * LONGEST, 2 * LONGEST, 2 * LONGEST)
NOWHERE = shapely.Polygon()
_ANGLES, _HALVINGS = 8, 8


@dataclass(frozen=True)
class Discs:
    """The discs about a form's `anchor`: one lies within the form, and another holds the box round it."""

    anchor: Point
    inner: float
    outer: float


@lru_cache(maxsize=2048)
def discs(form: Form) -> Discs:
    """Return a disc that a form holds, and one about the same point that holds it."""
    if form.diameter:
        return Discs((0.0, 0.0), form.radius, form.radius)
    plain = form.size and not form.wall
    anchor = np.zeros(2) if plain else shapely.get_coordinates(shapely.maximum_inscribed_circle([form.core]))[0]
    middle = shapely.Point(anchor)
    outer = np.linalg.norm(shapely.get_coordinates(form.core.envelope) - anchor, axis=1).max()
    return Discs((float(anchor[0]), float(anchor[1])), float(form.core.boundary.distance(middle)), float(outer))


class Regions:
    """The regions for the anchors of pieces, under one reading of the players' choices."""

    def __init__(self, table: Table, budget: Budget) -> None:
        self.table, self._budget = table, budget
        self._answers: dict[object, BaseGeometry | None] = {}
        self._asked: dict[int, Rule] = {}  # keeps each rule alive, as answers go by its identity

    def of_sort(self, sort: PieceClass, rules: Sequence[Rule]) -> BaseGeometry:
        if sort.kept:
            pose, anchor = sort.kept.pose, np.array([discs(sort.kept.form).anchor])
            spot = shapely.Point(pose.placing(anchor)[0, 0])
            # A kept piece may have been put down by hand, so it is forgiven what the check forgives.
            forgiven = self.table.game.tolerance.scaled_to(None).touching
            allowed = self._at_angle(replace(sort.piece, angle=sort.kept.angle), rules, forgiven + 2 * SLACK)
            return spot.buffer(SLACK, quad_segs=1) if allowed.intersects(spot) else NOWHERE
        regions = [self.of_piece(replace(sort.piece, form=form), rules) for form in sort.forms]
        return shapely.union_all(regions) if regions else ANYWHERE

    def of_piece(self, piece: Piece, rules: Sequence[Rule]) -> BaseGeometry:
        """Find where a piece's anchor may be. Each angle stands for those near it, with the rules loosened to suit.

        The angles are halved until the piece is seen to fit, or to fit nowhere.
        """
        if piece.form.diameter:
            return self._at_angle(piece, rules, SLACK)
        rules = [rule for rule in rules if self._answer(rule, piece, SLACK) is not None]
        step = (180 if piece.form.size and not piece.form.wall else 360) / _ANGLES
        angles, left = [step * number for number in range(_ANGLES)], {}
        for _ in range(_HALVINGS):
            slack = SLACK + discs(piece.form).outer * np.radians(step / 2)
            regions = {angle: self._at_angle(replace(piece, angle=angle), rules, slack) for angle in angles}
            left = {angle: region for angle, region in regions.items() if not region.is_empty}
            exact = (self._at_angle(replace(piece, angle=angle), rules, SLACK) for angle in left)
            if len(left) > 8 * _ANGLES or any(not region.is_empty for region in exact):
                break
            step /= 2
            angles = [angle + turn for angle in left for turn in (-step / 2, step / 2)]
        return shapely.union_all([NOWHERE, *left.values()])

    def _at_angle(self, piece: Piece, rules: Sequence[Rule], slack: float) -> BaseGeometry:
        region = ANYWHERE
        for rule in rules:
            if not region.is_empty and (answer := self._answer(rule, piece, slack)) is not None:
                self._budget.spend(5e-5)
                region = solid_part(region.intersection(answer))
        return region

    def _answer(self, rule: Rule, piece: Piece, slack: float) -> BaseGeometry | None:
        self._budget.spend(3e-6)
        if (key := (id(rule), piece.id, piece.form, piece.angle, slack)) not in self._answers:
            self._asked[id(rule)] = rule
            region = rule.outer_region(piece, self.table, slack)
            self._budget.spend(2e-5 if region is None else 4e-4 + 3e-5 * len(piece.form.points))
            self._answers[key] = region and translate(region, *turned(discs(piece.form).anchor, piece.angle))
        return self._answers[key]


@dataclass(frozen=True, eq=False)
class Crowd:
    """A demand for at least so many pieces of these sorts on the table; with `slots`, each meeting one of those."""

    sorts: tuple[PieceClass, ...]
    least: int
    called: Selector
    slots: tuple[Rule, ...] = ()


@dataclass(frozen=True)
class Tether:
    """Each piece of the sort has its anchor within that far of the anchor of a host."""

    sort: PieceClass
    hosts: tuple[tuple[PieceClass, float], ...]


def inner(sort: PieceClass) -> float:
    """Return the radius of a disc that every form of a class holds."""
    return min((discs(form).inner for form in sort.forms), default=0.0)


def _outer(sort: PieceClass) -> float:
    return max((discs(form).outer for form in sort.forms), default=inf)


class Demands:
    def __init__(self, cast: PieceClasses, rules: Sequence[Rule], counts: Counts) -> None:
        self.cast, self.rules, self.counts, self.budget = cast, rules, counts, cast.budget
        self._spacing = [rule for rule in rules if rule.spaces_pieces]
        self._gaps: dict[tuple[PieceClass, PieceClass], float | None] = {}

    @cached_property
    def crowds(self) -> list[Crowd]:
        """The smaller first, as they say more exactly what is wrong."""
        named: dict[tuple[PieceClass, ...], Selector] = {}
        teams = [_kind("model", side=(role,)) for role in self.cast.table.scenario.roles]
        for selector in (*teams, *self.cast.selectors, *map(_kind, self.cast.table.game.kinds)):
            deployed = tuple(sort for sort in self.cast.matching(selector) if sort.piece.deployed)
            for sorts in (deployed, tuple(sort for sort in deployed if not sort.piece.exempt)):
                named.setdefault(sorts, selector)
        crowds = [Crowd(sorts, self.counts.least(sorts), selector) for sorts, selector in named.items() if sorts]
        for roster in self.cast.rosters:
            if (sorts := tuple(sort for sort in roster.sorts if sort.piece.deployed)) and sorts not in named:
                kept, piece = sorts[0].kept, sorts[0].piece
                called = Selector.only(kept.id) if kept else _kind("model", side=(piece.side,))
                crowds.append(Crowd(sorts, 1 if kept else self.counts.least(sorts), called))
        return [crowd for crowd in (*crowds, *self._in_slots()) if crowd.least > 0]

    def _in_slots(self) -> Iterator[Crowd]:
        """Yield the crowds of rules with slots. Where slots outnumber the pieces, any may be the ones left empty."""
        for rule in self.rules:
            if not rule.slots_for(1, self.cast.table) and not rule.slots_for(500, self.cast.table):
                continue
            selected = self.cast.matching(rule.pieces)
            slots = rule.slots_for(self.counts.total(selected), self.cast.table)
            if not (sorts := tuple(sort for sort in selected if sort.piece.deployed)):
                continue
            empty = max(len(slots) - self.counts.least(sorts), 0)
            parts = {id(slot): slot.under(rule, rule.pieces) for slot in slots}
            for key, number in Counter(map(id, slots)).items():
                yield Crowd(sorts, number - empty, rule.pieces, (parts[key],))
            if len(parts) > 1:
                yield Crowd(sorts, len(slots) - empty, rule.pieces, tuple(parts.values()))

    @cached_property
    def needed(self) -> list[PieceClass]:
        return list(dict.fromkeys(sort for crowd in self.crowds for sort in crowd.sorts))

    @cached_property
    def tethers(self) -> list[Tether]:
        found, deployed = [], [sort for sort in self.cast.sorts if sort.piece.deployed]
        for sort in self.needed:
            for rule in (rule for rule in self.rules if rule.pieces.matches(sort.piece, self.cast.table)):
                self.budget.spend(3e-6 * len(deployed))
                gaps = [(host, rule.greatest_gap(sort.piece, host.twin, self.cast.table)) for host in deployed]
                hosts = {host: gap + _outer(sort) + _outer(host) + SLACK for host, gap in gaps if gap is not None}
                # With no host on the table but the piece itself, the rule asks nothing.
                if hosts and max(hosts.values()) < inf and self.counts.least(tuple(hosts)) > (sort in hosts):
                    found.append(Tether(sort, tuple(hosts.items())))
        return found

    def gap(self, first: PieceClass, second: PieceClass) -> float | None:
        """Return the least gap between pieces of these sorts. Two kept pieces are judged where they stand instead."""
        if first.kept and second.kept:
            return None
        if (first, second) not in self._gaps:
            self.budget.spend(1e-5 * len(self._spacing))
            asked = (rule.least_gap(first.piece, second.twin, self.cast.table) for rule in self._spacing)
            gap = max((gap for gap in asked if gap is not None), default=None)
            gap = None if gap == 0 and self.cast.models_share_spots else gap
            self._gaps[first, second] = self._gaps[second, first] = gap
        return self._gaps[first, second]

    def apart(self, firsts: Sequence[PieceClass], seconds: Sequence[PieceClass]) -> float:
        """Return the least distance between the anchors of a piece of the first sorts and another of the second."""
        least = inf
        for first, second in product(firsts, seconds):
            self.budget.spend(3e-6)
            if (gap := self.gap(first, second)) is None or not first.forms or not second.forms:
                return 0.0
            least = min(least, gap + inner(first) + inner(second) - SLACK / 10)
        return least


def _kind(kind: str, **keys: object) -> Selector:
    return Selector.model_construct(None, kind=(kind,), **keys)
