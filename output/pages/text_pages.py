"""Upright pages without a map, filled from the top down. A new one is started whenever the last is full."""

from collections.abc import Sequence

from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.palette import SOFT_INK
from ..map.decorations import draw_heading, draw_name
from .columns import Entry, balanced, draw_panel
from .layout import HEADING, MARGIN, Box, Paper

_SIZE = 3.3
_TITLE = 11.0
_FOOT = 5.0
_BETWEEN = 7.0


class Leaves:
    """`first` is the number of the first page. A `view` has its flags repeated on each."""

    def __init__(self, title: str, paper: Paper, heading: str = "", view: View | None = None, first: int = 1) -> None:
        self._title, self._paper, self._heading, self._view, self._first = title, paper, heading, view, first
        self._pages: list[Canvas] = []
        self._top = self._bottom = paper.long - MARGIN - _FOOT
        self.left, self.right = MARGIN, paper.short - MARGIN

    @property
    def canvas(self) -> Canvas:
        return self._pages[-1]

    @property
    def room(self) -> float:
        """The height that is left on this page."""
        return self._bottom - self._top

    def turn(self) -> None:
        canvas, top = Canvas(self._paper.short, self._paper.long, self._title), MARGIN + HEADING * bool(self._heading)
        if self._heading:
            draw_heading(canvas, self._heading, self._paper.short)
        draw_name(canvas, self._title, Box(self.left, top, self.right, top + _TITLE), self._view)
        at = self.right, self._paper.long - MARGIN
        canvas.write(f"page {self._first + len(self._pages)}", at, 2.4, colour=SOFT_INK, anchor="end", role="folio")
        self._pages.append(canvas)
        self._top = top + _TITLE

    def take(self, height: float) -> float:
        """Uses up this much of the page, and returns where that starts."""
        self._top += height
        return self._top - height

    def paragraphs(self, entries: Sequence[Entry]) -> None:
        """In two columns."""
        while entries:
            if self.room < 30:
                self.turn()
            middle = (self.left + self.right) / 2
            spans = (self.left, middle - _BETWEEN / 2), (middle + _BETWEEN / 2, self.right)
            columns = [Box(left, self._top, right, self._bottom) for left, right in spans]
            placed, entries = balanced(entries, columns, _SIZE)
            draw_panel(self.canvas, placed)
            bottom = max((item.bottom for item in placed), default=self._top)
            self._top = self._bottom if entries else bottom + _BETWEEN

    def svgs(self) -> list[str]:
        return [canvas.svg() for canvas in self._pages]
