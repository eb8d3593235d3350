"""The move that would mend a violation, in figures that a tape can follow."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.ops import nearest_points

from ...geometry.lengths import tape_step
from ...geometry.shapes import Floats, Poses
from ..model.pieces import Piece
from ..model.table import Table, Tolerance
from ..rules.base import Finding, Rule
from ..rules.rule_set import Room
from ..rules.standing import OnTable
from ..words import listed

# One figure is easier to follow than two, and an exact spot such as the centre is better than the rim of what is legal.
_SECOND_FIGURE, _EXACT_SPOT = 0.25, 0.75

# Whatever else a move leaves broken, it never sends a piece off the table.
_ON_TABLE = OnTable.model_construct(on_table=True)


@dataclass(frozen=True)
class Move:
    piece: str
    east: float
    north: float
    riders: tuple[str, ...] = ()  # what goes with the piece

    @property
    def length(self) -> float:
        return float(np.hypot(self.east, self.north))

    def words(self, table: Table) -> str:
        legs = ((self.east, "east", "west"), (self.north, "north", "south"))
        return listed(f"{table.length(abs(by), 0)} {plus if by > 0 else minus}" for by, plus, minus in legs if by)


class Mender:
    """Looks first for a move that leaves the piece wholly legal, then for one that at least meets the broken rule."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rules = table.plain_rules("error", "warning")
        self._room = Room(self.rules)
        self._wholly_legal: dict[str, Move | None] = {}

    def move_for(self, finding: Finding) -> Move | None:
        for piece in finding.movable:
            if piece not in self._wholly_legal:
                self._wholly_legal[piece] = self._shortest(self.table.pieces[piece], self._room)
        moves = _of_use((self._wholly_legal[piece] for piece in finding.movable), finding)
        if not moves:
            room = Room([*(rule for rule in self.rules if rule.id == finding.rule.id), _ON_TABLE])
            moves = _of_use((self._shortest(self.table.pieces[piece], room) for piece in finding.movable), finding)
        # The piece that the message is about moves, unless moving the other is far shorter.
        shortest = min((move.length for move in moves), default=0.0)
        return next((move for move in moves if move.length <= 2 * shortest + 0.5), None)

    def _shortest(self, piece: Piece, room: Room) -> Move | None:
        start, step = piece.pose.at[0], tape_step(self.table.units)
        riders = riders_of(piece, self.table, self.rules)
        cleared = self.table.lifting(riders)
        spots = room.spots(piece, cleared)
        exact = np.empty((0, 2)) if spots is None else spots.at[spots.angles % 360 == piece.angle % 360] - start
        exact = exact[np.argsort(np.linalg.norm(exact, axis=1), kind="stable")[:40]]
        offsets = np.vstack([exact, *self._nearest(piece, room, cleared)])
        around = np.array([(x, y) for x in (-1, 0, 1) for y in (-1, 0, 1)])
        on_tape = ((np.round(offsets / step)[:, None] + around) * step).reshape(-1, 2)
        strict = replace(cleared, tolerance=Tolerance())
        for moves, table in ((on_tape, strict), (on_tape, cleared), (np.round(offsets, 3), cleared)):
            poses = Poses(piece.form, start + moves[np.abs(moves).max(axis=1) > 0], piece.angle)
            if len(legal := np.round(room.legal(piece, poses, table).at - start, 9)):
                cost = np.linalg.norm(legal, axis=1) + _SECOND_FIGURE * (legal != 0).all(axis=1)
                if len(exact):
                    cost -= _EXACT_SPOT * (np.abs(legal[:, None] - exact).max(axis=2).min(axis=1) <= step / 2)
                east, north = legal[cost.argmin()]
                return Move(piece.id, float(east), float(north), riders)
        return None

    def _nearest(self, piece: Piece, room: Room, table: Table) -> Iterator[Floats]:
        """The way to the nearest legal ground: in any direction, and straight along each axis."""
        region, (x, y) = room.region(piece, table), piece.pose.at[0]
        far = table.board.width + table.board.height + abs(x) + abs(y)
        axes = shapely.linestrings([[(x - far, y), (x + far, y)], [(x, y - far), (x, y + far)]])
        for part in (region, region.buffer(-0.1), *shapely.intersection(axes, region)):
            if not part.is_empty:
                yield shapely.get_coordinates(nearest_points(part, shapely.Point(x, y))[0]) - (x, y)


def riders_of(piece: Piece, table: Table, rules: Sequence[Rule]) -> tuple[str, ...]:
    """What stands on or in the piece, or is set against it. The rules are plain ones."""
    return tuple(
        other.id
        for other in table.placed()
        if other.id != piece.id
        and (piece in table.beneath(other) or any(rule.moves_with(other, piece, table) for rule in rules))
    )


def _of_use(moves: Iterable[Move | None], finding: Finding) -> list[Move]:
    """Two pieces that are too close are not parted by a move that takes both along."""
    return [move for move in moves if move and set(move.riders).isdisjoint(finding.movable)]
