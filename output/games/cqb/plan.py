"""The plan of each floor, all at one scale, with its rooms' names and the retreat routes."""

import math
from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import pairwise, product

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import OBJECTIVE, OVERWATCH, Raid, RaidPiece, Route, shut_to_defenders
from ....constraints.games.cqb.site import DOOR, PRIORITY, TRAP, Opening, Room, Site, floor_name
from ....constraints.games.cqb.views import RaidView
from ....geometry.shapes import Point
from ....geometry.squares import column_name, middle_of, square_of, walks
from ...drawing.canvas import CAP_HEIGHT, Canvas, shorten_middle, width_of
from ...drawing.labels import LEGIBLE, Labels, Text
from ...drawing.palette import ALARM, GRID, INK, PAPER, SOFT_INK, Stroke, Style, grid_lines
from ...export.scene import LABELS, LAYERS, LINES, TOKENS, ZONES, Picture
from ...pages.layout import NAMES, Frame
from . import decor, symbols
from .symbols import BLUE, GREEN, DrawnOpening, Token, token_of
from .wording import square_of_way

FloorBounds = tuple[int, int, int, int]  # the squares that are shown: west, south, east and north

_FARTHEST = 12  # squares beyond the street, for a stray piece to be shown

_LAYER_OF = {kinds.EXTRACTION: ZONES}  # any other piece that moves is on the layer of tokens
_STREET = "#eef0ee"
_POSTURES = {
    sites.ANCHOR: ("#f6d3d0", ALARM),
    sites.WATCH: ("#fde6c4", "#8a4600"),
    sites.FALLBACK: ("#dcefe6", GREEN),
    TRAP: ("#fff8cf", "#6b5a00"),
}
_SMALLEST_TEXT = 1.1


def windows_of(raid: Raid) -> dict[int, FloorBounds]:
    """Return what is drawn of each floor: the ground floor with its street, the others with a square all round."""
    site, windows = raid.site, {}
    near = shapely.box(*site.bounds).buffer(_FARTHEST, join_style="mitre")
    for floor in site.floors:
        shown = [room.polygon.envelope.buffer(1, join_style="mitre") for room in site.on_floor(floor)]
        shown += [shapely.box(*site.bounds)] if floor == site.ground_floor else []
        pieces = [piece.shape.polygon for piece in raid.pieces if piece.at and site.floor_of(piece.room) == floor]
        west, south, east, north = shapely.total_bounds([*shown, *filter(near.covers, pieces)]).tolist()
        windows[floor] = *square_of((west + 0.01, south + 0.01)), math.ceil(east - 0.01), math.ceil(north - 0.01)
    return windows


def draw_floor(canvas: Canvas, view: RaidView, frame: Frame) -> list[Room]:
    """Draw one floor from the ground up, and return the rooms that are too small for their names."""
    site, floor = view.raid.site, frame.floor or 0
    outside = Style(_STREET if floor == site.ground_floor else PAPER, "#aaaaaa", 0.15)
    canvas.draw(frame.box.outline, outside, "board")
    canvas.draw_all([(frame.placed(room.polygon), Style(_tint(room, site))) for room in site.on_floor(floor)], "room")
    if view.to_do and floor in view.to_do.due.regions:
        canvas.draw(frame.placed(view.to_do.due.regions[floor]), symbols.LEGAL_GROUND, "legal")
    _draw_grid(canvas, view.raid, frame)
    return _draw_contents(canvas, view, frame, pieces_in(view.raid, frame), LAYERS)


def paint_mat(view: RaidView, floor: int, window: FloorBounds, layers: Collection[str]) -> Picture:
    """Draw one floor to play on, with these layers over its ground, walls and furniture. Figures are always drawn."""
    picture = Picture(window, floor=floor)
    raid, frame, pieces = view.raid, picture.frame, pieces_in(view.raid, picture.frame)
    picture.draw_all(decor.outside_strokes(raid.site, frame))
    picture.draw_all(decor.room_strokes(raid, frame))
    if LINES in layers:
        picture.draw_grid()
    for piece in pieces if ZONES in layers and TOKENS not in layers else ():
        if piece.at and piece.kind == OBJECTIVE:
            picture.mark_start(piece.at)
    always = kinds.COVER, kinds.BARRICADE, kinds.MODEL, kinds.CIVILIAN
    shown = [piece for piece in pieces if piece.kind in always or _LAYER_OF.get(piece.kind, TOKENS) in layers]
    _draw_contents(picture, view, frame, shown, layers)
    return picture


def pieces_in(raid: Raid, frame: Frame) -> list[RaidPiece]:
    """List the pieces that the plan of a floor shows."""
    near = frame.ground.buffer(0.1)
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
    walls = symbols.walls_of(raid.site, floor, [(way, drawn.cut) for way, drawn in openings if way.in_wall])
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


def _draw_grid(canvas: Canvas, raid: Raid, frame: Frame) -> None:
    west, south, east, north = map(round, frame.ground.bounds)
    box, (first_column, first_row, _, _) = frame.box, raid.site.bounds
    lines = grid_lines(frame.ground, range(west + 1, east), range(south + 1, north))
    canvas.draw(frame.placed(lines), Style(None, GRID, 0.1, opacity=0.35), "grid")
    size = LEGIBLE
    every = math.ceil(width_of(column_name(max(east - first_column - 1, 0)), size) * 0.9 / frame.scale)
    for x in range(max(west, first_column), east, every):
        at = frame.point((x + 0.5, 0))[0], box.top - 0.9
        canvas.write(column_name(x - first_column), at, size, colour=SOFT_INK, anchor="middle", role="ruler")
    for y in range(max(south, first_row), north, math.ceil(size / frame.scale)):
        at = box.left - 0.7, frame.point((0, y + 0.5))[1] + size * CAP_HEIGHT / 2
        canvas.write(str(y - first_row + 1), at, size, colour=SOFT_INK, anchor="end", role="ruler")
    caption = shorten_middle(floor_name(frame.floor or 0), 3.2, box.width + NAMES, bold=True)
    canvas.write(caption, (box.left, box.top - NAMES - 0.6), 3.2, bold=True, role="floor")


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
                yield from (("retreat", stroke) for stroke in symbols.arrow(points, 0.55, symbols.RETREAT))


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
    labels, unnamed = Labels(frame.box.outline), []
    thin = shapely.union_all(shapely.buffer(lines, 0.05, quad_segs=1))
    plate = PAPER if isinstance(canvas, Picture) else None  # a mat's floors are too dark to write on
    for number, room in enumerate(raid.site.rooms, 1):
        if room.floor != frame.floor:
            continue
        free, aim = room.polygon.difference(solid), shapely.Point(frame.point(room.middle))
        grounds = [*map(frame.placed, [free.difference(thin), free] if thin.intersects(free) else [free])]
        bare = Text(str(number), LEGIBLE, bold=False, plate=plate, role="room-name", is_stacked=True)
        for rank, texts in enumerate(_wordings(room, bare)):
            unnamed += [room] if rank == 1 else []  # its name found no room
            tries = product(grounds, (0.0, -90.0), texts)
            if any(labels.inside(text, ground, [], [angle], aim) for ground, angle, text in tries):
                break
        else:
            # Too narrow or too full: the number goes on a plate of its own, where it hides least.
            middle = shapely.get_coordinates(shapely.maximum_inscribed_circle([frame.placed(free or room.polygon)]))[:1]
            labels.put(replace(bare, plate=_tint(room, raid.site)), middle[0], 0.0, bare.boxes(middle, snug=True)[0])
    labels.draw(canvas)
    return unnamed


def _wordings(room: Room, bare: Text) -> Iterator[list[Text]]:
    """Yield a room's labels from the fullest to its `bare` number, each in the ways that it breaks into lines."""
    marks = [(room.posture.upper(), _POSTURES[room.posture][1])] if room.posture else []
    marks += [(PRIORITY.upper(), BLUE.fill)] if PRIORITY in room.tags else []
    marks += [(room.status, INK)] if room.status and room.status != sites.CONCEALED else []
    flags = [replace(bare, words=words, colour=colour, bold=True) for words, colour in marks]

    def flagged(first: str, *rest: str) -> Text:
        return replace(bare, words=first, more=(*(replace(bare, words=line) for line in rest), *flags))

    number, words = bare.words, room.title.split()
    cuts = sorted(range(1, len(words)), key=lambda cut: abs(len(" ".join(words[:cut])) - len(room.title) / 2))[:1]
    breaks = [[room.title], *([" ".join(words[:cut]), " ".join(words[cut:])] for cut in cuts)]
    yield [text for one, *rest in breaks for text in (flagged(f"{number} {one}", *rest), flagged(number, one, *rest))]
    if flags:
        yield [flagged(number), *([replace(flags[0], words=f"{number} {flags[0].words}")] if len(flags) == 1 else [])]
    yield [bare]


def _retreat_lines(raid: Raid, route: Route) -> Iterator[tuple[int, list[Point]]]:
    """Yield a retreat's lines, each with its floor. A route with a gap in it is drawn as far as the gap."""
    site = raid.site
    if len(route) < 2 or route[0] not in site.room:
        return
    watchers = [raid.holder(piece).at for piece in raid.in_room(route[0]) if OVERWATCH in piece.tags]
    points = [next(filter(None, watchers), None) or site.room[route[0]].somewhere]
    floor, shut = site.floor_of(route[0]), shut_to_defenders(site, raid.pieces)
    for here, there in pairwise(route):
        if there not in site.room or not (ways := [way for way in site.openings_of(here) if there in way.between]):
            break
        opening = min(ways, key=lambda way: way.id in shut)
        points += _walk(site.room[here], points[-1], site.threshold(opening, here))
        if opening.in_wall:
            points.append(site.threshold(opening, there))
        else:
            yield floor, [*points, opening.at]
            floor, points = site.floor_of(there), [opening.at, site.threshold(opening, there)]
    yield floor, points


def _walk(room: Room, start: Point, end: Point) -> list[Point]:
    """Find a way between two points round the room's corners: each leg to the square in sight nearest the end."""
    if room.sees(start, end):
        return [end]
    points, ahead = [start], [end, *map(middle_of, walks([square_of(end)], room.squares, 4))]
    while ahead:
        seen = next((index for index, point in enumerate(ahead) if room.sees(points[-1], point)), 0)
        points, ahead = [*points, ahead[seen]], ahead[:seen]
    return points[1:]
