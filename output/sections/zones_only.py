"""A zones-only table as its players find it: who starts in reserve, and who carries what, is still theirs to choose."""

from collections.abc import Sequence
from dataclasses import replace

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.views import View


def undecided(view: View) -> View:
    """Take the models out of reserve, but for those that a rule keeps there by name."""
    if not view.zones_only:
        return view
    models = [piece for piece in view.table.pieces.values() if piece.kind == "model"]
    table = view.table.with_pieces(replace(model, reserve=False) for model in models)
    forced = _barred(table) - _barred(view.table)
    return replace(view, table=table.with_pieces(replace(model, reserve=model.id in forced) for model in models))


def may_hold_back(team: Sequence[Piece], table: Table) -> bool:
    """Whether no rule would object to the last of its deployed models starting in reserve."""
    if not (deployed := [model for model in team if model.deployed and not model.exempt]):
        return False
    model = deployed[-1]
    held = table.with_pieces([replace(model, reserve=True)])
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only"]
    return not any(finding.pieces == (model.id,) for rule in rules for finding in rule.violations(held))


def _barred(table: Table) -> set[str]:
    """Find the pieces that break a rule each by itself, wherever they stand."""
    return {finding.pieces[0] for finding in table.list_errors() if len(finding.pieces) == 1}
