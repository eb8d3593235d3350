"""The games, scenarios and kits that come with the program."""

from functools import cache
from pathlib import Path

from ..constraints.model.game import Game
from ..constraints.schema import Names
from .documents import Document, read_document

_DATA = Path(__file__).parent / "data"
DEFAULT_GAME = "combat-zone"


def built_in(folder: str) -> list[str]:
    """The ids of the `games`, `scenarios` or `kits`."""
    return sorted(path.stem for path in (_DATA / folder).glob("*.yaml"))


def built_in_document(folder: str, name: str) -> Document:
    return read_document(_DATA / folder / f"{name}.yaml")


@cache
def load_game(name: str) -> Game:
    document = built_in_document("games", name)
    return document.validated(Game, Names(document.data["units"]))
