"""Sharing a club's terrain out among the tables: what each round needs, and the box that stays at each table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from math import ceil

from ortools.sat.python import cp_model

from ...constraints.errors import Impossible, NoTableFound
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed, plural
from ...geometry.lengths import format_length
from ...scenarios.kit_file import Kit, kit_data, terrain_among
from ..placing.solver import solve
from ..request.choices import readings
from ..request.table_request import Request
from ..scenery.stock import claimed
from ..search.piece_list import list_pieces, with_teams
from ..search.search import generate_setup

TerrainBox = Counter[Piece]

# A box that fills less of a table than this, beside what the density asks, is topped up from the whole kit.
_TOO_BARE, _TOO_FULL = 0.7, 1.25

_SIXTEENTHS = 16  # of an inch, in which a length is counted


_WORK = 0.5
_DENSITY_OVER_MIX = 4  # how much more an even density counts than an even number of each kind


def lay_out_box(request: Request, box: TerrainBox) -> Setup:
    """Make a table of what earlier rounds put in the box, all of it if there is room."""
    boxed = _from_box(request, box)
    try:
        return generate_setup(boxed)
    except NoTableFound:
        if not boxed.given.use_all:
            raise
        given = boxed.given.changed({"use_all": None})
        return generate_setup(replace(boxed, given=given, options=boxed.recorded(use_all=None)))


def _from_box(request: Request, box: TerrainBox) -> Request:
    """Give the request the box as its kit, all of it used if it fits, and whatever more the scenario demands."""
    blank = request.blank_setup().table()
    table = list_pieces(request, readings(request, with_teams(request, blank))[0], request.dice("attempt", 0)).table
    demanded = terrain_among(list(table.pieces.values()))
    spare = Counter({p: n for p, n in (box - demanded).items() if not table.scenario.wants_no_more(p)})
    spare = Counter({piece: n for piece, n in spare.items() if not (piece.is_a("floats") or piece.is_a("open"))})
    lane, wanted = request.measures["lane"], request.board.area * request.game.density[request.given.density]
    filled = sum(claimed(piece, lane) for piece in (demanded + spare).elements()) / wanted
    if not box or filled < _TOO_BARE:
        return request
    # What the whole kit lacks stays out of the box's list, so that the sheet still says that it is missing.
    kit, use_all = cut_down(request.kit, demanded + spare, request.game), filled <= _TOO_FULL
    given, options = request.given.changed({"use_all": use_all}), request.recorded(kit=kit.recorded, use_all=use_all)
    return replace(request, kit=kit, given=given, options=options)


def cut_down(kit: Kit, box: TerrainBox, game: Game) -> Kit:
    """Return the part of a kit that is in the box."""
    pieces, always = (tuple((box & Counter(owned)).elements()) for owned in (kit.pieces, kit.always))
    kit = replace(kit, pieces=pieces, always=always)
    return replace(kit, recorded=kit_data(kit, game.units))


@dataclass(frozen=True)
class Need:
    """So much of these kinds for each table of a scenario: a number of pieces, or `by_length` a row of them."""

    scenario: str
    kinds: tuple[str, ...]
    amount: int
    by_length: bool = False

    def share_of(self, piece: Piece) -> int:
        """Return how much of the need one piece meets."""
        if piece.kind not in self.kinds:
            return 0
        if not self.by_length:
            return 1
        return int(piece.form.extent.max() * _SIXTEENTHS) if piece.form.size and not piece.form.wall else 0

    def met_by(self, pieces: Counter[Piece]) -> int:
        return sum(self.share_of(piece) * number for piece, number in pieces.items())

    def words(self, amount: int, units: str) -> str:
        """Word an amount of it: `3 buildings`, or `22 in of obstacles or barriers`."""
        nouns = [kind.replace("-", " ") for kind in self.kinds]
        kinds = listed(nouns if amount == 1 else map(plural, nouns), "or")
        return f"{format_length(amount / _SIXTEENTHS, units)} of {kinds}" if self.by_length else f"{amount} {kinds}"


def needs_of(request: Request) -> list[Need]:
    """List what a scenario's own steps take from the shelf, whichever way the players choose. Water is no piece."""
    table = request.blank_setup().table()
    name, counts, needs = table.scenario.name, Counter[tuple[str, ...]](), []
    for step in table.scenario.setup:
        if not step.kind or any("terrain" not in request.game.kinds[kind].traits for kind in step.kind):
            continue
        if not step.fill:
            counts[step.kind] += int(step.count or 1) if step.at_least is None else step.at_least
            continue
        grounds = [way.board.geometry(part) for way in readings(request, table) for part in step.fill.features(way)]
        if length := max((line.length for line in grounds if not line.area), default=0):
            needs.append(Need(name, step.kind, ceil(length * _SIXTEENTHS), by_length=True))
            counts[step.kind[:1]] += 1
    for kinds in counts:
        # A step that takes either of two kinds competes with the steps that take one of them.
        if amount := sum(number for others, number in counts.items() if set(others) <= set(kinds)):
            needs.append(Need(name, kinds, amount))
    return needs


def greatest_needs(needs: list[Need]) -> list[Need]:
    """Keep the greatest need of each sort, since a table's box serves all its rounds."""
    rising = sorted(needs, key=lambda need: need.amount)
    return list({(need.kinds, need.by_length): need for need in rising}.values())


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
