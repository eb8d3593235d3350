"""Half-turn symmetry: which pieces can be each other's twins, and what to say of those that cannot."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from shapely.affinity import rotate

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.words import counted, listed
from ..placing.sampling import PlacementUnit, Sampler


def find_twins(pieces: Sequence[Piece], table: Table, sampler: Sampler) -> tuple[dict[str, str], list[Piece]]:
    """Find each piece's twin, where the rules let a like piece stand opposite it; and the pieces that are left over."""
    zones = {piece.id: sampler.rule_set.zone(piece, table) for piece in pieces if piece.kind == "model"}

    def suits(piece: Piece, other: Piece) -> bool:
        if (piece.kind, piece.form, piece.supports) != (other.kind, other.form, other.supports):
            return False
        if piece.is_a("terrain") and all(rule in table.game.rules for rule in sampler.rule_set.about(piece, table)):
            return piece.shelved() == other.shelved()
        if piece.kind == "model":
            # Where the zones share only a scrap, twins would have to crowd into it.
            mine, theirs = zones[piece.id], rotate(zones[other.id], 180, origin=table.board.centre)
            if piece.side == other.side or mine.intersection(theirs).area < 0.5 * max(mine.area, theirs.area):
                return False
        return len(sampler.sample(PlacementUnit((piece.id,), (other.id,)), table, 2)) > 0

    waiting, twins, odd = list(pieces), {}, []
    while waiting:
        piece = waiting.pop(0)
        by_rank = sorted(waiting, key=lambda other: other.tags != piece.tags)
        if twin := next((other for other in by_rank if suits(piece, other)), None):
            waiting.remove(twin)
            twins[piece.id] = twin.id
        else:
            odd.append(piece)
    return twins, odd


def opposite_of(piece: Piece, table: Table) -> Piece | None:
    """Find the piece that stands half a turn from it, which may be itself. Which way doors face does not count."""
    image = rotate(piece.shape.core, 180, origin=table.board.centre)
    middle = np.array(table.board.centre) * 2 - piece.pose.middles[0]
    for other in table.placed():
        alike = other.kind == piece.kind and (piece.kind != "model" or other.side != piece.side)
        is_near = alike and np.abs(other.pose.middles[0] - middle).max() < 0.02
        if is_near and image.hausdorff_distance(other.shape.core) < 0.02:
            return other
    return None


def symmetry_notes(table: Table, kept: Sequence[Piece]) -> list[str]:
    """Say measured on the finished table: what is not symmetric, and why."""
    lone = [piece for piece in table.placed() if not opposite_of(piece, table)]
    if any(piece.is_water for piece in lone):
        return ["The table is not symmetric: this scenario has water on one side and land on the other."]
    notes = []
    for trait, called in (("terrain", "The terrain is"), ("token", "The tokens are"), ("model", "The teams are")):
        if pieces := [piece for piece in lone if piece.is_a(trait)]:
            notes.append(f"{called} not symmetric: {_reason(pieces, table, kept)}.")
    return notes


def _reason(lone: list[Piece], table: Table, kept: Sequence[Piece]) -> str:
    if any(piece.id == old.id for piece in lone for old in kept):
        return "kept pieces stay where they were"
    if lone[0].kind == "model":
        sides = [piece.side for piece in table.placed() if piece.kind == "model"]
        sizes = [sides.count(role) for role in table.scenario.roles]
        if len(sizes) > 2:
            return f"half a turn swaps two sides, and this scenario has {len(sizes)}"
        if sizes[0] != sizes[1]:
            return f"they start with {listed(sizes)} models on the table"
        if len({piece.form for piece in table.placed() if piece.kind == "model"}) > 1:
            return "their bases differ in size, or their zones in shape"
        return "this scenario gives the two sides different ground to deploy on"
    what = listed(counted(number, noun) for noun, number in Counter(piece.noun for piece in lone).items())
    return f"neither the scenario's rules nor the pieces at hand allow a twin, half a turn away, for {what}"
