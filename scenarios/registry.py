"""Each game's files and options. This is the one shared module of the layer that names a game."""

from typing import Any

from pydantic.fields import FieldInfo

from ..constraints.model.game import Game
from .game_files import GameFiles, OpenTableFiles
from .games.aetherium.options import ServerOptions
from .games.classic.options import ClassicOptions
from .games.combat_zone.options import CombatZoneOptions
from .games.cqb.options import RaidOptions

_OPTION_MODELS = (CombatZoneOptions, RaidOptions, ServerOptions, ClassicOptions)


def files_of(game: Game) -> GameFiles[Any, Any]:
    """Return the reader and writer of a game's files. A game's code is loaded only when it is needed."""
    match game.id:
        case "aetherium":
            from .games.aetherium.files import ServerFiles

            return ServerFiles()
        case "classic":
            from .games.classic.files import ClassicFiles

            return ClassicFiles()
        case "cqb":
            from .games.cqb.files import RaidFiles

            return RaidFiles()
    return OpenTableFiles()


def all_options() -> dict[str, FieldInfo]:
    """Return the options of `generate` that any game has, by name."""
    return {name: field for model in _OPTION_MODELS for name, field in model.model_fields.items()}


def recorded_options() -> list[str]:
    """List the options that a setup file may record."""
    return [name for name in all_options() if name != "source"]
