"""The teams that `--team` names, and the roles that they get."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ...constraints.checking.records import is_of_faction
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.model.teams import Team
from ...scenarios.options import TeamSource, TeamSources
from ...scenarios.team_file import read_team, team_data
from .lineup import Lineup, by_roles
from .roll_off import roll_off


def line_up(
    sources: TeamSources, scenario: Scenario, game: Game, measures: Mapping[str, float], rng: np.random.Generator
) -> Lineup:
    """Read the teams and give them roles. Teams given by role keep theirs; a list of them rolls off."""

    def read(source: TeamSource) -> Team:
        return read_team(source if isinstance(source, Mapping) else Path(source), game, measures)

    given = by_roles(sources, scenario)
    if not isinstance(sources, Mapping):
        teams = [read(source) for source in given.values()]
        by_role, rolls = _for_finale(scenario, teams) or roll_off(scenario, game, teams, rng)
        return Lineup(
            {role: by_role[role] for role in scenario.roles}, rolls, [team_data(team, game) for team in teams]
        )
    by_role = {role: read(given[role]) for role in scenario.roles}
    return Lineup(by_role, (), {role: team_data(team, game) for role, team in by_role.items()})


def _for_finale(scenario: Scenario, teams: list[Team]) -> tuple[dict[str, Team], tuple[str, ...]] | None:
    """Give a finale's role to the team of its faction: of several, the first with the Street Cred for it."""
    if not (finale := scenario.finale):
        return None

    def claim(team: Team) -> int:
        return 1 + (team.street_cred >= finale.street_cred) if is_of_faction(team, team.models, finale) else 0

    first, *others = sorted(teams, key=claim, reverse=True)
    roles = [role for role in scenario.roles if role != finale.role]
    return {finale.role: first, **dict(zip(roles, others, strict=True))}, ()
