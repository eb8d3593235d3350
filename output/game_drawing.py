"""What a game draws. The answers here are those of an open table."""

from typing import Generic

from ..constraints.briefing import about_teams
from ..constraints.model.setup import SetupT
from ..constraints.views import project
from .drawing.canvas import Canvas
from .export.open_table import open_table_scene
from .export.scene import Scene
from .map.ground import marked_ground_of
from .map.table import DrawnBoard, board_on, draw_map
from .pages.columns import Pages
from .pages.first_page import open_table_sheet, seen_by
from .pages.layout import Box, SheetOptions, frame_in
from .sections.setup_notes import rosters


class GameDrawing(Generic[SetupT]):
    """One game's sheet, map and scene."""

    def sheet(self, setup: SetupT, options: SheetOptions) -> Pages:
        """Draw the whole sheet."""
        seen = seen_by(setup, options)
        return open_table_sheet(seen, options, rosters(seen), about_teams=about_teams(seen))

    def board(self, canvas: Canvas, setup: SetupT, viewer: str, box: Box) -> DrawnBoard:
        """Draw the map alone, as large as fits the box. An illegal table is drawn too, and is not stamped."""
        view = project(setup, viewer)
        draw_map(canvas, view, marked_ground_of(view), (), frame := frame_in(box, view.table.board))
        return board_on(frame, view.table.pieces)

    def scene(self, setup: SetupT, viewer: str, figures: bool) -> Scene:
        """Make what the exports are written from, with or without the figures."""
        return open_table_scene(project(setup, viewer), figures)
