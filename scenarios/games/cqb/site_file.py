"""A site as it is typed, in a raid or a file of its own, and what the readers of other programs' plans share."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Annotated, Any, Literal, Self

import shapely
from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from ....constraints.errors import BadInput
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import COVER
from ....constraints.games.cqb.site import OUTSIDE, Opening, Outline, Room, Site, told_apart
from ....constraints.limits import LARGEST_BOARD, MOST_CORNERS, MOST_FLOORS, MOST_OPENINGS, MOST_ROOMS, MOST_SQUARES
from ....constraints.schema import AnyCase, Position, Schema, Several, Size, Text, Whole, Word
from ....constraints.words import capitalised, listed
from ....geometry.lengths import in_unit
from ....geometry.shapes import Point
from ...formats.document import Document, Model, Problem, unknown_among
from ...formats.yaml import Location, without_blanks
from ...setups.schema import check_outline, pair

RoomId = Annotated[Text, AfterValidator(lambda text: OUTSIDE if text.lower() == OUTSIDE else text)]

_SMALL, _LARGE = 7, 120  # squares
_NAMES_A_NOTE = 3


def _two_rooms(value: object) -> object:
    if not isinstance(value, list | tuple) or len(value) != 2:
        raise ValueError(f"name two rooms in square brackets, such as [{OUTSIDE}, hall]")
    return value


_IN_ORDER = "list three or more corners in order round the room, with no walls that cross"
_ENCLOSING = AfterValidator(partial(check_outline, 0.01, _IN_ORDER))
_Outline = Annotated[tuple[Position, ...], Field(max_length=MOST_CORNERS), _ENCLOSING]
_Breadth = Annotated[Size, Field(le=LARGEST_BOARD)]


class RoomSchema(Schema):
    id: RoomId
    name: Text | None = None
    floor: Whole = Field(0, ge=-99, le=999)
    outline: _Outline
    holes: tuple[_Outline, ...] = Field((), max_length=MOST_ROOMS)
    tags: Several[Word] = ()
    status: Annotated[Literal["concealed", "contacted"], AnyCase] | None = None
    posture: Annotated[Literal["watch", "trap", "fallback", "anchor"], AnyCase] | None = None

    @model_validator(mode="after")
    def _holes_inside(self) -> Self:
        if self.holes and not shapely.Polygon(self.outline, self.holes).is_valid:
            raise ValueError(f"the holes of {self.id} must lie inside it, clear of its walls and of each other")
        return self


class OpeningSchema(Schema):
    id: Text
    kind: Annotated[Literal["door", "window", "stairs", "hatch", "breach"], AnyCase]
    between: Annotated[tuple[RoomId, RoomId], BeforeValidator(_two_rooms)]
    at: Position | None = None
    state: Annotated[Literal["open", "closed", "locked", "sealed"], AnyCase] | None = None
    width: _Breadth = 1.0
    length: _Breadth = 1.0
    angle: float = Field(90.0, ge=-3600, le=3600)
    tags: Several[Word] = ()


class SiteSchema(Schema):
    name: Text | None = None
    rooms: tuple[RoomSchema, ...] = Field(max_length=MOST_ROOMS)
    openings: tuple[OpeningSchema, ...] = Field((), max_length=MOST_OPENINGS)

    def problems(self, within: Location = ()) -> Iterator[Problem]:
        if not self.rooms:
            yield (*within, "rooms"), "this plan has no rooms. List at least one, with its id and outline."
            return
        for key, things in (("rooms", self.rooms), ("openings", self.openings)):
            ids = [thing.id for thing in things]
            for index in (index for index, name in enumerate(ids) if name in ids[:index]):
                yield (*within, key, index), f'the id "{ids[index]}" is used twice. Give each its own.'
        names = [room.id for room in self.rooms]
        if OUTSIDE in names:
            yield ((*within, "rooms", names.index(OUTSIDE)), f'"{OUTSIDE}" is off the map, and cannot be a room.')
        for index, opening in enumerate(self.openings):
            here = (*within, "openings", index, "between")
            if opening.between[0] == opening.between[1]:
                yield here, f"{opening.id} must be between two different places."
            yield from unknown_among(here, "room", opening.between, [*names, OUTSIDE])
        if cause := too_large(Site(self._rooms(), ())):
            yield (*within, "rooms"), cause

    def _rooms(self) -> tuple[Room, ...]:
        return tuple(Room(**vars(room)) for room in self.rooms)

    def site(self) -> Site:
        bare = Site(self._rooms(), ())
        openings = [Opening(**{**vars(typed), "at": typed.at or _likely_spot(typed, bare)}) for typed in self.openings]
        return Site(bare.rooms, tuple(openings), self.name)


def too_large(site: Site) -> str | None:
    """Say why a site is past the limits, if it is."""
    west, south, east, north = site.bounds
    if max(east - west, north - south) > LARGEST_BOARD or sum(r.polygon.area for r in site.rooms) > MOST_SQUARES:
        limit = f"{LARGEST_BOARD:g} squares each way and {MOST_SQUARES} in all"
        return f"this plan is too large: the limit is {limit}. Are its numbers in squares?"
    if len(site.floors) > MOST_FLOORS or len(site.rooms) > MOST_ROOMS or len(site.openings) > MOST_OPENINGS:
        limit = f"{MOST_FLOORS} floors, {MOST_ROOMS} rooms and {MOST_OPENINGS} openings"
        return f"this plan is too large: the limit is {limit}. Use a part of it."
    return None


def _likely_spot(opening: OpeningSchema, site: Site) -> Point:
    """Return the middle of the longest wall that its rooms share, or of the floor that one has over the other."""
    rooms = [site.room[room] for room in opening.between if room != OUTSIDE]
    if opening.kind in ("stairs", "hatch"):
        shared = rooms[0].polygon.intersection(rooms[-1].polygon)
    else:
        other = rooms[1].polygon if len(rooms) == 2 else site.footprint(rooms[0].floor)
        walls = shapely.get_parts(rooms[0].polygon.boundary.intersection(other.boundary))
        shared = max(walls, key=lambda wall: wall.length, default=shapely.Point())
        shared = shared.interpolate(0.5, normalized=True) if shared.length else shared
    spot = (rooms[0].polygon if shared.is_empty else shared).representative_point()
    return round(spot.x, 3), round(spot.y, 3)


def site_data(site: Site) -> dict[str, Any]:
    """Return a site's rooms and openings as the data of a file."""
    rooms, openings = [*map(_room_data, site.rooms)], [*map(_opening_data, site.openings)]
    return without_blanks({"name": site.name, "rooms": rooms, "openings": openings})


def _room_data(room: Room) -> dict[str, Any]:
    rings = [[pair(point, "sq") for point in ring] for ring in (room.outline, *room.holes)]
    keys = {key: getattr(room, key) for key in RoomSchema.model_fields}
    return without_blanks(keys | {"outline": rings[0], "holes": rings[1:], "tags": list(room.tags)})


def _opening_data(way: Opening) -> dict[str, Any]:
    keys = {key: getattr(way, key) for key in OpeningSchema.model_fields}
    keys |= {key: None if keys[key] == 1 else in_unit(keys[key], "sq") for key in ("width", "length")}
    keys["angle"] = in_unit(way.angle, "sq") if way.kind == sites.STAIRS or way.angle != 90 else None
    return without_blanks(keys | {"between": list(way.between), "at": pair(way.at, "sq"), "tags": list(way.tags)})


class Exported(BaseModel):
    """A part of another program's export. Keys that are of no use here are passed over."""

    model_config = ConfigDict(frozen=True, defer_build=True, allow_inf_nan=False)


def validated(document: Document, model: type[Model], sort: str) -> Model:
    """Validate an export. Nobody typed it, so an error gives the way to the value and not its line."""
    try:
        return model.model_validate(document.data)
    except ValidationError as error:
        first = error.errors()[0]
        where, cause = "/".join(map(str, first["loc"])), first["msg"].replace("Input", "it").lower()
        cause = "it should be keys with values" if first["type"] == "model_type" else cause
        raise BadInput(f"{document.name}  cannot be read as {sort}. At {where}: {cause}. Export it again.") from None


def too_many(name: str, things: str, limit: str) -> BadInput:
    """Make the refusal of an export that has too many of something."""
    return BadInput(f"{name}  has too many {things}: the limit is {limit}. Export a part of the map.")


@dataclass(frozen=True)
class Cover:
    room: str
    outline: shapely.Polygon


@dataclass(frozen=True)
class Imported:
    """What was made of another program's plan. The `notes` tell each guess."""

    site: Site
    notes: Sequence[str] = ()
    cover: Sequence[Cover] = ()

    def as_data(self) -> dict[str, Any]:
        """Return it as a site file of ours, moved by whole squares to just inside the street."""
        west, south, _, _ = shapely.total_bounds([room.polygon for room in self.site.rooms]).tolist()
        east_by, north_by = sites.MARGIN - math.floor(west + 0.01), sites.MARGIN - math.floor(south + 0.01)

        def moved(at: Point) -> Point:
            return round(at[0] + east_by, 3), round(at[1] + north_by, 3)

        def ring(outline: Outline) -> Outline:
            return tuple(map(moved, outline))

        rooms = [replace(r, outline=ring(r.outline), holes=tuple(map(ring, r.holes))) for r in self.site.rooms]
        openings = [replace(opening, at=moved(opening.at)) for opening in self.site.openings]
        pieces = []
        for number, piece in enumerate(self.cover, 1):
            x, y = (round(part, 2) for part in piece.outline.representative_point().coords[0])
            outline = [[round(a - x, 3), round(b - y, 3)] for a, b in sites.outlines_of(piece.outline)[0]]
            pieces.append({"id": f"f{number}", "kind": COVER, "room": piece.room, "at": [*moved((x, y))]})
            pieces[-1]["outline"] = outline
        site = Site(tuple(rooms), tuple(openings), self.site.name)
        return {**site_data(site), "pieces": pieces, "notes": list(self.notes)}


def named_rooms(
    shapes: Sequence[shapely.Polygon], passages: Sequence[bool], floor: int, numbers: Counter[str]
) -> list[Room]:
    """Make rooms, named by where they lie and by their sort. `numbers` counts the ids that have been given."""
    bounds, rooms = shapely.total_bounds(shapes).tolist(), []
    for shape, is_passage in zip(shapes, passages, strict=True):
        numbers["room"] += 1
        noun = sites.PASSAGE if is_passage else "hall" if shape.area > _LARGE else "room"
        tags = (sites.PASSAGE,) if is_passage else (sites.CLOSET,) if shape.area <= _SMALL else ()
        title = capitalised(f"{compass_point(shape, bounds)} {noun}")
        rooms.append(Room(f"room-{numbers['room']}", floor, *sites.outlines_of(shape), name=title, tags=tags))
    return [replace(room, name=name) for room, name in zip(rooms, told_apart([r.title for r in rooms]), strict=True)]


def compass_point(shape: shapely.Polygon, bounds: Sequence[float]) -> str:
    """Say in which ninth of the bounds a shape lies: `north-west`, or `centre`."""
    (west, south, east, north), middle = bounds, shape.centroid
    shares = (middle.y - south) / (north - south), (middle.x - west) / (east - west)
    up, across = (min(max(int(3 * share), 0), 2) for share in shares)
    return "-".join(filter(None, (("south", "", "north")[up], ("west", "", "east")[across]))) or "centre"


def looks_like_a_passage(shape: shapely.Polygon) -> bool:
    """Whether a shape is narrow, and over five times as long as it is wide."""
    return shape.area > _SMALL and shape.length**2 > 30 * shape.area and sites.is_narrower(shape, sites.CORRIDOR_WIDTH)


def some_of(names: Iterable[str]) -> str:
    """List the first few different names, so that a note stays short."""
    distinct = list(dict.fromkeys(names))
    return listed(distinct if len(distinct) <= _NAMES_A_NOTE + 1 else [*distinct[:_NAMES_A_NOTE], "others"])
