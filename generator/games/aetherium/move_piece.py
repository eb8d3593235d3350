"""Moving and adding pieces by hand, as the editor does."""

import math
from dataclasses import fields, replace
from typing import Any

from ....constraints.games.aetherium.operation import MODEL, POSTS, PYLON, SCHEMA, TOKEN
from ....constraints.games.aetherium.server import Server, ServerPiece, pylon_of
from ....constraints.games.aetherium.stencils import snapped
from ....constraints.model.pieces import Piece
from ....constraints.schema import number_or_word
from ....geometry.shapes import Point, turned


def move_piece(server: Server, piece_id: str, at: Point, angle: float) -> Server:
    """Move a piece to the grid, with whatever is on it. The result may break rules, and can always be saved."""
    piece = server.by_id[piece_id]
    if piece.kind == TOKEN:
        return _token_moved(server, piece, at)
    after = snapped(replace(piece, at=at, angle=angle, reserve=False))
    after = replace(after, angle=after.angle % 360)
    riders = [rider for rider in server.placed() if piece.id in rider.on_top_of and rider.kind != SCHEMA]
    server = server.with_pieces([after, *(_carried(rider, piece, after) for rider in riders)])
    if piece.kind != SCHEMA:
        return server.settled([piece.id])
    # What it carries stays its own, even while it overlaps another schema.
    met = [other for other in server.placed() if not other.on_top_of and piece.id in server.schemas_under(other)]
    return server.settled([piece.id, *(other.id for other in met)])


def _carried(rider: Piece, before: Piece, after: Piece) -> Piece:
    assert rider.at and before.at and after.at
    turn = after.angle - before.angle
    east, north = turned((rider.at[0] - before.at[0], rider.at[1] - before.at[1]), turn).tolist()
    is_square = not rider.form.outline and len(set(rider.form.extent.tolist())) == 1
    angle = rider.angle if is_square else (rider.angle + turn) % 360
    return snapped(replace(rider, at=(after.at[0] + east, after.at[1] + north), angle=angle))


def _token_moved(server: Server, token: Piece, at: Point) -> Server:
    """Move a token to the nearest pylon, changing places with its owner's token there."""
    pylon = min(server.placed(PYLON), key=lambda pylon: math.dist(pylon.at or at, at), default=None)
    if pylon is None:
        return server.with_pieces([replace(token, at=None, reserve=not pylon_of(token))])
    others = server.tokens_at(pylon, token.side or "")[:1] if pylon_of(token) else []
    swapped = [replace(other, beside=pylon_of(token)) for other in others]
    as_server_piece = ServerPiece(**{field.name: getattr(token, field.name) for field in fields(token)})
    put_down = replace(as_server_piece, at=None, reserve=False, beside=pylon.id)
    return server.with_pieces([*swapped, put_down])


def addable_pieces(server: Server) -> list[Piece]:
    """List what can be added: each shape of schema, a node, a pylon, each token that is not down, and models."""
    operation, roles = server.operation, server.turn_order

    def plain(kind: str, **changes: Any) -> Piece:
        return replace(server.new_piece(kind, kind), id="", **changes)

    schemas = [
        plain(SCHEMA, tags=(size,), form=operation.schema_form(size, index, server.lengths))
        for size, wanted in operation.schemas.items()
        for index in range(wanted.count)
    ]
    tokens = [
        plain(TOKEN, side=side, name=f"Token {symbol}", value=number_or_word(symbol))
        for side in roles
        for symbol in operation.symbols
        if not server.pylon_for(side, symbol)
    ]
    return [*(plain(MODEL, side=side) for side in roles), *dict.fromkeys(schemas), *map(plain, POSTS), *tokens]
