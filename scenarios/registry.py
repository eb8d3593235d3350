"""Each game's files and options. This is the one shared module of the layer that names a game."""

from collections.abc import Collection, Mapping
from typing import Any

from pydantic.fields import FieldInfo

from ..constraints.model.game import Game
from ..constraints.schema import Schema
from .games.options import ClassicOptions, CombatZoneOptions, RaidOptions, ServerOptions
from .options import OwnGameOptions, TableOptions
from .setups.build import GameFiles

_OPTION_MODELS = {
    CombatZoneOptions: "Cyberpunk RED: Combat Zone",
    RaidOptions: "Modern CQB",
    ServerOptions: "Aetherium",
    OwnGameOptions: "A game of your own",
    ClassicOptions: "Classic Combat Zone",
}


def files_of(game: Game) -> GameFiles[Any, Any]:
    """Return the reader and writer of a game's files. A game's code is loaded only when it is needed."""
    match game.id:
        case "aetherium":
            from .games.aetherium import ServerFiles

            return ServerFiles()
        case "classic":
            from .games.classic.files import ClassicFiles

            return ClassicFiles()
        case "cqb":
            from .games.cqb.files import RaidFiles

            return RaidFiles()
    return GameFiles()


def all_options() -> dict[str, FieldInfo]:
    """Return the options of `generate` that any game has, by name."""
    return {name: field for model in _OPTION_MODELS for name, field in model.model_fields.items()}


def games_with(option: str) -> str:
    """Name the games that take an option of `generate`, as a heading of its help."""
    takers = [model for model in _OPTION_MODELS if option in model.model_fields]
    if len(takers) == 1:
        return _OPTION_MODELS[takers[0]]
    if len(takers) == len(_OPTION_MODELS):
        return "Any game"
    return "Open tables" if all(issubclass(model, TableOptions) for model in takers) else "Several games"


def recorded_options() -> list[str]:
    """List the options that a setup file may record."""
    return [name for name in all_options() if name != "source"]


def own_kinds_of_file() -> dict[str, tuple[type[Schema], Mapping[str, Collection[str]]]]:
    """Return each kind of file that only one game has: its model, and all the names of some sorts in it."""
    from .games.classic.force_file import ForceSchema
    from .games.cqb.plans import FIXTURES, PlanSchema

    return {"force": (ForceSchema, {}), "site": (PlanSchema, {"piece kind": FIXTURES})}
