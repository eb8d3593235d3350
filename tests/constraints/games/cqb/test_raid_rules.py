"""Each rule, just kept and just broken, on the typed safehouse: four hostiles, so two traps."""

from typing import get_args

import pytest
from raiding import SAFEHOUSE, broken, hostile, raid_of, trap, typed

from battlespace.constraints.games.cqb.scenario import CheckName
from battlespace.generator import BadInput, check

UNDER_C4 = {"room": None, "at": None, "hidden_by": "c4"}
SIX = [hostile("h5", hidden_by="c4"), hostile("h6", hidden_by="c4")]
SEVEN = [*SIX, hostile("h7", room="store", at=[2.5, 7.5])]
MARROW_WAKE = {"response": "nis", "hostile": "marrow-wake"}

BREAKS = [
    ("error mission-stake", {"choices": {"mission": "rescue"}}),
    ("error mission-stake", {"choices": {"mission": "seize-evidence"}, "drop": ["e1"]}),
    ("error marker-capacity", {"add": [hostile("h5", hidden_by="c1")]}),
    ("error marker-capacity", {"add": [hostile("h5", "strong", hidden_by="c3")]}),
    ("error marker-capacity", {"add": [hostile("h5", hidden_by="c3")]}),
    ("error marker-capacity", {"add": [hostile("h5", hidden_by="c2")]}),
    ("error marker-capacity", {"add": [{"id": "v2", "kind": "civilian", "hidden_by": "c2"}]}),
    ("error markers-apart", {"c2": {"room": "hall", "at": [4.9, 2.1]}}),
    ("error trap-count", {"drop": ["t2"]}),
    ("error trap-count", {"add": [trap("t3")]}),
    ("error trap-count", {"add": SEVEN}),
    ("error trap-count", {"doctrine": MARROW_WAKE}),
    ("error watch-room", {"h1": {"tags": []}}),
    ("error watch-room", {"h1": {"hidden_by": "c4"}}),
    ("error trap-room", {"t1": {"room": "store", "at": [1.5, 4.5]}}),
    ("error anchor-room", {"h3": {"tags": []}}),
    ("error anchor-room", {"h3": {"hidden_by": "c4"}}),
    ("error response-off-map", {"r1": {"reserve": None, "room": "hall", "at": [0.5, 0.5]}}),
    ("error entries", {"entries": []}),
    ("error entries", {"entries": ["front", "d1"]}),
    ("error entries", {"entries": ["frnot"]}),
    ("error rooms-reachable", {"drop": ["up"]}),
    ("error rooms-reachable", {"drop": ["d1"], "kitchen": {"posture": None}}),
    ("error door-state", {"d2": {"state": None}}),
    ("error room-status", {"office": {"status": None}}),
    ("error figure-profile", {"h2": {"profile": None}}),
    ("error figure-profile", {"r1": {"profile": None}}),
    ("error on-the-site", {"c3": {"at": [1.5, 1.5]}}),
    ("warning one-anchor", {"loft": {"posture": None}}),
    ("warning one-anchor", {"office": {"posture": "anchor"}}),
    ("warning watch-count", {"hall": {"posture": None}}),
    (
        "warning watch-count",
        {
            **{room: {"posture": "watch"} for room in ("kitchen", "office")},
            "h4": {"tags": ["overwatch"]},
            "h2": {"hidden_by": "c4", "tags": ["overwatch"]},
        },
    ),
    ("warning fallback", {"store": {"posture": None}}),
    ("warning mostly-concealed", {"h2": {"hidden_by": None, "room": "hall", "at": [0.5, 0.5]}}),
    ("warning extraction", {"drop": ["x1"]}),
    ("warning anchor-hostage", {"h3": {"hidden_by": "c4"}, "v1": {"hidden_by": "c3"}}),
    ("warning links", {"t1": {"covers": "d9"}}),
    ("warning links", {"c4": {"room": "store"}}),
    ("warning links", {"routes": [["hall", "office"]]}),
]
KEEPS = [
    {},
    {"add": SIX},
    {"add": [*SEVEN, trap("t3")]},
    {"add": [trap("t3")], "doctrine": MARROW_WAKE},
    {"doctrine": None},
    {"c2": {"room": "hall", "at": [5.0, 2.5]}},
    {"c4": {"at": [5.5, 6.5]}},  # under c3, a floor below
    {"t1": {"room": "kitchen", "at": [6.5, 1.5]}},
    {"h3": {"tags": []}, "e1": {"room": "loft"}},
    {"h3": {"tags": []}, "e1": {"room": None, "at": None, "carried_by": "h3"}},
    {"h3": {"tags": []}, "add": [{"id": "o1", "kind": "objective", "room": "loft", "at": [8.5, 5.5]}]},
    {"h3": {"hidden_by": "c4"}, "v1": {"hidden_by": "c3", "tags": ["hostage"]}},
    {"entries": ["pane"]},
    {"drop": ["d1"], "kitchen": {"posture": None}, "entries": ["front", "pane"]},
    {"d3": {"state": "sealed"}, "hall": {"status": "Contacted"}},
    {"kitchen": {"posture": "watch"}, "h4": {"tags": ["overwatch"]}},
    {"h2": {"hidden_by": None, "room": "hall", "at": [0.5, 0.5]}, "add": SIX[:1]},
    {"routes": [["hall", "store", "office"]], "t1": {"covers": "front"}},
    {"c1": {"room": None}, "d1": {"at": None}, "up": {"at": None}},
    {"hall": {"holes": [[[1, 1], [2, 1], [2, 2], [1, 2]]]}},
]


@pytest.mark.parametrize(("rule", "changes"), BREAKS)
def test_a_typed_fault_breaks_its_rule_alone(rule, changes):
    assert broken(**changes) == [rule]


@pytest.mark.parametrize("changes", KEEPS)
def test_what_the_rulings_allow_has_no_violation(changes):
    assert broken(**changes) == []


def test_every_rule_has_a_case_and_is_made():
    assert {rule.split()[1] for rule, _ in BREAKS} == set(get_args(CheckName)) == set(raid_of(typed()).scenario.checks)


def test_a_count_is_given_with_what_is_required():
    (violation,) = check(raid_of(typed(add=SEVEN))).violations
    assert (violation.measured, violation.required) == (2, 3)


def test_a_partial_raid_is_forgiven_only_what_is_missing():
    assert broken(partial=True, drop=["t1", "t2", "h1", "h3", "x1"], entries=[]) == []
    assert broken(partial=True, d2={"state": None}) == ["error door-state"]


def test_a_room_at_fault_is_reported_on_its_line(run, tmp_path):
    (tmp_path / "raid.yaml").write_text(SAFEHOUSE.read_text().replace(", tags: [overwatch]", ""))
    result = run("check raid.yaml --view referee")
    assert result.code == 1
    assert result.out.startswith("raid.yaml:6  error  Watch room hall has no hostile on Overwatch.")


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"c1": {"room": "hal"}}, 'no room "hal". Did you mean "hall"?'),
        ({"h1": {"hidden_by": "t1"}}, 'no concealment marker "t1"'),
        ({"h1": {"at": [1, 1]}}, "has both at and hidden_by"),
        ({"c1": {"at": None, "hidden_by": "c2"}}, "must stand on a square of its own"),
        ({"h1": {"profile": "strng"}}, 'Did you mean "strong"?'),
        ({"d1": {"between": ["hall"]}}, "name two rooms"),
        ({"d1": {"between": ["hall", "hall"]}}, "two different places"),
        ({"d1": {"state": "ajar"}}, 'no state "ajar"'),
        ({"d1": {"id": "d2"}}, "used twice"),
        ({"hall": {"outline": [[0, 0], [6, 4], [6, 0], [0, 4]]}}, "no walls that cross"),
        ({"hall": {"holes": [[[5, 1], [8, 1], [8, 2]]]}}, "must lie inside it"),
        ({"hall": {"outline": [[0, 0], [900, 0], [900, 4]]}}, "too large"),
        ({"doctrine": {"response": "latchwork"}}, 'no response doctrine "latchwork"'),
        ({"choices": {"mission": "rescu"}}, 'Did you mean "rescue"?'),
        ({"site": {"rooms": []}}, "has no rooms"),
    ],
)
def test_a_file_that_makes_no_sense_is_refused(changes, words):
    with pytest.raises(BadInput) as refusal:
        raid_of(typed(**changes))
    assert words in str(refusal.value)


def test_the_report_gives_depth_choke_points_and_oddities():
    report = check(raid_of(typed(d3={"at": [2, 6]}))).report()
    assert report["depth"] == {"hall": 1, "kitchen": 2, "store": 2, "office": 3, "loft": 4}
    assert report["choke_points"] == ["hall", "store", "office"]
    assert report["oddities"] == ["The door d3 is not in a wall of store.", "The door d3 is not in a wall of office."]
