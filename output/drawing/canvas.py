"""A page to draw on, in mm from its top left corner, and the room that text takes. Only this module knows SVG.

Widths are those of Liberation Sans, which Arial shares, with a margin.

It keeps to paths and text: patterns, clips and baselines are where SVG readers disagree.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, Literal

import numpy as np
import shapely
import svgwrite
from fontTools.ttLib import TTFont
from shapely.geometry.base import BaseGeometry

from ...constraints.words import printable
from ...geometry.shapes import Point
from .palette import INK, PAPER, SIGNATURE, Stroke, Style

_FONTS = "'Liberation Sans', Helvetica, Arial, sans-serif"
CAP_HEIGHT = 0.72
FONT_FOLDER = Path(__file__).parent.parent / "fonts"

_UNKNOWN_EM = 1.1  # for a letter that the font lacks, which a browser takes from another
_SPARE = 1.02

# A line may break at any space but those within a length or a size.
_BREAK = re.compile(
    r"(?<![\N{MULTIPLICATION SIGN}○])(?! ●)(?!(?<=\b[NESW]) \d)(?!(?<=doors) [NESW])"
    r"(?!(?<=[\d⅛¼⅜½⅝¾⅞]) (?:in\b|cm\b|\d+/\d|\N{MULTIPLICATION SIGN})) "
)


@lru_cache(maxsize=4096)
def clean_text(text: str) -> str:
    """Put text on one line, safe in an XML file."""
    return printable(" ".join(text.split()))


@cache
def _letter_widths(bold: bool) -> dict[str, float]:
    """Read each letter's width, in ems, from the font."""
    font: Any = TTFont(FONT_FOLDER / f"LiberationSans-{'Bold' if bold else 'Regular'}.ttf", lazy=True)
    font.setGlyphOrder(range(font["maxp"].numGlyphs))  # numbers serve, and names are slow to read
    metrics, em = font["hmtx"].metrics, font["head"].unitsPerEm
    return {chr(code): metrics[glyph][0] / em for code, glyph in font.getBestCmap().items()}


@cache
def codes_in_font(path: str, index: int) -> frozenset[int]:
    """Read which code points a font file has. One that cannot be read has none."""
    try:
        with TTFont(path, fontNumber=index, lazy=True) as font:
            font.setGlyphOrder([])  # or all their names are read, which is slow for Chinese
            return frozenset(font.getBestCmap() or ())
    except Exception:  # fontTools has no one error for a damaged font
        return frozenset()


def find_foreign_letters(text: str) -> str:
    """Return the letters of the text that our font lacks, each once. Those that print nothing are left out."""
    lacking = sorted(set(text) - _letter_widths(False).keys())
    return "".join(letter for letter in lacking if letter.isprintable() and not "\ufe00" <= letter <= "\ufe0f")


@lru_cache(maxsize=4096)
def _ems(text: str, bold: bool) -> float:
    widths = _letter_widths(bold)
    return sum(widths.get(letter, _UNKNOWN_EM) for letter in text if not unicodedata.combining(letter)) * _SPARE


def width_of(text: str, size: float, bold: bool = False) -> float:
    """Measure a line of text, in the unit of its size."""
    return _ems(clean_text(text), bold) * size


def _head(text: str, size: float, room: float, bold: bool) -> str:
    """Return the longest start of the text that fits, and never less than one letter."""
    for count, letter in enumerate(text):
        room -= _ems(letter, bold) * size
        if room < 0:
            return text[: max(count, 1)]
    return text


def shorten_middle(text: str, size: float, room: float, bold: bool = False) -> str:
    """Leave out the middle of text that is too wide. Long ids mostly differ at their ends."""
    text = clean_text(text)
    if width_of(text, size, bold) <= room:
        return text
    room -= width_of("…", size, bold)
    return f"{_head(text, size, room * 0.65, bold)}…{_head(text[::-1], size, room * 0.35, bold)[::-1]}"


def shorten_end(text: str, size: float, room: float, bold: bool = False) -> str:
    """Leave out the end of text that is too wide."""
    if width_of(text, size, bold) <= room:
        return text
    return f"{wrap_text(text, size, room - width_of('…', size, bold), bold)[0]}…"


@lru_cache(maxsize=4096)  # a page is set several times over before its layout is chosen
def wrap_text(text: str, size: float, room: float, bold: bool = False) -> Sequence[str]:
    """Break text into lines that fit. A word that is too long for a line is cut."""
    lines: list[str] = []
    left = 0.0
    for word in filter(None, _BREAK.split(clean_text(text))):
        if lines and (needed := (_ems(" ", bold) + _ems(word, bold)) * size) <= left:
            lines[-1] += f" {word}"
            left -= needed
            continue
        while word:
            lines.append(_head(word, size, room, bold))
            word = word[len(lines[-1]) :]
        left = room - _ems(lines[-1], bold) * size
    return lines


def _number(value: float) -> str:
    return f"{round(float(value), 2) + 0.0:g}"


def _path(geometry: BaseGeometry) -> str:
    if isinstance(geometry, shapely.Polygon) and not shapely.get_num_interior_rings(geometry):
        rings, lines = [geometry], []  # by far the commonest case, and taking shapes apart is slow
    else:
        parts = shapely.get_parts(shapely.get_parts(geometry))
        sizes = shapely.get_dimensions(parts)
        rings, lines = shapely.get_rings(parts[sizes == 2]), parts[sizes == 1]
    runs = np.array([*rings, *lines], object)
    counts = enumerate(shapely.get_num_coordinates(runs).tolist())
    form = "".join(f"M{(' %g,%g' * count)[1:]}{'Z' if n < len(rings) else ''}" for n, count in counts if count)
    return form % tuple((shapely.get_coordinates(runs).round(2) + 0.0).ravel().tolist())


def _paint_attributes(style: Style) -> dict[str, str]:
    paint = {"fill": style.fill or "none"}
    if style.stroke:
        paint |= {"stroke": style.stroke, "stroke_width": _number(style.width)}
    if style.dash:
        paint["stroke_dasharray"] = " ".join(map(_number, style.dash))
    if style.opacity < 1:
        paint["fill_opacity" if style.fill else "stroke_opacity"] = _number(style.opacity)
    return paint


class Canvas:
    """A `role` becomes the element's class, by which other programs can find it. A `clear` page has no paper."""

    def __init__(self, width: float, height: float, title: str, clear: bool = False) -> None:
        self.width, self.title = width, title
        self._svg: Any = svgwrite.Drawing(
            size=(f"{width:g}mm", f"{height:g}mm"),
            viewBox=f"0 0 {width:g} {height:g}",
            debug=False,
            font_family=_FONTS,
            fill_rule="evenodd",
            stroke_linejoin="round",
            text_rendering="geometricPrecision",
        )
        self._svg.set_desc(title=clean_text(title), desc=SIGNATURE)
        if not clear:
            self.draw(shapely.box(0, 0, width, height), Style(PAPER))

    def _add(self, element: Any, role: str | None) -> None:
        if role:
            element["class"] = role
        self._svg.add(element)

    def draw(self, geometry: BaseGeometry, style: Style, role: str | None = None) -> None:
        if path := _path(geometry):
            self._add(self._svg.path(d=path, **_paint_attributes(style)), role)

    def draw_all(self, strokes: Iterable[Stroke], role: str | None = None) -> None:
        for geometry, style in strokes:
            self.draw(geometry, style, role)

    def write(
        self,
        text: str,
        at: Point,
        size: float,
        *,
        colour: str = INK,
        bold: bool = False,
        anchor: Literal["start", "middle", "end"] = "start",
        angle: float = 0.0,
        role: str | None = None,
    ) -> None:
        """Write text with `at` on its baseline. `angle` turns it clockwise about that point."""
        x, y = map(_number, at)
        element = self._svg.text(clean_text(text), x=[x], y=[y], font_size=_number(size), fill=colour)
        if bold:
            element["font-weight"] = "bold"
        if anchor != "start":
            element["text-anchor"] = anchor
        if angle:
            element["transform"] = f"rotate({_number(angle)} {x} {y})"
        self._add(element, role)

    def svg(self) -> str:
        # Text is escaped, so these brackets can only be those of tags.
        return '<?xml version="1.0" encoding="utf-8"?>\n' + self._svg.tostring().replace("><", ">\n<") + "\n"
