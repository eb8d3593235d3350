"""Putting a piece on what it has to stand on, or taking it off. Where exactly it then goes is left to the search."""

from collections.abc import Collection, Iterator
from dataclasses import replace

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.base import Finding

_MOST_TRIES, _MOST_HOSTS = 400, 24


def change_supports(table: Table, kept: Collection[str]) -> Table:
    """Make each change of support that leaves fewer errors in the list of pieces, and no new kind of them."""
    errors, tries = table.list_errors(), 0
    for key in dict.fromkeys(key for finding in errors for key in finding.pieces if key not in kept):
        for seated in _seats(table.pieces[key], table) if any(key in f.pieces for f in errors) else ():
            if (tries := tries + 1) > _MOST_TRIES:
                return table
            left = (tried := table.with_pieces([seated])).list_errors()
            if _size(left) < _size(errors) and {f.rule.id for f in left} <= {f.rule.id for f in errors}:
                table, errors = tried, left
                break
    return table


def _size(errors: list[Finding]) -> float:
    return sum(finding.miss or 1 for finding in errors)


def _seats(piece: Piece, table: Table) -> Iterator[Piece]:
    """Yield the piece on the ground, then on the nearest terrain."""
    if not piece.at:
        return
    yield replace(piece, on_top_of=(), inside=None)
    terrain = [other for other in table.placed() if other.is_a("terrain") and not other.is_a("open")]
    hosts = [other for other in terrain if other.id != piece.id and piece not in table.beneath(other)]
    for host in sorted(hosts, key=lambda host: round(host.shape.core.distance(piece.shape.core), 6))[:_MOST_HOSTS]:
        yield replace(piece, on_top_of=(host.id,), inside=None)
