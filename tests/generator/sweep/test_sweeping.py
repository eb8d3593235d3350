import json
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import shapely

from battlespace.constraints.model.pieces import Piece
from battlespace.constraints.model.setup import Setup
from battlespace.constraints.report import TableMetrics
from battlespace.constraints.sweep_result import Cell, FailedTrial, Landing, Sweep, Walks, lean_of
from battlespace.generator import process_pool
from battlespace.generator.sweep import landing_of, room_left, trials_for, walks_on
from battlespace.geometry.shapes import Form
from battlespace.geometry.zones import Board, Feature
from battlespace.output.pages.heat_map import SHADES, groups_of, heat
from battlespace.output.terminal.sweep import sweep_data, sweep_text
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.scenario_file import built_in_scenario

GAME = load_game("combat-zone")


def table(scenario, choices, board=(30, 22), **models):
    pieces = tuple(Piece(side, "model", frozenset(), Form(diameter=1), at, side=side) for side, at in models.items())
    bare = Setup(GAME, built_in_scenario(scenario), Board(*board), pieces).table()
    return replace(bare, choices={name: Feature(kind, tuple(compass)) for name, (kind, *compass) in choices.items()})


def swept(*cells, room=None):
    return Sweep(GAME, built_in_scenario("recovery"), cells, None, room or {}, ())


def missed(*rules, result="not_found"):
    return FailedTrial(result, rules, "no room.")


def test_the_usual_board_and_teams_come_first_and_get_most_seeds():
    trials = trials_for(built_in_scenario("heist"))
    assert [(t.board, t.models, t.studied) for t in trials[:16]] == [(Board(44, 30), (6, 6), True)] * 16
    assert not any(trial.studied for trial in trials[16:])
    assert {trial.board.width for trial in trials} == {44, 30, 24, 20, 16}


def test_the_findings_are_drawn_from_the_cells():
    sweep = swept(
        Cell(Board(30, 22), (6, 6), 4, ()),
        Cell(Board(30, 22), (12, 12), 2, (missed("a", "b"),)),
        Cell(Board(20, 16), (6, 6), 2, (missed("b"),)),
        Cell(Board(10, 8), (6, 6), 2, (missed("b", "c", result="impossible"),) * 2),
    )
    data = sweep_data(sweep)
    assert (data["works"], data["tried"], data["binds_most"]) == (6, 10, "b")
    assert [(rule["rule"], rule["stopped"]) for rule in data["rules"]] == [("b", 4), ("c", 2), ("a", 1)]
    assert (data["smallest_board"]["board"], data["largest_teams"]["models"]) == ([20, 16], [12, 12])
    assert [(cell["impossible"], cell["not_found"]) for cell in data["cells"]] == [(0, 0), (0, 1), (0, 1), (2, 0)]


def test_only_a_proof_is_called_impossible():
    usual = Cell(Board(30, 22), (6, 6), 1, ())
    assert "impossible" not in sweep_text(swept(usual, Cell(Board(10, 8), (6, 6), 1, (missed(),))))
    assert "impossible" in sweep_text(swept(usual, Cell(Board(10, 8), (6, 6), 1, (missed(result="impossible"),))))


def test_where_nothing_fails_the_rule_that_leaves_least_room_binds_most():
    room = room_left(table("quarter-mile", {"edge": ("edge", "west")}, attacker=(20, 1), defender=(1, 5)))
    # A base of 1 in has its centre in the 2.5 in next to the edge, or in the far 14.5 in, of 30.
    assert room["defender-deploys"] == pytest.approx(2.5 / 30, abs=0.0125)
    assert room["attacker-in-far-half"] == pytest.approx(14.5 / 30, abs=0.0125)
    assert swept(Cell(Board(30, 22), (6, 6), 1, ()), room=room).binds_most == "defender-deploys"


def test_the_lean_is_of_the_mean_walks_and_one_lopsided_table_is_not_even_handed():
    lean = lean_of([Walks("tokens", {"a": 10, "b": 14}), Walks(), Walks("tokens", {"a": 12, "b": 11})])
    assert (lean.tables, lean.walks, lean.favours, lean.widest) == (2, {"a": 11, "b": 12.5}, "a", 4)
    swings = lean_of([Walks("tokens", {"a": 10, "b": 14}), Walks("tokens", {"a": 14, "b": 10})])
    assert (swings.favours, swings.even_handed) == (None, False)
    assert lean_of([Walks()]) is None


def test_with_no_tokens_the_walk_is_to_the_centre():
    walks = walks_on(TableMetrics(table("the-mule", {"edge": ("edge", "west")}, attacker=(5, 11), defender=(15, 15))))
    assert (walks.to, walks.by_side) == ("centre", pytest.approx({"attacker": 10, "defender": 4}))


@pytest.mark.parametrize(
    ("board", "choice", "at", "word"),
    [
        ((30, 22), ("edge", "east"), (29, 2), "west"),
        ((30, 22), ("edge", "north"), (1, 20), "south"),
        ((30, 22), ("quarter", "north", "east"), (29, 20), "south-west"),
        ((24, 24), ("edge", "south"), (2, 1), "west"),
    ],
)
def test_a_table_is_flipped_to_bring_its_choice_west_or_south(board, choice, at, word):
    landing = landing_of(table("recovery", {"edge": choice}, board, attacker=at))
    assert landing.choices == (("the attacker's edge", word),)
    assert landing.ground["attacker models"].centroid.coords[0] == pytest.approx((1, 2))


def test_heat_is_the_share_of_tables_with_a_piece_on_the_square_and_unlike_choices_stay_apart():
    def landing(edge, east):
        return Landing(Board(3, 1), (("edge", edge),), {"tokens": shapely.box(0, 0, east, 1)})

    west, south = groups_of([landing("south", 3), landing("west", 1), landing("west", 2)])
    assert list(heat(west, "tokens", shapely.box([0, 1, 2], 0, [1, 2, 3], 1))) == [100, 50, 0]
    assert len(south) == 1


def test_each_shade_is_clearly_darker_in_grey():
    greys = [np.dot((0.3, 0.59, 0.11), list(bytes.fromhex(shade[1:]))) for shade in SHADES.values()]
    assert np.diff([255, *greys]).max() <= -15


def test_a_sweep_gives_the_same_bytes_on_any_number_of_cores(run, monkeypatch):
    results = []
    for cores in (1, 3):
        monkeypatch.setattr(process_pool, "cores", lambda cores=cores: cores)
        result = run("sweep turf-war --seeds 1 --board 30x22 --board 20x16 --models 2 --kit none --json -o heat.svg")
        results.append((result.code, result.out, Path("heat.svg").read_text(encoding="utf-8")))
    assert results[0] == results[1]
    data = json.loads(results[0][1])
    assert (data["works"], data["smallest_board"]["board"], data["lean"]["to"]) == (2, [20, 16], "centre")
    assert "Defender models" in results[0][2]


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("random", "cannot be random"),
        ("heist --seeds 0", "--seeds"),
        ("heist --models 1,2,3", "--models"),
        ("heist -o heat.txt", "end the name with .svg"),
        ("heist -o nowhere/heat.svg", "folder does not exist"),
        ("service-denial --kit city", "--kit has no meaning"),
    ],
)
def test_bad_options_are_refused_before_any_work(words, cause, run):
    result = run(f"sweep {words}")
    assert (result.code, result.out) == (2, "")
    assert cause in result.err
    assert "Sweeping" not in result.err
