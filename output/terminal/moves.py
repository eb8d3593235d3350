"""The moves and steps that turn one table into another, for a player with a tape. None names a secret."""

from collections.abc import Sequence
from dataclasses import dataclass, fields
from itertools import pairwise

from ...constraints.checking.moves import Move
from ...constraints.errors import Message, Syntax
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import THEN, Setup
from ...constraints.model.table import Table
from ...constraints.turns.progress import Progress
from ...constraints.words import capitalised, listed, player
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point
from ..sections.tape_text import tape_text

_PLACE = ("at", "angle", "on_top_of", "inside", "level")


@dataclass(frozen=True)
class MoveStep:
    """One piece's move: its middle's `east` and `north` in the table's units, and its `turn` anticlockwise."""

    piece: str
    east: float
    north: float
    turn: float
    at: tuple[float, ...] | None
    message: str


def steps_between(before: Setup, after: Setup) -> list[MoveStep]:
    """List the moves that turn one table into another. What is beneath comes before what is on top."""
    old, table = before.by_id, after.table()
    changed = [piece for piece in after.pieces if piece != old.get(piece.id, piece)]
    changed.sort(key=lambda piece: len(table.beneath(piece)))
    return [_step(old[piece.id], piece, after, table) for piece in changed]


def _footing(piece: Piece) -> str:
    if not piece.supports:
        return "on the ground"
    floor = f"floor {piece.level} of " if piece.level else ""
    return f"{'inside' if piece.inside else 'on'} {floor}{listed(piece.supports)}"


def _step(old: Piece, new: Piece, after: Setup, table: Table) -> MoveStep:
    east, north = (new.pose.middles[0] - old.pose.middles[0]).round(6).tolist() if old.at and new.at else (0.0, 0.0)
    turn = round(180 - (180 - new.angle + old.angle) % 360, 3)
    doings = []
    if (new.on_top_of, new.inside, new.level) != (old.on_top_of, old.inside, old.level):
        doings.append(f"put {{}} {_footing(new)}")
    if climb := after.change_of_floor(old, new):
        doings.append(f"take {{}} {climb}")
    if east or north:
        doings.append(f"move {{}} {Move(new.id, east, north).words(table)}")
    if turn:
        doings.append(f"turn {{}} {abs(turn):g} degrees {'anticlockwise' if turn > 0 else 'clockwise'}")
    # A game with pieces of its own may change more than their place.
    for name in (field.name for field in fields(new) if field.name not in _PLACE):
        if (value := getattr(new, name)) != getattr(old, name) and isinstance(value, str | int):
            doings.append(f"give {{}} {name}: {value}")
    said = [doing.replace("{}", "it" if n else new.title, 1) for n, doing in enumerate(doings or ["change {}"])]
    at = new.at and tuple(in_unit(length, table.units) for length in new.at)
    message = f"{capitalised(', then '.join(said))}."
    if at and table.units == "sq":
        square = f"on {after.square_name(new.at)}, " if new.at and new.form.extent.max() <= 1 else ""
        message += f" It then stands {square}at [{at[0]:g}, {at[1]:g}]."
    elif at:
        message += f" It then stands at {tape_text(new, table)}."
    east, north = in_unit(east, table.units, 4), in_unit(north, table.units, 4)
    return MoveStep(new.id, east, north, in_unit(turn, "in"), at, message)


def spot_words(at: Point, table: Table) -> str:
    """Word a spot as `--at` takes it, and as a tape finds it: `26.5,4 (3½ in from east, 4 in from south)`."""
    (x, y), board = at, table.board
    across = (x, "west") if x <= board.width / 2 else (board.width - x, "east")
    up = (y, "south") if y <= board.height / 2 else (board.height - y, "north")
    figures = ", ".join(f"{table.length(length)} from {edge}" for length, edge in (across, up))
    return Message(Syntax(f"{in_unit(x, table.units, 3):g},{in_unit(y, table.units, 3):g} ({figures})", figures))


def steps_text(stages: Sequence[Progress]) -> str:
    """Say what was done between each of these states of one setup and the next, a line a piece or choice."""
    lines = []
    for before, after in pairwise(stages):
        role = before.turn.role if before.turn else None
        for line in after.setup.steps_taken[len(before.setup.steps_taken) :]:
            verb, _, name = line.removeprefix(THEN).partition(" ")
            who = None if line.startswith(THEN) else player(role, after.table.scenario.roles)
            lines.append(capitalised(_deed(verb, name, who, after)))
    return "\n".join(lines)


def _deed(verb: str, name: str, who: str | None, progress: Progress) -> str:
    table = progress.table
    if verb == "choose":
        called, value = table.scenario.choices[name].title(name, table.scenario.roles), progress.setup.choices.get(name)
        return f"{called} is settled, in secret." if value is None else f"{called}: {value}."
    piece = table.pieces[name]
    title = f"model {piece.id}" if piece.title == piece.id and piece.kind == "model" else piece.title
    if verb == "hide":
        return f"{who} gave {title} its value, in secret."
    if piece.reserve:
        return f"{who} held {title} in reserve." if who else f"{title} starts in reserve."
    if not piece.at:
        return f"{title} is carried by {table.pieces[str(piece.carried_by)].title}."
    where = f"at {spot_words(piece.at, table)}"
    where += f", at angle {piece.angle:g}" if not piece.form.diameter else ""
    where += f", {'inside' if piece.inside else 'on'} {listed(piece.supports)}" if piece.supports else ""
    return f"{who} put {title} {where}." if who else f"{title} goes {where}."
