"""The moves that turn one table into another, as instructions for a player with a tape."""

from dataclasses import dataclass, fields
from typing import Any

from ...constraints.checking.moves import Move
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.model.table import Table
from ...constraints.words import capitalised, listed
from ...geometry.lengths import in_unit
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

    def as_dict(self) -> dict[str, Any]:
        return dict(vars(self))


def steps_between(before: Setup, after: Setup) -> list[MoveStep]:
    """List the moves that turn one table into another. What is beneath comes before what is on top."""
    old, table = {piece.id: piece for piece in before.pieces}, after.table()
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
    return MoveStep(
        new.id, in_unit(east, table.units, 4), in_unit(north, table.units, 4), in_unit(turn, "in"), at, message
    )
