"""Missions in the manner of other games, from the file to the sheet."""

import re
from dataclasses import replace
from functools import cache

import pytest
import shapely
from support.scenes import ROOT, setup_of

from battlespace.constraints.briefing import briefing_of
from battlespace.constraints.errors import BadInput, IllegalStep, Impossible
from battlespace.constraints.views import project
from battlespace.generator import check, export, generate, load, next_step, place, save
from battlespace.generator.registry import editing_for
from battlespace.output.drawing.palette import livery_of
from battlespace.output.map.zones import marked_ground
from battlespace.scenarios.formats.document import parse_document, read_document
from battlespace.scenarios.scenario_file import own_scenario

CASES = ROOT / "tests/cases/missions"
TEAMS = [CASES / "company.csv"] * 2  # of 40, 30, 25, 20 and 11 points
QUICK = {"effort": 0, "kit": "none"}


@cache
def made(name):
    teams = {"teams": TEAMS} if name in ("hold-the-ford", "points-in-zone", "siege") else {}
    return generate(CASES / f"{name}.yaml", seed=1, effort=0, **teams)


def changed(name, old="", new=""):
    text = (CASES / f"{name}.yaml").read_text(encoding="utf-8")
    assert old in text
    return own_scenario(parse_document(text.replace(old, new), "mine.yaml"), CASES)


def places(setup):
    return {place.name: place for place in marked_ground(project(setup).table).places}


def models(setup, side):
    return [piece for piece in setup.pieces if piece.kind == "model" and piece.side == side]


@pytest.mark.parametrize("name", sorted(path.stem for path in CASES.glob("*.yaml") if path.stem != "frozen-city"))
def test_each_mission_gives_a_legal_table_that_opens_again(name, tmp_path):
    save(made(name), tmp_path / "table.yaml")
    assert check(tmp_path / "table.yaml", tolerance=0).violations == ()


def test_ground_that_the_briefing_names_is_drawn_and_named(tmp_path):
    setup = made("zone-scoring-strip")
    assert briefing_of(project(setup)).ending == ("Have more models in the strip after round four.",)
    assert list(places(setup)) == ["strip"]
    assert places(setup)["strip"].ground.equals(shapely.box(0, 14, 36, 22))
    assert places(setup)["strip"].words == "14 in to 22 in from the south edge"
    save(setup, tmp_path / "map.svg")
    assert ">STRIP<" in (tmp_path / "map.svg").read_text(encoding="utf-8")


def test_shown_draws_a_place_that_nothing_else_names():
    scenario = changed("board-tall", "rules:", "shown: [home, midlines]\nrules:")
    assert places(made("board-tall")) == {}
    assert list(places(generate(scenario, seed=1, **QUICK))) == ["home", "east-west midline", "north-south midline"]


def test_bands_sectors_and_terrain_that_is_an_objective_are_drawn():
    shown = places(made("relay-rooms"))
    assert {name: one.barred for name, one in shown.items()} == {
        "armoury": False,
        "exclusion zone": True,
        "sectors": False,
    }
    assert shown["exclusion zone"].ground.bounds == (0, 16, 48, 32)
    assert shown["armoury"].ground.centroid.distance(shapely.Point(24, 24)) < 0.01


def test_an_export_names_the_places_among_its_zones(tmp_path):
    export(made("relay-rooms"), "tts", tmp_path / "table.json")
    assert '"exclusion zone' in (tmp_path / "table.json").read_text(encoding="utf-8")


def test_a_role_named_for_a_colour_has_it_and_no_other_takes_it():
    red, blue = (bytes.fromhex(livery_of(side, ("red", "blue")).tint[1:]) for side in ("red", "blue"))
    assert red[0] > 2 * red[2] and blue[2] > 2 * blue[0]
    roles = ("raiders", "blue-team", "blue-two", "orange")
    assert livery_of("blue-team", roles).tint == livery_of("blue", ("red", "blue")).tint
    assert len({livery_of(side, roles).tint for side in roles}) == 4


def test_a_step_puts_the_objective_inside_the_building():
    pieces = {piece.id: piece for piece in made("room-step-inside").pieces}
    assert (pieces["o1"].on_top_of, pieces["o1"].at, pieces[pieces["o1"].inside].at) == ((), (18, 18), (18, 18))


def test_a_player_places_a_piece_inside():
    scenario = changed("room-step-inside", "{kind: objective, inside", "{kind: objective, by: red, inside")
    start = generate(scenario, seed=1, players_place=True, models=1, **QUICK)
    assert "must go inside b1" in next_step(start).text
    with pytest.raises(IllegalStep, match="nearest legal spot"):
        place(start, at=(5, 18))
    for move in ({"at": (18, 18)}, {"auto": True}):
        assert [piece.inside for piece in place(start, **move).setup.pieces if piece.id == "o1"] == ["b1"]


@pytest.mark.parametrize("seed", range(3))
def test_generate_keeps_to_a_range_of_points(seed):
    setup = generate(CASES / "hold-the-ford.yaml", seed=seed, teams=TEAMS, **QUICK)
    assert sum(model.eb for model in models(setup, "black-company") if model.at[1] > 11) in (45, 50)


def test_models_of_unknown_cost_stay_out_of_a_capped_zone():
    setup = generate(CASES / "points-in-zone.yaml", seed=1, **QUICK)
    assert max(model.at[1] for model in models(setup, "red")) < 8


def test_place_refuses_the_model_that_would_pass_the_cap():
    teams = dict(zip(("red", "blue"), TEAMS, strict=True))
    start = generate(CASES / "points-in-zone.yaml", seed=1, teams=teams, players_place=True, **QUICK)
    assert "no more than 50 points" in next_step(start).text
    setup = place(start, piece="re2", at=(5, 16)).setup
    assert next_step(setup, piece="re3").region.bounds[3] < 8
    with pytest.raises(IllegalStep, match="no more than 50 points"):
        place(setup, piece="re3", at=(9, 16))
    assert check(place(place(setup, piece="re4", at=(9, 16)).setup, auto=True, all=True).setup).legal


@pytest.mark.parametrize(
    ("old", "new"),
    [("fully_in: [home, front]", "fully_in: front"), ("at_most: 50", "at_least: 127")],
    ids=["all must stand there", "more than the team costs"],
)
def test_a_cap_that_cannot_be_met_is_proved_impossible(old, new):
    with pytest.raises(Impossible, match="cap"):
        generate(changed("points-in-zone", old, new), seed=1, teams=TEAMS, **QUICK)


@pytest.mark.parametrize(
    ("board", "depth", "band", "sector"), [("48x48", 12, 8, 4), ("48x32", 9, 6, 4), ("32x24", 8, 4, 3)]
)
def test_each_size_of_board_has_its_own_lengths(board, depth, band, sector):
    setup = generate(CASES / "relay-rooms.yaml", seed=1, board=board, choices={"edge": "south"}, effort=0, models=2)
    for table in (setup, replace(setup, measures={})):  # as it is written, and as it is typed
        _, south, _, north = places(table)["exclusion zone"].ground.bounds
        assert (marked_ground(project(table).table).zones["blue"].bounds[3], north - south) == (depth, 2 * band)
        assert places(table)["sectors"].ground.bounds[3] == pytest.approx(setup.board.height / 2 + sector)


@pytest.mark.parametrize("board", [None, "36x24"])
def test_a_tall_board_is_not_turned(board):
    setup = generate(CASES / "board-tall.yaml", seed=1, board=board, **QUICK)
    zones = marked_ground(project(setup).table).zones
    assert (setup.board.width, setup.board.height, zones["red"].distance(zones["blue"])) == (24, 36, 20)


def test_a_stored_table_whose_tall_board_was_turned_still_opens():
    scenario = read_document(CASES / "board-tall.yaml").data
    scenario["places"]["east"] = {"point": [33, 12]}
    pieces = [{"id": side, "kind": "model", "side": side, "at": [33, y]} for side, y in (("red", 4), ("blue", 20))]
    assert check(setup_of({"scenario": scenario, "board": [36, 24], "pieces": pieces})).violations == ()
    with pytest.raises(BadInput, match="off the board"):
        changed("board-tall", "places:", "places:\n  east: {point: [33, 12]}")


def test_an_own_games_ruin_is_walls_but_a_stored_slab_stays_one(tmp_path):
    save(made("the-sealed-tomb"), path := tmp_path / "table.yaml")
    assert {piece.form.wall for piece in load(path).pieces if piece.kind == "ruin"} == {0.25}
    game = read_document(CASES / "frozen-city.yaml").data
    scenario = {"id": "old", "name": "Old", "game": game, "roles": ["red", "blue"]}
    (slab,) = setup_of({"scenario": scenario, "pieces": [{"id": "r1", "kind": "ruin", "at": [9, 9]}]}).pieces
    assert slab.shape.polygon.area == 20


def test_the_tutorial_puts_one_on_the_midline_and_one_in_each_half():
    _, whole, rule, *_ = re.findall("```yaml\n(.*?)```", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.DOTALL)
    scenario = own_scenario(parse_document(re.sub(".*lockers-far-from-courier.*\n", rule, whole), "mine.yaml"))
    setup = generate(scenario, seed=1, models=2, **QUICK)
    west, middle, east = sorted(
        piece.at[0] - setup.board.width / 2 for piece in setup.pieces if piece.kind == "container"
    )
    assert west < 0 == middle < east


@pytest.mark.parametrize(
    ("new", "message"),
    [
        ("places:\n  loop: {around: {kind: model, in: loop}, distance: 2}", "defined by itself"),
        ("boards: [{under: 30x30, measures: {deep: 3}}]\nplaces:", 'can only change "deep"'),
        ("choices: {h: {among: halves}}\ngroups: {g: {called: g, among: {in: h}}}\nplaces:", "hangs on no choice"),
    ],
)
def test_slips_are_refused(new, message):
    with pytest.raises(BadInput, match=message):
        changed("board-tall", "places:", ("shown: loop\n" if "loop" in new else "") + new)


def test_a_typed_table_is_given_its_board_the_scenarios_way_round(tmp_path):
    (path := tmp_path / "table.yaml").write_text("pieces: []", encoding="utf-8")
    assert load(path, scenario=CASES / "board-tall.yaml", board="40x30").board.height == 40


@pytest.mark.parametrize("players_place", [False, True])
def test_a_garrison_starts_inside_and_the_reserve_keeps_to_its_points(players_place):
    setup = generate(CASES / "siege.yaml", seed=1, teams=TEAMS, players_place=players_place, effort=0)
    setup = place(setup, auto=True, all=True).setup if players_place else setup
    assert sum(bool(model.inside) for model in models(setup, "defender")) == 2
    assert sorted(model.eb for model in models(setup, "attacker") if model.reserve) == [11, 20]


def test_a_small_boards_measures_size_typed_pieces_and_those_that_the_editor_adds():
    smaller = "measures: {base: 1.5}\nboards: [{under: 30x30, measures: {base: 0.75}}]\nplaces:"
    scenario = changed("board-tall", "places:", smaller)
    model = {"id": "a1", "kind": "model", "side": scenario.roles[0], "at": [9, 9]}
    setup = setup_of({"scenario": scenario.typed, "board": [24, 24], "pieces": [model]})
    assert setup.pieces[0].form.diameter == 0.75
    assert editing_for(setup.game).addable_pieces(setup)[0].form.diameter == 0.75
