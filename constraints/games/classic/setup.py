"""What a classic scenario and its setup hold beyond those of any open table."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated

from pydantic import Field

from ...model.pieces import Piece
from ...model.scenario import Scenario
from ...model.setup import Setup
from ...schema import Role, Schema, Whole, Word
from .figures import figure_of, group_name, groups_of
from .forces import Force, Group

Counted = Annotated[Whole, Field(ge=0, le=10_000)]


class Rating(Schema):
    """A door's rating. `smash` is the action points that break it, and `weight` how often `generate` picks it."""

    smash: Counted | None = None
    weight: Counted = 1


class ClassicScenario(Scenario):
    """A classic scenario. A built force costs `points`, or `points_a_figure` each where only its size is given."""

    control: Role | None = ""  # the game has initiative instead
    points: Counted = 200
    points_a_figure: Counted = 20
    doors: dict[Word, Rating] = Field(default_factory=dict)

    def ratings_of(self, building: Piece) -> list[str]:
        return [rating for rating in self.doors if door_tag(rating) in building.tags]


def door_tag(rating: str) -> str:
    return f"{rating}-door"


@dataclass(frozen=True)
class ClassicSetup(Setup):
    """A classic table. `forces` has the terms of each side that is costed; the figures stand among the pieces."""

    scenario: ClassicScenario  # pyright: ignore[reportIncompatibleVariableOverride]
    forces: Mapping[str, Force] = field(default_factory=dict)


def force_on_table(terms: Force, pieces: Iterable[Piece], side: str) -> Force:
    """Return the side's force as it stands among these pieces, a figure for each model."""
    groups = groups_of(piece for piece in pieces if piece.side == side)
    named = (Group(group_name(group[0]) or f"The {side} side", tuple(map(figure_of, group))) for group in groups)
    return replace(terms, groups=tuple(named))
