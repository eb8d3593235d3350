"""The squares that a piece takes, and those that an opening needs."""

from ....geometry.squares import Square, square_of, squares_in
from .raid import RaidPiece
from .site import Opening, Site


def squares_under(piece: RaidPiece) -> tuple[Square, ...]:
    if not piece.at:
        return ()
    return (() if piece.form.diameter else squares_in(piece.shape.core)) or (square_of(piece.at),)


def doorway(site: Site, opening: Opening, room: str) -> list[Square]:
    """Find the squares that a figure needs, on this side of it, to pass through."""
    if not opening.in_wall:
        return [square_of(site.threshold(opening, room)), *squares_in(opening.flight)]
    gap, lanes = site.gap(opening), max(round(opening.width), 1)
    inward = 0.5 if room == opening.inner else -0.5
    return [square_of(gap.point(lane - (lanes - 1) / 2, inward)) for lane in range(lanes)]
