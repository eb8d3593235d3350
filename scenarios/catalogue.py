"""The games, scenarios and kits that come with the program."""

from functools import cache
from pathlib import Path

from ..constraints.model.game import Game
from ..constraints.schema import Names
from .formats.document import Document, parse_document

DATA = Path(__file__).parent / "data"
DEFAULT_GAME = "combat-zone"
GENERIC_GAME = "generic"


@cache
def _files(sort: str) -> dict[str, Path]:
    if sort == "games":
        return {path.parent.name: path for path in DATA.glob("*/game.yaml")}
    return {path.stem: path for path in DATA.glob(f"*/{sort}/*.yaml")}


def built_in(sort: str) -> list[str]:
    """List the ids of the built-in `games`, `scenarios` or `kits`."""
    return sorted(_files(sort))


def built_in_document(sort: str, name: str) -> Document:
    path = _files(sort)[name]
    return parse_document(path.read_text(encoding="utf-8"), str(path))


def load_game(game: str | Game) -> Game:
    """Return a scenario's `game`: the built-in one of that id, or a user's own as it is."""
    return _built_in_game(game) if isinstance(game, str) else game


@cache
def _built_in_game(name: str) -> Game:
    document = built_in_document("games", name)
    return document.validated(Game, Names(document.data["units"]))
