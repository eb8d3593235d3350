"""The one list that a table is built from: group by group, what to fetch and where each piece goes."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from ...constraints.ground import prisms_of
from ...constraints.groups import name_of
from ...constraints.model.game import TRAITS
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.tape_figures import Placed, Placing, placings
from ...constraints.views import View
from ...constraints.words import id_order, listed, possessive, role_title
from ...geometry.lengths import in_unit
from ..drawing.canvas import shorten_middle, width_of
from ..pages.columns import Paragraph, section
from .tape_text import id_runs, place_words, sizing_measures, word_facing, word_sixteenths

_BY = " \N{MULTIPLICATION SIGN} "
_DITTO = "—”—"
_WIDEST_ID, _WIDEST_WHAT = 7.0, 17.0  # ems
_NAME = re.compile(r"(?![Tt]he )[^\W\d_][\w -]{0,23}")  # one that can be read back from among other words


@dataclass(frozen=True)
class Row:
    """One piece, or like pieces that are off the table. `where` can be typed back as a piece's `tape`."""

    ids: tuple[str, ...]
    what: str  # its name and size
    where: str


@dataclass(frozen=True)
class BuildStep:
    """A group of terrain, the tokens of one kind, or what is kept at hand."""

    title: str
    rows: tuple[Row, ...]

    @property
    def fetch(self) -> dict[str, int]:
        """How many of each thing it takes."""
        return Counter(row.what for row in self.rows for _ in row.ids)


def build_steps(view: View, placed: Placed | None = None) -> list[BuildStep]:
    """List the steps of building a table. `placed` are its `placings`, if those are at hand."""
    table = view.table
    names = Counter(piece.name.lower() for piece in table.pieces.values() if piece.name)
    called = {
        piece.id: piece.name
        for piece in table.placed()
        if piece.name and names[piece.name.lower()] == 1 and _NAME.fullmatch(piece.name)
        if not {piece.name, piece.name.lower()} & table.pieces.keys()
    }

    def row(placing: Placing) -> Row:
        words = [*place_words(placing, table, called), *_facts(placing.piece, table)]
        return Row((placing.piece.id,), _describe(placing.piece, table), ", ".join(words))

    placed = placings(table) if placed is None else placed
    steps = [BuildStep(group.title, tuple(map(row, members))) for group, members in placed]
    spare: dict[tuple[str, str], list[str]] = {}
    for piece in sorted(table.pieces.values(), key=lambda piece: (piece.kind, id_order(piece.id))):
        if piece.kind != "model" and not piece.at:
            where = ", ".join([_whereabouts(piece, view), *_facts(piece, table)])
            spare.setdefault((_describe(piece, table), where), []).append(piece.id)
    rows = tuple(Row(tuple(ids), *words) for words, ids in spare.items())
    return [*steps, BuildStep("Keep at hand", rows)] if rows else steps


def _whereabouts(piece: Piece, view: View) -> str:
    if not piece.carried_by:
        return "off the table" if piece.reserve else "placed by the players"
    if not view.zones_only:
        return f"carried by {piece.carried_by}"
    steps = [step.carried_by for step in view.table.scenario.setup if piece.kind in step.kind and step.carried_by]
    return f"carried by {steps[0].some(view.table) if steps else 'a model'}, as its player chooses"


def _facts(piece: Piece, table: Table) -> list[str]:
    words = [f"value {piece.value}"] if piece.value is not None and not table.is_face_down(piece) else []
    return words + [f"the {group.tag}" for group in table.scenario.groups.values() if group.tag in piece.tags]


def _describe(piece: Piece, table: Table) -> str:
    """Word what to fetch: `Noodle bar 7 x 5 x 3½`, with what the map cannot show of it."""
    name = f"{possessive(role_title(piece.side))} {piece.name or piece.noun}" if piece.side else name_of(piece)
    is_plain_token = not piece.is_a("terrain") and not piece.name and sizing_measures(piece, table)
    words = [name if is_plain_token else f"{name} {_size(piece, table)}"]
    if floors := listed(_side(floor, table) for floor in piece.floors):
        words.append(f"floor{'s' if len(piece.floors) > 1 else ''} at {floors}")
    if piece.is_a("area"):
        words.append("blocks sight" if prisms_of(piece, table) else "hides nobody")
    elif piece.is_a("crossable") and not piece.traits & {"walkway", "ladder"}:
        words.append("crossable")
    words += [trait.replace("-", " ") for trait in sorted(piece.traits) if trait not in TRAITS]
    if table.is_face_down(piece):  # the scenario's values, since those of the pieces may be a secret
        values = [value for step in table.scenario.setup if piece.kind in step.kind for value in step.values]
        words.append(f"face down, of values {listed(values)}" if values else "face down")
    return ", ".join(words)


def _side(inches: float, table: Table) -> str:
    if table.units != "cm" and abs(inches * 16 - round(inches * 16)) < 0.02:
        return word_sixteenths(round(inches * 16))
    return f"{in_unit(inches, table.units, 2):g}"


def _size(piece: Piece, table: Table) -> str:
    """Word a length, a width and any height. A base that is sold in millimetres is given in those."""
    form, height = piece.form, [_side(piece.height, table)] if piece.height else []
    if form.diameter:
        across, mm = _side(form.diameter, table), in_unit(form.diameter, "mm", 1)
        across = f"{mm:g} mm" if table.units == "in" and "." in across and mm % 1 == 0 else across
        return ", ".join([f"{across} round", *(f"{figure} high" for figure in height)])
    sides = form.sides.tolist() if word_facing(piece, table) else sorted(form.sides.tolist(), reverse=True)
    return _BY.join([*(_side(side, table) for side in sides), *height]) + (", as drawn" if form.outline else "")


def build_section(view: View, placed: Placed) -> list[Paragraph]:
    """Print the list, every other group shaded. A piece like the one above it has a ditto mark."""
    table, steps = view.table, build_steps(view, placed)
    lines = [
        (number, shorten_middle(id_runs(row.ids), 1, _WIDEST_ID, True), _DITTO if index else f"{what}:", row.where)
        for number, step in enumerate(steps)
        for what, like in groupby(step.rows, lambda row: row.what)
        for index, row in enumerate(like)
    ]
    widths = [
        max((width for line in lines if (width := width_of(str(line[n]), 1, n == 1)) <= most), default=0) + 0.6
        for n, most in ((1, _WIDEST_ID), (2, _WIDEST_WHAT))
    ]
    rows = [
        Paragraph(where, cells=((ids, widths[0]), (what, widths[1])), striped=number % 2 == 0, role="tape")
        for number, ids, what, where in lines
    ]
    units = "centimetres" if table.units == "cm" else "inches"
    return section(f"Build, in {units}", [*_how_to_read([one for _, some in placed for one in some], table), *rows])


def _how_to_read(placed: Sequence[Placing], table: Table) -> list[Paragraph]:
    """Explain only what this list uses."""
    measured = [placing.piece.form for placing in placed if placing.figures]
    points = sorted({"a centre" if form.diameter else "the ●" for form in measured}, reverse=True)
    how = [f"W 4 is 4 {table.units} from the west edge to {listed(points, 'or')}."] if points else []
    if any(form.wall and form.extent[0] != form.extent[1] for form in (placing.piece.form for placing in placed)):
        how.append("Longer leg first.")
    if any(placing.ring for placing in placed):
        how.append("Swing a slanted piece about ● until ○ meets its figure. The N tip is the corner farthest north.")
    return [Paragraph(" ".join(how), quiet=True)] if how else []
