"""How a table plays: fire lanes, cover, walks and tight spots. All of it is advice, and none of it a rule."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.lengths import in_unit
from ..geometry.paths import Paths, farthest_point, open_ground
from ..geometry.shapes import Floats, Point
from ..geometry.sight import Screens
from ..geometry.zones import QUARTERS
from .model.pieces import Piece
from .model.table import Table
from .rules.spacing import pairs_nearer_than


@dataclass(frozen=True)
class TableMetrics:
    """Each figure is worked out when it is first asked for. Lengths are in inches."""

    table: Table

    def among(self, table: Table) -> "TableMetrics":
        """Measure another table with the same terrain, without working out the paths again."""
        play = TableMetrics(table)
        vars(play)["paths"] = self.paths
        return play

    def _placed(self, kind_or_trait: str) -> list[Piece]:
        return [piece for piece in self.table.placed() if piece.is_a(kind_or_trait)]

    @cached_property
    def solids(self) -> list[Piece]:
        return self._placed("solid")

    @cached_property
    def _cover(self) -> BaseGeometry:
        """The terrain to shelter at, which water is not."""
        pieces = [piece for piece in self._placed("terrain") if piece.is_a("solid") or piece.is_a("crossable")]
        return shapely.union_all([piece.shape.polygon for piece in pieces])

    @cached_property
    def dry_ground(self) -> BaseGeometry:
        water = [piece.shape.polygon for piece in self.table.placed() if piece.is_water]
        return self.table.board.outline.difference(shapely.union_all(water)) if water else self.table.board.outline

    @cached_property
    def rival_pairs(self) -> list[tuple[Piece, Piece]]:
        return [(a, b) for a, b in combinations(self._placed("model"), 2) if a.side != b.side]

    @cached_property
    def open_lanes(self) -> list[tuple[Piece, Piece]]:
        """The rivals with nothing solid between their centres. A roof does not hide a model from afar."""
        if not self.rival_pairs:
            return []
        starts, ends = (
            np.vstack([model.pose.middles for model in side]) for side in zip(*self.rival_pairs, strict=True)
        )
        across = Screens([solid.pose for solid in self.solids]).across(starts, ends).T
        return [
            pair
            for pair, solids in zip(self.rival_pairs, across, strict=True)
            if self.table.seen_past(*pair).issuperset(self.solids[row].id for row in np.flatnonzero(solids))
        ]

    @property
    def open_share(self) -> float:
        return len(self.open_lanes) / len(self.rival_pairs) if self.rival_pairs else 0.0

    @cached_property
    def farthest(self) -> tuple[float, Point] | None:
        """The dry point that is farthest from terrain, and how far. None on a bare table."""
        nothing_to_measure = self._cover.is_empty or self.dry_ground.area < 0.01
        return None if nothing_to_measure else farthest_point(self.dry_ground, self._cover)

    @cached_property
    def cover_by_quarter(self) -> dict[str, float]:
        """The share of each quarter's ground that is under terrain or near it."""
        near = self._cover.buffer(self.table.measures[self.table.game.cover])
        quarters = {quarter.word: self.table.board.geometry(quarter) for quarter in QUARTERS}
        return {word: ground.intersection(near).area / ground.area for word, ground in quarters.items()}

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.table.board.outline, [s.shape for s in self.solids], self.table.measures["base"] / 2)

    def footing(self, piece: Piece) -> list[Piece]:
        """Find what a base must touch to reach the piece: the terrain under it, or else the piece itself."""
        return [below for below in self.table.beneath(piece) if below.is_a("solid")] or [piece]

    @cached_property
    def starts(self) -> dict[str, Floats]:
        """For each side on the table, the points that its models can set out from."""
        starts: dict[str, list[Floats]] = {side: [] for side in self.table.scenario.roles}
        for model in self._placed("model"):
            for foot in self.footing(model):
                points = (
                    self.paths.standing_at(model.pose.middles) if foot is model else self.paths.touching(foot.shape)
                )
                starts[model.side or ""].append(points)
        return {side: np.unique(np.vstack(points), axis=0) for side, points in starts.items() if points}

    @cached_property
    def walks(self) -> dict[str, dict[str, float]]:
        """For each side, how far its nearest model walks to touch each token. Infinite where there is no way."""
        tokens = self._placed("token")
        if not tokens or not self.starts:
            return {}
        rims = [np.vstack([self.paths.touching(foot.shape) for foot in self.footing(token)]) for token in tokens]
        lengths = self.paths.walks(list(self.starts.values()), np.vstack(rims))
        parts = np.split(lengths, np.cumsum([len(rim) for rim in rims])[:-1], axis=1)
        return {
            side: {token.id: float(part[n].min(initial=np.inf)) for token, part in zip(tokens, parts, strict=True)}
            for n, side in enumerate(self.starts)
        }

    @property
    def mean_walks(self) -> dict[str, float]:
        return {side: float(np.mean(list(walks.values()))) for side, walks in self.walks.items()}

    @property
    def walk_difference(self) -> float | None:
        means = list(self.mean_walks.values())
        return max(means) - min(means) if len(means) > 1 and np.isfinite(means).all() else None

    @cached_property
    def narrow_gaps(self) -> list[tuple[Piece, Piece, float]]:
        """The solid pieces on one level that neither touch nor let a base between them."""
        pairs = pairs_nearer_than(self.solids, self.table.measures["base"] - self.table.tolerance.distance)
        return [(a, b, gap) for a, b, gap in pairs if gap > self.table.tolerance.touching and a.supports == b.supports]

    @cached_property
    def unreachable(self) -> list[Piece]:
        """The models and tokens that a standard base cannot touch from the part of the table where most of them are."""
        pieces, radius = [*self._placed("model"), *self._placed("token")], self.table.measures["base"] / 2
        ground = open_ground(self.table.board.outline, [solid.shape for solid in self.solids], radius)
        parts = sorted(shapely.get_parts(ground), key=lambda part: -part.area)

        def reaches(part: BaseGeometry, piece: Piece) -> bool:
            if (footing := self.footing(piece))[0] is piece and piece.kind == "model":
                # From the other side of a thin wall a base is near a model, but no way leads to it.
                return part.distance(piece.shape.core) <= max(radius - piece.form.radius, 0) + radius / 2
            return any(part.distance(foot.shape.core) <= radius + foot.form.radius + 0.01 for foot in footing)

        return min(([piece for piece in pieces if not reaches(part, piece)] for part in parts), key=len, default=pieces)

    def as_dict(self) -> dict[str, Any]:
        """Return the figures in the table's units. A walk that cannot be made is null."""

        def length(inches: float | None) -> float | None:
            return in_unit(inches, self.table.units, 2) if inches is not None and np.isfinite(inches) else None

        farthest = self.farthest and {"distance": length(self.farthest[0]), "at": list(map(length, self.farthest[1]))}
        return {
            "fire_lanes": {
                "rival_pairs": len(self.rival_pairs),
                "open": [[first.id, second.id] for first, second in self.open_lanes],
                "open_share": round(self.open_share, 3),
            },
            "farthest_from_terrain": farthest,
            "cover_by_quarter": {word: round(share, 3) for word, share in self.cover_by_quarter.items()},
            "walks": {
                side: {"mean": length(self.mean_walks[side]), "to": {key: length(walk) for key, walk in walks.items()}}
                for side, walks in self.walks.items()
            },
            "walk_difference": length(self.walk_difference),
            "narrow_gaps": [{"pieces": [a.id, b.id], "gap": length(gap)} for a, b, gap in self.narrow_gaps],
            "unreachable": [piece.id for piece in self.unreachable],
        }
