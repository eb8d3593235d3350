"""A piece's place in the words of a sheet, and which of the lengths behind a table are assumed."""

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import groupby

import numpy as np

from ...constraints.joins import Join, vector_of, way_of
from ...constraints.model.pieces import Piece
from ...constraints.model.places import Place
from ...constraints.model.selectors import Selector
from ...constraints.model.table import Table
from ...constraints.schema import all_parts_of
from ...constraints.tape_figures import Placing, TapeFigure, placing_of
from ...constraints.words import id_order, listed
from ...geometry.shapes import Point, turned

_SAME = 0.002  # a file holds rounded numbers
_TO = "\N{EN DASH}"
_LIES = {"E": f"lies E{_TO}W", "N": f"lies N{_TO}S"}
_COMPASS = {"N": "north", "E": "east", "S": "south", "W": "west"}


def _ruled_names(table: Table) -> set[str]:
    """Find the names in the rules that bind the players. Places are left out, as `centre` is a measure too."""
    demands = tuple(getattr(rule, rule.key) for rule in table.scenario.rules if rule.severity != "generate-only")
    return {part for part in all_parts_of(demands, (Place, Selector)) if isinstance(part, str)}


def sizing_measures(piece: Piece, table: Table) -> tuple[str, ...]:
    """Return the measures that give the piece its size: none if it has a size of its own, even the usual one."""
    kind = table.game.kinds[piece.kind]
    names = (kind.diameter,) if kind.diameter else kind.size or ()
    size = (piece.form.diameter,) if piece.form.diameter else piece.form.size or ()
    usual = len(names) == len(size) and np.allclose(size, [table.measures[name] for name in names], atol=_SAME)
    return names if usual and piece.figure_name("size") not in table.measured else ()


def _worded(piece: Piece, table: Table) -> set[str]:
    """Find which of its `size` and `height` an everyday word gave the piece, and not its owner."""
    found = {what for what in table.game.worded_figures(piece) if piece.figure_name(what) not in table.measured}
    # A height alone may be a word's by chance, unless the kit says that only the size was measured.
    return found if "size" in found or piece.figure_name("size") in table.measured else set()


def _in_use(table: Table, prose: str) -> dict[tuple[str, ...], str]:
    """Return measures that belong together, with the words for them, in which `{}` stands for the lengths."""
    measures, used = table.game.measures, {}
    ruled = _ruled_names(table)
    for name, measure in measures.items():
        if name in ruled or (measure.called and measure.called in prose):
            used[name,] = f"{measure.called} {{}}" if measure.called else f"{{}} for {measure.about}"
    for piece in table.placed():
        names, height = sizing_measures(piece, table), table.game.kinds[piece.kind].height
        is_assumed = piece.traits & {"solid", "area"} and piece.figure_name("height") not in table.measured
        if height and is_assumed and abs(piece.height - table.measures[height]) <= _SAME:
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
    worded = {piece.name: _worded(piece, table) for piece in table.placed() if piece.name}
    for what in ("size", "height"):
        names = [name for name, found in worded.items() if what in found and (what == "size" or "size" not in found)]
        if names:
            assumed.append(f"the {what} of each {listed(names)}")
    lists = {"Assumed, so check them against your own": assumed, "Set by you": own}
    return [f"{start}: {'; '.join(some)}." for start, some in lists.items() if some]


def lengths_line(table: Table, prose: str) -> str:
    """Say in one line what page 1 assumes: the bands that its `prose` or rules use, sizes, and the teams' size."""
    measures, ruled, assumed, known = table.game.measures, _ruled_names(table), [], []
    for name, measure in measures.items():
        if measure.called and ((measure.colour and name in ruled) or measure.called in prose):
            is_usual = name not in table.scenario.measures and abs(table.measures[name] - measure.length) <= _SAME
            words = f"{measure.called} {table.length(table.measures[name])}"
            (assumed if is_usual and measure.standing == "assumed" else known).append(words)
    sizes = {name for piece in table.placed() if piece.is_a("terrain") for name in sizing_measures(piece, table)}
    if any(measures[name].standing == "assumed" for name in sizes) or any(_worded(p, table) for p in table.placed()):
        assumed.append("terrain sizes")
    if any(piece.kind == "model" and piece.side in table.stand_ins for piece in table.placed()):
        assumed.append(f"{table.game.team.models} models a side")
    return " ".join(f"{start}{', '.join(some)}." for start, some in (("", known), ("Assumed: ", assumed)) if some)


def without_lengths(text: str, table: Table) -> str:
    """Name each band without its length, which `lengths_line` gives once."""
    for name, measure in table.game.measures.items():
        text = text.replace(table.distance_words(name), measure.called) if measure.called else text
    return text


def word_sixteenths(sixteenths: int) -> str:
    """Write a length. Eighths are in full-size digits, as the one-letter ones cannot be told apart in small type."""
    whole, part = divmod(abs(sixteenths), 16)
    fraction = {0: "", 4: "¼", 8: "½", 12: "¾"}.get(part, f" {Fraction(part, 16)}")
    return ("-" if sixteenths < 0 else "") + f"{whole if whole or not part else ''}{fraction}".strip()


def reading(figure: TapeFigure, table: Table) -> str:
    """Word one tape figure: `W 6½`."""
    return f"{figure.edge} {f'{figure.steps / 10:g}' if table.units == 'cm' else word_sixteenths(figure.steps)}"


def _tip(corner: Point, piece: Piece) -> str:
    """Name a corner of a slanted rectangle by the way in which it reaches farthest."""
    sides = turned(np.sign(turned(np.subtract(corner, piece.at or 0), -piece.angle)), piece.angle)
    axis = int(np.abs(sides).argmax())
    return ("WE", "SN")[axis][bool(sides[axis] > 0)]


def word_facing(piece: Piece, table: Table) -> list[str]:
    """Say which way a piece faces, or nothing if it is the same from either end."""
    front = turned((1, 0), piece.angle)
    if piece.is_a("doors") or piece.is_a("floats"):
        return [f"{'doors' if piece.is_a('doors') else 'bow'} {way_of(front)}"]
    return [f"{part.name} {way_of(-front)}" for part in table.game.kinds[piece.kind].fittings if part.at == "back"]


def _lie(placing: Placing, table: Table) -> list[str]:
    """Say which point the figures lead to, and how the piece lies from there."""
    piece, form, dot, ring = placing.piece, placing.piece.form, placing.dot, placing.ring
    front, left = turned([(1, 0), (0, 1)], piece.angle)
    third = reading(placing.figures[-1], table) if ring else ""
    facing = word_facing(piece, table)
    if form.outline and ring:
        point = np.linalg.norm(piece.pose.vertices[0] - dot, axis=1).argmin() + 1
        return [f"point {point}", f"○ to the {way_of(np.subtract(ring, dot))}: {third}", *facing]
    if not form.size:
        return ["centre", *facing]
    longer, shorter = (front, left) if form.size[0] >= form.size[1] - 1e-6 else (left, front)
    if form.wall:
        legs = f"legs {way_of(longer)} and {way_of(shorter)}"
        return [legs, f"○ {third}"] if ring else [legs]
    if ring:
        return [f"{_tip(dot, piece)} tip", f"○ {_tip(ring, piece)} tip: {third}", *facing]
    lies = _LIES["E" if way_of(longer) in "EW" else "N"]
    way = None if placing.is_centred or placing.is_by_centre else way_of(np.sign(np.subtract(dot, piece.at or 0)))
    corner = f"{way} corner" if way else "centre"
    return [corner, *(facing or ([lies] if form.size[0] != form.size[1] else []))]


def tape_text(piece: Piece, table: Table) -> str:
    """Word a piece's place by figures alone, as the key `tape` of a setup file takes it."""
    placing = placing_of(piece, table)
    return ", ".join([*(reading(figure, table) for figure in placing.figures[:2]), *_lie(placing, table)])


def place_words(placing: Placing, table: Table, called: Mapping[str, str]) -> list[str]:
    """Word a piece's place as the sheet's list does. A piece that it is set against may be `called` by its name."""
    piece, figures = placing.piece, [reading(figure, table) for figure in placing.figures[:2]]
    if placing.join:
        lies = _lie(placing, table) if piece.form.wall else [_LIES[placing.lies]] if placing.lies else []
        words = [*_by_join(placing, placing.join, table, called), *figures]
        words += word_facing(piece, table) or lies
    elif placing.against:
        words = _by_landmark(placing, table)
    else:
        # With no point named, the figures lead to a centre, or to the corner that is nearest to both their edges.
        nearest = f"{''.join(figure.edge for figure in placing.figures[1::-1])} corner"
        usual = "centre" if piece.form.diameter else nearest
        words = [*figures, *(f"due {_in_full(way)} of {corner.id}" for way, corner in placing.due)]
        words += [part for part in _lie(placing, table) if part != usual]
    if piece.on_top_of and not placing.is_centred and not (placing.join and placing.join.how in ("top", "across")):
        words.append(f"on {f'floor {piece.level} of ' if piece.level else ''}{' and '.join(piece.on_top_of)}")
    return [*words, f"inside {piece.inside}"] if piece.inside else words


def _in_full(way: str) -> str:
    return "-".join(_COMPASS[letter] for letter in way)


def _by_join(placing: Placing, join: Join, table: Table, called: Mapping[str, str]) -> list[str]:
    if join.how == "across":
        return [f"across {' and '.join(join.hosts)}"]
    host, way = table.pieces[join.hosts[0]], _in_full(join.way)
    if join.how == "top":
        return [f"on {host.id}'s {way} {'corner' if len(join.way) > 1 else 'edge'}"]
    wall = "wall" if table.game.look_of(host) in ("building", "ruin") else "side"
    part = {"end": f"{way} end", "inner": f"inner {way} wall"}.get(join.how, f"{way} {wall}")
    words = [f"against the {part} of the {called[host.id]}" if host.id in called else f"against {host.id}'s {part}"]
    if end := join.flush or join.from_middle:
        return [*words, f"{'flush' if join.flush else 'from its middle'} {_in_full(end)}"]
    along = turned(vector_of(join.way), 90.0)
    is_even = abs(np.ptp(host.pose.vertices[0] @ along) - np.ptp(placing.piece.pose.vertices[0] @ along)) < _SAME
    return words if placing.by_eye or placing.figures or is_even or placing.piece.form.wall else [*words, "centred"]


def _by_landmark(placing: Placing, table: Table) -> list[str]:
    assert placing.against
    (host, landmark), form = placing.against, placing.piece.form
    on = "on top of" if placing.piece.is_a("terrain") else "on"
    meeting = {"centre": f"centred {on} {host.id}", "angle": f"in the angle of {host.id}"}.get(landmark)
    meeting = meeting or f"against {host.id}'s {landmark} corner"
    point, *facing = _lie(placing, table)
    if form.wall:
        return [meeting, point]
    return [meeting if form.diameter or placing.is_centred else f"{point} {meeting}", *facing]


def id_runs(ids: Sequence[str]) -> str:
    """List ids, with three or more in a row given by their first and last."""

    def run(pair: tuple[int, str]) -> tuple[str, int]:
        match = re.fullmatch(r"(\D+)([1-9]\d{0,8})", pair[1])
        return (match[1], int(match[2]) - pair[0]) if match else (pair[1], -pair[0])

    runs = [[name for _, name in pairs] for _, pairs in groupby(enumerate(sorted(ids, key=id_order)), run)]
    return ", ".join(f"{names[0]}{_TO}{names[-1]}" if len(names) > 2 else ", ".join(names) for names in runs)
