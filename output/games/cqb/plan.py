"""The plan of one floor."""

import math
from collections.abc import Iterator

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb.raid import CAMERA, CIVILIAN, MARKER, OVERWATCH, Raid, RaidPiece
from ....constraints.games.cqb.site import (
    ANCHOR,
    CONCEALED,
    FALLBACK,
    PASSAGE,
    PRIORITY,
    TRAP,
    WATCH,
    Opening,
    Room,
    floor_name,
)
from ....constraints.games.cqb.views import RaidView
from ....geometry.squares import column_name
from ...drawing.canvas import Canvas
from ...drawing.palette import ALARM, GRID, INK, PAPER, SOFT_INK, Style
from ...drawing.text_metrics import CAP_HEIGHT, shorten_middle, width_of
from ...map.board_frame import Frame
from ...map.piece_symbols import Stroke
from .floors import RULER, FloorBounds
from .retreats import retreat_lines
from .room_names import NameLine, wordings, write_in
from .tokens import (
    BLUE,
    CAMERA_LANE,
    DECOY,
    GREEN,
    HELD,
    LEGAL_GROUND,
    OVERWATCH_LANE,
    RETREAT,
    Token,
    entry_badge,
    token_of,
)
from .wall_symbols import WALL, DrawnOpening, arrow, hinge_of, in_floor, in_wall, walls_of

_STREET, _PASSAGE = "#eef0ee", "#f8f5ec"
_POSTURES = {
    ANCHOR: ("#f6d3d0", ALARM),
    WATCH: ("#fde6c4", "#8a4600"),
    FALLBACK: ("#dcefe6", GREEN),
    TRAP: ("#fff8cf", "#6b5a00"),
}
_SMALLEST_TEXT = 1.1


def draw_floor(canvas: Canvas, view: RaidView, frame: Frame, window: FloorBounds) -> list[RaidPiece]:
    """Draw one floor from the ground up, and return the pieces that are drawn."""
    raid, site, floor = view.raid, view.raid.site, frame.floor or 0
    _draw_ground(canvas, view, frame, window)
    near = shapely.box(*window).buffer(0.1)
    pieces = [piece for piece in raid.pieces if piece.at and site.floor_of(piece.room) == floor]
    pieces = [piece for piece in pieces if near.covers(piece.shape.core)]
    fixtures = [(piece.kind, token_of(piece, _holds(view, piece))) for piece in pieces if not piece.form.diameter]
    loose = [(piece.kind, token_of(piece, _holds(view, piece))) for piece in pieces if piece.form.diameter]
    badges = [("entry", badge) for badge in _entries(raid, site.openings_on(floor))]
    lines = list(_lines(raid, floor))

    for role, token in fixtures:
        _draw(canvas, frame, token.strokes, role)
    built = _draw_walls(canvas, raid, frame)
    for role, stroke in lines:
        _draw(canvas, frame, [stroke], role)
    for role, token in (*badges, *loose):
        _draw(canvas, frame, token.strokes, role)

    tokens = [token for _, token in (*fixtures, *badges, *loose)]
    _letter(canvas, frame, tokens)
    if not raid.outside_only:
        solid = shapely.union_all([*built, *(token.extent for token in tokens)])
        _name_rooms(canvas, raid, frame, solid, [geometry for _, (geometry, _) in lines])
    return pieces


def _draw(canvas: Canvas, frame: Frame, strokes: list[Stroke], role: str) -> None:
    canvas.draw_all(((frame.placed(geometry), style) for geometry, style in strokes), role)


def _draw_ground(canvas: Canvas, view: RaidView, frame: Frame, window: FloorBounds) -> None:
    """Draw the street, the floor of each room, any legal ground, and the grid."""
    site, floor = view.raid.site, frame.floor or 0
    outside = Style(_STREET if floor == site.ground_floor else PAPER, "#aaaaaa", 0.15)
    _draw(canvas, frame, [(shapely.box(*window), outside)], "board")
    _draw(canvas, frame, [(room.polygon, Style(_tint(room))) for room in site.on_floor(floor)], "room")
    if view.to_do and floor in view.to_do.due.regions:
        _draw(canvas, frame, [(view.to_do.due.regions[floor], LEGAL_GROUND)], "legal")
    _draw_grid(canvas, view.raid, frame, window)


def _draw_walls(canvas: Canvas, raid: Raid, frame: Frame) -> list[BaseGeometry]:
    """Draw the stairs, then the walls, then the doors and windows. Return the ground that they take."""
    floor = frame.floor or 0
    openings = [(opening, _drawn(raid, opening, floor)) for opening in raid.site.openings_on(floor)]
    in_walls = [(opening, drawn) for opening, drawn in openings if opening.in_wall]
    walls = walls_of(raid.site, floor, [(opening, drawn.cut) for opening, drawn in in_walls])
    for opening, drawn in openings:
        if not opening.in_wall:
            _draw(canvas, frame, drawn.strokes, opening.kind)
    _draw(canvas, frame, [(walls, WALL)], "wall")
    for opening, drawn in in_walls:
        _draw(canvas, frame, drawn.strokes, opening.kind)
    return [walls, *(drawn.extent for _, drawn in openings)]


def _tint(room: Room) -> str:
    return _POSTURES[room.posture][0] if room.posture else _PASSAGE if PASSAGE in room.tags else PAPER


def _holds(view: RaidView, piece: RaidPiece) -> str | None:
    if piece.kind != MARKER or not view.knows_secrets:
        return None
    kinds = {hidden.kind for hidden in view.raid.under(piece)}
    return DECOY if not kinds else CIVILIAN if kinds == {CIVILIAN} else HELD


def _drawn(raid: Raid, opening: Opening, floor: int) -> DrawnOpening:
    site = raid.site
    if opening.in_wall:
        return in_wall(opening, gap := site.gap(opening), hinge_of(site, opening, gap))
    return in_floor(opening, going_up=floor == min(map(site.floor_of, opening.between)))


def _draw_grid(canvas: Canvas, raid: Raid, frame: Frame, window: FloorBounds) -> None:
    (west, south, east, north), box, (first_column, first_row, _, _) = window, frame.box, raid.site.bounds
    lines = [[(x, south), (x, north)] for x in range(west + 1, east)]
    lines += [[(west, y), (east, y)] for y in range(south + 1, north)]
    canvas.draw(frame.placed(shapely.MultiLineString(lines)), Style(None, GRID, 0.1, opacity=0.35), "grid")
    size = min(2.1, max(frame.scale * 0.55, 1.5))
    every = math.ceil(width_of(column_name(max(east - first_column - 1, 0)), size) * 0.9 / frame.scale)
    for x in range(max(west, first_column), east, every):
        at = frame.point((x + 0.5, 0))[0], box.top - 0.9
        canvas.write(column_name(x - first_column), at, size, colour=SOFT_INK, anchor="middle", role="ruler")
    for y in range(max(south, first_row), north, math.ceil(size / frame.scale)):
        at = box.left - 0.7, frame.point((0, y + 0.5))[1] + size * CAP_HEIGHT / 2
        canvas.write(str(y - first_row + 1), at, size, colour=SOFT_INK, anchor="end", role="ruler")
    caption = shorten_middle(floor_name(frame.floor or 0), 3.2, box.width + RULER, bold=True)
    canvas.write(caption, (box.left, box.top - RULER - 0.6), 3.2, bold=True, role="floor")


def _lines(raid: Raid, floor: int) -> Iterator[tuple[str, Stroke]]:
    """Yield the strokes of a floor's lanes and retreats."""
    for piece in raid.pieces:
        watching = piece.kind == CAMERA or OVERWATCH in piece.tags
        if watching and (lane := raid.lane_of(piece)) and raid.site.floor_of(raid.room_of(piece)) == floor:
            yield "lane", (shapely.LineString(lane), CAMERA_LANE if piece.kind == CAMERA else OVERWATCH_LANE)
    for route in raid.routes:
        for where, points in retreat_lines(raid, route):
            if where == floor and len(points := list(dict.fromkeys(points))) > 1:
                shaft, head = arrow(points, 0.55)
                yield from (("retreat", (shaft, RETREAT)), ("retreat", (head, Style(GREEN))))


def _entries(raid: Raid, openings: list[Opening]) -> Iterator[Token]:
    for opening in (opening for opening in openings if opening.id in raid.entries and opening.is_outer):
        number = raid.entries.index(opening.id) + 1
        if not opening.in_wall:
            yield entry_badge(opening.at, number, 0.33)
            continue
        gap, street = raid.site.gap(opening), raid.site.floor_of(opening.inner) == raid.site.ground_floor
        badge = entry_badge(gap.point(0, -1.4 if street else -0.6), number)
        if street:
            head = shapely.Polygon([gap.point(0, -0.28), gap.point(-0.45, -1.05), gap.point(0.45, -1.05)])
            badge.strokes.insert(0, (head.union(badge.extent), Style(BLUE.fill)))
        yield badge


def _letter(canvas: Canvas, frame: Frame, tokens: list[Token]) -> None:
    """Label the tokens. Of those that lie on each other, only the top one is labelled."""
    extents = [token.extent for token in tokens]
    for index, token in enumerate(tokens):
        if not token.label or shapely.contains_xy(extents[index + 1 :], *token.at).any():
            continue
        room, largest = token.room * frame.scale, min(frame.scale * (0.36 if token.quiet else 0.46), 3 - token.quiet)
        text = token.label if width_of(token.label, _SMALLEST_TEXT, True) <= room else token.short or token.label
        size = max(min(largest, room / width_of(text, 1, True)), _SMALLEST_TEXT)
        label = shorten_middle(text, size, room + 0.01, True)
        (x, y) = frame.point(token.at)
        drop = size * CAP_HEIGHT / 2
        if largest >= _SMALLEST_TEXT and width_of(label, size, True) <= room + 0.01:
            at, angle = ((x + drop * 0.8, y), -90) if token.upright else ((x, y + drop), 0)
            look = {"colour": token.colour, "bold": not token.quiet, "angle": angle}
            canvas.write(label, at, size, anchor="middle", role="label", **look)


def _name_rooms(canvas: Canvas, raid: Raid, frame: Frame, solid: BaseGeometry, lines: list[BaseGeometry]) -> None:
    thin = shapely.union_all(shapely.buffer(lines, 0.05, quad_segs=1)) if lines else None
    for number, room in enumerate(raid.site.rooms, 1):
        if room.floor != frame.floor:
            continue
        free = room.polygon.difference(solid)
        clear = [free.difference(thin), free] if thin and thin.intersects(free) else [free]
        flags: list[NameLine] = [(room.posture.upper(), True, _POSTURES[room.posture][1])] if room.posture else []
        flags += [(PRIORITY.upper(), True, BLUE.fill)] if PRIORITY in room.tags else []
        flags += [(room.status, True, INK)] if room.status and room.status != CONCEALED else []
        aim = frame.point(room.middle)
        write_in(canvas, [*map(frame.placed, clear)], aim, wordings(number, room.title, flags))
