"""How a table plays: sight, routes, cover, walks and tight spots. All of it is advice, and none of it a rule.

Any wall can be climbed, at its height in walking, and a ladder halves that (our ruling).
"""

from dataclasses import asdict, dataclass
from functools import cached_property
from itertools import combinations
from typing import Any

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.lengths import in_unit
from ..geometry.paths import Paths, farthest_point, open_ground
from ..geometry.shapes import Floats, Point
from ..geometry.sight import at_height
from ..geometry.zones import QUARTERS
from .ground import Deployment, RouteFigures, SightFigures, deployment_of, prisms_of
from .model.pieces import Piece
from .model.table import Table
from .model.teams import models_of
from .rules.spacing import pairs_nearer_than
from .tape_figures import FigureCount, count_figures

_LADDER_SAVES = 0.5


def footing(piece: Piece, table: Table) -> list[Piece]:
    """Find what a base must touch to reach the piece: the solid terrain under it, or else the piece itself."""
    return [below for below in table.beneath(piece) if below.is_a("solid")] or [piece]


def _approaches(piece: Piece, table: Table, paths: Paths) -> tuple[Floats, Floats]:
    """Return the points on the ground from which a base reaches the piece, and what is left to go from each."""
    hosts, height = footing(piece, table), table.foot(piece)
    if hosts[0] is piece or not height:
        points = np.vstack([paths.touching(host.shape) for host in hosts])
        return points, np.zeros(len(points))
    hosts = _with_linked(hosts, height, table)
    ways = [(paths.touching(host.shape), height) for host in hosts]
    for ladder in (other for other in table.placed_as("ladder") if not table.foot(other)):
        if any(ladder.shape.polygon.dwithin(host.shape.polygon, table.tolerance.touching) for host in hosts):
            ways.append((paths.standing_at(ladder.pose.middles), height - _LADDER_SAVES * min(ladder.height, height)))
    points = np.vstack([points for points, _ in ways])
    across = shapely.distance(shapely.points(points), piece.shape.core) - piece.form.radius - paths.radius
    return points, np.concatenate([np.full(len(at), climb) for at, climb in ways]) + np.maximum(across, 0)


def _with_linked(hosts: list[Piece], height: float, table: Table) -> list[Piece]:
    """Add the pieces that a walkway at this height joins to these."""
    found = {host.id: host for host in hosts}
    for walkway in table.placed_as("walkway"):
        if np.isclose(table.foot(walkway), height) and any(host.id in walkway.on_top_of for host in hosts):
            found |= {below.id: below for below in footing(walkway, table)}
    return list(found.values())


def _walks_from(models: list[Piece], tokens: list[Piece], table: Table, paths: Paths) -> dict[str, float]:
    """Measure how far the nearest of the models goes to touch each token. Infinite where there is no way."""
    ways = [_approaches(token, table, paths) for token in tokens]
    targets, left = np.vstack([points for points, _ in ways]), np.concatenate([rest for _, rest in ways])
    starts: dict[float, list[Floats]] = {}
    for model in models:
        if (hosts := footing(model, table))[0] is model:
            starts.setdefault(0.0, []).append(paths.standing_at(model.pose.middles))
        else:
            starts.setdefault(table.foot(model), []).extend(paths.touching(host.shape) for host in hosts)
    lengths = paths.walks([np.unique(np.vstack(points), axis=0) for points in starts.values()], targets)
    lengths = (lengths + np.array(list(starts))[:, None]).min(axis=0) + left
    parts = np.split(lengths, np.cumsum([len(points) for points, _ in ways])[:-1])
    by_token = zip(tokens, parts, strict=True)
    return {token.id: float(part.min(initial=_on_one_roof(token, models))) for token, part in by_token}


def _on_one_roof(token: Piece, models: list[Piece]) -> float:
    """Measure to the token from the nearest model that stands on the same roof or floor."""
    beside = [m for m in models if token.on_top_of and (m.on_top_of, m.level) == (token.on_top_of, token.level)]
    gaps = [m.shape.core.distance(token.shape.core) - m.form.radius - token.form.radius for m in beside]
    return max(min(gaps, default=np.inf), 0.0)


@dataclass(frozen=True)
class TableMetrics:
    """Each figure is worked out when it is first asked for. Lengths are in inches."""

    table: Table

    @cached_property
    def deployment(self) -> Deployment:
        return deployment_of(self.table)

    @cached_property
    def sight(self) -> SightFigures:
        return SightFigures(self.table, self.deployment)

    @cached_property
    def routes(self) -> RouteFigures:
        return RouteFigures(self.table, self.deployment)

    @cached_property
    def tape(self) -> FigureCount:
        return count_figures(self.table)

    @cached_property
    def _cover(self) -> BaseGeometry:
        """The terrain to shelter at, which water is not."""
        pieces = [piece for piece in self.table.placed_as("terrain") if piece.is_a("solid") or piece.is_a("crossable")]
        return shapely.union_all([piece.shape.polygon for piece in pieces])

    @cached_property
    def dry_ground(self) -> BaseGeometry:
        water = [piece.shape.polygon for piece in self.table.placed() if piece.is_water]
        return self.table.board.outline.difference(shapely.union_all(water)) if water else self.table.board.outline

    @cached_property
    def rival_pairs(self) -> list[tuple[Piece, Piece]]:
        return [(a, b) for a, b in combinations(self.table.placed_as("model"), 2) if a.side != b.side]

    @cached_property
    def open_lanes(self) -> list[tuple[Piece, Piece]]:
        """The rivals with an open line between their eyes. A roof does not hide the model on it."""
        if not self.rival_pairs:
            return []
        table, eye = self.table, self.table.measures["eye"]
        eyes = {model.id: at_height(model.pose.middles, table.foot(model) + eye) for model in table.placed_as("model")}
        starts, ends = (np.vstack([eyes[model.id] for model in side]) for side in zip(*self.rival_pairs, strict=True))
        prisms = [(piece.id, prism) for piece in table.placed() for prism in prisms_of(piece, table)]
        across = np.reshape([prism.cuts(starts, ends) for _, prism in prisms], (-1, len(starts))).T
        screens = ({prisms[row][0] for row in np.flatnonzero(rows)} for rows in across)
        return [pair for pair, ids in zip(self.rival_pairs, screens, strict=True) if ids <= table.seen_past(*pair)]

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
    def teams(self) -> dict[str, list[Piece]]:
        """The models of each side that has some on the table."""
        teams = {side: [one for one in models_of(self.table, side) if one.at] for side in self.table.scenario.roles}
        return {side: team for side, team in teams.items() if team}

    @cached_property
    def walks(self) -> dict[str, dict[str, float]]:
        """How far each side's nearest model goes to touch each token, by its id. Infinite where there is no way."""
        tokens = self.table.placed_as("token")
        teams = self.teams.items() if tokens else ()
        return {side: _walks_from(team, tokens, self.table, self.routes.paths) for side, team in teams}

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
        solids, touching = self.table.placed_as("solid"), self.table.tolerance.touching
        pairs = pairs_nearer_than(solids, self.table.measures["base"] - self.table.tolerance.distance)

        def is_filled(first: Piece, second: Piece) -> bool:
            middle = shapely.shortest_line(first.shape.polygon, second.shape.polygon).centroid
            return any(p.shape.polygon.dwithin(middle, touching / 2) for p in solids if p not in (first, second))

        apart = ((a, b, gap) for a, b, gap in pairs if gap > touching and a.supports == b.supports)
        return [(a, b, gap) for a, b, gap in apart if not is_filled(a, b)]

    @cached_property
    def unreachable(self) -> list[Piece]:
        """The models and tokens that a standard base cannot touch from the part of the table where most of them are."""
        table, radius = self.table, self.table.measures["base"] / 2
        pieces = table.placed_as("model") + table.placed_as("token")
        ground = open_ground(table.board.outline, [solid.shape for solid in table.placed_as("solid")], radius)
        parts = sorted(shapely.get_parts(ground), key=lambda part: -part.area)

        def reaches(part: BaseGeometry, piece: Piece) -> bool:
            if (hosts := footing(piece, table))[0] is piece and piece.kind == "model":
                # From the other side of a thin wall a base is near a model, but no way leads to it.
                return part.distance(piece.shape.core) <= max(radius - piece.form.radius, 0) + radius / 2
            return any(part.distance(foot.shape.core) <= radius + foot.form.radius + 0.01 for foot in hosts)

        return min(([piece for piece in pieces if not reaches(part, piece)] for part in parts), key=len, default=pieces)

    def as_dict(self) -> dict[str, Any]:
        """Return the figures in the table's units. A walk that cannot be made is null."""

        def length(inches: float | None) -> float | None:
            return in_unit(inches, self.table.units, 2) if inches is not None and np.isfinite(inches) else None

        def ratio(value: float | None) -> float | None:
            return round(value, 3) if value is not None and np.isfinite(value) else None

        lane, view = self.sight.longest_lane, self.sight.best_view
        farthest = self.farthest and {"distance": length(self.farthest[0]), "at": list(map(length, self.farthest[1]))}
        return {
            "sight": {
                "open_share": ratio(self.sight.open_share),
                "zone_to_zone": ratio(self.sight.zone_to_zone),
                "longest_lane": lane
                and {"length": length(lane.length), "from": [*map(length, lane.start)], "to": [*map(length, lane.end)]},
                "best_view": view
                and {"share": ratio(view.share), "at": [*map(length, view.at)], "height": length(view.height)},
            },
            "routes": {"passage": ratio(self.routes.passage), "detour": ratio(self.routes.detour)},
            "tape": asdict(self.tape),
            "fire_lanes": {
                "rival_pairs": len(self.rival_pairs),
                "open": [[first.id, second.id] for first, second in self.open_lanes],
                "open_share": round(len(self.open_lanes) / max(len(self.rival_pairs), 1), 3),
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
