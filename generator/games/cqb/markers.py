"""Which rooms get concealment markers. It is decided from what is open, so it gives no secret away."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from ....constraints.games.cqb.raid import MARKER
from ....constraints.games.cqb.site import Room
from .floorspace import Floorspace
from .open_setup import Ways, put_in

_HALL = 36  # squares: a room this large looks abandoned with no marker in it
_ON_THE_WAY = 2


def place_markers(space: Floorspace, ways: Ways, number: int, each_deep: int, dice: Random) -> None:
    """Place markers until there are `number`, and at least one in a deep room."""
    there = [marker.room or "" for marker in space.of_kind(MARKER)]
    planned = less_one_each(rooms_to_mark(space, ways, each_deep, dice), there)
    for index in range(max(number - len(there), set(there).isdisjoint(ways.deep))):
        put_in(space, MARKER, planned[index : index + 1] or emptiest_room(space, dice), dice)


def less_one_each(rooms: Sequence[str], marked: Sequence[str | None]) -> list[str]:
    """Strike a room off a list once for each time that it is `marked`, from the front."""
    left = list(rooms)
    for room in marked:
        if room in left:
            left.remove(room)
    return left


def rooms_to_mark(space: Floorspace, ways: Ways, each_deep: int, dice: Random) -> list[str]:
    """List a room for each marker that has a purpose, the most needed first.

    Every deep room gets the same number, so that any of them could be the Anchor.
    """
    halls = [room.id for room in sorted(space.site.rooms, key=lambda room: -len(room.squares)) if _is_hall(room)]
    busy = [room for room in dict.fromkeys(room for _, room in ways.busiest(dice)) if room not in ways.deep]
    others = [room for room in dict.fromkeys([*busy[:_ON_THE_WAY], *halls]) if room not in ways.deep]
    return [*ways.deep, *others[:_ON_THE_WAY], *ways.deep * (each_deep - 1), *others[_ON_THE_WAY:]]


def _is_hall(room: Room) -> bool:
    return len(room.squares) >= _HALL


def emptiest_room(space: Floorspace, dice: Random) -> list[str]:
    """Draw a room on the floor that has most ground to each marker, a large and empty one for choice."""
    markers = Counter(marker.room for marker in space.of_kind(MARKER))

    def squares_to_a_marker(rooms: Sequence[Room]) -> float:
        return sum(len(space.free(room)) for room in rooms) / (0.5 + sum(markers[room.id] for room in rooms))

    rooms = max(map(space.site.on_floor, space.site.floors), key=squares_to_a_marker)
    weights = [len(space.free(room)) / (1 + markers[room.id]) ** 3 for room in rooms]
    return dice.choices([room.id for room in rooms], weights) if any(weights) else []
