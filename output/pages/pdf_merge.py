"""Joining PDFs. Typst takes megabytes for each page that it lays out, so a long PDF is made in parts."""

from collections.abc import Iterable
from io import BytesIO

from pypdf import PdfReader, PdfWriter

from ..drawing.signature import SIGNATURE
from ..drawing.text_metrics import clean_text

_XMP = (
    '<x:xmpmeta xmlns:x="adobe:ns:meta/"><rdf:RDF xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#">'
    '<rdf:Description rdf:about="" xmlns:pdf="http://ns.adobe.com/pdf/1.3/" pdf:Keywords="{}"/></rdf:RDF></x:xmpmeta>'
)


def merge_pdfs(parts: Iterable[bytes], title: str) -> bytes:
    """Make one PDF of all the parts' pages, in order. The same parts always give the same bytes."""
    writer, merged = PdfWriter(), BytesIO()
    for part in parts:
        writer.append(reader := PdfReader(BytesIO(part)))
        writer.reset_translation(reader)  # or the writer would hold on to every part
    writer.metadata = {"/Title": clean_text(title)}
    writer.xmp_metadata = _XMP.format(SIGNATURE).encode()  # where it stands as plain text
    writer.compress_identical_objects()
    writer.write(merged)
    return merged.getvalue()
