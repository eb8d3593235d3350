"""How a raid's pieces look, on the plan and in its key. Shapes are in squares, and line widths in mm."""

from dataclasses import dataclass

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb.raid import (
    BARRICADE,
    CAMERA,
    CIVILIAN,
    COVER,
    EVIDENCE,
    EXTRACTION,
    LIGHT,
    MARKER,
    MODEL,
    STRONG,
    RaidPiece,
)
from ....constraints.games.cqb.scenario import HOSTILE, RESPONSE
from ....constraints.games.cqb.site import TRAP
from ....geometry.shapes import Point
from ...drawing.palette import ALARM, INK, PAPER, SOFT_INK, Style, livery_of
from ...drawing.primitives import hatching, regular, star
from ...map.piece_symbols import Stroke

BLUE = livery_of(RESPONSE, (RESPONSE, HOSTILE))
ORANGE = livery_of(HOSTILE, (RESPONSE, HOSTILE))
GREEN, PALE_GREEN, YELLOW = "#14665c", "#d5ece6", "#ffe680"
OVERWATCH_LANE = Style(None, ALARM, 0.35, (0.35, 0.55))
CAMERA_LANE = Style(None, SOFT_INK, 0.2, (1.4, 0.5, 0.3, 0.5))
RETREAT = Style(None, GREEN, 0.45, (1.5, 0.7))
LEGAL_GROUND = Style("#7cc47f", GREEN, 0.25, opacity=0.45)
DECOY, HELD = "decoy", "held"

_MARKERS = {
    None: (Style("#454545", INK, 0.2), PAPER),
    HELD: (Style(ALARM, INK, 0.2), PAPER),
    CIVILIAN: (Style(PALE_GREEN, GREEN, 0.5), INK),
    DECOY: (Style(PAPER, SOFT_INK, 0.2, (0.6, 0.4)), SOFT_INK),
}


@dataclass(frozen=True)
class Token:
    """How a piece is drawn. Its `label` goes at `at`, if it fits in `room` squares."""

    strokes: list[Stroke]
    at: Point
    label: str = ""
    colour: str = INK
    room: float = 0.8
    short: str = ""
    quiet: bool = False
    upright: bool = False

    @property
    def extent(self) -> BaseGeometry:
        return self.strokes[0][0]


def token_of(piece: RaidPiece, holds: str | None = None) -> Token:
    """Return how a piece is drawn. `holds` is what a marker hides, for a viewer who knows."""
    assert piece.at
    (x, y), at, kind = piece.at, piece.at, piece.kind
    if kind == MARKER:
        style, colour = _MARKERS[holds]
        return Token([(regular(at, 0.45, 24), style)], at, piece.id, colour, 0.82)
    if kind == MODEL:
        livery = ORANGE if piece.is_hostile else BLUE
        rim = Style(livery.fill, INK, 0.6 if piece.profile == STRONG else 0.2)
        return Token([(regular(at, 0.5, 6, 0), rim)], at, piece.id, livery.lettering)
    if kind == CIVILIAN:
        return Token([(regular(at, 0.5, 5, 90), Style(PALE_GREEN, GREEN, 0.25))], at, piece.id, room=0.7)
    if kind == TRAP:
        sign = shapely.Polygon([(x - 0.45, y - 0.34), (x + 0.45, y - 0.34), (x, y + 0.45)])
        return Token([(sign, Style(YELLOW, ALARM, 0.3))], (x, y - 0.12), piece.id, room=0.44)
    if kind == EVIDENCE:
        return Token(
            [(shapely.box(x - 0.4, y - 0.33, x + 0.4, y + 0.33), Style(YELLOW, INK, 0.3))], at, piece.id, room=0.7
        )
    if kind == LIGHT:
        return Token([(star(at, 0.16, 0.36, 8), Style(YELLOW, INK, 0.15))], at)
    if kind == CAMERA:
        eye = regular((x, y + 0.3), 0.52, 32).intersection(regular((x, y - 0.3), 0.52, 32))
        return Token([(eye, Style(PAPER, INK, 0.25)), (regular(at, 0.15, 12), Style(INK))], at)
    if kind in (COVER, BARRICADE, EXTRACTION):
        return _area(piece)
    return Token([(regular(at, 0.52, 4), Style(PAPER, INK, 0.4))], at, piece.id, room=0.6)


def _area(piece: RaidPiece) -> Token:
    assert piece.at
    shape = piece.shape.polygon.buffer(-0.12, join_style="mitre") or piece.shape.polygon
    west, south, east, north = shape.bounds
    if piece.kind == COVER:
        strokes: list[Stroke] = [(shape, Style("#dedbd4", "#8a867c", 0.15))]
        name, room = (piece.name or "").lower(), max(east - west, north - south) - 0.2
        return Token(strokes, piece.at, name, SOFT_INK, room, quiet=True, upright=north - south > east - west + 0.1)
    if piece.kind == EXTRACTION:
        return Token(
            [(shape, Style(PALE_GREEN, GREEN, 0.4, (1.0, 0.5)))], piece.at, "EXTRACT", GREEN, east - west - 0.2, "EX"
        )
    mesh = [(hatching(shape, angle, max(0.25, shape.length / 200)), Style(None, INK, 0.22)) for angle in (45, 135)]
    return Token([(shape, Style("#d8b384", INK, 0.3)), *mesh], piece.at)


def entry_badge(at: Point, number: int, radius: float = 0.42) -> Token:
    return Token([(regular(at, radius, 20), Style(BLUE.fill, PAPER, 0.2))], at, str(number), PAPER, 0.6)
