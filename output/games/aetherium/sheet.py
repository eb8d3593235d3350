"""The sheet of a server: one page, unless its words overflow."""

from dataclasses import replace

from ....constraints.games.aetherium.checker import check_server
from ....constraints.games.aetherium.operation import size_words
from ....constraints.games.aetherium.server import Server, next_token, server_known_to
from ....constraints.views import project, read_viewer
from ....geometry.zones import Board
from ...drawing.canvas import Canvas
from ...drawing.palette import SOFT_INK
from ...export.scene import Scene
from ...game_drawing import GameDrawing
from ...map.board_frame import DrawnBoard, board_on, page_in
from ...map.decorations import draw_heading, draw_title
from ...map.next_ground import draw_legal_ground
from ...pages.first_page import draw_words, page_for
from ...pages.layout import Box, Page, Paper, pages_for, paper_called
from ...pages.sheet_options import SheetOptions
from ...pages.text_pages import Pages, text_pages
from .map import draw_server
from .scene import server_scene
from .words import assumptions_section, building_sections, key_section, playing_sections

# Pages are laid out in round scales, which are too coarse near life size, so a square counts as this many inches.
_INCHES_A_SQUARE = 2


def _pages(board: Board, paper: Paper, headed: bool) -> list[Page]:
    pages = pages_for(Board(board.width * _INCHES_A_SQUARE, board.height * _INCHES_A_SQUARE), paper, headed)
    return [replace(page, ratio=page.ratio / _INCHES_A_SQUARE) for page in pages]


class ServerDrawing(GameDrawing[Server]):
    def sheet(self, setup: Server, options: SheetOptions) -> Pages:
        """Draw a server's sheet. Once the tokens are flipped nothing is secret, and every view is the same."""
        options.require_squares(setup.game)
        legal, setup = check_server(setup).legal, server_known_to(setup, read_viewer(options.view, setup.scenario))
        seen = replace(project(replace(setup, players_place=False), options.view), legal=legal)
        options.require_legal(seen)
        stock, heading = paper_called(options.paper), options.heading
        words = [*key_section(setup), *building_sections(setup), *playing_sections(setup), *assumptions_section(setup)]
        page = page_for(_pages(setup.board, stock, bool(heading)), words, [], [])

        canvas = Canvas(*page.size, title=setup.scenario.name)
        draw_server(canvas, setup, page, stamp=not seen.legal)
        if setup.players_place and (region := next_token(setup).region) is not None:
            draw_legal_ground(canvas, page.placed(region))
        if heading:
            draw_heading(canvas, heading, page.size[0])
        draw_title(canvas, seen, page)
        scale = f"{size_words(setup.board)} squares. A name such as C3-D6 is the block between those corners."
        canvas.write(scale, (page.bars.right, page.bars.top + 2.4), 2.4, colour=SOFT_INK, anchor="end", role="scale")
        overflow = draw_words(canvas, words, page.text)
        return [canvas.svg(), *text_pages(setup.scenario.name, stock, [overflow], heading, seen)]

    def board(self, canvas: Canvas, setup: Server, viewer: str, box: Box) -> DrawnBoard:
        setup = server_known_to(setup, viewer)
        page = page_in(box, setup.board)
        draw_server(canvas, setup, page)
        return board_on(page, setup.by_id)

    def scene(self, setup: Server, viewer: str, figures: bool) -> Scene:
        viewer = read_viewer(viewer, setup.scenario)
        return server_scene(server_known_to(setup, viewer), viewer, figures)
