"""Each kind of zone rule on its limit and just past it. A test model's base has a radius of 0.5."""

import pytest
from scenes import figures, model, piece, scene, token, violations

MODELS = {"kind": "model"}
BUILDING = piece("building", "b1", (15, 11))  # 12 to 18 by 8 to 14
IN_QUARTER = {"choices": {"quarter": {"among": "quarters"}}}


def near(kind, distance, place):
    return {"pieces": MODELS, kind: {"distance": distance, "of": place}}


@pytest.mark.parametrize(
    ("rule", "on_limit", "past_it", "measured", "required"),
    [
        (near("within", "red", "short-edges"), (3.5, 11), (3.51, 11), 3.01, 3),
        (near("within", "red", "centre"), (17.1, 13.8), (17.16, 13.88), 3.1, 3),  # 3-4-5 triangles
        (near("within", 4.5, {"id": "b1"}), (21, 18), (21.06, 18.08), 4.6, 4.5),  # from its corner
        (near("fully_within", "red", "long-edges"), (4, 19.5), (4, 19.49), 3.01, 3),
        (near("fully_within", "yellow", "centre"), (21.5, 11), (21.51, 11), 7.01, 7),
        (near("centred", "centre", "centre"), (15.3, 11.4), (15.36, 11.48), 0.6, 0.5),
        (near("centred", "centre", {"id": "b1"}), (14.5, 11), (14.49, 11), 0.51, 0.5),
        ({"pieces": MODELS, "fully_in": {"id": "b1"}}, (17.5, 13.5), (17.5, 13.51), 0.01, 0),
        ({"pieces": MODELS, "fully_in": "quarters"}, (14.5, 10.5), (14.6, 10.5), 0.1, 0),
        ({"pieces": MODELS, "centre_in": {"id": "b1"}}, (18, 9), (18.01, 9), 0.01, 0),
        ({"pieces": MODELS, "touching": "edges"}, (0.51, 9), (0.52, 9), 0.02, 0),
        ({"pieces": MODELS, "touching": {"id": "b1"}}, (11.49, 9), (11.48, 9), 0.02, 0),
    ],
)
def test_the_limit_is_legal_and_a_little_more_is_not(rule, on_limit, past_it, measured, required):
    assert figures(scene(rule, BUILDING, model("a1", on_limit))) == []
    assert figures(scene(rule, BUILDING, model("a1", past_it))) == [(measured, required)]


def test_a_strip_along_half_an_edge_ends_square():
    rule = near("fully_within", "red", {"long_edge_of": "quarter"})
    home = model("a1", (1, 1))
    assert figures(scene(rule, home, model("a2", (14.5, 2.5)), **IN_QUARTER)) == []
    assert figures(scene(rule, home, model("a2", (14.75, 0.5)), **IN_QUARTER)) == [(0.25, 0)]


def test_within_half_an_edge_does_not_reach_round_its_end():
    rule = near("within", "red", {"long_edge_of": "quarter"})
    home = model("a1", (1, 1))
    assert figures(scene(rule, home, model("a2", (15.5, 1)), **IN_QUARTER)) == []
    assert figures(scene(rule, home, model("a2", (16.5, 1)), **IN_QUARTER)) == [(1, 0)]


def test_a_base_may_sit_in_the_bend_of_two_strips():
    # It is fully in neither strip, and 0.5 from the inner corner at [3, 3].
    rule = near("fully_within", "red", {"edges_of": "quarter"})
    assert figures(scene(rule, model("a1", (2.7, 2.6)), **IN_QUARTER)) == []
    assert figures(scene(rule, model("a1", (2.76, 2.68)), **IN_QUARTER)) == [(3.1, 3)]


def test_a_slanted_piece_may_not_cut_across_the_bend():
    # Both ends are in a strip; the middle of its outer side is at [3.5, 3.5].
    rule = {**near("fully_within", "red", {"edges_of": "quarter"}), "pieces": {"kind": "obstacle"}}
    middle = 3.5 - 0.25 / 2**0.5
    ((measured, required),) = figures(scene(rule, piece("obstacle", "x1", (middle, middle), angle=-45), **IN_QUARTER))
    assert (measured, required) == (pytest.approx(3.5, abs=0.01), 3)


def test_a_ship_may_lie_across_two_pieces_of_water_typed_in_centimetres():
    waters = [piece("water", f"w{n}", (x, 20), size=[33.3, 40]) for n, x in enumerate((16.65, 49.95))]
    rule = {"pieces": {"kind": "boat"}, "fully_in": {"kind": "water"}}
    table = scene(rule, *waters, piece("boat", "boat", (33.3, 20), diameter=10), board=(90, 60))
    assert figures({**table, "units": "cm"}) == []


def test_one_rival_in_range_is_enough_and_the_nearest_is_named():
    rule = {**near("within", "green", "rivals"), "pieces": {"side": "attacker"}}
    rivals = model("d1", (29, 5)), model("d2", (14, 5))
    assert figures(scene(rule, model("a1", (1, 5)), *rivals)) == []
    (found,) = violations(scene(rule, model("a1", (0.5, 5)), *rivals))
    assert (found.pieces, found.measured) == (("a1", "d2"), 12.5)


def test_a_zone_binds_only_the_pieces_selected():
    assert figures(scene(near("within", "red", "edges"), token("o1", (15, 11)), model("a1"))) == []
