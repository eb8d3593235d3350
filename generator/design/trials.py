"""One try at a table of a scenario, and how far its sides have to walk."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ...constraints.errors import Impossible, NoTableFound
from ...constraints.play import Play
from ...constraints.scenario import Scenario
from ...constraints.setup import Setup
from ...constraints.sweep import Refusal, Walks
from ...scenarios.catalogue import load_game
from ..api import generate
from ..games import OPEN_TABLE, record_of
from ..proofs import refusals
from ..request import make_request

_PATIENCE = 0.2  # of the effort that `generate` spends before it gives up


def tried(scenario: Scenario, seed: int, options: Mapping[str, Any]) -> Setup | Refusal:
    """`options` are those of `generate`, which would also spend time on finding advice to go with a refusal."""
    game = load_game(scenario.game)
    try:
        if record_of(game) is not OPEN_TABLE:
            return generate(scenario, seed=seed, **options)
        from ..search.search import generate_setup

        return generate_setup(make_request(scenario, seed=seed, **options), _PATIENCE)
    except (Impossible, NoTableFound) as error:
        result = "impossible" if isinstance(error, Impossible) else "not_found"
        if isinstance(error, refusals.Refusal):
            # Nearly every proof leans on the rules of any table, which tell a designer nothing.
            own = tuple(rule for rule in error.rules if rule not in {common.id for common in game.rules})
            return Refusal(result, own or error.rules, error.reason)
        return Refusal(result, (), str(error))


def walks_on(play: Play) -> Walks:
    """As the table report has them: the mean over the tokens. Where there is none, the walk to the centre."""
    if len(play.starts) < 2:
        return Walks()
    if play.walks:
        walks = Walks("tokens", play.mean_walks)
    else:
        centre = play.paths.standing_at(np.array([play.table.board.centre]))
        lengths = play.paths.walks(list(play.starts.values()), centre)[:, 0]
        walks = Walks("centre", dict(zip(play.starts, map(float, lengths), strict=True)))
    return walks if np.isfinite(list(walks.by_side.values())).all() else Walks()
