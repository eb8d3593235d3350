"""Whether no legal table meets a request, which few rules conflict, and that proof in a player's words.

Bounds are tried first. Then CP-SAT solves a relaxation, which deals the pieces out to tiles with every distance
loosened by the size of a tile. The rules that are named come from conflict minimisation, by deletion.

Any legal table gives a solution, so where there is none, there is no table.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations_with_replacement, compress, product

import numpy as np
import shapely
from ortools.sat.python import cp_model
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...constraints.checking.checker import hangs_on_choices
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding, Rule
from ...constraints.words import counted, listed, with_article
from ...geometry.distances import box_gaps
from ...geometry.shapes import Floats, Mask
from ...geometry.zones import Board
from ..placing.budget import Budget, Depth
from ..request.table_request import Request
from .bounds import Case, Shortage, WholeKit, size_words, tiles
from .counts import MANY, Counts, convex_capacity, solve_for_proof
from .demands import ANYWHERE, Demands, Regions
from .piece_classes import PieceClass, PieceClasses, has_upper_levels

_MOST_TILES, _MOST_ALTERNATIVES, _MOST_RULES = 1500, 8, 12
_WINDOWS = (0.5, 1.0, 2.0)  # radii, in distances between pieces
_FINENESS = ((120, 0.5), (400, 1.5))  # tiles a sort, and the solver's work

# Why one case fails: too little room for a crowd, or words, which are empty where there is no one cause.
Cause = Shortage | str
_MISCOUNT = "The numbers of pieces do not add up."


@dataclass(frozen=True)
class _Tiles:
    """The boxes of a sort's tiles, how many pieces each holds, and whether it holds any."""

    boxes: Floats
    numbers: list[cp_model.IntVar]
    used: list[cp_model.IntVar]


def _has_no_solution(case: Case, fineness: int, work: float) -> bool:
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
        parts = tiles(self.case.regions[sort], 1 if sort.kept else about, self.case.budget)
        apart = self.demands.apart([sort], [sort])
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
                self.model.add_bool_and(compress(unused, clash[row].tolist())).only_enforce_if(mine.used[row])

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
                    self.model.add(cp_model.LinearExpr.sum([*compress(numbers, window.tolist())]) <= most)

    def place_crowds(self) -> None:
        for crowd, slots in self.case.slots.items():
            inside = []
            for sort, slot in slots.items():
                mine = self.tiles[sort]
                inside += compress(mine.numbers, shapely.intersects(slot, shapely.box(*mine.boxes.T)))
            self.model.add(cp_model.LinearExpr.sum(inside) >= crowd.least)

    def keep_near(self) -> None:
        for tether in self.demands.tethers:
            mine = self.tiles[tether.sort]
            near = np.hstack([box_gaps(mine.boxes, self.tiles[host].boxes) <= far for host, far in tether.hosts])
            hosts = [used for host, _ in tether.hosts for used in self.tiles[host].used]
            self.case.budget.spend(1e-4 + 2e-6 * int(near.sum()))
            for used, row in zip(mine.used, near, strict=True):
                self.model.add_bool_or([~used, *compress(hosts, row.tolist())])


def _farthest(first: Floats, second: Floats) -> Floats:
    """Measure the farthest between any point of one box and any of another: (first, second)."""
    a, b = first[:, None], second[None]
    return np.linalg.norm(np.maximum(a[..., 2:] - b[..., :2], b[..., 2:] - a[..., :2]), axis=2)


def _windows(boxes: Floats, radius: float, budget: Budget) -> list[Mask]:
    """Find the boxes that lie wholly in each of many discs."""
    step = radius / (4 if len(boxes) < 600 else 2)
    centres = np.unique(np.round((boxes[:, :2] + boxes[:, 2:]) / 2 / step), axis=0) * step
    budget.spend(1e-7 * len(centres) * len(boxes))
    inside = _farthest(np.hstack([centres, centres]), boxes) < radius
    return list({row.tobytes(): row for row in inside if row.sum() > 2}.values())


@dataclass(frozen=True)
class Proof:
    """A proof that these rules cannot all be met. `causes` has one for each case."""

    rules: tuple[Rule, ...]
    causes: tuple[Cause, ...]
    depth: Depth


@dataclass
class _Met:
    """A case as it was first met, and how far it has been taken since."""

    figures: object
    grounds: list[BaseGeometry]
    case: Case
    cause: Cause | None = None

    def is_like(self, other: "_Met") -> bool:
        pairs = zip(self.grounds, other.grounds, strict=False)
        return self.figures == other.figures and all(_same(*pair) for pair in pairs)


class Prover:
    """A search for a proof. `ways` are the readings open to the players, each with the teams and the kept pieces."""

    def __init__(self, request: Request, ways: Sequence[Table], budget: Budget) -> None:
        self._request, self._ways, self._budget = request, ways, budget
        self._counts: dict[tuple[int, ...], Counts | None] = {}
        self._met: list[_Met] = []

    @cached_property
    def _cast(self) -> PieceClasses:
        return PieceClasses(self._request, self._ways[0], self._budget)

    @cached_property
    def _kit(self) -> WholeKit:
        return WholeKit(self._request, self._cast)

    @cached_property
    def _alternatives(self) -> dict[str, list[Rule]]:
        """A rule that would make too many cases is left whole, and so proves nothing."""
        found, cases = {}, 1
        for rule in self._cast.rules:
            options = rule.alternatives()
            found[rule.id] = options if cases * len(options) <= _MOST_ALTERNATIVES else [rule]
            cases *= len(found[rule.id])
        return found

    def prove(self, work: float, depth: Depth) -> Proof | None:
        """Seek a proof, or return None where none is found within the work."""
        with self._budget.limit(work):
            return self._proof(self._cast.rules, depth)
        return None

    def shrunk(self, proof: Proof, work: float) -> Proof:
        """Leave rules out for as long as the rest still conflict, first those that cost little to try without."""
        depth, size = proof.depth, max(len(proof.rules) // 4, 1)
        cheap = Depth.BOUNDS if depth == Depth.BOUNDS else Depth.MEMORY
        passes = [(size >> halvings, cheap) for halvings in range(size.bit_length())]
        passes += [(1, depth)] if depth != cheap else []
        with self._budget.limit(work):
            for size, depth in passes:
                order = [rule.id for rule in reversed(proof.rules)]
                for start in range(0, len(order), size):
                    rest = [rule for rule in proof.rules if rule.id not in order[start : start + size]]
                    with self._budget.limit(work / 4):
                        proof = self._proof(rest, depth) or proof
        return proof

    def _proof(self, rules: Sequence[Rule], depth: Depth) -> Proof | None:
        causes: list[Cause] = []
        for chosen in product(*(self._alternatives[rule.id] for rule in rules)):
            for cause in self._causes(chosen, depth):
                if cause is None:
                    return None
                causes.append(cause)
        return Proof(tuple(rules), tuple(causes), depth)

    def _causes(self, rules: Sequence[Rule], depth: Depth) -> Iterator[Cause | None]:
        """Yield why each reading fails, or one cause for them all. None is for a reading that may have a table."""
        if (counts := self._counted(rules)) is None:
            yield _MISCOUNT
            return
        if excess := self._kit.excess(rules, self._grounds[0].table):
            yield excess
            return
        demands, seen, left = Demands(self._cast, rules, counts), [], []
        for ground in self._grounds:
            if misfit := self._kit.misfit(rules, ground):
                yield misfit
                continue
            case = Case.on(ground, demands)
            regions = case.grounds
            if any(self._mirrors(regions, other, ground.table.board) for other in seen):
                continue
            seen.append(regions)
            if shortage := case.shortage():
                yield shortage
            elif depth == Depth.BOUNDS:
                yield None
            else:
                left.append(case.entangled())
        for case in left:
            yield self._deeper(case, depth)

    def _deeper(self, case: Case, depth: Depth) -> Cause | None:
        """Probe or solve a case, once only, since shrinking a proof meets many cases again."""
        met = _Met(case.figures, case.grounds, case)
        self._budget.spend(2e-4 * len(met.grounds) * len(self._met))
        if old := next((old for old in self._met if old.is_like(met)), None):
            met = old
        elif depth != Depth.MEMORY:
            self._met.append(met)
        if met.cause is None and depth != Depth.MEMORY and met.grounds:
            met.cause = met.case.shortage(probing=True)
            if not met.cause and depth == Depth.SOLVER and any(_has_no_solution(met.case, *step) for step in _FINENESS):
                met.cause = ""
        return met.cause

    def _counted(self, rules: Sequence[Rule]) -> Counts | None:
        counting = [rule for rule in rules if rule.tallies(self._cast.table)]
        if (key := tuple(map(id, counting))) not in self._counts:
            counts = Counts(self._cast, counting, self._kit.demands())
            self._counts[key] = None if counts.conflict() else counts
        return self._counts[key]

    @cached_property
    def _grounds(self) -> list[Regions]:
        tables = [replace(self._cast.table, board=way.board, choices=way.choices) for way in self._ways]
        return [Regions(table, self._budget) for table in tables]

    def _mirrors(self, regions: list[BaseGeometry], others: list[BaseGeometry], board: Board) -> bool:
        """Whether one case is the other in a mirror, so that one proof does for both."""
        self._budget.spend(1e-5 * len(regions))
        if self._request.kept or not np.allclose(shapely.area(regions), shapely.area(others), rtol=0, atol=1e-6):
            return False
        flips = [(x, 0, 0, y, board.width * (x < 0), board.height * (y < 0)) for x in (1, -1) for y in (1, -1)]
        flips += [(0, x, y, 0, east, north) for x, _, _, y, east, north in flips] * board.is_square
        pairs = [pair for pair in zip(regions, others, strict=True) if pair != (ANYWHERE, ANYWHERE)]
        self._budget.spend(2e-4 * (len(flips) + len(pairs)))
        return any(all(_same(affine_transform(mine, flip), theirs) for mine, theirs in pairs) for flip in flips)


def _same(first: BaseGeometry, second: BaseGeometry) -> bool:
    """Whether two regions are the same but for rounding, which is far less than the slack that each has."""
    return abs(first.area - second.area) < 1e-6 and first.symmetric_difference(second).area < 1e-8


def proof_text(proof: Proof, request: Request, ways: list[Table], list_fault: Finding | None) -> str:
    """Word a proof, for the first of the ways. `list_fault` is what was wrong before any piece was placed."""
    table, common = ways[0], {rule.id for rule in ways[0].game.rules}
    rules = sorted(proof.rules, key=lambda rule: rule.id in common)
    conflict = "These rules cannot all be met:" if len(rules) > 1 else "This rule cannot be met:"
    lines = [f"{table.scenario.name} is impossible as asked, {_givens(request, table)}. {conflict if rules else ''}"]
    lines += [f"  {rule.id}: {rule.sentence(table)}" for rule in rules[:_MOST_RULES]]
    lines += [f"  and {listed(rule.id for rule in rules[_MOST_RULES:])}"] if len(rules) > _MOST_RULES else []
    closing = [cause := _cause(proof, table)]
    if cause == _MISCOUNT and list_fault and list_fault.rule in rules:
        closing.append(list_fault.text)
    if isinstance(request.kit.recorded, str) and has_upper_levels(request.kit.pieces) and _counts_bases(proof, table):
        closing.append("This takes it that no model stands over another, on a floor or a walkway.")
    if len(ways) > 1 and any(hangs_on_choices(rule, table) for rule in rules):
        closing.append("The same goes for every other choice that is open to the players.")
    return "\n".join(line.rstrip() for line in [*lines, " ".join(closing).strip()] if line)


def _counts_bases(proof: Proof, table: Table) -> bool:
    """Whether the proof has a rule that keeps two bases from overlapping."""
    models = [piece for piece in table.pieces.values() if piece.kind == "model"][:2]
    return len(models) == 2 and any(rule.least_gap(models[0], models[1], table) == 0 for rule in proof.rules)


def _givens(request: Request, table: Table) -> str:
    """Say what the proof takes as settled."""
    sizes = Counter(piece.side for piece in table.pieces.values() if piece.kind == "model")
    if len(set(sizes.values())) == 1:
        parts = [f"{counted(max(sizes.values()), 'model')} a side"]
    else:
        parts = [counted(size, f"{side} model") for side, size in sizes.items()]
    kept = sum(bool(piece.at) for piece in request.kept)
    parts += [f"{counted(kept, 'piece')} kept in place"] if kept else []
    roles = ", in the roles that the roll-off gave" if request.lineup.rolls else ""
    board = f"{table.length(table.board.width)} by {table.length(table.board.height)}"
    return f"on a board of {board} with {listed(parts)}{roles}"


def _cause(proof: Proof, table: Table) -> str:
    """Word the cause, saying only what holds in every case."""
    shortages = [cause for cause in proof.causes if isinstance(cause, Shortage)]
    if len(shortages) < len(proof.causes):
        return str(proof.causes[0]) if len(set(proof.causes)) == 1 else ""
    if all(shortage.crowd.called.id for shortage in shortages):
        ids = dict.fromkeys(key for shortage in shortages for key in shortage.crowd.called.id)
        return f"The kept piece {listed(ids, 'or')} cannot stay where it is."
    if all(sort.kept for shortage in shortages for sort in shortage.crowd.sorts):
        return "The kept pieces cannot all stay where they are."
    if len({(shortage.crowd.called, shortage.crowd.least) for shortage in shortages}) > 1:
        return ""
    crowd, room = shortages[0].crowd, max(shortage.room for shortage in shortages)
    forms = {form for sort in crowd.sorts for form in sort.forms}
    size = f" ({size_words(forms.pop(), table)})" if len(forms) == 1 else ""
    one, many = crowd.called.noun(table) + size, crowd.called.noun(table, many=True) + size
    if not room:
        return f"That leaves no spot for {with_article(one) if not crowd.slots else f'some of the {many}'}."
    where = " where that share must stand" if crowd.slots else ""
    return f"That leaves room for at most {room} of the {many}{where}, and {crowd.least} are needed."
