"""A table that is still being set up."""

from dataclasses import replace
from random import Random

import pytest
from scenes import TABLE_NAMES, add, piece, put, remove, setup_of, shift, token, typed

from battlespace.generator import check


def half_built(setup, dice):
    share, table = dice.random(), setup.table()
    gone = {piece.id for piece in setup.pieces if dice.random() < share}
    left = [p for p in setup.pieces if gone.isdisjoint([p.id, p.carried_by, *(b.id for b in table.beneath(p))])]
    return replace(setup, pieces=tuple(left), secrets={})


def faults(name, *edits):
    return {violation.rule for violation in check(setup_of(typed(name, *edits)), partial=True).violations}


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_any_part_of_a_legal_table_passes(name):
    setup, dice = setup_of(typed(name)), Random(name)
    for _ in range(3):
        verdict = check(half_built(setup, dice), partial=True)
        assert verdict.legal and {violation.rule for violation in verdict.violations} <= {"order-of-steps"}


def test_missing_pieces_are_an_error_only_on_a_finished_table():
    assert not check(setup_of(typed("recovery", remove("o1")))).legal
    assert faults("recovery", remove("o1")) == {"order-of-steps"}


def test_too_many_are_still_an_error():
    assert "objectives" in faults("data-sweep", remove("a1 a2 a3"), add(token("o7", (8, 11))))


def test_what_is_there_is_still_measured():
    assert faults("heist", remove("t1 d1"), put("a1", 10, 25)) == {"attacker-deploys"}
    assert faults("heist", remove("t1"), put("t2", 30, 8)) == {"terminals-at-corners"}


def test_a_building_may_be_scenery_unless_it_takes_the_vaults_place():
    assert faults("heist", remove("b1"), add(piece("building", "b2", (10, 22)))) == set()
    assert faults("heist", remove("t1 t2 t3 t4"), shift("b1", 1, 0)) == {"vault-at-centre"}


def test_a_share_may_wait_for_the_rest_of_the_team_but_not_be_nowhere():
    assert faults("heist", remove("d3 d4 d5")) == set()
    assert faults("heist", remove("d3 d4 d5"), put("d2", 6, 15)) == {"half-guard-the-vault"}


def test_untagged_corners_that_make_a_rectangle_are_the_perimeter():
    untagged = [remove("r3"), put("r1", 10, 7, tags=None), put("r2", 20, 15, tags=None)]
    assert faults("hot-zone", *untagged, put("d2", 25, 11)) == {"defender-deploys"}
    assert faults("hot-zone", remove("r1 r2")) == {"order-of-steps"}


def test_a_ship_may_wait_for_the_rest_of_its_water_but_not_stand_in_the_yard():
    west_only = put("sea", 12, 9, size=[24, 18])
    assert faults("a-pirate-life-for-three", west_only) == set()
    aground = [remove("crane"), shift("ship c11 c12 o1", 0, 1)]
    assert faults("a-pirate-life-for-three", west_only, *aground) == {"ship-in-water"}
    assert faults("a-pirate-life-for-three", *aground) == {"ship-in-water"}
