"""What a briefing says of the teams: who they are, and what they may cost."""

from collections import Counter
from collections.abc import Iterator

from ..checking.finales import finale_findings
from ..model.table import Table
from ..model.teams import eb_spent, models_of, unpriced
from ..views import View
from ..words import counted, listed, plural, role_title


def about_teams(view: View) -> list[str]:
    """Say who the teams are, and what they may cost."""
    finale = (finding.text for finding in finale_findings(view.table, view.teams))
    return [*_team_lines(view), *finale, *_budget_lines(view.table, budget_of(view))]


def budget_of(view: View) -> int | None:
    """Return each team's budget. A built-in game is played at several sizes, so its usual one binds nobody."""
    return view.eb or (view.table.game.team.eb if view.table.scenario.has_own_game else 0) or None


def _team_lines(view: View) -> Iterator[str]:
    table, usual = view.table, view.table.game.team
    for role in table.scenario.roles:
        models = models_of(table, role)
        if team := view.teams.get(role):
            facts = [counted(len(models), "model")]
            facts += [f"{eb_spent(models)} {usual.cost}"] if eb_spent(models) and not unpriced(models) else []
            facts += [f"Street Cred {team.street_cred}"] if usual.street_cred else []
            yield f"{role_title(role)}: {team.name} ({', '.join(facts)})."
        elif table.scenario.has_own_game and role not in table.stand_ins:
            tags = Counter(tag for model in models for tag in model.tags)
            ranks = [(tags[rank], role_title(rank)) for rank in usual.ranks if tags[rank]]
            if words := listed(f"{number} {plural(rank) if number > 1 else rank}" for number, rank in ranks):
                yield f"{role_title(role)}: {counted(len(models), 'model')}, with {words}."


def _budget_lines(table: Table, budget: int | None) -> Iterator[str]:
    extras, unit = table.scenario.extra_eb.items(), table.game.team.cost
    if budget is None:
        yield from (f"{role_title(role)} has {extra} {unit} more to spend." for role, extra in extras)
    else:
        more = "".join(f"; {role_title(role)} {budget + extra} {unit} ({extra} extra)" for role, extra in extras)
        yield f"Budget: {budget} {unit} a team{more}."
