"""What a user asks of a sheet."""

from dataclasses import dataclass

from ...constraints.views import PUBLIC


@dataclass(frozen=True)
class SheetOptions:
    """Whose view a sheet shows, and how it is printed. Without the `briefing` it is one page if that holds it."""

    view: str = PUBLIC
    force: bool = False  # draw a table that is not legal, stamped as such
    units: str | None = None
    paper: str = "a4"
    heading: str = ""
    briefing: bool = True
