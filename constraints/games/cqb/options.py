"""What a player may answer in a raid's step, and whether a hostile setup that is under way can still end legal."""

from collections.abc import Iterator
from itertools import product

import shapely

from ....geometry.squares import Square, middle_of, square_of
from . import order
from .checker import anchor_room, trap_room
from .order import RaidStep
from .raid import BARRICADE, CAMERA, CIVILIAN, EVIDENCE, GENUINE, MARKER, STRONG, WEAK, Raid, RaidPiece, squares_under
from .site import ANCHOR, BREACH, DOOR, FALLBACK, LOCKED, OUTSIDE, SEALED, TRAP, WATCH

POSTURES = (ANCHOR, WATCH, FALLBACK, TRAP)
NONE = "none"
_MOST_MARKERS = 120

Spot = tuple[int, Square]  # a floor, and a square on it


def options_of(step: RaidStep, raid: Raid) -> list[str]:
    """List the answers to a choice, as far as they follow from this raid, which may be one side's view of it."""
    site, faction = raid.site, raid.hostile_doctrine
    outer = site.outer_openings
    match step.sort:
        case name if name in POSTURES:
            return [room.id for room in site.rooms if room.squares and not room.posture]
        case order.GENUINE | order.BURNING:
            return [piece.id for piece in raid.of_kind(EVIDENCE) if piece.value != GENUINE]
        case order.MARKERS:
            there = len(raid.of_kind(MARKER))
            return [str(number) for number in range(there, min(there + len(vacant_spots(raid)), _MOST_MARKERS) + 1)]
        case order.OVERWATCH:
            watched = [room.id for room in site.claimed_as(WATCH)]
            return [figure.id for figure in raid.hostiles if raid.room_of(figure) in watched]
        case order.TRAPS:
            return list(raid.scenario.traps)
        case order.EXTRA_TRAP:
            return list((faction and faction.extra_trap_kinds) or raid.scenario.traps)
        case order.ENTRIES:
            return [way.id for way in outer]
        case order.REVEAL:
            return [marker.id for marker in raid.of_kind(MARKER) if marker.at]
        case order.WEAKENED:
            return [way.id for way in outer if way.state == LOCKED]
        case order.OPERATOR:
            return [figure.id for figure in raid.squad] if any(way.kind == BREACH for way in outer) else []
        case order.KEYCARD:
            return [way.id for way in site.openings if way.kind == DOOR and way.state != SEALED]
        case _:
            return list(site.room)


def vacant_spots(raid: Raid, street: bool = False) -> dict[Spot, str]:
    """Find the squares that no piece takes, each with its room. With `street`, those along the outer walls too."""
    site = raid.site
    spots = {(room.floor, square): room.id for room in site.rooms for square in room.squares}
    if street:
        west, south, east, north = site.bounds
        built = site.footprint(site.ground_floor)
        for square in product(range(west, east), range(south, north)):
            if 0.4 < built.distance(shapely.Point(middle_of(square))) < 2.2:
                spots[site.ground_floor, square] = OUTSIDE
    taken = {(site.floor_of(piece.room), square) for piece in raid.pieces for square in squares_under(piece)}
    return {spot: room for spot, room in spots.items() if spot not in taken}


def markers_for(figure: RaidPiece, raid: Raid) -> list[RaidPiece]:
    """List the markers that could hide this figure as well as what they hide already."""
    profile = STRONG if figure.profile == STRONG else WEAK
    most = raid.marker_capacity[CIVILIAN if figure.kind == CIVILIAN else profile]
    return [
        marker
        for marker in raid.of_kind(MARKER)
        if marker.at and len(raid.under(marker)) < most
        if all((other.kind, other.profile) == (figure.kind, figure.profile) for other in raid.under(marker))
    ]


def legal_spots(step: RaidStep, piece: RaidPiece, raid: Raid) -> dict[Spot, str]:
    """Find where a piece may go, each square with its room. A figure on a marker's square is hidden under it."""
    spots = vacant_spots(raid, street=piece.kind == CAMERA)
    for marker in markers_for(piece, raid) if step.name == order.FIGURE else ():
        assert marker.at and marker.room
        spots[raid.site.floor_of(marker.room), square_of(marker.at)] = marker.room
    return spots


def is_hopeless(raid: Raid) -> bool:
    """Whether no way of finishing the hostile setup is legal."""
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
    if len(bare) > sum(piece.is_stake or piece.kind == CIVILIAN for piece in waiting) or not all(map(has_room, bare)):
        yield f"No leader or hostage is left, or has room, for the Anchor: {', '.join(bare)}."
    untrapped = {fault.pieces[0] for fault in trap_room(raid)}
    # One trap serves its own room and each that opens into it.
    served = max(len(untrapped & {room, *(way.beyond(room) for way in site.openings_of(room))}) for room in site.room)
    if len(untrapped) > served * sum(piece.kind == TRAP for piece in waiting):
        yield f"Too few traps are left for the Trap rooms: {', '.join(sorted(untrapped))}."
    if sum(piece.kind in (MARKER, BARRICADE, TRAP) for piece in waiting) > len(vacant):
        yield "Too few squares are left for the markers, barricades and traps."
