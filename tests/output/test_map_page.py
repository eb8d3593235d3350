"""The page: its size and scale, and text that is neither clipped nor covered."""

import os
import re
import subprocess
import sys

import pytest
import shapely
from rebuilding import ids_in, rows
from scenes import TABLES, add, model, piece, scene, token, typed
from svg_reading import Sheet

from battlespace.output import render_pdf

ANYWHERE = {"on_table": True}


def crowded():
    """Two touching ranks of twelve, markers in a stack, and terrain on terrain."""
    models = [
        model(f"{side}{n + 1}", (10 + n, y), tags=[("leader", "gonk", "solo")[min(n, 1 + n % 2)]])
        for side, y in (("a", 10), ("d", 11))
        for n in range(12)
    ]
    models += [model(f"a-solo-with-a-very-long-name-that-nobody-would-type-{n}", (12 + n, 12)) for n in range(3)]
    terrain = [
        piece("building", "b1", (30, 20), name="Noodle bar"),
        piece("container", "c1", (30, 20), on_top_of="b1"),
        piece("container", "c2", (30, 20), on_top_of="c1"),
        piece("corner", "r1", (8, 8)),
        piece("barrier", "w1", (20, 20), angle=30),
        *(piece("obstacle", f"x{n}", (14, 9 - n / 2)) for n in range(4)),
    ]
    tokens = [token(f"o{n}", (23, 11), value=n + 2) for n in range(3)] + [token("o9", (30, 20), on_top_of="c2")]
    return scene(ANYWHERE, *models, *terrain, *tokens, board=(44, 30))


@pytest.mark.parametrize("board", [(30, 22), (44, 30), (48, 36), (36, 36), (22, 30), (3, 2), (240, 240), (240, 4)])
def test_any_board_is_drawn_on_a4_to_scale(board):
    sheet = Sheet(scene(ANYWHERE, model("a1", (1, 1)), board=board))
    assert sorted(sheet.size) == [210, 297]
    assert [sheet.root.get("width"), sheet.root.get("height")] == [f"{side:g}mm" for side in sheet.size]
    left, upper, right, lower = sheet.board.bounds
    assert (right - left) * board[1] / board[0] == pytest.approx(lower - upper, abs=0.02)
    assert sheet.clipped() == sheet.collisions() == []


def test_north_is_up_and_a_label_stands_on_its_model():
    sheet = Sheet(scene(ANYWHERE, model("a1", (4, 19))))
    (label,) = (words for words in sheet.words if words.text == "a1")
    assert sheet.in_inches(label.box).centroid.distance(shapely.Point(4, 19)) < 0.02


def test_a_table_in_centimetres_has_rulers_in_centimetres():
    sheet = Sheet({**scene(ANYWHERE, model("a1", (9, 9)), board=(120, 90)), "units": "cm"})
    assert {"0", "90", "120"} <= set(sheet.texts("ruler"))
    assert "90 cm" in sheet.prose


@pytest.mark.parametrize("name", ["secret-stash", "from-on-high", "frame-up", "heist-small", "data-sweep"])
def test_a_typed_table_has_every_piece_named_and_no_text_covered(name):
    sheet = Sheet(typed(name))
    labelled = sorted(text.split(" (")[0] for text in sheet.texts("label"))
    assert labelled == sorted(piece.id for piece in sheet.setup.pieces if piece.at)
    listed = {key for row in rows(sheet.svg, "tape") for key in ids_in(row[0])}
    assert {piece.id for piece in sheet.setup.pieces} <= listed | set(re.findall(r"[\w-]+", sheet.prose))
    assert "Continued on" not in sheet.prose
    assert sheet.clipped() == sheet.collisions() == []


def test_a_crowded_table_has_a_label_for_each_piece_and_none_collide():
    sheet = Sheet(crowded())
    assert len(set(sheet.texts("label"))) == len(sheet.setup.pieces)
    assert {"o0 (2)", "o1 (3)", "o2"} <= set(sheet.texts("label"))
    assert sheet.clipped() == sheet.collisions() == []


def test_a_piece_far_off_the_table_is_listed_with_its_place():
    sheet = Sheet(typed("turf-war", add(model("a9", (90, 5)))), force=True)
    assert "a9 at 90, 5" in sheet.prose
    assert sheet.clipped() == []


def test_the_bytes_do_not_depend_on_the_process():
    script = (
        "import pathlib, sys; import battlespace.output.terminal.verdict; assert 'svgwrite' not in sys.modules;"
        "from battlespace.output import *; from battlespace.scenarios.setups.file import read_setup;"
        "setup = read_setup(pathlib.Path(sys.argv[1])); svg = render_svg(setup); assert 'typst' not in sys.modules;"
        "sys.stdout.buffer.write(svg.encode() + render_pdf(setup))"
    )
    command = [sys.executable, "-c", script, str(TABLES / "cheap-to-shoot-firefight.yaml")]
    drawn = subprocess.run(command, env={**os.environ, "PYTHONHASHSEED": "7"}, capture_output=True, check=True)
    sheet = Sheet(typed("cheap-to-shoot-firefight"))
    assert drawn.stdout == sheet.svg.encode() + render_pdf(sheet.setup)
