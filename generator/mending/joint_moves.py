"""CP-SAT picks the moves of several pieces at once: the most errors mended, the fewest pieces, the least distance."""

from collections import Counter
from itertools import combinations

import numpy as np
from ortools.sat.python import cp_model

from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ..solving.cpsat import solve
from ..solving.selection import Selection
from .candidates import Offer, Round
from .context import FindingKey, MendContext, key_of

# After a round that gains nothing, what blocks this many places of each piece at fault is set free too.
_WIDENINGS = (0, 4, 12, 32)
_MOST_ROUNDS = 40
_SOLVER_WORK, _WORK_PER_ROW = 0.15, 12
_LEFT_UNMENDED = 100


def move_together(table: Table, context: MendContext) -> Table:
    """Move pieces round by round, since one may put others in the wrong, and return the best table that was seen."""
    errors, tried = context.errors(table), Counter[FindingKey]()
    best, least, stalls = table, _badness(errors), 0
    for _ in range(_MOST_ROUNDS):
        if not errors or context.budget.is_spent or stalls == len(_WIDENINGS):
            break
        current = Round(table, context)
        tried.update(map(key_of, current.take_up(sorted(errors, key=lambda finding: tried[key_of(finding)]))))
        if not current.demands:
            break
        table = _Choice(current, current.offers(_WIDENINGS[stalls])).best()
        errors = context.errors(table)
        if _badness(errors) < least:
            best, least = table, _badness(errors)
        else:
            stalls += 1
    return best


def _badness(errors: list[Finding]) -> tuple[int, int]:
    return len(errors), sum(len(finding.pieces) for finding in errors)


class _Choice(Selection[str]):
    def __init__(self, current: Round, offers: dict[str, Offer]) -> None:
        super().__init__({key: len(offer.costs) for key, offer in offers.items()})
        self.round, self.offers = current, offers
        self.unmet: list[tuple[cp_model.IntVar, int]] = []

    def best(self) -> Table:
        table, context = self.round.table, self.round.context
        context.count_work(_WORK_PER_ROW * sum(map(len, self.rows.values())))
        self._forbid_clashes()
        self._mend_errors()
        self._meet_needs()
        moved = set(context.moved(table))
        pieces = sum(len(o.poses.keys() - moved) * (1 - self.rows[key][0]) for key, o in self.offers.items())
        fewest = pieces + sum(weight * unmet for unmet, weight in self.unmet)
        self.model.minimize(fewest)
        if not (solver := solve(self.model, _SOLVER_WORK).solution):
            return table
        self.model.add(fewest <= round(solver.objective_value))
        rows = [row for rows in self.rows.values() for row in rows]
        for row in rows:
            self.model.add_hint(row, solver.boolean_value(row))
        costs = np.concatenate([offer.costs for offer in self.offers.values()]).clip(0)
        self.model.minimize(cp_model.LinearExpr.weighted_sum(rows, np.ceil(costs * 16).astype(int).tolist()))
        solver = solve(self.model, _SOLVER_WORK).solution or solver
        for key, row in self.picked(solver).items():
            if row:
                table = table.with_pieces(table.pieces[id].posed(at, row) for id, at in self.offers[key].poses.items())
        return table

    def _unless(self, weight: int) -> cp_model.IntVar:
        self.unmet.append((self.model.new_bool_var(""), weight))
        return self.unmet[-1][0]

    def _forbid_clashes(self) -> None:
        for first, second in combinations(self.offers, 2):
            clashes = self.round.rule_set.clashes(self.offers[first].poses, self.offers[second].poses, self.round.table)
            clashes[0, 0] = False  # whether both may stay is for the checker to say
            self.forbid(first, second, clashes)

    def _mend_errors(self) -> None:
        for demand in self.round.demands:
            moves = [~self.rows[key][0] for key in demand if key in self.rows]
            self.model.add_bool_or([self._unless(_LEFT_UNMENDED), *moves])

    def _meet_needs(self) -> None:
        """Add the rules' needs. One that is left unmet costs at least one more piece in the next round."""
        owner = {id: key for key, offer in self.offers.items() for id in offer.poses}
        poses = {id: self.offers[key].poses[id] for id, key in owner.items()}
        lifted = self.round.table.lifting(owner)
        for need in (need for rule in self.round.rule_set.rules for need in rule.needs(poses, lifted)):
            self.require(need, owner, self._unless(2))
