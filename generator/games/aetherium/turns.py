"""`place` on a server: a token goes face down by a pylon."""

import math
from dataclasses import replace

import shapely

from ....constraints.errors import BadOption, IllegalStep, Message, Syntax, unknown
from ....constraints.games.aetherium.checker import play_of
from ....constraints.games.aetherium.operation import PYLON, TOKEN, named_squares
from ....constraints.games.aetherium.server import Server, ground_by, open_pylons
from ....constraints.model.pieces import Piece
from ....constraints.schema import number_or_word
from ....constraints.turns.next_step import NextStep
from ....constraints.words import keyword, listed
from ....geometry.shapes import Point
from ....geometry.squares import middle_of
from ....scenarios.options import option
from ...request.table_request import dice
from ...turns.move import Move, Placed


def without_tokens(server: Server) -> Server:
    """Leave the tokens to the players, but for those that were kept from another server."""
    kept = server.options.get("keep") or ()
    pieces = tuple(piece for piece in server.pieces if piece.kind != TOKEN or piece.id in kept)
    return replace(server, pieces=pieces, players_place=True)


def place_token(server: Server, move: Move, due: NextStep) -> Placed[Server]:
    """Put down the next token. Raises IllegalStep."""
    if move.reserve or move.tape is not None or move.angle is not None:
        raise IllegalStep(
            Message(f"A token goes by a pylon, with no tape, angle or reserve. {due.text}", Syntax(f" {due.hint}"))
        )
    if move.piece not in (None, *due.pieces):
        raise IllegalStep(f"{move.piece} is out of turn. {due.text}")
    pylon, symbol = _decided(server, str(due.role), move, move.dice_seed(server))
    token = replace(server.new_piece(TOKEN, "token"), side=due.role, beside=pylon.id, value=number_or_word(symbol))
    text = f"The {due.role} player put {token.id} face down by {pylon.id}."
    return Placed(server.with_pieces([token]).with_step(f"place {token.id}"), text)


def _decided(server: Server, side: str, move: Move, seed: int) -> tuple[Piece, str]:
    """Return the pylon and the symbol that the move gives the side's next token."""
    operation, pylons = server.operation, open_pylons(server, side)
    spare = server.spare_symbols(side)
    by_lot = [spare[index] for index in dice(seed, "symbol", side, len(spare)).permutation(len(spare))]
    if not pylons:
        raise IllegalStep(
            Message(f"No pylon is left for the {side} player.", Syntax(" `battlespace check` says what is wrong."))
        )
    if move.auto:
        return _best_pylon(server, pylons), max(by_lot, key=operation.die.count)
    pylon, typed = _named(server, move) if move.choose else (_pylon_at(server, side, _point(server, move)), None)
    if pylon not in pylons:
        others = listed((other.id for other in pylons), "or")
        raise IllegalStep(f"{pylon.id} already has a token of the {side} player, and may have only one. Take {others}.")
    if typed is not None and operation.symbol(typed) not in spare:
        raise IllegalStep(
            f"That is no symbol, or one already used. Each of {listed(operation.symbols)} goes down once."
        )
    return pylon, by_lot[0] if typed is None else str(operation.symbol(typed))


def _best_pylon(server: Server, pylons: list[Piece]) -> Piece:
    """Find the pylon that a side most wants its likeliest roll to lead to: with room to enter, and near the nodes."""
    play = play_of(server)["pylons"]

    def drawbacks(pylon: Piece) -> tuple[bool, list[float]]:
        walks = sorted(math.inf if steps is None else steps for steps in play[pylon.id]["steps"].values())
        return play[pylon.id]["room"] < server.room_needed, walks

    return min(pylons, key=drawbacks)


def _named(server: Server, move: Move) -> tuple[Piece, object]:
    """Read `pylon-1=B`, or `pylon=pylon-1`, which leaves the symbol to the dice."""
    if len(move.choose) != 1:
        raise BadOption("choose", "one token goes down at a time. Keep one.")
    ((name, value),) = move.choose.items()
    name, symbol = (str(value), None) if keyword(name) == PYLON else (name, value)
    pylons = {keyword(pylon.id): pylon for pylon in server.placed(PYLON)}
    if keyword(name) not in pylons:
        raise BadOption("choose", f"this server has {unknown('pylon', name, pylons)}")
    return pylons[keyword(name)], symbol


def _point(server: Server, move: Move) -> Point:
    if not isinstance(move.at, str) or "," in move.at:
        return move.point(server)
    with option("at"):
        if len(squares := named_squares(move.at, server.board)) != 1:
            raise ValueError("name one square, such as E7")
    (square,) = squares
    return middle_of(square)


def _pylon_at(server: Server, side: str, at: Point) -> Piece:
    """Find the pylon that a point is on or next to. Of several, it is the nearest that lacks the side's token."""
    spot, free = shapely.Point(at), open_pylons(server, side)
    by_nearness = sorted(server.placed(PYLON), key=lambda pylon: (pylon not in free, pylon.shape.core.distance(spot)))
    if pylon := next((pylon for pylon in by_nearness if ground_by(pylon, server).covers(spot)), None):
        return pylon
    nearest = by_nearness[0]
    cause = f"That square is next to no pylon. The nearest that is open is {nearest.id}, on {server.where(nearest)}."
    raise IllegalStep(cause, nearest.at)
