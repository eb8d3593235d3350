"""A board at true size over several pages, and pages of tokens to cut out.

A token is a face and a back side by side, so that no printer has to line up two sides.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

import shapely

from ...constraints.errors import BadInput
from ...constraints.words import counted
from ...geometry.shapes import Point
from ...geometry.squares import column_name
from ..drawing.canvas import CAP_HEIGHT, Canvas, shorten_middle, width_of, wrap_text
from ..drawing.palette import ALARM, INK, PAPER, SOFT_INK, Style, regular, shaded
from ..map.table import draw_name, titled_page
from ..pages.columns import Pages
from ..pages.layout import MARGIN, MM_PER_INCH, Box, Paper
from ..pages.pdf import pdf_of
from .scene import SQUARE, CutOut, Floor, Picture, Scene

_TOP, _BETWEEN, _TOKEN_RIM = MARGIN + 16, 4.0, 1.5
_LARGEST = 3.0  # inches across, for a pair to fit any page
_SMALLEST_TYPE = 2.0
_HOW = "Cut out each pair, fold it on the dotted line with the print outside, and glue it. A blank face is to write on."

_MOST_TILES = 300
_RIM = 12.5  # mm from the paper's edge to the trim, which leaves room for marks that a printer can reach
_OVERLAP, _MARK = 5.0, 3.0  # how far a picture runs on under its neighbours, and how long the corner marks are
_RULER_INCHES, _RULER_CM = 6, 15
_LINE = Style(None, INK, 0.2)


def token_pages(scene: Scene, paper: Paper) -> list[str]:
    """Draw the pages of tokens to cut out."""
    pages: list[Canvas] = []
    left, top, row = MARGIN, _TOP, 0.0
    for token in scene.cut_outs:
        side = min(token.diameter, _LARGEST) * MM_PER_INCH + 2 * _TOKEN_RIM
        if left + 2 * side > paper.short - MARGIN:
            left, top, row = MARGIN, top + row + _BETWEEN, 0.0
        if not pages or top + side > paper.long - MARGIN:
            left, top, row = MARGIN, _TOP, 0.0
            canvas, box = titled_page(f"Tokens: {scene.title}", paper)
            canvas.write(_HOW, (MARGIN, MARGIN + 11), 3.1, box.width, least=2.4)
            pages.append(canvas)
        _draw_pair(pages[-1], token, left, top, side)
        left, row = left + 2 * side + _BETWEEN, max(row, side)
    return [page.svg() for page in pages]


def _draw_pair(canvas: Canvas, token: CutOut, left: float, top: float, side: float) -> None:
    face, back = ((left + side * half, top + side / 2) for half in (0.5, 1.5))
    radius = side / 2 - _TOKEN_RIM
    canvas.draw(shapely.box(left, top, left + 2 * side, top + side), Style(None, SOFT_INK, 0.15), "cut")
    fold = shapely.LineString([(left + side, top), (left + side, top + side)])
    canvas.draw(fold, Style(None, SOFT_INK, 0.2, (0.4, 0.8)), "fold")
    draw_token(canvas, token, face, radius, is_back=False)
    draw_token(canvas, token, back, radius, is_back=True)


def draw_token(canvas: Canvas, token: CutOut, at: Point, radius: float, is_back: bool) -> None:
    """Draw one side of a token as a coin with a milled rim. One that lies face down has a white face."""
    text, role = (token.back, "back") if is_back else (token.face, "face")
    fill, lettering = (PAPER, INK) if token.face_down and not is_back else (token.colour, token.lettering)
    milling = Style(None, token.lettering, radius * 0.07, (radius * math.tau * 0.89 / 48,), 0.55)
    canvas.draw(regular(at, radius * 0.98, 96), Style(shaded(token.colour, 0.8), INK, radius * 0.04), role)
    canvas.draw(regular(at, radius * 0.89, 96), milling)
    canvas.draw(regular(at, radius * 0.8, 96), Style(fill, INK, radius * 0.02))
    _letter(canvas, text, at, radius * 0.88, lettering, role)


def _letter(canvas: Canvas, text: str, at: Point, radius: float, colour: str, role: str) -> None:
    """Write in a circle, as large as fits on up to three lines."""
    if not text.strip():
        return
    room = 1.5 * radius
    longest = max(width_of(word, 1, bold=True) for word in text.split())
    size = max(min(radius * (0.36 if " " in text else 0.9), room / longest - 0.01), _SMALLEST_TYPE)
    lines = wrap_text(text, size, room, bold=True)
    lines = [*lines[:2], shorten_middle(" ".join(lines[2:]), size, room, bold=True)] if len(lines) > 2 else lines
    for index, line in enumerate(lines):
        base = at[1] + size * (CAP_HEIGHT / 2 + 1.15 * (index - (len(lines) - 1) / 2))
        # Upside down, a 6 would pass for a 9.
        line = f"{line}." if line in ("6", "9") else line
        canvas.write(line, (at[0], base), size, colour=colour, bold=True, anchor="middle", role=role)


@dataclass(frozen=True)
class _Tiling:
    """A `part` of a picture cut into `tiles`, by column and row, for pages of `size`. `zoom` makes it true size."""

    part: Box
    size: tuple[float, float]
    tiles: dict[tuple[int, int], Box]
    zoom: float


def tiles_of(scene: Scene, floors: Sequence[Floor], paper: Paper) -> bytes:
    """Make the PDF of some floors at true size: each one's page map and tiles, and then the tokens."""
    tilings = [_tiling(scene, floor, paper) for floor in floors]
    if (pages := sum(len(tiling.tiles) for tiling in tilings)) > _MOST_TILES:
        advice = "Use larger paper, a smaller board or one floor."
        raise BadInput(f"this would take {pages} pages of {paper.name}, and the limit is {_MOST_TILES}. {advice}")
    drawn: Pages = []
    for floor, tiling in zip(floors, tilings, strict=True):
        picture, title = floor.paint(scene.layers), ": ".join(filter(None, (floor.name, scene.title)))
        drawn.append(_page_map(picture, tiling, title, paper))
        drawn += [_tile(picture, tiling, place, title) for place in tiling.tiles]
    return pdf_of([*drawn, *token_pages(scene, paper)], scene.title)


def _tiling(scene: Scene, floor: Floor, paper: Paper) -> _Tiling:
    """Lay the pages upright or on their sides, whichever takes fewer."""
    square, part = scene.square * MM_PER_INCH, scene.in_picture(floor.bounds)

    def laid(width: float, height: float) -> _Tiling:
        across, down = ((side - 2 * _RIM) // square * SQUARE for side in (width, height))
        rows, columns, tiles = math.ceil(part.height / down - 1e-3), math.ceil(part.width / across - 1e-3), {}
        for row, column in product(range(rows), range(columns)):
            left, top = part.left + column * across, part.top + row * down
            tiles[column, row] = Box(left, top, min(left + across, part.right), min(top + down, part.bottom))
        return _Tiling(part, (width, height), tiles, square / SQUARE)

    return min(laid(paper.short, paper.long), laid(paper.long, paper.short), key=lambda one: len(one.tiles))


def _tile_name(column: int, row: int) -> str:
    """Name a tile, so that nobody takes it for a square of the plan: `1-A`."""
    return f"{row + 1}-{column_name(column)}"


def _blank_round(canvas: Canvas, kept: Box) -> None:
    page = shapely.box(-1, -1, canvas.width + 1, canvas.height + 1)
    canvas.draw(page.difference(kept.outline), Style(PAPER))


def _tile(picture: Picture, tiling: _Tiling, place: tuple[int, int], title: str) -> str:
    tiles, canvas = tiling.tiles, Canvas(*tiling.size, title)
    part = tiles[place]
    trim = Box(_RIM, _RIM, _RIM + part.width * tiling.zoom, _RIM + part.height * tiling.zoom)
    (column, row), more = place, _OVERLAP / tiling.zoom
    east, south = (column + 1, row) in tiles, (column, row + 1) in tiles
    wider = Box(part.left, part.top, part.right + east * more, part.bottom + south * more)
    picture.copy_to(canvas, wider, (_RIM, _RIM), tiling.zoom)
    _blank_round(canvas, Box(_RIM, _RIM, trim.right + east * _OVERLAP, trim.bottom + south * _OVERLAP))
    marks = []
    for (x, east), (y, south) in product(((trim.left, -1), (trim.right, 1)), ((trim.top, -1), (trim.bottom, 1))):
        near, far = _OVERLAP - _MARK / 2, _OVERLAP + _MARK / 2
        marks += [[(x + east * near, y), (x + east * far, y)], [(x, y + south * near), (x, y + south * far)]]
    canvas.draw(shapely.MultiLineString(marks), _LINE, "trim")
    sides = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
    beside = {side: (column + east, row + south) for side, (east, south) in sides.items()}
    joins = ", ".join(f"{_tile_name(*other)} to the {side}" for side, other in beside.items() if other in tiles)
    canvas.write(_tile_name(*place), (_RIM + 2, _RIM - 2.6), 4.2, bold=True, role="tile")
    words = f"Joins {joins}. {title}" if joins else title
    canvas.write(words, (_RIM + 14, _RIM - 2.6), 2.8, canvas.width - 2 * _RIM - 16, colour=SOFT_INK)
    return canvas.svg()


def _page_map(picture: Picture, tiling: _Tiling, title: str, paper: Paper) -> str:
    size, part, (column, row) = (paper.short, paper.long), tiling.part, max(tiling.tiles)
    canvas, room = Canvas(*size, title), Box(MARGIN, MARGIN + 56, size[0] - MARGIN, size[1] - MARGIN)
    zoom = min(room.width / part.width, room.height / part.height, tiling.zoom)
    shown = Box(room.left, room.top, room.left + part.width * zoom, room.top + part.height * zoom)
    picture.copy_to(canvas, part, (room.left, room.top), zoom)
    _blank_round(canvas, shown)
    for place, tile in tiling.tiles.items():
        left, top = room.left + (tile.left - part.left) * zoom, room.top + (tile.top - part.top) * zoom
        canvas.draw(shapely.box(left, top, left + tile.width * zoom, top + tile.height * zoom), Style(None, ALARM, 0.5))
        text = min(3.6, (tiling.size[0] - 2 * _RIM) / tiling.zoom * zoom / 4)
        canvas.draw(shapely.box(left, top, left + 2.6 * text, top + 1.4 * text), Style(ALARM))
        at = left + 1.3 * text, top + 1.05 * text
        canvas.write(_tile_name(*place), at, text, colour=PAPER, bold=True, anchor="middle", role="tile")
    draw_name(canvas, title, Box(MARGIN, MARGIN, room.right, room.top), None)
    how = (
        f"{counted(len(tiling.tiles), 'page')} of {paper.name}, {column + 1} across and {row + 1} down, with north at "
        'the top. Print at 100% or "actual size", never "fit to page", and measure this ruler before you print the '
        "rest. Cut the white off the north and west of each page. Lay it over its neighbours as far as their corner "
        "marks, so that the pictures meet, and tape it."
    )
    for index, line in enumerate(wrap_text(how, 3.3, room.width)):
        canvas.write(line, (MARGIN, MARGIN + 13 + 4.4 * index), 3.3)
    _draw_ruler(canvas, MARGIN + 2, MARGIN + 39)
    return canvas.svg()


def _draw_ruler(canvas: Canvas, left: float, y: float) -> None:
    """Draw inches above a line, and centimetres below it."""
    canvas.draw(shapely.LineString([(left, y), (left + _RULER_INCHES * MM_PER_INCH, y)]), _LINE, "scale")
    for unit, length, count, parts, way in (("in", MM_PER_INCH, _RULER_INCHES, 4, -1), ("cm", 10.0, _RULER_CM, 2, 1)):
        for tick in range(count * parts + 1):
            x, whole = left + tick * length / parts, tick % parts == 0
            canvas.draw(shapely.LineString([(x, y), (x, y + way * (4 if whole else 2))]), _LINE)
            if whole:
                canvas.write(str(tick // parts), (x, y + 1 + way * 6.2), 2.8, anchor="middle")
        canvas.write(unit, (left + _RULER_INCHES * MM_PER_INCH + 4, y + 1 + way * 6.2), 2.8, bold=True)
