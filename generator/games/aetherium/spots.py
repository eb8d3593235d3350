"""The places where a schema, with what it holds, might go."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from ....constraints.games.aetherium.operation import MODEL, PYLON, Stencil, stencil_of, turnings
from ....constraints.games.aetherium.server import Server
from ....constraints.model.pieces import Piece
from ....geometry.squares import Square, Squares, rim, shifted
from .request import Slot

SquareRange = tuple[int, int, int, int]  # west, south, east and north, as lines of the grid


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

    def spots_like(self, slot: Slot, spot: Spot) -> Iterator[Spot]:
        """Yield the schema as it lies there, with its post in each place on it."""
        return self.every_spot(replace(slot, schema=spot.stencil.laid(slot.schema, spot.corner)))

    def random_spots(self, slot: Slot, window: SquareRange, draws: int, dice: np.random.Generator) -> Iterator[Spot]:
        """Yield random spots, of which no two are the same."""
        layings, seen = list(self._layings(slot, window)), set()
        for turn, *rolls in dice.random((draws if layings else 0, 4)).tolist():
            stencil, *among = layings[int(turn * len(layings))]
            x, y, place = (int(roll * len(options)) for roll, options in zip(rolls, among, strict=True))
            if (key := (stencil.angle, x, y, place)) not in seen:
                seen.add(key)
                _, xs, ys, places = layings[int(turn * len(layings))]
                yield Spot(stencil, (xs[x], ys[y]), shifted(places[place], (xs[x], ys[y])))
