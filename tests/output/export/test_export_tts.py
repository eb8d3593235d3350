"""Tabletop Simulator. On a board of 30 by 22, (x, y) is at posX x - 15 and posZ y - 11, and the top is at 1.2."""

import json

import pytest
import shapely
from exporting import exported, quick, typed

from battlespace.output.export.scene import rectangles

KEYS = ("posX", "posY", "posZ", "rotY", "scaleX", "scaleY", "scaleZ")


def objects(setup, **options):
    return json.loads(exported(setup, "tts", **options))["ObjectStates"]


def blocks(setup, name, **options):
    found = [each["Transform"] for each in objects(setup, **options) if each["Nickname"].split()[0] == name]
    return [pytest.approx([block[key] for key in KEYS], abs=0.001) for block in found]


def test_blocks_stand_where_they_are_worked_out_to(tmp_path):
    setup = typed(
        tmp_path,
        "{id: c1, kind: container, at: [20, 5], size: [6, 2.5], angle: 30, height: 2.5}",
        "{id: c2, kind: container, at: [20, 5], size: [6, 2.5], angle: 30, height: 2, on_top_of: c1}",
        "{id: o1, kind: objective, at: [20, 5], on_top_of: c2}",
        "{id: r1, kind: corner, at: [5, 5], size: [4, 3], angle: 36.869898, height: 5, floors: [3]}",
        "{id: d1, kind: model, side: defender, at: [5.5, 7], on_top_of: r1, level: 1}",
    )
    assert blocks(setup, "Board") == [[0, 1.1, 0, 0, 30, 0.2, 22]]
    assert blocks(setup, "c1") == [[5, 2.45, -6, -30, 6, 2.5, 2.5]]
    assert blocks(setup, "c2") == [[5, 4.7, -6, -30, 6, 2, 2.5]]
    assert blocks(setup, "o1") == [[5, 5.75, -6, 0, 1, 0.1, 1]]
    # The legs' middles are at (2, 0.125) and (0.125, 1.625), and the floor's at (2.125, 1.625), turned by 3 in 5.
    assert blocks(setup, "r1") == [
        [-8.475, 3.7, -4.7, -36.87, 4, 5, 0.25],
        [-10.875, 3.7, -4.625, -36.87, 0.25, 5, 2.75],
        [-9.275, 4.15, -3.425, -36.87, 3.75, 0.1, 2.75],
    ]
    assert blocks(setup, "d1") == []
    [figure] = [each for each in objects(setup, figures=True) if each["Nickname"].startswith("d1")]
    assert figure["Transform"]["posY"] == 4.825 and not figure["Locked"]


@pytest.mark.parametrize(
    ("area", "error"),
    [
        (shapely.box(0, 0, 9, 7).difference(shapely.box(2, 2, 4, 5)), 1e-9),
        (shapely.Point(0, 0).buffer(7), 0.03),
        (shapely.Polygon([(0, 0), (12, 0), (0, 9)]), 0.03),
    ],
)
def test_rectangles_fill_an_area_without_overlapping(area, error):
    boxes = [shapely.box(*rectangle) for rectangle in rectangles(area)]
    assert shapely.union_all(boxes).symmetric_difference(area).area <= error * area.area
    assert sum(box.area for box in boxes) == pytest.approx(shapely.union_all(boxes).area)


@pytest.mark.parametrize("scenario", ["from-on-high", "classic-firefight", "service-denial", "cqb-raid"])
def test_every_piece_of_every_game_is_a_plain_block_over_a_board(scenario):
    setup = quick(scenario)
    found = objects(setup, view="referee", figures=True)
    assert {each["Name"] for each in found} == {"BlockSquare"} and "http" not in json.dumps(found)
    assert len({each["GUID"] for each in found}) == len(found)
    named = {each["Nickname"].split()[0] for each in found}
    assert {piece.id for piece in setup.pieces if not getattr(piece, "hidden_by", None)} <= named
    boards = [each["Transform"] for each in found if each["Transform"]["posY"] == 1.1]
    for at in (each["Transform"] for each in found):
        assert any(all(abs(at[f"pos{a}"] - b[f"pos{a}"]) <= b[f"scale{a}"] / 2 for a in "XZ") for b in boards)


def test_zones_are_thin_blocks_though_the_figures_are_left_off():
    zones = [each for each in objects(quick("classic-firefight")) if each["Nickname"].endswith(" zone")]
    assert len({zone["Nickname"] for zone in zones}) == 2 and all(zone["Transform"]["scaleY"] < 0.05 for zone in zones)


def test_a_users_text_is_no_markup(tmp_path):
    setup = typed(tmp_path, "{id: b1, kind: building, at: [5, 5], name: '[b]Bank[/b]'}")
    assert "b1 (b)Bank(/b)" in [each["Nickname"] for each in objects(setup)]


def test_a_block_has_the_name_and_the_colour_of_its_drawing(tmp_path):
    setup = typed(tmp_path, "{id: w1, kind: barrier, name: Taxi, at: [5, 5], size: [4, 2]}")
    [taxi] = [each for each in objects(setup) if each["Nickname"] == "w1 Taxi"]
    assert taxi["ColorDiffuse"] == {"r": 0.933, "g": 0.722, "b": 0.125}  # eeb820
