"""`place --auto` for a raid: each step played for its own side, from what that side knows."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from ....constraints.games.cqb import order
from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb.checker import trap_room
from ....constraints.games.cqb.options import Spot, markers_for, options_of
from ....constraints.games.cqb.order import RaidStep
from ....constraints.games.cqb.raid import Raid, RaidPiece
from ....constraints.games.cqb.scenario import RESPONSE
from ....constraints.games.cqb.secrets import known_to
from ....constraints.games.cqb.site import ANCHOR, CLOSET, FALLBACK, KEYCARD, OUTSIDE, TRAP, WATCH
from ....constraints.model.pieces import LEADER
from ....geometry.squares import square_of
from . import open_setup
from .choices import prize_rooms, retreats_from
from .entries import choose_entries
from .floorspace import Floorspace, trap_spots
from .open_setup import Ways, emptiest_room, less_one_each, rooms_to_mark


def play_choice(raid: Raid, step: RaidStep, dice: Random) -> list[str]:
    """Choose the answers to a step."""
    if step.name == order.ENTRIES:
        return choose_entries(known_to(raid, OUTSIDE), raid.site, (), dice)
    if step.role == RESPONSE:
        return _edge(known_to(raid, RESPONSE), step, dice)
    return Defence(raid, dice).choose(step, options_of(step, raid))


def _edge(seen: Raid, step: RaidStep, dice: Random) -> list[str]:
    """Apply the response's doctrine where it helps most: on the way in, or where there is something to secure."""
    entered = [seen.site.opening[entry].inner for entry in seen.entries]
    prizes = prize_rooms(seen)

    def merit(name: str) -> float:
        if step.name == order.REVEAL:
            return (seen.piece[name].room in entered) + prizes.get(seen.piece[name].room, 0) / 3
        if step.name == order.OPERATOR:
            return seen.piece[name].profile == "breacher"
        return name in seen.entries if step.name == order.WEAKENED else prizes.get(name, 0)

    return sorted(options_of(step, seen), key=lambda name: -merit(name) - 0.9 * dice.random())[: step.most]


class Defence:
    """The hostile player's judgement. It goes on from whatever steps have been taken, by a player or by itself."""

    def __init__(self, raid: Raid, dice: Random) -> None:
        self.raid, self.site, self.dice = raid, raid.site, dice
        self.space = Floorspace.of(raid, (p for p in raid.pieces if p.at))
        self.stake = raid.mission.stake if raid.mission else LEADER
        self.marked = {marker.room for marker in raid.of_kind(kinds.MARKER)}
        self.anchor = next(iter(self._claimed(ANCHOR)), None)
        # The same deep rooms at every step, so that the false ones get as many markers as the Anchor.
        stakes = raid.of_kind(kinds.EVIDENCE) if self.stake == kinds.EVIDENCE else []
        prizes = [piece.room for piece in stakes if piece.room and piece.room in raid.site.room]
        deep = prizes or open_setup.deep_rooms(Floorspace.of(raid), Random(0), self.anchor)
        self.ways = Ways.to(raid.site, list(dict.fromkeys([*deep, *self._claimed(ANCHOR)])))
        self.traffic = self.ways.traffic.get(self.anchor or "", {})

    def _claimed(self, posture: str) -> list[str]:
        return [room.id for room in self.site.claimed_as(posture)]

    def _on_the_way(self, options: Sequence[str]) -> list[str]:
        """Order the rooms that attackers cross on their way to the Anchor, the busiest first."""
        shares = {room: sum(n for (_, into), n in self.traffic.items() if into == room) for room in options}
        rooms = [room for room in options if shares[room] and self.space.free(self.site.room[room])]
        return sorted(rooms, key=lambda room: -shares[room] * self.dice.uniform(0.5, 1) - (room in self.marked))

    def choose(self, step: RaidStep, options: list[str]) -> list[str]:
        raid, dice, faction = self.raid, self.dice, self.raid.hostile_doctrine
        if step.sort in (ANCHOR, WATCH, FALLBACK, TRAP):
            suited = [room for room in options if self.site.room[room].suits(step.sort)]
            options = suited if suited or step.sort != ANCHOR else options
        shuffled = dice.sample(options, len(options))
        match step.sort:
            case "anchor":
                return [max(shuffled, key=lambda room: (room in self.ways.deep, room in self.marked))]
            case "watch":
                most = min(dice.randint(*raid.scenario.limits.watch_rooms), len(raid.hostiles) - 1, len(options) - 1)
                return (self._on_the_way(options) or shuffled)[: max(most, 0)]
            case "fallback":
                return sorted(shuffled, key=self._as_fallback, reverse=True)[: max(raid.scenario.limits.fallbacks, 1)]
            case "trap":
                return self._on_the_way(options)[:1]
            case order.GENUINE:
                best = max(shuffled, key=lambda name: raid.piece[name].room == self.anchor)
                return [best] if self.stake == kinds.EVIDENCE or dice.random() < 0.5 else []
            case order.BURNING:
                return [name for name in options if dice.random() < 0.4]
            case order.MARKERS:
                return [min(options, key=lambda number: abs(int(number) - self._marker_count()))]
            case order.OVERWATCH:
                return list({raid.room_of(raid.piece[name]): name for name in shuffled}.values())
            case order.TRAPS | order.EXTRA_TRAP:
                usual = [kind for kind in shuffled if faction and kind in faction.traps and step.name == order.TRAPS]
                # The first trap serves the Trap room, so it is of a kind that needs no evidence beside it.
                ordered = sorted(usual or shuffled, key=lambda kind: kinds.EVIDENCE in raid.scenario.traps[kind])
                return ordered[: step.most]
            case order.KEYCARD:
                sealed = open_setup.with_keycard_doors(self.site, self.ways, step.most or 1, dice)
                return [way.id for way in sealed.openings if KEYCARD in way.tags and way.id in options]
            case _:
                starts = self._claimed(WATCH)
                runs = [(a, b) for a in starts for b in retreats_from(a, raid) if b not in (a, self.anchor)]
                return list(max(runs, key=lambda run: run[1] in self._claimed(FALLBACK), default=()))

    def _as_fallback(self, room: str) -> tuple[bool, bool, bool, float]:
        """Rank a Fallback: one that a Watch room can run to, deeper in, and near the Anchor."""
        depth, runs = self.ways.graph.depth, [w for w in self._claimed(WATCH) if room in retreats_from(w, self.raid)]
        steps = len(self.ways.graph.routes_from(self.anchor or room).get(room, self.site.rooms))
        is_deeper = any(depth.get(room, 0) >= depth.get(watch, 0) for watch in runs)
        is_cramped = CLOSET in self.site.room[room].tags or self.site.room[room].is_corridor
        return bool(runs), is_deeper, not is_cramped, -steps

    def _marker_count(self) -> float:
        hostiles, limits = self.raid.hostiles, self.raid.scenario.limits
        strong = sum(figure.profile == kinds.STRONG for figure in hostiles)
        civilians = sum(piece.waits for piece in self.raid.of_kind(kinds.CIVILIAN))
        least = strong + civilians + math.ceil((len(hostiles) - strong) / limits.weak_per_marker)
        wanted = least / (1 - self.raid.scenario.forces.decoy_share) + self.dice.randint(0, 1)
        return min(wanted, max(self.space.free_squares() // 2, min(least, self.space.free_squares())))

    def best_spot(self, piece: RaidPiece, spots: Mapping[Spot, str]) -> Spot:
        """Pick one of the legal squares, in the best room that has any."""
        room = next((room for room in self._rooms_for(piece) if room in spots.values()), None)
        return self.spot(piece, {spot: where for spot, where in spots.items() if room in (None, where)})

    def _rooms_for(self, piece: RaidPiece) -> list[str]:
        """List the rooms in which the piece is wanted, the best first."""
        if piece.kind == kinds.MARKER:
            return self._rooms_for_a_marker()
        if piece.kind == TRAP:
            return [fault.pieces[0] for fault in trap_room(self.raid)]
        if LEADER in piece.tags or kinds.HOSTAGE in piece.tags:
            return self._claimed(ANCHOR)
        if piece.is_hostile:
            return [r for r in self._claimed(WATCH) if not any(p.is_hostile for p in self.raid.in_room(r))]
        return []

    def _rooms_for_a_marker(self) -> list[str]:
        """Draw one of the markers that are left at random, so that the order of laying them tells nothing."""
        each_deep = 1 + (self.stake == kinds.HOSTAGE)
        left = sum(piece.waits for piece in self.raid.of_kind(kinds.MARKER))
        needed = [*self._claimed(ANCHOR) * each_deep, *self._claimed(WATCH)]
        usual = rooms_to_mark(self.space, self.ways, each_deep, Random(0))
        marked = [marker.room for marker in self.space.of_kind(kinds.MARKER)]
        planned = less_one_each([*needed, *less_one_each(usual, needed)], marked)
        return planned[self.dice.randrange(left) :][:1] or emptiest_room(self.space, self.dice)

    def spot(self, piece: RaidPiece, spots: Mapping[Spot, str], may_show: bool = True) -> Spot:
        """Pick among these squares: the first that suits the piece, or else one in shelter.

        Unless it `may_show`, a figure goes under a marker if it can.
        """
        if found := [spot for spot in self._suited(piece, may_show) if spot in spots]:
            return found[0]
        rooms = [self.site.room[room] for room in dict.fromkeys(spots.values()) if room != OUTSIDE]
        if not (rooms := [room for room in rooms if self.space.vacant(room)]):
            return self.dice.choice(list(spots))
        room = self.dice.choice(rooms)
        return room.floor, open_setup.sheltered_square(self.space, room, self.dice)

    def _suited(self, piece: RaidPiece, may_show: bool) -> list[Spot]:
        raid, dice = self.raid, self.dice
        if piece.kind == kinds.MARKER:
            return []
        if piece.kind == TRAP:
            places = raid.scenario.traps.get(str(piece.value), ())
            rigged = [trap.covers for trap in raid.of_kind(TRAP) if trap.covers]
            spots = [spot for spot in trap_spots(self.space, raid, self.traffic, dice) if spot.covers not in rigged]
            return [(self.site.floor_of(s.room), s.square) for s in sorted(spots, key=lambda s: s.place not in places)]
        if piece.kind not in (kinds.BARRICADE, kinds.CAMERA) and not (may_show and self._is_sentry(piece)):
            return [spot for marker in self._hiding_places(piece) if (spot := raid.place_of(marker))]
        trial = Floorspace.of(raid, self.space.pieces)
        place = {kinds.BARRICADE: open_setup.place_barricades, kinds.CAMERA: open_setup.place_cameras}.get(piece.kind)
        if place:
            place(trial, self.ways, len(trial.of_kind(piece.kind)) + 1, dice)
        else:
            open_setup.place_sentries(trial, self.ways, 1, dice)
        new = trial.pieces[len(self.space.pieces) :]
        return [(self.site.floor_of(other.room), square_of(other.at)) for other in new if other.at]

    def _is_sentry(self, figure: RaidPiece) -> bool:
        """Whether it is a weak hostile whom no posture needs, while the sentries are short of their number."""
        hostiles = self.raid.hostiles
        wanted = len(hostiles) // self.raid.scenario.forces.hostiles_per_sentry
        is_short = sum(bool(other.at) for other in hostiles) < wanted
        is_spare = figure.profile == kinds.WEAK and not self._rooms_for(figure)
        return is_short and is_spare and bool(self.space.free_squares())

    def _hiding_places(self, figure: RaidPiece) -> list[RaidPiece]:
        """Order the markers that could hide it. Weak figures pair off where markers are short, to leave a decoy."""
        raid, markers = self.raid, markers_for(figure, self.raid)
        empty = sum(not raid.under(marker) for marker in raid.of_kind(kinds.MARKER))
        left = sum(other.waits for other in (*raid.hostiles, *raid.of_kind(kinds.CIVILIAN)))
        pairs_off = empty <= left + 1 or self.dice.random() < 0.5
        return sorted(self.dice.sample(markers, len(markers)), key=lambda m: bool(raid.under(m)) != pairs_off)
