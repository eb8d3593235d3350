"""Each game's drawing. This is the one shared module of the layer that names a game."""

from typing import Any

from ..constraints.model.game import Game
from .game_drawing import GameDrawing


def drawing_of(game: Game) -> GameDrawing[Any]:
    """Return what draws a game's sheets. A game's code is loaded only when it is needed."""
    match game.id:
        case "aetherium":
            from .games.aetherium.sheet import ServerDrawing

            return ServerDrawing()
        case "classic":
            from .games.classic.sheet import ClassicDrawing

            return ClassicDrawing()
        case "cqb":
            from .games.cqb.sheet import RaidDrawing

            return RaidDrawing()
    return GameDrawing()
