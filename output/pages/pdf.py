"""Pages as a PDF, a PNG or an SVG. The only module that knows typst."""

import json
import re
import struct
import zlib
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from ...constraints.words import listed_briefly
from ...scenarios.formats.encoding import note
from ..drawing.canvas import FONT_FOLDER, clean_text, codes_in_font, find_foreign_letters
from ..drawing.palette import INK, SIGNATURE, SOFT_INK
from .columns import Pages, TextPages

_DOCUMENT = Path(__file__).with_name("document.typ")
DOTS_PER_INCH = 200.0
_AVERAGE, _FILTER_WITH_NO_ROW_ABOVE = 3, (0, 1, 0, 0, 1)  # by PNG's numbers: none, left, above, average and Paeth


def pdf_of(pages: Pages, title: str = "") -> bytes:
    """Make a PDF with each page at the size that it states. The same pages always give the same bytes."""
    return _compile(pages, title, format="pdf")[0]


def pictures_of(page: str | TextPages, suffix: str) -> list[bytes]:
    """Make a `.png` or `.svg` of a drawn page, or one of each page of text."""
    if isinstance(page, str) and suffix == ".svg":
        return [page.encode()]
    return _compile([page], "", format=suffix[1:], ppi=DOTS_PER_INCH)


def clear_pngs_of(pages: Pages) -> list[bytes]:
    """Make a PNG of each page, transparent where nothing is drawn."""
    return _compile(pages, "", clear=True, format="png", ppi=DOTS_PER_INCH)


def stacked_png_of(strips: Iterable[str]) -> bytes:
    """Make one PNG of equally wide pages, each below the last. Typst would hold a whole picture three times over."""
    packer, packed, height, header = zlib.compressobj(3), [], 0, b""
    for strip in strips:
        png, at, data = pictures_of(strip, ".png")[0], 8, []
        while at < len(png):
            length, kind = struct.unpack_from(">I4s", png, at)
            data += [png[at + 8 : at + 8 + length]] if kind == b"IDAT" else []
            at += length + 12
        header, rows = png[16:29], bytearray(zlib.decompress(b"".join(data)))
        width, more = struct.unpack_from(">II", header)
        # A row is stored as its difference from the one above, which for a strip's first row was taken as blank.
        for index in range(5, 4 * width + 1) if rows[0] == _AVERAGE else ():
            rows[index] = (rows[index] + rows[index - 4] // 2) % 256
        rows[0] = _FILTER_WITH_NO_ROW_ABOVE[rows[0]]
        packed.append(packer.compress(rows))
        height += more
    size = header[:4] + struct.pack(">I", height) + header[8:]
    chunks = b"IHDR" + size, b"".join([b"IDAT", *packed, packer.flush()]), b"IEND"
    framed = (struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk)) for chunk in chunks)
    return b"".join([b"\x89PNG\r\n\x1a\n", *framed])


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


def _compile(pages: Pages, title: str, clear: bool = False, **options: Any) -> list[bytes]:
    import typst  # here, so that an SVG does not pay for it

    data = [_with_page_size(page) if isinstance(page, str) else page.as_data() for page in pages]
    style = {"ink": INK, "soft_ink": SOFT_INK, "signature": SIGNATURE, "clear": clear}
    given = json.dumps({"title": clean_text(title) or None, "pages": data, **style}, ensure_ascii=False)
    # The computer's fonts are used only at need, since its own Liberation Sans would displace ours.
    fonts = _fonts(bool(letters := find_foreign_letters(given)))
    if lack := word_missing_fonts(letters):
        note("fonts", lack)
    made = typst.compile(
        _DOCUMENT.read_bytes(), font_paths=fonts, ignore_system_fonts=True, sys_inputs={"given": given}, **options
    )
    return made if isinstance(made, list) else [made]


def _with_page_size(page: str) -> dict[str, str | float]:
    box = re.search(r'viewBox="0 0 ([\d.]+) ([\d.]+)"', page)
    assert box, "a page states its size in mm"
    return {"svg": page, "width": float(box[1]), "height": float(box[2])}
