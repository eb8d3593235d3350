"""What a map says, and what it keeps to itself."""

import math

import pytest
import shapely
from scenes import add, model, piece, put, scene, token, top, typed
from svg_reading import SVG, Sheet

from battlespace.constraints.errors import IllegalTable
from battlespace.output.drawing.palette import INK

STRIP = {"pieces": {"side": "attacker"}, "fully_within": {"distance": "red", "of": "short-edges"}}


def with_rules(data, *rules):
    data["scenario"]["rules"] += [{"id": f"more-{n}", **rule} for n, rule in enumerate(rules)]
    return data


def test_a_zone_is_what_its_rules_leave():
    keep_away = {"pieces": {"kind": "model"}, "at_least": {"distance": 2, "from": {"kind": "objective"}}}
    (zone,) = Sheet(with_rules(scene(STRIP, model("a1", (1, 1)), token("o1", (3, 11))), keep_away)).zones()
    assert zone.area == pytest.approx(2 * 3 * 22 - math.pi * 2.5**2 / 2, abs=0.1)


@pytest.mark.parametrize("severity", ["warning", "generate-only"])
def test_only_error_rules_shrink_a_zone(severity):
    stricter = {"severity": severity, "pieces": {"kind": "model"}, "touching": "short-edges"}
    (zone,) = Sheet(with_rules(scene(STRIP, model("a1", (0.5, 1))), stricter)).zones()
    assert zone.area == pytest.approx(2 * 3 * 22, abs=0.1)


def test_a_split_zone_has_both_its_parts_and_both_its_bands():
    sheet = Sheet(typed("heist"))
    assert len(shapely.get_parts(sheet.zones()[1])) == 2
    assert set(sheet.texts("band-label")) == {"RED 3 in", "YELLOW 7 in"}


def test_the_lengths_are_one_line_in_which_a_changed_one_is_not_assumed():
    sheet = Sheet(typed("recovery", top(measures={"yellow": 6.5, "red": 3})))
    assert " ".join(sheet.texts("assumed")) == "YELLOW 6½ in. Assumed: RED 3 in, GREEN 12 in, terrain sizes."
    assert "GREEN 12 in" in sheet.texts("band-label") and "(3 in)" not in sheet.prose


def test_players_get_one_rule_and_no_ruling():
    prose = Sheet(typed("the-mule")).prose
    assert "touch the east edge." in prose and "RED of the east edge" not in prose and "ruling" not in prose


def test_the_key_holds_only_what_is_on_the_map():
    prose = Sheet(scene(STRIP, model("a1", (1, 1), tags=["leader"]), piece("obstacle", "x1", (9, 9)))).prose
    assert "crossable" in prose and "Leader" in prose
    assert not any(word in prose for word in ("Container", "Gonk", "height", "Objective", "Defender"))


def test_a_piece_is_named_on_itself_or_else_beside_it():
    bar, kiosk = piece("building", "b1", (9, 9), name="Noodle bar"), piece("barrier", "w1", (20, 9), size=[1, 1])
    sheet = Sheet(scene(STRIP, bar, {**kiosk, "name": "Vending machine"}))
    places = {words.text: sheet.in_inches(words.box) for words in sheet.words if words.role == "caption"}
    assert shapely.box(6, 6, 12, 12).covers(places["Noodle bar"])
    assert 0 < shapely.box(19.5, 8.5, 20.5, 9.5).distance(places["Vending machine"]) < 0.3


def test_a_users_text_stays_text():
    odd = "<b>&é#\"'</b>"
    data = typed("turf-war", top(notes=[f"<script>alert(1)</script> {odd}"]), add(piece("building", odd, (15, 11))))
    sheet = Sheet(data, force=True)
    assert odd in sheet.texts("label") and "<script>alert(1)</script>" in sheet.prose
    assert {element.tag.removeprefix(SVG) for element in sheet.root} <= {"title", "desc", "defs", "path", "text"}


def test_an_illegal_table_is_refused_unless_forced_and_then_stamped():
    illegal = typed("turf-war", put("a1", 15, 11))
    with pytest.raises(IllegalTable):
        Sheet(illegal)
    assert Sheet(illegal, force=True).texts("stamp") == ["NOT LEGAL"]
    assert "NOT LEGAL" not in Sheet(typed("turf-war"), force=True).svg


def test_streets_stop_at_the_rim_and_at_the_water():
    data = scene(STRIP, model("a1", (1, 1)), piece("water", "sea", (15, 17), size=[30, 10]))
    sheet = Sheet({**data, "streets": [{"from": [10, -5], "to": [10, 40], "width": 4}]})
    ((ring,),) = sheet.runs("street")
    assert sheet.in_inches(shapely.Polygon(ring)).bounds == pytest.approx((8, 0, 12, 12), abs=0.01)


@pytest.mark.parametrize(("angle", "end"), [(0, (17.5, 11)), (90, (15, 13.5)), (180, (12.5, 11))])
def test_a_containers_doors_are_at_the_end_that_it_faces(angle, end):
    sheet = Sheet(scene(STRIP, piece("container", "c1", (15, 11), angle=angle)))
    black = [shapely.Polygon(ring) for path in sheet.runs(fill=INK) for ring in path]
    doors = shapely.union_all([shape for shape in black if sheet.board.covers(shape) and shape.area > 1.5])
    assert sheet.in_inches(doors).centroid.distance(shapely.Point(end)) < 0.3
