import pytest
from scenes import model, piece, setup_of, token

from battlespace.generator import check

RULES = [
    {"id": side, "pieces": {"kind": "model", "side": side}, "fully_within": {"distance": 3, "of": edge}}
    for side, edge in (("attacker", "edge"), ("defender", {"opposite": "edge"}))
]
SCENARIO = {
    "id": "across",
    "name": "Across",
    "roles": ["attacker", "defender"],
    "control": "attacker",
    "choices": {"edge": {"by": "attacker", "among": "short-edges"}},
    "rules": RULES,
}


def metrics(*pieces, rules=RULES):
    """Zones 3 in deep at the ends of 30x20, whose middles are at (1.5, 10) and (28.5, 10)."""
    teams = [model("a1", (1.5, 10)), model("d1", (28.5, 10))]
    data = {"scenario": {**SCENARIO, "rules": rules}, "board": [30, 20], "pieces": [*teams, *pieces]}
    return check(setup_of({**data, "measures": {"base": 1}})).metrics


def wall(id, south, north, height=3, x=15):
    return piece("barrier", id, (x, (south + north) / 2), size=[0.5, north - south], height=height)


def test_a_bare_table_is_wholly_open():
    report = metrics().as_dict()
    assert (report["sight"]["open_share"], report["sight"]["zone_to_zone"]) == (1, 1)
    assert report["sight"]["longest_lane"]["length"] == pytest.approx((30**2 + 20**2) ** 0.5, abs=0.01)
    assert report["routes"] == {"passage": 1, "detour": 1}


def test_a_wall_across_the_middle_hides_half_of_all_pairs():
    report = metrics(wall("w1", 0, 20)).as_dict()
    assert report["sight"]["open_share"] == pytest.approx(0.5, abs=0.01)
    assert report["sight"]["zone_to_zone"] == 0
    assert report["sight"]["longest_lane"]["length"] == pytest.approx((14.75**2 + 20**2) ** 0.5, abs=0.5)
    assert report["sight"]["best_view"]["share"] == pytest.approx(0.5, abs=0.02)
    assert report["routes"] == {"passage": 0, "detour": None}


def test_a_low_wall_hides_nobody_but_still_bars_the_way():
    low = metrics(wall("w1", 0, 20, height=1))
    assert (low.sight.open_share, len(low.open_lanes), low.routes.passage) == (1, 1, 0)


@pytest.mark.parametrize(("gap", "passage"), [(1, (4 + 1 + 5) / 20), (0.9, (4 + 5) / 20)])
def test_the_passage_adds_the_gaps_that_a_base_can_pass(gap, passage):
    assert metrics(wall("w1", 4, 9), wall("w2", 9 + gap, 15)).routes.passage == pytest.approx(passage)


def test_terrain_inside_a_zone_narrows_no_passage():
    assert metrics(wall("w1", 0, 8, x=2.5)).routes.passage == 1


def test_the_detour_is_the_walk_round_a_wall():
    # The base's middle passes 6.5 to one side, along the wall's end of 0.5 and about two quarter turns.
    assert metrics(wall("w1", 4, 16)).routes.detour == pytest.approx(
        (2 * (13.25**2 + 6.5**2) ** 0.5 + 0.5) / 27, abs=0.01
    )


def test_a_side_with_no_zone_leaves_the_figures_between_zones_null():
    report = metrics(rules=RULES[:1]).as_dict()
    assert (report["sight"]["zone_to_zone"], report["routes"]) == (None, {"passage": None, "detour": None})


def test_the_best_view_is_from_the_roof_that_sees_over_the_wall():
    view = metrics(
        wall("w1", 0, 20, height=1.5), piece("building", "b1", (10, 10), size=[2, 2], height=8)
    ).sight.best_view
    assert (view.height, view.at) == (8, pytest.approx((10, 10), abs=1))
    assert view.share > 0.6


def test_a_token_on_a_roof_costs_the_climb_and_a_ladder_halves_it():
    roof = [piece("building", "b1", (15, 10), size=[6, 6], height=4), token("o1", (15, 10), on_top_of="b1")]
    # 10 to touch the wall, 4 up, and 2.5 more to touch the token.
    assert metrics(*roof).walks["attacker"]["o1"] == pytest.approx(16.5, abs=0.05)
    laddered = metrics(*roof, piece("ladder", "l1", (11.75, 10), angle=90, height=4)).walks
    assert (laddered["attacker"]["o1"], laddered["defender"]["o1"]) == pytest.approx((14.5, 16.5), abs=0.05)


def test_the_walks_from_the_zones_do_not_depend_on_the_models():
    # From 3 in east to 10, and from 27 to 10.
    assert metrics(token("o1", (10, 3.5))).routes.zone_walks == pytest.approx({"attacker": 7, "defender": 17}, abs=0.05)
