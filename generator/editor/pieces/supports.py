"""What goes along with a piece that is moved, and what it stands on where it is put down."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.model.pieces import Piece
from ....constraints.model.table import Table

# The share of its footprint that a piece must have over terrain to stand on it. Terrain that only overlaps other
# terrain was not meant to be stacked, and should show as a fault.
_SMALL_PIECE_SHARE, _TERRAIN_SHARE = 0.5, 0.9


def dragged_along(piece: Piece, table: Table, set_against: bool) -> frozenset[str]:
    """Find what stands on or in a piece and, with `set_against`, what a rule has set against it."""
    rules = table.plain_rules("error", "warning") if set_against and table.units != "sq" else []
    others = [other for other in table.placed() if other.id != piece.id]
    below = {host.id for host in table.beneath(piece)}
    against = {o.id for o in others if o.id not in below and any(rule.moves_with(o, piece, table) for rule in rules)}
    carriers = {piece.id, *against}
    return frozenset(against | {o.id for o in others if any(host.id in carriers for host in table.beneath(o))})


def is_solid_ground(piece: Piece) -> bool:
    """Whether a piece is terrain to stand on, unlike water or a crane."""
    return piece.is_a("terrain") and not piece.is_a("open")


def terrain_under(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    """Find the terrain that any part of a piece is over."""
    footprint = piece.shape.polygon
    near = [other for other in others if is_solid_ground(other) and _ground([other]).intersects(footprint)]
    return [host for host in near if _ground([host]).intersection(footprint).area > 0.01 * footprint.area]


def settle_on_terrain(piece: Piece, others: Collection[Piece], table: Table) -> Piece:
    """Stand a piece on the highest terrain that bears it, or across several. Else it stays on what it was on."""
    before = [other for other in others if other.id in piece.supports]
    stays = len(before) == len(piece.supports) and shapely.intersects_xy(_ground(before), *piece.pose.middles[0])
    if piece.is_a("walkway"):
        return _standing_on(piece, _bridged(piece, others))
    if (stays and (piece.inside or before[0].floors)) or piece.is_water:
        return piece if stays else _standing_on(piece, ())
    footprint, share = piece.shape.polygon, _TERRAIN_SHARE if piece.is_a("terrain") else _SMALL_PIECE_SHARE
    was = table.pieces[piece.id]
    overhead = {host.id for host in terrain_under(was, others) if host.is_a("walkway") and host not in before}
    near = [host for host in (*before, *terrain_under(piece, others)) if host.id not in overhead]
    heights = {host.id: len(table.beneath(host)) for host in near}
    for height in sorted(set(heights.values()), reverse=True):
        level = [other for other in others if heights.get(other.id) == height]
        for hosts in (*([host] for host in level), level):
            borne = shapely.union_all([host.shape.polygon for host in hosts]).intersection(footprint).area
            if borne >= share * footprint.area:
                return _standing_on(piece, tuple(host.id for host in hosts))
        if stays and before[0] in level:
            return piece
    return _standing_on(piece, ())


def _standing_on(piece: Piece, hosts: tuple[str, ...]) -> Piece:
    """Stand a piece on top of these. On what it stood on before, it keeps its floor."""
    return replace(piece, on_top_of=hosts, inside=None, level=piece.level if hosts == piece.on_top_of else None)


def _bridged(walkway: Piece, others: Iterable[Piece]) -> tuple[str, ...]:
    """Find the solid terrain that a walkway lies across. On fewer than two pieces it bridges nothing."""
    solids = [other for other in others if other.is_a("solid")]
    hosts = [host.id for host in solids if host.floor_shape.polygon.intersection(walkway.shape.polygon).area > 0]
    return tuple(sorted(hosts, key=lambda key: (*walkway.on_top_of, key).index(key))) if len(hosts) > 1 else ()


def _ground(hosts: list[Piece]) -> BaseGeometry:
    """Join the hosts' footprints, with the gaps that a piece across several bridges."""
    ground = shapely.union_all([(host.floor_shape if host.floors else host.shape).polygon for host in hosts])
    return ground.convex_hull if len(hosts) > 1 else ground
