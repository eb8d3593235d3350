"""Mending a server by moving the fewest pieces, and those the least distance."""

import heapq
import math
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import product

from ortools.sat.python import cp_model

from ....constraints.games.aetherium.checker import check_server
from ....constraints.games.aetherium.operation import MODEL, NODE, POSTS, PYLON, SCHEMA, Stencil, size_of, turnings
from ....constraints.games.aetherium.server import Server, pylon_of
from ....constraints.model.pieces import Piece
from ....geometry.squares import Square, Squares, rim, shifted
from ...placing.solver import Selection
from .layout_model import merge_rows, solve_on_grid

_NEAREST, _NEAREST_IF_BLAMELESS = 300, 50  # places tried for each way that a piece can be turned
_WORK = 3.0
# In tenths of a square. Each of the last two outweighs any sum of those before it.
_TURN, _CRAMPED, _MOVED, _LEFT_AS_IT_IS = 15, 60, 100_000, 10**9
# A model gives way to what was laid before it, even if it has further to go. A node or pylon moves before a schema.
_RELUCTANCE = {MODEL: 0, NODE: 100, PYLON: 100, SCHEMA: 101}


@dataclass(frozen=True)
class Destination:
    """A place to which a piece might move. `stencil` is None for the place where it is now."""

    stencil: Stencil | None
    corner: Square
    squares: Squares
    cost: int


def mend_server(server: Server, locked: Collection[str] = (), tolerance: float | None = None) -> Server:
    """Mend a server. Warnings are left, and so is what no move mends, such as a wrong count or a symbol."""
    if check_server(server, tolerance).legal:
        return server
    server = _tokens_shared_out(server, locked)
    errors = check_server(server, tolerance).errors
    blamed = {key for error in errors for key in error.pieces}
    if blamed.isdisjoint(server.covers):
        return server
    astray = {error.pieces[0] for error in errors if error.rule == "on-the-grid"}
    # Mostly one of the pieces that are at fault has to move, and that is quick to find.
    for pinned in ({*locked, *(server.covers.keys() - blamed)}, locked):
        places = {p.id: _places(server, p, p.id in pinned, p.id in blamed, p.id in astray) for p in server.placed()}
        chosen = _Mending(server, places).solve()
        if len(chosen) == len(places) and sum(bool(place.stencil) for place in chosen.values()) <= 1:
            break
    moves = [place.stencil.laid(server.by_id[key], place.corner) for key, place in chosen.items() if place.stencil]
    mended = server.with_pieces(moves)
    unsettled = [p.id for p in mended.placed() if p.id in chosen and (p.on_top_of or p.kind in POSTS or p in moves)]
    mended = mended.settled(unsettled)
    return mended if len(check_server(mended, tolerance).errors) < len(errors) else server


def _tokens_shared_out(server: Server, locked: Collection[str]) -> Server:
    """Move each token that is one too many where it lies to the nearest pylon that lacks one."""
    pylons = {pylon.id: pylon.at or (0, 0) for pylon in server.placed(PYLON)}
    for side in server.scenario.roles:
        tokens = sorted(server.tokens(side), key=lambda token: token.id not in locked)
        first = {pylon_of(token): token for token in reversed(tokens)}
        bare = [key for key in pylons if key not in first]
        for token in tokens:
            lies_right = pylon_of(token) in pylons and first[pylon_of(token)] is token
            if bare and not lies_right and token.id not in locked:
                start = pylons.get(pylon_of(token) or "", server.board.centre)
                bare.remove(nearest := min(bare, key=lambda key, start=start: math.dist(pylons[key], start)))
                server = server.with_pieces([replace(token, beside=nearest)])
    return server


def _places(server: Server, piece: Piece, locked: bool, blamed: bool, astray: bool) -> list[Destination]:
    """List the places where a piece would be legal on an empty server."""
    assert piece.at
    here, ground = server.covers[piece.id], server.grid if piece.kind == SCHEMA else server.grid - server.marked
    stays = not astray and here <= (ground if piece.kind == MODEL else server.grid)
    places, start = [Destination(None, (0, 0), here, 0)] if stays else [], piece.at
    for stencil in [] if locked else turnings(piece.form, piece.angle):
        if not stencil.whole:
            break
        xs = range(int(server.board.width) - stencil.size[0] + 1)
        ys = range(int(server.board.height) - stencil.size[1] + 1)
        far = {corner: math.dist(stencil.at(corner), start) for corner in product(xs, ys)}
        corners = heapq.nsmallest(_NEAREST if blamed else _NEAREST_IF_BLAMELESS, far, key=far.__getitem__)
        if piece.kind in POSTS:  # its schema may be far away
            corners = sorted({*corners, *server.under(SCHEMA).intersection(far)})
        for corner in corners:
            if (squares := shifted(stencil.squares, corner)) <= ground:
                room = len(rim(squares, server.operation.adjacent) & ground)
                cost = _MOVED + _RELUCTANCE[piece.kind] + round(10 * far[corner])
                cost += _TURN if abs(stencil.angle - piece.angle) > 45 else 0
                cost += _CRAMPED if piece.kind == PYLON and room < server.room_needed else 0
                places.append(Destination(stencil, corner, squares, cost))
    return places


class _Mending(Selection[str]):
    """Each piece takes one of its places or, as a last resort, none: then it is left as it is."""

    def __init__(self, server: Server, places: dict[str, list[Destination]]) -> None:
        super().__init__({key: len(options) for key, options in places.items()}, optional=places)
        self.server, self.places = server, places
        self.left = {key: ~self.any_of(rows) for key, rows in self.rows.items()}
        self.on = {key: self.by_square(key, (place.squares for place in places[key])) for key in places}
        self.covers = {
            schema.id: {square: self.any_of(rows) for square, rows in self.on[schema.id].items()}
            for schema in server.placed(SCHEMA)
        }

    def _stands_on(self, key: str, schemas: list[str], *unless: cp_model.LiteralT) -> None:
        for square, rows in self.on[key].items():
            under = [self.covers[schema][square] for schema in schemas if square in self.covers[schema]]
            for row in rows:
                self.model.add_bool_or([~row, *unless, *under])

    def _posts_on_their_schemas(self) -> None:
        server, held = self.server, defaultdict(list)
        for post in server.placed(*POSTS):
            sizes = server.operation.holders(post.kind)
            homes = {s.id: self.model.new_bool_var("") for s in server.placed(SCHEMA) if size_of(s.tags) in sizes}
            self.model.add_exactly_one([*homes.values(), self.left[post.id]])
            for schema, home in homes.items():
                held[schema].append(home)
                self._stands_on(post.id, [schema], ~home)
        for homes in held.values():
            self.model.add_at_most_one(homes)

    def solve(self) -> dict[str, Destination]:
        operation = self.server.operation
        for kinds in ([SCHEMA], [MODEL, *operation.blocking], POSTS):
            for rivals in merge_rows(self.on[piece.id] for piece in self.server.placed(*kinds)).values():
                self.model.add_at_most_one(rivals)
        self._posts_on_their_schemas()
        for model in [] if operation.open_ground else self.server.placed(MODEL):
            self._stands_on(model.id, list(self.covers))
        rows = [row for rows in self.rows.values() for row in rows]
        moving = cp_model.LinearExpr.weighted_sum(rows, [place.cost for key in self.rows for place in self.places[key]])
        self.model.minimize(moving + _LEFT_AS_IT_IS * sum(self.left.values()))
        # Most pieces stay, so it works up from no move at all.
        solver = solve_on_grid(self.model, _WORK, optimize_with_core=True).solution
        return {key: self.places[key][row] for key, row in self.picked(solver).items()} if solver else {}
