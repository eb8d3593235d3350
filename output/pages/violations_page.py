"""A checked table of any game on one page: its map with the violations marked, and the list of them."""

from bisect import bisect
from collections.abc import Sequence

from ...constraints.checking.checker import Verdict, Violation
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC, REFEREE
from ..drawing.canvas import Canvas, Lettering
from ..drawing.palette import ALARM, INK, SOFT_INK
from ..map.table import SHADING_KEY, draw_sight
from ..map.violation_marks import draw_marks
from ..registry import drawing_of
from ..terminal.verdict import report_rows, verdict_words
from .columns import Paragraph, draw_panel, flow_paragraphs, paragraphs, section
from .layout import GUTTER, MARGIN, Box, paper_called

_LIST_WIDTH, _HEADER, _FOOTER = 72.0, 15.0, 5.0
_SIZES = (3.0, 2.7, 2.45, 2.3)
_MOST_LISTED = 40
_KEY = (
    "A ring marks a piece at fault, dashed for a warning. A line with ticks is the distance as measured, and the long "
    "tick is the limit. An arrow leads to a dotted outline where the piece could stand."
)
_UNSEEN = "What breaks a rule here is a secret in this view. The referee's view shows it."


def marked_page(setup: Setup, verdict: Verdict, viewer: str, partial: bool, paper: str, with_sight: bool) -> str:
    """Draw a check as SVG. `verdict` is of the table as the viewer knows it, but its `legal` is of the whole table."""
    stock = paper_called(paper)
    right, bottom, top = stock.long - MARGIN, stock.short - MARGIN, MARGIN + _HEADER
    canvas = Canvas(stock.long, stock.short, f"{setup.scenario.name}: check")
    map_box = Box(MARGIN, top, right - _LIST_WIDTH - GUTTER, bottom - _FOOTER)
    drawn = drawing_of(setup.game).board(canvas, setup, viewer, map_box)
    sight: list[Paragraph] = []
    if with_sight and setup.game.has_heights:
        draw_sight(canvas, verdict.metrics, drawn.frames[0])
        rows = [f"{name}: {text}." for name, text in report_rows(verdict.metrics)]
        sight = section("How it plays", paragraphs([SHADING_KEY, *rows]))
    hidden = {piece.id for piece in setup.pieces} - set(drawn.pieces) if viewer != REFEREE else set()
    known = [violation for violation in verdict.entries if hidden.isdisjoint(violation.pieces)]
    unseen = not verdict.legal and not any(violation.severity == "error" for violation in known)
    panel = Box(right - _LIST_WIDTH, top, right, bottom - _FOOTER)
    listed = _draw_list(canvas, known, unseen, sight, panel)
    lettered = [mark.outline for mark in canvas.marks if isinstance(mark, Lettering)]
    draw_marks(canvas, drawn, setup, dict(enumerate(known[:listed], 1)), lettered)

    room = right - MARGIN
    view = f" The {viewer.replace('-', ' ')} view: it may show secrets." if viewer != PUBLIC else ""
    canvas.write(setup.title or setup.scenario.name, (MARGIN, MARGIN + 5.5), 6.5, room, bold=True, role="title")
    words = verdict_words(setup.scenario.name, verdict.legal, known, partial) + view
    colour = INK if verdict.legal else ALARM
    canvas.write(words, (MARGIN, MARGIN + 11), 3.4, room, colour=colour, bold=True, role="verdict")
    credit = f"Checked by Battlespace, an unofficial tool for {setup.game.name}."
    canvas.write(credit, (MARGIN, bottom - 0.6), 2.3, room, colour=SOFT_INK)
    return canvas.svg()


def _draw_list(canvas: Canvas, violations: Sequence[Violation], unseen: bool, more: list[Paragraph], box: Box) -> int:
    """List violations in the largest type that holds them all, or else as many as fit, and return how many."""

    def fits(count: int, size: float) -> bool:
        return not flow_paragraphs([*_entries(violations, count, unseen), *more], [box], size)[1]

    count = min(len(violations), _MOST_LISTED)
    if not (size := next((size for size in _SIZES if fits(count, size)), None)):
        size = _SIZES[-1]
        count = bisect(range(1, count), False, key=lambda fewer: not fits(fewer, _SIZES[-1]))
    draw_panel(canvas, flow_paragraphs([*_entries(violations, count, unseen), *more], [box], size)[0])
    return count


def _entries(violations: Sequence[Violation], count: int, unseen: bool) -> list[Paragraph]:
    entries = [Paragraph(_UNSEEN)] if unseen else []
    for severity in ("error", "warning"):
        rows = [
            Paragraph(violation.message, cells=((str(number), 1.9),), striped=number % 2 == 0, role="violation")
            for number, violation in enumerate(violations[:count], 1)
            if violation.severity == severity
        ]
        entries += section(f"{severity.title()}s", rows)
    if more := len(violations) - count:
        entries.append(Paragraph(f"And {more} more, which battlespace check lists.", bold=True))
    return [*entries, *section("Key", [Paragraph(_KEY)])] if violations else entries or [Paragraph("Nothing to mend.")]
