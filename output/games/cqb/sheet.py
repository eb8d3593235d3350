"""A raid's sheet: the plans of all floors with what is needed to play, then the briefing."""

from collections.abc import Iterator
from dataclasses import replace

from ....constraints.games.cqb.raid import Raid
from ....constraints.games.cqb.site import Site
from ....constraints.games.cqb.views import RaidView, project_raid
from ....constraints.model.pieces import Piece
from ....constraints.views import PUBLIC
from ....geometry.shapes import Form
from ...drawing.canvas import Canvas, width_of
from ...drawing.labels import LEGIBLE
from ...export.scene import Scene
from ...game_drawing import GameDrawing
from ...map.table import DrawnBoard, draw_title
from ...pages.columns import Pages, Paragraph, draw_panel, flow_paragraphs, text_pages
from ...pages.first_page import finish_sheet
from ...pages.layout import GUTTER, MARGIN, Box, Page, Paper, SheetOptions, frames_in, paper_called, top_margin
from .briefing import beside_the_plan, briefing_pages, room_key, worksheet
from .plan import FloorBounds, draw_floor, pieces_in, windows_of
from .scene import raid_scene
from .symbols import key_entries
from .wording import raid_title

_HEADER, _COMPASS, _COLUMN, _KEY_COLUMN, _KEY_ROW = 17.0, 9.0, 60.0, 41.0, 4.2
_SMALL_TITLE, _FLAG = 4.8, 36.0
_SPARE = [Paragraph("")] * 5  # lines, for the rooms whose names find no space on the plan
_SMALLEST_SQUARE = 0.68  # of the size that the plans could have with no words beside them


def _parts(site: Site) -> Iterator[tuple[Piece, int]]:
    """Yield openings and rooms as pieces, with their floors, so that a violation can be marked on them."""
    for way in site.openings:
        yield Piece(way.id, way.kind, frozenset(), Form(diameter=way.width), way.at), site.floor_of(way.inner)
    for room in site.rooms:
        yield Piece(room.id, "room", frozenset(), Form(outline=room.outline), (0.0, 0.0)), room.floor


def _pages(paper: Paper, headed: bool, windows: dict[int, FloorBounds], key_entries: int) -> Iterator[Page]:
    """Yield layouts to choose from. The key lies under the plans, and the words under that, beside them, or both."""
    top = top_margin(headed)
    for width, height in ((paper.long, paper.short), (paper.short, paper.long)):
        right, bottom = width - MARGIN, height - MARGIN
        for beside in (0, 1, 2)[: 2 + (width > height)]:
            edge = right - beside * (_COLUMN + GUTTER + 2)
            across = len(Box(MARGIN, top, edge, bottom).columns(_KEY_COLUMN))
            key_height = -(-key_entries // across) * _KEY_ROW
            for under in range(0 if beside else 24, 130, 8):
                frames = frames_in(Box(MARGIN, top + _HEADER, edge, bottom - under - key_height - 3), windows)
                key_top = max(frame.box.bottom for frame in frames) + 3
                key = Box(MARGIN, key_top, edge, key_top + key_height)
                below = Box(MARGIN, key.bottom + 2, edge, bottom)
                text = below.columns(_COLUMN) if below.height >= 14 else ()
                text = (*Box(edge + GUTTER, top, right, bottom).columns(_COLUMN)[:beside], *text)
                if text:
                    yield Page((width, height), Box(MARGIN, top, edge, top + _HEADER), frames, key, text)


def _draw_title(canvas: Canvas, view: RaidView, box: Box) -> None:
    raid, room = view.raid, box.width - _COMPASS
    west, south, east, north = raid.site.bounds
    # Beside a flag on a narrow page, the site's own name matters more than the scenario's.
    fits = width_of(raid_title(view.raid), _SMALL_TITLE, bold=True) <= room - (0 if view.viewer == PUBLIC else _FLAG)
    name = raid_title(view.raid) if fits else raid.site.name or raid_title(view.raid)
    ground = f"One square is a stride. Each floor fits a mat of {east - west} by {north - south} squares."
    draw_title(canvas, view, box, name, ground)


class RaidDrawing(GameDrawing[Raid]):
    def sheet(self, setup: Raid, options: SheetOptions) -> Pages:
        """Draw page 1 with the largest plans that leave room for the words, then the briefing and any worksheet."""
        options.require_squares(setup.game)
        options.require_legal(view := project_raid(setup, options.view))
        paper, heading = paper_called(options.paper), options.heading
        windows, words, key = windows_of(view.raid), beside_the_plan(view), key_entries(view)
        pages = sorted(_pages(paper, bool(heading), windows, len(key)), key=lambda page: -page.frame.scale)
        pages = [page for page in pages if page.frame.scale >= _SMALLEST_SQUARE * pages[0].frame.scale]
        roomiest = max(pages, key=lambda page: sum(column.height * column.width for column in page.text))
        page = next((page for page in pages if not flow_paragraphs([*words, *_SPARE], page.text, LEGIBLE)[1]), roomiest)
        canvas = Canvas(*page.size, title=raid_title(view.raid))
        _draw_title(canvas, view, page.header)
        unnamed = [room for frame in page.frames for room in draw_floor(canvas, view, frame)]
        draw_panel(canvas, flow_paragraphs(key, page.key.columns(_KEY_COLUMN), LEGIBLE)[0])
        blocks = [briefing_pages(view)] if options.briefing else []
        drawn = finish_sheet(canvas, view, options, [*words, *room_key(view.raid, unnamed)], page, blocks)
        blanks = worksheet(view, view.to_do) if view.to_do and options.briefing and view.knows_secrets else []
        return [*drawn, *text_pages("The hostile player's worksheet", paper, blanks, heading)]

    def board(self, canvas: Canvas, setup: Raid, viewer: str, box: Box) -> DrawnBoard:
        view = replace(project_raid(setup, viewer), to_do=None)  # the editor shades the legal ground itself
        frames = frames_in(box, windows_of(view.raid))
        frame_of = {piece.id: frame for frame in frames for piece in pieces_in(view.raid, frame)}
        for frame in frames:
            draw_floor(canvas, view, frame)
        on_floor, parts = {frame.floor: frame for frame in frames}, list(_parts(view.raid.site))
        return DrawnBoard(
            tuple(frames),
            {part.id: part for part, _ in parts} | view.raid.piece,
            {part.id: on_floor[floor] for part, floor in parts if part.id not in view.raid.piece} | frame_of,
        )

    def scene(self, setup: Raid, viewer: str, figures: bool) -> Scene:
        return raid_scene(project_raid(setup, viewer), figures)
