import io
import subprocess
import sys

import pytest
from pypdf import PdfReader
from servers import TYPED, model, server_of_seed, typed
from svg_reading import Page, printed

from battlespace.generator import IllegalTable
from battlespace.generator.games.aetherium.turns import without_tokens
from battlespace.output import render_pdf, render_svg
from battlespace.output.drawing.canvas import Canvas
from battlespace.output.games.aetherium.sheet import ServerDrawing
from battlespace.output.pages.layout import Box
from battlespace.output.pages.sheet import sheet_pages


def whole_sheet(server):
    first, *rest = sheet_pages(server)
    return " ".join([Page(first).prose, *printed(rest)])


def test_the_sheet_says_all_that_is_needed_to_build_and_play():
    server = typed(top={"impassable": "A1-B1"})
    page, prose = Page(render_svg(server)), whole_sheet(server)
    for words in (
        "L1 large, C11-F14; n1 on D12",
        "impassable A1-B1",
        "1. First at p1 (A), then Second at p1 (D) 2. First at p2 (B)",
        "Roll First Second A p1 p4 B p2 p3",
        "p1 8 free C2 C3 C4 D2 D4 E2 E3 E4",
        "5 re-calibrations",
        "2 for each node",
        "unofficial",
        "The server has 16x16 squares.",
        "large 4x4, medium 4x2, small 2x2, node 1x1, pylon 1x1",
        "a node on each large one and a pylon on each medium and small one",
        "the symbols A, B, C and D, equally likely",
        "the 8 squares around",
        "Nodes and pylons are impassable.",
        "The largest program has 4 models.",
        "Our ruling: a square outside every schema is passable.",
    ):
        assert words in prose
    assert "_" not in page.prose
    assert page.texts("ruler") == [*"ABCDEFGHIJKLMNOP", *map(str, range(1, 17))]
    assert len(page.runs("entry")) == 32


def test_the_sheet_states_corrected_assumptions():
    rulings = {"adjacent": 4, "blocking": [], "die": list("AABCD")}
    prose = whole_sheet(typed(rulings=rulings, top={"largest_program": {"first": 1, "second": 3}}))
    for words in (
        "diagonals do not count",
        "Models may stand on nodes and pylons.",
        "The die has A on 2, B on 1, C on 1 and D on 1 of its 5 faces.",
        "1 model for the first player and 3 models for the second player",
    ):
        assert words in prose


@pytest.mark.parametrize(
    ("server", "paper"),
    [
        (lambda: server_of_seed(1), "a4"),
        (lambda: server_of_seed(2), "letter"),
        (lambda: typed(model("<b>&" * 9, (4.5, 2.5)), model("b", (2.5, 3.5)), top={"title": "Round 1"}), "a4"),
        (lambda: typed(top={"board": [60, 40]}), "a4"),
    ],
)
def test_no_words_collide_or_leave_the_page(server, paper):
    page = Page(render_svg(server(), paper=paper))
    assert (page.collisions(), page.clipped()) == ([], [])


def test_an_illegal_server_is_drawn_only_by_force():
    server = typed(L1={"at": [40, 12]}, n2={"at": [3, 3]}, f1={"beside": "n1"})
    with pytest.raises(IllegalTable):
        render_svg(server)
    assert Page(render_svg(server, force=True)).texts("stamp") == ["NOT LEGAL"]


def test_the_pdf_is_a_page_to_play_from_and_one_of_details():
    assert len(PdfReader(io.BytesIO(render_pdf(typed()))).pages) == 2


def test_the_board_alone_says_where_its_squares_are():
    board = ServerDrawing().board(Canvas(200, 200, ""), typed(), "public", Box(0, 0, 200, 200))
    (frame,) = board.frames
    assert frame.point((16, 16)) == pytest.approx((frame.box.right, frame.box.top))
    assert set(board.pieces) - set(board.frame_of) == {f"{side}{n}" for side in "fs" for n in range(1, 5)}


def test_checking_a_server_loads_neither_the_solver_nor_the_drawing():
    program = (
        "import sys; from battlespace.generator import check\n"
        "print(check(sys.argv[1]).legal, {'ortools', 'svgwrite'} & set(sys.modules))"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, TYPED], capture_output=True, text=True).stdout == "True set()\n"
    )


def test_only_a_sheet_whose_tokens_are_face_down_says_to_turn_them_over():
    finished, waiting = (Page(render_svg(server)).prose for server in (typed(), without_tokens(typed())))
    assert "face up" in finished and "turn them all over" not in finished and "flipped" not in finished
    assert "turn them all over" in waiting and "face up" not in waiting
