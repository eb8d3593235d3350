"""Floor plans from other programs, and our own site files."""

import json
from random import Random

import pytest
from raiding import box, raid_of

from battlespace.generator import BadInput, check, generate, load, save
from battlespace.generator.games.cqb.entries import choose_entries
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.games.cqb.plans import read_plan


def points(*pairs):
    return [{"x": x, "y": y} for x, y in pairs]


def portal(start, end, closed=True):
    return {"bounds": points(start, end), "closed": closed}


def vtt(walls, portals=(), **more):
    return {
        "line_of_sight": [points(*w) for w in walls],
        "portals": portals,
        **more,
    }


# Two rooms side by side, 4 and 6 squares wide, with y running south.
SHELL = [[(1, 0), (0, 0), (0, 4), (10, 4), (10, 0), (2, 0)], [(4, 0), (4, 1)], [(4, 2), (4, 4)]]
FRONT, INNER = portal((1, 0), (2, 0)), portal((4, 1), (4, 2))


def cells(*pairs):
    return [{"i": i, "j": j} for i, j in pairs]


def edge(i, j, way, **more):
    return {"cell": {"i": i, "j": j}, "dir": way, **more}


COTTAGE = {
    "floors": [
        {
            "level": 0,
            "rooms": [
                {"name": "Hall", "cells": cells((0, 0), (1, 0))},
                {"name": "Den", "cells": cells((0, 1), (1, 1))},
            ],
            "doors": [{"edge": edge(0, 0, "e"), "type": "DOORWAY"}],
            "windows": [edge(0, 1, "n")],
            "stairs": [edge(0, 1, "n", up=True)],
        },
        {
            "level": 1,
            "rooms": [{"cells": cells((0, 1), (1, 1))}, {"name": "Attic", "cells": cells((0, 0))}],
            "stairs": [edge(0, 1, "n", up=False)],
        },
    ],
    "exit": edge(1, 0, "s"),
}


@pytest.fixture
def plan(tmp_path):
    def reading(data, name="plan.dd2vtt"):
        (tmp_path / name).write_text(data if isinstance(data, str) else json.dumps(data))
        return read_plan(tmp_path / name, load_game("cqb"), {"base": 1, "extraction": 2, "dwelling-cell": 2})

    return reading


def areas(plan):
    return [room.polygon.area for room in plan.site.rooms]


def ways(plan):
    return [(way.kind, way.between, way.at, way.state) for way in plan.site.openings]


def test_vtt_rooms_are_found_from_the_walls_with_north_up(plan):
    found = plan(vtt(SHELL, [FRONT, INNER]))
    assert areas(found) == [16, 24]
    assert ways(found) == [
        ("door", ("outside", "room-1"), (3.5, 6), "closed"),
        ("door", ("room-2", "room-1"), (6, 4.5), "closed"),
    ]


def test_a_crack_is_closed_and_a_bare_doorway_is_an_open_door(plan):
    found = plan(vtt([*SHELL[:2], [(4, 2), (4, 3.85)]], [FRONT]))
    assert areas(found) == [16, 24] and ways(found)[1][::3] == ("door", "open")


def test_a_door_in_a_thick_wall_joins_the_rooms_on_either_side(plan):
    thick = [[(3.8, 0), (3.8, 1), (4.2, 1), (4.2, 0)], [(3.8, 4), (3.8, 2), (4.2, 2), (4.2, 4)]]
    assert ways(plan(vtt([SHELL[0], *thick], [FRONT, INNER])))[1][1] == ("room-2", "room-1")


def test_a_sealed_room_is_named_and_gets_a_breach_and_a_pillar_is_a_hole(plan):
    pillar = [(1, 2), (2, 2), (2, 3), (1, 3), (1, 2)]
    found = plan(vtt([SHELL[0], [(4, 0), (4, 4)], pillar], [FRONT]))
    assert areas(found) == [15, 24] and len(found.site.rooms[0].holes) == 1
    assert "1 small space" in found.notes[0] and "1 breachable wall (East room to West room)" in found.notes[-1]


def test_a_picture_of_many_megabytes_is_passed_over(plan):
    assert areas(plan(vtt(SHELL, [FRONT, INNER], image="A" * 11_000_000), "plan.json")) == [16, 24]


@pytest.mark.parametrize(
    ("portals", "kind"), [([portal((1.15, 0), (1.85, 0), closed=False)], "window"), ([], "breach")]
)
def test_a_plan_with_no_outer_door_is_entered_by_a_window_or_a_breach(portals, kind, tmp_path):
    walls = SHELL if portals else [*SHELL, [(1, 0), (2, 0)]]
    (tmp_path / "hut.uvtt").write_text(json.dumps(vtt(walls, [INNER, *portals])))
    raid = generate("cqb-raid", seed=1, site=tmp_path / "hut.uvtt", models=4, doctrine="nfp", effort=0)
    assert [raid.site.opening[entry].kind for entry in raid.entries] == [kind] and check(raid).legal


def test_a_dwelling_has_two_squares_to_a_cell_and_stairs_between_its_floors(plan):
    found = plan(COTTAGE, "cottage.json")
    assert [(room.id, room.floor, room.polygon.bounds) for room in found.site.rooms] == [
        ("hall", 0, (2, 2, 4, 6)),
        ("den", 0, (4, 2, 6, 6)),
        ("room", 1, (4, 2, 6, 6)),
        ("attic", 1, (2, 4, 4, 6)),
    ]
    assert ways(found) == [
        ("door", ("outside", "hall"), (3.5, 2), "locked"),
        ("door", ("den", "hall"), (4, 5.5), "open"),
        ("window", ("outside", "den"), (5.5, 6), None),
        ("stairs", ("den", "room"), (5, 5), None),
        ("breach", ("attic", "room"), (4, 4.5), None),
    ]
    assert "Attic" in found.notes[0]


@pytest.mark.parametrize(
    ("keys", "state"), [({}, "open"), ({"type": "doorway"}, "open"), ({"type": "REGULAR"}, "closed")]
)
def test_a_dwellings_door_with_no_type_is_a_bare_doorway(keys, state, plan):
    ground = COTTAGE["floors"][0] | {"doors": [{"edge": edge(0, 0, "e"), **keys}]}
    assert plan(COTTAGE | {"floors": [ground]}, "cottage.json").site.opening["d1"].state == state


@pytest.mark.parametrize("spiral", [edge(1, 1, "e"), edge(1, 2, "w")], ids=["from its landing", "from its tower"])
def test_a_dwellings_spiral_joins_the_floors_at_its_landing(spiral, plan):
    floors = [floor | {"stairs": []} for floor in COTTAGE["floors"]]
    found = plan(COTTAGE | {"floors": floors, "spiral": spiral}, "cottage.json")
    assert ("stairs", ("den", "room"), (5, 3), None) in ways(found)


def test_a_floor_with_no_stairs_gets_a_hatch_and_a_shed_with_no_door_a_breach_from_the_street(plan):
    rooms = [{"id": "a", "outline": box(0, 0, 4, 3)}, {"id": "loft", "floor": 1, "outline": box(0, 0, 4, 3)}]
    rooms.append({"id": "shed", "outline": box(5, 0, 8, 3)})
    found = plan({"rooms": rooms, "openings": [{"id": "in", "kind": "door", "between": ["outside", "a"]}]}, "s.yaml")
    assert [way[:2] for way in ways(found)[1:]] == [("hatch", ("a", "loft")), ("breach", ("outside", "shed"))]


def test_two_entries_into_one_room_are_far_apart():
    doors = [{"id": f"w{y}", "kind": "door", "between": ["outside", "shed"], "at": [0, y + 0.5]} for y in range(4)]
    doors.append({"id": "east", "kind": "door", "between": ["outside", "shed"], "at": [12, 1.5]})
    site = {"rooms": [{"id": "shed", "outline": box(0, 0, 12, 4)}], "openings": doors}
    squad = [{"id": f"r{n}", "kind": "model", "side": "response", "reserve": True} for n in range(4)]
    seen = raid_of({"scenario": "cqb-raid", "site": site, "pieces": squad})
    assert all("east" in choose_entries(seen, seen.site, (), Random(seed)) for seed in range(10))


def test_a_raid_in_a_plan_is_made_again_without_the_plans_file(tmp_path):
    (tmp_path / "cottage.json").write_text(json.dumps(COTTAGE))
    save(generate("cqb-raid", seed=2, site=tmp_path / "cottage.json", models=3, effort=0), tmp_path / "raid.yaml")
    (tmp_path / "cottage.json").unlink()
    raid = load(tmp_path / "raid.yaml")
    assert "Attic" in raid.notes[0] and generate(raid.scenario, seed=raid.seed, **raid.options) == raid


def test_our_own_site_file_needs_no_states_and_no_places_for_its_doors(plan):
    rooms = [{"id": "a", "outline": box(0, 0, 4, 3)}, {"id": "b", "outline": box(4, 0, 8, 3)}]
    doors = [
        {"id": "in", "kind": "door", "between": ["outside", "a"]},
        {"id": "ab", "kind": "door", "between": ["a", "b"]},
    ]
    found = plan(
        {"rooms": rooms, "openings": doors, "pieces": [{"id": "f", "kind": "cover", "at": [6.5, 1.5]}]}, "s.yaml"
    )
    assert ways(found)[1] == ("door", ("a", "b"), (4, 1.5), "closed") and found.pieces[0].room == "b"


@pytest.mark.parametrize(
    ("data", "name", "words"),
    [
        (vtt([]), "a.dd2vtt", "no rooms"),
        (vtt([[(0, 0), (5, 0), (5, 5)]]), "a.dd2vtt", "no rooms"),
        (vtt([[(0, 0), (5000, 0), (0, 5000), (0, 0)]]), "a.dd2vtt", "too large"),
        (vtt([[(n * 37 % 101, n * 53 % 103) for n in range(1500)]]), "a.dd2vtt", "too many walls"),
        (vtt([[(0, "far"), (1, 1)]]), "a.dd2vtt", "At line_of_sight/0/0/y"),
        ('{"line_of_sight": [[{"x": NaN, "y": 0}]]}', "a.json", "finite number"),
        ('{"line_of_sight": [[{"x": 1,', "a.dd2vtt", "not valid JSON"),
        ("[" * 100_000, "a.dd2vtt", "nests too deep"),
        ("[]", "a.dd2vtt", "does not look like a floor plan"),
        ("", "a.dd2vtt", "is empty"),
        ({"floors": []}, "a.json", "no rooms"),
        ({"floors": [{"rooms": [{"cells": [1]}]}]}, "a.json", "cannot be read as a Dwellings plan"),
        ("rooms: []", "a.yaml", "no rooms"),
        ({"rooms": [{"id": "slit", "outline": box(0, 0, 9, 0.3)}]}, "a.yaml", "no rooms with a whole square"),
    ],
    ids=range(14),
)
def test_a_plan_that_cannot_be_used_is_refused(data, name, words, plan):
    with pytest.raises(BadInput) as refusal:
        plan(data, name)
    assert name in str(refusal.value) and words in str(refusal.value)


def test_a_piece_of_a_site_file_with_a_key_that_its_kind_cannot_have_is_refused(plan):
    crate = {"id": "f", "kind": "cover", "at": [1.5, 1.5], "floors": [2]}
    with pytest.raises(BadInput, match=r"s\.yaml:1  cover f: only solid terrain"):
        plan({"rooms": [{"id": "a", "outline": box(0, 0, 4, 3)}], "pieces": [crate]}, "s.yaml")
