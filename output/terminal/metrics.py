"""How a table plays, as text for the terminal."""

import math
from collections.abc import Iterable, Iterator

from ...constraints.metrics import TableMetrics
from ...constraints.words import listed

_MOST_NAMED = 6


def report_text(play: TableMetrics, more: Iterable[tuple[str, str]] = ()) -> str:
    """Word how a table plays. `more` are a game's own rows, each a name and its text."""
    rows = (f"  {name:<13}{text}" for name, text in (*more, *_rows(play)))
    return "\n".join(["How it plays (advice, not rules):", *rows])


def some_of(items: list[str]) -> str:
    rest = len(items) - _MOST_NAMED
    return listed([*items[:_MOST_NAMED], *([f"{rest} more"] if rest > 0 else [])])


def _rows(play: TableMetrics) -> Iterator[tuple[str, str]]:
    table = play.table

    def length(inches: float) -> str:
        return table.length(round(inches, 1)) if math.isfinite(inches) else "no way"

    if play.rival_pairs:
        lanes = some_of([f"{first.id}-{second.id}" for first, second in play.open_lanes])
        share = f"{len(play.open_lanes)} of {len(play.rival_pairs)} pairs of rivals see each other"
        yield "Fire lanes", f"{share} ({play.open_share:.0%}): {lanes}" if lanes else share
    else:
        yield "Fire lanes", "no rivals start on the table"
    if play.farthest:
        distance, (x, y) = play.farthest
        yield "Bare ground", f"at most {length(distance)} from terrain, at {length(x)} east and {length(y)} north"
    else:
        yield "Bare ground", "all of it: the table has no terrain"
    shares = ", ".join(f"{quarter} {share:.0%}" for quarter, share in play.cover_by_quarter.items())
    near = table.game.measures[table.game.cover].called or table.length(table.measures[table.game.cover])
    yield "Cover", f"{shares} (ground within {near} of terrain)"
    if play.walks:
        walks = ", ".join(f"{side} {length(walk)}" for side, walk in play.mean_walks.items())
        yield "Walks", f"{walks} (mean, from the nearest model to each objective or terminal)"
    gaps = some_of([f"{first.id}-{second.id} {table.length(gap)}" for first, second, gap in play.narrow_gaps])
    yield "Narrow gaps", f"too tight for a base: {gaps}" if gaps else "none"
    yield "Unreachable", some_of([piece.id for piece in play.unreachable]) or "nothing"
