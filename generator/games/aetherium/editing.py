"""Aetherium in the editor: tokens that lie beside pylons, their symbols, and the squares that are impassable."""

import math
from collections.abc import Hashable
from dataclasses import fields, replace
from typing import Any

import shapely

from ....constraints.errors import BadInput
from ....constraints.games.aetherium.operation import MODEL, POSTS, PYLON, SCHEMA, TOKEN, snapped
from ....constraints.games.aetherium.server import Server, ServerPiece, ground_by, open_pylons, pylon_of, side_to_place
from ....constraints.model.pieces import Piece
from ....constraints.schema import number_or_word
from ....constraints.turns.next_step import NextStep
from ....constraints.views import REFEREE
from ....geometry.shapes import Form, Point, turned
from ....output.drawing.canvas import Canvas
from ....output.games.aetherium.map import draw_token
from ....output.pages.layout import Frame
from ...editor.fields import Data, Field, Keys, Options, as_list, heading_fields, length_fields, worded, words_for
from ...editor.game_editing import GameEditing, Tap

_TOKEN_ACROSS = 0.55  # squares
_TOKEN_INSET = 0.2


class ServerEditing(GameEditing[Server]):
    def piece_fields(self, known: Server, data: Data, piece: Piece, view: str) -> list[Field]:
        keys = self.keys_of(data, piece)
        fields = [keys.text("name")]
        if piece.kind in (MODEL, TOKEN):
            fields.append(replace(keys.choice("side", worded(known.scenario.roles)), owner=None))
        if piece.kind == TOKEN and known.players_place and side_to_place(known) and view not in (piece.side, REFEREE):
            fields.append(Field("value", "Symbol", "Face down"))
        elif piece.kind == TOKEN:
            fields.append(keys.choice("value", worded(known.operation.symbols, "Face down"), "Symbol"))
        return [*fields, *keys.tags(list(known.operation.schemas) if piece.kind == SCHEMA else [])]

    def table_fields(self, known: Server, data: Data, view: str) -> list[Field]:
        labels = {role: f"{words_for(role)} player's largest program" for role in known.scenario.roles}
        programs = [Keys(data, ["largest_program"], role).text(role, label) for role, label in labels.items()]
        impassable = Keys(data).text("impassable", "Impassable squares", "such as C3, E5-F6", as_list)
        return [impassable, *programs, *heading_fields(known, data), *length_fields(known, data)]

    def step_options(self, known: Server, due: NextStep) -> Options:
        symbols = worded(known.spare_symbols(due.role or ""), "drawn by lot")
        return [(symbol, f"Face down, as {words}") for symbol, words in symbols]

    def count_steps(self, setup: Server) -> tuple[int, int]:
        return sum(piece.kind == TOKEN for piece in setup.pieces), len(setup.operation.symbols) * len(setup.turn_order)

    def read_tap(self, known: Server, due: NextStep, tap: Tap) -> dict[str, int | str]:
        """Take the pylon that is tapped or else, of those next to the square, the nearest that is open."""
        spot, free = shapely.Point(tap.at), open_pylons(known, due.role or "")
        near = {p.id: p.shape.polygon.distance(spot) for p in known.placed(PYLON) if ground_by(p, known).covers(spot)}
        if not near:
            raise BadInput("That square is next to no pylon. Tap a pylon, or the green ground round it.")
        pylon = min(near, key=lambda key: (near[key] > 0, known.by_id[key] not in free, near[key]))
        return {pylon: tap.value} if tap.value else {PYLON: pylon}

    def blind_choices(self, known: Server, under_way: bool) -> set[Hashable]:
        tokens = (piece for piece in known.pieces if piece.kind == TOKEN and known.players_place and not under_way)
        return {(token.side, pylon_of(token), token.value) for token in tokens}

    def holders(self, known: Server, piece: Piece) -> list[tuple[str, str]]:
        return [("beside", pylon.id) for pylon in known.placed(PYLON) if piece.kind == TOKEN]

    def move_piece(self, setup: Server, piece_id: str, at: Point, angle: float, floor: int | None = None) -> Server:
        """Move a piece to the grid, with whatever is on it. The result may break rules, and can always be saved."""
        piece = setup.by_id[piece_id]
        if piece.kind == TOKEN:
            return _token_moved(setup, piece, at)
        after = snapped(replace(piece, at=at, angle=angle, reserve=False))
        after = replace(after, angle=after.angle % 360)
        riders = [rider for rider in setup.placed() if piece.id in rider.on_top_of and rider.kind != SCHEMA]
        setup = setup.with_pieces([after, *(_carry_along(rider, piece, after) for rider in riders)])
        if piece.kind != SCHEMA:
            return setup.settled([piece.id])
        # What it carries stays its own, even while it overlaps another schema.
        met = [other for other in setup.placed() if not other.on_top_of and piece.id in setup.schemas_under(other)]
        return setup.settled([piece.id, *(other.id for other in met)])

    def addable_pieces(self, setup: Server) -> list[Piece]:
        """List what can be added: each shape of schema, a node, a pylon, each token that is not down, and models."""
        operation, roles = setup.operation, setup.turn_order

        def plain(kind: str, **changes: Any) -> Piece:
            return replace(setup.new_piece(kind, kind), id="", **changes)

        schemas = [
            plain(SCHEMA, tags=(size,), form=operation.schema_form(size, index, setup.lengths))
            for size, wanted in operation.schemas.items()
            for index in range(wanted.count)
        ]
        tokens = [
            plain(TOKEN, side=side, name=f"Token {symbol}", value=number_or_word(symbol))
            for side in roles
            for symbol in operation.symbols
            if not setup.pylon_for(side, symbol)
        ]
        return [*(plain(MODEL, side=side) for side in roles), *dict.fromkeys(schemas), *map(plain, POSTS), *tokens]

    def stand_in(self, known: Server, piece: Piece) -> Piece | None:
        """Put a token on its side's corner of the pylon, where the map draws it, or within it if pylons touch."""
        pylon = known.by_id.get(pylon_of(piece) or "")
        if not pylon or not pylon.at:
            return None
        west, south, east, north = pylon.shape.polygon.bounds
        inset = _TOKEN_INSET if known.touches_a_pylon(pylon) else 0
        corner = (west + inset, north - inset) if piece.side == known.turn_order[0] else (east - inset, south + inset)
        return replace(piece, at=corner, form=Form(diameter=_TOKEN_ACROSS))

    def draw_left_out(self, canvas: Canvas, known: Server, frame: Frame) -> None:
        """Draw the tokens of pylons that touch."""
        for token in known.pieces:
            if (drawn := self.stand_in(known, token)) and known.touches_a_pylon(known.by_id[pylon_of(token) or ""]):
                draw_token(canvas, known, token, frame.point(drawn.pose.at[0]), _TOKEN_INSET * frame.scale)


def _carry_along(rider: Piece, before: Piece, after: Piece) -> Piece:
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
