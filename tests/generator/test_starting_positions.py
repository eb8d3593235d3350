"""Tokens and models stand as players would put them."""

from itertools import combinations

import numpy as np
import pytest

from battlespace.constraints.turns.progress import Progress
from battlespace.generator import check, generate
from battlespace.generator.turns.play import play_out


def edges(**options):
    return {
        generate("recovery", seed=seed, effort=0, models=2, kit="none", **options).choices["edge"] for seed in range(8)
    }


def test_recovery_takes_an_edge_that_leaves_its_objectives_room():
    # Two zones of 3 in and two gaps of 7 in leave 2 in between the long edges, and 10 between the short ones.
    assert edges() == {"east", "west"}


def test_recovery_takes_any_edge_where_all_leave_room():
    assert edges(board="44x30") & {"north", "south"}


def test_a_cramped_edge_may_still_be_chosen():
    assert generate("recovery", seed=1, effort=0, models=2, choices={"edge": "north"}).choices["edge"] == "north"


@pytest.mark.parametrize("seed", [2, 3])
def test_three_crews_start_apart(seed):
    setup = generate("a-pirate-life-for-three", seed=seed)
    crews = [np.array([p.at for p in setup.pieces if p.side == side and p.at]) for side in setup.scenario.roles]
    gaps = [np.linalg.norm(first[:, None] - second, axis=2).min() for first, second in combinations(crews, 2)]
    assert min(gaps) > 8  # YELLOW, and a base


@pytest.mark.parametrize("seed", [1, 2])
def test_a_faster_force_does_not_reach_the_centre_a_turn_early(seed):
    groups = [{"name": name, "figures": [{"profile": name, "gear": ["Leader"]}]} for name in ("Hero", "Green")]
    teams = [{"name": group["name"], "groups": [group]} for group in groups]  # 8 action points a turn, against 5
    marches = check(generate("classic-firefight", seed=seed, teams=teams)).opening.marches
    assert marches["attacker"][0].turns == marches["defender"][0].turns


def test_auto_play_keeps_ruined_corners_off_the_rim():
    opened = generate("secret-stash", seed=1, players_place=True, effort=0, models=2)
    table = play_out(Progress(opened), 1).steps[-1].table
    corners = [piece.shape.polygon for piece in table.placed() if piece.kind == "corner"]
    assert len(corners) == 8
    assert sum(corner.distance(table.board.outline.boundary) < 1.25 for corner in corners) <= 1
