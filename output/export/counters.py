"""Pages of tokens to cut out. Each is a face and a back, side by side, so that no printer has to line up two sides."""

from collections.abc import Iterator, Sequence

import shapely

from ...geometry.shapes import Point
from ..drawing.canvas import Canvas
from ..drawing.palette import INK, PAPER, SOFT_INK, Style
from ..drawing.primitives import regular
from ..drawing.text_metrics import CAP_HEIGHT, shorten_middle, width_of, wrap_text
from ..map.decorations import draw_name, write_fitted
from ..pages.layout import MARGIN, MM_PER_INCH, Box, Paper
from .scene import CutOut, Scene

_TOP, _BETWEEN, _RIM = MARGIN + 16, 4.0, 1.5
_LARGEST = 3.0  # inches across, for a pair to fit any page
_SMALLEST_TYPE = 2.0
_HOW = "Cut out each pair, fold it on the dotted line with the print outside, and glue it. A blank face is to write on."


def token_pages(scene: Scene, paper: Paper) -> Iterator[str]:
    for placed in _by_page(scene.cut_outs, paper):
        canvas = Canvas(paper.short, paper.long, scene.title)
        draw_name(canvas, f"Tokens: {scene.title}", Box(MARGIN, MARGIN, paper.short - MARGIN, _TOP), None)
        write_fitted(canvas, _HOW, (MARGIN, MARGIN + 11), 3.1, paper.short - 2 * MARGIN)
        for token, corner in placed:
            _draw_pair(canvas, token, corner)
        yield canvas.svg()


def _side(token: CutOut) -> float:
    return min(token.diameter, _LARGEST) * MM_PER_INCH + 2 * _RIM


def _by_page(tokens: Sequence[CutOut], paper: Paper) -> list[list[tuple[CutOut, Point]]]:
    pages: list[list[tuple[CutOut, Point]]] = []
    left, top, row = MARGIN, _TOP, 0.0
    for token in tokens:
        side = _side(token)
        if left + 2 * side > paper.short - MARGIN:
            left, top, row = MARGIN, top + row + _BETWEEN, 0.0
        if not pages or top + side > paper.long - MARGIN:
            left, top, row = MARGIN, _TOP, 0.0
            pages.append([])
        pages[-1].append((token, (left, top)))
        left, row = left + 2 * side + _BETWEEN, max(row, side)
    return pages


def _draw_pair(canvas: Canvas, token: CutOut, corner: Point) -> None:
    (left, top), side = corner, _side(token)
    face, back = ((left + side * half, top + side / 2) for half in (0.5, 1.5))
    radius = side / 2 - _RIM
    canvas.draw(shapely.box(left, top, left + 2 * side, top + side), Style(None, SOFT_INK, 0.15), "cut")
    fold = shapely.LineString([(left + side, top), (left + side, top + side)])
    canvas.draw(fold, Style(None, SOFT_INK, 0.2, (0.4, 0.8)), "fold")
    canvas.draw(regular(face, radius), Style(PAPER, INK, 0.4), "face")
    canvas.draw(regular(back, radius), Style(token.colour, INK, 0.4), "back")
    _letter(canvas, token.face, face, radius, INK, "face")
    _letter(canvas, token.back, back, radius, token.lettering, "back")


def _letter(canvas: Canvas, text: str, at: Point, radius: float, colour: str, role: str) -> None:
    """Write in a circle, as large as fits on up to three lines."""
    if not text.strip():
        return
    room = 1.5 * radius
    longest = max(width_of(word, 1, bold=True) for word in text.split())
    size = max(min(radius * (0.36 if " " in text else 0.9), room / longest - 0.01), _SMALLEST_TYPE)
    lines = wrap_text(text, size, room, bold=True)
    lines = [*lines[:2], shorten_middle(" ".join(lines[2:]), size, room, bold=True)] if len(lines) > 2 else lines
    for index, line in enumerate(lines):
        base = at[1] + size * (CAP_HEIGHT / 2 + 1.15 * (index - (len(lines) - 1) / 2))
        # Upside down, a 6 would pass for a 9.
        line = f"{line}." if line in ("6", "9") else line
        canvas.write(line, (at[0], base), size, colour=colour, bold=True, anchor="middle", role=role)
