"""An Excel or OpenDocument workbook as the text that its sheet would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from pathlib import Path

from ...constraints.errors import BadInput
from ...constraints.limits import LARGEST_FILE
from ...constraints.words import listed, printable
from .notes import note

_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_LARGEST_UNPACKED = 20_000_000  # bytes
_MOST_CELLS = 2_000_000  # from A1 to the last row and column that are filled, all of which the library holds in memory
_MOST_SHEETS = 20  # that are looked at
LINE_BREAK = "\v"  # within a cell, so that a row's number is that of its line


def is_workbook(path: Path) -> bool:
    return path.suffix.lower() in _SUFFIXES


def workbook_text(raw: bytes, name: str) -> str:
    """Return the first visible sheet that has headings, as TSV. A formula gives the value that was last saved."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_small(raw, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(raw))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        filled = [title for title in visible[:_MOST_SHEETS] if book.get_sheet_by_name(title).height]
        filled.sort(key=lambda title: not _has_headings(book.get_sheet_by_name(title).to_python(nrows=100)))
        rows = book.get_sheet_by_name(filled[0]).to_python(skip_empty_area=False) if filled else []
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError):
        advice = "It may be damaged, or have a password. Save it again with none, or as CSV"
        raise BadInput(f"{name}  cannot be read as a workbook. {advice}.") from None
    if len(filled) > 1:
        first, *others = (f'"{printable(title)}"' for title in filled[:10])
        note(name, f"only the sheet {first} is read, and not {listed(others, 'or')}.")
    stream = io.StringIO()
    writer = csv.writer(stream, delimiter="\t")
    for row in rows:
        cells = list(map(_cell_text, row))
        writer.writerow(cells if any(cells) else [])
        if stream.tell() > LARGEST_FILE:
            raise BadInput(f"{name}  holds more text than the limit of {LARGEST_FILE / 1e6:g} MB.")
    return stream.getvalue()


def _has_headings(rows: Sequence[Sequence[object]]) -> bool:
    """Whether a sheet is a list of pieces or models, and so no cover sheet."""
    return any(str(cell).strip().lower() in ("kind", "type", "rank", "eb") for row in rows for cell in row)


def _cell_text(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return f"{value:.12g}" if isinstance(value, float) else re.sub(r"\r\n?|\n", LINE_BREAK, str(value))


def _require_small(raw: bytes, name: str) -> None:
    """Refuse a workbook that would fill the memory, as one stray cell in a far corner does."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > _LARGEST_UNPACKED:
            raise BadInput(f"{name}  unpacks to more than the limit of {_LARGEST_UNPACKED / 1e6:g} MB.")
        for part in (part for part in archive.namelist() if part.endswith(".xml")):
            if any(rows * columns > _MOST_CELLS for rows, columns in _spans(archive.read(part))):
                advice = "Delete the rows and columns beyond your list, where a stray cell may be"
                raise BadInput(f"{name}  has a sheet that spans over the limit of {_MOST_CELLS:,} cells. {advice}.")


def _spans(xml: bytes) -> Iterator[tuple[int, int]]:
    """Count the rows and columns up to the last filled ones, for each sheet in one part of a workbook."""
    if cells := re.findall(rb'<(?:\w+:)?c [^<>]*?\br="([A-Z]{1,3})(\d{1,9})"[^<>/]*>', xml):
        letters = max((column for column, _ in cells), key=lambda column: (len(column), column))
        columns = sum((letter - ord("@")) * 26**place for place, letter in enumerate(reversed(letters)))
        yield max(int(row) for _, row in cells), columns
    for table in xml.split(b"</table:table>")[:-1]:
        rows = _up_to_last_value(table).split(b"<table:table-row")
        widths = (_repeats(_up_to_last_value(row), b"columns") + row.count(b"<table:table-cell") for row in rows)
        yield len(rows) + _repeats(_up_to_last_value(table), b"rows"), max(widths)


def _up_to_last_value(xml: bytes) -> bytes:
    return xml[: xml.rfind(b"office:value-type") + len(b"office:value-type")]


def _repeats(xml: bytes, what: bytes) -> int:
    return sum(map(int, re.findall(rb'number-%b-repeated="(\d{1,12})"' % what, xml)))
