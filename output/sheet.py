"""A table's sheet: the page to build it from, then the briefing and the rosters."""

from collections.abc import Sequence
from dataclasses import replace
from importlib import import_module

from ..constraints.briefing_text import Briefing, briefing_of
from ..constraints.errors import BadInput, IllegalTable, unknown
from ..constraints.setup import Setup
from ..constraints.views import PUBLIC, View, project
from .first_page import first_page
from .leaves import Leaves
from .legend import lengths_section
from .lettering import cleaned
from .lists import Listing, draw_listing
from .page import paper_called
from .panel import Entry, section
from .pdf import pdf_of, png_of
from .rosters import rosters

_UNITS = ("in", "cm")


def render_svg(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> str:
    """Page 1 as SVG text, with no more than `view` (public, a role or referee) may know.

    `units` (in or cm) overrides the setup's own, and `paper` is a4 or letter. Raises IllegalTable if the table breaks
    a rule, unless `force` has it drawn and stamped as not legal.
    """
    return sheet_pages(setup, view=view, force=force, units=units, paper=paper, briefing=False)[0]


def render_pdf(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> bytes:
    """The whole sheet at true size. The arguments are those of `render_svg`."""
    return pdf_of(sheet_pages(setup, view=view, force=force, units=units, paper=paper), setup.scenario.name)


def render_png(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> bytes:
    """Page 1 as a picture, at 200 dots an inch. The arguments are those of `render_svg`."""
    return png_of(render_svg(setup, view=view, force=force, units=units, paper=paper))


def sheet_pages(
    setup: Setup,
    *,
    view: str = PUBLIC,
    force: bool = False,
    units: str | None = None,
    paper: str = "a4",
    heading: str = "",
    briefing: bool = True,
) -> list[str]:
    """SVG pages, each under the `heading` or the setup's title. Without the `briefing`, one unless it overflows."""
    look = {"view": view, "force": force, "units": units, "paper": paper, "heading": heading, "briefing": briefing}
    if setup.game.package:
        return import_module(f".{setup.game.package}.sheet", __package__).sheet_pages(setup, **look)
    return open_table_pages(setup, **look)


def open_table_pages(
    setup: Setup, *, view: str, force: bool, units: str | None, paper: str, heading: str, briefing: bool
) -> list[str]:
    """The sheet of a game that is played on an open table, with a tape."""
    seen = seen_by(setup, view, force, units)
    return view_pages(seen, paper, heading or setup.title or "", briefing, rosters(seen))


def view_pages(
    seen: View, paper: str, heading: str, briefing: bool, listings: Sequence[Listing], more: Sequence[Entry] = ()
) -> list[str]:
    """`more` are a game's own sections for page 1, and the `listings` follow the briefing."""
    stock, heading, brief = paper_called(paper), cleaned(heading), briefing_of(seen)
    first = first_page(seen, stock, heading, brief.ending, more)
    leaves = Leaves(seen.table.scenario.name, stock, heading, seen, first=2)
    leaves.paragraphs(first.overflow)
    if briefing:
        _draw_briefing(leaves, seen, brief, first.spared)
        for listing in listings:
            draw_listing(leaves, listing)
    return [first.svg, *leaves.svgs()]


def seen_by(setup: Setup, view: str, force: bool, units: str | None) -> View:
    if units is not None:
        if (wanted := str(units).strip().lower()) not in _UNITS:
            raise BadInput(unknown("units", units, _UNITS))
        setup = replace(setup, units=wanted)
    seen = project(setup, view)
    if not seen.legal and not force:
        raise IllegalTable(
            "this table is not legal, so no map is drawn. "
            "`battlespace check` lists what is wrong, and --force draws it anyway."
        )
    return seen


def _draw_briefing(leaves: Leaves, view: View, briefing: Briefing, more: list[Entry]) -> None:
    entries = []
    for part in briefing.sections:
        lines = enumerate(part.lines, 1)
        entries += section(part.heading, [Entry(line, cells=((f"{n}.", 1.5),) * part.numbered) for n, line in lines])
    prose = " ".join(entry.text for entry in entries)
    leaves.paragraphs([*entries, *more, *lengths_section(view.table, prose)])
