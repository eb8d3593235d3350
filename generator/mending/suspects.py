"""Which pieces have a part in an error, so that moving one of them might mend it."""

from collections import Counter

from ...constraints.model.table import Table
from ...constraints.rules.base import Finding
from .context import MendContext, key_of

MOST_SUSPECTS = 60


def suspects(errors: list[Finding], table: Table, context: MendContext) -> list[str]:
    """Find the pieces that may be moved, those that the errors name most often first."""
    named = Counter(key for finding in errors for key in (*finding.movable, *finding.pieces))
    keys = [piece.id for piece in table.placed() if piece.id not in context.kept]
    return sorted(keys, key=lambda key: -named[key])[:MOST_SUSPECTS]


def is_between_two(finding: Finding, table: Table) -> bool:
    """Whether two pieces are too close, so that either may give way."""
    if len(finding.pieces) != 2:
        return False
    first, second = (table.pieces[key] for key in finding.pieces)
    return bool(first.at and second.at) and finding.rule.clearance(first, second, table) is not None


def to_blame(finding: Finding, keys: list[str], table: Table, context: MendContext) -> list[str]:
    """Find those of the keys that a finding names, that its rule needs, or without which it is gone."""
    unnamed = [key for key in keys if key not in finding.pieces]
    if not unnamed or is_between_two(finding, table):
        return [key for key in keys if key in finding.pieces]

    def lasts(lifted: Table) -> bool:
        return key_of(finding) in map(key_of, context.findings([finding.rule], lifted))

    # Lifting all at once mostly clears them all.
    cleared = lasts(table.lifting(unnamed))
    blamed = set(finding.pieces)
    for key in unnamed:
        lifted, poses = table.lifting([key]), {key: table.pieces[key].pose}
        if any(key in need.any_of for need in finding.rule.needs(poses, lifted)) or not (cleared or lasts(lifted)):
            blamed.add(key)
    return [key for key in keys if key in blamed]
