"""The teams that `--team` names, and the roll-off that gives each its role, with the dice shown."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...constraints.checking.records import is_of_faction
from ...constraints.errors import BadInput
from ...constraints.model.briefing_spec import STREET_CRED, RollOff
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.model.teams import Team, skill_of
from ...constraints.words import listed, role_title
from ...scenarios.options import TeamSource, TeamSources
from ...scenarios.team_file import read_team, team_data
from .table_request import Lineup, by_roles

# Teams are told apart by their place in the list, as two of them may be alike in every way.
Entrant = tuple[int, Team]


def roll_off(
    scenario: Scenario, game: Game, teams: Sequence[Team], rng: np.random.Generator
) -> tuple[dict[str, Team], tuple[str, ...]]:
    """Roll for the roles, and return each one's team and the rolls. With no roll-off, teams take them in order."""
    if len(teams) != len(scenario.roles):
        roles = listed(scenario.roles)
        raise BadInput(f"{scenario.name} needs {len(scenario.roles)} teams, for {roles}, not {len(teams)}.")
    if not (roll := scenario.roll_off):
        return dict(zip(scenario.roles, teams, strict=True)), ()
    names = [team.name for team in teams]
    entrants = [
        (index, replace(team, name=f"{team.name} (team {index + 1})") if names.count(team.name) > 1 else team)
        for index, team in enumerate(teams)
    ]
    lines: list[str] = []
    placed = dict(zip(roll.order or scenario.roles, _ranked(entrants, roll, game, rng, lines), strict=True))
    result = "; ".join(f"{role_title(role)}: {team.name}" for role, (_, team) in placed.items())
    winner = next(iter(placed.values()))[1]
    lines.append(f"{result}.{f' As the winner, {winner.name} may swap roles.' if roll.may_swap else ''}")
    return {role: teams[placed[role][0]] for role in scenario.roles}, tuple(lines)


def _ranked(
    entrants: list[Entrant], roll: RollOff, game: Game, rng: np.random.Generator, lines: list[str]
) -> list[Entrant]:
    """Rank the teams, highest first. Only those that tie roll again, for the places that they share."""
    totals = [_rolled(team, roll, game, rng, lines) for _, team in entrants]
    ranking = []
    for total in sorted(set(totals), reverse=True):
        level = [entrant for entrant, own in zip(entrants, totals, strict=True) if own == total]
        if len(level) > 1:
            lines.append(f"{listed(team.name for _, team in level)} tie on {total}, and roll again.")
            level = _ranked(level, roll, game, rng, lines)
        ranking += level
    return ranking


def _rolled(team: Team, roll: RollOff, game: Game, rng: np.random.Generator, lines: list[str]) -> int:
    tags = {tag for model in team.models for tag in model.tags}
    die = roll.instead.die if roll.instead and tags.intersection(roll.instead.keywords) else roll.die
    faces, thrown = game.dice[die].faces, []
    while (face := int(rng.integers(1, faces + 1))) in (1, faces) and roll.reroll:
        called = f" ({'Fumble' if face == 1 else 'Crit'})" if game.dice[die].called else ""
        thrown.append(f"{face}{called}, then ")
    bonus, remark = _bonus(team, roll, game.team.leader)
    added = f", + {bonus} {roll.bonus_words(game.team.leader)}{remark} = {face + bonus}" if roll.add else ""
    lines.append(f"{team.name}, on {game.die_words(die)}: {''.join(thrown)}{face}{added}.")
    return face + bonus


def _bonus(team: Team, roll: RollOff, leader: str) -> tuple[int, str]:
    """Return a team's bonus, with a remark where its file lacks a figure, which then counts as 0."""
    if roll.add in (None, STREET_CRED):
        return team.street_cred if roll.add else 0, ""
    models = [model for model in team.models if leader in model.tags][:1] if roll.of == "leader" else team.models
    scores = [skill_of(model, roll.add, team.models) for model in models]
    if all(score is None for score in scores):
        return 0, " (none given)"
    missing = scores.count(None)
    remark = f" (none given for {missing} of {len(scores)} models)" if missing else ""
    return sum(score or 0 for score in scores), remark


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
