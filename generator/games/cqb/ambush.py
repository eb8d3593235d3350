"""CP-SAT sets the hidden defence: it claims the rooms, fills the markers and seeds the traps.

Which markers are real is dealt at random first. The solver then looks for the best ambush that fits the deal, and
changes the deal only where none does. So where a marker stands says next to nothing of whether it is a decoy.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from random import Random

from ortools.sat.python import cp_model

from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb.raid import Raid, RaidPiece, Route, RouteStep, shut_to_defenders
from ....constraints.games.cqb.scenario import HOSTILE, HostileDoctrine, Mission
from ....constraints.games.cqb.site import CLOSET, FALLBACK, TRAP, WATCH, is_narrower
from ....constraints.games.cqb.site_graph import SiteGraph
from ....constraints.grouping import grouped
from ....constraints.model.pieces import LEADER
from ...placing.solver import FEW_OF_MANY, solve
from .floorspace import Floorspace, TrapSpot, trap_spots
from .open_setup import Crowded, Ways
from .request import Group, HostileForce, RaidRequest

# What the aim is made of, from the greatest to the least. Merits within a posture run up to about 100.
_POSTURE, _GUARD, _DEAL, _MORE_WATCH = 5000, 700, 500, -30
_LONGEST_ROUTE, _SINGLE_FILE = 4, -60
_DOCTRINE, _TRAP_ROOM, _NEW_KIND, _NEW_ROOM, _OUT_OF_PLACE = 3000, 1000, 45, 35, -500
_SPARE_SPOTS = 10  # for each kind
_WORK = 0.05


@dataclass(frozen=True)
class Ambush:
    anchors: list[str]
    held: list[RaidPiece]  # the markers that hide hostiles
    civilians: list[RaidPiece]
    lanes: dict[str, str]  # from a marker or a sentry on Overwatch to the opening that it covers
    watch_rooms: list[str]
    routes: list[Route]  # each ends in a Fallback


def set_ambush(space: Floorspace, ways: Ways, request: RaidRequest, force: HostileForce, dice: Random) -> Ambush | None:
    """Claim the rooms, fill the markers and value the evidence. None where no ambush was found."""
    limits, groups = request.scenario.limits, force.groups(len(space.of_kind(kinds.MARKER)), dice)
    claims = _Claims(space, ways, dice)
    claims.fill_markers_as_dealt(len(groups), force.civilians)
    claims.anchor_holds_the_stake(request.mission.stake, limits.anchors)
    if request.anchor:
        claims.model.add(claims.main[request.anchor] == 1)
    claims.watch_the_ways_to_it(limits.watch_rooms)
    claims.retreat_from_the_watch(max(limits.fallbacks, 1), request.faction.extra_routes)
    claims.one_posture_a_room()
    if ambush := claims.best(_WORK * (1 + request.effort)):
        _hide_figures(space, ambush, groups, request.mission, dice)
        _value_evidence(space, ambush.anchors[0], request.mission, dice)
    return ambush


def _hide_figures(space: Floorspace, ambush: Ambush, groups: list[Group], mission: Mission, dice: Random) -> None:
    """Put the figures under their markers. The leader and the hostage go to the Anchor."""
    anchor = ambush.anchors[0]
    posts = sorted(ambush.held, key=lambda marker: (marker.room != anchor, marker.id in ambush.lanes, dice.random()))
    for marker, group in zip(posts, [groups[0], *dice.sample(groups[1:], len(groups) - 1)], strict=True):
        for index, profile in enumerate(group):
            lane = None if index else ambush.lanes.get(marker.id)
            tags = ((LEADER,) if marker is posts[0] else ()) + ((kinds.OVERWATCH,) if lane else ())
            space.new(kinds.MODEL, side=HOSTILE, profile=profile, hidden_by=marker.id, tags=tags, covers=lane)
    for sentry in space.of_kind(kinds.MODEL):
        if sentry.id in ambush.lanes:
            space.change(sentry, tags=(kinds.OVERWATCH,), covers=ambush.lanes[sentry.id])
    for index, marker in enumerate(sorted(ambush.civilians, key=lambda marker: marker.room != anchor)):
        is_hostage = mission.stake == kinds.HOSTAGE and not index
        space.new(kinds.CIVILIAN, hidden_by=marker.id, tags=(kinds.HOSTAGE,) if is_hostage else ())


def _value_evidence(space: Floorspace, anchor: str, mission: Mission, dice: Random) -> None:
    """Mark evidence as genuine or not. Where it is the stake, the one genuine piece is in the Anchor."""
    pieces = sorted(space.of_kind(kinds.EVIDENCE), key=lambda piece: (piece.room != anchor, dice.random()))
    genuine, others = [kinds.GENUINE], [kinds.COPIED, kinds.BURNING]
    for index, piece in enumerate(pieces):
        values = others if index else genuine
        space.change(piece, value=dice.choice(values if mission.stake == kinds.EVIDENCE else genuine + others))


class _Claims:
    def __init__(self, space: Floorspace, ways: Ways, dice: Random) -> None:
        self.model, self.space, self.ways, self.dice = cp_model.CpModel(), space, ways, dice
        self.markers = space.of_kind(kinds.MARKER)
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

    def fill_markers_as_dealt(self, groups: int, civilians: int) -> None:
        self.model.add(sum(self.held.values()) == groups)
        self.model.add(sum(self.civilian.values()) == civilians)
        for marker in self.markers:
            self.model.add_at_most_one(self.held[marker.id], self.civilian[marker.id])
        for index, marker in enumerate(self.dice.sample(self.markers, groups + civilians)):
            dealt = self.civilian if index < civilians else self.held
            self.gains += [_DEAL * (self.held[marker.id] + self.civilian[marker.id]), 20 * dealt[marker.id]]

    def anchor_holds_the_stake(self, stake: str, number: int) -> None:
        self.model.add(sum(self.anchor.values()) <= number)
        self.model.add(sum(self.anchor.values()) >= 1)
        self._wish(list(self.anchor.values()), number, _POSTURE)
        evidence, main = {piece.room for piece in self.space.of_kind(kinds.EVIDENCE)}, []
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
        for post in (piece for piece in self.space.pieces if piece.kind == kinds.MARKER or piece.is_hostile):
            seen = [
                (share, opening.id)
                for (opening, room), share in self.ways.traffic[goal].items()
                if room == post.room != goal and self.space.site.room[room].suits(WATCH)
                if post.at and self.space.site.room[room].sees(post.at, opening.at)
            ]
            if seen:
                yield post, max(seen)[1], sum(share for share, _ in seen)

    def watch_the_ways_to_it(self, rooms: tuple[int, int]) -> None:
        in_room: dict[str | None, list[cp_model.IntVar]] = {room: [] for room in self.watch}
        for goal, anchor in self.main.items():
            for post, opening, traffic in self._posts(goal):
                lane = self._flag(_MORE_WATCH + 120 * traffic + self.dice.randrange(25) - 40 * post.is_hostile)
                self.model.add_implication(lane, anchor)
                if post.kind == kinds.MARKER:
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
        merits = {
            room.id: 70 + (_SINGLE_FILE if is_narrower(room.polygon, 1.9) else 0)
            for room in self.space.site.rooms
            if CLOSET not in room.tags and room.squares and room.suits(FALLBACK)
        }
        for start in dict.fromkeys(room for _, room in self.ways.traffic[goal] if room != goal):
            found = [
                (tuple(route), merits[end] - 15 * len(from_goal[end]) - 4 * len(route) + self.dice.randrange(20))
                for end, route in graph.routes_from(start).items()
                if end in merits and 1 < len(route) <= _LONGEST_ROUTE
                if goal not in route and depth[end] >= depth[start]
            ]
            yield from sorted(found, key=lambda pair: -pair[1])[:5]

    def retreat_from_the_watch(self, rooms: int, extra: int) -> None:
        graph = SiteGraph(self.space.site, (), shut_to_defenders(self.space.site, self.space.pieces))
        for goal, anchor in self.main.items():
            for route, merit in self._retreats(goal, graph):
                self.routes[goal, route] = flag = self._flag(merit)
                self.model.add_bool_and(anchor, self.watch[route[0]], self.fallback[route[-1]]).only_enforce_if(flag)
        for room, fallback in self.fallback.items():
            self.model.add_bool_or(~fallback, *(flag for (_, route), flag in self.routes.items() if route[-1] == room))
            manned = self._flag(25)
            self.model.add_implication(manned, fallback)
            self.model.add_bool_or([~manned, *self._in(room, self.held)])
        self.model.add(sum(self.routes.values()) <= rooms + extra)
        self._wish(list(self.routes.values()), rooms + extra, _POSTURE)
        self._wish(list(self.fallback.values()), rooms, _POSTURE)

    def one_posture_a_room(self) -> None:
        postures = self.anchor, self.watch, self.fallback
        for room in self.watch:
            self.model.add_at_most_one(flags[room] for flags in postures if room in flags)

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


def seed_traps(space: Floorspace, raid: Raid, traffic: Mapping[RouteStep, float], effort: int, dice: Random) -> None:
    """Put down the traps that are still due. Raises Crowded if the site has no squares for them."""
    faction, number = raid.hostile_doctrine, raid.traps_due - len(space.of_kind(TRAP))
    if not faction or number <= 0:
        return
    spots = trap_spots(space, raid, traffic, dice)
    merits = {
        (spot, kind): spot.merit + dice.randrange(35)
        for kind in dict.fromkeys((*faction.traps, *faction.extra_trap_kinds))
        for spot in [spot for spot in spots if spot.place in raid.scenario.traps[kind]][: number + _SPARE_SPOTS]
    }
    # Only a site with too few doors needs these.
    anywhere = [(room.id, square) for room in space.site.rooms for square in space.vacant(room)]
    if len(anywhere) < number:
        raise Crowded
    loose = next((kind for kind in faction.traps if "lane" in raid.scenario.traps[kind]), faction.traps[0])
    merits |= {(TrapSpot("", *where, None, 0), loose): _OUT_OF_PLACE for where in dice.sample(anywhere, number)}
    unclaimed = [room.id for room in raid.site.rooms if not room.posture and room.suits(TRAP)]
    for spot, kind in _choose_traps(merits, number, faction, unclaimed, _WORK * (1 + effort)):
        space.stand(TRAP, spot.room, spot.square, value=kind, covers=spot.covers)


def _choose_traps(
    merits: dict[tuple[TrapSpot, str], float], number: int, faction: HostileDoctrine, unclaimed: list[str], work: float
) -> list[tuple[TrapSpot, str]]:
    model = cp_model.CpModel()
    flags = {key: model.new_bool_var("") for key in merits}
    gains = [round(merits[key]) * flag for key, flag in flags.items()]

    def flags_by(by: Callable[[TrapSpot, str], object]) -> dict[object, list[cp_model.IntVar]]:
        return defaultdict(list, grouped((by(*key), flag) for key, flag in flags.items()))

    def wish(among: list[cp_model.IntVar], worth: int, most: int = 1) -> None:
        model.add((got := model.new_int_var(0, most, "")) <= sum(among))
        gains.append(worth * got)

    model.add(sum(flags.values()) == number)
    for by in (lambda spot, _: (spot.room, spot.square), lambda spot, _: spot.covers or spot):
        for rivals in flags_by(by).values():
            model.add_at_most_one(rivals)
    model.add(sum(flags_by(lambda _, kind: kind in faction.traps)[False]) <= faction.extra_traps)
    wish(flags_by(lambda _, kind: kind in faction.extra_trap_kinds)[True], _DOCTRINE, faction.extra_traps)
    wish(flags_by(lambda spot, _: spot.room in unclaimed and bool(spot.place))[True], _TRAP_ROOM)
    for by, worth in ((lambda _, kind: kind, _NEW_KIND), (lambda spot, _: spot.room, _NEW_ROOM)):
        for alike in flags_by(by).values():
            wish(alike, worth)
    model.maximize(sum(gains))
    if not (solver := solve(model, work, **FEW_OF_MANY).solution):
        raise Crowded
    return [key for key, flag in flags.items() if solver.boolean_value(flag)]
