"""The budget of a game of the user's own."""

from collections.abc import Iterator

from ..model.table import Table
from ..model.teams import models_of
from ..rules.base import Finding
from ..words import capitalised, possessive, the_role
from .findings import error_rule, miscount


def points_findings(table: Table) -> Iterator[Finding]:
    """Hold each side to the game's points, if it has any. A model with no cost counts as free."""
    budget = table.game.team.eb
    for role in table.scenario.roles if budget else ():
        models = models_of(table, role)
        if (cost := sum(model.eb or 0 for model in models)) > budget:
            text = f"{capitalised(possessive(the_role(role)))} models cost {cost} points and may cost at most {budget}."
            yield miscount(error_rule("points"), models, text, cost, budget, f"Take {cost - budget} points away.")
