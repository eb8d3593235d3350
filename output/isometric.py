"""The built table as seen from the south-west, with each piece's id.

This is hidden-surface removal by polygon clipping: each face is cut to what shows of it, so no order of drawing can
put one in front of another. A top bears the piece's symbol from the map, so the map's key serves.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from math import cos, radians

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ..constraints.grouping import grouped
from ..constraints.model.pieces import Piece
from ..constraints.model.setup import Street
from ..constraints.model.table import Table, fittings, headroom
from ..constraints.words import id_order
from ..geometry.lengths import INCHES_PER
from ..geometry.shapes import Floats, Point, Poses, turned
from .drawing import palette
from .drawing.artwork import Brush, read_artwork
from .drawing.canvas import Canvas, shorten_middle
from .drawing.labels import Labels, Text
from .drawing.palette import GRID, INK, PAPER, SOFT_INK, Stroke, Style, areas_of, lines_of, livery_of, paled, shaded
from .map import pieces
from .map.pieces import Symbol, colour_of, drawing_of
from .map.surface import paint_surface
from .pages.layout import Box

_ACROSS, _UP = cos(radians(30)), 0.5  # where an inch to the east leads on the page, in inches
_EDGE = 0.22  # mm
# Inches: the thickness of a base or a token, of a floor, and of a crane's beams; and what keeps a mat off the table.
_BASE, _SLAB, _BEAM, _FILM = 0.12, 0.15, 0.35, 0.002
_SLAB_EDGE = "#cdb99c"
_RUNGS, _RIBS = 0.4, 0.5  # inches apart
_SAME = 1e-6  # inches between two faces that lie in one plane
_SPECK = 0.01  # square mm
_BATCH = 12
_RIM = 3.0  # mm round the picture, for labels
_LEAST_SEEN = 0.6  # square mm of a piece that make it worth pointing at
_LARGEST_SCALE = 12.0  # mm to an inch
_GRID_STEP = {"in": 6.0, "cm": 10 * INCHES_PER["cm"]}

Seen = list[tuple["Face", BaseGeometry]]
Zones = Mapping[str, BaseGeometry]  # by side


@dataclass(frozen=True)
class Face:
    """A flat face of a piece, on the page. `details` are drawn on it, and only where it shows.

    At the page's point (x, y) it is `plane` @ (x, y, 1) inches above the table. The eye looks down, so of two faces
    at one point of the page the higher is in front.
    """

    piece: str
    outline: BaseGeometry
    plane: tuple[float, float, float]
    style: Style
    details: tuple[Stroke, ...] = ()
    lettering: str | None = None  # the colour for an id on it, if it may bear one
    plate: str | None = None


@dataclass(frozen=True)
class Camera:
    """`origin` is the table's south-west corner on the page, and `scale` the millimetres to an inch along any axis."""

    origin: Point
    scale: float

    def points(self, spots: ArrayLike, heights: ArrayLike) -> Floats:
        x, y = np.asarray(spots, float).T
        return np.stack([(x - y) * _ACROSS, -(x + y) * _UP - np.asarray(heights)], axis=-1) * self.scale + self.origin

    def plan(self, ground: BaseGeometry) -> BaseGeometry:
        """Return ground as a map at this scale has it: in millimetres, with north up."""
        return affine_transform(ground, (self.scale, 0, 0, -self.scale, 0, 0))

    def laid(self, plan: BaseGeometry, height: float = 0.0) -> BaseGeometry:
        """Lay a part of a map flat at this height."""
        x, y = self.origin
        return affine_transform(plan, (_ACROSS, _ACROSS, -_UP, _UP, x, y - height * self.scale))

    def flat(self, ground: BaseGeometry, height: float = 0.0) -> BaseGeometry:
        return self.laid(self.plan(ground), height)

    def upright(self, start: Floats, end: Floats, profile: ArrayLike) -> Floats:
        """Place points of a wall on the page. Each is a share of the way from `start` to `end`, and a height."""
        shares, heights = np.asarray(profile, float).T
        return self.points(start + shares[:, None] * (end - start), heights)

    def wall_plane(self, start: Floats, end: Floats) -> tuple[float, float, float]:
        """Return the `plane` of a face that stands on a line. The line must not point at the eye."""
        (x, y), (far_x, far_y) = self.points([start, end], 0.0).tolist()
        slope = (far_y - y) / (far_x - x)
        return slope / self.scale, -1 / self.scale, (y - slope * x) / self.scale


def _faces_of(piece: Piece, table: Table, camera: Camera) -> Iterable[Face]:
    """List the faces of a piece that are turned to the eye."""
    foot = table.foot(piece)
    if piece.kind == "model":
        return _model(piece, foot, table, camera)
    if piece.is_a("terrain"):
        return _terrain(piece, foot, table, camera)
    look = table.game.kinds[piece.kind].drawn
    symbol = pieces.token_symbol(look, (0, 0), 0, table.is_face_down(piece), camera.plan(piece.shape.polygon))
    top, style = camera.laid(symbol.face, foot + _BASE), Style(symbol.strokes[0][1].fill, INK, _EDGE)
    return [Face(piece.id, top, (0, 0, foot + _BASE), style, lettering=symbol.lettering)]


def _model(piece: Piece, foot: float, table: Table, camera: Camera) -> Iterator[Face]:
    """Make a base, and on it a figure that faces the eye and is as tall as the room that it needs."""
    livery, base = livery_of(piece.side, table.scenario.roles), piece.shape.polygon
    style = Style(livery.fill, INK, _EDGE)
    yield Face(piece.id, camera.flat(base, foot + _BASE), (0, 0, foot + _BASE), style)
    middle, half = np.array(base.centroid.coords[0]), 0.28 * float(piece.form.extent.min()) * np.array([1, -1])
    low, high = foot + _BASE, foot + max(headroom(piece, table), 3 * _BASE)
    turns = np.linspace(0, np.pi, 9)
    head = np.stack([0.5 + np.cos(turns) / 2, high - (1 - np.sin(turns)) * (high - low) / 3], axis=1)
    figure = camera.upright(middle - half, middle + half, [(0, low), (1, low), *head])
    plane = camera.wall_plane(middle - half, middle + half)
    yield Face(piece.id, shapely.Polygon(figure), plane, style, lettering=livery.lettering)


def _terrain(piece: Piece, foot: float, table: Table, camera: Camera) -> Iterator[Face]:
    ground = piece.shape.polygon.simplify(0.08 / camera.scale)
    drawing, colour = drawing_of(piece, table.game), paled(colour_of(piece, table.game), 1.15)
    symbol = pieces.make_terrain_symbol(piece, table.game, camera.plan(ground), camera.scale)
    parts = [stroke for _, part in fittings(piece, table) for stroke in pieces.fitting_strokes(camera.plan(part))]
    symbol, top = replace(symbol, strokes=(*symbol.strokes, *parts)), foot + piece.height
    if piece.is_water or piece.is_a("area") or piece.height == 0:
        yield _top(piece, symbol, foot + _FILM * (1 if piece.is_water else 2), camera)
    elif piece.is_a("open"):
        yield from _gantry(piece, ground, foot, top, camera, colour)
    else:
        yield from _sides(piece, ground, foot, top, camera, colour, drawing)
        yield _top(piece, symbol, top, camera)
    for floor in piece.floors if piece.form.wall else ():
        slab = piece.floor_shape.polygon.difference(ground.buffer(1e-6, join_style="mitre"))
        yield from _sides(piece, slab, foot + max(floor - _SLAB, 0), foot + floor, camera, _SLAB_EDGE)
        yield _top(piece, pieces.floor_symbol(camera.plan(slab), piece.angle, camera.scale), foot + floor, camera)


def _gantry(piece: Piece, ground: BaseGeometry, foot: float, top: float, camera: Camera, colour: str) -> Iterator[Face]:
    """Make a frame on legs, as things may stand under it."""
    inner = ground.buffer(-_BEAM, join_style="mitre")
    frame, under = ground.difference(inner), max(top - _BEAM, foot)
    for corner in shapely.get_coordinates(ground.minimum_rotated_rectangle)[:4]:
        leg = frame.intersection(shapely.Point(corner).buffer(_BEAM * 1.4, cap_style="square"))
        yield from _sides(piece, leg, foot, under, camera, colour)
    yield from _sides(piece, frame, under, top, camera, colour)
    yield Face(piece.id, camera.flat(frame, top), (0, 0, top), Style(colour, INK, _EDGE), lettering=INK)


def _top(piece: Piece, symbol: Symbol, height: float, camera: Camera) -> Face:
    details = tuple((camera.laid(geometry, height), style) for geometry, style in symbol.strokes)
    outline, style = camera.laid(symbol.extent, height), Style(symbol.plate, INK, _EDGE)
    return Face(piece.id, outline, (0, 0, height), style, details, symbol.lettering, symbol.plate)


def _sides(
    piece: Piece, ground: BaseGeometry, low: float, high: float, camera: Camera, colour: str, drawing: str = ""
) -> Iterator[Face]:
    """Make a wall on each side that is turned to the eye, darkest to the west, with the details of any `drawing`."""
    areas = [part for part in shapely.get_parts(ground) if part.area] if high - low > _FILM else []
    for ring in shapely.get_rings(shapely.orient_polygons(areas)) if areas else ():
        for start, end in pairwise(shapely.get_coordinates(ring)):
            (east, north), length = end - start, float(np.hypot(*(end - start)))
            if east - north < 0.01 / camera.scale:
                continue
            fill = shaded(colour, 0.83 + 0.08 * (east + north) / length)
            outline = shapely.Polygon(camera.upright(start, end, [(0, low), (1, low), (1, high), (0, high)]))
            style = Style(fill, shaded(fill, 0.9) if piece.form.diameter else INK, _EDGE)
            details = _wall_details(piece, drawing, low, camera, start, end) if drawing else ()
            yield Face(piece.id, outline, camera.wall_plane(start, end), style, details, INK, fill if details else None)


def _wall_details(
    piece: Piece, drawing: str, foot: float, camera: Camera, start: Floats, end: Floats
) -> tuple[Stroke, ...]:
    """Draw a ladder's rungs, the line of each floor, a container's ribs, windows, wheels and doors."""
    length, top = float(np.hypot(*(end - start))), foot + piece.height
    is_front = piece.is_a("doors") and float(turned(end - start, -piece.angle)[1]) > 0.99 * length
    heights = np.arange(_RUNGS, piece.height - _FILM, _RUNGS) if piece.is_a("ladder") else np.array(piece.floors)
    lines = [[(0.0, foot + height), (1.0, foot + height)] for height in heights] if not piece.form.wall else []
    style, is_box = Style(None, INK, 0.16), drawing == "container"
    if is_box:
        shares = [0.3, 0.5, 0.7] if is_front else np.linspace(0, 1, int(min(length / _RIBS, 40)) + 1)[1:-1].tolist()
        lines += [[(share, foot), (share, top)] for share in shares]
        style = Style(None, INK, 0.4) if is_front else Style(None, INK, 0.12, opacity=0.35)
    ends = camera.upright(start, end, np.reshape(lines, (-1, 2))).reshape(-1, 2, 2).tolist()
    strokes: list[Stroke] = [(shapely.MultiLineString(ends), style)] if ends else []
    side = read_artwork()[drawing].get("side")
    if side and length > max(1, read_artwork()[side].get("span", 0) * piece.form.sides.max()) and piece.height > 0.5:
        # The drawing is made upright at the camera's scale, and then sheared on to the wall.
        (left, high), (right, far) = camera.upright(start, end, [(0, top), (1, top)]).tolist()
        width = length * camera.scale
        shear = (right - left) / width, 0, (far - high) / width, 1, left, high
        drawn = Brush(camera.scale, seed=piece.id).paint(side, shapely.box(0, 0, width, piece.height * camera.scale))
        strokes += [(affine_transform(part, shear), paint) for part, paint in drawn]
    if is_front and not is_box:
        half, lintel = min(0.6 / length, 0.35), foot + min(1.6, 0.8 * piece.height)
        door = [(0.5 - half, foot), (0.5 + half, foot), (0.5 + half, lintel), (0.5 - half, lintel)]
        strokes.append((shapely.Polygon(camera.upright(start, end, door)), Style(INK)))
    return tuple(strokes)


def _visible_parts(faces: Sequence[Face]) -> list[BaseGeometry]:
    """Cut from each face what others hide. Of two faces in one plane, the later is in front."""
    outlines = np.array([face.outline for face in faces], object)
    # The trifle for each place in the list settles ties.
    planes = np.array([face.plane for face in faces]).reshape(-1, 3) + np.arange(len(faces))[:, None] * (0, 0, 1e-10)
    bounds, tree, parts = shapely.bounds(outlines), shapely.STRtree(outlines), []
    for index, face in enumerate(faces):
        others = tree.query(face.outline)
        leads = planes[others] - planes[index]
        leads[:, :2] *= np.abs(leads[:, :2]) > _SAME / 1000
        low, high = np.maximum(bounds[others, :2], bounds[index, :2]), np.minimum(bounds[others, 2:], bounds[index, 2:])
        ends = np.stack([leads[:, :2] * low, leads[:, :2] * high])
        least, most = ends.min(axis=0).sum(axis=1) + leads[:, 2], ends.max(axis=0).sum(axis=1) + leads[:, 2]
        rivals = np.flatnonzero((most > 0) & (high - low > 1e-6).all(axis=1))
        rivals, part = rivals[np.argsort(-least[rivals], kind="stable")], face.outline
        # In a heap the first few hide all of it.
        for start in range(0, len(rivals), _BATCH):
            batch = rivals[start : start + _BATCH]
            for row in batch[shapely.intersects(part, outlines[others[batch]])]:
                cover = faces[int(others[row])].outline
                if least[row] <= 0:
                    cover = cover.intersection(_where_ahead(leads[row], low[row], high[row]))
                part = part.difference(cover) if cover.area > _SPECK else part
            if part.area < _SPECK:
                break
        parts.append(part if part is face.outline else _without_slivers(part))
    return parts


def _where_ahead(lead: Floats, low: Floats, high: Floats) -> BaseGeometry:
    """Return the half of the page, about this box, in which `lead` @ (x, y, 1) is positive."""
    middle, reach = (low + high) / 2, float(np.hypot(*(high - low))) + 1
    steepness = float(np.hypot(*lead[:2]))
    uphill = lead[:2] / steepness
    on_line, along = middle - uphill * (lead[:2] @ middle + lead[2]) / steepness, uphill[::-1] * (1, -1)
    corners = [(-1, 0), (1, 0), (1, 2), (-1, 2)]
    return shapely.Polygon([on_line + reach * (side * along + ahead * uphill) for side, ahead in corners])


def _without_slivers(part: BaseGeometry) -> BaseGeometry:
    """Drop the hairs that rounding leaves between two faces that meet, since each would be outlined."""
    return areas_of(part.buffer(-0.005, join_style="mitre").buffer(0.005, join_style="mitre"))


def fit_camera(table: Table, box: Box) -> tuple[Camera, float]:
    """Make the camera that shows the table as large as fits, at the top of the box; and the height that it takes."""
    board = table.board
    rises = [(board.width + board.height) * _UP]
    for piece in table.placed():
        reach = min(float(piece.pose.vertices[0].sum(axis=1).max()) + 2 * piece.form.radius, rises[0] / _UP)
        rises.append(reach * _UP + table.foot(piece) + headroom(piece, table))
    width, height = (board.width + board.height) * _ACROSS, max(rises)
    scale = min((box.width - 2 * _RIM) / width, (box.height - 2 * _RIM) / height, _LARGEST_SCALE)
    left = box.left + (box.width - width * scale) / 2
    origin = left + board.height * _ACROSS * scale, box.top + _RIM + height * scale
    return Camera(origin, scale), height * scale + 2 * _RIM


def seen_faces(table: Table, camera: Camera, window: BaseGeometry) -> Seen:
    """List each face of which anything shows in the window, with the part that does."""
    faces = [face for piece in table.placed() for face in _faces_of(piece, table, camera)]
    parts = (part if window.covers(part) else areas_of(part.intersection(window)) for part in _visible_parts(faces))
    return [(face, part) for face, part in zip(faces, parts, strict=True) if not part.is_empty]


def draw_picture(
    canvas: Canvas, table: Table, zones: Zones, box: Box, from_behind: bool = False, streets: Sequence[Street] = ()
) -> list[str]:
    """Draw the picture, and return the ids that it does not show: of pieces that are hidden, or have no room.

    `from_behind` is from the north-east.
    """
    if from_behind:
        far = np.array([table.board.width, table.board.height])
        table = table.with_pieces(p.posed(Poses(p.form, far - p.pose.at, p.angle + 180)) for p in table.placed())
        zones = {side: shapely.transform(zone, lambda points: far - points) for side, zone in zones.items()}
        streets = [Street(tuple(far - street.start), tuple(far - street.end), street.width) for street in streets]
    camera = fit_camera(table, box)[0]
    canvas.draw(camera.flat(table.board.outline), Style("#fafaf8"))
    for strokes in paint_surface(table, streets, camera.plan, Brush(camera.scale)).values():
        canvas.draw_all((camera.laid(part), style) for part, style in strokes)
    _draw_board(canvas, table, zones, camera, ("north", "east") if from_behind else ("south", "west"))
    seen = seen_faces(table, camera, box.outline)
    for face, part in seen:
        canvas.draw(part, Style(face.style.fill), "face")
        _draw_details(canvas, face, part)
    for face, part in seen:
        canvas.draw(part, replace(face.style, fill=None))
    labels = Labels(box.outline)
    labelled = _label_pieces(labels, table, seen)
    labels.draw(canvas)
    return sorted((piece.id for piece in table.placed() if piece.id not in labelled), key=id_order)


def _draw_board(canvas: Canvas, table: Table, zones: Zones, camera: Camera, edges: tuple[str, str]) -> None:
    width, depth = table.board.width, table.board.height
    for side, zone in zones.items():
        livery = livery_of(side, table.scenario.roles)
        canvas.draw(camera.flat(zone), Style(livery.tint, livery.lines, 0.2, opacity=0.16), "zone")
    step = _GRID_STEP[table.units]
    lines = palette.grid_lines(table.board.outline, np.arange(step, width, step), np.arange(step, depth, step))
    canvas.draw(camera.flat(lines), Style(None, GRID, 0.1, opacity=0.5))
    canvas.draw(camera.flat(table.board.outline), Style(None, INK, 0.4))
    for edge, middle, turn in ((edges[0], (width / 2, 0), -1), (edges[1], (0, depth / 2), 1)):
        x, y = camera.points([middle], 0.0)[0].tolist()
        canvas.write(f"{edge} edge", (x - 2 * turn, y + 3.4), 2.8, colour=SOFT_INK, anchor="middle", angle=30 * turn)


def _draw_details(canvas: Canvas, face: Face, part: BaseGeometry) -> None:
    for geometry, style in face.details:
        if part is face.outline:
            canvas.draw(geometry, style)
            continue
        if style.fill:
            canvas.draw(areas_of(geometry.intersection(part)), replace(style, stroke=None))
        if style.stroke:
            lines = geometry.boundary if geometry.area else geometry
            canvas.draw(lines_of(lines.intersection(part)), replace(style, fill=None))


def _label_pieces(labels: Labels, table: Table, seen: Seen) -> set[str]:
    """Put each id on a face of its piece or else beside it, and return those for which there was room."""
    shown = grouped((face.piece, (face, part)) for face, part in seen)
    wholes = {key: shapely.union_all([part for _, part in parts]) for key, parts in shown.items()}
    wholes = {key: whole for key, whole in wholes.items() if whole.area >= _LEAST_SEEN}
    names = {key: shorten_middle(key, 2.3, 28, bold=True) for key in wholes}
    labelled = {key for key in wholes if _on_a_face(labels, names[key], shown[key], table.pieces[key].is_a("terrain"))}
    small = [whole for key, whole in wholes.items() if not table.pieces[key].is_a("terrain")]
    terrain = [whole for key, whole in wholes.items() if table.pieces[key].is_a("terrain") and whole.area < 2000]
    for key in (key for key in wholes if key not in labelled):
        largest = max(shapely.get_parts(wholes[key]), key=lambda part: part.area)
        if labels.beside(Text(names[key], 2.3, plate=PAPER), largest, small, terrain):
            labelled.add(key)
    return labelled


def _on_a_face(labels: Labels, name: str, faces: Seen, is_terrain: bool) -> bool:
    roomy = [(face, part) for face, part in faces if face.lettering and 2 * part.area > 1.2 * part.length]
    roomy.sort(key=lambda pair: (bool(pair[0].plane[1]), -pair[1].area))  # a top before a side
    for face, part in roomy[:3]:
        text = Text(name, 2.6, face.lettering or INK, plate=face.plate)
        if not is_terrain:
            if any(labels.centred(replace(text, size=size), part, []) for size in (2.6, 2.2, 1.9)):
                return True
        elif labels.inside(text, part, []):
            return True
    return False
