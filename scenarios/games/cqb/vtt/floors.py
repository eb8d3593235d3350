"""One or more Universal VTT files as the floors of a site. The format has no stairs, so they are guessed."""

import math
import os
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise, product
from pathlib import Path

import shapely

from .....constraints.errors import BadInput
from .....constraints.games.cqb.site import STAIRS, WINDOW, Opening, Room, Site, floor_name
from .....constraints.words import listed, printable
from .....geometry.shapes import Point
from .....geometry.squares import middle_of
from ....formats.document import Document
from ..plan_import import Cover, Imported, some_of
from .read import read_drawing
from .site import floor_of

_BELOW_GROUND = re.compile("basement|cellar", re.IGNORECASE)
_CLEAR_OF_DOORS = 1.5  # squares


def vtt_site(documents: Sequence[Document]) -> Imported:
    """Read a site with a floor from each file. The floors' pictures are lined up by their north-west corners."""
    stems = [Path(document.name).stem for document in documents]
    levels, numbers = _levels(stems), Counter[str]()
    floors = {
        level: floor_of(read_drawing(document), level, numbers)
        for level, document in sorted(zip(levels, documents, strict=True), key=lambda pair: pair[0])
    }
    rooms = tuple(room for floor in floors.values() for room in floor.rooms)
    site = Site(rooms, tuple(opening for floor in floors.values() for opening in floor.openings))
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
    where = some_of(site.room[way.between[0]].title for way in site.openings if way.kind == STAIRS)
    stairs = f"The files have no stairs, so some were added, going up from: {where}."
    return Imported(
        site, [f"Floors, with 0 at street level: {listed(order)}.", *notes, *_on_wings(site), stairs], cover
    )


def _on_wings(site: Site) -> list[str]:
    entered = {way.inner for way in site.openings if way.is_outer and way.kind != WINDOW}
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
        if spots and upper.id not in site.reached_from([lower.id]):
            at, angle = _stairwell(site, lower, upper, spots)
            number = sum(opening.kind == STAIRS for opening in site.openings) + 1
            flights.append(Opening(f"s{number}", STAIRS, (lower.id, upper.id), at, angle=angle))
            site = replace(site, openings=(*site.openings, flights[-1]))
    return flights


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
