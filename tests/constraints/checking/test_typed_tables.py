"""Each scenario has a legal table typed from its rules, and each rule a case that breaks it alone."""

import pytest
from rule_cases import CASES
from scenes import TABLE_NAMES, broken, setup_of, top, typed, violations

from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.scenario_file import all_scenarios

GAME = load_game("combat-zone")
SCENARIOS = [scenario for scenario in all_scenarios() if scenario.game == GAME.id]
FORMS = [(name, None) for name in TABLE_NAMES] + [("pit-fight", "after-duel")]

# From the rulings: everything else that a case breaks makes the table illegal.
WARNINGS = {
    *("special-deployment", "out-of-the-water", "turf-war:objectives", "turf-war:terminals", "defender-touches-edge"),
    *("two-in-each-long-half", "midline-covered", "midline-crossable", "attackers-listed", "hot-zone:objectives"),
    *("secret-stash:no-reserves", "secret-stash-small:no-reserves", "rgb-wtf:teams"),
    *("large-board", "half-is-water", "marked-doors-clear", "stack-stands"),
}


def test_every_scenario_and_small_form_has_a_table():
    small = [f"{scenario.id}-small" for scenario in SCENARIOS if scenario.small_board]
    assert sorted([scenario.id for scenario in SCENARIOS] + small) == TABLE_NAMES


def test_every_stage_that_changes_the_rules_has_a_table():
    stages = {(s.id, name) for s in SCENARIOS for name, stage in s.stages.items() if stage.rules or stage.drop}
    assert stages <= set(FORMS)


@pytest.mark.parametrize(("name", "stage"), FORMS)
def test_a_typed_table_is_legal_with_no_warning_and_nothing_forgiven(name, stage):
    data = typed(name, top(stage=stage))
    setup = setup_of(data)
    assert setup.scenario.is_small(setup.board, GAME) == name.endswith("-small")
    assert violations(data, tolerance=0) == ()


@pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
def test_a_case_breaks_only_its_rule(case):
    found = case.violations
    assert {violation.rule for violation in found} == {case.rule, *case.also}
    severity = "warning" if {case.rule, case.name} & WARNINGS else "error"
    assert {violation.severity for violation in found if violation.rule == case.rule} == {severity}


def checked(rules):
    return [rule for rule in rules if rule.severity != "generate-only"]


@pytest.mark.parametrize(("name", "stage"), FORMS)
def test_every_rule_of_a_scenario_has_a_case(name, stage):
    rules = checked(setup_of(typed(name, top(stage=stage))).table().scenario.rules)
    own = {rule.id for rule in rules if rule not in GAME.rules}
    assert own - {case.rule for case in CASES if (case.table, case.stage) == (name, stage)} == set()


@pytest.mark.parametrize("rule", checked(GAME.rules), ids=lambda rule: rule.id)
def test_every_rule_of_the_whole_game_has_a_case(rule):
    tables = {case.table for case in CASES if case.rule == rule.id}
    assert any(rule in setup_of(typed(name)).table().scenario.rules for name in tables)


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_an_empty_table_lacks_its_teams(name):
    assert "teams" in broken(typed(name, top(pieces=[], secrets=None)))
