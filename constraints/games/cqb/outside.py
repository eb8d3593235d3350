"""A raid as it looks from the street: what the chapter lists as open at setup, and no more."""

from dataclasses import replace

import shapely

from .raid import CAMERA, CIVILIAN, EVIDENCE, EXTRACTION, LIGHT, OBJECTIVE, REVEALED, Raid, RaidPiece
from .site import CONCEALED, OUTSIDE, Room, Site, floor_name, outlines_of

_WALL = 0.6  # half of the thickest wall that a floor plan leaves between two rooms


def from_outside(seen: Raid) -> Raid:
    """Reduce a raid's open information to its footprint, outer openings, outdoor fittings and stakes."""
    shells = _shells(seen.site)

    def shell_of(room: str | None) -> str:
        if room is None or room not in seen.site.room:
            return OUTSIDE
        inner = seen.site.room[room]
        return min((s for s in shells if s.floor == inner.floor), key=lambda s: s.gap_to(inner.somewhere)).id

    openings = [
        replace(opening, between=(shell_of(opening.between[0]), shell_of(opening.between[1])))
        for opening in seen.site.openings
        if opening.is_outer
    ]
    outer, squad = {opening.id for opening in openings}, {figure.id for figure in seen.squad}
    pieces = [
        replace(piece, room=piece.room and shell_of(piece.room), covers=piece.covers if piece.covers in outer else None)
        for piece in seen.pieces
        if piece.id in squad or _shows(piece)
    ]
    site = Site(tuple(shells), tuple(openings), seen.site.name)
    return replace(seen, site=site, pieces=tuple(pieces), notes=(), outside_only=True)


def _shows(piece: RaidPiece) -> bool:
    if not piece.at or REVEALED in piece.tags:
        return False
    outdoors = piece.room == OUTSIDE and piece.kind in (CAMERA, LIGHT, EXTRACTION)
    return outdoors or piece.kind in (OBJECTIVE, "terminal", EVIDENCE, CIVILIAN)


def _shells(site: Site) -> list[Room]:
    """Make one room of each block of each floor. A hole is kept only if it is a yard that something opens on."""
    shells = []
    for floor in site.floors:
        ways = shapely.MultiPoint([w.at for w in site.openings if w.is_outer and site.floor_of(w.inner) == floor])
        footprint = site.footprint(floor)
        closed = footprint.buffer(_WALL, join_style="mitre").buffer(-_WALL, join_style="mitre").simplify(0.001)
        for block in shapely.get_parts(closed):
            yards = [ring for ring in block.interiors if ring.dwithin(ways, _WALL)]
            outline, holes = outlines_of(shapely.Polygon(block.exterior, yards))
            shells.append(
                Room(f"block{len(shells) + 1}", floor, outline, holes, floor_name(floor).lower(), status=CONCEALED)
            )
    return shells
