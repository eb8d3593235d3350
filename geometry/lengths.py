"""Lengths as people type and read them. Inside the program every length is in inches."""

import math
import re
import unicodedata

# A square has no size of its own, so it stands in for the inch.
INCHES_PER = {"in": 1.0, "cm": 1 / 2.54, "mm": 1 / 25.4, "ft": 12.0, "sq": 1.0}

# Far beyond any table, and small enough to keep the geometry precise.
LONGEST = 2000.0

# Absorbs floating-point noise, so that a piece exactly on a limit is legal.
EPSILON = 1e-6

_EIGHTHS = ["", "⅛", "¼", "⅜", "½", "⅝", "¾", "⅞"]
_FEET = "ft\\.?|feet|foot|['\N{PRIME}\N{RIGHT SINGLE QUOTATION MARK}]"
_UNIT_SPELLINGS = {
    "in": "inch(?:es)?|ins?\\.?|[\"″”“]|''",
    "cm": "cms?|centimet(?:re|er)s?",
    "mm": "mm|millimet(?:re|er)s?",
    "ft": _FEET,
    "sq": "sq|squares?",
}
_UNITS = "|".join(words for unit, words in _UNIT_SPELLINGS.items() if unit != "sq")
_GLYPHS = "⅛¼⅜½⅝¾⅞⅓⅔"
_LENGTH = re.compile(
    rf"""(?P<sign>[-+]?)\s*
    (?: (?:(?P<whole>\d{{1,9}})[\s-])? (?P<top>\d{{1,9}})\s?/\s?(?P<bottom>\d{{1,9}})
      | (?P<before>\d{{1,9}})?\s*(?P<glyph>[{_GLYPHS}])
      | (?P<decimal>(?:\d+(?:\.\d*)?|\.\d+)(?:e[-+]?\d+)?) )
    \s*(?P<unit>{_UNITS})?""",
    re.VERBOSE | re.ASCII,
)
# Finds where a length may stand among other words. `parse_length` has the last say.
LENGTH_IN_TEXT = (
    rf"-?(?:(?:\d{{1,9}}[ -])?\d{{1,9}}/\d{{1,9}}|\d{{0,9}} ?[{_GLYPHS}]|\d{{0,9}}[.,]?\d{{1,20}})"
    rf"(?: ?(?:{_UNITS})(?![a-z]))?"
)
BY = "[xX\N{MULTIPLICATION SIGN}*]|[bB][yY]"  # what stands between two lengths
FULL_WIDTH = {code + 0xFEE0: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type letters and digits
_SIGNS = FULL_WIDTH | str.maketrans("\N{MINUS SIGN}\N{FRACTION SLASH}", "-/")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mär|mai|okt|dez|ene|fév|avr)[a-z]{0,6}\\.?"
_DATE = re.compile(
    rf"\d+[-./ ]+{_MONTH}([-./ ]+\d+)?|{_MONTH}[-./ ]+\d+|\d+(?P<mark>[-./])\d+(?P=mark)\d+( [\d:]+)?|0\d/0\d"
)
_FIRST_DAY, _LAST_DAY = 36_526, 55_000  # how a spreadsheet counts the days of 2000 to 2050
_WAS_A_FRACTION = (
    "A spreadsheet makes a date of a fraction such as 1/2: type 0.5 or 0 1/2, or format the column as text"
)


def unit_named(text: str) -> str | None:
    """Return the unit that a word names: `in` for `Inches`."""
    word = text.translate(FULL_WIDTH).strip().lower()
    return next((unit for unit, words in _UNIT_SPELLINGS.items() if re.fullmatch(words, word)), None)


def parse_length(value: object, unit: str) -> float:
    """Parse a number, or text such as `7`, `1 1/2`, `6½"`, `27mm` or `3ft`, as inches. A bare number is in `unit`."""
    if isinstance(value, bool) or not isinstance(value, int | float | str):
        raise ValueError("expected one length here, such as 7, 7.5in or 18cm")
    limit = f"{LONGEST / INCHES_PER[unit]:,.0f} {'squares' if unit == 'sq' else unit}"
    if isinstance(value, str):
        value, unit = _number_and_unit(value, unit)
    if isinstance(value, float) and not math.isfinite(value):
        raise ValueError(f"{value} is not a finite number. Type a length such as 7 or 7.5")
    if _FIRST_DAY <= value <= _LAST_DAY and value == int(value) and unit != "mm":
        raise ValueError(f"{value:g} is too great a length, and may be a date. {_WAS_A_FRACTION}")
    if abs(value) > LONGEST / INCHES_PER[unit]:
        raise ValueError(f"this length is too great for any table: the limit is {limit}")
    return value * INCHES_PER[unit]


def parse_size(value: object, unit: str) -> float:
    """Parse a length that must be above zero."""
    length = parse_length(value, unit)
    if length < 0.001:
        least = "0.001" if unit == "sq" else "0.001 in"
        raise ValueError(f"a size must be a positive number ({least} or more), not {value}")
    return length


def split_pair(value: object) -> object:
    """Split `30x22` into its two parts. A unit after the second serves both, and only text is split."""
    if not isinstance(value, str):
        return value
    parts = [part.strip() for part in re.split(f"{BY}|;|, ", value.lower())]
    if len(parts) != 2:
        raise ValueError(f'"{value[:80]}" is not two lengths. Type them like 30x22')
    # In `3 x 2ft 6in` the first is in feet.
    unit = re.search(rf"({_FEET})(?= ?\d)|({_UNITS})$", parts[1])
    if unit and parts[0][-1:].isnumeric() and not re.search(_FEET, parts[0]):
        parts[0] += unit[0]
    return parts


def _number_and_unit(text: str, unit: str) -> tuple[float, str]:
    tidy = " ".join(text.lower().translate(_SIGNS).split())
    if both := re.fullmatch(rf"(\d{{1,3}}) ?(?:{_FEET}) ?(\d[^a-z']*(?:in|inch|inches|'')?)", tidy):
        return int(both[1]) * 12 + parse_length(both[2], "in"), "in"
    match = _LENGTH.fullmatch(tidy)
    if not match or int(match["bottom"] or 1) == 0 or _DATE.fullmatch(tidy):
        raise ValueError(f'"{text[:80]}" is not a length. {_why_not(tidy[:80])}')
    if match["top"] and not match["whole"] and int(match["top"]) > max(10, int(match["bottom"])):
        raise ValueError(f'"{text[:80]}" may lack a space. Type a whole number and its fraction like 6 1/2')
    if match["decimal"]:
        number = float(match["decimal"])
    elif match["glyph"]:
        number = int(match["before"] or 0) + unicodedata.numeric(match["glyph"])
    else:
        number = int(match["whole"] or 0) + int(match["top"]) / int(match["bottom"])
    if match["unit"]:
        unit = unit_named(match["unit"]) or unit
    return -number if match["sign"] == "-" else number, unit


def _why_not(text: str) -> str:
    if _DATE.fullmatch(text):
        return f"It is a date. {_WAS_A_FRACTION}"
    if re.search(r"\d,\d{3}(?!\d)", text):
        return "Its comma could mark decimals or thousands. Write decimals with a point, and thousands with no mark"
    return "Write decimals with a point" if re.search(r"\d,\d", text) else "Type one such as 7, 7.5in or 18cm"


def in_unit(inches: float, unit: str, decimals: int = 6) -> float:
    """Return the number to write in a file: whole numbers lose their point."""
    number = round(float(inches) / INCHES_PER[unit], decimals)
    return int(number) if number.is_integer() else number


def format_length(inches: float, unit: str, unlike: float | None = None) -> str:
    """Word a length: `5¼ in` if it lies on an eighth, else with as many decimals as tell it from `unlike`."""
    decimals = 2 if unit == "in" else 1
    while unlike is not None and decimals < 6 and in_unit(inches, unit, decimals) == in_unit(unlike, unit, decimals):
        decimals += 1
    eighths = round(inches * 8)
    if unit == "in" and eighths > 0 and abs(inches - eighths / 8) < EPSILON:
        return f"{eighths // 8 or ''}{_EIGHTHS[eighths % 8]} in"
    return f"{in_unit(inches, unit, decimals):.{decimals}f}".rstrip("0").rstrip(".") + f" {unit}"


def parse_board(board: object, unit: str) -> tuple[float, float]:
    """Read the two sides of a board as inches, the longer first."""
    pair = split_pair(board)
    if not isinstance(pair, list | tuple) or len(pair) != 2:
        raise ValueError("expected two lengths, such as 44x30")
    long, short = sorted((parse_size(side, unit) for side in pair), reverse=True)
    return long, short
