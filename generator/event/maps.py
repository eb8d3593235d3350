"""The work on one table of an event, and on one sheet. It runs in another process, and gives plain data."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial

from ...constraints.errors import NoTableFound
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed
from ...output.pages.events import MapFigures, figures_of, supplies_for
from ...output.pages.sheet import sheet_pages
from ...output.pages.text_pages import Pages
from ...scenarios.formats.document import parse_document
from ...scenarios.kit_file import terrain_among
from ...scenarios.setups.file import setup_from, setup_text
from ..api import check
from ..turns.leave_open import leave_to_players
from .boxes import TerrainBox, lay_out_box
from .fixed_terrain import fixed_maps
from .orders import MapOrder, TableOrder

Maps = list[tuple[Setup, int | None]]  # each round's, with how many pieces change for it where terrain is fixed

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


def _within_limit(order: TableOrder) -> tuple[Maps, TerrainBox]:
    """Make the maps, and retry with other seeds if one fails. A barricade may take more than the box holds."""
    for tries in range(_MOST_TRIES - 1):
        with suppress(NoTableFound):
            return _try_maps(order, tries * _SEEDS_A_TRY)
    return _try_maps(order, _MOST_TRIES * _SEEDS_A_TRY)


def _try_maps(order: TableOrder, step: int) -> tuple[Maps, TerrainBox]:
    rounds, box = [one.reseeded(step) for one in order.rounds], TerrainBox()
    maps = _laid_once(rounds) if order.fixed_terrain else _laid_anew(rounds)
    for one, (setup, _) in zip(rounds, maps, strict=True):
        box |= terrain_among(setup.pieces)
        if order.limit is not None and (lacking := Counter(piece.kind for piece in (box - order.limit).elements())):
            more = listed(counted(number, f"more {kind}") for kind, number in lacking.items())
            with one.named_in_errors():
                raise NoTableFound(f"no map was found that keeps to this table's terrain. The last one took {more}.")
    return maps, box


def _laid_once(rounds: Sequence[MapOrder]) -> Maps:
    maps: Maps = []
    for order, (setup, changed) in zip(rounds, fixed_maps(rounds), strict=True):
        if order.players_place:
            # As kept pieces, even those that a player would place stay where the next round expects them.
            terrain = [piece.id for piece in setup.pieces if piece.is_a("terrain")]
            laid = replace(setup, options={**setup.options, "keep": terrain})
            with order.named_in_errors():
                setup = replace(leave_to_players(lambda _, laid=laid: laid, order.seed), options=setup.options)
        maps.append((setup, changed))
    return maps


def _laid_anew(rounds: Sequence[MapOrder]) -> Maps:
    maps, box = Maps(), TerrainBox()
    for order in rounds:
        finished = partial(_finished_table, order, box)
        with order.named_in_errors():
            setup = leave_to_players(finished, order.seed) if order.players_place else finished(order.seed)
        maps.append((setup, None))
        box = box | terrain_among(setup.pieces)
    return maps


def _finished_table(order: MapOrder, box: TerrainBox, seed: int) -> Setup:
    return lay_out_box(replace(order, seed=seed).request(), box)


def draw_sheet(file: str, heading: str, paper: str, briefing: bool) -> Pages:
    """Draw one sheet from the text of its setup file."""
    setup = setup_from(parse_document(file, heading, is_json=False))
    return sheet_pages(setup, paper=paper, heading=heading, briefing=briefing)
