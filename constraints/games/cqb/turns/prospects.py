"""Whether a hostile setup that is under way can still end legal."""

from collections.abc import Iterator

from ..raid import BARRICADE, CIVILIAN, MARKER, Raid
from ..rules import anchor_room, is_stake, trap_room
from ..site import TRAP, WATCH
from .options import vacant_spots


def is_hopeless(raid: Raid) -> bool:
    return any(shortfalls(raid))


def shortfalls(raid: Raid) -> Iterator[str]:
    """Say what the pieces that are left can no longer provide. These words are for the hostile player alone."""
    site, waiting = raid.site, [piece for piece in raid.pieces if piece.waits]
    vacant = vacant_spots(raid)

    def has_room(room: str) -> bool:
        return room in vacant.values() or any(p.kind == MARKER and not raid.under(p) for p in raid.in_room(room))

    hostiles = [piece for piece in waiting if piece.is_hostile]
    watched = [room.id for room in site.claimed_as(WATCH)]
    unmanned = [room for room in watched if not any(piece.is_hostile for piece in raid.in_room(room))]
    if len(unmanned) > len(hostiles) or not all(map(has_room, unmanned)):
        yield f"No hostile is left, or has room, for Overwatch in each of: {', '.join(unmanned)}."
    bare = [fault.pieces[0] for fault in anchor_room(raid)]
    if len(bare) > sum(is_stake(piece) or piece.kind == CIVILIAN for piece in waiting) or not all(map(has_room, bare)):
        yield f"No leader or hostage is left, or has room, for the Anchor: {', '.join(bare)}."
    untrapped = {fault.pieces[0] for fault in trap_room(raid)}
    # One trap serves its own room and each that opens into it.
    served = max(len(untrapped & {room, *(way.beyond(room) for way in site.openings_of(room))}) for room in site.room)
    if len(untrapped) > served * sum(piece.kind == TRAP for piece in waiting):
        yield f"Too few traps are left for the Trap rooms: {', '.join(sorted(untrapped))}."
    if sum(piece.kind in (MARKER, BARRICADE, TRAP) for piece in waiting) > len(vacant):
        yield "Too few squares are left for the markers, barricades and traps."
