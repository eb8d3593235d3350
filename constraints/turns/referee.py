"""Judging one step: which choices are open, and what is wrong with a piece where its player has put it."""

from collections.abc import Iterable
from dataclasses import replace

from ...geometry.distances import overhangs
from ..checking.checker import hangs_on_choices, readings
from ..model.pieces import Piece
from ..model.table import Table, Tolerance
from ..rules.base import Finding, Rule
from .progress import Progress

CARRIER, HOST = "carrier", "on"  # the choices of who carries a piece, and of what a piece stands on


def open_readings(progress: Progress) -> list[Table]:
    """List the table under each way of making the choices that are left, but those that its pieces rule out."""
    tables = list(readings(progress.table, progress.setup))
    if len(tables) == 1:
        return tables
    rules = [rule for rule in progress.table.scenario.rules if rule.severity != "generate-only"]
    rules = [rule for rule in rules if rule.by_position and hangs_on_choices(rule, progress.table)]

    def misfits(table: Table) -> list[int]:
        found = [finding.rule.severity for rule in rules for finding in rule.violations(table)]
        return [found.count("error"), len(found)]

    counts = [misfits(table) for table in tables]
    return [table for table, count in zip(tables, counts, strict=True) if count == min(counts)]


def open_choice(progress: Progress) -> tuple[str, list[str]]:
    """Return the name of the choice that is due, and its options. They tell nothing of any secret."""
    turn, table = progress.turn, progress.table
    assert turn
    if turn.marker:
        return turn.marker.id, list(dict.fromkeys(map(str, turn.step.values)))
    if turn.step.carried_by:
        return CARRIER, [model.id for model in table.placed(turn.step.carried_by) if model.kind == "model"]
    name = str(turn.step.choose)
    choice, tables = table.scenario.choices[name], open_readings(progress)
    if choice.is_place:
        return name, list(dict.fromkeys(reading.choices[name].word for reading in tables))
    # Two halves must share a quarter, so a square table is read one way round for them all.
    return name, list(dict.fromkeys(choice.options(tables[0])))


def with_tape_slack(table: Table) -> Table:
    """Return the table with what a tape forgives on a distance forgiven on touching and overlap too."""
    usual = table.game.tolerance.scaled_to(None)
    return replace(table, tolerance=Tolerance(usual.distance, usual.distance, usual.distance, usual.angle))


def objections(piece: Piece, table: Table, severity: str = "error", more: Iterable[Rule] = ()) -> list[Finding]:
    """Find what would be wrong with a waiting piece in this new state. With no `at`, it is judged by the list alone.

    A count that is only short, or that the waiting pieces already upset, is no objection.
    """
    after, found = table.with_pieces([piece]), []
    for rule in (*table.scenario.rules, *more):
        if rule.severity != severity or not (piece.at or rule.decided_by_list):
            continue
        concerned = rule.pieces.matches(piece, after) or rule.pieces.matches(table.pieces[piece.id], table)
        if not (concerned or rule.by_position):
            continue
        if rule.by_position or not rule.tallies(table):
            found += [finding for finding in rule.violations(after) if piece.id in finding.pieces]
        else:
            found += _upset_by(piece, rule, table, after)
    return found


def _upset_by(piece: Piece, rule: Rule, before: Table, after: Table) -> list[Finding]:
    """Find the counts that the piece has just put over their limit, or by going into reserve under it."""
    known = {finding.text for finding in rule.violations(before)}

    def is_its_doing(finding: Finding) -> bool:
        if finding.measured is not None and finding.required is not None and finding.measured < finding.required:
            return piece.reserve
        return piece.id in finding.pieces

    return [finding for finding in rule.violations(after) if finding.text not in known and is_its_doing(finding)]


def may_hold(host: Piece, piece: Piece) -> bool:
    """Whether a model or token that is put down within the host's outline stands on top of it."""
    has_top = host.is_a("terrain") and not (host.is_a("open") or host.is_a("area") or host.form.wall)
    return has_top and not piece.is_a("terrain") and bool(host.form.extent.min() > piece.form.extent.min())


def hosts_under(piece: Piece, hosts: Iterable[Piece], table: Table) -> tuple[str, ...]:
    """Return the id of the highest of the hosts that lies under the whole of the piece, if any does."""
    under = [host for host in hosts if overhangs(piece.pose, host.shape)[0] <= table.tolerance.distance]
    return (max(under, key=lambda host: len(table.beneath(host))).id,) if under else ()
