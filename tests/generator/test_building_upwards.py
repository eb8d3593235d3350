import pytest
import shapely
from made import made
from scenes import ROOT

from battlespace.generator import check, generate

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
