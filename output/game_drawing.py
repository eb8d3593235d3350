"""What a game draws, and how an open table draws it."""

from typing import Protocol, TypeVar

from ..constraints.briefing import about_teams
from ..constraints.model.setup import Setup
from ..constraints.views import project
from .drawing.canvas import Canvas
from .export.open_table import open_table_scene
from .export.scene import Scene
from .map.ground import draw_ground, marked_ground_of
from .map.table import DrawnBoard, board_on, draw_map
from .pages.columns import Pages
from .pages.first_page import open_table_sheet, seen_by
from .pages.layout import Box, SheetOptions, frame_in
from .sections.setup_notes import rosters

SetupT_contra = TypeVar("SetupT_contra", bound=Setup, contravariant=True)


class GameDrawing(Protocol[SetupT_contra]):
    """One game's sheet, map and scene."""

    def sheet(self, setup: SetupT_contra, options: SheetOptions) -> Pages:
        """Draw the whole sheet."""
        ...

    def board(self, canvas: Canvas, setup: SetupT_contra, viewer: str, box: Box) -> DrawnBoard:
        """Draw the map alone, as large as fits the box. An illegal table is drawn too, and is not stamped."""
        ...

    def scene(self, setup: SetupT_contra, viewer: str, figures: bool) -> Scene:
        """Make what the exports are written from, with or without the figures."""
        ...


class OpenTableDrawing(GameDrawing[SetupT_contra]):
    def sheet(self, setup: SetupT_contra, options: SheetOptions) -> Pages:
        seen = seen_by(setup, options)
        return open_table_sheet(seen, options, rosters(seen), about_teams=about_teams(seen))

    def board(self, canvas: Canvas, setup: SetupT_contra, viewer: str, box: Box) -> DrawnBoard:
        view = project(setup, viewer)
        draw_ground(canvas, view, frame := frame_in(box, view.table.board))
        draw_map(canvas, view, marked_ground_of(view), (), frame)
        return board_on(frame, view.table.pieces)

    def scene(self, setup: SetupT_contra, viewer: str, figures: bool) -> Scene:
        return open_table_scene(project(setup, viewer), figures)
