"""Rules about the list of pieces, and those that share pieces out."""

import pytest
from scenes import figures, model, piece, scene, token, violations

MODELS, TOKENS = {"kind": "model"}, {"kind": "objective"}
UNMEASURED = [(None, None)]


def tokens(number):
    return [token(f"o{n}") for n in range(number)]


@pytest.mark.parametrize(
    ("limit", "number", "expected"),
    [
        *[("exactly", 2, [(2, 3)]), ("exactly", 3, []), ("exactly", 4, [(4, 3)])],
        *[("at_least", 2, [(2, 3)]), ("at_least", 3, []), ("at_most", 3, []), ("at_most", 4, [(4, 3)])],
    ],
)
def test_a_count(limit, number, expected):
    assert figures(scene({"pieces": TOKENS, "count": {limit: 3}}, *tokens(number))) == expected


@pytest.mark.parametrize(
    ("share", "total", "most"),
    [
        *[("half-down", 5, 2), ("half-up", 5, 3), ("half-up", 6, 3), ("third-down", 8, 2), ("third-up", 7, 3)],
        *[("under-half", 6, 2), ("under-half", 7, 3), ("half-down", 1, 0)],
    ],
)
def test_a_share_rounds_as_it_says(share, total, most):
    def table(placed):
        rule = {"pieces": {**MODELS, "deployed": True}, "count": {"at_most": share, "of": MODELS}}
        return scene(rule, *(model(f"a{n}", (n + 1, 1) if n < placed else None) for n in range(total)))

    assert figures(table(most)) == []
    assert figures(table(most + 1)) == [(most + 1, most)]


def test_a_count_per_side_is_taken_for_each_team():
    rule = {"pieces": MODELS, "count": {"exactly": 1, "per": "side"}}
    assert figures(scene(rule, model("a1"), model("d1"))) == []
    assert figures(scene(rule, model("a1"), model("a2"))) == [(2, 1), (0, 1)]


def test_a_value_serves_as_often_as_it_is_listed_and_may_be_left_out():
    def table(*values):
        return scene({"values": [2, 2, 3]}, *(token(f"o{n}", value=value) for n, value in enumerate(values)))

    assert figures(table(2, 3, 2, None)) == []
    assert [found.pieces for found in violations(table(3, 3, 4))] == [("o1",), ("o2",)]


@pytest.mark.parametrize(("starts", "right", "wrong"), [("on-table", (5, 5), None), ("in-reserve", None, (5, 5))])
def test_where_a_piece_starts(starts, right, wrong):
    assert figures(scene({"starts": starts}, model("a1", right))) == []
    assert figures(scene({"starts": starts}, model("a1", wrong))) == UNMEASURED


def test_reserve_is_allowed_only_when_no_spot_is_left():
    def table(width):
        # The rival is against the west edge, so a base needs 1 + 7 + 1 in of this corridor.
        data = scene({"starts": "on-table-if-room"}, model("d1", (0.5, 0.55)), model("a1"), board=(width, 1.1))
        data["scenario"]["rules"] += [
            {"id": "apart", "at_least": {"distance": "yellow", "from": "rivals"}},
            {"id": "aboard", "on_table": True},
        ]
        return data

    assert figures(table(8.95)) == []
    assert figures(table(9.05)) == UNMEASURED


def test_only_a_selected_model_may_carry():
    rule, team = {"pieces": TOKENS, "carried_by": {"tags": "leader"}}, (model("a1", tags=["leader"]), model("a2"))
    assert figures(scene(rule, *team, token("o1", carried_by="a1"))) == []
    assert figures(scene(rule, *team, token("o1", carried_by="a2"))) == UNMEASURED
    assert figures(scene(rule, *team, token("o1", (5, 5)))) == UNMEASURED


def test_a_flag_matches_whole_tags():
    rule = {"pieces": {"tags": "animal"}, "flag": "may not play"}
    found = violations(scene(rule, model("a1", tags=["animals"]), model("a2", tags=["Animal"])))
    assert [violation.message for violation in found] == ["a2 may not play."]


SPLIT = {
    "split": [
        {"share": "half-down", "within": {"distance": "green", "of": "centre"}},
        {"share": "rest", "within": {"distance": "red", "of": "short-edges"}},
    ]
}


def team(*eastings):
    return [model(f"d{n}", (x, 11)) for n, x in enumerate(eastings, 1)]


def test_a_split_gives_each_part_its_share():
    assert figures(scene(SPLIT, *team(15, 1, 29))) == []
    assert figures(scene(SPLIT, *team(15, 1, 3.6))) == [(3.1, 3)]
    assert figures(scene(SPLIT, *team(2.4, 1, 29))) == [(12.1, 12)]


@pytest.mark.parametrize("eastings", [(3, 15), (15, 3), (3, 1), (1, 3)])
def test_a_model_that_meets_both_parts_counts_for_either(eastings):
    assert figures(scene(SPLIT, *team(*eastings))) == []


def quartered(last, **keys):
    places = [(5, 5), (25, 5), (5, 17), last]
    return scene({"spread": {"over": "quarters", **keys}}, *(token(f"o{n}", at) for n, at in enumerate(places)))


def test_spread_by_centre():
    assert figures(quartered((15, 17))) == []
    assert figures(quartered((14.99, 17))) == [(0.01, 0)]


def test_spread_fully():
    assert figures(quartered((15.5, 17), by="fully")) == []
    assert figures(quartered((15.49, 17), by="fully")) == [(0.01, 0)]


def test_a_piece_on_a_midline_fills_one_half_only():
    rule = {"spread": {"over": "long-halves", "each": 2}}
    places = [(5, 11), (9, 5), (13, 5), (17, 9)]
    assert figures(scene(rule, *(token(f"o{n}", at) for n, at in enumerate(places)))) == [(2, 0)]


def test_any_of_takes_either_rule_for_all_the_pieces_and_reports_the_nearer_miss():
    rule = {"any_of": [{"within": {"distance": 1, "of": edges}} for edges in ("long-edges", "short-edges")]}
    assert figures(scene(rule, model("a1", (1.5, 11)), model("a2", (28.5, 11)))) == []
    assert figures(scene(rule, model("a1", (15, 1.5)), model("a2", (15, 20.5)))) == []
    assert figures(scene(rule, model("a1", (1.5, 4)), model("a2", (9, 1.5)))) == [(3.5, 1)]


def test_selectors_look_through_what_a_piece_stands_on():
    pile = piece("ship", "s", (15, 11)), piece("container", "c1", (15, 11), on_top_of="s")
    pieces = *pile, token("o1", (15, 11), on_top_of="c1"), token("o2", (1, 1))

    def selected(selector):
        return [found.pieces[0] for found in violations(scene({"pieces": selector, "flag": "is meant"}, *pieces))]

    assert selected({"on_or_in": {"kind": "ship"}}) == ["c1", "o1"]
    assert selected({"bearing": TOKENS}) == ["c1"]
    assert selected({"kind": "token", "not": {"on_or_in": {"kind": "solid"}}}) == ["o2"]


def test_a_selector_picks_terrain_by_its_look():
    pieces = piece("barrier", "w1", (5, 5), name="Taxi", size=[4, 2]), piece("barrier", "w2", (15, 5), look="scatter")
    for selector, found in ({"look": "vehicle"}, "w1"), ({"not": {"look": ["vehicle", "ruin"]}}, "w2"):
        (finding,) = violations(scene({"pieces": selector, "flag": "is meant"}, *pieces))
        assert list(finding.pieces) == [found]
