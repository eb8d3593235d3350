"""The work on one map of an event. It runs in another process, so it takes and gives plain data."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...constraints.errors import BattlespaceError, NoTableFound
from ...output.pages.sheet import sheet_pages
from ...output.pages.text_pages import Pages
from ...scenarios.formats.document import Document
from ...scenarios.kit_file import terrain_among
from ...scenarios.setups.read import setup_from
from ...scenarios.setups.write import setup_data
from ..api import check, table_request
from ..search.search import generate_setup
from .boxes import TerrainBox, from_box


@dataclass(frozen=True)
class Order:
    """One map to make. `options` are those of `generate`, and `box` is what earlier rounds put at this table."""

    title: str
    scenario: str | Path
    options: dict[str, Any]
    box: TerrainBox


@dataclass(frozen=True)
class Made:
    setup: dict[str, Any]
    report: dict[str, Any]
    box: TerrainBox


def make_map(order: Order) -> Made:
    try:
        request = table_request(order.scenario, **order.options)
        boxed = from_box(request, order.box)
        try:
            setup = generate_setup(boxed)
        except NoTableFound:
            if not boxed.given.use_all:
                raise
            given = boxed.given.changed({"use_all": None})
            setup = generate_setup(replace(boxed, given=given, options=boxed.recorded(use_all=None)))
    except BattlespaceError as error:
        error.where = order.title
        raise
    setup = replace(setup, title=order.title)
    return Made(setup_data(setup), check(setup).report(), order.box | terrain_among(setup.pieces))


def draw_sheet(setup: dict[str, Any], heading: str, paper: str, briefing: bool) -> Pages:
    table = setup_from(Document(heading, setup))
    return sheet_pages(table, paper=paper, heading=heading, briefing=briefing)
