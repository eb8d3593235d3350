"""Which squares of a site are free as pieces go down, the heavy cover that suits each room, and where traps belong."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import pairwise, product
from random import Random
from typing import Any

from ....constraints.games.cqb.raid import COVER, EVIDENCE, HOSTAGE, Raid, RaidPiece, RouteStep, doorway, squares_under
from ....constraints.games.cqb.scenario import Cover
from ....constraints.games.cqb.site import ANCHOR, DOOR, OUTSIDE, WINDOW, Room, Site
from ....constraints.grouping import grouped
from ....constraints.model.game import Game
from ....constraints.words import capitalised
from ....geometry.shapes import Point
from ....geometry.squares import Square, middle_of, square_of
from ....geometry.tape import TAPES
from .building import STEPS, beside, patches

UNNAMED = "\n"  # starts the id of a new piece until it gets its own; no typed id can hold it
_MOST_IN_ROWS = 8  # more would be slow to draw on a mat
_LEAST_FREE = 0.45
_SHARE_EACH = 5  # a room has this many times the ground of each piece, where it has several

_Plot = tuple[Square, Square]  # its south-west square and its size


class Floorspace:
    def __init__(self, site: Site, game: Game, measures: Mapping[str, float], pieces: Iterable[RaidPiece] = ()) -> None:
        self.site, self._game, self._measures = site, game, measures
        self.pieces: list[RaidPiece] = []
        self.taken: set[tuple[int, Square]] = set()
        self.doorways = {
            (site.floor_of(room), square)
            for opening in site.openings
            if opening.kind != WINDOW
            for room in opening.between
            if opening.in_wall or room in site.room
            for square in doorway(site, opening, room)
        }
        for piece in pieces:
            self.put(piece)

    @classmethod
    def of(cls, raid: Raid, pieces: Iterable[RaidPiece] = ()) -> "Floorspace":
        """Make the floorspace of a raid's site, with only these pieces in it."""
        return cls(raid.site, raid.game, raid.lengths, pieces)

    def put(self, piece: RaidPiece) -> RaidPiece:
        self.pieces.append(piece)
        self.taken |= {(self.site.floor_of(piece.room), square) for square in squares_under(piece)}
        return piece

    def new(self, kind: str, size: Point | None = None, **keys: Any) -> RaidPiece:
        sort = self._game.kinds[kind]
        form = sort.form(self._measures, size=size).rounded(TAPES["sq"].round_size)
        return self.put(RaidPiece(f"{UNNAMED}{len(self.pieces)}", kind, sort.traits, form, **keys))

    def stand(self, kind: str, room: str, square: Square, **keys: Any) -> RaidPiece:
        return self.new(kind, room=room, at=middle_of(square), **keys)

    def change(self, piece: RaidPiece, **keys: Any) -> None:
        self.pieces = [replace(other, **keys) if other.id == piece.id else other for other in self.pieces]

    def of_kind(self, kind: str) -> list[RaidPiece]:
        return [piece for piece in self.pieces if piece.kind == kind]

    def vacant(self, room: Room) -> list[Square]:
        return [square for square in room.squares if (room.floor, square) not in self.taken]

    def free(self, room: Room) -> list[Square]:
        """List a room's squares that are vacant, and in nobody's way."""
        return [square for square in self.vacant(room) if (room.floor, square) not in self.doorways]

    def free_squares(self) -> int:
        return sum(len(self.free(room)) for room in self.site.rooms)

    def nearest(self, room: Room, at: Point) -> Square | None:
        squares = self.free(room) or self.vacant(room)
        return min(squares, key=lambda square: math.dist(middle_of(square), at), default=None)

    def walls_round(self, room: Room, square: Square) -> int:
        return sum(not room.holds(beside(square, step)) for step in STEPS.values())


def untagged(tags: tuple[str, ...], *gone: str) -> tuple[str, ...]:
    """Return the tags without these."""
    return tuple(tag for tag in tags if tag not in gone)


def furnish(space: Floorspace, covers: Mapping[str, Cover], dice: Random) -> None:
    """Put the heavy cover that suits each room where it blocks no way."""
    for room, (name, cover) in product(space.site.rooms, covers.items()):
        if {room.title, re.sub(r" [A-Z]+$", "", room.title)} & {*cover.rooms}:
            number = min(cover.most, len(room.squares) // (_SHARE_EACH * cover.size[0] * cover.size[1])) or 1
            single = (plot for _ in range(number) for plot in _alone(space, room, cover, dice))
            plots = _in_rows(space, room, cover) if cover.stands == "rows" else single
            for (x, y), (width, height) in plots:
                at, size = (x + width / 2, y + height / 2), (float(width), float(height))
                space.new(COVER, size, room=room.id, at=at, name=capitalised(name))


def _squares(plot: _Plot, rim: int = 0) -> set[Square]:
    (x, y), (width, height) = plot
    return set(product(range(x - rim, x + width + rim), range(y - rim, y + height + rim)))


def _alone(space: Floorspace, room: Room, cover: Cover, dice: Random) -> Iterator[_Plot]:
    free, vacant, middle = set(space.free(room)), set(space.vacant(room)), room.polygon.centroid
    furnished, (west, south, east, north) = set(room.squares) - vacant, room.polygon.bounds

    def merit(plot: _Plot) -> float:
        if cover.stands == "wall":
            walls = sum(space.walls_round(room, square) for square in _squares(plot))
            return walls + 2 * dice.random() - (3 if _squares(plot, 1) & furnished else 0)
        (x, y), (width, height) = plot
        lengthwise = (width > height) == (east - west > north - south)
        return 2 * lengthwise - abs(x + width / 2 - middle.x) - abs(y + height / 2 - middle.y) + 0.4 * dice.random()

    sizes = sorted({cover.size, (cover.size[1], cover.size[0])})
    plots = [plot for plot in product(sorted(free), sizes) if _squares(plot) <= free]
    if len(free) - cover.size[0] * cover.size[1] >= _LEAST_FREE * len(room.squares):
        for plot in sorted(plots, key=merit, reverse=True):
            if len(patches(vacant - _squares(plot))) == 1:
                yield plot
                return


def _in_rows(space: Floorspace, room: Room, cover: Cover) -> list[_Plot]:
    """Lay cover in rows with an aisle round each, in the pattern that fits most and lies nearest the middle."""
    free, inside, middle = set(space.free(room)), set(room.squares), room.polygon.centroid
    fitting = [s for s in sorted(free) if _squares((s, cover.size)) <= free and _squares((s, cover.size), 1) <= inside]
    best: list[Square] = []
    for aisle in range(1, 5):
        across, up = cover.size[0] + aisle + 1, cover.size[1] + aisle
        patterns = grouped(((x % across, y % up), (x, y)) for x, y in fitting)

        def merit(corners: list[Square]) -> tuple[int, float]:
            x, y = (sum(corner[axis] for corner in corners) / len(corners) + cover.size[axis] / 2 for axis in (0, 1))
            return len(corners), -abs(x - middle.x) - abs(y - middle.y)

        if len(best := max(patterns.values(), key=merit, default=[])) <= _MOST_IN_ROWS:
            break
    return [(corner, cover.size) for corner in best[:_MOST_IN_ROWS]]


@dataclass(frozen=True)
class TrapSpot:
    place: str  # one of those where a kind of trap belongs
    room: str
    square: Square
    covers: str | None
    merit: float


def trap_spots(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float], dice: Random) -> list[TrapSpot]:
    """List the spots where some kind of trap belongs, the best first."""
    spots = [*_at_openings(space, raid, traffic), *_in_lanes(space, traffic), *_at_stakes(space, raid)]
    return sorted(spots, key=lambda spot: -spot.merit - dice.randrange(15))


def _at_openings(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float]) -> Iterator[TrapSpot]:
    """Yield spots at openings, on the side that attackers step into. The defenders keep their retreat clear."""
    site, retreat = space.site, [set(pair) for route in raid.routes for pair in pairwise(route)]
    on_the_way = {room for _, room in traffic}
    for opening in site.openings:
        if opening.kind not in (DOOR, WINDOW) or set(opening.between) in retreat:
            continue
        for name in (name for name in opening.between if name != OUTSIDE):
            room, square = site.room[name], square_of(site.threshold(opening, name))
            if room.holds(square) and (room.floor, square) not in space.taken:
                share = traffic.get((opening, name), 0)
                merit = 30 + 70 * share if share else 15 * (name in on_the_way) + 15 * opening.is_outer
                merit -= 30 if opening.kind == WINDOW and room.floor != site.ground_floor else 0
                yield TrapSpot(opening.kind, name, square, opening.id, merit)


def _in_lanes(space: Floorspace, traffic: Mapping[RouteStep, float]) -> Iterator[TrapSpot]:
    """Yield spots a few strides past an opening, towards the middle of its room."""
    for (opening, name), share in traffic.items():
        room = space.site.room[name]
        x, y = room.somewhere
        if square := space.nearest(room, ((opening.at[0] + x) / 2, (opening.at[1] + y) / 2)):
            yield TrapSpot("lane", name, square, None, 25 + 50 * share)


def _at_stakes(space: Floorspace, raid: Raid) -> Iterator[TrapSpot]:
    for piece in raid.pieces:
        holder = raid.holder(piece)
        if (piece.kind == EVIDENCE or HOSTAGE in piece.tags) and holder.at and holder.room in raid.site.room:
            room = raid.site.room[holder.room]
            square = min(space.vacant(room), key=lambda s, at=holder.at: math.dist(middle_of(s), at), default=None)
            if square and math.dist(middle_of(square), holder.at) < 1.5:
                place = EVIDENCE if piece.kind == EVIDENCE else HOSTAGE
                yield TrapSpot(place, room.id, square, piece.id, 85 if room.posture == ANCHOR else 50)
