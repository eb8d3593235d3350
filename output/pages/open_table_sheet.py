"""The sheet of a game on an open table: the page to build it from, then the briefing and the rosters."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from ...constraints.briefing import Briefing, briefing_of
from ...constraints.model.setup import Setup
from ...constraints.views import View, project
from ...scenarios.options import one_of
from ..sections.setup_notes import lengths_section
from .columns import Paragraph, section
from .first_page import first_page
from .isometric_page import isometric_block, isometric_page
from .layout import paper_called
from .sheet_options import SheetOptions
from .text_pages import Block, Listing, Pages, text_pages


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
        return [isometric_page(seen, stock, options.heading)]
    brief = briefing_of(seen, about_teams)
    first = first_page(seen, stock, options.heading, brief.ending, more)
    blocks: list[Block] = [_briefing(seen, brief, first.spared), *listings] if options.briefing else []
    if options.briefing and any(piece.height for piece in seen.table.placed()):
        blocks.append(isometric_block(seen, stock))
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
