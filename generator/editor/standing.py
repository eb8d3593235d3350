"""What goes along with a piece that is moved, and what it stands on where it is put down."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import shapely

from ...constraints.pieces import Piece
from ...constraints.table import Table

# The share of its footprint that a piece must have over terrain to stand on it. Terrain that only overlaps other
# terrain was not meant to be stacked, and should show as a fault.
_SMALL_PIECE_SHARE, _TERRAIN_SHARE = 0.5, 0.9


def riders_of(piece: Piece, table: Table, set_against: bool) -> frozenset[str]:
    """What stands on or in it and, with `set_against`, what a rule has set against it, as a terminal at a corner."""
    rules = table.plain_rules("error", "warning") if set_against and table.units != "sq" else []
    others = [other for other in table.placed() if other.id != piece.id]
    below = {host.id for host in table.beneath(piece)}
    against = {o.id for o in others if o.id not in below and any(rule.moves_with(o, piece, table) for rule in rules)}
    carriers = {piece.id, *against}
    return frozenset(against | {o.id for o in others if any(host.id in carriers for host in table.beneath(o))})


def is_solid_ground(piece: Piece) -> bool:
    """Not water or a crane, in and under which other pieces stand."""
    return piece.is_a("terrain") and not piece.is_a("open")


def hosts_under(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    """The terrain that could bear it where it is."""
    if piece.is_a("open") and not piece.is_a("crossable"):
        return []
    footprint, share = piece.shape.polygon, _TERRAIN_SHARE if piece.is_a("terrain") else _SMALL_PIECE_SHARE
    near = [other for other in others if is_solid_ground(other) and other.shape.polygon.intersects(footprint)]
    return [host for host in near if host.shape.polygon.intersection(footprint).area >= share * footprint.area]


def settled(piece: Piece, others: Collection[Piece], table: Table) -> Piece:
    """On the highest terrain under it. It stays inside a building, or across several pieces, until it leaves them."""
    before = [other for other in others if other.id in piece.supports]
    if piece.inside or len(before) > 1:
        ground = shapely.union_all([host.shape.polygon for host in before])
        ground = ground if piece.inside else ground.convex_hull
        if shapely.intersects_xy(ground, *piece.pose.middles[0]) and len(before) == len(piece.supports):
            return piece
    host = max(hosts_under(piece, others), key=lambda host: len(table.beneath(host)), default=None)
    return replace(piece, on_top_of=(host.id,) if host else (), inside=None)
