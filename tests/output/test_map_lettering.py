import pytest

from battlespace.output.drawing.canvas import clean_text, shorten_middle, width_of, wrap_text


def test_control_characters_never_reach_the_page():
    assert clean_text("a\x00b\x1b[2J\u202e\nc") == "a?b?[2J? c"


def test_a_length_keeps_its_unit_on_its_line():
    assert wrap_text("within RED (3 in) of it", 1, width_of("within RED (3 i", 1)) == ["within RED", "(3 in) of it"]


def test_a_word_longer_than_a_line_is_cut_and_nothing_is_lost():
    lines = wrap_text("W" * 50, 3, 20)
    assert "".join(lines) == "W" * 50
    assert max(width_of(line, 3) for line in lines) <= 20


def test_long_ids_keep_the_ends_that_tell_them_apart():
    short = shorten_middle("the-edgerunner-with-the-shotgun-12", 2, 20)
    assert short.startswith("the-") and short.endswith("-12") and width_of(short, 2) <= 20


def test_cyrillic_is_measured_by_the_font():
    # In Liberation Sans these are the same shapes as the Latin letters.
    assert width_of("\u0410\u0412\u0415\u041e", 3) == pytest.approx(width_of("ABEO", 3))
