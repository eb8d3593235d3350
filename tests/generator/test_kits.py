import re
from collections import Counter

import pytest
from made import TERRAIN, made, outline, pieces
from scenes import TABLES

from battlespace.generator import check, generate, load, save
from battlespace.output.sections.tape_text import length_sentences, lengths_line

SHELF = {
    "pieces": [
        {"kind": "building", "name": "Noodle bar", "outline": [[0, 0], [6, 0], [6, 2], [3, 2], [3, 4], [0, 4]]},
        {"kind": "building", "diameter": 3},
        {"kind": "container", "size": ["12cm", "6cm"], "count": 3},
        {"kind": "obstacle", "size": [3, 0.5], "count": 4},
    ]
}


def kinds(setup):
    return Counter(piece["kind"] for piece in pieces(setup, *TERRAIN))


@pytest.mark.parametrize("scenario", ["turf-war", "recovery", "heist"])
def test_no_more_is_used_than_the_kit_holds(scenario):
    setup = generate(scenario, seed=1, kit=SHELF, board="30x22", density="dense", effort=0)
    assert kinds(setup) <= Counter(building=2, container=3, obstacle=4)
    assert {tuple(piece["size"]) for piece in pieces(setup, "container")} == {(4.724409, 2.362205)}
    assert (setup.notes, check(setup, tolerance=0).violations) == ((), ())


def test_use_all_places_every_piece_with_its_name():
    setup = generate("recovery", seed=1, kit=SHELF, use_all=True, effort=0)
    assert kinds(setup) == Counter(building=2, container=3, obstacle=4)
    assert [piece["name"] for piece in pieces(setup) if "name" in piece] == ["Noodle bar"]


def test_what_the_kit_lacks_takes_the_assumed_shape_and_is_named():
    setup = generate("whats-in-the-box", seed=1, kit=SHELF, effort=0)
    assert sum(piece["size"] == [5, 2.5] for piece in pieces(setup, "container")) == 2
    assert "lacks 2 containers" in setup.notes[0]


def test_no_kit_means_only_what_the_scenario_demands():
    assert kinds(generate("recovery", seed=1, kit="none", effort=0)) == Counter(container=1)


def test_a_counted_kind_gets_no_more_from_the_kit():
    setup = generate(
        "secret-stash", seed=1, board="30x22", kit={"pieces": [{"kind": "corner", "count": 7}]}, use_all=True
    )
    assert kinds(setup) == Counter(corner=4)
    assert "3 corners" in setup.notes[0]


def test_density_orders_the_ground_taken():
    areas = [
        sum(outline(piece).convex_hull.area for piece in pieces(made("turf-war", effort=0, density=density), *TERRAIN))
        for density in ("light", "normal", "dense")
    ]
    assert areas[0] < areas[1] < areas[2]


def test_a_larger_board_gets_a_larger_kit():
    kits = [made(scenario).options["kit"] for scenario in ("turf-war", "heist", "cheap-to-shoot-firefight")]
    assert kits == ["starter", "city", "harbour"]


def test_a_set_size_reshapes_the_built_in_kit():
    setup = generate("recovery", seed=1, measures={"container": "6x3"}, effort=0)
    assert {tuple(piece["size"]) for piece in pieces(setup, "container")} == {(6, 3)}


def test_a_harbour_makes_do_with_the_containers_at_hand():
    kit = {"pieces": [{"kind": "ship"}, {"kind": "crane"}, {"kind": "container", "count": 8}]}
    setup = generate("a-pirate-life-for-three", seed=1, kit=kit, effort=0)
    assert (kinds(setup)["container"], setup.notes) == (8, ())


CLUB_SHELF = TABLES.parent / "cases" / "shelf.csv"


@pytest.mark.parametrize("scenario", ["cheap-to-shoot-firefight", "a-pirate-life-for-three"])
def test_a_harbour_left_to_its_players_borrows_only_what_its_note_says(scenario):
    setup = generate(scenario, seed=3, kit=CLUB_SHELF, players_place=True, effort=0)
    (ship,), containers = pieces(setup, "ship"), pieces(setup, "container")
    borrowed = sum("name" not in container for container in containers)
    assert f"1 ship, 1 crane and {borrowed} container" in setup.notes[0]
    # The drawn bow starts 1.3 half-widths from the tip: 5.85 in, on a ship of 30 by 9.
    amidships = outline({**ship, "outline": [[-10, -4.5], [9.15, -4.5], [14, 0], [9.15, 4.5], [-10, 4.5]]})
    assert all(amidships.buffer(0.01).covers(outline(one)) for one in containers if "on_top_of" in one)


def assumed_on_the_sheet(setup, path):
    save(setup, path)
    return " ".join(length_sentences(load(path).table())).replace("\N{MULTIPLICATION SIGN}", "x")


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"size": [6, 6], "height": 4}, []),
        ({"size": [6, 6]}, ["building 4 in high"]),
        ({"height": 4}, ["building 6 x 6 in"]),
        ({"name": None, "size": [6, 6], "height": 7}, []),
        ({"name": None, "size": [6, 6], "height": 4}, ["building 6 x 6 x 4 in high"]),
        ({}, ["building 6 x 6 x 4 in high"]),
    ],
)
def test_a_size_that_the_owner_gave_is_not_called_assumed_though_it_is_the_usual_one(given, words, tmp_path):
    first = generate(
        "heist", seed=1, kit={"pieces": [{"kind": "building", "name": "Bank", **given}]}, models=2, effort=0
    )
    for setup in (first, generate("heist", seed=1, **first.options)):
        assert re.findall(r"building \d[^;.]*", assumed_on_the_sheet(setup, tmp_path / "t.yaml")) == words


def test_of_a_measured_shelf_only_the_ladders_are_assumed(tmp_path):
    setup = generate("heist", seed=1, kit=CLUB_SHELF, models=2, effort=0, use_all=True, board="60x44")
    said = assumed_on_the_sheet(setup, tmp_path / "t.csv")
    assert [kind for kind in (*TERRAIN, "walkway", "ladder") if re.search(rf"{kind} \d", said)] == ["ladder"]


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({}, ["the size of each Rusty"]),
        ({"height": 1}, ["the size of each Rusty"]),
        ({"size": [4.5, 2]}, ["the height of each Rusty"]),
        ({"size": [5, 2.25], "height": 2}, []),
    ],
)
def test_a_figure_from_an_everyday_word_is_called_assumed(given, words, tmp_path):
    shelf = {"pieces": [{"kind": "van", "name": "Rusty", "always": True, **given}]}
    setup = generate("turf-war", seed=1, kit=shelf, models=2, effort=0)
    assert re.findall(r"the \w+ of each Rusty", assumed_on_the_sheet(setup, tmp_path / "t.yaml")) == words
    assert ("terrain sizes" in lengths_line(setup.table(), "")) == bool(words)
