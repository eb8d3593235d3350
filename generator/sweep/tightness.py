"""How much room each of a scenario's rules leaves its pieces."""

import numpy as np

from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RuleSet
from ...geometry.shapes import Poses

_POINTS_A_SIDE = 40


def room_left(table: Table) -> dict[str, float]:
    """Measure, for each rule, the share of the table where one of its pieces could stand by that rule alone.

    Rules that give a piece an exact spot are left out, as are those of the whole game and those that deny no ground.
    """
    steps = (np.arange(_POINTS_A_SIDE) + 0.5) / _POINTS_A_SIDE
    points = np.array([(x * table.board.width, y * table.board.height) for x in steps for y in steps])
    common, shares = {rule.id for rule in table.game.rules}, {}
    for rule in table.plain_rules("error", "warning"):
        pieces = [piece for piece in table.placed(rule.pieces) if not piece.supports]
        if pieces and rule.id not in common and rule.spots(pieces[0], table) is None:
            legal = RuleSet([rule]).legal(pieces[0], Poses(pieces[0].form, points, pieces[0].angle), table)
            if len(legal) < len(points):
                shares[rule.id] = min(shares.get(rule.id, 1.0), len(legal) / len(points))
    return shares
