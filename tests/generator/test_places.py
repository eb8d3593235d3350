"""Tables look like places, whatever people own."""

from dataclasses import replace
from itertools import combinations, pairwise

import numpy as np
import pytest
import shapely
from made import made, shapes
from scenes import ROOT

from battlespace.constraints.groups import groups_of
from battlespace.constraints.tape_figures import placings
from battlespace.generator import check, generate

CLUB = ROOT / "tests/cases/shelf.csv"
TOWNS = [("turf-war", {}), ("recovery", {"kit": CLUB}), ("the-mule", {"kit": CLUB}), ("heist", {})]
OFF_STREET = "building", "ruin", "container", "scatter"


def road(setup):
    lines = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in setup.streets]
    return shapely.union_all(lines)


def test_buildings_keep_off_the_street_and_most_vehicles_stand_in_it():
    towns = [*(made(scenario, **options) for scenario, options in TOWNS), made("heist", 4)]
    built = [road(t).intersection(shape).area for t in towns for shape in shapes(t, *OFF_STREET)]
    parked = [road(town).buffer(0.01).covers(shape) for town in towns for shape in shapes(town, "vehicle")]
    assert max(built) < 0.01 and np.mean(parked) >= 0.8


def test_vehicles_stand_apart_and_close_the_mouth_of_no_street():
    at_junctions = 0
    for town in (made(scenario, **options) for scenario, options in TOWNS):
        strips = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in town.streets]
        junctions = shapely.union_all([first & second for first, second in combinations(strips, 2)])
        vehicles = shapes(town, "vehicle")
        assert not any(first.dwithin(second, 1) for first, second in combinations(vehicles, 2))
        for vehicle in (one for one in vehicles if junctions.intersection(one).area > 0.01):
            at_junctions += 1
            corners = shapely.get_coordinates(vehicle.buffer(0.44, join_style="mitre"))
            flanks = sorted(map(shapely.LineString, pairwise(corners)), key=lambda side: side.length)[2:]
            assert shapely.length(road(town).intersection(flanks)).min() < 0.9  # no more than what juts past its ends
    assert at_junctions


def test_a_ruin_at_the_edge_leaves_no_slit_between_a_wall_and_the_rim():
    corners = [corner for seed in (1, 2, 3) for corner in shapes(made("from-on-high", seed), "ruin")]
    gaps = shapely.box(0, 0, 30, 22).exterior.distance(corners)
    assert (gaps == 0).any() and not ((gaps > 0) & (gaps < 1)).any()  # a base is 1 in wide


@pytest.mark.parametrize("seed", [4, 7, 8])
def test_no_ruin_wastes_a_wall_on_the_rim(seed):
    setup = made("turf-war", seed)
    assert setup.board.outline.exterior.distance(shapes(setup, "ruin")).min() > 1


@pytest.mark.parametrize("scenario", ["the-mule", "turf-war"])
@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_nothing_spare_stands_in_a_narrow_zone(scenario, seed):
    setup = made(scenario, seed)
    zones = shapely.union_all(list(check(setup).metrics.deployment.zones.values()))
    assert not zones.buffer(-0.11).intersects(shapes(setup, *OFF_STREET, "vehicle")).any()


def test_nor_does_a_piece_that_is_thinner_than_an_inch():
    walls = shapes(made("the-mule", 2, kit=CLUB), "wall", "billboard", "fence")
    assert walls and shapely.box(2.89, 0, 27.11, 22).covers(walls).all()


def test_a_small_zone_in_the_middle_is_left_room_to_stand_in():
    solids = [shapely.union_all(shapes(made("frame-up", seed, kit=CLUB), *OFF_STREET, "vehicle")) for seed in (1, 2, 3)]
    zone = shapely.Point(15, 11).buffer(3)
    assert shapely.area(zone.intersection(solids)).mean() < zone.area / 4


def test_a_kit_with_none_to_spare_builds_in_a_zone_rather_than_leave_the_table_open():
    setups = [made("turf-war", seed, kit=ROOT / "tests/cases/tables/shelf.yaml") for seed in (1, 2, 3)]
    zones = [shapely.union_all(list(check(setup).metrics.deployment.zones.values())) for setup in setups]
    built = [shapely.union_all(shapes(setup, "building", "ruin", "container", "vehicle")) for setup in setups]
    assert shapely.area(shapely.intersection(zones, built)).max() > 3


def test_corners_that_must_stand_make_ruins_even_if_that_takes_part_of_a_zone():
    pieces = [{"kind": "building", "count": 3}, {"kind": "container", "count": 4}, {"kind": "corner", "count": 8}]
    tables = [generate("the-mule", seed=seed, kit={"pieces": pieces}, use_all=True).table() for seed in (1, 2, 5)]
    assert sum(len(group.corners) for table in tables for group in groups_of(table)) >= 0.8 * 3 * 8


def test_few_ways_between_groups_are_mere_slots():
    solids = [shapely.union_all(shapes(made("the-mule", seed), *OFF_STREET, "vehicle")) for seed in range(1, 19)]
    slots = [one.buffer(0.85, join_style="mitre").buffer(-0.85, join_style="mitre") - one for one in solids]
    assert shapely.area(slots).mean() < 1.5 * 5  # a way of 1½ in that is no longer than one van


@pytest.mark.parametrize("seed", [5, 6, 9])
def test_no_clear_shot_runs_along_an_edge_from_zone_to_zone(seed):
    built = shapely.union_all(shapes(made("the-mule", seed, kit=CLUB), *OFF_STREET, "vehicle"))
    assert built.intersects([shapely.LineString([(3, y), (27, y)]) for y in (0.5, 21.5)]).all()


def three_walled(setup):
    ruins = [group for group in groups_of(setup.table()) if len(group.corners) == 2]
    return [ruin for ruin in ruins if ruin.corners[0].shape.polygon.dwithin(ruin.corners[1].shape.polygon, 0.01)]


@pytest.mark.parametrize(("leg", "is_built"), [(4.25, True), (4.5, False)])
def test_two_corners_make_three_walls_unless_the_back_would_be_too_long(leg, is_built):
    kit = {"pieces": [{"kind": "corner", "size": [leg, leg], "count": 8}]}
    assert any(three_walled(generate("turf-war", seed=seed, kit=kit)) for seed in (1, 2)) == is_built


def test_a_ruin_of_three_walls_neither_opens_on_the_rim_nor_walls_a_side_in():
    ruins = [ruin for seed in range(1, 13) for ruin in three_walled(made("the-mule", seed))]
    backs = np.array([np.mean([corner.at for corner in ruin.corners], axis=0) for ruin in ruins])
    mouths = 2 * shapely.get_coordinates([ruin.outline.centroid for ruin in ruins]) - backs
    assert len(ruins) > 3 and np.minimum(mouths, (30, 22) - mouths).min() >= 3
    # Most backs are more than the ruin's own depth of 4 in from a zone's line, and none is nearer.
    assert np.median(np.abs(backs[:, 0] - 15)) < 7.5 and np.abs(backs[:, 0] - 15).max() <= 8


@pytest.mark.parametrize("seed", range(1, 7))
def test_no_clear_lane_runs_down_the_table_even_where_it_joins_no_zones(seed):
    setup = made("data-sweep", seed, kit=CLUB)
    built = shapely.union_all([piece.shape.polygon for piece in setup.pieces if piece.is_a("terrain")])
    assert built.intersects([shapely.box(0, y, 30, y + 0.5) for y in np.arange(3, 19, 0.25)]).all()


def test_ruins_lie_between_the_zones_rather_than_in_them():
    ruins = [g.outline for seed in range(1, 7) for g in groups_of(made("the-mule", seed).table()) if g.outline]
    # A ruin of 6½ in that stands at a zone's line has its centre 15 - 3 - 3¼ in from the middle.
    assert np.mean([abs(ruin.centroid.x - 15) for ruin in ruins]) < 8.75


def test_a_wall_that_encloses_nothing_lines_a_street():
    pieces = [{"kind": "corner", "count": 4}, {"kind": "barrier", "count": 4}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    groups = [group.pieces for group in groups_of(setup.table()) if group.pieces[0].kind == "barrier"]
    assert groups and all(any(road(setup).dwithin(wall.shape.polygon, 0.3) for wall in walls) for walls in groups)


@pytest.mark.parametrize(("leg", "has_cover"), [(6, True), (4, False)])
def test_only_a_large_ruin_has_cover_inside(leg, has_cover):
    pieces = [{"kind": "corner", "size": [leg, leg], "count": 2}, {"kind": "crate", "size": [1.5, 1.5]}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces}, effort=0)
    (ruin,) = (group.outline for group in groups_of(setup.table()) if group.outline)
    assert ruin.contains(*shapes(setup, "scatter")) == has_cover


def low_barriers(setup):
    return [piece.shape.polygon for piece in setup.pieces if piece.kind == "obstacle" and piece.look == "wall"]


@pytest.mark.parametrize(("seed", "kit"), [(1, CLUB), (4, CLUB), (2, "starter")])
def test_the_defenders_ruin_has_low_cover_inside_and_nothing_larger(seed, kit):
    setup = made("hot-zone", seed, kit=kit)
    corners = [piece for piece in setup.pieces if "perimeter" in piece.tags]
    rectangle = shapely.union_all([corner.shape.polygon for corner in corners]).envelope
    small = [*shapes(setup, "scatter"), *low_barriers(setup)]
    larger = [
        shape for shape in shapes(setup, "building", "container", "vehicle", "wall", "fence") if shape not in small
    ]
    assert rectangle.contains(small).any() and not rectangle.intersects(larger).any()


@pytest.mark.parametrize(("floors", "count"), [([], 2), ([2.5], 3)])
def test_in_a_town_an_odd_corner_stands_alone_only_if_it_has_a_floor(floors, count):
    pieces = [{"kind": "corner", "height": 4.5, "floors": floors, "count": 3}]
    assert len(shapes(generate("turf-war", seed=1, kit={"pieces": pieces}, effort=0), "ruin")) == count


@pytest.mark.parametrize("seed", [1, 3, 12])
def test_traffic_leaves_no_long_stretch_of_street_bare(seed):
    setup = made("the-mule", seed)
    middles = shapely.segmentize([shapely.LineString([street.start, street.end]) for street in setup.streets], 1)
    # Some 50 in of street, shared by three vehicles, is a sixth of that on either side of each.
    assert shapely.union_all(shapes(setup, "vehicle")).buffer(50 / 6).covers(middles).all()


@pytest.mark.parametrize("seed", [1, 5, 8])
def test_a_lone_container_that_would_idle_at_the_edge_stays_on_the_shelf(seed):
    setup = made("turf-war", seed)
    yards = [[p.shape.polygon for p in group.pieces if p.kind == "container"] for group in groups_of(setup.table())]
    assert not any(setup.board.outline.exterior.dwithin(yard[0], 1.3) for yard in yards if len(yard) == 1)


def test_a_large_kit_lends_a_small_table_more_than_its_smallest_pieces():
    pieces = [piece for seed in (1, 2, 3) for piece in made("the-mule", seed, kit="city").pieces]
    assert {"Bus", "Truck"} & {piece.name for piece in pieces}
    assert max(piece.form.area for piece in pieces if piece.kind == "building") >= 6 * 6


def test_a_small_piece_goes_to_the_barest_lot():
    # The usual 7 in, and a quarter more on a table of twice the area.
    assert check(made("corporate-affairs", 3, kit=CLUB)).metrics.farthest[0] < 9


def test_small_cover_comes_within_a_lane_of_a_fixed_token():
    setup = made("data-sweep", 5, kit=CLUB)
    assert shapely.Point(15, 11).buffer(0.5).dwithin(shapes(setup, "scatter", "wall"), 1.2).any()


def test_a_first_attempt_that_leaves_much_on_the_shelf_and_the_table_bare_is_not_the_last():
    assert check(made("turf-war", 11, kit=ROOT / "tests/cases/tables/shelf.yaml")).metrics.farthest[0] < 10


@pytest.fixture
def slow_to_build(monkeypatch):
    monkeypatch.setattr("battlespace.generator.scenery.dressing.groups_to_spare", lambda table: 0)


BUILDINGS_AND_BARRIERS = {"pieces": [{"kind": "building", "count": 4}, {"kind": "obstacle", "count": 2}]}


@pytest.mark.parametrize("seed", [1, 2])
def test_with_time_to_spare_low_barriers_stand_free(seed):
    setup = generate("turf-war", seed=seed, kit=BUILDINGS_AND_BARRIERS)
    low = low_barriers(setup)
    assert len(low) == 2 and low[0].distance(low[1]) > 3.5
    assert shapely.union_all(shapes(setup, "building")).distance(low).min() >= 1.25 - 1e-6  # a lane


@pytest.mark.parametrize("seed", [1, 2])
def test_with_none_to_spare_they_run_out_from_buildings_and_take_no_tape_figure(seed, slow_to_build):
    setup = generate("turf-war", seed=seed, kit=BUILDINGS_AND_BARRIERS)
    buildings, low = shapes(setup, "building"), low_barriers(setup)
    # Each touches a wall with its end, half an inch wide.
    assert [round(shapely.union_all(buildings).intersection(one).length, 2) for one in low] == [0.5, 0.5]
    assert low[0].distance(low[1]) > 3.5 and setup.board.outline.exterior.distance(shapely.centroid(low)).min() > 3
    assert check(setup).report()["tape"]["terrain_figures"] == 2 * len(buildings)


def barriers_of_the_mule():
    setups = [made("the-mule", seed, kit=kit) for seed in range(1, 7) for kit in ("starter", "city")]
    return [(setup, barrier) for setup in setups for barrier in shapes(setup, "wall", "barrier")]


def test_barriers_face_the_enemy_and_fence_no_side_in():
    bounds = shapely.bounds([barrier for _, barrier in barriers_of_the_mule()])
    # The zones are 3 in deep along the west and east edges, and each keeps 1½ in before it.
    assert len(bounds) > 6 and all(west > 4.4 and east < 25.6 for west, _, east, _ in bounds)
    assert np.mean([north - south > east - west for west, south, east, north in bounds]) >= 0.9


def test_a_barrier_in_a_street_has_its_middle_in_one_that_it_lies_across():
    crossed = []
    for setup in (made("heist", seed) for seed in (1, 2, 4)):
        for barrier in (one for one in shapes(setup, "wall") if road(setup).intersection(one).area > 0.01):
            west, south, east, north = barrier.bounds
            across = [s for s in setup.streets if (s.start[1] == s.end[1]) == (north - south > east - west)]
            crossed.append(road(replace(setup, streets=tuple(across))).contains(barrier.centroid))
    assert crossed and all(crossed)


def test_no_barrier_stands_free_where_a_table_would_be_slow_to_build(slow_to_build):
    pieces = [{"kind": "building", "diameter": 4}, {"kind": "obstacle", "count": 3}]  # nothing juts from a round one
    assert not low_barriers(generate("turf-war", seed=1, kit={"pieces": pieces}))


@pytest.mark.parametrize("seed", [1, 2, 3, 6])
def test_no_scatter_shares_a_wall_and_so_needs_the_tape(seed):
    placed = [one for _, members in placings(made("from-on-high", seed).table()) for one in members]
    assert {one.by_eye for one in placed if one.piece.look == "scatter"} == {True}


def test_street_furniture_stands_against_a_building():
    towns = [made(scenario, seed, kit=CLUB) for scenario in ("recovery", "the-mule") for seed in (1, 2, 3)]
    machines = [(town, p.shape.polygon) for town in towns for p in town.pieces if p.name == "Vending machine"]
    assert machines and all(machine.dwithin(shapes(town, "building"), 0.01).any() for town, machine in machines)


@pytest.mark.parametrize("seed", [1, 2, 3, 4])
def test_a_low_barrier_leaves_no_mere_slot_at_its_side(seed):
    setup = made("the-mule", seed)
    solid = shapely.union_all(shapes(setup, "building", "container", "vehicle", "ruin"))
    low = low_barriers(setup)
    assert low
    for west, south, east, north in shapely.bounds(low):
        x, y = (1.9, -0.6) if east - west < north - south else (-0.6, 1.9)  # two bases, but for its ends
        assert not solid.intersects(shapely.box(west - x, south - y, east + x, north + y))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_token_lies_in_a_slot_between_two_groups(seed):
    setup = made("recovery", seed, kit=CLUB)
    groups = [shapely.union_all([p.shape.polygon for p in group.pieces]) for group in groups_of(setup.table())]
    tokens = [piece.shape.polygon for piece in setup.pieces if piece.is_a("token")]
    assert max(token.dwithin(groups, 0.99).sum() for token in tokens) == 1  # a base is 1 in wide


@pytest.mark.parametrize(("buildings", "are_needed"), [(1, True), (12, False)])
def test_further_low_barriers_stand_only_where_all_else_falls_short(buildings, are_needed):
    pieces = [{"kind": "building", "count": buildings}, {"kind": "obstacle", "count": 10}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    assert (len(low := low_barriers(setup)) > 3) == are_needed
    assert setup.board.outline.exterior.distance(shapely.centroid(low)).min() >= 3


def test_spare_roadblocks_keep_three_inches_from_the_rim():
    pieces = [{"kind": "building"}, {"kind": "obstacle", "count": 10}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    low = [piece.shape.polygon for piece in setup.pieces if piece.kind == "obstacle"]
    assert setup.board.outline.exterior.distance(low).min() >= 3 - 1e-6


@pytest.mark.parametrize("seed", [2, 3, 4])
def test_a_spare_wall_runs_out_from_a_building_but_into_no_street(seed, slow_to_build):
    setup = generate("turf-war", seed=seed, kit={"pieces": [{"kind": "building", "count": 4}, {"kind": "barrier"}]})
    (wall,) = shapes(setup, "wall")
    assert shapely.union_all(shapes(setup, "building")).intersection(wall).length == pytest.approx(1)
    assert road(setup).intersection(wall).area < 0.01


def test_three_containers_do_not_stand_abreast_as_one_slab():
    kit = {"pieces": [{"kind": "container", "count": 24}]}
    tables = [
        generate("turf-war", seed=seed, kit=kit, board="44x30", plan="blocks", effort=0).table() for seed in (1, 2)
    ]
    yards = [[p.shape.polygon for p in group.pieces] for table in tables for group in groups_of(table)]
    large = [shapely.union_all(yard) for yard in yards if len(yard) > 2]
    assert large and all(yard.area < 0.9 * yard.envelope.area for yard in large)


@pytest.mark.parametrize("seed", [1, 6, 7])
def test_a_bridge_stands_between_the_zones_and_not_at_the_door_of_one(seed):
    setup = made("the-mule", seed, kit=CLUB)
    (walkway,) = (piece.shape.polygon for piece in setup.pieces if piece.is_a("walkway"))
    # The zones are 3 in deep along the short edges, so this is the middle half of the ground between them.
    assert 9 <= walkway.centroid.x <= 21


@pytest.mark.parametrize("seed", [1, 9, 12])
def test_spare_terrain_leaves_the_passage_open_at_the_first_attempt(seed, monkeypatch):
    monkeypatch.setattr("battlespace.generator.search.search._FURTHER_ATTEMPTS", 0)
    assert check(generate("the-mule", seed=seed)).metrics.routes.passage >= 0.25


@pytest.mark.parametrize("seed", [1, 4, 5, 6])
def test_a_bare_corner_of_the_table_is_mended_at_the_first_attempt(seed, monkeypatch):
    monkeypatch.setattr("battlespace.generator.search.search._FURTHER_ATTEMPTS", 0)
    assert check(generate("turf-war", seed=seed)).metrics.farthest[0] <= 8


@pytest.mark.parametrize("seed", [1, 3, 8])
def test_no_flank_between_the_zones_is_left_bare(seed):
    terrain = [piece.shape.polygon for piece in made("recovery", seed, kit="city").pieces if piece.is_a("terrain")]
    edges = shapely.points([(x, y) for x in range(6, 25, 2) for y in (0, 22)])
    assert shapely.union_all(terrain).distance(edges).max() <= 4.3


def test_a_game_of_a_larger_table_has_its_corners_mended_too(monkeypatch):
    monkeypatch.setattr("battlespace.generator.search.search._FURTHER_ATTEMPTS", 0)
    assert max(check(generate("three-beacons", seed=seed)).metrics.farthest[0] for seed in (1, 8)) <= 8


def test_corners_that_a_rule_spreads_over_the_quarters_still_make_ruins():
    assert sum(len(group.corners) for group in groups_of(made("secret-stash").table())) == 8


def test_fifteen_containers_leave_no_room_for_streets_and_stand_in_rows():
    setup = made("tick-tick-boom")
    assert not setup.streets and sum(group.pieces[0].kind == "container" for group in groups_of(setup.table())) <= 7


@pytest.mark.parametrize(("scenario", "seed"), [("whats-in-the-box", 1), ("from-on-high", 10)])
def test_small_pieces_stay_on_the_shelf_where_a_table_would_be_slow_to_build(scenario, seed):
    assert check(made(scenario, seed)).report()["tape"]["terrain_figures"] <= 24


@pytest.mark.parametrize("plan", ["crossroads", "plaza", "blocks", "rows", "avenue"])
def test_a_plan_has_wide_streets_and_none_runs_straight_across(plan):
    setup = generate("turf-war", seed=1, plan=plan, effort=0)
    inside = setup.board.outline.buffer(-0.01)
    assert min(street.width for street in setup.streets) >= 3
    assert all(shapely.intersects_xy(inside, [street.start, street.end]).any() for street in setup.streets)


def test_most_corners_outline_ruins_and_most_scatter_touches_a_wall():
    in_ruins, touching = [], []
    for town in (made(scenario, **options) for scenario, options in TOWNS):
        ruins = [corner for group in groups_of(town.table()) for corner in group.corners]
        in_ruins += [piece in ruins for piece in town.table().placed() if piece.form.wall]
        walls = shapely.union_all(shapes(town, "building", "ruin", "container", "wall"))
        touching += [walls.dwithin(bit, 0.01) for bit in shapes(town, "scatter")]
    assert np.mean(in_ruins) >= 0.8 and np.mean(touching) >= 0.8


@pytest.mark.parametrize(("scenario", "options"), TOWNS[:3])
@pytest.mark.parametrize("slip", [-0.5, 0.5])
def test_scatter_that_slips_half_an_inch_along_its_wall_does_no_harm(scenario, options, slip):
    setup = made(scenario, **options)
    walls = shapely.union_all(shapes(setup, "building", "ruin", "container", "wall"))
    bits = [p for p in setup.pieces if p.look == "scatter" and walls.dwithin(p.shape.polygon, 0.01)]
    moved = []
    for bit in bits:
        west, south, east, north = walls.buffer(0.02).intersection(bit.shape.polygon).bounds
        along = (slip, 0) if east - west > north - south else (0, slip)
        moved.append(replace(bit, at=(bit.at[0] + along[0], bit.at[1] + along[1])))
    terrain = [p for p in setup.with_pieces(moved).pieces if p.is_a("terrain")]
    verdict = check(replace(setup, pieces=tuple(terrain)))
    assert bits and verdict.report()["narrow_gaps"] == []
    assert not [violation for violation in verdict.violations if set(violation.pieces) & {bit.id for bit in bits}]


@pytest.mark.parametrize(
    "pieces",
    [
        [{"kind": "container", "count": 12}],
        [{"kind": "corner", "count": 12}],
        [{"kind": "woods", "size": [6, 5], "count": 4}, {"kind": "hedge", "size": [6, 0.75], "count": 8}],
        [{"kind": "crate", "count": 20}, {"kind": "barrel", "count": 10}],
    ],
    ids=["containers", "ruins", "woods", "scatter"],
)
def test_a_shelf_of_one_sort_is_built_in_groups(pieces):
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    report, count = check(setup).report(), sum(piece.is_a("terrain") for piece in setup.pieces)
    assert (report["unreachable"], report["narrow_gaps"]) == ([], [])
    assert 4 <= len(groups_of(setup.table())) <= 0.75 * count


def test_containers_that_must_be_linked_stay_so_on_a_roomy_table():
    assert check(generate("tick-tick-boom", seed=11, board="44x30", models=[4, 7]), tolerance=0).legal
