"""An Excel or OpenDocument workbook as the text that its sheet would be saved as."""

import csv
import io
import re
import zipfile
import zlib
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from ...constraints.errors import BadInput
from ...constraints.limits import LARGEST_FILE
from ...constraints.words import listed, printable
from .encoding import note

_SUFFIXES = (".xlsx", ".xlsm", ".ods")
_LARGEST_UNPACKED = 20_000_000  # bytes
_MOST_CELLS = 2_000_000  # from A1 to the last row and column that are filled, all of which the library holds in memory
_MOST_SHEETS = 20  # that are looked at
LINE_BREAK = "\v"  # within a cell, so that a row's number is that of its line
UNSAVED = "#UNSAVED!"  # stands for a formula that was saved with no value
# The library reads these cells as empty: such a formula in Excel's form and in OpenDocument's, and the latter's errors.
_BLANKED = {
    rb'<c (r="\w+")(?: s="\d+"| t="n")*><f\b[^<>]*(?:/>|>[^<]*</f>)(?:<v ?/>|<v></v>)?</c>': (
        rb'<c \1 t="str"><v>%b</v></c>' % UNSAVED.encode()
    ),
    rb"<table:table-cell(?![^<>]*value-type)(?=[^<>]* table:formula=)": (
        rb'\g<0> office:value-type="string" office:string-value="%b"' % UNSAVED.encode()
    ),
    rb' office:string-value=""(?= calcext:value-type="error")': b"",
}
_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"

Range = tuple[tuple[int, int], tuple[int, int]]  # the row and column of its first cell, and of its last


def is_workbook(path: Path) -> bool:
    """Whether a file's name is that of an Excel or OpenDocument workbook."""
    return path.suffix.lower() in _SUFFIXES


def workbook_text(raw: bytes, name: str) -> str:
    """Return the first visible sheet that has headings, as TSV. A formula gives the value that was last saved."""
    from python_calamine import CalamineError, CalamineWorkbook, SheetVisibleEnum

    try:
        _require_small(raw, name)
        book = CalamineWorkbook.from_filelike(io.BytesIO(_with_faults_shown(raw)))
        visible = [sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible]
        sheet_of = partial(book.get_sheet_by_name, load_merged_cells=False)
        filled = [title for title in visible[:_MOST_SHEETS] if sheet_of(title).height]
        filled.sort(key=lambda title: not _has_headings(sheet_of(title).to_python(nrows=100)))
        rows: list[list[Any]] = []
        if filled:
            sheet = sheet_of(filled[0], load_merged_cells=(merged := _merged_in_ods(raw, filled[0])) is None)
            rows = sheet.to_python(skip_empty_area=False, preserve_errors=True)
            _fill_merged(rows, (sheet.merged_cell_ranges or []) if merged is None else merged)
    except (CalamineError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError, OSError, SyntaxError):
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


def _with_faults_shown(raw: bytes) -> bytes:
    """Return the workbook with text in the faulty cells that would be read as empty."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive, zipfile.ZipFile(shown := io.BytesIO(), "w") as copy:
        for part in dict.fromkeys(archive.namelist()):
            content = archive.read(part)
            for pattern, text in _BLANKED.items():
                content = re.sub(pattern, text, content)
            copy.writestr(part, content)
    return shown.getvalue()


def _merged_in_ods(raw: bytes, title: str) -> list[Range] | None:
    """List a sheet's merged cells, which the library does only for Excel's workbooks. None for one of those."""
    if not (content := zipfile.Path(io.BytesIO(raw), "content.xml")).exists():
        return None

    def number(element: ElementTree.Element, what: str) -> int:
        return int(element.get(f"{_TABLE}number-{what}", 1))

    tables, ranges, top = ElementTree.fromstring(content.read_bytes()).iter(f"{_TABLE}table"), [], 0
    for row in (row for one in tables if one.get(f"{_TABLE}name") == title for row in one.iter(f"{_TABLE}table-row")):
        left = 0
        for cell in row:
            last = top + number(cell, "rows-spanned") - 1, left + number(cell, "columns-spanned") - 1
            ranges += [((top, left), last)] if last != (top, left) else []
            left += number(cell, "columns-repeated")
        top += number(row, "rows-repeated")
    return ranges


def _fill_merged(rows: list[list[Any]], ranges: Sequence[Range]) -> None:
    """Fill each merged range under the headings. One that starts its row, as `Total` does, only fills downwards."""
    headings = max(range(min(len(rows), 100)), key=lambda row: len(rows[row]) - rows[row].count(""))
    budget = iter(range(_MOST_CELLS))  # ranges of a damaged file may overlap
    for (top, left), (bottom, right) in ranges:
        if headings < top < len(rows) and left < len(rows[top]):
            across = range(left, len(rows[top]))[: right - left + 1 if any(rows[top][:left]) else 1]
            for (row, column), _ in zip(product(range(len(rows))[top : bottom + 1], across), budget, strict=False):
                rows[row][column] = rows[top][left] if rows[headings][column] else rows[row][column]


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
