"""Putting locked figures back into a raid whose ambush was rolled anew."""

from collections.abc import Collection
from dataclasses import replace

from .....constraints.games.cqb.checker import check_raid
from .....constraints.games.cqb.raid import CIVILIAN, EVIDENCE, HOSTAGE, MARKER, Raid, RaidPiece
from .....constraints.games.cqb.rules import is_stake
from .....constraints.games.cqb.site import ANCHOR
from .....constraints.model.pieces import LEADER, free_id


def markers_of(raid: Raid, locked: Collection[str]) -> set[str]:
    """Return the ids of the markers that hide a locked piece."""
    return {piece.hidden_by for piece in raid.pieces if piece.id in locked and piece.hidden_by}


def with_locked_pieces(rolled: Raid, before: Raid, locked: Collection[str]) -> Raid:
    """Put back the squad, the locked pieces and whoever shares a marker with one, each in place of its like.

    What a locked marker hides, and which evidence is genuine, are secrets, and stay as they were rolled.
    """
    pinned, squad = markers_of(before, locked), {figure.id for figure in before.squad}
    kept = [p for p in before.pieces if p.id in locked or p.id in squad or p.hidden_by in pinned]
    kept = [piece for piece in kept if piece.kind not in (MARKER, EVIDENCE) or piece.hidden_by]
    same = squad | {figure.id for figure in rolled.squad} | {piece.id for piece in kept if piece.at}
    fresh = [piece for piece in rolled.pieces if piece.id not in same]
    # The search has counted the hostiles that were kept in the open, but no other figure.
    for piece in (piece for piece in kept if piece.hidden_by or piece.kind == CIVILIAN):
        alike = [other for other in fresh if other.kind == piece.kind and (other.hidden_by or not other.is_hostile)]
        if alike:
            fresh.remove(max(alike, key=lambda other, piece=piece: _likeness(other, piece, pinned)))
    ranks = {tag for piece in kept if piece.id not in squad for tag in piece.tags if tag in (LEADER, HOSTAGE)}
    fresh = [replace(piece, tags=tuple(tag for tag in piece.tags if tag not in ranks)) for piece in fresh]
    fresh = _renumbered(_moved_from_under(fresh, pinned), kept)
    return _with_fitting_postures(replace(rolled, pieces=(*fresh, *kept)))


def _likeness(other: RaidPiece, piece: RaidPiece, pinned: Collection[str]) -> tuple[bool, bool, bool]:
    return is_stake(other) == is_stake(piece), other.profile == piece.profile, other.hidden_by in pinned


def _moved_from_under(pieces: list[RaidPiece], pinned: Collection[str]) -> list[RaidPiece]:
    """Move whoever was rolled under a pinned marker to one that is empty."""
    used = {piece.hidden_by for piece in pieces}
    empty = [piece.id for piece in pieces if piece.kind == MARKER and piece.id not in used and piece.id not in pinned]
    instead: dict[str | None, str] = dict(zip(sorted(key for key in pinned if key in used), empty, strict=False))
    return [replace(p, hidden_by=instead[p.hidden_by], covers=None) if p.hidden_by in instead else p for p in pieces]


def _renumbered(fresh: list[RaidPiece], kept: list[RaidPiece]) -> list[RaidPiece]:
    """Give another id to each fresh piece that has that of a kept one."""
    taken, ids = {piece.id for piece in (*fresh, *kept)}, dict[str | None, str]()
    for clash in sorted({piece.id for piece in fresh} & {piece.id for piece in kept}):
        ids[clash] = free_id(clash.rstrip("0123456789"), {*taken, *ids.values()})
    return [replace(p, id=ids.get(p.id, p.id), covers=ids.get(p.covers, p.covers)) for p in fresh]


def _with_fitting_postures(raid: Raid) -> Raid:
    """Take the posture from each room that no longer earns it. The Anchor follows its leader or hostage."""
    errors = [violation for violation in check_raid(raid).violations if violation.severity == "error"]
    unearned = {key for violation in errors for key in violation.pieces if key in raid.site.room}
    postures = {room.id: room.posture for room in raid.site.rooms if room.id not in unearned}
    if ANCHOR not in postures.values():
        stakes = sorted(filter(is_stake, raid.pieces), key=lambda piece: not piece.hidden_by)
        postures |= {raid.room_of(piece) or "": ANCHOR for piece in stakes[:1]}
    rooms = tuple(replace(room, posture=postures.get(room.id)) for room in raid.site.rooms)
    return raid.with_rooms(rooms)
