"""The cheapest way to pair rows with columns."""

import numpy as np

from ...geometry.shapes import Floats

_WHOLE = 1e9  # the flow is exact only for whole numbers


def cheapest_pairs(costs: Floats) -> list[tuple[int, int]]:
    """Return as many (row, column) pairs as the shorter side allows, at the least total cost.

    Where it costs the same, rows take the columns in order.
    """
    if len(costs) <= costs.shape[1] and (pairs := _first_choices(costs)) is not None:
        return pairs
    if len(costs) > costs.shape[1] and (pairs := _first_choices(costs.T)) is not None:
        return sorted((row, column) for column, row in pairs)
    return _cheapest_flow(costs)


def _first_choices(costs: Floats) -> list[tuple[int, int]] | None:
    """Give each row in turn a free column that is among its cheapest, if there is one for each. Nothing costs less."""
    free, pairs = np.ones(costs.shape[1], bool), []
    for row, values in enumerate(costs):
        if not (cheapest := free & (values == values.min())).any():
            return None
        free[cheapest.argmax()] = False
        pairs.append((row, int(cheapest.argmax())))
    return pairs


def _cheapest_flow(costs: Floats) -> list[tuple[int, int]]:
    import networkx as nx  # here, so that most checks do not load it

    # Columns that are alike share a node, which keeps the flow small for large teams.
    alike: dict[bytes, list[int]] = {}
    for column, values in enumerate(costs.T):
        alike.setdefault(values.tobytes(), []).append(column)
    graph, pairs = nx.DiGraph(), min(costs.shape)
    graph.add_nodes_from([("from", {"demand": -pairs}), ("to", {"demand": pairs})])
    graph.add_edges_from((("from", row) for row in range(len(costs))), capacity=1)
    for key, columns in alike.items():
        graph.add_edge(key, "to", capacity=len(columns))
        for row, cost in enumerate(costs[:, columns[0]].tolist()):
            graph.add_edge(row, key, weight=round(cost * _WHOLE + (row - sum(columns) / len(columns)) ** 2))
    flow = nx.min_cost_flow(graph)
    return [(row, alike[key].pop(0)) for row in range(len(costs)) for key, sent in flow[row].items() if sent]
