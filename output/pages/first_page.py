"""The sheet of an open table: the page to build it from, with as large a map as its words allow, then the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...constraints.briefing import Briefing, briefing_of
from ...constraints.model.setup import Setup
from ...constraints.tape_figures import placings
from ...constraints.views import View, project
from ...scenarios.options import one_of
from ..drawing.canvas import Canvas, shorten_end, wrap_text
from ..drawing.palette import SOFT_INK
from ..isometric import draw_picture, fit_camera
from ..map.ground import draw_ground, marked_ground_of, street_ground
from ..map.key import key_entries
from ..map.table import draw_bars, draw_heading, draw_map, draw_name, draw_title
from ..map.zones import colour_bands
from ..sections.setup_notes import (
    lengths_section,
    model_names,
    rules_of_play,
    small_print,
    terrain_rules,
    undecided,
    unlabelled_places,
)
from ..sections.tape_text import pick_list, ruled_measures, tape_section
from .columns import (
    Block,
    Illustration,
    Listing,
    Pages,
    Paragraph,
    continue_section,
    draw_panel,
    flow_paragraphs,
    paragraphs,
    section,
    text_pages,
)
from .layout import MARGIN, Box, Page, Paper, SheetOptions, pages_for, paper_called, top_margin

SMALLEST_TYPE = 2.3  # mm, which is 6.5 pt
_SIZES = (2.83, 2.65, 2.45, SMALLEST_TYPE)  # from 8 pt down
_WORTH_SHRINKING = 1.15  # by this much the map gives way to the ending, and to larger type
_GOES_ON = Paragraph("Continued on the next page of the PDF.", bold=True)

_TITLE, _CAPTION, _TYPE = 8.0, 8.0, 2.7  # mm
_TALLEST_BLOCK = 135.0  # mm, so that it mostly fits under the briefing


@dataclass(frozen=True)
class FirstPage:
    """Page 1. `overflow` must be printed further on, and `spared` is what the table can be built without."""

    svg: str
    overflow: list[Paragraph]
    spared: list[Paragraph]


def _first_page(
    view: View, paper: Paper, heading: str, ending: Sequence[str], more: Sequence[Paragraph] = ()
) -> FirstPage:
    """Draw page 1. `ending` says how the game is won, and `more` are a game's own sections."""
    view = undecided(view)
    table = view.table
    ground, streets, placed = marked_ground_of(view), street_ground(view), placings(table)
    needed = [
        *section("First, the changes", paragraphs(view.changes)),
        *section("Key", key_entries(table, not streets.is_empty)),
        *pick_list(table),
        *tape_section(placed, table),
        *rules_of_play(view, ground),
        *more,
    ]
    end, last = section("How it ends", paragraphs(ending)), small_print(view)
    page = page_for(pages_for(table.board, paper, bool(heading)), needed, last, end)

    canvas = Canvas(*page.size, title=table.scenario.name)
    draw_ground(canvas, view, page)
    last += unlabelled_places(draw_map(canvas, view, ground, placed, page), table)
    if heading:
        draw_heading(canvas, heading, page.size[0])
    draw_title(canvas, view, page)
    ruled = view.offers[0] if view.offers else table
    draw_bars(canvas, table, page, [name for name in colour_bands(table) if name in ruled_measures(ruled)])

    spared: list[Paragraph] = []
    names = model_names(table)
    size = next((size for size in _SIZES if _fits([*needed, *end, *last], page, size)), SMALLEST_TYPE)
    # The briefing has the ending in full, and the rosters have the names.
    for extra, repeated in ((end, True), (terrain_rules(table, ground), False), (names, bool(view.teams))):
        if _fits([*needed, *extra, *last], page, SMALLEST_TYPE if extra is end else size):
            needed += extra
        elif not repeated:
            spared += extra
    overflow = draw_words(canvas, [*needed, *last], page.text)
    return FirstPage(canvas.svg(), overflow, spared)


def _fits(entries: Sequence[Paragraph], page: Page, size: float = SMALLEST_TYPE) -> bool:
    return not flow_paragraphs(entries, page.text, size)[1]


def page_for(pages: list[Page], needed: list[Paragraph], last: list[Paragraph], end: list[Paragraph]) -> Page:
    """Pick the layout with the largest map that holds the words, or one with a little less for larger type.

    The small print may go to a second page.
    """
    for entries in ([*needed, *last], [*needed, _GOES_ON, _GOES_ON]):
        for index, page in enumerate(pages):
            if _fits(entries, page):
                near = [other for other in pages[index:] if other.ratio <= page.ratio * _WORTH_SHRINKING]
                roomy = (other for size in _SIZES for other in near if _fits([*needed, *end, *last], other, size))
                return next(roomy, page)
    return pages[min(2, len(pages) - 1)]


def draw_words(canvas: Canvas, entries: Sequence[Paragraph], columns: Sequence[Box]) -> list[Paragraph]:
    """Draw paragraphs in the largest type that fits, in whole sections if it can. Return those with no room."""
    for size, tidy in product(_SIZES, (True, False)):
        placed, left = flow_paragraphs(entries, columns, size, tidy)
        if not left:
            draw_panel(canvas, placed)
            return []
    *others, final = columns
    placed, left = flow_paragraphs(entries, [*others, replace(final, bottom=final.bottom - 4)], SMALLEST_TYPE)
    draw_panel(canvas, placed + flow_paragraphs([_GOES_ON], [replace(final, top=final.bottom - 3.6)], SMALLEST_TYPE)[0])
    return continue_section(placed, left)


def _isometric_page(view: View, paper: Paper, heading: str) -> str:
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


def _isometric_block(view: View, paper: Paper) -> Illustration:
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


def open_table_sheet(
    seen: View,
    options: SheetOptions,
    listings: Sequence[Listing] = (),
    more: Sequence[Paragraph] = (),
    about_teams: Iterable[str] = (),
) -> Pages:
    """Draw a view's sheet. `more` are a game's own sections for page 1, and the `listings` follow the briefing."""
    stock = paper_called(options.paper)
    if options.isometric:
        return [_isometric_page(seen, stock, options.heading)]
    brief = briefing_of(seen, about_teams)
    first = _first_page(seen, stock, options.heading, brief.ending, more)
    blocks: list[Block] = [_briefing(seen, brief, first.spared), *listings] if options.briefing else []
    if options.briefing and any(piece.height for piece in seen.table.placed()):
        blocks.append(_isometric_block(seen, stock))
    return [first.svg, *text_pages(seen.table.scenario.name, stock, [first.overflow, *blocks], options.heading, seen)]


def seen_by(setup: Setup, options: SheetOptions) -> View:
    """Project a setup for its sheet. Raises IllegalTable unless it is legal, or is to be drawn anyway."""
    if options.units is not None:
        setup = replace(setup, units=one_of("units", options.units, ("in", "cm")))
    seen = project(setup, options.view)
    options.require_legal(seen)
    return seen


def _briefing(view: View, briefing: Briefing, more: list[Paragraph]) -> list[Paragraph]:
    entries = []
    for part in briefing.sections:
        lines = enumerate(part.lines, 1)
        entries += section(
            part.heading, [Paragraph(line, cells=((f"{n}.", 1.5),) if part.numbered else ()) for n, line in lines]
        )
    prose = " ".join(entry.text for entry in entries)
    return [*entries, *more, *lengths_section(view.table, prose)]
