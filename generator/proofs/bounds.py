"""Proofs by bounds: ground is taken from each piece that it cannot use, until a crowd or a whole kit has too little."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations_with_replacement

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.words import with_article
from ...geometry.shapes import Floats, Form
from ..placing.budget import Budget
from ..request.table_request import Request
from ..scenery.stock import Stock
from .counts import Demand, capacity, solid_part
from .demands import ANYWHERE, NOWHERE, SLACK, Crowd, Demands, Regions, discs, inner
from .piece_classes import PieceClass, PieceClasses

_ROUNDS = 4
_WIDE = 1.5  # a distance no greater than this many of its bases takes too little ground to matter
_PROBES = 150


@dataclass(frozen=True)
class Shortage:
    """No more than `room` of the crowd fit."""

    crowd: Crowd
    room: int


@dataclass
class Case:
    """One reading of the players' choices. `regions` holds the anchors of each sort, and only ever shrinks.

    `slots` has, for each crowd, the ground in which a piece of each of its sorts counts towards it.
    """

    demands: Demands
    regions: dict[PieceClass, BaseGeometry]
    slots: dict[Crowd, dict[PieceClass, BaseGeometry]]

    @classmethod
    def on(cls, ground: Regions, demands: Demands) -> "Case":
        def in_slots(sort: PieceClass, crowd: Crowd) -> BaseGeometry:
            regions = [ground.of_sort(sort, [slot]) for slot in crowd.slots]
            return shapely.union_all(regions) if regions else ANYWHERE

        sorts = dict.fromkeys([*demands.needed, *(host for tether in demands.tethers for host, _ in tether.hosts)])
        regions = {sort: ground.of_sort(sort, demands.rules) for sort in sorts}
        slots = {crowd: {sort: in_slots(sort, crowd) for sort in crowd.sorts} for crowd in demands.crowds}
        return cls(demands, regions, slots)

    @property
    def budget(self) -> Budget:
        return self.demands.budget

    def entangled(self) -> "Case":
        """Keep only the sorts that keep a distance or stay near. Of the others, the bounds have said all."""
        demands = self.demands
        tethered = {sort for tether in demands.tethers for sort in (tether.sort, *dict(tether.hosts))}
        bound = [s for s in self.regions if s in tethered or any(demands.gap(s, other) for other in self.regions)]
        regions = {sort: self.regions[sort] for sort in bound}
        slots = {crowd: slots for crowd, slots in self.slots.items() if regions.keys() >= slots.keys()}
        return Case(demands, regions, slots)

    @property
    def figures(self) -> object:
        """The numbers that, with its `grounds`, decide it."""
        distances = [self.demands.apart([first], [second]) for first in self.regions for second in self.regions]
        crowds = [(crowd.sorts, crowd.least, bool(crowd.slots)) for crowd in self.slots]
        return list(self.regions), crowds, distances, self.demands.tethers

    @property
    def grounds(self) -> list[BaseGeometry]:
        slots = [slot for crowd, slots in self.slots.items() if crowd.slots for slot in slots.values()]
        return [*self.regions.values(), *slots]

    def _crowds(self) -> list[tuple[Crowd, BaseGeometry]]:
        found = []
        for crowd, slots in self.slots.items():
            self.budget.spend(1e-4 * len(slots))
            parts = [solid_part(self.regions[s] & slots[s]) if crowd.slots else self.regions[s] for s in slots]
            found.append((crowd, shapely.union_all(parts) if len(parts) > 1 else parts[0]))
        return found

    def shortage(self, probing: bool = False) -> Shortage | None:
        """Find a crowd with too little room. `probing` also tries whether a piece on each patch leaves them theirs."""
        for _ in range(_ROUNDS):
            crowds, before = self._crowds(), sum(region.area for region in self.regions.values())
            if shortage := self._too_little(crowds):
                return shortage
            for crowd, region in crowds:
                self._keep_from(crowd, region, probing)
            self._draw_in()
            if before - sum(region.area for region in self.regions.values()) < 0.25:
                break
        return self._too_little(self._crowds())

    def _too_little(self, crowds: list[tuple[Crowd, BaseGeometry]]) -> Shortage | None:
        for crowd, region in crowds:
            apart = self.demands.apart(crowd.sorts, crowd.sorts) if crowd.least > 1 else 0.0
            if (room := capacity(region, apart, self.budget)) < crowd.least:
                return Shortage(crowd, room)
        return None

    def _keep_from(self, crowd: Crowd, region: BaseGeometry, probing: bool) -> None:
        """Rule out the ground that is too near the crowd's pieces, wherever those stand."""
        corners, kept = shapely.get_coordinates(region.convex_hull), crowd.sorts[0].kept
        is_one_kept = kept and all(sort.kept is kept for sort in crowd.sorts)
        for sort, own in self.regions.items():
            others = crowd.least - (sort in crowd.sorts)
            if not others or own.is_empty or not (apart := self.demands.apart([sort], crowd.sorts)):
                continue
            if kept and is_one_kept:
                self.budget.spend(2e-4)
                denied = kept.shape.grown(max(apart - inner(crowd.sorts[0]) - SLACK, 0.0)).polygon
            else:
                denied = _near_all(corners, apart - SLACK, self.budget)
            self.budget.spend(1e-4 + 3e-6 * shapely.get_num_coordinates([own, denied]).sum())
            own = solid_part(own - denied)
            if probing and others > 1 and sort not in crowd.sorts and apart > 2 * _WIDE * inner(sort):
                own = self._probed(own, apart, crowd, region)
            self.regions[sort] = own

    def _probed(self, own: BaseGeometry, apart: float, crowd: Crowd, region: BaseGeometry) -> BaseGeometry:
        spacing = self.demands.apart(crowd.sorts, crowd.sorts)
        # With this much ground left, a crowd surely passes the bound.
        ample = (crowd.least - 1) * spacing**2 * 0.87
        if not spacing or region.area > ample + np.pi * apart**2 or not (parts := tiles(own, _PROBES, self.budget)):
            return own
        boxes = shapely.bounds(parts)
        x, y = (boxes[:, 2:] - boxes[:, :2]).max(axis=0) / 2
        corners = np.array([(-x, -y), (x, -y), (x, y), (-x, y)])
        if not len(ring := shapely.get_coordinates(_near_all(corners, apart - SLACK, self.budget))):
            return own
        self.budget.spend((1.2e-4 + 1e-6 * shapely.get_num_coordinates(region)) * len(boxes))
        too_near = shapely.polygons(ring + (boxes[:, None, :2] + boxes[:, None, 2:]) / 2)
        left = np.asarray(shapely.difference(region, too_near))
        doubtful = np.flatnonzero((shapely.area(left) < ample) & (shapely.area(left) < region.area - 1e-9))
        hopeless = [n for n in doubtful if capacity(solid_part(left[n]), spacing, self.budget, cuts=0) < crowd.least]
        self.budget.spend(4e-5 * len(hopeless))
        denied = shapely.union_all([NOWHERE, *shapely.box(*boxes[hopeless].T)])
        return solid_part(own - denied.buffer(SLACK / 100, join_style="mitre"))

    def _draw_in(self) -> None:
        for tether in self.demands.tethers:
            self.budget.spend(1e-3 * len(tether.hosts))
            # A little more, as the arcs of a buffer are chords and its outline is simplified.
            near = [self.regions[host].buffer(1.02 * far) for host, far in tether.hosts]
            self.regions[tether.sort] = solid_part(self.regions[tether.sort] & shapely.union_all(near))


def _near_all(points: Floats, distance: float, budget: Budget) -> BaseGeometry:
    """Find ground that is nearer than the distance to every one of the points, and so to all that lies between them."""
    budget.spend(2e-5)
    if not len(points) or np.ptp(points, axis=0).max() >= 2 * distance:
        return NOWHERE
    budget.spend(1.2e-4 * len(points))
    circles = shapely.buffer(shapely.points(points), distance, quad_segs=12)
    return solid_part(shapely.intersection_all(circles))


def tiles(region: BaseGeometry, about: int, budget: Budget) -> list[BaseGeometry]:
    """Cut the region along a square grid into about so many parts."""
    if region.is_empty:
        return []
    west, south, east, north = region.bounds
    step = max((region.area / about) ** 0.5, region.length / 2 / about, max(east - west, north - south) / 100, 0.02)
    spans = (west, east), (south, north)
    xs, ys = (np.linspace(low, high, int(np.ceil((high - low) / step)) + 1) for low, high in spans)
    boxes = shapely.box(xs[:-1, None], ys[None, :-1], xs[1:, None], ys[None, 1:]).ravel()
    shapely.prepare(region)
    boxes = boxes[shapely.intersects(region, boxes)]
    budget.spend(1e-3 + 6e-5 * len(boxes))
    return [solid_part(part) for part in shapely.intersection(boxes, region) if part.area]


def size_words(form: Form, table: Table) -> str:
    """Word a form's size."""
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
        if not (pieces := self._side_by_side(rules, table)):
            return None
        grounds = []
        for sort in (sort for kind in {piece.kind for piece in pieces} for sort in self._sorts(kind)):
            limits = [limit for rule in rules if (limit := rule.confines(sort.piece, table)) is not None]
            grounds.append(shapely.intersection_all([ANYWHERE, *limits]))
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
