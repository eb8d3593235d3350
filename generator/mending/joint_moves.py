"""CP-SAT picks the moves of several pieces at once: the most errors mended, the fewest pieces, the least distance."""

from collections import Counter
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.rules.rule_set import conflicts
from ...geometry.shapes import Mask
from ..search.choose import solve
from .candidates import Offer, Round
from .context import Fault, Job, fault_of

# After a round that gains nothing, what blocks this many places of each piece at fault is set free too.
_WIDENINGS = (0, 4, 12, 32)
_MOST_ROUNDS = 40
_SOLVER_WORK, _WORK_PER_ROW = 0.15, 12
_LEFT_UNMENDED = 100


def moved_together(table: Table, job: Job) -> Table:
    """Round by round, since a piece that moves may put others in the wrong. The best table that was seen."""
    errors, tried = job.errors(table), Counter[Fault]()
    best, least, stalls = table, _badness(errors), 0
    for _ in range(_MOST_ROUNDS):
        if not errors or job.spent or stalls == len(_WIDENINGS):
            break
        current = Round(table, job)
        tried.update(map(fault_of, current.take_up(sorted(errors, key=lambda finding: tried[fault_of(finding)]))))
        if not current.demands:
            break
        table = _Choice(current, current.offers(_WIDENINGS[stalls])).best()
        errors = job.errors(table)
        if _badness(errors) < least:
            best, least = table, _badness(errors)
        else:
            stalls += 1
    return best


def _badness(errors: list[Finding]) -> tuple[int, int]:
    return len(errors), sum(len(finding.pieces) for finding in errors)


class _Choice:
    def __init__(self, current: Round, offers: dict[str, Offer]) -> None:
        self.round, self.offers, self.model = current, offers, cp_model.CpModel()
        self.rows = {key: [self.model.new_bool_var("") for _ in offer.costs] for key, offer in offers.items()}
        self.unmet: list[tuple[cp_model.IntVar, int]] = []
        for rows in self.rows.values():
            self.model.add_exactly_one(rows)

    def best(self) -> Table:
        table, job = self.round.table, self.round.job
        job.work_left -= _WORK_PER_ROW * sum(map(len, self.rows.values()))
        self._forbid_clashes()
        self._mend_errors()
        self._meet_needs()
        moved = set(job.moved(table))
        pieces = sum(len(o.poses.keys() - moved) * (1 - self.rows[key][0]) for key, o in self.offers.items())
        fewest = pieces + sum(weight * unmet for unmet, weight in self.unmet)
        self.model.minimize(fewest)
        if not (solver := solve(self.model, _SOLVER_WORK)):
            return table
        self.model.add(fewest <= round(solver.objective_value))
        rows = [row for rows in self.rows.values() for row in rows]
        for row in rows:
            self.model.add_hint(row, solver.boolean_value(row))
        costs = np.concatenate([offer.costs for offer in self.offers.values()]).clip(0)
        self.model.minimize(cp_model.LinearExpr.weighted_sum(rows, np.ceil(costs * 16).astype(int).tolist()))
        solver = solve(self.model, _SOLVER_WORK) or solver
        for key, offer in self.offers.items():
            if row := next(n for n, chosen in enumerate(self.rows[key]) if solver.boolean_value(chosen)):
                table = table.with_pieces(table.pieces[id].posed(poses, row) for id, poses in offer.poses.items())
        return table

    def _among(self, key: str, mask: Mask) -> list[cp_model.IntVar]:
        return [self.rows[key][row] for row in np.flatnonzero(mask).tolist()]

    def _unless(self, weight: int) -> cp_model.IntVar:
        self.unmet.append((self.model.new_bool_var(""), weight))
        return self.unmet[-1][0]

    def _forbid_clashes(self) -> None:
        table, room = self.round.table, self.round.room
        for first, second in combinations(self.offers, 2):
            clashes = np.zeros((len(self.rows[first]), len(self.rows[second])), bool)
            for one, poses in self.offers[first].poses.items():
                for other, others in self.offers[second].poses.items():
                    if (gap := room.clearance(table.pieces[one], table.pieces[other], table)) is not None:
                        clashes |= conflicts(poses.footprints, others.footprints, gap)
            clashes[0, 0] = False  # whether both may stay is for the checker to say
            for row in np.flatnonzero(clashes.any(axis=1)).tolist():
                self.model.add_at_most_one([self.rows[first][row], *self._among(second, clashes[row])])

    def _mend_errors(self) -> None:
        for demand in self.round.demands:
            moves = [~self.rows[key][0] for key in demand if key in self.rows]
            self.model.add_bool_or([self._unless(_LEFT_UNMENDED), *moves])

    def _meet_needs(self) -> None:
        """A need that is left unmet costs at least one more piece in the next round."""
        owner = {id: key for key, offer in self.offers.items() for id in offer.poses}
        poses = {id: self.offers[key].poses[id] for id, key in owner.items()}
        lifted = self.round.table.lifting(owner)
        for need in (need for rule in self.round.room.rules for need in rule.needs(poses, lifted)):
            unless = [~self.rows[owner[need.given[0]]][need.given[1]]] if need.given else []
            ways = [row for id, mask in need.any_of.items() for row in self._among(owner[id], mask)]
            self.model.add_bool_or([self._unless(2), *unless, *ways])
