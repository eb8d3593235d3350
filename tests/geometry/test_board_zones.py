import pytest
import shapely

from battlespace.geometry.zones import Board, Feature, bare_stretches

BOARD = Board(30, 22)


@pytest.mark.parametrize(
    ("kind", "compass", "line_or_area", "zone"),
    [
        ("edge", ("north",), (0, 22, 30, 22), (0, 19, 30, 22)),
        ("edge", ("south", "east"), (15, 0, 30, 0), (15, 0, 30, 3)),
        ("edge", ("east", "south"), (30, 0, 30, 11), (27, 0, 30, 11)),
        ("half", ("west",), (0, 0, 15, 22), (0, 0, 15, 22)),
        ("quarter", ("north", "east"), (15, 11, 30, 22), (15, 11, 30, 22)),
    ],
)
def test_a_feature_and_its_zone(kind, compass, line_or_area, zone):
    feature = Feature(kind, compass)
    assert BOARD.geometry(feature).bounds == line_or_area
    assert BOARD.zone(feature, 3).intersection(BOARD.outline).bounds == zone


def test_a_midline_is_parallel_to_its_edge():
    assert BOARD.geometry(Feature("midline", ("north",))).bounds == (0, 11, 30, 11)


@pytest.mark.parametrize(
    ("board", "long"),
    [
        (BOARD, {"north", "south"}),
        (Board(22, 30), {"east", "west"}),
        (Board(24, 24), {"north", "south"}),
        (Board(24, 24, turned=True), {"east", "west"}),
    ],
)
def test_which_edges_and_halves_are_long(board, long):
    words = {name: {part.word for part in board.family(name)} for name in ("long-edges", "long-halves", "short-edges")}
    assert words["long-edges"] == words["long-halves"] == long
    assert words["short-edges"] == {"north", "south", "east", "west"} - long


def test_the_opposite_of_half_an_edge_is_diagonal():
    assert Feature("edge", ("north", "west")).opposite().name == "the east half of the south edge"


def test_bare_stretches_come_in_order():
    covers = [shapely.box(6, -1, 8, 1), shapely.box(1, -1, 3, 1), shapely.box(3, -1, 4, 1)]
    bare = bare_stretches(shapely.LineString([(0, 0), (10, 0)]), covers)
    assert [stretch.bounds[::2] for stretch in bare] == [(0, 1), (4, 6), (8, 10)]
