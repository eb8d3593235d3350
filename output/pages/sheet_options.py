"""What a user asks of a sheet."""

from dataclasses import dataclass

from ...constraints.errors import ForeignOption, IllegalTable
from ...constraints.model.game import Game
from ...constraints.views import PUBLIC, View


@dataclass(frozen=True)
class SheetOptions:
    """Whose view a sheet shows, and how it is printed. Without the `briefing` it is one page if that holds it."""

    view: str = PUBLIC
    force: bool = False  # draw a table that is not legal, stamped as such
    units: str | None = None
    paper: str = "a4"
    heading: str = ""
    briefing: bool = True
    isometric: bool = False  # the picture of the built table, in place of the sheet

    def require_legal(self, view: View) -> None:
        """Raise IllegalTable for a table that breaks a rule, unless it is to be drawn anyway."""
        if not view.legal and not self.force:
            advice = "`battlespace check` lists what is wrong, and --force draws it anyway."
            raise IllegalTable(f"this table is not legal, so no map is drawn. {advice}")

    def require_squares(self, game: Game) -> None:
        """Refuse a unit of length, or the isometric picture, for a game that is played on squares."""
        if self.isometric:
            raise ForeignOption(
                "isometric", f"has no meaning in {game.name}, whose pieces have no heights. Leave it out."
            )
        if self.units not in (None, game.units):
            raise ForeignOption("units", f"has no meaning in {game.name}, which is played on squares. Leave it out.")
