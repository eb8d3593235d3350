"""What a game with files of its own adds to the shared readers and writers."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from importlib import import_module
from typing import Any

from ..constraints.game import Game
from ..constraints.scenario import Scenario
from ..constraints.schema import Schema
from .documents import Problem


@dataclass(frozen=True)
class GameFiles:
    """The functions take and give the game's own kinds of `Scenario` and `Setup`."""

    scenario: type[Scenario]
    scenario_problems: Callable[[Any, Game], Iterable[Problem]]  # of a user's own scenario, beyond its schema
    setup: type[Schema]  # the setup file as it is typed, for its JSON Schema
    read: Callable[..., Any]  # a Document and its Scenario to a Setup
    data: Callable[[Any], dict[str, Any]]  # a Setup to what its file holds
    heading: Callable[[Any], list[str]]  # a Setup to the comment at the top of its file, after the first line


def own_files(game: Game) -> GameFiles | None:
    return import_module(f".{game.package}.files", __package__).FILES if game.package else None
