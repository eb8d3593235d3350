import math

import pytest
from scenes import model, piece, scene, setup_of, token

from battlespace.constraints.checking.checker import check_setup


def report(*pieces, **keys):
    return check_setup(setup_of(scene({"on_table": True}, *pieces, measures={"base": 1}) | keys)).report()


def wall(id, at, size, kind="barrier"):
    return piece(kind, id, at, size=list(size))


@pytest.mark.parametrize(("kind", "lanes"), [("barrier", [["a1", "d2"]]), ("obstacle", [["a1", "d1"], ["a1", "d2"]])])
def test_only_solid_terrain_cuts_a_fire_lane(kind, lanes):
    figures = report(
        model("a1", (2, 11)), model("d1", (28, 11)), model("d2", (28, 20)), wall("w", (15, 11), (1, 4), kind)
    )
    assert figures["fire_lanes"] == {"rival_pairs": 2, "open": lanes, "open_share": len(lanes) / 2}


@pytest.mark.parametrize(("where", "share"), [("on_top_of", 1), ("inside", 0)])
def test_a_building_hides_a_model_inside_it_and_not_one_on_its_roof(where, share):
    figures = report(piece("building", "b", (15, 11)), model("d1", (15, 11), **{where: "b"}), model("a1", (2, 11)))
    assert figures["fire_lanes"]["open_share"] == share


def test_the_farthest_point_from_terrain():
    # The building's north-east corner is at (6, 6), which leaves 24 by 16 to the table's.
    farthest = report(piece("building", "b", (3, 3)))["farthest_from_terrain"]
    assert farthest["distance"] == pytest.approx(math.hypot(24, 16), abs=0.03)
    assert farthest["at"] == pytest.approx([30, 22], abs=0.03)


def test_the_farthest_point_may_lie_between_pieces():
    walls = wall("w", (0.5, 11), (1, 22)), wall("e", (29.35, 11), (1.3, 22))
    assert report(*walls)["farthest_from_terrain"]["distance"] == pytest.approx((28.7 - 1) / 2, abs=0.03)


def test_cover_by_quarter():
    # A wall 2 thick along the whole west edge, and RED beyond it: 5 of a quarter's 15.
    cover = report(wall("w", (1, 11), (2, 22)))["cover_by_quarter"]
    assert cover == {"north-west": 0.333, "south-west": 0.333, "north-east": 0, "south-east": 0}


def test_a_walk_is_from_the_nearest_model_until_its_base_touches():
    figures = report(model("a1", (2, 11)), model("a2", (6, 11)), model("d1", (26, 11)), token("o1", (14, 11)))
    assert {side: walks["mean"] for side, walks in figures["walks"].items()} == {"attacker": 7, "defender": 11}
    assert figures["walk_difference"] == 4


def test_a_walk_goes_round_solid_terrain():
    # Two tangents to circles of 0.5 at the wall's top corners, two arcs and the wall's thickness; less 1 to touch.
    tangent, arc = math.sqrt(50 - 0.25), 0.5 * (math.pi / 4 + math.asin(0.5 / math.sqrt(50)))
    figures = report(model("a1", (9, 11)), wall("w", (15, 11), (2, 10)), token("o1", (21, 11)))
    assert figures["walks"]["attacker"]["to"]["o1"] == pytest.approx(2 * tangent + 2 * arc + 2 - 1, abs=0.06)


def test_a_token_on_a_roof_is_reached_by_climbing():
    figures = report(model("a1", (2, 11)), piece("building", "b", (15, 11)), token("o1", (15, 11), on_top_of="b"))
    assert figures["walks"]["attacker"]["mean"] == pytest.approx((12 - 2 - 0.5) + 4 + (3.5 - 1), abs=0.01)
    assert figures["unreachable"] == []


@pytest.mark.parametrize(("gap", "narrow"), [(0, False), (0.6, True), (1, False)])
def test_a_gap_between_touching_and_one_base_is_narrow(gap, narrow):
    figures = report(wall("w1", (10, 11), (2, 4)), wall("w2", (12 + gap, 11), (2, 4)))
    assert figures["narrow_gaps"] == [{"pieces": ["w1", "w2"], "gap": gap}] * narrow


def test_a_gap_that_a_third_piece_fills_is_none():
    walls = wall("w1", (10, 11), (2, 4)), wall("w2", (12.5, 11), (2, 4)), wall("w3", (11.25, 11), (0.5, 4))
    assert report(*walls)["narrow_gaps"] == []


@pytest.mark.parametrize(("door", "cut_off"), [(1, []), (0.9, ["o1"])])
def test_a_token_behind_a_door_narrower_than_a_base_is_unreachable(door, cut_off):
    walls = wall("w", (25, 11 - door / 2), (1, 22 - door))
    figures = report(walls, model("a1", (2, 11)), model("d1", (12, 11)), token("o1", (28, 11)))
    assert figures["unreachable"] == cut_off
    assert (figures["walks"]["attacker"]["mean"] is None) == bool(cut_off)


def test_advice_is_never_an_error():
    data = scene({"on_table": True}, wall("w1", (10, 11), (2, 4)), wall("w2", (12.5, 11), (2, 4)))
    verdict = check_setup(setup_of(data))
    assert verdict.report()["narrow_gaps"]
    assert verdict.violations == ()


def test_an_empty_table_has_a_report():
    figures = report()
    assert (figures["farthest_from_terrain"], figures["walks"], figures["unreachable"]) == (None, {}, [])
