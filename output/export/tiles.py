"""A board at true size over several pages, each cut on grid lines, after a page that shows how they join."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import product

import shapely

from ...constraints.errors import BadInput
from ...constraints.words import counted
from ...geometry.squares import column_name
from ..drawing.canvas import Canvas
from ..drawing.palette import ALARM, INK, PAPER, SOFT_INK, Style
from ..drawing.text_metrics import shorten_end, wrap_text
from ..map.decorations import draw_name
from ..pages.layout import MARGIN, MM_PER_INCH, Box, Paper
from ..pages.pdf import pdf_of
from .counters import token_pages
from .picture import SCREEN_ONLY, SQUARE, Picture
from .scene import Floor, Scene

MOST_TILES = 300
_RIM = 12.5  # mm from the paper's edge to the trim, which leaves room for marks that a printer can reach
_BLEED, _MARK = 1.5, 5.5
_RULER_INCHES, _RULER_CM = 6, 15
_LINE = Style(None, INK, 0.2)
_OMITTED = (SCREEN_ONLY, "ruler", "floor")


@dataclass(frozen=True)
class _Tiling:
    """How a `part` of a picture is cut into pages of `size`, each holding `step` of it. `zoom` makes it true size."""

    part: Box
    size: tuple[float, float]
    step: tuple[float, float]
    zoom: float

    @property
    def counts(self) -> tuple[int, int]:
        across, down = self.part.width / self.step[0], self.part.height / self.step[1]
        return math.ceil(across - 1e-3), math.ceil(down - 1e-3)

    @property
    def tiles(self) -> dict[tuple[int, int], Box]:
        """Each tile's part of the picture, by its column and row, in reading order."""
        part, (width, height), (columns, rows) = self.part, self.step, self.counts
        corners = {
            (c, r): (part.left + c * width, part.top + r * height) for r, c in product(range(rows), range(columns))
        }
        return {
            key: Box(left, top, min(left + width, part.right), min(top + height, part.bottom))
            for key, (left, top) in corners.items()
        }


def tiles_of(scene: Scene, floors: Sequence[Floor], paper: Paper) -> bytes:
    return pdf_of(list(tile_pages(scene, floors, paper)), scene.title)


def tile_pages(scene: Scene, floors: Sequence[Floor], paper: Paper) -> Iterator[str]:
    """Draw each floor's page map and tiles, and then the tokens."""
    tilings = [_tiling(scene, floor, paper) for floor in floors]
    if (pages := sum(math.prod(tiling.counts) for tiling in tilings)) > MOST_TILES:
        advice = "Use larger paper, a smaller board or one floor."
        raise BadInput(f"this would take {pages} pages of {paper.name}, and the limit is {MOST_TILES}. {advice}")
    for floor, tiling in zip(floors, tilings, strict=True):
        picture, title = floor.paint(), ": ".join(filter(None, (floor.name, scene.title)))
        yield _page_map(picture, tiling, title, paper)
        for place in tiling.tiles:
            yield _tile(picture, tiling, place, title)
    yield from token_pages(scene, paper)


def _tiling(scene: Scene, floor: Floor, paper: Paper) -> _Tiling:
    """Lay the pages upright or on their sides, whichever takes fewer."""
    square = scene.square * MM_PER_INCH

    def laid(width: float, height: float) -> _Tiling:
        across, down = ((side - 2 * _RIM) // square * SQUARE for side in (width, height))
        return _Tiling(scene.in_picture(floor.bounds), (width, height), (across, down), square / SQUARE)

    return min(laid(paper.short, paper.long), laid(paper.long, paper.short), key=lambda one: math.prod(one.counts))


def _tile_name(column: int, row: int) -> str:
    """Name a tile, so that nobody takes it for a square of the plan: `1-A`."""
    return f"{row + 1}-{column_name(column)}"


def _blank_round(canvas: Canvas, kept: Box, size: tuple[float, float], bleed: float = 0.0) -> None:
    page = shapely.box(-1, -1, size[0] + 1, size[1] + 1)
    canvas.draw(page.difference(kept.outline.buffer(bleed, join_style="mitre")), Style(PAPER))


def _tile(picture: Picture, tiling: _Tiling, place: tuple[int, int], title: str) -> str:
    tiles, canvas = tiling.tiles, Canvas(*tiling.size, title)
    part = tiles[place]
    trim = Box(_RIM, _RIM, _RIM + part.width * tiling.zoom, _RIM + part.height * tiling.zoom)
    picture.copy_to(canvas, part, (_RIM, _RIM), tiling.zoom, _OMITTED)
    _blank_round(canvas, trim, tiling.size, _BLEED)
    marks = []
    for (x, east), (y, south) in product(((trim.left, -1), (trim.right, 1)), ((trim.top, -1), (trim.bottom, 1))):
        marks += [[(x + east * _BLEED, y), (x + east * _MARK, y)], [(x, y + south * _BLEED), (x, y + south * _MARK)]]
    canvas.draw(shapely.MultiLineString(marks), _LINE, "trim")
    canvas.draw(trim.outline, Style(None, SOFT_INK, 0.1, (1.0, 2.0)), "cut")
    column, row = place
    sides = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
    beside = {side: (column + east, row + south) for side, (east, south) in sides.items()}
    joins = ", ".join(f"{_tile_name(*other)} to the {side}" for side, other in beside.items() if other in tiles)
    canvas.write(_tile_name(*place), (_RIM + 2, _RIM - 2.6), 4.2, bold=True, role="tile")
    words = shorten_end(f"{f'Joins {joins}. ' if joins else ''}{title}", 2.8, tiling.size[0] - 2 * _RIM - 16)
    canvas.write(words, (_RIM + 14, _RIM - 2.6), 2.8, colour=SOFT_INK)
    return canvas.svg()


def _page_map(picture: Picture, tiling: _Tiling, title: str, paper: Paper) -> str:
    size, part, (columns, rows) = (paper.short, paper.long), tiling.part, tiling.counts
    canvas, room = Canvas(*size, title), Box(MARGIN, MARGIN + 56, size[0] - MARGIN, size[1] - MARGIN)
    zoom = min(room.width / part.width, room.height / part.height, tiling.zoom)
    shown = Box(room.left, room.top, room.left + part.width * zoom, room.top + part.height * zoom)
    picture.copy_to(canvas, part, (room.left, room.top), zoom, _OMITTED)
    _blank_round(canvas, shown, size)
    for place, tile in tiling.tiles.items():
        left, top = room.left + (tile.left - part.left) * zoom, room.top + (tile.top - part.top) * zoom
        canvas.draw(shapely.box(left, top, left + tile.width * zoom, top + tile.height * zoom), Style(None, ALARM, 0.5))
        text = min(3.6, tiling.step[0] * zoom / 4)
        canvas.draw(shapely.box(left, top, left + 2.6 * text, top + 1.4 * text), Style(ALARM))
        at = left + 1.3 * text, top + 1.05 * text
        canvas.write(_tile_name(*place), at, text, colour=PAPER, bold=True, anchor="middle", role="tile")
    draw_name(canvas, title, Box(MARGIN, MARGIN, room.right, room.top), None)
    how = (
        f"{counted(columns * rows, 'page')} of {paper.name}, {columns} across and {rows} down, with north at the top. "
        'Print at 100% or "actual size", never "fit to page", and measure this ruler before you print the rest. '
        "Cut each page between its corner marks, lay the pages edge to edge as below, and tape them from behind."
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
