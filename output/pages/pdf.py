"""Pages as a PDF, a PNG or an SVG. The only module that knows typst."""

import json
import re
from functools import cache
from pathlib import Path
from typing import Any

from ...constraints.words import listed_briefly
from ...scenarios.formats.encoding import note
from ..drawing.palette import INK, SOFT_INK
from ..drawing.signature import SIGNATURE
from ..drawing.text_metrics import FONT_FOLDER, clean_text, codes_in_font, find_foreign_letters
from .text_pages import Pages, TextPages

_DOCUMENT = Path(__file__).with_name("document.typ")
_DOTS_PER_INCH = 200.0


def pdf_of(pages: Pages, title: str = "") -> bytes:
    """Make a PDF with each page at the size that it states. The same pages always give the same bytes."""
    return _compile(pages, title, format="pdf")[0]


def pictures_of(page: str | TextPages, suffix: str) -> list[bytes]:
    """Make a `.png` or `.svg` of a drawn page, or one of each page of text."""
    if isinstance(page, str) and suffix == ".svg":
        return [page.encode()]
    return _compile([page], "", format=suffix[1:], ppi=_DOTS_PER_INCH)


def picture_of(pages: Pages, suffix: str, title: str) -> bytes:
    """Make the content of a file: all the pages for `.pdf`, and the first for `.png` or `.svg`."""
    return pdf_of(pages, title) if suffix == ".pdf" else pictures_of(pages[0], suffix)[0]


def word_missing_fonts(text: str) -> str:
    """Say which letters of the text no font of this computer has, or nothing if all will print."""
    missing = [f"{letter} (U+{ord(letter):04X})" for letter in find_foreign_letters(text) if not _has_font(letter)]
    advice = "A PDF or PNG shows an empty box for each. Install a font that has them, such as one of the Noto fonts"
    return f"This computer has no font for {listed_briefly(missing, 5)}. {advice}." if missing else ""


@cache
def _fonts(with_system: bool) -> Any:
    import typst

    return typst.Fonts(include_system_fonts=with_system, include_embedded_fonts=False, font_paths=[FONT_FOLDER])


@cache
def _has_font(letter: str) -> bool:
    """Whether any font has this letter, since typst does not tell. A Mac's LastResort has a box for every letter."""
    files = {font.path: font.index for font in _fonts(True).fonts() if "LastResort" not in font.family}
    return any(ord(letter) in codes_in_font(path, index) for path, index in files.items())


def _compile(pages: Pages, title: str, **options: Any) -> list[bytes]:
    import typst  # here, so that an SVG does not pay for it

    data = [_sized(page) if isinstance(page, str) else page.as_data() for page in pages]
    style = {"ink": INK, "soft_ink": SOFT_INK, "signature": SIGNATURE}
    given = json.dumps({"title": clean_text(title) or None, "pages": data, **style}, ensure_ascii=False)
    # The computer's fonts are used only at need, since its own Liberation Sans would displace ours.
    fonts = _fonts(bool(letters := find_foreign_letters(given)))
    if lack := word_missing_fonts(letters):
        note("fonts", lack)
    made = typst.compile(
        _DOCUMENT.read_bytes(), font_paths=fonts, ignore_system_fonts=True, sys_inputs={"given": given}, **options
    )
    return made if isinstance(made, list) else [made]


def _sized(page: str) -> dict[str, str | float]:
    box = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', page)
    assert box, "a page states its size in mm"
    return {"svg": page, "width": float(box[1]), "height": float(box[2])}
