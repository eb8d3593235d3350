"""What the players would settle before the search: their choices, and the roll-off for their teams' roles."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ...constraints.checking import checker
from ...constraints.errors import BadOption, closest, unknown
from ...constraints.model.briefing_spec import STREET_CRED, RollOff
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario, overlapping_quarter
from ...constraints.model.selectors import Selector
from ...constraints.model.setup import Secret
from ...constraints.model.table import Table
from ...constraints.model.teams import Team, skill_of
from ...constraints.schema import number_or_word
from ...constraints.turns.progress import choices_after_secrets
from ...constraints.words import keyword, listed, role_title, with_article
from ...scenarios.options import TeamSources
from ...scenarios.team_file import read_team, team_data
from .table_request import Lineup, Request, by_roles

_COMPASS = {"n": "north", "e": "east", "s": "south", "w": "west"} | {
    spelling: f"{ns}-{ew}"
    for ns in ("north", "south")
    for ew in ("west", "east")
    for spelling in (ns[0] + ew[0], ns + ew, f"{ew}-{ns}")
}


def _pinned_choices(request: Request, table: Table, finished: bool = False) -> dict[str, str]:
    """Validate the pinned choices against the table's pieces and board, and spell them as the file does.

    New terrain and tokens get their ids last, so a choice among them is left out until the table is `finished`.
    """
    choosable = {name: choice for name, choice in table.scenario.choices.items() if not choice.overlap_of}
    pinned = {}
    for name, typed in request.pinned.items():
        if name not in choosable:
            raise BadOption("choices", f"{table.scenario.name} has {unknown('choice', name, choosable)}")
        choice = choosable[name]
        if request.leaves_secrets_blank and name in choices_after_secrets(table.scenario):
            cause = "the rules make this choice after a secret, which --secrets blank leaves to the players."
            raise BadOption("choices", f"{cause} Drop one.", name)
        if choice.among_pieces and not finished and not _only_models(choice.among_pieces):
            continue
        options = list(dict.fromkeys(word for way in _either_way(table) for word in choice.options(way)))
        if (match := matching_option(typed, options)) is None:
            what = with_article(choice.among_pieces.noun(table)) if choice.among_pieces else "open to the player"
            # A real compass word that is not open is no slip of the fingers.
            slip = _in_full(typed) not in _COMPASS.values() and closest(typed, options)
            advice = f'Did you mean "{slip}"?' if slip else f"Choose {listed(options, 'or')}."
            raise BadOption("choices", f'"{typed}" is not {what}. {advice if options else "There is none."}', name)
        pinned[name] = match
    return pinned


def matching_option(typed: str, options: Sequence[str]) -> str | None:
    """Find the option that a player means, in any letter case and with compass words as people write them."""
    spellings = (keyword(typed), _in_full(typed))
    return typed if typed in options else next((word for word in options if keyword(word) in spellings), None)


def _in_full(typed: str) -> str:
    bare = re.sub("^the-|-(edge|half|quarter|side|corner)$", "", keyword(typed))
    return _COMPASS.get(bare, bare)


def _only_models(selector: Selector) -> bool:
    return selector.kind == ("model",) and not (selector.group or selector.on_or_in)


def _either_way(table: Table) -> list[Table]:
    """Return the table both ways round if it is square, since either pair of edges may then be the long one."""
    return [table, replace(table, board=replace(table.board, turned=True))] if table.board.is_square else [table]


def readings(request: Request, table: Table) -> list[Table]:
    """List the table under each way of making the open choices that the pins leave, in an order set by dice."""
    pinned, found = _pinned_choices(request, table), []
    bound = replace(request.blank_setup(), choices=pinned, options={"choices": pinned})
    for way in _either_way(table):
        if all(value in table.scenario.choices[name].options(way) for name, value in pinned.items()):
            found += [reading for reading in checker.readings(table, bound) if reading.board == way.board]
    if not found:
        raise BadOption("choices", f"{listed(f'{name}={value}' for name, value in pinned.items())} do not go together.")
    # A pinned secret must not change the order, so the first way round is always tried first.
    order = request.dice("choices").permutation(len(found))
    return sorted((found[index] for index in order), key=lambda reading: reading.board.turned)


def recorded_choices(request: Request, table: Table) -> tuple[dict[str, int | str], dict[str, Secret]]:
    """Return the open choices and the secrets of a finished table."""
    made = {name: feature.word for name, feature in table.choices.items()}
    made |= _pinned_choices(request, table, finished=True)
    for name, choice in sorted(table.scenario.choices.items(), key=lambda pair: bool(pair[1].overlap_of)):
        if choice.overlap_of:
            made[name] = overlapping_quarter(made[half] for half in choice.overlap_of)
        elif name not in made and (options := choice.options(table)):
            made[name] = str(choice.usually or options[request.dice("choice", name).integers(len(options))])
    blank = choices_after_secrets(table.scenario) if request.leaves_secrets_blank else set()
    choices = {name: choice for name, choice in table.scenario.choices.items() if name in made and name not in blank}
    shown = {name: number_or_word(made[name]) for name, choice in choices.items() if not choice.secret}
    hidden = {name: Secret(number_or_word(made[name]), one.knowers) for name, one in choices.items() if one.secret}
    return shown, {} if request.leaves_secrets_blank else hidden


def roll_off(
    scenario: Scenario, game: Game, teams: Sequence[Team], rng: np.random.Generator
) -> tuple[dict[str, Team], tuple[str, ...]]:
    """Roll for the roles, and return each one's team and the rolls. With no roll-off, teams take them in order."""
    if not (roll := scenario.roll_off):
        return dict(zip(scenario.roles, teams, strict=True)), ()
    names, lines = [team.name for team in teams], list[str]()
    # Teams are told apart by their place in the list, as two of them may be alike in every way.
    called = [f"{name} (team {index + 1})" if names.count(name) > 1 else name for index, name in enumerate(names)]

    def ranked(indexes: Sequence[int]) -> Iterator[int]:
        """Rank these teams, highest first. Only those that tie roll again, for the places that they share."""
        totals = {n: _roll_for_team(replace(teams[n], name=called[n]), roll, game, rng, lines) for n in indexes}
        for total in sorted(set(totals.values()), reverse=True):
            level = [index for index in indexes if totals[index] == total]
            if len(level) > 1:
                lines.append(f"{listed(called[index] for index in level)} tie on {total}, and roll again.")
            yield from ranked(level) if len(level) > 1 else level

    ranking = list(ranked(range(len(teams))))
    placed = dict(zip(roll.order or scenario.roles, ranking, strict=True))
    result = "; ".join(f"{role_title(role)}: {called[index]}" for role, index in placed.items())
    lines.append(f"{result}.{f' As the winner, {called[ranking[0]]} may swap roles.' if roll.may_swap else ''}")
    return {role: teams[placed[role]] for role in scenario.roles}, tuple(lines)


def _roll_for_team(team: Team, roll: RollOff, game: Game, rng: np.random.Generator, lines: list[str]) -> int:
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


def line_up(sources: TeamSources, request: Request) -> Lineup:
    """Read the teams and give them roles. Teams given by role keep theirs; a list of them rolls off."""
    scenario, game = request.scenario, request.game
    given = {
        role: read_team(source if isinstance(source, Mapping) else Path(source), game, request.measures)
        for role, source in by_roles(sources, scenario).items()
    }
    if isinstance(sources, Mapping):
        return Lineup(given, (), {role: team_data(team, game) for role, team in given.items()})
    teams = list(given.values())
    by_role, rolls = _for_finale(scenario, teams) or roll_off(scenario, game, teams, request.dice("roll-off"))
    return Lineup({role: by_role[role] for role in scenario.roles}, rolls, [team_data(team, game) for team in teams])


def _for_finale(scenario: Scenario, teams: list[Team]) -> tuple[dict[str, Team], tuple[str, ...]] | None:
    """Give a finale's role to the team of its faction: of several, the first with the Street Cred for it."""
    if not (finale := scenario.finale):
        return None

    def claim(team: Team) -> int:
        return 1 + (team.street_cred >= finale.street_cred) if checker.is_of_faction(team, team.models, finale) else 0

    first, *others = sorted(teams, key=claim, reverse=True)
    roles = [role for role in scenario.roles if role != finale.role]
    return {finale.role: first, **dict(zip(roles, others, strict=True))}, ()
