"""Locked pieces, which no change may move."""

from collections.abc import Collection

from ....constraints.model.pieces import Piece
from ....constraints.model.setup import Setup

_PLACE = ("kind", "at", "angle", "on_top_of", "inside", "carried_by", "reserve", "hidden_by", "beside")


def disturbed(before: Setup, after: Setup, locked: Collection[str]) -> list[str]:
    """List the locked pieces that are gone or stand elsewhere, or belong to a piece that does."""
    old, new = ({piece.id: piece for piece in setup.pieces} for setup in (before, after))
    return [key for key in locked if key in old and (key not in new or _place(old[key], old) != _place(new[key], new))]


def _place(piece: Piece, pieces: dict[str, Piece]) -> list[object]:
    holder = pieces.get(piece.carried_by or getattr(piece, "hidden_by", None) or getattr(piece, "beside", None) or "")
    return [holder and holder.at, *(getattr(piece, key, None) for key in _PLACE)]
