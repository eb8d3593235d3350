"""Checks on what a setup records beside its pieces: a finale's teams, secrets, choices, tags and who has Control."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from difflib import get_close_matches

from ..errors import Message, Setting, unknown
from ..model.briefing_spec import Finale
from ..model.pieces import GONK, LEADER, SPECIAL_DEPLOYMENT, Piece
from ..model.setup import Setup
from ..model.table import Table
from ..model.teams import Team, models_of
from ..rules.base import Finding, error_rule, list_warning, warning_rule
from ..words import capitalised, keyword, listed, with_article


def is_of_faction(team: Team, models: Sequence[Piece], finale: Finale) -> bool:
    """Whether the team's name or a keyword of any of its models names the faction, in the singular or the plural."""
    stem = keyword(finale.faction).removesuffix("s").replace("-", "")
    names = (team.name, *(tag for model in models for tag in model.tags))
    return any(stem in keyword(name).replace("-", "") for name in names)


def finale_findings(table: Table, teams: Mapping[str, Team]) -> Iterator[Finding]:
    """Warn where the team in the finale's role is not of its faction, or has too little Street Cred."""
    finale = table.scenario.finale
    if not finale or not (team := teams.get(finale.role)):
        return
    rule, meant = list_warning("finale"), f"{table.scenario.name} is meant for a {finale.faction} {finale.role}"
    if not is_of_faction(team, models_of(table, finale.role), finale):
        others = [other for role, other in teams.items() if is_of_faction(other, models_of(table, role), finale)]
        advice = f"Give that role to {others[0].name}." if others else "If it is one, give a model that keyword."
        yield Finding(rule, (), f"{meant}, and {team.name} only stands in for one.", advice=advice)
    elif team.street_cred < finale.street_cred:
        text = f"{meant} with {finale.street_cred} or more Street Cred, and {team.name} has {team.street_cred}."
        yield Finding(rule, (), text, team.street_cred, finale.street_cred, is_length=False)


def record_findings(setup: Setup, table: Table) -> Iterator[Finding]:
    """Check the secrets, choices, tags and Control that a setup records. A record that is left out is no error."""
    scenario = table.scenario
    if scenario.control and setup.control not in (None, scenario.control):
        text = f"In {scenario.name} the {scenario.control} team {setup.game.first_turn}, not the {setup.control} team."
        advice = Message(Setting("Write", "control", (scenario.control,)), ".")
        yield Finding(error_rule("control"), (), text, advice=advice)
    stepped = {tag for step in scenario.setup for tag in step.only.tags}
    for piece in setup.pieces:
        yield from _slips(piece, stepped)
    yield from finale_findings(table, setup.teams)
    open_choices = [name for name, choice in scenario.choices.items() if not choice.secret]
    for name in setup.choices:
        if name not in open_choices:
            text = f"{scenario.name} has {unknown('open choice', name, open_choices)}"
            yield Finding(warning_rule("choices"), (), text)
    values = {name: str(secret.value) for name, secret in setup.secrets.items()}
    values |= {n: str(v) for n, v in setup.choices.items() if n in open_choices and not scenario.choices[n].is_place}
    for name, value in values.items():
        choice = scenario.choices[name]
        options = choice.options(table)
        for half in choice.overlap_of or ():
            if values.get(half) in scenario.choices[half].options(table):
                options = [quarter for quarter in options if values[half] in quarter.split("-")]
        if value not in options:
            wanted = with_article(choice.among_pieces.noun(table)) if choice.among_pieces else listed(options, "or")
            text = f"{capitalised(choice.called or name)} is {value} and must be {wanted}."
            advice = f"Choose {listed(options, 'or')}." if choice.among_pieces and options else ""
            yield Finding(error_rule(name), (value,) if value in table.pieces else (), text, advice=advice)
        elif choice.among_values:
            yield from _named_marker(name, value, table)


def _named_marker(name: str, value: str, table: Table) -> Iterator[Finding]:
    """Find a choice of a marker by its value, where some of the markers have values and none has that one."""
    choice, steps = table.scenario.choices[name], table.scenario.setup
    kinds = {kind for step in steps if set(step.values) == set(choice.among_values) for kind in step.kind}
    markers = [piece for piece in table.pieces.values() if piece.kind in kinds]
    blank = tuple(piece.id for piece in markers if piece.value is None)
    if 0 < len(blank) < len(markers) and not any(str(piece.value) == value for piece in markers):
        text = f"{capitalised(choice.called or name)} is {value}, and none of the markers with a value has that one."
        advice = "Give every marker its value, or none of them."
        yield Finding(error_rule(name), blank, text, advice=advice, unfinished=True)


def _slips(piece: Piece, stepped: Collection[str]) -> Iterator[Finding]:
    """Warn of a tag that is nearly one that the rules know, since it is most likely that one, mistyped."""
    known = (LEADER, GONK, SPECIAL_DEPLOYMENT)
    for tag in (tag for tag in piece.tags if tag not in known and tag not in stepped):
        if meant := get_close_matches(tag, known, n=1, cutoff=0.8) or [
            word for word in known if word in tag.split("-")
        ]:
            text = f'{piece.title} has the tag "{tag}", which no rule knows. Did you mean "{meant[0]}"?'
            yield Finding(warning_rule("tags"), (piece.id,), text)
