"""The tape figures and the pick list as they are printed, and which of the lengths behind them are assumed."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from pydantic import BaseModel

from ...constraints.model.pieces import Piece
from ...constraints.model.places import Place
from ...constraints.model.selectors import Selector
from ...constraints.model.table import Table
from ...constraints.rules.base import Rule
from ...constraints.tape_figures import Placing, TapeFigure, placing_of
from ...constraints.words import capitalised, id_order, listed
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point, turned
from ..drawing.canvas import shorten_middle, width_of
from ..map.piece_symbols import face_down_ids
from ..pages.columns import Paragraph, section

_SAME = 0.002  # a file holds rounded numbers


_BY = " \N{MULTIPLICATION SIGN} "
_WIDEST_ID = 7.0  # ems
_ALONG = 0.00087  # the sine of the greatest slant that counts as upright
_TO = "\N{EN DASH}"


def _names(value: object) -> Iterator[str]:
    """Yield the names in a rule, but not in its places, which may have the name of a measure, as the centre has."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, BaseModel | tuple) and not isinstance(value, Place | Selector):
        for part in vars(value).values() if isinstance(value, BaseModel) else value:
            yield from _names(part)


def ruled_measures(table: Table, *rules: Rule) -> list[str]:
    """List the measures that these rules use, or else any rule that binds the players, in the game's order."""
    rules = rules or tuple(rule for rule in table.scenario.rules if rule.severity != "generate-only")
    used = {name for rule in rules for name in _names(getattr(rule, rule.key))}
    return [name for name in table.game.measures if name in used]


def _sizing(piece: Piece, table: Table) -> tuple[str, ...]:
    """Return the measures that give the piece its size: none if it has a size of its own, even the usual one."""
    kind = table.game.kinds[piece.kind]
    names = (kind.diameter,) if kind.diameter else kind.size or ()
    size = (piece.form.diameter,) if piece.form.diameter else piece.form.size or ()
    usual = len(names) == len(size) and np.allclose(size, [table.measures[name] for name in names], atol=_SAME)
    return names if usual and piece.figure_name("size") not in table.measured else ()


def _has_usual_height(piece: Piece, table: Table) -> bool:
    """Whether a measure gives the piece its height."""
    name = table.game.kinds[piece.kind].height
    is_measured = piece.figure_name("height") in table.measured
    return name is not None and not is_measured and abs(piece.height - table.measures[name]) <= _SAME


def _in_use(table: Table, prose: str) -> dict[tuple[str, ...], str]:
    """Return measures that belong together, with the words for them, in which `{}` stands for the lengths."""
    measures, used = table.game.measures, {}
    ruled = ruled_measures(table)
    for name, measure in measures.items():
        if name in ruled or (measure.called and measure.called in prose):
            used[name,] = f"{measure.called} {{}}" if measure.called else f"{{}} for {measure.about}"
    for piece in table.placed():
        names, height = _sizing(piece, table), table.game.kinds[piece.kind].height
        if height and piece.traits & {"solid", "area"} and _has_usual_height(piece, table):
            used.setdefault((*names, height), f"{piece.noun} {{}} high")
        elif names:
            used.setdefault(names, f"{names[0] if len(names) == 1 else piece.noun} {{}}")
        for fitting in table.game.kinds[piece.kind].fittings:
            used[fitting.size,] = f"{fitting.name} {'every ' if fitting.at == 'sides' else ''}{{}}"
    # A size or a height that is also given with the other is said once.
    return {names: words for names, words in used.items() if not any({*names} < {*fuller} for fuller in used)}


def length_sentences(table: Table, prose: str = "") -> list[str]:
    """Say which lengths are assumed or the user's own, also among the measures that this `prose` names."""
    measures = table.game.measures
    assumed, own = [], []
    for names, words in _in_use(table, prose).items():
        lengths = [table.length(table.measures[name]) for name in names]
        figures = [length.removesuffix(f" {table.units}") for length in lengths[:-1]] + lengths[-1:]
        words = words.replace("{}", " \N{MULTIPLICATION SIGN} ".join(figures))
        defaults = [table.scenario.measures.get(name, measures[name].length) for name in names]
        if not np.allclose(defaults, [table.measures[name] for name in names], atol=_SAME):
            own.append(words)
        elif any(measures[name].standing == "assumed" and name not in table.scenario.measures for name in names):
            assumed.append(words)
    return [
        *([f"Assumed, so check them against your own: {'; '.join(assumed)}."] if assumed else []),
        *([f"Set by you: {'; '.join(own)}."] if own else []),
    ]


def _fraction(sixteenths: int) -> str:
    """Write a fraction in full-size digits, as the one-letter ones cannot be told apart in small type."""
    whole, part = divmod(abs(sixteenths), 16)
    words = ([str(whole)] if whole or not part else []) + ([str(Fraction(part, 16))] if part else [])
    return ("-" if sixteenths < 0 else "") + " ".join(words)


def reading(figure: TapeFigure, table: Table) -> str:
    """Word one tape figure: `W 6 1/2`."""
    return f"{figure.edge} {f'{figure.steps / 10:.1f}' if table.units == 'cm' else _fraction(figure.steps)}"


def _compass(way: ArrayLike) -> str:
    """Name a way: `N` or `E` along the table, and `NE` for any between those two."""
    x, y = np.asarray(way) / np.hypot(*np.asarray(way))
    return (("N" if y > 0 else "S") if abs(y) > _ALONG else "") + (("E" if x > 0 else "W") if abs(x) > _ALONG else "")


def _tip(corner: Point, piece: Piece) -> str:
    """Name a corner of a slanted rectangle by the way in which it reaches farthest."""
    sides = turned(np.sign(turned(np.subtract(corner, piece.at or 0), -piece.angle)), piece.angle)
    axis = int(np.abs(sides).argmax())
    return ("WE", "SN")[axis][bool(sides[axis] > 0)]


def _facing(piece: Piece, table: Table) -> list[str]:
    """Say which way a piece faces, or nothing if it is the same from either end."""
    front = turned((1, 0), piece.angle)
    if piece.is_a("doors") or piece.is_a("floats"):
        return [f"{'doors' if piece.is_a('doors') else 'bow'} {_compass(front)}"]
    return [f"{part.name} {_compass(-front)}" for part in table.game.kinds[piece.kind].fittings if part.at == "back"]


def _lie(placing: Placing, table: Table) -> list[str]:
    """Say which point the figures lead to, and how the piece lies from there."""
    piece, form, dot, ring = placing.piece, placing.piece.form, placing.dot, placing.ring
    front, left = turned([(1, 0), (0, 1)], piece.angle)
    third = reading(placing.figures[-1], table) if ring else ""
    facing = _facing(piece, table)
    if form.outline and ring:
        point = np.linalg.norm(piece.pose.vertices[0] - dot, axis=1).argmin() + 1
        return [f"point {point}", f"○ to the {_compass(np.subtract(ring, dot))}: {third}", *facing]
    if not form.size:
        return ["centre", *facing]
    longer, shorter = (front, left) if form.size[0] >= form.size[1] - 1e-6 else (left, front)
    if form.wall:
        legs = f"legs {_compass(longer)} and {_compass(shorter)}"
        return [legs, f"○ {third}"] if ring else [legs]
    if ring:
        return [f"{_tip(dot, piece)} tip", f"○ {_tip(ring, piece)} tip: {third}", *facing]
    lies = f"lies E{_TO}W" if _compass(longer) in "EW" else f"lies N{_TO}S"
    corner = "centre" if placing.is_centred else f"{_compass(np.sign(np.subtract(dot, piece.at or 0)))} corner"
    return [corner, *(facing or ([lies] if form.size[0] != form.size[1] else []))]


def tape_text(piece: Piece, table: Table) -> str:
    """Word a piece's row of the sheet, as the key `tape` of a setup file takes it."""
    placing = placing_of(piece, table)
    return ", ".join([*(reading(figure, table) for figure in placing.figures[:2]), *_lie(placing, table)])


def _cells(placing: Placing, table: Table) -> tuple[str, ...]:
    figures = (reading(figure, table) for figure in placing.figures[:2])
    return shorten_middle(placing.piece.id, 1, _WIDEST_ID, bold=True), *figures


def _by_landmark(placing: Placing, table: Table) -> list[str]:
    assert placing.against
    (host, landmark), form = placing.against, placing.piece.form
    meeting = {"centre": f"centred on {host.id}", "angle": f"in the angle of {host.id}"}.get(landmark)
    meeting = meeting or f"against {host.id}'s {landmark} corner"
    point, *facing = _lie(placing, table)
    if form.wall:
        return [meeting, point]
    return [meeting if form.diameter or placing.is_centred else f"{point} {meeting}", *facing]


def _rest(placing: Placing, table: Table, hidden: set[str]) -> str:
    piece, words = placing.piece, _by_landmark(placing, table) if placing.against else _lie(placing, table)
    floor = f"floor {piece.level} of " if piece.level else ""
    words += [f"on {floor}{' and '.join(piece.on_top_of)}"] if piece.on_top_of and not placing.is_centred else []
    words += [f"inside {piece.inside}"] if piece.inside else []
    words += [f"value {piece.value}"] if piece.value is not None and piece.id not in hidden else []
    words += [f"the {group.tag}" for group in table.scenario.groups.values() if group.tag in piece.tags]
    return ", ".join(words)


def tape_section(placed: Sequence[Placing], table: Table) -> list[Paragraph]:
    """List the tape figures of the pieces, under a line on how to read them."""
    if not placed:
        return []
    units, hidden = "centimetres" if table.units == "cm" else "inches", face_down_ids(table)
    forms = [placing.piece.form for placing in placed]
    how = [f"W 4 means 4 {table.units} from the west edge to the corner marked ●, or to a round piece's centre."]
    if any(form.wall and form.size and form.size[0] != form.size[1] for form in forms):
        how.append("The longer leg is named first.")
    if any(placing.ring for placing in placed):
        how.append("Swing a slanted piece about ● until ○ meets its figure. The N tip is the corner farthest north.")
    if any(placing.piece.on_top_of and placing.piece.is_a("terrain") for placing in placed):
        how.append("Build in this order: each piece comes after what it stands on.")
    cells = [_cells(placing, table) for placing in placed]
    widths = [
        max(width_of(row[column], 1, bold=not column) for row in cells if row[column:]) + 0.6 for column in range(3)
    ]
    rows = [
        Paragraph(
            _rest(placing, table, hidden), cells=tuple(zip(row, widths, strict=False)), striped=n % 2 == 0, role="tape"
        )
        for n, (placing, row) in enumerate(zip(placed, cells, strict=True))
    ]
    return section(f"Tape, in {units}", [Paragraph(" ".join(how)), *rows])


def _side(inches: float, table: Table) -> str:
    if table.units != "cm" and abs(inches * 16 - round(inches * 16)) < 0.02:
        return _fraction(round(inches * 16))
    return f"{in_unit(inches, table.units, 2):g}"


def _is_sold_in_mm(inches: float, table: Table) -> bool:
    """Whether a size is whole millimetres, and no mark of the inch tape that the table is measured with."""
    return table.units == "in" and abs(inches * 16 - round(inches * 16)) >= 0.02 and in_unit(inches, "mm", 1) % 1 == 0


def _size(piece: Piece, table: Table) -> str:
    form = piece.form
    if form.diameter and _is_sold_in_mm(form.diameter, table):
        return f"{in_unit(form.diameter, 'mm', 0):g} mm round"
    if form.diameter:
        return f"{_side(form.diameter, table)} {table.units} round"
    sides = form.sides.tolist()
    words = _BY.join(_side(side, table) for side in (sides if _facing(piece, table) else sorted(sides, reverse=True)))
    return f"{words} {table.units}{', shaped as drawn' if form.outline else ''}"


def _heights(piece: Piece, table: Table) -> list[str]:
    """Word a height that is not the kind's own, and any floors."""
    words = [f"{_side(piece.height, table)} high"] if piece.height and not _has_usual_height(piece, table) else []
    floors = listed(_side(floor, table) for floor in piece.floors)
    return [*words, f"floor{'s' if len(piece.floors) > 1 else ''} at {floors}"] if floors else words


def id_runs(ids: Sequence[str]) -> str:
    """List ids, with three or more in a row given by their first and last."""

    def run(pair: tuple[int, str]) -> tuple[str, int]:
        match = re.fullmatch(r"(\D+)([1-9]\d{0,8})", pair[1])
        return (match[1], int(match[2]) - pair[0]) if match else (pair[1], -pair[0])

    runs = [[name for _, name in pairs] for _, pairs in groupby(enumerate(sorted(ids, key=id_order)), run)]
    return ", ".join(f"{names[0]}{_TO}{names[-1]}" if len(names) > 2 else ", ".join(names) for names in runs)


def _word_values(kind: str, table: Table) -> str:
    """Word the values that the scenario calls for. Those of the pieces themselves may be a secret."""
    values = [value for step in table.scenario.setup if kind in step.kind for value in step.values]
    return f"face down, from the values {listed(values)}" if values else "face down"


def pick_list(table: Table) -> list[Paragraph]:
    """List what to fetch, like pieces together."""
    kinds, hidden, alike = list(table.game.kinds), face_down_ids(table), dict[str, list[str]]()
    pieces = [piece for piece in table.pieces.values() if piece.kind != "model"]
    for piece in sorted(pieces, key=lambda piece: (kinds.index(piece.kind), id_order(piece.id))):
        named = piece.name and piece.name.lower() != piece.kind
        words = [f"{capitalised(piece.noun)}{f' ({piece.name})' if named else ''}", _size(piece, table)]
        words += _heights(piece, table)
        words += [_word_values(piece.kind, table)] if piece.id in hidden else []
        words += ["carried"] if piece.carried_by else (["off the table"] if piece.reserve else [])
        alike.setdefault(", ".join(words), []).append(piece.id)
    entries = [
        Paragraph(f"{words}: {id_runs(ids)}", cells=((str(len(ids)), 1.7),), role="pick")
        for words, ids in alike.items()
    ]
    return section("Pick list", entries)
