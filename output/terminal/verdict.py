"""What the terminal says of a table: its verdict, its report and a summary. None names a secret."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence

import shapely

from ...constraints.briefing import control_words
from ...constraints.checking.checker import Verdict, Violation
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.turns.next_step import next_of
from ...constraints.turns.progress import OUT_OF_TURN, Progress
from ...constraints.words import counted, listed, listed_briefly, possessive, the_role
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point

REPORT_HEADING = "How it plays (advice, not rules):"
_MOST_NAMED = 6


def verdict_text(verdict: Verdict, file: str, lines: Mapping[str, int], partial: bool = False) -> str:
    """Word a verdict: a line for each violation, at the line of its first piece, and then the outcome."""
    table, rows = verdict.table, [violation_line(violation, file, lines) for violation in verdict.entries]
    outcome = verdict_words(table.scenario.name, verdict.legal, verdict.entries, partial or verdict.under_way)
    rows.append(f"{file}  {outcome}")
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
    """Word choices as `edge=north, half=east`."""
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


def play_text(verdict: Verdict, more: Iterable[tuple[str, str]] = ()) -> str:
    """Word how a table plays. `more` are a game's own rows, each a name and its text."""
    rows = (f"  {name:<14}{text}" for name, text in (*more, *report_rows(verdict.metrics)))
    return "\n".join([REPORT_HEADING, *rows])


def report_rows(play: TableMetrics) -> Iterator[tuple[str, str]]:
    """Name and word each figure, those of the ground first."""
    table = play.table
    yield from _sight_rows(play)
    if play.routes.passage is not None and (detour := play.routes.detour):
        walk = f"the walk across is {detour:.2f} times the straight line" if math.isfinite(detour) else "no way across"
        yield "Routes", f"{play.routes.passage:.0%} of the width is open at its narrowest; {walk}"
    if play.farthest:
        yield "Bare ground", f"at most {_length(play.farthest[0], table)} from terrain, {_at(play.farthest[1], table)}"
    else:
        yield "Bare ground", "all of it: the table has no terrain"
    if walks := play.routes.zone_walks or play.mean_walks:
        each = ", ".join(f"{side} {_length(walk, table)}" for side, walk in walks.items())
        start = "each zone to the free objectives" if play.routes.zone_walks else "the nearest model to each token"
        yield "Walks", f"{each} (mean, from {start})"
    if gaps := [f"{first.id}-{second.id} {table.length(gap)}" for first, second, gap in play.narrow_gaps]:
        yield "Narrow gaps", f"too tight for a base: {listed_briefly(gaps, _MOST_NAMED)}"
    if play.unreachable:
        yield "Unreachable", listed_briefly([piece.id for piece in play.unreachable], _MOST_NAMED)
    if (tape := play.tape).on_half_inches is not None:
        marks = "whole centimetres" if table.units == "cm" else "half inches"
        slanted = f"; {counted(tape.slanted_pieces, 'slanted piece')}" if tape.slanted_pieces else ""
        yield "To build", f"{counted(tape.figures, 'tape figure')}, {tape.on_half_inches:.0%} on {marks}{slanted}"


def _sight_rows(play: TableMetrics) -> Iterator[tuple[str, str]]:
    sight, table = play.sight, play.table
    if sight.open_share is not None:
        between = "" if sight.zone_to_zone is None else f"; {sight.zone_to_zone:.1%} from zone to zone"
        yield "Open share", f"{sight.open_share:.0%} of all lines of sight are open{between}"
    if lane := sight.longest_lane:
        points = [(in_unit(x, table.units), in_unit(y, table.units)) for x, y in (lane.start, lane.end)]
        ends = " to ".join(f"({round(x, 1):g}, {round(y, 1):g})" for x, y in points)
        yield "Longest lane", f"{_length(lane.length, table)}, from {ends}"
    if view := sight.best_view:
        up = f", {table.length(view.height)} up" if view.height else ""
        spot, zones = shapely.Point(view.at), play.deployment.zones
        lengths = {possessive(the_role(side)): _length(zone.distance(spot), table) for side, zone in zones.items()}
        away = listed(f"{length} from {whose} zone" for whose, length in lengths.items())
        yield "Best view", f"{view.share:.0%} of the ground, {_at(view.at, table)}{up}{f'; {away}' if away else ''}"


def _length(inches: float, table: Table) -> str:
    return table.length(round(inches, 1)) if math.isfinite(inches) else "no way"


def _at(point: Point, table: Table) -> str:
    return f"at {_length(point[0], table)} east and {_length(point[1], table)} north"


def seed_words(setup: Setup) -> str:
    """Word the seed as the end of a sentence, unless it has been taken out."""
    return "" if setup.seed is None else f", seed {setup.seed}"


def summary_lines(setup: Setup, verdict: Verdict) -> list[str]:
    """Describe a new open table for the terminal, with what matters most first."""
    table, scenario = verdict.table, setup.scenario
    small = ", small-board form" if scenario.is_small(setup.board, setup.game) else ""
    secrets = "The setup file and its seed give away the secrets; `render --view ROLE` shows a player theirs."
    return [
        headline(setup, table, scenario.name, small),
        secrets if scenario.has_secrets and setup.options.get("secrets") != "blank" else "",
        " ".join(setup.roll_off),
        *remarks(setup, verdict),
        _small_form_hint(setup),
        assumed_text(table, "If yours differ, add for example --set {name}={length}."),
    ]


def headline(setup: Setup, table: Table, name: str, form: str = "") -> str:
    """Say in one line which table was made, who starts, and what is chosen."""
    size = f"{table.length(setup.board.width)} by {table.length(setup.board.height)}"
    chosen = f"Chosen: {choices_text(setup.choices)}." if setup.choices else ""
    return " ".join(filter(None, [f"{name} on {size}{form}{seed_words(setup)}.", control_words(table), chosen]))


def remarks(setup: Setup, verdict: Verdict) -> list[str]:
    """List what a new table's players do first, if they are to set it up, and its warnings, notes and changes."""
    how = "Follow the sheet, or use `battlespace next` and `battlespace place`."
    return [
        f"First: {next_of(Progress(setup)).text} {how}" if verdict.under_way else "",
        *(f"Warning: {entry.message}" for entry in verdict.entries),
        *(f"Note: {note}" for note in setup.notes),
        *setup.changes,
    ]


def _small_form_hint(setup: Setup) -> str:
    scenario, game = setup.scenario, setup.game
    small = scenario.small_board
    if not small or not setup.eb or setup.eb >= small.for_eb_under or scenario.is_small(setup.board, game):
        return ""
    board = "x".join(str(in_unit(side, game.units)) for side in game.board)
    board += "" if setup.units == game.units else game.units
    meant = f"On this board {scenario.name} is meant for {small.for_eb_under} EB or more"
    return f"Note: {meant}. For {setup.eb} EB it has a small form: add --board {board}."
