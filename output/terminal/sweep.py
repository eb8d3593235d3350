"""What a sweep found, as text for the terminal and as data for programs."""

import textwrap
from collections import Counter
from collections.abc import Iterator
from typing import Any

from ...constraints.sweep_result import Cell, Sweep
from ...constraints.words import counted, listed
from ...geometry.lengths import in_unit

_MOST_NAMED = 3
_LABEL, _WIDTH = 16, 118


def _sides(cell: Cell, sweep: Sweep) -> list[float] | None:
    return cell.board and [in_unit(side, sweep.game.units, 2) for side in (cell.board.width, cell.board.height)]


def board_words(cell: Cell, sweep: Sweep) -> str:
    """Word a board as `--board` takes it."""
    return "x".join(f"{side:g}" for side in _sides(cell, sweep) or ())


def teams_words(cell: Cell) -> str:
    """Word the team sizes of a cell."""
    sizes = list(cell.models or ())
    return f"{sizes[0]} a side" if len(set(sizes)) == 1 else " v ".join(map(str, sizes))


def cell_words(cell: Cell, sweep: Sweep) -> str:
    """Word the board and the teams of a cell."""
    return ", ".join(filter(None, (board_words(cell, sweep), teams_words(cell)))) or "its usual options"


def limits(sweep: Sweep) -> list[str]:
    """Say what cannot be swept in this game."""
    first, name = sweep.cells[0], sweep.game.name
    lines = [] if first.board else [f"{name} has no --board, so there is no smallest board, lean or heat map."]
    return lines if first.models else [*lines, f"{name} has no --models, so teams are not varied."]


def sweep_data(sweep: Sweep) -> dict[str, Any]:
    """Return a sweep as JSON data, in the game's units."""

    def length(inches: float) -> float:
        return in_unit(inches, sweep.game.units, 2)

    def cell_data(cell: Cell) -> dict[str, Any]:
        counts = {"works": cell.works, "impossible": cell.impossible, "not_found": len(cell.refusals) - cell.impossible}
        reason = _commonest_reason(cell)
        models = cell.models and list(cell.models)
        return {"board": _sides(cell, sweep), "models": models, "seeds": cell.seeds, **counts, "reason": reason}

    stops, lean, tried = dict(sweep.stops), sweep.lean, sum(cell.seeds for cell in sweep.cells)
    rules = [*stops, *sorted(sweep.room.keys() - stops.keys(), key=lambda rule: (sweep.room[rule], rule))]
    room = {rule: round(share, 3) for rule, share in sweep.room.items()}
    return {
        "scenario": sweep.scenario.id,
        "units": sweep.game.units,
        "tried": tried,
        "works": tried - len(sweep.refusals),
        "cells": [cell_data(cell) for cell in sweep.cells],
        "binds_most": sweep.binds_most,
        "rules": [{"rule": rule, "stopped": stops.get(rule, 0), "room": room.get(rule)} for rule in rules],
        "smallest_board": sweep.smallest_board and cell_data(sweep.smallest_board),
        "largest_teams": sweep.largest_teams and cell_data(sweep.largest_teams),
        "lean": lean
        and {
            "to": lean.to,
            "tables": lean.tables,
            "walks": {side: length(walk) for side, walk in lean.walks.items()},
            "difference": length(lean.difference),
            "widest": length(lean.widest),
            "favours": lean.favours,
        },
        "notes": limits(sweep),
    }


def _commonest_reason(cell: Cell) -> str | None:
    return next((reason for reason, _ in Counter(r.reason for r in cell.refusals).most_common(1)), None)


def sweep_text(sweep: Sweep) -> str:
    """Word a whole sweep for the terminal."""
    first, tried = sweep.cells[0], sum(cell.seeds for cell in sweep.cells)
    seeds = f"{first.works} of {counted(first.seeds, 'seed')}"
    opening = f"{sweep.scenario.name} works on {seeds} with {cell_words(first, sweep)}"
    lines = [f"{opening}."]
    if len(sweep.cells) > 1:
        lines = [f"{opening}, and in {tried - len(sweep.refusals)} of {tried} tries in all.", "", *_grid(sweep)]
    lines.append("")
    for label, text in _findings(sweep):
        wrapped = textwrap.wrap(text, _WIDTH - _LABEL, break_on_hyphens=False)
        lines.append(label.ljust(_LABEL) + ("\n" + " " * _LABEL).join(wrapped))
    return "\n".join([*lines, *limits(sweep)]).rstrip()


def _grid(sweep: Sweep) -> Iterator[str]:
    rows: dict[str, dict[str, str]] = {}
    for cell in sweep.cells:
        count = "impossible" if cell.impossible == cell.seeds else f"{cell.works} of {cell.seeds}"
        rows.setdefault(board_words(cell, sweep), {})[teams_words(cell) or "works"] = count
    table = [["", *next(iter(rows.values()))], *([board, *row.values()] for board, row in rows.items())]
    widths = [max(map(len, column)) + 3 for column in zip(*table, strict=True)]
    yield from ("  " + "".join(map(str.ljust, row, widths)).rstrip() for row in table)
    if any(refusal.result == "not_found" for refusal in sweep.refusals):
        yield "  A miss is no proof: `generate` searches for longer, and may find a table."


def _findings(sweep: Sweep) -> Iterator[tuple[str, str]]:
    yield "Binds most", _binding(sweep)
    if failing := next((cell for cell in sweep.cells if cell.refusals), None):
        yield "First miss", f"{cell_words(failing, sweep)}: {_commonest_reason(failing)}"
    for label, cell, varied in (
        ("Smallest board", sweep.smallest_board, sweep.cells[0].board),
        ("Largest teams", sweep.largest_teams, sweep.cells[0].models),
    ):
        if cell:
            yield label, f"{cell_words(cell, sweep)} ({cell.works} of {counted(cell.seeds, 'seed')}), of those tried"
        elif varied:
            yield label, "none of those tried gave a table"
    if sweep.cells[0].board:
        yield "Lean", lean_words(sweep)


def _binding(sweep: Sweep) -> str:
    if stops := sweep.stops:
        (rule, count), others = stops[0], [f"{rule} ({count})" for rule, count in stops[1:_MOST_NAMED]]
        then = f"; then {listed(others)}" if others else ""
        return f"{rule}, named in {count} of the {len(sweep.refusals)} that failed{then}"
    none = "no failure named a rule" if sweep.refusals else "no rule stopped a table"
    if rule := sweep.binds_most:
        return f"{rule}, which leaves its pieces {sweep.room[rule]:.0%} of the table; {none}"
    return none


def lean_words(sweep: Sweep) -> str:
    """Say which side has the shorter walks, and by how much."""
    if not (lean := sweep.lean):
        first = sweep.cells[0]
        why = "fewer than two sides start on the table" if first.works else f"no table with {cell_words(first, sweep)}"
        return f"not measured: {why}"

    def length(inches: float) -> str:
        return f"{in_unit(inches, sweep.game.units, 1):g} {sweep.game.units}"

    verdict = f"towards {lean.favours}, by {length(lean.difference)}" if lean.favours else "even"
    walks = ", ".join(f"{side} {length(walk)}" for side, walk in lean.walks.items())
    return (
        f"{verdict}. Mean walk to the {lean.to} over {counted(lean.tables, 'table')}: {walks}. "
        f"On one table the sides differ by {length(lean.widest)} at most"
    )
