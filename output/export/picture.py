"""A drawing that is kept as a list of marks, so that any part of it can be drawn again at any size."""

from collections.abc import Container
from dataclasses import dataclass, replace
from typing import Any

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Point
from ..drawing.canvas import Canvas
from ..drawing.palette import Style
from ..drawing.text_metrics import width_of
from ..pages.layout import Box

SQUARE = 9.0  # mm to a grid square. Near a sheet's scale, for which the symbols and the lettering are sized
SCREEN_ONLY = "backdrop"  # the role of colour that would only use up a printer's ink


@dataclass(frozen=True)
class Paint:
    geometry: BaseGeometry
    style: Style
    role: str | None


@dataclass(frozen=True)
class Lettering:
    text: str
    at: Point
    size: float
    look: dict[str, Any]


class Picture(Canvas):
    """Its origin is the board's north-west corner, and a grid square is `SQUARE` across."""

    def __init__(self) -> None:
        self.marks: list[Paint | Lettering] = []
        super().__init__(1, 1, "")
        self.marks.clear()

    def draw(self, geometry: BaseGeometry, style: Style, role: str | None = None) -> None:
        if not geometry.is_empty:
            self.marks.append(Paint(geometry, style, role))

    def write(self, text: str, at: Point, size: float, **look: Any) -> None:
        self.marks.append(Lettering(text, at, size, look))

    def copy_to(self, canvas: Canvas, part: Box, corner: Point, zoom: float, omit: Container[str | None] = ()) -> None:
        """Draw the marks that reach a part of the picture, with that part's top left at `corner`. None is clipped."""
        window = part.outline.buffer(1, join_style="mitre")
        right, down = corner[0] - part.left * zoom, corner[1] - part.top * zoom
        for mark in self.marks:
            if isinstance(mark, Lettering):
                reach = width_of(mark.text, mark.size, bold=True) + mark.size
                if mark.look.get("role") not in omit and window.dwithin(shapely.Point(mark.at), reach):
                    at = mark.at[0] * zoom + right, mark.at[1] * zoom + down
                    canvas.write(mark.text, at, mark.size * zoom, **mark.look)
            elif mark.role not in omit and window.intersects(mark.geometry.envelope):
                dash = tuple(length * zoom for length in mark.style.dash)
                style = replace(mark.style, width=mark.style.width * zoom, dash=dash)
                canvas.draw(affine_transform(mark.geometry, (zoom, 0, 0, zoom, right, down)), style, mark.role)
