"""The map of a server, a grid with named squares, and the same as a scene to export, in which a square is an inch."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from functools import partial
from itertools import pairwise, product
from pathlib import Path
from random import Random

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.aetherium.operation import MODEL, NODE, POSTS, PYLON, SCHEMA, TOKEN
from ....constraints.games.aetherium.server import Server, pylon_of
from ....constraints.model.pieces import Piece
from ....geometry.shapes import Point, turned
from ....geometry.squares import Square, column_name, ground_of, middle_of, square_name
from ...drawing import palette
from ...drawing.artwork import Brush
from ...drawing.canvas import CAP_HEIGHT, Canvas, shorten_middle, width_of
from ...drawing.labels import LEGIBLE
from ...drawing.palette import INK, PAPER, SOFT_INK, Livery, Stroke, Style, hatching, livery_of, regular
from ...export import scene
from ...export.scene import LABELS, LINES, TOKENS, ZONES, Block, CutOut, Floor, Picture, Scene, loose_block
from ...map.pieces import model_symbol
from ...map.table import draw_stamp
from ...pages.layout import Frame

SCHEMA_STYLE = Style("#e9eff1", INK, 0.55)
ENTRY = Style(None, "#14665c", 0.3, dash=(0.9, 0.6))
_SMALLEST_TYPE = 1.5  # mm. Type is under 8 pt only where the squares are too small for it
_LEAST_FOR_TOKENS = 6.0  # mm to a square
_SCHEMA_HEIGHT, _POST_HEIGHT = 0.1, 1.5
_POSTS = {NODE: ("#ffe94d", INK), PYLON: ("#0d4a43", PAPER)}  # the colour of each, and of its lettering
_BOOK = Path(__file__).with_name("artwork.toml")
_CHIPS = ("#2fb8e6", "#9a7bff", "#ff6fb5", "#4f8cff")  # the colours of schemas, by their size
_TOKEN_SIDE = 0.4  # so that both sides' tokens lie on their pylon


def post_strokes(kind: str, at: Point, radius: float) -> tuple[list[Stroke], str]:
    """Return the strokes of a node or a pylon, and the colour of the lettering that goes on it."""
    fill, lettering = _POSTS[kind]
    shape, width = (regular(at, radius * 1.05, 6, 0), 0.45) if kind == NODE else (regular(at, radius * 1.1, 4), 0.25)
    return [(shape, Style(fill, INK, width))], lettering


def token_strokes(at: Point, radius: float, livery: Livery) -> list[Stroke]:
    """Return the symbol of a deployment token."""
    return [(regular(at, radius * 1.3, 4, 45), Style(livery.fill, INK, 0.2))]


def impassable_strokes(area: BaseGeometry) -> list[Stroke]:
    """Return the symbol of impassable squares."""
    return [(area, Style("#6a6a6a", INK, 0.2)), *((hatching(area, a, 1.3), Style(None, INK, 0.15)) for a in (45, 135))]


def bare_strokes(area: BaseGeometry) -> list[Stroke]:
    """Return the strokes for the squares outside the schemas, where those are impassable."""
    return [(area, Style("#f4f4f4")), (hatching(area, 45, 1.2), Style(None, "#9a9a9a", 0.15))]


def _short_name(piece: Piece) -> str:
    """Shorten `pylon-2` to its number, since its look tells it from all else."""
    stem, _, number = piece.id.rpartition("-")
    return number if number and stem in (piece.kind, piece.side) else piece.id


def draw_server(canvas: Canvas, server: Server, frame: Frame, stamp: bool = False) -> None:
    """Draw the map of a server, from the ground up."""
    window = frame.box.outline.buffer(2, join_style="mitre")
    if not server.operation.open_ground:
        canvas.draw_all(bare_strokes(frame.box.outline), "impassable")
    schemas = [frame.placed(schema.shape.polygon).intersection(window) for schema in server.placed(SCHEMA)]
    for outline in schemas:
        canvas.draw_all(Brush(frame.scale, book=_BOOK).paint("schema", outline))
    if stamp:
        draw_stamp(canvas, frame)
    canvas.draw_all(impassable_strokes(frame.placed(ground_of(server.marked))), "impassable")
    _draw_grid(canvas, server, frame)
    for outline in schemas:
        canvas.draw(outline, Style(None, INK, SCHEMA_STYLE.width), "schema")
    entries = _draw_entries(canvas, server, frame, ENTRY)
    labelled = [square for schema in server.placed(SCHEMA) for square in _label_schema(canvas, server, schema, frame)]
    for square in sorted(entries.difference(labelled)) if frame.scale >= _LEAST_FOR_TOKENS else ():
        (x, y), size = frame.point(middle_of(square)), min(LEGIBLE, frame.scale * 0.39)
        canvas.write(square_name(square), (x, y + size * 0.33), size, colour=SOFT_INK, anchor="middle", role="square")
    shown = [p for p in server.placed(*POSTS, MODEL) if window.contains(frame.placed(p.shape.core).centroid)]
    for piece in sorted(shown, key=lambda piece: piece.kind == MODEL):
        _draw_piece(canvas, server, piece, frame)
    for pylon in shown if frame.scale >= _LEAST_FOR_TOKENS else []:
        # Pylons that touch share a corner, so their tokens are left to the lists.
        if pylon.kind == PYLON and not server.touches_a_pylon(pylon):
            _draw_tokens(canvas, server, pylon, frame)


def _draw_entries(canvas: Canvas, server: Server, frame: Frame, style: Style) -> set[Square]:
    entries = {square for pylon in server.placed(PYLON) for square in server.entry_squares(pylon)}
    for x, y in sorted(entries):
        canvas.draw(frame.placed(shapely.box(x + 0.08, y + 0.08, x + 0.92, y + 0.92)), style, "entry")
    return entries


def _letter(canvas: Canvas, text: str, at: Point, size: float, room: float, colour: str, role: str) -> None:
    """Write text centred, and as large as fits."""
    if size < _SMALLEST_TYPE:
        return
    size = max(min(size, room / width_of(text, 1, bold=True) - 0.01), _SMALLEST_TYPE)
    words, base = shorten_middle(text, size, room, bold=True), (at[0], at[1] + size * CAP_HEIGHT / 2)
    canvas.write(words, base, size, colour=colour, bold=True, anchor="middle", role=role)


def _draw_grid(canvas: Canvas, server: Server, frame: Frame) -> None:
    box, columns, rows = frame.box, range(int(server.board.width)), range(int(server.board.height))
    lines = frame.placed(palette.grid_lines(server.board.outline, columns[1:], rows[1:]))
    canvas.draw(lines, Style(None, palette.GRID, 0.15, opacity=0.6), "grid")
    canvas.draw(box.outline, Style(None, INK, 0.45), "board")
    size = min(3.0, frame.scale * (0.7 if len(columns) <= 26 else 0.55))
    for x in columns:
        at = frame.point((x + 0.5, 0))[0], box.bottom + 1.2 + size
        canvas.write(column_name(x), at, size, colour=SOFT_INK, anchor="middle", role="ruler")
    for y in rows:
        at = box.left - 1.4, frame.point((0, y + 0.5))[1] + size * CAP_HEIGHT / 2
        canvas.write(str(y + 1), at, size, colour=SOFT_INK, anchor="end", role="ruler")


def _label_schema(canvas: Canvas, server: Server, schema: Piece, frame: Frame) -> list[Square]:
    """Label a schema on a row of its empty squares, and return those. Entry squares are used last."""
    others = [server.covers[other.id] for other in server.placed() if other.id != schema.id]
    clear = (server.covers[schema.id] & server.grid).difference(server.marked, *others)
    entries = {square for pylon in server.placed(PYLON) for square in server.next_to(pylon)}
    needed = width_of(schema.id, LEGIBLE, bold=True) + 1
    runs = [[(x + step, y) for step in range(length)] for length in range(1, 5) for x, y in sorted(clear)]
    runs = [run for run in runs if clear.issuperset(run)]
    if not runs:
        return []
    run = min(runs, key=lambda r: (max(needed - len(r) * frame.scale, 0), len(entries & {*r}), -r[0][1], len(r)))
    at = frame.point((run[0][0] + len(run) / 2, run[0][1] + 0.5))
    size, room = min(LEGIBLE, frame.scale * 0.6), len(run) * frame.scale - 1
    half = min(width_of(schema.id, size, bold=True), room) / 2 + 0.3
    plate = shapely.box(at[0] - half, at[1] - size * 0.6, at[0] + half, at[1] + size * 0.65)
    canvas.draw(plate, Style(SCHEMA_STYLE.fill))
    _letter(canvas, schema.id, at, size, room, INK, "label")
    return run


def _draw_piece(canvas: Canvas, server: Server, piece: Piece, frame: Frame) -> None:
    at, radius = frame.point(piece.pose.middles[0]), float(piece.form.extent.min()) * frame.scale * 0.42
    if len(server.covers[piece.id]) > 1:
        canvas.draw(frame.placed(piece.shape.polygon).intersection(frame.box.outline), Style(PAPER, INK, 0.2))
    if piece.kind == MODEL:
        symbol = model_symbol(at, radius * 0.88, livery_of(piece.side, server.scenario.roles))
        strokes, colour = symbol.strokes, symbol.lettering
    else:
        strokes, colour = post_strokes(piece.kind, at, radius)
    canvas.draw_all(strokes, piece.kind)
    _letter(canvas, _short_name(piece), at, min(radius * 1.25, 3.6), radius * 1.5, colour, "label")


def _draw_tokens(canvas: Canvas, server: Server, pylon: Piece, frame: Frame) -> None:
    """Draw a pylon's tokens on opposite corners of its square, since they take no square of their own."""
    left, top, right, bottom = frame.placed(pylon.shape.polygon).bounds
    for side, at in zip(server.turn_order, ((left, top), (right, bottom)), strict=True):
        for token in server.tokens_at(pylon, side)[:1]:
            draw_token(canvas, server, token, at, min(frame.scale * 0.26, 2.0))


def draw_token(canvas: Canvas, server: Server, token: Piece, at: Point, radius: float) -> None:
    """Draw a deployment token with the start of its symbol's name."""
    livery, symbols = livery_of(token.side, server.scenario.roles), server.operation.symbols
    letters = 1 if len({one[0] for one in symbols}) == len(symbols) else 2  # one would not tell circle from cross
    canvas.draw_all(token_strokes(at, radius, livery), "token")
    _letter(canvas, symbol_of(token, server)[:letters], at, radius * 1.5, radius * 1.7, livery.lettering, "symbol")


def symbol_of(token: Piece, server: Server) -> str:
    """Return what a token shows: its symbol, or `?` while it is face down."""
    return "?" if token.value is None else server.operation.symbol(token.value) or str(token.value)


def server_scene(server: Server, viewer: str, figures: bool) -> Scene:
    """Make the scene of a server as the viewer knows it. Only impassable squares get walls, since all else moves."""
    shown = replace(server, pieces=tuple(piece for piece in server.pieces if figures or piece.kind != MODEL))
    bounds = (0.0, 0.0, server.board.width, server.board.height)
    walls = [ground_of(server.marked).boundary] if server.marked else []
    floor = Floor(0, "", bounds, partial(_paint, shown), walls, (), list(_blocks(shown)))
    cut_outs = []
    for side, symbol in product(server.scenario.roles, server.operation.symbols):
        livery = livery_of(side, server.scenario.roles)
        cut_outs.append(CutOut(symbol, side, 1.0, livery.fill, livery.lettering, face_down=True))
    cut_outs += [CutOut(_short_name(p), p.kind, 1.0, *_POSTS[p.kind]) for p in shown.pieces if p.kind in _POSTS]
    cut_outs += [scene.figure_token(piece, server.scenario.roles) for piece in shown.pieces if piece.kind == MODEL]
    return Scene(server.scenario.name, viewer, bounds, [floor], cut_outs, layers=(ZONES, LINES))


def _paint(server: Server, layers: Collection[str]) -> Picture:
    """Draw a server to play on: a circuit board, on which the schemas are chips."""
    picture = Picture(server.board.outline.bounds)
    frame = picture.frame
    brush, board, schemas = Brush(frame.scale, True, book=_BOOK), frame.box.outline, server.placed(SCHEMA)
    chips = shapely.union_all([shapely.Polygon(), *(schema.shape.polygon for schema in schemas)])
    picture.draw_all(brush.paint("substrate", board))
    picture.draw_all(frame.placed_all(_circuits(server.board.outline, chips)))
    if not server.operation.open_ground:
        picture.draw_all(brush.paint("void", board))
    sizes = sorted({schema.shape.polygon.area for schema in schemas}, reverse=True)
    colours = {p.id: _CHIPS[sizes.index(p.shape.polygon.area) % len(_CHIPS)] for p in schemas}
    for piece in schemas:
        picture.draw_all(_glow(frame.placed(piece.shape.polygon), colours[piece.id], 0.6 * frame.scale))
    for piece in (*schemas, *server.placed(*POSTS)):
        outline = frame.placed(piece.shape.polygon)
        if piece.kind != SCHEMA:
            picture.draw_all(_glow(outline.centroid, "#ffd83d" if piece.kind == NODE else "#3ff0c0", 1.2 * frame.scale))
        picture.draw_all(replace(brush, seed=piece.id, colour=colours.get(piece.id, INK)).paint(piece.kind, outline))
    picture.draw_all(brush.paint("firewall", frame.placed(ground_of(server.marked))), "impassable")
    if LINES in layers:
        picture.draw_grid(Style(None, "#b8ecff", 0.28, opacity=0.5))
    if ZONES in layers:
        _draw_entries(picture, server, frame, Style("#22b894", "#ffffff", 0.5, opacity=0.33))
    for piece in server.placed(*POSTS, MODEL):
        if piece.kind == MODEL or LABELS in layers:
            _draw_piece(picture, server, piece, frame)
        if piece.kind == PYLON and TOKENS in layers:
            _draw_tokens(picture, server, piece, frame)
    for schema in schemas if LABELS in layers else ():
        _label_schema(picture, server, schema, frame)
    return picture


def _glow(shape: BaseGeometry, colour: str, reach: float) -> list[Stroke]:
    return [(shape.buffer(reach * share**1.5), Style(colour, opacity=0.03)) for share in np.linspace(0.1, 1, 12)]


def _circuits(board: BaseGeometry, chips: BaseGeometry) -> Iterator[Stroke]:
    """Lay bundles of tracks that bend by 45 degrees and never cross: first out of the chips, then anywhere."""
    dice, taken, count = Random(0), [chips.buffer(-0.1)], min(round(board.area * 0.6), 400)
    rims = shapely.get_coordinates(shapely.orient_polygons(chips).boundary.segmentize(0.5)).tolist()
    bearings = [np.degrees(np.arctan2(*np.subtract(on, at)[::-1])) for at, on in pairwise(rims)]
    starts = [(at, 45 * round(bearing / 45) - 90) for at, bearing in zip(rims, bearings, strict=False)][1::2]
    starts += [([dice.uniform(0, side) for side in board.bounds[2:]], 90 * dice.randrange(4)) for _ in range(count)]
    for start, way in starts:
        turns = way + np.array([0, dice.choice((-45, 45)), 0]).cumsum() + [0, 0, dice.choice((-45, 45))]
        steps = turned((1, 0), turns) * [[dice.uniform(0.5, 2.5)], [dice.uniform(0.5, 1.5)], [dice.uniform(1, 5)]]
        spine, tracks = shapely.LineString(np.vstack([start, steps]).cumsum(axis=0)), []
        near = shapely.union_all(np.array(taken)[shapely.intersects(spine.buffer(0.5, quad_segs=1), taken)])
        for number in range(wires := dice.randint(2, 5)):
            wire = spine.offset_curve((number - wires / 2 + 0.5) * 0.17, join_style="mitre")
            first = shapely.get_geometry(wire.difference(near), 0)
            tracks += [first] if first and first.length > 0.7 else []
        if tracks:
            lines, colour = shapely.MultiLineString(tracks), "#186478" if dice.random() < 0.25 else "#113c50"
            taken.append(lines.buffer(0.15, quad_segs=1))
            yield lines, Style(None, colour, 1.2, opacity=0.12)
            yield lines, Style(None, colour, 0.3, opacity=0.65)
            yield lines.boundary.buffer(0.05, quad_segs=3), Style("#071724", colour, 0.25)


def _blocks(server: Server) -> Iterator[Block]:
    yield from scene.blocks_in(ground_of(server.marked), Block("impassable", None, (0, 0), _POST_HEIGHT, "#6a6a6a"))
    for piece in server.pieces:
        foot = _SCHEMA_HEIGHT if piece.at and server.schemas_under(piece) else 0.0
        colour = livery_of(piece.side, server.scenario.roles).tint
        if piece.kind == SCHEMA and piece.at:
            yield from scene.blocks_of(piece, scene.block_named(piece, _SCHEMA_HEIGHT, SCHEMA_STYLE.fill or colour))
        elif piece.kind == TOKEN:
            block = loose_block(piece, scene.TOKEN_HEIGHT, colour, note=symbol_of(piece, server))
            yield _on_its_pylon(block, server, pylon_of(piece), piece.side)
        elif piece.kind in _POSTS:
            yield loose_block(piece, _POST_HEIGHT, _POSTS[piece.kind][0], foot)
        else:
            yield loose_block(piece, scene.FIGURE_HEIGHT if piece.kind == MODEL else _SCHEMA_HEIGHT, colour, foot)


def _on_its_pylon(token: Block, server: Server, pylon_id: str | None, side: str | None) -> Block:
    pylon = server.by_id.get(pylon_id or "")
    if not pylon or not pylon.at:
        return token
    (x, y), shift = pylon.pose.middles[0].tolist(), 0.25 if side == server.turn_order[0] else -0.25
    foot = _POST_HEIGHT + (_SCHEMA_HEIGHT if server.schemas_under(pylon) else 0.0)
    return replace(token, at=(x - shift, y + shift), size=(_TOKEN_SIDE, _TOKEN_SIDE), foot=foot)
