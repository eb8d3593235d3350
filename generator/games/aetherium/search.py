"""Laying out a server: the best grade of wishes that can be met, then the exact search, then the tokens."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product

from ....constraints.errors import Change, Impossible, NoTableFound
from ....constraints.games.aetherium.checker import check_server, nearest_walks, play_of
from ....constraints.games.aetherium.operation import LARGEST_SERVER, Operation, size_words
from ....constraints.games.aetherium.server import Server
from ....geometry.zones import Board
from ....scenarios.games.options import ServerOptions
from ...request.table_request import dice
from .exact import Conflict, exact_search, plain_conflict
from .preferences import GRADES, Preferences, wished_layout
from .request import Slot, blank_server, slots_of
from .spots import ServerGround
from .tokens import with_tokens

_TRIES = 3  # at each grade
_WISH_WORK, _EXACT_WORK = 0.15, 2.0
_ANOTHER_SEED = Change("another", {"seed": ""})
_MOST_GROWTH = 8  # how many larger servers are tried, for advice


def generate_server(operation: Operation, seed: int, options: ServerOptions) -> Server:
    blank = blank_server(operation, seed, options)
    effort = options.effort
    found = _lay_out(blank, effort, _EXACT_WORK * max(effort, 1))
    if isinstance(found, Conflict):
        reason = f"{operation.name} is impossible as asked: {found.text}. [{', '.join(found.rules)}]"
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
            raise NoTableFound(
                f"The server that was found fails its check: {violation.message}", changes=[_ANOTHER_SEED]
            )
    return server


def _lay_out(blank: Server, effort: int, exact_work: float) -> Server | Conflict | None:
    ground, slots = ServerGround(blank), slots_of(blank)
    if conflict := plain_conflict(ground, slots):
        return conflict
    for wishes in GRADES if effort else GRADES[-1:]:
        found = (_wished(ground, slots, wishes, attempt) for attempt in range(max(effort, 1)))
        if servers := [server for server in found if server]:
            return min(servers, key=_unevenness) if len(servers) > 1 else servers[0]
    return exact_search(ground, slots, exact_work)


def _wished(ground: ServerGround, slots: Sequence[Slot], wishes: Preferences, attempt: int) -> Server | None:
    rolls = dice(ground.server.seed or 0, "layout", GRADES.index(wishes), attempt)
    servers = (wished_layout(ground, slots, wishes, rolls).solve(_WISH_WORK) for _ in range(_TRIES))
    return next(filter(None, servers), None)


def _unevenness(server: Server) -> tuple[int, int]:
    """Measure how the pylons differ: in the walk to the nearest node, then in the walks to all nodes."""
    play = play_of(server)
    nearest = nearest_walks(play) or [0]
    totals = [sum(filter(None, pylon["steps"].values())) for pylon in play["pylons"].values()]
    return max(nearest) - min(nearest), max(totals) - min(totals)


def _tried_changes(blank: Server) -> list[Change]:
    """Find the first change for which a server is really found, if there is one."""
    for change, changed in _changes(blank):
        if isinstance(_lay_out(changed, 0, _EXACT_WORK / 8), Server):
            return [change]
    return []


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
