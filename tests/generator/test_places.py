"""Tables look like places, whatever people own."""

from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import shapely
from made import made
from scenes import ROOT

from battlespace.constraints.groups import groups_of
from battlespace.generator import check, generate

CLUB = ROOT / "tests/cases/shelf.csv"
TOWNS = [("turf-war", {}), ("recovery", {"kit": CLUB}), ("the-mule", {"kit": CLUB}), ("heist", {})]
OFF_STREET = "building", "ruin", "container", "scatter"


def shapes(setup, *looks):
    pieces = [p for p in setup.pieces if p.is_a("terrain") and not p.supports]
    return [piece.shape.polygon for piece in pieces if setup.game.look_of(piece) in looks]


def road(setup):
    lines = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in setup.streets]
    return shapely.union_all(lines)


def test_buildings_keep_off_the_street_and_most_vehicles_stand_in_it():
    towns = [*(made(scenario, **options) for scenario, options in TOWNS), made("heist", 4)]
    built = [road(t).intersection(shape).area for t in towns for shape in shapes(t, *OFF_STREET)]
    parked = [road(town).buffer(0.01).covers(shape) for town in towns for shape in shapes(town, "vehicle")]
    assert max(built) < 0.01 and np.mean(parked) >= 0.8


def test_vehicles_stand_apart_and_out_of_the_junctions():
    for town in (made(scenario, **options) for scenario, options in TOWNS):
        strips = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in town.streets]
        junctions = shapely.union_all([first & second for first, second in combinations(strips, 2)])
        vehicles = shapes(town, "vehicle")
        assert vehicles and max(junctions.intersection(vehicle).area for vehicle in vehicles) < 0.01
        assert not any(first.dwithin(second, 1) for first, second in combinations(vehicles, 2))


@pytest.mark.parametrize("seed", [1, 2])
def test_two_walls_make_a_building_a_back_yard(seed):
    pieces = [{"kind": "building", "size": [6, 4]}, {"kind": "barrier", "size": [4, 1], "count": 2}]
    setup = generate("turf-war", seed=seed, kit={"pieces": pieces}, effort=0)
    (building,), walls = shapes(setup, "building"), shapes(setup, "wall")
    # One juts 4 in from the building. The other, 1 in thick, turns back from its end, and so leaves a yard of 3.
    assert sorted(round(building.distance(wall), 2) for wall in walls) == [0, 3]
    assert walls[0].dwithin(walls[1], 0.01)


def test_a_wall_that_encloses_nothing_lines_a_street():
    pieces = [{"kind": "corner", "count": 4}, {"kind": "barrier", "count": 4}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    groups = [group.pieces for group in groups_of(setup.table()) if group.pieces[0].kind == "barrier"]
    assert groups and all(any(road(setup).dwithin(wall.shape.polygon, 0.3) for wall in walls) for walls in groups)


def test_a_large_ruin_has_cover_inside():
    pieces = [{"kind": "corner", "size": [6, 6], "count": 2}, {"kind": "crate", "size": [1.5, 1.5]}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces}, effort=0)
    (ruin,) = (group.outline for group in groups_of(setup.table()) if group.outline)
    assert ruin.contains(*shapes(setup, "scatter"))


def test_corners_that_a_rule_spreads_over_the_quarters_still_make_ruins():
    assert sum(len(group.corners) for group in groups_of(made("secret-stash").table())) == 8


def test_fifteen_containers_leave_no_room_for_streets_and_stand_in_rows():
    setup = made("tick-tick-boom")
    assert not setup.streets and sum(group.pieces[0].kind == "container" for group in groups_of(setup.table())) <= 7


@pytest.mark.parametrize("scenario", ["whats-in-the-box", "from-on-high"])
def test_small_pieces_stay_on_the_shelf_where_a_table_would_be_slow_to_build(scenario):
    assert check(made(scenario)).report()["tape"]["terrain_figures"] <= 24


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


def ladders_at(setup, *hosts):
    ladders = [piece for piece in setup.pieces if piece.is_a("ladder")]
    return [one for one in ladders if any(one.shape.polygon.dwithin(host.shape.polygon, 0.01) for host in hosts)]


def test_the_ship_has_a_ladder():
    setup = made("a-pirate-life-for-three")
    assert ladders_at(setup, *(piece for piece in setup.pieces if piece.kind == "ship"))


@pytest.mark.parametrize(("ladder", "is_used", "is_short"), [(7, True, False), (3, False, True), (9, False, False)])
def test_a_walkway_gets_the_only_ladder_if_that_suits_it(ladder, is_used, is_short):
    pieces = [
        {"kind": "building", "size": [5, 5], "height": 7, "count": 2},
        {"kind": "walkway", "always": True},
        {"kind": "ladder", "height": ladder},
        {"kind": "barrier", "name": "Bus", "size": [8, 2.5], "height": 2.5},
    ]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    assert bool(ladders_at(setup, *(piece for piece in setup.pieces if piece.kind == "building"))) == is_used
    assert any("ladders are too short for a walkway" in note for note in setup.notes) == is_short


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_walkway_crosses_the_barricade(seed):
    setup = made("crossing-barricades", seed)
    middle = [shapely.LineString([(22, 0), (22, 30)]), shapely.LineString([(0, 15), (44, 15)])]
    solid = shapely.union_all([p.shape.polygon for p in setup.pieces if p.is_a("terrain") and not p.supports])
    line = max(middle, key=lambda line: line.intersection(solid).length / line.length)
    walkways = [piece.shape.polygon for piece in setup.pieces if piece.is_a("walkway")]
    assert walkways and not shapely.intersects(line, walkways).any()


def test_containers_that_must_be_linked_stay_so_on_a_roomy_table():
    assert check(generate("tick-tick-boom", seed=11, board="44x30", models=[4, 7]), tolerance=0).legal
