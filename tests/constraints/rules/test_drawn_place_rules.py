"""Points, outlines, ground round a place, and more than half of a base. Bases are 1 in across, on 30 by 22."""

import numpy as np
import pytest
import shapely
from scenes import broken, figures, model, piece, scene, setup_of, violations

from battlespace.generator import BadInput
from battlespace.geometry.shapes import Poses

TRIANGLE = {"outline": [[0, 0], [12, 0], [0, 9]]}  # its long side is 3x + 4y = 36
STEPPED = [{"outline": [[0, 0], [15, 0], [15, 8], [0, 8]]}, {"outline": [[15, 0], [30, 0], [30, 4], [15, 4]]}]
CORNER = {"around": {"point": [0, 0]}, "distance": 10.5}
BAND = {"around": {"midline": "long-edges"}, "distance": 3}
SQUARE = {"outline": [[10, 10], [20, 10], [20, 20], [10, 20]]}
LIMITS = [
    ({"within": {"distance": 2, "of": {"point": [10, 10]}}}, (12.5, 10), (12.51, 10)),
    ({"within": {"distance": 2, "of": {"point": ["10%", "50%"]}}}, (5.5, 11), (5.51, 11)),
    ({"centred": {"distance": 0.25, "of": [{"point": [3, 3]}, {"point": [9, 9]}]}}, (9.25, 9), (9.26, 9)),
    ({"centred": {"distance": 0, "of": {"point": [3.3333, 3]}}}, (3.333, 3), (3.335, 3)),
    ({"fully_in": TRIANGLE}, (3.7, 5.6), (3.71, 5.6)),
    ({"fully_in": {"opposite": TRIANGLE}}, (26.3, 16.4), (26.29, 16.4)),
    ({"fully_in": CORNER}, (6, 8), (6.01, 8)),
    ({"fully_in": {"opposite": CORNER}}, (24, 14), (23.99, 14)),
    ({"fully_in": STEPPED}, (15, 3.5), (15, 3.51)),
    ({"fully_in": [TRIANGLE, BAND]}, (20, 13.5), (20, 13.51)),
    ({"at_least": {"distance": 2, "from": BAND}}, (5, 5.5), (5, 5.51)),
    ({"at_least": {"distance": 2, "from": SQUARE}}, (7.5, 15), (7.51, 15)),
    ({"outside": CORNER}, (6.6, 8.8), (6.59, 8.8)),
    ({"outside": STEPPED}, (15.5, 4.5), (15.49, 4.5)),
    ({"mostly_in": SQUARE}, (10.01, 15), (10, 15)),
    # At a corner a base with its centre inside may be mostly outside: 0.1 in, 0.39 of it is inside; 0.2 in, 0.55.
    ({"mostly_in": SQUARE}, (10.2, 10.2), (10.1, 10.1)),
]


@pytest.mark.parametrize(("rule", "legal", "illegal"), LIMITS)
def test_a_base_on_the_limit_is_legal_and_one_past_it_is_not(rule, legal, illegal):
    assert broken(scene(rule, model("a1", legal)), 0) == set()
    assert broken(scene(rule, model("a1", illegal)), 0) == {"rule"}


@pytest.mark.parametrize("rule", [rule for rule, _, _ in LIMITS])
@pytest.mark.parametrize("subject", [model("a1", (1, 1), diameter=2), piece("container", "a1", (1, 1), angle=30)])
def test_the_region_that_proofs_use_holds_every_legal_pose(rule, subject):
    table = setup_of(scene(rule, subject)).table()
    (rule,), subject = table.scenario.rules, table.pieces["a1"]
    poses = Poses(subject.form, np.random.default_rng(1).uniform((0, 0), (30, 22), (1500, 2)), subject.angle)
    legal = poses.at[rule.allows(subject, poses, table)]
    region = rule.outer_region(subject, table, 0.001)
    assert shapely.intersects_xy(region, *legal.T).all()
    assert not region.covers(table.board.outline)


def test_a_piece_that_touches_an_area_is_outside_it():
    rule = {"outside": BAND}  # from 8 to 14 north
    assert figures(scene(rule, model("a1", (5, 7.5)), piece("building", "b1", (20, 16), size=[6, 4]))) == []
    assert figures(scene(rule, model("a1", (5, 7.6)))) == [(0.1, 0)]
    assert figures(scene(rule, piece("building", "b1", (20, 12), size=[2, 2]))) == [(3, 0)]


def test_proofs_allow_for_a_turn_that_frees_a_piece_from_a_slot():
    # A bar of 10 by 1 fits a slot of 1.1 when level. Turned by 5 degrees no slide frees it, but its ends are 0.44 off.
    slot = {"outline": [[0, 0], [30, 0], [30, 10], [2, 10], [2, 11.1], [30, 11.1], [30, 22], [0, 22]]}
    table = setup_of(scene({"outside": slot}, piece("barrier", "w1", (15, 10.55), size=[10, 1], angle=5))).table()
    assert table.scenario.rules[0].outer_region(table.pieces["w1"], table, 0.44).contains(shapely.Point(15, 10.55))


def test_ground_round_a_piece_follows_it_and_gives_proofs_nothing():
    rule = {"pieces": {"kind": "model"}, "fully_in": {"around": {"kind": "building"}, "distance": 2}}
    building = piece("building", "b1", (15, 11), size=[4, 4])
    assert figures(scene(rule, building, model("a1", (18.5, 11)))) == []
    table = setup_of(data := scene(rule, building, model("a1", (19, 11)))).table()
    assert figures(data) == [(0.5, 0)]
    assert table.scenario.rules[0].outer_region(table.pieces["a1"], table, 0.001) is None


def test_a_message_names_the_place_and_gives_its_tape_figures():
    data = scene({"fully_in": "home"}, model("a1", (3, 3)), places={"away": TRIANGLE, "home": {"opposite": "away"}})
    assert "the home (corners at E 0 N 0, E 12 N 0, E 0 N 9)" in violations(data)[0].message


@pytest.mark.parametrize(
    ("place", "cause"),
    [
        ({"point": [40, 3]}, "off the board"),
        ({"point": ["120%", 3]}, "from 0% to 100%"),
        ({"outline": [[0, 0], [9, 9], [9, 0], [0, 9]]}, "no sides that cross"),
        ({"around": "centre"}, "around and distance go together"),
        ({"around": "here", "distance": 1}, "defined by itself"),
    ],
)
def test_a_place_that_makes_no_sense_is_refused(place, cause):
    with pytest.raises(BadInput, match=cause):
        setup_of(scene({"fully_in": "here"}, places={"here": place}))
