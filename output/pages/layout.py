"""What a user asks of a sheet, where things go on its page, and the scale at which the board fits there."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ...constraints.errors import BadInput, ForeignOption, IllegalTable, unknown
from ...constraints.model.game import Game
from ...constraints.views import PUBLIC, View
from ...geometry.shapes import Floats, Point
from ...geometry.zones import Board
from ..drawing.palette import Stroke

MM_PER_INCH = 25.4
MARGIN = 10.0
GUTTER = 4.0
HEADING = 9.0
_HEADER = 17.0
_RULER = 6.5
_LAST_NUMBER = 2.0  # the ruler's last number reaches past the board
_CAPTION = 5.5
_COLUMN = 57.0
_SHORTEST_COLUMN = 12.0
_LEAST_MAP = 150.0  # the title and the caption need this width, however narrow the board
_MOST_SHRINKING = 1.75
# Of several maps in one box: the room for each one's title, for the names of its squares, and between two.
_TITLE, NAMES, _BETWEEN, _LARGEST_SQUARE = 4.6, 4.2, 3.0, 11.0

Bounds = tuple[float, float, float, float]  # west, south, east and north


@dataclass(frozen=True)
class Paper:
    name: str
    short: float
    long: float


_PAPERS = {"a4": Paper("A4", 210.0, 297.0), "letter": Paper("Letter", 215.9, 279.4), "a3": Paper("A3", 297.0, 420.0)}


def paper_called(name: str) -> Paper:
    """Return a size of paper by its name."""
    if (paper := _PAPERS.get(str(name).strip().lower())) is None:
        raise BadInput(unknown("paper", name, _PAPERS))
    return paper


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    right: float
    bottom: float

    @property
    def width(self) -> float:
        return self.right - self.left

    @property
    def height(self) -> float:
        return self.bottom - self.top

    @property
    def outline(self) -> BaseGeometry:
        return shapely.box(self.left, self.top, self.right, self.bottom)

    def columns(self, least: float) -> tuple["Box", ...]:
        count = max(int((self.width + GUTTER) // (least + GUTTER)), 1)
        step = (self.width + GUTTER) / count
        lefts = [self.left + index * step for index in range(count)]
        return tuple(Box(left, self.top, left + step - GUTTER, self.bottom) for left in lefts)


@dataclass(frozen=True)
class Frame:
    """Where a board, or one floor of a building, lies on a canvas. `origin` is where its point (0, 0) is."""

    origin: Point
    scale: float  # millimetres to an inch or a square
    box: Box
    floor: int | None = None

    def point(self, at: Point | Floats) -> Point:
        return self.origin[0] + float(at[0]) * self.scale, self.origin[1] - float(at[1]) * self.scale

    def on_table(self, point: Point) -> Point:
        return (point[0] - self.origin[0]) / self.scale, (self.origin[1] - point[1]) / self.scale

    @property
    def ground(self) -> BaseGeometry:
        """The part of the table that it shows: on an upper floor, not all of it."""
        corners = *self.on_table((self.box.left, self.box.bottom)), *self.on_table((self.box.right, self.box.top))
        west, south, east, north = (round(side, 6) + 0.0 for side in corners)
        return shapely.box(west, south, east, north)

    def placed(self, geometry: BaseGeometry) -> BaseGeometry:
        return affine_transform(geometry, (self.scale, 0, 0, -self.scale, *self.origin))

    def placed_all(self, strokes: Iterable[Stroke]) -> list[Stroke]:
        return [(self.placed(geometry), style) for geometry, style in strokes]


def frame_in(box: Box, board: Board) -> Frame:
    """Fit a board in a box, with room for its rulers."""
    ruler, rim = 7.0, 2.5
    scale = min((box.width - ruler - rim) / board.width, (box.height - ruler - rim) / board.height)
    left, top = box.left + ruler + (box.width - ruler - rim - board.width * scale) / 2, box.top + rim
    inner = Box(left, top, left + board.width * scale, top + board.height * scale)
    return Frame((left, inner.bottom), scale, inner)


def frames_in(box: Box, windows: Mapping[int, Bounds]) -> list[Frame]:
    """Lay out floors, or other maps, in a box: in their order, and in as many columns as gives the largest scale."""
    floors = list(windows)
    options = [[floors[n : n + across] for n in range(0, len(floors), across)] for across in range(1, len(floors) + 1)]
    scale, rows = max(((_scale_of(box, rows, windows), rows) for rows in options), key=lambda pair: pair[0])
    heights = [max(windows[floor][3] - windows[floor][1] for floor in row) * scale for row in rows]
    frames, top = [], box.top
    for row, height in zip(rows, heights, strict=True):
        widths = [(windows[floor][2] - windows[floor][0]) * scale for floor in row]
        left = box.left + (box.width - sum(widths) - len(row) * (NAMES + _BETWEEN) + _BETWEEN) / 2 + NAMES
        top += _TITLE + NAMES
        highest = max(windows[floor][3] for floor in row)
        for floor, width in zip(row, widths, strict=True):
            west, south, _, north = windows[floor]
            # Floors side by side keep their rows level, as far as there is room.
            start = top + min((highest - north) * scale, height - (north - south) * scale)
            inner = Box(left, start, left + width, start + (north - south) * scale)
            frames.append(Frame((left - west * scale, inner.bottom + south * scale), scale, inner, floor))
            left += width + _BETWEEN + NAMES
        top += height + _BETWEEN
    return frames


def _scale_of(box: Box, rows: list[list[int]], windows: Mapping[int, Bounds]) -> float:
    widths = [sum(windows[f][2] - windows[f][0] for f in row) for row in rows]
    across = [(box.width + _BETWEEN - len(row) * (NAMES + _BETWEEN)) / w for row, w in zip(rows, widths, strict=True)]
    tall = sum(max(windows[floor][3] - windows[floor][1] for floor in row) for row in rows)
    down = (box.height + _BETWEEN - len(rows) * (_TITLE + NAMES + _BETWEEN)) / tall
    return max(math.floor(min(*across, down, _LARGEST_SQUARE) * 20) / 20, 0.05)


@dataclass(frozen=True)
class Page:
    """The `frames` hold the map, or the plan of each floor. Words flow through the `text` columns in order."""

    size: Point
    header: Box
    frames: Sequence[Frame]
    key: Box
    text: tuple[Box, ...]

    @property
    def frame(self) -> Frame:
        return self.frames[0]


def top_margin(headed: bool) -> float:
    """Return where a page's title starts: under the heading, if it has one."""
    return MARGIN + HEADING if headed else MARGIN


def pages_for(board: Board, paper: Paper, headed: bool) -> list[Page]:
    """List layouts: the one with the largest map first, then those that give ever more room to words."""
    top = top_margin(headed)
    across, down = MARGIN * 2 + _RULER, top + _HEADER + _RULER + _CAPTION + MARGIN
    least = {
        _landscape: _ratio(board, paper.long - across - GUTTER - _COLUMN, paper.short - down),
        _portrait: _ratio(board, paper.short - across - _LAST_NUMBER, paper.long - down - 2 * _SHORTEST_COLUMN),
    }
    ratio, pages = min(least.values()), []
    while ratio <= min(least.values()) * _MOST_SHRINKING:
        pages += [layout(board, paper, ratio, top) for layout in least if ratio >= least[layout]]
        ratio *= 1.04
    return pages


def _ratio(board: Board, width: float, height: float) -> float:
    """Find the scale at which the board fits, never larger than life."""
    return max(board.width * MM_PER_INCH / width, board.height * MM_PER_INCH / height, 1.0)


def _map_frame(board: Board, ratio: float, room: float, top: float) -> Frame:
    width, height = board.width * MM_PER_INCH / ratio, board.height * MM_PER_INCH / ratio
    left, top = MARGIN + _RULER + max(room - width, 0) / 2, top + _HEADER
    return Frame((left, top + height), MM_PER_INCH / ratio, Box(left, top, left + width, top + height))


def _page_round(frame: Frame, size: Point, top: float, right: float, beside: Sequence[Box] = ()) -> Page:
    """Lay out the title over the map, the caption under it, and the columns below them, all as far as `right`."""
    caption = Box(MARGIN, frame.box.bottom + _RULER, right, frame.box.bottom + _RULER + _CAPTION)
    rest = Box(MARGIN, caption.bottom, right, size[1] - MARGIN)
    under = rest.columns(_COLUMN) if rest.height >= _SHORTEST_COLUMN else ()
    return Page(size, Box(MARGIN, top, right, frame.box.top), [frame], caption, (*under, *beside))


def _landscape(board: Board, paper: Paper, ratio: float, top: float) -> Page:
    frame = _map_frame(board, ratio, _LEAST_MAP, top)
    edge = max(frame.box.right, MARGIN + _RULER + _LEAST_MAP)
    beside = Box(edge + GUTTER, top, paper.long - MARGIN, paper.short - MARGIN).columns(_COLUMN)
    return _page_round(frame, (paper.long, paper.short), top, edge, beside)


def _portrait(board: Board, paper: Paper, ratio: float, top: float) -> Page:
    right = paper.short - MARGIN
    frame = _map_frame(board, ratio, right - MARGIN - _RULER - _LAST_NUMBER, top)
    return _page_round(frame, (paper.short, paper.long), top, right)


@dataclass(frozen=True)
class SheetOptions:
    """Whose view a sheet shows, and how it is printed. Without the `briefing` it is one page if that holds it."""

    view: str = PUBLIC
    force: bool = False  # draw a table that is not legal, stamped as such
    units: str | None = None
    paper: str = "a4"
    heading: str = ""
    briefing: bool = True
    standing: frozenset[str] = frozenset()  # the ids of pieces that are in place already, and so are not listed
    shade_next: bool = False  # the ground open to the next piece, on an open table that is set up in turn
    isometric: bool = False  # the picture of the built table, in place of the sheet

    def require_legal(self, view: View) -> None:
        """Raise IllegalTable for a table that breaks a rule, unless it is to be drawn anyway."""
        if not view.legal and not self.force:
            advice = "`battlespace check` lists what is wrong, and --force draws it anyway."
            raise IllegalTable(f"this table is not legal, so no map is drawn. {advice}")

    def require_squares(self, game: Game) -> None:
        """Refuse a unit of length, or the isometric picture, for a game that is played on squares."""
        meaningless = f"has no meaning in {game.name}"
        if self.isometric:
            raise ForeignOption("isometric", f"{meaningless}, whose pieces have no heights. Leave it out.")
        if self.units not in (None, game.units):
            raise ForeignOption("units", f"{meaningless}, which is played on squares. Leave it out.")
