"""Where commas part the cells, a typed `14,5` is two cells, and all that follows it moves a column to the right."""

import re
from collections.abc import Collection, Iterator, Mapping

from ...geometry.lengths import LENGTH_IN_TEXT
from .read import Spreadsheet

_WHOLE = re.compile(r"(?<![\d./,])\d{1,9}$")
_DECIMALS = re.compile(r"\d{1,6}(?![\d./]| \d)")
_EIGHTHS = ("5", "25", "75", "125", "375", "625", "875", "50")


def refuse_split_decimals(
    spreadsheet: Spreadsheet,
    columns: list[str],
    lengths: Mapping[str, Collection[str]],
    in_words: Collection[str],
    metric: bool,
) -> None:
    """Refuse a decimal that its comma split. `lengths` are columns, each with those that a row fills two of.

    A program gives each row as many cells as the headings, and such a file is taken as it stands. A row with more
    is in doubt. So is any row of a file that was typed with short rows and no decimal point, if its number is likely.
    """
    if spreadsheet.separator != ",":
        return
    width = len(spreadsheet.typed_row(spreadsheet.line)[1])
    rows = {line: spreadsheet.typed_row(line)[1] for line, _ in spreadsheet.rows}
    is_ragged = any(len(cells) < len(columns) for cells in rows.values())
    has_points = any(re.search(r"\d\.\d", cell) for cells in rows.values() for cell in cells)
    for line, cells in rows.items():
        if len(cells) <= width and (has_points or not is_ragged):
            continue
        for place, whole, decimals in _joinable(cells, columns, lengths, in_words):
            is_likely = decimals in _EIGHTHS or (metric and len(decimals) == 1)
            if len(cells) > width or (is_likely and not _ends_in_usual_angle(cells, columns, place)):
                cause = f"{columns[place]}: {whole},{decimals} could be one number, but its comma starts the next cell."
                advice = f"Type {whole}.{decimals}, or if these are two values, put a space after the comma."
                raise spreadsheet.refusal(line, f"{cause} {advice}")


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
