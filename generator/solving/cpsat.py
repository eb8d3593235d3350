"""Running CP-SAT, so that it gives the same answer under any load."""

from dataclasses import dataclass
from typing import Any

from ortools.sat.python import cp_model

# On small models these cost many times what they save, so they are off unless they are asked for.
_QUICK = {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0, "linearization_level": 0}
THOROUGH = {"cp_model_presolve": True, "cp_model_probing_level": 2, "symmetry_level": 2}
# For picking a few of many, where only the linear relaxation shows in time that nothing better is left.
FEW_OF_MANY = {"linearization_level": 2, "cut_level": 0}


@dataclass(frozen=True)
class Outcome:
    """What a solve came to. With no solution and no proof, the work ran out, which shows nothing."""

    solver: cp_model.CpSolver
    is_optimal: bool
    is_feasible: bool
    is_infeasible: bool

    @property
    def solution(self) -> cp_model.CpSolver | None:
        return self.solver if self.is_feasible else None

    @property
    def work(self) -> float:
        return self.solver.deterministic_time


def solve(model: cp_model.CpModel, work: float, **parameters: Any) -> Outcome:
    """Solve with one worker, and a limit that is counted and not timed. `parameters` are CP-SAT's own."""
    solver = cp_model.CpSolver()
    steady = {"num_workers": 1, "max_deterministic_time": work, "catch_sigint_signal": False}
    for name, value in (steady | _QUICK | parameters).items():
        setattr(solver.parameters, name, value)
    status = solver.solve(model)
    if status == cp_model.MODEL_INVALID:
        raise RuntimeError(f"Battlespace built a model that CP-SAT rejects: {model.validate()}")
    is_optimal = status == cp_model.OPTIMAL
    return Outcome(solver, is_optimal, is_optimal or status == cp_model.FEASIBLE, status == cp_model.INFEASIBLE)
