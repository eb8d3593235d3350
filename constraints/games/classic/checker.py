"""A classic setup and its verdict: its rules, forces and doors, the opening shots, and the way to the centre."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any

import numpy as np
import shapely
from pydantic import Field

from ....geometry.lengths import in_unit
from ....geometry.paths import Paths
from ....geometry.shapes import Floats
from ...checking.checker import Verdict, violations_of
from ...errors import closest
from ...model.pieces import Piece
from ...model.scenario import Scenario
from ...model.setup import Setup
from ...model.table import Table
from ...rules.base import Finding, warning_rule
from ...schema import Role, Schema, Whole, Word
from ...words import listed
from .figures import CM, UNKNOWN, Shot, bands, figure_of, group_name, groups_of, shots_by
from .forces import Force, Group, stats_of
from .price_list import Tables
from .restrictions import force_findings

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
    """Return the tag that gives a door this rating."""
    return f"{rating}-door"


@dataclass(frozen=True)
class ClassicSetup(Setup):
    """A classic table. `forces` has the terms of each side that is costed; the figures stand among the pieces."""

    scenario: ClassicScenario  # pyright: ignore[reportIncompatibleVariableOverride]
    forces: Mapping[str, Force] = field(default_factory=dict)


@dataclass(frozen=True)
class March:
    """One figure's way to the centre. `turns` is None where its action points a turn are not known."""

    model: Piece
    length: float
    points: int
    turns: int | None


@dataclass(frozen=True)
class FirstTurn:
    table: Table

    @cached_property
    def models(self) -> list[Piece]:
        return self.table.placed_as("model")

    @cached_property
    def shots(self) -> list[Shot]:
        return [shot for model in self.models for shot in shots_by(model, self.table)]

    @property
    def unknown(self) -> list[Piece]:
        """The models of which the file does not say whether they can shoot."""
        return [m for m in self.models if not bands(m, False) and figure_of(m).profile is UNKNOWN]

    @cached_property
    def _way_to_centre(self) -> tuple[Paths, Floats]:
        table = self.table
        terrain = [piece for piece in table.placed() if piece.is_a("terrain") and not piece.is_a("open")]
        paths = Paths(table.board.outline, [piece.shape for piece in terrain], table.measures["base"] / 2)
        centre = np.array([table.board.centre])
        covering = [piece for piece in terrain if piece.shape.polygon.covers(shapely.Point(centre[0]))]
        return paths, np.vstack([paths.standing_at(centre), *(paths.touching(piece.shape) for piece in covering)])

    def march_from(self, models: Sequence[Piece], starts: Floats) -> list[March | None]:
        """Find each model's way to the centre from its start: on easy ground, round all terrain, if there is one.

        Terrain that covers the centre is reached by touching it, and a figure on or in terrain starts at its foot.
        """
        paths, goal = self._way_to_centre

        def march(model: Piece, length: float) -> March:
            stats = stats_of(figure_of(model))
            points = math.ceil(length / (stats.move * CM) - 1e-6)
            return March(model, length, points, stats.ap and math.ceil(points / stats.ap))

        lengths = paths.walks([goal], paths.standing_at(starts))[0].tolist()
        return [march(m, length) if math.isfinite(length) else None for m, length in zip(models, lengths, strict=True)]

    @cached_property
    def marches(self) -> dict[str, list[March]]:
        """Each side's ways to the centre, the quickest first."""
        found = self.march_from(self.models, np.vstack([m.pose.middles for m in self.models])) if self.models else []
        ranked = sorted(filter(None, found), key=lambda march: (march.turns or math.inf, march.points, march.length))
        return {side: [march for march in ranked if march.model.side == side] for side in self.table.scenario.roles}

    def as_dict(self) -> dict[str, Any]:
        unit = self.table.units
        shots = [
            {"from": s.shooter.id, "to": s.target.id, "distance": in_unit(s.gap, unit, 1), "weapon": s.mode.name}
            for s in self.shots
        ]
        points = {side: {march.model.id: march.points for march in found} for side, found in self.marches.items()}
        return {"opening_shots": shots, "action_points_to_centre": points}


@dataclass(frozen=True)
class ClassicVerdict(Verdict):
    @cached_property
    def opening(self) -> FirstTurn:
        return FirstTurn(self.table)

    def report(self) -> dict[str, Any]:
        return {**super().report(), **self.opening.as_dict()}


def with_own_findings(shared: Verdict, setup: ClassicSetup, tables: Tables, partial: bool = False) -> ClassicVerdict:
    """Add this game's findings to the verdict on an open table."""
    found = [*shared.violations, *violations_of(own_findings(setup, tables), shared.table, partial)]
    return ClassicVerdict(tuple(sorted(found, key=lambda violation: violation.severity != "error")), shared.table)


def forces_of(setup: ClassicSetup, tables: Tables) -> dict[str, Force]:
    """Gather each side's figures into its force, a figure for each model."""
    forces = {}
    for side in setup.scenario.roles:
        groups = groups_of(piece for piece in setup.pieces if piece.side == side)
        named = (Group(group_name(group[0]) or f"The {side} side", tuple(map(figure_of, group))) for group in groups)
        forces[side] = replace(setup.forces.get(side, Force(tables)), groups=tuple(named))
    return forces


def own_findings(setup: ClassicSetup, tables: Tables) -> Iterator[Finding]:
    """Check the forces and the doors. A side that has no terms under `forces` is not costed."""
    for side, force in forces_of(setup, tables).items():
        yield from force_findings(force, priced=side in setup.forces)
        if force.budget is not None and (ids := tuple(f.id for f in force.figures if f.profile is UNKNOWN)):
            text = f"The {side} side cannot be checked against its budget: no profile is given for {listed(ids)}."
            yield Finding(warning_rule("budget"), ids, text)
    yield from _door_findings(setup)


def _door_findings(setup: ClassicSetup) -> Iterator[Finding]:
    """Warn of doors with two ratings or a mistyped one. Having none is no fault."""
    rule, tags = warning_rule("doors-rated"), list(map(door_tag, setup.scenario.doors))
    for piece in (piece for piece in setup.pieces if piece.is_a("doors")):
        if len(ratings := setup.scenario.ratings_of(piece)) > 1:
            yield Finding(rule, (piece.id,), f"The door of {piece.title} is {listed(ratings)}.", advice="Keep one tag.")
        for tag in (tag for tag in piece.tags if tag not in tags):
            if door_tag(tag) in tags or (tag.endswith("door") and tags):
                meant = closest(door_tag(tag), tags) or tags[0]
                text = f'{piece.title} has the tag "{tag}", which rates no door. Did you mean "{meant}"?'
                yield Finding(rule, (piece.id,), text)
