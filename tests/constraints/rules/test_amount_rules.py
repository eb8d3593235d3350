"""Pieces picked by place, what they cost, and pieces inside others."""

import pytest
from support.scenes import broken, figures, model, piece, scene, setup_of, token, violations

from battlespace.generator import check, fix

FRONT = {"front": {"outline": [[0, 10], [30, 10], [30, 14], [0, 14]]}}
IN_FRONT = {"kind": "model", "in": "front"}
VAULT = piece("building", "b1", (15, 11), size=[6, 6])


def capped(rule, *pieces):
    return scene({"pieces": IN_FRONT, **rule}, *pieces, places=FRONT)


def moved(data):
    before = setup_of(data)
    after = fix(before)
    assert check(after, tolerance=0).legal
    return {new.id: new for old, new in zip(before.pieces, after.pieces, strict=True) if old != new}


def test_a_middle_on_the_border_is_in_the_place():
    assert figures(capped({"count": {"at_most": 0}}, model("a1", (5, 10)))) == [(1, 0)]
    assert figures(capped({"count": {"at_most": 0}}, model("a1", (5, 9.99)))) == []


@pytest.mark.parametrize(
    ("limit", "cost", "found"),
    [("at_most", 20, []), ("at_most", 21, [(51, 50)]), ("at_least", 20, []), ("at_least", 19, [(49, 50)])],
)
def test_exactly_the_limit_of_points_is_legal(limit, cost, found):
    team = model("a1", (5, 12), eb=30), model("a2", (9, 12), eb=cost), model("a3", (9, 3), eb=99)
    assert figures(capped({"points": {limit: 50}}, *team)) == found


def test_points_may_be_a_share_of_a_team():
    rule = {"pieces": {"deployed": False}, "points": {"at_most": "half-down", "of": {"kind": "model"}}}
    assert figures(scene(rule, model("a1", (5, 5), eb=600), model("a2", eb=600))) == []
    assert figures(scene(rule, model("a1", (5, 5), eb=600), model("a2", eb=601))) == [(601, 600)]


def test_a_model_with_no_cost_is_a_warning_only_where_it_counts():
    rule = {"points": {"at_most": 50}}
    assert [found.severity for found in violations(capped(rule, model("a1", (5, 12))))] == ["warning"]
    assert violations(capped(rule, model("a1", (5, 3)))) == ()


def test_the_one_model_that_is_enough_is_moved_out():
    team = model("a1", (5, 10.5), eb=10), model("a2", (9, 11), eb=45), model("a3", (13, 10.5), eb=10)
    data = capped({"points": {"at_most": 40}}, *team)
    assert violations(data)[0].move[0] == "a2"
    (mover,) = moved(data).values()
    assert mover.id == "a2" and 9.5 <= mover.at[1] < 10


@pytest.mark.parametrize(("limit", "y"), [({"at_most": 1}, 12), ({"at_least": 3}, 5)])
def test_fix_takes_several_across_the_border(limit, y):
    assert len(moved(capped({"count": limit}, *(model(f"a{n}", (5 * n, y)) for n in range(1, 5))))) == 3


def test_a_count_may_be_of_those_outside_a_place():
    rule = {"pieces": {"kind": "model", "not": {"in": "front"}}, "count": {"at_most": 1}}
    data = scene(rule, model("a1", (5, 9)), model("a2", (9, 3)), places=FRONT)
    assert "2 models outside the front" in violations(data)[0].message
    assert list(moved(data)) == ["a1"]


def test_any_rule_binds_only_the_pieces_in_the_place():
    rule = {"at_least": {"distance": 5, "from": {"kind": "objective"}}}
    assert broken(capped(rule, token("o1", (5, 9)), model("a1", (7, 9.9)))) == set()
    # Stepping out of the place is shorter than backing away.
    assert 9.5 <= moved(capped(rule, token("o1", (5, 9)), model("a1", (7, 10.5))))["a1"].at[1] < 10


@pytest.mark.parametrize(
    ("keys", "found"), [({"inside": "b1"}, set()), ({"on_top_of": "b1"}, {"rule"}), ({}, {"rule"})]
)
def test_inside_is_on_the_ground_within_the_building(keys, found):
    rule = {"pieces": {"kind": "objective"}, "inside": {"kind": "building"}}
    assert broken(scene(rule, VAULT, token("o1", (15, 11), **keys))) == found


def test_fix_carries_a_piece_inside():
    data = scene({"pieces": {"kind": "objective"}, "inside": {"kind": "building"}}, VAULT, token("o1", (21, 11)))
    data["scenario"]["drop"].remove("supported")
    token_moved = moved(data)["o1"]
    assert (token_moved.inside, token_moved.at) == ("b1", (17.5, 11))


@pytest.mark.parametrize(("x", "found"), [(10.75, set()), (10.7, {"rule"}), (13.5, set()), (13.55, {"rule"})])
def test_inside_a_ruin_is_between_its_walls(x, found):
    ruin = piece("corner", "r1", (10, 10), size=[4, 4])
    assert broken(scene({"supported": True}, ruin, token("o1", (x, 12), diameter=1, inside="r1")), 0) == found
