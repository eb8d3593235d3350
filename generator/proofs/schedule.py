"""The proofs that a search asks for as it goes on failing. Each is tried once, and loaded only then.

That it cannot is no proof that the scenario is impossible, as other terrain might do. It saves a hopeless search.
"""

import re
from dataclasses import replace
from functools import cached_property
from math import pi
from typing import TYPE_CHECKING

from ...constraints.errors import IllegalTable, Impossible, NoTableFound
from ...constraints.model.pieces import LEADER, Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ...constraints.rules.coverage import LargestGap, Margin, TableShare, WholeTable, ground_form
from ..placing.budget import Budget
from ..request.table_request import Request
from ..search.piece_list import PieceList
from .depth import Depth

if TYPE_CHECKING:
    from .prover import Prover


_BOUNDS_WORK, _PROBES_WORK, _SOLVER_WORK, _SHRINKING_WORK = 1.5, 0.75, 3.0, 2.0


def _lack_of_terrain(trial: PieceList) -> NoTableFound | None:
    """Return a refusal if some rule is missed even by the best choice of the listed pieces and those on the shelf."""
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
        return hull.area + hull.length * grown + pi * grown**2 if rule.pieces.matches(piece, table) else 0.0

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

    @cached_property
    def _prover(self) -> "Prover":
        from .prover import Prover

        return Prover(self._request, self._ways, self._budget)

    def by_bounds(self) -> None:
        self._seek(Depth.BOUNDS, _BOUNDS_WORK)
        self._seek(Depth.PROBES, _PROBES_WORK * self._patience)

    def by_solver(self) -> None:
        self._seek(Depth.SOLVER, _SOLVER_WORK * self._patience)

    def _seek(self, depth: Depth, work: float) -> None:
        if depth in self._tried or not self._patience:
            return
        from .prover import proof_text

        self._tried.add(depth)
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
            text = re.sub(rf"\b{re.escape(model.id)}\b", lambda _, model=model: f"{model.name}", text)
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
        raise NoTableFound(
            f"No legal table was found for {name}, though there may be one. The pieces for it would {broken}",
            [fault.rule.id],
            advice,
        )

    def _clash_of_kept(self) -> Finding | None:
        """Find kept pieces that are too near each other or an edge, under each reading, whatever is yet to come."""
        from .piece_classes import binds_regardless

        kept, tolerance = (
            {piece.id: piece for piece in self._request.kept},
            self._request.game.tolerance.scaled_to(None),
        )
        rules = [rule for rule in self._ways[0].scenario.rules if rule.severity == "error" and rule.spaces_pieces]
        rules, clash = [rule for rule in rules if binds_regardless(rule, self._ways[0])], None
        for table in (replace(way, pieces=kept, tolerance=tolerance) for way in self._ways):
            if not (clash := next((finding for rule in rules for finding in rule.violations(table)), None)):
                break
        return clash


def _fault(trial: PieceList) -> Finding | None:
    """Find a count that is wrong, or kept pieces that are too near each other."""
    table = trial.table
    standing = table.lifting(piece.id for piece in table.placed() if piece not in trial.request.kept)
    for rule in table.scenario.rules:
        if rule.severity == "error" and (rule.spaces_pieces or rule.decided_by_list):
            for finding in rule.violations(standing):
                return finding
    return None
