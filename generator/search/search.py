"""From a request to a legal setup: attempts, each judged by the checker, until one plays well enough.

This is random restart. Later attempts use less terrain, and the last ones pack the pieces tightly.
"""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from math import inf, log
from typing import Any

from ...constraints.checking.checker import best_reading
from ...constraints.errors import Change, IllegalTable, NoTableFound, Refusal
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.registry import team_findings
from ...constraints.report import TableMetrics
from ...constraints.rules.rule_set import RuleSet
from ...constraints.words import listed, role_title, with_article
from ..mending.changes import with_changes
from ..placing.budget import Budget
from ..placing.sampling import spots_for
from ..placing.scores import cramps_tokens
from ..placing.together import Stuck
from ..proofs.schedule import ProofSchedule, advise
from ..request.choices import readings, recorded_choices
from ..request.table_request import Request
from .attempt import Attempt
from .piece_list import PieceList, finished_pieces, list_pieces, with_teams
from .shares import meet_whole_table_rules
from .symmetry import symmetry_notes

# How much further terrain each attempt uses. The first few keep to one reading of the players' choices.
_THINNING = (1.0, 1.0, 1.0, 1.0, 1.0, 0.7, 0.4, 0.0)
_SAME_CHOICES = 3
_TIGHT_ATTEMPTS, _TIGHT_WORK = 4, 1.0
_FURTHER_ATTEMPTS = 4  # for each step of effort, where the ground misses a limit
_GROUPED_ATTEMPTS = 3  # after so many that find nothing, room is too short for streets and groups
_SIGHT_SLACK = 0.02
_USUAL_OPEN_SHARE = 0.2  # of a table at normal density
# Counted work: for a refusal with its advice, for the search within that, and for plain attempts within the search.
_ALL_WORK, _SEARCH_WORK, _PLAIN_WORK = 17.0, 12.0, 4.0
_WORK_BEFORE_BOUNDS = 1.0
_USUAL_RULES = 35  # with more than these, each step of an attempt takes longer in proportion
_MOST_WEIGHED = 64  # readings that are held against kept pieces
_MOST_COMPARED = 8  # readings, for the room that they leave to tokens
_MOST_NAMED = 6


def generate_with_advice(request_with: Callable[[Mapping[str, Any]], Request]) -> Setup:
    """Search for a table. A refusal comes with changes that have been tried, where some are found.

    `request_with` makes the request, with some of its options changed.
    """
    request, budget = request_with({}), Budget()
    try:
        return generate_setup(request, budget=budget)
    except Refusal as refusal:
        if not (refusal.advice or refusal.changes):
            left, scale = _ALL_WORK * _scale(request) - budget.used, _scale(request)
            advise(refusal, request, lambda changes: _comes_easily(request_with(changes), budget), budget, left, scale)
        raise


def generate_setup(request: Request, patience: float = 1.0, budget: Budget | None = None) -> Setup:
    """Search for a table, or raise a `Refusal` with no other request tried. `patience` scales the work allowed."""
    search = _Search(request, patience, budget or Budget())
    for number, (table, thinning, tight_work) in enumerate(_schedule(search.ways)):
        if search.found and (thinning < 1 or len(search.found) > _FURTHER_ATTEMPTS * request.given.effort):
            break
        if search.found:
            search.attempt(number, table, thinning, tight_work, inf)
        else:
            search.look_for_proof(number, search.budget.used)
            left = _SEARCH_WORK * patience * _scale(request) - search.budget.used
            may_go_on = tight_work or search.budget.used <= _PLAIN_WORK * patience * _scale(request)
            if not number or (left > 0 and may_go_on):
                search.attempt(number, table, thinning, tight_work, left)
        if search.found and not any(search.found[-1][0]):
            break
    if not search.found:
        raise search.giving_up()
    setup, terrain = min(search.found)[2], [piece for piece in request.kept if piece.is_a("terrain")]
    return with_changes(setup, request.given.source, terrain) if terrain else setup


def _scale(request: Request) -> int:
    """Return how many times the usual work each attempt takes, at the effort asked for."""
    return max(request.given.effort, 1)


def _comes_easily(request: Request, budget: Budget) -> bool:
    """Whether one of the first attempts gives a table, as it then will when the request is made in earnest."""
    search = _Search(request, patience=0.0, budget=budget)
    for number, (table, thinning, _) in enumerate(islice(_schedule(search.ways), 2)):
        search.attempt(number, table, thinning, 0.0, inf)
        if search.found:
            return True
    return False


def _schedule(ways: list[Table]) -> Iterator[tuple[Table, float, float]]:
    for number, thinning in enumerate(_THINNING):
        yield ways[max(number - _SAME_CHOICES + 1, 0) % len(ways)], thinning, 0.0
    for number in range(_TIGHT_ATTEMPTS):
        yield ways[number % len(ways)], 0.0, _TIGHT_WORK


@dataclass(frozen=True)
class Failure:
    text: str
    rules: tuple[str, ...] = ()
    is_stuck: bool = True
    change: Change | None = None  # one that would cure it

    def reason(self, table: Table) -> str:
        """Say why the search gave up, with its rules as they read on this table."""
        rules = [rule for rule in table.scenario.rules if rule.id in self.rules[:_MOST_NAMED]]
        first = f"No legal table was found for {table.scenario.name}, though there may be one. Most often, {self.text}"
        lines = [first, *(f"  {rule.id}: {rule.sentence(table)}" for rule in rules)]
        if ids := listed(rule.id for rule in rules if rule.severity == "warning"):
            lines.append(f"generate insists on {ids}, where check only warns, so a table laid by hand may be legal.")
        return "\n".join(lines)


class _Search:
    """One request's search. `found` holds each legal table after its shortcomings and the number of its attempt."""

    def __init__(self, request: Request, patience: float, budget: Budget) -> None:
        self.budget = budget
        self._request, self._blank, self._patience = request, request.blank_setup(), patience
        teams = with_teams(request, self._blank.table())
        _require_legal_teams(request, teams)
        self._all_ways = readings(request, teams)
        self._proofs = ProofSchedule(request, self._all_ways, patience, budget)
        self.ways = self._viable(self._all_ways)
        self.found: list[tuple[tuple[float, ...], int, Setup]] = []
        self._failures = Counter[Failure]()
        self._amount = _amount_for(request, _USUAL_OPEN_SHARE)

    def _viable(self, ways: list[Table]) -> list[Table]:
        """Keep the readings that suit the kept pieces best, and put first one that leaves the tokens room."""
        request = self._request
        ways = ways[:_MOST_WEIGHED] if request.kept else ways
        weighed = ways if request.kept else ways[:1]
        piece_lists = [list_pieces(request, way, request.dice("attempt", 0)) for way in weighed]
        self._proofs.by_lists(piece_lists)
        misfits = [_misfits(trial) for trial in piece_lists] if request.kept else [0] * len(ways)
        ways = [way for way, count in zip(ways, misfits, strict=True) if count == min(misfits)]
        listed_table = piece_lists[0].table

        def is_cramped(way: Table) -> bool:
            return cramps_tokens(replace(listed_table, board=way.board, choices=way.choices), request.dice("room"))

        roomy = (n for n, way in enumerate(ways[:_MOST_COMPARED]) if len(ways) == 1 or not is_cramped(way))
        first = next(roomy, 0)
        return ways[first:] + ways[:first]

    def look_for_proof(self, failures: int, work_done: float) -> None:
        """Seek a proof, and raise `Impossible` on one. Bounds follow the first attempts, and the solver a tight one."""
        if failures >= _SAME_CHOICES or work_done > _WORK_BEFORE_BOUNDS:
            self._proofs.by_bounds()
        if failures > len(_THINNING) and work_done < _SEARCH_WORK * self._patience * _scale(self._request):
            self._proofs.by_solver()

    def attempt(self, number: int, way: Table, thinning: float, tight_work: float, work: float) -> None:
        piece_list = list_pieces(self._request, way, self._request.dice("attempt", number))
        in_groups = number < _GROUPED_ATTEMPTS or bool(self.found)
        attempt = Attempt(piece_list, thinning * self._amount, tight_work, self.budget, in_groups)
        table = None
        try:
            with self.budget.limit(work, rate=max(len(way.scenario.rules) / _USUAL_RULES, 1.0)):
                table = attempt.run()
        except Stuck as stuck:
            self._failures[_no_room_for(stuck, attempt)] += 1
            return
        # Where the work ran out in bettering a finished draft, the draft will do.
        if table is None and all(piece.at or not piece.deployed for piece in attempt.table.pieces.values()):
            table = attempt.table
        table = table and meet_whole_table_rules(table, piece_list)
        if failure := self._judge(number, attempt, table) if table else _out_of_work(attempt):
            self._failures[failure] += 1

    def _judge(self, number: int, attempt: Attempt, table: Table) -> Failure | None:
        """Put a table through the checker, as the numbers that will be written, and keep it if it is legal."""
        setup = _setup(self._blank, attempt, table)
        checked, findings = best_reading(setup, 0.0)
        kept = self._request.kept
        if faults := [f for f in findings if f.rule.severity == "error" or (not f.rule.decided_by_list and not kept)]:
            self.budget.spend(2e-5 * len(self._all_ways) * len(table.scenario.rules) * len(table.pieces))
            return Failure(f"this was still wrong: {faults[0].text}", (faults[0].rule.id,))
        warnings = sum(not finding.rule.decided_by_list for finding in findings)
        metrics = TableMetrics(checked)
        if miss := _sight_miss(metrics, self._request):
            setup = replace(setup, notes=(*setup.notes, _sight_note(metrics, self._request, miss)))
            self._amount *= _amount_for(self._request, metrics.sight.open_share or 0.0)
        self.found.append(((warnings, *_shortcomings(metrics, attempt, bool(self.found))), number, setup))
        return None

    def giving_up(self) -> NoTableFound:
        # Running out of work says least, so it is the cause only where there is no other.
        failure = max(self._failures, key=lambda failure: (failure.is_stuck, self._failures[failure]))
        return NoTableFound(failure.reason(self.ways[0]), failure.rules, changes=filter(None, [failure.change]))


def _require_legal_teams(request: Request, table: Table) -> None:
    findings = team_findings(table, request.lineup.teams, request.eb)
    if faults := [f"{f.text} {f.rule.advice or f.advice}".strip() for f in findings if f.rule.severity == "error"]:
        teams = listed(f"{team.name} as {role_title(role)}" for role, team in request.lineup.teams.items())
        raise IllegalTable("\n".join([*faults, f"No table was made for {teams}. Mend the team files."]))


def _misfits(trial: PieceList) -> int:
    """Count the faults among the kept pieces and the water, which the reading alone has placed."""
    kept = {piece.id for piece in trial.request.kept if piece.at}
    table = trial.table.lifting(p.id for p in trial.table.placed() if p.id not in kept and not p.is_a("open"))
    rules = table.plain_rules("error", "warning")
    return sum(bool(finding.pieces) for rule in rules for finding in rule.violations(table) if not rule.decided_by_list)


def _setup(blank: Setup, attempt: Attempt, table: Table) -> Setup:
    request = attempt.request
    pieces = finished_pieces(table, attempt.piece_list)
    renamed = replace(replace(blank, pieces=pieces).table(), board=table.board, choices=table.choices)
    choices, secrets = recorded_choices(request, renamed)
    notes = attempt.piece_list.stock.notes(table) + attempt.notes
    notes += symmetry_notes(table, request.kept) if request.given.symmetric else []
    streets = request.streets or (() if attempt.plan.is_built_on(table) else attempt.plan.drawn(table))
    return replace(blank, pieces=pieces, choices=choices, secrets=secrets, notes=tuple(notes), streets=streets)


def _shortcomings(metrics: TableMetrics, attempt: Attempt, is_further: bool) -> tuple[float, ...]:
    """Rank a table by what another attempt could better, the gravest first. All zero is good enough."""
    request, stock, aims, table = attempt.request, attempt.piece_list.stock, attempt.request.game.ground, metrics.table
    if not request.given.effort:
        return ()  # the first legal table is taken
    left_out = 0 if request.keeps_all_terrain else len(stock.owed(stock.allowed(table)))
    if not attempt.has_free_terrain:
        return len(metrics.unreachable), left_out
    passage, detour = metrics.routes.passage, metrics.routes.detour
    walks = metrics.routes.zone_walks.values()
    is_usual = table.board.area <= request.game.board[0] * request.game.board[1] and request.given.sight is None
    farthest = metrics.farthest[0] if is_usual and metrics.farthest else 0.0
    in_view = (metrics.sight.zone_to_zone or 0.0) if is_usual and passage is not None else 0.0
    return (
        len(metrics.unreachable),
        left_out,
        0.0 if passage is None or detour is None else max(aims.passage - passage, 0) + max(detour - aims.detour, 0),
        max(max(walks, default=0) - min(walks, default=0) - aims.walk_difference, 0),
        abs(_sight_miss(metrics, request)),
        # A slight miss is no matter. A wide one at the first attempt means too little terrain, which none will mend.
        farthest if 1 < farthest - aims.farthest < (inf if is_further or stock.for_the_ground(table) else 5) else 0.0,
        in_view if 4 * aims.zone_to_zone < in_view < (inf if is_further else 20 * aims.zone_to_zone) else 0.0,
    )


def _sight_miss(metrics: TableMetrics, request: Request) -> float:
    """Measure how much more open the table is than was asked for. A slight miss counts as none."""
    if request.given.sight is None or metrics.sight.open_share is None:
        return 0.0
    miss = metrics.sight.open_share - request.given.sight / 100
    return miss if abs(miss) > _SIGHT_SLACK else 0.0


def _sight_note(metrics: TableMetrics, request: Request, miss: float) -> str:
    cause = "more or taller terrain would close it" if miss > 0 else "the terrain that must be used hides more"
    return f"The open share is {metrics.sight.open_share:.0%}, not the {request.given.sight}% asked for: {cause}."


def _amount_for(request: Request, open_share: float) -> float:
    """Scale the terrain that gave this open share to the one asked for. Each piece cuts a like share of the rest."""
    if request.given.sight is None:
        return 1.0
    return min(log(request.given.sight / 100) / log(min(max(open_share, 0.01), 0.99)), 2.0) ** 1.2


def _out_of_work(attempt: Attempt) -> Failure:
    """Say what the work ran out on. Terrain is placed first, so it was that if any of it still waits."""
    table = attempt.table
    waiting = [piece for piece in table.pieces.values() if piece.deployed and not piece.at]
    terrain = [piece for piece in waiting if piece.is_a("terrain")]
    rules = [r for r in table.scenario.rules if r not in table.game.rules and not r.decided_by_list]
    ids = tuple(rule.id for rule in rules if any(rule.binds(piece, table) for piece in terrain or waiting))
    what = "the terrain" if terrain else "the models and tokens"
    return Failure(f"the effort allowed ran out while placing {what}.", ids, is_stuck=False)


def _no_room_for(stuck: Stuck, attempt: Attempt) -> Failure:
    piece, table = stuck.piece, attempt.table.with_pieces([stuck.piece])
    common, rule_set = {rule.id for rule in table.game.rules}, RuleSet(table.plain_rules("error", "warning"))
    rules = [rule for rule in rule_set.about(piece, table) if rule.id not in common and not rule.decided_by_list]
    # A rule such as "tokens keep away from models" binds the model no less.
    spacing = [rule for rule in rule_set.rules if rule.spaces_pieces and rule.id not in common]
    rules += [rule for rule in spacing if any(rule.clearance(piece, other, table) for other in table.pieces.values())]
    ids = tuple(dict.fromkeys(rule.id for rule in rules))
    named = [*ids[:_MOST_NAMED], "others"] if len(ids) > _MOST_NAMED else ids
    under = f" under the rule{'s' if len(ids) > 1 else ''} {listed(named)}" if ids else ""
    noun = f"{piece.side} model" if piece.kind == "model" else piece.kind
    text = f"there was no room for {with_article(noun)}{under}."
    if (spots := spots_for(piece, table, rule_set)) is not None and len(spots := rule_set.allowed(piece, spots, table)):
        others, blocked = rule_set.blockers(piece, spots, table)
        kept = {old.id for old in attempt.request.kept}
        in_way = [o.id for o, blocks in zip(others, blocked[blocked.sum(axis=1).argmin()], strict=True) if blocks]
        if in_way and kept.issuperset(in_way):
            text += f" Its spot is taken by {listed(in_way)}."
            change = Change("clearing its spot with", {"keep": f"terrain,-{',-'.join(in_way)}"})
            return Failure(text, ids, change=change)
    return Failure(text, ids)
