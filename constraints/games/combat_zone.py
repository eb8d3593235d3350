"""The rules for building a Combat Zone team."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import replace

from ..model.pieces import GONK, LEADER, Piece
from ..model.table import Table
from ..model.teams import budget_findings, models_of, skill_of
from ..rules.base import Finding, error_rule, list_warning, miscount, unchecked
from ..words import counted, listed


def team_findings(table: Table, roles_with_teams: Collection[str], eb: int | None) -> Iterator[Finding]:
    """Check each team. One with no team file is warned of a second Leader, and held to the budget if it has costs."""
    for role in table.scenario.roles:
        models = models_of(table, role)
        leaders = [model for model in models if LEADER in model.tags]
        if role in roles_with_teams:
            yield from _one_leader(role, leaders)
            yield from _gonks_led(role, models, table.game.team.gonk_skill)
        else:
            yield from _second_leader(role, leaders, table)
        yield from budget_findings(table, role, role in roles_with_teams, eb)


def _one_leader(role: str, leaders: Sequence[Piece]) -> Iterator[Finding]:
    if len(leaders) != 1:
        text = f"The {role} team has {len(leaders) or 'no'} Leader{'s' if leaders else ''} and must have exactly 1."
        advice = "Keep one as the Leader." if leaders else "Mark one character as the Leader."
        yield miscount(error_rule("one-leader"), leaders, text, len(leaders), 1, advice)


def _second_leader(role: str, leaders: Sequence[Piece], table: Table) -> Iterator[Finding]:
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
        yield unchecked("gonk-limit", unknown, f"{has}, which cannot be checked against its limit", skill.title())
    else:
        text = f"{has} and may have at most {total}, the total {skill.title()} of its characters."
        finding = miscount(error_rule("gonk-limit"), gonks, text, len(gonks), total)
        yield replace(finding, unfinished=True)  # another character would raise the limit
