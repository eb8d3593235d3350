"""Moving a piece of a raid: by hand in the editor, or to mend a table."""

import math
from collections.abc import Collection
from dataclasses import replace

from ....constraints.games.cqb.checker import check_raid
from ....constraints.games.cqb.raid import MARKER, OVERWATCH, Raid, RaidPiece
from ....constraints.games.cqb.site import OUTSIDE, TRAP, Room
from ....geometry.shapes import Point
from ....geometry.squares import middle_of
from .floorspace import Floorspace

_RIGGED_WITHIN = 1.5  # a trap stays tied to what is on the next square
_MOST_MOVES, _MOST_TRIES = 100, 40
_DETOUR = 1000  # squares, so that a piece stays in its room if it can


def move_piece(raid: Raid, piece_id: str, at: Point, angle: float, floor: int | None = None) -> Raid:
    """Move a piece to whole squares, in the room that is there. Dropped off the map, an indoor piece keeps a room."""
    piece, site = raid.piece[piece_id], raid.site
    floor = floor if floor is not None and floor in site.floors else site.floor_of(raid.holder(piece).room)
    sides = (piece.form.size or (1, 1))[:: -1 if round(angle / 90) % 2 else 1]
    halves = [max(round(side), 1) / 2 for side in sides]
    x, y = (math.floor(value - half + 0.5) + half for value, half in zip(at, halves, strict=True))
    room = site.room_at((x, y), floor)
    if not room and (piece.belongs_indoors or floor != site.ground_floor):
        room = min(site.on_floor(floor), key=lambda room: room.gap_to((x, y)))
    loose = {"hidden_by": None, "carried_by": None, "reserve": False}
    piece = replace(piece, at=(x, y), angle=angle, room=room.id if room else OUTSIDE, **loose)
    raid = raid.with_pieces([piece])
    along = {other.id for other in raid.pieces if raid.holder(other) is piece}
    return replace(raid, pieces=tuple(drop_lost_aim(p, raid) if along & {p.id, p.covers} else p for p in raid.pieces))


def drop_lost_aim(piece: RaidPiece, raid: Raid) -> RaidPiece:
    """Make a piece stop covering what is now out of its reach or its sight."""
    holder = raid.holder(piece)
    piece = replace(piece, room=holder.room) if piece.room else piece
    if not piece.covers or not holder.at:
        return piece
    if opening := raid.site.opening.get(piece.covers):
        target, same_room, reach = opening.at, holder.room in opening.between, _RIGGED_WITHIN + opening.width / 2
    else:
        other = raid.holder(raid.piece.get(piece.covers, piece))
        target, same_room, reach = other.at or holder.at, holder.room == other.room, _RIGGED_WITHIN
    room = raid.site.room.get(holder.room or "")
    holds = math.dist(holder.at, target) <= reach if piece.traits else not room or room.sees(holder.at, target)
    return piece if same_room and holds else replace(piece, covers=None)


def mend_raid(raid: Raid, keep: Collection[str] = ()) -> Raid:
    """Mend a raid, one marker or trap at a time, for the first error that a move can mend."""
    for _ in range(_MOST_MOVES):
        errors = check_raid(raid).errors
        space = Floorspace.of(raid, raid.pieces)
        mended = (_best_move(raid, space, _remedies(raid, e.rule, e.pieces), keep, len(errors)) for e in errors)
        if not (better := next(filter(None, mended), None)):
            break
        raid = better
    return raid


def _best_move(
    raid: Raid, space: Floorspace, remedies: list[tuple[RaidPiece, Room]], keep: Collection[str], errors: int
) -> Raid | None:
    """Make the shortest move that leaves fewer errors. One to another room, or floor, counts as longer."""
    moves = []
    for piece, room in remedies:
        if piece.at and piece.id not in keep and (square := space.nearest(room, piece.at)):
            detour = _DETOUR * (abs(room.floor - raid.site.floor_of(piece.room)) + (room.id != piece.room))
            moves.append((math.dist(piece.at, middle_of(square)) + detour, piece, middle_of(square), room.floor))
    moves.sort(key=lambda move: move[0])
    tried = (move_piece(raid, piece.id, at, piece.angle, floor) for _, piece, at, floor in moves[:_MOST_TRIES])
    return next((after for after in tried if len(check_raid(after).errors) < errors), None)


def _remedies(raid: Raid, rule: str, about: tuple[str, ...]) -> list[tuple[RaidPiece, Room]]:
    """List pieces that might mend an error, each with a room to move it to."""
    site = raid.site
    if rule in ("markers-apart", "on-the-site"):
        return [(raid.piece[name], room) for name in about for room in site.rooms]
    if rule == "trap-room":
        near = [about[0], *(opening.beyond(about[0]) for opening in site.openings_of(about[0]))]
        return [(trap, site.room[room]) for trap in raid.of_kind(TRAP) for room in near if room != OUTSIDE]
    if rule in ("watch-room", "anchor-room"):
        guards = [piece for piece in raid.hostiles if OVERWATCH in piece.tags]
        wanted = guards if rule == "watch-room" else [piece for piece in raid.pieces if piece.is_stake]
        markers = [marker for marker in raid.of_kind(MARKER) if any(piece.hidden_by == marker.id for piece in wanted)]
        return [(marker, site.room[about[0]]) for marker in markers]
    return []
