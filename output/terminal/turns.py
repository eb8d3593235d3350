"""What the terminal says of steps that were taken. It names no secret: both players may be looking."""

from collections.abc import Sequence
from itertools import pairwise

from ...constraints.model.setup import THEN
from ...constraints.model.table import Table
from ...constraints.turns.progress import Progress
from ...constraints.words import capitalised, listed, player
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point


def spot_words(at: Point, table: Table) -> str:
    """Word a spot as `--at` takes it, and as a tape finds it: `26.5,4 (3½ in from east, 4 in from south)`."""
    (x, y), board = at, table.board
    across = (x, "west") if x <= board.width / 2 else (board.width - x, "east")
    up = (y, "south") if y <= board.height / 2 else (board.height - y, "north")
    figures = ", ".join(f"{table.length(length)} from {edge}" for length, edge in (across, up))
    return f"{in_unit(x, table.units, 3):g},{in_unit(y, table.units, 3):g} ({figures})"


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
        return f"{title} is carried by {piece.carried_by}."
    where = f"at {spot_words(piece.at, table)}"
    where += f", at angle {piece.angle:g}" if not piece.form.diameter else ""
    where += f", {'inside' if piece.inside else 'on'} {listed(piece.supports)}" if piece.supports else ""
    return f"{who} put {title} {where}." if who else f"{title} goes {where}."
