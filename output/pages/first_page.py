"""The page that a table is built from: the map, as large as the words that must go with it allow."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from ...constraints.tape_figures import placings
from ...constraints.views import View
from ..drawing.canvas import Canvas
from ..drawing.palette import STREET, Style
from ..map.decorations import draw_bars, draw_heading, draw_title
from ..map.ground import street_ground
from ..map.key import key_entries
from ..map.next_ground import marked_ground_of
from ..map.table import draw_map
from ..map.zones import colour_bands
from ..sections.lengths_used import ruled_measures
from ..sections.setup_notes import model_names, rules_of_play, small_print, terrain_rules, unlabelled_places
from ..sections.tape_text import pick_list, tape_section
from ..sections.zones_only import undecided
from .columns import Paragraph, continue_section, draw_panel, flow_paragraphs, paragraphs, section
from .layout import Box, Page, Paper, pages_for

SMALLEST_TYPE = 2.3  # mm, which is 6.5 pt
_SIZES = (2.83, 2.65, 2.45, SMALLEST_TYPE)  # from 8 pt down
_WORTH_SHRINKING = 1.15  # by this much the map gives way to the ending, and to larger type
_GOES_ON = Paragraph("Continued on the next page of the PDF.", bold=True)


@dataclass(frozen=True)
class FirstPage:
    """Page 1. `overflow` must be printed further on, and `spared` is what the table can be built without."""

    svg: str
    overflow: list[Paragraph]
    spared: list[Paragraph]


def first_page(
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
    canvas.draw(page.placed(streets), Style(STREET), "street")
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
