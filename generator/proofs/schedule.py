"""The proofs that a search asks for as it goes on failing. Each is tried once, and loads the solver only then."""

import re
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ...constraints.errors import IllegalTable, Impossible, NoTableFound
from ...constraints.model.pieces import LEADER
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from ..placing.budget import Budget
from ..request.table_request import Request
from ..search.piece_list import PieceList
from .depth import Depth
from .terrain_at_hand import lack_of_terrain

if TYPE_CHECKING:
    from .prover import Prover

_BOUNDS_WORK, _PROBES_WORK, _SOLVER_WORK, _SHRINKING_WORK = 1.5, 0.75, 3.0, 2.0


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
        from .wording import proof_text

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
            lacks = [lack_of_terrain(trial) for trial in piece_lists]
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
