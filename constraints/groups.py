"""The groups that a table's terrain makes, such as a ruin or a building with its clutter, read from the geometry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import numpy as np
import shapely

from ..geometry.paths import linked_groups
from ..geometry.shapes import turned
from .model.pieces import Piece
from .model.table import Table
from .rules.spacing import pairs_nearer_than
from .words import capitalised, id_order, plural

TOUCHING = 0.03  # inches: a file holds rounded numbers, and pieces that touch stand a hair apart
_WIDEST_BREACH = 6.0  # inches between the ends of two legs, past which their corners are not one ruin's
_MOST_CORNERS = 100  # each is tried with every other, so any more are measured one by one
_MOST_RIVALS = 4  # more corners than these fit one place in a ruin only in a heap


@dataclass(frozen=True)
class Group:
    """Terrain that is built as one. The first of its `pieces` is measured, and each comes after what it rests on.

    `outline` is the rectangle that a ruin's corners outline, and `corners` are those pieces.
    """

    title: str
    pieces: tuple[Piece, ...]
    outline: shapely.Polygon | None = None
    corners: tuple[Piece, ...] = ()


def name_of(piece: Piece) -> str:
    """Name a piece as its owner does, or else by its kind."""
    return capitalised(piece.name or piece.noun)


def groups_of(table: Table) -> list[Group]:
    """Find the groups, in the order of building: ground such as water first, then from the largest piece down.

    Pieces that touch, or stand on each other, are one group, as are the corners of a ruin. A lone piece is one too.
    """
    terrain = sorted((piece for piece in table.placed() if piece.is_a("terrain")), key=lambda one: _rank(one, table))
    by_id, ruins = {piece.id: piece for piece in terrain}, list(_find_ruins(terrain))
    links = {(a.id, b.id) for a, b, _ in pairs_nearer_than(terrain, TOUCHING) if not (a.is_water or b.is_water)}
    links |= {(piece.id, below) for piece in terrain for below in piece.supports if below in by_id}
    links |= {(corners[0].id, other.id) for corners, _ in ruins for other in corners[1:]}
    groups = []
    for ids in linked_groups(list(by_id), links):
        corners, outline = next((ruin for ruin in ruins if ruin[0][0].id in ids), ((), None))
        pieces = _in_building_order({piece.id: piece for piece in (*corners, *(by_id[key] for key in ids))}, links)
        groups.append(Group(_title(pieces, bool(corners)), pieces, outline, corners))
    return groups


def _rank(piece: Piece, table: Table) -> tuple[object, ...]:
    """Order pieces for building. Of like pieces, one with a corner on the tape's round marks is measured.

    A ladder is last, since it may lean on the top of a stack.
    """
    marks = piece.pose.vertices[0] / table.tape.coarse
    is_on_marks = bool((np.abs(marks - marks.round()) < 0.01).all(axis=1).any())
    stage = not piece.is_water, piece.is_a("ladder"), table.game.look_of(piece) == "scatter"
    return stage, len(table.beneath(piece)), -round(piece.form.spanned.area, 2), not is_on_marks, id_order(piece.id)


def _in_building_order(waiting: dict[str, Piece], links: set[tuple[str, str]]) -> tuple[Piece, ...]:
    """Take the pieces in turn, but each after what it stands on and, where it can, after one that it touches."""
    down, touched = list[Piece](), set[str]()
    while waiting:
        ready = [piece for piece in waiting.values() if not any(below in waiting for below in piece.supports)]
        piece = next((one for one in ready if one.id in touched and not one.is_a("ladder")), ready[0])
        down.append(waiting.pop(piece.id))
        touched.update(key for key in waiting if (key, piece.id) in links or (piece.id, key) in links)
    return tuple(down)


def _title(pieces: Sequence[Piece], is_ruin: bool) -> str:
    first = name_of(pieces[0])
    if is_ruin:
        return "Ruin"
    return plural(first) if sum(name_of(piece) == first for piece in pieces) > 1 else first


def _find_ruins(terrain: Sequence[Piece]) -> Iterator[tuple[tuple[Piece, ...], shapely.Polygon]]:
    """Yield each ruin's corners and outline. A corner that fits several goes to the fullest, and then the smallest."""
    spots = {(piece.at, piece.angle): piece for piece in terrain if piece.form.wall and not piece.supports}
    corners = list(spots.values())[:_MOST_CORNERS]
    large = [piece for piece in terrain if piece.is_a("solid") and (piece.form.wall or piece.form.sides.min() > 2)]
    tree, taken = shapely.STRtree([piece.shape.polygon for piece in large]), set[str]()
    found = [ruin for corner in corners for ruin in _ruins_from(corner, corners)]
    for members, outline in sorted(found, key=lambda ruin: (-len(ruin[0]), round(ruin[1].area, 2))):
        ids = {piece.id for piece in members}
        within = {large[n].id for n in tree.query(outline.buffer(-TOUCHING), "intersects")}
        if taken.isdisjoint(ids) and within <= ids:
            taken |= ids
            yield tuple(piece for piece in corners if piece.id in ids), outline


def _ruins_from(first: Piece, corners: Sequence[Piece]) -> Iterator[tuple[list[Piece], shapely.Polygon]]:
    """Yield the rectangles that have this corner and at least one more, working in this corner's own frame."""
    assert first.form.size
    # By quarter turns from the first: the corner along its x leg, the opposite one, and the one along its y leg.
    seats: dict[int, list[tuple[Piece, float, float] | None]] = {1: [None], 2: [None], 3: [None]}
    for other in corners:
        turns, slant = divmod(other.angle - first.angle + 0.05, 90)
        if slant > 0.1 or not (seat := int(turns) % 4) or len(seats[seat]) > _MOST_RIVALS:
            continue
        x, y = turned(other.pose.at[0] - first.pose.at[0], -first.angle).tolist()
        legs = np.add(first.form.size, other.form.extent[:: -1 if seat % 2 else 1])
        in_line = {1: abs(y) < TOUCHING < x, 2: min(x, y) > TOUCHING, 3: abs(x) < TOUCHING < y}[seat]
        if in_line and max(x - legs[0], y - legs[1]) <= _WIDEST_BREACH:
            seats[seat].append((other, x, y))
    for seated in product(*seats.values()):
        others = [one for one in seated if one]
        members = [first, *(piece for piece, _, _ in others)]
        sides = [[x for _, x, _ in others if x > TOUCHING], [y for _, _, y in others if y > TOUCHING]]
        if others and all(np.ptp(side) < TOUCHING for side in sides if side):
            # Two corners of one wall leave the depth open, so it is that of their longer leg.
            spans = np.vstack([turned(one.pose.vertices[0] - first.pose.at[0], -first.angle) for one in members])
            x, y = (side[0] if side else spans[:, axis].max() for axis, side in enumerate(sides))
            if (spans > -TOUCHING).all() and (spans < (x + TOUCHING, y + TOUCHING)).all():
                yield members, shapely.Polygon(first.pose.placing(np.array([(0, 0), (x, 0), (x, y), (0, y)]))[0])
