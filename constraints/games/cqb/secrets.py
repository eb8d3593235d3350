"""A raid less what one side may not know. Plans, reports and the choice of entries get only this."""

from dataclasses import replace

from ...model.pieces import LEADER
from ...views import PUBLIC, REFEREE, read_viewer
from ...words import id_order
from .outside import from_outside
from .raid import CIVILIAN, EVIDENCE, HOSTAGE, MARKER, REVEALED, Raid, RaidPiece
from .scenario import RESPONSE
from .site import OUTSIDE, TRAP
from .turns.order import due_step


def open_information(raid: Raid) -> Raid:
    """Return the raid as it stands on the table. It is built from what is open, so nothing else can slip through."""
    squad = {figure.id for figure in raid.squad}
    shown = {piece.id for piece in raid.pieces if (piece.at and piece.kind != TRAP) or piece.id in squad}
    pieces = [piece for piece in raid.pieces if piece.id in shown or piece.carried_by in shown]
    return Raid(
        game=raid.game,
        scenario=raid.scenario,
        board=raid.board,
        units=raid.units,
        measures=raid.measures,
        choices=raid.choices,
        title=raid.title,
        notes=raid.notes,
        site=replace(raid.site, rooms=tuple(replace(room, posture=None) for room in raid.site.rooms)),
        entries=raid.entries,
        doctrine=raid.doctrine,
        open_only=True,
        players_place=due_step(raid) is not None,
        pieces=tuple(
            _face_up(piece) for piece in sorted(pieces, key=lambda piece: id_order(piece.id)) if piece.kind != TRAP
        ),
    )


def _face_up(piece: RaidPiece) -> RaidPiece:
    if piece.kind not in (MARKER, EVIDENCE, CIVILIAN) and not piece.is_hostile:
        return replace(piece, hidden_by=None)
    bare = RaidPiece(piece.id, piece.kind, piece.traits, piece.form, piece.at, room=piece.room)
    if piece.kind == MARKER:
        return bare
    tags = tuple(tag for tag in (LEADER, HOSTAGE, REVEALED) if tag in piece.tags)
    return replace(
        bare, name=piece.name, side=piece.side, profile=piece.profile, carried_by=piece.carried_by, tags=tags
    )


def _without_secret_doors(raid: Raid) -> Raid:
    """Wall up each secret door that is still sealed, and is no entry."""
    unseen = {way.id for way in raid.site.openings if way.is_unseen} - {*raid.entries}
    site = replace(raid.site, openings=tuple(way for way in raid.site.openings if way.id not in unseen))
    pieces = tuple(replace(piece, covers=None) if piece.covers in unseen else piece for piece in raid.pieces)
    return replace(raid, site=site, pieces=pieces, doors_unseen=True) if unseen else raid


def known_to(raid: Raid, viewer: str) -> Raid:
    """Return a raid less what the viewer may not know.

    The response is out in the street until it has chosen its entries, and then sees the table. So does the public.
    """
    viewer = read_viewer(viewer, raid.scenario)
    if viewer == OUTSIDE or (viewer in (PUBLIC, RESPONSE) and not raid.entries):
        return from_outside(_without_secret_doors(open_information(raid)))
    if viewer in (PUBLIC, RESPONSE):
        return _without_secret_doors(open_information(raid))
    return raid if viewer == REFEREE else replace(raid, seed=None, options={})
