"""The graph of a site's rooms: depths, routes and choke points. It stands apart, as a check needs no NetworkX."""

import math
from collections.abc import Collection, Iterable
from itertools import islice, pairwise
from typing import Any

import networkx as nx

from .raid import Raid, RouteStep, usual_ways_in
from .site import BREACH, DOOR, HATCH, OUTSIDE, SEALED, STAIRS, WINDOW, Opening, Site

# In rooms crossed. They rank routes and are no rule of the game.
_EFFORT = {DOOR: 1.0, STAIRS: 1.5, HATCH: 2.5, WINDOW: 3.0, BREACH: 3.0}
_SEALED_EFFORT, _SQUARES_A_ROOM = 3.0, 12.0
_MOST_WAYS = 12


class SiteGraph:
    """Where two rooms have several openings between them, their edge is the easiest."""

    def __init__(self, site: Site, ways_in: Iterable[Opening], barred: Collection[str] = ()) -> None:
        self.site, self.ways_in = site, list(ways_in)
        self.rooms: nx.Graph = nx.empty_graph(site.room)
        for opening in site.openings:
            if not opening.is_outer and opening.id not in barred:
                self._join(self.rooms, opening)
        self.whole = self.rooms.copy()
        self.whole.add_node(OUTSIDE)
        for opening in self.ways_in:
            self._join(self.whole, opening)
        self.depth: dict[str, float] = dict(nx.single_source_dijkstra_path_length(self.whole, OUTSIDE))

    def _join(self, graph: nx.Graph, opening: Opening) -> None:
        walk = sum(math.dist(self.site.room[room].middle, opening.at) for room in opening.between if room != OUTSIDE)
        weight = _EFFORT[opening.kind] + (_SEALED_EFFORT if opening.state == SEALED else 0) + walk / _SQUARES_A_ROOM
        if not graph.has_edge(*opening.between) or weight < graph.edges[opening.between]["weight"]:
            graph.add_edge(*opening.between, weight=weight, opening=opening)

    def doors_deep(self) -> dict[str, int]:
        """Count the fewest openings between each room and the street."""
        steps = nx.single_source_shortest_path_length(self.whole, OUTSIDE)
        return {room: steps[room] for room in self.site.room if room in steps}

    def routes_from(self, start: str) -> dict[str, list[str]]:
        """Find the easiest route to each room that can be reached indoors."""
        return dict(nx.single_source_dijkstra_path(self.rooms, start))

    def approaches(self, goal: str) -> list[list[RouteStep]]:
        """Find the easiest route to the goal from each way in, and the next easiest."""
        found = []
        for way in list({way.inner: way for way in reversed(self.ways_in)}.values())[-_MOST_WAYS:]:
            if nx.has_path(self.rooms, way.inner, goal):
                for rooms in islice(nx.shortest_simple_paths(self.rooms, way.inner, goal, weight="weight"), 2):
                    steps = [(self.rooms.edges[pair]["opening"], pair[1]) for pair in pairwise(rooms)]
                    found.append([(way, way.inner), *steps])
        return found

    def traffic(self, goal: str) -> dict[RouteStep, float]:
        """Return the share of the approaches that take each step, short ones counting for more."""
        routes = self.approaches(goal)
        total, shares = sum(len(route) ** -2 for route in routes), {}
        for route in routes:
            for step in route:
                shares[step] = shares.get(step, 0.0) + len(route) ** -2 / total
        return shares

    def choke_points(self) -> list[str]:
        """Return the rooms that are the only way to some other room."""
        points = set(nx.articulation_points(self.whole))
        return [room for room in self.site.room if room in points]

    def only_ways(self) -> set[str]:
        """Return the ids of the inner openings that there is no way round, indoors."""
        return {self.rooms.edges[pair]["opening"].id for pair in nx.bridges(self.rooms)}

    def count_loops(self) -> int:
        """Count the independent loops among the rooms. Ways that lead outside are left out."""
        return len(nx.cycle_basis(self.rooms))


def survey(raid: Raid) -> dict[str, Any]:
    """Work out the figures of a site's report, from its entries or else from the usual ways in."""
    site, usual = raid.site, usual_ways_in(raid.site)
    graph = SiteGraph(site, [opening for opening in site.outer_openings if opening.id in raid.entries] or usual)
    return {
        "rooms": len(site.rooms),
        "floors": len(site.floors),
        "ways_in": [opening.id for opening in usual],
        "loops": graph.count_loops(),
        "depth": graph.doors_deep(),
        "choke_points": graph.choke_points(),
    }
