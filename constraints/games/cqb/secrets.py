"""A raid less what one side may not know. Plans, reports and the choice of entries get only this."""

from dataclasses import replace

import shapely

from ...model.pieces import LEADER
from ...views import PUBLIC, REFEREE, read_viewer
from ...words import id_order
from .order import due_step
from .raid import CAMERA, CIVILIAN, EVIDENCE, EXTRACTION, HOSTAGE, LIGHT, MARKER, OBJECTIVE, REVEALED, Raid, RaidPiece
from .scenario import RESPONSE
from .site import CONCEALED, OUTSIDE, TRAP, Room, Site, floor_name, outlines_of

_WALL = 0.6  # half of the thickest wall that a floor plan leaves between two rooms


def _from_outside(seen: Raid) -> Raid:
    """Reduce a raid's open information to its footprint, outer openings, outdoor fittings and stakes."""
    shells = _shells(seen.site)

    def shell_of(room: str | None) -> str:
        if not (inner := seen.site.room.get(room or "")):
            return OUTSIDE
        return min((s for s in shells if s.floor == inner.floor), key=lambda s: s.gap_to(inner.somewhere)).id

    openings = [
        replace(opening, between=(shell_of(opening.between[0]), shell_of(opening.between[1])))
        for opening in seen.site.outer_openings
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
            name = floor_name(floor).lower()
            shells.append(Room(f"block{len(shells) + 1}", floor, outline, holes, name, status=CONCEALED))
    return shells


def open_information(raid: Raid) -> Raid:
    """Return the raid as it stands on the table. It is built from what is open, so nothing else can slip through."""
    squad = {figure.id for figure in raid.squad}
    shown = {piece.id for piece in raid.pieces if (piece.at and piece.kind != TRAP) or piece.id in squad}
    pieces = [piece for piece in raid.pieces if piece.id in shown or piece.carried_by in shown]
    pieces.sort(key=lambda piece: id_order(piece.id))
    return Raid(
        game=raid.game,
        scenario=raid.scenario,
        board=raid.board,
        units=raid.units,
        measures=raid.measures,
        choices=raid.choices,
        title=raid.title,
        notes=raid.notes,
        entries=raid.entries,
        doctrine=raid.doctrine,
        site=replace(raid.site, rooms=tuple(replace(room, posture=None) for room in raid.site.rooms)),
        open_only=True,
        players_place=due_step(raid) is not None,
        pieces=tuple(_face_up(piece) for piece in pieces if piece.kind != TRAP),
    )


def _face_up(piece: RaidPiece) -> RaidPiece:
    if piece.kind not in (MARKER, EVIDENCE, CIVILIAN) and not piece.is_hostile:
        return replace(piece, hidden_by=None)
    bare = RaidPiece(piece.id, piece.kind, piece.traits, piece.form, piece.at, room=piece.room)
    if piece.kind == MARKER:
        return bare
    tags = tuple(tag for tag in (LEADER, HOSTAGE, REVEALED) if tag in piece.tags)
    shown = {"name": piece.name, "side": piece.side, "profile": piece.profile, "carried_by": piece.carried_by}
    return replace(bare, **shown, tags=tags)


def _without_secret_doors(raid: Raid) -> Raid:
    """Wall up each secret door that is still sealed, and is no entry."""
    unseen = {way.id for way in raid.site.openings if way.is_unseen} - {*raid.entries}
    walled = raid.with_openings(way for way in raid.site.openings if way.id not in unseen)
    pieces = tuple(replace(piece, covers=None) if piece.covers in unseen else piece for piece in raid.pieces)
    return replace(walled, pieces=pieces, doors_unseen=True) if unseen else raid


def known_to(raid: Raid, viewer: str) -> Raid:
    """Return a raid less what the viewer may not know.

    The response is out in the street until it has chosen its entries, and then sees the table. So does the public.
    """
    viewer = read_viewer(viewer, raid.scenario)
    if viewer in (OUTSIDE, PUBLIC, RESPONSE):
        seen = _without_secret_doors(open_information(raid))
        return seen if raid.entries and viewer != OUTSIDE else _from_outside(seen)
    return raid if viewer == REFEREE else replace(raid, seed=None, options={})
