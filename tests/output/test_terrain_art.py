"""The drawings of terrain and ground."""

from dataclasses import replace
from typing import get_args

import pytest
import shapely
from scenes import piece, scene, setup_of
from shapely import affinity
from svg_reading import Sheet

from battlespace.constraints.model.pieces import TerrainLook
from battlespace.constraints.model.setup import Street
from battlespace.output.drawing.artwork import Brush, read_artwork
from battlespace.output.drawing.palette import INK
from battlespace.output.map.pieces import colour_of, drawing_of, make_terrain_symbol
from battlespace.output.map.surface import paint_surface

ANYWHERE = {"on_table": True}
OUTLINES = {
    "slanted": affinity.rotate(shapely.box(0, 0, 45, 22), 30),
    "round": shapely.Point(0, 0).buffer(14),
    "hooked": shapely.Polygon([(0, 0), (50, 0), (50, 15), (20, 15), (20, 40), (0, 40)]),
    "sliver": shapely.box(0, 0, 30, 0.1),
}


def table_of(*pieces):
    return setup_of(scene(ANYWHERE, *pieces)).table()


def made(kind, **keys):
    table = table_of(piece(kind, "p1", (15, 11), **keys))
    return table.pieces["p1"], table.game


def surface(*pieces, streets=(), rich=False):
    """At 10 mm to an inch, with north down."""
    enlarged = lambda ground: affinity.scale(ground, 10, 10, origin=(0, 0))  # noqa: E731
    return paint_surface(table_of(*pieces), [Street(*street) for street in streets], enlarged, Brush(10, rich))


@pytest.mark.parametrize("outline", OUTLINES.values(), ids=OUTLINES)
@pytest.mark.parametrize("rich", [False, True])
def test_every_drawing_keeps_within_any_footprint(outline, rich):
    roomy = outline.buffer(1e-6)
    for name in (name for name, drawing in read_artwork().items() if "looks" in drawing):
        strokes = Brush(9, rich, "p1").paint(name, outline, 30)
        assert strokes and all(part.is_valid and (part.is_empty or roomy.covers(part)) for part, _ in strokes), name


@pytest.mark.parametrize("look", [look for look in get_args(TerrainLook) if look != "plain"])
def test_every_look_has_a_drawing_of_its_own(look):
    assert look in read_artwork()[drawing_of(*made("barrier", look=look))]["looks"]


@pytest.mark.parametrize(
    ("keys", "drawing"),
    [
        ({"look": "vehicle", "size": [4, 2]}, "car"),
        ({"look": "vehicle", "size": [2.25, 5]}, "van"),
        ({"look": "vehicle", "size": [8, 2.25]}, "bus"),
        ({"name": "School bus", "size": [4, 2]}, "bus"),
        ({"name": "Oil drums", "size": [1.5, 1.5]}, "barrels"),
        ({"name": "Billboard 2"}, "billboard"),
    ],
)
def test_a_name_chooses_the_drawing_and_failing_that_the_size(keys, drawing):
    assert drawing_of(*made("barrier", **keys)) == drawing


@pytest.mark.parametrize("rich", [False, True])
@pytest.mark.parametrize(("kind", "dashed"), [("barrier", False), ("obstacle", True), ("area", True)])
def test_the_footprint_is_outlined_last_and_dashed_unless_solid(kind, dashed, rich):
    outline, style = make_terrain_symbol(*made(kind, look="trees"), OUTLINES["hooked"], 9, rich).strokes[-1]
    assert outline == OUTLINES["hooked"] and style.stroke == INK and bool(style.dash) == dashed


def test_only_the_id_varies_a_drawing():
    wood, game = made("area", look="trees")

    def drawn(one):
        return [
            (part.wkb, style) for part, style in make_terrain_symbol(one, game, OUTLINES["hooked"], 9, True).strokes
        ]

    assert drawn(wood) == drawn(replace(wood, at=(3, 3), value=7, side="attacker")) != drawn(replace(wood, id="q1"))


def test_containers_in_a_row_differ_in_colour():
    container, game = made("container")
    assert len({colour_of(replace(container, id=f"c{number}"), game) for number in range(1, 7)}) == 6


@pytest.mark.parametrize("angle", [0, 30, 120, 210])
def test_a_buildings_arrow_is_long_and_narrow_and_points_at_its_door(angle):
    building, game = made("building", angle=angle)
    # The page's y runs down, so a piece that is turned anticlockwise on the table is turned the other way on it.
    outline = affinity.rotate(shapely.box(-10, -8, 10, 8), -angle, origin=(0, 0))
    strokes = make_terrain_symbol(replace(building, traits=building.traits | {"doors"}), game, outline, 5).strokes
    bar, arrow = (affinity.rotate(part, angle, origin=(0, 0)) for part, style in strokes if style.fill == INK)
    back, left, front, right = arrow.bounds
    assert bar.bounds[2] == pytest.approx(10) and front - back > 1.5 * (right - left)
    assert max(arrow.exterior.coords) == pytest.approx((front, 0))


def test_a_junction_has_a_crossing_on_each_arm_and_no_line_through_it():
    (line, _), (stripes, _) = surface(streets=[((0, 11), (30, 11), 4), ((15, 11), (15, 0), 4)])["marking"]
    crossings = shapely.get_parts(stripes.buffer(2))
    # Each starts 0.45 in past the kerb and is 1 in long, so its middle is 2.95 in from the junction's.
    middles = sorted((round(one.centroid.x, 1), round(one.centroid.y, 1)) for one in crossings)
    assert middles == [(120.5, 110), (150, 80.5), (179.5, 110)]
    assert len(shapely.get_parts(line)) == 3 and line.distance(shapely.Point(150, 110)) > 35


def test_the_line_follows_a_bend_which_has_no_crossing():
    ((line, _),) = surface(streets=[((0, 11), (15, 11), 4), ((15, 11), (15, 0), 4)])["marking"]
    assert line.geom_type == "LineString" and line.bounds == pytest.approx((0, 0, 150, 110), abs=0.2)


def test_a_street_that_is_typed_to_the_middle_of_a_bend_ends_at_the_far_kerb():
    streets = [((0, 11), (15, 11), 4), ((15, 11), (15, 0), 4)]
    assert surface(streets=streets)["street"][0][0].bounds == pytest.approx((0, 0, 170, 130), abs=0.11)


def test_the_floor_of_a_ruin_spans_all_of_its_corners():
    corners = piece("corner", "r1", (5, 5)), piece("corner", "r2", (15, 14), angle=180)
    assert surface(*corners)["ruin-floor"][0][0].equals(shapely.box(50, 50, 150, 140))


def test_a_yard_fills_the_angle_of_its_walls_and_a_car_in_the_road_has_no_bay():
    walls = piece("barrier", "w1", (7, 5.5), size=[4, 1]), piece("barrier", "w2", (5.5, 8), size=[1, 4])
    car = piece("barrier", "w3", (15, 18), size=[4, 2], look="vehicle")
    yards = surface(*walls, car, streets=[((0, 18), (30, 18), 4)], rich=True)["yard"]
    assert shapely.union_all([shape for shape, _ in yards]).bounds == pytest.approx((50, 50, 90, 100), abs=0.5)


def test_walls_that_run_out_from_two_sides_of_a_building_enclose_no_yard():
    building = piece("building", "b1", (10, 10), size=[6, 6])
    walls = piece("barrier", "w1", (15, 7.5), size=[4, 1]), piece("barrier", "w2", (7.5, 15), size=[1, 4])
    yards = surface(building, *walls, streets=[((0, 20), (30, 20), 4)], rich=True)["yard"]
    # The two walls' own ground, at ten units an inch.
    assert shapely.union_all([shape for shape, _ in yards]).area == pytest.approx(2 * 400, rel=0.05)


def test_woods_stand_on_grass_and_buildings_on_paving():
    assert "grass" in surface(piece("area", "z1", (9, 9), look="trees"))
    assert "grass" not in surface(piece("building", "b1", (9, 9)))


def test_the_sheet_of_a_large_wooded_table_is_under_400_kb():
    spots = [(x, y) for x in range(6, 72, 12) for y in range(6, 48, 12)]
    woods = [piece("area", f"z{n}", at, size=[9, 7], look="trees") for n, at in enumerate(spots)]
    assert len(Sheet({**scene(ANYWHERE, *woods), "board": [72, 48]}).svg.encode()) < 400_000


@pytest.mark.parametrize("road", [(30, -20), (30, 60), (-20, 20), (80, 20)])
def test_a_shops_awning_faces_the_road(road):
    outline, road = shapely.box(0, 0, 60, 40), shapely.Point(road)
    strokes = make_terrain_symbol(*made("building", name="Noodle bar"), outline, 9, True, road).strokes
    (awning,) = (part for part, style in strokes if style.fill == "#f4efe2")
    assert awning.distance(road) == pytest.approx(20)
