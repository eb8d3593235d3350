"""The CP-SAT model of a server: one spot for each schema, from a few random ones or from all. With all it is exact."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import combinations, islice, permutations, product
from typing import Any

import numpy as np
from ortools.sat.python import cp_model

from ....constraints.games.aetherium.operation import MODEL, PYLON, Stencil, stencil_of, turnings
from ....constraints.games.aetherium.server import Server
from ....constraints.grouping import grouped
from ....constraints.model.pieces import Piece
from ....geometry.squares import Square, Squares, regions, rim, shifted
from ...placing.solver import Chosen, Key, Outcome, Selection, solve
from .request import Slot

SquareRange = tuple[int, int, int, int]  # west, south, east and north, as lines of the grid

_SPOTS = 64  # for each schema
_DRAWS, _HUDDLES, _MOST_RETRIES = 400, 5, 40


@dataclass(frozen=True)
class Spot:
    """One way for a schema to lie. `post` has the squares of its node or pylon, if it has one."""

    stencil: Stencil
    corner: Square
    post: Squares

    @cached_property
    def squares(self) -> Squares:
        return shifted(self.stencil.squares, self.corner)

    def pieces(self, slot: Slot) -> list[Piece]:
        pieces = [slot.schema if slot.schema.at else self.stencil.laid(slot.schema, self.corner)]
        if post := slot.post:
            pieces.append(post if post.at else stencil_of(post.form).laid(post, min(self.post)))
        return pieces


class ServerGround:
    """What is known of a server before anything more is laid on it."""

    def __init__(self, blank: Server) -> None:
        self.server, self.operation = blank, blank.operation
        self.window: SquareRange = 0, 0, int(blank.board.width), int(blank.board.height)
        self.passable = blank.grid - blank.marked - blank.under(*self.operation.blocking)  # at best
        self.free = self.passable - blank.under(MODEL)

    def rim(self, squares: Squares) -> Squares:
        return rim(squares, self.operation.adjacent)

    def room_wanted(self, slot: Slot, post: Squares) -> int:
        """Count the free squares that a post needs. A pylon that was kept where it is cramped only gets no worse."""
        if not slot.post or slot.post.kind != PYLON:
            return 0
        needed = self.server.room_needed
        return min(needed, len(self.rim(post) & self.free)) if slot.post.at else needed

    def suits(self, slot: Slot, post: Squares) -> bool:
        """Whether a node or pylon could stand there, if nothing else were laid."""
        if not slot.post or slot.post.at:
            return True
        clear = self.free if slot.post.kind in self.operation.blocking else self.passable
        return post <= clear and len(self.rim(post) & self.free) >= self.room_wanted(slot, post)

    def _layings(self, slot: Slot, window: SquareRange) -> Iterator[tuple[Stencil, range, range, list[Squares]]]:
        """Yield each way to turn the schema, where its corner may then be, and the places on it for its post."""
        schema, post = slot.schema, slot.post
        for stencil in [stencil_of(schema.form, schema.angle)] if schema.at else turnings(schema.form):
            (west, south, east, north), (width, height) = window, stencil.size
            if schema.at:
                west, south = stencil.corner_for(schema.at)
                east, north = west + width, south + height
            if post and post.at:
                places = [shifted(self.server.covers[post.id], (-west, -south))]
            else:
                form = stencil_of(post.form).squares if post else frozenset()
                places = list(dict.fromkeys(shifted(form, square) for square in sorted(stencil.squares)))
            places = [place for place in places if place <= stencil.squares]
            if places and west + width <= east and south + height <= north:
                yield stencil, range(west, east - width + 1), range(south, north - height + 1), places

    def spot_count(self, slot: Slot) -> int:
        return sum(len(xs) * len(ys) * len(places) for _, xs, ys, places in self._layings(slot, self.window))

    def every_spot(self, slot: Slot) -> Iterator[Spot]:
        for stencil, xs, ys, places in self._layings(slot, self.window):
            for x, y, place in product(xs, ys, places):
                yield Spot(stencil, (x, y), shifted(place, (x, y)))

    def random_spots(self, slot: Slot, window: SquareRange, draws: int, dice: np.random.Generator) -> Iterator[Spot]:
        """Yield random spots, of which no two are the same."""
        layings, seen = list(self._layings(slot, window)), set()
        for turn, across, up, on in dice.random((draws if layings else 0, 4)).tolist():
            stencil, xs, ys, places = layings[int(turn * len(layings))]
            x, y, place = xs[int(across * len(xs))], ys[int(up * len(ys))], places[int(on * len(places))]
            if (key := (stencil.angle, x, y, place)) not in seen:
                seen.add(key)
                yield Spot(stencil, (x, y), shifted(place, (x, y)))


class LayoutModel(Selection[int]):
    """The model of a server, with no overlap. `proved` is set once the solver has shown that these spots allow none."""

    def __init__(self, ground: ServerGround, slots: Sequence[Slot], spots: Sequence[Sequence[Spot]]) -> None:
        super().__init__(dict(enumerate(map(len, spots))))
        self.ground, self.slots, self.spots = ground, slots, spots
        self.proved = self._joined = False
        self._covering = [self.by_square(index, (spot.squares for spot in spots[index])) for index in range(len(slots))]
        self._posts = [self._by_post(index) for index in range(len(slots))]
        self._covered = merge_rows(self._covering)
        for rows in self._covered.values():
            self.model.add_at_most_one(rows)

    def _by_post(self, index: int) -> dict[Squares, Chosen]:
        """Return, for each place of this slot's post, whether it stands there."""
        places = zip(self.spots[index], self.rows[index], strict=True)
        found = grouped((spot.post, row) for spot, row in places if spot.post)
        return {post: self.any_of(rows) for post, rows in found.items()}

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
        blocked = merge_rows(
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
        touches = {pair: self.model.new_bool_var("") for pair in permutations(indexes, 2)}
        for (index, other), touching in touches.items():
            self.model.add(rank[other] < rank[index]).only_enforce_if(touching)
            for row, around in zip(self.rows[index], rims[index], strict=True):
                self.model.add_bool_or([~touching, ~row, *(covers[other][s] for s in around if s in covers[other])])
        root = next(index for index in indexes if self.slots[index].post)
        for index in (index for index in indexes if index != root):
            onward = [touches[index, other] for other in indexes if other != index]
            if self.slots[index].post:
                self.model.add_bool_or(onward)
            for other in (other for other in indexes if other != index):
                self.model.add_bool_or([~touches[other, index], *onward])

    def solve(self, work: float) -> Server | None:
        """Solve for a server of the kept pieces and the new ones. `work` is counted, not timed."""
        blank = self.ground.server
        excused = {post.id for post in blank.cut_off} if blank.operation.open_ground else set()
        for _ in range(_MOST_RETRIES):
            outcome = solve_on_grid(self.model, work)
            if not outcome.solution:
                self.proved = outcome.is_infeasible
                return None
            picks = list(self.picked(outcome.solution).values())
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
    """Solve a model of squares, with the settings that suit one."""
    # Inprocessing costs ten times what the search does here, and taking a spot settles more than refusing one.
    taking = cp_model.SatParameters.POLARITY_TRUE
    return solve(model, work, use_sat_inprocessing=False, initial_polarity=taking, **parameters)


def merge_rows(parts: Iterable[Mapping[Key, Sequence[Chosen]]]) -> dict[Key, list[Chosen]]:
    """Gather the candidates that have each key, such as those of several pieces that cover each square."""
    return grouped((key, row) for part in parts for key, rows in part.items() for row in rows)


def scatter_spots(ground: ServerGround, slot: Slot, clear: bool, dice: np.random.Generator) -> list[Spot]:
    """Pick spots anywhere. A `clear` one covers no impassable square, and its post is free all round."""
    spots = ground.random_spots(slot, ground.window, _DRAWS, dice)
    if clear and not slot.schema.at:
        spots = (s for s in spots if ground.server.marked.isdisjoint(s.squares) and ground.rim(s.post) <= ground.free)
    return list(islice((spot for spot in spots if ground.suits(slot, spot.post)), _SPOTS))


def huddle_spots(ground: ServerGround, slots: Sequence[Slot], dice: np.random.Generator) -> list[list[Spot]]:
    """Pick spots in huddles, for where schemas are the only ground and must touch."""
    spots: list[dict[Spot, None]] = [{} for _ in slots]
    for _ in range(_HUDDLES):
        floor: set[Square] = set()
        order = sorted(dice.permutation(len(slots)).tolist(), key=lambda index: not slots[index].schema.at)
        for index in order:
            if spot := _joining(ground, slot := slots[index], floor, dice):
                floor |= spot.squares
                # The schema as it lies there, with its post in each place on it.
                alike = ground.every_spot(replace(slot, schema=spot.stencil.laid(slot.schema, spot.corner)))
                spots[index] |= dict.fromkeys(like for like in alike if ground.suits(slot, like.post))
    return [[options[n] for n in dice.permutation(len(options))[:_SPOTS]] for options in map(list, spots)]


def _joining(ground: ServerGround, slot: Slot, floor: set[Square], dice: np.random.Generator) -> Spot | None:
    """Pick a spot against the schemas so far, as snugly as a pylon's room needs. The first goes near the middle."""
    reach = int(slot.schema.form.extent.max())
    squares = np.array([*floor] or [ground.server.board.centre], int)
    west, south = np.maximum(squares.min(axis=0) - reach, 0).tolist()
    east, north = np.minimum(squares.max(axis=0) + 1 + reach, ground.window[2:]).tolist()
    spots = ground.random_spots(slot, (west, south, east, north), _DRAWS, dice)
    if slot.schema.at or not floor:
        return next(spots, None)
    shore = rim(floor, 4) & ground.passable
    touching = (spot for spot in spots if floor.isdisjoint(spot.squares) and not shore.isdisjoint(spot.squares))
    tries = max(ground.server.room_needed - 2, 1) ** 2
    return max(islice(touching, tries), key=lambda spot: len(shore & spot.squares), default=None)
