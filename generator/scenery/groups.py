"""Groups of terrain: the templates by which a kit is dealt into ruins, yards, traffic and the like.

A template stretches to the sizes at hand. Its members touch, or outline one building, so a group is measured once.
"""

from collections.abc import Callable, Collection, Hashable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain, combinations, cycle, islice, pairwise
from typing import Literal

import numpy as np

from ...constraints.groups import TOUCHING, groups_of
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RIGHT_ANGLES
from ...geometry.distances import boxes_of
from ...geometry.shapes import Floats, Mask, turned
from ..placing.sampling import row_gaps

_WIDEST_WALL, _WIDEST_CONTAINER, _WIDEST_VEHICLE, _LONGEST_SCATTER = 1.6, 3.25, 2.75, 3.0
_HAIR = 0.003  # between pieces that touch, where the rounding of a file could make them overlap
_BEARING, _WIDEST_SPAN = 0.75, 3.5  # how far a walkway lies on each roof at the least, and the gap under it
_TALLEST_WALL = 3.0  # what is thin and taller, as a billboard is, stands by itself
_GROUND_FOR_A_GROUP, _SPARE_GROUPS = 66, 2  # square inches; with more groups, a table is slow to build
_LONGEST_BACK = 8.5  # of a ruin with three walls, which has no doorway in it
_SLIT = 1.15  # too narrow for a base
_TOWERING = 1.0  # a ladder may end this far above its roof

# How a member is set against the one before: at which side of it, lined up how, and turned how far.
Joint = tuple[str, str, int]
# How far along the two pieces are the points that are level with each other.
_LINED_UP = {"start": (0, 0), "end": (1, 1), "centre": (0.5, 0.5), "middle": (0.5, 0), "back": (0, 0.5)}
_BESIDE, _STAGGERED, _BACK = ("north", "start", 0), ("north", "middle", 0), ("north", "back", 0)
_IN_LINE, _BEND, _ABREAST = ("east", "start", 0), ("north", "end", 90), ("east", "centre", 0)


@dataclass(frozen=True)
class Template:
    """A sort of group: the part that its members play, and how many it may have on a small table and a large one.

    It `stands` on one sort of ground. Each of the `ways` is the joints of one arrangement, in turn.
    """

    name: str
    part: str
    share: float  # of the ground in a town, beside the others'
    counts: tuple[tuple[int, ...], tuple[int, ...]]
    stands: Literal["lot", "kerb", "verge"]
    ways: tuple[tuple[Joint, ...], ...] = ((_IN_LINE,),)


_YARD_WAYS = ((_BESIDE, _STAGGERED), (_BESIDE, _BACK), (_STAGGERED, _BESIDE))  # three abreast would be one slab
_WALL_WAYS = ((_IN_LINE,), (_BEND, _IN_LINE, _IN_LINE))
BRIDGE = Template("bridge", "walkway", 0.0, ((3,), (3,)), "lot")
TEMPLATES = (
    Template("ruin", "ruin", 2.4, ((2,), (2, 2, 4)), "lot"),
    Template("frontage", "building", 3.4, ((1,), (1,)), "lot"),
    Template("yard", "container", 3.8, ((2, 2, 3), (2, 3, 3, 4)), "lot", _YARD_WAYS),
    Template("copse", "nature", 1.0, ((1, 2), (1, 2)), "lot", ((_ABREAST,),)),
    Template("parked vehicle", "vehicle", 2.5, ((1,), (1,)), "kerb"),
    Template("hoarding", "hoarding", 0.5, ((1,), (1,)), "verge"),
    Template("wall", "wall", 0.7, ((2,), (2, 3)), "verge", _WALL_WAYS),
    Template("low wall", "low", 0.25, ((2,), (2,)), "verge", _WALL_WAYS),
    Template("field", "fence", 0.3, ((2,), (2, 3)), "verge", _WALL_WAYS),
    Template("heap", "scatter", 0.7, ((3,), (3, 4)), "lot", ((_IN_LINE, _BESIDE),)),
)


def part_played(piece: Piece, table: Table) -> str:
    """Say which template a piece of terrain is dealt to, by its look and as far as its shape allows."""
    look, (width, length) = table.game.look_of(piece), sorted(piece.form.extent.tolist())
    if piece.is_a("walkway") or piece.is_a("ladder"):
        return "walkway" if piece.is_a("walkway") else "ladder"
    if piece.form.wall:
        return "ruin"
    if look == "scatter" and length <= _LONGEST_SCATTER:
        return "scatter"
    if (look == "container" and width <= _WIDEST_CONTAINER) or (look == "vehicle" and width <= _WIDEST_VEHICLE):
        return look
    if width <= _WIDEST_WALL and look not in ("trees", "rocks"):
        solid = "wall" if piece.height <= _TALLEST_WALL else "hoarding"
        return "fence" if look in ("fence", "hedge") else solid if piece.is_a("solid") else "low"
    return "nature" if look in ("trees", "rocks", "hedge", "hill", "rubble") or piece.is_a("open") else "building"


def landing_of(piece: Piece) -> float:
    """Return how far above its foot a ladder against a piece leads: to its lowest floor, or else its roof."""
    return min(piece.floors, default=0.0 if piece.form.wall else piece.height)


def ladder_suits(ladder: Piece, landing: float, table: Table) -> bool:
    """Whether a ladder reaches this height, and does not tower over it."""
    return landing - table.measures["eye"] <= ladder.height <= landing + _TOWERING


def find_roofs(walkway: Piece, pieces: Sequence[Piece], ladders: Sequence[Piece], table: Table) -> tuple[Piece, ...]:
    """Find two roofs of one height for a walkway: if it can, two that a ladder suits, and the smallest buildings."""
    roofs = [p for p in pieces if part_played(p, table) in ("building", "container") and p.form.size and p.height >= 2]
    roofs = [roof for roof in roofs if roof.is_a("solid") and roof.form.extent.max() >= walkway.form.extent.min()]

    def drawbacks(pair: tuple[Piece, Piece]) -> tuple[bool, bool, float]:
        climbed = any(ladder_suits(ladder, pair[0].height, table) for ladder in ladders)
        return not climbed, pair[0].is_a("doors") or pair[1].is_a("doors"), pair[0].form.area + pair[1].form.area

    pairs = [pair for pair in combinations(roofs, 2) if abs(pair[0].height - pair[1].height) < 0.001]
    is_long_enough = walkway.form.extent.max() - 2 * _BEARING >= table.measures["lane"] + 0.5
    return min(pairs, key=drawbacks, default=()) if is_long_enough else ()


@dataclass(frozen=True, eq=False)
class Arrangement:
    """How a group's pieces stand, about a point of the lattice. `parts` are the boxes that must keep off a street."""

    pieces: tuple[Piece, ...]
    apart: bool = False  # its pieces are not one mass, and so a street may pass between them

    @cached_property
    def boxes(self) -> Floats:
        return np.vstack([boxes_of(piece.pose) for piece in self.pieces])

    @cached_property
    def box(self) -> Floats:
        return box_round(self.boxes)

    @cached_property
    def parts(self) -> Floats:
        return self.boxes[:2] if self.apart else self.box[None]

    @cached_property
    def is_one_block(self) -> bool:
        """Whether its pieces fill their box, so that what touches the box touches them."""
        is_boxy = all(piece.form.size and not piece.form.wall and not piece.is_a("open") for piece in self.pieces)
        spare = float(np.prod(self.box[2:] - self.box[:2])) - sum(piece.form.area for piece in self.pieces)
        return is_boxy and spare < 0.03 and not self.apart

    @property
    def may_touch(self) -> bool:
        """Whether it may stand against another group: it is one block, and no mere wall."""
        return self.is_one_block and (self.box[2:] - self.box[:2]).min() > _WIDEST_WALL

    @cached_property
    def open_sides(self) -> Mask:
        """At which sides a ruin has no wall: west, south, east and north."""
        corners = np.tile([piece.pose.at[0] for piece in self.pieces], 2)
        return (np.abs(corners - self.box).min(axis=0) > 1e-6) & bool(self.pieces[0].form.wall)

    @property
    def is_even(self) -> bool:
        """Whether a half turn would do no more than move its doors or swap its corners."""
        return self.is_one_block or (bool(self.pieces[0].form.wall) and not self.open_sides.any())

    @cached_property
    def blank_sides(self) -> list[bool]:
        """Which sides may be flush with the table's rim: west, south, east and north.

        Those are a closed ruin's, and any that is one wall from end to end, with no door in it.
        """
        first = self.pieces[0]
        if first.form.wall or first.form.extent.min() <= _WIDEST_WALL or first.form.diameter or first.is_a("open"):
            set_back = np.abs(self.boxes - self.box)  # a corner that stops just short of the edge would leave a slit
            is_slit = ((set_back > 0.05) & (set_back < _SLIT)).any(axis=0)
            return [bool(first.form.wall) and not (self.open_sides.any() or slit) for slit in np.ravel(is_slit)]
        rings = [piece.pose.vertices[0] for piece in self.pieces]
        starts, ends = np.vstack(rings), np.vstack([np.roll(ring, 1, axis=0) for ring in rings])
        is_along = np.abs(np.tile(starts, 2) - self.box) + np.abs(np.tile(ends, 2) - self.box) < 1e-6
        unwalled = np.tile((self.box[2:] - self.box[:2])[::-1], 2) - np.linalg.norm(ends - starts, axis=1) @ is_along
        doors = {int(piece.angle // 90 + 2) % 4 for piece in self.pieces if piece.is_a("doors")}
        return [side not in doors and unwalled[side] < 0.01 for side in range(4)]

    def turned(self, angle: float, step: float) -> "Arrangement":
        """Turn it by right angles, with the corner of its first piece on a mark and its box just past the origin."""
        at = turned([piece.pose.at[0] for piece in self.pieces], angle)
        corner = turned(self.pieces[0].pose.vertices[0, 0], angle)
        low = turned(self.box.reshape(2, 2), angle).min(axis=0) - corner
        points = (at - corner - np.floor(low / step + 1e-6) * step).tolist()
        pieces = (
            replace(p, at=(x, y), angle=0.0 if p.form.diameter else (p.angle + angle) % 360)
            for p, (x, y) in zip(self.pieces, points, strict=True)
        )
        return replace(self, pieces=tuple(pieces))


@dataclass(frozen=True, eq=False)
class Group:
    """Some pieces of one template, in each way that they may be turned."""

    template: Template
    arrangements: tuple[Arrangement, ...]

    @property
    def pieces(self) -> tuple[Piece, ...]:
        return self.arrangements[0].pieces

    @property
    def size(self) -> Floats:
        return self.arrangements[0].box[2:] - self.arrangements[0].box[:2]


def groups_to_spare(table: Table) -> float:
    """Count the further groups that a table may have and still be quick to build. It may be fewer than none."""
    # A ruin is measured by its size as well, unless its corners touch, and a bridge by its span.
    groups = groups_of(table)
    sized = sum(row_gaps(g.corners[0].pose, g.corners[1].pose)[0] > TOUCHING for g in groups if g.corners)
    measured = len(groups) + sized + len(table.placed_as("walkway"))
    return table.board.area // _GROUND_FOR_A_GROUP + _SPARE_GROUPS - measured


def box_round(boxes: Floats) -> Floats:
    """Return the box round some boxes."""
    return np.concatenate([boxes[:, :2].min(axis=0), boxes[:, 2:].max(axis=0)])


def hair_between(pieces: Sequence[Piece], table: Table, slanted: bool = False) -> float:
    """Return the gap between pieces that touch: none where a file holds their places exactly, and else a hair."""
    halves = np.concatenate([piece.form.extent / 2 for piece in pieces])
    return 0.0 if not slanted and np.abs(table.tape.round_lengths(halves) - halves).max() < 1e-8 else _HAIR


@dataclass(frozen=True)
class Dealer:
    """Deals pieces into groups. Only those of one `likeness` go together, and `gap` is what a rule asks of two.

    A `pinned` piece has ground of its own by some rule, so it is paired with one that is free to follow.
    """

    table: Table
    slanted: bool
    yard_turns: Sequence[float]
    pinned: Collection[str]
    likeness: Callable[[Piece], Hashable]
    gap: Callable[[Piece, Piece], float]
    rng: np.random.Generator

    def deal(self, pieces: Sequence[Piece], is_large: bool) -> list[Group]:
        """Deal each piece to its template, with those that are most like it."""
        waiting = {piece.id: (part_played(piece, self.table), piece) for piece in pieces}
        groups, most = [], max(len(pieces) // 4, 2)  # a few pieces must go far
        for template in TEMPLATES:
            while pool := [piece for part, piece in waiting.values() if part == template.part]:
                groups.append(self._deal_one(template, pool, is_large, most))
                for piece in groups[-1].pieces:
                    del waiting[piece.id]
        return groups

    def _deal_one(self, template: Template, pool: list[Piece], is_large: bool, most: int) -> Group:
        """Group the largest of the pool with as many as the dice say and will fit."""
        first = max(pool, key=lambda piece: (piece.id in self.pinned, bool(piece.floors), piece.form.area))
        pool = [piece for piece in pool if piece is not first and self.likeness(piece) == self.likeness(first)]
        # Two floors would crowd one ruin. Elsewhere like goes with like.
        pool.sort(key=lambda p: (p.id in self.pinned, bool(p.floors), p.name != first.name, -p.form.area))
        count = min(int(self.rng.choice(template.counts[is_large])), 2 if first.id in self.pinned else most)
        if 1 < count == len(pool) < most and template.part not in ("ruin", "container"):
            count += 1 if count == 2 else -1  # so that none is left alone, as only a container or corner may be
        return next(filter(None, (self.group(template, [first, *pool[:more]]) for more in reversed(range(count)))))

    def split(self, group: Group) -> list[Group]:
        """Break a group into pairs, and a pair into single pieces. A walkway is nothing without its roofs."""
        pieces, size = [p for p in group.pieces[::-1] if not p.is_a("walkway")], 2 if len(group.pieces) > 2 else 1
        parts = (pieces[start : start + size] for start in range(0, len(pieces), size))
        return [smaller for part in parts for smaller in self.deal(part, False)]

    def group(self, template: Template, members: Sequence[Piece]) -> Group | None:
        """Arrange some pieces in one of the template's ways. None where no way keeps the rules and the lanes."""
        members = [replace(piece, at=(0.0, 0.0), angle=0.0) for piece in members]
        step, is_ruin = self.table.tape.coarse, template.part == "ruin" and len(members) > 1
        angles = self.yard_turns if template.part in ("container", "walkway") else RIGHT_ANGLES
        if template is BRIDGE:
            ways = [Arrangement(self._bridge(*members), apart=True)]
        elif is_ruin:  # it stretches to its lot
            ways = list(filter(self._is_sound, map(Arrangement, self._outlines(members))))
        else:
            rows = [(_BESIDE,)] if len(angles) == 2 else []  # in a port, room is short and containers stand abreast
            shuffled = [*rows, *(template.ways[index] for index in self.rng.permutation(len(template.ways)))]
            laid = (Arrangement(self._joined(members, cycle(way))) for way in shuffled)
            # A wall may run straight or bend, as the ground allows. Any other group keeps to one way.
            ways = list(islice(filter(self._is_sound, laid), 2 if template.stands == "verge" and members[1:] else 1))
        half = angles if members[0].is_a("doors") else angles[2:] if is_ruin and self.rng.random() < 0.5 else angles[:2]
        turns = [way.turned(angle, step) for way in ways for angle in (half if way.is_even else angles)]
        return Group(template, tuple(turns)) if turns else None

    def _is_sound(self, way: Arrangement) -> bool:
        """Whether each two members touch or leave a lane, as the rules allow, and it is no wall across the table."""
        if len(way.pieces) == 1:
            return True
        for first, second in combinations(way.pieces, 2):
            gap = float(row_gaps(first.pose, second.pose)[0])
            if gap < self.gap(first, second) - 1e-6 or 2 * _HAIR < gap < self.table.measures["lane"] - 1e-6:
                return False
        if way.pieces[0].form.wall:
            return True
        touch = (row_gaps(first.pose, second.pose)[0] <= 2 * _HAIR for first, second in pairwise(way.pieces))
        is_whole = all(touch) and not any(piece.form.outline for piece in way.pieces)
        screen = box_round(way.boxes[[piece.is_a("solid") or piece is way.pieces[0] for piece in way.pieces]])
        longest = self.table.game.ground.longest_screen * min(self.table.board.width, self.table.board.height) + 0.5
        return is_whole and bool((screen[2:] - screen[:2]).max() <= longest)

    def _joined(self, members: Sequence[Piece], joints: Iterator[Joint]) -> tuple[Piece, ...]:
        """Lay the first member lengthwise, and set each further one against the one before."""
        laid: list[Piece] = []
        hair, frame = hair_between(members, self.table, self.slanted), 0
        for piece, (side, lined_up, turn) in zip(members, chain([_IN_LINE], joints), strict=False):
            frame, is_upright = frame + turn, piece.form.extent[0] < piece.form.extent[1] and not piece.is_a("doors")
            piece = replace(piece, at=(0.0, 0.0), angle=(frame + 90.0 * is_upright) % 360)
            if laid:
                axis = int((side == "north") != ((frame - turn) % 180 == 90))
                (before, own), other = (boxes_of(p.pose)[0].reshape(2, 2) for p in (laid[-1], piece)), 1 - axis
                theirs, mine = _LINED_UP[lined_up]
                at = np.empty(2)
                at[axis] = before[1, axis] + hair - own[0, axis]
                at[other] = np.interp(theirs, (0, 1), before[:, other]) - np.interp(mine, (0, 1), own[:, other])
                piece = replace(piece, at=(float(at[0]), float(at[1])))
            laid.append(piece)
        return tuple(laid)

    def _outlines(self, corners: Sequence[Piece]) -> Iterator[tuple[Piece, ...]]:
        """Yield ways in which corners outline a rectangle: with gaps that a base can pass, or as three walls."""
        step, (first, second) = self.table.tape.coarse, corners[:2]
        gap = max(self.table.measures["lane"], self.gap(first, second))
        gap += (first.form.wall or 0) + 0.01 * self.slanted
        legs = np.array([corner.form.extent[:: 1 if n < 2 else -1] for n, corner in enumerate(corners)])
        if len(corners) > 2:  # so large a ruin would be bare inside with no floor
            sizes = [2 * legs.max(axis=0) + gap] if first.floors else []
        elif first.floors and second.floors:
            sizes = [(legs[:, 0].sum() + step, legs[:, 1].max() + gap)]
        else:
            sizes = [legs.max(axis=0) + more for more in ((gap, gap), (gap + 1.5, gap), (gap + 1, step))]
        for size in sizes:
            x, y = (np.ceil(np.divide(size, step) - 1e-6) * step).tolist()
            places = [((0.0, 0.0), 0.0), ((x, y), 180.0), ((x, 0.0), 90.0), ((0.0, y), 270.0)]
            yield tuple(replace(p, at=at, angle=angle) for p, (at, angle) in zip(corners, places, strict=False))
        if len(corners) == 2 and (back := float(first.form.extent[0] + second.form.extent[1])) <= _LONGEST_BACK:
            yield first, replace(second, at=(back + hair_between(corners, self.table, self.slanted), 0.0), angle=90.0)

    def _bridge(self, first: Piece, second: Piece, walkway: Piece) -> tuple[Piece, ...]:
        """Stand two roofs broadside on, a gap apart, with the walkway across the middle of it."""
        step = self.table.tape.coarse
        pieces = [replace(p, angle=90.0 * (p.form.extent[0] < p.form.extent[1])) for p in (first, second, walkway)]
        first, second, walkway = pieces
        (depth, length), (other_depth, other_length), (_, span) = (sorted(piece.form.extent) for piece in pieces)
        widest = min(span - 2 * _BEARING, max(_WIDEST_SPAN, span - 2 * min(depth, other_depth)))
        gap = np.floor((depth + widest) / step + 1e-6) * step - depth
        x = float(other_length - length) / 2
        second = replace(second, at=(x, float(depth + other_depth) / 2 + float(gap)))
        at = (min(x, 0.0), float(depth + gap) / 2)
        return first, second, replace(walkway, at=at, angle=walkway.angle + 90, on_top_of=(first.id, second.id))
