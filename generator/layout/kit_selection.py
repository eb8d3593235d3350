"""Taking terrain from the kit: what the scenario demands first, then enough to fill the table."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import lru_cache

import numpy as np

from ...constraints.metrics import TableMetrics
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.words import counted, listed
from ...geometry.shapes import Form
from ...scenarios.kit_file import NO_KIT
from ..request.table_request import Request

# However much the scenario itself brings, this share of the ground goes to further terrain.
_LEAST_FURTHER = 0.06


class Stock:
    """What is left on the shelf. Kept pieces have already left it."""

    def __init__(self, request: Request) -> None:
        self._request = request
        self.shelf = list(request.kit.pieces)
        self.lacking: Counter[str] = Counter()
        for piece in request.kept:
            same = [owned for owned in self.shelf if (owned.kind, owned.form) == (piece.kind, piece.form.as_written())]
            if same:
                self.shelf.remove(same[0])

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
            self.lacking[piece.kind] += 1
        return piece

    def further(self, table: Table, mix: Mapping[str, float], thinning: float, rng: np.random.Generator) -> list[Piece]:
        """Take terrain beyond the scenario's own, up to the density asked for and in the plan's mix of kinds."""
        request, lane = self._request, table.measures["lane"]
        allowed = [piece for piece in self.shelf if not any(piece.is_a(kind) for kind in table.scenario.no_more)]
        allowed = [piece for piece in allowed if not piece.is_a("walkway") and not piece.is_a("ladder")]
        if request.given.use_all:
            return [self.remove(piece) for piece in allowed]
        if request.keeps_all_terrain:
            return []
        ground, spent = TableMetrics(table).dry_ground.area, dict.fromkeys(mix, 0.0)
        for piece in table.pieces.values():
            if piece.kind in mix and piece.deployed and not piece.supports:
                spent[piece.kind] += claimed(piece, lane)
        left = thinning * max(
            ground * request.game.density[request.given.density] - sum(spent.values()), ground * _LEAST_FURTHER
        )
        pieces = [allowed[index] for index in rng.permutation(len(allowed)) if allowed[index].kind in mix]
        taken = []
        while True:
            # Corners come in twos to make ruins, and on a symmetric table every piece has a twin.
            copies = {kind: (1 + (kind == "corner")) * (1 + request.given.symmetric) for kind in mix}
            sets = [[same for same in pieces if same == piece][: copies[piece.kind]] for piece in dict.fromkeys(pieces)]
            sets = [alike[: len(alike) // 2 * 2] if request.given.symmetric else alike for alike in sets]
            sets = [alike for alike in sets if alike and sum(claimed(p, lane) for p in alike) <= 1.3 * left]
            if not sets:
                return taken
            for piece in min(
                sets, key=lambda s: (spent[s[0].kind] + claimed(s[0], lane) * len(s) / 2) / mix[s[0].kind]
            ):
                pieces.remove(piece)
                taken.append(self.remove(piece))
                spent[piece.kind] += claimed(piece, lane)
                left -= claimed(piece, lane)

    def notes(self) -> list[str]:
        request, notes = self._request, []
        if self.lacking and request.kit.recorded != NO_KIT:
            missing = listed(counted(number, kind) for kind, number in self.lacking.items())
            notes.append(f"The kit lacks {missing} for this scenario. The assumed size stands in: borrow or improvise.")
        if request.given.use_all and self.shelf:
            left = listed(counted(n, kind) for kind, n in Counter(piece.kind for piece in self.shelf).items())
            notes.append(f"Left on the shelf, as this scenario allows no more: {left}.")
        return notes


def claimed(piece: Piece, lane: float) -> float:
    """Measure the ground that it takes from the others: its own, and half a lane all round."""
    return _claimed(piece.form, lane)


@lru_cache(1024)
def _claimed(form: Form, lane: float) -> float:
    return form.core.convex_hull.buffer(form.radius + lane / 2, quad_segs=1).area
