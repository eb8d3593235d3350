"""Where each piece of terrain and each token goes: by figures that can be read off a tape, or by another piece."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, groupby, islice, product

import numpy as np

from ..geometry.shapes import Floats, Form, Point, angle_between, turned
from .groups import TOUCHING, Group, groups_of
from .joins import Join, is_upright, landmarks, reach, touched_sides, vector_of, way_of
from .model.pieces import Piece
from .model.table import Table
from .rules.spacing import pairs_nearer_than
from .words import capitalised, id_order, plural

_EDGES = ("WE", "SN")
_EXACT = 0.004  # inches: a file holds rounded numbers, and pieces that touch stand a hair apart
_MEETING = 1 / 64  # inches within which two corners are one
_MOST_HOSTS = 8  # more than these touch one piece only in a heap
_MOST_FAULTS = 40  # a table with more is too far from legal for its rounding to matter


@dataclass(frozen=True)
class TapeFigure:
    """A distance from one edge, in whole steps of the tape. `error` is what rounding added to x or y, in inches."""

    edge: str
    steps: int
    error: float

    @property
    def axis(self) -> int:
        return int(self.edge in _EDGES[1])

    def other_way(self, step: float) -> "TapeFigure":
        """Round the figure up instead of down, or down instead of up."""
        shift = -1 if self.error > 0 else 1
        return TapeFigure(self.edge, self.steps + shift * (1 if self.edge in "WS" else -1), self.error + shift * step)


@dataclass(frozen=True)
class Placing:
    """Two figures fix the `dot`. Where words cannot say how the piece is turned, a third fixes the `ring`.

    Pieces that are already down take the place of figures. The dot is on one of the `landmarks` of a piece that this
    one stands `against`; or it has a `join`, and a way that it `lies` if that is not the join's own; or a ruin's corner
    is `due` north, east, south or west of another. Scatter has a join that is only roughly true, to be set `by_eye`.
    """

    piece: Piece
    dot: Point
    ring: Point | None
    figures: tuple[TapeFigure, ...]
    against: tuple[Piece, str] | None = None
    join: Join | None = None
    lies: str = ""
    due: tuple[tuple[str, Piece], ...] = ()
    by_eye: bool = False

    @property
    def is_centred(self) -> bool:
        return self.against is not None and self.against[1] == "centre"

    @property
    def is_by_centre(self) -> bool:
        """Whether the dot is the centre of a rectangle or a round piece."""
        return self.dot == self.piece.at and not (self.piece.form.wall or self.piece.form.outline)

    def built(self, table: Table, down: Mapping[str, Piece]) -> Piece:
        """Return the piece where these figures put it, given where they put the pieces that are already `down`."""
        assert self.piece.at
        dot, turn = np.array(self.dot), 0.0
        if host := self.against[0] if self.against else self.join and table.pieces[self.join.hosts[0]]:
            turn = down[host.id].angle - host.angle
            dot = down[host.id].pose.at[0] + turned(dot - host.pose.at[0], turn)
        for figure in self.figures[:2]:
            dot[figure.axis] = self.dot[figure.axis] + figure.error
        if self.ring:
            side, third = np.subtract(self.ring, self.dot), self.figures[2]
            laid, length = side.copy(), float(np.hypot(*side))
            laid[third.axis] = np.clip(self.ring[third.axis] + third.error - dot[third.axis], -length, length)
            laid[1 - third.axis] = np.copysign(np.sqrt(length**2 - laid[third.axis] ** 2), side[1 - third.axis])
            turn = float(np.degrees(np.arctan2(laid[1], laid[0]) - np.arctan2(side[1], side[0])))
        x, y = (dot + turned(np.subtract(self.piece.at, self.dot), turn)).tolist()
        return replace(self.piece, at=(x, y), angle=(self.piece.angle + turn) % 360)


Placed = Sequence[tuple[Group, Sequence[Placing]]]


@dataclass(frozen=True)
class FigureCount:
    """The tape figures on a sheet. `on_half_inches` is a share, of whole centimetres on a metric table."""

    figures: int
    terrain_figures: int  # those of them that are not for tokens
    on_half_inches: float | None  # None where there is no figure
    slanted_pieces: int


def count_figures(table: Table) -> FigureCount:
    """Count the figures that page 1 prints for the terrain and the tokens."""
    placed = [placing for _, members in placings(table) for placing in members]
    figures = [figure for placing in placed for figure in placing.figures]
    share = round(sum(_is_round(figure, table) for figure in figures) / len(figures), 3) if figures else None
    slanted = [placing for placing in placed if not placing.piece.form.diameter and not is_upright(placing.piece.angle)]
    of_terrain = sum(len(placing.figures) for placing in placed if placing.piece.is_a("terrain"))
    return FigureCount(len(figures), of_terrain, share, len(slanted))


def farthest_corner(form: Form, mark: Floats) -> Floats:
    """Find where an outline has its ○, when its ● is at `mark`."""
    corners = np.array([at for at, _ in form.outer_corners])
    return corners[np.linalg.norm(corners - mark, axis=1).round(3).argmax()]


def _is_round(figure: TapeFigure, table: Table) -> bool:
    return figure.steps % round(table.tape.coarse / table.tape.printed) == 0


def placings(table: Table) -> Placed:
    """List each group with its pieces' places, in the order of building. The tokens follow, a group for each kind."""
    kinds, groups = list(table.game.kinds), groups_of(table)
    tokens = [piece for piece in table.placed() if piece.kind != "model" and not piece.is_a("terrain")]
    tokens.sort(key=lambda piece: (kinds.index(piece.kind), id_order(piece.id)))
    groups += [Group(capitalised(plural(noun)), tuple(like)) for noun, like in groupby(tokens, lambda one: one.noun)]
    pieces, near = [piece for group in groups for piece in group.pieces], defaultdict[str, list[Piece]](list)
    may_host = np.array([piece.is_a("terrain") and _is_plain(piece.id) for piece in pieces], bool)
    wanted, beside = np.triu(np.outer(may_host, np.ones_like(may_host))), defaultdict[str, set[str]](set)
    for host, later, _ in pairs_nearer_than(pieces, TOUCHING, wanted):
        near[later.id].append(host)
        beside[host.id].add(later.id)
    bearing, down = {below for piece in table.placed() for below in piece.supports}, dict[str, Placing]()
    loose = {piece.id for piece in pieces if table.game.look_of(piece) == "scatter"} - bearing
    for group in groups:
        typed = {piece.id: piece for piece in group.pieces}  # where each stands when the words are typed back
        for piece in group.pieces:
            hosts = [down[host.id] for host in near[piece.id][:_MOST_HOSTS]]
            hosts.sort(key=lambda host: (host.by_eye, host.piece.supports != piece.supports))
            measured, sides = placing_of(piece, table), _sides_touched(piece, hosts)
            # Scatter that is set against this piece goes wherever it goes.
            going = loose & beside[piece.id]
            if piece.id in loose and (found := _clear_side(piece, sides, typed, going)):
                side, typed[piece.id] = found
                down[piece.id] = replace(measured, ring=None, figures=(), join=side, by_eye=True)
            else:
                corners = [one for one in group.corners if one.id in down] if piece in group.corners else []
                down[piece.id] = _easiest(measured, hosts, sides, corners, table)
    kept = {placing.piece.id: placing for placing in _kept_legal(list(down.values()), table)}
    return [(group, [kept[piece.id] for piece in group.pieces]) for group in groups]


def _sides_touched(piece: Piece, hosts: Sequence[Placing]) -> list[Join]:
    is_plain = not (piece.form.wall or piece.form.outline)
    beside = [host.piece for host in hosts if is_plain and host.piece.id not in piece.supports]
    return [join for host in beside for join in touched_sides(piece.pose, host.pose, host.id, TOUCHING)]


def _clear_side(
    piece: Piece, sides: Sequence[Join], typed: Mapping[str, Piece], ignored: set[str]
) -> tuple[Join, Piece] | None:
    """Find a side at whose middle scatter would land on no other piece of its group, and the piece as it lands."""
    level = [one for one in typed.values() if one.supports == piece.supports and one.id not in (piece.id, *ignored)]
    for side in (side for side in sides if side.hosts[0] in typed):
        there = piece.posed(side.pose(piece.form, [typed[side.hosts[0]].pose]))
        if not any(there.shape.polygon.intersection(one.shape.polygon).area > TOUCHING for one in level):
            return side, there
    return None


def _easiest(
    measured: Placing, hosts: Sequence[Placing], sides: Sequence[Join], corners: Sequence[Piece], table: Table
) -> Placing:
    """Set a piece with the fewest figures: by the pieces that it touches, or by its ruin's other `corners`."""
    piece = measured.piece
    is_plain = not (piece.form.wall or piece.form.outline)
    firm = {host.piece.id: host.piece for host in hosts if not host.by_eye}
    sides = [join for join in sides if join.hosts[0] in firm]
    # A token that happens to touch a wall is quicker to measure than to word, unless it is at the wall's middle.
    is_terrain = piece.is_a("terrain")
    along = [way for join in sides for way in (_joins_along(join) if is_terrain else [join])]
    joins = [*_joins_on_top(piece, firm), *along] if is_plain else []
    ways = chain(
        (way for host in firm.values() for way in _by_landmark(host, piece)),
        (way for join in joins for way in _by_join(join, piece, table)),
        (way for join in sides if is_terrain for way in _by_side_and_figure(join, piece, table)),
    )
    return next(ways, None) or _in_line(measured, corners)


def _by_landmark(host: Piece, piece: Piece) -> Iterator[Placing]:
    """Yield the ways to set a piece on another's centre, in its angle or corner to corner with it."""
    form = piece.form
    if not (form.diameter or (form.size and piece.is_a("terrain") and is_upright(piece.angle))):
        return
    is_level = (host.supports, host.level) == (piece.supports, piece.level)
    is_on_it = piece.on_top_of == (host.id,) and not (piece.level or form.wall)
    for name, point in landmarks(host.pose, form.radius).items():
        dots = piece.pose.at if name == "centre" else piece.pose.vertices[0, : 1 if form.wall else None]
        # Pieces that share a side as well as a corner are easier to set by that side.
        is_diagonal = form.diameter or form.wall or name == way_of(piece.pose.at[0] - point + 1e-9)
        if is_on_it if name == "centre" else is_level and is_diagonal:
            for dot in dots[np.abs(dots - point).max(axis=1) < _MEETING / 2].tolist():
                yield Placing(piece, tuple(dot), None, (), (host, name))


def _joins_on_top(piece: Piece, hosts: Mapping[str, Piece]) -> list[Join]:
    if piece.level or len(piece.on_top_of) > 2 or not hosts.keys() >= {*piece.on_top_of}:
        return []
    if len(piece.on_top_of) == 2:
        return [Join("across", piece.on_top_of)]
    return [Join("top", piece.on_top_of, way) for way in (*"NESW", "NE", "SE", "SW", "NW") if piece.on_top_of]


def _joins_along(side: Join) -> list[Join]:
    ends = [way_of(turned(vector_of(side.way), turn)) for turn in (90.0, -90.0)]
    return [side, *(replace(side, flush=end) for end in ends), *(replace(side, from_middle=end) for end in ends)]


def _astray(join: Join, piece: Piece, table: Table) -> Iterator[tuple[str, Floats]]:
    """Yield the way that a piece `lies` by a join, if it is square to its host, and how far the join is out."""
    hosts, (x, y) = [table.pieces[host].pose for host in join.hosts], piece.form.extent
    for lies in ("", "E", "N"):
        pose = join.pose(piece.form, hosts, lies=lies)
        period = 90 if abs(x - y) < _EXACT else 180
        if piece.form.diameter or angle_between((pose.angles[0] - piece.angle) * 360 / period, 0) < 0.1:
            yield lies, np.abs(pose.at[0] - piece.pose.at[0])
            return


def _by_join(join: Join, piece: Piece, table: Table) -> Iterator[Placing]:
    for lies, astray in _astray(join, piece, table):
        if astray.max() < _MEETING and piece.at:
            yield Placing(piece, piece.at, None, (), join=join, lies=lies)


def _by_side_and_figure(join: Join, piece: Piece, table: Table) -> Iterator[Placing]:
    """Set a piece against an upright side, with one figure along that side to its nearer end."""
    axis, corners = int(join.way in "EW"), piece.pose.vertices[0]
    for lies, astray in _astray(join, piece, table):
        if len(join.way) == 1 and astray[1 - axis] < _MEETING:
            dot = min(corners, key=lambda corner: _figure(corner, axis, table).steps)
            yield Placing(piece, tuple(dot.tolist()), None, (_figure(dot, axis, table),), join=join, lies=lies)


def _in_line(measured: Placing, corners: Sequence[Piece]) -> Placing:
    """Drop each figure that an upright corner shares with an earlier one of its ruin, and both if their legs meet."""
    due, figures = [], list(measured.figures)
    for figure in () if measured.ring else measured.figures:
        for corner in (corner for corner in corners if _is_plain(corner.id)):
            if abs((apart := measured.dot - corner.pose.at[0])[figure.axis]) < _MEETING:
                due.append((way := way_of(apart * np.eye(2)[1 - figure.axis]), corner))
                if abs(reach(corner.pose, vector_of(way)) + reach(measured.piece.pose, -vector_of(way))) < _MEETING:
                    return replace(measured, figures=(), join=Join("end", (corner.id,), way))
                figures.remove(figure)
                break
    return replace(measured, figures=tuple(figures), due=tuple(due))


def _is_plain(name: str) -> bool:
    """Whether an id is printed whole, and can be read back from among other words."""
    return len(name) <= 8 and name.isalnum()


def placing_of(piece: Piece, table: Table) -> Placing:
    """Find the easiest way to give a piece's place in tape figures."""
    return min(_ways(piece, table), key=lambda way: _cost(way, table))


def _figure(point: Floats, axis: int, table: Table) -> TapeFigure:
    """Measure a point from the nearer of the two edges."""
    span, step = (table.board.width, table.board.height)[axis], table.tape.printed
    far = bool(point[axis] > span / 2 + 1e-6)
    distance = float(span - point[axis] if far else point[axis])
    steps = round(distance / step)
    return TapeFigure(_EDGES[axis][far], steps, (steps * step - distance) * (-1 if far else 1))


def _ways(piece: Piece, table: Table) -> Iterator[Placing]:
    form, corners = piece.form, piece.pose.vertices[0]
    if form.outline:
        corners = piece.pose.placing(np.array([at for at, _ in form.outer_corners]))[0]
    if form.size and not form.wall and piece.at == table.board.centre and is_upright(piece.angle):
        corners = np.vstack([corners, piece.pose.at])  # whatever its size, the table's centre is easy to find
    for index, dot in enumerate(corners[:1] if form.wall else corners):
        figures, ring = (_figure(dot, 0, table), _figure(dot, 1, table)), None
        if form.outline:
            ring = piece.pose.placing(farthest_corner(form, form.outer_corners[index][0])[None])[0, 0]
        elif form.size and not is_upright(piece.angle):
            # The longer the side, the less an error in its far end turns the piece.
            ends = corners[[(index + 1) % len(corners), index - 1]]
            ring = ends[np.linalg.norm(ends - dot, axis=1).round(6).argmax()]
        if ring is not None:
            # Turning the piece moves the ring most across the side, so that is the way to measure.
            figures += (_figure(ring, int(np.abs(ring - dot).round(6).argmin()), table),)
        yield Placing(piece, tuple(dot.tolist()), None if ring is None else tuple(ring.tolist()), figures)


def _cost(placing: Placing, table: Table) -> tuple[float, ...]:
    """Rank a corner to measure to: on half inches, on quarter inches, needing no rounding, then near its edges."""
    first, second, *_ = placing.figures
    exact = max(abs(first.error), abs(second.error)) < _EXACT
    inches = table.units != "cm"
    return (
        not (exact and _is_round(first, table) and _is_round(second, table)),
        not (inches and exact and first.steps % 4 == second.steps % 4 == 0),
        inches and not exact,
        first.steps + second.steps,
    )


def _faults(placed: list[Placing], table: Table) -> set[tuple[str, tuple[str, ...]]]:
    down: dict[str, Piece] = {}
    for placing in placed:
        down[placing.piece.id] = placing.built(table, down)
    built = table.with_pieces(down.values())
    rules = [rule for rule in table.scenario.rules if rule.severity != "generate-only" and not rule.decided_by_list]
    return set(islice(((rule.id, found.pieces) for rule in rules for found in rule.violations(built)), _MOST_FAULTS))


def _kept_legal(placed: list[Placing], table: Table) -> list[Placing]:
    """Round a figure away from a limit where rounding two pieces towards it would take more than is forgiven."""
    rough = [index for index, placing in enumerate(placed) if any(abs(f.error) > _EXACT for f in placing.figures)]
    faults = _faults(placed, table) if rough else set()
    if not 0 < len(faults) < _MOST_FAULTS or not (faults := faults - (before := _faults([], table))):
        return placed
    for index in rough:
        placing = placed[index]
        if not any(placing.piece.id in ids or not ids for _, ids in faults):
            continue
        options = [(f, f.other_way(table.tape.printed)) if abs(f.error) > _EXACT else (f,) for f in placing.figures]
        for figures in list(product(*options))[1:]:
            tried = [*placed[:index], replace(placing, figures=figures), *placed[index + 1 :]]
            if (left := _faults(tried, table) - before) < faults:
                placed, faults = tried, left
                break
    return placed
