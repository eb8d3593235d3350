"""Letters that our font lacks come from the computer's fonts, or get a note."""

from pathlib import Path

import pytest
import typst
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from battlespace.output.pages import pdf

CASES = Path(__file__).parents[1] / "cases" / "input"
COMMAND = "generate turf-war --effort 0 --seed 1 --kit none -o t.pdf"


@pytest.fixture
def asked(tmp_path, monkeypatch):
    """Stands in a computer whose one font has 田 and 中, and lists whether each sheet asked for its fonts."""
    pen, builder = TTGlyphPen(None), FontBuilder(1000)
    builder.setupGlyphOrder(names := [".notdef", "field", "middle"])
    builder.setupCharacterMap({ord("田"): "field", ord("中"): "middle"})
    builder.setupGlyf({name: pen.glyph() for name in names})
    builder.setupHorizontalMetrics(dict.fromkeys(names, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"familyName": "Tanaka", "styleName": "Regular", "psName": "Tanaka"})
    builder.setupOS2()
    builder.setupPost()
    builder.save(tmp_path / "tanaka.ttf")
    calls = []

    def fonts(with_system):
        calls.append(with_system)
        return typst.Fonts(False, False, [pdf.FONT_FOLDER, *([tmp_path] if with_system else [])])

    monkeypatch.setattr(pdf, "_fonts", fonts)
    monkeypatch.setattr(pdf, "_has_font", pdf._has_font.__wrapped__)
    return calls


def test_a_name_prints_in_the_computers_font(run, asked):
    Path("team.csv").write_text("Name,Rank,EB\n田中,Leader,20", encoding="utf-8")
    result = run(COMMAND, "--team", "team.csv", "--team", CASES / "plain.csv")
    assert b"+Tanaka" in Path("t.pdf").read_bytes() and "font" not in result.err


def test_a_letter_that_no_font_has_gets_a_note(run, asked):
    result = run(COMMAND, "--team", CASES / "cjk.csv", "--team", CASES / "plain.csv")
    assert result.code == 0 and "has no font for ح (U+062D)" in result.err
    assert pdf.word_missing_fonts("田中 Zoë ⅛\n") == ""


def test_a_sheet_in_our_own_letters_does_not_depend_on_the_computer(run, asked):
    assert run(COMMAND).code == 0 and asked == [False]
