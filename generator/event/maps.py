"""The work on one map of an event. It runs in another process, so it takes and gives plain data."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ...constraints.errors import BattlespaceError, NoTableFound
from ...output.sheet import sheet_pages
from ...scenarios.documents import Document
from ...scenarios.setup_file import setup_from
from ...scenarios.setup_writing import setup_data
from ..api import check
from ..request import make_request
from ..search.search import generate_setup
from .boxes import Box, box_of, from_box


@dataclass(frozen=True)
class Order:
    """`options` are those of `generate`, and `box` is what earlier rounds have put at this table."""

    title: str
    scenario: str | Path
    options: dict[str, Any]
    box: Box


@dataclass(frozen=True)
class Made:
    setup: dict[str, Any]
    report: dict[str, Any]
    box: Box


def make_map(order: Order) -> Made:
    try:
        request = make_request(order.scenario, **order.options)
        search, boxed = generate_setup, from_box(request, order.box)
        try:
            setup = search(boxed)
        except NoTableFound:
            if not boxed.use_all:
                raise
            options = {key: value for key, value in boxed.options.items() if key != "use_all"}
            setup = search(replace(boxed, use_all=False, options=options))
    except BattlespaceError as error:
        raise type(error)(f"{order.title}: {error}") from None
    setup = replace(setup, title=order.title)
    return Made(setup_data(setup), check(setup).report(), order.box | box_of(setup.pieces))


def draw_sheet(setup: dict[str, Any], heading: str, paper: str, briefing: bool) -> list[str]:
    table = setup_from(Document(heading, setup))
    return sheet_pages(table, paper=paper, heading=heading, briefing=briefing)
