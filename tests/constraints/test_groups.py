"""Groups are read from where the pieces stand."""

import pytest
from scenes import piece, scene, setup_of

from battlespace.constraints.groups import groups_of


def groups(*pieces):
    return groups_of(setup_of(scene({"on_table": True}, *pieces)).table())


def ids(*pieces):
    return [[one.id for one in group.pieces] for group in groups(*pieces)]


def test_pieces_that_touch_are_one_group_with_the_largest_first_and_a_ladder_last():
    (group,) = groups(
        piece("ladder", "l1", (10, 6.75)),
        piece("barrier", "w1", (13.5, 10), size=[1, 1]),
        piece("building", "b1", (10, 10), name="noodle bar"),
    )
    assert (group.title, [one.id for one in group.pieces], group.outline) == ("Noodle bar", ["b1", "w1", "l1"], None)


def test_pieces_a_tenth_of_an_inch_apart_are_not():
    assert ids(piece("building", "b1", (10, 10)), piece("barrier", "w1", (13.6, 10), size=[1, 1])) == [["b1"], ["w1"]]


def test_a_piece_comes_after_what_it_stands_on():
    top = piece("container", "c1", (10, 10), on_top_of="c2")
    assert ids(top, piece("container", "c2", (10, 10))) == [["c2", "c1"]]


@pytest.mark.parametrize("others", [[1], [2], [3], [1, 2], [1, 2, 3]])
def test_corners_on_one_rectangle_are_a_ruin(others):
    spots = [(2, 3), (12, 3), (12, 13), (2, 13)]
    (ruin,) = groups(*(piece("corner", f"r{n}", spots[n], angle=90 * n) for n in [0, *others]))
    # Two corners of one wall reach only as deep as their legs of 4.
    far = {(1,): (12, 7), (3,): (6, 13)}.get(tuple(others), (12, 13))
    assert (ruin.title, ruin.outline.bounds) == ("Ruin", pytest.approx((2, 3, *far)))


def test_corners_that_are_out_of_line_or_far_apart_are_no_ruin():
    first = piece("corner", "r1", (2, 3))
    assert len(groups(first, piece("corner", "r2", (12, 3.5), angle=90))) == 2
    assert len(groups(first, piece("corner", "r2", (16.5, 3), angle=90))) == 2
