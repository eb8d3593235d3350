"""Coherency and short-range shots, in centimetres. Bases are 2 cm across, so a gap is 2 less than between centres."""

import random

import numpy as np
import pytest
import shapely
from scenes import setup_of, violations

from battlespace.constraints.checking.checker import best_reading
from battlespace.geometry.shapes import Poses

COHERENT = {"coherent": {"leader": "leader", "sub_leader": "sub-leader", "extended": "cyber-ears"}}
SECONDS = {"coherent": {**COHERENT["coherent"], "of": "sub-leaders"}}
NO_SHOTS = {"no_short_shots": True}
WALL = {"id": "w1", "kind": "barrier", "at": [20, 20], "size": [2, 6]}


def figure(id, x, gear="", y=20, **keys):
    side = "defender" if id[0] == "d" else "attacker"
    return {"id": id, "kind": "model", "side": side, "at": [x, y], "diameter": 2, "gear": gear, **keys}


def scene(rule, *pieces):
    own = {"id": "scene", "name": "Scene", "game": "classic", "roles": ["attacker", "defender"], "drop": ["teams"]}
    return {"scenario": {**own, "rules": [{"id": "rule", **rule}]}, "board": [90, 40], "pieces": list(pieces)}


def faults(rule, *pieces, tolerance=0):
    return [(v.pieces, v.measured, v.required) for v in violations(scene(rule, *pieces), tolerance)]


@pytest.mark.parametrize(
    ("rank", "gear", "reach"),
    [
        *(("Leader", "", 15), ("Gang Leader", "", 15), ("Sub-Leader", "", 10)),
        *(("Leader", "Cyber-ears", 20), ("Sub-Leader", "Cyber-ears", 10)),
    ],
)
def test_coherency_holds_up_to_its_distance(rank, gear, reach):
    leader = figure("a1", 10, rank)
    assert faults(COHERENT, leader, figure("a2", 12 + reach, gear)) == []
    assert faults(COHERENT, leader, figure("a2", 12.1 + reach, gear)) == [(("a2", "a1"), reach + 0.1, reach)]


def test_comms_free_a_group_only_if_all_have_them():
    assert faults(COHERENT, figure("a1", 10, "Leader, Comms"), figure("a2", 80, "Comms")) == []
    assert len(faults(COHERENT, figure("a1", 10, "Leader"), figure("a2", 80, "Comms"))) == 1


def test_only_a_leader_of_its_own_group_holds_a_figure():
    leaders = figure("a1", 10, "Leader", group="A"), figure("a2", 60, "Leader", group="B")
    assert faults(COHERENT, *leaders, figure("a3", 65, group="b")) == []
    assert faults(COHERENT, *leaders, figure("a3", 65, group="A")) == [(("a3", "a1"), 53, 15)]


def test_with_no_groups_any_leader_of_the_side_will_do():
    leaders = figure("a1", 10, tags=["leader"]), figure("a2", 60, tags=["leader"]), figure("d1", 85, tags=["leader"])
    assert faults(COHERENT, *leaders, figure("a3", 77)) == []
    assert faults(COHERENT, *leaders, figure("a3", 78)) == [(("a3", "a2"), 16, 15)]


def test_a_sub_leader_is_bound_only_by_the_stricter_reading():
    leader = figure("a1", 10, "Leader")
    far = leader, figure("a2", 27.1, "Sub-Leader"), figure("a3", 39)
    assert faults(COHERENT, *far) == []
    assert faults(SECONDS, *far) == [(("a2", "a1"), 15.1, 15)]
    assert faults(SECONDS, leader, figure("a2", 27, "Sub-Leader")) == []


@pytest.mark.parametrize(
    ("gear", "short"), [("Shotgun", 10), ("Shotgun, Assault Rifle", 25), ("Heavy Pistol, Cyber Eyes", 30)]
)
def test_a_rival_must_be_beyond_short_range(gear, short):
    assert faults(NO_SHOTS, figure("a1", 10, gear), figure("d1", 12.1 + short)) == []
    assert faults(NO_SHOTS, figure("a1", 10, gear), figure("d1", 12 + short)) == [(("a1", "d1"), short, short)]


def test_a_millimetre_inside_short_range_is_forgiven_by_default():
    assert faults(NO_SHOTS, figure("a1", 10, "Shotgun"), figure("d1", 21.9), tolerance=None) == []


@pytest.mark.parametrize("gear", ["Light Laser", "Missile Launcher", "Frag Grenade", ""])
def test_some_weapons_have_no_short_shot_at_ten_centimetres(gear):
    assert faults(NO_SHOTS, figure("a1", 10, gear), figure("d1", 22)) == []


def test_only_solid_terrain_hides_a_rival():
    pair = figure("a1", 10, "Assault Rifle"), figure("d1", 30)
    assert faults(NO_SHOTS, *pair, WALL) == []
    assert len(faults(NO_SHOTS, *pair, {**WALL, "kind": "obstacle"})) == 1
    assert len(faults(NO_SHOTS, *pair, {**WALL, "at": [20, 23.1]})) == 1


@pytest.mark.parametrize(
    ("rule", "subject", "other"),
    [
        (COHERENT, figure("a1", 5), figure("a2", 30, "Leader")),
        (COHERENT, figure("a1", 5, "Leader"), figure("a2", 30, "Cyber-ears")),
        (NO_SHOTS, figure("a1", 5, "Shotgun"), figure("d1", 26, "Assault Rifle")),
    ],
)
def test_what_the_search_is_told_agrees_with_the_check(rule, subject, other):
    table = best_reading(setup_of(scene(rule, subject, other, WALL)), 0)[0]
    rule, me, other = table.scenario.rules[-1], table.pieces["a1"], table.pieces[other["id"]]
    rng = random.Random(1)
    poses = Poses(me.form, [(rng.uniform(0, 24), rng.uniform(0, 15)) for _ in range(40)])
    legal = np.array([not list(rule.violations(table.with_pieces([me.posed(poses, n)]))) for n in range(40)])
    assert legal.any() and not legal.all()
    assert (rule.allows(me, poses, table) == legal).all()
    assert (shapely.intersects_xy(rule.region(me, table), *poses.at.T) == legal).all()
    met = np.ones(40, bool)
    for need in rule.needs({me.id: poses, other.id: other.pose}, table.lifting([me.id, other.id])):
        if need.given[0] == me.id:
            met[need.given[1]] &= need.any_of[other.id][0]
        else:
            met &= need.any_of[me.id]
    assert (met == legal).all()
