"""Finding room for text on the map, so that no label covers another, a model or a token."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely.geometry.base import BaseGeometry

from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Mask, Point, turned
from .canvas import CAP_HEIGHT, Canvas, width_of
from .palette import INK, PAPER, Style

LEGIBLE = 2.83  # mm, which is 8 pt

_SPACE, _LEADING = 0.9, 1.1
_BOX = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
_WAYS = turned((1, 0), np.array([-90, 0, 90, 180, -45, 45, 135, -135, *np.arange(22.5, 360, 45)]))
_IN_LINE = (np.arange(0.5, 12, 0.5)[:, None, None] * np.array([(-1, 0), (1, 0), (0, 1), (0, -1)])).reshape(-1, 2)
_REACHES = (1.3, 2.4, 4.0, 6.5, 10.0, 15.0, 22.0, 32.0)
_MOST_MISSES = 12  # labels in a row with no room beside their pieces, after which the map counts as full

Shapes = Sequence[BaseGeometry]
_Test = Callable[[NDArray[Any]], Mask]


@dataclass(frozen=True)
class Text:
    """A label. Any `more` texts follow its words, or stand under them if it `is_stacked`."""

    words: str
    size: float
    colour: str = INK
    bold: bool = True
    plate: str | None = None
    role: str = "label"
    more: tuple["Text", ...] = ()
    is_stacked: bool = False

    @property
    def parts(self) -> Iterator[tuple["Text", Point]]:
        """Itself and the `more`, each with how far the middle of its words is from that of the whole."""
        left = -self.width / 2
        for row, text in enumerate((self, *self.more)):
            half = width_of(text.words, text.size, text.bold) / 2
            down = (row - len(self.more) / 2) * self.size * _LEADING
            yield text, (0.0, down) if self.is_stacked else (left + half, 0.0)
            left += 2 * half + _SPACE

    @property
    def width(self) -> float:
        widths = [width_of(text.words, text.size, text.bold) for text in (self, *self.more)]
        return max(widths) if self.is_stacked else sum(widths) + _SPACE * len(self.more)

    def corners(self, angles: ArrayLike, snug: bool = False) -> Floats:
        """Return its corners about its middle, at each angle. A `snug` box holds the capitals, with no margin."""
        height = self.size * (1.15 + (_LEADING * len(self.more) if self.is_stacked else 0))
        size = (self.width, self.size * CAP_HEIGHT) if snug else (self.width + 0.6, height)
        return turned(_BOX * size, np.reshape(angles, (-1, 1)))

    def boxes(self, middles: Floats, angles: ArrayLike = 0.0, snug: bool = False) -> NDArray[Any]:
        """Return the text's box at each spot."""
        return np.asarray(shapely.polygons(self.corners(angles, snug) + middles[:, None]))


@dataclass(frozen=True)
class Label:
    text: Text
    middle: Point
    angle: float
    box: BaseGeometry
    leader: BaseGeometry | None = None


def _hits(shapes: NDArray[Any], *trees: shapely.STRtree) -> Mask:
    hit = np.zeros(len(shapes), bool)
    for tree in trees:
        if len(tree) and len(left := np.flatnonzero(~hit)):
            hit[left[tree.query(shapes[left], "intersects")[0]]] = True
    return hit


def _hits_but_at(shapes: NDArray[Any], tree: shapely.STRtree, spot: BaseGeometry) -> Mask:
    """Find which shapes meet any in the tree, other than those that lie on the spot."""
    rows, met = tree.query(shapes, "intersects")
    return np.isin(np.arange(len(shapes)), rows[~np.isin(met, tree.query(spot, "intersects"))])


def _spots(area: BaseGeometry, aim: Floats) -> Iterator[Floats]:
    """Yield spots in batches, nearest first. Those in line with the aim look tidiest, and mostly will do."""
    yield aim
    in_line = aim + _IN_LINE
    yield in_line[shapely.contains_xy(area, *in_line.T)]
    spots = lattice(area, max(0.5, area.area**0.5 / 20, area.envelope.area**0.5 / 90))
    yield spots[np.argsort(np.linalg.norm(spots - aim, axis=1).round(3), kind="stable")]


def upright(angles: ArrayLike) -> Floats:
    """Turn angles so that text along them reads from the left or from below."""
    return (np.asarray(angles, float).round(1) + 90) % 180 - 90


class Labels:
    """Each method places the text and returns True, or finds no room. Text that is placed first gets the best room."""

    def __init__(self, bounds: BaseGeometry) -> None:
        shapely.prepare(bounds)
        self._bounds = bounds
        self.placed: list[Label] = []
        self._taken = shapely.STRtree([])
        self._misses = 0

    def _free(self, boxes: NDArray[Any], avoid: shapely.STRtree) -> Mask:
        return shapely.covers(self._bounds, boxes) & ~_hits(boxes, self._taken, avoid)

    def put(self, text: Text, middle: Floats, angle: float, box: Any, leader: Any = None) -> bool:
        """Put text in this box, whatever is there."""
        self.placed.append(Label(text, (float(middle[0]), float(middle[1])), float(angle), box, leader))
        self._taken = shapely.STRtree([*self._taken.geometries, box, *filter(None, [leader])])
        return True

    def centred(self, text: Text, face: BaseGeometry, avoid: Shapes) -> bool:
        """Try to put text in the very middle of a base or a token."""
        middle = shapely.get_coordinates(face.centroid)
        box = text.boxes(middle, snug=True)
        fits = face.covers(box[0]) and not _hits(box, self._taken, shapely.STRtree(avoid))[0]
        return fits and self.put(text, middle[0], 0.0, box[0])

    def inside(
        self,
        text: Text,
        area: BaseGeometry,
        avoid: Shapes,
        angles: Sequence[float] = (0.0,),
        near: BaseGeometry | None = None,
    ) -> bool:
        """Try to put text in an area, as near as may be to its middle, or to `near`."""
        if area.is_empty or area.area < text.size**2:
            return False
        left, top, right, bottom = area.bounds
        corners = text.corners(angles)
        fits = (2 * corners.max(axis=1) <= (right - left, bottom - top)).all(axis=1)
        corners, turns, in_the_way = corners[fits], np.array(angles)[fits], shapely.STRtree(avoid)
        shapely.prepare(area)
        for middles in _spots(area, shapely.get_coordinates((near or area).centroid)) if fits.any() else ():
            # Boxes are slow to make, so only those with every corner in the area are.
            points = corners[:, None] + middles[:, None]
            turn, spot = np.nonzero(shapely.intersects_xy(area, points[..., 0], points[..., 1]).all(axis=2))
            boxes = np.asarray(shapely.polygons(points[turn, spot]))
            free = np.flatnonzero(self._free(boxes, in_the_way)) if len(boxes) else ()
            for row in (int(row) for row in free if area.covers(boxes[row])):
                return self.put(text, middles[spot[row]], float(turns[turn[row]]), boxes[row])
        return False

    def beside(self, text: Text, target: BaseGeometry, avoid: Shapes, shun: Shapes) -> bool:
        """Try to put text beside a piece, with a leader line. It never covers `avoid`, and `shun` only to stay near."""
        if self._misses >= _MOST_MISSES:
            return False
        half = np.array([text.width + 0.6, text.size * 1.15]) / 2
        # From the middle of the piece, or of a wall of it, out to its rim in each direction.
        middle = target.centroid if target.covers(target.centroid) else target.point_on_surface()
        start = shapely.get_coordinates(middle)[0]
        rays = shapely.linestrings(np.stack([np.broadcast_to(start, _WAYS.shape), start + 400 * _WAYS], axis=1))
        depths = np.asarray(shapely.length(shapely.get_geometry(shapely.intersection(rays, target), 0)))
        order = np.argsort(depths.round(0), kind="stable")
        ways, rims = _WAYS[order], start + _WAYS[order] * depths[order, None]
        # A slanting leader meets a corner of the label, so that a long label swings clear of its piece.
        to_middle = np.where(np.abs(ways) > 0.01, np.sign(ways), 0) * (half - 0.15)
        spot, avoided, shunned = shapely.Point(start), shapely.STRtree(avoid), shapely.STRtree(shun)

        def crosses(leaders: NDArray[Any]) -> Mask:
            return _hits(leaders, self._taken) | _hits_but_at(leaders, avoided, spot)

        # Each try gives up a little more: what the label covers, how far off it is, and what its leader crosses.
        tries: tuple[tuple[Sequence[float], _Test, _Test], ...] = (
            (_REACHES[:2], lambda boxes: _hits(boxes, shunned), crosses),
            (_REACHES[:5], lambda boxes: _hits_but_at(boxes, shunned, spot), crosses),
            (_REACHES, _hits, crosses),
            (_REACHES, _hits, lambda leaders: _hits(leaders, shapely.STRtree(self.boxes()))),
        )
        for reaches, covers, is_crossing in tries:
            far = np.repeat(reaches, len(ways))[:, None]
            roots = np.tile(rims, (len(reaches), 1))
            tips = roots + np.tile(ways, (len(reaches), 1)) * far
            middles = tips + np.tile(to_middle, (len(reaches), 1))
            boxes = text.boxes(middles)
            free = np.flatnonzero(self._free(boxes, avoided) & ~shapely.intersects(target, boxes))
            free = free[~covers(boxes[free])]
            leaders = np.asarray(shapely.linestrings(np.stack([roots, tips], axis=1)))[free]
            if (clear := ~is_crossing(leaders)).any():
                best, self._misses = int(free[clear][0]), 0
                return self.put(text, middles[best], 0.0, boxes[best], leaders[clear][0])
        self._misses += 1
        return False

    def along(self, text: Text, line: shapely.LineString, avoid: Shapes, near: float = 0.5) -> bool:
        """Try to put text on a line and turned with it, where that is straightest and `near` that share of its way."""
        half = text.width / 2
        if line.length < 2 * half:
            return False
        spots = np.linspace(half, line.length - half, 41)
        before, middles, after = (
            shapely.get_coordinates(shapely.line_interpolate_point(line, spots + shift)) for shift in (-half, 0, half)
        )
        angles = upright(np.degrees(np.arctan2(*(after - before).T[::-1])))
        bend = np.linalg.norm((before + after) / 2 - middles, axis=1)
        boxes = text.boxes(middles, angles)
        cost = bend + np.abs(angles) / 200 + np.abs(spots / line.length - near) / 2
        cost = np.where(self._free(boxes, shapely.STRtree(avoid)) & (bend < 2), cost.round(4), np.inf)
        best = int(np.argmin(cost))
        return bool(np.isfinite(cost[best])) and self.put(text, middles[best], angles[best], boxes[best])

    def next_to(self, text: Text, target: BaseGeometry, avoid: Shapes) -> bool:
        """Try to put text right after, under, over or before something, so near that it needs no leader."""
        left, top, right, bottom = target.bounds
        across, down = (right - left + text.width) / 2 + 0.4, (bottom - top + text.size * 1.15) / 2 + 0.1
        shift = (text.width - right + left) / 2
        steps = [(across, 0), *((x, y) for y in (down, -down) for x in (0, shift, -shift)), (-across, 0)]
        boxes = text.boxes(middles := np.add(((left + right) / 2, (top + bottom) / 2), steps))
        free = np.flatnonzero(self._free(boxes, shapely.STRtree(avoid))).tolist()
        return bool(free) and self.put(text, middles[free[0]], 0.0, boxes[free[0]])

    def boxes(self) -> list[BaseGeometry]:
        """List the boxes of the labels so far, in the order in which they were placed."""
        return [label.box for label in self.placed]

    def draw(self, canvas: Canvas) -> None:
        for label in self.placed:
            if label.text.plate:
                canvas.draw(label.box, Style(label.text.plate, opacity=0.92), "plate")
            if label.leader:
                if label.leader.length > _REACHES[1] + 0.1:  # it may cross dark pieces
                    canvas.draw(label.leader, Style(None, PAPER, 0.5), "plate")
                canvas.draw(label.leader, Style(None, INK, 0.2), "leader")
                canvas.draw(shapely.Point(label.leader.coords[0]).buffer(0.3, quad_segs=3), Style(INK), "plate")
        for label, (text, (right, down)) in ((one, part) for one in self.placed for part in one.text.parts):
            x, y = turned((right, down + text.size * CAP_HEIGHT / 2), label.angle) + label.middle
            look = {"colour": text.colour, "bold": text.bold, "role": text.role}
            canvas.write(text.words, (x, y), text.size, anchor="middle", angle=label.angle, **look)
