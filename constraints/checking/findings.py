"""Findings for checks that are code, and no rule of a scenario's data."""

from collections.abc import Iterable, Sequence

from ..model.pieces import Piece
from ..rules.base import Finding, Rule
from ..words import counted, listed


def error_rule(rule_id: str) -> Rule:
    return Rule.model_construct(id=rule_id)


def warning_rule(rule_id: str) -> Rule:
    return Rule.model_construct(id=rule_id, severity="warning")


class _ListRule(Rule):
    by_position = False


def list_warning(rule_id: str) -> Rule:
    """Make a warning that no placing of the pieces could mend, so that the search does not try."""
    return _ListRule.model_construct(id=rule_id, severity="warning")


def unchecked(rule: str, models: Sequence[Piece], text: str, lacking: str) -> Finding:
    """Make a warning that a rule cannot be checked, as these models lack a figure."""
    names = list(dict.fromkeys(model.name or model.id for model in models))
    who = listed(names) if len(names) <= 4 else counted(len(models), "model")
    return Finding(list_warning(rule), tuple(model.id for model in models), f"{text}: no {lacking} is given for {who}.")


def fault(rule: Rule, pieces: Iterable[Piece], text: str, advice: str, unfinished: bool = False) -> Finding:
    return Finding(rule, tuple(piece.id for piece in pieces), text, advice=advice, unfinished=unfinished)


def miscount(rule: Rule, pieces: Iterable[Piece], text: str, found: int, wanted: int, advice: str = "") -> Finding:
    """Make a finding about a wrong number of pieces. Too few is forgiven on a table that is still being set up."""
    advice = advice or (f"Add {wanted - found}." if found < wanted else f"Take {found - wanted} away.")
    ids = tuple(piece.id for piece in pieces)
    return Finding(rule, ids, text, found, wanted, is_length=False, advice=advice, unfinished=found < wanted)
