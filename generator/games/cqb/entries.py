"""How the response comes in and leaves. Everything here is decided from what stands on the table."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from random import Random
from statistics import median

import shapely

from ....constraints.errors import BadInput, BadOption, unknown
from ....constraints.games.cqb.raid import BARRICADE, CAMERA, EXTRACTION, Raid, doorway, usual_ways_in
from ....constraints.games.cqb.scenario import RaidScenario
from ....constraints.games.cqb.site import BREACH, CLOSET, DOOR, LOCKED, OUTSIDE, SEALED, SECURE, WINDOW, Opening, Site
from ....constraints.games.cqb.site_graph import SiteGraph
from ....constraints.words import keyword
from ....geometry.squares import middle_of, square_of
from .building import unused_name
from .floorspace import Floorspace

_OTHER_WORDS = {WINDOW: WINDOW, "wall": BREACH, BREACH: BREACH, "roof": "roof", "back": "rear"}


def entry_word(typed: str, scenario: RaidScenario) -> str:
    """Read a kind of entry: `loading dock` is `dock`, and `breached wall` is `breach`."""
    known = _OTHER_WORDS | {word: name for name, way in scenario.ways_in.items() for word in (name, keyword(way.name))}
    words = (keyword(typed), *keyword(typed).split("-")) if not typed[-1:].isdigit() else ()
    return next((known[word] for word in words if word in known), keyword(typed))


def named_ways(site: Site, typed: str, scenario: RaidScenario, indoors: bool = False) -> list[Opening]:
    """Find the ways in with this id; or else those of this sort; or else those on this square of the plan.

    With `indoors`, openings between rooms count too.
    """
    outer, word = [opening for opening in site.openings if opening.is_outer or indoors], entry_word(typed, scenario)
    if typed in site.opening and word != typed:
        return [way for way in outer if way.id == typed]
    of_sort = [way for way in outer if word in (way.id, way.kind, *way.tags) or (word == "roof" and not way.in_wall)]
    on_square = [way for way in outer if typed.upper() in _squares_beside(site, way)]
    # D3 is the square of that name before it is the door d3.
    if typed in site.opening or (of_sort and not (typed.isupper() and on_square)):
        return of_sort
    return on_square


def _squares_beside(site: Site, way: Opening) -> list[str]:
    return [site.square_name(middle_of(square)) for room in way.between for square in doorway(site, way, room)]


def no_such_entry(site: Site, typed: str) -> BadInput:
    """Make the refusal of an entry that the site lacks."""
    if typed in site.opening:
        return BadOption("entry", f"{typed} is indoors, and an entry must lead in from outside.")
    outer = site.outer_openings
    words = [*(opening.id for opening in outer if opening.kind != WINDOW), *(opening.kind for opening in outer), BREACH]
    return BadOption("entry", f"this site has {unknown('way in', typed, dict.fromkeys(words))}")


def with_weak_wall(space: Floorspace, dice: Random) -> Site:
    """Add one place to breach an outer wall: on the ground, near the street, clear of other openings."""
    site = space.site
    if any(opening.kind == BREACH and opening.is_outer for opening in site.openings):
        return site
    depth = SiteGraph(site, usual_ways_in(site)).doors_deep()
    floor = site.ground_floor
    ground = shapely.union_all([shapely.Polygon(part.exterior) for part in shapely.get_parts(site.footprint(floor))])
    others = site.openings_on(floor)
    options = []
    for room in site.on_floor(floor):
        free = set(space.free(room))
        merit = -abs(depth.get(room.id, 2) - 2) - (2 if {CLOSET, SECURE} & {*room.tags} else 0)
        for gap in room.along_walls():
            if not shapely.intersects_xy(ground, *gap.point(0, -0.7)):
                clear = min((math.dist(gap.at, other.at) - other.width / 2 for other in others), default=2)
                corner = min(math.dist(gap.at, point) for point in room.outline)
                usable = clear >= 1 and square_of(gap.point(0, 0.5)) in free
                options.append((usable, merit + min(corner, 1.5) + min(clear, 2) + dice.random(), room.id, gap.at))
    if not options:
        return site
    *_, name, (x, y) = max(options)
    breach = Opening(unused_name(BREACH, site.opening), BREACH, (OUTSIDE, name), (round(x, 3), round(y, 3)))
    return replace(site, openings=(*site.openings, breach))


def _appeal_of_ways(seen: Raid) -> dict[str, float]:
    """Rate each way in, by its id. No window is worth a ladder, and none should skip the whole building."""
    site = seen.site
    depth = SiteGraph(site, usual_ways_in(site)).depth
    shallow = median(depth.values())
    guarded = [piece.covers for piece in seen.pieces if piece.kind in (BARRICADE, CAMERA)]
    windows = sum(way.kind == WINDOW for way in site.outer_openings)

    def appeal(way: Opening) -> float:
        is_far = site.floor_of(way.inner) != site.ground_floor or depth[way.inner] > shallow
        by_kind = {DOOR: 1.0, WINDOW: 1.2 / max(windows, 1)}.get(way.kind, 0.7)
        by_state = {LOCKED: 0.8, SEALED: 0.01}.get(way.state or "", 1)
        by_place = 0.001 if way.kind in (WINDOW, BREACH) and is_far else 1
        return by_kind * (0.4 ** guarded.count(way.id) * by_state * by_place)

    return {way.id: appeal(way) for way in site.outer_openings}


def choose_entries(seen: Raid, whole: Site, asked: Sequence[str], dice: Random) -> list[str]:
    """Choose the entries by the raid as the response has `seen` it. Every wing of the `whole` site gets one."""
    site, doctrine = seen.site, seen.response_doctrine
    outer, worth = site.outer_openings, _appeal_of_ways(seen)
    chosen: list[Opening] = []

    def appeal(way: Opening) -> float:
        return worth[way.id] * math.prod(0.001 if other.inner == way.inner else 1 for other in chosen)

    def add_one_of(ways: list[Opening]) -> None:
        if not (ways := [way for way in ways if way not in chosen]):
            return
        if {way.inner for way in ways} <= {other.inner for other in chosen}:
            # Two doors side by side are one way in.
            chosen.append(max(ways, key=lambda way: appeal(way) * min(math.dist(way.at, other.at) for other in chosen)))
        else:
            chosen.extend(dice.choices(ways, [appeal(way) for way in ways]))

    for typed in asked:
        if not (ways := named_ways(site, typed, seen.scenario)):
            raise no_such_entry(site, typed)
        add_one_of(ways)
    prepared = bool(doctrine and doctrine.prepared_breach)
    if not asked:
        for _ in range(doctrine.weakened_entries if doctrine else 0):
            add_one_of([way for way in outer if way.state == LOCKED])
        number = min(seen.scenario.forces.entries, max(len(seen.squad) // 2, 1))
        for _ in range(number - len(chosen)):
            add_one_of([way for way in outer if not (prepared and way.kind == BREACH)])
    # From outside, the breach is left for the doctrine's own step.
    if prepared and not seen.outside_only and not any(way.kind == BREACH for way in chosen):
        add_one_of([way for way in outer if way.kind == BREACH])
    for way in usual_ways_in(whole):
        if way.inner not in whole.reached_from(whole.opening[other.id].inner for other in chosen):
            chosen.append(way)
    return [way.id for way in chosen]


def mark_extraction(space: Floorspace, entries: Sequence[str], side: float) -> None:
    """Mark the extraction in the street, near an entry to walk out of, and clear of the way to every opening."""
    site, outer, floor = space.site, space.site.outer_openings, space.site.ground_floor
    if space.of_kind(EXTRACTION):
        return
    exit_ = max(outer, key=lambda way: (way.kind == DOOR, way.id in entries, site.floor_of(way.inner) == floor))
    approaches = [
        shapely.LineString([way.at, site.gap(way).point(0, -2)]).buffer(way.width / 2, cap_style="flat")
        for way in outer
        if way.in_wall and (way.kind != WINDOW or way.id in entries)
    ]
    fittings = [piece.shape.polygon for piece in space.pieces if piece.room == OUTSIDE and piece.at]
    built = shapely.union_all([site.footprint(floor), *approaches, *fittings]).buffer(-0.01)
    west, south, east, north = site.bounds
    more = max(math.ceil(side) - 2, 0)
    corners = product(range(west - more, east - 1), range(south - more, north - 1))
    near = site.threshold(exit_, OUTSIDE)
    for x, y in sorted(corners, key=lambda corner: math.dist((corner[0] + side / 2, corner[1] + side / 2), near)):
        if not built.intersects(shapely.box(x, y, x + side, y + side)):
            space.new(EXTRACTION, room=OUTSIDE, at=(x + side / 2, y + side / 2))
            return
