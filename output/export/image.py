"""A floor's picture as a PNG, with no margin."""

import shapely

from ...constraints.errors import BadInput
from ..drawing.canvas import Canvas
from ..drawing.palette import INK, Style
from ..pages.layout import Box
from ..pages.pdf import pictures_of
from .picture import SQUARE
from .scene import Floor, Scene

PIXELS_A_SQUARE = 100
MOST_SQUARES = 10_000
_MM_A_SQUARE = 12.7  # which is 100 of the 200 dots an inch at which pages are drawn
_OFF_THE_BOARD = ("ruler", "floor")  # the roles of what a sheet writes round a map


def image_of(scene: Scene, floor: Floor) -> bytes:
    """Draw a floor on whole squares. Where the board ends within a square, the rest of it is dark."""
    across, down = scene.squares
    if across * down > MOST_SQUARES:
        size = f"{across} by {down} squares"
        raise BadInput(f"a picture of {size} is too large: the limit is {MOST_SQUARES:,} squares. Use a smaller board.")
    canvas, zoom = Canvas(across * _MM_A_SQUARE, down * _MM_A_SQUARE, scene.title), _MM_A_SQUARE / SQUARE
    floor.paint().copy_to(canvas, Box(0, 0, across * SQUARE, down * SQUARE), (0, 0), zoom, _OFF_THE_BOARD)
    board = scene.in_picture(scene.bounds)
    whole = shapely.box(0, 0, across * _MM_A_SQUARE, down * _MM_A_SQUARE)
    canvas.draw(whole.difference(shapely.box(0, 0, board.right * zoom + 0.05, board.bottom * zoom + 0.05)), Style(INK))
    return pictures_of(canvas.svg(), ".png")[0]
