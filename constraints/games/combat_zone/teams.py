"""A player's team, and the rules for building one."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace

from ...model.pieces import GONK, LEADER, Piece
from ...model.table import Table
from ...rules.base import Finding, Rule
from ...words import counted, listed


@dataclass(frozen=True)
class Team:
    """As read from a team file, its `models` have no id and no side. In a setup they stand among the pieces instead."""

    name: str
    street_cred: int = 0
    models: tuple[Piece, ...] = ()


def role_title(role: str) -> str:
    return role.replace("-", " ").title()


def models_of(table: Table, role: str) -> list[Piece]:
    """Those in reserve too."""
    return [piece for piece in table.pieces.values() if piece.kind == "model" and piece.side == role]


def total_eb(models: Sequence[Piece]) -> int | None:
    """None unless every model has a cost."""
    return None if any(model.eb is None for model in models) else sum(model.eb or 0 for model in models)


def skill_of(model: Piece, skill: str, team: Sequence[Piece]) -> int | None:
    """A skill that is left out is 0. It is unknown if the model lists no skills, or none of its team lists this one."""
    given = model.skills and any(skill in dict(other.skills) for other in team)
    return dict(model.skills).get(skill, 0) if given else None


def team_findings(table: Table, roles_with_teams: Collection[str], eb: int | None) -> Iterator[Finding]:
    """A side with no team file is held only to the budget, and only if some of its models have a cost."""
    for role in table.scenario.roles:
        models = models_of(table, role)
        if role in roles_with_teams:
            yield from _one_leader(role, models)
            yield from _gonks_led(role, models, table.game.team.gonk_skill)
        if eb is not None and (role in roles_with_teams or any(model.eb is not None for model in models)):
            yield from _within_budget(role, models, eb, table.scenario.extra_eb.get(role, 0))


def _error(rule: str, models: Sequence[Piece], text: str, measured: int, required: int, advice: str) -> Finding:
    ids = tuple(model.id for model in models)
    return Finding(Rule.model_construct(id=rule), ids, text, measured, required, is_length=False, advice=advice)


def _unchecked(rule: str, models: Sequence[Piece], text: str, lacking: str) -> Finding:
    names = list(dict.fromkeys(model.name or model.id for model in models))
    who = listed(names) if len(names) <= 4 else counted(len(models), "model")
    warning = Rule.model_construct(id=rule, severity="warning")
    return Finding(warning, tuple(model.id for model in models), f"{text}: no {lacking} is given for {who}.")


def _one_leader(role: str, models: Sequence[Piece]) -> Iterator[Finding]:
    leaders = [model for model in models if LEADER in model.tags]
    if len(leaders) != 1:
        text = f"The {role} team has {len(leaders) or 'no'} Leader{'s' * bool(leaders)} and must have exactly 1."
        advice = "Keep one as the Leader." if leaders else "Mark one character as the Leader."
        yield replace(_error("one-leader", leaders, text, len(leaders), 1, advice), unfinished=not leaders)


def _gonks_led(role: str, models: Sequence[Piece], skill: str | None) -> Iterator[Finding]:
    gonks = [model for model in models if GONK in model.tags]
    characters = [model for model in models if GONK not in model.tags]
    if not skill or len(gonks) <= (total := sum(skill_of(model, skill, models) or 0 for model in characters)):
        return
    has = f"The {role} team has {counted(len(gonks), 'Gonk')}"
    if unknown := [model for model in characters if skill_of(model, skill, models) is None]:
        yield _unchecked("gonk-limit", unknown, f"{has}, which cannot be checked against its limit", skill.title())
    else:
        text = f"{has} and may have at most {total}, the total {skill.title()} of its characters."
        finding = _error("gonk-limit", gonks, text, len(gonks), total, f"Take {len(gonks) - total} away.")
        yield replace(finding, unfinished=True)  # another character would raise the limit


def _within_budget(role: str, models: Sequence[Piece], eb: int, extra: int) -> Iterator[Finding]:
    cost, budget = sum(model.eb or 0 for model in models), eb + extra
    unpriced = [model for model in models if model.eb is None]
    allowed = f"{budget} EB{f' ({eb} and an extra {extra})' * bool(extra)}"
    if cost > budget:
        text = f"The {role} team costs {'at least ' * bool(unpriced)}{cost} EB and may cost at most {allowed}."
        yield _error("budget", models, text, cost, budget, f"Take {cost - budget} EB away.")
    elif unpriced:
        yield _unchecked("budget", unpriced, f"The {role} team cannot be checked against its {allowed}", "EB cost")
