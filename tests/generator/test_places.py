"""Tables look like places, whatever people own."""

from dataclasses import replace

import numpy as np
import pytest
import shapely
from made import made
from scenes import ROOT

from battlespace.constraints.groups import groups_of
from battlespace.generator import check, generate

CLUB = ROOT / "tests/cases/shelf.csv"
TOWNS = [("turf-war", {}), ("recovery", {"kit": CLUB}), ("the-mule", {"kit": CLUB}), ("heist", {})]


def shapes(setup, *looks):
    pieces = [p for p in setup.pieces if p.is_a("terrain") and not p.supports]
    return [piece.shape.polygon for piece in pieces if setup.game.look_of(piece) in looks]


def road(setup):
    lines = [shapely.LineString([s.start, s.end]).buffer(s.width / 2, cap_style="square") for s in setup.streets]
    return shapely.union_all(lines)


def test_buildings_keep_off_the_street_and_most_vehicles_stand_in_it():
    towns = [made(scenario, **options) for scenario, options in TOWNS]
    built = [road(t).intersection(shape).area for t in towns for shape in shapes(t, "building", "ruin", "container")]
    parked = [road(town).buffer(0.01).covers(shape) for town in towns for shape in shapes(town, "vehicle")]
    assert max(built) < 0.01 and np.mean(parked) >= 0.8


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
