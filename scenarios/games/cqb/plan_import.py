"""What the readers of other programs' floor plans share."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, TypeVar

import shapely
from pydantic import BaseModel, ConfigDict, ValidationError

from ....constraints.errors import BadInput
from ....constraints.games.cqb.raid import COVER
from ....constraints.games.cqb.site import CLOSET, MARGIN, Outline, Room, Site, outlines_of, told_apart
from ....constraints.words import capitalised, listed
from ....geometry.shapes import Point
from ...formats.document import Document
from .site_file import site_data

Model = TypeVar("Model", bound=BaseModel)

_SMALL, _LARGE = 7, 120  # squares
_NAMES_A_NOTE = 3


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
        east_by, north_by = MARGIN - math.floor(west + 0.01), MARGIN - math.floor(south + 0.01)

        def moved(at: Point) -> Point:
            return round(at[0] + east_by, 3), round(at[1] + north_by, 3)

        def ring(outline: Outline) -> Outline:
            return tuple(map(moved, outline))

        rooms = [replace(r, outline=ring(r.outline), holes=tuple(map(ring, r.holes))) for r in self.site.rooms]
        openings = [replace(opening, at=moved(opening.at)) for opening in self.site.openings]
        pieces = []
        for number, piece in enumerate(self.cover, 1):
            x, y = (round(part, 2) for part in piece.outline.representative_point().coords[0])
            outline = [[round(a - x, 3), round(b - y, 3)] for a, b in outlines_of(piece.outline)[0]]
            pieces.append({"id": f"f{number}", "kind": COVER, "room": piece.room, "at": [*moved((x, y))]})
            pieces[-1]["outline"] = outline
        site = Site(tuple(rooms), tuple(openings), self.site.name)
        return {**site_data(site), "pieces": pieces, "notes": list(self.notes)}


def named_rooms(shapes: Sequence[shapely.Polygon], floor: int, numbers: Counter[str]) -> list[Room]:
    """Make rooms, named by where they lie and by their shape. `numbers` counts the ids that have been given."""
    bounds = shapely.total_bounds(shapes).tolist()
    rooms = []
    for shape, title in zip(shapes, told_apart([_title(shape, bounds) for shape in shapes]), strict=True):
        numbers["room"] += 1
        tags = (CLOSET,) if shape.area <= _SMALL else ()
        rooms.append(Room(f"room-{numbers['room']}", floor, *outlines_of(shape), name=title, tags=tags))
    return rooms


def compass_point(shape: shapely.Polygon, bounds: Sequence[float]) -> str:
    """Say in which ninth of the bounds a shape lies: `north-west`, or `centre`."""
    (west, south, east, north), middle = bounds, shape.centroid
    shares = (middle.y - south) / (north - south), (middle.x - west) / (east - west)
    up, across = (min(max(int(3 * share), 0), 2) for share in shares)
    return "-".join(filter(None, (("south", "", "north")[up], ("west", "", "east")[across]))) or "centre"


def _title(shape: shapely.Polygon, bounds: Sequence[float]) -> str:
    narrow = shape.area > _SMALL and shape.length**2 > 30 * shape.area and shape.buffer(-1.3).is_empty
    noun = "passage" if narrow else "hall" if shape.area > _LARGE else "room"
    return capitalised(f"{compass_point(shape, bounds)} {noun}")


def some_of(names: Iterable[str]) -> str:
    """List the first few different names, so that a note stays short."""
    distinct = list(dict.fromkeys(names))
    return listed(distinct if len(distinct) <= _NAMES_A_NOTE + 1 else [*distinct[:_NAMES_A_NOTE], "others"])
