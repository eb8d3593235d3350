"""What a search asks for as it goes on failing: proofs, each tried once, and then changes that do give a table."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice
from typing import TYPE_CHECKING, Any

from ...constraints.errors import BattlespaceError, Change, IllegalTable, Impossible, NoTableFound, Refusal
from ...constraints.limits import LARGEST_BOARD
from ...constraints.model.pieces import LEADER, Piece
from ...constraints.model.places import selectors_used
from ...constraints.model.setup import quoted
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.rules.coverage import LargestGap, Margin, TableShare, WholeTable, ground_form
from ...geometry.lengths import in_unit
from ...scenarios.kit_file import NO_KIT
from ..placing.budget import Budget, Depth
from ..request.table_request import Request
from ..search.piece_list import PieceList

if TYPE_CHECKING:
    from .prover import Prover

_BOUNDS_WORK, _PROBES_WORK, _SOLVER_WORK, _SHRINKING_WORK = 1.5, 0.75, 3.0, 2.0
_TRIAL = 1.5  # work for one try, beyond which it is no easy way out
_MOST_WORK, _ENOUGH = 6.0, 0.7  # for all tries, and for seeking a second change
_MOST_OFFERED = 2
_GROWTH = (1.25, 1.5, 2.0, 3.0, 5.0)


def _lack_of_terrain(trial: PieceList) -> NoTableFound | None:
    """Return a refusal if some rule is missed even by the best choice of the listed pieces and those on the shelf.

    That is no proof that the scenario is impossible, as other terrain might do. It saves a hopeless search.
    """
    request, table = trial.request, trial.table
    waiting = [piece for piece in table.pieces.values() if piece.waits]
    shelf = [] if request.keeps_all_terrain else trial.stock.allowed(table)
    needed = [piece for piece in waiting if piece.id not in trial.optional]
    spare = [*shelf, *(piece for piece in waiting if piece.id in trial.optional)]
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, WholeTable) and rule.severity == "error"):
        for margin in [_gap_margin(rule, table)] if isinstance(rule, LargestGap) else rule.margins(table):
            best = margin.within + sum(map(margin.adds, needed)) + sum(max(margin.adds(piece), 0) for piece in spare)
            if best < -1e-6:
                return _refusal(rule, -best, trial)
    return None


def _gap_margin(rule: LargestGap, table: Table) -> Margin:
    """Weigh the ground that the pieces could bring within reach against all on which a circle could be centred."""
    reach = (table.inches(rule.largest_gap) + table.tolerance.distance) / 2

    def adds(piece: Piece) -> float:
        hull, grown = ground_form(piece).core.convex_hull, piece.form.radius + reach
        return hull.area + hull.length * grown + math.pi * grown**2 if rule.pieces.matches(piece, table) else 0.0

    return Margin(sum(map(adds, table.placed())) - table.board.outline.buffer(-reach).area, adds)


def _refusal(rule: WholeTable, miss: float, trial: PieceList) -> NoTableFound:
    request, table = trial.request, trial.table
    what = "The kept terrain" if request.keeps_all_terrain else "The terrain at hand"
    by = f" At best it misses by {miss:.2g}% of the table." if isinstance(rule, TableShare) else ""
    reason = (
        f"No legal table was found for {table.scenario.name}, though there may be one with other terrain. "
        f"{what} cannot meet this rule.{by}\n  {rule.id}: {rule.sentence(table)}"
    )
    if request.keeps_all_terrain:
        return NoTableFound(reason, [rule.id], "Keep fewer pieces, or change the rule.")
    owned = ", raise `owned` in the game file" if table.scenario.has_own_game and request.given.kit is None else ""
    return NoTableFound(reason, [rule.id], f"List other terrain in a kit file{owned}, or change the rule.")


class ProofSchedule:
    """Each method raises `Impossible`, or returns having proved nothing. With no `patience` it seeks no proof."""

    def __init__(self, request: Request, ways: list[Table], patience: float, budget: Budget) -> None:
        self._request, self._ways, self._patience, self._budget = request, ways, patience, budget
        self._tried: set[Depth] = set()
        self._list_fault: Finding | None = None
        self._prover: Prover | None = None

    def by_bounds(self) -> None:
        self._seek(Depth.BOUNDS, _BOUNDS_WORK)
        self._seek(Depth.PROBES, _PROBES_WORK * self._patience)

    def by_solver(self) -> None:
        self._seek(Depth.SOLVER, _SOLVER_WORK * self._patience)

    def _seek(self, depth: Depth, work: float) -> None:
        if depth in self._tried or not self._patience:
            return
        from .prover import Prover, proof_text  # here, so that a search that succeeds does not load it

        self._tried.add(depth)
        self._prover = self._prover or Prover(self._request, self._ways, self._budget)
        if proof := self._prover.prove(work, depth):
            proof = self._prover.shrunk(proof, _SHRINKING_WORK * max(self._patience, 0.5))
            reason = proof_text(proof, self._request, self._ways, self._list_fault)
            raise Impossible(reason, (rule.id for rule in proof.rules))

    def by_lists(self, piece_lists: list[PieceList]) -> None:
        """End the search where every list of pieces breaks a rule before any piece is placed.

        That is no proof by itself, since other steps than the scenario's might bring a legal list.
        """
        faults = [_fault(trial) for trial in piece_lists]
        if not all(faults):
            lacks = [_lack_of_terrain(trial) for trial in piece_lists]
            if lacks[0] and all(lacks) and not self._request.given.make_room:
                raise lacks[0]
            return
        fault, request, table = next(filter(None, faults)), self._request, piece_lists[0].table
        models = [piece for key in fault.pieces if (piece := table.pieces[key]).kind == "model"]
        text = fault.text
        for model in (model for model in models if model.name):
            either = rf"{re.escape(model.title)}|\b{re.escape(model.id)}\b"  # no table yet shows the id
            text = re.sub(either, lambda _, model=model: f"{model.name}", text)
        name, broken = request.scenario.name, f"break the rule {fault.rule.id}: {text}"
        if models and request.lineup.teams:
            raise IllegalTable(f"No table of {name} can be made as asked. It would {broken} Mend the team files.")
        if clash := self._clash_of_kept():
            reason = f"{name} is impossible as asked. The kept pieces break the rule {clash.rule.id}: {clash.text}"
            raise Impossible(reason, [clash.rule.id])
        self._list_fault = fault
        self.by_bounds()
        selector, advice = fault.rule.pieces, "" if models or request.kept else "Mend the scenario's steps."
        if selector.kind == ("model",) and set(selector.tags) - {LEADER} and not request.lineup.teams:
            advice = "List each side's models and their tags in a file, and give it with --team."
        reason = f"No legal table was found for {name}, though there may be one. The pieces for it would {broken}"
        raise NoTableFound(reason, [fault.rule.id], advice)

    def _clash_of_kept(self) -> Finding | None:
        """Find kept pieces that are too near each other or an edge, under each reading, whatever is yet to come."""
        kept, tolerance = {p.id: p for p in self._request.kept}, self._request.game.tolerance.scaled_to(None)
        first, clash = self._ways[0], None
        rules = [rule for rule in first.scenario.rules if rule.severity == "error" and rule.spaces_pieces]
        # Pieces that are yet to come have a say in who is in a group, bears another or stands in a place.
        rules = [one for one in rules if not any(s.group or s.bearing or s.place for s in selectors_used(one, first))]
        for table in (replace(way, pieces=kept, tolerance=tolerance) for way in self._ways):
            if not (clash := next((finding for rule in rules for finding in rule.violations(table)), None)):
                break
        return clash


def _fault(trial: PieceList) -> Finding | None:
    """Find a count that is wrong, or kept pieces that are too near each other."""
    table = trial.table
    standing = table.lifting(piece.id for piece in table.placed() if piece not in trial.request.kept)
    rules = [r for r in table.scenario.rules if r.severity == "error" and (r.spaces_pieces or r.decided_by_list)]
    return next((finding for rule in rules for finding in rule.violations(standing)), None)


@dataclass(frozen=True)
class _Trial:
    """A change to try. Its `values` replace the request's options; None takes one away."""

    change: Change
    values: dict[str, Any]


def _use(option: str, typed: str, value: object = None) -> _Trial:
    return _Trial(Change("use", {option: typed}), {option: value or typed})


def _leave_out(*options: str) -> _Trial:
    return _Trial(Change("leave out", dict.fromkeys(options, "")), dict.fromkeys(options))


def advise(
    refusal: Refusal, request: Request, works: Callable[[dict[str, Any]], bool], budget: Budget, work: float, scale: int
) -> None:
    """Give the refusal changes that lead to a table, or else some that might.

    `works` says whether a table comes with those options changed. `scale` is how many times the usual work a table
    takes, at the effort asked for.
    """
    found: list[_Trial] = []

    def succeeds(trial: _Trial) -> bool:
        with budget.limit(_TRIAL * scale), suppress(BattlespaceError):
            budget.spend(0.02)
            return works(trial.values)
        return False

    ladders = [ladder for ladder in _ladders(request) if ladder]
    with budget.limit(min(work, _MOST_WORK * scale) - _TRIAL) as spent:
        # Every kind of change gets a try before any gets a second, since the work may run out.
        for step in range(max(map(len, ladders), default=0)):
            for ladder in ladders:
                enough = len(found) == _MOST_OFFERED or (found and spent.used > _ENOUGH * scale)
                if step < len(ladder) and not enough and succeeds(ladder[step]):
                    found.append(ladder[step])
                    ladder.clear()
    with budget.limit(2 * _TRIAL * scale):
        surest = [*_other_teams(request)[-1:], *_all_at_once(request)]
        found = found or list(islice(filter(succeeds, surest), 1))
    if found:
        refusal.changes, refusal.tried_seed = tuple(trial.change for trial in found), request.seed
    else:
        refusal.advice, refusal.changes = "No change that was tried gave a table.", _list_untried(request)


def _ladders(request: Request) -> Iterator[list[_Trial]]:
    """Yield, for each kind of change, its steps from the mildest."""
    yield ([_leave_out("use_all")] if request.given.use_all else [])
    yield ([_leave_out("symmetric")] if request.given.symmetric else [])
    yield _keeping_less(request)
    yield [] if request.kept else _larger_boards(request)
    yield _other_teams(request)
    overrides = dict(request.given.measures or {})
    for name in list(overrides)[:4]:
        rest = {other: value for other, value in overrides.items() if other != name}
        yield [_Trial(Change("leave out", {"measures": name}), {"measures": rest})]
    yield ([_leave_out("choices")] if request.pinned else [])
    yield [_use("kit", NO_KIT)] if request.given.kit is not None and request.kit.pieces else []


def _larger_boards(request: Request) -> list[_Trial]:
    """List larger boards. The scenario's own is among them, in place of any that is not much smaller."""
    long, short = sorted((request.board.width, request.board.height), reverse=True)
    usual = tuple(sorted(request.scenario.board or request.game.board, reverse=True))
    sizes = [tuple(min(2 * math.ceil(side * times / 2), LARGEST_BOARD) for side in (long, short)) for times in _GROWTH]
    if long < usual[0] or short < usual[1]:
        usual = (max(usual[0], math.ceil(long)), max(usual[1], math.ceil(short)))
        smaller = [size for size in sizes if 0.25 < math.prod(size) / math.prod(usual) < 0.75]
        sizes = [*smaller[-1:], usual, *(size for size in sizes if math.prod(size) > 1.2 * math.prod(usual))]
    boards = [_as_typed(size, request) for size in dict.fromkeys(sizes) if size != (long, short)]
    return [_use("board", board) for board in boards]


def _as_typed(size: tuple[float, ...], request: Request) -> str:
    """Word a board in the unit that the user reads, which is named unless it is the game's."""
    unit = "" if request.units == request.game.units else request.units
    return "x".join(f"{math.ceil(in_unit(side, request.units, 2))}{unit}" for side in size)


def _other_teams(request: Request) -> list[_Trial]:
    """List smaller teams, or the usual number where a team is smaller than that."""
    if request.lineup.teams:
        return []
    sizes, usual = list(request.models.values()), request.game.team.models
    caps = [max(sizes) * 2 // 3, max(sizes) // 3, usual] if max(sizes) > usual else [max(sizes) // 2]
    teams = [tuple(max(size, usual) for size in sizes)] if min(sizes) < 3 else []
    teams += [tuple(min(size, cap) for size in sizes) for cap in sorted(caps, reverse=True) if cap > 1]
    typed = [",".join(map(str, team[:1] if len(set(team)) == 1 else team)) for team in dict.fromkeys(teams)]
    return [_use("models", models) for models in typed]


def _keeping_less(request: Request) -> list[_Trial]:
    """List less to keep: the terrain alone, then without one kind of the kept pieces, and at last nothing."""
    kinds = list(dict.fromkeys(piece.kind for piece in request.kept))
    rests = [[kind for kind in kinds if kind != dropped] for dropped in kinds]
    is_mixed = len({piece.is_a("terrain") for piece in request.kept}) > 1
    keeps = (["terrain"] if is_mixed else []) + [",".join(rest) for rest in rests if rest]
    fewer = [_use("keep", quoted(keep), [keep]) for keep in keeps[:3]]
    return [*fewer, _leave_out("source", "keep")] if kinds else []


def _all_at_once(request: Request) -> list[_Trial]:
    """Try the scenario as it comes, for a request that is too much in several ways."""
    binding = ("board", "models", "use_all", "symmetric", "measures", "kit", "choices", "source", "keep")
    given = [name for name in binding if getattr(request.given, name)]
    return [_leave_out(*given)] if len(given) > 1 else []


def _list_untried(request: Request) -> tuple[Change, ...]:
    in_files = Change("fewer models or smaller bases in the team files")
    changes = list(likely_changes(request, in_files if request.lineup.teams else Change("fewer", {"models": ""})))
    if request.lineup.rolls:
        changes.insert(2, Change("other roles with", {"teams": "ROLE=FILE"}))
    if request.scenario.typed:
        changes.append(Change("changing the scenario's file"))
    return tuple(changes)


def likely_changes(request: Request, smaller_teams: Change) -> Iterator[Change]:
    """List changes that make more room, untried."""
    yield Change("keeping fewer pieces") if request.kept else Change("a larger", {"board": ""})
    yield smaller_teams
    yield from (Change("leaving out", {name: ""}) for name in ("use_all", "symmetric") if getattr(request.given, name))
    if "measures" in request.options:
        yield Change("other values for", {"measures": ""})
