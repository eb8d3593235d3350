"""Mending a table: the fewest pieces moved the least distance, over every way in which the table can be read."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from typing import Generic

import numpy as np

from ...constraints.checking.checker import best_reading, hangs_on_choices, readings
from ...constraints.checking.destinations import NOT_AT_FAULT
from ...constraints.checking.group_readings import with_members_swapped
from ...constraints.checking.suggested_moves import riders_of
from ...constraints.model.setup import Setup, SetupT
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from .context import Fault, Job, fault_of, rules_of_place, strictly
from .single_move import OLD_WARNING, LoneMove, as_it_stands, best_move
from .supports import reseated
from .suspects import MOST_SUSPECTS, is_between_two, suspects, to_blame

_MOST_READINGS, _MOST_FAILURES, _MOST_ERRORS_TO_SWAP = 8, 3, 30


@dataclass(frozen=True)
class _Reading:
    """The table under one set of choices, and one idea of which pieces are meant by its groups."""

    table: Table
    errors: list[Finding]

    @property
    def fewest_moves(self) -> int:
        """A guess: errors that name no piece in common mostly take a move each."""
        named, count = set[str](), 0
        for finding in self.errors:
            if named.isdisjoint(finding.pieces):
                count += 1
                named.update(finding.pieces)
        return count


@dataclass(frozen=True, order=True)
class _Outcome(Generic[SetupT]):
    """As the checker finds it. The lesser is the better."""

    errors: int
    moved: int
    warnings: int
    distance: float
    setup: SetupT = field(compare=False)


def mend_table(setup: SetupT, keep_ids: Collection[str] = (), tolerance: float | None = None) -> SetupT:
    """What moving cannot mend, or not within a bounded effort, is left as it is. A legal table is returned itself."""
    table, findings = best_reading(setup, tolerance)
    if not any(finding.rule.severity == "error" for finding in findings):
        return setup
    table = reseated(table, keep_ids)
    seated = [piece.id for piece in setup.pieces if piece != table.pieces[piece.id]]
    job = Job(table.pieces, frozenset(keep_ids))
    job.warned = Counter(finding.rule.id for finding in job.warnings(table))
    ways = sorted(_readings(table, setup, job), key=lambda way: (way.fewest_moves, len(way.errors), _miss(way.errors)))
    if any(not way.errors and way.table.groups == table.groups for way in ways):
        return _outcome(table, setup, tolerance).setup
    with job.budget.limit(0.4 * job.budget.left, interrupts=False):
        lone_moves = sorted(_lone_moves(ways, job, seated))
    for move in lone_moves:
        if not job.errors(_regrouped(move.table, setup)):
            return _outcome(move.table, setup, tolerance).setup
    errors, failures = sum(finding.rule.severity == "error" for finding in findings), 0
    best = _Outcome(errors, 0, len(findings) - errors, 0.0, setup)
    least = None  # the fewest pieces that are known to be enough
    for way in ways[:_MOST_READINGS]:
        if job.budget.is_spent or failures == _MOST_FAILURES or (least and way.fewest_moves > least):
            break
        mended = _mended(way, job)
        best = min(best, outcome := _outcome(mended, setup, tolerance))
        if not job.errors(_regrouped(mended, setup)):
            least = min(least or outcome.moved, outcome.moved)
        else:
            failures += 1
    return best.setup


def _miss(errors: list[Finding]) -> float:
    return round(sum(finding.miss for finding in errors), 4)


def _regrouped(table: Table, setup: Setup) -> Table:
    return replace(table, groups=replace(setup, pieces=tuple(table.pieces.values())).table().groups)


def _readings(table: Table, setup: Setup, job: Job) -> Iterator[_Reading]:
    """Every choice as the table stands; and the best of those with other members in its groups."""
    rules = rules_of_place(table, "error")
    settled = job.findings((rule for rule in rules if not hangs_on_choices(rule, table)), table)
    chosen = [rule for rule in rules if hangs_on_choices(rule, table)]
    ways = [_Reading(other, settled + job.findings(chosen, other)) for other in readings(table, setup)]
    yield from ways
    for way in sorted(ways, key=lambda way: len(way.errors))[:2]:
        if len(way.errors) <= min(_MOST_ERRORS_TO_SWAP, *(len(other.errors) + 1 for other in ways)):
            swapped = with_members_swapped(way.table, way.errors)
            yield from (_Reading(other, job.errors(other)) for other in swapped if not job.budget.is_spent)


def _outcome(table: Table, setup: SetupT, tolerance: float | None) -> _Outcome[SetupT]:
    pieces = tuple(table.pieces.values())
    moves = [(old, new) for old, new in zip(setup.pieces, pieces, strict=True) if old != new]
    mended = replace(setup, pieces=pieces) if moves else setup
    judged, findings = best_reading(mended, tolerance)
    errors = sum(finding.rule.severity == "error" for finding in findings)
    # The file's hints follow the pieces.
    hints = {name: judged.choices[name].word if name in judged.choices else v for name, v in setup.choices.items()}
    distance = sum(float(np.linalg.norm(new.pose.middles - old.pose.middles)) for old, new in moves)
    mended = replace(mended, choices=hints) if moves else setup
    return _Outcome(errors, len(moves), len(findings) - errors, round(distance, 4), mended)


def _lone_moves(ways: list[_Reading], job: Job, seated: list[str]) -> Iterator[LoneMove]:
    """Those that mend every error by themselves. If pieces were `seated` elsewhere, any other would be one more."""
    limit = np.inf
    for way in ways:
        keys = [key for key in suspects(way.errors, way.table, job) if key in seated or not seated]
        for finding in way.errors:
            keys = to_blame(finding, keys, way.table, job)
        for key in keys:
            if job.budget.is_spent or job.lasting(way.errors, key, way.table):
                continue
            at_fault = [key in finding.movable for finding in way.errors]
            reluctance = 0.0 if any(at_fault) else NOT_AT_FAULT
            move = best_move(key, way.table, job, limit - reluctance)
            # A place that is legal only by what is forgiven is still better than moving a second piece.
            if not move and limit == np.inf and any(at_fault):
                move = best_move(key, way.table, job, rough=True)
            if move:
                yield (move := replace(move, cost=move.cost + reluctance))
                limit = min(limit, move.cost) if move.flawless else limit


def _mended(way: _Reading, job: Job) -> Table:
    from .joint_moves import moved_together  # here, so that one piece is mended without loading the solver

    with job.budget.limit(0.25 * job.budget.left, interrupts=False):
        table = _hosts_moved(way.table, job)
    table = moved_together(table, job)
    for key in suspects(errors := job.errors(table), table, job):
        if any(key in f.pieces for f in errors) and (move := best_move(key, table, job, rough=True)):
            table, errors = move.table, job.errors(move.table)
    return _shortened(_put_back(table, job), job)


def _hosts_moved(table: Table, job: Job) -> Table:
    """One move for several, where a piece has left those that hang on it; and the errors that name nothing to move."""
    errors, parts = job.errors(table), defaultdict[str, list[Finding]](list)
    keys = suspects(errors, table, job)
    for finding in errors[:MOST_SUSPECTS]:
        for key in to_blame(finding, keys, table, job):
            parts[key].append(finding)
    for key in sorted(parts, key=lambda key: -len(parts[key])):
        faults = set(map(fault_of, errors))
        own = [finding for finding in parts[key] if fault_of(finding) in faults]
        indirect = [finding for finding in own if key not in finding.movable and not is_between_two(finding, table)]
        if job.budget.is_spent or not indirect or (len(own) == 1 and not set(own[0].movable) <= set(job.kept)):
            continue
        eased = len(errors) - len(job.lasting(errors, key, table))
        if eased >= min(len(own), 2) and (move := best_move(key, table, job)):
            table, errors = move.table, job.errors(move.table)
    return table


def _put_back(table: Table, job: Job) -> Table:
    """A piece that made way early on may not have needed to in the end. It stays if it would have to be forgiven."""

    def faults_of(tried: Table) -> set[Fault]:
        return set(map(fault_of, job.errors(tried)))

    faults, rules = faults_of(table), table.plain_rules("error")
    known = faults_of(strictly(table.with_pieces(job.homes.values()))) | faults_of(strictly(table))
    for key in job.moved(table)[:MOST_SUSPECTS]:
        for keys in dict.fromkeys([(key,), (key, *riders_of(table.pieces[key], table, rules))]):
            tried = table.with_pieces(job.homes[other] for other in keys)
            if not job.budget.is_spent and faults >= (left := faults_of(tried)) and known >= faults_of(strictly(tried)):
                table, faults = tried, left
                break
    return table


def _shortened(table: Table, job: Job) -> Table:
    """The solver chose among a few places for each piece. Each now takes the best that the others leave it."""
    rules = table.plain_rules("error")
    riding = {key: riders_of(table.pieces[key], table, rules) for key in job.moved(table)[:MOST_SUSPECTS]}
    parties = {key for host, riders in riding.items() if riders for key in (host, *riders)}
    for key in (key for key in riding if key not in parties and not job.budget.is_spent):
        now = as_it_stands(key, table, job)
        if move := best_move(key, table, job, now.cost + OLD_WARNING if now.flawless else np.inf):
            table = min(now, move).table
    return table
