"""How a classic table opens: the shots that can be fired at once, and the action points to the centre."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import shapely

from ....geometry.lengths import in_unit
from ....geometry.paths import Paths
from ...model.pieces import Piece
from ...model.table import Table
from .figures import UNKNOWN, figure_of
from .fire import CM, Shot, bands, shots_by
from .stats import stats_of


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
        return [piece for piece in self.table.placed() if piece.kind == "model"]

    @cached_property
    def shots(self) -> list[Shot]:
        return [shot for model in self.models for shot in shots_by(model, self.table)]

    @property
    def unknown(self) -> list[Piece]:
        """The models of which the file does not say whether they can shoot."""
        return [m for m in self.models if not bands(m, False) and figure_of(m).profile is UNKNOWN]

    @cached_property
    def marches(self) -> dict[str, list[March]]:
        """Each side's ways to the centre, the quickest first: on easy ground, round all terrain, where there is one.

        Terrain that covers the centre is reached by touching it, and a figure on or in terrain starts at its foot.
        """
        table = self.table
        terrain = [piece for piece in table.placed() if piece.is_a("terrain") and not piece.is_a("open")]
        paths = Paths(table.board.outline, [piece.shape for piece in terrain], table.measures["base"] / 2)
        centre = np.array([table.board.centre])
        covering = [piece for piece in terrain if piece.shape.polygon.covers(shapely.Point(centre[0]))]
        goal = np.vstack([paths.standing_at(centre), *(paths.touching(piece.shape) for piece in covering)])
        marches: dict[str, list[March]] = {side: [] for side in table.scenario.roles}
        if not self.models:
            return marches
        starts = paths.standing_at(np.vstack([model.pose.middles for model in self.models]))
        for model, length in zip(self.models, paths.walks([goal], starts)[0].tolist(), strict=True):
            if math.isfinite(length):
                stats = stats_of(figure_of(model))
                points = math.ceil(length / (stats.move * CM) - 1e-6)
                marches[model.side or ""].append(
                    March(model, length, points, stats.ap and math.ceil(points / stats.ap))
                )
        return {side: sorted(found, key=lambda m: (m.points, m.length)) for side, found in marches.items()}

    def as_dict(self) -> dict[str, Any]:
        unit = self.table.units
        shots = [
            {"from": s.shooter.id, "to": s.target.id, "distance": in_unit(s.gap, unit, 1), "weapon": s.mode.name}
            for s in self.shots
        ]
        points = {side: {march.model.id: march.points for march in found} for side, found in self.marches.items()}
        return {"opening_shots": shots, "action_points_to_centre": points}
