"""Making an event's whole pack, on all cores."""

from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from itertools import product
from pathlib import Path
from typing import Any

from ...geometry.zones import Board
from ...output.pages.event_lists import as_text, packing_list, summary
from ...output.pages.layout import paper_called
from ...output.pages.pdf import pdf_of
from ...output.pages.pdf_merge import merge_pdfs
from ...output.pages.text_pages import Pages, text_pages
from ...scenarios.event_file import Event
from ...scenarios.registry import all_options
from ...scenarios.scenario_file import find_scenario
from ..process_pool import Progress, workers
from .maps import Order, TableMaps, draw_sheet, make_maps
from .rounds import event_seed, roll_rounds

SHEETS, PACKING_LIST, SUMMARY = "sheets.pdf", "packing-list.txt", "summary.txt"

_DRAWN_AHEAD = 16  # sheets that may wait in memory for their turn to be printed


def steps_in(event: Event) -> int:
    """Count the steps of progress: one for each map, one for each sheet, and one for the PDF."""
    return len(setup_file_names(event)) + len(event.rounds) * event.typed.tables + 1


def setup_file_names(event: Event) -> list[str]:
    """Name the setup file of each map, table by table."""
    tables = [f"-table-{n:02}" for n in range(1, event.typed.tables + 1)] if event.typed.maps == "per-table" else [""]
    return [f"round-{number}{table}.yaml" for table in tables for number in range(1, len(event.rounds) + 1)]


def make_pack(event: Event, seed: int, step: Progress) -> dict[str, bytes]:
    """Make each file of the pack."""
    typed, tables, parts = event.typed, list[TableMaps](), deque[bytes]()
    with workers() as pool:
        for table in pool.map(make_maps, _orders(event, seed)):
            tables.append(table)
            for _ in table.files:
                step()
        # Typst runs here and not in the workers: each would hold a cache, and its threads do not survive a fork.
        for pages in _drawn_sheets(event, tables, pool):
            parts.append(pdf_of(pages))
            step()
    lists = {
        PACKING_LIST: packing_list([table.supplies for table in tables], typed.tables),
        SUMMARY: summary([table.figures for table in tables]),
    }
    for name, listings in lists.items():
        title = f"{typed.name}: {Path(name).stem.replace('-', ' ')}"
        parts.append(pdf_of(text_pages(title, paper_called(typed.paper), listings)))
    files = {SHEETS: merge_pdfs((parts.popleft() for _ in range(len(parts))), typed.name)}
    step()
    files |= {name: as_text(typed.name, listings).encode() for name, listings in lists.items()}
    texts = (file.encode() for table in tables for file in table.files)
    return files | dict(zip(setup_file_names(event), texts, strict=True))


def _drawn_sheets(event: Event, tables: Sequence[TableMaps], pool: Executor) -> Iterator[Pages]:
    """Draw each sheet, in round and table order."""
    typed, waiting = event.typed, deque[Future[Pages]]()
    for index, table in product(range(len(event.rounds)), range(typed.tables)):
        file, heading = tables[table % len(tables)].files[index], sheet_title(event, index + 1, table + 1)
        waiting.append(pool.submit(draw_sheet, file, heading, typed.paper, typed.briefings))
        if len(waiting) > _DRAWN_AHEAD:
            yield waiting.popleft().result()
    yield from (sheet.result() for sheet in waiting)


def sheet_title(event: Event, round_number: int, table: int | None) -> str:
    return f"{event.typed.name} · Round {round_number}{f' · Table {table}' if table else ''}"


def _orders(event: Event, seed: int) -> list[list[Order]]:
    """List each table's orders. A map hangs only on the seed, its round and its own table's earlier rounds."""
    typed, scenarios = event.typed, roll_rounds(event, seed)
    options, own_maps = _options(event, scenarios), typed.maps == "per-table"
    return [
        [
            Order(
                sheet_title(event, number, table if own_maps else None),
                scenario,
                {**options, "seed": event_seed(seed, number, table)},
            )
            for number, scenario in enumerate(scenarios, 1)
        ]
        for table in range(1, (typed.tables if own_maps else 1) + 1)
    ]


def _options(event: Event, names: list[str | Path]) -> dict[str, Any]:
    """Return the options of every round: one kit, and secrets blank, since both players read the same sheet."""
    typed, game, scenarios = event.typed, event.game, [find_scenario(name) for name in names]
    largest = max((typed.board or scenario.board or game.board for scenario in scenarios), key=lambda b: b[0] * b[1])
    kit = event.kit or game.kit_for(Board(*largest), next((s.kit for s in scenarios if s.kit), None))
    given = {name: value for name, value in typed if name in all_options() and value is not None}
    return {**given, "kit": kit, "secrets": "blank"}
