"""A table's sheet: the page to build it from, then the briefing and the rosters."""

from typing import Any

from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC
from ..drawing.canvas import clean_text
from ..registry import drawing_of
from .columns import Pages
from .layout import SheetOptions
from .pdf import pdf_of, pictures_of


def render_svg(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> str:
    """Draw page 1 as SVG text, with no more than `view` (public, a role or referee) may know.

    `units` (in or cm) overrides the setup's own, and `paper` is a4, letter or a3. Raises IllegalTable if the table
    breaks a rule, unless `force` has it drawn and stamped as not legal.
    """
    first = sheet_pages(setup, view=view, force=force, units=units, paper=paper, briefing=False)[0]
    assert isinstance(first, str)
    return first


def render_pdf(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> bytes:
    """Make the whole sheet at true size. The arguments are those of `render_svg`."""
    return pdf_of(sheet_pages(setup, view=view, force=force, units=units, paper=paper), setup.scenario.name)


def render_png(
    setup: Setup, *, view: str = PUBLIC, force: bool = False, units: str | None = None, paper: str = "a4"
) -> bytes:
    """Make page 1 as a picture, at 200 dots an inch. The arguments are those of `render_svg`."""
    return pictures_of(render_svg(setup, view=view, force=force, units=units, paper=paper), ".png")[0]


def sheet_pages(setup: Setup, **options: Any) -> Pages:
    """Draw the sheet of any game. The options are those of `SheetOptions`; the heading defaults to its title."""
    heading = clean_text(options.pop("heading", "") or setup.title or "")
    return drawing_of(setup.game).sheet(setup, SheetOptions(heading=heading, **options))
