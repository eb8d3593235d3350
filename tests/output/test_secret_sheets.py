"""What each reader of a sheet is told, and what leaves no trace."""

from dataclasses import replace
from itertools import product

import pytest
from scenes import change, setup_of, top, typed
from svg_reading import Sheet

from battlespace.output import render_pdf, render_png, render_svg


def secret(value, *known_to):
    return {"value": value, "known_to": list(known_to)}


def mule(who, seed):
    return typed("the-mule", top(seed=seed, secrets={"mule": secret(who, "defender")}))


def stash(long_half, seed):
    halves = {"defender-half": secret(long_half, "defender"), "attacker-half": secret("east", "attacker")}
    return typed("secret-stash-small", top(seed=seed, secrets={**halves, "stash": secret(f"{long_half}-east")}))


def markers(name, *values):
    ids = [each["id"] for each in typed(name)["pieces"] if each["kind"] == "objective"]
    return typed(name, *(change(marker, value=value) for marker, value in zip(ids, values, strict=True)))


def blank(data):
    return replace(setup_of(data), secrets={}, options={"secrets": "blank"})


UNMARKED = markers("whats-in-the-box", *[None] * 5)
PAIRS = {
    "attacker: the Mule": (mule("d1", 1234), mule("d2", 5678)),
    "attacker: the stash": (stash("north", 1), stash("south", 2)),
    "headhunter: the boxes": (markers("whats-in-the-box", 2, 4, 6, 8, 10), markers("whats-in-the-box", 10, 8, 2, 4, 6)),
}


@pytest.mark.parametrize("case", PAIRS)
def test_other_secrets_give_the_same_bytes_to_those_who_may_not_know_them(case):
    first, second = map(setup_of, PAIRS[case])
    for render, view in product((render_svg, render_pdf, render_png), ("public", case.partition(":")[0])):
        assert render(first, view=view) == render(second, view=view)
    assert render_svg(first, view="referee") != render_svg(second, view="referee")


def test_markers_that_nobody_knows_leave_no_trace_for_a_player():
    first, second = markers("tick-tick-boom", 3, 5, 7, 9), markers("tick-tick-boom", 9, 3, 5, 7)
    assert Sheet(first, view="defender").svg == Sheet(second, view="defender").svg


def test_a_side_sees_its_own_secret_and_the_referee_also_the_seed():
    own, referee = (Sheet(mule("d2", 1234), view=view).prose for view in ("defender", "referee"))
    assert "The Mule: d2" in own and "DEFENDER VIEW" in own and "1234" not in own and "___" not in own
    assert "The Mule: d2" in referee and "seed 1234" in referee


def test_face_down_markers_show_their_values_only_to_those_who_know():
    data = markers("whats-in-the-box", 2, 4, 6, 8, 10)
    assert Sheet(data).texts("value") == ["?"] * 5
    assert sorted(map(int, Sheet(data, view="defender").texts("value"))) == [2, 4, 6, 8, 10]


@pytest.mark.parametrize(("view", "lines"), [("public", 0), ("attacker", 1), ("defender", 1), ("referee", 3)])
def test_a_missing_secret_has_a_line_only_for_those_who_may_know_it(view, lines):
    written = Sheet(blank(typed("secret-stash-small")), view=view).texts("write-in")
    assert sum("___" in line for line in written) == lines


def test_missing_face_down_values_have_a_line_each():
    assert " ".join(Sheet(UNMARKED, view="defender").texts("write-in")).count("_" * 6) == 5
    assert Sheet(UNMARKED, view="headhunter").texts("write-in") == []


def test_with_blank_secrets_the_public_sheet_says_what_to_write_down():
    assert "The defender writes down the Mule in secret: one of d1" in Sheet(blank(typed("the-mule"))).prose
    assert "writes down in secret which has which value" in Sheet(blank(UNMARKED)).prose
    assert "Nobody looks" in Sheet(blank(typed("tick-tick-boom"))).prose
    assert "writes down" not in Sheet(typed("the-mule")).prose
