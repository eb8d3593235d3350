from dataclasses import replace

import pytest
from scenes import setup_of, typed

from battlespace.constraints.checking.checker import check_setup
from battlespace.constraints.games.combat_zone import team_findings
from battlespace.constraints.model.teams import Team


def member(*tags, eb=None, **skills):
    return {"tags": tags, "eb": eb, "skills": tuple(skills.items())}


def found(*members, name="turf-war", role="attacker", eb=None, has_file=True):
    table = setup_of(typed(name)).table()
    some = next(piece for piece in table.pieces.values() if piece.side == role)
    pieces = {f"m{n}": replace(some, id=f"m{n}", **keys) for n, keys in enumerate(members)}
    findings = team_findings(replace(table, pieces=pieces), [role] * has_file, eb)
    return [(f.rule.id, f.rule.severity, f.measured, f.required) for f in findings]


def test_a_team_has_exactly_one_leader():
    assert found(member("leader"), member()) == []
    assert found(member()) == [("one-leader", "error", 0, 1)]
    assert found(member("leader"), member("leader")) == [("one-leader", "error", 2, 1)]


def test_gonks_are_limited_by_the_influence_of_characters_alone():
    characters = member("leader", influence=2), member(influence=1), member(melee=3)
    assert found(*characters, *[member("gonk", influence=1)] * 3) == []
    assert found(*characters, *[member("gonk", influence=1)] * 4) == [("gonk-limit", "error", 4, 3)]


def test_unknown_influence_is_a_warning_only_where_it_could_matter():
    unchecked = [("gonk-limit", "warning", None, None)]
    assert found(member("leader", influence=1), member(), member("gonk")) == []
    assert found(member("leader", influence=1), member(), member("gonk"), member("gonk")) == unchecked
    assert found(member("leader", tech=2), member("gonk")) == unchecked


@pytest.mark.parametrize(
    ("name", "role", "most"),
    [
        ("turf-war", "defender", 100),
        ("pit-fight", "attacker", 100),
        ("pit-fight", "defender", 110),
        ("hostile-takeover", "defender", 110),
    ],
)
def test_the_budget_may_be_spent_and_no_more(name, role, most):
    def spending(cost):
        return found(member("leader", eb=40), member(eb=cost - 40), name=name, role=role, eb=100)

    assert spending(most) == []
    assert spending(most + 1) == [("budget", "error", most + 1, most)]


def test_a_missing_cost_is_a_warning_unless_the_rest_is_already_too_much():
    assert found(member("leader", eb=100), member(), eb=100) == [("budget", "warning", None, None)]
    assert found(member("leader", eb=101), member(), eb=100) == [("budget", "error", 101, 100)]


def test_a_side_with_no_file_is_held_only_to_the_budget():
    assert found(member(), eb=100, has_file=False) == []
    assert found(member(eb=101), eb=100, has_file=False) == [("budget", "error", 101, 100)]


def test_the_checker_judges_teams_only_where_they_are_given_and_whole():
    def rules(name, **changes):
        setup = setup_of(typed(name))
        pieces = tuple(replace(piece, tags=()) for piece in setup.pieces if "leader" not in piece.tags)
        return [violation.rule for violation in check_setup(replace(setup, pieces=pieces, **changes)).violations]

    teams = {"attacker": Team("Zoners")}
    assert rules("turf-war") == []
    assert rules("turf-war", teams=teams) == ["one-leader"]
    assert rules("pit-fight", teams=teams, stage="after-duel") == ["finale"]  # neither is a Maelstrom team
