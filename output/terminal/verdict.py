"""A verdict as text for the terminal."""

from collections.abc import Mapping, Sequence

from ...constraints.checking.checker import Verdict, Violation
from ...constraints.model.table import Table
from ...constraints.turns.progress import OUT_OF_TURN
from ...constraints.words import counted, listed
from ...geometry.lengths import in_unit


def verdict_text(verdict: Verdict, file: str, lines: Mapping[str, int], partial: bool = False) -> str:
    """Word a verdict: a line for each violation, at the line of its first piece, and then the outcome."""
    table, rows = verdict.table, [violation_line(violation, file, lines) for violation in verdict.violations]
    rows.append(
        f"{file}  {verdict_words(table.scenario.name, verdict.legal, verdict.violations, partial or verdict.under_way)}"
    )
    if verdict.under_way:
        rows.append(f"Its players are still setting up. `battlespace next {file}` says whose turn it is.")
    elif verdict.choices:
        rows.append(f"Judged by the choice that fits best: {choices_text(verdict.choices)}.")
    if assumed := assumed_text(table, "Add a line such as measures: {{{name}: {length}}} if yours differ."):
        rows.append(assumed)
    return "\n".join(rows)


def violation_line(violation: Violation, file: str, lines: Mapping[str, int | None]) -> str:
    """Word a violation, at the line of its first piece. `lines` says where each piece was typed."""
    line = lines.get(violation.pieces[0]) if violation.pieces else None
    return f"{file}{f':{line}' if line else ''}  {violation.severity}  {violation.message} [{violation.rule}]"


def severity_counts(violations: Sequence[Violation]) -> str:
    """Count violations in words: `2 errors and 1 warning`, or nothing if there is none."""
    severities = [violation.severity for violation in violations]
    return listed(counted(severities.count(word), word) for word in ("error", "warning") if word in severities)


def verdict_words(scenario: str, legal: bool, violations: Sequence[Violation], partial: bool) -> str:
    """Word the outcome of a check: `Not legal for Heist: 2 errors.`"""
    counts = severity_counts(violations)
    standing = "Not legal" if not legal else "Legal so far" if partial else "Legal"
    if legal and any(violation.rule == OUT_OF_TURN for violation in violations):
        standing = "Out of turn, but otherwise legal"
    return f"{standing} for {scenario}{f': {counts}' if counts else ''}."


def choices_text(choices: Mapping[str, int | str]) -> str:
    return ", ".join(f"{name}={value}" for name, value in choices.items())


def assumed_text(table: Table, advice: str) -> str:
    """Name the colour bands that this scenario uses and that still have their assumed lengths.

    In the `advice`, {name} and {length} stand for one of them and another length that it might have.
    """
    used = {word for rule in table.scenario.rules for word in rule.words_used()}
    bands = {
        name: f"{measure.called} {table.length(measure.length)}"
        for name, measure in table.game.measures.items()
        if name in used and measure.called and measure.standing == "assumed"
        if abs(table.measures[name] - measure.length) < 0.001
    }
    if not bands:
        return ""
    name = next(iter(bands))
    length = round(in_unit(table.measures[name], table.units) * 2) / 2 + 0.5
    example = advice.format(name=name, length=f"{length:g}{'' if table.units == table.game.units else table.units}")
    return f"Assumed: {listed(bands.values())}. {example}"
