"""One record a game, which ties together its search, its checker and its reports, and loads each only when used."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace
from importlib import import_module
from typing import Any

from ..constraints.checker import Verdict
from ..constraints.game import Game
from ..constraints.pieces import Piece
from ..constraints.setup import Setup
from ..geometry.shapes import Point


@dataclass(frozen=True)
class Lazy:
    """A function that is imported when it is first called. `module` starts at its layer."""

    module: str
    name: str

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return getattr(import_module(f"...{self.module}", __name__), self.name)(*arguments, **options)


def plainly_moved(setup: Setup, piece_id: str, at: Point, angle: float, floor: int | None = None) -> Setup:
    return replace(setup, pieces=tuple(replace(p, at=at, angle=angle) if p.id == piece_id else p for p in setup.pieces))


@dataclass(frozen=True)
class GameRecord:
    options: Collection[str]  # those of `generate` that have a meaning in this game
    generate: Callable[..., Setup]  # a Scenario, a seed and the options that were given
    check: Callable[..., Verdict]  # a Setup, a tolerance and whether the table is partial
    fix: Callable[..., Setup]  # a Setup, the ids that must stay and a tolerance; what cannot be mended is left
    summary: Callable[..., list[str]]  # a new Setup and its Verdict to lines for the terminal, with no secret
    report: Callable[..., str]  # a Verdict to advice on how the table plays, with no secret
    moved: Callable[..., Setup] = plainly_moved  # for the editor: also settles what follows from the new place
    # A Setup and a viewer to that Setup less all that they may not know, which is no fault to `check`.
    known: Callable[..., Setup] = Lazy("constraints.known", "known_to")
    shelf: Callable[..., list[Piece]] = Lazy("generator.editor.shelf", "kit_shelf")  # a Setup to what can be added
    recheck: Callable[..., Verdict] | None = None  # as `check` but quick enough for a drag, where that is not


OPEN_TABLE = GameRecord(
    options=(
        *("board", "models", "kit", "use_all", "density", "effort", "symmetric", "measures", "choices", "eb"),
        *("source", "keep", "teams", "zones_only", "secrets", "units"),
    ),
    generate=Lazy("generator.search.search", "generate_table"),
    check=Lazy("constraints.checker", "check_setup"),
    fix=Lazy("generator.mending.mend", "mend_table"),
    summary=Lazy("output.summary", "summary_lines"),
    report=Lazy("output.summary", "play_text"),
    recheck=Lazy("generator.editor.open_table", "check_without_moves"),
)


def record_of(game: Game) -> GameRecord:
    return import_module(f".{game.package}.game", __package__).RECORD if game.package else OPEN_TABLE
