"""The team that is out to prove its worth attacks, and a team has one Leader."""

import pytest
from scenes import change, typed, violations

from battlespace.generator import check, generate


def team(name, street_cred=10, keywords=()):
    return {
        "name": name,
        "street_cred": street_cred,
        "models": [{"name": "Boss", "rank": "leader", "keywords": keywords}],
    }


def finale(scenario, teams):
    setup = generate(scenario, seed=1, effort=0, kit="none", teams=teams)
    return setup.teams["attacker"].name, [violation.message for violation in check(setup).violations]


@pytest.mark.parametrize(("scenario", "attacker"), [("pit-fight", "Chrome"), ("hostile-takeover", "Tyger Claws")])
def test_the_finales_own_faction_attacks_in_whatever_order_the_teams_come(scenario, attacker):
    teams = [team("Tyger Claws"), team("Chrome", keywords=["Maelstrom"])]
    assert finale(scenario, teams) == finale(scenario, teams[::-1]) == (attacker, [])


def test_under_ten_street_cred_is_a_warning():
    _, (warning,) = finale("pit-fight", [team("Zoners"), team("Maelstrom", 9)])
    assert "10 or more Street Cred, and Maelstrom has 9" in warning


def test_another_faction_that_is_given_the_role_keeps_it_with_a_warning():
    attacker, (warning,) = finale("pit-fight", {"attacker": team("Zoners"), "defender": team("Maelstrom")})
    assert attacker == "Zoners" and "only stands in for one. Give that role to Maelstrom." in warning


def test_a_second_leader_on_a_typed_table_is_a_warning():
    assert violations(typed("turf-war", change("a1", tags=["leader"]), change("a2", tags=[]))) == ()
    (found,) = violations(typed("turf-war", change("a1", tags=["leader"]), change("a2", tags=["leader"])))
    assert (found.rule, found.severity, found.measured) == ("one-leader", "warning", 2)
