"""A player's team, and its models on a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..words import role_title as role_title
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
    others, taken = (
        [other for other in table.scenario.roles if other != role],
        {kind.prefix for kind in table.game.kinds.values()},
    )
    starts = (role[:length] for length in range(1, len(role) + 1))
    return next((s for s in starts if s not in taken and not any(o.startswith(s) for o in others)), f"{role}-")
