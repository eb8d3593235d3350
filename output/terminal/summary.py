"""What the terminal says of a new open table. It names no secret: both players may be looking."""

from collections.abc import Callable
from typing import TypeVar

from ...constraints.briefing import control_words
from ...constraints.checking.checker import Verdict
from ...constraints.model.setup import Setup
from ...constraints.turns.next_step import next_of
from ...constraints.turns.progress import Progress
from ...geometry.lengths import in_unit
from .metrics import report_text
from .verdict import assumed_text, choices_text

VerdictT = TypeVar("VerdictT", bound=Verdict)


def seed_words(setup: Setup) -> str:
    """Word the seed as the end of a sentence, unless it has been taken out."""
    return "" if setup.seed is None else f", seed {setup.seed}"


def play_text(verdict: Verdict) -> str:
    return report_text(verdict.metrics)


def summary_lines(setup: Setup, verdict: Verdict) -> list[str]:
    table, scenario = verdict.table, setup.scenario
    small = ", small-board form" if scenario.is_small(setup.board, setup.game) else ""
    first = control_words(table)
    size = f"{table.length(setup.board.width)} by {table.length(setup.board.height)}"
    chosen = f" Chosen: {choices_text(setup.choices)}." if setup.choices else ""
    return [
        f"{scenario.name} on {size}{small}{seed_words(setup)}.{f' {first}' if first else ''}{chosen}",
        _small_form_hint(setup),
        *setup.roll_off,
        *remarks(setup, verdict),
        *play_lines(setup, verdict, play_text),
        assumed_text(table, "If yours differ, add for example --set {name}={length}."),
        "The setup file and its seed give away the secrets; `render --view ROLE` shows a player theirs."
        if scenario.has_secrets and setup.options.get("secrets") != "blank"
        else "",
    ]


def remarks(setup: Setup, verdict: Verdict) -> list[str]:
    """List a new table's changes, notes and warnings."""
    notes = (f"Note: {note}" for note in setup.notes)
    return [*setup.changes, *notes, *(f"Warning: {violation.message}" for violation in verdict.violations)]


def play_lines(setup: Setup, verdict: VerdictT, report: Callable[[VerdictT], str]) -> list[str]:
    """Say how the table plays, or what its players do first if they are to set it up."""
    if verdict.under_way:
        how = "Follow the sheet, or have each step refereed by `battlespace next` and `battlespace place`."
        return [f"First: {next_of(Progress(setup)).text}", how]
    zones = "The sheet shows zones only. This report is for one way of deploying in them."
    return [zones if setup.zones_only else "", report(verdict)]


def _small_form_hint(setup: Setup) -> str:
    scenario, game = setup.scenario, setup.game
    small = scenario.small_board
    if not small or not setup.eb or setup.eb >= small.for_eb_under or scenario.is_small(setup.board, game):
        return ""
    board = "x".join(str(in_unit(side, game.units)) for side in game.board)
    board += "" if setup.units == game.units else game.units
    meant = f"On this board {scenario.name} is meant for {small.for_eb_under} EB or more"
    return f"Note: {meant}. For {setup.eb} EB it has a small form: add --board {board}."
