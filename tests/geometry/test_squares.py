import shapely

from battlespace.geometry.squares import block, column_name, ground_of, regions, square_name, square_of, squares_in


def test_columns_run_on_past_z():
    assert [column_name(index) for index in (0, 25, 26, 51, 52, 702)] == ["A", "Z", "AA", "AZ", "BA", "AAA"]
    assert square_name((27, 9)) == "AB10"


def test_a_point_on_a_line_is_in_the_square_to_its_north_east():
    assert square_of((2, 3)) == (2, 3) and square_of((-0.5, 2.99)) == (-1, 2)


def test_an_area_has_the_squares_whose_middles_it_holds():
    assert squares_in(shapely.box(0.4, 0, 2.4, 1)) == ((0, 0), (1, 0))
    assert ground_of(block((2, 1), (0, 0))).equals(shapely.box(0, 0, 3, 2))


def test_squares_that_meet_at_a_corner_are_joined_only_with_eight_neighbours():
    ground = {(0, 0), (1, 1), (2, 1)}
    assert regions(ground, 4) == [{(1, 1), (2, 1)}, {(0, 0)}] and regions(ground, 8) == [ground]
