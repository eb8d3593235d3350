"""A setup under one reading of the players' choices, which is what rules are asked about, and its surfaces."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.lengths import EPSILON, format_length
from ...geometry.shapes import Shape
from ...geometry.tape import TAPES, TapeMeasure
from ...geometry.zones import Board, Feature
from .pieces import Piece
from .selectors import Selector

if TYPE_CHECKING:
    from ..rules.base import Finding, Rule
    from .game import Game
    from .scenario import Scenario


LEVEL_SLACK = 0.001  # heights that differ by less are one, since a file holds rounded numbers
_TOKEN_ROOM = 0.1


@dataclass(frozen=True)
class Tolerance:
    """What is forgiven, in inches and degrees. The defaults forgive nothing but rounding."""

    distance: float = EPSILON
    touching: float = 0.01 + EPSILON
    overlap: float = EPSILON
    angle: float = EPSILON


@dataclass(frozen=True)
class Table:
    """A setup under one reading of the choices. `scenario` is in its form for this board, with the game's rules."""

    game: Game
    scenario: Scenario
    board: Board
    measures: Mapping[str, float]
    pieces: Mapping[str, Piece]
    groups: Mapping[str, frozenset[str]] = field(default_factory=dict)
    choices: Mapping[str, Feature] = field(default_factory=dict)
    tolerance: Tolerance = Tolerance()
    units: str = "in"
    measured: Container[str] = ()  # the sizes and heights that the kit's owner gave, by `Piece.figure_name`
    stand_ins: frozenset[str] = frozenset()  # on a sheet: the sides whose models stand in for a team of unknown size

    def select(self, selector: Selector) -> list[Piece]:
        if len(selector.id) == 1:
            return [piece for piece in [self.pieces.get(selector.id[0])] if piece and selector.matches(piece, self)]
        return [piece for piece in self.pieces.values() if selector.matches(piece, self)]

    @property
    def tape(self) -> TapeMeasure:
        return TAPES[self.units]

    def has_stand_ins(self, selector: Selector) -> bool:
        """Whether the selected pieces include stand-ins, so that their number and their ids mean nothing to players."""
        return any(piece.kind == "model" and piece.side in self.stand_ins for piece in self.select(selector))

    def placed(self, selector: Selector | None = None) -> list[Piece]:
        return [piece for piece in (self.select(selector) if selector else self.pieces.values()) if piece.at]

    def placed_as(self, kind_or_trait: str) -> list[Piece]:
        return [piece for piece in self.pieces.values() if piece.at and piece.is_a(kind_or_trait)]

    def beneath(self, piece: Piece) -> list[Piece]:
        """Find what the piece stands on or in, directly or through others."""
        found, known = list(piece.supports), set(piece.supports)
        for support in found:
            found += (more := [below for below in self.pieces[support].supports if below not in known])
            known.update(more)
        return [self.pieces[support] for support in found]

    def foot(self, piece: Piece) -> float:
        """Return how far above the table the piece stands. On several pieces, it rests on the highest."""
        if not piece.supports:
            return 0.0
        if len(piece.supports) == 1 and not (support := self.pieces[piece.supports[0]]).supports:
            return support.rise(piece.level) if piece.on_top_of else 0.0
        # From the bottom up, since a stack may be taller than Python recurses.
        stack = {one.id: one for one in (*self.beneath(piece), piece)}
        feet: dict[str, float] = {}
        for key in TopologicalSorter({key: one.supports for key, one in stack.items()}).static_order():
            one = stack[key]
            rests = [feet[below] + stack[below].rise(one.level) for below in one.on_top_of]
            feet[key] = max(rests, default=feet[one.inside] if one.inside else 0.0)
        return feet[piece.id]

    def top(self, piece: Piece) -> float:
        """Return how far above the table the piece ends."""
        return self.foot(piece) + piece.height

    def seen_past(self, first: Piece, second: Piece) -> set[str]:
        """Return the ids of the terrain that cannot come between two models: their roofs, or a building round both."""
        roofs = {below.id for model in (first, second) if model.on_top_of for below in self.beneath(model)}
        return roofs | {first.inside} if first.inside and first.inside == second.inside else roofs

    def is_face_down(self, piece: Piece) -> bool:
        """Whether the scenario hides the piece's value."""
        return any(hidden.pieces.matches(piece, self) for hidden in self.scenario.face_down)

    def knowers_of(self, piece: Piece) -> list[str]:
        """List the roles that know the value of a face-down piece."""
        matching = (hidden for hidden in self.scenario.face_down if hidden.pieces.matches(piece, self))
        return [role for hidden in matching for role in hidden.known_to]

    def with_pieces(self, pieces: Iterable[Piece]) -> Table:
        """Return a copy with these pieces added, or in place of those that have their ids."""
        return replace(self, pieces={**self.pieces, **{piece.id: piece for piece in pieces}})

    def with_group(self, name: str, members: frozenset[str]) -> Table:
        return replace(self, groups={**self.groups, name: members})

    def lifting(self, ids: Iterable[str]) -> Table:
        return self.with_pieces(self.pieces[piece_id].lifted() for piece_id in ids)

    def without(self, ids: Iterable[str]) -> Table:
        gone = set(ids)
        return replace(self, pieces={key: piece for key, piece in self.pieces.items() if key not in gone})

    def plain_rules(self, *severities: str) -> list[Rule]:
        """List the rules of these severities (or all), with each rule about a group shared out among its pieces."""
        rules = [rule for rule in self.scenario.rules if not severities or rule.severity in severities]
        return [plain for rule in rules for plain in rule.shared_out(self)]

    def list_errors(self) -> list[Finding]:
        """Find the errors that the list of pieces has, wherever they stand."""
        rules = [rule for rule in self.scenario.rules if rule.severity == "error" and rule.decided_by_list]
        return [finding for rule in rules for finding in rule.violations(self)]

    def inches(self, distance: str | float) -> float:
        return self.measures[distance] if isinstance(distance, str) else distance

    def length(self, inches: float, unlike: float | None = None) -> str:
        return format_length(inches, self.units, unlike)

    def distance_words(self, distance: str | float) -> str:
        """Word a distance: `YELLOW (7 in)` for a measure that players know by name, else the bare length."""
        length = self.length(self.inches(distance))
        measure = self.game.measures.get(distance) if isinstance(distance, str) else None
        return f"{measure.called} ({length})" if measure and measure.called else length


@dataclass(frozen=True)
class Surface:
    """A floor of a piece or, with no `level`, its top. `height` is above the table.

    A piece that stands there has `on_top_of=(piece.id,)` and this `level`.
    """

    piece: Piece
    level: int | None
    height: float
    polygon: BaseGeometry


def surfaces(table: Table) -> list[Surface]:
    """List each surface with room for a base, less the ground of walls and of solid pieces that stand on it."""
    solids = [piece for piece in table.placed_as("solid") if piece.on_top_of]
    radius, found = table.measures.get("base", 0.0) / 2, []
    for piece in table.placed():
        for level, ground in _levels(piece):
            above = [one for one in solids if piece.id in one.on_top_of and piece.floor_at(one.level) == level]
            free = ground.difference(shapely.union_all([one.shape.polygon for one in above])) if above else ground
            if not free.buffer(EPSILON - radius).is_empty or (piece.is_a("walkway") and not free.is_empty):
                found.append(Surface(piece, level, table.foot(piece) + piece.rise(level), free))
    return found


def _levels(piece: Piece) -> list[tuple[int | None, BaseGeometry]]:
    if not piece.is_a("solid") and not piece.is_a("walkway"):
        return []
    ground = piece.shape.polygon
    floor = piece.floor_shape.polygon.difference(ground) if piece.form.wall and piece.floors else ground
    floors: list[tuple[int | None, BaseGeometry]] = [(level + 1, floor) for level in range(len(piece.floors))]
    has_roof = not piece.form.wall and (piece.height > max(piece.floors, default=0.0) or piece.is_a("walkway"))
    return [*floors, (None, ground)] if has_roof else floors


def resting_ground(host: Piece, level: int | None) -> Shape:
    """Return the ground of the floor or the top on which a piece with this `level` stands."""
    return host.floor_shape if host.floor_at(level) else host.shape


def headroom(piece: Piece, table: Table) -> float:
    """Return the height that a piece needs to fit under something: its own, or a model's `eye`."""
    if piece.is_a("terrain"):
        return piece.height
    return _TOKEN_ROOM if piece.is_a("token") else table.measures.get("eye", _TOKEN_ROOM)


def _has_room_beneath(piece: Piece, table: Table) -> bool:
    """Whether it is a walkway in its place, or stands on a walkway or an upper floor, directly or through others."""
    stack = (piece, *table.beneath(piece)) if piece.on_top_of else ()
    return any(one.is_a("walkway") or table.pieces[key].floor_at(one.level) for one in stack for key in one.on_top_of)


def one_above_the_other(first: Piece, second: Piece, table: Table) -> bool:
    """Whether a walkway or a floor parts two pieces, so that they may share a spot. Exactly enough room is legal.

    Without either, the table is measured flat: a model that overhangs a roof has nobody under it.
    """
    if not _has_room_beneath(first, table) and not _has_room_beneath(second, table):
        return False
    lower, upper = sorted((first, second), key=table.foot)
    return table.foot(upper) >= table.foot(lower) + headroom(lower, table) - LEVEL_SLACK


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
