"""What the checker does beyond single rules: tolerance, the players' choices, exemptions and records."""

import pytest
from scenes import (
    add,
    broken,
    change,
    figures,
    hold_back,
    model,
    piece,
    put,
    remove,
    scene,
    setup_of,
    token,
    top,
    typed,
    violations,
)

from battlespace.constraints.checking.checker import check_setup

# Each makes a table that is out by its argument, beside what is forgiven by default.
OUT_BY = {
    "near": (lambda by: scene({"within": {"distance": 3, "of": "edges"}}, model("a1", (3.5 + by, 11))), 1 / 16),
    "far": (lambda by: scene({"at_least": {"distance": 3, "from": "edges"}}, model("a1", (3.5 - by, 11))), 1 / 16),
    "rim": (lambda by: scene({"on_table": True}, model("a1", (0.5 - by, 11))), 1 / 16),
    "touching": (lambda by: scene({"touching": "edges"}, model("a1", (0.5 + by, 11))), 1 / 4),
    "overlap": (lambda by: scene({"no_overlap": True}, model("a1", (5, 5)), model("a2", (6 - by, 5))), 1 / 4),
    "facing": (lambda by: scene({"facing": {"away_from": "edges"}}, piece("container", "c", (9, 9), angle=by)), 5),
}


@pytest.mark.parametrize("kind", OUT_BY)
@pytest.mark.parametrize(("tolerance", "scale"), [(None, 1), (1 / 16, 1), (1 / 8, 2), (1 / 32, 0.5)])
def test_what_is_forgiven_scales_with_the_tolerance(kind, tolerance, scale):
    table, forgiven = OUT_BY[kind]
    assert figures(table(forgiven * scale), tolerance) == []
    assert len(figures(table(forgiven * scale + 0.002), tolerance)) == 1


def test_forgiveness_does_not_change_the_figures():
    assert figures(OUT_BY["near"][0](0.5), tolerance=None) == [(3.5, 3)]


def test_a_measure_can_be_overridden():
    # The nearest model and objective are 9 apart, centre to centre, which leaves 7.97.
    assert broken(typed("recovery", top(measures={"yellow": 7.9})), tolerance=0) == set()
    assert broken(typed("recovery", top(measures={"yellow": 8})), tolerance=0) == {"models-clear-of-objectives"}


def test_every_violation_is_reported_with_errors_first():
    edits = put("a1", 5, 11), put("a2", 5, 5), put("d1", 28, 11), put("d2", 31, 6), add(token("o1", (8, 20)))
    verdict = check_setup(setup_of(typed("the-mule", *edits)))
    assert [(found.severity, found.rule, found.pieces) for found in verdict.violations] == [
        ("error", "on-the-table", ("d2",)),
        ("error", "attacker-deploys", ("a1",)),
        ("error", "attacker-deploys", ("a2",)),
        ("warning", "objectives", ("o1",)),
        ("warning", "defender-touches-edge", ("d1",)),
    ]
    assert not verdict.legal


def test_a_warning_leaves_a_table_legal():
    verdict = check_setup(setup_of(typed("the-mule", put("d1", 28, 11)))).as_dict()
    assert (verdict["legal"], [found["severity"] for found in verdict["violations"]]) == (True, ["warning"])


@pytest.mark.parametrize(
    ("name", "choices"),
    [
        ("turf-war", {"quarter": "south-west"}),
        ("heist", {"quarter": "north-east"}),
        ("crossing-barricades", {"edge": "south"}),
        ("cheap-to-shoot-firefight", {"edge": "south"}),
    ],
)
def test_the_players_choices_are_found_whatever_the_file_hints(name, choices):
    hints = {"quarter": "north-west"} if "quarter" in choices else {"edge": "east"}
    verdict = check_setup(setup_of(typed(name, top(choices=hints))))
    assert (verdict.choices, verdict.violations) == (choices, ())


def test_water_that_misses_its_edge_is_judged_against_the_nearest():
    verdict = check_setup(setup_of(typed("cheap-to-shoot-firefight", put("sea", 24, 9.5, size=[44, 17]))))
    assert verdict.choices == {"edge": "south"}


def mule_table(board, attacker, defender):
    return {"scenario": "the-mule", "board": board, "pieces": [model("a1", attacker), model("d1", defender)]}


def test_either_pair_of_edges_is_short_on_a_square_board():
    assert broken(mule_table([24, 24], (1, 12), (23.5, 12))) == set()
    assert broken(mule_table([24, 24], (12, 1), (12, 23.5))) == set()
    assert "attacker-deploys" in broken(mule_table([24, 24], (1, 12), (12, 23.5)))


def test_the_short_edges_of_a_tall_board_are_north_and_south():
    assert broken(mule_table([22, 30], (11, 1), (11, 29.5))) == set()
    assert "attacker-deploys" in broken(mule_table([22, 30], (1, 15), (21.5, 15)))


def test_a_square_board_is_read_one_way_for_all_rules():
    # In Quarter Mile the attacker's edges are the pair that the defender did not take.
    def table(attacker):
        pieces = [model("d1", (1, 12)), model("a1", attacker)]
        return {"scenario": "quarter-mile", "board": [24, 24], "pieces": pieces}

    assert broken(table((18, 1))) == set()
    assert broken(table((23, 12))) == {"attacker-deploys"}


def test_a_small_board_keeps_the_defender_of_the_barricades_to_a_short_edge():
    def table(width, height):
        fence = piece("obstacle", "x1", (width / 2, height / 2), size=[width, 0.5])
        pieces = [fence, model("d1", (width / 2, 1)), model("a1", (width / 2, height - 0.5))]
        return {"scenario": "crossing-barricades", "board": [width, height], "pieces": pieces}

    assert broken(table(44, 30)) == set()
    assert "attacker-deploys" in broken(table(43, 30))


SPECIAL = ["special-deployment"]


@pytest.mark.parametrize(
    ("name", "edits"),
    [
        ("recovery", [put("a2", 12, 14, tags=SPECIAL)]),
        ("turf-war", [hold_back("a2"), change("a2", tags=SPECIAL)]),
        ("hot-zone", [put("a2", 28, 3, tags=SPECIAL)]),
        ("frame-up", [put("a3", 4, 4, tags=SPECIAL)]),
        ("heist", [put("d3", 10, 8, tags=SPECIAL)]),
        ("a-pirate-life-for-three", [put("l2", 4, 21, tags=SPECIAL)]),
    ],
)
def test_special_deployment_lifts_zones_and_reserves_with_a_warning(name, edits):
    assert broken(typed(name, *edits)) == {"special-deployment"}


@pytest.mark.parametrize(("at", "rule"), [((15, 11), "no-overlap"), ((-5, 11), "on-the-table")])
def test_special_deployment_does_not_lift_the_rules_of_any_table(at, rule):
    assert broken(typed("turf-war", put("a2", *at, tags=SPECIAL))) == {"special-deployment", rule}


def test_after_the_duel_a_leader_may_be_anywhere_or_gone():
    edits = put("a1", 8, 20), remove("d1")
    assert broken(typed("pit-fight", *edits)) == {"both-leaders", "leaders-in-the-pit"}
    assert broken(typed("pit-fight", *edits, top(stage="after-duel"))) == set()


def test_leaders_are_needed_only_where_the_scenario_names_them():
    assert broken(typed("turf-war", change("a1", tags=None))) == set()
    assert broken(typed("turf-war", change("d2", tags=["leader"]))) == {"one-leader"}


def test_who_has_control_first():
    assert broken(typed("turf-war", top(control=None))) == set()
    assert broken(typed("turf-war", top(control="attacker"))) == {"control"}


@pytest.mark.parametrize(("mule", "expected"), [("d1", set()), (None, set()), ("d3", {"mule"}), ("a1", {"mule"})])
def test_the_mule_is_a_defending_character(mule, expected):
    assert broken(typed("the-mule", top(secrets={"mule": {"value": mule}}))) == expected


@pytest.mark.parametrize(
    ("defender", "attacker", "stash", "expected"),
    [
        ("south", "east", "south-east", set()),
        ("south", None, "south-west", set()),
        (None, None, "north-east", set()),
        ("south", "east", "south-west", {"stash"}),
        ("south", None, "north-west", {"stash"}),
        ("east", "east", None, {"defender-half"}),
        ("south", "north", None, {"attacker-half"}),
    ],
)
def test_the_stash_lies_in_both_chosen_halves(defender, attacker, stash, expected):
    values = {"defender-half": defender, "attacker-half": attacker, "stash": stash}
    assert broken(typed("secret-stash", top(secrets={k: {"value": v} for k, v in values.items()}))) == expected


def test_the_head_is_one_of_the_markers():
    assert broken(typed("whats-in-the-box", top(choices={"head": 7}))) == {"head"}


def test_a_choice_that_the_scenario_lacks_is_a_warning():
    (found,) = violations(typed("turf-war", top(choices={"edge": "north"})))
    assert (found.rule, found.severity) == ("choices", "warning")
