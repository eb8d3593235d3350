"""Steps on a server: the tokens go face down by the pylons, and a program enters with all of its models or none."""

import math
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
import shapely

from ....constraints.errors import BadInput, BadOption, IllegalStep, IllegalTable, Message, Syntax, unknown
from ....constraints.games.aetherium.checker import check_server, play_of
from ....constraints.games.aetherium.operation import MODEL, MOST_MODELS, NODE, PYLON, TOKEN, named_squares, stencil_of
from ....constraints.games.aetherium.server import PROGRAM_TAG, Server, ground_by, open_pylons
from ....constraints.model.pieces import Piece
from ....constraints.schema import number_or_word
from ....constraints.turns.next_step import NextStep
from ....constraints.words import counted, keyword, listed
from ....geometry.shapes import Point
from ....geometry.squares import Square, middle_of
from ....scenarios.options import one_of, option, whole
from ...request.table_request import dice, new_seed
from ...turns.take import Move, Placed


def without_tokens(server: Server) -> Server:
    """Leave the tokens to the players, but for those that were kept from another server."""
    kept = server.options.get("keep") or ()
    pieces = tuple(piece for piece in server.pieces if piece.kind != TOKEN or piece.id in kept)
    return replace(server, pieces=pieces, players_place=True)


def place_token(server: Server, move: Move, due: NextStep) -> Placed[Server]:
    """Put down the next token. Raises IllegalStep."""
    if move.reserve or move.tape is not None or move.angle is not None:
        text = f"A token goes by a pylon, with no tape, angle or reserve. {due.text}"
        raise IllegalStep(Message(text, Syntax(f" {due.hint}")))
    if move.piece not in (None, *due.pieces):
        raise IllegalStep(f"{move.piece} is out of turn. {due.text}")
    pylon, symbol = _read_move(server, str(due.role), move, move.dice_seed(server))
    token = replace(server.new_piece(TOKEN, "token"), side=due.role, beside=pylon.id, value=number_or_word(symbol))
    text = f"The {due.role} player put {token.id} face down by {pylon.id}."
    return Placed(server.with_pieces([token]).with_step(f"place {token.id}"), text)


def _read_move(server: Server, side: str, move: Move, seed: int) -> tuple[Piece, str]:
    """Return the pylon and the symbol that the move gives the side's next token."""
    operation, pylons = server.operation, open_pylons(server, side)
    spare = server.spare_symbols(side)
    by_lot = [spare[index] for index in dice(seed, "symbol", side, len(spare)).permutation(len(spare))]
    if not pylons:
        advice = Syntax(" `battlespace check` says what is wrong.")
        raise IllegalStep(Message(f"No pylon is left for the {side} player.", advice))
    if move.auto:
        return _best_pylon(server, pylons), max(by_lot, key=operation.die.count)
    pylon, typed = _read_named_pylon(server, move) if move.choose else (_pylon_at(server, side, move), None)
    if pylon not in pylons:
        others = listed((other.id for other in pylons), "or")
        raise IllegalStep(f"{pylon.id} already has a token of the {side} player, and may have only one. Take {others}.")
    if typed is not None and operation.symbol(typed) not in spare:
        symbols = listed(operation.symbols)
        raise IllegalStep(f"That is no symbol, or one already used. Each of {symbols} goes down once.")
    return pylon, by_lot[0] if typed is None else str(operation.symbol(typed))


def _best_pylon(server: Server, pylons: list[Piece]) -> Piece:
    """Find the pylon that a side most wants its likeliest roll to lead to: with room to enter, and near the nodes."""
    play = play_of(server)["pylons"]

    def drawbacks(pylon: Piece) -> tuple[bool, list[float]]:
        walks = sorted(math.inf if steps is None else steps for steps in play[pylon.id]["steps"].values())
        return play[pylon.id]["room"] < server.room_needed, walks

    return min(pylons, key=drawbacks)


def _read_named_pylon(server: Server, move: Move) -> tuple[Piece, object]:
    """Read `pylon-1=B`, or `pylon=pylon-1`, which leaves the symbol to the dice."""
    if len(move.choose) != 1:
        raise BadOption("choose", "one token goes down at a time. Keep one.")
    ((name, value),) = move.choose.items()
    name, symbol = (str(value), None) if keyword(name) == PYLON else (name, value)
    pylons = {keyword(pylon.id): pylon for pylon in server.placed(PYLON)}
    if keyword(name) not in pylons:
        raise BadOption("choose", f"this server has {unknown('pylon', name, pylons)}")
    return pylons[keyword(name)], symbol


def _point(server: Server, move: Move) -> Point:
    if not isinstance(move.at, str) or "," in move.at:
        return move.point(server)
    with option("at"):
        if len(squares := named_squares(move.at, server.board)) != 1:
            raise ValueError("name one square, such as E7")
    return middle_of(*squares)


def _pylon_at(server: Server, side: str, move: Move) -> Piece:
    """Find the pylon that the move is on or next to. Of several, it is the nearest that lacks the side's token."""
    spot, free = shapely.Point(_point(server, move)), open_pylons(server, side)
    by_nearness = sorted(server.placed(PYLON), key=lambda pylon: (pylon not in free, pylon.shape.core.distance(spot)))
    if pylon := next((pylon for pylon in by_nearness if ground_by(pylon, server).covers(spot)), None):
        return pylon
    nearest = by_nearness[0]
    cause = f"That square is next to no pylon. The nearest that is open is {nearest.id}, on {server.where(nearest)}."
    raise IllegalStep(cause, nearest.at)


def with_tokens(server: Server, dice: np.random.Generator) -> Server:
    """Put the tokens down in turn, each at a pylon and with a symbol that its player has yet to use."""
    for side in server.turn_order * len(server.operation.symbols):
        if pylons := [pylon.id for pylon in open_pylons(server, side)]:
            token = replace(server.new_piece(TOKEN, "token"), side=side, beside=pylons[dice.integers(len(pylons))])
            server = server.with_pieces([token])
    for side in server.turn_order:
        spare = server.spare_symbols(side)
        face_down = [token for token in server.tokens(side) if token.value is None]
        dealt = zip(face_down, dice.permutation(len(spare)).tolist(), strict=False)
        server = server.with_pieces(replace(token, value=number_or_word(spare[index])) for token, index in dealt)
    return server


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

    @property
    def text(self) -> str:
        """The roll, and what came of it."""
        server, pylon = self.server, self.pylon
        roll = f"Symbol {self.symbol}" if self.seed is None else f"Rolled {self.symbol} (seed {self.seed})"
        lead = f"{roll}: for the {self.side} player that is {pylon.title}, on {server.where(pylon)}."
        if self.models:
            return f"{lead}\nThe program enters: {listed(f'{m.id} on {server.where(m)}' for m in self.models)}."
        return (
            f"{lead}\nThe program must stay off the server: it has {counted(self.size, 'model')}, and the pylon has "
            f"{counted(len(self.room), 'free square')} next to it. No model is placed.\n"
            "This activation is over, and it is the opponent's turn. Roll again when the program next activates."
        )

    def as_dict(self) -> dict[str, object]:
        """Return what `enter --json` prints."""
        roll = {"symbol": self.symbol, "seed": self.seed, "pylon": self.pylon.id}
        places = {model.id: self.server.where(model) for model in self.models}
        return {"entered": bool(self.models), **roll, "room": len(self.room), "models": places}


def enter(server: Server, side: str, models: int, symbol: str | None = None, seed: int | None = None) -> Entrance:
    """Bring a program on, rolling the symbol unless it is given. Raises IllegalTable if the server breaks a rule."""
    operation = server.operation
    side, size = one_of("side", side, operation.roles), whole("models", models, 1, MOST_MODELS)
    seed = new_seed() if seed is None else whole("seed", seed, 0, 2**63)
    rolled = operation.die[dice(seed, "enter").integers(len(operation.die))]
    if (shown := rolled if symbol is None else operation.symbol(symbol)) is None:
        raise BadOption("symbol", f"the die has {unknown('symbol', symbol, operation.symbols)}")
    _require_legal(server)
    if not (pylon := server.pylon_for(side, shown)):
        raise BadInput(f"No token of the {side} player shows {shown}. Turn them over: give each its value in the file.")
    room = _best_first(server, pylon)
    entrance = Entrance(server, side, size, shown, seed if symbol is None else None, pylon, room)
    if size > len(room):
        return entrance
    program = zip(_program(server, side, size), room, strict=False)
    placed = [stencil_of(model.form).laid(replace(model, reserve=False), square) for model, square in program]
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
