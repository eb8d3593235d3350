"""Whether the terrain at hand could meet the rules about the terrain as a whole, wherever it stood.

That it cannot is no proof that the scenario is impossible, as other terrain might do. It saves a hopeless search.
"""

from math import pi

from ...constraints.errors import NoTableFound
from ...constraints.model.pieces import Piece
from ...constraints.model.table import Table
from ...constraints.rules.coverage import LargestGap, Margin, TableShare, WholeTable, ground_form
from ..search.piece_list import PieceList


def lack_of_terrain(trial: PieceList) -> NoTableFound | None:
    """Return a refusal if some rule is missed even by the best choice of the listed pieces and those on the shelf."""
    request, table = trial.request, trial.table
    waiting = [piece for piece in table.pieces.values() if piece.waits]
    shelf = [] if request.keeps_all_terrain else trial.stock.allowed(table)
    needed = [piece for piece in waiting if piece.id not in trial.optional]
    spare = [*shelf, *(piece for piece in waiting if piece.id in trial.optional)]
    for rule in (rule for rule in table.scenario.rules if isinstance(rule, WholeTable) and rule.severity == "error"):
        for margin in [_gap_margin(rule, table)] if isinstance(rule, LargestGap) else rule.margins(table):
            best = margin.within + sum(map(margin.adds, needed)) + sum(max(margin.adds(piece), 0) for piece in spare)
            if best < -1e-6:
                return _refusal(rule, -best, trial)
    return None


def _gap_margin(rule: LargestGap, table: Table) -> Margin:
    """Weigh the ground that the pieces could bring within reach against all on which a circle could be centred."""
    reach = (table.inches(rule.largest_gap) + table.tolerance.distance) / 2

    def adds(piece: Piece) -> float:
        hull, grown = ground_form(piece).core.convex_hull, piece.form.radius + reach
        return hull.area + hull.length * grown + pi * grown**2 if rule.pieces.matches(piece, table) else 0.0

    return Margin(sum(map(adds, table.placed())) - table.board.outline.buffer(-reach).area, adds)


def _refusal(rule: WholeTable, miss: float, trial: PieceList) -> NoTableFound:
    request, table = trial.request, trial.table
    what = "The kept terrain" if request.keeps_all_terrain else "The terrain at hand"
    by = f" At best it misses by {miss:.2g}% of the table." if isinstance(rule, TableShare) else ""
    reason = (
        f"No legal table was found for {table.scenario.name}, though there may be one with other terrain. "
        f"{what} cannot meet this rule.{by}\n  {rule.id}: {rule.sentence(table)}"
    )
    if request.keeps_all_terrain:
        return NoTableFound(reason, [rule.id], "Keep fewer pieces, or change the rule.")
    owned = ", raise `owned` in the game file" if table.scenario.has_own_game and request.given.kit is None else ""
    return NoTableFound(reason, [rule.id], f"List other terrain in a kit file{owned}, or change the rule.")
