"""The best move of a single piece, on what it stands on or onto something else, with all others left where they are.

This is best-first search. The rules about the piece itself give the places to try, the cheapest first. What hangs on
it, such as a marker on a container, is judged by the checker, and a place that misses by some distance rules out all
the places nearer to it than that.
"""

from collections import Counter
from collections.abc import Collection, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations

import numpy as np

from ...constraints.checking.moves import StackingRuleSet, find_destinations, other_angles
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Surface, Table, surfaces
from ...constraints.rules.base import Finding
from ...constraints.rules.heights import holds_up
from ...constraints.rules.rule_set import Candidates, RuleSet
from .context import FindingKey, MendContext, by_rule, key_of, rules_of_place, strictly

_MOST_TRIES, _BATCH = 48, 150
# A move that ends a warning may be this many inches longer.
_OLD_WARNING = 3.0
# A step off terrain, or onto it, counts as this many inches.
_STEP = 1.0
_MOST_SEATS, _MOST_HOSTS, _MOST_STEPS = 400, 24, 4


@dataclass(frozen=True, order=True)
class LoneMove:
    """The lesser is the better."""

    warnings_added: int
    needs_forgiving: bool
    cost: float
    table: Table = field(compare=False)

    @property
    def flawless(self) -> bool:
        return not (self.warnings_added or self.needs_forgiving)


def best_move_or_step(key: str, table: Table, context: MendContext, limit: float = np.inf) -> LoneMove | None:
    """Find the best move of a piece where it stands, on the ground, or on terrain nearby."""
    best = best_move(key, table, context, limit)
    for gap, stepped in steps_off_and_on(key, table.with_pieces([context.home(table.pieces[key])])):
        limit = min(limit, best.cost) if best and best.flawless else limit
        if gap + _step_cost(key, stepped, context) < limit and (move := best_move(key, stepped, context, limit)):
            best = min(best or move, move)
    return best


def _step_cost(key: str, table: Table, context: MendContext) -> float:
    return 0.0 if same_footing(table.pieces[key], context.homes[key], table) else _STEP


def best_move(
    key: str, table: Table, context: MendContext, limit: float = np.inf, rough: bool = False
) -> LoneMove | None:
    """Find the best move up to a cost of `limit` that mends every error of this piece, and makes none.

    The piece stays on what it stands on. A `rough` search asks the checker alone, for where the rules' proposals are
    stricter than the check.
    """
    search = _Search(key, table, context, limit)
    if not (best := search.move(() if rough else ("error",), strict=False, quiet=False)):
        return None
    warned = any(key in finding.pieces for finding in context.warnings(best.table))
    tries = [(("error", "warning"), True, True), (("error",), True, True)]
    tries += [(("error", "warning"), False, True), (("error",), True, False)]
    for number, (severities, strict, quiet) in enumerate([] if rough else tries):
        gain = (quiet and best.warnings_added) or (strict and best.needs_forgiving) or (warned and not number)
        if gain and (better := search.move(severities, strict, quiet)):
            best = min(best, better)
    return best


class _Search:
    def __init__(self, key: str, table: Table, context: MendContext, limit: float) -> None:
        self.key, self.table, self.context = key, table, context
        self.home, self.step = context.home(table.pieces[key]), _step_cost(key, table, context)
        self.limit = limit - self.step
        self.lifted = strictly(table.lifting([key]))
        self.rules = rules_of_place(table)
        self._excused: dict[bool, set[FindingKey]] = {}

    def move(self, severities: tuple[str, ...], strict: bool, quiet: bool) -> LoneMove | None:
        """Find the best move, with a turn only if there must be one. A `quiet` one adds no warning."""
        home, found = self.home, []
        for rule_set in self._rule_sets(severities):
            moves = [self._first(rule_set, home.angle, strict, quiet)]
            if not moves[0]:
                moves = [self._first(rule_set, a, strict, quiet) for a in other_angles(home, rule_set, self.lifted)]
            found += filter(None, moves)
        return min(found, default=None)

    def rated(self, table: Table, cost: float) -> LoneMove:
        warnings = self.context.warnings(table)
        cost += self.step + _OLD_WARNING * sum(self.key in finding.pieces for finding in warnings)
        added = (by_rule(warnings) - self._excused_warnings).total()
        return LoneMove(added, bool(self._fresh(table, strict=True)), round(cost, 6), table)

    @cached_property
    def _excused_warnings(self) -> Counter[str]:
        """Count the warnings that are not held against a move: the table's first, and those of other pieces' moves."""
        now = by_rule(self.context.warnings(self.table))
        if now <= self.context.warned:
            return self.context.warned
        return self.context.warned | (now & by_rule(self.context.warnings(self.table.lifting([self.key]))))

    def _rule_sets(self, severities: tuple[str, ...]) -> Iterator[RuleSet]:
        """Yield the rules to try. Where a set is shared out, the piece may take the slot left over, or the nearest."""
        if not severities:
            yield RuleSet([])
            return
        left_over, nearest = (table.plain_rules(*severities) for table in (self.table.lifting([self.key]), self.table))
        rule_sets = [StackingRuleSet(left_over), StackingRuleSet(nearest)]
        first, second = (rule_set.about(self.table.pieces[self.key], self.table) for rule_set in rule_sets)
        yield from rule_sets[: 1 if first == second else 2]

    def _first(self, rule_set: RuleSet, angle: float, strict: bool, quiet: bool) -> LoneMove | None:
        piece, context = self.table.pieces[self.key], self.context
        if context.budget.is_spent:
            return None
        places = find_destinations(self.home, angle, rule_set, self.lifted)
        context.count_work(len(places) / 100 + 10 * len(self.table.pieces))
        waiting = places[places.cost < self.limit]
        ready, tries = waiting[:0], 0
        while (len(ready) or len(waiting)) and tries < _MOST_TRIES and not context.budget.is_spent:
            if not len(ready):
                ready, waiting = self._legal(waiting[:_BATCH], rule_set), waiting[_BATCH:]
                continue
            tried = self.table.with_pieces([piece.posed(ready.first)])
            if not (faults := self._fresh(tried, strict) or (self._new_warnings(tried) if quiet else [])):
                return self.rated(tried, float(ready.cost[0]))
            tries += 1
            context.count_work(len(waiting) / 500)  # on a table of few pieces, sifting the places is most of the work
            forgiven = (self.lifted if strict else tried).tolerance.touching
            misses = [f.miss - forgiven for f in faults if f.is_length and f.miss and self._is_a_distance(f)]
            radius, spot = max(*misses, 1e-3) if misses else tries / 16, ready.first.at[0]
            ready, waiting = (p[np.hypot(*(p.first.at - spot).T) > radius] for p in (ready, waiting))
        return None

    def _is_a_distance(self, finding: Finding) -> bool:
        """Whether a finding's miss is how far to move. A gap in a line is not: a short move may close a long one."""
        piece = self.table.pieces[self.key]
        return bool(finding.movable) or not any(finding.rule.needs({self.key: piece.pose}, self.lifted))

    def _legal(self, places: Candidates, rule_set: RuleSet) -> Candidates:
        piece = self.table.pieces[self.key]
        self.context.count_work(3 * len(self.table.pieces))
        blocked = rule_set.blockers(piece, places.first, self.lifted)[1].any(axis=1)
        allowed = rule_set.allows(piece, places.first, self.lifted) & ~blocked
        # A line that an error is about must be reached; what else is needed is left to the checker.
        for rule in (rule for rule in rule_set.rules if rule.severity == "error"):
            for need in rule.needs({self.key: places.first}, self.lifted):
                if not need.given and self.key in need.any_of and rule.id not in dict(self._excused_faults()):
                    allowed &= need.any_of[self.key]
        return places[allowed]

    def _excused_faults(self, strict: bool = False) -> set[FindingKey]:
        if strict not in self._excused:
            table = strictly(self.table) if strict else self.table
            lasting = self.context.lasting(self.context.errors(table), self.key, table)
            self._excused[strict] = {key_of(finding) for finding in lasting}
        return self._excused[strict]

    def _fresh(self, table: Table, strict: bool) -> list[Finding]:
        """Return the errors of the first rule that has any, other than those that the piece has no part in."""
        excused, table = self._excused_faults(strict), strictly(table) if strict else table
        for rule in self.rules:
            if fresh := [f for f in self.context.findings([rule], table) if key_of(f) not in excused]:
                self.rules.sort(key=lambda other: other is not rule)  # it is the likeliest to fail again
                return fresh
        return []

    def _new_warnings(self, table: Table) -> list[Finding]:
        warnings = self.context.warnings(table)
        added = by_rule(warnings) - self._excused_warnings
        new = [finding for finding in warnings if finding.rule.id in added]
        return [finding for finding in new if self.key in finding.pieces] or new


def change_supports(table: Table, kept: Collection[str]) -> Table:
    """Make each change of support that leaves fewer errors in the list of pieces, and no new kind of them."""
    errors, tries = table.list_errors(), 0
    for key in dict.fromkeys(key for finding in errors for key in finding.pieces if key not in kept):
        for seated in _seats(table.pieces[key], table) if any(key in f.pieces for f in errors) else ():
            if (tries := tries + 1) > _MOST_SEATS:
                return table
            left = (tried := table.with_pieces([seated])).list_errors()
            if _size(left) < _size(errors) and {f.rule.id for f in left} <= {f.rule.id for f in errors}:
                table, errors = tried, left
                break
    return table


def steps_off_and_on(key: str, table: Table) -> Iterator[tuple[float, Table]]:
    """Yield the table with this piece on the ground, then on each of the nearest roofs, floors and walkways.

    Each comes with the least distance that the piece must move to stand there. None adds an error to the list of
    pieces. Terrain that is on the ground is put only on what it already lies wholly over.
    """
    piece, seats = table.pieces[key], []
    if piece.is_a("walkway") or piece.is_a("open"):
        return
    for gap, surface in _nearest_surfaces(piece, table)[:_MOST_STEPS]:
        if piece.supports or not piece.is_a("terrain") or surface.polygon.buffer(0.01).covers(piece.shape.polygon):
            seats.append((gap, _on(piece, [surface])))
    known = _size(table.list_errors()) if seats or piece.supports else 0
    for gap, seated in ((0.0, _on(piece, [])), *seats):
        tried = table.with_pieces([seated])
        if not same_footing(seated, piece, table) and _size(tried.list_errors()) <= known:
            yield gap, tried


def same_footing(first: Piece, second: Piece, table: Table) -> bool:
    """Whether two pieces stand on the same things, at one height."""
    return first.supports == second.supports and table.foot(first) == table.foot(second)


def _size(errors: list[Finding]) -> float:
    return sum(finding.miss or 1 for finding in errors)


def _on(piece: Piece, hosts: list[Surface]) -> Piece:
    level = next((host.level for host in hosts if host.level), None)
    return replace(piece, on_top_of=tuple(host.piece.id for host in hosts), inside=None, level=level)


def _nearest_surfaces(piece: Piece, table: Table) -> list[tuple[float, Surface]]:
    """List the surfaces that could carry it, each with its distance from the piece's middle, the nearest first."""
    others, middle = surfaces(table.lifting([piece.id])), piece.shape.core.centroid
    found = [(round(one.polygon.distance(middle), 6), one) for one in others if not holds_up(piece, one.piece, table)]
    return sorted(found, key=lambda pair: pair[0])


def _seats(piece: Piece, table: Table) -> Iterator[Piece]:
    """Yield the piece on the highest floor of what it is on, on the ground, then on the nearest terrain."""
    if not piece.at:
        return
    if piece.level:
        yield replace(piece, level=max(len(table.pieces[key].floors) for key in piece.on_top_of or [piece.id]) or None)
    if piece.is_a("walkway"):
        yield from _spans(piece, table)
        return
    yield _on(piece, [])
    terrain = [other for other in table.placed_as("terrain") if not other.is_a("open")]
    hosts = [other for other in terrain if other.id != piece.id and not holds_up(piece, other, table)]
    for host in sorted(hosts, key=lambda host: round(host.shape.core.distance(piece.shape.core), 6))[:_MOST_HOSTS]:
        yield replace(piece, on_top_of=(host.id,), inside=None, level=None)
        yield replace(piece, on_top_of=(), inside=host.id, level=None)


def _spans(walkway: Piece, table: Table) -> Iterator[Piece]:
    """Yield the walkway on each pair of surfaces of one height that it is long enough to join, the nearest first."""
    pairs = combinations(_nearest_surfaces(walkway, table)[:_MOST_HOSTS], 2)
    for (_, first), (_, second) in sorted(pairs, key=lambda pair: pair[0][0] + pair[1][0]):
        level = abs(first.height - second.height) <= table.tolerance.touching
        if level and first.polygon.distance(second.polygon) < walkway.form.extent.max():
            yield _on(walkway, [first, second])
