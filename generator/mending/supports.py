"""Putting a piece on terrain, or taking it off. Where exactly it then goes is left to the search."""

from collections.abc import Collection, Iterator
from dataclasses import replace
from itertools import combinations

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Surface, Table, surfaces
from ...constraints.rules.base import Finding

_MOST_TRIES, _MOST_HOSTS, _MOST_STEPS = 400, 24, 4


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


def steps_off_and_on(key: str, table: Table) -> Iterator[tuple[float, Table]]:
    """Yield the table with this piece on the ground, then on each of the nearest roofs, floors and walkways.

    Each comes with the least distance that the piece must move to stand there. None adds an error to the list of
    pieces. Terrain that is on the ground is put only on what it already lies wholly over.
    """
    piece, seats = table.pieces[key], []
    if piece.is_a("walkway") or piece.is_a("open"):
        return
    for gap, surface in _nearest_surfaces(piece, table)[:_MOST_STEPS]:
        if piece.supports or not piece.is_a("terrain") or surface.polygon.buffer(0.01).covers(piece.shape.polygon):
            seats.append((gap, _on(piece, [surface])))
    known = _size(table.list_errors()) if seats or piece.supports else 0
    for gap, seated in ((0.0, _on(piece, [])), *seats):
        if (
            not same_footing(seated, piece, table)
            and _size((tried := table.with_pieces([seated])).list_errors()) <= known
        ):
            yield gap, tried


def same_footing(first: Piece, second: Piece, table: Table) -> bool:
    return first.supports == second.supports and table.foot(first) == table.foot(second)


def _size(errors: list[Finding]) -> float:
    return sum(finding.miss or 1 for finding in errors)


def _on(piece: Piece, hosts: list[Surface]) -> Piece:
    level = next((host.level for host in hosts if host.level), None)
    return replace(piece, on_top_of=tuple(host.piece.id for host in hosts), inside=None, level=level)


def _can_carry(host: Piece, piece: Piece, table: Table) -> bool:
    return host.id != piece.id and all(below.id != piece.id for below in table.beneath(host))


def _nearest_surfaces(piece: Piece, table: Table) -> list[tuple[float, Surface]]:
    """List the surfaces that could carry it, each with its distance from the piece's middle, the nearest first."""
    others, middle = surfaces(table.lifting([piece.id])), piece.shape.core.centroid
    found = [(round(one.polygon.distance(middle), 6), one) for one in others if _can_carry(one.piece, piece, table)]
    return sorted(found, key=lambda pair: pair[0])


def _seats(piece: Piece, table: Table) -> Iterator[Piece]:
    """Yield the piece on the highest floor of what it is on, on the ground, then on the nearest terrain."""
    if not piece.at:
        return
    if piece.level:
        yield replace(piece, level=max(len(table.pieces[key].floors) for key in piece.on_top_of or [piece.id]) or None)
    if piece.is_a("walkway"):
        yield from _spans(piece, table)
        return
    yield _on(piece, [])
    terrain = [other for other in table.placed() if other.is_a("terrain") and not other.is_a("open")]
    hosts = [other for other in terrain if _can_carry(other, piece, table)]
    for host in sorted(hosts, key=lambda host: round(host.shape.core.distance(piece.shape.core), 6))[:_MOST_HOSTS]:
        yield replace(piece, on_top_of=(host.id,), inside=None, level=None)


def _spans(walkway: Piece, table: Table) -> Iterator[Piece]:
    """Yield the walkway on each pair of surfaces of one height that it is long enough to join, the nearest first."""
    pairs = combinations(_nearest_surfaces(walkway, table)[:_MOST_HOSTS], 2)
    for (_, first), (_, second) in sorted(pairs, key=lambda pair: pair[0][0] + pair[1][0]):
        level = abs(first.height - second.height) <= table.tolerance.touching
        if level and first.polygon.distance(second.polygon) < walkway.form.extent.max():
            yield _on(walkway, [first, second])
