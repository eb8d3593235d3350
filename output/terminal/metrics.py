"""How a table plays, as text for the terminal."""

import math
from collections.abc import Iterable, Iterator

import shapely

from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.words import counted, listed, listed_briefly, possessive, the_role
from ...geometry.lengths import in_unit
from ...geometry.shapes import Point

REPORT_HEADING = "How it plays (advice, not rules):"
_MOST_NAMED = 6


def report_text(play: TableMetrics, more: Iterable[tuple[str, str]] = ()) -> str:
    """Word how a table plays. `more` are a game's own rows, each a name and its text."""
    rows = (f"  {name:<14}{text}" for name, text in (*more, *report_rows(play)))
    return "\n".join([REPORT_HEADING, *rows])


def report_rows(play: TableMetrics) -> Iterator[tuple[str, str]]:
    """Name and word each figure, those of the ground first."""
    table = play.table
    yield from _sight_rows(play)
    if play.routes.passage is not None and (detour := play.routes.detour):
        walk = f"the walk across is {detour:.2f} times the straight line" if math.isfinite(detour) else "no way across"
        yield "Routes", f"{play.routes.passage:.0%} of the width is open at its narrowest; {walk}"
    if play.farthest:
        yield "Bare ground", f"at most {_length(play.farthest[0], table)} from terrain, {_at(play.farthest[1], table)}"
    else:
        yield "Bare ground", "all of it: the table has no terrain"
    if walks := play.routes.zone_walks or play.mean_walks:
        each = ", ".join(f"{side} {_length(walk, table)}" for side, walk in walks.items())
        start = "each zone to the free objectives" if play.routes.zone_walks else "the nearest model to each token"
        yield "Walks", f"{each} (mean, from {start})"
    if gaps := [f"{first.id}-{second.id} {table.length(gap)}" for first, second, gap in play.narrow_gaps]:
        yield "Narrow gaps", f"too tight for a base: {listed_briefly(gaps, _MOST_NAMED)}"
    if play.unreachable:
        yield "Unreachable", listed_briefly([piece.id for piece in play.unreachable], _MOST_NAMED)
    if (tape := play.tape).on_half_inches is not None:
        marks = "whole centimetres" if table.units == "cm" else "half inches"
        slanted = f"; {counted(tape.slanted_pieces, 'slanted piece')}" if tape.slanted_pieces else ""
        yield "To build", f"{counted(tape.figures, 'tape figure')}, {tape.on_half_inches:.0%} on {marks}{slanted}"


def _sight_rows(play: TableMetrics) -> Iterator[tuple[str, str]]:
    sight, table = play.sight, play.table
    if sight.open_share is not None:
        between = "" if sight.zone_to_zone is None else f"; {sight.zone_to_zone:.1%} from zone to zone"
        yield "Open share", f"{sight.open_share:.0%} of all lines of sight are open{between}"
    if lane := sight.longest_lane:
        ends = " to ".join(f"({round(x, 1):g}, {round(y, 1):g})" for x, y in _in_units((lane.start, lane.end), table))
        yield "Longest lane", f"{_length(lane.length, table)}, from {ends}"
    if view := sight.best_view:
        up = f", {table.length(view.height)} up" if view.height else ""
        spot, zones = shapely.Point(view.at), play.deployment.zones
        lengths = {possessive(the_role(side)): _length(zone.distance(spot), table) for side, zone in zones.items()}
        away = listed(f"{length} from {whose} zone" for whose, length in lengths.items())
        yield "Best view", f"{view.share:.0%} of the ground, {_at(view.at, table)}{up}{f'; {away}' if away else ''}"


def _in_units(points: Iterable[Point], table: Table) -> list[Point]:
    return [(in_unit(x, table.units), in_unit(y, table.units)) for x, y in points]


def _length(inches: float, table: Table) -> str:
    return table.length(round(inches, 1)) if math.isfinite(inches) else "no way"


def _at(point: Point, table: Table) -> str:
    return f"at {_length(point[0], table)} east and {_length(point[1], table)} north"
