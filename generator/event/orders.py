"""What a worker is asked to make. It is plain data, since the work is done in another process."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...constraints.errors import BattlespaceError
from ..api import table_request
from ..request.table_request import Request
from .boxes import TerrainBox


@dataclass(frozen=True)
class MapOrder:
    """One map to make. `options` are those of `generate`."""

    title: str
    scenario: str | Path
    seed: int
    options: dict[str, Any]

    @property
    def players_place(self) -> bool:
        return bool(self.options.get("players_place"))

    def request(self, **more: Any) -> Request:
        return table_request(self.scenario, seed=self.seed, **self.options, **more)

    def reseeded(self, step: int) -> "MapOrder":
        return replace(self, seed=self.seed + step)

    @contextmanager
    def named_in_errors(self) -> Iterator[None]:
        try:
            yield
        except BattlespaceError as error:
            error.where = self.title
            raise


@dataclass(frozen=True)
class TableOrder:
    """One table's rounds. With a `limit`, they may use no terrain but that."""

    rounds: list[MapOrder]
    fixed_terrain: bool
    limit: TerrainBox | None
