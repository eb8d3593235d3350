"""The CP-SAT model of a server: one spot for each schema. Given every spot, it is exact."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import combinations, permutations
from typing import Any

from ortools.sat.python import cp_model

from ....constraints.games.aetherium.server import Server
from ....geometry.squares import Square, Squares, regions, rim
from ...placing.solver import Chosen, Outcome, Selection, solve
from .request import Slot
from .spots import ServerGround, Spot

_MOST_RETRIES = 40


class LayoutModel(Selection[int]):
    """The model of a server. `proved` is set once the solver has shown that these spots allow none."""

    def __init__(self, ground: ServerGround, slots: Sequence[Slot], spots: Sequence[Sequence[Spot]]) -> None:
        super().__init__(dict(enumerate(map(len, spots))))
        self.ground, self.slots, self.spots = ground, slots, spots
        self.proved = False
        self._joined = False
        self._covering = [self.by_square(index, (spot.squares for spot in spots[index])) for index in range(len(slots))]
        self._posts = [self._by_post(index) for index in range(len(slots))]
        self._covered = _merged(self._covering)

    def _by_post(self, index: int) -> dict[Squares, Chosen]:
        """Return, for each place of this slot's post, whether it stands there."""
        found = defaultdict(list)
        for spot, row in zip(self.spots[index], self.rows[index], strict=True):
            if spot.post:
                found[spot.post].append(row)
        return {post: self.any_of(rows) for post, rows in found.items()}

    def forbid_overlap(self) -> None:
        for rows in self._covered.values():
            self.model.add_at_most_one(rows)

    def order_twins(self) -> None:
        """Try schemas that are alike in one order only. They must have the same list of spots."""
        for first, second in combinations(range(len(self.slots)), 2):
            posts = [slot.post and (slot.post.kind, slot.post.at) for slot in (self.slots[first], self.slots[second])]
            if self.spots[first] == self.spots[second] and posts[0] == posts[1]:
                ranks = range(len(self.rows[first]))
                before, after = (cp_model.LinearExpr.weighted_sum(self.rows[n], ranks) for n in (first, second))
                self.model.add(before <= after)

    def leave_room(self) -> None:
        """Leave every pylon a free square for each model of the largest program."""
        ground, operation = self.ground, self.ground.operation
        blocked = _merged(
            dict.fromkeys(post, (chosen,))
            for slot, posts in zip(self.slots, self._posts, strict=True)
            if slot.post and slot.post.kind in operation.blocking
            for post, chosen in posts.items()
        )
        floor = {} if operation.open_ground else {square: self.any_of(rows) for square, rows in self._covered.items()}
        for slot, posts in zip(self.slots, self._posts, strict=True):
            for post, chosen in posts.items():
                if wanted := ground.room_wanted(slot, post):
                    squares = sorted(ground.rim(post) & ground.free)
                    room = len(squares) if operation.open_ground else sum(floor.get(square, 0) for square in squares)
                    taken = cp_model.LinearExpr.sum([row for square in squares for row in blocked.get(square, ())])
                    self.model.add(room - taken >= wanted).only_enforce_if(chosen)

    def join_up(self, adjacent: int) -> None:
        """Add what must hold if nothing is to be cut off. `solve` rules out the rest, a server at a time."""
        self._joined = True
        if self.ground.operation.open_ground and self.ground.server.cut_off:
            return
        parts = regions(self.ground.passable, self.ground.operation.adjacent)
        if len(parts) > 1:
            main = [self.model.new_bool_var("") for _ in parts]
            self.model.add_exactly_one(main)
            for post, chosen in (pair for posts in self._posts for pair in posts.items()):
                around = self.ground.rim(post)
                self.model.add_bool_or([~chosen, *(m for m, part in zip(main, parts, strict=True) if around & part)])
        if not self.ground.operation.open_ground:
            self._link_schemas(adjacent)

    def _link_schemas(self, adjacent: int) -> None:
        """Make each schema with a post touch one that is nearer to the first such, in a chain of schemas."""
        indexes = range(len(self.slots))
        covers = [{square: self.any_of(rows) for square, rows in covering.items()} for covering in self._covering]
        rims = [[sorted(rim(spot.squares, adjacent)) for spot in spots] for spots in self.spots]
        rank = [self.model.new_int_var(0, len(self.slots), "") for _ in indexes]
        leans = {pair: self.model.new_bool_var("") for pair in permutations(indexes, 2)}
        for (index, other), lean in leans.items():
            self.model.add(rank[other] < rank[index]).only_enforce_if(lean)
            for row, around in zip(self.rows[index], rims[index], strict=True):
                self.model.add_bool_or([~lean, ~row, *(covers[other][s] for s in around if s in covers[other])])
        root = next(index for index in indexes if self.slots[index].post)
        for index in (index for index in indexes if index != root):
            onward = [leans[index, other] for other in indexes if other != index]
            if self.slots[index].post:
                self.model.add_bool_or(onward)
            for other in (other for other in indexes if other != index):
                self.model.add_bool_or([~leans[other, index], *onward])

    def solve(self, work: float) -> Server | None:
        """Solve for a server of the kept pieces and the new ones. `work` is counted, not timed."""
        blank = self.ground.server
        excused = {post.id for post in blank.cut_off} if blank.operation.open_ground else set()
        for _ in range(_MOST_RETRIES):
            if not (outcome := solve_on_grid(self.model, work)).is_feasible:
                self.proved = outcome.is_infeasible
                return None
            picks = list(self.picked(outcome.solver).values())
            spots = [options[pick] for options, pick in zip(self.spots, picks, strict=True)]
            server = blank.with_pieces(p for s, slot in zip(spots, self.slots, strict=True) for p in s.pieces(slot))
            if not self._joined or excused.issuperset(post.id for post in server.cut_off):
                return server
            if blank.operation.open_ground:  # only the posts can be in the way
                causes = [posts[spot.post] for posts, spot in zip(self._posts, spots, strict=True) if spot.post]
            else:
                causes = [rows[pick] for rows, pick in zip(self.rows.values(), picks, strict=True)]
            self.model.add_bool_or([~cause for cause in causes])
            if (work := work - outcome.work) <= 0:
                break
        return None


def solve_on_grid(model: cp_model.CpModel, work: float, **parameters: Any) -> Outcome:
    # Inprocessing costs ten times what the search does here, and taking a spot settles more than refusing one.
    return solve(
        model, work, use_sat_inprocessing=False, initial_polarity=cp_model.SatParameters.POLARITY_TRUE, **parameters
    )


def _merged(parts: Iterable[Mapping[Square, Sequence[Chosen]]]) -> dict[Square, list[Chosen]]:
    merged = defaultdict(list)
    for part in parts:
        for square, rows in part.items():
            merged[square] += rows
    return merged
