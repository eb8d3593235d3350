"""All that the defenders put on the table for everyone to see. Laid before any secret is rolled, it tells none."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from random import Random

from shapely import Point

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import RouteStep, doorway, usual_ways_in
from ....constraints.games.cqb.scenario import HOSTILE, Mission
from ....constraints.games.cqb.site import Opening, Room, Site
from ....constraints.games.cqb.site_graph import SiteGraph
from ....geometry.squares import Square, middle_of, square_of
from .floorspace import Floorspace

_DEEP_ROOMS = 3  # the response cannot tell which of them is the Anchor
_LEAST_SQUARES, _FEWEST_FOR_A_STAKE = 8, 4  # free squares: for a good deep room, and for any
_SPREAD = 5.0
_HALL = 36  # squares: a room this large looks abandoned with no marker in it
_ON_THE_WAY = 2


class Crowded(Exception):
    """The site has no square left for a piece that is needed."""


@dataclass(frozen=True)
class Ways:
    """The rooms that could be the Anchor, each with the share of its attackers who would take each step."""

    graph: SiteGraph
    traffic: dict[str, dict[RouteStep, float]]

    @classmethod
    def to(cls, site: Site, deep: list[str]) -> "Ways":
        graph = SiteGraph(site, usual_ways_in(site))
        return cls(graph, {room: graph.traffic(room) for room in deep})

    @property
    def deep(self) -> list[str]:
        return list(self.traffic)

    def busiest(self, dice: Random) -> list[RouteStep]:
        """Order the steps on the ways to any of the deep rooms, the busiest first."""
        totals = sum((Counter(steps) for steps in self.traffic.values()), Counter[RouteStep]())
        return sorted(totals, key=lambda step: -totals[step] * dice.uniform(0.4, 1))


def deep_rooms(space: Floorspace, dice: Random, pinned: str | None = None) -> list[str]:
    """Pick the rooms that could be the Anchor, in no order that tells which of them is `pinned`."""
    graph = SiteGraph(space.site, usual_ways_in(space.site))
    doors = graph.doors_deep()
    rooms = [room for room in space.site.rooms if space.free(room)]
    if not rooms:
        raise Crowded

    luck = {room.id: dice.random() for room in rooms}
    squares = {floor: sum(len(room.squares) for room in space.site.on_floor(floor)) for floor in space.site.floors}
    shares = {floor: number / sum(squares.values()) for floor, number in squares.items()}
    chosen: list[str] = []

    def merit(room: Room) -> tuple[bool, bool, bool, float]:
        fit = len(space.free(room)) >= _LEAST_SQUARES and not {sites.PASSAGE, sites.CLOSET}.intersection(room.tags)
        depth = graph.depth[room.id] + doors[room.id] / 2 + (sites.SECURE in room.tags)
        next_door = any(graph.rooms.has_edge(room.id, other) for other in chosen)
        # A floor gets its share of the deep rooms, or a small top floor would hold the whole ambush.
        crowding = sum(space.site.floor_of(other) == room.floor for other in chosen) * (1 - shares[room.floor])
        holds_the_stake = len(space.free(room)) >= _FEWEST_FOR_A_STAKE
        return holds_the_stake, doors[room.id] > 1, fit, depth + luck[room.id] - 1.5 * next_door - _SPREAD * crowding

    suited = [room for room in rooms if room.suits(sites.ANCHOR)] or rooms
    for _ in range(min(_DEEP_ROOMS, max(len(rooms) // 2, 1), len(suited))):
        chosen.append(max((room for room in suited if room.id not in chosen), key=merit).id)
    return chosen if pinned in (None, *chosen) else dice.sample([*chosen[:-1], pinned], len(chosen))


def with_keycard_doors(site: Site, ways: Ways, number: int, dice: Random) -> Site:
    """Seal doors with keycards on the way to a deep room. A door that has a way round it is preferred."""
    busy = [opening for opening, _ in ways.busiest(dice)]
    only_ways = ways.graph.only_ways()
    doors = [opening for opening in dict.fromkeys([*busy, *site.openings]) if opening.kind == sites.DOOR]
    doors.sort(key=lambda door: (sites.KEYCARD not in door.tags, door.is_outer, door.id in only_ways))
    tags = {door.id: tuple(dict.fromkeys((*door.tags, sites.KEYCARD))) for door in doors[:number]}
    openings = (replace(way, state=sites.SEALED, tags=tags[way.id]) if way.id in tags else way for way in site.openings)
    return replace(site, openings=tuple(openings))


def sheltered_square(space: Floorspace, room: Room, dice: Random) -> Square:
    """Pick a square by a wall, apart from what is there already, and back from the doors but in sight of one."""
    others = [piece.at for piece in space.pieces if piece.room == room.id and piece.at and piece.form.diameter]
    doors = [opening.at for opening in space.site.openings_of(room.id) if opening.kind == sites.DOOR]

    def merit(square: Square) -> float:
        at = middle_of(square)
        apart = min((math.dist(at, other) for other in (*others, *doors)), default=3)
        in_sight = any(room.sees(at, door) for door in doors)
        return min(space.walls_round(room, square), 1) + 0.6 * min(apart, 3) + in_sight + 1.5 * dice.random()

    squares = space.free(room) or space.vacant(room)
    return max(dice.sample(squares, min(len(squares), 12)), key=merit)


def _put_in(space: Floorspace, kind: str, wanted: list[str], dice: Random, **keys: object) -> None:
    """Put a piece in the first of these rooms that has a free square, or else in any room."""
    site = space.site
    rooms = [*(site.room[room] for room in wanted), *dice.sample(site.rooms, len(site.rooms))]
    if not (room := next(chain(filter(space.free, rooms), filter(space.vacant, rooms)), None)):
        raise Crowded
    space.stand(kind, room.id, sheltered_square(space, room, dice), **keys)


def place_stakes(space: Floorspace, ways: Ways, mission: Mission, dice: Random) -> None:
    """Place evidence round the deep rooms, and objectives and bystanders elsewhere, to pull the squad apart."""
    deep = dice.sample(ways.deep, len(ways.deep))
    for index, name in enumerate(mission.evidence[len(space.of_kind(kinds.EVIDENCE)) :]):
        _put_in(space, kinds.EVIDENCE, deep[index % len(deep) :], dice, name=name)
    others = [room.id for room in space.site.rooms if room.id not in deep and sites.CLOSET not in room.tags]
    for name in mission.objectives[len(space.of_kind(kinds.OBJECTIVE)) :]:
        _put_in(space, kinds.OBJECTIVE, dice.sample(others, len(others)), dice, name=name)
    for _ in range(mission.open_civilians - len(space.of_kind(kinds.CIVILIAN))):
        _put_in(space, kinds.CIVILIAN, dice.sample(others, len(others)), dice)


def _any_steps(space: Floorspace, ways: Ways, dice: Random) -> list[RouteStep]:
    """List every step into a room, the busy ones first."""
    others = [(opening, opening.inner) for opening in space.site.openings]
    return list(dict.fromkeys([*ways.busiest(dice), *dice.sample(others, len(others))]))


def place_barricades(space: Floorspace, ways: Ways, number: int, dice: Random) -> None:
    """Place barricades behind doors. The defenders would rather not shut themselves in."""
    site, only_ways = space.site, ways.graph.only_ways()
    steps = _any_steps(space, ways, dice)
    steps.sort(key=lambda step: (step[0].kind != sites.DOOR or step[0].state == sites.SEALED, step[0].id in only_ways))
    for opening, name in steps:
        room, built = site.room[name], space.of_kind(kinds.BARRICADE)
        if len(built) >= number:
            return
        squares, is_barred = doorway(site, opening, name), any(other.covers == opening.id for other in built)
        if opening.in_wall and not is_barred and set(squares) <= set(space.vacant(room)):
            (west, east), (south, north) = ((min(side), max(side) + 1) for side in zip(*squares, strict=True))
            if (east - west) * (north - south) > len(squares):  # a door on the slant
                (west, south), (east, north) = squares[0], (squares[0][0] + 1, squares[0][1] + 1)
            at, size = ((west + east) / 2, (south + north) / 2), (float(east - west), float(north - south))
            space.new(kinds.BARRICADE, size, room=name, at=at, covers=opening.id)


def place_cameras(space: Floorspace, ways: Ways, number: int, dice: Random) -> None:
    """Place cameras, each with a lane to an opening: from beside it in the street, or from a far corner indoors."""
    steps = sorted(_any_steps(space, ways, dice), key=lambda step: step[1] in ways.deep)
    first_in_room = {name: opening for opening, name in reversed(steps)}
    for opening, name in sorted(steps, key=lambda step: first_in_room[step[1]] is not step[0]):
        room, placed = space.site.room[name], space.of_kind(kinds.CAMERA)
        if len(placed) >= number:
            return
        if opening.id in [camera.covers for camera in placed]:
            continue
        if opening.is_outer and opening.in_wall and (square := _in_the_street(space, opening, 1.5)):
            space.stand(kinds.CAMERA, sites.OUTSIDE, square, covers=opening.id)
        elif squares := [square for square in space.free(room) if room.sees(middle_of(square), opening.at)]:
            square = max(squares, key=lambda s: space.walls_round(room, s) - abs(math.dist(s, opening.at) - 5) / 4)
            space.stand(kinds.CAMERA, name, square, covers=opening.id)


def place_lights(space: Floorspace, dice: Random) -> None:
    """Put lights in the street, by outer doors."""
    doors = [opening for opening in space.site.openings if opening.is_outer and opening.kind == sites.DOOR]
    for door in dice.sample(doors, min(len(doors), 2))[len(space.of_kind(kinds.LIGHT)) :]:
        if square := _in_the_street(space, door, 0.5):
            space.stand(kinds.LIGHT, sites.OUTSIDE, square)


def _in_the_street(space: Floorspace, opening: Opening, along: float) -> Square | None:
    site = space.site
    floor, gap = site.ground_floor, site.gap(opening)
    if site.floor_of(opening.inner) != floor:
        return None
    squares = [square_of(gap.point(way * (opening.width / 2 + along), -0.5 - (along > 1))) for way in (1, -1)]
    clear = [square for square in squares if (floor, square) not in space.taken | space.doorways]
    return next((square for square in clear if site.footprint(floor).distance(Point(middle_of(square))) > 0.4), None)


def place_sentries(space: Floorspace, ways: Ways, number: int, dice: Random) -> None:
    """Place sentries just inside the ways in."""
    steps = sorted(ways.busiest(dice), key=lambda step: not step[0].in_wall)
    rooms = list(dict.fromkeys(room for opening, room in steps if opening.is_outer))
    for index in range(number):
        _put_in(space, kinds.MODEL, rooms[index:], dice, side=HOSTILE, profile=kinds.WEAK)


def place_markers(space: Floorspace, ways: Ways, number: int, each_deep: int, dice: Random) -> None:
    """Place markers until there are `number`, and at least one in a deep room."""
    there = [marker.room or "" for marker in space.of_kind(kinds.MARKER)]
    planned = less_one_each(rooms_to_mark(space, ways, each_deep, dice), there)
    for index in range(max(number - len(there), set(there).isdisjoint(ways.deep))):
        _put_in(space, kinds.MARKER, planned[index : index + 1] or emptiest_room(space, dice), dice)


def less_one_each(rooms: Sequence[str], marked: Sequence[str | None]) -> list[str]:
    """Strike a room off a list once for each time that it is `marked`, from the front."""
    left = list(rooms)
    for room in marked:
        if room in left:
            left.remove(room)
    return left


def rooms_to_mark(space: Floorspace, ways: Ways, each_deep: int, dice: Random) -> list[str]:
    """List a room for each marker that has a purpose, the most needed first.

    Every deep room gets the same number, so that any of them could be the Anchor.
    """
    by_size = sorted(space.site.rooms, key=lambda room: -len(room.squares))
    halls = [room.id for room in by_size if len(room.squares) >= _HALL]
    busy = [room for room in dict.fromkeys(room for _, room in ways.busiest(dice)) if room not in ways.deep]
    busy = [room for room in busy if space.site.room[room].suits(sites.WATCH)]
    others = [room for room in dict.fromkeys([*busy[:_ON_THE_WAY], *halls]) if room not in ways.deep]
    return [*ways.deep, *others[:_ON_THE_WAY], *ways.deep * (each_deep - 1), *others[_ON_THE_WAY:]]


def emptiest_room(space: Floorspace, dice: Random) -> list[str]:
    """Draw a room on the floor that has most ground to each marker, a large and empty one for choice."""
    markers = Counter(marker.room for marker in space.of_kind(kinds.MARKER))

    def squares_to_a_marker(rooms: Sequence[Room]) -> float:
        return sum(len(space.free(room)) for room in rooms) / (0.5 + sum(markers[room.id] for room in rooms))

    rooms = max(map(space.site.on_floor, space.site.floors), key=squares_to_a_marker)
    weights = [len(space.free(room)) / (1 + markers[room.id]) ** 3 for room in rooms]
    return dice.choices([room.id for room in rooms], weights) if any(weights) else []
