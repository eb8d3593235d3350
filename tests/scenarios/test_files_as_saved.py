"""Kits and teams as people save them: in code pages, with a card's words, and with a spreadsheet's faults."""

import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

from battlespace.generator import BadInput, load
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.formats.document import read_text
from battlespace.scenarios.formats.encoding import notes_to
from battlespace.scenarios.kit_file import find_kit
from battlespace.scenarios.setups.update import update_setup_file
from battlespace.scenarios.team_file import read_team

CASES = Path(__file__).parents[1] / "cases" / "input"
GAME = load_game("combat-zone")
CODE_PAGES = [
    ("team-oscar-1252.csv", "cp1252", "Óscar"),
    ("team-polish-1250.csv", "cp1250", "Łukasz"),
    ("team-sjis.csv", "cp932", "田中"),
    ("kit-1251.csv", "cp1251", "Башня"),
]


def kit(path):
    return find_kit(path, GAME, GAME.lengths).pieces


def team(path):
    return read_team(path, GAME, GAME.lengths).models


def first(path):
    return (kit if path.name.startswith("kit") else team)(path)[0]


@pytest.fixture
def notes():
    with notes_to((seen := []).append):
        yield seen


@pytest.fixture
def file(tmp_path):
    def written(name, text):
        (tmp_path / name).write_bytes(text.encode() if isinstance(text, str) else text)
        return tmp_path / name

    return written


@pytest.mark.parametrize(("name", "code_page", "word"), CODE_PAGES)
def test_a_file_is_read_rightly_on_the_computer_that_saved_it(monkeypatch, notes, name, code_page, word):
    monkeypatch.setattr("locale.getencoding", lambda: code_page)
    assert first(CASES / name).name == word
    (note,) = notes
    assert f"{name}:2" in note and f'Windows-{code_page[2:]}: "{word}"' in note and "CSV UTF-8" in note


@pytest.mark.parametrize("own", ["UTF-8", "cp65001", "cp1252", "cp1251"])
@pytest.mark.parametrize("name", [name for name, _, _ in CODE_PAGES])
def test_any_computer_shows_the_word_as_it_was_read(monkeypatch, notes, name, own):
    monkeypatch.setattr("locale.getencoding", lambda: own)
    word = first(CASES / name).name
    assert len(notes) == 1 and f'"{word}"' in notes[0]


def test_a_file_that_the_computers_code_page_cannot_hold_is_refused(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "cp936")
    with pytest.raises(BadInput, match=r"in Unicode or Windows-936\. Save it as plain text \(UTF-8\)"):
        kit(CASES / "kit-1251.csv")


@pytest.mark.parametrize(("word", "encoding"), [("Søren", "cp1252"), ("Iñigo", "cp1252"), ("田中", "cp932")])
def test_a_computer_with_no_code_page_reads_the_commonest(monkeypatch, file, word, encoding):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    assert first(file("team.csv", f"Name,Rank,EB\r\n{word},Leader,20\r\n".encode(encoding))).name == word


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32"])
def test_unicode_gets_no_note(notes, file, encoding):
    assert first(file("team.csv", "Name,Rank,EB\nŁukasz,Leader,20\n".encode(encoding))).name == "Łukasz"
    assert not notes


def test_a_column_with_no_unit_has_that_of_the_others(file):
    assert first(CASES / "kit-mm.csv").height == pytest.approx(60 / 25.4, abs=1e-4)
    mixed = "Kind,Length (mm),Width (cm),Height\nbuilding,150,10,"
    assert first(file("kit.csv", f"{mixed}3in")).height == 3
    with pytest.raises(BadInput, match="Height names no unit, and the other columns are in cm and mm"):
        kit(file("kit.csv", f"{mixed}60"))
    assert first(file("kit.csv", "Kind,Size,Height (mm)\nbuilding,6x4,127")).form.size == (6, 4)
    assert first(file("kit.csv", "Kind,Diameter (mm),Height\nbuilding,127,50.8")).height == pytest.approx(2)


def test_a_table_shares_a_unit_among_like_columns_only_and_is_written_back_in_it(file):
    rows = "scenario,heist\nid,kind,x,y,size (mm),height,diameter\nb1,building,9,8,127x127,50.8,\no1,objective,2,2,,,1"
    before = load(path := file("t.csv", rows))
    building, token = before.pieces
    assert (building.at, building.height, token.form.diameter) == ((9, 8), pytest.approx(2), 1)
    after = replace(before, pieces=(replace(building, height=5), token))
    assert b"127x127,127," in update_setup_file(path, before, after, path)


def test_the_third_length_of_a_size_is_the_height(file):
    for path in CASES / "kit-three-lengths.csv", file("kit.yaml", "pieces: [{kind: ruin, Size: 15.24x10.16x7.62cm}]"):
        assert (*first(path).form.size, first(path).height) == pytest.approx((6, 4, 3))
    assert first(file("kit.csv", "Kind,Size (mm)\nbuilding,254 x 127 x 50.8")).height == pytest.approx(2)
    with pytest.raises(BadInput, match="ends in a height, and there is another"):
        kit(file("kit.csv", "Kind,Size,Height\nbuilding,6 x 4 x 3,5"))


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("kit-empty-width.csv", ":2  Width is empty"),
        ("team-error-cell.xlsx", ":2  base: cell D2 holds the error #DIV/0!"),
        ("team-oval-base.yaml", ":3  base: bases are round.*longer length"),
        ("team-roster.ros", "not a kind of file that Battlespace reads. Use YAML, JSON, CSV, .xlsx or .ods"),
    ],
)
def test_a_refusal_names_the_cause(name, cause):
    with pytest.raises(BadInput, match=cause):
        first(CASES / name)


def test_a_cards_words_are_understood(file):
    _, stitch, buzz, *_ = team(CASES / "team-card-words.csv")
    assert (stitch.tags, dict(stitch.skills)["med"], buzz.tags) == (("specialist",), 2, ("drone",))
    assert first(file("team.yaml", "models: [{name: Doc, skills: {Medical: 3}}]")).skills == (("med", 3),)


@pytest.mark.parametrize("rank", ["Leeder", "Gonks", "Gang Leader", "3"])
def test_a_near_miss_of_a_rank_is_refused(file, rank):
    with pytest.raises(BadInput, match="no rank"):
        team(file("team.csv", f"Name,Rank\nBob,{rank}"))


@pytest.mark.parametrize(("cell", "cost"), [("5E+00", 5), ("2.50E+01", 25), ("\uff13\uff10", 30)])
def test_a_cost_is_read_in_any_form_of_a_whole_number(file, cell, cost):
    assert first(file("team.csv", f"Name,EB\nBob,{cell}")).eb == cost
    with pytest.raises(BadInput, match="whole number"):
        team(file("team.csv", "Name,EB\nBob,2.55E+01"))


def test_a_full_stop_is_no_part_of_a_word(file):
    assert first(file("team.csv", "Name,Rank,Keywords\nRex,Gonk.,Zoner; Animal.")).tags == ("gonk", "zoner", "animal")


def test_an_unknown_word_with_a_size_is_solid_terrain(file, notes):
    obelisk, _ = kit(file("kit.csv", "Kind,Size,Height\nblack obelisk,3x3,4\ncar,4x2,1"))
    assert (obelisk.is_a("solid"), obelisk.form.size, obelisk.height) == (True, (3, 3), 4)
    assert len(notes) == 1 and '"black obelisk"' in notes[0] and '"car"' not in notes[0]


def test_an_unknown_word_is_refused_with_no_size_or_as_a_near_miss(file):
    with pytest.raises(BadInput) as refusal:
        kit(file("kit.csv", "Kind,Size\ncontaner,5x2\nzeppelin,\nobelisk,\nmodel,1x1"))
    assert 'Did you mean "container"' in str(refusal.value) and str(refusal.value).count("no piece kind") == 4
    assert str(refusal.value).count("Give its size") == 1


def test_item_is_the_name_only_where_there_is_no_other(file):
    assert first(file("kit.csv", "Item,Kind,Name\n1,building,Shop")).name == "Shop"


def workbook(target, name, part, start, end, xml):
    """Copies a workbook with other XML from `start` up to `end`."""
    with zipfile.ZipFile(CASES.parent / name) as source, zipfile.ZipFile(target, "w") as copy:
        for item in source.namelist():
            text = source.read(item).decode()
            copy.writestr(item, text[: text.index(start)] + xml + text[text.index(end) :] if item == part else text)
    return target


def xlsx(folder, rows, merged=()):
    def cell(place, text):
        return f'<c r="{place}">{text}</c>' if "<" in text else f'<c r="{place}" t="str"><v>{text}</v></c>'

    cells = (
        "".join(cell(f"{letter}{n}", text) for letter, text in zip("ABCD", row.split(","), strict=False) if text)
        for n, row in enumerate(rows, 1)
    )
    xml = "".join(f'<row r="{n}">{row}</row>' for n, row in enumerate(cells, 1))
    ranges = "".join(f'<mergeCell ref="{cells}"/>' for cells in merged)
    xml = f"<sheetData>{xml}</sheetData><mergeCells>{ranges}</mergeCells>"
    part = "xl/worksheets/sheet1.xml"
    return workbook(folder / "t.xlsx", "input/team-error-cell.xlsx", part, "<sheetData>", "</worksheet>", xml)


def ods(folder, rows):
    def cell(text):
        plain = f'office:value-type="string"><text:p>{text}</text:p>'
        return f"<table:table-cell {text if '>' in text else plain}</table:table-cell>"

    xml = "".join(f"<table:table-row>{''.join(map(cell, row.split(',')))}</table:table-row>" for row in rows)
    return workbook(folder / "t.ods", "tables/table.ods", "content.xml", "<table:table-row>", "</table:table>", xml)


def test_a_formula_with_no_saved_value_is_refused_by_cell(tmp_path):
    for path in (
        xlsx(tmp_path, ["Name,EB,Base", "Bob,5,<f>30+2</f><v></v>"]),
        ods(tmp_path, ["Name,EB,Base", 'Bob,5,table:formula="of:=30+2">']),
    ):
        with pytest.raises(BadInput, match="cell C2 holds a formula with no saved value"):
            team(path)
    (bob,) = team(xlsx(tmp_path, ["Name,EB,Notes", "Bob,<f>2+3</f><v>5</v>,<f>1/0</f>", "Total,<f>SUM(B2)</f>"]))
    assert bob.eb == 5


def test_an_error_is_refused_in_opendocument_too(tmp_path):
    space = 'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    cell = (
        f'{space} office:value-type="string" office:string-value="" calcext:value-type="error"><text:p>#REF!</text:p>'
    )
    with pytest.raises(BadInput, match="cell B2 holds the error #REF!"):
        team(ods(tmp_path, ["Name,EB", f"Bob,{cell}"]))


def test_a_merged_cell_fills_its_range(tmp_path):
    rows = ["Team,Zoners", "Name,Rank,Melee,Tech", "Al,Gonk,2,", "Bo,,1,0", "Total"]
    al, bo = team(path := xlsx(tmp_path, rows, ["B1:D1", "B3:B4", "C3:D3", "A5:C5"]))
    assert (bo.tags, dict(al.skills)) == (("gonk",), {"melee": 2, "tech": 2})
    assert read_text(path).count("Zoners") == 1
    spanned = 'table:number-rows-spanned="2" office:value-type="string"><text:p>Gonk</text:p>'
    assert [m.tags for m in team(ods(tmp_path, ["Name,Rank", f"Al,{spanned}", "Bo", "Cy"]))] == [("gonk",)] * 2 + [()]
