"""What is released keeps working. Add to these lists and to `stored/`, and never change or take away."""

import inspect
import shutil
from pathlib import Path

import pytest
from ruamel.yaml import YAML

import battlespace.generator
import battlespace.output
from battlespace.generator import check, generate, load, next_step, place, save
from battlespace.generator.editor import owned
from battlespace.scenarios.catalogue import DEFAULT_GAME, load_game
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.games.classic.force_file import force_data, read_force
from battlespace.scenarios.games.cqb.plans import plan_data, read_plan
from battlespace.scenarios.kit_file import find_kit, kit_data
from battlespace.scenarios.scenario_file import find_scenario
from battlespace.scenarios.team_file import read_team, team_data

STORED = Path(__file__).with_name("stored")
TYPED, WRITTEN = STORED / "typed", STORED / "written"  # by hand, and by the first release
RELEASED = STORED / "3a2fba0"  # as that version wrote them; the event file is one that it read
GAMES = ("table", "raid", "server", "classic")
LOOK = "view force units paper"
ARGUMENTS = {
    "generator.generate": "scenario seed board models kit use_all density effort symmetric measures choices eb source "
    "keep teams zones_only secrets units site doctrine entry impassable points sight plan make_room players_place",
    "generator.next_step": "setup view piece",
    "generator.export": "setup to path view floor paper figures layers pixels force",
    "generator.check": "setup tolerance partial",
    "generator.fix": "setup keep tolerance",
    "generator.load": "path scenario board units",
    "generator.save": f"setup paths isometric {LOOK}",
    "output.render_svg": f"setup {LOOK}",
    "output.render_pdf": f"setup {LOOK}",
    "output.render_png": f"setup {LOOK}",
}


@pytest.mark.parametrize("name", ARGUMENTS)
def test_a_public_function_keeps_its_arguments(name):
    layer, function = name.split(".")
    package = getattr(battlespace, layer)
    assert function in package.__all__
    assert set(ARGUMENTS[name].split()) <= set(inspect.signature(getattr(package, function)).parameters)


def test_place_keeps_its_options():
    start = generate(
        "turf-war", seed=1, effort=0, kit="none", models=1, choices={"quarter": "south-west"}, players_place=True
    )
    due, idle = next_step(start), {"tape": None, "choose": {}, "reserve": False, "undo": False}
    x, y = due.region.point_on_surface().coords[0]
    first = place(start, at=(x, y), piece=due.piece.id, side=due.role, angle=0, **idle)
    assert place(first.setup, undo=True).setup.pieces == start.pieces
    assert next_step(place(first.setup, auto=True, all=True, seed=1).setup).done


@pytest.mark.parametrize("path", sorted(STORED.glob("*.yaml")), ids=lambda path: path.stem)
def test_a_stored_table_opens_whole(path, tmp_path):
    setup = load(path)
    assert check(setup, tolerance=0).violations == ()
    save(setup, again := tmp_path / "again.yaml")
    assert data_of(again) == data_of(path)


def data_of(path):
    return YAML(typ="safe").load(path)


def game_and_measures(name=DEFAULT_GAME):
    game = load_game(name)
    return game, game.lengths


@pytest.mark.parametrize(
    "name", ["table.yaml", "table.tsv", *(f"{game}.{form}" for game in GAMES for form in ("json", "csv"))]
)
def test_a_written_table_opens_whole_in_every_format(name, tmp_path):
    save(load(WRITTEN / name), again := tmp_path / "again.json")
    assert data_of(again) == data_of((WRITTEN / name).with_suffix(".json"))
    assert check(again, tolerance=0).legal


@pytest.mark.parametrize("name", ["kit.yaml", "kit.json", "kit.csv"])
def test_a_written_kit_opens_whole(name):
    kit = kit_data(find_kit(WRITTEN / name, *game_and_measures()), "in")
    assert {**kit, "pieces": without_heights(kit)} == data_of(WRITTEN / "kit.json")


def without_heights(kit):
    """A kit is written with its assumed heights spelt out, as its assumed sizes are."""
    return [{key: value for key, value in piece.items() if key != "height"} for piece in kit["pieces"]]


@pytest.mark.parametrize("name", ["force.yaml", "force.json"])
def test_a_written_force_opens_whole(name):
    assert force_data(read_force(WRITTEN / name)) == data_of(WRITTEN / "force.json")


@pytest.mark.parametrize("name", ["scenario.yaml", "invented.yaml"])
def test_a_written_scenario_still_gives_a_legal_table(name):
    assert check(generate(WRITTEN / name, seed=1, effort=0), tolerance=0).legal


@pytest.mark.parametrize("name", ["table.csv", "table-utf-16.csv", "table-1252.csv"])
def test_a_stored_spreadsheet_of_a_table_opens_whole(name, tmp_path):
    save(load(TYPED / name), tmp_path / "table.yaml")
    table = data_of(tmp_path / "table.yaml")
    pieces = {piece["id"]: piece for piece in table["pieces"]}
    assert (table["scenario"], table["board"], table["measures"]) == ("frame-up", [30, 22], {"yellow": 7.5})
    assert list(pieces) == ["shop", "c1", "r1", "a1", "a2", "a3", "o1", "d1", "d2"]
    assert pieces["shop"].items() >= {"name": "Café", "at": [22, 6.25], "size": [6, 4], "angle": 90}.items()
    assert pieces["c1"]["at"] == [6.25 + 5 / 2, 22 - 4 - 2.5 / 2]
    assert pieces["a1"].items() >= {"side": "attacker", "tags": ["leader"], "skills": {"influence": 2}}.items()
    assert (pieces["a3"]["reserve"], pieces["o1"]["carried_by"], pieces["d2"]["on_top_of"]) == (True, "a1", "shop")


@pytest.mark.parametrize("name", ["kit.yaml", "kit.csv"])
def test_a_stored_kit_opens_whole(name):
    kit = kit_data(find_kit(TYPED / name, *game_and_measures()), "in")
    assert kit["name"] == "My shelf"
    assert without_heights(kit) == [
        {"kind": "building", "name": "Noodle bar", "size": [6, 4], "count": 1},
        {"kind": "building", "outline": [[0, 0], [6, 0], [3, 4.5]], "count": 1},
        {"kind": "building", "name": "Silo", "diameter": 3.5, "count": 2},
        {"kind": "container", "size": pytest.approx([12 / 2.54, 6 / 2.54], abs=1e-4), "count": 4},
        {"kind": "obstacle", "size": [3, 0.5], "count": 6},
    ]


@pytest.mark.parametrize("name", ["team.yaml", "team.csv"])
def test_a_stored_team_opens_whole(name):
    team = team_data(read_team(TYPED / name, *game_and_measures()), load_game(DEFAULT_GAME))
    leader = {"name": "Zoë", "rank": "leader", "eb": 30, "base": "32mm", "keywords": ["zoner"]}
    assert (team["name"], team["street_cred"]) == ("Zoners", 3)
    assert team["models"] == [
        {**leader, "skills": {"influence": 2, "tech": 1}},
        {"name": "Razor", "eb": 20, "base": "27mm", "skills": {"influence": 1, "melee": 2}},
        {"name": "Ganger", "rank": "gonk", "eb": 5, "base": "27mm", "count": 3},
    ]


def test_a_stored_force_opens_whole():
    path = TYPED / "force.yaml"
    assert force_data(read_force(path)) == {**data_of(path), "costs": {"riot shield": 4}}


def test_a_stored_event_opens_whole():
    path = TYPED / "event.yaml"
    event = read_event(path)
    assert event.typed.model_dump(mode="json").items() >= {**data_of(path), "board": [44, 30]}.items()
    assert (event.rounds, event.kit) == (("data-sweep", "random", TYPED / "scenario.yaml"), TYPED / "kit.yaml")


def test_a_stored_scenario_opens_whole():
    path = TYPED / "scenario.yaml"
    scenario = find_scenario(path)
    assert scenario.typed == data_of(path)
    assert [rule.id for rule in scenario.rules] == [rule["id"] for rule in data_of(path)["rules"]]


def test_a_stored_site_opens_whole():
    path = TYPED / "site.yaml"
    plan, typed = plan_data(read_plan(path, *game_and_measures("cqb"))), data_of(path)
    assert plan["name"] == "Lock-up"
    for part in ("rooms", "openings", "pieces"):
        assert all(read.items() >= entry.items() for read, entry in zip(plan[part], typed[part], strict=True))


def assert_holds(now, stored, where="the file"):
    """All that was stored is still there. A later version may add keys."""
    if isinstance(stored, dict):
        for key, value in stored.items():
            assert key in now, f"{where} has lost {key}"
            assert_holds(now[key], value, f"{where}, {key}")
    elif isinstance(stored, list):
        for index, (kept, value) in enumerate(zip(now, stored, strict=True)):
            assert_holds(kept, value, f"{where}, {index}")
    else:
        assert now == stored, where


def named(path):
    return path.name


def saved(setup, folder):
    save(setup, folder / "again.json")
    return data_of(folder / "again.json")


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*/*")), ids=lambda path: f"{path.parent.name}/{path.name}")
def test_a_released_setup_opens_whole_and_is_legal(path, tmp_path):
    setup = load(path)
    assert_holds(saved(setup, tmp_path), data_of(path.with_suffix(".yaml")))
    assert check(setup, tolerance=0).legal


@pytest.mark.parametrize("path", sorted(RELEASED.glob("half-finished/*")), ids=named)
def test_a_half_finished_setup_is_played_on_in_its_own_file(run, path):
    copy, steps = shutil.copy(path, path.name), data_of(path.with_suffix(".yaml"))["steps_taken"]
    assert not next_step(copy).done
    assert run("place --auto --all", copy).code == 0
    assert next_step(copy).done and check(copy).legal
    assert_holds(saved(load(copy), Path())["steps_taken"][: len(steps)], steps)


@pytest.mark.parametrize("path", sorted(RELEASED.glob("half-finished/*.yaml")), ids=named)
def test_a_half_finished_setup_is_undone_to_its_start(path, tmp_path):
    setup = load(path)
    for _ in data_of(path)["steps_taken"]:
        setup = place(setup, undo=True).setup
    assert_holds(now := saved(setup, tmp_path), data_of(RELEASED / f"unstarted-{path.name}"))
    assert "steps_taken" not in now


@pytest.mark.parametrize("name", ["kit.yaml", "kit.json", "kit.csv"])
def test_a_released_kit_opens_whole(name):
    kit = kit_data(find_kit(RELEASED / name, *game_and_measures()), "in")
    assert_holds(kit, data_of(RELEASED / "kit.json"))


@pytest.mark.parametrize("name", ["force.yaml", "force.json"])
def test_a_released_force_opens_whole(name):
    assert_holds(force_data(read_force(RELEASED / name)), data_of(RELEASED / "force.json"))


@pytest.mark.parametrize("name", ["scenario.yaml", "invented.yaml", "own-game-scenario.yaml"])
def test_a_released_scenario_keeps_its_rules_and_gives_a_legal_table(name):
    setup = generate(RELEASED / name, seed=1, effort=0, models=2)
    assert {rule["id"] for rule in data_of(RELEASED / name)["rules"]} <= {rule.id for rule in setup.scenario.rules}
    assert check(setup, tolerance=0).legal


def test_a_released_game_opens_whole(tmp_path):
    table = saved(generate(RELEASED / "own-game-scenario.yaml", seed=1, effort=0, models=2), tmp_path)
    assert_holds(table["scenario"]["game"], data_of(RELEASED / "game.yaml"))


@pytest.mark.parametrize("name", ["teams.yaml", "own-site.yaml"])
def test_the_team_or_site_that_a_released_table_records_makes_a_table_again(name):
    setup = load(RELEASED / "tables" / name)
    again = generate(setup.scenario, seed=setup.seed, **setup.options)
    assert again.options.keys() >= setup.options.keys() and check(again, tolerance=0).legal


def test_a_released_event_opens_whole():
    event = read_event(RELEASED / "event.yaml")
    assert_holds(event.typed.model_dump(mode="json"), data_of(RELEASED / "event.yaml"))


@pytest.mark.parametrize("name", ["combat-zone", "classic"])
def test_what_a_user_owned_is_recalled_whole_and_can_be_kept_again(name, tmp_path, monkeypatch):
    monkeypatch.setattr(owned, "owned_file", lambda: tmp_path / "owned.json")
    shutil.copy(RELEASED / "owned.json", tmp_path)
    owned.remember(game := load_game(name), owned.recall(game))
    assert_holds(data_of(tmp_path / "owned.json"), data_of(RELEASED / "owned.json"))
