"""Small pictures for the page's cards: of a table, of a scenario, and of a piece of terrain."""

from dataclasses import replace

from typing_extensions import TypedDict

from ...constraints.errors import BadInput
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.views import PUBLIC
from ...geometry.lengths import in_unit
from ...geometry.zones import Board
from ...output.drawing.canvas import Canvas
from ...output.map.pieces import draw_terrain, drawn_pieces
from ...output.pages.layout import Box, frame_in
from ...scenarios.catalogue import load_game
from ...scenarios.kit_file import NO_KIT
from ..api import generate
from ..registry import plugin_for
from .game_editing import Row, size_text
from .owned import piece_in
from .player_view import PlayerView

_LEAST_SPAN = 3.5  # inches in a picture of terrain, so that a crate looks smaller than a house


class Picture(TypedDict):
    """A drawing, and the left, top, right and bottom of the part to show."""

    svg: str
    bounds: list[float]


class TerrainPicture(TypedDict):
    """A piece's picture and look, with its size and height whether they were typed or assumed."""

    picture: Picture
    look: str
    size: str
    height: str


def draw_table(setup: Setup) -> Picture:
    """Draw a table's public map: its board, or its first floor."""
    svg, board = PlayerView(setup, PUBLIC).drawing
    return {"svg": svg, "bounds": list(board.frames[0].box.outline.bounds)}


def draw_scenario(scenario: Scenario) -> Picture:
    """Draw a scenario's zones, tokens and models, with only the terrain that it demands. That needs no search."""
    bare = {"kit": NO_KIT} if "kit" in plugin_for(load_game(scenario.game)).options.model_fields else {}
    return draw_table(generate(scenario, seed=1, effort=0, **bare))


def draw_row(row: Row, scenario: Scenario) -> TerrainPicture | str:
    """Draw a row of the user's terrain as a mat has it, or say what is wrong with the row."""
    game = load_game(scenario.game)
    try:
        piece = game.with_look(piece_in(row | {"count": "1"}, game))
    except BadInput as error:
        return error.reason
    span = max(1.3 * piece.form.extent.max(), _LEAST_SPAN)
    east, north = (span / 2 - piece.form.middle).tolist()
    setup = Setup(game, scenario, Board(span, span), (replace(piece, id="shown", at=(east, north)),))
    frame, canvas = frame_in(Box(0, 0, 60, 60), setup.board), Canvas(60, 60, piece.kind, clear=True)
    draw_terrain(canvas, drawn_pieces(setup.table(), frame, rich=True))
    return {
        "picture": {"svg": canvas.svg(), "bounds": list(frame.box.outline.bounds)},
        "look": game.look_of(piece),
        "size": size_text(piece.form, game.units, "x"),
        "height": f"{in_unit(piece.height, game.units, 2):g}",
    }
