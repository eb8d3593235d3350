"""Rules about the terrain as a whole, on a board of 20 by 10."""

import pytest
from scenes import figures, piece, scene


def judged(rule, *pieces):
    return figures(scene(rule, *pieces, board=(20, 10)))


def block(id, x, width, kind="building"):
    return piece(kind, id, (x + width / 2, 5), size=[width, 10])


def test_exactly_the_share_of_the_table_is_legal():
    rule = {"table_share": {"at_least": "25%", "at_most": "30%"}}
    assert judged(rule, block("b1", 0, 5)) == judged(rule, block("b1", 0, 6)) == []
    assert judged(rule, block("b1", 0, 4.9)) == [(24.5, 25)]
    assert judged(rule, block("b1", 0, 6.1)) == [(30.5, 30)]


def test_ground_under_two_pieces_counts_once():
    assert judged({"table_share": {"at_least": "25%"}}, block("z1", 0, 3, "area"), block("b1", 1, 3)) == [(20, 25)]


def test_exactly_the_share_of_the_pieces_is_legal():
    rule = {"pieces": {"kind": "solid"}, "piece_share": {"at_least": "50%"}}
    half = block("b1", 0, 1), block("x1", 2, 1, "obstacle")
    assert judged(rule, *half) == []
    assert judged(rule, *half, block("x2", 4, 1, "obstacle"), block("x3", 6, 1, "obstacle")) == [(25, 50)]


def test_a_gap_exactly_as_wide_as_the_limit_is_legal():
    rule = {"largest_gap": 8}
    assert judged(rule, block("b1", 0, 6), block("b2", 14, 6)) == []
    assert judged(rule, block("b1", 0, 6), block("b2", 14.1, 5.9)) == [(pytest.approx(8.1, abs=0.005), 8)]
