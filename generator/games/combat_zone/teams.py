"""The teams that `--team` names, and the roles that they get."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from ....constraints.model.game import Game
from ....constraints.model.scenario import Scenario
from ....constraints.model.teams import Team
from ....scenarios.games.combat_zone.team_file import read_team, team_data
from ....scenarios.options import TeamSource, TeamSources
from ...request.lineup import Lineup, by_roles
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
        by_role, rolls = roll_off(scenario, game, teams, rng)
        return Lineup({role: by_role[role] for role in scenario.roles}, rolls, [team_data(team) for team in teams])
    by_role = {role: read(given[role]) for role in scenario.roles}
    return Lineup(by_role, (), {role: team_data(team) for role, team in by_role.items()})
