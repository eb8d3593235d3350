"""The teams that `--team` names, and the roles that they get."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np

from ..constraints.errors import BadInput, unknown
from ..constraints.game import Game
from ..constraints.scenario import Scenario
from ..constraints.teams import Team
from ..constraints.words import keyword, listed

TeamSource = str | PathLike[str] | Mapping[str, Any]
TeamSources = Sequence[TeamSource] | Mapping[str, TeamSource]


@dataclass(frozen=True)
class Lineup:
    """`recorded` is the teams as a setup file's options keep them: in the order given, or by role."""

    teams: Mapping[str, Team] = field(default_factory=dict)
    rolls: tuple[str, ...] = ()
    recorded: list[Any] | dict[str, Any] = field(default_factory=list)


def line_up(
    sources: TeamSources, scenario: Scenario, game: Game, measures: Mapping[str, float], rng: np.random.Generator
) -> Lineup:
    """Teams given by role keep their roles; a list of them rolls off."""
    if not sources:
        return Lineup()
    from ..scenarios.team_file import read_team, team_data
    from .roll_off import roll_off

    def read(source: TeamSource) -> Team:
        return read_team(source if isinstance(source, Mapping) else Path(source), game, measures)

    given = by_roles(sources, scenario)
    if not isinstance(sources, Mapping):
        teams = [read(source) for source in given.values()]
        by_role, rolls = roll_off(scenario, game, teams, rng)
        return Lineup({role: by_role[role] for role in scenario.roles}, rolls, [team_data(team) for team in teams])
    by_role = {role: read(given[role]) for role in scenario.roles}
    return Lineup(by_role, (), {role: team_data(team) for role, team in by_role.items()})


def by_roles(sources: TeamSources, scenario: Scenario) -> dict[str, TeamSource]:
    """One for each role: as named, or else in the order given."""
    if isinstance(sources, str) or len(sources) != len(scenario.roles):
        raise BadInput(f"--team: {scenario.name} needs {len(scenario.roles)} teams, for {listed(scenario.roles)}.")
    if not isinstance(sources, Mapping):
        return dict(zip(scenario.roles, sources, strict=True))
    given = {keyword(role): source for role, source in sources.items()}
    if strays := [role for role in given if role not in scenario.roles]:
        raise BadInput(f"--team: {scenario.name} has {unknown('role', strays[0], scenario.roles)}")
    if len(given) != len(sources):
        raise BadInput("--team: a role is given twice. Name each once.")
    return {role: given[role] for role in scenario.roles}
