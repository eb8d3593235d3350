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


def test_bars_are_to_scale():
    sheet = Sheet(typed("recovery"))
    bars = [sheet.in_inches(shapely.Polygon(ring)).bounds for (ring,) in sheet.runs("bar")]
    assert [east - west for west, _, east, _ in bars] == pytest.approx([3, 7, 12], abs=0.01)
    assert "GREEN 12 in" in sheet.texts("band-label")


def test_a_changed_length_is_the_users_and_the_rest_are_assumed():
    assumed, own = Sheet(typed("recovery", top(measures={"yellow": 6.5, "red": 3}))).prose.split("Set by you:")
    assert own.startswith(" YELLOW 6½ in.")
    assert "RED 3 in; GREEN 12 in" in assumed.split("Assumed")[1]


def test_the_key_holds_only_what_is_on_the_map():
    prose = Sheet(scene(STRIP, model("a1", (1, 1)), piece("obstacle", "x1", (9, 9)))).prose
    assert "Obstacle: crossable" in prose
    assert not any(word in prose for word in ("Container", "Leader", "Street", "Objective", "Defender model"))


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
    assert "no part in the rules" in sheet.prose


@pytest.mark.parametrize(("angle", "end"), [(0, (17.5, 11)), (90, (15, 13.5)), (180, (12.5, 11))])
def test_a_containers_doors_are_at_the_end_that_it_faces(angle, end):
    sheet = Sheet(scene(STRIP, piece("container", "c1", (15, 11), angle=angle)))
    black = [shapely.Polygon(ring) for path in sheet.runs(fill=INK) for ring in path]
    doors = shapely.union_all([shape for shape in black if sheet.board.covers(shape) and shape.area > 1])
    assert sheet.in_inches(doors).centroid.distance(shapely.Point(end)) < 0.3
