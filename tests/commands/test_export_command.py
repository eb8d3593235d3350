from pathlib import Path

import pytest
from exporting import quick, typed
from pypdf import PdfReader

from battlespace.generator import export, save


@pytest.fixture
def raid(run):
    save(quick("cqb-raid", site="row-house"), "raid.yaml")
    return quick("cqb-raid", site="row-house")


def test_floor_in_the_name_gives_a_file_for_each(raid, run):
    assert run("export raid.yaml --to tts -o r{floor}.json").code == 0
    assert set(Path().glob("*.json")) == {Path(f"r{floor}.json") for floor in raid.site.floors}
    assert export("raid.yaml", "tts", "r{floor}.json", floor=1) == [Path("r1.json")]


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("--to uvtt -o r.uvtt", '"r-{floor}.uvtt"'),
        ("--to image -o r.png --floor 7", 'no floor "7"'),
        ("--to uvt -o r.uvtt", 'Did you mean "uvtt"'),
        ("--to tiles -o r.pdf --paper a5", "a3"),
        ("--to image -o r.png --floor 0 --layers zones,lables", 'Did you mean "labels"'),
        ("--to image -o r.png --floor 0 --pixels 9", "from 10 to 400"),
        ("--to tts -o r.json --view spy", "view"),
        ("--to tts -o raid.yaml", "is your setup file"),
        ("--to tts -o nowhere/r.json", "folder does not exist"),
    ],
)
def test_bad_options_write_nothing(words, advice, raid, run):
    before = Path("raid.yaml").read_bytes()
    result = run(f"export raid.yaml {words}")
    assert result.code == 2 and advice in result.err
    assert [path.read_bytes() for path in Path().iterdir()] == [before]


def test_an_illegal_table_needs_force(run):
    typed(Path(), "{id: a1, kind: model, side: attacker, at: [15, 11]}")
    refused = run("export typed.yaml --to tts -o t.json")
    assert refused.code == 1 and "--force" in refused.err and not Path("t.json").exists()
    assert run("export typed.yaml --to tts -o t.json --force").code == 0


def test_only_a_file_that_is_not_an_export_is_backed_up(raid, run):
    Path("save.json").write_text("{}")
    for view in ("public", "hostile"):
        run(f"export raid.yaml --to tts -o save.json --view {view}")
    assert [path.read_text() for path in Path().glob("*.bak")] == ["{}"]


@pytest.mark.parametrize("scenario", ["the-mule", "service-denial", "cqb-raid"])
def test_a_sheet_prints_on_a3(scenario, run):
    save(quick(scenario), "table.yaml")
    assert run("render table.yaml --paper a3 -o sheet.pdf").code == 0
    assert {tuple(sorted(map(round, page.mediabox[2:]))) for page in PdfReader("sheet.pdf").pages} == {(842, 1191)}
