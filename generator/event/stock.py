"""Sharing a club's terrain out among the tables: what each round needs, and the box that stays at each table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from math import ceil

import numpy as np
from numpy.typing import NDArray
from ortools.sat.python import cp_model

from ...constraints.errors import Impossible, NoTableFound
from ...constraints.model.game import Game
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...constraints.words import counted, listed, plural
from ...geometry.lengths import format_length
from ...geometry.shapes import Floats
from ...scenarios.kit_file import Kit, kit_data, terrain_among
from ..placing.solver import solve
from ..request.choices import readings
from ..request.table_request import Request
from ..scenery.groups import find_roofs, ladder_suits, landing_of, part_played
from ..scenery.stock import claimed
from ..search.piece_list import list_pieces, with_teams
from ..search.search import generate_setup

TerrainBox = Counter[Piece]

# A box that fills less of a table than this, beside what the density asks, is topped up from the whole kit.
_TOO_BARE, _TOO_FULL = 0.7, 1.25
_SIXTEENTHS = 16  # of an inch, in which a length is counted
_WORK = 2.0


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


def _greatest_needs(rounds: Sequence[Request]) -> list[Need]:
    """List the greatest need of each sort, since a table's box serves all its rounds."""
    rising = sorted((need for request in rounds for need in needs_of(request)), key=lambda need: need.amount)
    return list({(need.kinds, need.by_length): need for need in rising}.values())


def ground_filled(piece: Piece, rounds: Sequence[Request]) -> int:
    """Measure the ground that a piece fills, in square inches: none if it floats, or is too large for every board."""
    narrow, long = sorted(piece.form.extent.tolist())
    fits = any(long <= max(sides := (one.board.width, one.board.height)) and narrow <= min(sides) for one in rounds)
    return round(claimed(piece, rounds[0].measures["lane"])) if fits and not piece.is_a("floats") else 0


def share_out(stock: TerrainBox, rounds: Sequence[Request], tables: int, alike: bool) -> list[TerrainBox] | None:
    """Fill a box for each table, or return None if the rounds' needs cannot be met. `alike` boxes are the same."""
    needs = _greatest_needs(rounds)
    if any(need.met_by(stock) < need.amount * tables for need in needs):
        return None
    boxes = [+Counter({p: n // tables for p, n in stock.items()})] * tables if alike else _deal(stock, rounds, tables)
    if all(need.met_by(box) >= need.amount for box in boxes for need in needs):
        return boxes
    return None if alike else _meet_needs(boxes, stock, needs)


def word_shortage(name: str, stock: TerrainBox, rounds: Sequence[Request], tables: int, alike: bool) -> Impossible:
    """Make the refusal of a stock or a box that is too small, with what is missing and how many it would serve."""
    served = next((fewer for fewer in range(tables - 1, 0, -1) if share_out(stock, rounds, fewer, alike)), "none")
    lines, units = [f"{name}  is too small for {counted(tables, 'table')}. It would serve {served}."], rounds[0].units
    for need in _greatest_needs(rounds):
        if (missing := need.amount * tables - need.met_by(stock)) > 0:
            each = f"{need.words(need.amount, units)}{' on each table' if tables > 1 else ''}"
            lines.append(f"  Missing: {need.words(missing, units)}. {need.scenario} needs {each}.")
    if len(lines) == 1 and alike:
        lines.append("  With one map for all tables, each needs the very same pieces. Try maps: per-table.")
    elif len(lines) == 1:
        lines.append("  There is only just enough in all, and no way was found to divide it in whole pieces.")
    advice = "Add to it, or choose other rounds." if tables == 1 else "Add to it, or have fewer tables or other rounds."
    return Impossible("\n".join(lines), advice=advice)


def _deal(stock: TerrainBox, rounds: Sequence[Request], tables: int) -> list[TerrainBox]:
    """Deal bridges, then corners in twos, then single pieces from the largest down, each to a box that has fewest."""
    table, left, boxes = rounds[0].blank_setup().table(), stock.copy(), [TerrainBox() for _ in range(tables)]
    areas = {piece: ground_filled(piece, rounds) for piece in stock}
    parts = {piece: part_played(piece, table) for piece in sorted(stock, key=lambda piece: -areas[piece])}
    totals, filled = Counter(parts[piece] for piece in stock.elements()), np.zeros(tables)
    held = defaultdict[Piece | str, Floats](lambda: np.zeros(tables))  # by each box, of each sort and each part

    def left_of(part: str) -> list[Piece]:
        return [piece for piece in parts if parts[piece] == part for _ in range(left[piece])]

    def emptiest(*counts: NDArray) -> int:
        return int(np.lexsort((filled, *reversed(counts)))[0])

    def give(index: int, pieces: Sequence[Piece]) -> None:
        boxes[index].update(pieces)
        left.subtract(pieces)
        for piece in pieces:
            held[piece][index] += 1
            held[parts[piece]][index] += 1
            filled[index] += areas[piece]

    for walkway in left_of("walkway"):
        index, ladders = emptiest(held[walkway], held["walkway"]), list(dict.fromkeys(left_of("ladder")))
        # Roofs are taken, if they can be, from what the other tables' even shares leave.
        owed = {part: np.delete(total // tables - held[part], index).clip(0).sum() for part, total in totals.items()}
        free = [part for part, total in totals.items() if total - held[part].sum() - owed[part] >= 2]
        pool = [piece for piece in parts if areas[piece] for _ in range(min(left[piece], 2))]
        spare = [piece for piece in pool if parts[piece] in free]
        if roofs := find_roofs(walkway, spare, ladders, table) or find_roofs(walkway, pool, ladders, table):
            give(index, [walkway, *roofs, *[one for one in ladders if ladder_suits(one, roofs[0].height, table)][:1]])
    corners = left_of("ruin")
    for large, small in zip(corners[: len(corners) // 2], reversed(corners), strict=False):
        give(emptiest(held["ruin"], held[large], held[small]), [large, small])
    for corner in left_of("ruin"):  # the odd one joins a ruin
        give(emptiest(held["ruin"] == 0, held["ruin"], held[corner]), [corner])
    for piece, part in parts.items():
        for _ in range(0 if part == "ladder" else left[piece]):
            give(emptiest(held[piece], held[part]), [piece])
    for ladder in left_of("ladder"):
        climbs = sum((held[p] for p in parts if p != ladder and ladder_suits(ladder, landing_of(p), table)), 0 * filled)
        give(emptiest(held[ladder], climbs <= held[ladder], held["ladder"]), [ladder])
    return boxes


def _meet_needs(dealt: Sequence[TerrainBox], stock: TerrainBox, needs: Sequence[Need]) -> list[TerrainBox] | None:
    """Have CP-SAT move the fewest pieces between the boxes so that each meets the needs. None if it finds no way."""
    model, needed = cp_model.CpModel(), [piece for piece in stock if any(need.share_of(piece) for need in needs)]
    gains = [{piece: model.new_int_var(0, stock[piece] - box[piece], "") for piece in needed} for box in dealt]
    losses = [{piece: model.new_int_var(0, box[piece], "") for piece in needed} for box in dealt]
    boxes = [{p: box[p] + gains[n][p] - losses[n][p] for p in needed} for n, box in enumerate(dealt)]
    for piece in needed:
        model.add(sum(box[piece] for box in boxes) == stock[piece])
    for box, need in product(boxes, needs):
        model.add(sum(need.share_of(piece) * number for piece, number in box.items()) >= need.amount)
    model.minimize(sum(number for gained in gains for number in gained.values()))
    if not (found := solve(model, _WORK, linearization_level=1).solution):
        return None
    solved = ({piece: found.value(number) for piece, number in box.items()} for box in boxes)
    return [+Counter({**old, **new}) for old, new in zip(dealt, solved, strict=True)]
