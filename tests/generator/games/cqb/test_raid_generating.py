import math
from dataclasses import replace
from itertools import combinations, pairwise

import networkx as nx
import pytest
import shapely
from raiding import CASES, SAFEHOUSE, raid_on, with_posture

from battlespace.generator import BadInput, NoTableFound, check, generate, load, save
from battlespace.generator.games.cqb.entries import named_ways
from battlespace.generator.games.cqb.request import RaidRequest
from battlespace.scenarios.catalogue import built_in_document
from battlespace.scenarios.formats.document import Document
from battlespace.scenarios.games.options import RaidOptions
from battlespace.scenarios.scenario_file import built_in_scenario, own_scenario

every_site = pytest.mark.parametrize("site", CASES)


def indoors(raid, barred=()):
    ways = [way for way in raid.site.openings if not way.is_outer and way.id not in barred]
    return nx.Graph(way.between for way in ways)


def tagged(things, tag):
    return [thing for thing in things if tag in thing.tags]


@every_site
def test_a_raid_is_read_back_as_it_was_made_and_has_no_violation(site, tmp_path):
    save(raid_on(site), path := tmp_path / ("raid.json" if site == "chapel" else "raid.yaml"))
    assert load(path) == raid_on(site)
    assert check(path).violations == ()
    assert (len(raid_on(site).squad), len(raid_on(site).hostiles)) == (6, CASES[site][3])


def test_its_options_make_a_raid_again():
    raid = raid_on("row-house")
    assert generate(raid.scenario, seed=raid.seed, **raid.options) == raid


@every_site
def test_rooms_tile_each_floor_and_openings_lie_where_their_rooms_meet(site):
    building = raid_on(site).site
    for floor in building.floors:
        footprint = building.footprint(floor)
        assert footprint.geom_type == "Polygon" and not footprint.interiors
        assert footprint.area == sum(room.polygon.area for room in building.on_floor(floor))
    for way in building.openings:
        rooms = [building.room[room] for room in way.between if room != "outside"]
        floors = [room.floor for room in rooms]
        if way.in_wall:
            assert (
                all(room.polygon.boundary.intersects(shapely.Point(way.at)) for room in rooms) and len({*floors}) == 1
            )
            assert way.is_outer == building.footprint(floors[0]).boundary.intersects(shapely.Point(way.at))
        else:
            assert all(room.polygon.covers(way.flight) for room in rooms)
            assert (
                floors[1:] == [floors[0] + 1] if way.kind == "stairs" else not building.room_at(way.at, floors[0] + 1)
            )


@every_site
def test_a_building_has_loops_windows_a_roof_and_the_ways_in_of_its_type(site):
    raid = raid_on(site)
    wanted = {way for room in raid.scenario.sites[site].rooms.values() for way in room.ways_in}
    assert all(named_ways(raid.site, way, raid.scenario) for way in (*wanted, "roof", "window", "breached wall"))
    assert nx.is_connected(indoors(raid)) and nx.cycle_basis(indoors(raid))


@every_site
def test_no_two_pieces_overlap_and_each_is_in_its_room(site):
    raid = raid_on(site)
    placed = [(piece, piece.shape.polygon.buffer(-0.05)) for piece in raid.pieces if piece.at]
    for (first, shape), (second, other) in combinations(placed, 2):
        assert raid.site.floor_of(first.room) != raid.site.floor_of(second.room) or not shape.intersects(other)
    for piece, shape in placed:
        room = raid.site.room.get(piece.room)
        assert room.polygon.covers(shape) if room else not raid.site.footprint(0).intersects(shape)


@every_site
def test_the_anchor_is_deep_and_holds_the_stake(site):
    raid = raid_on(site)
    (anchor,) = with_posture(raid, "anchor")
    doors = [way.inner for way in raid.site.openings if way.is_outer and way.kind == "door"]
    assert anchor not in doors
    held = raid.in_room(anchor)
    assert tagged([piece for piece in held if piece.is_hostile], "leader")
    if CASES[site][2] == "rescue":
        assert tagged(held, "hostage")
    if CASES[site][2] == "seize-evidence":
        assert [piece.room for piece in raid.of_kind("evidence") if piece.value == "genuine"] == [anchor]


@every_site
def test_each_watch_room_has_a_clear_lane_and_each_fallback_a_route_that_can_be_walked(site):
    raid = raid_on(site)
    watchers = tagged(raid.hostiles, "overwatch")
    assert sorted(map(raid.room_of, watchers)) == sorted(with_posture(raid, "watch"))
    for watcher in watchers:
        room = raid.site.room[raid.room_of(watcher)].polygon
        assert room.buffer(0.1).covers(shapely.LineString(raid.lane_of(watcher)))
    sealed = [way.id for way in raid.site.openings if way.state in ("locked", "sealed")]
    clear = indoors(raid, [*sealed, *(piece.covers for piece in raid.pieces if piece.kind in ("barricade", "trap"))])
    assert {route[-1] for route in raid.routes} == set(with_posture(raid, "fallback"))
    for route in raid.routes:
        assert route[0] in with_posture(raid, "watch") and all(clear.has_edge(*pair) for pair in pairwise(route))


@every_site
def test_traps_suit_the_faction_and_stand_where_their_kind_belongs(site):
    raid = raid_on(site)
    faction = raid.hostile_doctrine
    assert len(raid.of_kind("trap")) == math.ceil(CASES[site][3] / 3) + (CASES[site][1] == "marrow-wake")
    assert with_posture(raid, "trap")
    for trap in raid.of_kind("trap"):
        assert trap.value in (*faction.traps, *faction.extra_trap_kinds)
        if way := raid.site.opening.get(trap.covers):
            place, near = way.kind, math.dist(trap.at, way.at) < 0.8
        elif piece := raid.piece.get(trap.covers):
            place, near = (*piece.tags, piece.kind)[0], math.dist(trap.at, raid.holder(piece).at) < 1.5
        else:
            place, near = "lane", True
        assert near and place in raid.scenario.traps[trap.value]


@pytest.mark.parametrize("seed", range(3))
def test_the_ambush_uses_the_whole_warehouse(seed):
    raid = generate("cqb-raid", seed=seed, site="warehouse", doctrine="nfp", effort=0)
    rooms = [raid.site.room[marker.room] for marker in raid.of_kind("concealment")]
    assert sum(room.floor == 0 for room in rooms) >= len(rooms) / 2
    assert max(raid.site.rooms, key=lambda room: len(room.squares)) in rooms


@pytest.mark.parametrize(("typed", "mission"), [("Kitchen", "rescue"), ("1", "seize-evidence"), ("loft", "arrest")])
def test_the_anchor_can_be_pinned_by_name_number_or_id(typed, mission):
    raid = generate("cqb-raid", seed=2, site=SAFEHOUSE, models="4,5", choices={"anchor": typed, "mission": mission})
    assert with_posture(raid, "anchor") == [{"Kitchen": "kitchen", "1": "hall"}.get(typed, typed)]
    assert raid.choices.keys() == {"mission"}


def test_every_piece_that_a_mission_puts_on_the_plan_has_a_part():
    for mission in built_in_scenario("cqb-raid").missions.values():
        evidence = () if mission.stake == "evidence" else mission.evidence
        assert mission.parts.keys() == {name.lower() for name in (*mission.objectives, *evidence, "civilian")}


def test_nis_turns_a_marker_over_and_marrow_wake_adds_its_trap():
    raid = raid_on("row-house")
    other = generate("cqb-raid", seed=raid.seed, **raid.options | {"doctrine": "nfp,marrow-wake"})
    assert [note.split(" at ")[0] for note in raid.notes] == ["NIS turned over the marker"] and not other.notes
    assert all(piece.at and not piece.hidden_by for piece in tagged(raid.pieces, "revealed"))
    assert bool(tagged(raid.pieces, "revealed")) != raid.notes[0].endswith("it hid nothing.")
    assert {"dead-switch", "martyr-trap"} & {trap.value for trap in raid.of_kind("trap")}


def test_sib_marks_a_room_with_evidence():
    (room,) = tagged(raid_on("chapel").site.rooms, "priority")
    assert room.id in [piece.room for piece in raid_on("chapel").of_kind("evidence")]


def test_trg_weakens_a_locked_entry_and_latchwork_adds_a_barricade_and_a_route():
    raid = raid_on("clinic")
    (way,) = tagged(raid.site.openings, "weakened")
    assert way.id in raid.entries and way.state == "locked"
    assert (len(raid.of_kind("barricade")), len(raid.routes)) == (2, 2)
    assert (len(raid_on("chapel").of_kind("barricade")), len(raid_on("chapel").routes)) == (1, 1)


def test_null_halo_has_a_breach_for_one_operator_and_the_wardens_a_camera_and_a_keycard_door():
    raid = raid_on("archive")
    (breach,), (door,) = tagged(raid.site.openings, "prepared"), tagged(raid.site.openings, "keycard")
    assert breach.kind == "breach" and breach.id in raid.entries
    assert [figure.covers for figure in raid.squad if figure.covers] == [breach.id]
    assert (door.kind, door.state) == ("door", "sealed")
    assert len([camera for camera in raid.of_kind("camera") if camera.covers]) == 3


def test_entries_can_be_named_and_move_no_defender():
    raid = raid_on("warehouse")
    window = next(way for way in raid.site.openings if way.kind == "window" and not raid.site.floor_of(way.inner))
    square = raid.site.square_name(raid.site.threshold(window, "outside"))
    other = generate("cqb-raid", seed=raid.seed, **raid.options, entry=["Marina walkway,roof", square])
    assert other.entries == ("walkway", "roof", window.id)
    assert other.site == raid.site and other.pieces[:-1] == raid.pieces[:-1]


def test_keep_site_rolls_new_defenders_in_the_same_building():
    raid = raid_on("archive")
    other = generate("cqb-raid", seed=1, source=raid, keep=["site", "c1"])
    rooms = [[replace(room, posture=None) for room in each.site.rooms] for each in (raid, other)]
    assert rooms[0] == rooms[1] and other.site.openings == raid.site.openings
    assert other.of_kind("cover") == raid.of_kind("cover") and other.piece["c1"] == raid.piece["c1"]
    assert other.of_kind("concealment") != raid.of_kind("concealment")
    assert len(other.hostiles) == 12 and check(other).violations == ()


def test_a_new_doctrine_undoes_the_old_one():
    other = generate("cqb-raid", seed=1, source=raid_on("archive"), doctrine="nfp,followers")
    assert not [way for way in other.site.openings if way.state == "sealed" or {"keycard", "prepared"} & {*way.tags}]


@pytest.mark.parametrize("name", ["Corporate archive", "storefront-chapel", "Warehouse with loading dock", "rowhouse"])
def test_a_type_of_site_may_be_given_by_its_longer_name(name):
    assert RaidRequest(built_in_scenario("cqb-raid"), 1, RaidOptions(site=name)).options["site"] in CASES


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"site": "clinik"}, 'Did you mean "clinic"?'),
        ({"doctrine": "nis,trg"}, "both response doctrines"),
        ({"doctrine": "nis,latchwerk"}, 'Did you mean "latchwork"?'),
        ({"choices": {"mission": "heist"}}, 'no mission "heist"'),
        ({"site": SAFEHOUSE, "choices": {"anchor": "lofft"}}, 'Did you mean "loft"?'),
        ({"models": "6,0"}, "from 1 to 60"),
        ({"site": SAFEHOUSE, "entry": "d1"}, "d1 is indoors"),
        ({"site": SAFEHOUSE, "entry": "dock"}, 'no way in "dock"'),
        ({"site": "clinic", "source": SAFEHOUSE}, "Leave one out"),
        ({"source": SAFEHOUSE, "keep": "sight"}, 'no piece or kind "sight"'),
        ({"keep": "site"}, "--keep needs --from"),
        ({"board": "30x22"}, "no meaning in Modern CQB"),
    ],
)
def test_a_bad_option_is_refused(options, words):
    with pytest.raises(BadInput) as refusal:
        generate("cqb-raid", seed=1, **options)
    assert words in str(refusal.value)


def test_a_site_too_small_for_its_defenders_is_not_called_impossible():
    hut = {"rooms": [{"id": "hut", "outline": [[0, 0], [2, 0], [2, 2], [0, 2]]}]}
    with pytest.raises(NoTableFound, match="15 hostiles"):
        generate("cqb-raid", seed=1, site=hut, models="6,15")


def own(**changes):
    return own_scenario(Document("mine.yaml", built_in_document("scenarios", "cqb-raid").data | changes))


def test_a_users_scenario_overrides_sites_missions_and_numbers(tmp_path):
    rooms = {"h": {"name": "Hall", "use": "passage", "ways_in": {"front": "south"}}, "c": {"name": "Cell", "split": 3}}
    jail = {"name": "Jail", "rooms": rooms, "layouts": [{"columns": "9", "rows": "4 3", "floors": {"0": "C\nH"}}]}
    mission = {"name": "Break-out", "stake": "hostage", "brief": "B", "win": "W", "loss": "L", "hostiles_per_trap": 1}
    scenario = own(sites={"jail": jail}, missions={"break-out": mission})
    save(generate(scenario, seed=1, models="4,5", doctrine="followers"), path := tmp_path / "jail.yaml")
    raid = load(path)
    assert [room.name for room in raid.site.rooms] == ["Cell A", "Cell B", "Cell C", "Hall"]
    assert len(raid.of_kind("trap")) == 5 and check(raid).legal


@pytest.mark.parametrize(
    ("layout", "words"),
    [
        ({"floors": {"0": "HX"}}, 'no room letter "x"'),
        ({"floors": {"0": "HHH"}}, "1 rows of 2 letters"),
        ({"floors": {"1": "HH"}}, "needs floor 0"),
        ({"rows": "5-3"}, "no whole number or range"),
    ],
)
def test_a_wrong_drawing_is_refused(layout, words):
    layouts = [{"columns": "3 3", "rows": "4", "floors": {"0": "HH"}} | layout]
    with pytest.raises(BadInput, match=words):
        own(sites={"hut": {"name": "Hut", "rooms": {"h": "Hall"}, "layouts": layouts}})
