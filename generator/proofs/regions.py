"""Where a piece may stand at all, at any angle: regions that are a little too large, and never too small."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...geometry.lengths import LONGEST
from ...geometry.shapes import Form, Point, turned
from ..placing.budget import Budget
from .packing import solid_part
from .piece_classes import PieceClass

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
            if len(left) > 8 * _ANGLES or self._fits(piece, list(left), rules):
                break
            step /= 2
            angles = [angle + turn for angle in left for turn in (-step / 2, step / 2)]
        return shapely.union_all([NOWHERE, *left.values()])

    def _fits(self, piece: Piece, angles: list[float], rules: Sequence[Rule]) -> bool:
        return any(not self._at_angle(replace(piece, angle=angle), rules, SLACK).is_empty for angle in angles)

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
