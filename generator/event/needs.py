"""The terrain that a round cannot do without."""

from collections import Counter
from dataclasses import dataclass
from math import ceil

from ...constraints.model.pieces import Piece
from ...constraints.words import listed, plural
from ...geometry.lengths import format_length
from ..request.choices import readings
from ..request.table_request import Request

_SIXTEENTHS = 16  # of an inch, in which a length is counted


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
