"""Proofs by CP-SAT: it deals the pieces out to tiles, with every distance loosened by the size of the tiles.

Any legal table gives a solution, so where there is none, there is no table.
"""

from dataclasses import dataclass
from itertools import combinations_with_replacement

import numpy as np
import shapely
from ortools.sat.python import cp_model

from ...geometry.shapes import Floats, Mask
from ..placing.budget import Budget
from .bounds import Case, tiles
from .counts import MANY, convex_capacity, solve_for_proof
from .piece_classes import PieceClass

_MOST_TILES = 1500
_WINDOWS = (0.5, 1.0, 2.0)  # radii, in distances between pieces


@dataclass(frozen=True)
class _Tiles:
    """The boxes of a sort's tiles, how many pieces each holds, and whether it holds any."""

    boxes: Floats
    numbers: list[cp_model.IntVar]
    used: list[cp_model.IntVar]


def has_no_solution(case: Case, fineness: int, work: float) -> bool:
    """Whether CP-SAT proves that a case has no table. `fineness` is about how many tiles a sort gets."""
    relaxation = _Relaxation(case, fineness)
    relaxation.keep_apart()
    relaxation.limit_crowding()
    relaxation.place_crowds()
    relaxation.keep_near()
    return solve_for_proof(relaxation.model, work, case.budget, thorough=True).is_infeasible


class _Relaxation:
    def __init__(self, case: Case, fineness: int) -> None:
        self.case, self.demands, self.model = case, case.demands, cp_model.CpModel()
        about = min(fineness, _MOST_TILES // max(sum(not sort.kept for sort in case.regions), 1))
        self.tiles = {sort: self._dealt(sort, max(about, 1)) for sort in case.regions}

    def _dealt(self, sort: PieceClass, about: int) -> _Tiles:
        parts, apart = (
            tiles(self.case.regions[sort], 1 if sort.kept else about, self.case.budget),
            self.demands.apart([sort], [sort]),
        )
        self.case.budget.spend(1e-4 * len(parts))
        numbers, used = [], []
        for part in parts:
            used.append(self.model.new_bool_var(""))
            most = convex_capacity(part.convex_hull, apart) if apart else MANY
            numbers.append(used[-1] if most == 1 else self.model.new_int_var(0, most, ""))
            if most > 1:
                self.model.add(numbers[-1] >= used[-1])
                self.model.add(numbers[-1] == 0).only_enforce_if(~used[-1])
        return _Tiles(shapely.bounds(parts).reshape(-1, 4), numbers, used)

    def keep_apart(self) -> None:
        for first, second in combinations_with_replacement(self.tiles, 2):
            if not (apart := self.demands.apart([first], [second])):
                continue
            mine, theirs = self.tiles[first], self.tiles[second]
            clash = _farthest(mine.boxes, theirs.boxes) < apart
            clash = np.triu(clash, 1) if first is second else clash
            self.case.budget.spend(1e-4 + 2e-6 * int(clash.sum()))
            unused = [~used for used in theirs.used]
            for row in np.flatnonzero(clash.any(axis=1)).tolist():
                self.model.add_bool_and(_among(unused, clash[row])).only_enforce_if(mine.used[row])

    def limit_crowding(self) -> None:
        """Limit how many fit in each round window. Without this the solver would try each way to overfill one."""
        crowds = [crowd.sorts for crowd in self.case.slots if crowd.least > 1]
        for sorts in dict.fromkeys(crowds):
            if not (apart := self.demands.apart(sorts, sorts)):
                continue
            boxes = np.vstack([self.tiles[sort].boxes for sort in sorts])
            numbers = [number for sort in sorts for number in self.tiles[sort].numbers]
            for radius in _WINDOWS:
                for window in _windows(boxes, 0.9999 * radius * apart, self.case.budget):
                    self.case.budget.spend(2e-4)
                    corners = boxes[window][:, [0, 1, 2, 1, 2, 3, 0, 3]].reshape(-1, 2)
                    most = convex_capacity(shapely.LineString(corners).convex_hull, apart)
                    self.model.add(cp_model.LinearExpr.sum(_among(numbers, window)) <= most)

    def place_crowds(self) -> None:
        for crowd, slots in self.case.slots.items():
            inside = []
            for sort, slot in slots.items():
                inside += _among(
                    self.tiles[sort].numbers, shapely.intersects(slot, shapely.box(*self.tiles[sort].boxes.T))
                )
            self.model.add(cp_model.LinearExpr.sum(inside) >= crowd.least)

    def keep_near(self) -> None:
        for tether in self.demands.tethers:
            mine = self.tiles[tether.sort]
            near = np.hstack([_nearest(mine.boxes, self.tiles[host].boxes) <= far for host, far in tether.hosts])
            hosts = [used for host, _ in tether.hosts for used in self.tiles[host].used]
            self.case.budget.spend(1e-4 + 2e-6 * int(near.sum()))
            for used, row in zip(mine.used, near, strict=True):
                self.model.add_bool_or([~used, *_among(hosts, row)])


def _among(items: list, mask: Mask) -> list:
    return [items[index] for index in np.flatnonzero(mask).tolist()]


def _farthest(first: Floats, second: Floats) -> Floats:
    """Measure the farthest between any point of one box and any of another: (first, second)."""
    a, b = first[:, None], second[None]
    return np.linalg.norm(np.maximum(a[..., 2:] - b[..., :2], b[..., 2:] - a[..., :2]), axis=2)


def _nearest(first: Floats, second: Floats) -> Floats:
    a, b = first[:, None], second[None]
    return np.linalg.norm(np.maximum(a[..., :2] - b[..., 2:], b[..., :2] - a[..., 2:]).clip(min=0), axis=2)


def _windows(boxes: Floats, radius: float, budget: Budget) -> list[Mask]:
    """Find the boxes that lie wholly in each of many discs."""
    step = radius / (4 if len(boxes) < 600 else 2)
    centres = np.unique(np.round((boxes[:, :2] + boxes[:, 2:]) / 2 / step), axis=0) * step
    budget.spend(1e-7 * len(centres) * len(boxes))
    inside = _farthest(np.hstack([centres, centres]), boxes) < radius
    return list({row.tobytes(): row for row in inside if row.sum() > 2}.values())
