"""The sheet of a Combat Zone table: that of any open table, with the teams."""

from ....constraints.checking.finales import finale_findings
from ....constraints.games.combat_zone.teams import budget_lines, team_lines
from ....constraints.model.setup import Setup
from ....constraints.views import View
from ...game_drawing import OpenTableDrawing
from ...pages.open_table_sheet import open_table_sheet, seen_by
from ...pages.sheet_options import SheetOptions
from ...pages.text_pages import Pages
from .rosters import rosters


class CombatZoneDrawing(OpenTableDrawing):
    def sheet(self, setup: Setup, options: SheetOptions) -> Pages:
        seen = seen_by(setup, options)
        return open_table_sheet(seen, options, rosters(seen), about_teams=about_teams(seen))


def about_teams(view: View) -> list[str]:
    """Say who the teams are, and what they may cost."""
    finale = (finding.text for finding in finale_findings(view.table, view.teams))
    return [*team_lines(view.table, view.teams), *finale, *budget_lines(view.table, view.eb)]
