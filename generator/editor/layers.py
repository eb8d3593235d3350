"""The pictures that the page offers beside the plain map."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from ...constraints.model.setup import Setup
from ...constraints.words import listed
from ...output.drawing.canvas import Canvas
from ...output.isometric import draw_picture
from ...output.map.table import SHADING_KEY, draw_sight
from ...output.map.zones import marked_ground
from .player_view import WINDOW, PlayerView


@dataclass(frozen=True)
class Layer:
    """`draw` returns a line that explains the picture. One that is `over_the_map` leaves the pieces to be dragged."""

    name: str
    draw: Callable[[Canvas, PlayerView], str]
    over_the_map: bool = False


def _draw_built(canvas: Canvas, seen: PlayerView, from_behind: bool) -> str:
    table = seen.verdict.table
    hidden = draw_picture(canvas, table, marked_ground(table).zones, WINDOW, from_behind)
    return f"Pieces are moved on the map.{f' Not named from this side: {listed(hidden)}.' if hidden else ''}"


def _draw_sight(canvas: Canvas, seen: PlayerView) -> str:
    draw_sight(canvas, seen.verdict.metrics, seen.board.frames[0])
    return SHADING_KEY


_LAYERS = {
    "sight": Layer("Sight", _draw_sight, over_the_map=True),
    "south-west": Layer("3D from SW", partial(_draw_built, from_behind=False)),
    "north-east": Layer("3D from NE", partial(_draw_built, from_behind=True)),
}


def layers_for(setup: Setup) -> dict[str, Layer]:
    return _LAYERS if setup.game.has_heights else {}
