"""A grid of unit squares: their names, their neighbours, and walks across them."""

import math
from collections.abc import Collection, Iterable
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .shapes import Point

Square = tuple[int, int]  # its south-west corner
Squares = frozenset[Square]

SIDEWAYS = ((0, 1), (1, 0), (0, -1), (-1, 0))
_STEPS = {4: SIDEWAYS, 8: (*SIDEWAYS, (1, 1), (1, -1), (-1, -1), (-1, 1))}  # by how many neighbours a square has


def square_of(at: Point) -> Square:
    """Return the square that holds a point."""
    return math.floor(at[0]), math.floor(at[1])


def middle_of(square: Square) -> Point:
    """Return the point at the middle of a square."""
    return square[0] + 0.5, square[1] + 0.5


def column_name(index: int) -> str:
    """Name a column: `A` to `Z`, then `AA`. In small letters, l7 would be read as 17."""
    return (column_name(index // 26 - 1) if index >= 26 else "") + chr(ord("A") + index % 26)


def square_name(square: Square) -> str:
    """Name a square. `A1` is the south-west one; letters run east and numbers north."""
    return f"{column_name(square[0])}{square[1] + 1}"


def squares_in(area: BaseGeometry) -> tuple[Square, ...]:
    """List the squares whose middles lie in the area."""
    if area.is_empty:
        return ()
    west, south, east, north = area.bounds
    x, y = np.mgrid[math.floor(west) : math.ceil(east), math.floor(south) : math.ceil(north)]
    inside = shapely.contains_xy(area, x + 0.5, y + 0.5)
    return tuple(zip(x[inside].tolist(), y[inside].tolist(), strict=True))


def ground_of(squares: Iterable[Square]) -> BaseGeometry:
    """Join squares into one shape."""
    return shapely.union_all([shapely.box(x, y, x + 1, y + 1) for x, y in sorted(squares)]).simplify(0)


def block(corner: Square, opposite: Square) -> Squares:
    """Return the rectangle of squares between two corners, both included."""
    xs, ys = (range(min(pair), max(pair) + 1) for pair in zip(corner, opposite, strict=True))
    return frozenset(product(xs, ys))


def shifted(squares: Iterable[Square], by: Square) -> Squares:
    """Move squares by so many columns and rows."""
    return frozenset((x + by[0], y + by[1]) for x, y in squares)


def rim(squares: Collection[Square], adjacent: int) -> Squares:
    """Return the squares next to these, whether on the board or not."""
    return frozenset((x + east, y + north) for x, y in squares for east, north in _STEPS[adjacent]).difference(squares)


def walks(starts: Iterable[Square], ground: Collection[Square], adjacent: int) -> dict[Square, int]:
    """Count the steps to each square of the ground that can be reached from the nearest start."""
    import networkx as nx  # here, so that a check does not load it

    starts = list(starts)
    squares, onward = {*ground, *starts}, [step for step in _STEPS[adjacent] if step > (0, 0)]
    pairs = (((x, y), (x + east, y + north)) for x, y in squares for east, north in onward)
    graph = nx.empty_graph(sorted(squares))
    graph.add_edges_from(pair for pair in pairs if pair[1] in squares)
    return {square: steps for steps, layer in enumerate(nx.bfs_layers(graph, starts)) for square in layer}


def regions(ground: Collection[Square], adjacent: int) -> list[Squares]:
    """Split the ground into the parts between which no model can walk, the largest first."""
    x, y = np.reshape(list(set(ground)), (-1, 2)).T
    # Squares that meet only at a corner are joined by growing them a little, and parted by shrinking them.
    area = shapely.coverage_union_all(shapely.box(x, y, x + 1, y + 1))
    parts = shapely.get_parts(area.buffer(0.1 if adjacent == 8 else -0.1, join_style="mitre")) if ground else ()
    return sorted((frozenset(squares_in(part)) for part in parts), key=lambda part: (-len(part), min(part)))
