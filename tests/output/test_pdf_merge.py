from io import BytesIO

from pypdf import PdfReader

from battlespace.output.drawing.palette import SIGNATURE
from battlespace.output.pages.columns import Listing, text_pages
from battlespace.output.pages.layout import paper_called
from battlespace.output.pages.merged_pdf import MergedPdf
from battlespace.output.pages.pdf import pdf_of


def part(word):
    return pdf_of(text_pages("List", paper_called("a4"), [Listing("Pieces", ("Piece",), [(word,)])]))


def merged(*parts):
    pdf = MergedPdf()
    for one in parts:
        pdf.add(one)
    return pdf.finish("Café (1) \\")


def test_the_pages_come_in_order_in_a_well_formed_file_of_ours(tmp_path):
    (path := tmp_path / "all.pdf").write_bytes(merged(part("Crane"), part("Юг"), part("Crane")))
    reader = PdfReader(BytesIO(path.read_bytes()), strict=True)
    words = [[word for word in ("Crane", "Юг") if word in page.extract_text()] for page in reader.pages]
    assert words == [["Crane"], ["Юг"], ["Crane"]]
    assert reader.metadata.title == "Café (1) \\"
    assert reader.metadata["/Keywords"] == SIGNATURE


def test_what_parts_share_is_stored_once():
    same = part("Crane")
    assert len(merged(same, same)) - len(merged(same)) < 1000 < len(same) / 5
