from itertools import combinations

import numpy as np
import pytest
import shapely
from made import SCENARIOS, SHIP_SCENARIOS, SOLID, TERRAIN, made, on_ground, outline, pieces
from shapely.affinity import rotate

from battlespace.generator import check, generate

OPPOSED = ["turf-war", "the-mule", "data-sweep", "recovery", "corporate-ladder", "corporate-affairs"]


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_terrain_touches_or_leaves_a_lane_and_nothing_is_cut_off(scenario):
    setup = made(scenario)
    shapes = [outline(piece) for piece in on_ground(setup, *SOLID, "obstacle")]
    masses = shapely.get_parts(shapely.union_all(shapely.buffer(shapes, 0.005)))
    assert not [gap for a, b in combinations(masses, 2) if (gap := a.distance(b)) < 1.24 - 1e-6]
    assert check(setup).report()["unreachable"] == []


def test_terrain_stands_square_and_nine_tape_figures_in_ten_are_on_half_inches():
    tapes = [check(made(scenario)).metrics.tape for scenario in SCENARIOS]
    assert not any(tape.slanted_pieces for tape in tapes)
    assert np.average([tape.on_half_inches for tape in tapes], weights=[tape.figures for tape in tapes]) >= 0.9


def test_the_ground_meets_its_targets():
    metrics = [check(made(scenario)).metrics for scenario in OPPOSED]
    assert np.median([m.sight.open_share for m in metrics]) <= 0.22
    assert np.median([m.sight.zone_to_zone for m in metrics]) <= 0.02
    assert min(m.routes.passage for m in metrics) >= 0.25
    assert max(m.routes.detour for m in metrics) <= 1.3
    assert max(m.farthest[0] for m in metrics if m.table.board.width == 30) <= 8


@pytest.mark.parametrize("scenario", ["data-sweep", "recovery"])
def test_neither_zone_is_nearer_to_the_free_objectives(scenario):
    first, second = check(made(scenario)).metrics.routes.zone_walks.values()
    assert abs(first - second) <= 0.5


def test_free_objectives_keep_off_the_rim():
    inland = shapely.box(2, 2, 28, 20).buffer(1e-6)
    assert all(inland.covers(outline(token)) for token in pieces(made("recovery"), "objective"))


def test_free_objectives_lie_near_cover():
    for setup in (made("recovery", seed, board="44x30", density="light") for seed in (1, 3)):
        cover = shapely.union_all([outline(piece) for piece in on_ground(setup, *SOLID, "obstacle")])
        assert max(cover.distance(shapely.Point(token["at"])) for token in on_ground(setup, "objective")) <= 2.5


def test_a_table_of_ruins_and_walls_still_screens_its_zones():
    assert np.median([check(made("from-on-high", seed)).metrics.sight.zone_to_zone for seed in (1, 2, 3)]) <= 0.02


def test_a_first_table_whose_zones_are_far_too_open_is_laid_again():
    # The first attempt of this seed leaves 7% open.
    assert check(made("from-on-high", 73)).metrics.sight.zone_to_zone < 0.04


def test_models_stand_near_cover_and_not_in_a_heap():
    gaps_to_cover, gaps_to_friends = [], []
    for setup in map(made, ["heist", "corporate-ladder", "corporate-affairs"]):  # their zones have room for terrain
        terrain = shapely.union_all([outline(piece) for piece in on_ground(setup, *TERRAIN)])
        models = [outline(model) for model in pieces(setup, "model")]
        gaps_to_cover += [model.distance(terrain) for model in models]
        gaps_to_friends += [min(model.distance(other) for other in models if other is not model) for model in models]
    assert np.median(gaps_to_cover) < 1
    assert np.percentile(gaps_to_friends, 10) > 1


def test_no_model_or_token_starts_under_a_floor_or_a_walkway():
    for setup in (made(scenario, seed, kit="city") for scenario in ("frame-up", "data-sweep") for seed in (1, 2, 3)):
        above = [p.floor_shape.polygon for p in setup.pieces if p.floors or p.is_a("walkway")]
        standing = [p.shape.polygon for p in setup.pieces if p.at and not p.is_a("terrain")]
        assert above and not shapely.union_all(above).buffer(-0.01).intersects(standing).any()


def test_no_model_is_wedged_into_a_corner_of_the_table():
    spots = np.array([model["at"] for seed in range(1, 9) for model in pieces(made("the-mule", seed), "model")])
    # Half a base, and room for another beside it along at least one of the two edges.
    assert np.minimum(spots, (30, 22) - spots).max(axis=1).min() > 1.5


def test_pieces_join_into_screens():
    tables = [[outline(piece) for piece in on_ground(made(scenario), *SOLID)] for scenario in OPPOSED]
    assert sum(a.distance(b) <= 0.01 for shapes in tables for a, b in combinations(shapes, 2)) >= len(tables)


@pytest.mark.parametrize("scenario", SHIP_SCENARIOS)
def test_a_harbour_has_its_ship_at_the_quay_and_its_containers_in_rows(scenario):
    setup = made(scenario)
    (water,), (ship,) = (map(outline, pieces(setup, kind)) for kind in ("water", "ship"))
    yard = shapely.box(0, 0, 48, 36).difference(water)
    assert ship.buffer(0.01).intersection(yard.boundary).length >= 30
    containers = on_ground(setup, "container")
    assert len({container.get("angle", 0) % 180 for container in containers}) == 1
    assert len(shapely.get_parts(shapely.union_all([outline(c).buffer(0.01) for c in containers]))) < len(containers)


def unmatched(setup, *kinds):
    shapes = [(piece["kind"], outline(piece)) for piece in pieces(setup, *kinds) if "at" in piece]
    turned = [(kind, rotate(shape, 180, origin=setup.board.centre)) for kind, shape in shapes]
    return [a for a, one in turned if not any(a == b and one.hausdorff_distance(other) < 0.01 for b, other in shapes)]


@pytest.mark.parametrize("scenario", ["turf-war", "recovery", "data-sweep", "secret-stash", "tick-tick-boom"])
def test_a_symmetric_table_is_the_same_after_half_a_turn(scenario):
    setup = generate(scenario, seed=2, board="30x22", symmetric=True, effort=int(scenario in OPPOSED[:3]))
    assert (unmatched(setup), setup.notes, check(setup, tolerance=0).violations) == ([], (), ())


@pytest.mark.parametrize(
    ("scenario", "models", "reason"),
    [
        ("quarter-mile", 4, "different ground"),
        ("turf-war", "5,4", "5 and 4 models"),
        ("crossing-barricades", 4, "ground"),
    ],
)
def test_where_the_teams_cannot_be_symmetric_the_terrain_is_and_the_note_says_why(scenario, models, reason):
    setup = generate(scenario, seed=1, board="30x22", models=models, symmetric=True, effort=0)
    assert unmatched(setup, *TERRAIN) == []
    assert [reason in note for note in setup.notes] == [True]


def test_a_harbour_says_why_it_is_not_symmetric():
    assert "water on one side" in generate("a-pirate-life-for-three", seed=1, symmetric=True, effort=0).notes[0]
