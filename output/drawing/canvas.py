"""A page to draw on, in mm from its top left corner. The only module that knows SVG.

It keeps to paths and text: patterns, clips and baselines are where SVG readers disagree.
"""

from collections.abc import Iterable
from typing import Any, Literal

import shapely
import svgwrite
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Point
from .palette import INK, PAPER, SIGNATURE, Style
from .text_metrics import FONTS, clean_text


def _number(value: float) -> str:
    return f"{round(float(value), 2) + 0.0:g}"


def _path(geometry: BaseGeometry) -> str:
    if isinstance(geometry, shapely.Polygon) and not shapely.get_num_interior_rings(geometry):
        rings, lines = [geometry], []  # by far the commonest case, and taking shapes apart is slow
    else:
        parts = shapely.get_parts(shapely.get_parts(geometry))
        sizes = shapely.get_dimensions(parts)
        rings, lines = shapely.get_rings(parts[sizes == 2]), parts[sizes == 1]
    points, owners = shapely.get_coordinates([*rings, *lines], return_index=True)
    runs: dict[int, list[str]] = {}
    for owner, (x, y) in zip(owners.tolist(), (points.round(2) + 0.0).tolist(), strict=True):
        runs.setdefault(owner, []).append(f"{x:g},{y:g}")
    return "".join(f"M{' '.join(run)}{'Z' if owner < len(rings) else ''}" for owner, run in runs.items())


def _painted(style: Style) -> dict[str, str]:
    paint = {"fill": style.fill or "none"}
    if style.stroke:
        paint |= {"stroke": style.stroke, "stroke_width": _number(style.width)}
    if style.dash:
        paint["stroke_dasharray"] = " ".join(map(_number, style.dash))
    if style.opacity < 1:
        paint["fill_opacity" if style.fill else "stroke_opacity"] = _number(style.opacity)
    return paint


class Canvas:
    """A `role` becomes the element's class, by which other programs can find it."""

    def __init__(self, width: float, height: float, title: str) -> None:
        self._svg: Any = svgwrite.Drawing(
            size=(f"{width:g}mm", f"{height:g}mm"),
            viewBox=f"0 0 {width:g} {height:g}",
            debug=False,
            font_family=FONTS,
            fill_rule="evenodd",
            stroke_linejoin="round",
            text_rendering="geometricPrecision",
        )
        self._svg.set_desc(title=clean_text(title), desc=SIGNATURE)
        self.draw(shapely.box(0, 0, width, height), Style(PAPER))

    def _add(self, element: Any, role: str | None) -> None:
        if role:
            element["class"] = role
        self._svg.add(element)

    def draw(self, geometry: BaseGeometry, style: Style, role: str | None = None) -> None:
        if path := _path(geometry):
            self._add(self._svg.path(d=path, **_painted(style)), role)

    def draw_all(self, strokes: Iterable[tuple[BaseGeometry, Style]], role: str | None = None) -> None:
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
