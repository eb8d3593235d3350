"""What makes a server worth playing on, as demands that are given up one grade at a time where it is crowded."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, islice, product

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from ...constraints.aetherium.operation import NODE, PYLON
from ...constraints.aetherium.squares import walks
from ...geometry.shapes import Mask
from .model import Layout
from .request import Slot
from .spots import Ground, Spot, Window

_SPOTS = 64  # for each schema
_DRAWS = 6  # for each spot that is wanted
_WALK = 0.24, 0.36  # from a pylon to its node, as a share of the server's side
_NO_WAY = 10_000
_HUDDLE = 2.3  # schemas that must touch are tried within this many times their own area


@dataclass(frozen=True)
class Wishes:
    """Lengths are in squares, but for `apart`, which is a share of the server's side."""

    gap: int = 0  # between schemas
    apart: float = 0.0  # between two pylons, or two nodes
    uneven: int | None = None  # the most by which the pylons' walks to their nearest nodes differ
    farther: float | None = None  # the most by which a walk to another node is longer, as a share of the side
    off_centre: float | None = None  # of the middle of all schemas, with a node or pylon in every quarter
    clear: bool = False  # each node and pylon is free all round, and no schema lies on an impassable square


GRADES = (
    Wishes(gap=1, apart=0.4, uneven=0, farther=0.25, off_centre=0.75, clear=True),
    Wishes(gap=1, apart=0.33, uneven=1, farther=0.4, off_centre=1.5, clear=True),
    Wishes(apart=0.3, uneven=1, off_centre=2, clear=True),
    Wishes(apart=0.25, uneven=2),
    Wishes(),
)


def wished_layout(ground: Ground, slots: Sequence[Slot], wishes: Wishes, dice: np.random.Generator) -> Layout:
    """A model over a few random spots for each schema, which is what makes one seed differ from the next."""
    is_open = ground.operation.open_ground
    window = ground.window if is_open else _huddle(ground, slots, dice)
    wanted = _SPOTS * (1 if is_open else 2)
    layout = Layout(
        ground, slots, [list(islice(_spots(ground, s, window, wishes, wanted, dice), wanted)) for s in slots]
    )
    layout.forbid_overlap()
    layout.leave_room()
    layout.join_up(adjacent=4)  # corner to corner is a poor way across
    side = math.sqrt((window[2] - window[0]) * (window[3] - window[1]))
    if all(layout.spots):
        _keep_apart(layout, wishes.gap * is_open, round(wishes.apart * side))
        if wishes.uneven is not None:
            farther = _NO_WAY if wishes.farther is None else round(wishes.farther * side)
            _even_walks(layout, max(round(dice.uniform(*_WALK) * side), 2), wishes.uneven, farther, dice)
        if wishes.off_centre is not None and is_open:
            _fill_the_server(layout, wishes.off_centre)
    return layout


def _huddle(ground: Ground, slots: Sequence[Slot], dice: np.random.Generator) -> Window:
    """Near the middle of the server. Kept schemas may be anywhere, so then it is the whole."""
    _, _, width, height = ground.window
    if any(slot.schema.at for slot in slots):
        return ground.window
    area = _HUDDLE * sum(slot.schema.form.area for slot in slots)
    longest = max(slot.schema.form.extent.max() for slot in slots)
    across = min(width, math.ceil(max(math.sqrt(area) * dice.uniform(0.85, 1.2), area / height, longest)))
    up = min(height, math.ceil(max(area / across, longest)))
    west, south = (width - across) // 2, (height - up) // 2
    return west, south, west + across, south + up


def _spots(
    ground: Ground, slot: Slot, window: Window, wishes: Wishes, wanted: int, dice: np.random.Generator
) -> Iterator[Spot]:
    for spot in ground.random_spots(slot, window, wanted * _DRAWS, dice):
        if wishes.clear and not slot.schema.at and not ground.server.marked.isdisjoint(spot.squares):
            continue
        if wishes.clear and not slot.schema.at and not ground.rim(spot.post) <= ground.free:
            continue
        if ground.suits(slot, spot.post):
            yield spot


def _forbid(layout: Layout, first: int, second: int, clashes: Mask) -> None:
    others = layout.rows[second]
    for row, clashing in zip(layout.rows[first], clashes, strict=True):
        if clashing.any():
            layout.model.add_at_most_one([row, *(others[n] for n in np.flatnonzero(clashing).tolist())])


def _posts(layout: Layout, index: int) -> NDArray[np.int_]:
    return np.array([min(spot.post) for spot in layout.spots[index]])


def _holding(layout: Layout, kind: str) -> list[int]:
    return [index for index, slot in enumerate(layout.slots) if slot.post and slot.post.kind == kind]


def _crow_flies(layout: Layout, first: int, second: int) -> NDArray[np.int_]:
    """The steps between their posts over open ground, for each pair of their spots."""
    offsets = np.abs(_posts(layout, first)[:, None] - _posts(layout, second))
    return offsets.max(axis=2) if layout.ground.operation.adjacent == 8 else offsets.sum(axis=2)


def _keep_apart(layout: Layout, gap: int, apart: int) -> None:
    """What the user kept is not held to this, among itself."""
    lows = [np.array([spot.corner for spot in spots]) for spots in layout.spots]
    highs = [low + [spot.stencil.size for spot in spots] for low, spots in zip(lows, layout.spots, strict=True)]
    for (first, one), (second, other) in combinations(enumerate(layout.slots), 2):
        if one.schema.at and other.schema.at:
            continue
        gaps = np.maximum(lows[first][:, None] - highs[second], lows[second] - highs[first][:, None]).max(axis=2)
        clashes = (gaps < gap) & bool(gap)
        if one.post and other.post and one.post.kind == other.post.kind:
            clashes |= _crow_flies(layout, first, second) < apart
        _forbid(layout, first, second, clashes)


def _even_walks(layout: Layout, walk: int, uneven: int, farther: int, dice: np.random.Generator) -> None:
    """The pylons are dealt out to the nodes, each as far from its own as the rest, so that no roll is a lucky one."""
    ground, pylons = layout.ground, dice.permutation(_holding(layout, PYLON)).tolist()
    nodes = _holding(layout, NODE)
    for turn, node in enumerate(nodes):
        detours = ground.server.marked and [
            walks(spot.post, ground.passable | ground.server.under(PYLON), ground.operation.adjacent)
            for spot in layout.spots[node]
        ]
        for number, pylon in enumerate(pylons):
            steps = _crow_flies(layout, node, pylon)
            if detours:
                ends = [min(spot.post) for spot in layout.spots[pylon]]
                steps = np.array([[detour.get(end, _NO_WAY) for end in ends] for detour in detours])
            if steps.size > 1:
                _forbid(
                    layout,
                    node,
                    pylon,
                    (steps < walk) | (steps > walk + (uneven if number % len(nodes) == turn else farther)),
                )


def _fill_the_server(layout: Layout, off_centre: float) -> None:
    centre = np.array(layout.ground.server.board.centre)
    rows = [row for rows in layout.rows for row in rows]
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
