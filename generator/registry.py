"""Each game's plugin. Beside the command line, this is the one shared module of the layer that names a game."""

from typing import Any

from ..constraints.model.game import Game
from ..scenarios.options import TableOptions
from .open_table import OpenTable
from .plugin import GamePlugin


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
            from .games.combat_zone.plugin import CombatZone

            return CombatZone()
        case "cqb":
            from .games.cqb.plugin import ModernCqb

            return ModernCqb()
    return OpenTable(TableOptions)
