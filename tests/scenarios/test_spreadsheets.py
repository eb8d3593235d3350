"""Tables and kits as CSV and TSV, and the ordinary variations of every format."""

import json
import re
from pathlib import Path

import pytest
from scenes import ROOT, TABLES, setup_of, typed

from battlespace.constraints.errors import BadInput
from battlespace.generator.api import load
from battlespace.scenarios.catalogue import built_in_document, load_game
from battlespace.scenarios.formats.document import read_document
from battlespace.scenarios.kit_file import find_kit, kit_data
from battlespace.scenarios.setups.file import read_setup, setup_data
from battlespace.scenarios.spreadsheet.pieces import team_document
from battlespace.scenarios.spreadsheet.write import kit_spreadsheet, setup_spreadsheet

SAMPLES = Path(__file__).parent / "samples"
CSV, YAML, KIT = ((SAMPLES / name).read_text(encoding="utf-8") for name in ("table.csv", "table.yaml", "kit.csv"))
JSON = json.dumps(read_document(SAMPLES / "table.yaml").data, indent=1, ensure_ascii=False)
TEXTS = {"t.csv": CSV, "t.tsv": CSV.replace(",", "\t"), "t.yaml": YAML, "t.json": JSON}
HEAD = "scenario,heist\nid,kind,x,y"


def kit_in(path):
    game = load_game("combat-zone")
    return find_kit(path, game, game.lengths)


def european(text):
    return re.sub(r"(\d)\.(\d)", r"\1,\2", text.replace(",", ";"))


@pytest.fixture
def saved(tmp_path):
    def saving(text, name="t.csv", encoding="utf-8"):
        (tmp_path / name).write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return tmp_path / name

    return saving


@pytest.fixture(scope="module")
def clean():
    return setup_data(read_setup(SAMPLES / "table.yaml"))


def test_a_sheet_gives_its_pieces_with_their_lines():
    setup = read_setup(SAMPLES / "table.csv")
    shop, container, *_ = setup.pieces
    assert (shop.name, shop.at, shop.form.size, shop.angle) == ("Café", (22, 6.25), (6, 4), 90)
    assert container.at == (6.25 + 5 / 2, 22 - 4 - 2.5 / 2)
    assert (setup.measures, setup.lines["shop"], setup.lines["d2"]) == ({"yellow": 7.5}, 8, 16)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "cp1252"])
@pytest.mark.parametrize("name", TEXTS)
def test_every_format_in_every_encoding_gives_the_same_table(saved, clean, name, encoding):
    text = TEXTS[name].replace("○", "o").replace("\n", "\r\n\r\n")
    assert setup_data(read_setup(saved(text, name, encoding))) == clean


@pytest.mark.parametrize(
    ("plain", "varied"),
    [
        *[("frame-up", "Frame Up"), ("attacker", "ATTACKER"), ("building", "Building"), ("leader", "Leader")],
        *[("kind", "KIND"), ("on_top_of", "On top of"), ("carried by", "Carried-By"), ("scenario", "Scenario")],
        *[("6 1/4", "6¼"), ("6 1/4", "6-1/4"), ("6 1/4", "15.875cm"), ("6 1/4", "158.75 mm"), ("32mm", "3.2 CM")],
        *[("6 1/4", "6.25″"), ("6 1/4", "6\N{NO-BREAK SPACE}1\N{FRACTION SLASH}4 in."), ("6 1/4", "6.25''")],
    ],
)
def test_other_spellings_give_the_same_table(saved, clean, plain, varied):
    texts = {name: text for name, text in TEXTS.items() if plain in text}
    assert texts
    for name, text in texts.items():
        assert setup_data(read_setup(saved(text.replace(plain, varied), name))) == clean


@pytest.mark.parametrize(
    "text",
    [
        european(CSV),
        "```csv\n" + CSV.replace("é", "e\N{COMBINING ACUTE ACCENT}").replace("model", "\uff4dodel") + "```\n",
        "sep=;\n" + european(CSV).replace("30 x 22", "30;22"),
        european(CSV).replace(";", "\t"),
        CSV.replace(",", " , ").replace("\n", ",,\n,,,\n"),
        CSV.replace("6.25", '"6,25"').replace(",1.5,", ',"1 1/2""",').replace(",yes,", ",TRUE,"),
        CSV.replace("scenario,frame-up\nboard,30 x 22", "Scenario: Frame Up,Board size (in):,30,22"),
        "# Exported: 2026-01-02\nTable 3, by the window\nDate,Friday\n" + CSV + "Total,,,,,55,33\n# The end\n",
        CSV.replace("id,kind", "ID,Type").replace(",x,y,", ",X (in),Y [in],").replace("shop,,,,,", "shop,no,-,n/a,,"),
        CSV.replace(",x,y,", ",at,notes,")
        .replace("22,6.25", '"22, 6.25",')
        .replace("14.5,11", '"14.5,11",')
        .replace("16.125,11", "16.125 11,")
        .replace("3,1.5", "3 x 1 1/2,")
        .replace("22,5", '"[22, 5]",'),
    ],
)
def test_other_ways_of_laying_out_a_sheet(saved, clean, text):
    assert setup_data(read_setup(saved(text))) == clean


def test_a_txt_file_is_told_by_what_it_holds(saved, clean):
    for text in (TEXTS["t.tsv"], YAML, JSON):
        assert setup_data(read_setup(saved(text, "t.txt"))) == clean


def test_the_scenario_and_board_may_be_options_or_columns(saved):
    by_options = read_setup(saved("id,kind,x,y\no1,objective,1,2\n"), scenario="Turf War", board="44x30")
    by_columns = read_setup(saved("scenario,board,id,kind,x,y\nturf-war,44x30,o1,objective,1,2\n"))
    assert by_options == by_columns
    assert (by_options.scenario.id, by_options.board.width) == ("turf-war", 44)


def test_centimetres_in_the_headings_are_those_of_the_table(saved):
    setup = read_setup(saved("scenario,heist\nboard,127x76.2\nid,kind,x (cm),y (cm)\no1,objective,25.4,1in\n"))
    assert (setup.units, setup.board.width, *setup.pieces[0].at) == ("cm", *map(pytest.approx, (50, 10, 1)))


@pytest.mark.parametrize("text", [f'{HEAD}\no1,objective,"1,250","2,5"', european(HEAD) + "\no1;objective;1,250;2"])
def test_a_sheet_with_decimal_commas_settles_three_decimals(saved, text):
    assert read_setup(saved(text)).pieces[0].at[0] == 1.25


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (f'{HEAD}\no1,objective,"1,250",2', 3, "x: 1,250 could be a decimal or thousands. Type 1.25 or 1250"),
        (f"{european(HEAD)}\no1;objective;1.125;2,5", 3, "Type 1,1250 or 1125"),
        *[(f"{HEAD}\no1,objective,{day},2", 3, "date") for day in ("02-Jan", "Jan-02", "1/2/2026", "01/02", "46024")],
        (f"{HEAD}\no1,objective,1,5,2", 3, "under no heading"),
        (f"{HEAD},angle\nc1,container,14,5,11,", 3, "x: 14,5 could be one number"),
        (f"{HEAD},angle,notes\nc1,container,14,11,25", 3, "Type 11.25"),
        (f"{HEAD},notes\no1,objective,1,2\no2,objective,14,5,11", 4, "Type 14.5"),
        (f"{HEAD},size,angle\nc1,container,1,2,6 x 2,5,", 3, "size: 2,5"),
        (f"units,cm\n{HEAD},value,notes\no1,objective,35,6,28", 4, "Type 35.6"),
        (f"{HEAD}\no1,objective,61/2,2", 3, "may lack a space"),
        (f"{HEAD},tape\no1,objective,,,West-6 North-4", 3, "not understood"),
        ("board,30 x 22\nscenario,heist\nid,kind,x (cm),y (cm)", 1, "looks like inches"),
        (f"Long range,7.5\n{HEAD}", 1, 'no key "Long range"'),
        (f"Colour: 7\n{HEAD}", 1, 'no key "Colour"'),
        (f"Yellow 7.5\n{HEAD}", 1, "a measure?"),
        (f"{HEAD}\no1,objective,#REF!,2", 3, "cell C3 holds the error #REF!"),
        (f"{HEAD}\n\no1,objective,1", 4, "y is empty"),
        (f"{HEAD},at\no1,objective,1,2,1 2", 3, "both at and x"),
        (f"{HEAD},length,width,depth\nb1,building,1,2,6,4,3", 3, "just two of"),
        (f"{HEAD},angel\no1,objective,1,2", 2, 'Did you mean "angle"?'),
        (f"{HEAD},type\n", 2, "two columns"),
        (f"{HEAD},size\nb1,building,1,2,[6", 3, "not valid YAML"),
        (f"{HEAD},west\no1,objective,,,4", 3, "one from north or south"),
        (f"{HEAD}\no1,objektive,1,2", 3, 'Did you mean "objective"?'),
        (f"{HEAD},board\no1,objective,1,2,30x22\no2,objective,1,2,44x30", 4, "differs"),
        (f"scenario,recovery\n{HEAD}", 2, "differs"),
        (f"Bord: 44x30\n{HEAD}", 1, 'Did you mean "board"?'),
        ("bord,44x30," + HEAD, 1, 'Did you mean "board"?'),
        (f"colour,red\n{HEAD}", 1, 'no key "colour"'),
        (f"On our 44 x 30 mat\n{HEAD}", 1, "may give the board"),
        (f"All lengths in cm\n{HEAD}", 1, "may give the units"),
        (HEAD.replace("scenario", "senario"), 1, "the scenario?"),
        ("scenario,heist\nkind,x,y", 2, '"id" is missing'),
    ],
)
def test_what_is_unclear_is_refused_with_its_row(saved, text, line, cause):
    with pytest.raises(BadInput, match=f"t.csv:{line} ") as refusal:
        read_setup(saved(text))
    assert cause in str(refusal.value)


@pytest.mark.parametrize("cells", ["14,5,15,", "14, 5,15", "14,5,90", "14,5", "14,5,15\nc2,container,1.5,2"])
def test_two_whole_numbers_are_not_taken_for_a_decimal(saved, cells):
    assert read_setup(saved(f"{HEAD},angle,notes\nc1,container,{cells}")).pieces[0].at == (14, 5)


def test_a_name_does_not_swallow_the_key_beside_it(saved):
    setup = read_setup(saved(f"Winter Open,2026\ntitle,Friday,units,cm\n{HEAD}"))
    assert (setup.title, setup.units) == ("Friday", "cm")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        *[(row, "no key") for row in ("Teem,Zoners", "Taem: Zoners", "Cred: 3", "Team,Zoners,Max EB,100")],
        ("name,base,influence\nBoss,28,5,", "base: 28,5 could be one number"),
    ],
)
def test_a_team_sheet_passes_over_no_key_and_splits_no_decimal(row, cause):
    with pytest.raises(BadInput, match=cause):
        team_document(row if "Boss" in row else f"{row}\nname,eb\nBoss,5", "t.csv", {"influence": "influence"})


def test_a_team_sheet_may_have_a_title_and_a_name():
    text = "sep=,\nMy list, for Friday\nPlayer: Sam\nName,Zoners\nname,eb\nBoss,5"
    assert team_document(text, "t.csv", {}).data["name"] == "Zoners"


@pytest.mark.parametrize(("side", "limit"), [(3000, "2,000 squares"), (300, "240 squares")])
def test_a_board_of_squares_has_its_limits_in_squares(side, limit):
    with pytest.raises(BadInput, match=limit):
        setup_of({"scenario": "service-denial", "board": [side, 10], "pieces": []})


def test_a_sheet_with_no_scenario_names_the_option(saved):
    with pytest.raises(BadInput, match="give --scenario"):
        read_setup(saved("id,kind,x,y\n"))


@pytest.mark.parametrize(("value", "cause"), [('"1,250"', "decimals or thousands"), ("2026-01-02", "It is a date")])
def test_an_unclear_length_in_yaml_names_its_cause(saved, value, cause):
    with pytest.raises(BadInput, match=f"t.yaml:6 .*{cause}"):
        read_setup(saved(YAML.replace("6.25", value), "t.yaml"))


@pytest.mark.parametrize("text", [KIT, european(KIT), KIT.replace("0 0 | 6 0 | 3 4.5", '"(0,0) (6,0) (3, 4.5)"')])
def test_a_kit_is_the_same_as_a_sheet(saved, text):
    assert kit_in(saved(text)) == kit_in(SAMPLES / "kit.yaml")


def test_a_table_is_no_kit():
    with pytest.raises(BadInput, match=r"table.csv:2  this is a table, not a kit"):
        kit_in(SAMPLES / "table.csv")


@pytest.mark.parametrize("name", ["out.csv", "out.tsv"])
def test_what_is_written_is_read_back(saved, name):
    kit = kit_in(SAMPLES / "kit.yaml")
    assert kit_in(saved(kit_spreadsheet(kit_data(kit, "in"), Path(name)), name)) == kit
    more = {"notes": ["Dawn, then: dusk", "board"], "title": "Round 1", "seed": 7, "units": "cm", "zones_only": True}
    more |= {"options": {"kit": kit.recorded}, "scenario": built_in_document("scenarios", "the-mule").data}
    for setup in (read_setup(TABLES / "tick-tick-boom.yaml"), setup_of(typed("the-mule") | more)):
        assert setup_data(read_setup(saved(setup_spreadsheet(setup, Path(name)), name))) == setup_data(setup)


@pytest.mark.parametrize("text", ["=1+1", "+x", "-", "@A1", "'a", "# 1", "[a]", "none", "Total", "1.0", "007", 'a,"b'])
def test_text_stays_text_in_a_sheet(saved, text):
    below = {"id": text, "kind": "building", "name": text, "value": text, "at": [-1.5, 5]}
    above = {"id": "o", "kind": "objective", "at": [5, 5], "on_top_of": text}
    setup = setup_of({"scenario": "heist", "title": text, "notes": [text], "pieces": [below, above]})
    written = setup_spreadsheet(setup, Path("t.csv"))
    assert read_setup(saved(written)) == setup
    assert not re.search(rb'(^|,)"?([=+@]|-[^1])', written, re.MULTILINE)


def test_what_no_cell_can_hold_is_refused():
    setup = setup_of({"scenario": "heist", "options": {"keep": ["a" * 400] * 90}, "pieces": []})
    with pytest.raises(BadInput, match="cannot hold options: a cell has at most 32,767"):
        setup_spreadsheet(setup, Path("t.csv"))


def test_a_sheet_in_windows_cyrillic_keeps_its_names(monkeypatch):
    monkeypatch.setattr("locale.getencoding", lambda: "UTF-8")
    setup = load(ROOT / "tests/cases/cyrillic-1251.csv")
    assert [piece.name for piece in setup.pieces if piece.name] == ["Красный склад", "Снайпер"]
