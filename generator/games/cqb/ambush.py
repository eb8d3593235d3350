"""CP-SAT claims the rooms and fills the markers: the Anchor, the Watch rooms with their lanes, and the Fallback.

Which markers are real is dealt at random first. The solver then looks for the best ambush that fits the deal, and
changes the deal only where none does. So where a marker stands says next to nothing of whether it is a decoy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random

from ortools.sat.python import cp_model

from ....constraints.games.cqb.raid import EVIDENCE, MARKER, RaidPiece, Route, SiteGraph, shut_to_defenders
from ....constraints.games.cqb.scenario import Limits
from ....constraints.games.cqb.site import CLOSET
from ...placing.solver import FEW_OF_MANY, solve
from .floorspace import Floorspace
from .open_setup import Ways

# What the aim is made of, from the greatest to the least. Merits within a posture run up to about 100.
_POSTURE, _GUARD, _DEAL, _MORE_WATCH = 5000, 700, 500, -30
_LONGEST_ROUTE = 4


@dataclass(frozen=True)
class Garrison:
    """How many markers hide hostiles, and how many a civilian. `stake` is what the Anchor must hold."""

    groups: int
    civilians: int
    stake: str
    routes: int
    anchor: str | None = None  # the room that the Anchor is pinned to


@dataclass(frozen=True)
class Ambush:
    anchors: list[str]
    held: list[RaidPiece]  # the markers that hide hostiles
    civilians: list[RaidPiece]
    lanes: dict[str, str]  # from a marker or a sentry on Overwatch to the opening that it covers
    watch_rooms: list[str]
    routes: list[Route]  # each ends in a Fallback


def set_ambush(
    space: Floorspace, ways: Ways, garrison: Garrison, limits: Limits, work: float, dice: Random
) -> Ambush | None:
    claims = _Claims(space, ways, dice)
    claims.fill_markers_as_dealt(garrison)
    claims.anchor_holds_the_stake(garrison.stake, limits.anchors)
    if garrison.anchor:
        claims.model.add(claims.main[garrison.anchor] == 1)
    claims.watch_the_ways_to_it(limits.watch_rooms)
    claims.retreat_from_the_watch(max(limits.fallbacks, 1), garrison.routes)
    claims.one_posture_a_room()
    return claims.best(work)


class _Claims:
    def __init__(self, space: Floorspace, ways: Ways, dice: Random) -> None:
        self.model, self.space, self.ways, self.dice = cp_model.CpModel(), space, ways, dice
        self.markers = space.of_kind(MARKER)
        self.gains: list[cp_model.LinearExprT] = []
        self.held = {marker.id: self._flag() for marker in self.markers}
        self.civilian = {marker.id: self._flag() for marker in self.markers}
        self.anchor = {room: self._flag(dice.randrange(150)) for room in ways.deep}
        self.watch = {room: self._flag() for room in space.site.room}
        self.fallback = {room: self._flag() for room in space.site.room}
        self.lanes: dict[tuple[str, str, str], cp_model.IntVar] = {}
        self.routes: dict[tuple[str, Route], cp_model.IntVar] = {}

    def _flag(self, worth: float = 0) -> cp_model.IntVar:
        flag = self.model.new_bool_var("")
        self.gains.append(round(worth) * flag)
        return flag

    def _wish(self, flags: Sequence[cp_model.IntVar], number: int, worth: int) -> None:
        """Reward so many of the flags. A small site may have no room for them, which is a warning and no error."""
        self.model.add(sum(self._flag(worth) for _ in range(number)) <= sum(flags))

    def _in(self, room: str, flags: dict[str, cp_model.IntVar]) -> list[cp_model.IntVar]:
        return [flags[marker.id] for marker in self.markers if marker.room == room]

    def fill_markers_as_dealt(self, garrison: Garrison) -> None:
        self.model.add(sum(self.held.values()) == garrison.groups)
        self.model.add(sum(self.civilian.values()) == garrison.civilians)
        for marker in self.markers:
            self.model.add_at_most_one(self.held[marker.id], self.civilian[marker.id])
        for index, marker in enumerate(self.dice.sample(self.markers, garrison.groups + garrison.civilians)):
            dealt = self.civilian if index < garrison.civilians else self.held
            self.gains += [_DEAL * (self.held[marker.id] + self.civilian[marker.id]), 20 * dealt[marker.id]]

    def anchor_holds_the_stake(self, stake: str, number: int) -> None:
        self.model.add(sum(self.anchor.values()) <= number)
        self.model.add(sum(self.anchor.values()) >= 1)
        self._wish(list(self.anchor.values()), number, _POSTURE)
        evidence, main = {piece.room for piece in self.space.of_kind(EVIDENCE)}, []
        for room, anchor in self.anchor.items():
            guards, civilians = self._in(room, self.held), self._in(room, self.civilian)
            holds = {"leader": guards, "hostage": civilians, "evidence": [room in evidence]}[stake]
            main.append(first := self._flag())
            self.model.add_implication(first, anchor)
            self.model.add_bool_or([~first, *holds])
            self.model.add_bool_or([~anchor, first, room in evidence])
            guarded = self._flag(_GUARD)
            self.model.add_implication(guarded, first)
            self.model.add_bool_or([~guarded, *guards])
        self.model.add_exactly_one(main)
        self.main = dict(zip(self.anchor, main, strict=True))

    def _posts(self, goal: str) -> Iterator[tuple[RaidPiece, str, float]]:
        """Yield each marker or sentry that sees ways to the goal, with the busiest of them, and their traffic."""
        for post in (piece for piece in self.space.pieces if piece.kind == MARKER or piece.is_hostile):
            seen = [
                (share, opening.id)
                for (opening, room), share in self.ways.traffic[goal].items()
                if room == post.room != goal and post.at and self.space.site.room[room].sees(post.at, opening.at)
            ]
            if seen:
                yield post, max(seen)[1], sum(share for share, _ in seen)

    def watch_the_ways_to_it(self, rooms: tuple[int, int]) -> None:
        in_room: dict[str | None, list[cp_model.IntVar]] = {room: [] for room in self.watch}
        for goal, anchor in self.main.items():
            for post, opening, traffic in self._posts(goal):
                lane = self._flag(_MORE_WATCH + 120 * traffic + self.dice.randrange(25) - 40 * post.is_hostile)
                self.model.add_implication(lane, anchor)
                if post.kind == MARKER:
                    self.model.add_implication(lane, self.held[post.id])
                self.lanes[goal, post.id, opening] = lane
                in_room[post.room].append(lane)
        for room, watch in self.watch.items():
            self.model.add(sum(in_room[room]) == watch)
        self.model.add(sum(self.watch.values()) <= rooms[1])
        self._wish(list(self.watch.values()), rooms[0], _POSTURE)

    def _retreats(self, goal: str, graph: SiteGraph) -> Iterator[tuple[Route, float]]:
        """Yield retreats from a room on the way to one no nearer the street. The nearer the goal, the better."""
        depth, from_goal = self.ways.graph.depth, self.ways.graph.routes_from(goal)
        for start in dict.fromkeys(room for _, room in self.ways.traffic[goal] if room != goal):
            found = [
                (tuple(route), 70 - 15 * len(from_goal[end]) - 4 * len(route) + self.dice.randrange(20))
                for end, route in graph.routes_from(start).items()
                if 1 < len(route) <= _LONGEST_ROUTE and goal not in route and depth[end] >= depth[start]
                if CLOSET not in self.space.site.room[end].tags and self.space.site.room[end].squares
            ]
            yield from sorted(found, key=lambda pair: -pair[1])[:5]

    def retreat_from_the_watch(self, rooms: int, extra: int) -> None:
        graph = SiteGraph(self.space.site, (), shut_to_defenders(self.space.site, self.space.pieces))
        for goal, anchor in self.main.items():
            for route, merit in self._retreats(goal, graph):
                self.routes[goal, route] = flag = self._flag(merit)
                self.model.add_bool_and(anchor, self.watch[route[0]], self.fallback[route[-1]]).only_enforce_if(flag)
        for room, fallback in self.fallback.items():
            self.model.add_bool_or(
                [~fallback, *(flag for (_, route), flag in self.routes.items() if route[-1] == room)]
            )
            manned = self._flag(25)
            self.model.add_implication(manned, fallback)
            self.model.add_bool_or([~manned, *self._in(room, self.held)])
        self.model.add(sum(self.routes.values()) <= rooms + extra)
        self._wish(list(self.routes.values()), rooms + extra, _POSTURE)
        self._wish(list(self.fallback.values()), rooms, _POSTURE)

    def one_posture_a_room(self) -> None:
        for room in self.watch:
            self.model.add_at_most_one(
                flags[room] for flags in (self.anchor, self.watch, self.fallback) if room in flags
            )

    def best(self, work: float) -> Ambush | None:
        self.model.maximize(sum(self.gains))
        if not (solver := solve(self.model, work, **FEW_OF_MANY).solution):
            return None
        chosen = solver.boolean_value
        anchors = [room for room, flag in self.anchor.items() if chosen(flag)]
        return Ambush(
            anchors=sorted(anchors, key=lambda room: not chosen(self.main[room])),
            held=[marker for marker in self.markers if chosen(self.held[marker.id])],
            civilians=[marker for marker in self.markers if chosen(self.civilian[marker.id])],
            lanes={post: opening for (_, post, opening), flag in self.lanes.items() if chosen(flag)},
            watch_rooms=[room for room, flag in self.watch.items() if chosen(flag)],
            routes=[route for (_, route), flag in self.routes.items() if chosen(flag)],
        )
