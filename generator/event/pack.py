"""Making an event's whole pack on all cores. Its folder is tried first, and written only when all is made."""

import os
import tempfile
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import product
from pathlib import Path

from ...constraints.errors import BadInput
from ...output.pages.columns import Pages, text_pages
from ...output.pages.events import as_text, packing_list, summary, unlike_tables
from ...output.pages.layout import paper_called
from ...output.pages.pdf import MergedPdf, pdf_of
from ...scenarios.event_file import Event
from ...scenarios.formats.files import uninterrupted, write_files
from ..process_pool import Progress, workers
from .maps import TableMaps, draw_sheet, make_maps
from .plan import EventPlan, sheet_title
from .stock import TerrainBox

SHEETS, PACKING_LIST, SUMMARY = "sheets.pdf", "packing-list.txt", "summary.txt"

_DRAWN_AHEAD = 16  # sheets that may wait in memory for their turn to be printed


def require_folder(folder: Path, names: Collection[str], inputs: Iterable[Path]) -> None:
    """Refuse a folder that cannot take files of these names, or in which one of them is among the `inputs`."""
    with _refusing(folder):
        if folder.is_dir():
            tempfile.TemporaryFile(dir=folder).close()
        elif folder.exists():
            raise BadInput(f"{folder}  is a file. Give -o the name of a folder.")
        elif not folder.resolve().parent.is_dir():
            raise BadInput(f"{folder}  cannot be made: there is no folder {folder.parent}. Make that folder first.")
        else:
            with uninterrupted():
                folder.resolve().mkdir()
                folder.resolve().rmdir()
        for path in (folder / name for name in names):
            if path.exists() and not (path.is_file() and os.access(path, os.W_OK)):
                raise BadInput(f"{path}  is a folder, or read-only. Move it away, or give -o another folder.")
        targets = {(folder / name).resolve() for name in names}
    for source in inputs:
        if source.resolve() in targets:
            raise BadInput(f"{source}  would be overwritten by the pack. Give -o another folder.")


def write_pack(files: Mapping[str, bytes], folder: Path) -> None:
    """Write the pack. A new folder appears whole; in an old one, only the pack's files are replaced, together."""
    if folder.exists():
        write_files({folder / name: content for name, content in files.items()})
        return
    with _refusing(folder), tempfile.TemporaryDirectory(prefix=".battlespace-", dir=folder.resolve().parent) as scratch:
        (draft := Path(scratch, "pack")).mkdir()
        try:
            write_files({draft / name: content for name, content in files.items()})
        except BadInput as error:
            raise BadInput(error.reason.replace(str(draft), str(folder))) from None
        draft.rename(folder.resolve())


@contextmanager
def _refusing(folder: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, RuntimeError) as error:  # a ring of links is a RuntimeError
        cause = error.strerror if isinstance(error, OSError) else "its links lead in a ring"
        raise BadInput(f"{folder}  cannot be written: {cause}. Give -o another folder.") from None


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
