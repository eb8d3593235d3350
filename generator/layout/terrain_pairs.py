"""Pieces that stand together: two corners as a ruin, containers side by side, a wall with a fence at its end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...constraints.model.pieces import Piece
from ...geometry.shapes import Form, Point


@dataclass(frozen=True)
class Arrangement:
    """Each member's origin and angle, before the whole is moved or turned. Members either touch or leave a doorway."""

    members: tuple[tuple[Point, float], ...]
    touching: bool = True


def joint(forms: Sequence[Form], angle: float) -> float:
    """Return the gap between pieces that touch: none on the quarter-inch grid, else a hair for rounding."""
    on_grid = angle % 90 == 0 and all((form.extent * 4 == np.round(form.extent * 4)).all() for form in forms)
    return 0.0 if on_grid else 0.004


def pair_up(pieces: Sequence[Piece], eagerness: float, rng: np.random.Generator) -> list[tuple[Piece, ...]]:
    """Give pieces partners. Corners nearly always pair; for the others `eagerness` is the chance."""
    waiting, units = list(pieces), []
    while waiting:
        piece = waiting.pop(0)
        partner = next((other for other in waiting if _suits(piece, other)), None)
        chance = 0.85 if piece.form.wall else eagerness if piece.is_a("doors") else 0.45
        if partner and rng.random() < chance:
            waiting.remove(partner)
            units.append((piece, partner))
        else:
            units.append((piece,))
    return units


def _suits(first: Piece, second: Piece) -> bool:
    if not (first.form.size and second.form.size) or first.supports != second.supports:
        return False
    if first.form.wall or first.is_a("doors"):
        return first.kind == second.kind
    return is_slim(first.form) and is_slim(second.form) and second.is_a("crossable") and not second.is_a("open")


def is_slim(form: Form) -> bool:
    """Whether it is a wall, a fence or the like, which may stand in a street."""
    return min(form.extent.tolist()) <= 1.5


def arrangements(pieces: Sequence[Piece], lane: float, angle: float) -> list[Arrangement]:
    """List the ways in which one piece, or a pair from `pair_up`, can stand."""
    origin = ((0.0, 0.0), 0.0)
    if len(pieces) == 1:
        return [Arrangement((origin,))]
    forms = [piece.form for piece in pieces]
    (x1, y1), (x2, y2), hair = forms[0].extent, forms[1].extent, joint(forms, angle)
    if wall := forms[0].wall:
        # Half an inch to spare, since each corner is moved to the quarter-inch grid by itself.
        x, y, door = max(x1, x2), max(y1, y2), np.ceil((lane + wall + 0.5) * 4) / 4
        sides = [(x + door, y + wall), (x + door, y + 1), (x + door + 1, y + 1), (x + door, y + door)]
        return [Arrangement((origin, (far, 180.0)), touching=False) for far in sides]
    if pieces[0].is_a("doors"):
        beside = (y1 + y2) / 2 + hair
        return [Arrangement((origin, ((shift, beside), 0.0))) for shift in ((x1 - x2) / 2, (x1 - x2) / 2 + 1.5)]
    # Both are laid lengthwise along x; the second carries the line on, or turns from its end.
    first_turn, second_turn = 90.0 * (x1 < y1), 90.0 * (x2 < y2)
    (thin1, long1), (thin2, long2) = sorted((x1, y1)), sorted((x2, y2))
    start = ((0.0, 0.0), first_turn)
    in_line = (((long1 + long2) / 2 + hair, (thin2 - thin1) / 2), second_turn)
    bends = [((side * (long1 - thin2) / 2, (thin1 + long2) / 2 + hair), second_turn + 90) for side in (-1, 1)]
    return [Arrangement((start, second)) for second in (in_line, *bends)]
