"""The figures of the ground alone, with no model on it: where each side may deploy, routes across, and sight."""

from dataclasses import dataclass
from functools import cached_property
from math import dist

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ..geometry.paths import Paths, shorten_paths
from ..geometry.regions import even_points, lattice
from ..geometry.shapes import Floats, Mask, Point, Poses
from ..geometry.sight import Prism, Screens, at_height
from .model.pieces import Piece
from .model.table import Surface, Table, surfaces
from .model.teams import models_of
from .rules.rule_set import RuleSet

_HAIR = 0.01
_LINES, _ZONE_LINES = 12_000, 4_000
_SPOTS, _FIRST_LOOK, _CLOSER_LOOK, _FINALISTS = 50, 100, 800, 5
_MOST_RAISED_SPOTS = 120
_LANES_FOLLOWED = 24


@dataclass(frozen=True)
class Deployment:
    """The `zones` by side. A side that starts in reserve, or may stand anywhere, has none."""

    board: BaseGeometry
    zones: dict[str, BaseGeometry]

    @cached_property
    def flanks(self) -> tuple[BaseGeometry, BaseGeometry] | None:
        """The two stretches of the table's rim that lead from zone to zone. None unless two zones face each other."""
        if len(self.zones) != 2:
            return None
        first, second = self.zones.values()
        if first.intersection(second).area > _HAIR or any(z.contains(self.board.centroid) for z in (first, second)):
            return None
        rim = shapely.line_merge(self.board.boundary.difference(first.union(second).buffer(_HAIR, quad_segs=1)))
        arcs = [arc for arc in shapely.get_parts(rim) if shapely.dwithin(arc, [first, second], 2 * _HAIR).all()]
        return (arcs[0], arcs[1]) if len(arcs) == 2 and arcs[0].distance(arcs[1]) > 1 else None

    @cached_property
    def middles(self) -> Floats:
        """The point of each zone that is nearest to its centre of area."""
        zones = np.array(list(self.zones.values()))
        return shapely.get_coordinates(shapely.shortest_line(zones, shapely.centroid(zones)))[::2]


def deployment_of(table: Table) -> Deployment:
    """Work out each side's zone from the rules and the terrain alone."""
    bare = table.lifting(piece.id for piece in table.placed() if not piece.is_a("terrain"))
    rules = [rule for rule in table.scenario.rules if rule.severity == "error"]
    zones, board = {}, table.board.outline
    for side in table.scenario.roles:
        team = [model for model in models_of(bare, side) if model.deployed]
        sorts = {tuple(rule.binds(model, bare) for rule in rules): model for model in team}
        grounds = []
        for model in sorts.values():
            marks = [mark for rule in rules for mark in rule.marks(model, bare) if mark.area.area]
            if given := [mark.area for mark in marks if not mark.keep_out]:
                denied = shapely.union_all([mark.area for mark in marks if mark.keep_out])
                grounds.append(shapely.intersection_all([board, *given]).difference(denied))
        parts = [part for part in shapely.get_parts(shapely.union_all(grounds)) if part.area > _HAIR]
        if parts:
            zones[side] = shapely.union_all(parts)
    return Deployment(board, zones)


def is_on_rim(poses: Poses, table: Table) -> Mask:
    """Find the poses of a token that are nearer to an edge than the game likes."""
    return distance_inland(poses, table) < table.game.ground.token_margin - 1e-6


def distance_inland(poses: Poses, table: Table) -> Floats:
    """Measure from each pose to the nearest edge of the table."""
    size = np.array([table.board.width, table.board.height])
    return np.minimum(poses.vertices, size - poses.vertices).min(axis=(1, 2)) - poses.form.radius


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
    def paths(self) -> Paths:
        solids = [solid.shape for solid in self.table.placed_as("solid")]
        return Paths(self.table.board.outline, solids, self.table.measures["base"] / 2)

    @cached_property
    def passage(self) -> float | None:
        """The least total of gaps on a line from flank to flank, as a share of the width between them."""
        if not (flanks := self.deployment.flanks):
            return None
        zones = shapely.union_all(list(self.deployment.zones.values()))
        between = (solid.shape.polygon - zones for solid in self.table.placed_as("solid"))
        shapes = np.array([*flanks, *(shape for shape in between if not shape.is_empty)])
        gaps = shapely.distance(shapes[:, None].copy(), shapes)  # Shapely 2.1.0 fails on a view beside its array
        widths = np.where(gaps < self.table.measures["base"] - 0.001, 0.0, gaps)  # too narrow for a base is closed
        shorten_paths(totals := np.full(len(gaps), np.inf), widths[0], widths)
        return float(totals[1] / gaps[0, 1])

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


@dataclass(frozen=True)
class Lane:
    length: float
    start: Point
    end: Point


@dataclass(frozen=True)
class Viewpoint:
    """The share of the ground that a model sees from a spot, which is `height` above the table."""

    share: float
    at: Point
    height: float


def blocks_sight(piece: Piece) -> bool:
    """Whether it hides what is behind it, as far up as it goes. One can see through a crane or a ladder."""
    is_see_through = piece.is_a("ladder") or (piece.is_a("open") and not piece.is_a("area"))
    return piece.is_a("terrain") and not is_see_through


def prisms_of(piece: Piece, table: Table) -> list[Prism]:
    """Return the piece as sight meets it: its walls, and each floor that a corner holds up."""
    if not blocks_sight(piece) or table.top(piece) < table.measures["eye"]:
        return []
    foot = table.foot(piece)
    walls = Prism(piece.pose, foot, foot + piece.height, piece.is_a("area"))
    if not piece.form.wall or not piece.floors:
        return [walls]
    slab = Poses(piece.form.spanned, piece.pose.at, piece.angle)
    return [walls, *(Prism(slab, foot + floor, foot + floor) for floor in piece.floors)]


def random_pairs(first: BaseGeometry, second: BaseGeometry, count: int) -> tuple[Floats, Floats]:
    """Pair points of one ground with points of another, the same way every time."""
    starts, ends = even_points(first, count), even_points(second, count)
    count = min(len(starts), len(ends))
    return starts[:count], ends[np.random.default_rng(0).permutation(count)]


@dataclass(frozen=True)
class SightFigures:
    """Each figure is worked out when it is first asked for. It is None where it has no meaning."""

    table: Table
    deployment: Deployment

    @cached_property
    def screens(self) -> Screens:
        prisms = [prism for piece in self.table.placed() for prism in prisms_of(piece, self.table)]
        return Screens(sorted(prisms, key=lambda prism: -prism.pose.form.extent.sum()))

    @cached_property
    def ground(self) -> BaseGeometry:
        """All of the table that no solid piece covers."""
        solids = [piece.shape.polygon for piece in self.table.placed_as("solid")]
        return self.table.board.outline.difference(shapely.union_all(solids))

    def _eyes(self, points: Floats, height: float = 0.0) -> Floats:
        return at_height(points, height + self.table.measures["eye"])

    def _open(self, starts: Floats, ends: Floats) -> tuple[Floats, Floats]:
        is_open = self.screens.open(self._eyes(starts), self._eyes(ends))
        return starts[is_open], ends[is_open]

    @cached_property
    def _sampled(self) -> tuple[int, Floats, Floats]:
        """How many lines were drawn over the whole ground, and the ends of those that are open."""
        starts, ends = random_pairs(self.ground, self.ground, _LINES)
        return len(starts), *self._open(starts, ends)

    @property
    def open_share(self) -> float | None:
        drawn, starts, _ = self._sampled
        return len(starts) / drawn if drawn else None

    @cached_property
    def zone_to_zone(self) -> float | None:
        """The open share of lines between the first zone and each other, the second and each later one, and so on."""
        zones = [zone.intersection(self.ground) for zone in self.deployment.zones.values()]
        lines = [random_pairs(a, b, _ZONE_LINES) for n, a in enumerate(zones) for b in zones[n + 1 :]]
        drawn = sum(len(starts) for starts, _ in lines)
        return sum(len(self._open(*pair)[0]) for pair in lines) / drawn if drawn else None

    @cached_property
    def longest_lane(self) -> Lane | None:
        """The longest of the open lines from rim to rim, and of the longest sampled ones followed both ways."""
        board = self.table.board.outline
        rim = shapely.get_coordinates(board.boundary.segmentize(board.length / 100))[:-1]
        first, second = np.triu_indices(len(rim), 1)
        found = zip(self._sampled[1:], self._open(rim[first], rim[second]), strict=True)
        starts, ends = (np.vstack(points) for points in found)
        lengths = np.linalg.norm(ends - starts, axis=1)
        rows = [row for row in np.argsort(-lengths, kind="stable")[:_LANES_FOLLOWED] if lengths[row]]
        return self._followed(starts[rows], ends[rows]) if rows else None

    def _followed(self, starts: Floats, ends: Floats) -> Lane:
        """Lengthen open lines until they meet the rim or are blocked, and return the longest."""
        size = np.array([self.table.board.width, self.table.board.height])
        way = (ends - starts) / np.linalg.norm(ends - starts, axis=1, keepdims=True)
        tips, way, fixed = np.vstack([ends, starts]), np.vstack([way, -way]), np.vstack([starts, ends])
        for step in size.max() / 2.0 ** np.arange(1, 11):
            further = tips + way * step
            on_table = ((further >= 0) & (further <= size)).all(axis=1)
            goes_on = on_table & self.screens.open(self._eyes(fixed), self._eyes(further))
            tips = np.where(goes_on[:, None], further, tips)
        ends, starts = np.split(tips, 2)
        row = np.linalg.norm(ends - starts, axis=1).argmax()
        start, end = tuple(starts[row].tolist()), tuple(ends[row].tolist())
        return Lane(dist(start, end), start, end)

    @cached_property
    def best_view(self) -> Viewpoint | None:
        """The spot that sees most ground, among spots all over the table and round the edge of each roof and floor."""
        raised = np.vstack([np.empty((0, 3)), *map(self.spots_on, surfaces(self.table))])
        raised = raised[np.argsort(-raised[:, 2], kind="stable")[:_MOST_RAISED_SPOTS]]
        eyes = np.vstack([self._eyes(even_points(self.ground, _SPOTS)), raised])
        if not self.ground.area or not len(eyes):
            return None
        # All get a first look, and the best few a closer one.
        eyes = eyes[np.argsort(-self.glance(eyes), kind="stable")[:_FINALISTS]]
        shares = self.glance(eyes, _CLOSER_LOOK)
        x, y, eye = eyes[shares.argmax()].tolist()
        return Viewpoint(float(shares.max()), (x, y), round(eye - self.table.measures["eye"], 4))

    def spots_on(self, surface: Surface) -> Floats:
        """Return the eyes of models that stand round the edge of a roof or a floor."""
        rim = surface.polygon.buffer(-self.table.measures["base"] / 2, join_style="mitre").simplify(0.2)
        points = shapely.get_coordinates(surface.polygon.point_on_surface() if rim.is_empty else rim.segmentize(6))
        return self._eyes(np.unique(points, axis=0), surface.height)

    def glance(self, eyes: Floats, points: int = _FIRST_LOOK) -> Floats:
        """Measure the share of the ground that each of these eyes sees, from so many points of it."""
        return (~self.screens.hide(eyes, self._eyes(even_points(self.ground, points)))).mean(axis=1)

    def seen_from(self, side: str) -> BaseGeometry:
        """Find roughly the ground that is in sight from somewhere in a side's zone."""
        step = (self.table.board.area / 3_000) ** 0.5
        points = lattice(self.ground, step, step / 2)
        eyes = even_points(self.deployment.zones[side].intersection(self.ground), 40)
        seen = points[~self.screens.hide(self._eyes(eyes), self._eyes(points)).all(axis=0)]
        cells = shapely.union_all(shapely.buffer(shapely.points(seen), step * 0.51, cap_style="square"))
        return cells.simplify(step * 0.75).intersection(self.ground)
