"""A barricade: pieces laid end to end along a line."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...geometry.shapes import Form, Poses, turned
from ...geometry.zones import bare_stretches
from .kit_selection import Stock
from .terrain_pairs import joint

_TRIES = 60


def barricade(
    line: BaseGeometry, kinds: Sequence[str], table: Table, stock: Stock, rng: np.random.Generator, symmetric: bool
) -> list[Piece]:
    """Cover what is bare of an upright line until no base slips through, mostly with the first kind."""
    standing = [piece.shape.polygon for piece in table.placed() if piece.is_a("terrain")]
    west, _, east, _ = line.bounds
    angle, base = 0.0 if east > west else 90.0, table.measures["base"]
    laid = []
    for stretch in bare_stretches(line, standing):
        if stretch.length < base:
            continue
        tries = [_row(stretch.length, kinds, stock, base, rng, symmetric) for _ in range(_TRIES)]
        row = min(tries, key=lambda row: _faults(row, stretch.length, kinds, stock, base))
        spare = stretch.length - sum(_length(piece) for piece in row)
        # Pieces touch, and what is spare goes to the two ends. Only where that is too much do gaps open between them.
        gap = 0.0 if spare < 2 * base - 0.02 else spare / (len(row) + 1)
        along = (spare - gap * (len(row) - 1)) / 2
        if not gap and not symmetric and not standing and spare - (neat := np.floor(along * 4) / 4) < base - 0.01:
            along = neat
        for piece in row:
            middle = np.array(stretch.bounds[:2]) + turned((along + _length(piece) / 2, 0), angle)
            turn = angle + (90 if piece.form.extent[0] < piece.form.extent[1] else 0)
            laid.append(stock.remove(piece).posed(Poses.about(piece.form, middle, turn).rounded(table.tape)))
            along += _length(piece) + gap
    return [piece for piece in laid if not shapely.intersects(piece.shape.polygon.buffer(-1e-7), standing).any()]


def _length(piece: Piece) -> float:
    return _laid_length(piece.form)


@lru_cache(256)
def _laid_length(form: Form) -> float:
    """Measure a piece, with the hair that one of an odd size needs between it and the next."""
    return float(form.extent.max()) + joint([form], 0)


def _row(
    length: float, kinds: Sequence[str], stock: Stock, base: float, rng: np.random.Generator, symmetric: bool
) -> list[Piece]:
    """Pick one row by dice: from the shelf while that lasts, then of the usual sizes."""
    shelf = [piece for piece in stock.shelf if piece.kind in kinds and piece.form.size and not piece.form.wall]
    shelf = [piece for piece in shelf if piece.look != "scatter"] or shelf
    copies, row, left = 1 + symmetric, [], length
    while left >= 2 * base - 0.02 or not row:
        owned = [p for p in dict.fromkeys(shelf) if shelf.count(p) >= copies and _length(p) * copies <= left]
        fitting = owned or [p for p in map(stock.usual, kinds) if _length(p) * copies <= left]
        if not fitting:
            break
        weights = np.array([3.0 if piece.kind == kinds[0] else 1.0 for piece in fitting])
        piece = fitting[rng.choice(len(fitting), p=weights / weights.sum())]
        for _ in range(copies if owned else 0):
            shelf.remove(piece)
        row.append(piece)
        left -= _length(piece) * copies
    if not symmetric:
        return [row[index] for index in rng.permutation(len(row))]
    middle = [piece for piece in (*shelf, *map(stock.usual, kinds)) if left - 2 * base < _length(piece) <= left]
    return [*row, *middle[:1], *row[::-1]]


def _faults(row: list[Piece], length: float, kinds: Sequence[str], stock: Stock, base: float) -> tuple[float, ...]:
    """Rank a row by its faults: a way through, nothing to cross, borrowed pieces, open joints, walls side by side."""
    spare = length - sum(_length(piece) for piece in row)
    borrowed = sum(max(row.count(piece) - stock.shelf.count(piece), 0) for piece in dict.fromkeys(row))
    walls = sum(a.kind != kinds[0] and b.kind != kinds[0] for a, b in pairwise(row))
    return (
        spare / (len(row) + 1) >= base - 0.01,
        not any(piece.kind == kinds[0] for piece in row),
        borrowed,
        spare >= 2 * base - 0.02,
        walls,
    )
