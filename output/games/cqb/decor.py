"""What makes a raid's plan a place: floors by sort of room, furniture, light and shade, and the street outside.

All of it is painted from `artwork.toml`, and varies only with what every viewer of a room knows. No rule reads it.
"""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import cycle, islice
from pathlib import Path
from random import Random

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import BARRICADE, COVER, LIGHT, Raid, RaidPiece
from ....constraints.games.cqb.site import DOOR, HATCH, WINDOW, Opening, Room, Site, inward_from
from ....geometry.shapes import Point, turned
from ...drawing.artwork import Brush, Frames, read_artwork
from ...drawing.palette import SHADE, Stroke, Style, areas_of, shaded
from ...pages.layout import Frame
from .symbols import LEAF, WIDEST_SWING, DrawnOpening

_BOOK = Path(__file__).with_name("artwork.toml")
_PAVEMENT, _SQUARES_A_PROP, _WALL_A_PROP, _OFF_THE_WALL = 1.25, 2, 2.8, 0.45


@lru_cache(maxsize=1024)
def find_drawing(key: str, *names: str) -> str | None:
    """Find the first drawing that lists, under this key, a word of the first name that has one."""
    listed = {name: drawing[key].split() for name, drawing in read_artwork(_BOOK).items() if key in drawing}
    wordings = (set(re.findall(r"\w+", name.lower())) for name in names)
    return next((name for words in wordings for name in listed if words.intersection(listed[name])), None)


def _brush(frame: Frame, name: str = "room", seed: str = "", rich: bool = True) -> Brush:
    return Brush(frame.scale, rich, seed, Random(seed).choice(read_artwork(_BOOK)[name]["colours"]), _BOOK)


def _floor_of(room: Room) -> str:
    """Name a room's floor. Where its name tells nothing, as in an imported plan, its id chooses one."""
    return find_drawing("rooms", room.title, *room.tags) or Random(room.id).choice(("room", "parlour", "stone-room"))


def floor_tint(room: Room, shade: float = 1.87) -> str:
    """Return the colour of a room's floor. The usual shade is a sheet's, which is nearly white."""
    return shaded(read_artwork(_BOOK)[_floor_of(room)]["colours"][0], shade)


def _frames(frame: Frame, spots: Sequence[tuple[Point, Point]], halves: Point) -> Frames:
    """Make a frame at each place, facing the way that is given with it."""
    middles, angles = [frame.point(at) for at, _ in spots], [-math.degrees(math.atan2(y, x)) for _, (x, y) in spots]
    return Frames(np.array(middles), np.tile(halves, (len(spots), 1)) * frame.scale, np.array(angles))


def _shadow(frame: Frame, body: BaseGeometry, reach: float, ground: BaseGeometry) -> Iterator[Stroke]:
    """Cast a soft shadow on some ground, all round a body and farther to the south-east."""
    for share in np.linspace(0.1, 1, 7):
        shade = translate(body, reach * share / 2, -reach * share / 2).buffer(reach * share, quad_segs=3)
        yield frame.placed(areas_of(shade.intersection(ground))), Style(SHADE, opacity=0.07)


def outside_strokes(site: Site, frame: Frame) -> Iterator[Stroke]:
    """Paint the street at dusk, with the roofs of any lower floors; or else the earth round a basement."""
    brush, floor, window = _brush(frame), frame.floor or 0, frame.ground
    if floor < site.ground_floor:
        yield from brush.paint("earth", frame.placed(window))
        return
    built = site.footprint(site.ground_floor)
    block = built.envelope.buffer(_PAVEMENT, quad_segs=6)
    paths = [shapely.Point(way.at).buffer(way.width + 2) for way in site.outer_openings if way.kind == DOOR]
    garden = built.envelope.buffer(0.4).difference(shapely.union_all([built.buffer(0.6, join_style="mitre"), *paths]))
    grounds = {"street": window.difference(block), "kerb": block, "pavement": block.buffer(-0.14).difference(built)}
    for name, ground in (grounds | {"garden": garden.buffer(-0.5).buffer(0.5, quad_segs=4)}).items():
        yield from brush.paint(name, frame.placed(areas_of(ground.intersection(window))))
    yield frame.placed(window), Style("#101c38", opacity=0.3 if floor == site.ground_floor else 0.55)
    for level in (level for level in site.floors if site.ground_floor <= level <= floor):
        yield from _shadow(frame, site.footprint(level), 0.6, window)
        if level < floor:
            yield from brush.paint("rooftop", frame.placed(site.footprint(level)))


def room_strokes(raid: Raid, frame: Frame) -> Iterator[Stroke]:
    """Paint the floor of each room with its props, light and shade. From the street, a building is its roof."""
    site, floor, window = raid.site, frame.floor or 0, frame.ground
    pieces = [piece for piece in raid.pieces if piece.at and site.floor_of(piece.room) == floor]
    solid = [piece.shape.polygon for piece in pieces if piece.kind in (COVER, BARRICADE)]
    ways = [way for way in site.openings_on(floor) if way.kind != WINDOW]
    clear = [shapely.Point(way.at).buffer(way.width / 2 + 0.3) if way.in_wall else way.flight for way in ways]
    taken = shapely.union_all([shapely.Polygon(), *solid, *clear])
    for room in site.on_floor(floor):
        name = "rooftop" if raid.outside_only else _floor_of(room)
        brush, area = _brush(frame, _floor_of(room), room.id), frame.placed(room.polygon)
        west, south, east, north = room.polygon.bounds
        yield from brush.paint(name, area, 0 if east - west >= north - south else 90)
        yield from _shadow(frame, room.polygon.boundary, 0.55, room.polygon)
        for way in site.openings_of(room.id) if not raid.outside_only else ():
            if way.kind == WINDOW and way.is_outer:
                shaft = _frames(frame, [(way.at, site.gap(way).inward)], (1.8, way.width / 2))
                yield from brush.paint("daylight", area, frames=shaft)
        number = min(len(room.squares) // _SQUARES_A_PROP, round(room.polygon.length / _WALL_A_PROP))
        props = islice(cycle(read_artwork(_BOOK)[name].get("props", "").split()), number)
        for prop, spot in zip(props, _free_spots(room, taken), strict=False):
            yield from brush.paint(prop, area, frames=_frames(frame, [spot], (0.33, 0.48)))
    yield from _shadow(frame, shapely.union_all([shapely.Polygon(), *solid]).buffer(-0.13), 0.2, window)
    for piece in pieces:
        if piece.kind == LIGHT and piece.at:
            lit = site.room[piece.room].polygon if piece.room in site.room else window.difference(site.footprint(floor))
            glow = _frames(frame, [(piece.at, (1, 0))], (2.4, 2.4))
            yield from _brush(frame).paint("floodlight", frame.placed(lit), frames=glow)


def _free_spots(room: Room, taken: BaseGeometry) -> Iterator[tuple[Point, Point]]:
    """Yield places along a room's walls that keep clear of each other and of what is taken, each with its way in."""
    steps = [(wall, step) for wall in room.walls for step in np.arange(0, math.dist(*wall) - 1.19, 0.4)]
    spots = [(shapely.LineString(wall).interpolate(step + 0.6), inward_from(*wall)) for wall, step in steps]
    for foot, (x, y) in Random(room.id).sample(spots, len(spots)):
        middle = translate(foot, x * _OFF_THE_WALL, y * _OFF_THE_WALL)
        if not taken.dwithin(middle, 0.46) and room.polygon.boundary.distance(middle) > _OFF_THE_WALL - 0.01:
            taken = shapely.GeometryCollection([taken, middle.buffer(0.5, quad_segs=2)])
            yield (middle.x, middle.y), (x, y)


def furniture_strokes(piece: RaidPiece, shape: BaseGeometry, site: Site, frame: Frame, rich: bool) -> list[Stroke]:
    """Paint heavy cover or a barricade on its shape. It turns its back to a wall, if one is near."""
    if piece.kind == BARRICADE:
        return _brush(frame).paint("raid-barricade", frame.placed(shape), -piece.angle) if rich else []
    name, (length, width) = find_drawing("cover", piece.name or "") or "cover", piece.form.extent.tolist()
    if room := site.room.get(piece.room or ""):
        name = find_drawing(f"{name}-in", room.title) or name
    is_deep = read_artwork(_BOOK)[name].get("deep", False)
    angle, depth = (piece.angle, length) if (length > width) == is_deep else (piece.angle + 90, width)
    front = shapely.Point(turned((depth / 2, 0), angle) + shape.centroid.coords[0])
    if room and room.polygon.boundary.dwithin(front, 0.2):
        angle += 180
    return _brush(frame, name, piece.id, rich).paint(name, frame.placed(shape), -angle)


def wall_strokes(frame: Frame, walls: BaseGeometry) -> list[Stroke]:
    """Paint walls for a mat."""
    return _brush(frame).paint("masonry", frame.placed(walls))


def opening_strokes(opening: Opening, drawn: DrawnOpening, site: Site, frame: Frame) -> list[Stroke]:
    """Paint a door, a window, a weak wall, stairs or a hatch for a mat. Stairs keep the arrow of the plan."""
    brush = _brush(frame)
    if not opening.in_wall:
        marks = drawn.strokes[2:] if opening.kind == HATCH else drawn.strokes[-2:]
        name = "trapdoor" if opening.kind == HATCH else "flight"
        strokes = brush.paint(name, frame.placed(opening.flight), -opening.angle)
        return strokes + [(frame.placed(mark), replace(style, opacity=0.7)) for mark, style in marks]
    (x, y), area = site.gap(opening).inward, frame.placed(drawn.cut)
    names = {WINDOW: ["glazing"], sites.BREACH: ["weak-wall"]}.get(opening.kind, [])
    if opening.kind == DOOR and opening.state != sites.OPEN:
        names = ["door-rolling" if opening.width > WIDEST_SWING else "door-shut"]
    names += [f"door-{opening.state}"] if opening.state in (sites.LOCKED, sites.SEALED) else []
    angle = -math.degrees(math.atan2(y, x))
    strokes = [one for name in names or ["threshold"] for one in brush.paint(name, area, angle)]
    leaves = [frame.placed(line.buffer(0.06, cap_style="flat")) for line, style in drawn.strokes if style is LEAF]
    return strokes + [one for leaf in leaves for one in brush.paint("leaf", leaf)]
