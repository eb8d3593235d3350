import random
from itertools import permutations

import numpy as np
import pytest

from battlespace.constraints.rules.shares import cheapest_pairs


@pytest.mark.parametrize("seed", range(4))
def test_no_pairing_is_cheaper(seed):
    rng = random.Random(seed)
    for _ in range(40):
        rows, columns = rng.randint(1, 5), rng.randint(1, 5)
        # Ties, and costs of very different sizes, as the rules make them.
        draws = [rng.choice([0, 1, rng.random(), 1e5 + rng.random()]) for _ in range(rows * columns)]
        costs = np.reshape(draws, (rows, columns)).astype(float)
        pairs = cheapest_pairs(costs)
        assert len({row for row, _ in pairs}) == len({column for _, column in pairs}) == min(rows, columns)
        wide = costs if rows <= columns else costs.T
        orders = permutations(range(max(rows, columns)), min(rows, columns))
        least = min(sum(wide[row, column] for row, column in enumerate(order)) for order in orders)
        assert sum(costs[pair] for pair in pairs) == pytest.approx(least, abs=1e-7)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_nothing_to_pair(shape):
    assert cheapest_pairs(np.zeros(shape)) == []
