"""Laying out a server: the best grade of wishes that can be met, then the exact search, then the tokens."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice, product

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from ....constraints.errors import Change, Impossible, NoTableFound
from ....constraints.games.aetherium.checker import check_server, nearest_walks, play_of
from ....constraints.games.aetherium.operation import LARGEST_SERVER, NODE, PYLON, Operation, size_words
from ....constraints.games.aetherium.server import Server
from ....constraints.words import counted, listed
from ....geometry.squares import walks
from ....geometry.zones import Board
from ....scenarios.games.options import ServerOptions
from ...request.table_request import dice
from .layout_model import LayoutModel, ServerGround, huddle_spots, scatter_spots
from .request import Slot, blank_server, slots_of
from .turns import with_tokens

_WALK = 0.24, 0.36  # from a pylon to its node, as a share of the server's side
_NO_WAY = 10_000
_HUDDLE = 2.0  # schemas that must touch spread over about this many times their own area
_MOST_SPOTS = 40_000
_TRIES = 3  # at each grade
_WISH_WORK, _EXACT_WORK = 0.15, 2.0
_ANOTHER_SEED = Change("another", {"seed": ""})
_MOST_GROWTH = 8  # how many larger servers are tried, for advice


@dataclass(frozen=True)
class Preferences:
    """What a good server has. Lengths are in squares, but for `apart`, which is a share of the server's side."""

    gap: int = 0  # between schemas
    apart: float = 0.0  # between two pylons, or two nodes
    uneven: int | None = None  # the most by which the pylons' walks to their nearest nodes differ
    farther: float | None = None  # the most by which a walk to another node is longer, as a share of the side
    off_centre: float | None = None  # of the middle of all schemas, with a node or pylon in every quarter
    clear: bool = False  # each node and pylon is free all round, and no schema lies on an impassable square


_GRADES = (
    Preferences(gap=1, apart=0.4, uneven=0, farther=0.25, off_centre=0.75, clear=True),
    Preferences(gap=1, apart=0.33, uneven=1, farther=0.4, off_centre=1.5, clear=True),
    Preferences(apart=0.3, uneven=1, off_centre=2, clear=True),
    Preferences(apart=0.25, uneven=2),
    Preferences(),
)


def _wished_layout(
    ground: ServerGround, slots: Sequence[Slot], wishes: Preferences, dice: np.random.Generator
) -> LayoutModel:
    """Make a model over a few random spots for each schema, which is what makes one seed differ from the next."""
    is_open = ground.operation.open_ground
    scattered = [scatter_spots(ground, slot, wishes.clear, dice) for slot in slots if is_open]
    spots = scattered or huddle_spots(ground, slots, dice)
    layout = LayoutModel(ground, slots, spots)
    layout.leave_room()
    layout.join_up(adjacent=4)  # corner to corner is a poor way across
    if not all(spots):
        return layout
    side = math.sqrt(len(ground.server.grid) if is_open else _HUDDLE * sum(slot.schema.form.area for slot in slots))
    _keep_apart(layout, wishes.gap if is_open else 0, round(wishes.apart * side))
    if wishes.uneven is not None:
        walk = max(round(dice.uniform(*_WALK) * side), 2)
        farthest = _NO_WAY if wishes.farther is None else walk + round(wishes.farther * side)
        _even_the_walks(layout, walk, walk + wishes.uneven, farthest, dice)
    if wishes.off_centre is not None and is_open:
        _fill_the_server(layout, wishes.off_centre)
    return layout


def _holding(layout: LayoutModel, kind: str) -> list[int]:
    return [index for index, slot in enumerate(layout.slots) if slot.post and slot.post.kind == kind]


def _straight_steps(layout: LayoutModel, first: int, second: int) -> NDArray[np.int_]:
    """Count the steps between two schemas' posts over open ground, for each pair of their spots."""
    starts, ends = (np.array([min(spot.post) for spot in layout.spots[index]]) for index in (first, second))
    offsets = np.abs(starts[:, None] - ends)
    return offsets.max(axis=2) if layout.ground.operation.adjacent == 8 else offsets.sum(axis=2)


def _keep_apart(layout: LayoutModel, gap: int, apart: int) -> None:
    """Rule out spots that are too close. What the user kept is not held to this, among itself."""
    lows = [np.array([spot.corner for spot in spots]) for spots in layout.spots]
    highs = [low + [spot.stencil.size for spot in spots] for low, spots in zip(lows, layout.spots, strict=True)]
    for (first, one), (second, other) in combinations(enumerate(layout.slots), 2):
        if one.schema.at and other.schema.at:
            continue
        gaps = np.maximum(lows[first][:, None] - highs[second], lows[second] - highs[first][:, None]).max(axis=2)
        clashes = (gaps < gap) & bool(gap)
        if one.post and other.post and one.post.kind == other.post.kind:
            clashes |= _straight_steps(layout, first, second) < apart
        layout.forbid(first, second, clashes)


def _even_the_walks(layout: LayoutModel, least: int, most: int, farthest: int, dice: np.random.Generator) -> None:
    """Rule out spots that make one roll luckier than another. Each pylon should be as far from its node as the rest."""
    ground, pylons = layout.ground, dice.permutation(_holding(layout, PYLON)).tolist()
    nodes, way = _holding(layout, NODE), ground.passable | ground.server.under(PYLON)
    for turn, node in enumerate(nodes):
        starts = [spot.post for spot in layout.spots[node]] if ground.server.marked else []
        detours = {post: walks(post, way, ground.operation.adjacent) for post in dict.fromkeys(starts)}
        for number, pylon in enumerate(pylons):
            steps = _straight_steps(layout, node, pylon)
            if detours:
                ends = [min(spot.post) for spot in layout.spots[pylon]]
                steps = np.array([[detours[start].get(end, _NO_WAY) for end in ends] for start in starts])
            if steps.size > 1:
                longest = most if number % len(nodes) == turn else farthest
                layout.forbid(node, pylon, (steps < least) | (steps > longest))


def _fill_the_server(layout: LayoutModel, off_centre: float) -> None:
    centre = np.array(layout.ground.server.board.centre)
    rows = [row for rows in layout.rows.values() for row in rows]
    spots = [spot for spots in layout.spots for spot in spots]
    # Twice the offset of a schema's middle is a whole number.
    offsets = np.array([2 * np.array(spot.corner) + spot.stencil.size for spot in spots]) - 2 * centre
    limit = round(2 * off_centre * len(layout.slots))
    for axis in offsets.T.astype(int).tolist():
        layout.model.add_linear_constraint(cp_model.LinearExpr.weighted_sum(rows, axis), -limit, limit)
    if sum(bool(slot.post) for slot in layout.slots) >= 4:
        quarters = [tuple(min(spot.post) >= centre) if spot.post else None for spot in spots]
        for quarter in product((False, True), repeat=2):
            layout.model.add_bool_or([row for row, its in zip(rows, quarters, strict=True) if its == quarter])


def _plain_conflict(ground: ServerGround, slots: Sequence[Slot]) -> Impossible | None:
    """Find a conflict that counting shows. Its reason is a clause, which `generate_server` makes a sentence of."""
    blank, server = ground.server, f"a server of {size_words(ground.server.board)}"
    if (area := round(sum(slot.schema.form.area for slot in slots))) > len(blank.grid):
        text = f"the schemas cover {area} squares, and {server} has {len(blank.grid)}"
        return Impossible(text, ("no-overlap", "on-the-server"))
    for slot in slots:
        if not ground.spot_count(replace(slot, post=None)):
            return Impossible(f"{slot.schema.title} does not fit on {server}, however it is turned", ("on-the-server",))
        if slot.post and not ground.spot_count(slot):
            return Impossible(f"a {slot.post.kind} does not fit on {slot.schema.title}", ("on-its-schema",))
        if slot.post and slot.post.kind == PYLON and not slot.post.at:
            most = len(ground.rim(next(ground.every_spot(slot)).post))
            if most < blank.room_needed:
                program = f"the largest program, of {blank.room_needed} models, needs one for each"
                return Impossible(f"a pylon has {most} squares next to it, and {program}", ("room-to-enter",))
    return None


def _exact_search(ground: ServerGround, slots: Sequence[Slot], work: float) -> Server | Impossible | None:
    """Search every spot, or return None if the work runs out. Rules are added one at a time, for a short proof."""
    blank, size = ground.server, f"a server of {size_words(ground.server.board)}"
    marks = f", with {counted(len(blank.marked), 'impassable square')}," if blank.marked else ""
    kept = " round the pieces that are kept" if blank.placed() else ""
    room, marked = f"{counted(blank.room_needed, 'free square')} next to", ("impassable",) if blank.marked else ()
    for slot in slots:
        if slot.post and not any(ground.suits(slot, spot.post) for spot in ground.every_spot(slot)):
            enters = slot.post.kind == PYLON
            text = f"{size}{marks} has no place{kept} for {slot.post.title}{f' with {room} it' if enters else ''}"
            return Impossible(text, (*marked, "room-to-enter") if enters else marked or ("impassable",))
    if sum(map(ground.spot_count, slots)) > _MOST_SPOTS:
        return None

    packing = _layout(ground, [replace(slot, post=None) for slot in slots])
    if not packing.solve(work) and packing.proved:
        text = f"{listed(slot.schema.id for slot in slots)} cannot all lie on {size}{kept}"
        return Impossible(text, ("no-overlap", "on-the-server"))

    text = f"no way of laying the schemas on {size}{marks}{kept} leaves {room} each pylon"
    rules = ("no-overlap", *marked, "room-to-enter")
    # Nodes can only be in the way, and their many places make a proof slow.
    pylons_only = [slot if slot.post and slot.post.kind == PYLON else replace(slot, post=None) for slot in slots]
    relaxed = _layout(ground, pylons_only)
    if not relaxed.solve(work) and relaxed.proved:
        return Impossible(text, rules)

    layout = _layout(ground, slots)
    if (server := layout.solve(work)) and server.cut_off:
        layout.join_up(ground.operation.adjacent)
        server, text, rules = layout.solve(work), f"{text} and a way between all nodes and pylons", (*rules, "cut-off")
    return Impossible(text, rules) if layout.proved else server


def _layout(ground: ServerGround, slots: Sequence[Slot]) -> LayoutModel:
    spots = [[spot for spot in ground.every_spot(slot) if ground.suits(slot, spot.post)] for slot in slots]
    layout = LayoutModel(ground, slots, spots)
    layout.order_twins()
    layout.leave_room()
    return layout


def generate_server(operation: Operation, seed: int, options: ServerOptions) -> Server:
    """Make a legal server, or raise a `Refusal`."""
    blank = blank_server(operation, seed, options)
    found = _lay_out(blank, options.effort, _EXACT_WORK * max(options.effort, 1))
    if isinstance(found, Impossible):
        reason = f"{operation.name} is impossible as asked: {found.reason}. [{', '.join(found.rules)}]"
        raise Impossible(reason, found.rules, changes=_tried_changes(blank), tried_seed=seed)
    if not found:
        reason = f"No server was found for {operation.name} within the effort limit, though there may be one."
        if changes := _tried_changes(blank):
            raise NoTableFound(reason, changes=changes, tried_seed=seed)
        raise NoTableFound(reason, changes=[_ANOTHER_SEED, Change("a higher", {"effort": ""})])
    kinds = list(blank.game.kinds)
    server = with_tokens(found, dice(seed, "tokens"))
    server = replace(server, pieces=tuple(sorted(server.pieces, key=lambda piece: kinds.index(piece.kind))))
    kept = {piece.id for piece in blank.pieces}
    for violation in check_server(server, tolerance=0).violations:
        if violation.severity == "error" or kept.isdisjoint(violation.pieces):
            reason = f"The server that was found fails its check: {violation.message}"
            raise NoTableFound(reason, changes=[_ANOTHER_SEED])
    return server


def _lay_out(blank: Server, effort: int, exact_work: float) -> Server | Impossible | None:
    ground, slots = ServerGround(blank), slots_of(blank)
    if conflict := _plain_conflict(ground, slots):
        return conflict
    for wishes in _GRADES if effort else _GRADES[-1:]:
        found = (_lay_out_to_wishes(ground, slots, wishes, attempt) for attempt in range(max(effort, 1)))
        if servers := [server for server in found if server]:
            return min(servers, key=_unevenness) if len(servers) > 1 else servers[0]
    return _exact_search(ground, slots, exact_work)


def _lay_out_to_wishes(ground: ServerGround, slots: Sequence[Slot], wishes: Preferences, attempt: int) -> Server | None:
    rolls = dice(ground.server.seed or 0, "layout", _GRADES.index(wishes), attempt)
    servers = (_wished_layout(ground, slots, wishes, rolls).solve(_WISH_WORK) for _ in range(_TRIES))
    return next(filter(None, servers), None)


def _unevenness(server: Server) -> tuple[int, int]:
    """Measure how the pylons differ: in the walk to the nearest node, then in the walks to all nodes."""
    play = play_of(server)
    nearest = nearest_walks(play) or [0]
    totals = [sum(filter(None, pylon["steps"].values())) for pylon in play["pylons"].values()]
    return max(nearest) - min(nearest), max(totals) - min(totals)


def _tried_changes(blank: Server) -> list[Change]:
    """Find the first change for which a server is really found, if there is one."""
    good = (change for change, server in _changes(blank) if isinstance(_lay_out(server, 0, _EXACT_WORK / 8), Server))
    return list(islice(good, 1))


def _changes(blank: Server) -> Iterator[tuple[Change, Server]]:
    """Yield changes to try, the smaller ones first. Kept pieces hold the board as it is."""
    smaller = [
        ({"models": str(size)}, replace(blank, largest_program=dict.fromkeys(blank.scenario.roles, size)))
        for size in (8, 5, 4, 3, 1)  # what a pylon has in the open, at an edge and in a corner
        if size < blank.room_needed
    ]
    yield from ((Change("use", models), server) for models, server in smaller if server.room_needed >= 3)
    if blank.pieces:
        yield Change("keep no piece"), replace(blank, pieces=())
    if blank.impassable:
        yield Change("mark no square as impassable"), replace(blank, impassable=frozenset())
    for (models, server), board in product([({}, blank), *smaller[:3]], [] if blank.pieces else _larger(blank)):
        yield Change("use", {"board": size_words(board), **models}), replace(server, board=board)
    yield from ((Change("use", models), server) for models, server in smaller if server.room_needed < 3)
    if blank.options.get("measures"):
        yield Change("leave out", {"measures": ""}), replace(blank, measures={})


def _larger(blank: Server) -> list[Board]:
    """List larger boards, from the least that could hold the schemas."""
    forms = [slot.schema.form for slot in slots_of(blank)]
    area, sides = sum(form.area for form in forms), [sorted(form.extent) for form in forms]
    width, height, boards = blank.board.width, blank.board.height, []
    while len(boards) < _MOST_GROWTH and min(width, height) < LARGEST_SERVER:
        width, height = (width, height + 1) if height < width else (width + 1, height)
        if width * height >= area and all(short <= height and long <= width for short, long in sides):
            boards.append(Board(width, height))
    return boards
