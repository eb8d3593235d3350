"""A page to draw on, in mm from its top left corner, and the room that text takes. Only this module knows SVG.

Widths are those of Liberation Sans, which Arial shares, with a margin.

It keeps to paths and text: patterns, clips and baselines are where SVG readers disagree.
"""

import math
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Literal

import numpy as np
import shapely
import svgwrite
from fontTools.ttLib import TTFont
from shapely.affinity import rotate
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


def svg_paths(shapes: Sequence[BaseGeometry]) -> list[str]:
    """Write each shape as the data of an SVG path. They are taken apart together, which is much quicker."""
    members, owners = shapely.get_parts(shapes, return_index=True)
    parts, in_member = shapely.get_parts(members, return_index=True)
    owners, sizes = owners[in_member], shapely.get_dimensions(parts)
    rings, in_area = shapely.get_rings(parts[sizes == 2], return_index=True)
    runs = np.concatenate([rings, parts[sizes == 1]])
    owners = np.concatenate([owners[sizes == 2][in_area], owners[sizes == 1]])
    figures = iter((shapely.get_coordinates(runs).round(2) + 0.0).ravel().tolist())
    paths: list[list[str]] = [[] for _ in shapes]
    for run, count in enumerate(shapely.get_num_coordinates(runs).tolist()):
        points = " ".join(["%g,%g"] * count) % tuple(islice(figures, 2 * count))
        paths[owners[run]] += [f"M{points}{'Z' if run < len(rings) else ''}"] if count else []
    return ["".join(path) for path in paths]


@dataclass(frozen=True)
class Paint:
    geometry: BaseGeometry
    style: Style
    role: str | None


@dataclass(frozen=True)
class Lettering:
    """A line of text with `at` on its baseline. `angle` turns it clockwise about that point."""

    text: str
    at: Point
    size: float
    colour: str = INK
    bold: bool = False
    anchor: Literal["start", "middle", "end"] = "start"
    angle: float = 0.0
    role: str | None = None

    @property
    def outline(self) -> BaseGeometry:
        (x, y), width = self.at, width_of(self.text, self.size, self.bold)
        left = x - width * {"start": 0, "middle": 0.5, "end": 1}[self.anchor]
        box = shapely.box(left, y - self.size * CAP_HEIGHT, left + width, y + self.size * 0.1)
        return rotate(box, self.angle, origin=self.at)


class Canvas:
    """A list of marks. A `role` becomes a class, by which other programs find a mark. A `clear` page has no paper."""

    def __init__(self, width: float, height: float, title: str, clear: bool = False) -> None:
        self.width, self.height, self.title = width, height, title
        self.marks: list[Paint | Lettering] = []
        if not clear:
            self.draw(shapely.box(0, 0, width, height), Style(PAPER))

    def draw(self, geometry: BaseGeometry, style: Style, role: str | None = None) -> None:
        self.marks.append(Paint(geometry, style, role))

    def draw_all(self, strokes: Iterable[Stroke], role: str | None = None) -> None:
        self.marks += [Paint(geometry, style, role) for geometry, style in strokes]

    def write(self, text: str, at: Point, size: float, room: float = math.inf, least: float = 0.0, **look: Any) -> None:
        """Write a `Lettering`. One that is wider than its `room` shrinks to any `least` size, and is then cut short."""
        bold = look.get("bold", False)
        if least and text.strip():
            size = max(min(size, room / width_of(text, 1, bold) - 0.01), least)
        self.marks.append(Lettering(shorten_end(text, size, room, bold), at, size, **look))

    def svg(self) -> str:
        page: Any = svgwrite.Drawing(
            size=(f"{self.width:g}mm", f"{self.height:g}mm"),
            viewBox=f"0 0 {self.width:g} {self.height:g}",
            debug=False,
            font_family=_FONTS,
            fill_rule="evenodd",
            stroke_linejoin="round",
            text_rendering="geometricPrecision",
        )
        page.set_desc(title=clean_text(self.title), desc=SIGNATURE)
        paths = iter(svg_paths([mark.geometry for mark in self.marks if isinstance(mark, Paint)]))
        for mark in self.marks:  # svgwrite leaves out an attribute that is None
            if isinstance(mark, Lettering):
                page.add(page.text(clean_text(mark.text), class_=mark.role, **_text_attributes(mark)))
            elif path := next(paths):
                page.add(page.path(d=path, class_=mark.role, **_paint_attributes(mark.style)))
        # Text is escaped, so these brackets can only be those of tags.
        return '<?xml version="1.0" encoding="utf-8"?>\n' + page.tostring().replace("><", ">\n<") + "\n"


def _paint_attributes(style: Style) -> dict[str, str | None]:
    return {
        "fill": style.fill or "none",
        "stroke": style.stroke,
        "stroke_width": style.stroke and _number(style.width),
        "stroke_dasharray": " ".join(map(_number, style.dash)) or None,
        "fill_opacity" if style.fill else "stroke_opacity": _number(style.opacity) if style.opacity < 1 else None,
    }


def _text_attributes(mark: Lettering) -> dict[str, Any]:
    x, y = map(_number, mark.at)
    return {"x": [x], "y": [y], "font_size": _number(mark.size), "fill": mark.colour} | {
        "font_weight": "bold" if mark.bold else None,
        "text_anchor": None if mark.anchor == "start" else mark.anchor,
        "transform": f"rotate({_number(mark.angle)} {x} {y})" if mark.angle else None,
    }
