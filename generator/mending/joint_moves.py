"""Mending by moving several pieces at once.

This is large neighbourhood search. Each round frees the pieces at fault, and after one that gains nothing also what
blocks them. Each is offered the places nearest to where it stood, and CP-SAT picks among them.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from ...constraints.checking.moves import NOT_AT_FAULT, StackingRuleSet, find_destinations, other_angles, riders_of
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.rules.rule_set import Candidates, RuleSet
from ...geometry.shapes import Mask, Poses, turned
from ..placing.budget import Budget
from ..placing.sampling import PlacementUnit
from ..placing.solver import PlacementModel
from ..placing.together import WIDENINGS, least_blocked
from .context import FindingKey, MendContext, is_between_two, key_of, strictly

_MOST_AT_FAULT, _MOST_FREE = 24, 36
_NEAR, _FAR, _CLEAR_OF_ALL, _BLOCKED, _COARSENESS = 36, 20, 8, 200, 2
# Costs, in inches of distance. Each outweighs what the one before can add up to.
_WARNING, _MOVED, _LEFT_UNMENDED = 100.0, 2000.0, 200_000.0
_SOLVER_WORK, _WORK_PER_ROW, _MOST_ROUNDS = 0.15, 12, 40


class _Round:
    """One round of mending. In each of the `demands` some piece has to move."""

    def __init__(self, table: Table, context: MendContext) -> None:
        self.table, self.context = table, context
        self.rule_set = StackingRuleSet(table.plain_rules("error"))
        self._warnings = RuleSet(table.plain_rules("warning"))
        self.demands: list[list[str]] = []
        self.riders: dict[str, tuple[str, ...]] = {}  # of each piece that is free
        self._apart_from: dict[str, tuple[str, ...]] = {}
        self._at_fault: set[str] = set()

    @property
    def free(self) -> list[str]:
        return [key for host, riders in self.riders.items() for key in (host, *riders)]

    def take_up(self, errors: Sequence[Finding]) -> list[Finding]:
        """Take up as many errors as fit in one round, and return them."""
        taken = []
        for finding in errors:
            if len(self.riders) >= _MOST_AT_FAULT:
                break
            taken.append(finding)
            self.demands += self._demands(finding)
            for key in (key for demand in self.demands for key in demand):
                self._set_free(key)
        # What is at fault on a piece that is free waits for the next round, since that piece may take it along.
        self.demands = [free for demand in self.demands if (free := [key for key in demand if key in self.riders])]
        return taken

    def _demands(self, finding: Finding) -> list[list[str]]:
        self._at_fault.update(finding.movable)
        if finding.movable:
            return [list(finding.pieces if is_between_two(finding, self.table) else finding.movable)]
        # Pieces that are at fault as a group must each meet the rule without the help of the others.
        if strays := self._refused(finding, self.table.lifting(finding.pieces)):
            self._apart_from |= dict.fromkeys(strays, tuple(strays))
            return [[key] for key in strays]
        return [self._refused(finding, self.table)]

    def _refused(self, finding: Finding, table: Table) -> list[str]:
        pieces = [piece for key in finding.pieces if (piece := self.table.pieces[key]).at]
        answers = [(piece.id, finding.rule.allows(piece, piece.pose, table)) for piece in pieces]
        return [key for key, allowed in answers if allowed is not None and not allowed[0]]

    def _set_free(self, key: str) -> None:
        if key in (free := self.free) or key in self.context.kept:
            return
        riders = riders_of(self.table.pieces[key], self.table, self.rule_set.rules)
        if not any(rider in self.context.kept for rider in riders):
            for rider in riders:
                self.riders.pop(rider, None)
            free = self.free
            self.riders[key] = tuple(rider for rider in riders if rider not in free)

    def solve(self, widening: int) -> Table:
        """Have CP-SAT pick the moves: the most errors mended, then the fewest pieces, then the least distance."""
        offers = {PlacementUnit(tuple(offer.poses)): offer for offer in self._offers(widening).values()}
        self.context.count_work(_WORK_PER_ROW * sum(map(len, offers.values())))
        # A need that is left unmet costs at least one more piece in the next round.
        model = PlacementModel(offers, self.table, self.rule_set, unmet=2 * _MOVED)
        for demand in self.demands:
            model.demand_a_move((unit for unit in offers if unit.ids[0] in demand), _LEFT_UNMENDED)
        return model.place(_SOLVER_WORK, Budget(), optimize_with_core=True) or self.table

    def _offers(self, widening: int) -> dict[str, Candidates]:
        """Offer places to each free piece. What blocks the best few gives way if need be, or as `widening` says."""
        offers = {} if widening else {key: self._offer(key) for key in self.riders}
        stuck = [demand for demand in self.demands if widening or all(len(offers[key]) == 1 for key in demand)]
        for key in dict.fromkeys(key for demand in stuck for key in demand):
            for blocker in self._blockers(key, widening or WIDENINGS[0]) if key in self.riders else ():
                if len(self.riders) < _MOST_FREE:
                    self._set_free(blocker)
        return {key: self._offer(key) for key in self.riders} if stuck else offers

    def _own_table(self, key: str) -> Table:
        """Lift the piece, and what goes with it: the rest of its stack must not hold it to the spot."""
        return strictly(self.table.lifting({key, *self.riders.get(key, ()), *self._apart_from.get(key, ())}))

    def _allowed(self, key: str, table: Table, clear: bool, turning: bool = False) -> Candidates:
        """Find spread-out places in the room that is left on `table`, which the rules about the piece itself allow."""
        home, piece, own = self.context.home(self.table.pieces[key]), self.table.pieces[key], self._own_table(key)
        rule_set = _Among(self.rule_set, table)
        angles = other_angles(home, rule_set, own) if turning else [home.angle]
        if not angles:
            return Candidates.standing([key], self.table)[:0]
        batches = [find_destinations(home, angle, rule_set, own, _COARSENESS, clear) for angle in angles]
        places = Candidates.joined(batches).cheapest_first()
        self.context.count_work(len(places) / 100 + 10 * len(angles) * len(table.pieces))
        spread = places[:_BLOCKED] + places.thinned(0.25, 5 * _BLOCKED) + places.thinned(1.5, _BLOCKED)
        places = spread.cheapest_first()
        return places[self.rule_set.allows(piece, places.first, own)] if len(places) else places

    def _carried(self, key: str, poses: Poses) -> dict[str, Poses]:
        host = self.table.pieces[key]
        return {key: poses} | {rider: _riding(self.table.pieces[rider], host, poses) for rider in self.riders[key]}

    def _blocked(self, key: str, poses: Poses, table: Table, rule_set: RuleSet) -> tuple[list[Piece], Mask]:
        answers = [rule_set.blockers(table.pieces[id], at, table) for id, at in self._carried(key, poses).items()]
        return [piece for pieces, _ in answers for piece in pieces], np.hstack([mask for _, mask in answers])

    def _clear(self, key: str, table: Table, turning: bool = False) -> Candidates:
        places = self._allowed(key, table, clear=True, turning=turning)
        return places[~self._blocked(key, places.first, table, self.rule_set)[1].any(axis=1)] if len(places) else places

    def _offer(self, key: str) -> Candidates:
        piece, fixed = self.table.pieces[key], self.table.lifting(self.free)
        turning = not len(places := self._clear(key, fixed))
        places = self._clear(key, fixed, turning) if turning else places
        roomy = self._clear(key, self.table.lifting([key, *self.riders[key]]), turning) if len(places) else places
        places, roomy = (self._with_warnings(key, batch, fixed) for batch in (places, roomy))
        across = float(np.clip(piece.form.extent.min(), 0.5, 2))
        spread = [places.thinned(across / 2, _NEAR), places.thinned(2 * across, _FAR)]
        spread += [places.thinned(6, _FAR), roomy.thinned(across, _CLEAR_OF_ALL)]
        places = Candidates.joined(spread).cheapest_first().thinned(0.001, len(places) + len(roomy))
        moves = Candidates(self._carried(key, places.first), places.cost + NOT_AT_FAULT * (key not in self._at_fault))
        moved = len(moves.poses.keys() - set(self.context.moved(self.table)))
        return Candidates.standing(moves.poses, self.table) + moves.costing(_MOVED * moved + 1)

    def _with_warnings(self, key: str, places: Candidates, fixed: Table) -> Candidates:
        if not len(places):
            return places
        warned = ~self._warnings.allows(self.table.pieces[key], places.first, self._own_table(key))
        warned |= self._blocked(key, places.first, fixed, self._warnings)[1].any(axis=1)
        return places.costing(_WARNING * warned).cheapest_first()

    def _blockers(self, key: str, count: int) -> list[str]:
        """Find what stands in the way of its least blocked places."""
        fixed = self.table.lifting(self.free)
        places = self._allowed(key, fixed, clear=False)
        places = places if len(places) else self._allowed(key, fixed, clear=False, turning=True)
        if not len(places):
            return []
        others, blocked = self._blocked(key, places.first, fixed, self.rule_set)
        kept = np.array([other.id in self.context.kept for other in others], bool)
        blocked = blocked[blocked.any(axis=1) & ~blocked[:, kept].any(axis=1)]
        ways = blocked[least_blocked(blocked, count)] if len(blocked) else []
        return [others[column].id for way in ways for column in np.flatnonzero(way)]


class _Among(RuleSet):
    """A room whose pieces in the way are those of another table, on which the free pieces are lifted."""

    def __init__(self, rule_set: RuleSet, table: Table) -> None:
        super().__init__(rule_set.rules)
        self._rule_set, self._standing = rule_set, table.placed()

    def neighbours(self, piece: Piece, others: Sequence[Piece], table: Table) -> tuple[list[Piece], list[float]]:
        return self._rule_set.neighbours(piece, self._standing, table)


def _riding(rider: Piece, host: Piece, poses: Poses) -> Poses:
    turns = poses.angles - host.angle
    at = poses.at + turned(np.tile(rider.pose.at - host.pose.at, (len(poses), 1)), turns)
    angles = rider.angle if rider.form.diameter else np.where(turns, (rider.angle + turns) % 360, rider.angle)
    return Poses(rider.form, at.round(7), angles)


def move_together(table: Table, context: MendContext) -> Table:
    """Move pieces round by round, since one may put others in the wrong, and return the best table that was seen."""
    errors, tried = context.errors(table), Counter[FindingKey]()
    best, least, stalls = table, _badness(errors), 0
    for _ in range(_MOST_ROUNDS):
        if not errors or context.budget.is_spent or stalls > len(WIDENINGS):
            break
        current = _Round(table, context)
        tried.update(map(key_of, current.take_up(sorted(errors, key=lambda finding: tried[key_of(finding)]))))
        if not current.demands:
            break
        table = current.solve((0, *WIDENINGS)[stalls])
        errors = context.errors(table)
        if _badness(errors) < least:
            best, least = table, _badness(errors)
        else:
            stalls += 1
    return best


def _badness(errors: list[Finding]) -> tuple[int, int]:
    return len(errors), sum(len(finding.pieces) for finding in errors)
