"""Options supply what a file leaves out, and never overrule it."""

import pytest

from battlespace.constraints.errors import BadInput
from battlespace.scenarios.setups.file import read_setup

PIECES = "pieces: [{id: o1, kind: objective, at: [25.4, 12.7]}]\n"


@pytest.fixture
def read(tmp_path):
    def reading(lines, **options):
        (tmp_path / "t.yaml").write_text(lines + PIECES)
        return read_setup(tmp_path / "t.yaml", **options)

    return reading


def test_options_stand_for_the_lines_that_are_left_out(read):
    typed = read("scenario: turf-war\nboard: [44in, 30in]\nunits: cm\n")
    supplied = read("", scenario="Turf War", board="30 x 44 in", units="Centimetres")
    assert (supplied.scenario, supplied.pieces, supplied.units) == (typed.scenario, typed.pieces, "cm")
    assert (supplied.board.width, supplied.board.height, *supplied.pieces[0].at) == pytest.approx((44, 30, 10, 5))


def test_options_that_agree_with_the_file_change_nothing(read):
    lines = "scenario: heist\nboard: [22, 30]\nunits: in\n"
    assert read(lines, scenario="heist", board="30x22", units="inches") == read(lines)


@pytest.mark.parametrize(
    ("lines", "options", "message"),
    [
        ("scenario: heist\n", {"scenario": "recovery"}, "t.yaml:1  this table is for heist, but --scenario says recov"),
        ("scenario: heist\nboard: 30x22\n", {"board": "44x30"}, "t.yaml:2  this board is not the size that --board"),
        ("scenario: heist\nunits: cm\n", {"units": "in"}, "t.yaml:2  this table is in cm, but --units says in"),
        ("scenario: heist\nunits: cm\n", {"board": "76x56"}, "--board: the table is in cm, so give the board its unit"),
        ("scenario: heist\n", {"board": "300x22"}, "--board: each side of a board must be from 1 to 240"),
        ("scenario: heist\n", {"units": "feet"}, '--units: no unit "feet"'),
    ],
)
def test_an_option_that_disagrees_or_is_unclear_is_refused(read, lines, options, message):
    with pytest.raises(BadInput, match=message):
        read(lines, **options)
