import re

import pytest

from battlespace.generator import check
from battlespace.generator.event.maps import fixed_maps, make_maps
from battlespace.generator.event.plan import plan_event
from battlespace.scenarios.event_file import read_event

KIT = "pieces: [{kind: building}, {kind: container, count: 3}, {kind: barrier, count: 2}]"


@pytest.fixture
def planned(tmp_path):
    def planning(rounds):
        (tmp_path / "kit.yaml").write_text(KIT)
        options = "tables: 1\nterrain: fixed\nkit: kit.yaml\neffort: 0\nmodels: 2"
        (tmp_path / "open.yaml").write_text(f"{options}\nrounds: {rounds}\n")
        return plan_event(read_event(tmp_path / "open.yaml"), 1)

    return planning


def laid(plan):
    maps = fixed_maps(plan.tables[0].rounds)
    assert all(check(setup, tolerance=0).violations == () for setup, _ in maps)
    return maps


def terrain(setup):
    return {piece for piece in setup.pieces if piece.is_a("terrain")}


def test_one_layout_serves_rounds_that_can_all_have_a_building_at_the_centre(planned):
    maps = laid(planned("[data-sweep, recovery, hostile-takeover]"))
    assert terrain(maps[0][0]) == terrain(maps[1][0]) == terrain(maps[2][0])
    assert [changed for _, changed in maps] == [None, 0, 0]
    assert maps[1][0].changes == ("None: leave the terrain as it is.",)


def test_a_barricade_is_listed_as_it_goes_up_and_comes_down(planned):
    plan = planned("[turf-war, crossing-barricades, the-mule]\nboard: 30x22")
    (first, _), (second, changed), (third, _) = laid(plan)
    assert terrain(first) == terrain(third) != terrain(second)
    assert changed == len({piece.id for piece in terrain(first) ^ terrain(second)})
    assert any(line.startswith("Add") for line in second.changes)
    assert any(line.startswith("Take away") for line in third.changes)


def test_rounds_that_share_ground_share_the_largest_board(planned):
    plan = planned("[turf-war, heist, cheap-to-shoot-firefight]")
    assert [order.options["board"] for order in plan.tables[0].rounds] == [[44, 30], [44, 30], [48, 36]]
    assert plan.notes == [
        "Rounds 2 and 3 cannot share ground, so every table is laid anew: "
        "in Cheap-to-Shoot Firefight, part of the table is water."
    ]


def test_a_round_that_cannot_share_ground_says_so_on_its_sheet(planned):
    _, (bare, changed) = laid(planned("[turf-war, rgb-wtf]"))
    assert (changed, bare.changes[0].startswith("Clear the table")) == (None, True)


def test_players_place_the_tokens_and_models_on_terrain_that_stays(planned):
    made = make_maps(planned("[recovery, hostile-takeover]\nplayers_place: true").tables[0])
    first, second = (one.read() for one in made.maps)
    assert (first.players_place, second.players_place) == (True, True)
    assert {piece for piece in first.pieces if piece.at} == terrain(first) == terrain(second)
    assert (made.supplies["Objective"], made.supplies["Terminal"]) == (5, 1)


def listed_ids(one):
    (page,) = one.draw_sheet("Open", "a4")
    rows = " ".join(re.findall(r"<text[^>]*tape[^>]*bold[^>]*>([^<]*)<", page))
    return set(rows.split())


def test_a_later_sheet_lists_only_the_tokens_and_the_terrain_that_changes(planned):
    first, second, third = make_maps(planned("[turf-war, recovery, crossing-barricades]").tables[0]).maps
    assert listed_ids(first) == {piece.id for piece in terrain(first.read())}
    assert listed_ids(second) == {"o1", "o2", "o3", "o4", "o5"}
    changed = {piece.id for piece in terrain(third.read()) - terrain(second.read())}
    assert listed_ids(third) == changed != set()


def test_a_table_that_is_laid_anew_is_listed_whole(planned):
    _, second = make_maps(planned("[rgb-wtf, turf-war]").tables[0]).maps
    assert listed_ids(second) == {piece.id for piece in terrain(second.read())}
