"""Many PDFs joined in little memory. It stands apart, as pypdf is slow to load and only an event needs it.

Typst takes megabytes for each page that it lays out, and pypdf's writer holds every object until the end, at ten
times the size of the file. So pypdf reads each part, and its objects are written out at once.
"""

from hashlib import sha256
from io import BytesIO
from typing import cast

from pypdf import PdfReader
from pypdf.generic import ArrayObject, DictionaryObject, IndirectObject, NameObject, PdfObject, StreamObject

from ..drawing.canvas import clean_text
from ..drawing.palette import SIGNATURE

_PAGE_TREE = 1  # the number of the object that lists the pages, which is written last
_OF_THE_PART = ("/Parent", "/StructParents", "/Annots")  # a page's keys that lead back into its own document


class MergedPdf:
    """A PDF that grows by the pages of others. What they share, such as a briefing, is stored once."""

    def __init__(self) -> None:
        self._file = BytesIO()
        self._file.write(b"%PDF-1.7\n%\x80\x80\x80\x80\n")
        self._offsets = {_PAGE_TREE: 0}
        self._by_digest: dict[bytes, int] = {}
        self._pages: list[int] = []

    def add(self, part: bytes) -> None:
        numbers: dict[int, int] = {}
        with PdfReader(BytesIO(part)) as reader:
            for page in reader.pages:
                keys = {key: self._copy(value, numbers) for key, value in page.items() if key not in _OF_THE_PART}
                keys[NameObject("/Parent")] = IndirectObject(_PAGE_TREE, 0, None)
                self._pages.append(self._write(_as_bytes(DictionaryObject(keys))))

    def finish(self, title: str) -> bytes:
        """Return the whole file. The same parts always give the same bytes."""
        kids = " ".join(f"{page} 0 R" for page in self._pages)
        self._write(f"<</Type/Pages/Count {len(self._pages)}/Kids[{kids}]>>".encode(), _PAGE_TREE)
        root = self._write(f"<</Type/Catalog/Pages {_PAGE_TREE} 0 R>>".encode())
        name = clean_text(title).encode("utf-16-be").hex()
        info = self._write(f"<</Title<feff{name}>/Keywords({SIGNATURE})>>".encode())
        size, start = len(self._offsets) + 1, self._file.tell()
        index = "".join(f"{offset:010} 00000 n \n" for offset in self._offsets.values())
        trailer = f"trailer\n<</Size {size}/Root {root} 0 R/Info {info} 0 R>>\nstartxref\n{start}\n%%EOF\n"
        self._file.write(f"xref\n0 {size}\n0000000000 65535 f \n{index}{trailer}".encode())
        return self._file.getvalue()

    def _copy(self, value: PdfObject, numbers: dict[int, int]) -> PdfObject:
        """Write out all that a value refers to, and return it with the new numbers, which `numbers` remembers."""
        if isinstance(value, IndirectObject):
            if value.idnum not in numbers:
                body = _as_bytes(self._copy(cast("PdfObject", value.get_object()), numbers))
                if (digest := sha256(body).digest()) not in self._by_digest:
                    self._by_digest[digest] = self._write(body)
                numbers[value.idnum] = self._by_digest[digest]
            return IndirectObject(numbers[value.idnum], 0, None)
        if isinstance(value, DictionaryObject):
            copy = value if isinstance(value, StreamObject) else DictionaryObject()
            copy.update({key: self._copy(item, numbers) for key, item in value.items()})
            return copy
        return ArrayObject(self._copy(item, numbers) for item in value) if isinstance(value, ArrayObject) else value

    def _write(self, body: bytes, number: int | None = None) -> int:
        number = number or len(self._offsets) + 1
        self._offsets[number] = self._file.tell()
        self._file.write(b"%d 0 obj\n%b\nendobj\n" % (number, body))
        return number


def _as_bytes(value: PdfObject) -> bytes:
    value.write_to_stream(stream := BytesIO())
    return stream.getvalue()
