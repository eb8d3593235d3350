"""How a raid's pieces, walls, doors and stairs look, and the key to those that are drawn.

Shapes are in squares, and line widths in mm.
"""

import math
import tomllib
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.raid import OVERWATCH, STRONG, RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE, RESPONSE
from ....constraints.games.cqb.site import DOOR, LOCKED, OPEN, SEALED, WEAKENED, Gap, Opening, Site
from ....constraints.games.cqb.views import RaidView
from ....geometry.shapes import Form, Point
from ...drawing.palette import ALARM, INK, PAPER, SOFT_INK, WATER, Stroke, Style, hatching, livery_of, regular, star
from ...pages.columns import SWATCH, Paragraph

BLUE = livery_of(RESPONSE, (RESPONSE, HOSTILE))
ORANGE = livery_of(HOSTILE, (RESPONSE, HOSTILE))
GREEN, PALE_GREEN, YELLOW = "#14665c", "#d5ece6", "#ffe680"
OVERWATCH_LANE = Style(None, ALARM, 0.35, (0.35, 0.55))
CAMERA_LANE = Style(None, SOFT_INK, 0.2, (1.4, 0.5, 0.3, 0.5))
RETREAT = Style(None, GREEN, 0.45, (1.5, 0.7)), Style(GREEN)  # an arrow's shaft and head
LEGAL_GROUND = Style("#7cc47f", GREEN, 0.25, opacity=0.45)
DECOY, HELD = "decoy", "held"

_MARKERS = {
    None: (Style("#454545", INK, 0.2), PAPER),
    HELD: (Style(ALARM, INK, 0.2), PAPER),
    kinds.CIVILIAN: (Style(PALE_GREEN, GREEN, 0.5), INK),
    DECOY: (Style(PAPER, SOFT_INK, 0.2, (0.6, 0.4)), SOFT_INK),
}

_INNER_WALL, _OUTER_WALL = 0.075, 0.17  # each side of the line
WALL = Style(INK)
_FAINT = Style(None, "#777777", 0.13)
_PANEL = Style(PAPER, INK, 0.18)
LEAF = Style(None, INK, 0.4)  # of a door that stands open
_JAMB = 0.06
WIDEST_SWING = 2.5  # a wider door rolls up

_SQUARE = 3.3  # mm, in the key
_KEY = tomllib.loads(Path(__file__).with_name("key.toml").read_text("utf-8"))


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
    if kind == kinds.MARKER:
        style, colour = _MARKERS[holds]
        return Token([(regular(at, 0.45, 24), style)], at, piece.id, colour, 0.82)
    if kind == kinds.MODEL:
        livery = ORANGE if piece.is_hostile else BLUE
        rim = Style(livery.fill, INK, 0.6 if piece.profile == STRONG else 0.2)
        return Token([(regular(at, 0.5, 6, 0), rim)], at, piece.id, livery.lettering)
    if kind == kinds.CIVILIAN:
        return Token([(regular(at, 0.5, 5, 90), Style(PALE_GREEN, GREEN, 0.25))], at, piece.id, room=0.7)
    if kind == sites.TRAP:
        sign = shapely.Polygon([(x - 0.45, y - 0.34), (x + 0.45, y - 0.34), (x, y + 0.45)])
        return Token([(sign, Style(YELLOW, ALARM, 0.3))], (x, y - 0.12), piece.id, room=0.44)
    if kind == kinds.EVIDENCE:
        card = shapely.box(x - 0.4, y - 0.33, x + 0.4, y + 0.33)
        return Token([(card, Style(YELLOW, INK, 0.3))], at, piece.id, room=0.7)
    if kind == kinds.LIGHT:
        return Token([(star(at, 0.16, 0.36, 8), Style(YELLOW, INK, 0.15))], at)
    if kind == kinds.CAMERA:
        eye = regular((x, y + 0.3), 0.52, 32).intersection(regular((x, y - 0.3), 0.52, 32))
        return Token([(eye, Style(PAPER, INK, 0.25)), (regular(at, 0.15, 12), Style(INK))], at)
    if kind in (kinds.COVER, kinds.BARRICADE, kinds.EXTRACTION):
        return _area(piece)
    return Token([(regular(at, 0.52, 4), Style(PAPER, INK, 0.4))], at, piece.id, room=0.6)


def _area(piece: RaidPiece) -> Token:
    assert piece.at
    shape = piece.shape.polygon.buffer(-0.12, join_style="mitre") or piece.shape.polygon
    west, south, east, north = shape.bounds
    if piece.kind == kinds.COVER:
        strokes: list[Stroke] = [(shape, Style("#dedbd4", "#8a867c", 0.15))]
        name, room = (piece.name or "").lower(), max(east - west, north - south) - 0.2
        return Token(strokes, piece.at, name, SOFT_INK, room, quiet=True, upright=north - south > east - west + 0.1)
    if piece.kind == kinds.EXTRACTION:
        style = Style(PALE_GREEN, GREEN, 0.4, (1.0, 0.5), opacity=0.7)
        return Token([(shape, style)], piece.at, "EXTRACT", GREEN, east - west - 0.2, "EX")
    mesh = [(hatching(shape, angle, max(0.25, shape.length / 200)), Style(None, INK, 0.22)) for angle in (45, 135)]
    return Token([(shape, Style("#d8b384", INK, 0.3)), *mesh], piece.at)


def entry_badge(at: Point, number: int, radius: float = 0.42) -> Token:
    """Return the numbered disc that marks an entry."""
    return Token([(regular(at, radius, 20), Style(BLUE.fill, PAPER, 0.2))], at, str(number), PAPER, 0.6)


@dataclass(frozen=True)
class DrawnOpening:
    """An opening. It takes `cut` out of the wall, and no label may lie on its `extent`."""

    strokes: list[Stroke]
    cut: BaseGeometry
    extent: BaseGeometry


def walls_of(site: Site, floor: int, cuts: list[tuple[Opening, BaseGeometry]]) -> BaseGeometry:
    """Return a floor's walls. Ground that the rooms close in, if it is too small for a yard, is a pillar."""
    footprint = site.footprint(floor).buffer(0.02, join_style="mitre").buffer(-0.02, join_style="mitre")
    parts = shapely.get_parts(footprint)
    pillars = [hole for part in parts for ring in part.interiors if (hole := shapely.Polygon(ring)).area < 4.5]
    solid = shapely.union_all([footprint, *pillars])
    inner = [room.polygon.boundary.buffer(_INNER_WALL, join_style="mitre") for room in site.on_floor(floor)]
    # An inner door beside an outer wall must take no bite out of it.
    through = [cut for way, cut in cuts if way.is_outer or solid.boundary.dwithin(shapely.Point(way.at), 0.25)]
    outer = solid.boundary.buffer(_OUTER_WALL, join_style="mitre").difference(shapely.union_all(through))
    return shapely.union_all([*inner, *pillars]).difference(shapely.union_all([cut for _, cut in cuts])).union(outer)


def _slab(gap: Gap, half: float, depth: float, start: float | None = None) -> shapely.Polygon:
    near = -depth if start is None else start
    return shapely.Polygon([gap.point(*at) for at in ((-half, near), (half, near), (half, depth), (-half, depth))])


def in_wall(opening: Opening, gap: Gap, hinge: int = -1) -> DrawnOpening:
    """Draw an opening in a wall. `hinge` is the end of the gap, -1 or 1, at which a single door hangs."""
    half, depth = max(opening.width / 2 - _JAMB, 0.05), _OUTER_WALL if opening.is_outer else _INNER_WALL
    cut = _slab(gap, half, _OUTER_WALL + 0.01)
    if opening.kind == sites.BREACH:
        steps = np.arange(0.14 - half, half - 0.08, 0.2)
        slashes = [[gap.point(x - 0.1, -depth), gap.point(x + 0.1, depth)] for x in steps]
        strokes = [(_slab(gap, half, depth), _PANEL), (shapely.MultiLineString(slashes), Style(None, INK, 0.25))]
    elif opening.kind == sites.WINDOW:
        pane = shapely.LineString([gap.point(-half), gap.point(half)])
        strokes = [(_slab(gap, half, max(depth - 0.02, 0.1)), Style(WATER, INK, 0.15)), (pane, Style(None, INK, 0.12))]
    else:
        strokes = _door(opening, gap, half, hinge)
    if opening.state == LOCKED:
        strokes.append((regular(gap.at, 0.19, 16), Style(PAPER if WEAKENED in opening.tags else INK, INK, 0.3)))
    if opening.state == SEALED:
        cross = [[gap.point(-0.24, 0.24 * way), gap.point(0.24, -0.24 * way)] for way in (1, -1)]
        strokes.append((shapely.MultiLineString(cross), Style(None, ALARM, 0.6)))
    swing = 0.3 if opening.kind != DOOR or opening.width > WIDEST_SWING else min(2 * half, 0.95)
    return DrawnOpening(strokes, cut, _slab(gap, half, swing, -0.3))


def _door(opening: Opening, gap: Gap, half: float, hinge: int) -> list[Stroke]:
    """Draw a door. A shut one lies across its gap; an open one stands back, and leaves the gap clear."""
    strokes: list[Stroke] = []
    if opening.width > WIDEST_SWING:
        track = shapely.LineString([gap.point(-half, 0.28), gap.point(half, 0.28)])
        strokes.append((track, Style(None, SOFT_INK, 0.15, (0.8, 0.5))))
    else:
        leaves = [(-1, half), (1, half)] if opening.width > 1.5 else [(hinge, 2 * half)]
        for end, length in leaves:
            turns = np.linspace(0, math.pi / 2, 9)
            arc = [gap.point(end * (half - length * math.cos(turn)), length * math.sin(turn)) for turn in turns]
            leaf = shapely.LineString([gap.point(end * half), arc[-1]])
            strokes += [(shapely.LineString(arc), _FAINT), (leaf, LEAF if opening.state == OPEN else _FAINT)]
    if opening.state != OPEN:
        strokes.append((_slab(gap, half, 0.085), _PANEL))
    return strokes


def hinge_of(site: Site, opening: Opening, gap: Gap) -> int:
    """Pick the end at which a door hangs: that of the nearer corner, so that it opens against a wall."""
    room = site.room[opening.inner].polygon
    free = [sum(shapely.contains_xy(room, *gap.point(end * step, 0.5)) for step in (1, 2, 3)) for end in (-1, 1)]
    return -1 if free[0] <= free[1] else 1


def arrow(points: list[Point], head: float, styles: tuple[Style, Style]) -> list[Stroke]:
    """Draw an arrow's shaft and head, each in its style."""
    tip, before = np.array(points[-1]), np.array(points[-2])
    back = (before - tip) / max(float(np.linalg.norm(before - tip)), 1e-9) * head
    side = np.array([-back[1], back[0]]) * 0.5
    shaft = shapely.LineString([*points[:-1], tip + back * 0.8])
    return [(shaft, styles[0]), (shapely.Polygon([tip, tip + back + side, tip + back - side]), styles[1])]


def in_floor(opening: Opening, going_up: bool) -> DrawnOpening:
    """Draw stairs or a hatch. The arrow leads away from this floor: solid going up, hollow going down."""
    flight, (length, width) = opening.flight, (opening.length / 2, opening.width / 2)
    if opening.kind == sites.HATCH:
        lid = flight.buffer(-0.1, join_style="mitre")
        corners = shapely.get_coordinates(lid)
        cross = shapely.MultiLineString([corners[[0, 2]], corners[[1, 3]]] if len(corners) else [])
        strokes = [(lid, Style(PAPER, INK, 0.25, (0.7, 0.35))), (cross, _FAINT)]
        strokes += [(regular(opening.at, 0.15, 16), WALL)] if opening.state in (LOCKED, SEALED) else []
        return DrawnOpening(strokes, shapely.Polygon(), flight)
    steps = np.linspace(-length, length, max(round(length * 6), 3) + 1)[1:-1]
    treads = shapely.MultiLineString([[opening.along_flight(x, -width), opening.along_flight(x, width)] for x in steps])
    way = 1 if going_up else -1
    ends = [opening.along_flight(way * (0.15 - length)), opening.along_flight(way * (length - 0.1))]
    strokes = [(flight, Style(PAPER if going_up else "#dddddd", INK, 0.18)), (treads, _FAINT)]
    strokes += arrow(ends, 0.5, (Style(None, INK, 0.28), Style(INK if going_up else PAPER, INK, 0.2)))
    return DrawnOpening(strokes, shapely.Polygon(), flight)


def _entry(text: str, strokes: list[Stroke]) -> Paragraph:
    fitted = (_SQUARE, 0, 0, -_SQUARE, SWATCH.right / 2, 0)
    return Paragraph(text, [(affine_transform(geometry, fitted), style) for geometry, style in strokes], role="key")


def _look(opening: Opening) -> str:
    """Name an opening as the key does: a door by its state, and any other by its kind."""
    if opening.kind != DOOR:
        return opening.kind
    return WEAKENED if opening.state == LOCKED and WEAKENED in opening.tags else opening.state or sites.CLOSED


def _opening_swatch(look: str) -> list[Stroke]:
    kind, state = (DOOR, look) if look in _KEY["doors"] else (look, None)
    state, tags = (LOCKED, (WEAKENED,)) if look == WEAKENED else (state, ())
    sample = Opening("", kind, ("", ""), (0, 0), state, length=2 if kind == sites.STAIRS else 1, angle=0, tags=tags)
    if not sample.in_wall:
        return in_floor(sample, going_up=True).strokes
    y = -0.35 if kind == DOOR else 0.0
    drawn = in_wall(sample, Gap((0, y), (0, 1)))
    return [(shapely.box(-1, y - _INNER_WALL, 1, y + _INNER_WALL).difference(drawn.cut), WALL), *drawn.strokes]


def key_entries(view: RaidView) -> list[Paragraph]:
    """List a swatch for each symbol on the plan."""
    raid = view.raid
    looks = {_look(opening) for opening in raid.site.openings}
    openings = _KEY["doors"] | _KEY["openings"]
    entries = [_entry(text, _opening_swatch(look)) for look, text in openings.items() if look in looks]
    if unseen := [raid.square_name(way.at) for way in raid.site.openings if way.is_unseen]:
        entries.append(_entry(f"Secret until opened: {', '.join(unseen)}", _opening_swatch(SEALED)))
    lane = shapely.LineString([(-1, 0), (1, 0)])
    for kind, text in _KEY["pieces"].items():
        if not (piece := next((piece for piece in raid.of_kind(kind) if piece.at), None)):
            continue
        sample = replace(piece, at=(0, 0), angle=0, form=piece.form if piece.form.diameter else Form(size=(1.6, 1.1)))
        if kind == kinds.MARKER and view.knows_secrets:
            entries += [_entry(words, token_of(sample, holds).strokes) for holds, words in _KEY["markers"].items()]
        else:
            under = [(lane, CAMERA_LANE)] if kind == kinds.CAMERA else []
            entries.append(_entry(text, [*under, *token_of(sample).strokes]))
    if any(OVERWATCH in piece.tags and raid.lane_of(piece) for piece in raid.pieces):
        entries.append(_entry("Overwatch lane", [(lane, OVERWATCH_LANE)]))
    if view.to_do and view.to_do.due.regions:
        entries.append(_entry("The next piece goes here", [(shapely.box(-1, -0.45, 1, 0.45), LEGAL_GROUND)]))
    if raid.routes:
        entries.append(_entry("Retreat route", arrow([(-1, 0), (1, 0)], 0.55, RETREAT)))
    return entries
