"""Holding a team to its budget."""

from collections.abc import Iterator

from ..model.table import Table
from ..model.teams import eb_spent, models_of, unpriced
from ..rules.base import Finding
from .findings import error_rule, miscount, unchecked


def budget_findings(table: Table, role: str, has_team_file: bool, budget: int | None) -> Iterator[Finding]:
    """Check what a side costs. Exactly the budget is legal. A side with no team file and no costs is passed over."""
    models, unit = models_of(table, role), table.game.team.cost
    if not budget or not (has_team_file or any(model.eb is not None or model.gear_cost for model in models)):
        return
    cost, extra, unknown = eb_spent(models), table.scenario.extra_eb.get(role, 0), unpriced(models)
    gear, most = " with its Gear" if any(model.gear_cost for model in models) else "", budget + extra
    allowed = f"{most} {unit}{f' ({budget} and an extra {extra})' if extra else ''}"
    if cost > most:
        costs = f"costs {'at least ' if unknown else ''}{cost} {unit}{gear}"
        text = f"The {role} team {costs} and may cost at most {allowed}."
        yield miscount(error_rule("budget"), models, text, cost, most, f"Take {cost - most} {unit} away.")
    elif unknown:
        yield unchecked("budget", unknown, f"The {role} team cannot be checked against its {allowed}", f"{unit} cost")
