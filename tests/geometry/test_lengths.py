import pytest

from battlespace.geometry.lengths import format_length, in_unit, parse_length, parse_size, split_pair


@pytest.mark.parametrize(
    ("typed", "unit", "inches"),
    [
        *[(7, "in", 7), (2.54, "cm", 1), ("7.5", "in", 7.5), (".5", "in", 0.5), ("-2", "in", -2), ("1e1", "in", 10)],
        *[("1 1/2", "in", 1.5), ("1/16", "in", 0.0625), ('6½"', "cm", 6.5), ("¾ in", "cm", 0.75)],
        *[("254mm", "in", 10), (" 5.08 CM ", "in", 2), ("3 inches", "cm", 3)],
    ],
)
def test_a_length_as_people_type_it(typed, unit, inches):
    assert parse_length(typed, unit) == pytest.approx(inches)


@pytest.mark.parametrize("typed", ["", "red", "1,5", "1/0", "7 yd", "nan", "1e999", float("inf"), 10**400, True, [1]])
def test_what_is_no_length_is_refused(typed):
    with pytest.raises(ValueError, match=r"length|finite"):
        parse_length(typed, "in")


@pytest.mark.parametrize("typed", [0, -1, "0mm"])
def test_a_size_is_above_zero(typed):
    with pytest.raises(ValueError, match="positive"):
        parse_size(typed, "in")


@pytest.mark.parametrize(
    ("typed", "inches"),
    [
        ("30x22", [30, 22]),
        ("254 X 127cm", [100, 50]),
        ("30in x 254mm", [30, 10]),
        ("2½x5.08cm", [2.5 / 2.54, 2]),
    ],
)
def test_a_unit_after_a_pair_serves_both(typed, inches):
    assert [parse_length(part, "in") for part in split_pair(typed)] == pytest.approx(inches)


def test_inches_after_a_pair_serve_both_in_a_file_of_centimetres():
    assert [parse_length(part, "cm") for part in split_pair('30x22"')] == [30, 22]


@pytest.mark.parametrize(
    ("inches", "unit", "text"),
    [
        *[(5.25, "in", "5¼ in"), (0.125, "in", "⅛ in"), (10, "in", "10 in"), (0, "in", "0 in"), (-1e-9, "in", "0 in")],
        *[(6.4685, "in", "6.47 in"), (1, "cm", "2.5 cm"), (100 / 2.54, "cm", "100 cm")],
    ],
)
def test_a_length_as_people_read_it(inches, unit, text):
    assert format_length(inches, unit) == text


def test_a_length_is_told_apart_from_its_limit():
    assert format_length(6.9996, "in", unlike=7) == "6.9996 in"


def test_whole_numbers_are_written_without_a_point():
    assert [repr(in_unit(inches, "cm")) for inches in (50, 1)] == ["127", "2.54"]
