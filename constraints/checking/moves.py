"""Where a piece might be moved to, the cheapest first, and the move that mends a violation in tape figures."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import shapely
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry
from shapely.ops import nearest_points

from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses, angle_between
from ...geometry.tape import on_marks, to_marks
from ..model.pieces import Piece
from ..model.table import Table, Tolerance
from ..rules.base import Finding, Rule
from ..rules.rule_set import Candidates, RuleSet
from ..rules.standing import OnTable
from ..words import listed

# Costs are in inches of distance. These are what a move that is easier to follow may add.
_SECOND_FIGURE, _ODD_STEP, _OFF_TAPE, _TURN = 0.2, 0.05, 0.5, 1.0
# The very centre is better than the rim of what counts as the centre.
_EXACT_SPOT, _FEW_SPOTS = 0.55, 4
# A model steps off a building; the building is moved only where that saves this much.
NOT_AT_FAULT = 1.5
_MOST_POINTS = 100_000
_NUDGES = np.array([(x, y) for x in (0, -1, 1) for y in (0, -1, 1)]) * 0.005
_WORTH_GOING_ON = 1.0  # inches past the nearest legal ground, for a move that is easier to follow
# Whatever else a move leaves broken, it never sends a piece off the table.
_ON_TABLE = OnTable.model_construct(on_table=True)


class StackingRuleSet(RuleSet):
    """A rule set that lets the pieces of a stack share their spot."""

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        gap = super().clearance(first, second, table)
        if gap == 0 and first.kind == second.kind and first.is_a("token") and (at := first.at or second.at):
            one, other = replace(first, at=at), replace(second, at=at)
            alone = replace(table, pieces={**table.pieces, one.id: one, other.id: other})
            rules = self.about(one, table)
            if any(rule.moves_with(one, other, alone) and rule.moves_with(other, one, alone) for rule in rules):
                return None
        return gap


def at_nearest_mark(piece: Piece, home: Piece, table: Table) -> Piece:
    """Round a piece's move from `home` to marks of a tape."""
    start = home.pose.at[0]
    offsets = to_marks(piece.pose.at - start, table.tape.fine)
    return piece.posed(Poses(piece.form, _as_written(start + offsets, start, table), piece.angle))


def _cost_of(home: Piece, poses: Poses, table: Table) -> Floats:
    offsets = poses.middles - home.pose.middles
    off_tape, odd = (~on_marks(offsets, every * table.tape.fine).all(axis=1) for every in (1, 2))
    twists = angle_between(poses.angles, home.angle)
    return (
        np.linalg.norm(offsets, axis=1)
        + _SECOND_FIGURE * (np.abs(offsets) > 1e-4).all(axis=1)
        + _ODD_STEP * odd
        + _OFF_TAPE * off_tape
        + _TURN * ((twists > 0) + twists / 180)
    )


def other_angles(home: Piece, rule_set: RuleSet, table: Table) -> list[float]:
    """List angles to try, the least turn first: square to the table or to how it stands, or as a rule proposes."""
    spots = rule_set.spots(home, table)
    if home.form.diameter:
        return []
    angles = [start + turn for start in (0.0, home.angle) for turn in (0, 90, 180, 270)]
    angles += [] if spots is None else np.unique(spots.angles).tolist()[:4]
    distinct = {round(angle % 360, 4) for angle in angles if angle_between(angle, home.angle) > 1e-3}
    return sorted(distinct, key=lambda angle: (float(angle_between(angle, home.angle)), angle))


def find_destinations(
    home: Piece,
    angle: float,
    rule_set: RuleSet,
    table: Table,
    coarseness: int = 1,
    clear: bool = True,
    beyond: float = np.inf,
) -> Candidates:
    """List roughly the places that the rules leave a piece at this angle, up to `beyond` inches past the nearest.

    Unless `clear`, no heed is paid to the pieces in the way.
    """
    piece = home if angle == home.angle else home.posed(Poses.about(home.form, home.pose.middles, angle))
    start, region = piece.pose.at[0], (rule_set.region if clear else rule_set.zone)(piece, table)
    ground = translate(region.buffer(0.01, quad_segs=1), *-start)
    if beyond < np.inf and not ground.is_empty:
        ground = ground.intersection(shapely.Point(0, 0).buffer(ground.distance(shapely.Point(0, 0)) + beyond))
    step = table.tape.fine * max(coarseness, np.ceil((ground.envelope.area / _MOST_POINTS) ** 0.5 / table.tape.fine))
    offsets = np.vstack([lattice(ground, step), *_nearest(translate(region, *-start))])
    poses = Poses(home.form, _as_written(start + offsets, start, table), angle)
    batches = [Candidates({home.id: poses}, _cost_of(home, poses, table))]
    if (spots := rule_set.spots(piece, table)) is not None:
        spots = spots[angle_between(spots.angles, angle) < 1e-3]
        poses = Poses(home.form, _as_written(spots.at.round(4), start, table), angle)
        cost = _cost_of(home, poses, table) - _EXACT_SPOT * (len(spots) <= _FEW_SPOTS)
        batches.append(Candidates({home.id: poses}, cost))
    return Candidates.joined(batches).cheapest_first()


def _nearest(region: BaseGeometry) -> list[Floats]:
    """Find points of ground too narrow for a tape mark: its ends, and its nearest points, also along each axis."""
    far = float(np.abs(region.bounds).max()) + 1 if not region.is_empty else 1
    axes = shapely.linestrings([[(-far, 0), (far, 0)], [(0, -far), (0, far)]])
    parts = [*shapely.get_parts(region)[:40], *shapely.intersection(axes, region)]
    points = [nearest_points(part, shapely.Point(0, 0))[0] for part in parts if not part.is_empty]
    # Water as wide as the table can only slide along a line, and belongs at an end of it.
    points += [part.envelope for part in parts if not part.is_empty and part.area < 1e-4]
    return [point.round(3) + _NUDGES for point in shapely.get_coordinates(points)]


def _as_written(at: Floats, start: Floats, table: Table) -> Floats:
    """Round positions as the file will. A figure that has not changed stays as it was typed."""
    return np.where(np.abs(at - start) < 1e-9, start, table.tape.round_lengths(at, 6 if table.tape.unit == 1 else 4))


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

    def __init__(self, table: Table, findings: Iterable[Finding] = ()) -> None:
        self.table = table
        self._faults = Counter(key for finding in findings for key in finding.movable)
        self.rules = table.plain_rules("error", "warning")
        self._rule_set = RuleSet(self.rules)
        self._wholly_legal: dict[str, Move | None] = {}

    def move_for(self, finding: Finding) -> Move | None:
        for piece in finding.movable:
            if piece not in self._wholly_legal:
                self._wholly_legal[piece] = self._shortest(self.table.pieces[piece], self._rule_set)
        moves = _of_use((self._wholly_legal[piece] for piece in finding.movable), finding)
        # A model that is in several faults is the misplaced one, and its one move mends them all.
        for move in (move for move in moves if self.table.pieces[move.piece].kind == "model"):
            if all(self._faults[move.piece] > self._faults[key] for key in finding.movable if key != move.piece):
                return move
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
