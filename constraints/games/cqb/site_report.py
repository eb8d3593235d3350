"""How a site plays, and what looks amiss in its plan. Advice only."""

from collections.abc import Iterator
from itertools import combinations
from typing import Any

import shapely

from .graph import SiteGraph, usual_ways_in
from .raid import MARKER, Raid
from .site import Site

_NEAR = 0.6  # a door may stand in the middle of a thick wall


def survey(seen: Raid) -> dict[str, Any]:
    site = seen.site
    entries = [opening for opening in site.openings if opening.is_outer and opening.id in seen.entries]
    usual = usual_ways_in(site)
    graph = SiteGraph(site, entries or usual)
    return {
        "rooms": len(site.rooms),
        "floors": len(site.floors),
        "ways_in": [opening.id for opening in usual],
        "loops": graph.count_loops(),
        "depth": graph.doors_deep(),
        "choke_points": graph.choke_points(),
        "markers": len(seen.of_kind(MARKER)),
        "oddities": list(oddities(site)),
    }


def oddities(site: Site) -> Iterator[str]:
    for first, second in combinations(site.rooms, 2):
        if first.floor == second.floor and first.polygon.intersection(second.polygon).area > 0.05:
            yield f"Rooms {first.id} and {second.id} overlap."
    for opening in site.openings:
        rooms, at = [site.room[room] for room in opening.between if room in site.room], shapely.Point(opening.at)
        if opening.in_wall and len({room.floor for room in rooms}) > 1:
            yield f"The {opening.kind} {opening.id} joins rooms on different floors."
        for room in rooms:
            if (room.polygon.boundary if opening.in_wall else room.polygon).distance(at) > _NEAR:
                yield f"The {opening.kind} {opening.id} is not in {'a wall of ' if opening.in_wall else ''}{room.id}."
