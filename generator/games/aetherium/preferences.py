"""What makes a server worth playing on, as demands that are given up one grade at a time where it is crowded."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, compress, product

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from ....constraints.games.aetherium.operation import NODE, PYLON
from ....geometry.shapes import Mask
from ....geometry.squares import walks
from .model import LayoutModel
from .request import Slot
from .sampling import huddled, scattered
from .spots import ServerGround

Clashes = tuple[int, int, Mask]  # two slots, and which of their spots cannot go together

_WALK = 0.24, 0.36  # from a pylon to its node, as a share of the server's side
_NO_WAY = 10_000
_HUDDLE = 2.0  # schemas that must touch spread over about this many times their own area


@dataclass(frozen=True)
class Preferences:
    """What a good server has. Lengths are in squares, but for `apart`, which is a share of the server's side."""

    gap: int = 0  # between schemas
    apart: float = 0.0  # between two pylons, or two nodes
    uneven: int | None = None  # the most by which the pylons' walks to their nearest nodes differ
    farther: float | None = None  # the most by which a walk to another node is longer, as a share of the side
    off_centre: float | None = None  # of the middle of all schemas, with a node or pylon in every quarter
    clear: bool = False  # each node and pylon is free all round, and no schema lies on an impassable square


GRADES = (
    Preferences(gap=1, apart=0.4, uneven=0, farther=0.25, off_centre=0.75, clear=True),
    Preferences(gap=1, apart=0.33, uneven=1, farther=0.4, off_centre=1.5, clear=True),
    Preferences(apart=0.3, uneven=1, off_centre=2, clear=True),
    Preferences(apart=0.25, uneven=2),
    Preferences(),
)


def wished_layout(
    ground: ServerGround, slots: Sequence[Slot], wishes: Preferences, dice: np.random.Generator
) -> LayoutModel:
    """Make a model over a few random spots for each schema, which is what makes one seed differ from the next."""
    is_open = ground.operation.open_ground
    spots = [scattered(ground, slot, wishes.clear, dice) for slot in slots] if is_open else huddled(ground, slots, dice)
    layout = LayoutModel(ground, slots, spots)
    layout.forbid_overlap()
    layout.leave_room()
    layout.join_up(adjacent=4)  # corner to corner is a poor way across
    if not all(spots):
        return layout
    side = math.sqrt(len(ground.server.grid) if is_open else _HUDDLE * sum(slot.schema.form.area for slot in slots))
    clashes = list(_too_close(layout, wishes.gap if is_open else 0, round(wishes.apart * side)))
    if wishes.uneven is not None:
        walk = max(round(dice.uniform(*_WALK) * side), 2)
        farthest = _NO_WAY if wishes.farther is None else walk + round(wishes.farther * side)
        clashes += _uneven_walks(layout, walk, walk + wishes.uneven, farthest, dice)
    _forbid(layout, clashes)
    if wishes.off_centre is not None and is_open:
        _fill_the_server(layout, wishes.off_centre)
    return layout


def _forbid(layout: LayoutModel, clashes: Sequence[Clashes]) -> None:
    """Make each spot need one of the other schema's that it does not clash with."""
    merged: dict[tuple[int, int], Mask] = {}
    for first, second, matrix in clashes:
        pair, matrix = ((first, second), matrix) if first < second else ((second, first), matrix.T)
        merged[pair] = matrix | merged.get(pair, False)
    for (first, second), matrix in merged.items():
        for row, clashing in zip(layout.rows[first], matrix, strict=True):
            if clashing.any():
                layout.model.add_bool_or([~row, *compress(layout.rows[second], (~clashing).tolist())])


def _posts(layout: LayoutModel, index: int) -> NDArray[np.int_]:
    return np.array([min(spot.post) for spot in layout.spots[index]])


def _holding(layout: LayoutModel, kind: str) -> list[int]:
    return [index for index, slot in enumerate(layout.slots) if slot.post and slot.post.kind == kind]


def _straight_steps(layout: LayoutModel, first: int, second: int) -> NDArray[np.int_]:
    """Count the steps between two schemas' posts over open ground, for each pair of their spots."""
    offsets = np.abs(_posts(layout, first)[:, None] - _posts(layout, second))
    return offsets.max(axis=2) if layout.ground.operation.adjacent == 8 else offsets.sum(axis=2)


def _too_close(layout: LayoutModel, gap: int, apart: int) -> Iterator[Clashes]:
    """Find the spots that are too close. What the user kept is not held to this, among itself."""
    lows = [np.array([spot.corner for spot in spots]) for spots in layout.spots]
    highs = [low + [spot.stencil.size for spot in spots] for low, spots in zip(lows, layout.spots, strict=True)]
    for (first, one), (second, other) in combinations(enumerate(layout.slots), 2):
        if one.schema.at and other.schema.at:
            continue
        gaps = np.maximum(lows[first][:, None] - highs[second], lows[second] - highs[first][:, None]).max(axis=2)
        clashes = (gaps < gap) & bool(gap)
        if one.post and other.post and one.post.kind == other.post.kind:
            clashes |= _straight_steps(layout, first, second) < apart
        yield first, second, clashes


def _uneven_walks(
    layout: LayoutModel, least: int, most: int, farthest: int, dice: np.random.Generator
) -> Iterator[Clashes]:
    """Find the spots that make one roll luckier than another. Each pylon should be as far from its node as the rest."""
    ground, pylons = layout.ground, dice.permutation(_holding(layout, PYLON)).tolist()
    nodes, way = _holding(layout, NODE), ground.passable | ground.server.under(PYLON)
    for turn, node in enumerate(nodes):
        starts = [spot.post for spot in layout.spots[node]] if ground.server.marked else []
        detours = {post: walks(post, way, ground.operation.adjacent) for post in dict.fromkeys(starts)}
        for number, pylon in enumerate(pylons):
            steps = _straight_steps(layout, node, pylon)
            if detours:
                ends = [min(spot.post) for spot in layout.spots[pylon]]
                steps = np.array([[detours[start].get(end, _NO_WAY) for end in ends] for start in starts])
            if steps.size > 1:
                yield node, pylon, (steps < least) | (steps > (most if number % len(nodes) == turn else farthest))


def _fill_the_server(layout: LayoutModel, off_centre: float) -> None:
    centre = np.array(layout.ground.server.board.centre)
    rows = [row for rows in layout.rows.values() for row in rows]
    spots = [spot for spots in layout.spots for spot in spots]
    # Twice the offset of a schema's middle is a whole number.
    offsets = np.array([2 * np.array(spot.corner) + spot.stencil.size for spot in spots]) - 2 * centre
    limit = round(2 * off_centre * len(layout.slots))
    for axis in offsets.T.astype(int).tolist():
        layout.model.add_linear_constraint(cp_model.LinearExpr.weighted_sum(rows, axis), -limit, limit)
    if sum(bool(slot.post) for slot in layout.slots) >= 4:
        quarters = [tuple(min(spot.post) >= centre) if spot.post else None for spot in spots]
        for quarter in product((False, True), repeat=2):
            layout.model.add_bool_or([row for row, its in zip(rows, quarters, strict=True) if its == quarter])
