"""The isometric picture. The eye looks along (1, 1, -1): from the south-west, and from above."""

import io
from xml.etree import ElementTree

import numpy as np
import pytest
import shapely
from pypdf import PdfReader
from scenes import ROOT, model, piece, scene, setup_of, typed

from battlespace.output.isometric import Camera, seen_faces
from battlespace.output.pages.sheet import render_pdf, sheet_pages

CAMERA, EVERYWHERE = Camera((0, 0), 5), shapely.box(-1000, -1000, 1000, 1000)
ANYTHING = {"on_table": True}


def seen(*pieces):
    return seen_faces(setup_of(scene(ANYTHING, *pieces)).table(), CAMERA, EVERYWHERE)


def shown_at(faces, x, y, height):
    spot = shapely.Point(CAMERA.points([(x, y)], height)[0])
    return [face.piece for face, part in faces if part.contains(spot)]


def texts(svg):
    return [text.text for text in ElementTree.fromstring(svg).iter("{http://www.w3.org/2000/svg}text")]


@pytest.mark.parametrize("way", [1, -1])
def test_a_wall_hides_as_much_ground_behind_it_as_it_is_high(way):
    # The wall's north side is at 10.5 and it is 3 high, so it hides the ground up to 13.5.
    pieces = [piece("barrier", "w1", (10, 10), size=[16, 1], height=3), piece("area", "z1", (14, 14))]
    faces = seen(*pieces[::way])
    assert (shown_at(faces, 14, 13.4, 0), shown_at(faces, 14, 13.6, 0)) == (["w1"], ["z1"])


def test_an_l_shaped_block_is_both_in_front_of_a_tower_and_behind_it():
    block = piece("building", "b1", (5, 5), height=2, outline=[[0, 0], [12, 0], [12, 9], [9, 9], [9, 3], [0, 3]])
    faces = seen(block, piece("building", "b2", (11, 10), size=[3, 3], height=6))
    assert shown_at(faces, 11, 8.5, 0.5) == ["b1"]  # the tower's foot, behind the south arm
    assert shown_at(faces, 15, 13, 2) == ["b2"]  # the east arm's roof, behind the tower


def first_met(table, start):
    """March from the eye down to the table, and name the first solid that the line enters."""
    heights = np.arange(14, 0, -0.02)
    xs, ys = start[0] - heights, start[1] - heights
    met = []
    for one in table.placed():
        foot = table.foot(one)
        solids = [(one.shape.polygon, foot, table.top(one))]
        solids += [(one.floor_shape.polygon, foot + floor - 0.15, foot + floor) for floor in one.floors]
        for ground, low, high in solids:
            inside = shapely.contains_xy(ground, xs, ys) & (low <= heights) & (heights <= high)
            met += [(heights[inside][0], one.id)] if inside.any() else []
    return max(met)[1] if met else None


@pytest.mark.parametrize("seed", range(2))
def test_what_shows_is_what_a_march_along_the_line_of_sight_meets_first(seed):
    rng = np.random.default_rng(seed)

    def anywhere(kind, name, **keys):
        return piece(kind, name, rng.uniform(5, 17, 2).tolist(), angle=rng.uniform(0, 360), **keys)

    pieces = [anywhere("building", f"b{n}", size=[5, 3], height=2 + n) for n in range(3)]
    pieces += [anywhere("ruin", f"r{n}", height=6.5 + n, floors=[2.6 + n, 5.3]) for n in range(2)]
    pieces += [anywhere("container", "c1", on_top_of="b0"), anywhere("walkway", "k1", on_top_of="b1")]
    faces, table = seen(*pieces), setup_of(scene(ANYTHING, *pieces)).table()
    compared = 0
    for start in rng.uniform(4, 24, (150, 2)):
        # A line that grazes an edge may fall either way.
        if len(near := {first_met(table, start + nudge) for nudge in ((0.08, 0), (0, 0.08), (-0.06, -0.06))}) == 1:
            assert shown_at(faces, *start, 0) == [key for key in near if key]
            compared += near != {None}
    assert compared > 30


def test_every_id_is_on_the_page_though_one_view_hides_it():
    data = scene(ANYTHING, piece("building", "b1", (10, 10)), model("a1", (14, 14)), model("a2", (6, 6)))
    (svg,) = sheet_pages(setup_of(data), isometric=True)
    assert [texts(svg).count(key) for key in ("b1", "a1", "a2")] == [2, 1, 1]
    assert "Hidden" not in svg


def test_a_piece_that_neither_view_shows_is_named():
    data = scene(ANYTHING, piece("building", "b1", (10, 10)), model("a1", (10, 10), inside="b1"))
    assert "no room for a label: a1." in " ".join(texts(sheet_pages(setup_of(data), isometric=True)[0]))


def test_the_picture_holds_no_secret():
    data, swapped = typed("whats-in-the-box"), typed("whats-in-the-box")
    markers = [entry for entry in swapped["pieces"] if "value" in entry]
    for marker, value in zip(markers, [marker["value"] for marker in reversed(markers)], strict=True):
        marker["value"] = value
    assert data != swapped
    first, second = (sheet_pages(setup_of(one), isometric=True) for one in (data, swapped))
    assert first == second


def test_render_writes_the_picture_but_not_for_a_game_on_squares(run, tmp_path):
    assert run("render --isometric -o built.svg", str(ROOT / "tests/cases/tables/upstairs.yaml")).code == 0
    assert {"r1", "k1", "d2"} <= set(texts((tmp_path / "built.svg").read_text()))
    refused = run("render --isometric -o raid.svg", str(ROOT / "tests/stored/cqb-raid.yaml"))
    assert refused.code == 2 and not (tmp_path / "raid.svg").exists()


def test_the_pdf_has_the_picture_after_the_briefing():
    pages = PdfReader(io.BytesIO(render_pdf(setup_of(typed("turf-war"))))).pages
    assert len(pages) == 2 and "The table, built" in pages[1].extract_text()
