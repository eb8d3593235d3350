"""Inks, and plain figures: polygons, stars and hatching.

Whatever differs in hue also differs in lightness, shape or pattern, so a grey print loses nothing.
"""

import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Point, turned

SIGNATURE = "Drawn by Battlespace"

INK = "#1a1a1a"
SOFT_INK = "#555555"
PAPER = "#ffffff"
GRID = "#5a6470"
WATER = "#d3e6f2"
ALARM = "#b3151b"
SHADE = "#0b1020"


@dataclass(frozen=True)
class Style:
    """How a shape is painted. Lengths are in mm on the page."""

    fill: str | None = None
    stroke: str | None = None
    width: float = 0.2
    dash: tuple[float, ...] = ()
    opacity: float = 1.0


Stroke = tuple[BaseGeometry, Style]


@dataclass(frozen=True)
class Livery:
    """How one side looks. A base with no `corners` is round; `hatch` is the angle of the `lines` on its zone."""

    fill: str
    lettering: str
    dark: str
    tint: str
    lines: str
    corners: int
    hatch: float


_COLOURS = tomllib.loads(Path(__file__).with_name("liveries.toml").read_text("utf-8"))
_COLOURS |= {"gray": _COLOURS["grey"], "silver": _COLOURS["grey"]}
_PATTERNS = ((0, 45), (0, 135), (6, 0), (5, 90))  # the corners and the hatch of each side in turn


def _lightness(colour: str) -> float:
    return float(np.dot(list(bytes.fromhex(colour[1:])), (0.299, 0.587, 0.114))) / 255


@cache
def livery_of(side: str | None, roles: tuple[str, ...]) -> Livery:
    """Return a side's colours and pattern. A role that is named for a colour, such as `red-team`, has it."""
    named = [next((_COLOURS[word] for word in role.split("-") if word in _COLOURS), None) for role in roles]
    named = [None if colour in named[:index] else colour for index, colour in enumerate(named)]
    spare = (colour for colour in _COLOURS.values() if colour not in named)
    colours = [*(colour or next(spare) for colour in named), _COLOURS["teal"]]
    index = roles.index(side) if side in roles else -1
    (fill, dark, tint, lines), (corners, hatch) = colours[index], _PATTERNS[index]
    if index == 1 and abs(_lightness(fill) - _lightness(colours[0][0])) < 0.3:
        corners = 6 if len(roles) == 2 else 8  # in grey, only the shape of their bases would tell the two apart
    return Livery(fill, PAPER if _lightness(fill) < 0.55 else INK, dark, tint, lines, corners, hatch)


@cache
def shaded(colour: str, share: float) -> str:
    """Darken a `#rrggbb` colour to this share of its brightness. A share past 1 lightens it, and 2 gives white."""
    mixed = (one * share if share <= 1 else one + (255 - one) * (share - 1) for one in bytes.fromhex(colour[1:]))
    return "#" + "".join(f"{round(channel):02x}" for channel in mixed)


@cache
def paled(colour: str, strength: float = 1.0) -> str:
    """Thin a colour for a sheet. Dark ones keep more of themselves, so that a windscreen still shows in grey."""
    return shaded(colour, 2 - min(strength * (0.42 + 0.4 * (1 - _lightness(colour)) ** 4), 1))


def regular(at: Point, radius: float, corners: int = 0, angle: float = -90.0) -> BaseGeometry:
    """Make a regular polygon or, with no corners, a disc."""
    count = corners or int(np.clip(radius * 14, 24, 96))
    return shapely.Polygon(turned((radius, 0), angle + np.arange(count) * 360 / count) + at)


def star(at: Point, inner: float, outer: float, rays: int) -> BaseGeometry:
    """Make a star with so many rays."""
    spokes = np.tile([(outer, 0), (inner, 0)], (rays, 1))
    return shapely.Polygon(turned(spokes, np.arange(2 * rays) * 180 / rays - 90) + at)


def grid_lines(area: BaseGeometry, xs: Iterable[float], ys: Iterable[float]) -> BaseGeometry:
    """Rule an area's bounds from side to side, at each of these x and y."""
    left, top, right, bottom = area.bounds
    return shapely.MultiLineString([[(x, top), (x, bottom)] for x in xs] + [[(left, y), (right, y)] for y in ys])


def lines_of(geometry: BaseGeometry) -> BaseGeometry:
    """Keep only the lines, joined end to end so that dashes run on."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    lines = parts[(shapely.get_dimensions(parts) == 1) & ~shapely.is_empty(parts)]
    return shapely.line_merge(shapely.MultiLineString(lines.tolist()))


def areas_of(geometry: BaseGeometry) -> BaseGeometry:
    """Keep only the areas, without the stray lines and points that are left where two only touch."""
    parts = shapely.get_parts(shapely.get_parts(geometry))
    return shapely.MultiPolygon([part for part in parts if isinstance(part, shapely.Polygon) and part.area > 1e-9])


def hatching(area: BaseGeometry, angle: float, spacing: float) -> BaseGeometry:
    """Fill an area with parallel lines."""
    if area.is_empty:
        return shapely.MultiLineString()
    corners = turned(shapely.get_coordinates(area.envelope), -angle)
    (left, top), (right, bottom) = corners.min(axis=0), corners.max(axis=0)
    rows = np.arange(np.ceil(top / spacing), bottom / spacing) * spacing
    ends = np.array([[(left - 1, y), (right + 1, y)] for y in rows]).reshape(-1, 2, 2)
    lines = np.asarray(shapely.multilinestrings(turned(ends, angle))).item() if len(rows) else shapely.LineString()
    return area.intersection(lines)
