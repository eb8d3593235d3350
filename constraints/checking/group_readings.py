"""Other ways to read a table that is unfinished or out of place: which piece is the vault, what water is to come."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import combinations, islice

import shapely

from ...geometry.shapes import Form
from ..model.table import Table
from ..rules.base import Finding
from ..rules.counts import may_add
from ..rules.ground import Fills

_MOST_WAYS = 24


def with_members_missing(table: Table, findings: Sequence[Finding]) -> Iterator[Table]:
    """Yield the table as it reads if a member at fault is only scenery, and the true one is yet to come."""
    faulted = {key for f in findings if f.rule.severity == "error" for key in f.movable or f.pieces}
    centre = shapely.Point(table.board.centre)
    for name, group in table.scenario.groups.items():
        members = sorted(table.groups[name])
        pieces = [table.pieces[key] for key in members]
        if faulted.isdisjoint(members):
            continue
        if group.tag and not any(group.tag in piece.tags for piece in pieces):
            yield _regrouped(table, name, frozenset())
        # One that takes up the centre leaves no room for another there.
        doubtful = [piece for piece in pieces if group.nearest_centre and not piece.shape.polygon.covers(centre)]
        ways = (way for size in range(1, len(doubtful) + 1) for way in combinations(doubtful, size))
        for way in islice(ways, _MOST_WAYS):
            if may_add(way[0], len(way), table):
                yield _regrouped(table, name, frozenset(members) - {piece.id for piece in way})


def with_ground_filled(table: Table) -> Table:
    """Return the table as it will be once a half or quarter that is partly filled, as with water, is full."""
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, Fills)):
        for first in (table.pieces[f.pieces[0]] for f in rule.violations(table) if f.unfinished):
            for area in rule.fills.features(table):
                form = Form(outline=tuple(map(tuple, shapely.get_coordinates(table.board.geometry(area))[:-1])))
                rest = replace(first, id=f"{first.id}\n{area.name}", form=form, at=(0.0, 0.0), angle=0.0)
                table = table.with_pieces([rest])
    return table


def with_members_swapped(table: Table, findings: Sequence[Finding]) -> Iterator[Table]:
    """Yield the table as it reads if a member at fault stands in for one that has strayed from the centre."""
    faulted = {key for finding in findings for key in finding.movable or finding.pieces}
    for name, group in table.scenario.groups.items():
        members = table.groups[name]
        if not group.nearest_centre or faulted.isdisjoint(members):
            continue
        others = [piece.id for piece in table.placed(group.among) if piece.id not in members]
        swaps = ((member, other) for other in others for member in sorted(members & faulted))
        for member, other in islice(swaps, _MOST_WAYS):
            yield _regrouped(table, name, members - {member} | {other})


def _regrouped(table: Table, name: str, members: frozenset[str]) -> Table:
    return replace(table, groups={**table.groups, name: members})
