"""Tables that are valid as files but unlike any that was meant. Each gets a verdict, never a crash."""

import pytest
from scenes import TABLE_NAMES, add, broken, change, hold_back, piece, put, remove, scene, top, typed, violations

SLIVER = [[0, 0], [9, 0.01], [0, 0.02]]


@pytest.mark.parametrize("name", TABLE_NAMES)
def test_a_board_too_small_for_anything(name):
    data = typed(name, top(board=[1, 1], secrets=None))
    data["pieces"] = [entry for entry in data["pieces"] if not (entry.get("on_top_of") or entry.get("inside"))][:4]
    assert "on-the-table" in broken(data)


@pytest.mark.parametrize(
    ("name", "edits", "expected"),
    [
        ("heist", [remove("b1")], {"vault"}),
        ("heist", [hold_back("b1")], {"vault"}),
        ("heist", [change("b1", diameter=6)], {"terminals-at-corners"}),
        ("heist", [add(piece("building", "b2", (8, 6)))], set()),
        ("heist", [remove("d1 d2 d4 d5")], set()),  # half of one is none
        ("hot-zone", [remove("r1 r2 r3")], {"perimeter"}),
        ("hot-zone", [put("r2", 20, 7)], {"perimeter-is-rectangle"}),  # a rectangle with no height
        ("hot-zone", [remove("r3"), change("r1", tags=None), change("r2", tags=None)], set()),
        ("recovery", [change("c1", kind="obstacle", diameter=3)], set()),
        ("recovery", [put("o3", 15, 11, on_top_of="c1")], set()),
        ("turf-war", [put("a1", 2000, 2000)], {"on-the-table"}),
        ("turf-war", [put("x1", -2000, 5)], {"on-the-table"}),
        ("turf-war", [change("b1", size=[100, 0.001])], {"on-the-table"}),
        ("turf-war", [put("x1", 10, 11, outline=SLIVER, angle=0)], {"no-overlap"}),
        ("turf-war", [top(measures={"red": 500})], set()),
        ("turf-war", [change("d2", size=[3, 1.5], angle=10)], set()),
        ("data-sweep", [remove("o1 o2 o3 o4 o5 o6")], {"objectives"}),
        ("tick-tick-boom", [add(piece("container", "spare"))], set()),
        ("tick-tick-boom", [put("c15", 21, 15.25, on_top_of="c14")], set()),
        ("a-pirate-life-for-three", [put("o1", 20, 13.5, on_top_of="c11")], set()),
        ("cheap-to-shoot-firefight", [remove("e3 boat")], set()),
        ("cheap-to-shoot-firefight", [put("e2", 6, 16)], {"out-of-the-water"}),
    ],
)
def test_an_odd_table_gets_the_verdict_of_the_rules(name, edits, expected):
    assert broken(typed(name, *edits)) == expected


def test_a_heap_of_pieces_has_every_pair_reported():
    heap = [piece("model", f"m{n}", (2, 5), side="defender") for n in range(14)]
    assert [found.rule for found in violations(typed("turf-war", add(*heap)))] == ["no-overlap"] * (14 * 13 // 2)


@pytest.mark.parametrize(("count", "listed"), [(14, 91), (15, 101), (200, 101)])
def test_the_faults_of_a_heap_are_listed_up_to_a_hundred(count, listed):
    # 14 pieces make 91 pairs, and 15 make 105.
    heap = [piece("building", f"b{n}", (9 + n / 1000, 9)) for n in range(count)]
    found = violations(scene({"no_overlap": True}, *heap))
    assert len(found) == listed
    assert ("more than 100 times" in found[-1].message) == (listed > 100)
