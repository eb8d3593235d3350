"""The work on one table of an event. It runs in another process, so it takes and gives plain data."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...constraints.errors import BattlespaceError
from ...constraints.model.setup import Setup
from ...output.pages.event_lists import MapFigures, figures_of, supplies_for
from ...output.pages.sheet import sheet_pages
from ...output.pages.text_pages import Pages
from ...scenarios.formats.document import parse_document
from ...scenarios.kit_file import terrain_among
from ...scenarios.setups.read import setup_from
from ...scenarios.setups.write import setup_text
from ..api import check, table_request
from .boxes import TerrainBox, lay_out_box


@dataclass(frozen=True)
class Order:
    """One map to make. `options` are those of `generate`."""

    title: str
    scenario: str | Path
    options: dict[str, Any]


@dataclass(frozen=True)
class TableMaps:
    """One table's day: each round's setup file and figures, and all that must be packed for it."""

    files: list[str]
    figures: list[MapFigures]
    supplies: Counter[str]


def make_maps(orders: list[Order]) -> TableMaps:
    """Make one table's map for each round."""
    setups, box = list[Setup](), TerrainBox()
    for order in orders:
        with _naming(order):
            setup = lay_out_box(table_request(order.scenario, **order.options), box)
        setups.append(replace(setup, title=order.title))
        box |= terrain_among(setup.pieces)
    figures = [figures_of(setup, check(setup).report()) for setup in setups]
    return TableMaps([setup_text(setup) for setup in setups], figures, supplies_for(setups, box))


@contextmanager
def _naming(order: Order) -> Iterator[None]:
    try:
        yield
    except BattlespaceError as error:
        error.where = order.title
        raise


def draw_sheet(file: str, heading: str, paper: str, briefing: bool) -> Pages:
    """Draw one sheet from the text of its setup file."""
    setup = setup_from(parse_document(file, heading, is_json=False))
    return sheet_pages(setup, paper=paper, heading=heading, briefing=briefing)
