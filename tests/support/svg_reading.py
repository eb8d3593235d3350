"""Reads a drawn map back, as another program would."""

import re
from dataclasses import dataclass
from xml.etree import ElementTree

import shapely
from pdf_reading import page_texts
from scenes import setup_of
from shapely import affinity

from battlespace.output import render_svg
from battlespace.output.drawing.canvas import width_of
from battlespace.output.pages.pdf import pdf_of

SVG = "{http://www.w3.org/2000/svg}"


@dataclass(frozen=True)
class Words:
    text: str
    role: str | None
    box: shapely.Geometry


class Page:
    def __init__(self, svg):
        self.svg = svg
        self.root = ElementTree.fromstring(self.svg)
        self.size = tuple(map(float, self.root.attrib["viewBox"].split()[2:]))
        self.words = [_words(element) for element in self.root.iter(f"{SVG}text")]
        self.prose = " ".join(words.text for words in self.words)

    def texts(self, role):
        return [words.text for words in self.words if words.role == role]

    def runs(self, role=None, fill=None):
        """For each path of this role or fill, its lines or rings in mm."""
        key, wanted = ("fill", fill) if fill else ("class", role)
        paths = [path.attrib["d"] for path in self.root.iter(f"{SVG}path") if path.get(key) == wanted]
        return [
            [[tuple(map(float, pair.split(","))) for pair in run.split()] for run in re.findall("M([^MZ]+)", path)]
            for path in paths
        ]

    def collisions(self):
        words = [words for words in self.words if words.role != "stamp"]
        boxes = [each.box for each in words]
        pairs = shapely.STRtree(boxes).query(boxes, "intersects").T
        return [(words[first].text, words[second].text) for first, second in pairs if first < second]

    def clipped(self):
        printable = shapely.box(9, 9, self.size[0] - 9, self.size[1] - 9)
        return [words.text for words in self.words if not printable.covers(words.box)]


class Sheet(Page):
    """Page 1 of a setup, or of a table given as file data."""

    def __init__(self, table, **options):
        self.setup = setup_of(table) if isinstance(table, dict) else table
        super().__init__(render_svg(self.setup, **options))

    @property
    def board(self):
        return shapely.Polygon(self.runs("board")[0][0])

    def in_inches(self, geometry):
        left, _, right, bottom = self.board.bounds
        scale = self.setup.board.width / (right - left)
        return affinity.scale(affinity.translate(geometry, -left, -bottom), scale, -scale, origin=(0, 0))

    def zones(self):
        """In inches, in the order of the roles."""
        rings = [[shapely.Polygon(ring) for ring in path] for path in self.runs("zone")]
        return [self.in_inches(_even_odd(path)) for path in rings]


def _even_odd(rings):
    area = shapely.Polygon()
    for ring in rings:
        area = area.symmetric_difference(shapely.make_valid(ring))
    return area


def _words(element):
    x, y, size = (float(element.get(name)) for name in ("x", "y", "font-size"))
    width = width_of(element.text or "", size, element.get("font-weight") == "bold")
    left = x - width * {"start": 0, "middle": 0.5, "end": 1}[element.get("text-anchor", "start")]
    box = shapely.box(left, y - 0.7 * size, left + width, y)
    if turn := re.match(r"rotate\((\S+)", element.get("transform", "")):
        box = affinity.rotate(box, float(turn[1]), origin=(x, y))
    return Words(element.text or "", element.get("class"), box)


def flags_printed(pages):
    """The flags with which a sheet says that its table was generated, if it does."""
    blocks = [block for page in pages[1:] for block in page.as_data()["blocks"]]
    lines = [entry["text"] for block in blocks for entry in block.get("paragraphs", ())]
    return "".join(line.partition("battlespace generate with ")[2] for line in lines)


def printed(pages):
    """The words on each page of their PDF. None of them may lie in the margin."""
    return page_texts(pdf_of(pages), margin=25)
