"""Only a secret's owner can tell what it is."""

import pytest
from scenes import ROOT
from turns import before

from battlespace.generator import IllegalStep, load, next_step, place
from battlespace.generator.games.aetherium.turns import without_tokens
from battlespace.output import render_svg


def markers(*values):
    return {f"o{number}": value for number, value in enumerate(values, 1)}


def start_of(name, role, what):
    return (
        without_tokens(load(ROOT / "tests/stored/service-denial.yaml"))
        if name == "server"
        else before(name, role, what)
    )


@pytest.mark.parametrize(
    ("name", "owner", "what", "one", "another", "rival"),
    [
        ("the-mule", "defender", "mule", {"mule": "d1"}, {"mule": "d2"}, "attacker"),
        ("secret-stash-small", "defender", "defender-half", {"defender-half": "n"}, {"defender-half": "s"}, "attacker"),
        ("whats-in-the-box", "defender", "value", markers(2, 4), markers(10, 6), "headhunter"),
        ("server", "first", "", {"pylon-1": "A"}, {"pylon-1": "C"}, "second"),
    ],
)
def test_a_view_is_the_same_when_only_another_sides_secret_differs(name, owner, what, one, another, rival):
    results = [place(start_of(name, owner, what), choose=choice) for choice in (one, another)]

    def seen_by(view):
        return [
            (r.text, r.warnings, next_step(r.setup, view=view).as_dict(), render_svg(r.setup, view=view))
            for r in results
        ]

    first, second = seen_by(rival)
    assert first == second
    assert len({render_svg(result.setup, view=owner) for result in results}) == 2


def test_the_tool_plays_the_same_whatever_its_rival_hid():
    start = before("whats-in-the-box", "defender", "value")
    hidden = [place(start, choose=markers(*values)).setup for values in ((2, 4, 6, 8, 10), (10, 8, 6, 4, 2))]
    first, second = (place(setup, auto=True, all=True, seed=1).text for setup in hidden)
    assert first == second and "The Head: " in first


def test_each_value_is_hidden_once():
    with pytest.raises(IllegalStep, match="Another marker has that value"):
        place(before("whats-in-the-box", "defender", "value"), choose=markers(4, 4))


def test_the_stash_is_where_the_two_halves_meet():
    start = before("secret-stash-small", "defender", "defender-half")
    end = place(place(start, choose={"defender-half": "south"}).setup, choose={"attacker-half": "east"})
    assert (end.setup.secrets["stash"].value, end.setup.secrets["stash"].known_to) == ("south-east", ())
    assert "east" not in end.text and "south" not in end.text
