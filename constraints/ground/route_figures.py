"""How easily the sides get across the ground: passage, detour and the walks from each zone."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely

from ...geometry.paths import Paths, narrowest_crossing
from ...geometry.shapes import Floats
from ..model.pieces import Piece
from ..model.table import Table
from ..rules.rule_set import RuleSet
from .deployment import Deployment


def free_tokens(table: Table) -> list[Piece]:
    """List the tokens on the ground whose spot no rule fixes."""
    tokens = [piece for piece in table.pieces.values() if piece.is_a("token") and piece.deployed and not piece.supports]
    rule_set = RuleSet(table.plain_rules("error") if tokens else [])
    return [token for token in tokens if rule_set.spots(token, table) is None]


@dataclass(frozen=True)
class RouteFigures:
    """Each figure is worked out when it is first asked for. It is None unless two zones face each other."""

    table: Table
    deployment: Deployment

    @cached_property
    def _solids(self) -> list[Piece]:
        return [piece for piece in self.table.placed() if piece.is_a("solid")]

    @cached_property
    def paths(self) -> Paths:
        return Paths(self.table.board.outline, [solid.shape for solid in self._solids], self.table.measures["base"] / 2)

    @cached_property
    def passage(self) -> float | None:
        """The least total of gaps on a line from flank to flank, as a share of the width between them."""
        if not (flanks := self.deployment.flanks):
            return None
        zones = shapely.union_all(list(self.deployment.zones.values()))
        between = shapely.difference([solid.shape.polygon for solid in self._solids], zones) if self._solids else []
        shapes = np.array([*flanks, *(shape for shape in between if not shape.is_empty)])
        gaps = shapely.distance(shapes[:, None].copy(), shapes)  # Shapely 2.1.0 fails on a view beside its array
        return narrowest_crossing(gaps, self.table.measures["base"]) / float(gaps[0, 1])

    @cached_property
    def detour(self) -> float | None:
        """The shortest walk between the zones' middles, over the straight line. Infinite where there is no way."""
        if not self.deployment.flanks:
            return None
        start, end = self.paths.standing_at(self.deployment.middles)
        straight = float(np.linalg.norm(end - start))
        return float(self.paths.walks([start[None]], end[None])[0, 0]) / straight if straight else None

    @cached_property
    def _fronts(self) -> list[Floats]:
        """For each zone, points along its border at which a base can stand."""
        zones = [zone.intersection(self.paths.ground) for zone in self.deployment.zones.values()]
        inland = self.table.board.outline.buffer(-self.table.measures["base"])
        return [shapely.get_coordinates(zone.boundary.intersection(inland).segmentize(1.0)) for zone in zones]

    def walks_to(self, points: Floats) -> Floats:
        """Measure the walk from each zone to each point: (zones, points)."""
        return self.paths.walks(self._fronts, self.paths.standing_at(points))

    @cached_property
    def zone_walks(self) -> dict[str, float]:
        """The mean walk from each side's zone to the free tokens. Empty where there is none."""
        points = [token.pose.middles for token in free_tokens(self.table) if token.at]
        if not points or not self.deployment.flanks:
            return {}
        return dict(zip(self.deployment.zones, self.walks_to(np.vstack(points)).mean(axis=1).tolist(), strict=True))
