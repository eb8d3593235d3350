"""What a piece that a player has put down watches, bars or is rigged to, as follows from its square."""

import math

from .....constraints.games.cqb.raid import (
    BARRICADE,
    CAMERA,
    EVIDENCE,
    HOSTAGE,
    Raid,
    RaidPiece,
    SiteGraph,
    doorway,
    usual_ways_in,
)
from .....constraints.games.cqb.site import OUTSIDE, TRAP, WINDOW
from .....geometry.squares import square_of


def target_of(piece: RaidPiece, raid: Raid) -> str | None:
    """Find the value of `covers` for a barricade, a camera or a trap."""
    assert piece.at and piece.room
    if piece.kind == CAMERA:
        return watched_opening(piece, raid)
    if piece.kind not in (BARRICADE, TRAP):
        return None
    places = raid.scenario.traps.get(str(piece.value), ())
    for other in raid.in_room(piece.room) if piece.kind == TRAP else ():
        is_fit = (other.kind == EVIDENCE and EVIDENCE in places) or (HOSTAGE in other.tags and HOSTAGE in places)
        if is_fit and math.dist(raid.holder(other).at or (math.inf, 0), piece.at) < 1.5:
            return other.id
    ways = [way for way in raid.site.openings_of(piece.room) if way.in_wall]
    return next((way.id for way in ways if square_of(piece.at) in doorway(raid.site, way, piece.room)), None)


def watched_opening(post: RaidPiece, raid: Raid) -> str | None:
    """Find the opening that a camera or a figure covers: of those in sight, the one that is nearest the street."""
    site, at = raid.site, post.at
    if not at or not post.room:
        return None
    if post.room == OUTSIDE:
        ways = [
            way for way in site.openings_of(OUTSIDE) if way.in_wall and site.floor_of(way.inner) == site.ground_floor
        ]
        return min(ways, key=lambda way: math.dist(way.at, at) + (2 if way.kind == WINDOW else 0)).id if ways else None
    usual, room = usual_ways_in(site), site.room[post.room]
    depth = SiteGraph(site, usual).depth
    ways = [way for way in site.openings_of(room.id) if room.sees(at, way.at) and (way in usual or not way.is_outer)]
    return min(ways, key=lambda way: depth.get(way.beyond(room.id), math.inf)).id if ways else None
