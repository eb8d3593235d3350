"""How much of the ground is in sight of the rest: open share, zone to zone, the longest lane and the best view."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.regions import even_points, lattice
from ...geometry.shapes import Floats, Point, Poses
from ...geometry.sight import Prism, Screens, at_height
from ..model.pieces import Piece
from ..model.surfaces import Surface, surfaces
from ..model.table import Table
from .deployment import Deployment

_LINES, _ZONE_LINES = 12_000, 4_000
_SPOTS, _FIRST_LOOK, _CLOSER_LOOK, _FINALISTS = 50, 100, 800, 5
_MOST_RAISED_SPOTS = 120
_LANES_FOLLOWED = 24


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
        solids = [piece.shape.polygon for piece in self.table.placed() if piece.is_a("solid")]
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
        return Lane(
            float(np.linalg.norm(ends[row] - starts[row])), tuple(starts[row].tolist()), tuple(ends[row].tolist())
        )

    @cached_property
    def best_view(self) -> Viewpoint | None:
        """The spot that sees most ground, among spots all over the table and round the edge of each roof and floor."""
        raised = np.vstack([np.empty((0, 3)), *map(self.spots_on, surfaces(self.table))])
        raised = raised[np.argsort(-raised[:, 2], kind="stable")[:_MOST_RAISED_SPOTS]]
        return self.best_of(np.vstack([self._eyes(even_points(self.ground, _SPOTS)), raised]))

    def spots_on(self, surface: Surface) -> Floats:
        """Return the eyes of models that stand round the edge of a roof or a floor."""
        rim = surface.polygon.buffer(-self.table.measures["base"] / 2, join_style="mitre").simplify(0.2)
        points = shapely.get_coordinates(surface.polygon.point_on_surface() if rim.is_empty else rim.segmentize(6))
        return self._eyes(np.unique(points, axis=0), surface.height)

    def glance(self, eyes: Floats, points: int = _FIRST_LOOK) -> Floats:
        """Measure the share of the ground that each of these eyes sees, from so many points of it."""
        return (~self.screens.hide(eyes, self._eyes(even_points(self.ground, points)))).mean(axis=1)

    def best_of(self, eyes: Floats) -> Viewpoint | None:
        """Find which of these eyes sees most ground. All get a first look, and the best few a closer one."""
        if not self.ground.area or not len(eyes):
            return None
        eyes = eyes[np.argsort(-self.glance(eyes), kind="stable")[:_FINALISTS]]
        shares = self.glance(eyes, _CLOSER_LOOK)
        x, y, eye = eyes[shares.argmax()].tolist()
        return Viewpoint(float(shares.max()), (x, y), round(eye - self.table.measures["eye"], 4))

    def seen_from(self, side: str) -> BaseGeometry:
        """Find roughly the ground that is in sight from somewhere in a side's zone."""
        step = (self.table.board.area / 3_000) ** 0.5
        points = lattice(self.ground, step, step / 2)
        eyes = even_points(self.deployment.zones[side].intersection(self.ground), 40)
        seen = points[~self.screens.hide(self._eyes(eyes), self._eyes(points)).all(axis=0)]
        cells = shapely.union_all(shapely.buffer(shapely.points(seen), step * 0.51, cap_style="square"))
        return cells.simplify(step * 0.75).intersection(self.ground)
