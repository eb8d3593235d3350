"""Walks across a grid of squares, each of which has 4 or 8 `adjacent` ones."""

from collections.abc import Collection, Iterable

import networkx as nx

from .squares import STEPS, Square, Squares


def _graph(squares: Collection[Square], adjacent: int) -> nx.Graph:
    graph = nx.Graph()
    graph.add_nodes_from(sorted(squares))
    onward = [step for step in STEPS[adjacent] if step > (0, 0)]
    pairs = (((x, y), (x + east, y + north)) for x, y in squares for east, north in onward)
    graph.add_edges_from(pair for pair in pairs if pair[1] in squares)
    return graph


def walks(starts: Iterable[Square], ground: Collection[Square], adjacent: int) -> dict[Square, int]:
    """Count the steps to each square of the ground that can be reached from the nearest start."""
    starts = list(starts)
    layers = nx.bfs_layers(_graph({*ground, *starts}, adjacent), starts)
    return {square: steps for steps, layer in enumerate(layers) for square in layer}


def regions(ground: Collection[Square], adjacent: int) -> list[Squares]:
    """Split the ground into the parts between which no model can walk, the largest first."""
    return sorted(map(frozenset, nx.connected_components(_graph(set(ground), adjacent))), key=len, reverse=True)
