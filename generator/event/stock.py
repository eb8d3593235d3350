"""Sharing a club's terrain out among the tables, so that each has what its rounds need and all are about as dense."""

from collections import Counter
from collections.abc import Mapping, Sequence

from ortools.sat.python import cp_model

from ...constraints.errors import Impossible
from ...constraints.model.pieces import Piece
from ...constraints.words import counted
from ..placing.solver import solve
from .boxes import TerrainBox
from .needs import Need

_WORK = 0.5
_DENSITY_OVER_MIX = 4  # how much more an even density counts than an even number of each kind


def tables_served(stock: TerrainBox, needs: Sequence[Need], most: int, alike: bool) -> int:
    """Count the tables, up to `most`, that can each be given what they need. `alike` tables get the same pieces."""
    most = min([most, *(need.met_by(stock) // need.amount for need in needs)])
    if not alike and all(len(need.kinds) == 1 and not need.by_length for need in needs):
        return most
    return next((n for n in range(most, 0, -1) if share_out(stock, needs, n, alike, dict.fromkeys(stock, 0))), 0)


def require_enough(name: str, stock: TerrainBox, needs: Sequence[Need], tables: int, alike: bool, units: str) -> None:
    """Refuse a stock or a box that cannot serve the tables, with what is missing and how many it would serve."""
    if (served := tables_served(stock, needs, tables, alike)) == tables:
        return
    lines = [f"{name}  is too small for {counted(tables, 'table')}. It would serve {served or 'none'}."]
    for need in needs:
        if (missing := need.amount * tables - need.met_by(stock)) > 0:
            each = f"{need.words(need.amount, units)}{' on each table' if tables > 1 else ''}"
            lines.append(f"  Missing: {need.words(missing, units)}. {need.scenario} needs {each}.")
    if len(lines) == 1 and alike:
        lines.append("  With one map for all tables, each needs the very same pieces. Try maps: per-table.")
    elif len(lines) == 1:
        lines.append("  There is only just enough in all, and no way was found to divide it in whole pieces.")
    advice = "Add to it, or choose other rounds." if tables == 1 else "Add to it, or have fewer tables or other rounds."
    raise Impossible("\n".join(lines), advice=advice)


def share_out(
    stock: TerrainBox, needs: Sequence[Need], tables: int, alike: bool, areas: Mapping[Piece, int]
) -> list[TerrainBox] | None:
    """Fill a box for each table, or return None if no way is found. `areas` is the ground that each piece takes."""
    if alike:
        box = +Counter({piece: number // tables for piece, number in stock.items()})
        return [box] * tables if all(need.met_by(box) >= need.amount for need in needs) else None
    model, dealt = cp_model.CpModel(), _deal(stock, tables, areas)
    boxes = [{piece: model.new_int_var(0, number, "") for piece, number in stock.items()} for _ in range(tables)]
    for piece, number in stock.items():
        model.add(sum(box[piece] for box in boxes) == number)
    for box, first_try in zip(boxes, dealt, strict=True):
        for need in needs:
            model.add(sum(need.share_of(piece) * number for piece, number in box.items()) >= need.amount)
        for piece, number in box.items():
            model.add_hint(number, first_try[piece])

    def spread(weights: Mapping[Piece, int]) -> cp_model.LinearExpr:
        """Return by how much the fullest box passes the emptiest."""
        total = sum(weight * stock[piece] for piece, weight in weights.items())
        least, most = model.new_int_var(0, total // tables, ""), model.new_int_var(-(-total // tables), total, "")
        for box in boxes:
            model.add(least <= (held := sum(weight * box[piece] for piece, weight in weights.items())))
            model.add(most >= held)
        first_try = [sum(weight * box[piece] for piece, weight in weights.items()) for box in dealt]
        model.add_hint(least, min(first_try))
        model.add_hint(most, max(first_try))
        return most - least

    kinds = dict.fromkeys(piece.kind for piece in stock)
    mix = sum(spread({piece: area for piece, area in areas.items() if piece.kind == kind}) for kind in kinds)
    model.minimize(_DENSITY_OVER_MIX * spread(areas) + mix)
    if not (found := solve(model, _WORK, linearization_level=1).solution):
        return None
    return [+Counter({piece: found.value(number) for piece, number in box.items()}) for box in boxes]


def _deal(stock: TerrainBox, tables: int, areas: Mapping[Piece, int]) -> list[TerrainBox]:
    """Deal the largest piece first, each to the emptiest box of those with fewest of its kind. CP-SAT starts here."""
    boxes, kinds, filled = [TerrainBox() for _ in range(tables)], Counter[tuple[int, str]](), [0] * tables
    for piece in sorted(stock.elements(), key=lambda piece: -areas[piece]):
        table = min((kinds[table, piece.kind], filled[table], table) for table in range(tables))[2]
        boxes[table][piece] += 1
        kinds[table, piece.kind] += 1
        filled[table] += areas[piece]
    return boxes
