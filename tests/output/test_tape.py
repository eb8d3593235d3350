"""A table can be built from what page 1 prints."""

from dataclasses import replace
from functools import cache

import pytest
import shapely
from rebuilding import rebuilt, rows
from scenes import COMBAT_ZONE, model, piece, scene, setup_of, token, typed, violations
from svg_reading import Sheet

from battlespace.constraints.tape_figures import FigureCount, count_figures
from battlespace.generator import BadInput, check, generate, load
from battlespace.output.sections.tape_text import tape_text
from battlespace.scenarios.setups.update import update_setup_file

ANYWHERE = {"on_table": True}


@cache
def generated(scenario, seed, **options):
    return generate(scenario, seed=seed, effort=0, models=12, **options)


def tape(*pieces, **options):
    sheet = Sheet(scene(ANYWHERE, *pieces), force=True, **options)
    return [" | ".join([*row[:3], " ".join(row[3:])]) for row in rows(sheet.svg, "tape")]


def farthest_astray(data, setup):
    built = {piece.id: piece for piece in setup_of(data).pieces}
    assert built.keys() == {piece.id for piece in setup.pieces}
    return max(built[p.id].shape.core.hausdorff_distance(p.shape.core) for p in setup.pieces if p.at)


@pytest.mark.parametrize(("units", "paper"), [("in", "a4"), ("cm", "letter")])
@pytest.mark.parametrize("scenario", COMBAT_ZONE)
def test_a_generated_table_is_rebuilt_legal_from_a_clean_page(scenario, units, paper):
    sheet = Sheet(generated(scenario, 1), units=units, paper=paper)
    data = rebuilt(sheet.svg, sheet.setup)
    assert violations(data) == ()
    assert farthest_astray(data, sheet.setup) < 0.1
    assert sheet.clipped() == sheet.collisions() == []
    assert "Continued on" not in sheet.prose
    assert {text.split(" (")[0] for text in sheet.texts("label")} == {p.id for p in sheet.setup.pieces if p.at}


@pytest.mark.parametrize("units", ["in", "cm"])
def test_a_slanted_plan_is_rebuilt_legal(units):
    sheet = Sheet(generated("turf-war", 1, plan="avenue"), units=units)
    assert check(sheet.setup).metrics.tape.slanted_pieces > 2
    data = rebuilt(sheet.svg, sheet.setup)
    assert violations(data) == ()
    assert farthest_astray(data, sheet.setup) < 0.1


@pytest.mark.parametrize("angle", [0, 2, 45, 88.5, 90, 150, 180, 200, 270, 315])
def test_the_words_fix_a_piece_at_any_angle(angle):
    shapes = {"container": [5, 2.5], "building": [3, 6], "corner": [3, 5], "crane": [8, 4], "boat": [4, 2]}
    pieces = [
        piece(kind, f"p{n}", (6.1 + 4.3 * n, 6.2 + 2.4 * n), size=size, angle=angle)
        for n, (kind, size) in enumerate(shapes.items())
    ]
    data = scene(ANYWHERE, *pieces)
    sheet = Sheet(data)
    built = {**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}
    assert farthest_astray(built, sheet.setup) < 0.13
    for faced in (each for each in setup_of(built).pieces if each.kind in ("container", "crane", "boat")):
        assert abs((faced.angle - angle + 180) % 360 - 180) < 1.5


@pytest.mark.parametrize(
    "shape",
    [
        {"kind": "building", "outline": [[0, 0], [6, 0], [6, 2], [3, 2], [3, 4], [0, 4]]},
        {"kind": "building", "outline": [[1, 5], [6, 5], [6, 1], [1, 1]]},
        {"kind": "container", "size": [3, 3]},
        {"kind": "container", "size": [2.5, 5]},
        {"kind": "corner", "size": [5, 3]},
    ],
)
def test_any_shape_is_typed_back_from_its_words(shape):
    for angle in (0, 0.06, 1, 45, 89.9, 90, 135, 200, 270, 359):
        setup = setup_of(scene(ANYWHERE, {"id": "p", "at": [9.03 + angle / 30, 11.4], "angle": angle, **shape}))
        data = scene(ANYWHERE, {"id": "p", "tape": tape_text(setup.pieces[0], setup.table()), **shape})
        assert farthest_astray(data, setup) < 0.13
        if shape["kind"] == "container":
            # Two roundings of 1/32 in swing a 3 in side on the diagonal by up to 1.7 degrees.
            assert abs((setup_of(data).pieces[0].angle - angle + 180) % 360 - 180) < 1.7


def test_rounding_never_takes_two_pieces_across_a_limit():
    # Exactly 7 in apart on a diagonal, and all four figures would round inwards.
    apart = {"pieces": {"kind": "objective"}, "at_least": {"distance": 7, "from": {"kind": "objective"}}}
    data = scene(apart, token("o1", (2.033, 2.033)), token("o2", (7.717, 7.663)))
    sheet = Sheet(data)
    assert violations(data, 0) == ()
    nearest = scene(apart, token("o1", (2.0625, 2.0625)), token("o2", (7.6875, 7.625)))
    assert violations(nearest) != ()
    assert violations({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}) == ()


def test_figures_run_from_the_nearest_edges_in_either_unit():
    pieces = piece("container", "c1", (25, 18.25), angle=180), token("o1", (4.1875, 3), value=7)
    assert tape(*pieces) == ["c1 | E 2 1/2 | N 2 1/2 | NE corner, doors W", "o1 | W 4 3/16 | S 3 | centre, value 7"]
    assert tape(pieces[1], units="cm") == ["o1 | W 10.6 | S 7.6 | centre, value 7"]


def test_a_corner_on_quarter_inches_is_preferred_to_a_nearer_one():
    assert tape(piece("building", "b1", (4.95, 4.95), size=[4.1, 4.1])) == ["b1 | W 7 | S 7 | NE corner"]


def test_what_is_beneath_comes_first():
    pieces = token("o1", (8, 9), on_top_of="c1"), piece("container", "c1", (9.5, 9), on_top_of="z1")
    found = tape(*pieces, piece("obstacle", "z1", (9, 9)))
    assert [row[:2] for row in found] == ["z1", "c1", "o1"] and found[1].endswith("on z1")


def test_the_marks_on_the_map_are_the_corners_that_the_figures_lead_to():
    sheet = Sheet(scene(ANYWHERE, piece("corner", "r1", (5, 6), angle=30), token("o1", (20, 9))))
    (dot,), (ring,) = (
        [sheet.in_inches(shapely.Polygon(r)).centroid for (r,) in sheet.runs(m)] for m in ("dot", "ring")
    )
    assert (dot.x, dot.y, ring.x, ring.y) == pytest.approx((5, 6, 8.464, 8), abs=0.01)
    assert rows(sheet.svg, "tape")[0] == ["r1", "W 5", "S 6", "legs NE and NW, ○ S 8"]


def test_an_outline_has_two_marks_even_when_upright():
    wedge = piece("building", "b1", (2, 2), outline=[[0, 0], [8, 0], [8, 3]])
    assert tape(wedge) == ["b1 | W 2 | S 2 | point 1, ○ to the NE: S 5"]


def test_the_pick_list_counts_like_pieces_and_has_those_off_the_table():
    bars = [piece("building", f"b{n}", (7 * n, 9), size=[4, 6], name="Noodle bar") for n in (1, 2, 3)]
    sheet = Sheet(scene(ANYWHERE, *bars, piece("container", "c1"), model("a1", (1, 1))))
    assert [" ".join(row).replace("\N{MULTIPLICATION SIGN}", "x") for row in rows(sheet.svg, "pick")] == [
        "3 Building (Noodle bar), 6 x 4 in: b1\N{EN DASH}b3",
        "1 Container, 5 x 2 1/2 in, off the table: c1",
    ]


def test_the_pick_list_names_the_values_to_lay_face_down():
    assert "face down, from the values 3, 5, 7 and 9" in Sheet(typed("tick-tick-boom")).prose


def test_figures_are_counted_as_they_are_printed():
    # W 2 S 2; W 4 3/16 N 10; and W 15 S 6 with a ring at S 8. A model has none.
    pieces = piece("building", "b1", (5, 5)), token("o1", (4.1875, 12)), piece("corner", "r1", (15, 6), angle=30)
    table = setup_of(scene(ANYWHERE, *pieces, model("a1", (20.3, 1.1)))).table()
    assert count_figures(table) == FigureCount(figures=7, on_half_inches=0.857, slanted_pieces=1)
    assert count_figures(table.without(["b1", "o1", "r1"])) == FigureCount(0, None, 0)


def test_a_metric_table_counts_whole_centimetres():
    table = setup_of({**scene(ANYWHERE, token("o1", (10, 12.5))), "units": "cm", "board": [90, 60]}).table()
    assert count_figures(table).on_half_inches == 0.5


JOINED = (
    piece("building", "b1", (5, 5)),
    piece("container", "c1", (10.5, 9.25)),
    piece("container", "c2", (15.5, 11.75)),
    piece("corner", "r1", (8, 2), angle=0),
)


def test_a_piece_that_meets_a_corner_has_no_figures_and_is_typed_back():
    data = scene(ANYWHERE, *JOINED)
    sheet = Sheet(data)
    assert sorted(" ".join(row) for row in rows(sheet.svg, "tape")) == [
        "b1 W 2 S 2 SW corner",
        "c1 SW corner against b1's NE corner, doors E",
        "c2 E 12 N 9 NE corner, doors E",  # c1 has no figures of its own to go on from
        "r1 against b1's SE corner, legs E and N",
    ]
    assert count_figures(sheet.setup.table()).figures == 4
    assert farthest_astray({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}, sheet.setup) < 1e-6


def test_a_piece_that_is_centred_on_another_or_tucked_against_it_has_no_figures_and_is_typed_back():
    # b1's NW corner is at (2, 8), and a token's radius of 0.5 is 0.354 each way. r1's legs are 0.25 thick.
    data = scene(
        ANYWHERE,
        *JOINED,
        piece("container", "c3", (15.5, 11.75), angle=180, on_top_of="c2"),
        token("o1", (10.5, 9.25), on_top_of="c1", value=7),
        token("o2", (1.646, 8.354)),
        token("o3", (8.75, 2.75)),
        token("o4", (5.0625, 5), on_top_of="b1"),
    )
    sheet = Sheet(data)
    assert [" ".join(row) for row in rows(sheet.svg, "tape")][4:] == [
        "c3 centred on c2, doors W",
        "o2 against b1's NW corner",
        "o3 in the angle of r1",
        "o1 centred on c1, value 7",
        "o4 W 5 1/16 S 5 centre, on b1",
    ]
    built = {**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}
    assert farthest_astray(built, sheet.setup) < 0.001
    assert {p.id: p.on_top_of for p in setup_of(built).pieces} == {p.id: p.on_top_of for p in sheet.setup.pieces}


@pytest.mark.parametrize(
    ("typed_words", "cause"),
    [
        ("against b9's NE corner", "must be another piece"),
        ("against r1's NE corner", "no upright rectangle"),
        ("centred on r1", "r1 is no rectangle"),
        ("in the angle of r1", "only a round piece"),
    ],
)
def test_a_piece_is_set_only_by_a_landmark_that_the_other_has(typed_words, cause):
    with pytest.raises(BadInput, match=cause):
        setup_of(scene(ANYWHERE, *JOINED, {"id": "x", "kind": "barrier", "tape": typed_words}))


def test_a_piece_stays_where_it_was_when_the_one_that_it_stood_against_moves(tmp_path):
    path = tmp_path / "table.yaml"
    path.write_text(
        "scenario: turf-war\npieces:\n- {id: b1, kind: building, at: [5, 5]}  # the bar\n"
        "- {id: c1, kind: container, tape: SW corner against b1's NE corner}\n"
    )
    before = load(path)
    path.write_bytes(update_setup_file(path, before, before.with_pieces([replace(before.pieces[0], at=(4, 4))]), path))
    assert [each.at for each in load(path).pieces] == [(4, 4), (10.5, 9.25)] and "}  # the bar" in path.read_text()
