"""What the terminal says of a new open table. It names no secret: both players may be looking."""

from ...constraints.briefing.text import control_words
from ...constraints.checking.checker import Verdict
from ...constraints.model.setup import Setup
from ...geometry.lengths import in_unit
from .metrics import report_text
from .verdict import assumed_text, choices_text


def play_text(verdict: Verdict) -> str:
    return report_text(verdict.metrics)


def summary_lines(setup: Setup, verdict: Verdict) -> list[str]:
    table, scenario = verdict.table, setup.scenario
    small = ", small-board form" if scenario.is_small(setup.board, setup.game) else ""
    size = f"{table.length(setup.board.width)} by {table.length(setup.board.height)}"
    chosen = f" Chosen: {choices_text(setup.choices)}." if setup.choices else ""
    return [
        f"{scenario.name} on {size}{small}, seed {setup.seed}. {control_words(table)}{chosen}",
        _small_form_hint(setup),
        *setup.roll_off,
        *setup.changes,
        *(f"Note: {note}" for note in setup.notes),
        *(f"Warning: {violation.message}" for violation in verdict.violations),
        "The sheet shows zones only. This report is for one way of deploying in them." if setup.zones_only else "",
        play_text(verdict),
        assumed_text(table, "If yours differ, add for example --set {name}={length}."),
        "The seed and the setup file give away the secrets; `render --view ROLE` shows a player theirs."
        if scenario.has_secrets and setup.options.get("secrets") != "blank"
        else "",
    ]


def _small_form_hint(setup: Setup) -> str:
    scenario, game = setup.scenario, setup.game
    small = scenario.small_board
    if not small or not setup.eb or setup.eb >= small.for_eb_under or scenario.is_small(setup.board, game):
        return ""
    board = "x".join(str(in_unit(side, game.units)) for side in game.board)
    meant = f"On this board {scenario.name} is meant for {small.for_eb_under} EB or more"
    return f"Note: {meant}. For {setup.eb} EB it has a small form: add --board {board}."
