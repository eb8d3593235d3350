"""A spreadsheet that is written back changes only in the cells that must change."""

import re
from pathlib import Path

import pytest
from scenes import setup_of

from battlespace.scenarios.setups.file import read_setup, setup_data
from battlespace.scenarios.setups.update import update_setup_file

CSV = (Path(__file__).parent / "samples" / "table.csv").read_text(encoding="utf-8").replace("○", "o")
HEAD = "Friday\nscenario,heist\n"


@pytest.fixture
def rewrite(tmp_path):
    def rewriting(text, changes, encoding="utf-8", keys=None, **options):
        """`changes` has the new keys of each piece by its id, or None to remove it."""
        (path := tmp_path / "t.csv").write_bytes(text.encode(encoding))
        data = setup_data(before := read_setup(path, **options))
        pieces = {piece["id"]: piece for piece in data["pieces"]}
        pieces |= {name: new and {"id": name, **pieces.get(name, {}), **new} for name, new in changes.items()}
        after = setup_of(data | {"pieces": list(filter(None, pieces.values()))} | (keys or {}))
        return update_setup_file(path, before, after, path).decode(encoding)

    return rewriting


@pytest.mark.parametrize(
    ("separator", "mark", "end", "encoding"),
    [
        (",", ".", "\n", "utf-8"),
        (";", ",", "\r\n", "cp1252"),
        ("\t", ",", "\r\n", "utf-16"),
        (" , ", ".", "\r", "utf-8"),
    ],
)
def test_only_the_moved_figure_changes(rewrite, separator, mark, end, encoding):
    def saved(text):
        return re.sub(r"(?<=\d)\.", mark, text.replace(",", separator)).replace("\n", end)

    written = rewrite(saved(CSV), {"shop": {"at": [21.75, 6.25]}}, encoding)
    assert written == saved(CSV.replace("22,6.25", "21.75,6.25"))


def test_a_piece_that_slides_keeps_its_tape_columns(rewrite):
    # It was at [8.75, 16.75], and goes 1 east and a half south.
    assert rewrite(CSV, {"c1": {"at": [9.75, 16.25]}}) == CSV.replace("6 1/4,4,", "7.25,4.5,")


def test_a_piece_that_turns_gets_the_columns_that_it_needs(rewrite):
    text = HEAD + 'id,kind,west,north,notes\nc1,container,1,2,"red,\nrusty"\no1,objective,3,4,\n'
    assert rewrite(text, {"c1": {"at": [5, 6], "angle": 22.5}}) == (
        HEAD + 'id,kind,west,north,notes,x,y,angle\nc1,container,,,"red,\nrusty",5,6,22.5\no1,objective,3,4,,,,\n'
    )


def test_what_tape_words_said_of_a_piece_outlasts_its_move(rewrite):
    text = HEAD + 'id,kind,tape\no1,objective,"W 3 S 4, value 2"'
    assert rewrite(text, {"o1": {"at": [5, 6]}}) == HEAD + "id,kind,tape,x,y,value\no1,objective,,5,6,2"


def test_a_length_keeps_the_unit_of_its_cell_or_heading(rewrite):
    text = HEAD + "units,in\nid,kind,x (cm),y\no1,objective,2.54,10 mm\n"
    assert rewrite(text, {"o1": {"at": [2, 1]}}) == text.replace("2.54,10 mm", "5.08,25.4 mm")


def test_pieces_and_keys_come_and_go(rewrite):
    text = "Friday\nScenario: heist,Board:,30,22\nyellow,7\nid,kind,x,y,notes\no1,objective,1,2,a\no2,objective,3,4,b\n"
    changes = {"o1": None, "o3": {"kind": "objective", "at": [5, 6], "diameter": 2}}
    assert rewrite(text + "Total\n", changes, keys={"board": [44, 30], "measures": {"red": 2.5}}) == (
        "Friday\nScenario: heist,Board:,44 x 30,\nred,2.5\nid,kind,x,y,notes,diameter\n"
        "o2,objective,3,4,b,\no3,objective,5,6,,2\nTotal\n"
    )


def test_what_options_supplied_is_written_in(rewrite):
    written = rewrite("id,kind,x,y\no1,objective,1,2\n", {"o1": {"at": [1, 3]}}, scenario="heist", board="44x30")
    assert written == "scenario,heist\nboard,44 x 30\nunits,in\nid,kind,x,y\no1,objective,1,3\n"


def test_short_rows_are_filled_out_where_the_new_numbers_would_be_in_doubt(rewrite):
    text = HEAD + "id,kind,x,y,value,notes\no1,objective,1,2,3\n"
    assert rewrite(text, {"o1": {"at": [1, 5]}}) == text.replace("1,2,3", "1,5,3,")
