"""The board at true size, and its tokens."""

import io
import re
from itertools import pairwise

import pytest
from exporting import exported, quick, scene_of, typed
from pypdf import PdfReader

from battlespace.generator import BadInput
from battlespace.output.export.tiles import token_pages
from battlespace.output.pages.layout import paper_called


def pages_of(setup, **options):
    return PdfReader(io.BytesIO(exported(setup, "tiles", **options))).pages


def upright_lines(page, least):
    """Where the page's upright lines of at least this length lie, in points from its left."""
    found, last = set(), [None]

    def visit(operator, operands, matrix, _):
        if operator in (b"m", b"l"):
            x, y = float(operands[0]) * matrix[0] + matrix[4], float(operands[1]) * matrix[3] + matrix[5]
            if operator == b"l" and abs(x - last[0][0]) < 1e-6 and abs(y - last[0][1]) >= least:
                found.add(round(x, 2))
            last[0] = x, y

    page.extract_text(visitor_operand_before=visit)
    return sorted(found)


@pytest.mark.parametrize(
    ("paper", "size", "tiles"), [("a4", (595, 842), 12), ("letter", (612, 792), 12), ("a3", (842, 1191), 6)]
)
def test_an_inch_square_measures_72_points(paper, size, tiles, tmp_path):
    # A page holds 7 by 10 squares, or 10 by 15 on A3.
    pages = pages_of(typed(tmp_path, "{id: x1, kind: obstacle, at: [25, 5]}"), paper=paper, layers="grid")
    assert len(pages) == 1 + tiles and tuple(sorted(round(side) for side in pages[1].mediabox[2:])) == size
    grid = [x for x in upright_lines(pages[1], 21 * 72) if 40 < x < 500]
    assert len(grid) >= 6 and [b - a for a, b in pairwise(grid)] == pytest.approx([72] * (len(grid) - 1), abs=0.05)
    ticks = upright_lines(pages[0], 11)
    assert all(any(abs(x - 34.02 - 72 * inch) < 0.05 for x in ticks) for inch in range(7))
    assert "Joins 1-B to the east, 2-A to the south" in pages[1].extract_text()


def test_a_metric_square_measures_two_and_a_half_centimetres(tmp_path):
    setup = typed(
        tmp_path, "{id: o1, kind: objective, at: [45, 5]}", head="scenario: classic-firefight\nboard: [50, 50]"
    )
    grid = [x for x in upright_lines(pages_of(setup, layers="grid")[1], 1400) if 40 < x < 500]
    assert [b - a for a, b in pairwise(grid)] == pytest.approx([70.87] * 5, abs=0.05)


def test_a_tile_runs_on_five_millimetres_under_its_neighbour(tmp_path):
    # A tile of 7 in starts 12.5 mm in, and the white begins 5 mm past its end: 195.3 mm, or 553.6 points.
    setup = typed(tmp_path, "{id: x1, kind: obstacle, at: [5, 5]}", head="scenario: quarter-mile\nboard: [14, 10]")
    _, first, last = pages_of(setup, layers="none")
    assert pytest.approx(553.6, abs=0.05) in upright_lines(first, 500)
    assert pytest.approx(539.43, abs=0.05) in upright_lines(last, 500)


def test_too_many_pages_are_refused(tmp_path):
    setup = typed(tmp_path, "{id: o1, kind: objective, at: [5, 5]}", head="scenario: quarter-mile\nboard: [200, 200]")
    with pytest.raises(BadInput, match="580 pages of A4, and the limit is 300"):
        exported(setup, "tiles")


def written(setup, role, view="referee"):
    page = "".join(token_pages(scene_of(setup, view), paper_called("a4")))
    return re.findall(f'<text class="{role}"[^>]*>([^<]*)<', page)


def test_face_down_tokens_are_the_scenarios_set_with_backs_alike():
    setup = quick("whats-in-the-box")
    assert written(setup, "face") == ["2", "4", "6.", "8", "10"] and written(setup, "back") == ["objective"] * 5


def test_a_deployment_tokens_back_shows_only_its_side():
    setup = quick("service-denial")
    assert written(setup, "face")[:8] == [*"ABCD"] * 2 and written(setup, "back")[:8] == ["first"] * 4 + ["second"] * 4


def test_a_markers_face_is_blank_unless_the_viewer_knows_it():
    raid = quick("cqb-raid")
    assert "decoy" not in written(raid, "face", "response") and "decoy" in written(raid, "face", "hostile")
    hostile = [back for back in written(raid, "back", "hostile") if back != "trap"]
    assert hostile == written(raid, "back", "response")
