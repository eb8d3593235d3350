"""A raid in the editor: its rooms and doors, their fields, who owns what, and what hides under what.

A field that holds a secret is offered only to those who know it.
"""

import tomllib
from collections import defaultdict
from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from random import Random

import shapely
from shapely.geometry.base import BaseGeometry

from ....constraints.errors import BadInput
from ....constraints.games.cqb import order
from ....constraints.games.cqb import raid as kinds
from ....constraints.games.cqb import site as sites
from ....constraints.games.cqb.checker import check_raid
from ....constraints.games.cqb.options import NONE, POSTURES, Spot, is_hopeless, legal_spots, shortfalls
from ....constraints.games.cqb.order import RaidStep, due_step, steps_of, usual_and_extra
from ....constraints.games.cqb.raid import Raid, RaidPiece
from ....constraints.games.cqb.scenario import HOSTILE, MISSION, RESPONSE
from ....constraints.games.cqb.secrets import open_information
from ....constraints.games.cqb.site import Opening
from ....constraints.games.cqb.views import RaidNextStep
from ....constraints.model.pieces import LEADER, Piece, free_id
from ....constraints.turns.next_step import NextStep
from ....constraints.words import counted, listed
from ....geometry.shapes import Point
from ...editor import fields as common
from ...editor.fields import Data, Field, Keys, Options, as_list, as_text, pin_choice, put, worded, words_for
from ...editor.game_editing import GameEditing, Guide, Part, Tap
from .choices import retreats_from, with_choice
from .floorspace import untagged
from .move_piece import drop_lost_aim, move_piece
from .place import put_piece
from .play import play_choice

_ROOM, _IN_THE_OPEN = "room", "open"
_WORDS = tomllib.loads(Path(__file__).with_name("steps.toml").read_text("utf-8"))
_DOORWAY = 0.35  # squares on either side of a wall, within which a tap takes the opening


class RaidEditing(GameEditing[Raid]):
    def piece_fields(self, known: Raid, data: Data, piece: Piece, view: str) -> list[Field]:
        return _piece_fields(known, self.keys_of(data, piece), known.piece[piece.id])

    def table_fields(self, known: Raid, data: Data, view: str) -> list[Field]:
        missions = [(key, mission.name) for key, mission in known.scenario.missions.items()]
        mission = Keys(data, ["choices"]).choice(MISSION, missions)
        fields = [replace(mission, write=partial(pin_choice, MISSION))]
        for side, doctrines in known.scenario.doctrines:
            options = [(key, doctrine.name) for key, doctrine in doctrines.items()]
            fields.append(Keys(data, ["doctrine"], side).choice(side, options, f"{words_for(side)} doctrine"))
        fields.append(Keys(data, ["site"]).text("name", "Site"))
        fields += [_retreat(known, index) for index in range(len(known.routes) + 1) if not known.open_only]
        return [*fields, *common.heading_fields(known, data), *common.length_fields(known, data)]

    def parts(self, known: Raid) -> list[Part]:
        site, parts = known.site, []
        for number, room in enumerate(site.rooms, 1):
            name = room.name if (room.name or "").lower().replace(" ", "-") != room.id else None
            words = ", ".join(filter(None, (f"{_ROOM} {number}", name, room.posture)))
            parts.append(Part(f"{_ROOM} {room.id}", room.id, "Rooms", words, room.polygon, room.floor, True))
        for way in site.openings:
            ground = way.flight
            if way.in_wall:
                ends = [site.gap(way).point(side * way.width / 2) for side in (-1, 1)]
                ground = shapely.LineString(ends).buffer(_DOORWAY, cap_style="flat")
            entry = "entry" if way.id in known.entries else ""
            words = ", ".join(filter(None, (_kind_and_square(known, way), way.state, entry)))
            floor = site.floor_of(way.inner)
            parts.append(Part(f"opening {way.id}", way.id, "Doors and other openings", words, ground, floor))
        return parts

    def part_fields(self, known: Raid, data: Data, part: Part) -> list[Field]:
        if part.key == f"{_ROOM} {part.id}":
            return [] if known.outside_only else _room_fields(known, data, part.id)
        return _opening_fields(known, data, known.site.opening[part.id])

    def owner_of(self, piece: Piece) -> str | None:
        if piece.kind in (kinds.COVER, kinds.OBJECTIVE):
            return None
        return piece.side or (RESPONSE if piece.kind == kinds.EXTRACTION else HOSTILE)

    def holders(self, known: Raid, piece: Piece) -> list[tuple[str, str]]:
        can_hide = known.piece[piece.id].is_hostile or piece.kind in (kinds.CIVILIAN, kinds.EVIDENCE)
        return [("hidden_by", marker.id) for marker in known.of_kind(kinds.MARKER) if marker.at and can_hide]

    def addable_pieces(self, setup: Raid) -> list[RaidPiece]:
        """List what can be added by hand. Whoever cannot see the traps cannot lay one."""
        measures = setup.lengths
        plain = {name: RaidPiece("", name, kind.traits, kind.form(measures)) for name, kind in setup.game.kinds.items()}
        figure = plain.pop(kinds.MODEL)
        figures = [replace(figure, side=HOSTILE, profile=profile) for profile in (kinds.STRONG, kinds.WEAK)]
        return [*figures, *(piece for piece in plain.values() if piece.kind != sites.TRAP or not setup.open_only)]

    def move_piece(self, setup: Raid, piece_id: str, at: Point, angle: float, floor: int | None = None) -> Raid:
        return move_piece(setup, piece_id, at, angle, floor)

    def aims(self, setup: Raid) -> dict[str, str]:
        return {piece.id: piece.covers for piece in setup.pieces if piece.covers}

    def with_aims(self, setup: Raid, aims: Mapping[str, str]) -> Raid:
        there = {*setup.piece, *setup.site.opening}
        bare = [piece for piece in setup.pieces if not piece.covers and aims.get(piece.id) in there]
        return setup.with_pieces(drop_lost_aim(replace(piece, covers=aims[piece.id]), setup) for piece in bare)

    def can_report(self, known: Raid) -> bool:
        return not known.outside_only

    def legal_ground(self, known: Raid, due: NextStep, value: str | None) -> Mapping[int | None, BaseGeometry]:
        """Offer the legal squares that leave a legal finish. For a figure, those of markers or else the free ones."""
        if not due.piece or known.open_only or not (step := due_step(known)):
            return dict[int | None, BaseGeometry](due.regions.items()) if isinstance(due, RaidNextStep) else {}
        piece, markers = known.piece[due.piece.id], {known.place_of(marker) for marker in known.of_kind(kinds.MARKER)}
        alike = defaultdict[object, list[Spot]](list)  # one free square of a room is as good as the next
        for spot, room in legal_spots(step, piece, known).items():
            if (spot in markers) == (due.kind == order.FIGURE and value != _IN_THE_OPEN):
                alike[spot if spot in markers else room].append(spot)
        boxes, is_lost = defaultdict[int, list[BaseGeometry]](list), is_hopeless(known)
        for spots in alike.values():
            for floor, (x, y) in spots if is_lost or not is_hopeless(put_piece(known, step, piece, spots[0])) else ():
                boxes[floor].append(shapely.box(x, y, x + 1, y + 1))
        return {floor: shapely.union_all(squares) for floor, squares in boxes.items()}

    def step_options(self, known: Raid, due: NextStep) -> Options:
        """Call rooms and openings as the plan does, and leave out an answer that alone would leave no legal finish."""
        if due.kind == order.FIGURE:
            return [("", "Under a marker"), (_IN_THE_OPEN, "In the open")]
        if not (step := _choice_called(known, due.choice)):
            return []
        names = {room.id: f"{number} {room.title}" for number, room in enumerate(known.site.rooms, 1)}
        names |= {way.id: _opening_words(known, way) for way in known.site.openings}
        placed = [(figure, room) for figure in known.hostiles if (room := known.room_of(figure)) in names]
        names |= {figure.id: f"{figure.id}, {figure.profile}, in {names[room]}" for figure, room in placed}
        for kind, places in known.scenario.traps.items():
            names[kind] = f"{words_for(kind)}, {listed((_WORDS['places'].get(key, key) for key in places), 'or')}"
        may_lose = step.sort in (*POSTURES, order.MARKERS) and not known.open_only and not is_hopeless(known)
        return [
            (value, names.get(value, words))
            for value, words in super().step_options(known, due)
            if value != NONE and not (may_lose and is_hopeless(with_choice(known, step, [value])))
        ]

    def step_guide(self, known: Raid, due: NextStep) -> Guide:
        if not (step := _choice_called(known, due.choice)):
            return {"about": _WORDS["placing"].get(due.kind, "")}
        guide = Guide(about=_WORDS["steps"].get(step.sort, ""), least=int(not step.optional), most=step.most or 0)
        if step.name == order.MARKERS:
            usual = play_choice(known, step, Random(0))[0]
            figures = counted(sum(piece.waits for piece in (*known.hostiles, *known.of_kind(kinds.CIVILIAN))), "figure")
            guide |= Guide(usual=usual, about=_WORDS["steps"][order.MARKERS].format(figures=figures, usual=usual))
        elif step.name in (order.TRAPS, order.EXTRA_TRAP):
            traps = usual_and_extra(known, sites.TRAP)[step.name == order.EXTRA_TRAP]
            guide["each"] = [f"Trap {number} of {len(traps)}" for number in range(1, len(traps) + 1)]
        elif step.name == kinds.OVERWATCH:
            rooms = {known.room_of(known.piece[key]) for key in due.options if key != NONE}
            guide["least"] = guide["most"] = len(rooms)
        return guide

    def count_steps(self, setup: Raid) -> tuple[int, int] | None:
        """Count whole steps and not pieces, since the number of markers is a secret until the response is inside."""
        steps = [step for step in steps_of(setup) if step.pieces != () or step.name == kinds.MARKER]
        return (steps.index(due), len(steps)) if (due := due_step(setup)) else None

    def word_changes(self, before: Raid, known: Raid) -> tuple[str, list[str]]:
        if known.entries != before.entries:
            ways = listed(_kind_and_square(known, known.site.opening[key]) for key in known.entries)
            return f"The response comes in by the {ways}.", [*known.entries]
        words, ids = super().word_changes(before, known)
        return " ".join([*(note for note in known.notes if note not in before.notes), words]).strip(), ids

    def read_tap(self, known: Raid, due: NextStep, tap: Tap) -> dict[str, int | str] | None:
        """Hide a figure under the marker that is aimed at. It stands in the open only if that was asked for."""
        if due.kind != order.FIGURE:
            return None
        spots = {marker.id: spot for marker in known.of_kind(kinds.MARKER) if (spot := known.place_of(marker))}
        boxes = {key: shapely.box(x, y, x + 1, y + 1) for key, (floor, (x, y)) in spots.items() if floor == tap.floor}
        away = {key: box.distance(shapely.Point(tap.at)) for key, box in boxes.items()}
        if tap.value == _IN_THE_OPEN:
            if 0 in away.values():
                raise BadInput("That square has a marker. Tap a free one, or put the figure under a marker.")
            return None
        if not away or min(away.values()) > tap.reach:
            raise BadInput('There is no marker there. Tap one, or pick "In the open" first.')
        return {"marker": min(away, key=lambda key: away[key])}

    def dead_ends(self, setup: Raid) -> list[str]:
        return [] if setup.open_only else list(shortfalls(setup))

    def blind_choices(self, known: Raid, under_way: bool) -> set[Hashable]:
        """Each entry stands once it is chosen. So does the whole ambush, once no step is left either."""
        if under_way or not known.entries:
            return set(known.entries)
        shown = open_information(known).piece
        hidden = frozenset(
            (p.id, p.value, p.covers, frozenset(p.tags) - set(shown[p.id].tags)) if p.id in shown else p
            for p in known.pieces
            if p != shown.get(p.id)
        )
        postures = tuple(room.posture for room in known.site.rooms)
        return {(frozenset(known.entries), hidden, postures, known.routes, known.steps_taken)}

    def held_by_locks(self, setup: Raid, locked: Collection[str]) -> set[str]:
        return {*locked, *_markers_of(setup, locked)}

    def with_locked(self, rolled: Raid, before: Raid, locked: Collection[str]) -> Raid:
        """Put back the squad, the locked pieces and whoever shares a marker with one, each in place of its like.

        What a locked marker hides, and which evidence is genuine, are secrets, and stay as they were rolled.
        """
        pinned, squad = _markers_of(before, locked), {figure.id for figure in before.squad}
        kept = [p for p in before.pieces if p.id in locked or p.id in squad or p.hidden_by in pinned]
        kept = [piece for piece in kept if piece.kind not in (kinds.MARKER, kinds.EVIDENCE) or piece.hidden_by]
        same = squad | {figure.id for figure in rolled.squad} | {piece.id for piece in kept if piece.at}
        fresh = [piece for piece in rolled.pieces if piece.id not in same]
        # The search has counted the hostiles that were kept in the open, but no other figure.
        for piece in (piece for piece in kept if piece.hidden_by or piece.kind == kinds.CIVILIAN):
            alike = [other for other in fresh if other.kind == piece.kind and (other.hidden_by or not other.is_hostile)]
            if alike:
                fresh.remove(max(alike, key=lambda other, piece=piece: _likeness(other, piece, pinned)))
        ranks = {tag for piece in kept if piece.id not in squad for tag in piece.tags if tag in (LEADER, kinds.HOSTAGE)}
        fresh = [replace(piece, tags=untagged(piece.tags, *ranks)) for piece in fresh]
        fresh = _renumber_clashes(_moved_from_under(fresh, pinned), kept)
        return _with_fitting_postures(replace(rolled, pieces=(*fresh, *kept)))


def _choice_called(raid: Raid, name: str | None) -> RaidStep | None:
    return next((step for step in steps_of(raid) if step.name == name and step.pieces is None), None)


def _piece_fields(raid: Raid, keys: Keys, piece: RaidPiece) -> list[Field]:
    if piece.side == RESPONSE:
        profiles = worded(dict.fromkeys(raid.scenario.forces.profiles))
        return [keys.text("name"), keys.choice("profile", profiles), *keys.tags([LEADER])]
    if piece.kind == kinds.MARKER:
        return [Field("hides", "Hides", "Secret: in the hostile view")] if raid.open_only else [_hides(raid, piece)]
    fields, ticks = [keys.text("name")] if piece.kind != kinds.EVIDENCE or not raid.open_only else [], []
    if piece.is_hostile:
        fields.append(keys.choice("profile", worded((kinds.STRONG, kinds.WEAK))))
        ticks = [LEADER, kinds.REVEALED] if raid.open_only else [LEADER, kinds.OVERWATCH, kinds.REVEALED]
    elif piece.kind == kinds.CIVILIAN:
        ticks = [kinds.HOSTAGE]
    aims_in_secret = piece.is_hostile or piece.kind == sites.TRAP
    if piece.kind in (kinds.BARRICADE, kinds.CAMERA) or (aims_in_secret and not raid.open_only):
        fields.append(_covers(raid, keys, piece))
    if raid.open_only:
        return [*fields, *(keys.member("tags", tag) for tag in ticks)]
    if piece.kind == sites.TRAP:
        fields.insert(0, keys.choice("value", worded(raid.scenario.traps), "Kind"))
    if piece.kind == kinds.EVIDENCE:
        fields.append(keys.choice("value", worded((kinds.GENUINE, kinds.COPIED, kinds.BURNING)), "It is"))
    return [*fields, *keys.tags(ticks)]


def _covers(raid: Raid, keys: Keys, piece: RaidPiece) -> Field:
    room = raid.room_of(piece) or ""
    options = [(way.id, _opening_words(raid, way)) for way in raid.site.openings_of(room)]
    if piece.kind == sites.TRAP:
        stakes = [other for other in raid.in_room(room) if other.kind in (kinds.EVIDENCE, kinds.CIVILIAN)]
        options += [(other.id, f"{other.id}: {other.name or other.kind}") for other in stakes]
    label = {sites.TRAP: "Rigged to", kinds.BARRICADE: "Bars"}.get(piece.kind, "Watches")
    return keys.choice("covers", [("", "Nothing"), *options], label)


def _opening_words(raid: Raid, way: Opening) -> str:
    return f"{way.id}: {_kind_and_square(raid, way)}"


def _kind_and_square(raid: Raid, way: Opening) -> str:
    return f"{way.kind} at {raid.square_name(raid.site.threshold(way, way.inner))}"


def _hides(raid: Raid, marker: RaidPiece) -> Field:
    """Make the field that fills a marker. Figures that are there already, and still wanted, stay who they are."""
    most = raid.marker_capacity
    options = {"": "Nothing: a decoy"} | {
        " ".join([sort] * number): counted(number, sort if sort == kinds.CIVILIAN else f"{sort} hostile")
        for sort in most
        for number in range(1, most[sort] + 1)
    }
    figures = [piece for piece in raid.under(marker) if piece.kind in (kinds.MODEL, kinds.CIVILIAN)]
    value = " ".join(piece.profile or piece.kind for piece in figures)

    def write(data: Data, chosen: str) -> None:
        sorts, entries = chosen.split(), {entry["id"]: entry for entry in data["pieces"]}
        alike = [piece for piece in figures if (piece.kind == kinds.CIVILIAN) == (kinds.CIVILIAN in sorts)]
        del alike[len(sorts) :]
        for gone in (piece for piece in figures if piece not in alike):
            if any(entry.get("carried_by") == gone.id for entry in entries.values()):
                raise BadInput(f"{gone.id} carries something. Put that down first.")
            del entries[gone.id]
        for index, sort in enumerate(sorts):
            is_civilian = sort == kinds.CIVILIAN
            prefix = raid.game.kinds[sort].prefix if is_civilian else HOSTILE[0]
            key = alike[index].id if index < len(alike) else free_id(prefix, {*entries, *raid.piece})
            figure = {"kind": sort} if is_civilian else {"kind": kinds.MODEL, "side": HOSTILE, "profile": sort}
            entries[key] = {"id": key, **entries.get(key, {}), **figure, "hidden_by": marker.id}
        data["pieces"] = list(entries.values())

    options.setdefault(value, value.replace(" ", ", "))
    return Field("hides", "Hides", value, write, "choice", list(options.items()), owner=HOSTILE)


def _room_fields(raid: Raid, data: Data, room_id: str) -> list[Field]:
    keys = Keys(data, ["site", "rooms", room_id])
    postures = worded((sites.WATCH, sites.TRAP, sites.FALLBACK, sites.ANCHOR), "None")
    posture = replace(keys, owner=HOSTILE).choice("posture", postures)
    if raid.open_only:
        posture = Field("posture", "Posture", "Secret: in the hostile view")
    status = keys.choice("status", worded((sites.CONCEALED, "contacted")))
    return [posture, keys.text("name"), status, *keys.tags([sites.PRIORITY, sites.SECURE])]


def _opening_fields(raid: Raid, data: Data, way: Opening) -> list[Field]:
    keys = Keys(data, ["site", "openings", way.id])
    states = worded((sites.OPEN, sites.CLOSED, sites.LOCKED, sites.SEALED))
    fields = [replace(keys, owner=HOSTILE).choice("state", states)]
    if way.is_outer:
        fields.append(Keys(data, owner=RESPONSE).member("entries", way.id, "The response enters here"))
    return [*fields, *keys.tags([sites.KEYCARD, sites.WEAKENED, sites.PREPARED])]


def _retreat(raid: Raid, index: int) -> Field:
    """Make the field for a line of retreat, or for one more. It offers each route that is open from a Watch room."""
    present = raid.routes[index : index + 1]
    watch_rooms = raid.site.claimed_as(sites.WATCH)
    routes = [way for room in watch_rooms for way in retreats_from(room.id, raid).values() if way[1:]]
    titles = {room.id: room.title for room in raid.site.rooms}
    options = {as_text(way): " → ".join(titles.get(key, key) for key in way) for way in (*present, *routes)}

    def write(data: Data, chosen: str) -> None:
        lines = (*raid.routes[:index], as_list(chosen), *raid.routes[index + 1 :])
        put(data, "routes", [list(line) for line in lines if line])

    label, offered = f"Retreat {index + 1}", [("", "None"), *options.items()]
    return Field(f"routes.{index}", label, as_text(present), write, "choice", offered, owner=HOSTILE)


def _markers_of(raid: Raid, locked: Collection[str]) -> set[str]:
    """Return the ids of the markers that hide a locked piece."""
    return {piece.hidden_by for piece in raid.pieces if piece.id in locked and piece.hidden_by}


def _likeness(other: RaidPiece, piece: RaidPiece, pinned: Collection[str]) -> tuple[bool, bool, bool]:
    return other.is_stake == piece.is_stake, other.profile == piece.profile, other.hidden_by in pinned


def _moved_from_under(pieces: list[RaidPiece], pinned: Collection[str]) -> list[RaidPiece]:
    """Move whoever was rolled under a pinned marker to one that is empty."""
    used = {piece.hidden_by for piece in pieces}
    empty = [piece.id for piece in pieces if piece.kind == kinds.MARKER and piece.id not in {*used, *pinned}]
    instead: dict[str | None, str] = dict(zip(sorted(key for key in pinned if key in used), empty, strict=False))
    return [replace(p, hidden_by=instead[p.hidden_by], covers=None) if p.hidden_by in instead else p for p in pieces]


def _renumber_clashes(fresh: list[RaidPiece], kept: list[RaidPiece]) -> list[RaidPiece]:
    """Give another id to each fresh piece that has that of a kept one."""
    taken, ids = {piece.id for piece in (*fresh, *kept)}, dict[str | None, str]()
    for clash in sorted({piece.id for piece in fresh} & {piece.id for piece in kept}):
        ids[clash] = free_id(clash.rstrip("0123456789"), {*taken, *ids.values()})
    return [replace(p, id=ids.get(p.id, p.id), covers=ids.get(p.covers, p.covers)) for p in fresh]


def _with_fitting_postures(raid: Raid) -> Raid:
    """Take the posture from each room that no longer earns it. The Anchor follows its leader or hostage."""
    unearned = {key for error in check_raid(raid).errors for key in error.pieces}
    postures = {room.id: room.posture for room in raid.site.rooms if room.id not in unearned}
    if sites.ANCHOR not in postures.values():
        stakes = sorted((piece for piece in raid.pieces if piece.is_stake), key=lambda piece: not piece.hidden_by)
        postures |= {raid.room_of(piece) or "": sites.ANCHOR for piece in stakes[:1]}
    return raid.with_rooms(replace(room, posture=postures.get(room.id)) for room in raid.site.rooms)
