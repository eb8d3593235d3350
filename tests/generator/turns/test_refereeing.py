"""One step, just legal and just not. Tokens are 1 in across, and the bases here are too."""

from dataclasses import replace

import pytest
from scenes import model, piece, remove, setup_of, token, typed
from turns import bare, before, opened, played

from battlespace.generator import BadInput, IllegalStep, check, next_step, place

TEAMS = [
    model(f"{side}{n}", (x, 3 * n), tags=["leader"] * (n == 1)) for side, x in (("a", 1), ("d", 29)) for n in (1, 2)
]


def table(scenario, *pieces, **keys):
    return {"scenario": scenario, "board": [30, 22], "pieces": list(pieces), **keys}


@pytest.fixture(scope="module")
def recovery():
    objectives = [token(f"o{n}", (15, 4 * n - 1)) for n in range(1, 6)]
    return opened(table("recovery", piece("container", "c1", (15, 11)), *objectives, *TEAMS))


def after(setup, *moves):
    for move in moves:
        setup = place(setup, **(move if isinstance(move, dict) else {"at": move})).setup
    return setup


def test_next_says_who_places_what_and_where(recovery):
    assert next_step(recovery).as_dict() == {
        "done": False,
        "role": "attacker",
        "action": "place",
        "kind": "objective",
        "text": "The attacker places objective 1 of 5: it must be within GREEN (12 in) of the centre of the table, "
        "and be at least RED (3 in) from the others.",
    }


def test_an_objective_exactly_red_away_is_taken_and_a_nearer_one_refused(recovery):
    one_down = after(recovery, (15, 4))
    assert after(one_down, (19, 4)).pieces[-1].at == (19, 4)
    with pytest.raises(IllegalStep, match=r"o2 is 2½ in from objective o1 .* nearest legal spot is 19,4 ") as refusal:
        place(one_down, at=(18.5, 4))
    assert refusal.value.nearest == (19, 4)


def test_tape_words_and_centimetres_give_the_same_spot(recovery):
    assert after(recovery, {"tape": "12 from east, 6 1/2 from north"}).pieces[-1].at == (18, 15.5)
    assert after(recovery, {"tape": "o1 Objective: centred on c1"}).pieces[-1].at == (15, 11)
    assert after(replace(recovery, units="cm"), "45.72, 39.37").pieces[-1].at == pytest.approx((18, 15.5))


def test_a_piece_within_a_roof_stands_on_it_and_one_across_its_edge_is_refused(recovery):
    assert after(recovery, (17, 11)).pieces[-1].on_top_of == ("c1",)
    with pytest.raises(IllegalStep, match="overlaps container c1"):
        place(recovery, at=(17.5, 11))


@pytest.mark.parametrize(
    "move", [{"at": (15, 4), "side": "defender"}, {"at": (1, 1), "piece": "d1"}, {"choose": {"edge": "west"}}]
)
def test_a_step_out_of_turn_is_refused(recovery, move):
    with pytest.raises(IllegalStep, match=r"out of turn\. The attacker places objective 1"):
        place(recovery, **move)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        ({}, "Give one of --at"),
        ({"at": "1,2", "auto": True}, "not several"),
        ({"all": True}, "goes with --auto"),
        ({"at": "12"}, "two figures"),
        ({"at": "a,b"}, "--at"),
        ({"tape": "6 from west"}, "one from north or south"),
        ({"at": "1,2", "piece": "zz"}, 'no piece "zz"'),
        ({"at": "1,2", "side": "atacker"}, 'Did you mean "attacker"'),
        ({"choose": {"egde": "west"}}, 'Did you mean "edge"'),
    ],
)
def test_a_slip_in_the_options_is_named(recovery, move, cause):
    with pytest.raises(BadInput, match=cause):
        place(recovery, **move)


def test_a_choice_binds_and_one_with_no_room_is_warned_of(recovery):
    # Along the south edge, objectives 2 in from it and 8 in apart deny every spot: they reach 8 in, centre to centre.
    laid = after(recovery, (7, 2), (15, 2), (23, 2), (15, 15), (15, 19))
    assert place(laid, choose={"edge": "E"}).warnings == ()
    assert "no room was found for attacker model a1" in place(laid, choose={"edge": "south"}).warnings[0]
    with pytest.raises(IllegalStep, match="from the east edge"):
        place(after(laid, {"choose": {"edge": "east"}}), at=(1, 20))


def test_undo_takes_back_each_step_with_all_that_followed_from_it():
    for name in ("secret-stash-small", "frame-up", "whats-in-the-box"):
        stages = played(name)
        assert [place(setup, undo=True).setup for setup in stages[1:]] == stages[:-1]
        with pytest.raises(IllegalStep, match="none to take back"):
            place(stages[0], undo=True)


def test_reserve_is_open_only_where_the_rules_allow_it():
    assert place(before("from-on-high", "attacker", "model"), reserve=True).setup.steps_taken[-1] == "reserve a1"
    with pytest.raises(IllegalStep, match="must start on the table"):
        place(before("turf-war", "defender", "model"), reserve=True)
    with pytest.raises(IllegalStep, match="only if no legal spot"):
        place(before("secret-stash-small", "defender", "model"), reserve=True)


def test_frame_up_needs_two_attackers_and_warns_if_neither_can_carry():
    team = [
        model("a1", (15, 11)),
        model("a2", (13, 11), tags=["gonk"]),
        model("a3", tags=["gonk"]),
        model("d1", (1, 1)),
    ]
    start = opened(table("frame-up", *team, token("o1", carried_by="a1")))
    one_held = after(start, {"reserve": True, "piece": "a3"})
    with pytest.raises(IllegalStep, match="must be exactly 2"):
        place(one_held, reserve=True)
    result = place(after(start, {"at": (15, 11), "piece": "a2"}), at=(13, 11), piece="a3")
    assert "must carry" in result.warnings[0] and "a1 starts in reserve" in result.text


def test_a_model_with_no_room_goes_into_reserve_by_itself():
    # With YELLOW at 40 in, the first defender denies the whole of a 30 by 22 table.
    start = before("secret-stash-small", "defender", "model")
    result = place(replace(start, measures={"yellow": 40}), auto=True, all=True)
    assert {piece.reserve for piece in result.setup.pieces if piece.side == "attacker"} == {True}
    assert check(result.setup).violations == ()


def test_a_heist_defender_may_go_to_either_zone_until_one_is_full():
    # Of three defenders, one guards the vault. It is 6 in square at (22, 15).
    team = [model(key, (1, 1 + 2 * n)) for n, key in enumerate(("d1", "d2", "d3", "a1"))]
    fixed = [entry for entry in typed("heist")["pieces"] if entry["kind"] == "terminal" or entry.get("at") == [22, 15]]
    start = after(opened({"scenario": "heist", "pieces": fixed + team}), {"choose": {"quarter": "south-west"}})
    assert after(start, (1, 1), (1, 3), (22, 10)) and after(start, (22, 10), (1, 1), (1, 3))
    for first, second in (([(22, 10)], (22, 20)), ([(1, 1), (1, 3)], (1, 5))):
        with pytest.raises(IllegalStep, match="Of the 3 defender models"):
            place(after(start, *first), at=second)


def test_a_data_sweep_objective_goes_in_its_players_own_half():
    start = opened(table("data-sweep", token("o1", (15, 11)), token("o2", (15, 11), on_top_of="o1"), *TEAMS))
    deployed = after(start, {"choose": {"half": "south-west"}}, (1, 1), (3, 1), (29, 21), (27, 21))
    assert after(deployed, (25, 3))
    with pytest.raises(IllegalStep, match="outside"):
        place(deployed, at=(16, 20))


def test_the_barricade_leaves_only_the_edges_that_face_it():
    assert set(next_step(bare("crossing-barricades")).options) in ({"north", "south"}, {"east", "west"})


def test_a_marker_goes_on_a_container_by_its_name_and_not_on_the_ground():
    start = before("tick-tick-boom", "arsonist", "objective")
    marked = after(start, {"choose": {"on": "c3"}})
    assert marked.pieces[-1].on_top_of == ("c3",)
    with pytest.raises(IllegalStep, match="shares container c3"):
        place(marked, choose={"on": "c3"})
    with pytest.raises(IllegalStep, match="on top of a container"):
        place(start, at=(-5, 3))


def test_check_knows_the_order_of_the_steps(recovery):
    one_down = after(recovery, (15, 4))
    assert (check(one_down).violations, check(one_down).under_way) == ((), True)
    early = one_down.with_pieces(replace(p, at=(29, 20)) for p in one_down.pieces if p.id == "d1")
    (violation,) = check(early).violations
    assert (violation.rule, violation.severity, violation.pieces) == ("order-of-steps", "error", ("d1",))
    (violation,) = check(setup_of(typed("recovery", remove("o2 o3 o4 o5"))), partial=True).violations
    assert "before the objectives are down (1 of 5 so far)" in violation.message


def test_a_typed_table_is_taken_up_where_it_stands():
    assert next_step(setup_of(typed("recovery"))).text == "Setup is complete. The attacker has Control first."
    half_laid = setup_of(table("recovery", piece("container", "c1", (15, 11)), token("x", (15, 4))))
    assert next_step(half_laid).text.startswith("The defender places objective 2 of 5")
    assert check(place(half_laid, auto=True, all=True).setup).legal
