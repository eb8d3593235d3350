"""A program enters the server: all of its models, or none."""

from dataclasses import dataclass, replace
from itertools import count

from ....constraints.errors import BadInput, BadOption, IllegalTable, unknown
from ....constraints.games.aetherium.checker import check_server
from ....constraints.games.aetherium.operation import MODEL, MOST_MODELS, NODE, stencil_of
from ....constraints.games.aetherium.server import PROGRAM_TAG, Server
from ....constraints.model.pieces import Piece
from ....geometry.squares import Square
from ....scenarios.options import one_of, whole
from ...request.table_request import dice, new_seed


@dataclass(frozen=True)
class Entrance:
    """A program's entry. Where it must stay off, `models` is empty and `server` is unchanged.

    `room` has the squares that were free. `seed` is that of the roll, if one was made.
    """

    server: Server
    side: str
    size: int
    symbol: str
    seed: int | None
    pylon: Piece
    room: tuple[Square, ...]
    models: tuple[Piece, ...] = ()


def enter(server: Server, side: str, models: int, symbol: str | None = None, seed: int | None = None) -> Entrance:
    """Bring a program on, rolling the symbol unless it is given. Raises IllegalTable if the server breaks a rule."""
    operation = server.operation
    side, size = one_of("side", side, operation.roles), whole("models", models, 1, MOST_MODELS)
    seed = new_seed() if seed is None else whole("seed", seed, 0, 2**63)
    shown = (
        operation.die[dice(seed, "enter").integers(len(operation.die))] if symbol is None else operation.symbol(symbol)
    )
    if shown is None:
        raise BadOption("symbol", f"the die has {unknown('symbol', symbol, operation.symbols)}")
    _require_legal(server)
    if not (pylon := server.pylon_for(side, shown)):
        raise BadInput(f"No token of the {side} player shows {shown}. Turn them over: give each its value in the file.")
    room = _best_first(server, pylon)
    entrance = Entrance(server, side, size, shown, seed if symbol is None else None, pylon, room)
    if size > len(room):
        return entrance
    program = _program(server, side, size)
    placed = [
        stencil_of(model.form).laid(replace(model, reserve=False), square)
        for model, square in zip(program, room, strict=False)
    ]
    server = server.with_pieces(placed).settled(model.id for model in placed)
    _require_legal(server)
    return replace(entrance, server=server, models=tuple(server.by_id[model.id] for model in placed))


def _require_legal(server: Server) -> None:
    if not (verdict := check_server(server)).legal:
        raise IllegalTable(verdict.violations[0].message)


def _best_first(server: Server, pylon: Piece) -> tuple[Square, ...]:
    """Order a pylon's free squares: those that no other pylon needs, then those nearest to a node."""
    walks = [server.steps_to(node) for node in server.placed(NODE)]
    shared = {s for other in server.placed(pylon.kind) if other.id != pylon.id for s in server.next_to(other)}

    def rank(square: Square) -> tuple[bool, list[int], Square]:
        return square in shared, sorted(walk.get(square, len(server.grid)) for walk in walks), square

    return tuple(sorted(server.entry_squares(pylon), key=rank))


def _program(server: Server, side: str, size: int) -> list[Piece]:
    """Pick a program of this size that waits in reserve, or else loose models there, made up with new ones."""
    programs = server.programs(side)

    def can_enter(model: Piece) -> bool:
        return model.reserve and len(stencil_of(model.form).squares) == 1 and stencil_of(model.form).whole

    for tag, models in programs.items():
        if tag and len(models) == size and all(map(can_enter, models)):
            return models
    models = list(filter(can_enter, programs.get(None, [])))[:size]
    while len(models) < size:
        models.append(replace(server.new_piece(MODEL, side), side=side))
        server = server.with_pieces(models[-1:])
    tag = next(tag for number in count(1) if (tag := f"{PROGRAM_TAG}{number}") not in programs)
    return [replace(model, tags=(*model.tags, tag)) for model in models]
