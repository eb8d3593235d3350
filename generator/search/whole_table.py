"""Meeting the rules about the terrain as a whole, by adding, taking away and moving pieces that no step demands."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import shapely

from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.scenario import SetupStep
from ...constraints.model.table import Table
from ...constraints.rules.coverage import LargestGap, WholeTable, widest_gap
from ...constraints.rules.rule_set import RuleSet
from ...geometry.regions import lattice
from ...geometry.shapes import Floats, Poses
from .piece_list import PieceList

_MOST_CHANGES = 80
_MOST_TRIED = 12  # pieces, for each sort of change
_NEAR, _SPARSE = 300, 7  # every spot near the gap is tried, and one in so many of the rest
_FREE = SetupStep.model_construct()

Change = tuple[Piece | None, Piece | None]  # what is taken off the table, and what is put on it


def meet_whole_table_rules(table: Table, piece_list: PieceList) -> Table:
    """Make the changes that lessen the misses, one at a time, until none does. The stock and the list follow."""
    rules = [rule for rule in table.scenario.rules if isinstance(rule, WholeTable)]
    for _ in range(_MOST_CHANGES if rules else 0):
        if not (now := _total_miss(rules, table)):
            break
        tried = ((change, _changed(table, change)) for change in _changes(rules, table, piece_list))
        if not (better := next(((c, after) for c, after in tried if _total_miss(rules, after) < now - 1e-6), None)):
            break
        (old, new), table = better
        if old and not new:
            piece_list.stock.shelf.append(old.shelved())
        elif new and not old:
            piece_list.stock.remove(new.shelved())
            piece_list.steps[new.id] = _FREE
    return table


def _total_miss(rules: list[WholeTable], table: Table) -> float:
    return sum(rule.shortfall(table) for rule in rules)


def _changed(table: Table, change: Change) -> Table:
    old, new = change
    return table.without([old.id] if old else []).with_pieces([new] if new else [])


def _changes(rules: list[WholeTable], table: Table, piece_list: PieceList) -> Iterator[Change]:
    """List legal changes: a piece from the shelf into the widest gap, one taken away, or one moved to that gap."""
    request, gap_rule = (
        piece_list.request,
        next((r for r in rules if isinstance(r, LargestGap) and r.miss(table)), None),
    )
    terrain = [piece for piece in table.placed() if piece.is_a("terrain")]
    ground = shapely.union_all([piece.shape.polygon for piece in terrain]) if terrain else shapely.Polygon()
    middle = (gap_rule.gap(table) if gap_rule else widest_gap(ground, table))[0]
    shelf = [] if request.keeps_all_terrain else list(dict.fromkeys(piece_list.stock.for_the_ground(table)))
    loose = _loose(terrain, table, piece_list)
    spare = [] if request.given.use_all else [piece for piece in loose if piece.shelved() not in request.kit.always]
    if has_too_much := any(rule.miss(table) < 0 for rule in rules):
        yield from ((piece, None) for piece in spare)
    for piece in sorted(shelf, key=lambda piece: -piece.form.area)[:_MOST_TRIED]:
        named = replace(piece, id=free_id(table.game.kinds[piece.kind].prefix, {*table.pieces, *piece_list.steps}))
        if placed := _nearest_legal(named, middle, table):
            yield None, placed
    yield from ((piece, None) for piece in spare if not has_too_much)
    for piece in loose[:_MOST_TRIED] if gap_rule else ():
        if placed := _nearest_legal(piece, middle, table.without([piece.id])):
            yield piece, placed


def _loose(terrain: list[Piece], table: Table, piece_list: PieceList) -> list[Piece]:
    """List the terrain that came from the shelf alone and bears nothing, in a random order."""
    fixed = {piece.id for piece in piece_list.request.kept} | {
        key for key, step in piece_list.steps.items() if step.kind
    }
    fixed |= {host for piece in table.pieces.values() for host in piece.supports}
    ladders = [piece.shape.polygon for piece in terrain if piece.is_a("ladder")]
    loose = [p for p in terrain if p.id not in fixed and not p.supports and not p.is_a("ladder")]
    loose = [piece for piece in loose if not any(piece.floor_shape.polygon.dwithin(other, 0.1) for other in ladders)]
    return [loose[index] for index in piece_list.rng.permutation(len(loose))]


def _nearest_legal(piece: Piece, middle: tuple[float, float], table: Table) -> Piece | None:
    """Put the piece square to the table, on half inches, as near to this point as the rules allow."""
    spots = lattice(table.board.outline, 0.5)
    spots = spots[np.linalg.norm(spots - middle, axis=1).argsort(kind="stable")]
    found = (_first_legal(piece, some, middle, table) for some in (spots[:_NEAR], spots[_NEAR::_SPARSE]) if len(some))
    return next(filter(None, found), None)


def _first_legal(piece: Piece, spots: Floats, middle: tuple[float, float], table: Table) -> Piece | None:
    table = table.with_pieces([piece.lifted()])
    poses = Poses.joined([Poses(piece.form, spots, angle) for angle in (0.0, 90.0)])
    rule_set = RuleSet(table.plain_rules())
    poses = rule_set.legal(piece.lifted(), poses, table)
    # The rules let a wood lie over other pieces, which would add nothing.
    for other in table.placed() if len(poses) else ():
        if other.is_a("terrain") and (other.is_a("open") or piece.is_a("open") or other.floors or piece.floors):
            poses = poses[~shapely.dwithin(poses.cores, other.floor_shape.polygon, piece.form.radius + 0.25)]
    if not len(poses):
        return None
    return piece.posed(poses, int(np.linalg.norm(poses.middles - middle, axis=1).argmin()))
