"""CSV and TSV as spreadsheets save them: the rows above the headings, the headings, and the rows below.

A row above the headings gives keys of the file, or is a title. Where commas part the cells, a typed `14,5` is two
cells and moves all that follows it, which is looked for here.
"""

import csv
import io
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cached_property
from itertools import islice, zip_longest

from ...constraints.errors import BadInput, unknown
from ...constraints.limits import MOST_COLUMNS, MOST_ROWS
from ...constraints.words import keyword, listed, printable
from ...geometry.lengths import LENGTH_IN_TEXT, unit_named
from ..catalogue import DATA
from ..formats.document import data_document
from ..formats.encoding import note
from ..formats.workbook import LINE_BREAK, UNSAVED

Row = tuple[int, list[str]]  # its line, and its cells

HEADINGS = data_document(DATA / "headings.yaml").data
NOTES = "notes"
NOTHING = ("-", "\N{EN DASH}", "\N{EM DASH}", "n/a", "na", "#n/a", "null", "none", "nan")
_ERROR = re.compile(r"#[A-ZÄÜ¡¿/0_]{3,12}[!?]|Err:\d{3}|#{3,}")  # as #DIV/0! is, in any language
_HEADINGS_WITHIN = 100  # rows
_UNIT_IN_HEADING = re.compile(r'[ _(\[]{1,3}(mm|cm|in|inches|"|ft|feet|eb|deg|degrees|°)[)\]]?$')
LINE_KEYS = ("notes", "roll_off", "steps_taken", "changes")  # each line of these has a row of its own
_TEXTS = ("title", "name", *LINE_KEYS)
_FIGURE = rf"(?!20\d\d$){LENGTH_IN_TEXT}"  # but not a year
_WHOLE = re.compile(r"(?<![\d./,])\d{1,9}$")
_DECIMALS = re.compile(r"\d{1,6}(?![\d./]| \d)")
_EIGHTHS = ("5", "25", "75", "125", "375", "625", "875", "50")


@dataclass(frozen=True)
class Spreadsheet:
    """The rows of a CSV or TSV file, less blank ones, and less comments and repeated headings among the `rows`."""

    name: str
    separator: str
    above: list[Row]
    line: int
    headings: list[str]
    rows: list[Row]
    text: str

    @cached_property
    def _line_starts(self) -> list[int]:
        return [0, *(end.end() for end in re.finditer(r"\r\n?|\n", self.text))]

    def typed_row(self, line: int) -> tuple[int, list[str]]:
        """Find where a row starts in the text, and its cells as they stand there, with their quotes and spaces."""
        cell = re.compile(rf'(?:[ \xa0]*"[^"]*(?:""[^"]*)*")?[^{self.separator}\r\n]*')
        start = at = self._line_starts[line - 1]
        cells = []
        while (found := cell.match(self.text, at)) is not None:
            cells.append(found[0])
            if not self.text.startswith(self.separator, found.end()):
                break
            at = found.end() + 1
        return start, cells

    def filled(self, column: int) -> list[tuple[int, str]]:
        """List the filled cells of a column, each after its line."""
        return [(line, cell) for line, cells in self.rows for cell in cells[column : column + 1] if cell]

    def refusal(self, line: int, cause: str) -> BadInput:
        return BadInput(f"{self.name}:{line}  {cause}")

    def columns(self, known: Mapping[str, str], needed: Collection[str]) -> list[str]:
        """Say what each heading stands for, by its `heading_word`. A column with no heading is an empty word.

        A column of the user's own stands for notes, unless its heading is a near miss of a real one.
        """
        columns, own = [], []
        for heading in self.headings:
            column = known.get(heading_word(heading), NOTES if heading else "")
            if heading and heading_word(heading) not in known:
                if (meant := _near_miss(heading, known)) and known[meant] != NOTES:
                    advice = f"If it is a column of your own, give it another heading, such as {NOTES}."
                    raise self.refusal(self.line, f'no column "{heading[:80]}". Did you mean "{meant}"? {advice}')
                own += [] if meant else [f'"{printable(heading[:40])}"']
            if column in columns and column not in ("", NOTES):
                raise self.refusal(self.line, f'two columns give "{column}". Keep one.')
            columns.append(column)
        for column in needed:
            if column not in columns:
                raise self.refusal(self.line, f'the column "{column}" is missing. Add it.')
        if own:
            words = f"columns {listed(own)} are" if len(own) > 1 else f"column {own[0]} is"
            note(f"{self.name}:{self.line}", f"the {words} passed over.")
        return columns

    def cells(self, row: Row, columns: list[str], verbatim: Collection[str]) -> dict[str, str]:
        """Return a row's filled cells by column. A dash or `n/a` is empty, but for the `verbatim` columns."""
        filled = {}
        for index, (column, cell) in enumerate(zip_longest(columns, row[1], fillvalue="")):
            if cell and not column:
                advice = "Give its column a heading, or put a cell that holds the separator in quotes"
                raise self.refusal(row[0], f'"{cell[:80]}" stands under no heading. {advice}.')
            if column != NOTES and _ERROR.fullmatch(cell) and not is_total(row):
                fault = "a formula with no saved value" if cell == UNSAVED else f"the error {cell}"
                place = f"{chr(64 + index // 26) if index > 25 else ''}{chr(65 + index % 26)}{row[0]}"
                advice = "Type its value, or mend it in a spreadsheet program and save again"
                raise self.refusal(row[0], f"{column}: cell {place} holds {fault}. {advice}.")
            if cell and column != NOTES and (column in verbatim or cell.lower() not in NOTHING):
                filled[column] = cell
        return filled

    def must_be_a_title(self, row: Row, labels: Collection[str]) -> None:
        """Refuse these filled cells if they look like a key and its value."""
        line, cells = row[0], [cell[:400] for cell in row[1]]
        label, value = [*re.split("[:=]", cells[0], maxsplit=1), ""][:2]
        values = ([value.strip()] if value.strip() else []) + cells[1:]
        if not values or label.startswith("#") or keyword(label) in HEADINGS["about-the-file"]:
            return
        in_two_cells = len(cells) == 2 and " " not in label
        has_figure = len(values) == 1 and re.fullmatch(_FIGURE, values[0].lower())
        if in_two_cells or has_figure or get_close_matches(keyword(label), labels, cutoff=0.75):
            raise self.refusal(line, f"{unknown('key', label.strip(), labels)} Put a # before a title.")

    def refuse_split_decimals(
        self, columns: list[str], lengths: Mapping[str, Collection[str]], in_words: Collection[str], metric: bool
    ) -> None:
        """Refuse a decimal that its comma split. `lengths` are columns, each with those that a row fills two of.

        A program gives each row as many cells as the headings, and such a file is taken as it stands. A row with
        more is in doubt. So is any row of a file with short rows and no decimal point, if its number is likely.
        """
        if self.separator != ",":
            return
        width = len(self.typed_row(self.line)[1])
        rows = {line: self.typed_row(line)[1] for line, _ in self.rows}
        is_ragged = any(len(cells) < len(columns) for cells in rows.values())
        has_points = any(re.search(r"\d\.\d", cell) for cells in rows.values() for cell in cells)
        for line, cells in rows.items():
            if len(cells) <= width and (has_points or not is_ragged):
                continue
            for place, whole, decimals in _joinable(cells, columns, lengths, in_words):
                is_likely = decimals in _EIGHTHS or (metric and len(decimals) == 1)
                if len(cells) > width or (is_likely and not _ends_in_usual_angle(cells, columns, place)):
                    cause = f"{whole},{decimals} could be one number, but its comma starts the next cell."
                    advice = f"Type {whole}.{decimals}, or if these are two values, put a space after the comma."
                    raise self.refusal(line, f"{columns[place]}: {cause} {advice}")


def _near_miss(heading: str, known: Collection[str]) -> str | None:
    """Find the known heading that this one misspells, or only adds to, as `X position` and `Width (approx)` do."""
    word = heading_word(re.sub(r"(?<=\w) ?[(\[].*|[?#*.]", "", heading[:80]))
    bare = "-".join(part for part in word.split("-") if part not in HEADINGS["fillers"])
    for typed in (word, bare, word.removesuffix("s")):
        if typed in known:
            return typed
    alike = [other for other in known if sorted(other) == sorted(word)] or get_close_matches(word, known, 1, 0.8)
    # In a word of four letters one wrong letter is below that cutoff.
    alike = alike or [other for other in get_close_matches(word, known, 3, 0.75) if other[0] == word[0] != other]
    return alike[0] if alike else None


def heading_word(cell: str) -> str:
    """Spell a heading as a `keyword`, without the unit of `Base (mm)` or `Cost (EB)`."""
    return keyword(_UNIT_IN_HEADING.sub("", _plain_heading(cell)))


def heading_unit(cell: str) -> str | None:
    """Return the unit in a heading such as `Width (cm)`."""
    found = _UNIT_IN_HEADING.search(_plain_heading(cell))
    return unit_named(found[1]) if found else None


def _plain_heading(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell[:200]).lower().removeprefix("# ").removesuffix(":")


def is_total(row: Row) -> bool:
    """Whether a row is a line of totals."""
    return keyword(next(filter(None, row[1])).partition(":")[0]) in ("total", "totals", "sum")


def read_spreadsheet(text: str, name: str, known: Mapping[str, str], main: str, example: str) -> Spreadsheet:
    """Read CSV by whichever separator finds the most `known` headings in a row. The column `main` settles a tie."""
    best, separator, start = 0.0, ",", 0
    for mark in ",;\t|":
        for index, (_, cells) in enumerate(islice(_rows(text, mark, name, strict=False), _HEADINGS_WITHIN)):
            found = {known[word] for cell in cells[:MOST_COLUMNS] if (word := heading_word(cell)) in known}
            if (score := len(found) + (main in found) / 2) > best:
                best, separator, start = score, mark, index
    if not best:
        raise BadInput(f"{name}  has no row of headings. Start it with one such as: {example}")
    rows = list(islice(_rows(text, separator, name, strict=True), MOST_ROWS + 1))
    if len(rows) > MOST_ROWS:
        raise BadInput(f"{name}:{rows[-1][0]}  the spreadsheet passes the limit of {MOST_ROWS:,} filled rows here.")
    if wide := next((line for line, cells in rows if len(cells) > MOST_COLUMNS), None):
        raise BadInput(f"{name}:{wide}  this row passes the limit of {MOST_COLUMNS} columns.")
    line, headings = rows[start]
    below = [row for row in rows[start + 1 :] if row[1] != headings and not row[1][0].startswith(("# ", "```"))]
    return Spreadsheet(name, separator, rows[:start], line, headings, below, text)


def _rows(text: str, separator: str, name: str, strict: bool) -> Iterator[Row]:
    """Read the rows that are not blank, up to their last filled cell. Only a strict reading refuses a faulty one."""
    ran_out = False

    def typed_lines() -> Iterator[str]:
        nonlocal ran_out
        yield from io.StringIO(text.replace("\N{NO-BREAK SPACE}", " "), newline=None)
        ran_out = True

    reader, line = csv.reader(typed_lines(), delimiter=separator, skipinitialspace=True), 1
    try:
        for cells in reader:
            if ran_out and strict:
                raise BadInput(f"{name}:{line}  a quote that opens in this row is never closed.")
            cells = [cell.replace(LINE_BREAK, "\n") for cell in cells]
            cells = [cell.strip().strip("\N{ZERO WIDTH SPACE}\N{ZERO WIDTH NO-BREAK SPACE}") for cell in cells]
            while cells and not cells[-1]:
                cells.pop()
            if cells:
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        if strict:
            raise BadInput(f"{name}:{line}  this row cannot be read as CSV ({error}).") from None


@dataclass(frozen=True)
class Fact:
    """A key of the file itself. `places` are the cells of its row that it fills, with its label if it has one."""

    line: int
    key: str
    value: str
    unit: str | None
    places: tuple[int, ...]


def labelled(cell: str) -> tuple[str, str, str | None]:
    """Return the label, the value and the unit of `Board (cm): 76x56`."""
    label, value = [*re.split("[:=]", cell, maxsplit=1), ""][:2]
    return heading_word(label.lstrip("# ")), value.strip(), heading_unit(label)


def facts_in(row: Row, labels: Mapping[str, str]) -> Iterator[Fact]:
    """Parse `board,30,22`, `Board: 30x22`, or several such in one row."""
    found: list[tuple[str, list[str], str | None, list[int]]] = []
    for place, cell in ((place, cell) for place, cell in enumerate(row[1]) if cell):
        word, value, unit = labelled(cell)
        ends_a_text = found and found[-1][0] in _TEXTS and not value and place == len(row[1]) - 1
        if word in labels and not ends_a_text and (not found or found[-1][1]):
            found.append((labels[word], [value] if value else [], unit, [place]))
        elif found:
            found[-1][1].append(cell)
            found[-1][3].append(place)
    return (Fact(row[0], key, ", ".join(values), unit, tuple(places)) for key, values, unit, places in found if values)


def _joinable(
    cells: list[str], columns: list[str], lengths: Mapping[str, Collection[str]], in_words: Collection[str]
) -> Iterator[tuple[int, str, str]]:
    """Find each place where the row would still make sense if two cells were one decimal, with its two parts."""
    for place, (column, cell, following) in enumerate(zip(columns, cells, cells[1:], strict=False)):
        if column not in lengths and column not in in_words:
            continue
        if (whole := _WHOLE.search(cell[-40:])) and (decimals := _DECIMALS.match(following)):
            joined = zip(columns, [*cells[:place], f"{cell}.{following}", *cells[place + 2 :]], strict=False)
            filled = {key: text for key, typed in joined if key in lengths and (text := typed.strip(' "').lower())}
            are_lengths = all(re.fullmatch(LENGTH_IN_TEXT, text) for text in filled.values())
            if are_lengths and all(len(filled.keys() & {*lengths[key]}) in (0, 2) for key in filled):
                yield place, whole[0], decimals[0]


def _ends_in_usual_angle(cells: list[str], columns: list[str], place: int) -> bool:
    """Whether a row such as `14,5,90` ends in what is far likelier an angle than a length pushed there."""
    angle = dict(zip(columns[place + 1 :], cells[place + 1 :], strict=False)).get("angle", "").strip()
    return bool(re.fullmatch(r"-?\d{1,4}", angle)) and (int(angle) % 30 == 0 or int(angle) % 45 == 0)
