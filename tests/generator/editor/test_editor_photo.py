"""What the server makes of taps on a photo, and the steps of building a table."""

import json

import pytest
from editor_client import Client, Refused, client_for, client_on, small_table

# On 30 by 22 in. A base is 1.06 in across, and a token 1 in.
CARGO = [(12.5, 9.75), (17.5, 9.75), (17.5, 12.25)]
OBJECTIVES = [(15, 3), (15, 19), (11, 6), (19, 16), (11, 15)]
SECRET_BOXES = """\
scenario: whats-in-the-box
pieces:
  - {id: c1, kind: container, at: [6.5, 5.25]}
  - {id: o1, kind: objective, at: [6.5, 5.25], on_top_of: c1, value: 6}
  - {id: d1, kind: model, side: defender, at: [15, 11]}
"""


def judged(*taps, scenario="recovery", **more):
    return Client().ask("photo", scenario=scenario, taps=taps, **more)


def faults(answer):
    return [(fault["grade"], *fault["pieces"][:1]) for fault in answer["faults"]]


@pytest.mark.parametrize(("x", "expected"), [(2.45, []), (2.8, [("close", "a1")]), (3.1, [("error", "a1")])])
def test_a_miss_of_under_half_an_inch_is_left_to_the_tape(x, expected):
    # The base is within RED (3 in) of the edge up to x = 2.47.
    assert faults(judged(CARGO, OBJECTIVES, [(x, 10.5)], [(28.5, 11)])) == expected


def test_a_move_beyond_the_zones_line_comes_with_its_reason():
    # 4.79 in would bring it within RED, but The Mule's defenders touch the edge, which is 30 - 22.74 - 0.53 away.
    (fault,) = judged([(1.5, 10)], [(29.47, 16), (22.74, 4)], scenario="the-mule")["faults"]
    assert "It is 6.73 in from the east edge and should touch it. Move it about 6¾ in east." in fault["message"]


def test_a_sides_step_says_where_it_deploys():
    attacker, defender = (step["deploys"] for step in judged(scenario="the-mule")["steps"])
    assert "attacker deploys fully within RED" in attacker and "defender deploys with every base touching" in defender


def test_terrain_is_asked_for_only_where_a_rule_speaks_of_it():
    assert [step["name"] for step in judged(scenario="turf-war")["steps"]] == ["Defender models", "Attacker models"]
    assert [(step["name"], step["count"]) for step in judged()["steps"][:2]] == [("Cargo", 1), ("Objectives", 5)]


def test_what_was_skipped_is_not_judged_and_the_rest_is():
    answer = judged([], OBJECTIVES[:4], [(1.5, 6)], [])
    assert faults(answer) == [("error", "o1")] and "must be exactly 5" in answer["faults"][0]["message"]
    assert [text.split(" must")[0] for text in answer["unjudged"]] == ["There", "The cargo", "Each defender model"]


def test_a_rule_about_leaders_is_not_held_against_models_that_were_never_told_apart():
    answer = judged([(5, 5)], [(28.5, 20)], scenario="corporate-ladder")
    assert faults(answer) == [] and answer["unjudged"] == ["There must be exactly 1 defender Leader."]


@pytest.mark.parametrize(("terminal", "is_legal"), [((15, 11), True), ((15, 4), False)])
def test_a_token_within_a_roof_stands_on_it(terminal, is_legal):
    office = [(12, 8), (12, 14), (18, 14)]
    assert (faults(judged(office, [terminal], [(5, 11)], [(0.55, 3)], scenario="hostile-takeover")) == []) == is_legal


@pytest.mark.parametrize("way", [1, -1])
def test_the_walls_of_a_ruin_may_be_tapped_in_either_order(way):
    corners = [*[(13, 6), (9, 6), (9, 10)][::way], (17, 16), (21, 16), (21, 12)]
    assert faults(judged(corners, [(15, 11), (23, 11)], scenario="hot-zone")) == [("error", "d2")]


def test_every_scenario_can_be_asked_about_and_an_empty_photo_has_no_fault():
    client = Client()
    scenarios = [one["id"] for one in client.ask("photo_scenarios")]
    assert "classic-firefight" in scenarios and "cqb-raid" not in scenarios
    for answer in (client.ask("photo", scenario=scenario) for scenario in scenarios):
        assert answer["steps"] and answer["unjudged"] and not answer["faults"]


@pytest.mark.parametrize(
    ("question", "words"),
    [
        ({"taps": [[(5, 5)] * 3]}, "too near each other"),
        ({"board": "big"}, "not two lengths"),
        ({"taps": [[(1, 1)] * 121]}, "400"),
    ],
)
def test_bad_taps_and_sizes_are_refused_with_a_reason(question, words):
    with pytest.raises(Refused, match=words):
        Client().ask("photo", scenario="recovery", **question)


def test_a_players_phone_checks_a_photo_and_the_open_table_stays(tmp_path):
    host = client_for(tmp_path, shared=True)
    before = host.session.now, host.session.revision
    answer = host.with_link("attacker").ask("photo", scenario="recovery", board="44 in x 30 in", taps=[CARGO])
    assert answer["size"] == [44, 30] and faults(answer) == [("error", "c1")]
    assert (host.session.now, host.session.revision) == before


def test_building_goes_from_terrain_to_tokens_to_zones_and_tells_only_the_viewers_secrets(tmp_path):
    host = client_for(tmp_path, SECRET_BOXES, shared=True)
    steps = {view: host.with_link(view).ask("build")["steps"] for view in ("defender", "headhunter")}
    container, tokens, zones = steps["headhunter"]
    assert [line["words"] for line in container["rows"][0]["tape"]] == ["W 4", "S 4"]
    assert tokens["rows"][0]["ids"] == ["o1"] and zones["lit"]
    told = {view: json.dumps(seen[-1]["rows"]) for view, seen in steps.items()}
    assert "o1 is 6" in told["defender"] and "o1" not in told["headhunter"]
    assert "value 6" not in json.dumps(steps["headhunter"])


def test_a_raid_is_built_from_what_its_viewer_knows(tmp_path):
    def built(view):
        steps = client_on(small_table("cqb-raid"), tmp_path, view).ask("build")["steps"]
        return {key for step in steps for row in step["rows"] for key in row["ids"]}

    traps = {piece.id for piece in small_table("cqb-raid").pieces if piece.kind == "trap"}
    assert traps and traps <= built("hostile") and built("response") and not traps & built("response")
