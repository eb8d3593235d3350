"""Aetherium in the editor: tokens that lie beside pylons, their symbols, and the squares that are impassable."""

from collections.abc import Hashable
from dataclasses import replace

import shapely

from ....constraints.errors import BadInput
from ....constraints.games.aetherium.operation import MODEL, PYLON, SCHEMA, TOKEN
from ....constraints.games.aetherium.server import Server, pylon_of
from ....constraints.games.aetherium.turns import ground_by, open_pylons, side_to_place
from ....constraints.model.pieces import Piece
from ....constraints.turns.next_step import NextStep
from ....constraints.views import REFEREE
from ....geometry.shapes import Form
from ....geometry.squares import rim
from ....output.drawing.canvas import Canvas
from ....output.drawing.palette import livery_of
from ....output.games.aetherium.map import symbol_of, token_strokes
from ....output.map.board_frame import Frame
from ...editor.fields.field import Data, Field, Keys, Options, as_list, section, worded, words_for
from ...editor.fields.table_fields import heading_fields, length_fields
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
        programs = [
            Keys(data, section("largest_program"), role).text(role, f"{words_for(role)} player's largest program")
            for role in known.scenario.roles
        ]
        impassable = Keys(data, section()).text("impassable", "Impassable squares", "such as C3, E5-F6", as_list)
        return [impassable, *programs, *heading_fields(known, data), *length_fields(known, data)]

    def step_options(self, known: Server, due: NextStep) -> Options:
        symbols = worded(known.spare_symbols(due.role or ""), "drawn by lot")
        return [(symbol, f"Face down, as {words}") for symbol, words in symbols]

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

    def stand_in(self, known: Server, piece: Piece) -> Piece | None:
        """Put a token on its side's corner of the pylon, where the map draws it, or within it if pylons touch."""
        pylon = known.by_id.get(pylon_of(piece) or "")
        if not pylon or not pylon.at:
            return None
        west, south, east, north = pylon.shape.polygon.bounds
        inset = _TOKEN_INSET if _touches_another(known, pylon) else 0
        corner = (west + inset, north - inset) if piece.side == known.turn_order[0] else (east - inset, south + inset)
        return replace(piece, at=corner, form=Form(diameter=_TOKEN_ACROSS))

    def draw_left_out(self, canvas: Canvas, known: Server, frame: Frame) -> None:
        """Draw the tokens of pylons that touch."""
        radius = _TOKEN_INSET * frame.scale
        for token in known.pieces:
            if (drawn := self.stand_in(known, token)) and _touches_another(known, known.by_id[pylon_of(token) or ""]):
                assert drawn.at
                (x, y), livery = frame.point(drawn.at), livery_of(token.side or "", known.scenario.roles)
                canvas.draw_all(token_strokes((x, y), radius, livery), "token")
                symbol, base, size = symbol_of(token, known)[:1], (x, y + radius / 2), 1.4 * radius
                canvas.write(symbol, base, size, colour=livery.lettering, bold=True, anchor="middle", role="symbol")


def _touches_another(server: Server, pylon: Piece) -> bool:
    return not server.under(PYLON).isdisjoint(rim(server.covers[pylon.id], 8))
