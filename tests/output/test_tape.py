"""A table can be built from what page 1 prints."""

import re
from dataclasses import replace
from functools import cache

import pytest
import shapely
from made import made
from rebuilding import BY, rebuilt, rows
from scenes import COMBAT_ZONE, model, piece, scene, setup_of, token, typed, violations
from svg_reading import Page, Sheet, printed

from battlespace.constraints.tape_figures import FigureCount, count_figures
from battlespace.constraints.views import project
from battlespace.generator import BadInput, check, generate, load
from battlespace.output.pages.sheet import sheet_pages
from battlespace.output.sections.build_list import build_steps
from battlespace.output.sections.tape_text import tape_text
from battlespace.scenarios.setups.update import update_setup_file

ANYWHERE = {"on_table": True}


@cache
def generated(scenario, seed, **options):
    return generate(scenario, seed=seed, effort=0, models=12, **options)


def tape(*pieces, **options):
    sheet = Sheet(scene(ANYWHERE, *pieces), force=True, **options)
    return [" ".join(row).replace("\N{MULTIPLICATION SIGN}", "x") for row in rows(sheet.svg, "tape")]


def farthest_astray(data, setup):
    built = {piece.id: piece for piece in setup_of(data).pieces}
    assert built.keys() == {piece.id for piece in setup.pieces}
    measured = [piece for piece in setup.pieces if piece.at and setup.game.look_of(piece) != "scatter"]
    return max(built[p.id].shape.core.hausdorff_distance(p.shape.core) for p in measured)


def with_scatter_of(setup, data):
    """Scatter is set by eye, so where it stands on the map."""
    loose = {piece.id: piece for piece in setup.pieces if setup.game.look_of(piece) == "scatter" and piece.at}
    return setup_of(data).with_pieces(loose.values())


@pytest.mark.parametrize(
    ("scenario", "units", "paper"),
    [*((name, "in", "a4") for name in COMBAT_ZONE), *((name, "cm", "letter") for name in COMBAT_ZONE[::2])],
)
def test_a_generated_table_is_rebuilt_legal_from_a_clean_page(scenario, units, paper):
    sheet = Sheet(generated(scenario, 1), units=units, paper=paper)
    data = rebuilt(sheet.svg, sheet.setup)
    assert check(with_scatter_of(sheet.setup, data)).violations == ()
    assert farthest_astray(data, sheet.setup) < 0.1
    assert sheet.clipped() == sheet.collisions() == []
    assert "Continued on" not in sheet.prose
    assert {text.split(" (")[0] for text in sheet.texts("label")} == {p.id for p in sheet.setup.pieces if p.at}


@pytest.mark.parametrize("scenario", [name for name in COMBAT_ZONE if setup_of(typed(name)).board.width <= 30])
def test_page_1_of_a_small_table_has_at_most_250_words_and_none_under_8_points(scenario):
    sheet = Sheet(made(scenario), paper="letter")
    # A word has two letters or more, so figures, ids and compass letters are none.
    assert len(re.findall(r"\b[A-Za-z][A-Za-z']+\b", sheet.prose)) <= 250
    assert min(float(size) for size in re.findall(r'font-size="([\d.]+)"', sheet.svg)) >= 8 * 25.4 / 72


def test_a_sheet_for_players_who_place_has_the_limits_and_the_steps_once_and_no_hatching():
    setup = made("recovery", effort=0, players_place=True)
    first, *rest = sheet_pages(setup)
    page = Page(first)
    assert "GREEN 12 in" in page.texts("band-label") and len(page.texts("offer-label")) == 4
    assert page.runs("legal-ground") == []
    assert " ".join([page.prose, *printed(rest)]).count("picks an edge") == page.prose.count("picks an edge") == 1


@pytest.mark.parametrize("units", ["in", "cm"])
def test_a_slanted_plan_is_rebuilt_legal(units):
    sheet = Sheet(generated("turf-war", 1, plan="avenue"), units=units)
    assert check(sheet.setup).metrics.tape.slanted_pieces > 2
    data = rebuilt(sheet.svg, sheet.setup)
    assert check(with_scatter_of(sheet.setup, data)).violations == ()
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
    assert tape(*pieces) == ["c1 Container 5 x 2½ x 2½: E 2½, N 2½, doors W", "o1 Objective: W 4 3/16, S 3, value 7"]
    assert tape(pieces[1], units="cm") == ["o1 Objective: W 10.6, S 7.6, value 7"]


def test_a_corner_on_quarter_inches_is_preferred_to_a_nearer_one():
    assert tape(piece("building", "b1", (4.95, 4.95), size=[4.1, 4.1])) == [
        "b1 Building 4.1 x 4.1 x 4: W 7, S 7, NE corner"
    ]


def test_an_odd_piece_at_the_centre_of_the_table_is_measured_to_its_own():
    assert tape(piece("container", "c1", (15, 11), size=[4.75, 2.4]))[0].endswith(": W 15, S 11, centre, doors E")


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
    assert rows(sheet.svg, "tape")[0] == ["r1", f"Corner 4{BY}4{BY}3:", "W 5, S 6, legs NE and NW, ○ S 8"]


def test_an_outline_has_two_marks_even_when_upright():
    wedge = piece("building", "b1", (2, 2), outline=[[0, 0], [8, 0], [8, 3]])
    assert tape(wedge) == ["b1 Building 8 x 3 x 4, as drawn: W 2, S 2, point 1, ○ to the NE: S 5"]


def test_the_steps_count_like_pieces_and_have_those_off_the_table():
    bars = [piece("building", f"b{n}", (4 * n, 9), size=[4, 6], name="Noodle bar") for n in (1, 2, 3)]
    spare = [piece("container", f"c{n}") for n in (1, 2, 3)]
    row, at_hand = build_steps(project(setup_of(scene(ANYWHERE, *bars, *spare, model("a1", (1, 1))))))
    assert (row.title, row.fetch) == ("Noodle bars", {f"Noodle bar 6{BY}4{BY}4": 3})
    assert [one.ids for one in row.rows] == [("b1",), ("b2",), ("b3",)]
    assert (at_hand.title, [key for one in at_hand.rows for key in one.ids]) == ("Keep at hand", ["c1", "c2", "c3"])
    assert tape(*spare) == ["c1\N{EN DASH}c3 Container 5 x 2½ x 2½: off the table"]


def test_the_list_names_the_values_to_lay_face_down():
    assert "face down, of values 3, 5, 7 and 9" in Sheet(typed("tick-tick-boom")).prose


def test_figures_are_counted_as_they_are_printed():
    # W 2 S 2; W 4 3/16 N 10; and W 15 S 6 with a ring at S 8. A model has none.
    pieces = piece("building", "b1", (5, 5)), token("o1", (4.1875, 12)), piece("corner", "r1", (15, 6), angle=30)
    table = setup_of(scene(ANYWHERE, *pieces, model("a1", (20.3, 1.1)))).table()
    assert count_figures(table) == FigureCount(figures=7, terrain_figures=5, on_half_inches=0.857, slanted_pieces=1)
    assert count_figures(table.without(["b1", "o1", "r1"])) == FigureCount(0, 0, None, 0)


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
    assert tape(*JOINED) == [
        "b1 Building 6 x 6 x 4: W 2, S 2",
        "r1 Corner 4 x 4 x 3: against b1's SE corner, legs E and N",
        "c1 Container 5 x 2½ x 2½: SW corner against b1's NE corner, doors E",
        "c2 —”— SW corner against c1's NE corner, doors E",
    ]
    assert count_figures(sheet.setup.table()).figures == 2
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
        "c3 —”— centred on top of c2, doors W",
        "o1 Objective: centred on c1, value 7",
        "o2 —”— against b1's NW corner",
        "o3 —”— in the angle of r1",
        "o4 —”— W 5 1/16, S 5, on b1",
    ]
    built = {**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}
    assert farthest_astray(built, sheet.setup) < 0.001
    assert {p.id: p.on_top_of for p in setup_of(built).pieces} == {p.id: p.on_top_of for p in sheet.setup.pieces}


@pytest.mark.parametrize(
    ("typed_words", "cause"),
    [
        ("against b9's NE corner", "must be another piece"),
        ("against r1's NE corner", "no upright rectangle"),
        ("against x's east side", "must be another piece"),
        ("against b1's east wall, flush east", "one place along it"),
        ("against b1's east wall, flush north, N 4", "one place along it"),
        ("W 4, S 4, flush north", "one place along it"),
        ("S 4, due east of r1", "one figure from west or east"),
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
        "- {id: c2, kind: container, tape: against c1's east end}\n"
    )
    before = load(path)
    path.write_bytes(update_setup_file(path, before, before.with_pieces([replace(before.pieces[0], at=(4, 4))]), path))
    assert [each.at for each in load(path).pieces] == [(4, 4), (10.5, 9.25), (15.5, 9.25)]
    assert "}  # the bar" in path.read_text()


BAR = piece("building", "b1", (8, 8), size=[8, 6], name="Noodle bar")  # from (4, 5) to (12, 11)
TAXI = {"size": [4, 2], "name": "Taxi"}


@pytest.mark.parametrize(
    ("member", "words"),
    [
        (piece("barrier", "w1", (12.5, 9), angle=90), "against the east wall of the Noodle bar, flush north"),
        (piece("barrier", "w1", (8, 4.5)), "against the south wall of the Noodle bar, centred"),
        (piece("barrier", "w1", (10, 11.5)), "against the north wall of the Noodle bar, flush east"),
        (piece("barrier", "w1", (3.5, 6), angle=90), "against the west wall of the Noodle bar, from its middle south"),
        (piece("barrier", "w1", (14, 5.5)), "against the east wall of the Noodle bar, flush south, lies E\N{EN DASH}W"),
        (piece("ladder", "l1", (6.5, 11.25)), "against the north wall of the Noodle bar, W 6"),
        (piece("container", "c1", (6.5, 9.75), angle=180, on_top_of="b1"), "on b1's north-west corner, doors W"),
        (token("o1", (12.5, 8)), "against the east wall of the Noodle bar, centred"),
    ],
)
def test_a_member_of_a_group_is_set_in_words_and_typed_back(member, words):
    assert tape(BAR, member)[1].partition(": ")[2] == words
    data = scene(ANYWHERE, BAR, member)
    sheet = Sheet(data)
    assert farthest_astray({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}, sheet.setup) < 1e-6


def test_scatter_is_set_by_eye_and_typed_back_to_the_middle_of_its_wall():
    crate = piece("barrier", "w1", (12.5, 9.3), size=[1, 1], height=1, name="Vending machine")
    assert tape(BAR, crate)[1] == "w1 Vending machine 1 x 1 x 1: against the east wall of the Noodle bar"
    data = scene(ANYWHERE, BAR, crate)
    assert setup_of({**rebuilt(Sheet(data).svg, setup_of(data)), "scenario": data["scenario"]}).pieces[1].at == (
        12.5,
        8,
    )


@pytest.mark.parametrize("ys", [(7.5, 8.5), (6.6, 9.4), (6.6, 8.2)])
def test_two_bits_of_scatter_on_one_wall_are_typed_back_apart(ys):
    crates = [piece("barrier", f"w{n}", (12.5, y), size=[1, 1], height=1, name="Crate") for n, y in enumerate(ys, 1)]
    data = scene(ANYWHERE, BAR, *crates)
    _, first, second = setup_of({**rebuilt(Sheet(data).svg, setup_of(data)), "scenario": data["scenario"]}).pieces
    assert first.at[0] == second.at[0] == 12.5 and abs(first.at[1] - second.at[1]) >= 1


@pytest.mark.parametrize(
    ("x", "words", "figures"),
    [(11.5, "against r1's east end", 2), (11.625, "W 11 5/8, due east of r1", 3), (11.25, "W 11¼, due east of r1", 3)],
)
def test_a_corner_takes_no_figure_only_if_its_leg_meets_the_end_of_another(x, words, figures):
    pieces = piece("corner", "r1", (2, 3), size=[6, 5]), piece("corner", "r2", (x, 3), size=[3, 3.5], angle=90)
    assert tape(*pieces)[-1].endswith(f": {words}, legs W and N")
    sheet = Sheet(data := scene(ANYWHERE, *pieces), force=True)
    assert count_figures(sheet.setup.table()).terrain_figures == figures
    assert farthest_astray({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}, sheet.setup) < 1e-6


@pytest.mark.parametrize(
    ("typed_words", "cause"),
    [
        ("against r1's east end", "meet leg to leg"),
        ("against r1's west end, legs E and N", "meet leg to leg"),
        ("against r1's east end, legs E and N", "meet leg to leg"),
        ("against r1's north-east end, legs W and S", "meet leg to leg"),
        ("against b1's east end, legs W and N", "meet leg to leg"),
        ("against r1's east end, flush north, legs W and N", '"flush" says nothing'),
        ("against r1's east end, N 4, legs W and N", '"north" says nothing'),
    ],
)
def test_two_corners_are_set_end_to_end_only_by_legs_that_can_meet(typed_words, cause):
    hosts = piece("corner", "r1", (2, 3)), piece("building", "b1", (20, 10))
    with pytest.raises(BadInput, match=cause):
        setup_of(scene(ANYWHERE, *hosts, {"id": "r2", "kind": "corner", "tape": typed_words}))


def test_a_ruin_has_four_figures_and_traffic_and_a_walkway_need_none():
    spots = [(2, 3), (12, 3), (12, 13), (2, 13)]
    pieces = (
        *(piece("corner", f"r{n + 1}", at, angle=90 * n) for n, at in enumerate(spots)),
        *(piece("barrier", f"w{n + 1}", (16 + 4 * n, 2), **TAXI) for n in range(2)),
        piece("building", "b1", (17, 16), size=[4, 6]),
        piece("building", "b2", (26, 18), size=[4, 4]),
        piece("walkway", "k1", (21.5, 17.5), on_top_of=["b1", "b2"]),
    )
    rows_by_id = {row[:2]: row.rpartition(": ")[2] for row in tape(*pieces)}
    assert [rows_by_id[key] for key in ("r2", "r3", "r4", "w2", "k1")] == [
        "r2 —”— W 12, due east of r1, legs N and W",
        "r3 —”— N 9, due north of r2, legs W and S",
        "r4 —”— due north of r1, due west of r3, legs S and E",
        "w2 —”— against w1's east end",
        "across b1 and b2",
    ]
    sheet = Sheet(data := scene(ANYWHERE, *pieces))
    assert count_figures(sheet.setup.table()).terrain_figures == 4 + 2 + 4
    assert farthest_astray({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}, sheet.setup) < 1e-6


def test_a_slanted_group_is_measured_once_too():
    cars = [piece("barrier", f"w{n + 1}", (9 + 8**0.5 * n, 6 + 8**0.5 * n), angle=45, **TAXI) for n in range(2)]
    assert tape(*cars)[1] == "w2 —”— against w1's north-east end"
    sheet = Sheet(data := scene(ANYWHERE, *cars))
    assert farthest_astray({**rebuilt(sheet.svg, sheet.setup), "scenario": data["scenario"]}, sheet.setup) < 0.13


@pytest.mark.parametrize(
    ("row", "at"),
    [
        ("c1 E 2 1/2 N 2 1/2 NE corner, doors W", (25, 18.25)),
        ("c1 SW corner against b1's NE corner, doors E", (14.5, 12.25)),
        ("c1 centred on b1, doors W", (8, 8)),
    ],
)
def test_the_rows_of_older_sheets_are_still_read(row, at):
    assert setup_of(scene(ANYWHERE, BAR, {"id": "c1", "kind": "container", "tape": row})).pieces[1].at == at


def test_a_dimension_line_runs_from_its_edge_to_the_dot_unless_a_building_is_in_the_way():
    sheet = Sheet(scene(ANYWHERE, BAR, piece("container", "c1", (14.5, 9.25), size=[4, 2.5])))
    assert sorted(sheet.texts("dimension")) == ["S 5", "S 8", "W 4"]  # c1's W 12½ would cross the bar
    ends = {sheet.in_inches(shapely.LineString(run)).bounds for (run,) in sheet.runs("dimension")}
    assert {tuple(round(end, 1) for end in line) for line in ends} == {(0, 5, 4, 5), (4, 0, 4, 5), (12.5, 0, 12.5, 8)}
