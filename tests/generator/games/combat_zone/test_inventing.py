from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from battlespace.constraints.errors import BadInput, NoTableFound
from battlespace.constraints.sweep_result import FailedTrial, Walks
from battlespace.generator import check, generate
from battlespace.generator.games import invent as inventing
from battlespace.generator.games import invent as joining
from battlespace.generator.games.invent import Wishes, facts_of, named_parts, scenario_text, sensible_recipes
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.games.combat_zone import Part, all_parts
from battlespace.scenarios.scenario_file import own_scenario


def wishes(pinned="", excluded="", players=None):
    return Wishes(players, named_parts("--with", [pinned]), named_parts("--without", [excluded]))


def ids(recipe):
    return {part.id for part in recipe}


def composed(recipe):
    return own_scenario(parse_document(scenario_text(recipe, "Test", {}, ()), "test"))


@cache
def every_recipe():
    return list(Wishes().recipes())


@cache
def bare_table():
    return generate("recovery", seed=1, effort=0, kit="none", models=1)


@pytest.fixture
def sure_tables(monkeypatch):
    """Every trial gives the same table, on which both sides walk 10 in."""
    monkeypatch.setattr(inventing, "try_for_table", lambda *_: bare_table())
    monkeypatch.setattr(inventing, "walks_on", lambda _: Walks("tokens", {"a": 10, "b": 10}))


def test_there_are_enough_parts_and_each_has_its_own_name_and_a_use():
    sorts = Counter(part.sort for part in all_parts())
    assert min(sorts["deployments"], sorts["layouts"], sorts["wins"]) >= 6
    assert sorts["twists"] >= 8
    assert len(ids(all_parts())) == len(all_parts())
    assert set().union(*map(ids, every_recipe())) == ids(all_parts())


def test_each_part_makes_a_whole_scenario_with_an_ending():
    for part in all_parts():
        recipes = [recipe for recipe in every_recipe() if part.id in ids(recipe)]
        scenario = composed(recipes[len(recipes) // 2])
        assert "round 5" in " ".join(scenario.briefing.win), part.id
        assert scenario.roll_off
        assert scenario.summary
        assert "Invented by Battlespace" in scenario.notes[0]


def test_every_recipe_has_the_words_that_its_parts_use():
    for recipe in every_recipe():
        words, facts = {key for part in recipe for key in part.words}, facts_of(recipe)
        assert words >= {"token", "any", "most"}
        for fact, word in (("going-home", "homes"), ("exit-edge", "exit"), ("defended", "getaway")):
            assert fact not in facts or word in words, ids(recipe)


@pytest.mark.parametrize(("deployment", "home"), [("three-corners", "its corner"), ("triangle", "for Jack, {opposite")])
def test_three_teams_are_told_how_far_their_home_edges_run(deployment, home):
    rules = composed(sensible_recipes(wishes(f"{deployment},scatter,haul,smog"))[0]).briefing.rules
    (line,) = (line for line in rules if line.startswith("Home edges"))
    assert "within {yellow}" in line
    assert home in line


def test_an_objective_on_a_container_can_be_seen_for_the_action_that_needs_sight_of_it():
    rules = " ".join(composed(sensible_recipes(wishes("cordon,freight,escape,smog"))[0]).briefing.rules)
    assert "needs a clear line of sight" in rules
    assert "counts as touching and seeing" in rules


def test_an_escape_has_an_exit_and_a_hack_has_terminals():
    deployments = {recipe[0].id for recipe in sensible_recipes(wishes("escape"))}
    assert deployments == {"face-off", "corners", "side-streets", "cordon"}
    assert {recipe[1].id for recipe in sensible_recipes(wishes("hack"))} == {"strongroom", "relays", "substations"}


def test_pins_and_exclusions_hold_and_a_part_for_three_implies_three():
    recipes = sensible_recipes(wishes("triangle", "hold,smog"))
    assert all("triangle" in ids(recipe) and not ids(recipe) & {"hold", "smog"} for recipe in recipes)
    assert composed(recipes[0]).roles == ("ace", "king", "jack")
    assert all("two-players" in facts_of(recipe) for recipe in sensible_recipes(wishes()))


@pytest.mark.parametrize(
    ("asked", "reason"),
    [
        (("siege,escape",), "escape needs an exit edge, .* does not go with --with siege"),
        (("smog,sirens",), "one twist, so pin smog or sirens"),
        (("siege", "", 3), "does not go with --players 3: it is for two players"),
        (("smog", "smog"), "--with smog does not go with --without smog"),
        (("razor-wire,prize",), "razor-wire cannot be played with something on the middle"),
        (("dead-weight,mast",), "dead-weight needs objectives that are picked up, which no scenario with mast"),
        (("", "triangle,three-corners", 3), "No deployment is left for 3 players"),
        (("", "", 4), "expected 2 or 3"),
        (("escap",), 'Did you mean "escape"'),
    ],
)
def test_wishes_that_cannot_be_met_get_a_reason(asked, reason):
    with pytest.raises(BadInput, match=reason):
        sensible_recipes(wishes(*asked))


def test_a_new_part_needs_no_code(monkeypatch):
    fog = {"briefing": {"rules": ["$role fears $any."]}}
    part = Part(id="fog", sort="twists", about="Fog.", needs=("terminals",), adds=fog)
    monkeypatch.setattr(joining, "all_parts", lambda: (*all_parts(), part))
    rules = composed(sensible_recipes(wishes("fog,mast"))[0]).briefing.rules
    assert {"attacker fears the terminal.", "defender fears the terminal."} <= set(rules)


def test_an_invention_gives_a_legal_table_and_an_unofficial_sheet(run, monkeypatch):
    monkeypatch.setattr(inventing, "TRIAL_SEEDS", range(1, 2))
    assert run("invent --seed 3 --with face-off,prize,stragglers,escape --board 24x18 -o new.yaml").code == 0
    assert run("generate new.yaml --seed 9 --effort 0 --kit none -o table.yaml -o map.svg").code == 0
    verdict = check("table.yaml", tolerance=0)
    assert (verdict.violations, verdict.table.board.width) == ((), 24)
    assert sum(piece.reserve for piece in verdict.table.pieces.values()) == 4  # a third of each six are Gonks
    assert "Invented by Battlespace" in Path("map.svg").read_text(encoding="utf-8")


def test_the_seed_decides_the_file_and_an_edited_one_is_never_replaced(run, sure_tables):
    texts = []
    for seed in (1, 2, 1):
        assert run(f"invent --seed {seed} -o new.yaml").code == 0
        texts.append(Path("new.yaml").read_bytes())
    assert texts[0] == texts[2] != texts[1]
    Path("new.yaml").write_bytes(edited := texts[0].replace(b"round 5", b"round 6"))
    assert run("invent --seed 2 -o new.yaml").code == 2
    assert Path("new.yaml").read_bytes() == edited


@pytest.mark.parametrize(("farther", "offered"), [(11.0, True), (11.1, False)])
def test_a_symmetric_scenario_must_be_even_handed(farther, offered, sure_tables, monkeypatch):
    monkeypatch.setattr(inventing, "walks_on", lambda _: Walks("tokens", {"a": 10, "b": farther}))
    assert inventing.invent(1, wishes("corners,prize,escape,smog")).scenario
    if offered:
        assert "even-handed" in inventing.invent(1, wishes("corners,prize,hold,smog")).text
    else:
        with pytest.raises(NoTableFound, match=r"not even-handed: .* 1\.1 in on average"):
            inventing.invent(1, wishes("corners,prize,hold,smog"))


def test_a_recipe_with_no_table_is_passed_over_and_nothing_is_written_if_all_are(run, sure_tables, monkeypatch):
    def tried(scenario, seed, options):
        has_terminals = any("terminal" in step.kind for step in scenario.setup)
        return FailedTrial("not_found", ("crowded",), "") if has_terminals and seed == 4 else bare_table()

    monkeypatch.setattr(inventing, "try_for_table", tried)
    few = "strongroom,relays,substations,scatter,front-line"
    assert all("prize" in ids(inventing.invent(seed, wishes("corners,hold,smog", few)).recipe) for seed in range(4))
    result = run("invent --seed 1 --with corners,mast,smog,hold -o new.yaml")
    assert (result.code, list(Path().iterdir())) == (4, [])
    assert "corners, mast and hold: seed 4 gave no table under the rules crowded." in result.err


def test_the_parts_are_listed(run):
    listing = run("invent --parts").out
    assert all(f"  {part.id} " in listing for part in all_parts())
    assert "needs two players and an exit edge" in listing
