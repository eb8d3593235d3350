"""Where a piece comes to rest when it is dragged or nudged: on the grid or in contact, and on what it stands."""

from collections.abc import Collection, Iterable
from dataclasses import replace

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...geometry import regions
from ...geometry.shapes import Floats, Point, Poses, angle_between
from ...geometry.tape import TAPES
from ...geometry.zones import Board

# Pieces in contact along a curve or a slant stand this far apart, so that the rounded numbers never overlap.
_HAIR = 0.002
_SHARP = 25.0  # degrees: a bend in the line of contact, and not a step of an arc

# The share of its footprint that a piece must have over terrain to stand on it. Terrain that only overlaps other
# terrain was not meant to be stacked, and should show as a fault.
_SMALL_PIECE_SHARE, _TERRAIN_SHARE = 0.5, 0.9


def turn_step(units: str) -> float:
    """Return the degrees by which a piece turns at a time."""
    return 90.0 if units == "sq" else 15.0


def on_grid(piece: Piece, units: str) -> Point:
    """Snap a corner, or a round piece's centre, to the grid. On squares, a round piece is in the middle of one."""
    step, (anchor, offset) = TAPES[units].dragged, _anchor(piece, units)
    return TAPES[units].round_point(piece.pose.at[0] + np.round((anchor - offset) / step) * step + offset - anchor)


def _anchor(piece: Piece, units: str) -> tuple[Floats, float]:
    in_a_square = units == "sq" and piece.form.diameter and max(round(piece.form.diameter), 1) % 2
    if units == "sq" and not piece.form.diameter:
        west, south, east, north = piece.pose.bounds[0]
        spans = np.maximum(np.round([east - west, north - south]), 1)
        return piece.pose.middles[0] - spans / 2, 0.0
    return piece.pose.vertices[0, 0], 0.5 if in_a_square else 0.0


def first_square(piece: Piece) -> Point:
    """Return the middle of the square that a piece is said to be on: for a large one, its south-west corner's."""
    anchor, offset = _anchor(piece, "sq")
    x, y = (np.floor(anchor) if offset else np.round(anchor)).tolist()
    return x + 0.5, y + 0.5


def snap(piece: Piece, others: Iterable[Piece], board: Board, units: str, reach: float) -> Point:
    """Snap a piece to contact with what is within `reach`, and with two things if both are; else to the grid."""
    at, grid, others = piece.pose.at[0], on_grid(piece, units), list(others)
    if units == "sq":
        return grid
    for token in (other for other in others if other.at and other.is_a("token") and piece.is_a("token")):
        if token.at and np.hypot(*(token.pose.at[0] - at)) <= reach:
            return token.at
    contact = _contact(piece, others, board, reach)
    here = shapely.Point(at)
    if contact.is_empty or contact.distance(here) > reach:
        return grid
    far = 2 * (reach + TAPES[units].dragged)
    x, y = grid
    lines = shapely.MultiLineString([[(x - far, y), (x + far, y)], [(x, y - far), (x, y + far)]])
    crossings = shapely.get_coordinates(contact.intersection(lines))
    for spots, within in ((_bends(contact), reach * 1.4), (crossings, reach + TAPES[units].dragged / 2)):
        distances = np.linalg.norm(spots - at, axis=1)
        if len(spots) and distances.min() <= within:
            return TAPES[units].round_point(spots[distances.argmin()])
    return TAPES[units].round_point(shapely.get_coordinates(shapely.shortest_line(contact, here))[0])


def nudge(piece: Piece, steps: tuple[int, int], others: Iterable[Piece], board: Board, units: str) -> Point:
    """Move a piece so many lines of the grid. It stops where it first touches something; the next nudge goes on."""
    step, (anchor, offset), start = TAPES[units].dragged, _anchor(piece, units), piece.pose.at[0]
    lines = np.round((anchor - offset) / step, 1)
    passed = np.where(np.greater(steps, 0), np.floor(lines), np.ceil(lines))
    end = start + np.where(np.equal(steps, 0), 0, (passed + steps) * step + offset - anchor)
    if units == "sq" or not any(steps):
        return TAPES[units].round_point(end)
    way = shapely.LineString([start, end])
    meetings = shapely.get_coordinates(_contact(piece, others, board, way.length).intersection(way))
    ahead = meetings[np.linalg.norm(meetings - start, axis=1) > 5 * _HAIR]
    return TAPES[units].round_point(ahead[np.linalg.norm(ahead - start, axis=1).argmin()] if len(ahead) else end)


def _contact(piece: Piece, others: Iterable[Piece], board: Board, within: float) -> BaseGeometry:
    """Return the line along which `at` runs while the piece touches an edge of the table or one of the others."""
    form, angle, shape = piece.form, piece.angle, piece.shape
    west, south, east, north = Poses(form, (0, 0), angle).bounds[0]
    rim = form.radius + (0 if _is_square_on(piece) else _HAIR)
    free = shapely.box(rim - west, rim - south, board.width - east - rim, board.height - north - rim)
    for other in others:
        if shape.core.distance(other.shape.core) - shape.radius - other.shape.radius <= 2 * within:
            hair = 0 if _is_square_on(piece) and _is_square_on(other) else _HAIR
            free = free.difference(regions.partly_in(other.shape.grown(hair), form, angle))
    return free.boundary if not free.is_empty else free


def _is_square_on(piece: Piece) -> bool:
    return piece.form.size is not None and piece.angle % 90 == 0


def _bends(contact: BaseGeometry) -> Floats:
    bends = [np.empty((0, 2))]
    for ring in shapely.get_parts(contact):
        points = shapely.get_coordinates(shapely.remove_repeated_points(ring, 1e-6))[:-1]
        sides = points - np.roll(points, 1, axis=0)
        ways = np.degrees(np.arctan2(sides[:, 1], sides[:, 0]))
        bends.append(points[angle_between(ways, np.roll(ways, -1)) > _SHARP])
    return np.vstack(bends)


def turned_about_middle(piece: Piece, angle: float) -> Piece:
    """Turn a piece to an angle, with its middle where it is."""
    return replace(piece.posed(Poses.about(piece.form, piece.pose.middles, angle)), angle=round(angle % 360, 3))


def kept_in_sight(piece: Piece, ground: BaseGeometry) -> Piece:
    """Keep a piece's middle on the ground that is drawn, so that it can be picked up again."""
    middle, bounds = piece.pose.middles[0], ground.bounds
    x, y = (piece.pose.at[0] + np.clip(middle, bounds[:2], bounds[2:]) - middle).tolist()
    return replace(piece, at=(x, y))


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


def walkways_over(piece: Piece, others: Iterable[Piece]) -> list[Piece]:
    """Find the raised walkways that a piece would be under, if it stood on the ground."""
    return terrain_under(piece, (way for way in others if way.is_a("walkway") and way.on_top_of and way is not piece))


def settle_on_terrain(piece: Piece, others: Collection[Piece], table: Table) -> Piece:
    """Stand a piece on the highest terrain that bears it, or across several. Else it stays on what it was on."""
    before = [other for other in others if other.id in piece.supports]
    stays = len(before) == len(piece.supports) and shapely.intersects_xy(_ground(before), *piece.pose.middles[0])
    if piece.is_a("walkway"):
        return _standing_on(piece, _find_bridged(piece, others))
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


def _find_bridged(walkway: Piece, others: Iterable[Piece]) -> tuple[str, ...]:
    """Find the solid terrain that a walkway lies across. On fewer than two pieces it bridges nothing."""
    solids = [other for other in others if other.is_a("solid")]
    hosts = [host.id for host in solids if host.floor_shape.polygon.intersection(walkway.shape.polygon).area > 0]
    return tuple(sorted(hosts, key=lambda key: (*walkway.on_top_of, key).index(key))) if len(hosts) > 1 else ()


def _ground(hosts: list[Piece]) -> BaseGeometry:
    """Join the hosts' footprints, with the gaps that a piece across several bridges."""
    ground = shapely.union_all([(host.floor_shape if host.floors else host.shape).polygon for host in hosts])
    return ground.convex_hull if len(hosts) > 1 else ground
