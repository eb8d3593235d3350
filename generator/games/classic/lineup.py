"""The forces for a table: those that `--team` names, those of the table that pieces are kept from, or built ones."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from ....constraints.errors import BadInput, BadOption, IllegalTable
from ....constraints.games.classic.checker import ClassicScenario, ClassicSetup
from ....constraints.games.classic.figures import FigurePiece
from ....constraints.games.classic.forces import Force
from ....constraints.games.classic.restrictions import check_force
from ....constraints.model.pieces import Piece, free_id
from ....constraints.model.teams import id_prefix
from ....constraints.schema import MOST_MODELS
from ....output.games.classic.text import violation_lines
from ....scenarios.games.classic.files import base_of, with_leader_tag
from ....scenarios.games.classic.force_file import force_data, read_force
from ....scenarios.options import TeamSource, TeamSources
from ...request.lineup import by_roles
from ...request.table_request import Request, dice


@dataclass(frozen=True)
class Fielding:
    """The forces for a table. `figures` are not yet placed, and `options` field the same again."""

    terms: Mapping[str, Force]
    figures: tuple[Piece, ...]
    options: Mapping[str, Any]


def field_forces(
    request: Request, teams: TeamSources, points: int | None, sized: bool, source: ClassicSetup | None
) -> Fielding:
    """Read, take over or build the forces. Built ones are `sized` by the request's models if the user gave those."""
    scenario = request.scenario
    assert isinstance(scenario, ClassicScenario)
    keeps_figures = any(piece.kind == "model" for piece in request.kept)
    if keeps_figures and (teams or sized):
        raise BadOption("keep", "kept figures bring their forces, so leave out --team and --models.")
    if source and (keeps_figures or not (teams or sized or points is not None)):
        fielding = _taken_over(source, scenario, points)
        if keeps_figures or {model.side for model in fielding.figures} == set(scenario.roles):
            return fielding
    if teams and sized:
        raise BadOption("teams", "the force files list the figures, so leave out --models.")
    if teams:
        forces = {side: _given(typed, points) for side, typed in by_roles(teams, scenario).items()}
        options: dict[str, Any] = {"teams": {side: force_data(force) for side, force in forces.items()}}
    else:
        budget = points if sized or points is not None else scenario.points
        forces = _built(request, scenario, budget, request.models if sized else {})
        options = {"points": budget, "models": list(request.models.values()) if sized else None}
    if crowded := [side for side, force in forces.items() if force.size > MOST_MODELS]:
        size = forces[crowded[0]].size
        raise BadInput(
            f"The {crowded[0]} has {size} figures, and a table takes {MOST_MODELS} a side. Use fewer points."
        )
    terms = {side: replace(force, groups=()) for side, force in forces.items()}
    return Fielding(terms, _figures(forces, request), {key: value for key, value in options.items() if value})


def _taken_over(source: ClassicSetup, scenario: ClassicScenario, points: int | None) -> Fielding:
    """Take the forces of another table. `points` replaces their budgets."""
    models = [piece for piece in source.pieces if piece.kind == "model" and piece.side in scenario.roles]
    terms = {side: force for side, force in source.forces.items() if side in scenario.roles}
    if points is not None:
        terms = {side: replace(force, budget=points) for side, force in terms.items()}
    figures = tuple(replace(model, at=None, on_top_of=(), inside=None, reserve=False) for model in models)
    return Fielding(terms, figures, {} if points is None else {"points": points})


def _given(source: TeamSource, points: int | None) -> Force:
    """Read and check a force file. `points` replaces its own budget."""
    force = read_force(source)
    verdict = check_force(force if points is None else replace(force, budget=points))
    if not verdict.legal:
        lines = violation_lines(verdict, "force" if isinstance(source, Mapping) else str(source))
        raise IllegalTable("\n".join([*lines, "No table was made. Mend the force file."]))
    return verdict.force


def _built(
    request: Request, scenario: ClassicScenario, points: int | None, sizes: Mapping[str, int]
) -> dict[str, Force]:
    from .build_force import build_force

    forces: dict[str, Force] = {}
    for side in scenario.roles:
        budget = scenario.points_a_figure * sizes[side] if points is None else points
        taken = [force.name for force in forces.values()]
        forces[side] = build_force(budget, dice(request.seed, "force", side), size=sizes.get(side), taken=taken)
    return forces


def _figures(forces: Mapping[str, Force], request: Request) -> tuple[Piece, ...]:
    models: dict[str, Piece] = {}
    kept = {piece.id for piece in request.kept}
    for side, force in forces.items():
        prefix = id_prefix(side, request.blank_setup().table())
        for group in force.groups:
            for figure in (alike for alike in group.figures for _ in range(alike.count)):
                blank = request.game.kinds["model"].form(request.measures)
                model = FigurePiece(
                    *(free_id(prefix, models.keys() | kept), "model", frozenset(), blank),
                    name=figure.name,
                    side=side,
                    profile=figure.profile,
                    gear=figure.gear,
                    group=group.name,
                )
                models[model.id] = replace(with_leader_tag(model), form=base_of(model, request.measures))
    return tuple(models.values())
