"""The plan of each floor, all at one scale, with its rooms' names and the retreat routes."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import pairwise, product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import OBJECTIVE, OVERWATCH, Raid, RaidPiece, Route, shut_to_defenders
from ....constraints.games.cqb.site import DOOR, PRIORITY, TRAP, Opening, Room, Site, floor_name
from ....constraints.games.cqb.views import RaidView
from ....geometry.shapes import Point, turned
from ....geometry.squares import column_name, middle_of, square_of
from ...drawing.canvas import CAP_HEIGHT, Canvas, shorten_middle, width_of
from ...drawing.labels import LEGIBLE, Text
from ...drawing.palette import ALARM, GRID, INK, PAPER, SOFT_INK, Stroke, Style, grid_lines
from ...export.scene import LABELS, LAYERS, LINES, TOKENS, ZONES, Picture
from ...pages.layout import Box, Frame
from . import decor, symbols
from .symbols import BLUE, GREEN, DrawnOpening, Token, token_of
from .wording import square_of_way

FloorBounds = tuple[int, int, int, int]  # the squares that are shown: west, south, east and north
NameLine = tuple[str, bool, str]  # its text, whether it is bold, and its colour

_CAPTION, _RULER = 4.6, 4.2
_BETWEEN = 3.0
_LARGEST_SQUARE = 11.0
_FARTHEST = 12  # squares beyond the street, for a stray piece to be shown

_LAYER_OF = {kinds.EXTRACTION: ZONES}  # any other piece that moves is on the layer of tokens
_STREET = "#eef0ee"
_POSTURES = {
    sites.ANCHOR: ("#f6d3d0", ALARM),
    sites.WATCH: ("#fde6c4", "#8a4600"),
    sites.FALLBACK: ("#dcefe6", GREEN),
    TRAP: ("#fff8cf", "#6b5a00"),
}
_SMALLEST_TEXT, _LEADING, _PADDING, _MOST_SPOTS = 1.1, 1.12, 0.3, 40


def windows_of(raid: Raid) -> dict[int, FloorBounds]:
    """Return what is drawn of each floor: the ground floor with its street, the others with a square all round."""
    site, windows = raid.site, {}
    for floor in site.floors:
        west, south, east, north = shapely.total_bounds([room.polygon for room in site.on_floor(floor)]).tolist()
        corners = [square_of((west - 1, south - 1)), (math.ceil(east) + 1, math.ceil(north) + 1)]
        limits = site.bounds
        if floor == site.ground_floor:
            corners += [limits[:2], limits[2:]]
        near = shapely.box(*limits).buffer(_FARTHEST, join_style="mitre")
        for piece in raid.pieces:
            if piece.at and site.floor_of(piece.room) == floor and near.covers(piece.shape.polygon):
                low_x, low_y, high_x, high_y = piece.shape.polygon.bounds
                corners.append(square_of((low_x + 0.01, low_y + 0.01)))
                corners.append((math.ceil(high_x - 0.01), math.ceil(high_y - 0.01)))
        xs, ys = zip(*corners, strict=True)
        windows[floor] = min(xs), min(ys), max(xs), max(ys)
    return windows


def frames_in(box: Box, windows: Mapping[int, FloorBounds]) -> list[Frame]:
    """Lay the floors out in a box, the lowest first, in as many columns as gives the largest squares."""
    floors = list(windows)
    options = [[floors[n : n + across] for n in range(0, len(floors), across)] for across in range(1, len(floors) + 1)]
    scale, rows = max(((_scale(box, rows, windows), rows) for rows in options), key=lambda pair: pair[0])
    heights = [max(windows[floor][3] - windows[floor][1] for floor in row) * scale for row in rows]
    frames, top = [], box.top
    for row, height in zip(rows, heights, strict=True):
        widths = [(windows[floor][2] - windows[floor][0]) * scale for floor in row]
        left = box.left + (box.width - sum(widths) - len(row) * (_RULER + _BETWEEN) + _BETWEEN) / 2 + _RULER
        top += _CAPTION + _RULER
        highest = max(windows[floor][3] for floor in row)
        for floor, width in zip(row, widths, strict=True):
            west, south, _, north = windows[floor]
            # Floors side by side keep their rows level, as far as there is room.
            start = top + min((highest - north) * scale, height - (north - south) * scale)
            inner = Box(left, start, left + width, start + (north - south) * scale)
            frames.append(Frame((left - west * scale, inner.bottom + south * scale), scale, inner, floor))
            left += width + _BETWEEN + _RULER
        top += height + _BETWEEN
    return frames


def _scale(box: Box, rows: list[list[int]], windows: Mapping[int, FloorBounds]) -> float:
    across = [
        (box.width + _BETWEEN - len(row) * (_RULER + _BETWEEN)) / sum(windows[f][2] - windows[f][0] for f in row)
        for row in rows
    ]
    tall = sum(max(windows[floor][3] - windows[floor][1] for floor in row) for row in rows)
    down = (box.height + _BETWEEN - len(rows) * (_CAPTION + _RULER + _BETWEEN)) / tall
    return max(math.floor(min(*across, down, _LARGEST_SQUARE) * 20) / 20, 0.05)


def draw_floor(canvas: Canvas, view: RaidView, frame: Frame, window: FloorBounds) -> list[Room]:
    """Draw one floor from the ground up, and return the rooms that are too small for their names."""
    site, floor = view.raid.site, frame.floor or 0
    outside = Style(_STREET if floor == site.ground_floor else PAPER, "#aaaaaa", 0.15)
    canvas.draw(frame.placed(shapely.box(*window)), outside, "board")
    canvas.draw_all([(frame.placed(room.polygon), Style(_tint(room, site))) for room in site.on_floor(floor)], "room")
    if view.to_do and floor in view.to_do.due.regions:
        canvas.draw(frame.placed(view.to_do.due.regions[floor]), symbols.LEGAL_GROUND, "legal")
    _draw_grid(canvas, view.raid, frame, window)
    return _draw_contents(canvas, view, frame, pieces_in(view.raid, frame, window), LAYERS)


def paint_mat(view: RaidView, floor: int, window: FloorBounds, layers: Collection[str]) -> Picture:
    """Draw one floor to play on, with these layers over its ground, walls and furniture. Figures are always drawn."""
    picture = Picture(window, floor=floor)
    raid, frame, pieces = view.raid, picture.frame, pieces_in(view.raid, picture.frame, window)
    picture.draw_all(decor.outside_strokes(raid.site, frame, shapely.box(*window)))
    picture.draw_all(decor.room_strokes(raid, frame, shapely.box(*window)))
    if LINES in layers:
        picture.draw_grid()
    for piece in pieces if ZONES in layers and TOKENS not in layers else ():
        if piece.at and piece.kind == OBJECTIVE:
            picture.mark_start(piece.at)
    always = kinds.COVER, kinds.BARRICADE, kinds.MODEL, kinds.CIVILIAN
    shown = [piece for piece in pieces if piece.kind in always or _LAYER_OF.get(piece.kind, TOKENS) in layers]
    _draw_contents(picture, view, frame, shown, layers)
    return picture


def pieces_in(raid: Raid, frame: Frame, window: FloorBounds) -> list[RaidPiece]:
    """List the pieces that the plan of a floor shows."""
    near = shapely.box(*window).buffer(0.1)
    pieces = [piece for piece in raid.pieces if piece.at and raid.site.floor_of(piece.room) == (frame.floor or 0)]
    return [piece for piece in pieces if near.covers(piece.shape.core)]


def _draw_contents(
    canvas: Canvas, view: RaidView, frame: Frame, pieces: list[RaidPiece], layers: Collection[str]
) -> list[Room]:
    """Draw all that stands on the ground, and return the rooms that are too small for their names."""
    raid, ways, rich = view.raid, view.raid.site.openings_on(frame.floor or 0), isinstance(canvas, Picture)
    fixtures = []
    for piece in (piece for piece in pieces if not piece.form.diameter):
        token, is_furniture = token_of(piece), piece.kind in (kinds.COVER, kinds.BARRICADE)
        canvas.draw_all(frame.placed_all([] if rich and is_furniture else token.strokes), piece.kind)
        canvas.draw_all(decor.furniture_strokes(piece, token.extent, raid.site, frame, rich) if is_furniture else [])
        needs_name = LABELS in layers and not decor.find_drawing("cover", token.label)
        fixtures.append(token if needs_name or not is_furniture else replace(token, label=""))
    built = _draw_walls(canvas, raid, frame, rich)
    lines = list(_lines(raid, frame.floor or 0)) if TOKENS in layers else []
    for role, (line, style) in lines:
        canvas.draw(frame.placed(line), style, role)
    above = [("entry", badge) for badge in _entries(raid, ways) if ZONES in layers]
    above += [("offer", _offer(raid, way)) for way in ways if way.is_outer and LABELS in layers and not raid.entries]
    above += [(piece.kind, token_of(piece, _holds(view, piece))) for piece in pieces if piece.form.diameter]
    for role, token in above:
        canvas.draw_all(frame.placed_all(token.strokes), role)
    _letter(canvas, frame, tokens := [*fixtures, *(token for _, token in above)])
    if raid.outside_only or LABELS not in layers:
        return []
    solid = shapely.union_all([*built, *(token.extent for token in tokens)])
    return _name_rooms(canvas, raid, frame, solid, [geometry for _, (geometry, _) in lines])


def _draw_walls(canvas: Canvas, raid: Raid, frame: Frame, rich: bool) -> list[BaseGeometry]:
    """Draw the stairs, then the walls, then the doors and windows. Return the ground that they take."""
    floor = frame.floor or 0
    openings = [(opening, _drawn(raid.site, opening, floor)) for opening in raid.site.openings_on(floor)]
    in_walls = [(opening, drawn) for opening, drawn in openings if opening.in_wall]
    walls = symbols.walls_of(raid.site, floor, [(opening, drawn.cut) for opening, drawn in in_walls])
    strokes = [
        (way, decor.opening_strokes(way, drawn, raid.site, frame) if rich else frame.placed_all(drawn.strokes))
        for way, drawn in openings
    ]
    for way, marks in strokes:
        canvas.draw_all([] if way.in_wall else marks, way.kind)
    canvas.draw_all(decor.wall_strokes(frame, walls) if rich else frame.placed_all([(walls, symbols.WALL)]), "wall")
    for way, marks in strokes:
        canvas.draw_all(marks if way.in_wall else [], way.kind)
    return [walls, *(drawn.extent for _, drawn in openings)]


def _tint(room: Room, site: Site) -> str:
    """Return a room's colour on a sheet. Where postures are shown, nothing else is coloured."""
    if room.posture:
        return _POSTURES[room.posture][0]
    return PAPER if any(other.posture for other in site.rooms) else decor.floor_tint(room)


def _holds(view: RaidView, piece: RaidPiece) -> str | None:
    if piece.kind != kinds.MARKER or not view.knows_secrets:
        return None
    held = {hidden.kind for hidden in view.raid.under(piece)}
    return symbols.DECOY if not held else kinds.CIVILIAN if held == {kinds.CIVILIAN} else symbols.HELD


def _drawn(site: Site, opening: Opening, floor: int) -> DrawnOpening:
    if not opening.in_wall:
        return symbols.in_floor(opening, going_up=floor == min(map(site.floor_of, opening.between)))
    gap = site.gap(opening)
    return symbols.in_wall(opening, gap, symbols.hinge_of(site, opening, gap) if opening.kind == DOOR else -1)


def _draw_grid(canvas: Canvas, raid: Raid, frame: Frame, window: FloorBounds) -> None:
    (west, south, east, north), box, (first_column, first_row, _, _) = window, frame.box, raid.site.bounds
    lines = grid_lines(shapely.box(*window), range(west + 1, east), range(south + 1, north))
    canvas.draw(frame.placed(lines), Style(None, GRID, 0.1, opacity=0.35), "grid")
    size = LEGIBLE
    every = math.ceil(width_of(column_name(max(east - first_column - 1, 0)), size) * 0.9 / frame.scale)
    for x in range(max(west, first_column), east, every):
        at = frame.point((x + 0.5, 0))[0], box.top - 0.9
        canvas.write(column_name(x - first_column), at, size, colour=SOFT_INK, anchor="middle", role="ruler")
    for y in range(max(south, first_row), north, math.ceil(size / frame.scale)):
        at = box.left - 0.7, frame.point((0, y + 0.5))[1] + size * CAP_HEIGHT / 2
        canvas.write(str(y - first_row + 1), at, size, colour=SOFT_INK, anchor="end", role="ruler")
    caption = shorten_middle(floor_name(frame.floor or 0), 3.2, box.width + _RULER, bold=True)
    canvas.write(caption, (box.left, box.top - _RULER - 0.6), 3.2, bold=True, role="floor")


def _lines(raid: Raid, floor: int) -> Iterator[tuple[str, Stroke]]:
    """Yield the strokes of a floor's lanes and retreats."""
    for piece in raid.pieces:
        watching = piece.kind == kinds.CAMERA or OVERWATCH in piece.tags
        if watching and (lane := raid.lane_of(piece)) and raid.site.floor_of(raid.room_of(piece)) == floor:
            style = symbols.CAMERA_LANE if piece.kind == kinds.CAMERA else symbols.OVERWATCH_LANE
            yield "lane", (shapely.LineString(lane), style)
    for route in raid.routes:
        for where, points in _retreat_lines(raid, route):
            if where == floor and len(points := list(dict.fromkeys(points))) > 1:
                shaft, head = symbols.arrow(points, 0.55)
                yield from (("retreat", (shaft, symbols.RETREAT)), ("retreat", (head, Style(GREEN))))


def _entries(raid: Raid, openings: list[Opening]) -> Iterator[Token]:
    for opening in (opening for opening in openings if opening.id in raid.entries and opening.is_outer):
        number = raid.entries.index(opening.id) + 1
        if not opening.in_wall:
            yield symbols.entry_badge(opening.at, number, 0.33)
            continue
        gap, street = raid.site.gap(opening), raid.site.floor_of(opening.inner) == raid.site.ground_floor
        badge = symbols.entry_badge(gap.point(0, -1.4 if street else -0.6), number)
        if street:
            head = shapely.Polygon([gap.point(0, -0.28), gap.point(-0.45, -1.05), gap.point(0.45, -1.05)])
            badge.strokes.insert(0, (head.union(badge.extent), Style(BLUE.fill)))
        yield badge


def _offer(raid: Raid, way: Opening) -> Token:
    """Label a way in with its square. On the street, a door's label stands further out than a window's beside it."""
    x, y, upright = way.at[0], way.at[1] - 0.85, False
    if way.in_wall:
        is_far = way.kind != sites.WINDOW and raid.site.floor_of(way.inner) == raid.site.ground_floor
        x, y = raid.site.gap(way).point(0, -1.35 if is_far else -0.6)
        upright = abs(x - way.at[0]) > abs(y - way.at[1])
    across, up = (0.36, 0.68) if upright else (0.68, 0.36)
    plate = shapely.box(x - across, y - up, x + across, y + up), Style(PAPER, BLUE.fill, 0.3)
    return Token([plate], (x, y), square_of_way(way, raid), BLUE.fill, 1.3, upright=upright)


def _letter(canvas: Canvas, frame: Frame, tokens: list[Token]) -> None:
    """Label the tokens. Of those that lie on each other, only the top one is labelled."""
    extents = [token.extent for token in tokens]
    for index, token in enumerate(tokens):
        if not token.label or shapely.contains_xy(extents[index + 1 :], *token.at).any():
            continue
        # Dark letters may overhang their symbol. They shrink only where the squares are too small for them.
        room = (token.room if token.colour == PAPER else max(token.room, 1)) * frame.scale
        text = token.label if width_of(token.label, LEGIBLE, True) <= room else token.short or token.label
        largest = min(frame.scale * 0.75, LEGIBLE)
        size = max(min(largest, room / width_of(text, 1, True)), LEGIBLE if token.quiet else _SMALLEST_TEXT)
        label = shorten_middle(text, size, room + 0.01, True)
        (x, y) = frame.point(token.at)
        drop = size * CAP_HEIGHT / 2
        is_legible = label == text and largest == LEGIBLE if token.quiet else largest >= _SMALLEST_TEXT
        if is_legible and width_of(label, size, True) <= room + 0.01:
            at, angle = ((x + drop * 0.8, y), -90) if token.upright else ((x, y + drop), 0)
            look = {"colour": token.colour, "bold": not token.quiet, "angle": angle}
            canvas.write(label, at, size, anchor="middle", role="label", **look)


def _name_rooms(canvas: Canvas, raid: Raid, frame: Frame, solid: BaseGeometry, lines: list[BaseGeometry]) -> list[Room]:
    """Label the rooms, and return those that have space only for their numbers."""
    unnamed = []
    thin = shapely.union_all(shapely.buffer(lines, 0.05, quad_segs=1)) if lines else None
    for number, room in enumerate(raid.site.rooms, 1):
        if room.floor != frame.floor:
            continue
        free = room.polygon.difference(solid)
        clear = [free.difference(thin), free] if thin and thin.intersects(free) else [free]
        flags: list[NameLine] = [(room.posture.upper(), True, _POSTURES[room.posture][1])] if room.posture else []
        flags += [(PRIORITY.upper(), True, BLUE.fill)] if PRIORITY in room.tags else []
        flags += [(room.status, True, INK)] if room.status and room.status != sites.CONCEALED else []
        aim = frame.point(room.middle)
        written = _write_in(canvas, [*map(frame.placed, clear)], aim, _wordings(number, room.title, flags))
        unnamed += [room] if written != 0 else []
        if written is None:
            # Too narrow or too full: the number goes on a plate of its own, where it hides least.
            x, y = shapely.maximum_inscribed_circle([frame.placed(free or room.polygon)])[0].coords[0]
            across, down = width_of(str(number), LEGIBLE) / 2 + 0.15, LEGIBLE * CAP_HEIGHT / 2 + 0.2
            plate = shapely.box(x - across, y - down, x + across, y + down)
            canvas.draw(plate, Style(_tint(room, raid.site)), "room-plate")
            _write(canvas, [(str(number), False, INK)], (x, y), upright=False)
    return unnamed


def _retreat_lines(raid: Raid, route: Route) -> Iterator[tuple[int, list[Point]]]:
    """Yield a retreat's lines, each with its floor. A route with a gap in it is drawn as far as the gap."""
    site = raid.site
    if len(route) < 2 or route[0] not in site.room:
        return
    watchers = [raid.holder(piece).at for piece in raid.in_room(route[0]) if OVERWATCH in piece.tags]
    points = [next(filter(None, watchers), None) or site.room[route[0]].somewhere]
    floor = site.floor_of(route[0])
    for here, there in pairwise(route):
        if there not in site.room or not (opening := _easiest(raid, here, there)):
            break
        points += _walk(site.room[here], points[-1], site.threshold(opening, here))
        if opening.in_wall:
            points.append(site.threshold(opening, there))
        else:
            yield floor, [*points, opening.at]
            floor, points = site.floor_of(there), [opening.at, site.threshold(opening, there)]
    yield floor, points


def _easiest(raid: Raid, here: str, there: str) -> Opening | None:
    shut = shut_to_defenders(raid.site, raid.pieces)
    between = [opening for opening in raid.site.openings_of(here) if there in opening.between]
    return min(between, key=lambda way: way.id in shut, default=None)


def _walk(room: Room, start: Point, end: Point) -> list[Point]:
    """Find a way between two points round the room's corners."""
    if room.sees(start, end):
        return [end]
    came = {square_of(end): square_of(end)}
    for x, y in (waiting := [square_of(end)]):
        for square in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if square not in came and room.holds(square):
                came[square] = x, y
                waiting.append(square)
    trail = [min(came, key=lambda square: math.dist(middle_of(square), start))]
    while came[trail[-1]] != trail[-1]:
        trail.append(came[trail[-1]])
    points, ahead = [start], [*map(middle_of, trail[:-1]), end]
    while ahead:
        seen = max((index for index, point in enumerate(ahead) if room.sees(points[-1], point)), default=0)
        points.append(ahead[seen])
        ahead = ahead[seen + 1 :]
    return points[1:]


def _wordings(number: int, name: str, flags: Sequence[NameLine]) -> Iterator[list[list[NameLine]]]:
    """Yield a room's labels from the fullest to the barest, each in the ways that it can be broken into lines."""
    words = name.split()
    cuts = sorted(range(1, len(words)), key=lambda cut: abs(len(" ".join(words[:cut])) - len(name) / 2))[:1]
    named = [[f"{number} {name}"], [str(number), name]]
    named += [[f"{number} {' '.join(words[:cut])}", " ".join(words[cut:])] for cut in cuts]
    named += [[str(number), " ".join(words[:cut]), " ".join(words[cut:])] for cut in cuts]
    bare: list[NameLine] = [(str(number), False, INK)]
    yield [[*((line, False, INK) for line in lines), *flags] for lines in named]
    if flags:
        yield [[*bare, *flags], *([[(f"{number} {flags[0][0]}", *flags[0][1:])]] if len(flags) == 1 else [])]
    yield [bare]


def _write_in(
    canvas: Canvas, clear: Sequence[BaseGeometry], aim: Point, options: Iterator[list[list[NameLine]]]
) -> int | None:
    """Write the first label that fits, and say which. `clear` is the free ground in mm, then with that under lines."""
    shapely.prepare(clear)
    if clear[-1].is_empty:
        return None
    left, top, right, bottom = clear[-1].bounds
    xs, ys = (np.linspace(a, b, min(int((b - a) / 0.7) + 2, _MOST_SPOTS)) for a, b in ((left, right), (top, bottom)))
    spots = np.vstack([[aim], np.stack(np.meshgrid(xs, ys), axis=-1).reshape(-1, 2)])
    spots = spots[shapely.contains_xy(clear[-1], *spots.T)]
    spots = spots[np.argsort(np.hypot(*(spots - aim).T).round(3), kind="stable")]
    for number, breaks in enumerate(options):
        for ground, upright, lines in product(clear, (False, True), breaks):
            width = max(width_of(text, LEGIBLE, bold) for text, bold, _ in lines)
            half = np.array([width, LEGIBLE * _LEADING * len(lines)])[:: -1 if upright else 1] / 2 + _PADDING
            if (at := _first_fit(ground, spots, half)) is not None:
                _write(canvas, lines, at, upright)
                return number
    return None


def _first_fit(ground: BaseGeometry, spots: np.ndarray, half: np.ndarray) -> Point | None:
    left, top, right, bottom = ground.bounds
    spots = spots[((spots - half >= (left, top)) & (spots + half <= (right, bottom))).all(axis=1)]
    for batch in (spots[:12], spots[12:]):  # one of the nearest mostly fits
        for corner in ((1, 1), (-1, -1), (1, -1), (-1, 1)):  # much quicker than asking about whole boxes
            batch = batch[shapely.contains_xy(ground, *(batch + half * corner).T)] if len(batch) else batch
        if len(batch) and (fits := shapely.covers(ground, shapely.box(*(batch - half).T, *(batch + half).T))).any():
            return tuple(batch[fits][0].tolist())
    return None


def _write(canvas: Canvas, lines: list[NameLine], at: Point, upright: bool) -> None:
    for row, (text, bold, colour) in enumerate(lines):
        down = LEGIBLE * (_LEADING * (row - (len(lines) - 1) / 2) + CAP_HEIGHT / 2 - 0.04)
        spot, angle = ((at[0] + down, at[1]), -90) if upright else ((at[0], at[1] + down), 0)
        if isinstance(canvas, Picture):  # its floors are too dark to write on
            plate = Text(text, LEGIBLE, bold=bold).boxes(np.array([spot]) - turned((0, LEGIBLE * 0.3), angle), angle)[0]
            canvas.draw(plate, Style(PAPER, opacity=0.8))
        canvas.write(text, spot, LEGIBLE, colour=colour, bold=bold, anchor="middle", angle=angle, role="room-name")
