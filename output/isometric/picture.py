"""The built table as seen from a corner, with each piece's id."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.table import Table, headroom
from ...constraints.words import id_order
from ...geometry.lengths import INCHES_PER
from ...geometry.shapes import Poses
from ..drawing.canvas import Canvas
from ..drawing.labels import Labels, Text
from ..drawing.palette import GRID, INK, PAPER, SOFT_INK, Style, livery_of
from ..drawing.primitives import areas_of, lines_of
from ..drawing.text_metrics import shorten_middle
from ..map.piece_symbols import face_down_ids
from ..pages.layout import Box
from .faces import ACROSS, UP, Camera, Face
from .solids import faces_of
from .visibility import visible_parts

_RIM = 3.0  # mm round the picture, for labels
_LEAST_SEEN = 0.6  # square mm of a piece that make it worth pointing at
_LARGEST_SCALE = 12.0  # mm to an inch
_GRID_STEP = {"in": 6.0, "cm": 10 * INCHES_PER["cm"]}

Zones = Mapping[str, BaseGeometry]  # by side
Seen = list[tuple[Face, BaseGeometry]]


def fit_camera(table: Table, box: Box) -> tuple[Camera, float]:
    """Make the camera that shows the table as large as fits, at the top of the box; and the height that it takes."""
    board = table.board
    rises = [(board.width + board.height) * UP]
    for piece in table.placed():
        reach = min(float(piece.pose.vertices[0].sum(axis=1).max()) + 2 * piece.form.radius, rises[0] / UP)
        rises.append(reach * UP + table.foot(piece) + headroom(piece, table))
    width, height = (board.width + board.height) * ACROSS, max(rises)
    scale = min((box.width - 2 * _RIM) / width, (box.height - 2 * _RIM) / height, _LARGEST_SCALE)
    left = box.left + (box.width - width * scale) / 2
    origin = left + board.height * ACROSS * scale, box.top + _RIM + height * scale
    return Camera(origin, scale), height * scale + 2 * _RIM


def seen_faces(table: Table, camera: Camera, window: BaseGeometry) -> Seen:
    """List each face of which anything shows in the window, with the part that does."""
    hidden = face_down_ids(table)
    faces = [face for piece in table.placed() for face in faces_of(piece, table, camera, piece.id in hidden)]
    parts = (part if window.covers(part) else areas_of(part.intersection(window)) for part in visible_parts(faces))
    return [(face, part) for face, part in zip(faces, parts, strict=True) if not part.is_empty]


def draw_picture(canvas: Canvas, table: Table, zones: Zones, box: Box, from_behind: bool = False) -> list[str]:
    """Draw the picture, and return the ids that it does not show: of pieces that are hidden, or have no room.

    `from_behind` is from the north-east.
    """
    if from_behind:
        far = np.array([table.board.width, table.board.height])
        table = table.with_pieces(p.posed(Poses(p.form, far - p.pose.at, p.angle + 180)) for p in table.placed())
        zones = {side: shapely.transform(zone, lambda points: far - points) for side, zone in zones.items()}
    camera = fit_camera(table, box)[0]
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
    canvas.draw(camera.flat(table.board.outline), Style("#fafaf8"))
    for side, zone in zones.items():
        livery = livery_of(side, table.scenario.roles)
        canvas.draw(camera.flat(zone), Style(livery.tint, livery.lines, 0.2, opacity=0.16), "zone")
    step = _GRID_STEP[table.units]
    lines = [[(x, 0), (x, depth)] for x in np.arange(step, width, step)]
    lines += [[(0, y), (width, y)] for y in np.arange(step, depth, step)]
    canvas.draw(camera.flat(shapely.MultiLineString(lines)), Style(None, GRID, 0.1, opacity=0.5))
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
    shown = defaultdict[str, Seen](list)
    for face, part in seen:
        shown[face.piece].append((face, part))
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
