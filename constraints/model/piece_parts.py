"""The assumed parts of a large piece, such as a ship's bridge, where they lie on the table."""

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from .pieces import Piece
from .table import Table


def fittings(piece: Piece, table: Table) -> list[tuple[str, BaseGeometry]]:
    """List each fitting's name and ground: an area at the back end, or points along both sides."""
    (west, south), (east, north) = piece.form.middle - piece.form.extent / 2, piece.form.middle + piece.form.extent / 2
    found = []
    for fitting in table.game.kinds[piece.kind].fittings:
        size = table.measures[fitting.size]
        if fitting.at == "back":
            local = shapely.box(west, south, west + size, north)
            placed = shapely.transform(local, lambda points: piece.pose.placing(points)[0])
            found.append((fitting.name, placed.intersection(piece.shape.polygon)))
        else:
            count = int(np.clip((east - west) // size, 1, 20))
            along = piece.form.middle[0] + (np.arange(count) - (count - 1) / 2) * size
            points = np.array([(x, y) for x in along for y in (south, north)])
            found.append((fitting.name, shapely.MultiPoint(piece.pose.placing(points)[0])))
    return found
