"""Reads the words of a PDF back, as a viewer would."""

from pypdfium2 import PdfDocument


def page_texts(pdf, margin=0):
    """The words on each page of a PDF, given as bytes or a path. None may lie within `margin` points of an edge."""
    texts = []
    with PdfDocument(pdf) as document:
        for page in document:
            (width, height), text = page.get_size(), page.get_textpage()
            for left, bottom, right, top in map(text.get_rect, range(text.count_rects() if margin else 0)):
                assert margin < left < right < width - margin and margin < bottom < top < height - margin
            texts.append(" ".join(text.get_text_range().split()))
    return texts
