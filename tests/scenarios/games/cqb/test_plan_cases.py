"""Floor plans as other programs really export them. Each gives the same result when it is mirrored or turned."""

import json
import math
from itertools import product

import pytest
import shapely
from scenes import ROOT
from svg_reading import Page

from battlespace.constraints.games.cqb.secrets import known_to
from battlespace.generator import BadInput, check, generate, load, place, save
from battlespace.output import render_svg
from battlespace.output.pages.sheet import sheet_pages
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.games.cqb.plans import read_floors, read_plan

CASES = ROOT / "tests/cases/plans"
MEASURES = {"base": 1, "extraction": 2, "dwelling-cell": 2}
EVERY_WAY_ROUND = list(product((False, True), (1, -1), (1, -1)))

FRONT, INNER = ("door", "outer", "closed", 1), ("door", "inner", "closed", 1)
BREACH = ("breach", "inner", None, 1)
RIGHT = {  # the rooms' areas, the openings, and words of a note
    "cropped": ([48], [FRONT, FRONT], "beyond the picture's edge"),
    "exit-off-the-picture": ([66], [("door", "outer", "open", 2)], "1 way off the picture's edge"),
    "rubble-outside": ([48, 48], [FRONT, INNER], "1 small space leading nowhere"),
    "wide-arch": ([48, 48], [FRONT, ("door", "inner", "open", 2.4)], "1 gap"),
    "open-front": ([48, 48], [INNER, ("door", "outer", "open", 3)], "1 gap"),
    "double-door": ([48, 48], [FRONT, ("door", "inner", "closed", 2)], "1 group of portals"),
    "outer-gate": ([48, 48], [INNER, ("door", "outer", "open", 1)], "light passes"),
    "inner-window": ([48, 48], [FRONT, INNER, ("window", "inner", None, 0.76)], "windows"),
    "object-in-room": ([48, 48], [FRONT, INNER], "cover: 1 object"),
    "no-door": ([64], [], ""),
    "plan-no-doors": ([32, 40, 40], [BREACH, BREACH], "2 breachable walls"),
    "plan-wall-past-edge": ([92], [], "beyond the picture's edge"),
    "plan-hall-open-to-edge": ([296], [("door", "outer", "open", width) for width in (7, 7, 16)], "3 ways off"),
    "plan-door-in-frame": ([96], [("door", "outer", "closed", 2)], "1 group of portals"),
}


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def vtt(walls, doors=(), size=(30, 30)):
    return {
        "resolution": {"map_origin": {"x": 0, "y": 0}, "map_size": {"x": size[0], "y": size[1]}},
        "line_of_sight": [points(*wall) for wall in walls],
        "portals": [{"bounds": points(*door), "closed": True} for door in doors],
    }


def ring(west, north, east, south):
    return [(west, north), (east, north), (east, south), (west, south), (west, north)]


def lattice(lines):
    last = lines - 1
    return vtt([wall for n in range(lines) for wall in ([(n, 0), (n, last)], [(0, n), (last, n)])], size=(0, 0))


def turned(data, swap, east, south):
    """Mirror or turn all that has an x and a y. A rectangle keeps its corner of least x and y."""

    def point(x, y):
        return (y * east, x * south) if swap else (x * east, y * south)

    def rectangle(x, y, w, h):
        west, north, far_east, far_south = shapely.LineString([point(x, y), point(x + w, y + h)]).bounds
        return int(west), int(north), int(far_east - west), int(far_south - north)

    def walk(value):
        if isinstance(value, list):
            return [*map(walk, value)]
        if not isinstance(value, dict):
            return value
        if "map_size" in value:
            x, y, w, h = rectangle(*value["map_origin"].values(), *value["map_size"].values())
            return {"map_origin": {"x": x, "y": y}, "map_size": {"x": w, "y": h}}
        if "w" in value or "dir" in value:
            cells = rectangle(value["x"], value["y"], value.get("w", 1), value.get("h", 1))
            return {key: walk(part) for key, part in value.items()} | dict(zip("xywh", cells, strict=True))
        if "x" in value:
            return dict(zip("xy", point(value["x"], value["y"]), strict=True))
        return {key: walk(part) for key, part in value.items()}

    return walk(data)


@pytest.fixture
def plan(tmp_path):
    def reading(data):
        (tmp_path / "plan.json").write_text(json.dumps(data))
        return read_plan(tmp_path / "plan.json", load_game("cqb"), MEASURES)

    return reading


def summary(plan):
    ways = [(w.kind, "outer" if w.is_outer else "inner", w.state, w.width) for w in plan.site.openings]
    return sorted(round(room.polygon.area) for room in plan.site.rooms), sorted(ways, key=str)


def assert_every_way_round(plan, data, areas, ways, note):
    for way_round in EVERY_WAY_ROUND:
        found = plan(turned(data, *way_round))
        assert summary(found) == (areas, sorted(ways, key=str)), way_round
        assert note in " ".join(found.notes)


@pytest.mark.parametrize("name", RIGHT)
def test_each_case_gives_its_right_result(name, plan):
    assert_every_way_round(plan, json.loads((CASES / f"{name}.dd2vtt").read_text()), *RIGHT[name])


@pytest.mark.parametrize(
    ("walls", "areas", "ways", "note"),
    [
        ([ring(2, 2, 14, 10), [(8, 2), (8, 8)]], [48, 48], [FRONT, ("door", "inner", "open", 2)], "1 gap"),
        ([[(14, 2), (2, 2), (2, 10), (14, 10)]], [96], [FRONT, ("door", "outer", "open", 8)], "1 gap"),
        ([[(30, 2), (2, 2), (2, 10), (30, 10)]], [224], [FRONT, ("door", "outer", "open", 8)], "picture's edge"),
        ([ring(2, 2, 14, 10), [(2, 4), (1, 4)], [(2, 7), (1, 7)]], [96], [FRONT], ""),
        ([ring(2, 2, 14, 10), [(20, 20), (24, 20)]], [96], [FRONT], "walls in the street"),
        ([ring(2, 2, 40, 40)], [784], [FRONT, *[("door", "outer", "open", 28)] * 2], "picture's edge"),
    ],
    ids=["wall stops short", "side missing", "drawn to the edge", "porch", "garden wall", "corner of a hall"],
)
def test_the_relatives_of_the_cases(walls, areas, ways, note, plan):
    assert_every_way_round(plan, vtt(walls, [[(2, 5), (2, 6)]]), areas, ways, note)


def test_a_gap_in_a_wall_that_is_drawn_thick_is_an_open_way(plan):
    outer, inner = [(1.6, 5), (1.6, 1.6), (14.4, 1.6), (14.4, 10.4), (1.6, 10.4), (1.6, 7)], ring(2, 2, 14, 10)[:4]
    walls = [[*outer, (2, 7), *reversed(inner), (2, 5), (1.6, 5)]]
    assert_every_way_round(plan, vtt(walls), [96], [("door", "outer", "open", 2)], "1 gap")


def thick_wall(thickness, root, tip, end):
    """The outline of a wall along x = 10, from y = root to y = tip."""
    half, way = thickness / 2, math.copysign(1, tip - root)
    turns = {"round": range(15, 180, 15), "pointed": [90], "square": []}[end]
    shoulder = tip - way * half if turns else tip
    cap = [(10 - half * math.cos(t), shoulder + way * half * math.sin(t)) for t in map(math.radians, turns)]
    return [(10 - half, root), (10 - half, shoulder), *cap, (10 + half, shoulder), (10 + half, root)]


@pytest.mark.parametrize(("thickness", "end"), [*product((0.4, 1.5, 3), ("square", "round")), (1, "pointed")])
def test_a_gap_between_thick_walls_is_an_open_door_however_they_end(thickness, end, plan):
    walls = [ring(2, 2, 18, 16), thick_wall(thickness, 2, 8, end), thick_wall(thickness, 16, 10, end)]
    for way_round in EVERY_WAY_ROUND:
        areas, ways = summary(plan(turned(vtt(walls, [[(2, 5), (2, 6)]]), *way_round)))
        assert len(areas) == 2 and areas[0] == areas[1], way_round
        assert ways == [("door", "inner", "open", pytest.approx(2, abs=0.05)), FRONT], way_round


def test_a_gap_in_a_very_thick_outer_wall_is_an_open_way(plan):
    outer, inner = [(2, 7), (2, 2), (18, 2), (18, 16), (2, 16), (2, 9)], [(4, 14), (16, 14), (16, 4), (4, 4)]
    walls = [[*outer, (4, 9), *inner, (4, 7), (2, 7)]]
    assert_every_way_round(plan, vtt(walls), [122], [("door", "outer", "open", 2)], "1 gap")


def test_a_thick_wall_with_a_door_in_it_is_no_room(plan):
    walls = [ring(2, 2, 18, 16), thick_wall(2, 2, 8, "square"), thick_wall(2, 16, 9, "square")]
    assert_every_way_round(plan, vtt(walls, [[(2, 5), (2, 6)], [(10, 8), (10, 9)]]), [99, 99], [FRONT, INNER], "solid")


def test_a_narrow_room_with_no_door_is_no_wall(plan):
    data = vtt([ring(2, 2, 14, 10), [(12, 2), (12, 10)]], [[(2, 5), (2, 6)]])
    assert_every_way_round(plan, data, [16, 80], [FRONT, BREACH], "1 breachable wall")


@pytest.mark.parametrize(
    ("second", "width"),
    [([(2, 5), (2, 6)], 1), ([(2, 4), (2, 7)], 3), ([(2, 5.5), (2, 7)], 2), ([(2.1, 5), (2.1, 6)], 1)],
    ids=["the same", "a wide frame", "half over it", "just behind it"],
)
def test_a_see_through_portal_on_a_door_is_the_same_opening(second, width, plan):
    data = vtt([ring(2, 2, 14, 10)], [second, [(2, 5), (2, 6)]])
    data["portals"][0]["closed"] = False
    assert_every_way_round(plan, data, [96], [("door", "outer", "closed", width)], "1 group of portals")


@pytest.mark.parametrize(
    ("past", "portals", "ways"),
    [(2, [], []), (3, [], [("door", "outer", "open", 2)]), (1, [[(15, 4), (15, 6)]], [("door", "outer", "open", 2)])],
    ids=["alcove", "corridor", "a door beyond"],
)
def test_the_pictures_edge_is_a_way_in_only_where_it_may_lead_somewhere(past, portals, ways, plan):
    wall = [(1, 1), (12, 1), (12, 4), (14 + past, 4), (14 + past, 6), (12, 6), (12, 9), (1, 9), (1, 1)]
    assert_every_way_round(plan, vtt([wall], portals, size=(14, 10)), [92], ways, "")


def test_the_street_beside_a_building_that_spans_the_picture_is_no_hall(plan):
    walls = [
        [(0, 1), (4, 1), (4, 4), (16, 4), (16, 1), (20, 1)],
        [(0, 9), (20, 9)],
        [(2, 1), (2, 9)],
        [(18, 1), (18, 9)],
    ]
    assert_every_way_round(plan, vtt(walls, size=(20, 12)), [92], [], "")


def test_small_rooms_with_only_bare_doorways_stay_beside_a_large_hall(plan):
    suite = [[(22, 2), (28, 2), (28, 5), (22, 5)], [(25, 2), (25, 3)], [(25, 4), (25, 5)]]
    shed = [(26, 10), (24, 10), (24, 15), (29, 15), (29, 10), (27, 10)]
    ways = [FRONT, BREACH, ("door", "inner", "open", 1), ("door", "outer", "open", 1)]
    data = vtt([ring(2, 2, 22, 22), *suite, shed], [[(2, 5), (2, 6)]])
    assert_every_way_round(plan, data, [9, 9, 25, 400], ways, "1 breachable wall")


def test_scraps_of_wall_just_beyond_the_picture_make_no_gap(plan):
    walls = [[(4, 10), (1, 10), (1, 1), (9, 1), (9, 10), (6, 10)], [(4, 10), (4, 10.05), (3, 10.27)]]
    walls += [[(6, 10), (6, 10.05), (7, 10.27)]]
    assert_every_way_round(plan, vtt(walls, size=(10, 10)), [72], [("door", "outer", "open", 2)], "edge")


def test_a_house_with_only_windows_stays_beside_a_shed_with_a_door(plan):
    panes = [[(2, y), (2, y + 0.7)] for y in (4, 6)]
    assert summary(plan(vtt([ring(2, 2, 12, 12), ring(20, 2, 22, 4)], [*panes, [(20, 2), (20, 3)]])))[0] == [4, 100]


def test_rooms_that_join_only_through_the_street_are_told(plan):
    found = plan(vtt([ring(2, 2, 8, 8), ring(12, 2, 18, 8)], [[(2, 5), (2, 6)], [(12, 5), (12, 6)]]))
    assert found.notes == ("The rooms are in 2 parts that join only through the street.",)


@pytest.mark.parametrize("wall", [[(8, 2), (8, 6)], [(6, 6), (10, 6)]], ids=["from a wall", "free"])
def test_a_wall_within_a_room_stays_and_blocks_sight(wall, plan):
    [room] = plan(vtt([ring(2, 2, 14, 14), wall], [[(2, 5), (2, 6)]])).site.rooms
    # With north up, the first runs from (8, 14) to (8, 10), and the second from (6, 10) to (10, 10).
    assert not room.sees((6.5, 12.5), (9.5, 9.5)) and room.sees((3.5, 3.5), (12.5, 3.5)) and len(room.squares) == 144


def test_a_door_into_a_cupboard_too_small_to_stand_in_does_not_lead_outside(plan):
    found = plan(vtt([ring(2, 2, 14, 10), ring(13.4, 2, 14, 3)], [[(2, 5), (2, 6)], [(13.4, 2), (13.4, 3)]]))
    assert summary(found)[1] == [FRONT] and "1 portal not between two places" in found.notes[-1]


def test_a_hall_with_a_cupboard_at_the_back_holds_a_raid(tmp_path):
    data = vtt([ring(2, 2, 10, 8), ring(10, 2, 11, 5)], [[(2, 5), (2, 6)], [(10, 3), (10, 4)]])
    (tmp_path / "hall.uvtt").write_text(json.dumps(data))
    assert check(generate("cqb-raid", seed=1, site=tmp_path / "hall.uvtt", models=[2, 3], effort=0)).legal


def test_nothing_stands_in_an_object():
    for seed in range(3):
        raid = generate("cqb-raid", seed=seed, site=CASES / "object-in-room.dd2vtt", effort=0)
        [cover] = raid.of_kind("cover")
        assert cover.shape.polygon.bounds == (9, 3, 13, 9)
        assert not [p.id for p in raid.pieces if p.at and p != cover and cover.shape.polygon.contains(p.shape.core)]


@pytest.mark.parametrize(("name", "promised"), [("no-door", False), ("double-door", True)])
def test_a_sheet_promises_a_keycard_door_only_where_there_is_one(name, promised):
    raid = generate("cqb-raid", seed=1, site=CASES / f"{name}.dd2vtt", doctrine="charter-wardens", effort=0)
    assert ("keycard" in render_svg(raid)) == promised


def test_a_one_page_dungeon_has_two_rooms_a_door_and_an_entrance(plan):
    data = json.loads((CASES / "one-page-dungeon.json").read_text())
    assert_every_way_round(plan, data, [25, 27], [INNER, ("door", "outer", "open", 1)], "entrance")
    assert plan(data).site.name == "Two cells"


@pytest.mark.parametrize(
    ("kind", "state"),
    [*enumerate(["open", "closed", "open", "open", "locked", "closed", "sealed", "locked", "open", "open"])],
)
def test_each_type_of_dungeon_door_has_a_state(kind, state, plan):
    data = json.loads((CASES / "one-page-dungeon.json").read_text())
    data["doors"][1]["type"] = kind
    assert plan(data).site.opening["d2"].state == state


def test_a_dungeons_connectors_make_one_passage_and_a_dead_end_door_is_no_entry(plan):
    cells = [(0, 0, 3, 3), (3, 1, 1, 1), (4, 1, 2, 1), (6, 1, 1, 1), (6, 2, 1, 2), (6, 4, 1, 1), (4, 5, 5, 5)]
    rects = [dict(zip("xywh", rect, strict=True)) for rect in [*cells, (-1, 1, 1, 1)]]
    rects[6]["rotunda"] = True
    doors = [{"x": x, "y": y, "dir": {"x": a, "y": b}} for x, y, a, b in [(3, 1, 1, 0), (6, 4, 0, 1), (-1, 1, -1, 0)]]
    data = {"rects": rects, "doors": doors, "columns": points((1, 1))}
    assert_every_way_round(plan, data, [7, 10, 20], [INNER, INNER], "1 door not between two places")


def test_a_bent_corridor_is_one_passage_from_door_to_door(plan):
    data = json.loads((CASES / "dungeon-bent-corridor.json").read_text())
    assert_every_way_round(plan, data, [9, 25, 26], [INNER, INNER, ("door", "outer", "open", 1)], "entrance")
    for way_round in EVERY_WAY_ROUND:
        rooms = plan(turned(data, *way_round)).site.rooms
        assert [(r.polygon.area, r.tags) for r in rooms if r.title.endswith("passage")] == [(9, ("passage",))]


def chain_of_chambers(folder, corridors):
    """Write a dungeon of chambers in a row, with corridors of these lengths, doors and all, between them."""
    rects, doors, x = [(-1, 2, 1, 1), (0, 0, 5, 5)], [(-1, 3)], 5
    for length in corridors:
        rects += [(x, 2, length, 1), (x + length, 0, 5, 5)]
        doors += [(x, 1), (x + length - 1, 1)]
        x += length + 5
    data = {
        "rects": [dict(zip("xywh", rect, strict=True)) for rect in rects],
        "doors": [{"x": x, "y": 2, "dir": {"x": 1, "y": 0}, "type": kind} for x, kind in doors],
    }
    (folder / "row.json").write_text(json.dumps(data))
    return folder / "row.json"


@pytest.mark.parametrize("in_turn", [False, True])
def test_a_stub_takes_no_posture_and_a_long_corridor_is_only_held(in_turn, tmp_path):
    site, found = chain_of_chambers(tmp_path, [5, 3, 6, 4]), set()
    for seed in range(6):
        raid = generate("cqb-raid", site=site, seed=seed, players_place=in_turn, effort=0)
        raid = place(raid, auto=True, all=True).setup if in_turn else raid
        assert check(raid).legal
        found |= {(len(room.squares), room.posture) for room in raid.site.rooms if room.posture and room.is_corridor}
    assert (6, "watch") in found and found <= {(6, "watch"), (6, "fallback")}


def test_every_room_of_a_long_dungeon_has_its_number_on_the_map(tmp_path):
    raid = generate("cqb-raid", site=chain_of_chambers(tmp_path, [3] * 11), seed=1, effort=0)
    labels = Page(sheet_pages(raid, view="referee")[0]).texts("room-name")
    assert {label.split()[0] for label in labels} >= {str(number) for number in range(1, 24)}


def read_inn(folder, change):
    paths = [folder / f"inn-{floor}.dd2vtt" for floor in (0, 1)]
    for floor, path in enumerate(paths):
        path.write_text(json.dumps(change(json.loads((CASES / path.name).read_text()), floor)))
    return read_floors(paths, load_game("cqb"), MEASURES).site


@pytest.mark.parametrize("way_round", EVERY_WAY_ROUND)
def test_floors_line_up_by_their_map_origin(way_round, tmp_path):
    site = read_inn(tmp_path, lambda data, _: turned(data, *way_round))
    [front] = site.outer_openings
    [back_room] = [room for room in site.on_floor(0) if room.id != front.inner]
    assert site.footprint(1).equals(back_room.polygon)


def test_floors_that_were_drawn_side_by_side_line_up_by_their_pictures(tmp_path):
    upper = vtt([ring(31, 1, 41, 11)], size=(12, 12))
    upper["resolution"]["map_origin"]["x"] = 30
    site = read_inn(tmp_path, lambda data, floor: upper if floor else data)
    assert site.footprint(1).equals(site.room[site.outer_openings[0].inner].polygon)


def test_floors_with_no_doors_get_one_flight_of_stairs(tmp_path):
    data = json.loads((CASES / "plan-no-doors.dd2vtt").read_text())
    assert sorted(way.kind for way in read_inn(tmp_path, lambda *_: data).openings) == [*["breach"] * 4, "stairs"]


def write_floors(folder, names, upper=(2, 2, 8, 10)):
    paths = [folder / f"{name}.uvtt" for name in names]
    paths[0].write_text(json.dumps(vtt([ring(2, 2, 14, 10)], [[(2, 5), (2, 6)]])))
    for path in paths[1:]:
        path.write_text(json.dumps(vtt([ring(*upper)])))
    return paths


@pytest.mark.parametrize(
    ("names", "floors"),
    [
        (["inn", "loft", "attic"], [0, 1, 2]),
        (["inn", "inn Cellar"], [0, -1]),
        (["inn-0", "inn-1", "inn--1"], [0, 1, -1]),
        (["inn-1", "inn-2"], [0, 1]),
    ],
)
def test_several_files_are_floors_joined_by_stairs(names, floors, tmp_path):
    found = read_floors(write_floors(tmp_path, names), load_game("cqb"), MEASURES)
    areas = {room.floor: room.polygon.area for room in found.site.rooms}
    assert areas == {floor: 48 if floor else 96 for floor in floors} and len(found.site.parts) == 1
    for stairs in (way for way in found.site.openings if way.kind == "stairs"):
        assert all(found.site.room[room].polygon.covers(stairs.flight) for room in stairs.between)
    assert "no stairs" in found.notes[-1]


def test_a_raid_on_several_floors_is_made_again_from_its_file(tmp_path):
    paths = write_floors(tmp_path, ["inn", "loft"])
    paths[0].write_text((CASES / "object-in-room.dd2vtt").read_text())
    save(generate("cqb-raid", seed=1, site=paths, effort=0), tmp_path / "raid.yaml")
    raid = load(tmp_path / "raid.yaml")
    assert check(raid).legal and generate(raid.scenario, seed=raid.seed, **raid.options) == raid


def test_floors_that_do_not_lie_over_each_other_are_refused(tmp_path):
    with pytest.raises(BadInput, match=r"loft\.uvtt  has no room over a room of .*inn\.uvtt"):
        read_floors(write_floors(tmp_path, ["inn", "loft"], (20, 20, 25, 25)), load_game("cqb"), MEASURES)


def test_only_universal_vtt_files_can_be_floors(tmp_path):
    with pytest.raises(BadInput, match="is not Universal VTT"):
        generate("cqb-raid", site=[CASES / "no-door.dd2vtt", CASES / "one-page-dungeon.json"])


@pytest.mark.parametrize(
    ("data", "limit"),
    [
        (lambda: vtt([[(n % 200 / 2, n // 200) for n in range(20_100)]], size=(0, 0)), "20,000 straight lengths"),
        (lambda: lattice(180), "30,000 crossings"),
        (lambda: vtt([[(n / 100, 0), (n / 100 + 15, 15)] for n in range(920)]), "400,000 pairs"),
        (lambda: lattice(50), "2,000"),
        (lambda: vtt([ring(2, 2, 9, 9)]) | {"lights": "x" * 10_000_001}, "10 MB"),
        (lambda: {"rects": [{"x": 0, "y": 0, "w": 200, "h": 101}]}, "20,000"),
    ],
)
def test_a_refusal_names_its_limit(data, limit, plan):
    with pytest.raises(BadInput, match=f"the limit is {limit}"):
        plan(data())


@pytest.mark.parametrize("in_turn", [False, True])
def test_only_the_hostile_sees_a_secret_door(in_turn, tmp_path):
    data = json.loads((CASES / "one-page-dungeon.json").read_text())
    data["doors"][1]["type"] = 6
    (tmp_path / "cells.json").write_text(json.dumps(data))
    raid = generate("cqb-raid", site=tmp_path / "cells.json", seed=1, models=[2, 3], players_place=in_turn)
    raid = place(raid, auto=True, all=True).setup if in_turn else raid
    seen = {view: render_svg(raid, view=view) for view in ("public", "response", "hostile")}
    assert ["Sealed door" in sheet for sheet in seen.values()] == [False, False, True]
    assert "secret door" not in seen["response"] and "Secret until opened" in seen["hostile"]
    # The room behind it has no way in that the response knows of, which is no fault.
    assert check(known_to(raid, "response")).violations == ()


def test_an_empty_file_cannot_be_a_floor(tmp_path):
    (tmp_path / "loft.dd2vtt").write_text("")
    with pytest.raises(BadInput, match=r"loft\.dd2vtt  is not Universal VTT"):
        generate("cqb-raid", site=[CASES / "no-door.dd2vtt", tmp_path / "loft.dd2vtt"])
