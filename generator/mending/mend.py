"""Mending a table: the fewest pieces moved the least distance, over every way in which the table can be read.

Moves can close a gap. They cannot change how much terrain there is, so a share that is missed is left to the user,
whom the checker tells what to add or take away.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import Generic

import numpy as np

from ...constraints.checking.checker import best_reading, hangs_on_choices, readings, with_members_swapped
from ...constraints.checking.moves import NOT_AT_FAULT, at_nearest_mark, riders_of
from ...constraints.model.setup import Setup, SetupT
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.rules.coverage import LargestGap, WholeTable
from ...constraints.rules.rule_set import RuleSet
from ..placing.gap_filling import legal_among, movable_terrain, poses_filling
from .context import MOST_SUSPECTS, MendContext, by_rule, key_of, rules_of_place, strictly, suspects, to_blame
from .single_move import LoneMove, best_move, best_move_or_step, change_supports, same_footing, steps_off_and_on

_MOST_PIECES, _MOST_POSES = 16, 3  # that are tried for one move
_MOST_READINGS, _MOST_FAILURES, _MOST_ERRORS_TO_SWAP = 8, 3, 30


def mend_whole_table(setup: SetupT, keep_ids: Collection[str], tolerance: float | None) -> SetupT:
    """Mend a table as `_mend_table` does, and then move terrain into any gap that is too wide."""
    ids = [r.id for r in setup.table().scenario.rules if isinstance(r, WholeTable) and r.severity == "error"]
    if not ids:
        return _mend_table(setup, keep_ids, tolerance)
    # Where they are met, a mend that keeps them so is best.
    tries = [] if set(ids).intersection(_broken_rules(setup, tolerance)) else [_mend_table(setup, keep_ids, tolerance)]
    if not tries or _broken_rules(tries[0], tolerance):
        others = tuple(rule for rule in setup.scenario.rules if rule.id not in ids)
        without = setup.scenario.model_copy(update={"rules": others, "drop": (*setup.scenario.drop, *ids)})
        mended = replace(_mend_table(replace(setup, scenario=without), keep_ids, tolerance), scenario=setup.scenario)
        tries.append(_with_gaps_closed(mended, keep_ids, tolerance))
    return min([setup, *tries], key=lambda tried: len(_broken_rules(tried, tolerance)))


def _broken_rules(setup: Setup, tolerance: float | None) -> list[str]:
    return [finding.rule.id for finding in best_reading(setup, tolerance)[1] if finding.rule.severity == "error"]


def _with_gaps_closed(setup: SetupT, keep_ids: Collection[str], tolerance: float | None) -> SetupT:
    """Close each rule's gaps by the moves that help most, and then the shortest. If some stay open, nothing moves."""
    table = best_reading(setup, tolerance)[0]
    context = MendContext(table.pieces, frozenset(keep_ids))
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, LargestGap) and rule.severity == "error"):
        tried = table
        while rule.miss(tried) and (best := min(_moves(rule, tried, context), key=lambda move: move[:2], default=None)):
            tried = best[2]
        table = table if rule.miss(tried) else tried
    return replace(setup, pieces=tuple(table.pieces[piece.id] for piece in setup.pieces))


def _moves(rule: LargestGap, table: Table, context: MendContext) -> Iterator[tuple[float, float, Table]]:
    """Yield each nearby piece's best harmless move: what it leaves to close, its length, and the table after it."""
    now, faults, middle = rule.shortfall(table), context.faults(table, table), rule.gap(table)[0]
    rules = RuleSet(table.plain_rules("error", "warning"))
    pieces = [p for p in movable_terrain(table) if p.id not in context.kept and rule.pieces.matches(p, table)]
    for piece in sorted(pieces, key=lambda piece: float(np.linalg.norm(piece.pose.middles - middle)))[:_MOST_PIECES]:
        if context.budget.is_spent:
            return
        poses = poses_filling(piece, rule, [piece.angle], table, context.budget)
        for moved in islice(legal_among(piece, poses, rules, table, context.budget), _MOST_POSES):
            after = table.with_pieces([moved])
            if (left := rule.shortfall(after)) < now - 1e-3 and context.faults(after, after) <= faults:
                yield left, float(np.linalg.norm(moved.pose.middles - piece.pose.middles)), after
                break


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

    def rank(self) -> tuple[int, int, float]:
        return self.fewest_moves, len(self.errors), round(sum(finding.miss for finding in self.errors), 4)

    def is_worse_than(self, other: "_Reading") -> bool:
        """Whether it has every error of the other, and more, about further pieces."""
        own, others = ({key for finding in way.errors for key in finding.pieces} for way in (self, other))
        return own > others and set(map(key_of, self.errors)) > set(map(key_of, other.errors))


@dataclass(frozen=True, order=True)
class _Outcome(Generic[SetupT]):
    """A mended table, as the checker finds it. The lesser is the better."""

    errors: int
    moved: int
    warnings: int
    distance: float
    setup: SetupT = field(compare=False)


def _mend_table(setup: SetupT, keep_ids: Collection[str], tolerance: float | None) -> SetupT:
    """Mend a table. What no move mends within a bounded effort is left, and a legal table is returned itself."""
    table, findings = best_reading(setup, tolerance)
    if not any(finding.rule.severity == "error" for finding in findings):
        return setup
    table = change_supports(table, keep_ids)
    seated = [piece.id for piece in setup.pieces if piece != table.pieces[piece.id]]
    context = MendContext(table.pieces, frozenset(keep_ids))
    context.warned = by_rule(context.warnings(table))
    ways = sorted(_readings(table, setup, context), key=_Reading.rank)
    if any(not way.errors and way.table.groups == table.groups for way in ways):
        return _outcome(table, setup, tolerance).setup
    with context.budget.limit(0.4 * context.budget.left, interrupts=False):
        lone_moves = sorted(_lone_moves(ways, context, seated))
    for move in lone_moves:
        if not context.errors(_with_fresh_groups(move.table, setup)):
            return _outcome(_round_to_marks(move.table, context), setup, tolerance).setup
    errors, failures = sum(finding.rule.severity == "error" for finding in findings), 0
    best = _Outcome(errors, 0, len(findings) - errors, 0.0, setup)
    least = None  # the fewest pieces that are known to be enough
    mendable: list[_Reading] = []
    # Other members for a group are a long shot, so the table as it is grouped has its turn first.
    ways.insert(0, ways.pop(next(n for n, way in enumerate(ways) if way.table.groups == table.groups)))
    for way in ways[:_MOST_READINGS]:
        is_mended = least and (way.fewest_moves > least or context.has_tried_enough)
        if is_mended or context.budget.is_spent or failures == _MOST_FAILURES:
            break
        if any(map(way.is_worse_than, mendable)):
            continue
        left, outcome = min(_mend_starts(way, setup, context, tolerance))
        best = min(best, outcome)
        if left:
            failures += 1
        else:
            least = min(least or outcome.moved, outcome.moved)
            mendable.append(way)
    return best.setup


def _mend_starts(
    way: _Reading, setup: SetupT, context: MendContext, tolerance: float | None
) -> Iterator[tuple[int, _Outcome[SetupT]]]:
    """Mend each start until one is nearly as good as can be. Each comes with the errors left under this reading."""
    for start in _starts(way, context):
        mended = _round_to_marks(_mend_reading(start, context), context)
        left = len(context.errors(_with_fresh_groups(mended, setup)))
        yield left, _outcome(mended, setup, tolerance)
        if not left and (len(context.moved(mended)) <= way.fewest_moves + 1 or context.has_tried_enough):
            return


def _with_fresh_groups(table: Table, setup: Setup) -> Table:
    return replace(table, groups=replace(setup, pieces=tuple(table.pieces.values())).table().groups)


def _readings(table: Table, setup: Setup, context: MendContext) -> Iterator[_Reading]:
    """List every choice as the table stands; and the best of those with other members in its groups."""
    rules = rules_of_place(table)
    settled = context.findings((rule for rule in rules if not hangs_on_choices(rule, table)), table)
    chosen = [rule for rule in rules if hangs_on_choices(rule, table)]
    ways = [_Reading(other, settled + context.findings(chosen, other)) for other in readings(table, setup)]
    yield from ways
    for way in sorted(ways, key=lambda way: len(way.errors))[:2]:
        if len(way.errors) <= min(_MOST_ERRORS_TO_SWAP, *(len(other.errors) + 1 for other in ways)):
            swapped = with_members_swapped(way.table, way.errors)
            yield from (_Reading(other, context.errors(other)) for other in swapped if not context.budget.is_spent)


def _outcome(table: Table, setup: SetupT, tolerance: float | None) -> _Outcome[SetupT]:
    pieces = tuple(table.pieces.values())
    moves = [(old, new) for old, new in zip(setup.pieces, pieces, strict=True) if old != new]
    mended = replace(setup, pieces=pieces) if moves else setup
    judged, findings = best_reading(mended, tolerance)
    errors = sum(finding.rule.severity == "error" for finding in findings)
    # The file's hints follow the pieces.
    hints = {name: judged.choices[name].word if name in judged.choices else v for name, v in setup.choices.items()}
    mended = replace(mended, choices=hints) if moves else setup
    distance = sum(float(np.linalg.norm(new.pose.middles - old.pose.middles)) for old, new in moves)
    return _Outcome(errors, len(moves), len(findings) - errors, round(distance, 4), mended)


def _lone_moves(ways: list[_Reading], context: MendContext, seated: list[str]) -> Iterator[LoneMove]:
    """Yield the single moves that mend every error. If pieces were `seated` elsewhere, only those are tried."""
    limit = np.inf
    for way in ways:
        keys = [key for key in suspects(way.errors, way.table, context) if key in seated or not seated]
        for finding in way.errors:
            keys = to_blame(finding, keys, way.table, context)
        for key in keys:
            if context.budget.is_spent or context.lasting(way.errors, key, way.table):
                continue
            at_fault = [key in finding.movable for finding in way.errors]
            reluctance = 0.0 if any(at_fault) else NOT_AT_FAULT
            move = best_move_or_step(key, way.table, context, limit - reluctance)
            # A place that is legal only by what is forgiven is still better than moving a second piece.
            if not move and limit == np.inf and any(at_fault):
                move = best_move(key, way.table, context, rough=True)
            if move:
                yield (move := replace(move, cost=move.cost + reluctance))
                limit = min(limit, move.cost) if move.flawless else limit


def _starts(way: _Reading, context: MendContext) -> list[Table]:
    """List the tables to mend: with the raised pieces at fault stepped down or across where that helps, and as it is.

    The solver changes no piece's footing, so that is settled first.
    """
    table = way.table
    named = dict.fromkeys(key for finding in way.errors for key in finding.movable if key not in context.kept)
    with context.budget.limit(0.15 * context.budget.left, interrupts=False):
        for key in [key for key in named if table.pieces[key].supports][:MOST_SUSPECTS]:
            piece, move = table.pieces[key], best_move_or_step(key, table, context)
            if move and not same_footing(move.table.pieces[key], piece, table):
                table = move.table
            elif not move and (step := next(steps_off_and_on(key, table), None)):
                table = step[1] if not step[1].pieces[key].supports else table
    return [way.table] if table is way.table else [table, way.table]


def _mend_reading(table: Table, context: MendContext) -> Table:
    from .joint_moves import move_together  # here, so that one piece is mended without loading the solver

    table = move_together(table, context)
    for key in suspects(errors := context.errors(table), table, context):
        if not any(key in finding.pieces for finding in errors):
            continue
        if move := best_move_or_step(key, table, context) or best_move(key, table, context, rough=True):
            table, errors = move.table, context.errors(move.table)
    return _put_back(table, context)


def _round_to_marks(table: Table, context: MendContext) -> Table:
    """Round each move to marks of a tape where that needs no forgiving. The search keeps outlines a hair apart."""
    for key in context.moved(table)[:MOST_SUSPECTS]:
        piece, home = table.pieces[key], context.homes[key]
        if piece.angle == home.angle and (rounded := at_nearest_mark(piece, home, table)) != piece:
            tried = table.with_pieces([rounded])
            if context.faults(strictly(tried), tried) <= context.faults(strictly(table), table):
                table = tried
    return table


def _put_back(table: Table, context: MendContext) -> Table:
    """Put back each piece that made way early on and need not have, unless it would have to be forgiven."""
    faults, rules = context.faults(table), table.plain_rules("error")
    known = context.faults(strictly(table.with_pieces(context.homes.values()))) | context.faults(strictly(table))
    for key in context.moved(table)[:MOST_SUSPECTS]:
        if context.budget.is_spent:
            break
        for keys in dict.fromkeys([(key,), (key, *riders_of(table.pieces[key], table, rules))]):
            tried = table.with_pieces(context.homes[other] for other in keys)
            if faults >= (left := context.faults(tried)) and known >= context.faults(strictly(tried)):
                table, faults = tried, left
                break
    return table
