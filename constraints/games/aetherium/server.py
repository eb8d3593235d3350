"""A server: a setup whose pieces lie on squares, and whose tokens go down in turn, face down until the last."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import zip_longest

import shapely
from shapely.geometry.base import BaseGeometry

from ....geometry.squares import Square, Squares, block, ground_of, regions, rim, square_name, walks
from ...grouping import grouped
from ...model.pieces import Piece, free_id
from ...model.setup import Setup
from ...rules.base import Finding, error_rule, fault, warning_rule
from ...turns.next_step import NextStep
from ...turns.progress import OUT_OF_TURN
from ...views import REFEREE
from ...words import listed
from .operation import MODEL, POSTS, PYLON, SCHEMA, TOKEN, Operation, block_names, named_squares, squares_of

PROGRAM_TAG = "program-"


@dataclass(frozen=True)
class ServerPiece(Piece):
    beside: str | None = None  # the id of a deployment token's pylon


def pylon_of(token: Piece) -> str | None:
    """Return the id of the pylon that a token lies beside."""
    return token.beside if isinstance(token, ServerPiece) else None


def _program_of(model: Piece) -> str | None:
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
        return block((0, 0), (int(self.board.width) - 1, int(self.board.height) - 1))

    @cached_property
    def marked(self) -> Squares:
        """The squares that are marked impassable, whatever lies there."""
        return self.impassable | named_squares(" ".join(self.operation.impassable), self.board)

    @cached_property
    def passable(self) -> Squares:
        ground = self.grid if self.operation.open_ground else self.grid & self.under(SCHEMA)
        return ground - self.marked - self.under(*self.operation.blocking)

    def next_to(self, piece: Piece) -> Squares:
        return rim(self.covers[piece.id], self.operation.adjacent)

    def touches_a_pylon(self, piece: Piece) -> bool:
        """Whether a pylon is on any square round the piece, even at a corner."""
        return not self.under(PYLON).isdisjoint(rim(self.covers[piece.id], 8))

    def entry_squares(self, pylon: Piece) -> Squares:
        return (self.next_to(pylon) & self.passable) - self.under(MODEL)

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
        shown = [token for token in self.tokens(side) if token.value is not None]
        wanted = [pylon_of(token) for token in shown if self.operation.symbol(token.value) == symbol]
        return next((pylon for pylon in self.placed(PYLON) if pylon.id in wanted), None)

    def programs(self, side: str) -> dict[str | None, list[Piece]]:
        """Group a side's models by their program's tag. Those in reserve with no such tag go under None."""
        models = [piece for piece in self.pieces if piece.kind == MODEL and piece.side == side]
        return grouped((_program_of(model), model) for model in models if _program_of(model) or model.reserve)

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


def open_pylons(server: Server, side: str) -> list[Piece]:
    """List the pylons that have no token of this side."""
    return [pylon for pylon in server.placed(PYLON) if not server.tokens_at(pylon, side)]


def side_to_place(server: Server) -> str | None:
    """Return who puts down the next token, or None once all are down."""
    waiting = [side for side in server.turn_order if len(server.tokens(side)) < len(server.operation.symbols)]
    return min(waiting, key=lambda side: len(server.tokens(side)), default=None)


def ground_by(pylon: Piece, server: Server) -> BaseGeometry:
    """Return the squares of a pylon and those next to it, any of which stands for that pylon."""
    return ground_of((server.covers[pylon.id] | server.next_to(pylon)) & server.grid)


def next_token(server: Server) -> NextStep:
    """Say whose token goes down next, and where it may go."""
    if not (side := side_to_place(server)):
        return NextStep("Setup is complete. Turn all the tokens face up.", done=True)
    pylons, symbols = open_pylons(server, side), server.operation.symbols
    which = f"token {len(server.tokens(side)) + 1} of {len(symbols)}"
    where = listed((f"{pylon.id} ({server.where(pylon)})" for pylon in pylons), "or") or "a pylon, but none is left"
    return NextStep(
        f"The {side} player puts {which} face down by {where}.",
        role=side,
        action="place",
        kind=TOKEN,
        piece=(token := replace(server.new_piece(TOKEN, "token"), side=side)),
        pieces=(token.id,),
        flags=("--choose PYLON=SYMBOL", "--at SQUARE for a symbol by lot"),
        find_region=lambda: shapely.union_all([shapely.Polygon(), *(ground_by(pylon, server) for pylon in pylons)]),
    )


def server_known_to(server: Server, viewer: str) -> Server:
    """Turn the other player's tokens face down, while players are still placing them. The seed may have dealt some."""
    if viewer == REFEREE or not (server.players_place and side_to_place(server)):
        return server
    hidden = (replace(piece, value=None) for piece in server.pieces if piece.kind == TOKEN and piece.side != viewer)
    return replace(server.with_pieces(hidden), seed=None, options={})


def order_findings(server: Server) -> Iterator[Finding]:
    """Find a player who has put down a token before the other has had their turn."""
    first, second = server.turn_order
    lead = len(server.tokens(first)) - len(server.tokens(second))
    if lead not in (0, 1):
        ahead, behind = (first, second) if lead > 0 else (second, first)
        token = server.tokens(ahead)[-1]
        rule = (error_rule if server.players_place else warning_rule)(OUT_OF_TURN)
        text = f"{token.title} is out of turn: the {behind} player must put one down before it."
        yield fault(rule, [token], text, "`battlespace next` says whose turn it is.")
