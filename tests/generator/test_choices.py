from collections import Counter

import pytest
from made import made, pieces

from battlespace.generator import BadInput, generate
from battlespace.generator.request.table_request import roll_mission
from battlespace.output import render_svg

QUICK = {"kit": "none", "effort": 0, "models": 3}


@pytest.mark.parametrize(("edge", "axis", "low", "high"), [("north", 1, 19, 22), ("W", 0, 0, 3)])
def test_a_pinned_edge_is_where_the_attacker_stands(edge, axis, low, high):
    setup = generate("recovery", seed=1, choices={"edge": edge}, **QUICK)
    assert all(low < model["at"][axis] < high for model in pieces(setup, side="attacker"))


def test_every_quarter_comes_up():
    assert len({generate("turf-war", seed=seed, **QUICK).choices["quarter"] for seed in range(20)}) == 4


def test_a_long_edge_is_no_choice_in_the_mule_unless_the_board_is_square():
    with pytest.raises(BadInput, match="Choose east or west"):
        generate("the-mule", seed=1, choices={"edge": "north"}, **QUICK)
    assert generate("the-mule", seed=1, board="30x30", choices={"edge": "north"}, **QUICK).choices == {"edge": "north"}


def test_the_mule_is_a_secret_character_of_the_defender():
    secrets = [generate("the-mule", seed=seed, **QUICK).secrets["mule"] for seed in range(12)]
    assert {secret.value for secret in secrets} == {"d1", "d2"}  # d3 is the Gonk
    assert {secret.known_to for secret in secrets} == {("defender",)}
    with pytest.raises(BadInput, match="d1 or d2"):
        generate("the-mule", seed=1, choices={"mule": "d3"}, **QUICK)


def test_the_stash_is_where_the_two_halves_meet():
    setup = generate("secret-stash", seed=1, choices={"defender-half": "south", "attacker-half": "east"}, **QUICK)
    assert (setup.secrets["stash"].value, setup.secrets["stash"].known_to) == ("south-east", ())


def test_pinning_a_secret_changes_nothing_that_the_rival_sees():
    first, second = (generate("the-mule", seed=1, choices={"mule": mule}, **QUICK) for mule in ("d1", "d2"))
    assert render_svg(first, view="attacker") == render_svg(second, view="attacker")
    assert render_svg(first, view="defender") != render_svg(second, view="defender")


def test_markers_are_dealt_in_any_order_and_the_head_is_one_of_them():
    setups = [generate("whats-in-the-box", seed=seed, **QUICK) for seed in range(6)]
    deals = [tuple(marker["value"] for marker in pieces(setup, "objective")) for setup in setups]
    assert all(sorted(deal) == [2, 4, 6, 8, 10] for deal in deals)
    assert len(set(deals)) > 3
    assert all(setup.choices["head"] in deals[0] for setup in setups)


def test_the_ship_lies_still_unless_a_speed_is_chosen():
    assert made("cheap-to-shoot-firefight").choices["speed"] == "stationary"
    assert generate("a-pirate-life-for-three", seed=1, choices={"speed": "Open Water"}, **QUICK).choices["speed"] == (
        "open-water"
    )


def test_the_mission_die_rolls_a_twelve_again_below_200_eb():
    small, large = (Counter(roll_mission(seed, eb).id for seed in range(600)) for eb in (199, 200))
    assert (len(small), len(large)) == (11, 12)
    assert set(large) - set(small) == {"secret-stash"}
    assert all(30 <= count <= 75 for count in large.values())  # 50 are expected of each
