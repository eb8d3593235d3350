"""One Universal VTT drawing as a floor: its rooms, openings and cover, with a note on each guess."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from .....constraints.errors import BadInput
from .....constraints.games.cqb.site import (
    CLOSED,
    DOOR,
    OPEN,
    OUTSIDE,
    WINDOW,
    Opening,
    Room,
    floor_name,
    standing_room,
)
from .....constraints.schema import MOST_OUTLINE_POINTS
from .....constraints.words import counted
from .....geometry.shapes import Point
from ..plan_import import Cover, compass_point, named_rooms, some_of, too_many
from ..site_file import MOST_CORNERS, MOST_ROOMS
from .read import CRACK, GRID, Drawing
from .spaces import STREET, Spaces, find_spaces, stray_walls
from .ways import NARROWEST_DOOR, Way, find_ways, parts_of, with_windows

_PILLAR, _SMALLEST_WING = 4.2, 16  # squares
_SMOOTHING = 0.02
_HALF_A_WALL = 0.06  # of one that stands within a room; any thinner, and sight would pass through it


@dataclass(frozen=True)
class Floor:
    rooms: list[Room]
    openings: list[Opening]
    cover: list[Cover]
    notes: list[str]


def floor_of(drawing: Drawing, level: int, numbers: Counter[str]) -> Floor:
    """Make a floor. `numbers` counts the ids that have been given, on this floor and others."""
    spaces = find_spaces(drawing)
    if not spaces.rooms:
        raise BadInput(f"{drawing.name}  this plan has no rooms: its walls and doors enclose no whole square.")
    if len(spaces.rooms) > 2 * MOST_ROOMS:
        raise too_many(drawing.name, "rooms", str(MOST_ROOMS))
    ways = find_ways(drawing, spaces)
    pillars, nooks = _pillars(spaces, ways), _nooks(spaces, ways)
    faces = {index: face for index, face in enumerate(spaces.rooms) if index not in pillars | nooks}
    ways = with_windows([way for way in ways if way.sides[1] in faces], level == 0)
    indoors, outdoors = stray_walls(drawing, list(faces.values()))
    screens = indoors.buffer(_HALF_A_WALL, cap_style="square", join_style="mitre")
    shapes = [_room_shape(face, screens, drawing.name) for face in faces.values()]
    rooms = dict(zip(faces, named_rooms(shapes, level, numbers), strict=True))
    if level:
        rooms = {
            index: replace(room, name=f"{floor_name(level)} {_lower(room.title)}") for index, room in rooms.items()
        }
    cover = [piece for run in drawing.objects if (piece := _cover(run, list(rooms.values())))]

    bounds = shapely.total_bounds(spaces.rooms).tolist()
    narrow = [face for face in spaces.narrow if face.area >= 1 and not face.buffer(-CRACK).is_empty]
    solid = [*(spaces.rooms[index] for index in sorted(pillars)), *narrow]
    notes = [
        *_on_spaces("Taken for pillars or solid wall: {} with no door or no whole square", solid, bounds),
        *_on_spaces(
            "Left out: {} leading nowhere from the street", [spaces.rooms[index] for index in sorted(nooks)], bounds
        ),
        *_on_ways(ways, rooms),
        *_on_the_rest(drawing, ways, cover, outdoors),
    ]
    return Floor(list(rooms.values()), list(_openings(ways, rooms, numbers)), cover, notes)


def _lower(title: str) -> str:
    return title[:1].lower() + title[1:]


def _pillars(spaces: Spaces, ways: list[Way]) -> set[int]:
    joined = {side for way in ways for side in way.sides}
    small = {index for index, face in enumerate(spaces.rooms) if index not in joined and face.area <= _PILLAR}
    return small if len(small) < len(spaces.rooms) else set()


def _nooks(spaces: Spaces, ways: list[Way]) -> set[int]:
    """Find small rooms that only a guess closes, and that join no others: rubble, or a sliver of the next room."""
    parts = [(sum(spaces.rooms[index].area for index in part), part) for part in parts_of(ways)]
    largest = max([*(area for area, _ in parts), *(face.area for face in spaces.rooms)])
    with_portals = {way.sides[1] for way in ways if way.origin == "portal"}
    small = [part for area, part in parts if area < min(largest, max(_SMALLEST_WING, largest / 8))]
    return {index for part in small if part.isdisjoint(with_portals) for index in part}


def _room_shape(face: shapely.Polygon, screens: BaseGeometry, name: str) -> shapely.Polygon:
    """Smooth a room, and cut out of it the walls that stand within it."""
    if shapely.get_num_coordinates(face) > 5 * MOST_CORNERS:
        raise too_many(name, "corners in one room", f"{MOST_CORNERS:,}")
    # Points along a straight wall go first, or one beside a corner might be kept in its place.
    smooth = face.simplify(GRID).simplify(_SMOOTHING)
    shape = _largest(smooth.difference(screens))
    shape = shape if standing_room(shape) else _largest(smooth)
    holes = [ring for ring in shape.interiors if shapely.Polygon(ring).area >= 0.03]
    if max(len(ring.coords) - 1 for ring in (shape.exterior, *holes)) > MOST_CORNERS:
        raise too_many(name, "corners in one room", f"{MOST_CORNERS:,}")
    if len(holes) > MOST_ROOMS:
        raise too_many(name, "pillars in one room", str(MOST_ROOMS))
    return shapely.Polygon(shape.exterior, holes)


def _largest(area: BaseGeometry) -> shapely.Polygon:
    parts = shapely.get_parts(shapely.set_precision(area, 0.01))
    return max(parts, key=lambda part: part.area, default=shapely.Polygon())


def _cover(run: list[Point], rooms: list[Room]) -> Cover | None:
    """Make an object's outline into cover, in the room that holds most of it."""
    line = shapely.LineString(run)
    outline = shapely.make_valid(shapely.Polygon(run)).buffer(0) if len(run) > 2 else shapely.Polygon()
    outline = outline if outline.area >= 0.05 else line.buffer(0.15, cap_style="flat", join_style="mitre")
    room = max(rooms, key=lambda room: room.polygon.intersection(outline).area)
    part = _largest(room.polygon.intersection(outline).simplify(_SMOOTHING))
    if part.area < 0.05:
        return None
    fits = len(part.exterior.coords) <= MOST_OUTLINE_POINTS
    return Cover(room.id, shapely.Polygon(part.exterior) if fits else _largest(part.minimum_rotated_rectangle))


def _openings(ways: list[Way], rooms: dict[int, Room], numbers: Counter[str]) -> Iterator[Opening]:
    for way in ways:
        first, second = (OUTSIDE if side == STREET else rooms[side].id for side in way.sides)
        kind = WINDOW if way.is_window else DOOR
        numbers[kind] += 1
        (x0, y0), (x1, y1) = way.ends
        at = round((x0 + x1) / 2, 2), round((y0 + y1) / 2, 2)
        state = None if way.is_window else CLOSED if way.closed else OPEN
        width = round(way.width, 1 if way.origin == "edge" else 2)
        yield Opening(f"{kind[0]}{numbers[kind]}", kind, (first, second), at, state, width)


def _on_spaces(sentence: str, faces: Sequence[shapely.Polygon], bounds: list[float]) -> Iterator[str]:
    if faces:
        where = some_of(compass_point(face, bounds) for face in faces)
        yield f"{sentence.format(counted(len(faces), 'small space'))}, in the {where}."


def _on_ways(ways: list[Way], rooms: dict[int, Room]) -> Iterator[str]:
    doors = [way for way in ways if way.origin == "portal" and not way.is_window]
    guesses = [
        ("open doors", "gap", "in the walls", [way for way in ways if way.origin == "gap"]),
        ("open doors", "way", "off the picture's edge", [way for way in ways if way.origin == "edge"]),
        ("windows", "portal", "too narrow for a door, or see-through", [way for way in ways if way.is_window]),
        ("open doors", "portal", "that light passes through", [way for way in doors if not way.closed]),
        ("doors", "narrow portal", "with no way round", [way for way in doors if way.width < NARROWEST_DOOR]),
        ("double doors", "row", "of portals that touch", [way for way in doors if way.leaves > 1]),
    ]
    for taken_for, noun, which, found in guesses:
        if found:
            where = some_of(rooms[way.sides[1]].title for way in found)
            yield f"Taken for {taken_for}: {counted(len(found), noun)} {which} ({where})."


def _on_the_rest(drawing: Drawing, ways: list[Way], cover: list[Cover], outdoors: BaseGeometry) -> Iterator[str]:
    if cover:
        yield f"Taken for cover: {counted(len(cover), 'object')} drawn as blocking sight."
    unused = len(drawing.portals) - sum(way.leaves for way in ways if way.origin == "portal")
    objects = len(drawing.objects) - len(cover)
    left_out = [
        (not drawing.beyond.is_empty, "the walls beyond the picture's edge"),
        (outdoors.length > CRACK, "walls in the street that enclose no room"),
        (unused, f"{counted(unused, 'portal')} not between two places"),
        (objects, f"{counted(objects, 'object')} in no room, or very small"),
    ]
    if things := [words for found, words in left_out if found]:
        yield f"Left out: {'; '.join(things)}."
