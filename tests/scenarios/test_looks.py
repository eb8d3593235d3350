import json

import pytest
from jsonschema import Draft7Validator
from scenes import ROOT

from battlespace.constraints.errors import BadInput
from battlespace.generator import generate, load, save
from battlespace.scenarios.catalogue import built_in, load_game
from battlespace.scenarios.formats.document import Document
from battlespace.scenarios.game_file import own_game
from battlespace.scenarios.kit_file import find_kit, kit_data
from battlespace.scenarios.setups.file import setup_data

GAME = load_game("combat-zone")
CASES = ROOT / "tests/cases"


def kit(source, game=GAME):
    return find_kit({"pieces": source} if isinstance(source, list) else source, game, game.lengths)


def typed(tmp_path, piece):
    path = tmp_path / "typed.yaml"
    path.write_text(json.dumps({"scenario": "heist", "pieces": [{"id": "p1", "at": [9, 9], **piece}]}))
    return load(path)


@pytest.mark.parametrize("path", ["shelf.csv", "input/odd-words.csv"])
def test_a_club_shelf_looks_like_what_it_holds(path):
    assert {piece.name: piece.look for piece in kit(CASES / path).pieces} == {
        **dict.fromkeys(["Noodle bar", "Hab block", "Fuel tank"], "building"),
        **dict.fromkeys(["Big ruin", "Small ruin"], "ruin"),
        **dict.fromkeys(["Taxi", "Bus"], "vehicle"),
        **dict.fromkeys(["Jersey barrier", "Billboard"], "wall"),
        **dict.fromkeys(["Vending machine", "Oil drums"], "scatter"),
        **{"Shipping container": "container", "Chain fence": "fence", "Catwalk": "walkway", "Ladder": "ladder"},
    }


@pytest.mark.parametrize(
    ("entry", "look"),
    [
        ({"kind": "car", "name": "Fence", "look": "Rubble"}, "rubble"),
        ({"kind": "car", "name": "Fence"}, "vehicle"),
        ({"kind": "crate", "size": [4, 4]}, "scatter"),
        ({"kind": "barrier", "name": "Taxi 2 (by the wall)"}, "vehicle"),
        ({"kind": "barrier", "name": "Buses, red"}, "vehicle"),
        ({"kind": "barrier", "name": "Water tank"}, "building"),
        ({"kind": "barrier", "name": "Bus stop"}, "wall"),
        ({"kind": "building", "name": "Taxi rank"}, "building"),
        ({"kind": "building", "name": "Pill box"}, "building"),
        ({"kind": "building", "name": "Burger van"}, "vehicle"),
        ({"kind": "corner", "name": "Tower"}, "ruin"),
        ({"kind": "barrier", "name": "Ladder"}, "wall"),
        ({"kind": "area", "name": "Car park"}, "plain"),
        ({"kind": "area", "name": "Dark woods"}, "trees"),
        ({"kind": "barrier"}, "wall"),
        ({"kind": "barrier", "size": [4, 2]}, "vehicle"),
        ({"kind": "barrier", "diameter": 1.5}, "scatter"),
        ({"kind": "barrier", "outline": [[0, 0], [5, 0], [0, 5]], "height": 3}, "building"),
        ({"kind": "obstacle", "size": [6, 0.25]}, "fence"),
        ({"kind": "ship"}, "ship"),
    ],
)
def test_a_look_is_given_or_else_follows_from_word_name_kind_and_size(entry, look):
    first = kit([entry])
    assert first.pieces[0].look == look
    assert kit(first.recorded).pieces == first.pieces


@pytest.mark.parametrize("game", ["combat-zone", "classic", "generic"])
def test_every_everyday_word_gives_its_look_in_every_game(game):
    game = load_game(game)
    words = [word for word in game.words if word not in game.kinds]
    assert {"taxi", "silo", "catwalk", "railing", "bench", "forest", "hill"} < set(words)
    pieces = [kit([{"kind": word}], game).pieces[0] for word in words]
    assert [piece.look for piece in pieces] == [game.words[word].look for word in words]


def test_a_kit_may_give_a_word_in_the_plural_or_after_others():
    pieces = kit([{"kind": "Wrecked cars"}, {"kind": "benches"}, {"kind": "containers"}]).pieces
    assert [(piece.kind, piece.name, piece.look) for piece in pieces] == [
        ("barrier", "Wrecked cars", "vehicle"),
        ("obstacle", "Benches", "scatter"),
        ("container", "Containers", "container"),
    ]


def test_a_rare_word_does_not_make_a_slip_of_an_unknown_one():
    assert kit([{"kind": "stable", "size": [4, 3]}, {"kind": "stalk", "size": [1, 1]}]).pieces[1].is_a("solid")


@pytest.mark.parametrize("piece", [{"kind": "barrier", "name": "Taxi"}, {"kind": "car"}])
def test_saving_adds_no_look_that_goes_without_saying(piece, tmp_path):
    setup = typed(tmp_path, piece)
    assert setup.pieces[0].look == "vehicle" and "look" not in setup_data(setup)["pieces"][0]
    assert "look" not in kit_data(kit([piece]), "in")["pieces"][0]


@pytest.mark.parametrize("suffix", ["yaml", "json", "csv"])
@pytest.mark.parametrize("piece", [{"kind": "barrier", "look": "vehicle"}, {"kind": "car", "name": "Old Wall"}])
def test_any_other_look_is_saved(piece, suffix, tmp_path):
    save(typed(tmp_path, piece), tmp_path / f"t.{suffix}")
    assert load(tmp_path / f"t.{suffix}").pieces[0].look == "vehicle"


@pytest.mark.parametrize(
    ("piece", "words"),
    [({"kind": "barrier", "look": "vehicel"}, "vehicle"), ({"kind": "objective", "look": "wall"}, "only terrain has")],
)
def test_a_wrong_look_is_refused(piece, words, tmp_path):
    with pytest.raises(BadInput, match=words):
        typed(tmp_path, piece)


def test_all_generated_terrain_has_a_look_in_its_file():
    pieces = setup_data(generate("a-pirate-life-for-three", seed=1, effort=0, models=2))["pieces"]
    looks = {piece["kind"]: piece.get("look") for piece in pieces}
    assert [kind for kind, look in looks.items() if not look] == ["objective", "model"]
    assert (looks["water"], looks["ship"], looks["container"]) == ("water", "ship", "container")


def test_the_json_schema_of_a_kit_knows_the_looks(run):
    validator = Draft7Validator(json.loads(run("schema kit").out))
    assert validator.is_valid({"pieces": [{"kind": "taxi", "look": "rubble"}]})
    assert not validator.is_valid({"pieces": [{"kind": "taxi", "look": "shiny"}]})


@pytest.mark.parametrize("name", built_in("kits"))
def test_each_built_in_kit_has_traffic_fences_and_scatter_of_assumed_sizes(name):
    game = load_game("classic") if name == "classic" else GAME
    supplied = kit(name, game)
    named = [piece for piece in supplied.pieces if piece.name]
    assert {piece.look for piece in named} == {"vehicle", "fence", "scatter"}
    assert all(piece.height > game.lengths["eye"] for piece in named if piece.look == "vehicle")
    assert all(game.worded_figures(piece) == {"size", "height"} for piece in named)
    copied = kit(kit_data(supplied, game.units)["pieces"], game)
    assert not {piece.figure_name("size") for piece in named} & set(copied.measured)


def test_an_own_kind_looks_as_it_is_drawn_or_as_its_name_suggests():
    keys = {"menhir": {"drawn": "rocks"}, "hulk": {"look": "vehicle"}, "hay-wagons": {}, "bridge": {}, "idol": {}}
    kinds = {name: {"traits": ["solid"], **more} for name, more in keys.items()}
    game = own_game(Document("game", {"id": "moor", "name": "Moor", "kinds": kinds}))
    looks = [game.usual_piece(name, game.lengths).look for name in kinds]
    assert looks == ["rocks", "vehicle", "vehicle", "plain", "plain"]
