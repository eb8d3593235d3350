"""The opening shots and the way to the centre, in words for the sheet and the terminal."""

from itertools import groupby

from ....constraints.games.classic.checker import FirstTurn, March
from ....constraints.words import counted, listed
from ...sections.tape_text import id_runs


def shot_lines(opening: FirstTurn) -> list[str]:
    """Word a line for each figure that has a shot: `a1, Assault Rifle: d2 at 71 cm`."""
    table, lines = opening.table, []
    for (shooter, weapon), shots in groupby(opening.shots, lambda shot: (shot.shooter.id, shot.mode.name)):
        targets = (f"{s.target.id} at {table.length(s.gap)}{' (short range)' if s.short else ''}" for s in shots)
        lines.append(f"{shooter}, {weapon}: {listed(targets)}")
    return lines


def no_shots(opening: FirstTurn) -> str:
    return "none known" if opening.unknown else "none: nobody has a rival both in sight and in range"


def unknown_weapons(opening: FirstTurn) -> str:
    ids = [model.id for model in opening.unknown]
    return f"no gear is given for {id_runs(ids)}, so their ranges are not checked" if ids else ""


def march_words(marches: list[March], opening: FirstTurn) -> str:
    """Word a side's way to the centre: `7 AP for a2 (33.1 cm, 2 turns), 12 for the last`."""
    if not marches:
        return "no way without crossing terrain"
    first, last = marches[0], marches[-1]
    turns = f", {counted(first.turns, 'turn')}" if first.turns else ""
    rest = f", and {last.points} for its slowest, {last.model.id}" if last.points > first.points else ""
    return f"{first.points} AP for {first.model.id} ({opening.table.length(first.length)}{turns}){rest}"
