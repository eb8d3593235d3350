"""The sheet of an open table: the page to build it from, with as large a map as its words allow, then the rest."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import product

from ...constraints.briefing import Briefing, briefing_of
from ...constraints.model.setup import Setup
from ...constraints.tape_figures import placings
from ...constraints.views import View, project
from ...scenarios.options import one_of
from ..drawing.canvas import Canvas, wrap_text
from ..drawing.labels import LEGIBLE
from ..drawing.palette import SOFT_INK
from ..isometric import Zones, draw_picture, fit_camera
from ..map.ground import marked_ground_of, shading
from ..map.lettering import draw_key
from ..map.table import draw_heading, draw_map, draw_title, titled_page
from ..sections.build_list import build_section
from ..sections.setup_notes import model_names, rules_of_play, undecided, unlabelled_places, workings
from ..sections.tape_text import lengths_line, without_lengths
from . import columns
from .columns import Block, Illustration, Pages, Paragraph, draw_panel, flow_paragraphs, paragraphs, section
from .layout import MARGIN, Box, Page, Paper, SheetOptions, pages_for, paper_called

SMALLEST_TYPE = 2.3  # mm, which is 6.5 pt
_SIZES = (3.2, 3.0, LEGIBLE, 2.65, 2.45, SMALLEST_TYPE)
_WORTH_SHRINKING = 1.3  # by this much the map gives way to type of 8 pt
_WORTH_WIDE_ROWS = 1.2  # and by this much to an upright page, on which a row of the list is one line
_GOES_ON = Paragraph("Continued on the next page of the PDF.", bold=True)

_TITLE, _CAPTION, _TYPE = 8.0, 8.0, 2.7  # mm
_TALLEST_BLOCK = 135.0  # mm, so that it mostly fits under the briefing


def open_table_sheet(
    seen: View,
    options: SheetOptions,
    listings: Sequence[Block] = (),
    more: Sequence[Paragraph] = (),
    about_teams: Iterable[str] = (),
) -> Pages:
    """Draw a view's sheet. `more` are a game's own sections for page 1, and the `listings` follow the briefing."""
    paper = paper_called(options.paper)
    if options.isometric:
        return [_isometric_page(seen, paper, options.heading)]
    view, brief = undecided(seen), briefing_of(seen, about_teams)
    table, ground = view.table, marked_ground_of(view)
    placed = [
        (group, left)
        for group, members in placings(table)
        if (left := [one for one in members if one.piece.id not in options.standing])
    ]
    region = view.due.region if view.due and options.shade_next else None
    shade = [] if region is None else [Paragraph("Where the next piece may go", shading(columns.SWATCH.outline))]
    play = [*rules_of_play(view, ground), *shade, *section("Win", paragraphs(brief.ending)), *more]
    assumed = lengths_line(view.offers[0] if view.offers else table, " ".join(entry.text for entry in play))
    words = [
        *section("First, the changes", paragraphs(view.changes)),
        *build_section(view, placed),
        *(replace(one, text=without_lengths(one.text, table), opens_column=not n) for n, one in enumerate(play)),
    ]
    notes = section("Notes", paragraphs(dict.fromkeys((*table.scenario.notes, *view.notes))))
    last = [*notes, *(replace(line, quiet=True, role="assumed") for line in paragraphs([assumed]))]
    page = page_for([*map(_with_wide_column, pages_for(table.board, paper, bool(options.heading)))], words, last)

    canvas = Canvas(*page.size, title=table.scenario.name)
    last += unlabelled_places(draw_map(canvas, view, ground, placed, page.frame, not view.legal, region), table)
    draw_title(canvas, view, page.header)
    draw_key(canvas, table, page.key)
    names = model_names(table)
    if _fits([*words, *names, *last], page, LEGIBLE):
        words, names = [*words, *names], []
    blocks: list[Block] = []
    if options.briefing:
        # The rosters have the names too.
        blocks = [_briefing(view, brief, [] if view.teams else names), *listings]
        blocks += [_isometric_block(view, ground.zones, paper)] if any(piece.height for piece in table.placed()) else []
    return finish_sheet(canvas, view, options, [*words, *last], page, blocks)


def _with_wide_column(page: Page) -> Page:
    """Join the first two of three columns under the map, so that a row of the list is one line."""
    under = [column for column in page.text if column.top > page.frame.box.bottom]
    if len(under) != 3:
        return page
    return replace(page, text=(replace(under[0], right=under[1].right), *page.text[2:]))


def _fits(entries: Sequence[Paragraph], page: Page, size: float) -> bool:
    return not flow_paragraphs(entries, page.text, size)[1]


def page_for(pages: list[Page], words: list[Paragraph], last: list[Paragraph]) -> Page:
    """Pick the layout with the largest map that holds the words in 8 pt, or else in the smallest type.

    The `last` words may go to a second page.
    """
    near = [page for page in pages if page.frame.scale * _WORTH_SHRINKING >= pages[0].frame.scale]
    near.sort(key=lambda page: (1.0 if page.size[0] < page.size[1] else _WORTH_WIDE_ROWS) / page.frame.scale)
    tries = [
        *((page, [*words, *last], size) for size in _SIZES if size <= LEGIBLE for page in near),
        *((page, [*words, *rest], SMALLEST_TYPE) for rest in (last, [_GOES_ON] * 2) for page in pages),
    ]
    return next((page for page, entries, size in tries if _fits(entries, page, size)), pages[min(2, len(pages) - 1)])


def finish_sheet(
    canvas: Canvas, view: View, options: SheetOptions, words: Sequence[Paragraph], page: Page, blocks: Sequence[Block]
) -> Pages:
    """Add the heading and the words to page 1 of any game. Those that overflow follow it, and then the `blocks`."""
    draw_heading(canvas, options.heading)
    overflow = draw_words(canvas, words, page.text)
    rest = columns.text_pages(canvas.title, paper_called(options.paper), [overflow, *blocks], options.heading, view)
    return [canvas.svg(), *rest]


def draw_words(canvas: Canvas, entries: Sequence[Paragraph], boxes: Sequence[Box]) -> list[Paragraph]:
    """Draw paragraphs in the largest type that fits, in whole sections if it can. Return those with no room."""
    legible = [size for size in _SIZES if size >= LEGIBLE]
    for size, tidy in (*product(legible, [True]), *product(_SIZES[len(legible) - 1 :], (True, False))):
        placed, left = flow_paragraphs(entries, boxes, size, tidy)
        # Type is larger than 8 pt only if the list then keeps to its own column.
        spills = any(one.entry.opens_column and one.top > one.column.top for one in placed)
        if not left and not (spills and size > LEGIBLE):
            draw_panel(canvas, placed)
            return []
    *others, final = boxes
    placed, left = flow_paragraphs(entries, [*others, replace(final, bottom=final.bottom - 4)], SMALLEST_TYPE)
    draw_panel(canvas, placed + flow_paragraphs([_GOES_ON], [replace(final, top=final.bottom - 3.6)], SMALLEST_TYPE)[0])
    return columns.continue_section(placed, left)


def _isometric_page(view: View, paper: Paper, heading: str) -> str:
    """Draw the table from two opposite corners, since each view hides what stands behind a wall. Returns SVG text."""
    table, zones = view.table, marked_ground_of(view).zones
    canvas, page = titled_page(table.scenario.name, paper, heading, view)
    both = replace(page, top=page.top + _TITLE, bottom=page.bottom - _CAPTION)
    middle = (both.top + both.bottom) / 2
    front = draw_picture(canvas, table, zones, replace(both, bottom=middle), streets=view.streets)
    back = set(draw_picture(canvas, table, zones, replace(both, top=middle), True, view.streets))
    missing = [key for key in front if key in back]
    _caption(canvas, "from the south-west (above) and the north-east (below)", missing, both)
    return canvas.svg()


def _isometric_block(view: View, zones: Zones, paper: Paper) -> Illustration:
    """Draw the table from one corner, as wide as a page of text."""
    table, box = view.table, Box(0, 0, paper.short - 2 * MARGIN, _TALLEST_BLOCK)
    box = replace(box, bottom=fit_camera(table, box)[1])
    canvas = Canvas(box.width, box.height + _CAPTION, table.scenario.name)
    missing = draw_picture(canvas, table, zones, box, streets=view.streets)
    _caption(canvas, "from the south-west", missing, box)
    return Illustration("The table, built", canvas.svg())


def _caption(canvas: Canvas, whence: str, missing: list[str], box: Box) -> None:
    """Write up to two lines under the box."""
    words = f"Seen {whence}. Build by page 1."
    words += f" Hidden, or with no room for a label: {', '.join(missing)}." if missing else ""
    first, *rest = wrap_text(words, _TYPE, box.width)
    for number, line in enumerate([first, " ".join(rest)] if rest else [first]):
        at = box.left, box.bottom + 3.2 + 3.5 * number
        canvas.write(line, at, _TYPE, box.width, colour=SOFT_INK, role="caption")


def seen_by(setup: Setup, options: SheetOptions) -> View:
    """Project a setup for its sheet. Raises IllegalTable unless it is legal, or is to be drawn anyway."""
    if options.units is not None:
        setup = replace(setup, units=one_of("units", options.units, ("in", "cm")))
    seen = project(setup, options.view)
    options.require_legal(seen)
    return seen


def _briefing(view: View, briefing: Briefing, more: list[Paragraph]) -> list[Paragraph]:
    # Page 1 has the steps of a table that is set up in turn.
    parts = (part for part in briefing.sections if not view.due or part.lines != view.steps)
    entries = columns.briefing_paragraphs(parts)
    prose = " ".join(entry.text for entry in entries)
    return [*entries, *more, *workings(view, prose)]
