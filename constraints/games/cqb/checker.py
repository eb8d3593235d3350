"""The verdict on a raid, and advice on how its site plays."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import combinations
from typing import Any

import shapely

from ...checking.checker import Verdict, violations_of
from ...rules.base import Rule
from .order import due_step
from .raid import MARKER, Raid, SiteGraph, usual_ways_in
from .rules import CHECKS, OF_SECRETS
from .secrets import open_information
from .site import Site

_NEAR = 0.6  # a door may stand in the middle of a thick wall


def _survey(seen: Raid) -> dict[str, Any]:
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


@dataclass(frozen=True)
class RaidVerdict(Verdict):
    raid: Raid = field(repr=False, compare=False)

    def report(self) -> dict[str, Any]:
        """Report how the site plays, from what the response can see. From the street, most of it is None."""
        report = _survey(open_information(self.raid))
        inside = report.keys() - {"floors", "ways_in"} if self.raid.outside_only else ()
        return report | dict.fromkeys(inside)


def check_raid(raid: Raid, tolerance: float | None = None, partial: bool = False) -> RaidVerdict:
    """Check a raid. Squares are counted and not measured, so there is nothing for `tolerance` to forgive."""
    under_way = due_step(raid) is not None
    findings = [
        replace(fault, rule=Rule.model_construct(id=name, severity=severity))
        for name, severity in raid.scenario.checks.items()
        if not (raid.open_only and name in OF_SECRETS)
        for fault in CHECKS[name](raid)
    ]
    table = raid.table()
    return RaidVerdict(violations_of(findings, table, partial or under_way), table, raid, under_way=under_way)
