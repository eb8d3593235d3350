"""A player's team, and its models on a table."""

from collections.abc import Sequence
from dataclasses import dataclass

from .pieces import Piece
from .table import Table


@dataclass(frozen=True)
class Team:
    """As read from a team file, its `models` have no id and no side. In a setup they stand among the pieces instead."""

    name: str
    street_cred: int = 0
    models: tuple[Piece, ...] = ()


def role_title(role: str) -> str:
    return role.replace("-", " ").title()


def models_of(table: Table, role: str) -> list[Piece]:
    """Those in reserve too."""
    return [piece for piece in table.pieces.values() if piece.kind == "model" and piece.side == role]


def total_eb(models: Sequence[Piece]) -> int | None:
    """None unless every model has a cost."""
    return None if any(model.eb is None for model in models) else sum(model.eb or 0 for model in models)
