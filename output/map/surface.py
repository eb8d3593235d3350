"""The surface of an open table, which no rule reads: paving or grass, streets, quays, yards, and ruins' floors."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import numpy as np
import shapely
from shapely.affinity import rotate
from shapely.geometry.base import BaseGeometry
from shapely.ops import substring

from ...constraints.groups import Group, groups_of
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Street
from ...constraints.model.table import Table
from ..drawing.artwork import Brush, Frames, line_frames
from ..drawing.palette import Stroke, areas_of, lines_of

_WILD = ("trees", "rocks", "hedge", "hill")
# Inches. A street narrower or wider than `_MARKED` is an alley or a square, which has no markings.
_KERB, _KERB_RADIUS, _PAVEMENT, _QUAY, _CROSSING, _MARKED = 0.13, 0.6, 1.0, 0.8, 1.0, (2.4, 5.0)
_MOORINGS = ("quay-line", 0.1, 0.5), ("bollard", 0.48, 4.0)  # each drawing, how far from the water, and how far apart
_YARDS = {("wall", "fence"): 0.01, ("container", "vehicle"): 0.55}  # the looks that make one, and its margin
_BREAK = (0, 0.38, 0.6, 0.84, 1)  # the steps in which a floor breaks off, as shares of a leg

Placer = Callable[[BaseGeometry], BaseGeometry]  # puts ground on the page


def paint_surface(table: Table, streets: Sequence[Street], placed: Placer, brush: Brush) -> dict[str, list[Stroke]]:
    """Paint the layers by name, from the lowest.

    A table is grass if its game says so, or if it has no streets and much that grows.
    """
    terrain = [piece for piece in table.placed() if piece.is_a("terrain")]
    wild = sum(table.game.look_of(piece) in _WILD for piece in terrain)
    is_natural = table.game.terrain == "natural" or (not streets and 3 * wild > len(terrain))
    water = shapely.union_all([shapely.Polygon(), *(piece.shape.polygon for piece in terrain if piece.is_water)])
    land, road = table.board.outline.difference(water), road_of(streets)
    slant = next((-_heading(street.start, street.end) % 90 for street in streets), 0.0)

    layers = defaultdict[str, list[Stroke]](list)

    def paint(name: str, ground: BaseGeometry, angle: float = slant, seed: str = "") -> None:
        area = placed(areas_of(ground.intersection(land)))
        layers[name] += replace(brush, seed=seed).paint(name, area, angle)

    paint("grass" if is_natural else "paving", land)
    if is_natural:
        paint("track", road)
    elif streets:
        paved = road_of([street for street in streets if street.width >= _MARKED[0]] if brush.rich else [])
        paint("pavement", paved.buffer(_PAVEMENT, quad_segs=4).difference(road))
        paint("kerb", road.buffer(_KERB, quad_segs=4).difference(road))
        paint("street", road)
        paint("gutter", road.difference(road.buffer(-_KERB, quad_segs=4)))
        layers["marking"] = _markings(streets, placed(areas_of(road.intersection(land))), placed, brush)
    if water.area:
        paint("bank" if is_natural else "quay", water.buffer(_QUAY, join_style="mitre"), 0)
        for name, back, step in _MOORINGS if brush.rich and not is_natural else ():
            frames = line_frames(placed(water.buffer(back, join_style="mitre").boundary), step * brush.scale)
            layers[name] = brush.paint(name, placed(land), frames=frames)
    groups = groups_of(table)
    for yard in (yard for yard in _yards(groups, table) if streets and not road.covers(yard.centroid)):
        paint("yard", yard.difference(road.buffer(_KERB)))
    for corner, ground in _ruin_floors(groups):
        paint("ruin-floor", ground, -corner.angle, corner.id)
    return layers


def _yards(groups: Sequence[Group], table: Table) -> Iterator[BaseGeometry]:
    """Yield the ground that a group's walls and fences enclose, and that on which containers or a vehicle stand."""
    for group in groups:
        for looks, margin in _YARDS.items():
            shapes = [piece.shape.polygon for piece in group.pieces if table.game.look_of(piece) in looks]
            for joined in shapely.get_parts(shapely.union_all(shapely.buffer(shapes, margin, join_style="mitre"))):
                yield rotate(rotate(joined, -group.pieces[0].angle, (0, 0)).envelope, group.pieces[0].angle, (0, 0))


def _ruin_floors(groups: Sequence[Group]) -> Iterator[tuple[Piece, BaseGeometry]]:
    """Yield a corner of each ruin, and its floor. That of a lone corner breaks off between the ends of its legs."""
    for group in groups:
        if group.outline:
            yield group.corners[0], group.outline
        for piece in group.pieces:
            if piece.form.wall and piece not in group.corners and not piece.supports:
                steps = np.repeat(_BREAK, 2)
                shares = np.vstack([(0, 0), np.stack([steps[1:-1], steps[::-1][:-2]], axis=1), (1, 0)])
                yield piece, shapely.Polygon(piece.pose.placing(shares * piece.form.extent)[0])


def road_of(streets: Sequence[Street]) -> BaseGeometry:
    """Return the ground of the streets, with rounded kerbs where they meet. It may run off the table."""
    strips = shapely.buffer(_centre_lines(streets), [street.width / 2 for street in streets], cap_style="square")
    joined = shapely.union_all([shapely.Polygon(), *strips])
    return joined.buffer(_KERB_RADIUS, join_style="mitre").buffer(-_KERB_RADIUS, quad_segs=4)


def _centre_lines(streets: Sequence[Street]) -> list[BaseGeometry]:
    return [shapely.LineString([street.start, street.end]) for street in streets]


def _heading(start: Sequence[float], end: Sequence[float]) -> float:
    return float(np.degrees(np.arctan2(end[1] - start[1], end[0] - start[0])))


def _round_bends(line: BaseGeometry) -> BaseGeometry:
    """Round a line's corners by Chaikin's corner cutting, within about an inch of each."""
    points = shapely.get_coordinates(line.segmentize(1.5))
    for _ in range(3):
        cuts = points[:-1, None] + np.diff(points, axis=0)[:, None] * [[0.25], [0.75]]
        points = np.vstack([points[0], *cuts, points[-1]])
    return shapely.LineString(points).simplify(0.01)


def _markings(streets: Sequence[Street], road: BaseGeometry, placed: Placer, brush: Brush) -> list[Stroke]:
    """Paint a centre line that follows each bend, and ends at a crossing wherever three or more ways meet."""
    streets = [street for street in streets if _MARKED[0] <= street.width <= _MARKED[1]]
    if not streets or road.is_empty:
        return []
    lines = _centre_lines(streets)  # they overshoot where they meet, so the stubs are dropped
    links = shapely.get_parts(shapely.line_merge(shapely.union_all(lines, grid_size=0.01)))
    ends = Counter(link.coords[end] for link in links for end in (0, -1))
    links = [one for one in links if one.length > _MARKED[1] or min(ends[one.coords[0]], ends[one.coords[-1]]) > 1]
    ways = shapely.get_parts(shapely.line_merge(shapely.MultiLineString(links)))
    ends = Counter(way.coords[end] for way in ways for end in (0, -1))
    centres, crossings = [], []
    for way in ways:
        kept = []
        for run in (way, way.reverse()):
            start, clear = shapely.Point(run.coords[0]), 0.0
            if ends[run.coords[0]] > 2:
                near = shapely.dwithin(start, lines, 0.1)
                clear = max(street.width for street, meets in zip(streets, near, strict=True) if meets) / 2 + 0.45
                if way.length > 2 * clear + 3 * _CROSSING:
                    across = streets[int(np.argmin(shapely.distance(run.interpolate(clear), lines)))].width
                    stretch = placed(substring(run, clear, clear + _CROSSING))
                    (first, *_, last), halves = stretch.coords, np.multiply((_CROSSING, across - 0.4), brush.scale / 2)
                    crossings.append((stretch.centroid.coords[0], halves, _heading(first, last)))
                    clear += _CROSSING + 0.5
            kept.append(clear)
        if way.length > sum(kept) + 0.5:
            centres.append(_round_bends(substring(way, kept[0], way.length - kept[1])))
    centre_line = lines_of(placed(shapely.MultiLineString(centres)).intersection(road))
    frames = Frames(*map(np.array, zip(*crossings, strict=True))) if crossings else None
    return [(centre_line, brush.style_of("centre-line")), *(brush.paint("crossing", road, 0, frames) if frames else ())]
