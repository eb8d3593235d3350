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
from ...output.pages.columns import Pages
from ...output.pages.events import as_text, booklet_pages, packing_list, summary, unlike_tables
from ...output.pages.merged_pdf import MergedPdf
from ...output.pages.pdf import pdf_of
from ...scenarios.event_file import Event
from ...scenarios.formats.files import uninterrupted, write_files
from ..process_pool import Progress, workers
from ..request.table_request import new_seed
from .maps import TableMaps, make_maps
from .plan import plan_event, sheet_title
from .stock import TerrainBox

BOOKLET, SHEETS, PACKING_LIST, SUMMARY = FILES = "booklet.pdf", "sheets.pdf", "packing-list.txt", "summary.txt"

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
    """The content of each file by its name, what the organiser should know, and the seed that makes it again."""

    files: dict[str, bytes]
    notes: list[str]
    seed: int


def steps_in(event: Event) -> int:
    """Count the steps of progress: one for each map, one for each sheet, and one for the booklet."""
    return len(setup_file_names(event)) + len(event.rounds) * event.typed.tables + 1


def setup_file_names(event: Event) -> list[str]:
    """Name the setup file of each map, table by table."""
    tables = [f"-table-{n:02}" for n in range(1, event.typed.tables + 1)] if event.map_per_table else [""]
    return [f"round-{number}{table}.yaml" for table in tables for number in range(1, len(event.rounds) + 1)]


def make_pack(event: Event, step: Progress) -> Pack:
    """Make each file of an event's pack, and write none. `step` is called `steps_in(event)` times."""
    typed = event.typed
    seed = new_seed() if typed.seed is None else typed.seed
    plan, made, sheets = plan_event(event, seed), list[TableMaps](), MergedPdf()
    with workers() as pool:
        for table in pool.map(make_maps, plan.tables):
            made.append(table)
            for _ in table.maps:
                step()
        tables = made if event.map_per_table else made * typed.tables
        # Typst runs here and not in the workers: each would hold a cache, and its threads do not survive a fork.
        for pages in _drawn_sheets(event, tables, pool):
            sheets.add(pdf_of(pages))
            step()
    by_round = zip(*(table.maps for table in made), strict=True)
    rounds = [[one.read() for one in {one.makeup: one for one in maps}.values()] for maps in by_round]
    figures = [[one.figures for one in table.maps] for table in made]
    files = {
        BOOKLET: pdf_of(booklet_pages(typed, rounds), typed.name),
        SHEETS: sheets.finish(typed.name),
        PACKING_LIST: as_text(typed.name, packing_list([table.supplies for table in tables])).encode(),
        SUMMARY: as_text(typed.name, summary(figures)).encode(),
        **dict(zip(setup_file_names(event), (one.file.encode() for t in made for one in t.maps), strict=True)),
    }
    step()
    return Pack(files, [*plan.notes, *_kit_overdrawn(event, tables), *unlike_tables(figures)], seed)


def _drawn_sheets(event: Event, tables: Sequence[TableMaps], pool: Executor) -> Iterator[Pages]:
    """Draw each sheet, in round and table order."""
    waiting = deque[Future[Pages]]()
    for index, (number, table) in product(range(len(event.rounds)), enumerate(tables, 1)):
        heading = sheet_title(event, index + 1, number)
        waiting.append(pool.submit(table.maps[index].draw_sheet, heading, event.typed.paper))
        if len(waiting) > _DRAWN_AHEAD:
            yield waiting.popleft().result()
    yield from (sheet.result() for sheet in waiting)


def _kit_overdrawn(event: Event, tables: Sequence[TableMaps]) -> list[str]:
    """Remark on a kit file that was perhaps meant as the club's whole stock."""
    boxes = [table.box for number, table in enumerate(tables, 1) if number not in event.boxes]
    if not isinstance(event.kit, Path) or len(boxes) < 2:
        return []
    if sum(boxes, TerrainBox()) <= Counter(event.kits[event.kit].pieces):
        return []
    return [f"Each table draws on all of {event.kit}. If that is all you own, write stock: in place of kit:."]
