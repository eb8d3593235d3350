"""`fix`. A standard base has a radius of 0.53 in; in the scenes, bases and tokens have one of 0.5 in."""

from dataclasses import replace
from math import dist, inf

import numpy as np
import pytest
from ortools.sat.python import cp_model
from scenes import add, change, model, piece, put, remove, scene, setup_of, shift, token, top, typed

from battlespace.generator import BadInput, check, fix
from battlespace.generator.mending import context, mend

NEAR_WEST = {"pieces": {"kind": "model"}, "fully_within": {"distance": 3, "of": "short-edges"}}
APART = {"pieces": {"kind": "model"}, "at_least": {"distance": 7, "from": {"kind": "objective"}}}


def moves(data, legal=True, **options):
    """Each piece that was moved, as it then stands."""
    before = setup_of(data)
    after = fix(before, **options)
    assert check(after, tolerance=options.get("tolerance")).legal == legal
    return {new.id: new for old, new in zip(before.pieces, after.pieces, strict=True) if old != new}


def places(data, **options):
    return {key: moved.at for key, moved in moves(data, **options).items()}


@pytest.mark.parametrize("name", ["turf-war", "frame-up", "recovery", "hot-zone", "rgb-wtf", "whats-in-the-box"])
def test_one_displaced_piece_is_mended_by_one_move(name):
    data = typed(name)
    stray = [entry for entry in data["pieces"] if "at" in entry][-1]
    stray["at"] = [-2, stray["at"][1]]
    assert list(moves(data)) == [stray["id"]]


def test_a_legal_table_comes_back_itself():
    setup = setup_of(typed("heist"))
    assert fix(setup) is setup


def test_the_move_is_the_shortest():
    # The far side of the base may reach 3, so its centre 2.5.
    assert places(scene(NEAR_WEST, model("a1", (6, 9)))) == {"a1": (2.5, 9)}


@pytest.mark.parametrize("start", [(9, 10), (14.5, 12), (17, 6), (20, 13.25)])
def test_no_mark_of_the_tape_is_nearer_than_a_single_move(start):
    # Centres must be 8 apart. A move along one axis, or by quarters, is worth up to 0.25 in more.
    objectives = np.array([(10, 11), (20, 9)])
    data = scene(APART, *(token(f"o{x}", (x, y)) for x, y in objectives.tolist()), model("a1", start))
    data["scenario"]["drop"].remove("on-the-table")
    marks = np.mgrid[0.5:29.6:0.125, 0.5:21.6:0.125].reshape(2, -1).T
    legal = marks[(np.linalg.norm(marks[:, None] - objectives, axis=2) >= 8).all(axis=1)]
    moved = np.subtract(places(data, keep="objectives")["a1"], start)
    assert np.linalg.norm(moved) == pytest.approx(np.linalg.norm(legal - start, axis=1).min(), abs=0.25)


def test_cp_sat_shares_out_the_room_among_several_pieces(monkeypatch):
    statuses, solve = [], cp_model.CpSolver.solve
    monkeypatch.setattr(cp_model.CpSolver, "solve", lambda *given: statuses.append(solve(*given)) or statuses[-1])
    assert places(scene(NEAR_WEST, model("a1", (6, 9)))) and statuses == []
    # Each alone would go to (2.5, 9), 9 in for both. A step of 1 aside makes a2's 5.5 into 5.59, or a1's 3.5 into 3.64.
    data = scene(NEAR_WEST, model("a1", (6, 9)), model("a2", (8, 9)))
    data["scenario"]["drop"].remove("no-overlap")
    ends = places(data)
    assert statuses and set(statuses) == {cp_model.OPTIMAL}
    assert dist(ends["a1"], ends["a2"]) >= 1
    assert 9 < dist(ends["a1"], (6, 9)) + dist(ends["a2"], (8, 9)) < 9.3


def test_a_move_is_a_whole_number_of_eighths_and_needs_no_forgiving():
    # 3.53 west would just do; 3 1/2 would be forgiven; 3 5/8 is the next mark.
    assert places(scene(NEAR_WEST, model("a1", (6.03, 9))))["a1"] == pytest.approx((2.405, 9))


def test_one_token_moves_rather_than_three_models():
    data = scene(APART, token("o1", (8, 11)), *(model(f"a{y}", (1, y)) for y in (10, 11, 12)))
    assert places(data) == {"o1": (9, 11)}
    assert set(moves(data, keep="objectives")) == {"a10", "a11", "a12"}
    assert set(moves(data, keep=["-a10,-a11", "-a12"])) == {"a10", "a11", "a12"}


def test_two_faults_take_the_two_pieces_that_cover_most():
    west, east = ([model(f"a{x}-{y}", (x, y)) for y in (10, 11, 12)] for x in (1, 29))
    assert places(scene(APART, token("o1", (8, 11)), token("o2", (22, 11)), *west, *east)) == {
        "o1": (9, 11),
        "o2": (21, 11),
    }


def test_a_strayed_vault_goes_back_though_another_building_is_nearer_the_centre():
    data = typed("heist", put("b1", 36, 8), add(piece("building", "b2", (22, 7), size=[4, 4])))
    assert places(data) == {"b1": (22, 15)}


def test_terminals_go_with_their_vault():
    assert set(moves(typed("heist", shift("b1 t1 t2 t3 t4", 2, 0)))) == {"b1", "t1", "t2", "t3", "t4"}


def test_a_corner_moves_rather_than_the_team_that_it_encloses():
    assert list(moves(typed("hot-zone", put("r2", 14.5, 11.5), put("d2", 17, 9)))) == ["r2"]


def test_water_as_wide_as_the_table_goes_back_flush():
    data = typed("a-pirate-life-for-three", put("sea", 35.31, 31.64), put("crane", 24, 20.25))
    assert places(data) == {"sea": pytest.approx((24, 9), abs=0.01)}


def test_a_token_rejoins_its_stack():
    assert places(typed("data-sweep", put("o2", 5, 9))) == {"o2": (15, 11)}


def test_a_piece_is_turned_where_a_rule_needs_it():
    data = typed("rgb-wtf")
    first = data["pieces"][0]
    right, first["angle"] = first.get("angle", 0), first.get("angle", 0) + 90
    assert {key: moved.angle for key, moved in moves(data).items()} == {first["id"]: right}


def test_what_blocks_the_only_spot_gives_way():
    data = typed("heist", put("t1", 10, 5), add(piece("obstacle", "x1", (17.25, 11.5))))
    assert set(moves(data, tolerance=0)) == {"t1", "x1"}


def test_a_whole_team_is_brought_home_and_the_other_stays():
    lost = [put("a1", 12, 5), put("a2", 13.5, 5), put("a3", 15, 5)]
    assert set(moves(typed("heist", *lost))) == {"a1", "a2", "a3"}


def test_a_marker_is_put_on_what_it_must_stand_on():
    data = typed("hostile-takeover", put("t1", 5, 5))
    assert [(moved.at, moved.on_top_of) for moved in moves(data).values()] == [((15, 11), ("b1",))]


def test_no_warning_is_added_where_a_longer_move_avoids_it():
    water = piece("water", "w1", (1.5, 9), size=[3, 4])
    data = scene(NEAR_WEST, water, model("a1", (6, 10)))
    data["scenario"]["drop"].remove("out-of-the-water")
    assert check(fix(setup_of(data))).violations == ()


def test_the_tolerance_says_what_needs_mending():
    data = scene(NEAR_WEST, model("a1", (2.55, 9)))
    assert (moves(data), list(moves(data, tolerance=0))) == ({}, ["a1"])


def test_what_moving_cannot_mend_is_left_and_the_rest_is_mended():
    after = fix(setup_of(typed("heist", remove("t1"), put("a1", 8, 25))))
    assert [violation.rule for violation in check(after).violations] == ["terminals"]


@pytest.mark.parametrize(("enough", "readings"), [(inf, 2), (0, 1)])
def test_further_readings_are_tried_only_until_enough_work_is_done(monkeypatch, enough, readings):
    # All four models stand mid-table, so either edge that the attacker may choose takes four moves.
    teams = [model("a1", (13, 11)), model("a2", (17, 11)), model("d1", (15, 9)), model("d2", (15, 13))]
    tried, mend_reading = [], mend._mend_reading
    monkeypatch.setattr(mend, "_mend_reading", lambda *given: tried.append(given) or mend_reading(*given))
    monkeypatch.setattr(context, "_ENOUGH", enough)
    assert len(moves({"scenario": "the-mule", "pieces": teams})) == 4
    assert len(tried) == readings


def test_a_hopeless_table_is_given_up():
    data = scene(APART, token("o1", (3, 3)), model("a1", (1, 1)), model("a2", (5, 5)), board=(6, 6))
    data["scenario"]["drop"].remove("on-the-table")
    assert moves(data, legal=False) == {}


def test_a_table_in_centimetres_moves_by_half_centimetres():
    # RED is 7.62 cm and the base 2.7 cm across, so its centre may be 6.27 from the edge.
    team = [model("a1", (20, 20), diameter=2.7), model("a2", (3, 40), diameter=2.7)]
    data = typed(
        "the-mule",
        top(secrets=None, units="cm", board=[76, 56], pieces=[*team, model("d1", (74.65, 20), diameter=2.7)]),
    )
    assert moves(data)["a1"].at == pytest.approx((6 / 2.54, 20 / 2.54))


def test_the_hint_of_a_choice_follows_the_pieces():
    setup = replace(setup_of(typed("heist", change("a1", at=[8, 25]))), choices={"quarter": "south-east"})
    assert fix(setup).choices == {"quarter": "north-east"}


def test_an_unknown_word_to_keep_is_refused():
    with pytest.raises(BadInput, match='Did you mean "terminal"'):
        fix(setup_of(typed("heist")), keep="terminl")
