"""CP-SAT as the raid's two models need it."""

from ortools.sat.python import cp_model

from ...search.choose import counted_solver


def solved(model: cp_model.CpModel, work: float) -> cp_model.CpSolver | None:
    """Both pick a few of many, where only the linear relaxation shows in time that nothing better is left."""
    solver = counted_solver(work)
    solver.parameters.linearization_level = 2
    solver.parameters.cut_level = 0
    return solver if solver.solve(model) in (cp_model.OPTIMAL, cp_model.FEASIBLE) else None
