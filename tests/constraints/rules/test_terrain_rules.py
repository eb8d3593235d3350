"""Rules about corners, containers, lines and water."""

import pytest
from scenes import figures, model, piece, scene, token, violations

UNMEASURED = [(None, None)]
EDGE = {"choices": {"edge": {"among": "edges"}}}
BUILDING = piece("building", "b1", (15, 11))  # 12 to 18 by 8 to 14

AT_CORNERS = {"pieces": {"kind": "objective"}, "at_corners_of": {"kind": "building"}}
THREE_CORNERS = token("o1", (11.5, 8)), token("o2", (18, 7.5)), token("o3", (18.3, 14.4))


def test_a_token_touches_its_corner():
    assert figures(scene(AT_CORNERS, BUILDING, *THREE_CORNERS, token("o4", (11.49, 14)))) == []
    assert figures(scene(AT_CORNERS, BUILDING, *THREE_CORNERS, token("o4", (11.48, 14)))) == [(0.02, 0)]


def test_two_tokens_may_not_share_a_corner():
    # Of the two at the south-west corner, o1 is the nearer to the free one: hypot(0.5, 6) - 0.5.
    assert figures(scene(AT_CORNERS, BUILDING, *THREE_CORNERS, token("o4", (12, 7.5)))) == [(5.5208, 0)]


def test_the_corners_of_a_turned_building_turn_with_it():
    out = 3 * 2**0.5 + 0.5
    ring = [token(f"o{n}", (15 + x * out, 11 + y * out)) for n, (x, y) in enumerate([(1, 0), (0, 1), (-1, 0), (0, -1)])]
    assert figures(scene(AT_CORNERS, {**BUILDING, "angle": 45}, *ring)) == []
    assert len(figures(scene(AT_CORNERS, BUILDING, *ring))) == 4


def test_a_round_building_has_no_corners():
    assert figures(scene(AT_CORNERS, {**BUILDING, "diameter": 6}, *THREE_CORNERS)) == [(0, 4)]


TUCKED = {"pieces": {"kind": "objective"}, "tucked_in": {"each": {"kind": "corner"}, "distance": "tuck"}}


@pytest.mark.parametrize(("angle", "east", "north"), [(0, 1, 1), (90, -1, 1), (180, -1, -1), (270, 1, -1)])
def test_a_tucked_token_is_near_both_legs(angle, east, north):
    # The wall, the gap and the radius add up to 1.
    corner = piece("corner", "r1", (10, 10), angle=angle)
    assert figures(scene(TUCKED, corner, token("o1", (10 + east, 10 + north)))) == []
    assert figures(scene(TUCKED, corner, token("o1", (10 + 1.01 * east, 10 + north)))) == [(0.26, 0.25)]


def test_a_token_behind_the_vertex_is_near_both_legs_but_not_tucked_in():
    (found,) = violations(scene(TUCKED, piece("corner", "r1", (10, 10)), token("o1", (9.6, 9.7))))
    assert "outside the angle" in found.message


def rectangle(at, angle=180):
    return scene({"form_rectangle": True}, piece("corner", "r1", (10, 10)), piece("corner", "r2", at, angle=angle))


def test_the_legs_must_fit_the_rectangle():
    assert figures(rectangle((14, 20))) == []
    assert figures(rectangle((13.9, 20))) == [(0.1, 0)]
    assert figures(rectangle((5, 5))) == [(9, 0)]  # back to back


def test_the_corners_must_face_each_other():
    assert figures(rectangle((20, 20), angle=-180)) == []
    assert figures(rectangle((20, 20), angle=181)) == [(1, 0)]


def test_a_slanted_rectangle_holds_a_base_up_to_its_open_corner():
    # Turned 45 degrees, a square of side 10 has its open corners 7.071 to either side.
    corners = piece("corner", "r1", (15, 3), angle=45), piece("corner", "r2", (15, 3 + 200**0.5), angle=225)
    rule = {"pieces": {"kind": "model"}, "fully_in": {"rectangle_of": {"kind": "corner"}}}
    limit, middle = 15 + 50**0.5 - 0.5**0.5, 3 + 50**0.5
    assert figures(scene(rule, *corners, model("d1", (limit, middle)))) == []
    assert figures(scene(rule, *corners, model("d1", (limit + 0.1, middle)))) == [(0.0707, 0)]


@pytest.mark.parametrize(("way", "legal"), [("away_from", (0, 180, -360)), ("along", (90, 270))])
def test_facing(way, legal):
    def table(angle):
        return scene({"facing": {way: "short-edges"}}, piece("container", "c1", (15, 11), angle=angle))

    assert [figures(table(angle)) for angle in legal] == [[]] * len(legal)
    assert figures(table(legal[0] + 0.5)) == [(0.5, 0)]


DOORS = {"pieces": {"kind": "container"}, "doors_clear": 1}


def test_a_base_must_fit_between_the_doors_and_a_wall():
    assert figures(scene(DOORS, BUILDING, piece("container", "c1", (8.5, 11)))) == []
    assert figures(scene(DOORS, BUILDING, piece("container", "c1", (8.51, 11)))) == UNMEASURED
    assert figures(scene(DOORS, BUILDING, piece("container", "c1", (9.5, 11), angle=180))) == []


def test_a_base_must_fit_between_the_doors_and_the_edge():
    assert figures(scene(DOORS, piece("container", "c1", (26.5, 11)))) == []
    assert figures(scene(DOORS, piece("container", "c1", (26.51, 11)))) == UNMEASURED


def test_part_of_the_doors_is_enough():
    assert figures(scene(DOORS, BUILDING, piece("container", "c1", (9.5, 13.5)))) == []


def row(*eastings):
    containers = (piece("container", f"c{n}", (x, 5)) for n, x in enumerate(eastings))
    return scene({"linked": {"distance": "red"}}, *containers, board=(48, 36))


def test_a_chain_is_one_group():
    assert figures(row(3, 19, 11)) == []
    assert figures(row(3, 19.01, 11)) == [(3.01, 3)]


def test_two_pairs_are_not_one_group_though_each_has_a_neighbour():
    assert figures(row(3, 9, 20, 26)) == [(6, 3)]


def midline(gaps_under=None):
    return {"covers": {"line": {"midline": "long-edges"}, "gaps_under": gaps_under}}


def test_a_piece_that_touches_the_line_lies_on_it():
    assert figures(scene(midline(), piece("building", "b1", (15, 14)))) == []
    assert figures(scene(midline(), piece("building", "b1", (15, 14.01)))) == UNMEASURED


def test_a_gap_as_long_as_the_limit_is_too_long():
    def table(gap):
        return scene(midline(1), piece("barrier", "w1", (15 + gap, 11), size=[30, 1]))

    assert figures(table(0.99)) == []
    assert figures(table(1)) == [(1, 1)]


def test_a_round_piece_covers_only_its_chord():
    # Radius 5, and 3 off the line: the chord is 8.
    assert figures(scene(midline(1), piece("building", "b1", (10, 14), diameter=10))) == [(6, 1), (16, 1)]


def sea(at, size, id="sea"):
    return piece("water", id, at, size=size)


def test_water_along_an_edge():
    assert figures(scene({"along": "edge"}, sea((15, 2), [30, 4]), **EDGE)) == []
    assert figures(scene({"along": "edge"}, sea((15, 2.1), [28, 4]), **EDGE)) == [(0.1, 0)]


def test_water_that_fills_a_half():
    rule = {"fills": {"half_at": "edge"}}
    assert figures(scene(rule, sea((15, 5.5), [30, 11]), **EDGE)) == []
    assert figures(scene(rule, sea((7.5, 5.5), [15, 11]), sea((7.5, 16.5), [15, 11], "bay"), **EDGE)) == []
    assert figures(scene(rule, sea((15, 4.95), [30, 9.9]), **EDGE)) == [(10, 0)]


OUT_OF = {"pieces": {"kind": "model"}, "out_of": {"kind": "water"}}


def test_a_model_stands_in_water_when_its_middle_does():
    assert figures(scene(OUT_OF, sea((15, 5), [30, 10]), model("a1", (5, 10)))) == []
    assert figures(scene(OUT_OF, sea((15, 5), [30, 10]), model("a1", (5, 9.99)))) == [(0.01, 0)]


def test_a_model_on_the_seam_of_two_waters_is_in_the_water():
    waters = sea((7.5, 5), [15, 10]), sea((22.5, 5), [15, 10], "bay")
    assert figures(scene(OUT_OF, *waters, model("a1", (15, 7)))) == [(3, 0)]


def test_a_model_in_a_boat_is_out_of_the_water():
    afloat = sea((15, 5), [30, 10]), piece("boat", "boat", (5, 5)), model("a1", (5, 5), on_top_of="boat")
    assert figures(scene(OUT_OF, *afloat)) == []


@pytest.mark.parametrize(("board", "expected"), [((36, 48), []), ((47.75, 36), []), ((60, 35.5), [(35.5, 36)])])
def test_board_at_least(board, expected):
    assert figures(scene({"board_at_least": [48, 36]}, board=board)) == expected
