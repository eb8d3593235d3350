"""What is written on the map: each piece's id and name, heights, dimension lines, and the key under it."""

from collections.abc import Sequence
from dataclasses import replace

import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ...constraints.grouping import grouped
from ...constraints.groups import name_of
from ...constraints.model.pieces import LEADER, Piece
from ...constraints.model.table import Table, fittings, surfaces
from ...constraints.tape_figures import Placed
from ...constraints.words import role_title
from ...geometry.lengths import in_unit
from ..drawing.canvas import Canvas, shorten_middle, width_of
from ..drawing.labels import LEGIBLE, Labels, Shapes, Text, upright
from ..drawing.palette import INK, PAPER, SOFT_INK, Livery, Stroke, Style, regular
from ..pages.layout import Box, Frame
from ..sections.tape_text import reading
from .pieces import DrawnPiece, fitting_strokes, model_symbol, rank_badges

UP = "\N{UPWARDS ARROW}"
_SIZES = (2.9, LEGIBLE, 2.6, 2.3, 2.05, 1.85)  # on a base, which is too small for 8 pt on a large board
_WIDEST = 34.0
_BURIED = 6  # under more pieces than this, with ground to cover it thrice, a piece has no room for its id
_HEAP = 30  # shapes that are tried first, since in a heap each piece meets most of the others
_MARK, _HALO = 0.65, 1.0
_PLAIN = Livery("#d0d0d0", INK, INK, INK, INK, 0, 0)
_TAPE = "#0b5cad"
_MOST_SIGNS = 3
_MOST_DIMENSIONED = 16  # groups


def draw_marks(canvas: Canvas, placed: Placed, frame: Frame) -> list[BaseGeometry]:
    """Mark the corners that the tape figures lead to, and return the room that the marks take."""
    measured = [one for _, members in placed for one in members if one.figures and not one.piece.form.diameter]
    corners = [(one.ring, "ring") for one in measured if one.ring] + [(one.dot, "dot") for one in measured]
    halos, window = [], frame.box.outline.buffer(1)
    for corner, role in corners:
        at = frame.point(corner)
        if window.intersects(halo := regular(at, _HALO, 16)):
            halos.append(halo)
            canvas.draw(halo, Style(PAPER))
            canvas.draw(regular(at, _MARK, 16), Style(INK if role == "dot" else PAPER, INK, 0.25), role)
    return halos


def draw_dimensions(
    canvas: Canvas, labels: Labels, placed: Placed, pieces: list[DrawnPiece], table: Table, frame: Frame
) -> list[BaseGeometry]:
    """Draw each figure of the main pieces as a line from its edge, if that crosses no other large piece or such line.

    Returns the lines.
    """
    (small, terrain), lines = obstacles(pieces), list[BaseGeometry]()
    solid = [drawn for drawn in pieces if drawn.piece.is_a("solid") and drawn.piece.form.sides.min() > 2]
    large = shapely.STRtree([drawn.symbol.extent.buffer(-0.5) for drawn in solid])
    firsts = [(group.pieces[0], members) for group, members in placed if group.pieces[0].is_a("terrain")]
    groups = [members for first, members in firsts if table.game.look_of(first) != "scatter"][:_MOST_DIMENSIONED]
    for placing in (one for members in groups for one in members if not one.join and not one.piece.supports):
        for figure in placing.figures[:2]:
            edge = list(placing.dot)
            edge[figure.axis] = {"E": table.board.width, "N": table.board.height}.get(figure.edge, 0.0)
            line = shapely.LineString([frame.point((edge[0], edge[1])), frame.point(placing.dot)])
            if len(large.query(line, "intersects")) or any(line.buffer(1).intersection(o).length > 3 for o in lines):
                continue
            spot = shapely.Point(frame.point(placing.dot)).buffer(2)
            text = Text(reading(figure, table), LEGIBLE, _TAPE, bold=False, plate=PAPER, role="dimension")
            if labels.along(text, line, [*small, *terrain, *lines, spot], near=1.0):
                lines.append(line)
                canvas.draw(line, Style(None, _TAPE, 0.2), "dimension")
                canvas.draw(shapely.Point(line.coords[0]).buffer(1.1).intersection(frame.box.outline), Style(_TAPE))
    return lines


def draw_key(canvas: Canvas, table: Table, box: Box) -> None:
    """Write the line under the map: the signs that it uses and no list explains, and the table's size."""
    left, middle = box.left + 7, box.top + 1.6
    signs: dict[str, list[Stroke]] = {}
    for rank, badge in rank_badges(table).items():
        if any(rank in piece.tags for piece in table.placed() if piece.kind == "model"):
            symbol = model_symbol((0, 0), 1.05 if badge == LEADER else 1.2, _PLAIN, (badge,))
            signs[role_title(rank)] = [*symbol.halo, *symbol.strokes]
    for name, ground in (part for piece in table.placed() for part in fittings(piece, table)):
        signs |= {} if ground.area else {name: fitting_strokes(shapely.Point(0, 0))}
    for name, strokes in list(signs.items())[:_MOST_SIGNS]:
        canvas.draw_all((translate(shape, left + 2, middle), style) for shape, style in strokes)
        canvas.write(words := shorten_middle(name, LEGIBLE, 20), (left + 5, middle + 1), LEGIBLE)
        left += width_of(words, LEGIBLE) + 9
    if height_figures(table):
        canvas.write(f"{UP} height above the table", (left, middle + 1), LEGIBLE)
    sides = (f"{in_unit(side, table.units, 1):g}" for side in (table.board.width, table.board.height))
    size = " \N{MULTIPLICATION SIGN} ".join(sides)
    canvas.write(f"{size} {table.units}", (box.right, middle + 1), LEGIBLE, bold=True, anchor="end", role="scale")


def height_figures(table: Table) -> dict[str, list[str]]:
    """Word the heights above the table that a piece's size does not give: of floors, and of what stands on another."""
    tops = [(top.piece.id, top.height) for top in surfaces(table) if top.piece.floors or top.piece.on_top_of]
    feet = [(piece.id, foot) for piece in table.placed() if piece.kind == "model" and (foot := table.foot(piece))]
    heights = grouped([*tops, *feet])
    return {key: [UP + table.length(one).removesuffix(f" {table.units}") for one in heights[key]] for key in heights}


def obstacles(pieces: list[DrawnPiece]) -> tuple[list[BaseGeometry], list[BaseGeometry]]:
    """Return what text must never cover, and the terrain that it had better not."""
    rings = [ground.buffer(1.3) for d in pieces for _, ground in d.fittings if not ground.area and not ground.is_empty]
    small = [drawn.symbol.extent for drawn in pieces if drawn.is_small]
    terrain = [d.symbol.extent for d in pieces if not d.is_small and not d.piece.is_water]
    # There is room to write on a deck, but not across its rail.
    return small + rings, [shape.boundary if shape.area > 2000 else shape for shape in terrain]


def label_pieces(
    labels: Labels, pieces: list[DrawnPiece], table: Table, marks: Shapes, lines: Shapes = ()
) -> list[Piece]:
    """Label the pieces, clear of the `marks` and if possible of the `lines`. Return those with no room for their id."""
    avoid, shun = obstacles(pieces)
    avoid, shun = [*avoid, *marks], [*shun, *lines]
    faces = [drawn.symbol.face if drawn.is_small else drawn.symbol.extent for drawn in pieces]
    stack, outside = shapely.STRtree([*faces, *avoid]), list[tuple[DrawnPiece, str]]()
    # Each face has those after it above it. A small piece is itself among what is avoided.
    above = [
        _shapes_on(drawn.symbol.face, stack, index + 1, len(faces) if drawn.is_small else len(stack))
        for index, drawn in enumerate(pieces)
    ]
    for index, drawn in reversed(list(enumerate(pieces))):
        name, face, over = shorten_middle(drawn.piece.id, LEGIBLE, _WIDEST, bold=True), drawn.symbol.face, above[index]
        if not drawn.is_small:
            # What stands under a floor shows through it, so the floor's id keeps off that too.
            below = index if drawn.piece.floors and drawn.piece.form.wall else 0
            under = [one for one in _shapes_on(face, stack, 0, below) if one.area < face.area / 2]
            if _on_terrain(labels, drawn, name, [*over, *under], table):
                continue
        elif drawn.value is None:
            if _on_face(labels, drawn, Text(name, 0), over):
                continue
        elif not _on_face(labels, drawn, Text(drawn.value, 0, role="value"), over):
            name += f" ({shorten_middle(drawn.value, LEGIBLE, _WIDEST / 2, bold=True)})"
        outside.append((drawn, name))
    shown = {drawn.piece.id for drawn in pieces if width_of(drawn.piece.id, LEGIBLE, bold=True) <= _WIDEST}
    for drawn, name in sorted(outside, key=lambda pair: len(pair[1]) > 8):  # a long id walls in its neighbours
        texts = (Text(name, size, plate=PAPER) for size in (LEGIBLE, 2.3)[len(name) > 8 :])
        if not any(labels.beside(text, drawn.symbol.extent, avoid, shun) for text in texts):
            shown.discard(drawn.piece.id)
    for drawn, over in zip(pieces, above, strict=True):
        for name, ground in drawn.fittings:
            labels.inside(Text(name, LEGIBLE, SOFT_INK, bold=False, role="caption"), ground, over, (0.0, -90.0))
    _label_heights(labels, pieces, table, above, (avoid, shun))
    _name_small_terrain(labels, pieces, [*avoid, *shun])
    return [piece for piece in table.placed() if piece.id not in shown]


def _captions(labels: Labels) -> set[str]:
    return {caption.words for one in labels.placed for caption in one.text.more}


def _name_small_terrain(labels: Labels, pieces: Sequence[DrawnPiece], avoid: Shapes) -> None:
    """Write each name that no piece has room for once, by one such piece or its id, if the ground there is clear."""
    named, ids = _captions(labels), {one.text.words: one for one in labels.placed}
    for drawn in (drawn for drawn in pieces if drawn.piece.name and not drawn.is_small):
        if (name := name_of(drawn.piece)) not in named and (label := ids.get(drawn.piece.id)):
            text = Text(name, LEGIBLE, bold=False, plate=PAPER, role="caption")
            if labels.next_to(text, label.box if label.leader else drawn.symbol.extent, avoid):
                named.add(name)


def _label_heights(
    labels: Labels, pieces: list[DrawnPiece], table: Table, above: Sequence[Shapes], around: tuple[Shapes, Shapes]
) -> None:
    """Write heights where there is room: on a roof, floor or walkway, and beside a model that stands on one."""
    heights = height_figures(table)
    for index, drawn in ((index, drawn) for index, drawn in enumerate(pieces) if drawn.piece.id in heights):
        symbol, figures = drawn.symbol, heights[drawn.piece.id]
        if drawn.is_small:
            labels.beside(Text(figures[0], LEGIBLE, plate=PAPER, role="height"), symbol.extent, *around)
            continue
        below_id, words = translate(symbol.face.centroid, 0, 2.7), dict.fromkeys([" ".join(figures), figures[-1]])
        texts = (Text(one, LEGIBLE, symbol.lettering, bold=False, plate=symbol.plate, role="height") for one in words)
        if len(above[index]) <= 2 * _BURIED:
            any(labels.inside(text, symbol.face, above[index], (0.0, -90.0), below_id) for text in texts)


def _shapes_on(face: BaseGeometry, stack: shapely.STRtree, start: int, stop: int) -> list[BaseGeometry]:
    """List the shapes in this slice of the stack that meet a face. If a few bury it, it stands in for the rest."""
    near = stack.query(face)
    shapes = stack.geometries[near[(near >= start) & (near < stop)]]
    if len(shapes) > _HEAP and _is_buried(face, few := [*filter(face.intersects, shapes[:_HEAP])]):
        return [face, *few]
    return shapes[shapely.intersects(face, shapes)].tolist()


def _is_buried(face: BaseGeometry, above: Shapes) -> bool:
    return len(above) > _BURIED and shapely.area(above).sum() > _BURIED * face.area / 2


def _on_face(labels: Labels, drawn: DrawnPiece, text: Text, above: list[BaseGeometry]) -> bool:
    face = drawn.symbol.face
    largest = 0.72 * face.area**0.5
    sizes = [size for size in _SIZES if size <= max(largest, _SIZES[-1])]
    sizes = sizes[:2] if sizes[0] >= LEGIBLE else sizes  # where others have 8 pt, a long id goes beside its base
    texts = (replace(text, size=size, colour=drawn.symbol.lettering) for size in sizes)
    return not _is_buried(face, above) and any(labels.centred(one, face, above) for one in texts)


def _on_terrain(labels: Labels, drawn: DrawnPiece, name: str, above: list[BaseGeometry], table: Table) -> bool:
    """Write a piece's id on it, and what it is called: over the id or after it, if either fits."""
    symbol, piece = drawn.symbol, drawn.piece
    above = [*above, *(ground for _, ground in drawn.fittings if ground.area)]
    is_too_thin = 2 * symbol.face.area < 2.4 * symbol.face.length
    if is_too_thin or _is_buried(symbol.face, above):
        return False
    angles = list(dict.fromkeys([0.0, *upright([-piece.angle, 90 - piece.angle]).tolist()]))
    # An id that hugs a marker would seem to be the marker's.
    roomy = [shape.buffer(0.7, quad_segs=1) for shape in above]
    parts = [table.scenario.groups[group].called for group, ids in table.groups.items() if piece.id in ids]
    called = next(iter(parts), None) or (role_title(piece.side) if piece.side else name_of(piece))
    plain = Text(name, LEGIBLE, symbol.lettering, plate=symbol.plate)
    named = replace(plain, more=(replace(plain, words=called, bold=False, role="caption"),))
    # An id such as ship1 says what the piece is, and a mere kind need be said only once.
    is_said = not (piece.name or piece.side or parts) and called in _captions(labels)
    texts = [plain] if is_said or name.startswith(called.lower()) else [named, replace(named, is_stacked=True), plain]
    tries = (roomy, above) if above else (above,)
    return any(labels.inside(text, symbol.face, keep_off, angles) for text in texts for keep_off in tries)
