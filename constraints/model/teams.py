"""A player's team, its models on a table, and the budget that it is held to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from string import ascii_lowercase

from ..rules.base import Finding, error_rule, miscount, unchecked
from .pieces import Piece
from .table import Table


@dataclass(frozen=True)
class Team:
    """A player's team. From a file, its `models` have no id or side; in a setup they stand among the pieces."""

    name: str
    street_cred: int = 0
    models: tuple[Piece, ...] = ()
    rewards: str | None = None  # a note of what it won in earlier games


def models_of(table: Table, role: str) -> list[Piece]:
    """List a side's models, those in reserve too."""
    return [piece for piece in table.pieces.values() if piece.kind == "model" and piece.side == role]


def skill_of(model: Piece, skill: str, team: Sequence[Piece]) -> int | None:
    """Return a model's skill: 0 if left out, and None if it lists no skills or none of its team lists this one."""
    given = model.skills and any(skill in dict(other.skills) for other in team)
    return dict(model.skills).get(skill, 0) if given else None


def total_eb(models: Sequence[Piece]) -> int | None:
    """Add up the models' own values, as scenarios score them, or return None unless all have one."""
    return None if any(model.eb is None for model in models) else sum(model.eb or 0 for model in models)


def eb_spent(models: Sequence[Piece]) -> int:
    """Add up what counts against the budget: the known cost of each model that is not free, and all Gear."""
    return sum((0 if model.free else model.eb or 0) + model.gear_cost for model in models)


def unpriced(models: Sequence[Piece]) -> list[Piece]:
    """List the models that must be paid for, and have no cost."""
    return [model for model in models if model.eb is None and not model.free]


def id_prefix(role: str, table: Table) -> str:
    """Return the shortest start of a role that no other role shares, and no kind of piece has for its ids."""
    others = [other for other in table.scenario.roles if other != role]
    taken = {kind.prefix for kind in table.game.kinds.values()}
    starts = (role[:length] for length in range(1, len(role) + 1))
    prefix = next((s for s in starts if s not in taken and not any(o.startswith(s) for o in others)), f"{role}-")
    return prefix if re.fullmatch(r"[^\W\d]{1,3}", prefix) else _letter_for(role, table)


def _letter_for(role: str, table: Table) -> str:
    """Pick a letter for a role that starts as another does: `a` for Player A, and by its place for Player 1."""
    roles = table.scenario.roles
    taken = {kind.prefix for kind in table.game.kinds.values()} | {other[0] for other in roles if other != role}
    lasts = [other.rpartition("-")[2][0] for other in roles]
    if len(set(lasts)) == len(roles) and all(map(str.isalpha, lasts)):
        last = lasts[roles.index(role)]
        return last if last not in taken else f"{role[0]}{last}"
    return f"{role[0] if role[0].isalpha() else 'p'}{ascii_lowercase[roles.index(role)]}"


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
