"""The work on one table of an event, and on one sheet. It runs in another process, and gives plain data."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ...constraints.errors import NoTableFound
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed
from ...output.pages.event_lists import MapFigures, figures_of, supplies_for
from ...output.pages.sheet import sheet_pages
from ...output.pages.text_pages import Pages
from ...scenarios.formats.document import parse_document
from ...scenarios.kit_file import terrain_among
from ...scenarios.setups.read import setup_from
from ...scenarios.setups.write import setup_text
from ..api import check
from .boxes import TerrainBox, lay_out_box
from .fixed_terrain import fixed_maps
from .orders import MapOrder, TableOrder

_MOST_TRIES = 3
_SEEDS_A_TRY = 1000


@dataclass(frozen=True)
class TableMaps:
    """One table's day: each round's setup file and figures, the terrain that it uses, and all that must be packed."""

    files: list[str]
    figures: list[MapFigures]
    box: TerrainBox
    supplies: Counter[str]


def make_maps(order: TableOrder) -> TableMaps:
    """Make one table's map for each round."""
    maps, box = _within_limit(order)
    setups = [replace(setup, title=one.title) for one, (setup, _) in zip(order.rounds, maps, strict=True)]
    figures = [figures_of(setup, check(setup).report(), changed) for setup, changed in maps]
    return TableMaps([setup_text(setup) for setup in setups], figures, box, supplies_for(setups, box))


def _within_limit(order: TableOrder) -> tuple[list[tuple[Setup, int | None]], TerrainBox]:
    """Make the maps, and again with other seeds while one borrows a piece, as a barricade may to close a gap."""
    lacking, number = TerrainBox(), 0
    for tries in range(_MOST_TRIES):
        rounds = [one.reseeded(tries * _SEEDS_A_TRY) for one in order.rounds]
        maps = fixed_maps(rounds) if order.fixed_terrain else _laid_anew(rounds)
        box = TerrainBox()
        for number, (setup, _) in enumerate(maps):  # noqa: B007 - the round that borrows is named below
            box |= terrain_among(setup.pieces)
            if order.limit is not None and (lacking := box - order.limit):
                break
        else:
            return maps, box
    kinds = Counter(piece.kind for piece in lacking.elements())
    more = listed(counted(count, f"more {kind}") for kind, count in kinds.items())
    with order.rounds[number].named_in_errors():
        raise NoTableFound(f"no map was found that keeps to this table's terrain. The last one tried took {more}.")


def _laid_anew(rounds: Sequence[MapOrder]) -> list[tuple[Setup, int | None]]:
    maps, box = [], TerrainBox()
    for order in rounds:
        with order.named_in_errors():
            setup = lay_out_box(order.request(), box)
        maps.append((setup, None))
        box |= terrain_among(setup.pieces)
    return maps


def draw_sheet(file: str, heading: str, paper: str, briefing: bool) -> Pages:
    """Draw one sheet from the text of its setup file."""
    setup = setup_from(parse_document(file, heading, is_json=False))
    return sheet_pages(setup, paper=paper, heading=heading, briefing=briefing)
