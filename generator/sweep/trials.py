"""One try at a table of a scenario, and how far its sides have to walk."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...constraints.errors import Impossible, Refusal
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.report import TableMetrics
from ...constraints.sweep_result import FailedTrial, Walks
from ...scenarios.catalogue import load_game
from ..api import read_arguments
from ..registry import plugin_for


def try_for_table(scenario: Scenario, seed: int, options: Mapping[str, Any]) -> Setup | FailedTrial:
    """Try briefly for a table, with these options of `generate`."""
    game = load_game(scenario.game)
    try:
        return plugin_for(game).generate_briefly(*read_arguments(scenario, seed, options))
    except Refusal as error:
        # Nearly every proof leans on the rules of any table, which tell a designer nothing.
        own = tuple(rule for rule in error.rules if rule not in {common.id for common in game.rules})
        return FailedTrial(
            "impossible" if isinstance(error, Impossible) else "not_found", own or error.rules, error.reason
        )


def walks_on(play: TableMetrics) -> Walks:
    """Measure each side's mean walk to the tokens, as the report does. Where there is none, to the centre."""
    if len(play.teams) < 2:
        return Walks()
    if play.walks:
        walks = Walks("tokens", play.mean_walks)
    else:
        paths, starts = play.routes.paths, [[model.pose.middles for model in team] for team in play.teams.values()]
        centre = paths.standing_at(np.array([play.table.board.centre]))
        lengths = paths.walks([paths.standing_at(np.vstack(points)) for points in starts], centre)[:, 0]
        walks = Walks("centre", dict(zip(play.teams, map(float, lengths), strict=True)))
    return walks if np.isfinite(list(walks.by_side.values())).all() else Walks()
