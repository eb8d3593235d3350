"""The deployment tokens go down in turn, and face down until the last is placed."""

from collections.abc import Iterator
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from ...checking.findings import error_rule, fault, warning_rule
from ...model.pieces import Piece
from ...rules.base import Finding
from ...turns.next_step import NextStep
from ...turns.progress import OUT_OF_TURN
from ...views import REFEREE
from ...words import listed
from .operation import PYLON, TOKEN
from .server import Server


def open_pylons(server: Server, side: str) -> list[Piece]:
    return [pylon for pylon in server.placed(PYLON) if not server.tokens_at(pylon, side)]


def side_to_place(server: Server) -> str | None:
    """Return who puts down the next token, or None once all are down."""
    waiting = [side for side in server.turn_order if len(server.tokens(side)) < len(server.operation.symbols)]
    return min(waiting, key=lambda side: len(server.tokens(side)), default=None)


def ground_by(pylon: Piece, server: Server) -> BaseGeometry:
    """Return the squares of a pylon and those next to it, any of which stands for that pylon."""
    squares = (server.covers[pylon.id] | server.next_to(pylon)) & server.grid
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in squares])


def next_token(server: Server) -> NextStep:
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
