"""A campaign's finale: which team is out to prove its worth, and whether it may."""

from collections.abc import Iterator, Mapping, Sequence

from ..briefing.spec import Finale
from ..model.pieces import Piece
from ..model.table import Table
from ..model.teams import Team, models_of
from ..rules.base import Finding
from ..words import keyword
from .findings import list_warning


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
