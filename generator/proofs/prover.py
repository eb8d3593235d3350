"""Whether no legal table meets a request, under any of the players' choices, and which few rules make it so."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

from shapely.affinity import affine_transform

from ...constraints.rules.base import Rule
from ...constraints.table import Table
from ..effort import allowance, spend
from ..request import Request
from .bounds import Case, Shortage, regions_of
from .counts import Counts
from .crowds import Demands
from .ground import Ground
from .relaxation import has_no_solution
from .sorts import Cast
from .whole_kit import WholeKit

_MOST_ALTERNATIVES = 8
_FINENESS = ((120, 0.5), (400, 1.5))  # tiles a sort, and the solver's work

# Why one case fails: too little room for a crowd, or words, which are empty where there is no one cause.
Cause = Shortage | str


@dataclass(frozen=True)
class Proof:
    """These rules cannot all be met. `causes` has one for each case."""

    rules: tuple[Rule, ...]
    causes: tuple[Cause, ...]
    by_solver: bool


class Prover:
    """`ways` are the readings that the players may choose among, each with the teams and the kept pieces."""

    def __init__(self, request: Request, ways: Sequence[Table]) -> None:
        self._request, self._ways = request, ways
        self._grounds: dict[int, Ground] = {}
        self._counts: dict[tuple[int, ...], Counts | None] = {}

    @cached_property
    def _cast(self) -> Cast:
        return Cast(self._request, self._ways[0])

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

    def prove(self, work: float, by_solver: bool = False) -> Proof | None:
        """By bounds alone, unless `by_solver`. None where no proof was found within the work."""
        with allowance(work):
            return self._proof(self._cast.rules, by_solver)
        return None

    def shrunk(self, proof: Proof, work: float) -> Proof:
        """Rules are left out, many at a time and then singly, for as long as the rest still conflict."""
        with allowance(work):
            proof = self._proof([rule for rule in proof.rules if self._has_a_say(rule)], proof.by_solver) or proof
            size = max(len(proof.rules) // 4, 1)
            while size:
                order = [rule.id for rule in reversed(proof.rules)]
                for start in range(0, len(order), size):
                    rest = [rule for rule in proof.rules if rule.id not in order[start : start + size]]
                    with allowance(work / 3):
                        proof = self._proof(rest, proof.by_solver) or proof
                size //= 2
        return proof

    def _has_a_say(self, rule: Rule) -> bool:
        """A rule that answers none of the questions of a proof cannot be part of one."""
        questions = ("tallies", "alternatives", "slots_for", "outer_region", "least_gap", "greatest_gap", "confines")
        return any(getattr(type(rule), question) is not getattr(Rule, question) for question in questions)

    def _proof(self, rules: Sequence[Rule], by_solver: bool) -> Proof | None:
        causes: list[Cause] = []
        for chosen in product(*(self._alternatives[rule.id] for rule in rules)):
            for cause in self._causes(chosen, by_solver):
                if cause is None:
                    return None
                causes.append(cause)
        return Proof(tuple(rules), tuple(causes), by_solver)

    def _causes(self, rules: Sequence[Rule], by_solver: bool) -> Iterator[Cause | None]:
        """One for each reading, or one for them all. None for a reading that may have a table."""
        if (counts := self._counted(rules)) is None:
            yield "The numbers of pieces do not add up."
            return
        if excess := self._kit.excess(rules, self._ground(0).table):
            yield excess
            return
        demands, left = Demands(self._cast, rules, counts), []
        for ground in map(self._ground, range(len(self._ways))):
            if misfit := self._kit.misfit(rules, ground):
                yield misfit
            elif shortage := (case := Case(demands, ground)).shortage():
                yield shortage
            elif not by_solver:
                yield None
            elif not any(self._mirrors(case, other) for other in left):
                left.append(case)
        for case in left:
            yield case.shortage(probing=True) or ("" if any(has_no_solution(case, *f) for f in _FINENESS) else None)

    def _counted(self, rules: Sequence[Rule]) -> Counts | None:
        counting = [rule for rule in rules if rule.tallies(self._cast.table)]
        if (key := tuple(map(id, counting))) not in self._counts:
            counts = Counts(self._cast, counting, self._kit.demands())
            self._counts[key] = None if counts.conflict() else counts
        return self._counts[key]

    def _ground(self, number: int) -> Ground:
        if number not in self._grounds:
            way = self._ways[number]
            self._grounds[number] = Ground(replace(self._cast.table, board=way.board, choices=way.choices))
        return self._grounds[number]

    def _mirrors(self, case: Case, other: Case) -> bool:
        """Whether one case is the other in a mirror, so that one proof does for both."""
        board = case.ground.table.board
        flips = [(x, 0, 0, y, board.width * (x < 0), board.height * (y < 0)) for x in (1, -1) for y in (1, -1)]
        flips += [(0, x, y, 0, east, north) for x, _, _, y, east, north in flips] * board.is_square
        pairs = list(zip(regions_of(case), regions_of(other), strict=True))
        spend(3e-4 * len(flips) + 1e-4 * len(pairs))
        return not self._request.kept and any(
            all(affine_transform(mine, flip).symmetric_difference(theirs).area < 1e-8 for mine, theirs in pairs)
            for flip in flips
        )
