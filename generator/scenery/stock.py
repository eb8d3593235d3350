"""Taking terrain from the kit: what the scenario demands, a barricade along a line, and enough to fill the table."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.words import counted, listed
from ...geometry.shapes import Form, Poses, turned
from ...geometry.zones import bare_stretches
from ...scenarios.kit_file import NO_KIT
from ..request.table_request import Request
from .groups import TEMPLATES, find_roofs, ladder_suits, part_played
from .streets import LARGE_GROUND

# However much the scenario itself brings, this share of the ground goes to further terrain.
_LEAST_FURTHER = 0.06
# Square inches of table for each piece that is built onto others.
_GROUND_FOR_A_STACK, _GROUND_FOR_A_WALKWAY, _GROUND_FOR_A_BARRIER = 500, 800, 280
_ROWS_TRIED, _CONTAINERS_FOR_A_STACK = 60, 7
_FIRST_CLAIM = 12.5  # square inches that each part is taken to have spent, so that one with a small share waits
_IN_A_BARRICADE: dict[str | None, float] = {"vehicle": 0.02, "fence": 0.05}  # how seldom these are picked for one
# How the ground is shared among the parts that pieces play, in a town and where a plan has a mix of its own.
_TOWN = {template.part: template.share for template in TEMPLATES}
_MIXES = {
    "rows": _TOWN | {"building": 0.8, "ruin": 0.01, "container": 8.0, "scatter": 1.2},
    "natural": _TOWN | {"container": 0.5, "vehicle": 0.5, "fence": 1.2, "nature": 4.0},
}


class Stock:
    """What is left on the shelf. Kept pieces have already left it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.shelf = list(request.kit.pieces)
        self.lacking: Counter[str] = Counter()
        for piece in (kept.shelved() for kept in request.kept):
            if same := [owned for owned in self.shelf if (owned.kind, owned.form) == (piece.kind, piece.form)]:
                self.shelf.remove(piece if piece in same else same[0])

    def count(self, kinds: Sequence[str]) -> int:
        return sum(piece.kind in kinds for piece in self.shelf)

    def usual(self, kind_name: str) -> Piece:
        return self._request.game.usual_piece(kind_name, self._request.measures).shelved()

    def take(self, kinds: Sequence[str], table: Table) -> Piece:
        """Take the first of these kinds that is left, as like the usual one as may be; else a usual one, as lacking.

        One that a ladder reaches comes first, since the scenario may put a token on it.
        """

        def drawbacks(piece: Piece) -> tuple[bool, bool, float]:
            suited = (ladder_suits(other, piece.height, table) for other in self.shelf if other.is_a("ladder"))
            is_climbed = part_played(piece, table) == "building" and any(suited)
            return piece.form.size is None, not is_climbed, abs(piece.form.area - self.usual(piece.kind).form.area)

        for kind in (kind for kind in kinds if self.count([kind])):
            return self.remove(min(dict.fromkeys(piece for piece in self.shelf if piece.kind == kind), key=drawbacks))
        return self.remove(self.usual(kinds[0]))

    def remove(self, piece: Piece) -> Piece:
        if piece in self.shelf:
            self.shelf.remove(piece)
        elif piece.is_a("terrain"):
            self.lacking[piece.noun] += 1
        return piece

    def allowed(self, table: Table) -> list[Piece]:
        """List the pieces on the shelf, but for those of which the scenario allows no more."""
        return [piece for piece in self.shelf if not table.scenario.wants_no_more(piece)]

    def for_the_ground(self, table: Table) -> list[Piece]:
        """List the allowed pieces that stand by themselves, as a walkway or a ladder does not."""
        return [piece for piece in self.allowed(table) if not piece.is_a("walkway") and not piece.is_a("ladder")]

    def further(self, table: Table, plan: str, amount: float, rng: np.random.Generator) -> list[Piece]:
        """Take terrain beyond the scenario's own, in the plan's mix, walkways among it. `amount` scales the density."""
        request, lane = self._request, table.measures["lane"]
        allowed, walkways = self.for_the_ground(table), self._walkways(table)
        if request.given.use_all:
            return [self.remove(piece) for piece in (*allowed, *walkways)]
        if request.keeps_all_terrain:
            return []
        mix = {part: weight * rng.uniform(0.8, 1.2) for part, weight in _MIXES.get(plan, _TOWN).items()}
        ground, spent = TableMetrics(table).dry_ground.area, defaultdict[str, float](float)
        mix["building"] *= 1.5 if ground > LARGE_GROUND else 1.0  # a large table is quicker to build from large pieces
        mix["wall"] *= 1.0 if request.given.effort else 3.0  # with no effort, none is set across a lane later
        for piece in table.pieces.values():
            if is_scenery(piece) and piece.deployed and not piece.supports:
                spent[part_played(piece, table)] += claimed(piece, lane)
        density = request.game.density[request.given.density] * max(amount, 1)
        left = min(amount, 1) * max(ground * density - sum(spent.values()), ground * _LEAST_FURTHER)
        pieces = [allowed[index] for index in rng.permutation(len(allowed))]
        parts = {piece: part_played(piece, table) for piece in dict.fromkeys(pieces)}
        taken, copies = list[Piece](), 2 if request.given.symmetric else 1

        def take(piece: Piece) -> None:
            nonlocal left
            for _ in range(min(copies, pieces.count(piece))):
                pieces.remove(piece)
                taken.append(self.remove(piece))
                spent[parts[piece]] += claimed(piece, lane)
                left -= claimed(piece, lane)

        while owed := self.owed(pieces):
            take(owed[0])
        pieces = [piece for piece in pieces if is_scenery(piece)]
        if request.given.effort and plan != "natural" and "building" in parts.values():
            # Some barriers are kept to set across the lanes. The others stand only if all else falls short.
            rest = [piece for piece in pieces if parts[piece] not in ("low", "wall")]
            is_short = sum(claimed(piece, lane) for piece in rest) <= left
            pieces = list((Counter(pieces) - Counter(self.barriers(table))).elements()) if is_short else rest
        raised = walkways if request.given.effort and amount >= 0.7 else self.owed(walkways)
        for walkway in raised[::copies]:
            offered = [*pieces, *(taken if walkway in request.kit.always else ())]
            if roofs := find_roofs(walkway, offered, self.ladders(table), table):
                taken += [self.remove(walkway) for _ in range(min(copies, self.shelf.count(walkway)))]
                for roof in roofs:
                    take(roof)
        for piece in self._unused_sorts(pieces, taken):
            if claimed(piece, lane) <= left + ground * _LEAST_FURTHER * min(amount, 1):
                take(piece)
        containers = [piece for piece in pieces if parts[piece] == "container"]
        for piece in containers[: len(containers) // _CONTAINERS_FOR_A_STACK * copies * (amount <= 1)]:
            pieces.remove(piece)
        while fitting := [
            p for p in dict.fromkeys(pieces) if pieces.count(p) >= copies and claimed(p, lane) * copies <= 1.3 * left
        ]:
            take(min(fitting, key=lambda p: ((spent[parts[p]] + _FIRST_CLAIM) / mix[parts[p]], taken.count(p))))
        # Traffic and scatter take no lot, so they have their share even where the scenario's pieces fill the ground.
        for piece in [p for p in pieces if parts[p] in ("vehicle", "scatter") and plan != "natural"]:
            share = min(amount, 1) * ground * density * mix[parts[piece]] / sum(mix.values())
            if piece in pieces and spent[parts[piece]] + claimed(piece, lane) * copies <= share:
                take(piece)
        corners = [piece for piece in pieces if parts[piece] == "ruin"]  # it takes two to outline one
        if corners and sum(parts.get(piece) == "ruin" for piece in taken) // copies % 2:
            take(min(corners, key=lambda piece: (piece.form.area, taken.count(piece))))
        return taken

    def owed(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Pick from these pieces on the shelf the ones that the kit wants on every table, and this one lacks."""
        used = Counter(self._request.kit.pieces) - Counter(self.shelf)
        return list((Counter(pieces) & (Counter(self._request.kit.always) - used)).elements())

    def _unused_sorts(self, pieces: list[Piece], taken: list[Piece]) -> list[Piece]:
        """List one of each sort of piece in a user's own kit that the table lacks so far, the smallest first."""
        if isinstance(self._request.kit.recorded, str):
            return []
        return sorted((piece for piece in dict.fromkeys(pieces) if piece not in taken), key=lambda p: p.form.area)

    def ladders(self, table: Table) -> list[Piece]:
        """List the ladders that may be used: all of them, but with no effort only those that must be."""
        given, ladders = self._request.given, [piece for piece in self.allowed(table) if piece.is_a("ladder")]
        wanted = ladders if given.effort or given.use_all else self.owed(ladders)
        return [] if self._request.keeps_all_terrain else wanted

    def _walkways(self, table: Table) -> list[Piece]:
        """List the walkways to build with: all that are asked for, or else about the usual number."""
        pieces, given = [piece for piece in self.allowed(table) if piece.is_a("walkway")], self._request.given
        if given.use_all:
            return pieces
        owed = self.owed(pieces)
        count = max(round(table.board.area / _GROUND_FOR_A_WALKWAY), 2 if given.symmetric else 1)
        others = list((Counter(pieces) - Counter(owed)).elements())
        return [] if self._request.keeps_all_terrain else [*owed, *others[: max(count - len(owed), 0)]]

    def stack_tops(self, table: Table) -> list[Piece]:
        """List the containers that are left over for stacking."""
        spare = [piece for piece in self.allowed(table) if part_played(piece, table) == "container"]
        count = round(table.board.area / _GROUND_FOR_A_STACK) * (2 if self._request.given.symmetric else 1)
        return [] if self._request.keeps_all_terrain else spare[:count]

    def barriers(self, table: Table) -> list[Piece]:
        """List the spare low barriers and walls that may be set across lanes, the walls first."""
        spare, most = list(filter(is_scenery, self.allowed(table))), round(table.board.area / _GROUND_FOR_A_BARRIER)
        walls, low = ([piece for piece in spare if part_played(piece, table) == part] for part in ("wall", "low"))
        chosen = walls[:most] + low[: most + most // 2]
        return [] if self._request.keeps_all_terrain or self._request.given.sight else chosen

    def notes(self, table: Table) -> list[str]:
        request, allowed, notes = self._request, self.allowed(table), []
        if self.lacking and request.kit.recorded != NO_KIT:
            missing = listed(counted(number, kind.replace("-", " ")) for kind, number in self.lacking.items())
            notes.append(f"The kit lacks {missing} for this scenario. The assumed size stands in: borrow or improvise.")
        if request.given.use_all:
            notes += _left_over("as this scenario allows no more", [p for p in self.shelf if p not in allowed])
        if request.given.use_all or not (request.keeps_all_terrain or isinstance(request.kit.recorded, str)):
            used = Counter(request.kit.pieces) - Counter(self.shelf)
            unused = [piece for piece in allowed if request.given.use_all or piece not in used]
            is_flat = not (request.given.effort or request.given.use_all)
            tried = [*self.for_the_ground(table), *request.kit.always]
            raised = [piece for piece in unused if is_flat and piece not in tried]
            notes += _left_over("with no place on this table", [piece for piece in unused if piece not in raised])
            notes += _left_over("as nothing is built upwards at effort 0", raised)
        return notes


def _left_over(why: str, pieces: list[Piece]) -> list[str]:
    names = Counter(piece.name or piece.noun for piece in pieces)
    return [f"Left on the shelf, {why}: {listed(counted(n, name) for name, n in names.items())}."] if pieces else []


def claimed(piece: Piece, lane: float) -> float:
    """Measure the ground that it takes from the others: its own, and half a lane all round."""
    return _claimed(piece.form, lane)


@lru_cache(1024)
def _claimed(form: Form, lane: float) -> float:
    return form.core.convex_hull.buffer(form.radius + lane / 2, quad_segs=1).area


def barricade(
    line: BaseGeometry, kinds: Sequence[str], table: Table, stock: Stock, rng: np.random.Generator, symmetric: bool
) -> list[Piece]:
    """Cover what is bare of an upright line until no base slips through, mostly with the first kind."""
    standing = [piece.shape.polygon for piece in table.placed() if piece.is_a("terrain")]
    west, _, east, _ = line.bounds
    angle, base = 0.0 if east > west else 90.0, table.measures["base"]
    laid = []
    for stretch in bare_stretches(line, standing):
        if stretch.length < base:
            continue
        tries = [_row(stretch.length, kinds, stock, base, rng, symmetric) for _ in range(_ROWS_TRIED)]
        row = min(tries, key=lambda row: _faults(row, stretch.length, kinds, stock, base))
        spare = stretch.length - sum(_laid_length(piece) for piece in row)
        # Pieces touch, and what is spare goes to the two ends. Only where that is too much do gaps open between them.
        gap = 0.0 if spare < 2 * base - 0.02 else spare / (len(row) + 1)
        along = (spare - gap * (len(row) - 1)) / 2
        if not gap and not symmetric and not standing and spare - (neat := np.floor(along * 4) / 4) < base - 0.01:
            along = neat
        for piece in row:
            middle = np.array(stretch.bounds[:2]) + turned((along + _laid_length(piece) / 2, 0), angle)
            turn = angle + (90 if piece.form.extent[0] < piece.form.extent[1] else 0)
            laid.append(stock.remove(piece).posed(Poses.about(piece.form, middle, turn).rounded(table.tape)))
            along += _laid_length(piece) + gap
    return [piece for piece in laid if not shapely.intersects(piece.shape.polygon.buffer(-1e-7), standing).any()]


def _row(
    length: float, kinds: Sequence[str], stock: Stock, base: float, rng: np.random.Generator, symmetric: bool
) -> list[Piece]:
    """Pick one row by dice: from the shelf while that lasts, then of the usual sizes."""
    shelf = [piece for piece in stock.shelf if piece.kind in kinds and piece.form.size and not piece.form.wall]
    shelf = [piece for piece in shelf if piece.look != "scatter"] or shelf
    copies, row, left = 1 + symmetric, [], length
    while left >= 2 * base - 0.02 or not row:
        owned = [p for p in dict.fromkeys(shelf) if shelf.count(p) >= copies and _laid_length(p) * copies <= left]
        fitting = owned or [p for p in map(stock.usual, kinds) if _laid_length(p) * copies <= left]
        if not fitting:
            break
        weights = np.array([(3 if p.kind == kinds[0] else 1) * _IN_A_BARRICADE.get(p.look, 1.0) for p in fitting])
        piece = fitting[rng.choice(len(fitting), p=weights / weights.sum())]
        for _ in range(copies if owned else 0):
            shelf.remove(piece)
        row.append(piece)
        left -= _laid_length(piece) * copies
    if not symmetric:
        return [row[index] for index in rng.permutation(len(row))]
    middle = [piece for piece in (*shelf, *map(stock.usual, kinds)) if left - 2 * base < _laid_length(piece) <= left]
    return [*row, *middle[:1], *row[::-1]]


def _faults(row: list[Piece], length: float, kinds: Sequence[str], stock: Stock, base: float) -> tuple[float, ...]:
    """Rank a row by its faults: a way through, nothing to cross, borrowed pieces, open joints, walls side by side."""
    spare = length - sum(_laid_length(piece) for piece in row)
    borrowed = sum(max(row.count(piece) - stock.shelf.count(piece), 0) for piece in dict.fromkeys(row))
    walls = sum(a.kind != kinds[0] and b.kind != kinds[0] for a, b in pairwise(row))
    return (
        spare / (len(row) + 1) >= base - 0.01,
        not any(piece.kind == kinds[0] for piece in row),
        borrowed,
        spare >= 2 * base - 0.02,
        walls,
    )


def _laid_length(piece: Piece) -> float:
    """Measure a piece, with the hair that one of an odd size needs between it and the next."""
    length = float(piece.form.extent.max())
    return length + (0.004 if length * 4 % 1 else 0.0)


def is_scenery(piece: Piece) -> bool:
    """Whether a piece is terrain that may fill any table, unlike water, a ship, a crane, a walkway or a ladder."""
    is_special = not piece.traits.isdisjoint(("open", "floats", "walkway", "ladder"))
    return piece.is_a("area") or (piece.is_a("terrain") and not is_special)
