"""The proofs that a search asks for as it goes on failing. Each is tried once, and loads the solver only then."""

import re
from functools import cached_property
from typing import TYPE_CHECKING

from ...constraints.errors import IllegalTable
from ...constraints.rules.base import Finding
from ...constraints.table import Table
from ..muster import Muster
from ..request import Request
from .refusals import GaveUp, Proved

if TYPE_CHECKING:
    from .prover import Prover

_BOUNDS_WORK, _PROBES_WORK, _SOLVER_WORK, _SHRINKING_WORK = 1.5, 0.75, 3.0, 2.0


class Refuter:
    """Each method raises `Proved`, or returns having proved nothing. With no `patience` it seeks no proof."""

    def __init__(self, request: Request, ways: list[Table], patience: float) -> None:
        self._request, self._ways, self._patience = request, ways, patience
        self._tried: set[str] = set()

    @cached_property
    def _prover(self) -> "Prover":
        from .prover import Prover

        return Prover(self._request, self._ways)

    def by_bounds(self) -> None:
        self._seek("BOUNDS", _BOUNDS_WORK)
        self._seek("PROBES", _PROBES_WORK * self._patience)

    def by_solver(self) -> None:
        self._seek("SOLVER", _SOLVER_WORK * self._patience)

    def _seek(self, depth: str, work: float) -> None:
        if depth in self._tried or not self._patience:
            return
        from .prover import Depth
        from .wording import proof_text

        self._tried.add(depth)
        if proof := self._prover.prove(work, Depth[depth]):
            proof = self._prover.shrunk(proof, _SHRINKING_WORK * self._patience)
            raise Proved(proof_text(proof, self._ways), (rule.id for rule in proof.rules))

    def by_lists(self, musters: list[Muster]) -> None:
        """Ends the search where every list of pieces breaks a rule before any piece is placed.

        That is no proof by itself, since other steps than the scenario's might bring a legal list.
        """
        faults = [_fault(trial) for trial in musters]
        if not all(faults):
            return
        fault, request, table = next(filter(None, faults)), self._request, musters[0].table
        models = [piece for key in fault.pieces if (piece := table.pieces[key]).kind == "model"]
        text = fault.text
        for model in (model for model in models if model.name):
            text = re.sub(rf"\b{re.escape(model.id)}\b", lambda _, model=model: f"{model.name}", text)
        name, broken = request.scenario.name, f"break the rule {fault.rule.id}: {text}"
        if models and request.lineup.teams:
            raise IllegalTable(f"No table of {name} can be made as asked. It would {broken} Mend the team files.")
        if len(musters) == len(self._ways) and all(fault and self._is_settled(fault, table) for fault in faults):
            raise Proved(f"{name} is impossible as asked. The kept pieces {broken}", [fault.rule.id])
        self.by_bounds()
        raise GaveUp(
            f"No legal table was found for {name}, though there may be one. The pieces that its steps bring {broken}",
            [fault.rule.id],
            advice="" if models or request.kept else "Mend the scenario's steps.",
        )

    def _is_settled(self, fault: Finding, table: Table) -> bool:
        """Kept pieces are too near each other or an edge, and no piece that is yet to come can change that."""
        from .sorts import binds_regardless

        kept = {piece.id for piece in self._request.kept}
        spacing = fault.rule.spaces_pieces and bool(fault.pieces) and kept.issuperset(fault.pieces)
        return spacing and binds_regardless(fault.rule, table)


def _fault(trial: Muster) -> Finding | None:
    """A count that is wrong, or kept pieces that are too near each other."""
    table = trial.table
    standing = table.lifting(piece.id for piece in table.placed() if piece not in trial.request.kept)
    for rule in table.scenario.rules:
        if rule.severity == "error" and (rule.spaces_pieces or rule.decided_by_list):
            for finding in rule.violations(standing):
                return finding
    return None
