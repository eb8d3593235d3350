"""CP-SAT seeds the traps: of the faction's kinds, each where its kind belongs, and on the ways to the Anchor."""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import pairwise
from random import Random

from ortools.sat.python import cp_model

from ....constraints.games.cqb.raid import EVIDENCE, HOSTAGE, Raid, RouteStep
from ....constraints.games.cqb.scenario import HostileDoctrine
from ....constraints.games.cqb.site import ANCHOR, DOOR, OUTSIDE, TRAP, WINDOW
from ....geometry.squares import Square, middle_of, square_of
from ...placing.solver import FEW_OF_MANY, solve
from .floorspace import Floorspace
from .open_setup import Crowded

_DOCTRINE, _TRAP_ROOM, _NEW_KIND, _NEW_ROOM, _OUT_OF_PLACE = 3000, 1000, 45, 35, -500
_SPARE_SPOTS = 10  # for each kind


@dataclass(frozen=True)
class _Spot:
    place: str  # one of those where a kind of trap belongs
    room: str
    square: Square
    covers: str | None
    merit: float


def seed_traps(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float], work: float, dice: Random) -> None:
    """Put down the traps that are still due. Raises Crowded if the site has no squares for them."""
    faction, number = raid.hostile_doctrine, raid.traps_due - len(space.of_kind(TRAP))
    if not faction or number <= 0:
        return
    spots = trap_spots(space, raid, traffic, dice)
    merits = {
        (spot, kind): spot.merit + dice.randrange(35)
        for kind in dict.fromkeys((*faction.traps, *faction.extra_trap_kinds))
        for spot in [spot for spot in spots if spot.place in raid.scenario.traps[kind]][: number + _SPARE_SPOTS]
    }
    # Only a site with too few doors needs these.
    anywhere = [(room.id, square) for room in space.site.rooms for square in space.vacant(room)]
    if len(anywhere) < number:
        raise Crowded
    for room, square in dice.sample(anywhere, number):
        kind = next((kind for kind in faction.traps if "lane" in raid.scenario.traps[kind]), faction.traps[0])
        merits[_Spot("", room, square, None, 0), kind] = _OUT_OF_PLACE
    unclaimed = [room.id for room in raid.site.rooms if not room.posture]
    for spot, kind in _chosen(merits, number, faction, unclaimed, work):
        space.stand(TRAP, spot.room, spot.square, value=kind, covers=spot.covers)


def trap_spots(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float], dice: Random) -> list[_Spot]:
    """List the spots where some kind of trap belongs, the best first."""
    spots = [*_at_openings(space, raid, traffic), *_in_lanes(space, traffic), *_at_stakes(space, raid)]
    return sorted(spots, key=lambda spot: -spot.merit - dice.randrange(15))


def _chosen(
    merits: Mapping[tuple[_Spot, str], float],
    number: int,
    faction: HostileDoctrine,
    unclaimed: Collection[str],
    work: float,
) -> list[tuple[_Spot, str]]:
    model = cp_model.CpModel()
    flags = {key: model.new_bool_var("") for key in merits}
    gains = [round(merits[key]) * flag for key, flag in flags.items()]

    def grouped(by: Callable[[_Spot, str], object]) -> dict[object, list[cp_model.IntVar]]:
        groups = defaultdict(list)
        for key, flag in flags.items():
            groups[by(*key)].append(flag)
        return groups

    def wish(among: list[cp_model.IntVar], worth: int, most: int = 1) -> None:
        model.add((got := model.new_int_var(0, most, "")) <= sum(among))
        gains.append(worth * got)

    model.add(sum(flags.values()) == number)
    for by in (lambda spot, _: (spot.room, spot.square), lambda spot, _: spot.covers or spot):
        for rivals in grouped(by).values():
            model.add_at_most_one(rivals)
    model.add(sum(grouped(lambda _, kind: kind in faction.traps)[False]) <= faction.extra_traps)
    wish(grouped(lambda _, kind: kind in faction.extra_trap_kinds)[True], _DOCTRINE, faction.extra_traps)
    wish(grouped(lambda spot, _: spot.room in unclaimed and bool(spot.place))[True], _TRAP_ROOM)
    for by, worth in ((lambda _, kind: kind, _NEW_KIND), (lambda spot, _: spot.room, _NEW_ROOM)):
        for alike in grouped(by).values():
            wish(alike, worth)
    model.maximize(sum(gains))
    if not (solver := solve(model, work, **FEW_OF_MANY).solution):
        raise Crowded
    return [key for key, flag in flags.items() if solver.boolean_value(flag)]


def _at_openings(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float]) -> Iterator[_Spot]:
    """Yield spots at openings, on the side that attackers step into. The defenders keep their retreat clear."""
    site, retreat = space.site, [set(pair) for route in raid.routes for pair in pairwise(route)]
    on_the_way = {room for _, room in traffic}
    for opening in site.openings:
        if opening.kind not in (DOOR, WINDOW) or set(opening.between) in retreat:
            continue
        for name in (name for name in opening.between if name != OUTSIDE):
            room, square = site.room[name], square_of(site.threshold(opening, name))
            if room.holds(square) and (room.floor, square) not in space.taken:
                share = traffic.get((opening, name), 0)
                merit = 30 + 70 * share if share else 15 * (name in on_the_way) + 15 * opening.is_outer
                merit -= 30 if opening.kind == WINDOW and room.floor != site.ground_floor else 0
                yield _Spot(opening.kind, name, square, opening.id, merit)


def _in_lanes(space: Floorspace, traffic: Mapping[RouteStep, float]) -> Iterator[_Spot]:
    """Yield spots a few strides past an opening, towards the middle of its room."""
    for (opening, name), share in traffic.items():
        room = space.site.room[name]
        x, y = room.somewhere
        if square := space.nearest(room, ((opening.at[0] + x) / 2, (opening.at[1] + y) / 2)):
            yield _Spot("lane", name, square, None, 25 + 50 * share)


def _at_stakes(space: Floorspace, raid: Raid) -> Iterator[_Spot]:
    for piece in raid.pieces:
        holder = raid.holder(piece)
        if (piece.kind == EVIDENCE or HOSTAGE in piece.tags) and holder.at and holder.room in raid.site.room:
            room = raid.site.room[holder.room]
            square = min(space.vacant(room), key=lambda s, at=holder.at: math.dist(middle_of(s), at), default=None)
            if square and math.dist(middle_of(square), holder.at) < 1.5:
                place = EVIDENCE if piece.kind == EVIDENCE else HOSTAGE
                yield _Spot(place, room.id, square, piece.id, 85 if room.posture == ANCHOR else 50)
