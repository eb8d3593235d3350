"""Making an event's whole pack, on all cores."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor, Future
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ...output.pages.events import as_text, packing_list, summary, unlike_tables
from ...output.pages.layout import paper_called
from ...output.pages.pdf import MergedPdf, pdf_of
from ...output.pages.text_pages import Pages, text_pages
from ...scenarios.event_file import Event
from ..process_pool import Progress, workers
from .boxes import TerrainBox
from .maps import TableMaps, draw_sheet, make_maps
from .plan import EventPlan, sheet_title

SHEETS, PACKING_LIST, SUMMARY = "sheets.pdf", "packing-list.txt", "summary.txt"

_DRAWN_AHEAD = 16  # sheets that may wait in memory for their turn to be printed


@dataclass(frozen=True)
class Pack:
    """The content of each file by its name, and what the organiser should know."""

    files: dict[str, bytes]
    notes: list[str]


def steps_in(event: Event) -> int:
    """Count the steps of progress: one for each map, one for each sheet, and one for the PDF."""
    return len(setup_file_names(event)) + len(event.rounds) * event.typed.tables + 1


def setup_file_names(event: Event) -> list[str]:
    """Name the setup file of each map, table by table."""
    tables = [f"-table-{n:02}" for n in range(1, event.typed.tables + 1)] if event.map_per_table else [""]
    return [f"round-{number}{table}.yaml" for table in tables for number in range(1, len(event.rounds) + 1)]


def make_pack(plan: EventPlan, step: Progress) -> Pack:
    """Make each file of the pack."""
    event, typed = plan.event, plan.event.typed
    tables, pdf = list[TableMaps](), MergedPdf()
    with workers() as pool:
        for table in pool.map(make_maps, plan.tables):
            tables.append(table)
            for _ in table.files:
                step()
        # Typst runs here and not in the workers: each would hold a cache, and its threads do not survive a fork.
        for pages in _drawn_sheets(event, tables, pool):
            pdf.add(pdf_of(pages))
            step()
    figures = [table.figures for table in tables]
    notes = [*plan.notes, *_kit_overdrawn(event, tables), *unlike_tables(figures)]
    lists = {
        PACKING_LIST: packing_list([table.supplies for table in tables], typed.tables),
        SUMMARY: summary(figures),
    }
    for name, listings in lists.items():
        title = f"{typed.name}: {Path(name).stem.replace('-', ' ')}"
        pdf.add(pdf_of(text_pages(title, paper_called(typed.paper), listings)))
    files = {SHEETS: pdf.finish(typed.name)}
    step()
    files |= {name: as_text(typed.name, listings).encode() for name, listings in lists.items()}
    texts = (file.encode() for table in tables for file in table.files)
    return Pack(files | dict(zip(setup_file_names(event), texts, strict=True)), notes)


def _drawn_sheets(event: Event, tables: Sequence[TableMaps], pool: Executor) -> Iterator[Pages]:
    """Draw each sheet, in round and table order."""
    typed, waiting = event.typed, deque[Future[Pages]]()
    for index, table in product(range(len(event.rounds)), range(typed.tables)):
        file, heading = tables[table % len(tables)].files[index], sheet_title(event, index + 1, table + 1)
        waiting.append(pool.submit(draw_sheet, file, heading, typed.paper, typed.briefings))
        if len(waiting) > _DRAWN_AHEAD:
            yield waiting.popleft().result()
    yield from (sheet.result() for sheet in waiting)


def _kit_overdrawn(event: Event, tables: Sequence[TableMaps]) -> list[str]:
    """Remark on a kit file that was perhaps meant as the club's whole stock."""
    sharing = [tables[n % len(tables)] for n in range(event.typed.tables) if n + 1 not in event.boxes]
    if not isinstance(event.kit, Path) or len(sharing) < 2:
        return []
    if sum((table.box for table in sharing), TerrainBox()) <= Counter(event.kits[event.kit].pieces):
        return []
    return [f"Each table draws on all of {event.kit}. If that is all you own, write stock: in place of kit:."]
