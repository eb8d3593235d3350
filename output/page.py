"""Where things go on an A4 page, and the scale at which the board fits there."""

import math
from dataclasses import dataclass

import shapely
from shapely.affinity import affine_transform
from shapely.geometry.base import BaseGeometry

from ..geometry.shapes import Point
from ..geometry.zones import Board

MM_PER_INCH = 25.4
MARGIN = 10.0
GUTTER = 5.0
_LONG, _SHORT = 297.0, 210.0
_HEADER = 18.0
_RULER = 6.5
_BARS = 9.0
_COLUMN = 74.0
_KEY_COLUMN = 42.0
_TEXT_COLUMN = 55.0
_TEXT_UNDER_MAP = 62.0
_LEAST_MAP = 150.0  # the title and the bars need this width, however narrow the board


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
class Page:
    """The scale is 1:`ratio`. What the `key` columns cannot hold follows the words in the `text` columns."""

    size: Point
    ratio: float
    header: Box
    board: Box
    bars: Box
    key: tuple[Box, ...]
    text: tuple[Box, ...]

    @property
    def scale(self) -> float:
        """Millimetres on the page to an inch on the table."""
        return MM_PER_INCH / self.ratio

    def point(self, inches: Point) -> Point:
        return self.board.left + inches[0] * self.scale, self.board.bottom - inches[1] * self.scale

    def placed(self, geometry: BaseGeometry) -> BaseGeometry:
        return affine_transform(geometry, (self.scale, 0, 0, -self.scale, self.board.left, self.board.bottom))


def pages_for(board: Board) -> list[Page]:
    """The page with the largest map first, then pages that give more and more of their room to words."""
    largest = min(_landscape(board), _portrait(board, _TEXT_UNDER_MAP), key=lambda page: page.ratio)
    return [largest, _portrait(board, 105.0), _portrait(board, 140.0)]


def _ratio(board: Board, width: float, height: float) -> float:
    """A round one, and never larger than life."""
    exact = max(board.width * MM_PER_INCH / width, board.height * MM_PER_INCH / height, 1.0)
    step = 0.25 if exact < 6 else 0.5 if exact < 12 else 1.0
    return math.ceil(exact / step - 1e-9) * step


def _board_box(board: Board, ratio: float, room: float) -> Box:
    width, height = board.width * MM_PER_INCH / ratio, board.height * MM_PER_INCH / ratio
    left, top = MARGIN + _RULER + max(room - width, 0) / 2, MARGIN + _HEADER
    return Box(left, top, left + width, top + height)


def _landscape(board: Board) -> Page:
    right, bottom = _LONG - MARGIN, _SHORT - MARGIN
    ratio = _ratio(board, right - MARGIN - _RULER - GUTTER - _COLUMN, bottom - MARGIN - _HEADER - _RULER - _BARS)
    box = _board_box(board, ratio, _LEAST_MAP)
    edge = max(box.right, MARGIN + _RULER + _LEAST_MAP)
    bars = Box(MARGIN + _RULER, box.bottom + _RULER, edge, box.bottom + _RULER + _BARS)
    key = Box(bars.left, bars.bottom, edge, bottom).columns(_KEY_COLUMN)
    text = Box(edge + GUTTER, MARGIN, right, bottom)
    return Page((_LONG, _SHORT), ratio, Box(bars.left, MARGIN, edge, box.top), box, bars, key, (text,))


def _portrait(board: Board, words: float) -> Page:
    left, right, bottom = MARGIN + _RULER, _SHORT - MARGIN, _LONG - MARGIN
    ratio = _ratio(board, right - left, bottom - MARGIN - _HEADER - _RULER - _BARS - words)
    box = _board_box(board, ratio, right - left)
    bars = Box(left, box.bottom + _RULER, right, box.bottom + _RULER + _BARS)
    text = Box(left, bars.bottom + 1, right, bottom).columns(_TEXT_COLUMN)
    return Page((_SHORT, _LONG), ratio, Box(left, MARGIN, right, box.top), box, bars, (), text)
