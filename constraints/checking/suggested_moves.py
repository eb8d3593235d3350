"""The move that would mend a violation, in figures that a tape can follow."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from ...geometry.tape import on_marks
from ..model.pieces import Piece
from ..model.table import Table, Tolerance
from ..rules.base import Finding, Rule
from ..rules.rule_set import RuleSet
from ..rules.standing import OnTable
from ..words import listed
from .destinations import find_destinations

_WORTH_GOING_ON = 1.0  # inches past the nearest legal ground, for a move that is easier to follow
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
        """Word it in marks of a tape. A move to an exact spot may end between two, and is then "about" so far."""
        legs = [(self.east, "east", "west"), (self.north, "north", "south")]
        legs = [(abs(by), plus if by > 0 else minus) for by, plus, minus in legs if by]
        mark = table.tape.finest
        marked = [(round(length / mark) * mark, way) for length, way in legs]
        if not any(length for length, _ in marked):
            return f"less than {table.length(mark)} {'-'.join(way for _, way in reversed(legs))}"
        exact = all(abs(length - near) < mark / 50 for (length, _), (near, _) in zip(legs, marked, strict=True))
        figures = listed(f"{table.length(length)} {way}" for length, way in marked if length)
        return figures if exact else f"about {figures}"


class MoveFinder:
    """A search for the move that leaves a piece wholly legal, or else for one that meets the broken rule."""

    def __init__(self, table: Table) -> None:
        self.table = table
        self.rules = table.plain_rules("error", "warning")
        self._rule_set = RuleSet(self.rules)
        self._wholly_legal: dict[str, Move | None] = {}

    def move_for(self, finding: Finding) -> Move | None:
        for piece in finding.movable:
            if piece not in self._wholly_legal:
                self._wholly_legal[piece] = self._shortest(self.table.pieces[piece], self._rule_set)
        moves = _of_use((self._wholly_legal[piece] for piece in finding.movable), finding)
        if not moves:
            rule_set = RuleSet([*(rule for rule in self.rules if rule.id == finding.rule.id), _ON_TABLE])
            moves = _of_use((self._shortest(self.table.pieces[piece], rule_set) for piece in finding.movable), finding)
        # The piece that the message is about moves, unless moving the other is far shorter.
        shortest = min((move.length for move in moves), default=0.0)
        return next((move for move in moves if move.length <= 2 * shortest + 0.5), None)

    def _shortest(self, piece: Piece, rule_set: RuleSet) -> Move | None:
        """Find the cheapest legal move: to a tape mark with nothing forgiven, or else as near to that as may be."""
        riders, start = riders_of(piece, self.table, self.rules), piece.pose.at[0]
        cleared = self.table.lifting(riders)
        places = find_destinations(piece, piece.angle, rule_set, cleared, beyond=_WORTH_GOING_ON).first
        places = places[(places.at != start).any(axis=1)]
        on_tape = places[on_marks(places.at - start, cleared.tape.fine).all(axis=1)]
        for poses, table in ((on_tape, replace(cleared, tolerance=Tolerance())), (on_tape, cleared), (places, cleared)):
            if len(legal := rule_set.legal(piece, poses, table)):
                east, north = np.round(legal.at[0] - start, 9).tolist()
                return Move(piece.id, east + 0.0, north + 0.0, riders)
        return None


def riders_of(piece: Piece, table: Table, rules: Sequence[Rule]) -> tuple[str, ...]:
    """Find what stands on or in the piece, or is set against it. The rules are plain ones."""
    return tuple(
        other.id
        for other in table.placed()
        if other.id != piece.id
        and (piece in table.beneath(other) or any(rule.moves_with(other, piece, table) for rule in rules))
    )


def _of_use(moves: Iterable[Move | None], finding: Finding) -> list[Move]:
    """Drop the moves that take along another piece at fault, since they do not part the two."""
    return [move for move in moves if move and set(move.riders).isdisjoint(finding.movable)]
