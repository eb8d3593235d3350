"""Universal VTT and its picture. On a board of 30 by 22, a point (x, y) of the table is (x, 22 - y) in the file."""

import base64
import io
import json
import math

import pytest
import shapely
from exporting import exported, quick, scene_of, typed
from PIL import Image

from battlespace.generator import BadInput, generate
from battlespace.output.export.formats import uvtt_data
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.games.cqb.plans import read_floors, read_plan

MEASURES = {"base": 1, "extraction": 2, "dwelling-cell": 2}
THREE_FOUR_FIVE = 36.869898  # degrees: its cosine is 0.8, and its sine 0.6
SHOP = """
name: Shop
rooms:
  - {id: shop, outline: [[0, 0], [8, 0], [8, 5], [0, 5]]}
  - {id: store, outline: [[0, 5], [8, 5], [8, 10], [0, 10]]}
openings:
  - {id: front, kind: door, between: [outside, shop], at: [2.5, 0], state: closed}
  - {id: pane, kind: window, between: [outside, shop], at: [6, 0], width: 2}
  - {id: d1, kind: door, between: [shop, store], state: open}
"""


def data_of(setup):
    scene = scene_of(setup)
    return uvtt_data(scene, scene.floors[0])


def xy(points):
    return [(point["x"], point["y"]) for point in points]


def assert_walls(data, *lines):
    found, right = shapely.MultiLineString([*map(xy, data["line_of_sight"])]), shapely.MultiLineString(lines)
    assert found.hausdorff_distance(right) < 0.001 and found.length == pytest.approx(right.length, abs=0.005)


@pytest.mark.parametrize(
    ("piece", "line"),
    [
        ("kind: building, at: [10, 5], size: [6, 4]", [(7, 19), (13, 19), (13, 15), (7, 15), (7, 19)]),
        # Half its length is (4, 3), and half its width (-1.5, 2).
        (
            f"kind: building, at: [10, 10], size: [10, 5], angle: {THREE_FOUR_FIVE}",
            [(12.5, 7), (15.5, 11), (7.5, 17), (4.5, 13), (12.5, 7)],
        ),
        # A corner's walls are 0.25 thick, and its centre line lies 0.125 within.
        ("kind: corner, at: [5, 5], size: [4, 3], angle: 90", [(4.875, 13), (4.875, 16.875), (2, 16.875)]),
        (f"kind: barrier, at: [10, 10], size: [5, 0.25], angle: {THREE_FOUR_FIVE}", [(8, 13.5), (12, 10.5)]),
        ("kind: building, at: [2, 2], outline: [[0, 0], [4, 0], [0, 3]]", [(2, 20), (6, 20), (2, 17), (2, 20)]),
        ("kind: building, at: [0, 5], size: [4, 2]", [(0, 16), (2, 16), (2, 18), (0, 18)]),
    ],
    ids=["upright", "slanted", "corner", "thin", "triangle", "over the edge"],
)
def test_walls_lie_where_they_are_worked_out_to(piece, line, tmp_path):
    data = data_of(typed(tmp_path, f"{{id: p1, {piece}}}"))
    assert_walls(data, line)
    starts, ends = zip(*map(xy, data["line_of_sight"]), strict=True)
    assert set(starts).isdisjoint(ends)


def test_a_containers_doors_are_a_shut_portal_in_a_gap(tmp_path):
    data = data_of(typed(tmp_path, "{id: c1, kind: container, at: [10, 10], size: [6, 2], angle: 90}"))
    assert_walls(data, [(9, 9), (9, 15), (11, 15), (11, 9)])
    [portal] = data["portals"]
    assert xy([portal["position"], *portal["bounds"]]) == [(10, 9), (11, 9), (9, 9)]
    assert portal["closed"] and not portal["freestanding"] and portal["rotation"] == pytest.approx(3.141593)


@pytest.mark.parametrize(("height", "walls"), [(1.2, 0), (1.3, 4)])
def test_only_what_is_solid_at_eye_height_is_a_wall(height, walls, tmp_path):
    pieces = [f"{{id: b1, kind: building, at: [5, 5], size: [4, 4], height: {height}}}"]
    pieces += ["{id: x1, kind: obstacle, at: [15, 5], height: 3}", "{id: o1, kind: objective, at: [20, 5]}"]
    assert len(data_of(typed(tmp_path, *pieces))["line_of_sight"]) == walls


def test_a_square_is_two_and_a_half_centimetres_in_a_metric_game(tmp_path):
    head = "scenario: classic-firefight\nboard: [120, 90]"
    data = data_of(typed(tmp_path, "{id: w1, kind: barrier, at: [50, 40], size: [10, 5]}", head=head))
    assert data["resolution"]["map_size"] == {"x": 48, "y": 36}
    assert_walls(data, [(18, 19), (22, 19), (22, 21), (18, 21), (18, 19)])


def test_the_picture_is_the_board_on_whole_squares_with_figures_only_if_asked(tmp_path):
    pieces = "{id: w1, kind: barrier, at: [2, 5], size: [2, 2]}", "{id: a1, kind: model, side: attacker, at: [6, 2]}"
    setup = typed(tmp_path, *pieces, head="scenario: quarter-mile\nboard: [8.5, 7]")
    data = json.loads(exported(setup, "uvtt"))
    assert data["format"] == 0.3 and xy([data["resolution"]["map_size"]]) == [(9, 7)]
    assert base64.b64decode(data["image"]) == exported(setup, "image")
    bare, full = (Image.open(io.BytesIO(exported(setup, "image", figures=f))).convert("L") for f in (False, True))
    assert bare.size == (900, 700) and bare.getpixel((100, 150)) < 60 < 110 < bare.getpixel((90, 150))
    assert bare.getpixel((875, 350)) < 40
    base, navy = (570, 470, 630, 530), full.getpixel((600, 540))  # the zone's name is in the same colour
    assert bare.crop(base).histogram()[navy] < 900 < full.crop(base).histogram()[navy]


def test_a_picture_past_the_limit_is_refused(tmp_path):
    setup = typed(tmp_path, "{id: o1, kind: objective, at: [5, 5]}", head="scenario: quarter-mile\nboard: [101, 100]")
    with pytest.raises(BadInput, match="the limit is 10,000 squares"):
        exported(setup, "image")


def test_a_window_is_one_portal_that_sight_passes(tmp_path):
    (tmp_path / "shop.yaml").write_text(SHOP)
    portals = data_of(generate("cqb-raid", site=tmp_path / "shop.yaml", seed=1, effort=0))["portals"]
    found = [(*xy([portal["position"]]), portal["closed"]) for portal in portals if portal["position"]["y"] == 12]
    assert found == [((4.5, 12), True), ((8, 12), False)]


@pytest.mark.parametrize("name", ["row-house", "clinic"])
def test_a_raids_walls_doors_and_windows_lie_on_the_drawn_ones(name):
    data = json.loads(exported(quick("cqb-raid", site=name), "uvtt", floor=0, layers="none", pixels=40))
    picture = Image.open(io.BytesIO(base64.b64decode(data["image"]))).convert("RGB")

    def colour(ends, share):
        x, y = shapely.LineString(xy(ends)).interpolate(share, normalized=True).coords[0]
        return picture.getpixel((int(x * 40), int(y * 40)))

    # Walls are dark grey, but for a weak one of brick. Windows are blue, and doors are not.
    walls = [colour(wall, 0.5) for wall in data["line_of_sight"] if math.dist(*xy(wall)) > 0.5]
    assert len(walls) > 20 and sum(max(rgb) > 105 or not 0 < rgb[2] - rgb[0] < 12 for rgb in walls) <= 1
    for portal in data["portals"]:
        red, _, blue = colour(portal["bounds"], 0.2)
        assert (blue - red > 20) != portal["closed"] and max(red, blue) > 105


def assert_same_floor(site, floor, found, found_floor, shift, outer=True):
    """`shift` takes a point of the site to its place in what was found."""
    rooms = {}
    for room in found.on_floor(found_floor):
        moved = shapely.transform(room.polygon, lambda points: points - shift)
        [same] = [own for own in site.on_floor(floor) if own.polygon.symmetric_difference(moved).area < 0.01]
        rooms[room.id] = same.id
    assert len(rooms) == len(site.on_floor(floor))

    def doors(of, level, names, by):
        ways = [way for way in of.openings if way.kind == "door" and of.floor_of(way.inner) == level]
        ways = [way for way in ways if outer or not way.is_outer]
        places = [(round((way.at[0] - by[0]) * 2), round((way.at[1] - by[1]) * 2), round(way.width)) for way in ways]
        sides = [sorted(names.get(room, room) for room in way.between) for way in ways]
        return sorted(zip(places, sides, (way.state == "open" for way in ways), strict=True))

    assert doors(found, found_floor, rooms, shift) == doors(site, floor, {}, (0, 0))


def assert_round_trip(raid, folder):
    scene, site = scene_of(raid), raid.site
    paths = [folder / f"site-{floor.number}.uvtt" for floor in scene.floors]
    for floor, path in zip(scene.floors, paths, strict=True):
        path.write_text(json.dumps(uvtt_data(scene, floor)))
    game = load_game("cqb")
    found = (read_floors(paths, game, MEASURES) if len(paths) > 1 else read_plan(paths[0], game, MEASURES)).site
    shift = found.bounds[0] - site.bounds[0], found.bounds[1] - site.bounds[1]
    for floor in site.floors:
        assert_same_floor(site, floor, found, floor, shift)
    for floor, path in zip(site.floors, paths, strict=True):
        alone = read_plan(path, game, MEASURES).site
        # An upper floor that is read alone has no way in but its windows, so those are taken for open doors.
        shift = [2 - edge for edge in site.footprint(floor).bounds[:2]]
        assert_same_floor(site, floor, alone, 0, shift, outer=floor == 0)


@pytest.mark.parametrize("name", ["row-house", "chapel", "clinic", "archive", "warehouse"])
def test_a_site_that_is_exported_and_imported_has_the_same_rooms_and_doors(name, tmp_path):
    assert_round_trip(quick("cqb-raid", site=name), tmp_path)
