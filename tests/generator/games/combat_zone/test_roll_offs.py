from typing import Any

import pytest

from battlespace.constraints.errors import BadInput
from battlespace.generator.request.choices import roll_off
from battlespace.generator.request.table_request import by_roles
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.scenario_file import built_in_scenario
from battlespace.scenarios.team_file import read_team


class Dice:
    def __init__(self, faces):
        self.faces, self.sizes = list(faces), []

    def integers(self, low, high):
        self.sizes.append(high - low)
        return self.faces.pop(0)


def team(name, keywords=()):
    """Street Cred is 9. The totals are Influence 5 and Tech 7."""
    leader = {"influence": 1, "tech": 2, "reflexes": 3, "melee": 4}
    models = [
        {"name": "Boss", "rank": "leader", "skills": leader},
        {"name": "Other", "keywords": keywords, "skills": {"influence": 4, "tech": 5, "reflexes": 5, "melee": 2}},
    ]
    return read_team({"name": name, "street_cred": 9, "models": models}, load_game("combat-zone"), {"base": 1})


def rolled(name, *faces, teams=None):
    """The teams' names in the order of the roles, the lines, and the dice used. Every face must be thrown."""
    scenario = built_in_scenario(name)
    dice: Any = Dice(faces)
    teams = teams or [team(letter) for letter in "ABC"[: len(scenario.roles)]]
    by_role, lines = roll_off(scenario, load_game("combat-zone"), teams, dice)
    assert dice.faces == []
    return "".join(by_role[role].name for role in scenario.roles), lines, dice.sizes


CHOSEN = ("the-mule", "data-sweep", "frame-up", "quarter-mile", "recovery", "corporate-ladder")


@pytest.mark.parametrize(
    ("name", "die", "bonus", "rerolls", "order"),
    [
        ("turf-war", 6, 5, True, "BA"),
        *((name, 6, 5, True, "AB") for name in CHOSEN),
        ("heist", 6, 9, True, "BA"),
        ("crossing-barricades", 6, 9, True, "AB"),
        ("hot-zone", 6, 9, True, "BA"),
        ("corporate-affairs", 6, 7, True, "BA"),
        ("secret-stash", 6, 9, True, "AB"),
        ("whats-in-the-box", 12, 2, False, "AB"),
        ("from-on-high", 12, 3, False, "AB"),
        ("tick-tick-boom", 12, 1, False, "AB"),
        ("rgb-wtf", 12, 4, True, "ABC"),
        ("cheap-to-shoot-firefight", 12, 9, False, "AB"),
        ("a-pirate-life-for-three", 12, 9, True, "ABC"),
    ],
)
def test_each_scenario_rolls_its_own_way(name, die, bonus, rerolls, order):
    faces = (die, 1, 5, 4, 3)[: 2 + len(order)] if rerolls else (die, 1)
    names, lines, sizes = rolled(name, *faces)
    assert (names, set(sizes)) == (order, {die})
    assert lines[0].endswith(f"= {(5 if rerolls else die) + bonus}.")
    assert ("may swap" in lines[-1]) == (name in CHOSEN)


def test_the_lines_show_every_die():
    assert rolled("recovery", 6, 3, 3, 2, 4)[1] == (
        "A, on RED (d6): 6 (Crit), then 3, + 5 total Influence = 8.",
        "B, on RED (d6): 3, + 5 total Influence = 8.",
        "A and B tie on 8, and roll again.",
        "A, on RED (d6): 2, + 5 total Influence = 7.",
        "B, on RED (d6): 4, + 5 total Influence = 9.",
        "Attacker: B; Defender: A. As the winner, B may swap roles.",
    )


def test_of_three_only_those_that_tie_roll_again():
    assert rolled("rgb-wtf", 3, 5, 3, 10, 11)[0] == "BCA"


@pytest.mark.parametrize(("word", "die"), [("Lawmen", 6), ("Arasaka", 6), ("Corporate", 6), ("Zoner", 12)])
def test_the_law_and_the_corporations_roll_red_for_the_box(word, die):
    assert rolled("whats-in-the-box", 2, 3, teams=[team("A", [word]), team("B")])[2] == [die, 12]


@pytest.mark.parametrize("name", ["hostile-takeover", "pit-fight"])
def test_in_a_finale_the_first_team_attacks(name):
    assert rolled(name) == ("AB", (), [])


def test_a_team_may_meet_its_twin():
    names, lines, _ = rolled("heist", 2, 3, teams=[team("A")] * 2)
    assert (names, lines[-1]) == ("AA", "Defender: A (team 2); Attacker: A (team 1).")


def test_a_skill_that_is_not_given_counts_as_nothing_and_says_so():
    bare = read_team({"name": "B", "models": [{"name": "Boss"}]}, load_game("combat-zone"), {"base": 1})
    assert "+ 0 total Influence (none given) = 3" in rolled("turf-war", 2, 3, teams=[team("A"), bare])[1][1]


def test_each_role_needs_a_team():
    with pytest.raises(BadInput, match="needs 3 teams"):
        by_roles(["a.csv", "b.csv"], built_in_scenario("rgb-wtf"))
