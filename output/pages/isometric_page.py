"""The isometric picture with its caption: as a page of its own, and as a block among the pages of text."""

from dataclasses import replace

from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.palette import SOFT_INK
from ..drawing.text_metrics import shorten_end, wrap_text
from ..isometric.picture import draw_picture, fit_camera
from ..map.decorations import draw_heading, draw_name
from ..map.next_ground import marked_ground_of
from .layout import MARGIN, Box, Paper, top_margin
from .text_pages import Illustration

_TITLE, _CAPTION, _TYPE = 8.0, 8.0, 2.7  # mm
_TALLEST_BLOCK = 135.0  # mm, so that it mostly fits under the briefing


def isometric_page(view: View, paper: Paper, heading: str) -> str:
    """Draw the table from two opposite corners, since each view hides what stands behind a wall. Returns SVG text."""
    table, top = view.table, top_margin(bool(heading))
    canvas, zones = Canvas(paper.short, paper.long, table.scenario.name), marked_ground_of(view).zones
    page = Box(MARGIN, top, paper.short - MARGIN, paper.long - MARGIN)
    if heading:
        draw_heading(canvas, heading, paper.short)
    draw_name(canvas, table.scenario.name, page, view)
    both = replace(page, top=top + _TITLE, bottom=page.bottom - _CAPTION)
    middle = (both.top + both.bottom) / 2
    front = draw_picture(canvas, table, zones, replace(both, bottom=middle))
    back = set(draw_picture(canvas, table, zones, replace(both, top=middle), from_behind=True))
    missing = [key for key in front if key in back]
    _caption(canvas, "from the south-west (above) and the north-east (below)", missing, both)
    return canvas.svg()


def isometric_block(view: View, paper: Paper) -> Illustration:
    """Draw the table from one corner, as wide as a page of text."""
    table, box = view.table, Box(0, 0, paper.short - 2 * MARGIN, _TALLEST_BLOCK)
    box = replace(box, bottom=fit_camera(table, box)[1])
    canvas = Canvas(box.width, box.height + _CAPTION, table.scenario.name)
    _caption(canvas, "from the south-west", draw_picture(canvas, table, marked_ground_of(view).zones, box), box)
    return Illustration("The table, built", canvas.svg())


def _caption(canvas: Canvas, whence: str, missing: list[str], box: Box) -> None:
    """Write up to two lines under the box."""
    words = f"Seen {whence}. Build by the map and its tape figures."
    words += f" Hidden, or with no room for a label: {', '.join(missing)}." if missing else ""
    first, *rest = wrap_text(words, _TYPE, box.width)
    for number, line in enumerate([first, shorten_end(" ".join(rest), _TYPE, box.width)] if rest else [first]):
        canvas.write(line, (box.left, box.bottom + 3.2 + 3.5 * number), _TYPE, colour=SOFT_INK, role="caption")
