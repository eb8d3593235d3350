"""Heights, everyday words, and a kit's own measures and board, as they are typed."""

import pytest
from scenes import ROOT, piece, scene, setup_of

from battlespace.generator import BadInput, check, generate, load, save
from battlespace.generator.api import table_request
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.kit_file import find_kit
from battlespace.scenarios.setups.file import setup_data

CASES, GAME = ROOT / "tests/cases/tables", load_game("combat-zone")
OWN = {"measures": {"red": 3.5, "container-length": 6}, "board": [24, 36], "pieces": [{"kind": "container"}]}


def read(*pieces):
    return setup_of(scene({"on_table": True}, *pieces))


def kit_in(tmp_path, text, name="kit.csv"):
    (tmp_path / name).write_text(text)
    return find_kit(tmp_path / name, GAME, GAME.lengths)


@pytest.mark.parametrize("suffix", [".yaml", ".json", ".csv"])
def test_a_table_with_floors_and_a_walkway_is_legal_and_kept_whole(tmp_path, suffix):
    setup = load(CASES / "upstairs.yaml")
    save(setup, tmp_path / f"t{suffix}")
    assert setup_data(load(tmp_path / f"t{suffix}")) == setup_data(setup)
    assert check(setup, tolerance=0).violations == ()


def test_a_height_that_is_left_out_is_the_kinds_and_is_not_written_back():
    setup = read(piece("building", "b1", (5, 5)), piece("corner", "r1", (9, 9), floors=[2, 5]))
    assert [one.height for one in setup.pieces] == [4, 5]
    assert not any("height" in entry for entry in setup_data(setup)["pieces"])


def test_generated_terrain_is_always_written_with_its_height():
    setup = generate("a-pirate-life-for-three", seed=1, effort=0)
    terrain = {one.id for one in setup.pieces if one.is_a("terrain")}
    assert {entry["id"] for entry in setup_data(setup)["pieces"] if "height" in entry} == terrain


@pytest.mark.parametrize(
    ("kind", "keys", "cause"),
    [
        ("building", {"height": -1}, "from 0 to 60 in"),
        ("building", {"height": 61}, "from 0 to 60 in"),
        ("building", {"floors": [6, 3]}, "lowest first"),
        ("building", {"height": 3, "floors": [4]}, "a floor is above its top"),
        ("obstacle", {"floors": [1]}, "only solid terrain"),
        ("objective", {"height": 3}, "give on_top_of"),
        ("objective", {"level": 1}, "Add on_top_of"),
        ("objective", {"level": 0}, "Leave level out"),
    ],
)
def test_a_height_that_cannot_be_is_refused_with_its_cause(kind, keys, cause):
    with pytest.raises(BadInput, match=cause):
        read(piece(kind, "p1", (5, 5), **keys))


def test_an_everyday_word_stands_for_a_kind_and_fills_in_what_is_left_out():
    setup = read(piece("Car", "w1", (5, 5)), piece("car", "w2", (9, 9), size=[5, 2], height=1, name="Cab"))
    written = [{key: entry[key] for key in ("kind", "name", "size", "height")} for entry in setup_data(setup)["pieces"]]
    assert written == [
        {"kind": "barrier", "name": "Car", "size": [4, 2], "height": 1.5},
        {"kind": "barrier", "name": "Cab", "size": [5, 2], "height": 1},
    ]


@pytest.mark.parametrize(
    "text",
    [
        'kind,length,width,height,floors,always\nruin,6,5,5.5,"2.5, 5",yes\n',
        "kind;size;Height (in);floors;always\nruin;6 x 5;5,5;2,5 | 5;x\n",
        "kind,l,w,h,floors,always\nruin,6,5,5 1/2,2 1/2; 5,TRUE\n",
    ],
)
def test_a_spreadsheet_gives_heights_floors_and_always(tmp_path, text):
    (ruin,) = kit_in(tmp_path, text).always
    assert (ruin.kind, ruin.form.size, ruin.height, ruin.floors) == ("corner", (6, 5), 5.5, (2.5, 5))


def test_width_and_height_alone_are_still_a_footprint(tmp_path):
    (building,) = kit_in(tmp_path, "kind,width,height\nbuilding,8,5\n").pieces
    assert (building.form.size, building.height) == ((8, 5), 4)


def test_a_spreadsheet_gives_its_owners_measures_and_board(tmp_path):
    kit = kit_in(tmp_path, "red,3.5\nboard,36x24\n\nkind,count\ncontainer,2\n")
    assert (kit.measures, kit.board) == ({"red": 3.5}, (36, 24))


def test_a_kits_measures_and_board_stand_for_the_options_and_give_way_to_them():
    own = table_request("turf-war", kit=OWN)
    assert (own.measures["red"], own.board.width, own.kit.pieces[0].form.size) == (3.5, 36, (6, 2.5))
    told = table_request("turf-war", kit=OWN, board="30x22", measures={"red": 4, "container-length": 7})
    assert (told.measures["red"], told.board.width, told.kit.pieces[0].form.size) == (4, 30, (7, 2.5))


def test_a_table_from_such_a_kit_is_made_again_from_its_own_record():
    setup = generate("turf-war", seed=1, kit=OWN, effort=0)
    assert generate(setup.scenario, seed=1, **setup.options) == setup and setup.measures["red"] == 3.5
