"""The cheapest way to pair rows with columns.

The libraries that offer this would each add a quarter of a second or more to the start of `check`.
"""

import numpy as np

from ...geometry.shapes import Floats


def cheapest_pairs(costs: Floats) -> list[tuple[int, int]]:
    """As many (row, column) pairs as the shorter side allows, at the least total cost, by the Hungarian method."""
    rows, columns = costs.shape
    if rows > columns:
        return sorted((row, column) for column, row in cheapest_pairs(costs.T))
    row_price, column_price = np.zeros(rows), np.zeros(columns + 1)
    owner = np.full(columns + 1, -1)  # the extra column is where each row's search starts
    for row in range(rows):
        owner[columns], column = row, columns
        slack, came_from = np.full(columns + 1, np.inf), np.full(columns + 1, columns)
        seen = np.zeros(columns + 1, bool)
        while owner[column] >= 0:
            seen[column] = True
            reduced = np.append(costs[owner[column]], np.inf) - row_price[owner[column]] - column_price
            better = ~seen & (reduced < slack)
            slack[better], came_from[better] = reduced[better], column
            column = int(np.where(seen, np.inf, slack).argmin())
            step = slack[column]
            row_price[owner[seen]] += step
            column_price[seen] -= step
            slack[~seen] -= step
        while column != columns:
            owner[column] = owner[came_from[column]]
            column = came_from[column]
    return sorted((int(row), column) for column, row in enumerate(owner[:columns]) if row >= 0)
