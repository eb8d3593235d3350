"""Taking terrain from the kit: what the scenario demands first, then enough to fill the table."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.report import TableMetrics
from ...constraints.words import counted, listed
from ...geometry.shapes import Form
from ...scenarios.kit_file import NO_KIT
from ..request.table_request import Request
from .street_plans import Mix
from .terrain_classes import TerrainClass, class_of
from .terrain_pairs import are_level_roofs

# However much the scenario itself brings, this share of the ground goes to further terrain.
_LEAST_FURTHER = 0.06
# Square inches of table for each piece that is built upwards.
_GROUND_FOR_A_STACK, _GROUND_FOR_A_WALKWAY, _GROUND_FOR_A_LADDER = 400, 800, 400


class Stock:
    """What is left on the shelf. Kept pieces have already left it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.shelf = list(request.kit.pieces)
        self.lacking: Counter[str] = Counter()
        for piece in request.kept:
            same = [owned for owned in self.shelf if (owned.kind, owned.form) == (piece.kind, piece.shelved().form)]
            if same:
                self.shelf.remove(piece.shelved() if piece.shelved() in same else same[0])

    def count(self, kinds: Sequence[str]) -> int:
        return sum(piece.kind in kinds for piece in self.shelf)

    def usual(self, kind_name: str) -> Piece:
        return self._request.game.usual_piece(kind_name, self._request.measures).shelved()

    def take(self, kinds: Sequence[str]) -> Piece:
        """Take the first of these kinds that is left, as like the usual one as may be; else a usual one, as lacking."""
        for kind in (kind for kind in kinds if self.count([kind])):
            usual = self.usual(kind).form.area
            owned = [piece for piece in self.shelf if piece.kind == kind]
            return self.remove(min(owned, key=lambda piece: (piece.form.size is None, abs(piece.form.area - usual))))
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

    def further(self, table: Table, mix: Mix, amount: float, rng: np.random.Generator) -> list[Piece]:
        """Take terrain for the ground beyond the scenario's own, in the plan's mix. `amount` scales the density."""
        request, lane = self._request, table.measures["lane"]
        allowed = self.for_the_ground(table)
        if request.given.use_all:
            return [self.remove(piece) for piece in allowed]
        if request.keeps_all_terrain:
            return []
        ground, spent = TableMetrics(table).dry_ground.area, dict.fromkeys(mix, 0.0)
        for piece in table.pieces.values():
            if (sort := class_of(piece)) and piece.deployed and not piece.supports:
                spent[sort] += claimed(piece, lane)
        density = request.game.density[request.given.density] * max(amount, 1)
        left = min(amount, 1) * max(ground * density - sum(spent.values()), ground * _LEAST_FURTHER)
        pieces = [allowed[index] for index in rng.permutation(len(allowed))]
        taken, copies = list[Piece](), 2 if request.given.symmetric else 1

        def take(piece: Piece) -> None:
            nonlocal left
            for _ in range(min(copies, pieces.count(piece))):
                pieces.remove(piece)
                taken.append(self.remove(piece))
                spent[class_of(piece) or TerrainClass.BLOCK] += claimed(piece, lane)
                left -= claimed(piece, lane)

        while owed := self.owed(pieces):
            take(owed[0])
        pieces = [piece for piece in pieces if class_of(piece)]
        if self.walkways(table) and (amount >= 0.7 or self.owed(self.walkways(table))):
            roofs = next((pair for pair in combinations(pieces, 2) if are_level_roofs(*pair)), ())
            for roof in roofs:
                take(roof)
        for piece in self._unused_sorts(pieces, taken):
            if claimed(piece, lane) <= left + ground * _LEAST_FURTHER * min(amount, 1):
                take(piece)
        containers = [piece for piece in pieces if class_of(piece) is TerrainClass.CONTAINER]
        for piece in containers[: _stack_count(len(containers), ground) if amount <= 1 else 0]:
            pieces.remove(piece)
        while True:
            fitting = [p for p in dict.fromkeys(pieces) if pieces.count(p) >= copies]
            sorts = [(p, sort) for p in fitting if (sort := class_of(p)) and claimed(p, lane) * copies <= 1.3 * left]
            if not sorts:
                return taken
            take(min(sorts, key=lambda s: (spent[s[1]] + claimed(s[0], lane) * copies / 2) / mix[s[1]])[0])

    def owed(self, pieces: Sequence[Piece]) -> list[Piece]:
        """Pick from these pieces on the shelf the ones that the kit wants on every table, and this one lacks."""
        used = Counter(self._request.kit.pieces) - Counter(self.shelf)
        return list((Counter(pieces) & (Counter(self._request.kit.always) - used)).elements())

    def _unused_sorts(self, pieces: list[Piece], taken: list[Piece]) -> list[Piece]:
        """List one of each sort of piece in a user's own kit that the table lacks so far, the smallest first."""
        if isinstance(self._request.kit.recorded, str):
            return []
        return sorted((piece for piece in dict.fromkeys(pieces) if piece not in taken), key=lambda p: p.form.area)

    def walkways(self, table: Table) -> list[Piece]:
        return self._to_raise(table, "walkway", round(table.board.area / _GROUND_FOR_A_WALKWAY))

    def ladders(self, table: Table) -> list[Piece]:
        return self._to_raise(table, "ladder", round(table.board.area / _GROUND_FOR_A_LADDER))

    def _to_raise(self, table: Table, trait: str, usual: int) -> list[Piece]:
        """List the pieces with this trait to build with: all that are asked for, or else about the usual number."""
        pieces, given = [piece for piece in self.allowed(table) if piece.is_a(trait)], self._request.given
        if given.use_all:
            return pieces
        owed, count = self.owed(pieces), max(usual, 2 if given.symmetric else 1)
        others = list((Counter(pieces) - Counter(owed)).elements())
        return [] if self._request.keeps_all_terrain else [*owed, *others[: max(count - len(owed), 0)]]

    def stack_tops(self, table: Table) -> list[Piece]:
        """List the containers that are left over for stacking."""
        spare = [piece for piece in self.allowed(table) if class_of(piece) is TerrainClass.CONTAINER]
        standing = sum(class_of(piece) is TerrainClass.CONTAINER for piece in table.placed())
        count = _stack_count(standing + len(spare), table.board.area) * (2 if self._request.given.symmetric else 1)
        return [] if self._request.keeps_all_terrain else spare[:count]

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


def _stack_count(containers: int, ground: float) -> int:
    """Count the stacks to build from so many containers. Two to a stack, most stay on the ground."""
    return min((containers + 1) // 4, round(ground / _GROUND_FOR_A_STACK))


def claimed(piece: Piece, lane: float) -> float:
    """Measure the ground that it takes from the others: its own, and half a lane all round."""
    return _claimed(piece.form, lane)


@lru_cache(1024)
def _claimed(form: Form, lane: float) -> float:
    return form.core.convex_hull.buffer(form.radius + lane / 2, quad_segs=1).area
