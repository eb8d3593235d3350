from dataclasses import replace

import pytest
from scenes import TABLE_NAMES, model, scene, setup_of, top, typed

from battlespace.constraints.briefing import about_teams, briefing_of
from battlespace.constraints.errors import BadInput
from battlespace.constraints.model.briefing_spec import briefing_problems
from battlespace.constraints.model.scenario import SetupStep
from battlespace.constraints.model.teams import Team
from battlespace.constraints.views import project
from battlespace.generator import generate
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.scenario_file import own_scenario

OWN = """id: own
name: Own
roles: [attacker, defender]
control: attacker
choices: {edge: {among: edges}}
briefing:
  rules:
    - Fine within {red} of {opposite edge}.
    - """


def briefed(name, **changes):
    return whole_briefing(project(replace(setup_of(typed(name)), **changes)))


def lines(briefing, heading=None):
    return [line for section in briefing.sections if heading in (None, section.heading) for line in section.lines]


def ending(name, size, gonks=0, costs=None):
    """With that many models on each side."""
    setup = setup_of(typed(name))
    some = next(piece for piece in setup.pieces if piece.kind == "model")
    models = {
        f"{role}{n}": replace(some, id=f"{role}{n}", side=role, tags=("gonk",) * (n < gonks), eb=costs and costs[n])
        for role in setup.scenario.roles
        for n in range(size)
    }
    view = project(setup)
    return " ".join(whole_briefing(replace(view, table=replace(view.table, pieces=models))).ending)


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_every_scenario_is_briefed_from_setup_to_win(name):
    view = project(replace(setup_of(typed(name)), zones_only=True))
    briefing = whole_briefing(view)
    assert [section.heading for section in briefing.sections if section.numbered] == ["Setup"]
    assert 1 <= len(briefing.ending) <= 3
    assert "{" not in "".join(lines(briefing))
    assert list(briefing_problems(view.table)) == []


@pytest.mark.parametrize(
    ("name", "size", "words"),
    [
        ("crossing-barricades", 8, "moving 3 of 8 models (a third, rounded up) off the south edge"),
        ("crossing-barricades", 8, "lost 6 of 8"),
        ("crossing-barricades", 6, "moving 2 of 6"),
        ("crossing-barricades", 6, "lost 5 of 6"),
        ("quarter-mile", 6, "moving 3 of 6"),
        ("quarter-mile", 6, "lost 4 of 6"),
        ("quarter-mile", 7, "moving 4 of 7"),
        ("quarter-mile", 7, "lost 4 of 7"),
        ("turf-war", 8, "lost 5 of 8"),
        *((name, 8, "lost 4 of 8") for name in ("heist", "corporate-ladder", "hostile-takeover", "pit-fight")),
        ("heist", 5, "lost 3 of 5"),
    ],
)
def test_the_numbers_are_worked_out(name, size, words):
    assert words in ending(name, size)


def test_gonks_are_no_characters():
    assert "lost 3 of 5 characters" in ending("tick-tick-boom", 8, gonks=3)


def test_eb_is_worked_out_only_where_every_model_has_a_cost():
    assert "lost 51 of 100 EB" in ending("hot-zone", 3, costs=[50, 30, 20])
    assert "lost 48 of 95 EB" in ending("hot-zone", 3, costs=[45, 30, 20])
    assert "lost more than half of their EB" in ending("hot-zone", 3, costs=[50, 30, None])


def test_the_steps_follow_the_small_board():
    assert "The 8 corners go where" in lines(briefed("secret-stash"), "Setup")[0]
    assert "r3 and r4 go where" in lines(briefed("secret-stash-small"), "Setup")[0]
    assert "container" in lines(briefed("heist-small"), "Setup")[0]


def test_three_players_have_a_turn_order_and_only_harbours_have_swimming():
    pirates = briefed("a-pirate-life-for-three")
    assert lines(pirates, "Control") == ["Early has Control first, then Timely, then Late."]
    assert all(word in " ".join(lines(pirates)) for word in ("Swim", "Moving ship", "Toss Lifeline", "Hack Crane"))
    assert "Swim" not in " ".join(lines(briefed("heist")))


def test_teams_rolls_and_budget_are_shown_as_given():
    briefing = briefed("pit-fight", teams={"attacker": Team("=Zoë {red} <&>", 11)}, eb=150, roll_off=("A roll.",))
    assert lines(briefing, "Teams and roles")[1:] == [
        "A roll.",
        "Attacker: =Zoë {red} <&> (3 models, Street Cred 11).",
        "Pit Fight is meant for a Maelstrom attacker, and =Zoë {red} <&> only stands in for one.",
        "Budget: 150 EB a team; Defender 160 EB (10 extra).",
    ]


def test_the_referee_reads_the_same_briefing_as_everyone():
    setup = setup_of(typed("the-mule", top(secrets={"mule": {"value": "d1"}})))
    assert whole_briefing(project(setup, "referee")) == whole_briefing(project(setup))


def test_a_file_that_words_its_steps_and_has_none_for_a_team_says_nothing_of_deploying():
    setup = setup_of(scene({"on_table": True}, model("a1", (5, 5))))
    scenario = setup.scenario.model_copy(update={"setup": (SetupStep.model_construct(say="Shake hands."),)})
    assert project(replace(setup, scenario=scenario)).steps == ("Shake hands.",)


def test_a_rules_ruling_stands_in_the_briefing_once():
    briefing = briefed("the-mule")
    assert lines(briefing, "Our rulings") == ["A model is on an edge when its base touches it."]
    assert "The defender deploys with every base touching the " in " ".join(lines(briefing, "Setup"))
    assert not lines(briefing, "Placement rules")


def test_an_own_rule_that_waits_for_a_choice_is_briefed_by_an_example(tmp_path):
    (file := tmp_path / "own.yaml").write_text(
        "id: own\nname: Own\nroles: [attacker, defender]\nchoices: {edge: {by: attacker, among: long-edges}}\n"
        "rules: [{id: near, pieces: {kind: model, side: attacker}, within: {distance: 4, of: edge}}]\n"
    )
    setup = generate(file, seed=1, effort=0, kit="none", models=2, players_place=True)
    assert lines(briefing_of(project(setup)), "Placement rules") == [
        "If the north edge is picked, for example: Each attacker model must be within 4 in of the north edge."
    ]


def test_a_step_that_the_map_has_taken_keeps_its_rule():
    step = next(line for line in lines(briefed("recovery"), "Setup") if "go where the map shows" in line)
    assert "each within GREEN (12 in) of the centre and RED (3 in) or more from the others" in step


def test_a_scenario_with_no_briefing_is_briefed_from_its_steps_and_rules():
    briefing = whole_briefing(project(setup_of(scene({"on_table": True}, model("a1", (5, 5))))))
    steps = ["The attacker deploys.", "The defender deploys.", "Each piece must lie wholly on the table."]
    assert (lines(briefing), briefing.ending) == ([*steps, "Attacker has Control first."], ())


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Within {yelow}.", 'Did you mean "yellow"?'),
        ("Lose {half-up of atacker models}.", 'Did you mean "attacker"?'),
        ("Lose {half of attacker models}.", 'no share "half"'),
        ("Lose {half-up of attacker}.", "write a placeholder like"),
        ("At {oposite edge}.", 'Did you mean "opposite"?'),
        ("At {opposite red}.", 'no place "red"'),
        ("Take {count contaner}.", 'Did you mean "container"?'),
        ("At {edge.", "no partner"),
        ("At {}.", "write a placeholder like"),
        ("Sniper: a wound.", "in quotes"),
    ],
)
def test_a_bad_line_is_refused_with_its_number(line, cause):
    with pytest.raises(BadInput, match=r"^own\.yaml:9 ") as refusal:
        own_scenario(parse_document(OWN + line, "own.yaml"))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("line", "roll", "where", "cause"),
    [
        ("It is {mule}.", {}, ("briefing", "rules", 0), "is a secret"),
        ("At {edges_of edge}.", {}, ("briefing", "rules", 0), "needs a quarter"),
        ("Fine.", {"die": "gren"}, ("roll_off", "die"), 'Did you mean "green"?'),
        ("Fine.", {"add": "teck"}, ("roll_off", "add"), 'Did you mean "tech"?'),
        ("Fine.", {"order": ("attacker",)}, ("roll_off", "order"), "each role once"),
    ],
)
def test_faults_that_show_only_on_a_table(line, roll, where, cause):
    table = project(setup_of(typed("the-mule"))).table
    script, roll_off = table.scenario.briefing, table.scenario.roll_off
    assert roll_off
    update = {"briefing": script.model_copy(update={"rules": (line,)}), "roll_off": roll_off.model_copy(update=roll)}
    ((location, text),) = briefing_problems(replace(table, scenario=table.scenario.model_copy(update=update)))
    assert location == where
    assert cause in text


def whole_briefing(view):
    return briefing_of(view, about_teams(view))
