"""The whole sheet: its pages, and the PDF and PNG made of them."""

import io
import re
import struct
from dataclasses import replace

import pytest
from pdf_reading import page_texts
from pypdf import PdfReader
from scenes import TABLE_NAMES, setup_of, typed
from svg_reading import Page, Sheet, printed

from battlespace.constraints.briefing import briefing_of
from battlespace.constraints.errors import BadInput, IllegalTable
from battlespace.constraints.model.teams import Team
from battlespace.constraints.views import project
from battlespace.generator.api import generate, save
from battlespace.output import render_pdf, render_png, render_svg
from battlespace.output.pages.columns import Listing, text_pages
from battlespace.output.pages.layout import paper_called
from battlespace.output.pages.pdf import pdf_of
from battlespace.output.pages.sheet import sheet_pages

NAMES = ["Zoë Ñandú", "<b>&amp;</b>", '#panic("x")', "=SUM(A1)", "$x$ *y* _z_ \\", "Жанна Ωμέγα"]


def read(pdf):
    return PdfReader(io.BytesIO(pdf))


def text_of(pdf):
    return " ".join(page_texts(pdf))


def clean(svgs):
    pages = [Page(svg) for svg in svgs]
    assert [(page.clipped(), page.collisions()) for page in pages] == [([], [])] * len(pages)
    return pages


def with_teams():
    setup = setup_of(typed("turf-war"))
    leader = next(piece for piece in setup.pieces if piece.side == "attacker")
    more = [
        replace(
            leader, id=f"n{n}", at=None, reserve=True, name=name, tags=("gonk", "solo"), eb=5, skills=(("Tech", 2),)
        )
        for n, name in enumerate(NAMES)
    ]
    teams = {"attacker": Team("=Søn & <Co> #1", 3), "defender": Team("Locals")}
    return replace(setup, pieces=(*setup.pieces, *more), teams=teams)


@pytest.mark.parametrize(("paper", "mm"), [("a4", [210, 297]), ("Letter", [215.9, 279.4])])
def test_each_page_of_a_pdf_is_true_size(paper, mm):
    pages = read(render_pdf(setup_of(typed("heist")), paper=paper)).pages
    assert len(pages) == 2
    for page in pages:
        assert sorted(float(side) * 25.4 / 72 for side in page.mediabox[2:]) == pytest.approx(mm, abs=0.01)


def test_a_pdf_has_no_date_and_only_its_own_font():
    pdf = render_pdf(setup_of(typed("heist")))
    assert set(read(pdf).metadata) == {"/Title", "/Creator", "/Keywords"} and not re.search(
        rb"(Create|Creation|Modify|Mod)Date|dc:date", pdf
    )
    fonts = {font["/BaseFont"].partition("+")[2] for font in read(pdf).pages[0]["/Resources"]["/Font"].values()}
    assert fonts == {"LiberationSans", "LiberationSans-Bold"}


def test_a_png_is_page_1_at_200_dots_an_inch_and_only_pixels_and_our_name():
    png = render_png(setup_of(typed("turf-war")))
    assert sorted(struct.unpack(">II", png[16:24])) == [1654, 2339]
    head = png[: png.index(b"IDAT")]
    assert not any(chunk in head for chunk in (b"tEXt", b"iTXt", b"tIME", b"eXIf"))


def test_names_print_as_typed():
    pdf = pdf_of(sheet_pages(with_teams(), force=True, heading="#set <é> & Co"), title='= "#title"')
    text = text_of(pdf)
    assert [name for name in [*NAMES, "=Søn & <Co> #1", "#set <é> & Co"] if name not in text] == []
    assert read(pdf).metadata.title == '= "#title"'


def test_a_roster_has_all_that_is_known_of_each_model():
    assert "n0 Zoë Ñandú Gonk 27 mm 5 solo Tech 2" in " ".join(printed(sheet_pages(with_teams(), force=True)))
    assert "Keywords" not in " ".join(printed(sheet_pages(setup_of(typed("turf-war")))))


@pytest.mark.parametrize("name", [name for name in TABLE_NAMES if not name.endswith("-small")])
def test_the_whole_briefing_is_printed(name):
    setup = setup_of(typed(name))
    prose = "".join(printed(sheet_pages(setup, paper="letter", heading="Round 1")[1:])).replace(" ", "")
    lines = [line for part in briefing_of(project(setup)).sections for line in part.lines]
    assert [line for line in lines if line.replace(" ", "") not in prose] == []


def test_page_1_has_the_ending_and_is_the_svg():
    sheet = Sheet(typed("heist"))
    assert all(line in sheet.prose for line in briefing_of(project(sheet.setup)).ending)
    assert sheet_pages(sheet.setup, briefing=False) == [sheet.svg]


def test_the_heading_and_the_view_are_on_every_page():
    heading = f"{'The Very Long Winter Open ' * 9}Table 7"
    pages = printed(sheet_pages(setup_of(typed("the-mule")), view="defender", heading=heading))
    assert len(pages) == 2 and all("Table 7" in page and "DEFENDER VIEW" in page for page in pages)


@pytest.mark.parametrize("briefing", [True, False])
def test_what_overflows_goes_on_and_is_never_cut(briefing):
    notes = [f"Note {n}: {'mind the gap, ' * 12}" for n in range(70)] + ["word " * 1500 + "end"]
    pages = sheet_pages(replace(setup_of(typed("heist")), notes=tuple(notes)), briefing=briefing)
    (first,), rest = clean(pages[:1]), printed(pages[1:])
    prose = " ".join([first.prose, *rest])
    assert "Continued on" in first.prose and "Notes, continued" in rest[0]
    assert prose.count("gap,") == 70 * 12 and prose.count("word") == 1500


def test_a_very_long_team_name_is_neither_cut_nor_repeated():
    setup = replace(setup_of(typed("heist")), teams={"attacker": Team("Zed " * 600), "defender": Team("Locals")})
    assert sum(page.count("Zed") for page in printed(sheet_pages(setup, briefing=False))) == 600


def test_a_long_list_repeats_its_columns_and_loses_nothing():
    rows = [(str(n), "crate " * (n % 40), "") for n in range(90)] + [("last", "tall " * 2500, "x")]
    listings = [Listing("Pack", ("Table", "What", "Note"), rows), Listing("Empty", ("Nothing",), [])]
    pages = printed(text_pages("Winter Open", paper_called("a4"), listings))
    prose = " ".join(pages)
    assert len(pages) > 2 and all("Table What Note" in page for page in pages[:-1])
    assert (prose.count("crate"), prose.count("tall")) == (sum(n % 40 for n in range(90)), 2500)


@pytest.mark.parametrize("render", [render_svg, render_pdf, render_png])
def test_bad_options_and_illegal_tables_are_refused(render):
    setup = setup_of(typed("turf-war"))
    with pytest.raises(BadInput, match='Did you mean "letter"'):
        render(setup, paper="leter")
    with pytest.raises(BadInput, match="in, cm"):
        render(setup, units="feet")
    with pytest.raises(IllegalTable):
        render(with_teams())


def test_page_one_gives_the_mules_defender_the_stricter_reading_alone(tmp_path):
    save(generate("the-mule", seed=1, effort=0, choices={"edge": "east"}), tmp_path / "t.svg")
    sheet = (tmp_path / "t.svg").read_text(encoding="utf-8")
    assert "defender model should touch" in sheet and "Fully within RED of the west" not in sheet
