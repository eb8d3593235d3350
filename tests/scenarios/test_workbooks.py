"""Workbooks, columns of the user's own, and lengths in feet."""

import shutil
import zipfile
from pathlib import Path

import pytest

from battlespace.generator import BadInput, generate, load
from battlespace.generator.editor.table_file import TableFile
from battlespace.geometry.lengths import parse_board
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.formats.encoding import decode
from battlespace.scenarios.kit_file import find_kit

CASES = Path(__file__).parents[1] / "cases" / "tables"
SHEET = "xl/worksheets/sheet1.xml"


def changed(name, target, part, old, new):
    """Copies a workbook with one change to its XML."""
    with zipfile.ZipFile(CASES / name) as source, zipfile.ZipFile(target, "w", zipfile.ZIP_DEFLATED) as copy:
        assert old in source.read(part)
        for item in source.namelist():
            copy.writestr(item, source.read(item).replace(old, new) if item == part else source.read(item))
    return target


def test_a_table_is_read_from_a_workbook_with_its_row_numbers():
    setup = load(CASES / "table.ods")
    shop = setup.pieces[0]
    assert (shop.name, shop.at, shop.form.size, shop.angle) == ("Café", (22, 6.25), (6, 4), 90)
    assert (setup.measures["yellow"], len(setup.pieces), setup.lines["shop"]) == (7.5, 9, 8)


def test_a_kit_and_a_team_are_read_from_workbooks():
    setup = generate("turf-war", seed=1, effort=0, kit=CASES / "kit.xlsx", teams=[CASES / "team.xlsx"] * 2)
    assert [entry["count"] for entry in setup.options["kit"]["pieces"]] == [1, 1, 2, 4, 6]
    team = setup.options["teams"][0]
    assert (team["name"], team["street_cred"], team["models"][0]["base"]) == ("Zoners", 3, "32mm")


def test_a_workbook_is_never_written_over(run):
    shutil.copy(CASES / "table.ods", "table.ods")
    assert run("fix table.ods -o table.ods").code == 2
    file = TableFile(Path("table.ods"))
    file.write(file.saved)
    assert [piece.id for piece in load("table.yaml").pieces] == [piece.id for piece in load("table.ods").pieces]
    assert Path("table.ods").read_bytes() == (CASES / "table.ods").read_bytes()


FAR_CELL = b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row></sheetData>'
FAR_ROWS = b'<table:table-row table:number-rows-repeated="1000000"><table:table-cell office:value-type="float" '
FAR_ROWS += b'office:value="1" table:number-columns-repeated="99"/></table:table-row></table:table>'


@pytest.mark.parametrize(
    ("name", "part", "old", "new", "cause"),
    [
        ("kit.xlsx", SHEET, b"</sheetData>", FAR_CELL, "limit of 2,000,000 cells"),
        ("table.ods", "content.xml", b"</table:table>", FAR_ROWS, "limit of 2,000,000 cells"),
        ("kit.xlsx", SHEET, b"</sheetData>", b" " * 20_000_000 + b"</sheetData>", "limit of 20 MB"),
        ("kit.xlsx", SHEET, b"</sheetData>", b"</shee", "may be damaged"),
    ],
    ids=["far cell", "far rows", "unpacks", "damaged"],
)
def test_a_workbook_past_a_limit_is_refused(tmp_path, name, part, old, new, cause):
    with pytest.raises(BadInput, match=cause):
        load(changed(name, tmp_path / name, part, old, new))


def check_with_column(run, heading):
    rows = f"scenario,quarter-mile\nid,kind,side,x,y,{heading}\nd1,model,defender,2,8,Ann\na1,model,attacker,24,2,\n"
    Path("t.csv").write_text(rows)
    return run("check t.csv")


@pytest.mark.parametrize("heading", ["Remarks", "Painted by", "Owner", "Shelf", "Box no.", "Price"])
def test_a_column_of_the_users_own_is_passed_over_with_a_note(run, heading):
    result = check_with_column(run, heading)
    assert (result.code, result.err) == (0, f't.csv:2  note  the column "{heading}" is passed over.\n')


@pytest.mark.parametrize(
    ("heading", "meant"),
    [
        ("Agnle", "angle"),
        ("Diamter", "diameter"),
        ("Tegs", "tags"),
        ("Width (approx)", "width"),
        ("Reserve?", "reserve"),
    ],
)
def test_a_near_miss_of_a_real_column_is_refused(run, heading, meant):
    result = check_with_column(run, heading)
    assert result.code == 2
    assert f'Did you mean "{meant}"?' in result.err


@pytest.mark.parametrize(
    "text", ["3ft x 2ft", "3 x 2 ft", "3' x 2'", "3 feet by 2 feet", "36 by 24", "36BY24", "2ft 12in x 1' 12\""]
)
def test_two_lengths_may_be_in_feet_and_parted_by_a_word(text):
    assert parse_board(text, "in") == (36, 24)


def test_feet_and_inches_add_up():
    assert parse_board("3ft 8 x 2ft 6in", "cm") == parse_board("44 x 30''", "cm") == (44, 30)
    assert parse_board("3 x 2ft 6in", "in") == (36, 30)


def test_a_cover_sheet_is_passed_over(caplog):
    game = load_game("combat-zone")
    assert len(find_kit(CASES / "kit-after-a-cover.xlsx", game, game.lengths).pieces) == 14
    assert "only the sheet" in caplog.text


@pytest.mark.parametrize(
    "name", ["Zoners \N{GRINNING FACE}\N{ROCKET}", "\uff21\uff22", "Nu\xeb B\xf6l\xf4-Ga\xe7t\xe9t\xee"]
)
def test_utf_8_is_never_taken_for_another_encoding(name):
    assert decode(f"name: {name}\n".encode()) == f"name: {name}\n"


@pytest.mark.parametrize(("name", "encoding"), [("6½", "cp1252"), ("£5", "cp1252"), ("Жук", "utf-8"), ("★", "utf-8")])
def test_one_odd_letter_in_a_file_is_read_as_it_was_saved(name, encoding):
    text = f"kind,name,size,count\nbuilding,{name},6x4,1\ncontainer,,5x2.5,3\n"
    assert decode(text.encode(encoding)) == text
