import re
from dataclasses import replace
from pathlib import Path

import pytest
from scenes import ROOT

from battlespace.constraints.briefing import briefing_of
from battlespace.constraints.errors import BadInput
from battlespace.constraints.model.setup import Setup
from battlespace.constraints.views import project
from battlespace.generator import check, generate
from battlespace.geometry.zones import Board
from battlespace.scenarios.catalogue import built_in, copy_text, load_game
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.scenario_file import built_in_scenario, own_scenario

TUTORIAL = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
FIRST, WHOLE, *_ = re.findall("```yaml\n(.*?)```", TUTORIAL, re.DOTALL)
QUICK = {"seed": 1, "effort": 0, "kit": "none", "models": 2}


def own(text):
    return own_scenario(parse_document(text, "mine.yaml"))


def switched_on(text):
    """Every line that the copy offers, with its # taken away."""
    blocks = re.compile(r"^  ## To change one, take.*\n(  # .*\n)+", re.MULTILINE)
    return blocks.sub(lambda block: re.sub("(?m)^  # ", "  ", block[0]), text)


def bare_table(scenario):
    game = load_game(scenario.game)
    return Setup(game, scenario, Board(*(scenario.board or game.board)), ())


@pytest.mark.parametrize("name", built_in("scenarios"))
def test_a_copy_is_the_same_scenario_even_with_the_games_lines_switched_on(name):
    original = built_in_scenario(name)
    before, after = bare_table(original).table(), bare_table(own(switched_on(copy_text(original)))).table()
    assert after.scenario.measures.keys() >= before.game.measures.keys()
    assert after.measures == before.measures
    assert {rule.id: rule for rule in after.scenario.rules} == {rule.id: rule for rule in before.scenario.rules}
    assert after.scenario.briefing == before.scenario.briefing


def test_a_copy_keeps_the_comments_and_never_overwrites(run):
    assert run("scenario a-pirate-life-for-three -o mine.yaml").code == 0
    assert "# What makes it look like a harbour." in Path("mine.yaml").read_text(encoding="utf-8")
    Path("mine.yaml").write_text("my work")
    result = run("scenario heist -o mine.yaml")
    assert (result.code, Path("mine.yaml").read_text()) == (2, "my work")
    assert 'Did you mean "heist"?' in run("scenario hiest").err


def test_a_copy_changes_the_games_measures_rules_and_terrain_rulings():
    text = switched_on(copy_text(built_in_scenario("a-pirate-life-for-three")))
    text = (
        text.replace("  red: 3 ", "  red: 4 ").replace("lanes: lane", "lanes: red").replace("by RED when", "by 1 when")
    )
    table = bare_table(own(text)).table()
    assert table.measures["red"] == 4
    assert next(rule for rule in table.scenario.rules if rule.id == "lanes").lanes == "red"
    assert "by 1 when docking" in table.scenario.terrain_rules["ship"][0]


def test_a_scenarios_own_terrain_rules_are_briefed():
    setup = generate(own(WHOLE + "terrain_rules: {container: 'Locked within {red}.'}\n"), **QUICK)
    sections = {section.heading: section.lines for section in briefing_of(project(setup)).sections}
    assert sections["Optional terrain rules"] == ("Locked within RED (3 in).",)


@pytest.mark.parametrize("text", [FIRST, WHOLE], ids=["first", "whole"])
def test_the_tutorials_table_is_checked_and_drawn_as_the_users_own_when_the_file_is_gone(text, run):
    Path("mine.yaml").write_text(text, encoding="utf-8")
    assert run("generate mine.yaml --seed 1 --effort 0 --kit none -o table.yaml").code == 0
    Path("mine.yaml").unlink()
    assert check("table.yaml", tolerance=0).violations == ()
    assert run("render table.yaml -o map.svg").code == 0
    assert "own scenario, not the publisher" in Path("map.svg").read_text(encoding="utf-8")


def test_a_built_in_scenario_is_not_marked_as_a_users():
    assert built_in_scenario("heist").authorship == ""


def test_a_choice_among_new_terrain_can_be_pinned():
    for locker in ("c1", "c3"):
        assert generate(own(WHOLE), choices={"package": locker}, **QUICK).secrets["package"].value == locker
    with pytest.raises(BadInput, match=r'"c4" is not a container\. Choose c1, c2 or c3'):
        generate(own(WHOLE), choices={"package": "c4"}, **QUICK)


def test_objectives_that_a_scenario_brings_are_not_warned_of_as_strays():
    scenario = own(FIRST + "setup: [{kind: objective, count: 2}]\n")
    assert check(generate(scenario, **QUICK)).violations == ()
    assert "terminals" in [rule.id for rule in bare_table(scenario).table().scenario.rules]


@pytest.mark.parametrize(
    ("typed", "slip", "message"),
    [
        ("side: courier", "side: curier", 'mine.yaml:9  no role "curier". Did you mean "courier"?'),
        ("roles: [courier, watcher]\n", "", 'mine.yaml:2  the key "roles" is missing. Add it.'),
    ],
)
def test_a_slip_gets_one_message_with_its_line(typed, slip, message):
    with pytest.raises(BadInput) as refusal:
        own(FIRST.replace(typed, slip))
    assert str(refusal.value) == message


def test_a_file_named_without_its_ending_is_suggested(run):
    Path("mine.yaml").write_text(FIRST, encoding="utf-8")
    assert 'Did you mean the file "mine.yaml"?' in run("generate mine").err


LOCKERS = """id: lockers
name: Lockers
roles: [red, blue]
setup: [{kind: container, count: 3, at_least: 1}, {kind: container}]
"""


@pytest.mark.parametrize(("left", "warned"), [(2, []), (1, ["There is 1 container and there should be at least 2."])])
def test_too_few_of_what_the_steps_bring_is_reported_with_no_count_rule(left, warned):
    setup = generate(own(LOCKERS), **QUICK)
    gone = [piece for piece in setup.pieces if piece.kind == "container"][left:]
    fewer = replace(setup, pieces=tuple(piece for piece in setup.pieces if piece not in gone))
    assert [found.message.removesuffix(" Add 1.") for found in check(fewer).violations] == warned
    assert check(fewer, partial=True).violations == ()


def test_a_missing_group_is_reported_with_no_count_rule():
    group = "groups: {safe: {called: safe, among: {kind: container}}}\nsetup: [{kind: container, group: safe}]"
    setup = generate(own(f"id: safe\nname: Safe\nroles: [red, blue]\n{group}"), **QUICK)
    bare = replace(setup, pieces=tuple(piece for piece in setup.pieces if piece.kind == "model"))
    assert [[found.rule for found in check(one).violations] for one in (setup, bare)] == [[], ["enough-safe"]]


# The circles cross at (15, 11 ± 3), so a base of radius 0.5 on x = 15 fits up to y = 13.5. Neither holds it alone.
@pytest.mark.parametrize(("north", "legal"), [(13.45, True), (13.55, False)])
def test_a_base_may_straddle_two_round_places(north, legal):
    circles = ", ".join(f"{{around: {{point: [{x}, 11]}}, distance: 5}}" for x in (11, 19))
    rule = f"rules: [{{id: camp, pieces: {{side: red}}, fully_in: [{circles}]}}]"
    setup = generate(own(f"id: camp\nname: Camp\nroles: [red, blue]\n{rule}"), **QUICK, measures={"base": 1})
    red, blue = (next(piece for piece in setup.pieces if piece.side == side) for side in ("red", "blue"))
    moved = replace(setup, pieces=(replace(red, at=(15, north)), replace(blue, at=(1, 1))))
    assert check(moved, tolerance=0).legal == legal
