"""Pieces that stand together: two corners as a ruin, containers side by side, a wall with a fence at its end."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ...constraints.model.pieces import Piece
from ...geometry.shapes import Form, Point
from .terrain_classes import TerrainClass, class_of, has_flat_roof, is_slim

_PAIRING = 0.35  # the chance that a corner or a wall takes a partner


@dataclass(frozen=True)
class Arrangement:
    """Each member's origin and angle, before the whole is moved. Unless `rigid`, each goes to a tape mark by itself."""

    members: tuple[tuple[Point, float], ...]
    rigid: bool = True


def joint(forms: Sequence[Form], angle: float) -> float:
    """Return the gap between pieces that touch: none on the quarter-inch grid, else a hair for rounding."""
    on_grid = angle % 90 == 0 and all((form.extent * 4 == np.round(form.extent * 4)).all() for form in forms)
    return 0.0 if on_grid else 0.004


def pair_up(
    pieces: Sequence[Piece], eagerness: float, spans: Sequence[float], rng: np.random.Generator
) -> list[tuple[tuple[Piece, ...], float]]:
    """Give pieces partners, and each pair the gap that it leaves for a walkway, which is zero for most.

    Two roofs of one height take each of the `spans`. Containers pair with the chance `eagerness`.
    """
    waiting, spans, units = list(pieces), list(spans), list[tuple[tuple[Piece, ...], float]]()
    while waiting:
        piece = waiting.pop(0)
        partner = next((other for other in waiting if _suits(piece, other)), None)
        chance = eagerness if class_of(piece) is TerrainClass.CONTAINER else _PAIRING
        if spans and (roof := next((other for other in waiting if are_level_roofs(piece, other)), None)):
            waiting.remove(roof)
            units.append(((piece, roof), spans.pop()))
        elif partner and rng.random() < chance:
            waiting.remove(partner)
            units.append(((piece, partner), 0.0))
        else:
            units.append(((piece,), 0.0))
    return units


def are_level_roofs(first: Piece, second: Piece) -> bool:
    on_ground = not (first.supports or second.supports)
    return on_ground and has_flat_roof(first) and has_flat_roof(second) and first.height == second.height


def _suits(first: Piece, second: Piece) -> bool:
    if not (first.form.size and second.form.size) or first.supports != second.supports:
        return False
    if class_of(first) in (TerrainClass.RUIN, TerrainClass.CONTAINER):
        # The floors of two corners would meet inside their ruin.
        return class_of(first) == class_of(second) and not (first.floors or second.floors)
    return is_slim(first.form) and is_slim(second.form) and class_of(second) is TerrainClass.LOW


def arrangements(pieces: Sequence[Piece], lane: float, angle: float, span: float = 0.0) -> list[Arrangement]:
    """List the ways in which one piece, or a pair from `pair_up`, can stand."""
    origin = ((0.0, 0.0), 0.0)
    if len(pieces) == 1:
        return [Arrangement((origin,))]
    forms = [piece.form for piece in pieces]
    (x1, y1), (x2, y2), hair = forms[0].extent, forms[1].extent, joint(forms, angle)
    if span:
        return [Arrangement((origin, (((x1 - x2) / 2, (y1 + y2) / 2 + span), 0.0)))]
    if wall := forms[0].wall:
        # Half an inch to spare, since each corner is moved to a tape mark by itself.
        x, y, door = max(x1, x2), max(y1, y2), np.ceil((lane + wall + 0.5) * 4) / 4
        sides = [(x + door, y + wall), (x + door, y + 1), (x + door + 1, y + 1), (x + door, y + door)]
        return [Arrangement((origin, (far, 180.0)), rigid=False) for far in sides]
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
