"""Universal VTT files as the floors of a site, with a note on each guess. Stairs are always guessed."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.site import OUTSIDE, Opening, Room, Site, floor_name
from ....constraints.limits import MOST_CORNERS, MOST_OUTLINE_POINTS, MOST_ROOMS
from ....constraints.words import counted, listed, printable
from ....geometry.shapes import Point
from ....geometry.squares import middle_of
from ...formats.document import Document
from .site_file import Cover, Imported, compass_point, looks_like_a_passage, named_rooms, some_of, too_many
from .vtt_lines import CRACK, DOORWAY, GRID, THICKEST, Drawing, read_drawings, thick_ends
from .vtt_rooms import NARROWEST_DOOR, STREET, Spaces, Way, find_spaces, find_ways, parts_of, stray_walls, with_windows

_PILLAR, _NARROWEST_SEALED_ROOM, _SMALLEST_WING = 4.2, 1.9, 16  # squares
_SMOOTHING = 0.02
_HALF_A_WALL = 0.06  # of one that stands within a room; any thinner, and sight would pass through it
_BELOW_GROUND = re.compile("basement|cellar", re.IGNORECASE)
_CLEAR_OF_DOORS = 1.5  # squares


def _floor_of(drawing: Drawing, level: int, numbers: Counter[str]) -> Imported:
    """Make a floor. `numbers` counts the ids that have been given, on this floor and others."""
    spaces = find_spaces(drawing)
    if not spaces.rooms:
        raise BadInput(f"{drawing.name}  this plan has no rooms: its walls and doors enclose no whole square.")
    if len(spaces.rooms) > 2 * MOST_ROOMS:
        raise too_many(drawing.name, "rooms", str(MOST_ROOMS))
    ways = find_ways(drawing, spaces)
    pillars, nooks = _pillars(drawing, spaces, ways), _nooks(spaces, ways)
    faces = {index: face for index, face in enumerate(spaces.rooms) if index not in pillars | nooks}
    ways = with_windows([way for way in ways if way.sides[1] in faces], level == 0)
    indoors, outdoors = stray_walls(drawing, list(faces.values()))
    screens = indoors.buffer(_HALF_A_WALL, cap_style="square", join_style="mitre")
    shapes = [_room_shape(face, screens, drawing.name) for face in faces.values()]
    rooms = dict(zip(faces, named_rooms(shapes, [*map(looks_like_a_passage, shapes)], level, numbers), strict=True))
    if level:
        titles = {index: room.title[:1].lower() + room.title[1:] for index, room in rooms.items()}
        rooms = {index: replace(rooms[index], name=f"{floor_name(level)} {title}") for index, title in titles.items()}
    cover = [piece for run in drawing.objects if (piece := _cover(run, list(rooms.values())))]

    bounds = shapely.total_bounds(spaces.rooms).tolist()
    narrow = [face for face in spaces.narrow if face.area >= 1 and not face.buffer(-CRACK).is_empty]
    solid = [*(spaces.rooms[index] for index in sorted(pillars)), *narrow]
    notes = [
        *_on_spaces("Taken for pillars or solid wall: {} with no door or no whole square", solid, bounds),
        *_on_spaces("Left out: {} leading nowhere from the street", [spaces.rooms[n] for n in sorted(nooks)], bounds),
        *_on_ways(ways, rooms),
        *_on_the_rest(drawing, ways, cover, outdoors),
    ]
    return Imported(Site(tuple(rooms.values()), tuple(_openings(ways, rooms, numbers))), notes, cover)


def _pillars(drawing: Drawing, spaces: Spaces, ways: list[Way]) -> set[int]:
    """Find the spaces with no way in that are solid: small ones, thin ones, and thick walls that end at a doorway."""
    joined, lines = {side for way in ways for side in way.sides}, shapely.MultiLineString([way.ends for way in ways])

    def is_solid(face: shapely.Polygon) -> bool:
        if face.area <= _PILLAR or sites.is_narrower(face, _NARROWEST_SEALED_ROOM):
            return True
        return sites.is_narrower(face, THICKEST) and any(end.adjoins(lines) for end in thick_ends(drawing, face))

    solid = {index for index, face in enumerate(spaces.rooms) if index not in joined and is_solid(face)}
    return solid if len(solid) < len(spaces.rooms) else set()


def _nooks(spaces: Spaces, ways: list[Way]) -> set[int]:
    """Find small rooms that only a guess closes, and that join no others: rubble, or a sliver of the next room."""
    parts = [(sum(spaces.rooms[index].area for index in part), part) for part in parts_of(ways)]
    largest = max([*(area for area, _ in parts), *(face.area for face in spaces.rooms)])
    roomy = {index for index, face in enumerate(spaces.rooms) if face.area >= _SMALLEST_WING}
    doorways = {way.sides[1] for way in ways if way.origin == "gap" and way.width <= DOORWAY}
    certain = {way.sides[1] for way in ways if way.origin == "portal"} | (roomy & doorways)
    entered = {way.sides[1] for way in ways if way.is_outer}
    small = [part for area, part in parts if area < min(largest, max(_SMALLEST_WING, largest / 8))]
    return {index for part in small if part & entered and not part & certain for index in part}


def _room_shape(face: shapely.Polygon, screens: BaseGeometry, name: str) -> shapely.Polygon:
    """Smooth a room, and cut out of it the walls that stand within it."""
    if shapely.get_num_coordinates(face) > 5 * MOST_CORNERS:
        raise too_many(name, "corners in one room", f"{MOST_CORNERS:,}")
    # Points along a straight wall go first, or one beside a corner might be kept in its place.
    smooth = face.simplify(GRID).simplify(_SMOOTHING)
    shape = _largest(smooth.difference(screens))
    shape = shape if sites.standing_room(shape) else _largest(smooth)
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
        kind = sites.WINDOW if way.is_window else sites.DOOR
        numbers[kind] += 1
        at = round(way.gap.at[0], 2), round(way.gap.at[1], 2)
        state = None if way.is_window else sites.CLOSED if way.closed else sites.OPEN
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
        ("one opening each", "group", "of portals that touch", [way for way in ways if way.leaves > 1]),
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


def vtt_site(documents: Sequence[Document]) -> Imported:
    """Read a site with a floor from each file."""
    stems = [Path(document.name).stem for document in documents]
    levels, numbers = _levels(stems), Counter[str]()
    rising = sorted(zip(levels, documents, strict=True), key=lambda pair: pair[0])
    drawings, share_a_frame = read_drawings([document for _, document in rising])
    floors = {level: _floor_of(each, level, numbers) for (level, _), each in zip(rising, drawings, strict=True)}
    rooms = tuple(room for floor in floors.values() for room in floor.site.rooms)
    site = Site(rooms, tuple(opening for floor in floors.values() for opening in floor.site.openings))
    cover = [piece for floor in floors.values() for piece in floor.cover]
    notes = [f"{floor_name(level)}. {note}" for level, floor in floors.items() for note in floor.notes]
    for below, above in pairwise(floors):
        if not (flights := _flights(site, below, above, cover)):
            first, second = (documents[levels.index(level)].name for level in (below, above))
            raise BadInput(
                f"{second}  has no room over a room of {first}, so no stairs can join them. Export each floor with "
                "the same corner of the building at the same place in its picture."
            )
        site = replace(site, openings=(*site.openings, *flights))
    if len(floors) == 1:
        return Imported(site, [*floors[0].notes, *_on_wings(site)], cover)
    order = (f"{printable(stem)[-18:]} as {level}" for level, stem in sorted(zip(levels, stems, strict=True)))
    where = some_of(site.room[way.between[0]].title for way in site.openings if way.kind == sites.STAIRS)
    stairs = f"The files have no stairs, so some were added, going up from: {where}."
    by = "where they lie on their map" if share_a_frame else "their pictures' north-west corners"
    stack = f"Floors, with 0 at street level: {listed(order)}."
    return Imported(site, [stack, f"They are lined up by {by}.", *notes, *_on_wings(site), stairs], cover)


def _on_wings(site: Site) -> list[str]:
    entered = {way.inner for way in site.openings if way.is_outer and way.kind != sites.WINDOW}
    wings = sum(not part.isdisjoint(entered) for part in site.parts)
    return [f"The rooms are in {wings} parts that join only through the street."] if wings > 1 else []


def _levels(stems: Sequence[str]) -> list[int]:
    """Number the floors: as their names do, if those count through 0; or else in order, with any cellar below."""
    shared = len(os.path.commonprefix(list(stems)))  # noqa: RUF071 - names, not folders
    typed = [re.match(r"-?\d{1,2}(?!\d)", stem[shared:]) for stem in stems]
    numbers = [int(match[0]) for match in typed if match]
    if 0 in numbers and sorted(numbers) == list(range(min(numbers), min(numbers) + len(stems))):
        return numbers
    cellars = [index for index, stem in enumerate(stems) if _BELOW_GROUND.search(stem)]
    cellars = cellars if len(cellars) < len(stems) else []
    others = [index for index in range(len(stems)) if index not in cellars]
    return [-1 - cellars.index(index) if index in cellars else others.index(index) for index in range(len(stems))]


def _flights(site: Site, below: int, above: int, cover: Sequence[Cover]) -> list[Opening]:
    """Add a flight wherever rooms lie over others that they do not yet join, in the pair that overlap most."""
    pairs = [
        (sorted(set(lower.squares).intersection(upper.squares)), lower, upper)
        for lower, upper in product(site.on_floor(below), site.on_floor(above))
        if lower.polygon.intersects(upper.polygon)
    ]
    flights: list[Opening] = []
    for squares, lower, upper in sorted(pairs, key=lambda pair: -len(pair[0])):
        blocked = shapely.union_all([piece.outline for piece in cover if piece.room in (lower.id, upper.id)])
        spots = [at for at in map(middle_of, squares) if not blocked.dwithin(shapely.Point(at), 0.5)]
        if flights and any(_is_walled_in(room, site) for room in (lower, upper)):
            continue  # a breach from the next room is a smaller guess than more stairs
        if spots and upper.id not in site.reached_from([lower.id]):
            at, angle = _stairwell(site, lower, upper, spots)
            number = sum(opening.kind == sites.STAIRS for opening in site.openings) + 1
            flights.append(Opening(f"s{number}", sites.STAIRS, (lower.id, upper.id), at, angle=angle))
            site = replace(site, openings=(*site.openings, flights[-1]))
    return flights


def _is_walled_in(room: Room, site: Site) -> bool:
    neighbours = [other for other in site.on_floor(room.floor) if other.polygon.dwithin(room.polygon, CRACK)]
    return len(neighbours) > 1 and not site.openings_of(room.id)


def _stairwell(site: Site, lower: Room, upper: Room, spots: list[Point]) -> tuple[Point, float]:
    """Pick a square and a direction for stairs: with floor at both ends, clear of doors, and along a wall."""
    taken, free = [way.at for room in (lower, upper) for way in site.openings_of(room.id)], set(spots)

    def merit(choice: tuple[Point, tuple[int, int]]) -> tuple[int, float, float]:
        (x, y), (dx, dy) = choice
        landings = ((x + dx, y + dy) in free) + ((x - dx, y - dy) in free)
        clear = min([_CLEAR_OF_DOORS, *(math.dist((x, y), at) for at in taken)])
        return landings, clear, -round(lower.polygon.boundary.distance(shapely.Point(x, y)), 1)

    at, (dx, _) = max(product(spots, ((0, 1), (1, 0))), key=merit)
    return at, 0.0 if dx else 90.0
