import numpy as np
import pytest
import shapely
from made import made, shapes
from scenes import ROOT

from battlespace.generator import check, generate

CLUB = ROOT / "tests/cases/shelf.csv"
SHELF = ROOT / "tests/cases/tables/shelf.yaml"


@pytest.mark.parametrize(("scenario", "effort"), [("turf-war", 1), ("recovery", 0)])
def test_a_shelf_gives_a_walkway_on_two_pieces_and_every_sort_of_piece(scenario, effort):
    setup = generate(scenario, seed=1, kit=SHELF, effort=effort)
    (walkway,) = (piece for piece in setup.pieces if piece.kind == "walkway")
    assert (len(walkway.on_top_of), check(setup, tolerance=0).violations) == (2, ())
    assert {"Car", "Dumpster", "Two-storey ruin", "L block"} <= {piece.name for piece in setup.pieces}


@pytest.mark.parametrize(("scenario", "seed"), [("heist", 1), ("crossing-barricades", 1), ("secret-stash", 3)])
def test_no_ladder_leads_up_into_a_walkway(scenario, seed):
    ladders, walkways = (
        [p.shape.core for p in made(scenario, seed).pieces if p.kind == k] for k in ("ladder", "walkway")
    )
    assert ladders and walkways
    assert not any(ladder.intersects(walkway) for ladder in ladders for walkway in walkways)


def test_containers_stack_squarely_beside_a_step_and_near_the_middle():
    tables = [made("turf-war", seed, kit="city").table() for seed in (7, 10, 12)]
    stacks = [(p, table) for table in tables for p in table.placed() if p.kind == "container" and p.on_top_of]
    assert stacks
    for top, table in stacks:
        assert (top.at, table.top(top)) == (table.pieces[top.on_top_of[0]].at, 5)
        steps = [p for p in table.placed_as("container") if not p.supports and p.id not in top.on_top_of]
        assert any(step.shape.polygon.dwithin(top.shape.polygon, 0.01) for step in steps)
        assert top.shape.polygon.dwithin(shapely.Point(15, 11), 0.35 * 30)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_stack_stands_in_a_zone_that_faces_another(seed):
    metrics = check(made("quarter-mile", seed, kit="city")).metrics
    tops = [piece.shape.polygon for piece in metrics.table.placed() if piece.kind == "container" and piece.on_top_of]
    assert not any(zone.intersects(tops).any() for zone in metrics.deployment.zones.values())


def test_a_harbour_has_stacks_and_ladders_and_no_marker_is_buried():
    setup = made("cheap-to-shoot-firefight", 6)  # one with a walkway, and a container ashore that bears no marker
    kinds = {piece.id: piece.kind for piece in setup.pieces}
    under = {kind: {key for p in setup.pieces if p.kind == kind for key in p.on_top_of} for kind in kinds.values()}
    assert "container" in {kinds[key] for key in under["container"]} and "ladder" in under
    assert under["objective"].isdisjoint(under["container"])
    # A marker may share a roof with the end of a walkway, but lies beside it.
    walkways, markers = ([p.shape.polygon for p in setup.pieces if p.kind == kind] for kind in ("walkway", "objective"))
    assert walkways and max(walkway.intersection(marker).area for walkway in walkways for marker in markers) < 1e-6


def test_a_piece_that_has_no_place_is_named():
    kit = {"pieces": [{"kind": "barrier", "count": 4}, {"kind": "walkway", "name": "Gantry", "always": True}]}
    notes = generate("turf-war", seed=1, kit=kit, effort=0).notes
    assert notes == ("Left on the shelf, with no place on this table: 1 Gantry.",)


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


def test_a_walkway_has_one_ladder_and_no_second():
    pieces = [
        {"kind": "container", "count": 2},
        {"kind": "walkway", "size": [7, 1.5], "always": True},
        {"kind": "ladder", "count": 2},
    ]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    assert len(ladders_at(setup, *(piece for piece in setup.pieces if piece.kind == "container"))) == 1


def test_a_bridge_of_buildings_has_a_ladder_for_each_side():
    table = (setup := made("the-mule", 1, kit="city")).table()
    (walkway,) = table.placed_as("walkway")
    assert all(ladders_at(setup, table.pieces[key]) for key in walkway.on_top_of)


@pytest.mark.parametrize("seed", [1, 6])
def test_the_ladders_favour_neither_side(seed):
    # The middle third of the 24 in between the zones.
    assert 11 <= np.mean([ladder.centroid.x for ladder in shapes(made("the-mule", seed), "ladder")]) <= 19


def test_of_the_containers_on_the_ground_only_one_gets_a_ladder():
    pieces = [{"kind": "container", "size": [length, 2.5]} for length in (4, 4.5, 5, 5.5, 6)]
    setup = generate("turf-war", seed=1, kit={"pieces": [*pieces, {"kind": "ladder", "count": 3}]})
    assert sum(piece.is_a("ladder") for piece in setup.pieces) == 1


def test_with_ladders_enough_every_building_has_one():
    pieces = [{"kind": "building", "size": [3, 3], "height": 3, "count": 6}, {"kind": "ladder", "count": 8}]
    setup = generate("turf-war", seed=1, kit={"pieces": pieces})
    assert len(shapes(setup, "ladder")) == len(shapes(setup, "building")) == 6


def test_a_token_goes_on_the_building_that_the_ladders_reach():
    # The hab blocks are of the usual 6 by 6 but 7 in tall, and the ladders are of 3.
    setup = made("hostile-takeover", kit=CLUB)
    (host,) = (setup.table().pieces[key] for piece in setup.pieces if piece.is_a("token") for key in piece.on_top_of)
    assert host.name == "Noodle bar" and ladders_at(setup, host)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_no_walkway_crosses_the_barricade(seed):
    setup = made("crossing-barricades", seed)
    middle = [shapely.LineString([(22, 0), (22, 30)]), shapely.LineString([(0, 15), (44, 15)])]
    solid = shapely.union_all([p.shape.polygon for p in setup.pieces if p.is_a("terrain") and not p.supports])
    line = max(middle, key=lambda line: line.intersection(solid).length / line.length)
    walkways = [piece.shape.polygon for piece in setup.pieces if piece.is_a("walkway")]
    assert walkways and not shapely.intersects(line, walkways).any()
