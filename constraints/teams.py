"""A player's team, and the rules for building one."""

from dataclasses import dataclass

from .pieces import Piece


@dataclass(frozen=True)
class Team:
    """As read from a team file, its `models` have no id and no side. In a setup they stand among the pieces instead."""

    name: str
    street_cred: int = 0
    models: tuple[Piece, ...] = ()
