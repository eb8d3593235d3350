"""A server: a setup whose pieces lie on squares, and what follows from where they lie."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest

from ....geometry.square_walks import regions, walks
from ....geometry.squares import Square, Squares, rim, square_name
from ...model.pieces import Piece, free_id
from ...model.setup import Setup
from .operation import MODEL, POSTS, PYLON, SCHEMA, TOKEN, Operation
from .squares import all_squares, block_names, named_squares
from .stencils import squares_of

PROGRAM_TAG = "program-"


@dataclass(frozen=True)
class ServerPiece(Piece):
    beside: str | None = None  # the id of a deployment token's pylon


def pylon_of(token: Piece) -> str | None:
    return token.beside if isinstance(token, ServerPiece) else None


def program_of(model: Piece) -> str | None:
    return next((tag for tag in model.tags if tag.startswith(PROGRAM_TAG)), None)


@dataclass(frozen=True)
class Server(Setup):
    """An Aetherium table. `impassable` and `largest_program` are the file's, on top of what the operation says."""

    impassable: Squares = frozenset()
    largest_program: Mapping[str, int] = field(default_factory=dict)

    @property
    def operation(self) -> Operation:
        assert isinstance(self.scenario, Operation)
        return self.scenario

    @cached_property
    def by_id(self) -> dict[str, Piece]:
        return {piece.id: piece for piece in self.pieces}

    def placed(self, *kinds: str) -> list[Piece]:
        """List the pieces of these kinds that lie on squares."""
        return [piece for piece in self.pieces if piece.at and (not kinds or piece.kind in kinds)]

    @cached_property
    def covers(self) -> dict[str, Squares]:
        return {piece.id: squares_of(piece) for piece in self.placed()}

    def under(self, *kinds: str) -> Squares:
        return frozenset().union(*(self.covers[piece.id] for piece in self.placed() if piece.kind in kinds))

    @cached_property
    def grid(self) -> Squares:
        return all_squares(self.board)

    @cached_property
    def marked(self) -> Squares:
        """The squares that are marked impassable, whatever lies there."""
        return self.impassable | named_squares(" ".join(self.operation.impassable), self.board)

    @cached_property
    def passable(self) -> Squares:
        ground = self.grid if self.operation.open_ground else self.grid & self.under(SCHEMA)
        return ground - self.marked - self.under(*self.operation.blocking)

    @cached_property
    def free(self) -> Squares:
        return self.passable - self.under(MODEL)

    def next_to(self, piece: Piece) -> Squares:
        return rim(self.covers[piece.id], self.operation.adjacent)

    def entry_squares(self, pylon: Piece) -> Squares:
        return self.next_to(pylon) & self.free

    def steps_to(self, post: Piece) -> dict[Square, int]:
        """Count the steps from each square to stand next to the post. Models move away, so they block nobody."""
        return walks(self.next_to(post) & self.passable, self.passable, self.operation.adjacent)

    @cached_property
    def cut_off(self) -> list[Piece]:
        """The nodes and pylons that do not border the region which most of them border."""
        posts, parts = self.placed(*POSTS), regions(self.passable, self.operation.adjacent)
        apart = ([post for post in posts if part.isdisjoint(self.next_to(post))] for part in parts)
        return min(apart, key=len, default=posts)

    def schemas_under(self, piece: Piece) -> tuple[str, ...]:
        return tuple(s.id for s in self.placed(SCHEMA) if not self.covers[s.id].isdisjoint(self.covers[piece.id]))

    def tokens(self, side: str) -> list[Piece]:
        """List a side's tokens that have been put down, in the order of the file."""
        return [piece for piece in self.pieces if piece.kind == TOKEN and piece.side == side and pylon_of(piece)]

    def spare_symbols(self, side: str) -> list[str]:
        """List the die's symbols that none of a side's tokens shows yet."""
        shown = {self.operation.symbol(token.value) for token in self.tokens(side) if token.value is not None}
        return [symbol for symbol in self.operation.symbols if symbol not in shown]

    def tokens_at(self, pylon: Piece, side: str) -> list[Piece]:
        return [token for token in self.tokens(side) if pylon_of(token) == pylon.id]

    @property
    def turn_order(self) -> list[str]:
        stepped = next((step.by for step in self.scenario.setup if step.by), ())
        return list(stepped) or sorted(self.scenario.roles, key=lambda role: role != self.scenario.control)

    def tokens_in_turn(self) -> list[Piece]:
        return [token for turn in zip_longest(*map(self.tokens, self.turn_order)) for token in turn if token]

    def pylon_for(self, side: str, symbol: str) -> Piece | None:
        wanted = [
            pylon_of(t) for t in self.tokens(side) if t.value is not None and self.operation.symbol(t.value) == symbol
        ]
        return next((pylon for pylon in self.placed(PYLON) if pylon.id in wanted), None)

    def programs(self, side: str) -> dict[str | None, list[Piece]]:
        """Group a side's models by their program's tag. Those in reserve with no such tag go under None."""
        programs: dict[str | None, list[Piece]] = {}
        for piece in self.pieces:
            if piece.kind == MODEL and piece.side == side and (program_of(piece) or piece.reserve):
                programs.setdefault(program_of(piece), []).append(piece)
        return programs

    @cached_property
    def room_needed(self) -> int:
        """The models of the largest program: as stated, or as listed in reserve if that is more."""
        roles, usual = self.scenario.roles, self.operation.largest_program
        waiting = [sum(m.reserve for m in models) for side in roles for models in self.programs(side).values()]
        return max(*(self.largest_program.get(side, usual) for side in roles), *waiting)

    def where(self, piece: Piece) -> str:
        """Name a piece's squares, so far as they are on the server."""
        return ", ".join(block_names(self.covers[piece.id] & self.grid)) or "off the server"

    def first_square(self, squares: Squares) -> str:
        """Name some squares briefly: `C3`, or `C3 and 5 more`."""
        return square_name(min(squares)) + (f" and {len(squares) - 1} more" if len(squares) > 1 else "")

    def settled(self, ids: Iterable[str]) -> "Server":
        """Return a copy with each of these pieces `on_top_of` the schemas that lie under it."""
        pieces = [self.by_id[key] for key in ids if key in self.covers]
        return self.with_pieces(replace(p, on_top_of=() if p.kind == SCHEMA else self.schemas_under(p)) for p in pieces)

    def new_piece(self, kind: str, stem: str) -> ServerPiece:
        """Make a piece of the usual shape, not yet placed, with the first free id such as `stem-1`."""
        key = free_id(f"{stem}-", self.by_id)
        return ServerPiece(key, kind, self.game.kinds[kind].traits, self.game.kinds[kind].form(self.lengths))
