import json

import pytest
from made import made
from scenes import ROOT

from battlespace.generator import BadInput, check, generate
from battlespace.scenarios.formats.document import Document
from battlespace.scenarios.game_file import own_game

CASES = ROOT / "tests/cases/tables"


def terrain(setup):
    return [piece for piece in setup.pieces if piece.is_a("terrain")]


def test_one_more_model_moves_no_terrain():
    assert terrain(generate("recovery", seed=3, models="5,4")) == terrain(generate("recovery", seed=3, models="6,4"))


def test_tournament_footprints_make_closed_ground_with_a_way_across():
    setup = generate(
        CASES / "short-edges.yaml", seed=1, kit=CASES / "tournament-kit.yaml", symmetric=True, use_all=True
    )
    report = check(setup).report()
    assert report["sight"]["open_share"] <= 0.2 and report["sight"]["zone_to_zone"] <= 0.063
    assert report["routes"]["passage"] >= 0.25 and report["routes"]["detour"] <= 1.3
    assert (len(terrain(setup)), report["tape"]["slanted_pieces"]) == (16, 0)


def test_sight_is_met_with_less_of_the_kit():
    setup = generate("turf-war", seed=1, sight="35%")
    assert check(setup).report()["sight"]["open_share"] == pytest.approx(0.35, abs=0.02)
    assert (setup.options["sight"], setup.notes) == (35, ())
    assert len(terrain(setup)) < len(terrain(made("turf-war")))


def test_a_kit_that_cannot_reach_the_sight_says_so():
    setup = generate("turf-war", seed=1, sight=10, kit={"pieces": [{"kind": "barrier", "count": 3}]})
    assert ["not the 10% asked for" in note for note in setup.notes] == [True]


@pytest.mark.parametrize("options", [{"sight": 4}, {"sight": 96}, {"sight": "dense"}, {"plan": "maze"}])
def test_a_sight_or_plan_that_makes_no_sense_is_refused(options):
    with pytest.raises(BadInput, match=next(iter(options))):
        generate("turf-war", **options)


def test_only_the_avenue_is_slanted_and_open_country_has_no_streets():
    avenue, natural = (generate("turf-war", seed=1, plan=plan, effort=0) for plan in ("avenue", "natural"))
    assert all(piece.angle % 90 for piece in terrain(avenue)) and avenue.streets
    assert not any(piece.angle % 90 for piece in terrain(natural)) and not natural.streets


def test_a_game_of_ones_own_has_its_own_aims():
    game = {"id": "mine", "name": "Mine", "units": "cm", "ground": {"passage": 0.5, "farthest": 25.4}}
    aims = own_game(Document("game", game)).ground
    assert (aims.passage, aims.farthest, aims.detour) == (0.5, pytest.approx(10), 1.3)


def test_the_nearest_of_three_teams_is_held_back(tmp_path):
    # The zones' fronts are 12, 12 and 8 in from the centre, and the third is 7 in deep.
    zones = {"a": (0, 9, 6, 21), "b": (30, 9, 36, 21), "c": (12, 0, 24, 7)}
    rules = [{"id": "prize", "pieces": {"kind": "objective"}, "fully_within": {"distance": 1, "of": "centre"}}]
    for side, (west, south, east, north) in zones.items():
        zone = {"outline": [[west, south], [east, south], [east, north], [west, north]]}
        rules.append({"id": side, "pieces": {"kind": "model", "side": side}, "fully_in": zone})
    steps = [{"kind": "objective"}, *({"team": side} for side in "abc")]
    scenario = {"id": "three", "name": "Three", "roles": list("abc"), "setup": steps, "rules": rules}
    (path := tmp_path / "three.json").write_text(json.dumps(scenario))
    setup = generate(path, seed=1, board="36x30", kit="none", models=2)
    assert check(setup).report()["walk_difference"] < 1
