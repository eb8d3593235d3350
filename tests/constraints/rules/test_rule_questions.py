"""What a rule tells the search (`allows`, `region`, `spots`, `clearance`, `needs`) agrees with its violations."""

import random
from pathlib import Path

import numpy as np
import pytest
import shapely
from scenes import model, piece, scene, setup_of, token

from battlespace.constraints.checking.checker import best_reading
from battlespace.constraints.registry import KINDS
from battlespace.constraints.rules.rule_set import RuleSet
from battlespace.geometry.shapes import Poses
from battlespace.geometry.tape import TAPES

ME = {"id": "me"}
HOST = {"id": "b1"}
BUILDING = piece("building", "b1", (15, 11), size=[10, 8], angle=20)
SHAPES = {
    "round": token("me", (1, 1), diameter=2),
    "slanted": piece("container", "me", (1, 1), angle=30),
    "corner": piece("corner", "me", (1, 1), size=[3, 2], angle=200),
}
RED_OF = {"distance": "red", "of": HOST}
# Those that answer exactly, and those that say they are stricter than the check.
EXACT = [
    {"within": RED_OF},
    {"within": {"distance": "red", "of": "edges"}},
    {"fully_within": RED_OF},
    {"fully_within": {"distance": "yellow", "of": "edges"}},
    {"fully_in": HOST},
    {"fully_in": "quarters"},
    {"centre_in": HOST},
    {"centred": RED_OF},
    {"touching": HOST},
    {"at_least": {"distance": "red", "from": HOST}},
    {"at_least": {"distance": "red", "from": "midlines"}},
    {"on_table": True},
    {"no_overlap": True, "pieces": {}},
    {"linked": {"distance": "red"}, "pieces": {}},
]
STRICTER = [{"lanes": "lane", "pieces": {}}, {"out_of": HOST}, {"doors_clear": "base"}]


def table_of(rule, *pieces):
    table = best_reading(setup_of(scene({"pieces": ME, **rule}, *pieces)), 0)[0]
    return table, table.scenario.rules[0]


def scattered(subject, number=50):
    rng = random.Random(subject.id)
    return Poses(subject.form, [(rng.uniform(0, 30), rng.uniform(0, 22)) for _ in range(number)], subject.angle)


def passes(rule, table, subject, poses):
    tables = (table.with_pieces([subject.posed(poses, index)]) for index in range(len(poses)))
    return np.array([not list(rule.violations(posed)) for posed in tables])


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize("typed_rule", EXACT + STRICTER, ids=lambda rule: next(iter(rule)))
def test_allows_clearance_and_region_agree_with_the_check(typed_rule, shape):
    table, rule = table_of(typed_rule, BUILDING, SHAPES[shape])
    me, room = table.pieces["me"], RuleSet([rule])
    poses = Poses.joined([scattered(me), Poses.about(me.form, (15, 11), me.angle)])
    legal = passes(rule, table, me, poses)
    allowed = np.array([len(room.legal(me, poses[[index]], table)) == 1 for index in range(len(poses))])
    assert allowed.any() and not legal.all()
    assert (allowed == legal).all() if typed_rule in EXACT else (allowed <= legal).all()
    if typed_rule in EXACT:
        region = room.region(me, table)
        assert shapely.intersects_xy(region.buffer(0.02), *poses.at[legal].T).all()
        assert not shapely.intersects_xy(region.buffer(-0.02), *poses.at[~legal].T).any()


@pytest.mark.parametrize("angle", [0, 20, 90])
@pytest.mark.parametrize(
    ("typed_rule", "host"),
    [
        ({"touching": HOST}, BUILDING),
        ({"touching": "edges"}, BUILDING),
        ({"centred": {"distance": 0.01, "of": HOST}}, BUILDING),
        ({"at_corners_of": HOST}, BUILDING),
        ({"tucked_in": {"each": HOST, "distance": "tuck"}}, piece("corner", "b1", (15, 11))),
        ({"stacked": True, "pieces": {}}, token("b1", (15, 11))),
    ],
    ids=lambda value: next(iter(value)),
)
def test_the_spots_of_a_rule_meet_it_as_they_are_written(typed_rule, host, angle):
    table, rule = table_of(typed_rule, {**host, "angle": angle}, token("me", (1, 1)))
    me = table.pieces["me"]
    spots = RuleSet(rule.shared_out(table)).spots(me, table)
    assert spots is not None and len(spots)
    assert passes(rule, table, me, spots.rounded(TAPES["in"])[:: len(spots) // 10 + 1]).all()


def test_the_spots_of_a_second_corner_make_a_rectangle():
    corners = piece("corner", "r1", (9, 6), angle=10), piece("corner", "me", (1, 1))
    table, rule = table_of({"form_rectangle": True, "pieces": {}}, *corners)
    me = table.pieces["me"]
    spots = rule.spots(me, table)
    assert passes(rule, table, me, spots).all() and rule.allows(me, spots, table).all()
    poses = Poses(me.form, scattered(me).at, 190)
    assert (rule.allows(me, poses, table) == passes(rule, table, me, poses)).all()


def test_facing_allows_the_angles_that_it_passes():
    table, rule = table_of({"facing": {"away_from": "long-edges"}}, SHAPES["slanted"])
    me = table.pieces["me"]
    poses = Poses(me.form, [(9, 9)] * 4, [0, 90, 91, 270])
    assert list(rule.allows(me, poses, table)) == list(passes(rule, table, me, poses)) == [False, True, False, True]


@pytest.mark.parametrize("how", ["on_top_of", "inside"])
def test_a_pose_that_is_allowed_on_a_support_is_supported(how):
    table, rule = table_of({"supported": True}, BUILDING, {**SHAPES["round"], how: "b1"})
    me = table.pieces["me"]
    poses = scattered(me, 100)
    allowed = rule.allows(me, poses, table)
    assert allowed.any() and (allowed <= passes(rule, table, me, poses)).all()


@pytest.mark.parametrize(
    ("typed_rule", "others"),
    [
        ({"pieces": {"id": "a1"}, "within": {"distance": "yellow", "of": ME}}, [model("a1", (15, 11))]),
        ({"pieces": {"id": "a1"}, "fully_within": {"distance": "yellow", "of": ME}}, [model("a1", (15, 11))]),
        ({"pieces": {}, "linked": {"distance": "yellow"}}, [token("o1", (7, 11)), token("o2", (23, 11))]),
        ({"covers": {"line": {"midline": "long-edges"}}}, []),
    ],
    ids=["within", "fully_within", "linked", "covers"],
)
def test_the_last_piece_meets_every_need_exactly_where_the_rule_passes(typed_rule, others):
    table, rule = table_of(typed_rule, *others, SHAPES["slanted"])
    me, poses = table.pieces["me"], scattered(table.pieces["me"])
    needs = list(rule.needs({"me": poses}, table.lifting(["me"])))
    met = np.all([need.any_of["me"] for need in needs], axis=0)
    assert met.any() and not met.all()
    assert (met == passes(rule, table, me, poses)).all()


def test_every_kind_of_rule_is_tried_on_its_limit():
    tests = "".join(path.read_text() for path in Path(__file__).parent.glob("test_*_rules.py"))
    assert [kind for kind in KINDS if f'"{kind}"' not in tests] == []


def test_models_are_of_one_class_unless_a_rule_has_their_tag():
    team = [model("me", (1, 1)), model("gonk", (3, 1), tags=["gonk"]), model("leader", (5, 1), tags=["leader"])]
    table, rule = table_of({"pieces": {}, "within": {"distance": 6, "of": {"tags": "leader"}}}, *team)
    rules = RuleSet([rule])
    assert [rules.equivalence_class(one, table) for one in table.pieces.values()] == [0, 0, 1]


def test_the_spots_that_touch_come_in_an_order_that_no_system_changes():
    table = setup_of(scene({"pieces": ME, "touching": HOST}, BUILDING, SHAPES["round"])).table()
    spots = RuleSet(table.plain_rules()).spots(table.pieces["me"], table).at
    # Each line of the grid crosses the contact twice. The upright lines come first, each from north to south.
    upright = spots[: np.flatnonzero(np.diff(spots[:, 0]) < 0)[0]]
    on_one_line = np.diff(upright[:, 0]) == 0
    assert on_one_line.sum() > 40 and (np.diff(upright[:, 1])[on_one_line] < 0).all()
