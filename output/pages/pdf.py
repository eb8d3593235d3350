"""SVG pages as a PDF or a PNG. The only module that knows typst."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ..drawing.text_metrics import cleaned

_FONTS = Path(__file__).parent.parent / "fonts"
_DOTS_PER_INCH = 200.0
# The pages and the title arrive as data, so nothing that a user typed is read as markup. A date would change the bytes.
_DOCUMENT = b"""
#let given = json(bytes(sys.inputs.given))
#set document(title: given.title, date: none)
#for sheet in given.pages {
  page(width: sheet.width * 1mm, height: sheet.height * 1mm, margin: 0mm,
    place(image(bytes(sheet.svg), format: "svg", width: 100%, height: 100%)))
}
"""


def pdf_of(pages: Sequence[str], title: str = "") -> bytes:
    """Each page at the size that it states. The same pages always give the same bytes."""
    return _compiled(pages, title, format="pdf")


def png_of(page: str) -> bytes:
    return _compiled([page], "", format="png", ppi=_DOTS_PER_INCH)


def _compiled(pages: Sequence[str], title: str, **options: Any) -> bytes:
    import typst  # here, so that an SVG does not pay for it

    given = json.dumps({"title": cleaned(title) or None, "pages": [_sized(page) for page in pages]})
    fonts = typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=[_FONTS])
    made = typst.compile(_DOCUMENT, font_paths=fonts, ignore_system_fonts=True, sys_inputs={"given": given}, **options)
    assert isinstance(made, bytes)
    return made


def _sized(page: str) -> dict[str, str | float]:
    box = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', page)
    assert box, "a page states its size in mm"
    return {"svg": page, "width": float(box[1]), "height": float(box[2])}


def picture_of(pages: Sequence[str], suffix: str, title: str) -> bytes:
    """All the pages for `.pdf`; the first for `.png` or `.svg`."""
    return pdf_of(pages, title) if suffix == ".pdf" else png_of(pages[0]) if suffix == ".png" else pages[0].encode()
