"""Rules that keep pieces apart, on the table, or on one another."""

import pytest
from scenes import figures, model, piece, scene, token, violations

BUILDING = piece("building", "b1", (15, 11))  # 12 to 18 by 8 to 14
NO_OVERLAP = {"no_overlap": True}
SUPPORTED = {"supported": True}


def away(source, **keys):
    return {"pieces": {"kind": "model"}, "at_least": {"distance": "yellow", "from": source, **keys}}


def test_a_base_exactly_yellow_away_is_legal():
    rule = away({"kind": "objective"})
    assert figures(scene(rule, token("o1", (1, 5)), model("a1", (9, 5)))) == []
    assert figures(scene(rule, token("o1", (1, 5)), model("a1", (8.99, 5)))) == [(6.99, 7)]


def test_strictly_makes_the_limit_itself_illegal():
    assert figures(scene(away("short-edges"), model("a1", (7.5, 5)))) == []
    assert figures(scene(away("short-edges", strictly=True), model("a1", (7.5, 5)))) == [(7, 7)]
    assert figures(scene(away("short-edges", strictly=True), model("a1", (7.501, 5)))) == []


def test_rivals_are_reported_once_a_pair_and_friends_not_at_all():
    found = violations(scene(away("rivals"), model("a1", (1, 5)), model("a2", (1, 7)), model("d1", (4, 5))))
    assert sorted(sorted(violation.pieces) for violation in found) == [["a1", "d1"], ["a2", "d1"]]


def test_distance_to_a_slanted_piece_runs_to_its_corner():
    # Turned 45 degrees, the building's corner is 3 * sqrt(2) = 4.2426 east of its middle.
    slanted = {**BUILDING, "angle": 45}
    assert figures(scene(away({"id": "b1"}), slanted, model("a1", (26.75, 11)))) == []
    assert figures(scene(away({"id": "b1"}), slanted, model("a1", (26, 11)))) == [(6.2574, 7)]


@pytest.mark.parametrize(
    ("touching", "nudge"),
    [
        (model("a1", (18.5, 11)), (18.49, 11)),
        (piece("container", "c1", (20.5, 11)), (20.49, 11)),
        (piece("barrier", "w1", (19.5, 11), diameter=3), (19.49, 11)),
        (piece("corner", "r1", (22, 12), angle=180), (21.99, 12)),
        (piece("obstacle", "x1", (18, 11), outline=[[0, 0], [3, -1], [3, 1]]), (17.99, 11)),
    ],
    ids=lambda value: value["kind"] if isinstance(value, dict) else "",
)
def test_touching_is_no_overlap(touching, nudge):
    assert figures(scene(NO_OVERLAP, BUILDING, touching)) == []
    assert figures(scene(NO_OVERLAP, BUILDING, {**touching, "at": list(nudge)})) == [(0.01, 0)]


def test_a_container_may_fit_a_notch_exactly():
    outline = [[0, 0], [6, 0], [6, 1], [1, 1], [1, 3.5], [6, 3.5], [6, 5], [0, 5]]
    yard = piece("building", "b1", (10, 10), outline=outline)
    assert figures(scene(NO_OVERLAP, yard, piece("container", "c1", (13.5, 12.25)))) == []


def test_a_model_may_stand_in_the_angle_of_a_corner():
    corner = piece("corner", "r1", (5, 5))
    assert figures(scene(NO_OVERLAP, corner, model("a1", (5.75, 5.75)))) == []
    assert figures(scene(NO_OVERLAP, corner, model("a1", (5.7, 7)))) == [(0.05, 0)]


def test_the_smaller_of_two_pieces_is_told_to_move():
    (found,) = violations(scene(NO_OVERLAP, piece("obstacle", "x1", (15, 11)), BUILDING))
    assert found.pieces == ("x1", "b1")
    assert "on_top_of: b1" in found.message


@pytest.mark.parametrize("open_ground", [piece("water", "w", (15, 11), size=[9, 9]), piece("crane", "w", (15, 11))])
def test_things_may_stand_in_water_and_under_a_crane(open_ground):
    assert figures(scene(NO_OVERLAP, open_ground, model("a1", (15, 11)))) == []


def test_a_piece_may_overlap_all_that_is_beneath_it_but_not_its_neighbours():
    pile = BUILDING, piece("container", "c1", (15, 11), on_top_of="b1"), model("a1", (15, 11), on_top_of="c1")
    assert figures(scene(NO_OVERLAP, *pile)) == []
    assert figures(scene(NO_OVERLAP, *pile, model("a2", (15.75, 11), on_top_of="c1"))) == [(0.25, 0)]


def test_only_tokens_of_one_kind_on_one_spot_are_a_stack():
    first = token("o1", (5, 5))
    assert figures(scene(NO_OVERLAP, first, token("o2", (5, 5)))) == []
    assert figures(scene(NO_OVERLAP, first, token("o2", (5.4, 5)))) == [(0.6, 0)]
    assert figures(scene(NO_OVERLAP, first, piece("terminal", "t1", (5, 5)))) == [(1, 0)]
    assert figures(scene(NO_OVERLAP, model("a1", (5, 5)), model("a2", (5, 5)))) == [(1, 0)]


def test_stacked_pieces_share_a_spot():
    rule, first = {"stacked": True}, token("o1", (15, 11))
    assert figures(scene(rule, first, token("o2", (15.01, 11)))) == []
    assert figures(scene(rule, first, token("o2", (15.03, 11.04)))) == [(0.05, 0)]


@pytest.mark.parametrize(("gap", "expected"), [(0, []), (0.02, [(0.02, 1.25)]), (1.24, [(1.24, 1.25)]), (1.25, [])])
def test_terrain_touches_or_leaves_a_lane(gap, expected):
    assert figures(scene({"lanes": "lane"}, BUILDING, piece("container", "c1", (20.5 + gap, 11)))) == expected


@pytest.mark.parametrize(
    ("flush", "over"), [((0.5, 5), (0.49, 5)), ((29.5, 5), (29.51, 5)), ((5, 0.5), (5, 0.49)), ((5, 21.5), (5, 21.51))]
)
def test_a_piece_may_be_flush_with_an_edge(flush, over):
    assert figures(scene({"on_table": True}, model("a1", flush))) == []
    assert figures(scene({"on_table": True}, model("a1", over))) == [(0.01, 0)]


def test_on_top_needs_the_middle_over_the_roof():
    assert figures(scene(SUPPORTED, BUILDING, model("a1", (18, 11), on_top_of="b1"))) == []
    assert figures(scene(SUPPORTED, BUILDING, model("a1", (18.01, 11), on_top_of="b1"))) == [(0.01, 0)]


def test_inside_needs_the_whole_base():
    assert figures(scene(SUPPORTED, BUILDING, model("a1", (17.5, 11), inside="b1"))) == []
    assert figures(scene(SUPPORTED, BUILDING, model("a1", (17.51, 11), inside="b1"))) == [(0.01, 0)]


def test_a_piece_may_span_two_but_must_reach_both():
    def bridge(east):
        piers = piece("container", "c1", (5, 5)), piece("container", "c2", (east, 5))
        return scene(SUPPORTED, *piers, piece("container", "c3", (9, 5), on_top_of=["c1", "c2"]))

    assert figures(bridge(14)) == []
    assert figures(bridge(14.5)) == [(0.5, 0)]


def test_on_top_of_means_on_it_or_on_terrain_that_is():
    rule = {"pieces": {"kind": "objective"}, "on_top_of": {"kind": "building"}}
    crate = piece("container", "c1", (15, 11), on_top_of="b1")
    assert figures(scene(rule, BUILDING, token("o1", (15, 11), on_top_of="b1"))) == []
    assert figures(scene(rule, BUILDING, crate, token("o1", (15, 11), on_top_of="c1"))) == []
    assert figures(scene(rule, BUILDING, token("o1", (15, 11), inside="b1"))) == [(None, None)]
    pile = token("o1", (15, 11), on_top_of="b1"), token("o2", (15, 11), on_top_of="o1")
    assert [found.pieces for found in violations(scene(rule, BUILDING, *pile))] == [("o2",)]


@pytest.mark.parametrize("how", ["on_top_of", "inside"])
def test_the_ground_is_neither_on_nor_in(how):
    rule = {"pieces": {"kind": "objective"}, "on_top_of": "ground"}
    assert figures(scene(rule, BUILDING, token("o1", (5, 5)))) == []
    assert figures(scene(rule, BUILDING, token("o1", (15, 11), **{how: "b1"}))) == [(None, None)]


def test_one_on_each():
    rule = {"pieces": {"kind": "objective"}, "one_on_each": True}
    hosts = BUILDING, piece("container", "c1", (5, 5)), token("o1", (15, 11), on_top_of="b1")
    assert figures(scene(rule, *hosts, token("o2", (5, 5), on_top_of="c1"))) == []
    (found,) = violations(scene(rule, *hosts, token("o2", (13, 9), on_top_of="b1")))
    assert found.pieces == ("o2", "o1", "b1")
