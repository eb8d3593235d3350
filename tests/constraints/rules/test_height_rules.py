"""What can stand on, in and under what. A container is 5 by 2.5 and 2.5 high, and eyes are 1.25 up."""

import pytest
from scenes import broken, figures, model, piece, scene, setup_of, token, violations

from battlespace.constraints.model.table import surfaces
from battlespace.generator import check, fix

WEST, EAST = piece("container", "c1", (5, 5)), piece("container", "c2", (15, 5))
WALKWAY = piece("walkway", "k1", (10, 5), size=[7, 2], on_top_of=["c1", "c2"])
RUIN = piece("corner", "r1", (10, 10), size=[4, 4], height=5.5, floors=[3])
NO_OVERLAP, SUPPORTED, FOOTING = {"no_overlap": True}, {"supported": True}, {"footing": True}
SPANS = {"pieces": {"kind": "walkway"}, "spans": True}
CLIMBS = {"pieces": {"kind": "ladder"}, "climbs": True}
CLEAR, BALANCED = {"floors_clear": True}, {"balanced": True}


def message(data):
    (violation,) = violations(data, tolerance=0)
    return violation.message


def test_a_foot_follows_from_all_that_is_beneath():
    upper = piece("container", "c3", (5, 5), on_top_of="c1", height=2)
    pieces = WEST, EAST, WALKWAY, RUIN, upper, model("a1", (5, 5), on_top_of="c3"), model("a2", (10, 5), on_top_of="k1")
    table = setup_of(scene(SUPPORTED, *pieces, model("a3", (12, 12), on_top_of="r1"))).table()
    feet = {key: table.foot(one) for key, one in table.pieces.items()}
    assert feet == {"c1": 0, "c2": 0, "k1": 2.5, "r1": 0, "c3": 2.5, "a1": 4.5, "a2": 2.75, "a3": 3}
    assert table.top(table.pieces["c3"]) == 4.5


def test_area_terrain_lifts_nothing():
    table = setup_of(scene(SUPPORTED, piece("wood", "z1", (5, 5)), piece("wall", "w1", (5, 5), on_top_of="z1"))).table()
    assert table.foot(table.pieces["w1"]) == 0


def test_surfaces_are_the_roofs_floors_and_walkways_with_room_for_a_base():
    covering, narrow = piece("container", "c3", (5, 5), on_top_of="c1"), piece("barrier", "w1", (20, 20))
    table = setup_of(scene(SUPPORTED, WEST, EAST, WALKWAY, RUIN, covering, narrow)).table()
    found = {(one.piece.id, one.level): (one.height, one.polygon.area) for one in surfaces(table)}
    # The floor is what walls of a quarter inch leave of 4 by 4.
    assert found == {
        ("c2", None): (2.5, 12.5),
        ("k1", None): (2.75, 14),
        ("r1", 1): (3, 3.75**2),
        ("c3", None): (5, 12.5),
    }


def test_models_stand_on_a_walkway_and_under_it():
    both = model("a1", (10, 5), on_top_of="k1"), model("a2", (10, 5))
    assert broken(scene(NO_OVERLAP, WEST, EAST, WALKWAY, *both), 0) == set()


@pytest.mark.parametrize(("height", "legal"), [(1.25, True), (1.2, False)])
def test_a_model_needs_eye_height_under_a_walkway(height, legal):
    low = [{**one, "height": height} for one in (WEST, EAST)]
    assert (broken(scene(NO_OVERLAP, *low, WALKWAY, model("a1", (10, 5))), 0) == set()) == legal


@pytest.mark.parametrize(("height", "legal"), [(2.5, True), (2.6, False)])
def test_terrain_fits_under_a_walkway_up_to_its_foot(height, legal):
    car = piece("car", "w1", (10, 5), height=height)
    assert (broken(scene(NO_OVERLAP, WEST, EAST, WALKWAY, car), 0) == set()) == legal


def test_a_model_on_a_roof_keeps_off_the_end_of_a_walkway():
    assert broken(scene(NO_OVERLAP, WEST, EAST, WALKWAY, model("a1", (7, 5), on_top_of="c1"))) == {"rule"}


def test_two_models_share_a_spot_on_two_floors_but_not_on_one():
    upstairs = model("a1", (12, 12), on_top_of="r1", level=1)
    assert broken(scene(NO_OVERLAP, RUIN, upstairs, model("a2", (12, 12))), 0) == set()
    assert broken(scene(NO_OVERLAP, RUIN, upstairs, model("a2", (12, 12), on_top_of="r1"))) == {"rule"}


def test_with_no_floor_or_walkway_the_table_is_measured_flat():
    # a1 overhangs the roof's edge at 7.5 by 0.4, and a2 touches the wall below it.
    assert broken(scene(NO_OVERLAP, WEST, model("a1", (7.4, 5), on_top_of="c1"), model("a2", (8, 5)))) == {"rule"}


def test_a_floor_fills_the_rectangle_that_the_legs_span():
    assert figures(scene(SUPPORTED, RUIN, model("a1", (14, 14), on_top_of="r1", level=1))) == []
    assert figures(scene(SUPPORTED, RUIN, model("a1", (14.25, 12), on_top_of="r1", level=1))) == [(0.25, 0)]


def test_a_model_upstairs_in_a_corner_with_no_floors_is_told_to_give_them():
    bare = piece("corner", "r1", (10, 10))
    assert "give its height there under floors" in message(
        scene(SUPPORTED, bare, model("a1", (12, 12), on_top_of="r1"))
    )


def test_a_floor_that_a_piece_lacks_is_named():
    assert figures(scene(FOOTING, RUIN, model("a1", (12, 12), on_top_of="r1", level=1))) == []
    said = message(scene(FOOTING, RUIN, model("a1", (12, 12), on_top_of="r1", level=2)))
    assert said.startswith("a1 is listed on level 2 of corner r1, which has only 1 upper floor. Write level: 1")
    assert "Take level away" in message(scene(FOOTING, WEST, token("o1", (5, 5), on_top_of="c1", level=1)))


def test_nothing_stands_on_a_ladder_or_inside_a_walkway():
    assert "ladder's foot" in message(
        scene(FOOTING, piece("ladder", "l1", (8, 5)), token("o1", (8, 5), on_top_of="l1"))
    )
    assert "on_top_of: k1" in message(scene(FOOTING, WEST, EAST, WALKWAY, token("o1", (10, 5), inside="k1")))


def test_a_walkway_lies_on_roofs_of_one_height():
    assert figures(scene(SPANS, WEST, {**EAST, "height": 2.75}, WALKWAY), tolerance=None) == []
    uneven = scene(SPANS, WEST, {**EAST, "height": 3}, WALKWAY)
    assert figures(uneven, tolerance=None) == [(0.5, 0)]
    assert "3 in up on container c2 but 2½ in up on container c1" in message(uneven)
    assert "Raise c1 by ½ in" in message(uneven)


def test_a_walkway_joins_a_floor_to_a_roof_of_its_height():
    shed = piece("building", "b1", (22, 12), height=3)
    walkway = piece("walkway", "k1", (16.5, 12), on_top_of=["r1", "b1"], level=1)
    assert [broken(scene(rule, RUIN, shed, walkway), 0) for rule in (SPANS, SUPPORTED, FOOTING, CLEAR)] == [set()] * 4


@pytest.mark.parametrize("hosts", [[], ["c1"]])
def test_a_walkway_that_joins_nothing_is_told_what_it_lies_over(hosts):
    assert "Write on_top_of: [c1, c2]." in message(scene(SPANS, WEST, EAST, {**WALKWAY, "on_top_of": hosts}))


def test_a_walkway_reaches_both_ends():
    assert figures(scene(SUPPORTED, WEST, EAST, {**WALKWAY, "size": [5, 2]})) == []
    assert figures(scene(SUPPORTED, WEST, EAST, {**WALKWAY, "size": [4, 2]})) == [(0.5, 0)]


def test_a_ladder_touches_what_it_climbs():
    # The container's north side is at 6.25, and the ladder is half an inch deep.
    assert figures(scene(CLIMBS, WEST, piece("ladder", "l1", (5, 6.5)))) == []
    (violation,) = violations(scene(CLIMBS, WEST, piece("ladder", "l1", (5, 7.5))))
    assert (violation.measured, violation.move) == (1, ("l1", 0, -1))


def test_a_ladder_may_climb_to_a_floor_or_a_walkway_but_not_to_the_roof_that_it_is_on():
    assert figures(scene(CLIMBS, RUIN, piece("ladder", "l1", (13, 14.25)))) == []
    assert figures(scene(CLIMBS, WEST, EAST, WALKWAY, piece("ladder", "l1", (10, 6.25)))) == []
    assert "nothing rises" in message(scene(CLIMBS, WEST, piece("ladder", "l1", (5, 5), on_top_of="c1")))


def test_a_ladder_may_end_a_models_height_below_the_roof_and_no_lower():
    # Eyes are 1.25 high, so a roof at 5 needs 3.75.
    tower = {**WEST, "height": 5}
    assert figures(scene(CLIMBS, tower, piece("ladder", "l1", (5, 6.5), height=3.75))) == []
    assert figures(scene(CLIMBS, tower, piece("ladder", "l1", (5, 6.5)))) == []
    short = scene(CLIMBS, tower, piece("ladder", "l1", (5, 6.5), height=3.5))
    assert figures(short) == [(3.5, 3.75)]
    assert "3½ in high, too short for container c1, and must be at least 3¾ in high there. Use a tall" in message(short)


def test_a_ladder_must_reach_the_top_of_a_stack_but_only_the_lowest_floor():
    upper = piece("container", "c3", (5, 5), on_top_of="c1")
    assert figures(scene(CLIMBS, WEST, upper, piece("ladder", "l1", (5, 6.5), height=3))) == [(3, 3.75)]
    tall_ruin = {**RUIN, "height": 9, "floors": [3, 6]}
    assert figures(scene(CLIMBS, tall_ruin, piece("ladder", "l1", (13, 14.25), height=1.75))) == []


def test_fix_stands_a_short_ladder_against_something_lower():
    table = setup_of(scene(CLIMBS, {**WEST, "height": 9}, EAST, piece("ladder", "l1", (5, 6.5), height=3)))
    mended = fix(table, keep=["c1", "c2"])
    assert check(mended).legal and mended.pieces[2].shape.core.dwithin(mended.pieces[1].shape.core, 0.25)


def test_terrain_fits_under_a_floor_up_to_its_height():
    assert figures(scene(CLEAR, RUIN, piece("crate", "w1", (12, 12), height=3))) == []
    tall = scene(CLEAR, RUIN, piece("crate", "w1", (14, 12), height=3.5))
    assert figures(tall) == [(0.75, 0)]
    assert "needs 3½ in of headroom, and the floor of corner r1 is only 3 in above its foot. Move" in message(tall)


def test_a_model_upstairs_stands_clear_of_the_walls():
    assert figures(scene(CLEAR, RUIN, model("a1", (10.75, 12), on_top_of="r1"))) == []
    assert figures(scene(CLEAR, RUIN, model("a1", (10.5, 12), on_top_of="r1"))) == [(0.25, 0)]


def test_a_stack_topples_when_its_weight_is_past_the_edge():
    def stack(top):
        upper = piece("container", "c2", (7, 5), on_top_of="c1"), piece("container", "c3", (top, 5), on_top_of="c2")
        return scene(BALANCED, WEST, *upper)

    # The two above weigh the same, and the edge of c1 is at 7.5.
    assert figures(stack(8)) == []
    assert figures(stack(9)) == [(0.5, 0)]
    assert "c2 would topple. With c3 on it, its weight is ½ in beyond the edge of container c1" in message(stack(9))
