"""A server as a scene to export. A square is an inch."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from ....constraints.games.aetherium.operation import MODEL, NODE, PYLON, SCHEMA, TOKEN
from ....constraints.games.aetherium.server import Server, pylon_of
from ....geometry.squares import ground_of
from ...drawing.palette import Style, livery_of
from ...export.blocks import FIGURE_HEIGHT, TOKEN_HEIGHT, block_named, blocks_in, blocks_of, loose_block
from ...export.open_table import bare_page
from ...export.picture import SCREEN_ONLY, Picture
from ...export.scene import Block, CutOut, Floor, Scene
from .map import SCHEMA_STYLE, draw_server, symbol_of

_SCHEMA_HEIGHT, _POST_HEIGHT = 0.1, 1.5
_POSTS = {NODE: "#ffe94d", PYLON: "#0d4a43"}
_TOKEN_SIDE = 0.4  # so that both sides' tokens lie on their pylon


def server_scene(server: Server, viewer: str, figures: bool) -> Scene:
    """Make the scene of a server as the viewer knows it. Only impassable squares get walls, since all else moves."""
    shown = replace(server, pieces=tuple(piece for piece in server.pieces if figures or piece.kind != MODEL))
    bounds = (0.0, 0.0, server.board.width, server.board.height)
    walls = [ground_of(server.marked).boundary] if server.marked else []
    floor = Floor(0, "", bounds, partial(_paint, shown), walls, (), list(_blocks(shown)))
    cut_outs = [
        CutOut(symbol, side, 1.0, livery.fill, livery.lettering)
        for side in server.scenario.roles
        for livery in [livery_of(side, server.scenario.roles)]
        for symbol in server.operation.symbols
    ]
    return Scene(server.scenario.name, viewer, bounds, [floor], cut_outs)


def _paint(server: Server) -> Picture:
    picture, page = Picture(), bare_page(server.board)
    picture.draw(page.board.outline, Style("#c9dde3"), SCREEN_ONLY)
    draw_server(picture, server, page)
    return picture


def _blocks(server: Server) -> Iterator[Block]:
    yield from blocks_in(ground_of(server.marked), Block("impassable", None, (0, 0), _POST_HEIGHT, "#6a6a6a"))
    for piece in server.pieces:
        foot = _SCHEMA_HEIGHT if piece.at and server.schemas_under(piece) else 0.0
        colour = livery_of(piece.side, server.scenario.roles).tint
        if piece.kind == SCHEMA and piece.at:
            yield from blocks_of(piece, block_named(piece, _SCHEMA_HEIGHT, SCHEMA_STYLE.fill or colour))
        elif piece.kind == TOKEN:
            block = loose_block(piece, TOKEN_HEIGHT, colour, note=symbol_of(piece, server))
            yield _on_its_pylon(block, server, pylon_of(piece), piece.side)
        elif piece.kind in _POSTS:
            yield loose_block(piece, _POST_HEIGHT, _POSTS[piece.kind], foot)
        else:
            yield loose_block(piece, FIGURE_HEIGHT if piece.kind == MODEL else _SCHEMA_HEIGHT, colour, foot)


def _on_its_pylon(token: Block, server: Server, pylon_id: str | None, side: str | None) -> Block:
    pylon = server.by_id.get(pylon_id or "")
    if not pylon or not pylon.at:
        return token
    (x, y), shift = pylon.pose.middles[0].tolist(), 0.25 if side == server.turn_order[0] else -0.25
    foot = _POST_HEIGHT + (_SCHEMA_HEIGHT if server.schemas_under(pylon) else 0.0)
    return replace(token, at=(x - shift, y + shift), size=(_TOKEN_SIDE, _TOKEN_SIDE), foot=foot)
