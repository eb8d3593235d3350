"""`fix` steps pieces off terrain and onto it. In the scenes, a base has a radius of 0.5 in."""

import re

import pytest
from scenes import model, piece, put, scene, setup_of, shift, typed

from battlespace.generator import check, fix
from battlespace.output.terminal.moves import steps_between

NEAR_WEST = {"pieces": {"kind": "model"}, "fully_within": {"distance": 3, "of": "short-edges"}}
SHED = piece("building", "b1", (6.5, 11), size=[5, 4])
WEST, EAST = piece("container", "c1", (8, 5)), piece("container", "c2", (18, 5))
RUIN = piece("corner", "r1", (10, 10), height=5.5, floors=[3])


def table_of(*pieces):
    """A table with the rules of the whole game, whose models belong within 3 in of a short edge."""
    return scene(NEAR_WEST, *pieces, drop=["teams"])


def mended(data, **options):
    before = setup_of(data)
    after = fix(before, **options)
    assert check(after).legal
    return {new.id: new for old, new in zip(before.pieces, after.pieces, strict=True) if old != new}


def said(data):
    before = setup_of(data)
    return [step.message for step in steps_between(before, fix(before))]


def test_a_model_comes_down_off_a_roof_that_is_outside_its_zone():
    data = table_of(SHED, model("a1", (5, 11), on_top_of="b1"))
    assert [(one.at, one.on_top_of) for one in mended(data).values()] == [((2.5, 11), ())]
    assert said(data)[0].startswith("Put a1 on the ground, then move it 2½ in west.")


def test_a_model_stays_on_a_roof_that_reaches_into_its_zone():
    data = table_of({**SHED, "at": [3, 11]}, model("a1", (5, 11), on_top_of="b1"))
    assert [(one.at, one.on_top_of) for one in mended(data).values()] == [((2.5, 11), ("b1",))]


def test_a_model_on_the_cargo_moves_rather_than_three_objectives():
    assert list(mended(typed("recovery", put("a1", 15, 11, on_top_of="c1")))) == ["a1"]


def test_several_models_come_down():
    climbers = [model(f"a{y}", (5, y), on_top_of="b1") for y in (10, 11, 12)]
    assert {one.at for one in mended(table_of(SHED, *climbers)).values()} == {(2.5, 10), (2.5, 11), (2.5, 12)}


@pytest.mark.parametrize(("y", "ends"), [(11, ((2, 11), ("b1",))), (15, ((2, 15.5), ()))])
def test_a_model_in_a_wall_goes_onto_the_roof_only_where_that_is_nearer_than_open_ground(y, ends):
    block = piece("building", "b1", (3, 11), size=[6, 8])
    assert [(one.at, one.on_top_of) for one in mended(table_of(block, model("a1", (2, y)))).values()] == [ends]


def test_a_token_that_must_be_on_the_ground_is_not_put_on_a_roof():
    (terminal,) = mended(typed("heist", put("t1", 22, 15))).values()
    assert terminal.on_top_of == ()


def test_a_container_that_lies_wholly_over_another_is_stacked():
    (upper,) = mended(table_of(WEST, {**WEST, "id": "c3"})).values()
    assert upper.at == (8, 5) and len(upper.on_top_of) == 1


def test_a_model_on_a_floor_that_is_missing_goes_to_the_highest_that_there_is():
    data = table_of({**RUIN, "at": [0, 10]}, model("a1", (2, 12), on_top_of="r1", level=2))
    assert said(data)[0].startswith("Put a1 on floor 1 of r1.")


def test_a_walkway_on_the_ground_is_laid_on_the_roofs_that_it_can_join():
    (walkway,) = mended(table_of(WEST, EAST, RUIN, piece("walkway", "k1", (13, 8)))).values()
    assert sorted(walkway.on_top_of) == ["c1", "c2"]


def test_a_ladder_is_moved_to_a_wall():
    # The container's north side is at 6.25, and the ladder is half an inch deep.
    assert [one.at for one in mended(table_of(WEST, piece("ladder", "l1", (8, 8)))).values()] == [(8, 6.5)]


@pytest.mark.parametrize("edit", [shift("t1", -0.66, 0.41), shift("b1 t1 t2 t3 t4", 1.16, 0), put("a1", 8.03, 24.91)])
def test_every_move_is_worded_in_marks_of_a_tape(edit):
    messages = said(typed("heist", edit))
    assert messages and not re.search(r"\d\.\d", " ".join(messages))


@pytest.mark.parametrize("on_top_of", [None, "o1"])
def test_a_stack_of_tokens_goes_back_to_the_centre_as_one(on_top_of):
    ends = mended(typed("data-sweep", put("o1", 14.75, 10), put("o2", 14.75, 10, on_top_of=on_top_of)))
    assert set(ends) == {"o1", "o2"} and ends["o1"].at == ends["o2"].at
