"""Each game's files and options. This is the one shared module of the layer that names a game."""

from typing import Any

from pydantic.fields import FieldInfo

from ..constraints.model.game import Game
from .aetherium.options import ServerOptions
from .classic.options import ClassicOptions
from .combat_zone.options import CombatZoneOptions
from .cqb.options import RaidOptions
from .game_files import GameFiles, OpenTableFiles

_OPTION_MODELS = (CombatZoneOptions, RaidOptions, ServerOptions, ClassicOptions)


def files_of(game: Game) -> GameFiles[Any, Any]:
    """Return the reader and writer of a game's files. A game's code is loaded only when it is needed."""
    match game.id:
        case "aetherium":
            from .aetherium.files import ServerFiles

            return ServerFiles()
        case "classic":
            from .classic.files import ClassicFiles

            return ClassicFiles()
        case "cqb":
            from .cqb.files import RaidFiles

            return RaidFiles()
    return OpenTableFiles()


def all_options() -> dict[str, FieldInfo]:
    """Return the options of `generate` that any game has, by name."""
    return {name: field for model in _OPTION_MODELS for name, field in model.model_fields.items()}


def recorded_options() -> list[str]:
    """List the options that a setup file may record."""
    return [name for name in all_options() if name != "source"]
