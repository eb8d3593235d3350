"""One record a game, which ties together its search, its checker and its drawing, and loads each only when used."""

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any


@dataclass(frozen=True)
class _Lazy:
    """A function that is imported when it is first called."""

    module: str
    name: str

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        return getattr(import_module(f"...{self.module}", __name__), self.name)(*arguments, **options)


@dataclass(frozen=True)
class GameRecord:
    generate: Callable[..., Any]  # a Request to a Setup
    check: Callable[..., Any]  # a Setup and a tolerance to a Verdict
    pages: Callable[..., list[str]]  # a Setup, a view and the paper to the pages of its sheet, as SVG


GAMES = {
    "combat-zone": GameRecord(
        generate=_Lazy("generator.search.search", "generate_setup"),
        check=_Lazy("constraints.checker", "check_setup"),
        pages=_Lazy("output.sheet", "sheet_pages"),
    ),
}
