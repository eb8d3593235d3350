"""A message gives the piece, what was measured, what is needed and what to do."""

import math
import re

import pytest
from rule_cases import CASES
from scenes import TABLE_NAMES, model, put, scene, setup_of, shift, token, typed, violations

from battlespace.constraints.checking.checker import check_setup

CLUMSY = re.compile(
    r"at most fewer|exactly 0|(any|1) water|any container|\b1 (models|objectives)|None\b(?! does)|[{}]|  |\.\.| [.,]"
)


def messages(data):
    return [found.message for found in violations(data)]


def test_a_distance_and_the_move_that_mends_it():
    rule = {"pieces": {"kind": "model"}, "at_least": {"distance": "yellow", "from": {"kind": "objective"}}}
    (found,) = violations(scene(rule, token("o2", (15, 11)), model("a3", (8.75, 11))))
    assert found.message == "a3 is 5¼ in from objective o2 and must be at least YELLOW (7 in) away. Move it 1¾ in west."
    assert (found.pieces, found.move) == (("a3", "o2"), ("a3", -1.75, 0))


def test_one_misplaced_model_is_one_entry_with_one_move_and_its_name():
    rule = {"pieces": {"kind": "model"}, "at_least": {"distance": "yellow", "from": "rivals"}}
    rivals = [model(key, (20, y), side="defender") for key, y in (("d1", 8), ("d2", 11), ("d3", 14))]
    verdict = check_setup(setup_of(scene(rule, *rivals, model("a4", (15, 11), name="Cy"))))
    # d2 is the nearest: centres 5 apart, less two radii of 0.5, leave 4 of the 7 that are needed.
    (entry,) = verdict.entries
    assert entry.message == "Cy (a4) is 4 in from d2 and must be at least YELLOW (7 in) away. Move it 3 in west."
    assert (entry.pieces[0], entry.measured) == ("a4", 4)
    assert [found["move"] for found in verdict.as_dict()["violations"]] == [{"piece": "a4", "east": -3, "north": 0}] * 3


def test_a_model_that_breaks_an_error_and_its_stricter_warning_is_one_error():
    table = typed("the-mule")
    put("d1", 15, 1)(table)
    verdict = check_setup(setup_of(table))
    assert [found.severity for found in verdict.violations] == ["error", "warning"]
    (entry,) = verdict.entries
    assert entry.severity == "error" and entry.message.count("Move it") == 1
    # The move goes past the line of the zone, to the edge, and only the warning says why.
    assert "should touch it. Move it about 14½ in east." in entry.message


def test_a_model_that_breaks_two_rules_is_told_both_and_one_move():
    table = typed("the-mule")
    put("d1", 15, 21.9)(table)
    (entry,) = (found for found in check_setup(setup_of(table)).entries if found.pieces[0] == "d1")
    assert "defender-deploys" in entry.rule and ", " in entry.rule
    assert ". It " in entry.message and entry.message.count("Move") == 1


def test_a_table_in_centimetres_is_answered_in_centimetres():
    table = scene({"within": {"distance": "red", "of": "edges"}}, model("a1", (10.12, 30), diameter=3), board=(76, 56))
    (found,) = violations({**table, "units": "cm"})
    assert (found.measured, found.required, found.move) == (8.62, 7.62, ("a1", -1, 0))
    assert (
        "is 8.6 cm from the west edge and must be within RED (7.6 cm) of an edge. Move it 1 cm west." in found.message
    )


def test_a_near_miss_never_reads_as_the_limit_itself():
    (found,) = violations(scene({"within": {"distance": "red", "of": "edges"}}, model("a1", (3.501, 11))), 0)
    assert "is 3.001 in from" in found.message


def test_what_stands_on_a_piece_moves_with_it():
    (message,) = messages(typed("whats-in-the-box", shift("c1 o1", 0, 1)))
    assert message.endswith("Move it 1 in south, and o1 with it.")


def test_tokens_set_against_a_piece_move_with_it_unless_they_are_already_right():
    (message,) = messages(typed("heist", shift("b1 t1 t2 t3 t4", 0, 1)))
    assert message.endswith("Move it 1 in south, and t1, t2, t3 and t4 with it.")
    (found,) = (found for found in violations(typed("heist", shift("b1", 0, 2))) if found.rule == "vault-at-centre")
    assert (found.move, found.riders) == (("b1", 0, -2), ())


def test_no_move_sends_a_piece_off_the_table():
    (found,) = violations(typed("the-mule", put("d1", 28, 11, diameter=4)))
    assert found.move is None


def test_a_stack_moves_as_one():
    assert [found.move for found in violations(typed("data-sweep", shift("o1 o2", 0.75, 0)))] == [
        ("o1", -0.75, 0),
        ("o2", -0.75, 0),
    ]


@pytest.mark.parametrize("on_top_of", [None, "o3"])
def test_tokens_that_must_not_be_stacked_are_parted(on_top_of):
    (found,) = violations(typed("recovery", put("o5", 15, 17, on_top_of=on_top_of)))
    assert (found.rule, found.move[0], found.riders) == ("objectives-apart", "o5", ())
    assert math.hypot(*found.move[1:]) == pytest.approx(4, abs=0.125)


def test_a_marker_is_sent_to_a_container_that_has_none():
    (message,) = messages(typed("whats-in-the-box", put("o4", 28, 14)))
    assert message.endswith("on_top_of: c4.")


@pytest.mark.parametrize(
    ("count", "sentence"),
    [
        ({"exactly": 0}, "There must be no objectives."),
        ({"exactly": 1}, "There must be exactly 1 objective."),
        ({"at_least": 2, "at_most": 4}, "There must be at least 2 and no more than 4 objectives."),
        ({"at_most": "under-half", "of": {"kind": "token"}}, "Fewer than half of the tokens may be objectives."),
    ],
)
def test_the_sentence_of_a_count(count, sentence):
    table = setup_of(scene({"pieces": {"kind": "objective"}, "count": count})).table()
    assert [rule.sentence(table) for rule in table.scenario.rules] == [sentence]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_sentences_and_messages_are_whole_and_plain(name):
    table = check_setup(setup_of(typed(name))).table
    texts = [rule.sentence(table) for rule in table.scenario.rules]
    texts += [found.message for case in CASES if case.table == name for found in case.violations]
    assert [text for text in texts if CLUMSY.search(text) or not text.endswith((".", ".)"))] == []
