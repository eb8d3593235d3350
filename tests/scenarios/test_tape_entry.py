"""A piece is typed as it is measured. The board is 30 by 22, and a container 5 by 2.5."""

import pytest
from scenes import setup_of

from battlespace.constraints.errors import BadInput

WEDGE = {"kind": "building", "outline": [[0, 0], [8, 0], [8, 6]]}
SLAB = {"kind": "building", "size": [10, 5]}


def placed(tape, units="in", **keys):
    pieces = [{"id": "p1", "kind": "container", "tape": tape, **keys}, {"id": "b1", "kind": "building", "at": [9, 9]}]
    return setup_of({"scenario": "heist", "units": units, "board": ["30in", "22in"], "pieces": pieces}).pieces[0]


@pytest.mark.parametrize(
    "tape",
    [
        "6 1/4 from west, 4 from north",
        "Its corner is 6 1/4 from the west edge and 4 from the north.",
        '4" from N; 6¼ in from W',
        "p1 W 6 1/4 N 4 NW corner, doors E",
        "north-west corner: west 15.875cm, north 4, lies east to west",
        "E 18 3/4 S 15 1/2 SE corner",
        "W 8.75 N 5.25 centre",
        {"west": "6 1/4", "North": 4},
        {"east": 18.75, "north": 4, "corner": "north east", "lies": "EW", "facing": "east"},
    ],
)
def test_ways_of_saying_one_place(tape):
    piece = placed(tape)
    assert (*piece.at, piece.angle) == pytest.approx((8.75, 16.75, 0))


@pytest.mark.parametrize(
    ("tape", "keys", "pose"),
    [
        ("E 2 S 3", {}, (25.5, 4.25, 0)),
        ("W 2 S 3, lies N-S", {}, (3.25, 5.5, 90)),
        ("W 2 S 3", {"angle": 270}, (3.25, 5.5, 270)),
        ("W 2 S 3, doors S", {}, (3.25, 5.5, 270)),
        ("W 2 S 3, control room E", {"kind": "crane"}, (6, 5, 180)),
        ("W 2 N 3", {"kind": "objective"}, (2, 19, 0)),
        ("W 25.4 S 5.08", {"kind": "model", "side": "attacker", "units": "cm"}, (10, 2, 0)),
        ("W 2 N 3, legs S and E", {"kind": "corner"}, (2, 19, 270)),
        ("W 2 N 3, legs E and S", {"kind": "corner"}, (2, 19, 270)),
        ("W 2 S 3, legs NE and NW, ○ S 5", {"kind": "corner"}, (2, 3, 30)),
        # Its long side runs 8 east and 6 north, so its short side runs 3 west and 4 north.
        ("W 5 S 2, S tip, ○ E tip: S 8", SLAB, (7.5, 7, 36.869898)),
        ({"west": 5, "south": 2, "corner": "S", "ring": {"corner": "E", "west": 13}}, SLAB, (7.5, 7, 36.869898)),
        ("W 5 S 2, S tip", {**SLAB, "angle": 36.869898}, (7.5, 7, 36.869898)),
        ("E 2 S 3", WEDGE, (20, 3, 0)),
        ("W 10 S 10, point 2", {**WEDGE, "angle": 90}, (10, 2, 90)),
        ("W 10 S 10, point 3, ○ to the NE: S 16", WEDGE, (18, 16, 180)),
    ],
)
def test_where_the_figures_put_a_piece(tape, keys, pose):
    piece = placed(tape, **keys)
    assert (*piece.at, piece.angle) == pytest.approx(pose)


def test_the_longer_leg_runs_the_way_that_is_named_first():
    for size in ([3, 5], [5, 3]):
        assert placed("W 2 S 2 legs N and E", kind="corner", size=size).shape.core.bounds == (2, 2, 5, 7)


def test_the_rest_of_a_printed_row_is_taken_too():
    piece = placed("W 9 S 9 centre, on b1, value 7", kind="objective")
    assert (piece.on_top_of, piece.value) == (("b1",), 7)


@pytest.mark.parametrize(
    ("tape", "keys", "cause"),
    [
        ("6 east, 4 north", {}, '"6 east, 4 north" is not understood'),
        ("W 6 N 4 roughly", {}, '"roughly" is not understood'),
        ("W 6,5 N 4", {}, "decimals with a point"),
        ("W 6", {}, "one from north or south"),
        ("W 6 E 4", {}, "one from north or south"),
        ("W 6 N 4 N 5", {}, "a second time"),
        ({"west": 6, "nort": 4}, {}, 'Did you mean "north"?'),
        ([6, 4], {}, "expected words"),
        ("W 6 N 4", {"at": [1, 1]}, "also has at"),
        ("W 6 N 4", {"reserve": True}, "also has reserve"),
        ("W 6 N 4, value 3", {"value": 4}, "Keep one"),
        ("W 6 N 4, doors N", {"angle": 0}, "leave out its angle"),
        ("W 6 N 4, doors N, lies E-W", {}, "cannot both"),
        ("W 6 N 4", {"angle": 30}, "which point of this slanted piece"),
        ("W 6 N 4, N tip", {}, "only a slanted piece"),
        ("W 6 N 4, legs S and E", {}, "says nothing of a rectangle"),
        ("W 6 N 4, NW corner", {"kind": "objective"}, "no corner"),
        ("W 6 N 4, legs N and S", {"kind": "corner"}, "right angle"),
        ("W 6 N 4, legs NE and NW", {"kind": "corner"}, "slanted legs need"),
        ("W 5 S 2, S tip, ○ E tip: S 13", SLAB, "no swing"),
        ("W 5 S 2, S tip, ○ E tip: S 1", SLAB, "no swing"),
        ("W 5 S 2, S tip, ○ N tip: S 8", SLAB, "two ends of a long side"),
        ("W 5 S 2, S tip, ○ E tip: S 4, doors NW", {}, "cannot face NW"),
        ("W 6 N 4", WEDGE, "no NW corner"),
        ("W 6 N 4 point 4", WEDGE, "1 to 3"),
        ("W 2 S 2 ○ to the NE: S 5", WEDGE, "which point of the outline"),
        ("W 6 N 4", {"kind": "water"}, "no usual shape"),
    ],
)
def test_figures_that_fix_no_one_place_are_refused(tape, keys, cause):
    with pytest.raises(BadInput) as refusal:
        placed(tape, **keys)
    assert cause in str(refusal.value)
