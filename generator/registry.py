"""Each game's plugin, and its part in the editor. Beside the command line, no other shared module here names a game."""

from typing import TYPE_CHECKING, Any

from ..constraints.model.game import Game
from ..scenarios.games.options import CombatZoneOptions
from ..scenarios.options import OwnGameOptions
from .plugin import GamePlugin, OpenTable

if TYPE_CHECKING:
    from .editor.game_editing import GameEditing


def plugin_for(game: Game) -> GamePlugin[Any, Any, Any, Any]:
    """Return a game's plugin. A game's code is loaded only when it is needed."""
    match game.id:
        case "aetherium":
            from .games.aetherium.plugin import Aetherium

            return Aetherium()
        case "classic":
            from .games.classic.plugin import Classic

            return Classic()
        case "combat-zone":
            return OpenTable(CombatZoneOptions)
        case "cqb":
            from .games.cqb.plugin import ModernCqb

            return ModernCqb()
    return OpenTable(OwnGameOptions)


def editing_for(game: Game) -> "GameEditing[Any]":
    """Return what the editor asks of a game."""
    match game.id:
        case "aetherium":
            from .games.aetherium.editing import ServerEditing

            return ServerEditing()
        case "classic":
            from .games.classic.editing import ClassicEditing

            return ClassicEditing()
        case "cqb":
            from .games.cqb.editing import RaidEditing

            return RaidEditing()
    from .editor.game_editing import TeamEditing

    return TeamEditing(game)
