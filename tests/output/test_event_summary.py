from battlespace.output.pages.events import MapFigures, summary, unlike_tables


def tables(*rows):
    return [[MapFigures("Heist", {}, {"Open share": share, "Zone to zone": None}) for share in row] for row in rows]


def test_a_table_over_six_points_from_the_median_is_named():
    assert list(unlike_tables(tables([0.20], [0.19], [0.26]))) == []
    assert list(unlike_tables(tables([0.20], [0.19], [0.27]))) == [
        "Table 3 is more open than the others: in round 1, open share 27% against 20%."
    ]


def test_a_table_is_named_once_by_its_worst_round():
    listing = summary(tables([0.22, 0.10], [0.30, 0.30], [0.30, 0.30]))[0]
    assert listing.rows == [("Table 1 is less open than the others: in round 2, open share 10% against 30%.",)]


def test_of_two_tables_neither_is_the_odd_one():
    assert list(unlike_tables(tables([0.1], [0.5]))) == []


def test_a_table_with_little_terrain_is_named():
    maps = [[MapFigures("Heist", {}, {"Ground covered": share})] for share in (0.25, 0.15, 0.24)]
    assert list(unlike_tables(maps)) == [
        "Table 2 has less terrain than the others: in round 1, ground covered 15% against 24%."
    ]
