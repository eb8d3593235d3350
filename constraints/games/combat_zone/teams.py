"""The rules for building a team, and what a briefing says of the teams."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace

from ...checking.findings import error_rule, list_warning, miscount
from ...model.pieces import GONK, LEADER, Piece
from ...model.table import Table
from ...model.teams import Team, eb_spent, models_of, role_title, unpriced
from ...rules.base import Finding
from ...words import counted, listed


def skill_of(model: Piece, skill: str, team: Sequence[Piece]) -> int | None:
    """Return a model's skill: 0 if left out, and None if it lists no skills or none of its team lists this one."""
    given = model.skills and any(skill in dict(other.skills) for other in team)
    return dict(model.skills).get(skill, 0) if given else None


def team_findings(table: Table, roles_with_teams: Collection[str], eb: int | None) -> Iterator[Finding]:
    """Check each team. One with no team file is warned of a second Leader, and held to the budget if it has costs."""
    for role in table.scenario.roles:
        models = models_of(table, role)
        if role in roles_with_teams:
            yield from _one_leader(role, models)
            yield from _gonks_led(role, models, table.game.team.gonk_skill)
        else:
            yield from _second_leader(role, models, table)
        if eb is not None and (
            role in roles_with_teams or any(model.eb is not None or model.gear_cost for model in models)
        ):
            yield from _within_budget(role, models, eb, table.scenario.extra_eb.get(role, 0))


def _unchecked(rule: str, models: Sequence[Piece], text: str, lacking: str) -> Finding:
    names = list(dict.fromkeys(model.name or model.id for model in models))
    who = listed(names) if len(names) <= 4 else counted(len(models), "model")
    return Finding(list_warning(rule), tuple(model.id for model in models), f"{text}: no {lacking} is given for {who}.")


def _one_leader(role: str, models: Sequence[Piece]) -> Iterator[Finding]:
    leaders = [model for model in models if LEADER in model.tags]
    if len(leaders) != 1:
        text = f"The {role} team has {len(leaders) or 'no'} Leader{'s' if leaders else ''} and must have exactly 1."
        advice = "Keep one as the Leader." if leaders else "Mark one character as the Leader."
        yield miscount(error_rule("one-leader"), leaders, text, len(leaders), 1, advice)


def _second_leader(role: str, models: Sequence[Piece], table: Table) -> Iterator[Finding]:
    leaders = [model for model in models if LEADER in model.tags]
    counted_by = (rule for rule in table.scenario.rules if rule.pieces.tags == (LEADER,) and rule.tallies(table))
    if len(leaders) > 1 and not any(rule.pieces.matches(leaders[0], table) for rule in counted_by):
        text = f"The {role} team has {len(leaders)} Leaders, {listed(m.id for m in leaders)}, and should have 1."
        yield miscount(list_warning("one-leader"), leaders[::-1], text, len(leaders), 1, "Keep one as the Leader.")


def _gonks_led(role: str, models: Sequence[Piece], skill: str | None) -> Iterator[Finding]:
    gonks = [model for model in models if GONK in model.tags and not model.free]  # a reward is "one additional Gonk"
    characters = [model for model in models if GONK not in model.tags]
    if not skill or len(gonks) <= (total := sum(skill_of(model, skill, models) or 0 for model in characters)):
        return
    free = sum(GONK in model.tags and model.free for model in models)
    has = f"The {role} team has {counted(len(gonks), 'Gonk')}{f' besides {free} free' if free else ''}"
    if unknown := [model for model in characters if skill_of(model, skill, models) is None]:
        yield _unchecked("gonk-limit", unknown, f"{has}, which cannot be checked against its limit", skill.title())
    else:
        text = f"{has} and may have at most {total}, the total {skill.title()} of its characters."
        finding = miscount(error_rule("gonk-limit"), gonks, text, len(gonks), total)
        yield replace(finding, unfinished=True)  # another character would raise the limit


def _within_budget(role: str, models: Sequence[Piece], eb: int, extra: int) -> Iterator[Finding]:
    cost, budget, unknown = eb_spent(models), eb + extra, unpriced(models)
    gear = " with its Gear" if any(model.gear_cost for model in models) else ""
    allowed = f"{budget} EB{f' ({eb} and an extra {extra})' if extra else ''}"
    if cost > budget:
        text = f"The {role} team costs {'at least ' if unknown else ''}{cost} EB{gear} and may cost at most {allowed}."
        yield miscount(error_rule("budget"), models, text, cost, budget, f"Take {cost - budget} EB away.")
    elif unknown:
        yield _unchecked("budget", unknown, f"The {role} team cannot be checked against its {allowed}", "EB cost")


def team_lines(table: Table, teams: Mapping[str, Team]) -> Iterator[str]:
    for role in table.scenario.roles:
        if team := teams.get(role):
            models = models_of(table, role)
            cost = None if unpriced(models) else eb_spent(models)
            facts = [
                counted(len(models), "model"),
                *([f"{cost} EB"] if cost else []),
                f"Street Cred {team.street_cred}",
            ]
            yield f"{role_title(role)}: {team.name} ({', '.join(facts)})."


def budget_lines(table: Table, eb: int | None) -> Iterator[str]:
    extras = table.scenario.extra_eb
    if eb is None:
        yield from (f"{role_title(role)} has {extra} EB more to spend." for role, extra in extras.items())
    else:
        more = "".join(f"; {role_title(role)} {eb + extra} EB ({extra} extra)" for role, extra in extras.items())
        yield f"Budget: {eb} EB a team{more}."
