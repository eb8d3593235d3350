"""Making a raid, step by step in the order of the chapter."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from random import Random

from ....constraints.errors import Change, NoTableFound
from ....constraints.games.cqb.checker import check_raid
from ....constraints.games.cqb.options import is_hopeless, vacant_spots
from ....constraints.games.cqb.raid import EVIDENCE, HOSTAGE, MARKER, MODEL, Raid, RaidPiece
from ....constraints.games.cqb.scenario import MISSION, RESPONSE, HostileDoctrine, RaidScenario
from ....constraints.games.cqb.secrets import open_information
from ....constraints.games.cqb.site import ANCHOR, BREACH, FALLBACK, TRAP, WATCH
from ....constraints.model.pieces import LEADER, free_id
from ....constraints.words import counted, id_order
from ....scenarios.games.cqb.files import board_for
from ....scenarios.games.options import RaidOptions
from ....scenarios.options import option
from . import open_setup
from .ambush import seed_traps, set_ambush
from .building import build
from .choices import left_to_players, plan_reveals, with_edge
from .entries import choose_entries, entry_word, mark_extraction, named_ways, no_such_entry, with_weak_wall
from .floorspace import UNNAMED, Floorspace, furnish
from .open_setup import Crowded, Ways, place_markers
from .request import HostileForce, RaidRequest

_BUILDINGS, _ATTEMPTS, _SQUARES_TO_SPARE = 40, 6, 10
_FILE_ORDER = ("cover", "light", "objective", EVIDENCE, "barricade", "camera", MARKER, "h", "civilian", TRAP, "r")


def generate_raid(scenario: RaidScenario, seed: int, options: RaidOptions) -> Raid:
    """Make the first raid with no warning or, on a site too small for one, the legal raid with fewest.

    With the option `players_place`, it is the site and its stakes alone.
    """
    request = RaidRequest(scenario, seed, options)
    building, found = _building(request), []
    if request.anchor:
        with option("choices"):
            request.anchor = building.site.room_called(request.anchor).id
    for attempt in range(_ATTEMPTS * max(request.effort, 1)):
        with suppress(Crowded):
            if options.players_place or request.secrets_blank:
                return _raid_for_players(building, request, attempt, markers_laid=not options.players_place)
            raid = _raid_in(building, request, attempt)
            if raid and (verdict := check_raid(raid)).legal:
                if not verdict.violations or not request.effort:
                    return raid
                found.append((len(verdict.violations), attempt, raid))
    if not found:
        squares = counted(building.free_squares(), "free square")
        reason = f"No ambush of {counted(request.hostiles, 'hostile')} was found for this site, which has {squares}."
        changes = [Change("fewer", {"models": ""}), Change("a larger site"), Change("another seed")]
        raise NoTableFound(reason, changes=changes)
    return min(found)[2]


def _building(request: RaidRequest) -> Floorspace:
    """Make the site and what comes with it. It depends on nothing that the defenders do."""
    scenario, dice = request.scenario, request.dice("building")
    if plan := request.plan:
        asked = BREACH in [entry_word(entry, scenario) for entry in request.entries]
        if asked or request.edge.prepared_breach or not plan.site.outer_openings:
            return request.floorspace(with_weak_wall(request.floorspace(plan.site, plan.pieces), dice), plan.pieces)
        return request.floorspace(plan.site, plan.pieces)
    assert request.site_type
    refusal = NoTableFound(f"The rooms of {request.site_type.name} could not all be joined. Check its drawings.")
    for _ in range(_BUILDINGS):
        if site := build(request.site_type, scenario, dice):
            site = with_weak_wall(request.floorspace(site), dice)
            if lacking := [entry for entry in request.entries if not named_ways(site, entry, scenario)]:
                refusal = no_such_entry(site, lacking[0])
                if any(entry_word(lacking[0], scenario) in room.ways_in for room in request.site_type.rooms.values()):
                    continue
                break
            furnish(space := request.floorspace(site), scenario.cover, dice)
            return space
    raise refusal


def _defenders(building: Floorspace, request: RaidRequest) -> tuple[Floorspace, HostileDoctrine, HostileForce]:
    """Return a fresh copy of the building, and what the defenders bring to it."""
    space = request.floorspace(building.site, building.pieces)
    # A cramped site does without sentries, and without the barricades and cameras that no doctrine demands.
    cramped = space.free_squares() < _SQUARES_TO_SPARE + 2 * request.hostiles
    faction = request.faction.model_copy(update={"barricades": 0, "cameras": 0} if cramped else {})
    return space, faction, HostileForce.of(request, sum(piece.is_hostile for piece in space.pieces), cramped)


def _raid_for_players(building: Floorspace, request: RaidRequest, attempt: int, markers_laid: bool) -> Raid:
    """Make a raid with no secret in it: the stakes alone, or all that the defenders place in the open."""
    (space, faction, force), dice = _defenders(building, request), request.dice("open", attempt)
    if markers_laid:
        _set_up_openly(space, request, faction, force, dice)
    else:
        _place_stakes(space, request, 0, dice)
        open_setup.place_lights(space, dice)
    entries = _way_in_and_out(space, request, chosen=bool(request.entries))
    raid = replace(_raid(space, request, {request.anchor: ANCHOR} if request.anchor else None), entries=entries)
    raid = left_to_players(_with_ids(raid, request.dice("ids", attempt)), force, faction, markers_laid)
    unmarked = 0 if markers_laid else force.markers_for(force.full_groups[-1]) + force.sentries
    if is_hopeless(raid) or len(vacant_spots(raid)) < unmarked + raid.traps_due:
        raise Crowded
    return raid


def _raid_in(building: Floorspace, request: RaidRequest, attempt: int) -> Raid | None:
    openly, secretly = request.dice("open", attempt), request.dice("secret", attempt)
    space, faction, force = _defenders(building, request)
    ways = _set_up_openly(space, request, faction, force, openly)
    reveals = plan_reveals(space, request.edge.reveals, force.weak_together - 1, openly)
    entries = _way_in_and_out(space, request)

    if not (ambush := set_ambush(space, ways, request, force, secretly)):
        return None
    claimed = {ANCHOR: ambush.anchors, WATCH: ambush.watch_rooms, FALLBACK: [route[-1] for route in ambush.routes]}
    postures = {room: posture for posture, rooms in claimed.items() for room in rooms}
    raid = replace(_raid(space, request, postures), routes=tuple(ambush.routes))
    seed_traps(space, raid, ways.traffic[ambush.anchors[0]], request.effort, secretly)
    trapped = {trap.room for trap in space.of_kind(TRAP)}
    postures = {room.id: TRAP for room in space.site.rooms if room.id in trapped and room.suits(TRAP)} | postures

    raid = replace(_raid(space, request, postures), routes=raid.routes, entries=entries)
    return _with_ids(with_edge(raid, request.edge, reveals, request.dice("edge")), request.dice("ids", attempt))


def _way_in_and_out(space: Floorspace, request: RaidRequest, chosen: bool = True) -> tuple[str, ...]:
    """Mark the extraction, and return the entries if they are to be `chosen` now."""
    seen, dice = open_information(_raid(space, request)), request.dice("entries")
    entries = choose_entries(seen, space.site, request.entries, dice) if chosen else []
    mark_extraction(space, entries, request.measures["extraction"])
    return tuple(entries)


def _place_stakes(space: Floorspace, request: RaidRequest, keycard_doors: int, dice: Random) -> Ways:
    """Add the squad, pick the rooms that could be the Anchor, and put down what the raid is about."""
    mission, profiles = request.mission, request.scenario.forces.profiles
    for index in range(request.squad):
        profile = profiles[min(index, len(profiles) - 1)]
        space.new(MODEL, side=RESPONSE, profile=profile, reserve=True, tags=() if index else (LEADER,))
    kept = [p.room for p in space.of_kind(EVIDENCE) if p.room in space.site.room and mission.stake == EVIDENCE]
    deep = open_setup.deep_rooms(space, dice, request.anchor)
    ways = Ways.to(space.site, [*deep, *(room for room in kept if room and room not in deep)])
    if keycard_doors:
        space.site = open_setup.with_keycard_doors(space.site, ways, keycard_doors, dice)
        ways = Ways.to(space.site, ways.deep)
    open_setup.place_stakes(space, ways, mission, dice)
    return ways


def _set_up_openly(
    space: Floorspace, request: RaidRequest, faction: HostileDoctrine, force: HostileForce, dice: Random
) -> Ways:
    scenario, mission = request.scenario, request.mission
    ways = _place_stakes(space, request, faction.keycard_doors, dice)
    open_setup.place_barricades(space, ways, faction.barricades + faction.extra_barricades, dice)
    open_setup.place_cameras(space, ways, faction.cameras + faction.extra_cameras, dice)
    open_setup.place_lights(space, dice)
    open_setup.place_sentries(space, ways, force.sentries, dice)
    # Half of a cramped site stays free, for the traps and for the fight.
    room = space.free_squares() // 2
    markers = max(min(force.markers(scenario.forces.decoy_share, dice), room), force.markers_for(force.full_groups[-1]))
    place_markers(space, ways, markers, 1 + (mission.stake == HOSTAGE), dice)
    return ways


def _raid(space: Floorspace, request: RaidRequest, postures: Mapping[str, str] | None = None) -> Raid:
    return Raid(
        game=request.game,
        scenario=request.scenario,
        board=board_for(space.site),
        units=request.game.units,
        measures=request.measures,
        control=request.scenario.control,
        seed=request.seed,
        options=request.options,
        choices={MISSION: request.mission_id},
        notes=request.plan.notes if request.plan else (),
        site=space.site,
        doctrine=request.doctrine,
        pieces=tuple(space.pieces),
    ).with_postures(postures or {})


def _with_ids(raid: Raid, dice: Random) -> Raid:
    """Give ids: to markers at random, and to open figures before hidden ones, so that there are no gaps to count."""

    def sort(piece: RaidPiece) -> str:
        return (piece.side or "")[:1] if piece.kind == MODEL else piece.kind

    markers = raid.of_kind(MARKER)
    new = [*dice.sample(markers, len(markers)), *(piece for piece in raid.pieces if piece.kind != MARKER)]
    ids, taken = {}, {*raid.piece, *raid.site.opening, *raid.site.room}
    for piece in sorted(new, key=lambda piece: piece.hidden_by is not None):
        if piece.id.startswith(UNNAMED):
            prefix = sort(piece) if piece.kind == MODEL else raid.game.kinds[piece.kind].prefix
            ids[piece.id] = free_id(prefix, taken)
            taken.add(ids[piece.id])
    naming = "id", "hidden_by", "covers"
    pieces = [replace(p, **{key: ids.get(vars(p)[key], vars(p)[key]) for key in naming}) for p in raid.pieces]
    order = {name: index for index, name in enumerate(_FILE_ORDER)}
    pieces.sort(key=lambda piece: (order.get(sort(piece), 99), id_order(piece.id)))
    return replace(raid, pieces=tuple(pieces))
