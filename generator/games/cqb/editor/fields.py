"""The fields of a raid's pieces, rooms and openings. One that holds a secret is offered only to who knows them."""

from dataclasses import replace
from functools import partial

from .....constraints.errors import BadInput
from .....constraints.games.cqb.raid import (
    BARRICADE,
    BURNING,
    CAMERA,
    CIVILIAN,
    COPIED,
    EVIDENCE,
    GENUINE,
    HOSTAGE,
    MARKER,
    MODEL,
    OVERWATCH,
    REVEALED,
    STRONG,
    WEAK,
    Raid,
    RaidPiece,
)
from .....constraints.games.cqb.scenario import HOSTILE, MISSION, RESPONSE
from .....constraints.games.cqb.site import (
    ANCHOR,
    CLOSED,
    CONCEALED,
    FALLBACK,
    KEYCARD,
    LOCKED,
    OPEN,
    PREPARED,
    PRIORITY,
    SEALED,
    SECURE,
    TRAP,
    WATCH,
    WEAKENED,
    Opening,
)
from .....constraints.model.pieces import LEADER, free_id
from .....constraints.words import counted
from ....editor.fields.field import Data, Field, Keys, as_list, entry_in, put, section, worded, words_for
from ....editor.fields.table_fields import heading_fields, length_fields, pin_choice


def piece_fields(raid: Raid, keys: Keys, piece: RaidPiece) -> list[Field]:
    if piece.side == RESPONSE:
        profiles = worded(dict.fromkeys(raid.scenario.forces.profiles))
        return [keys.text("name"), keys.choice("profile", profiles), *keys.tags([LEADER])]
    if piece.kind == MARKER:
        return [Field("hides", "Hides", "Secret: in the hostile view")] if raid.open_only else [_hides(raid, piece)]
    fields, ticks = [keys.text("name")] if piece.kind != EVIDENCE or not raid.open_only else [], []
    if piece.is_hostile:
        fields.append(keys.choice("profile", worded((STRONG, WEAK))))
        ticks = [LEADER, REVEALED] if raid.open_only else [LEADER, OVERWATCH, REVEALED]
    elif piece.kind == CIVILIAN:
        ticks = [HOSTAGE]
    if piece.kind in (BARRICADE, CAMERA) or (not raid.open_only and (piece.is_hostile or piece.kind == TRAP)):
        fields.append(_covers(raid, keys, piece))
    if raid.open_only:
        return [*fields, *(keys.member("tags", tag) for tag in ticks)]
    if piece.kind == TRAP:
        fields.insert(0, keys.choice("value", worded(raid.scenario.traps), "Kind"))
    if piece.kind == EVIDENCE:
        fields.append(keys.choice("value", worded((GENUINE, COPIED, BURNING)), "It is"))
    return [*fields, *keys.tags(ticks)]


def _covers(raid: Raid, keys: Keys, piece: RaidPiece) -> Field:
    room = raid.room_of(piece) or ""
    options = [(way.id, opening_words(raid, way)) for way in raid.site.openings_of(room)]
    if piece.kind == TRAP:
        stakes = [other for other in raid.in_room(room) if other.kind in (EVIDENCE, CIVILIAN)]
        options += [(other.id, f"{other.id}: {other.name or other.kind}") for other in stakes]
    label = {TRAP: "Rigged to", BARRICADE: "Bars"}.get(piece.kind, "Watches")
    return keys.choice("covers", [("", "Nothing"), *options], label)


def opening_words(raid: Raid, way: Opening) -> str:
    return f"{way.id}: {kind_and_square(raid, way)}"


def kind_and_square(raid: Raid, way: Opening) -> str:
    return f"{way.kind} at {raid.square_name(raid.site.threshold(way, way.inner))}"


def _hides(raid: Raid, marker: RaidPiece) -> Field:
    """Make the field that fills a marker. Figures that are there already, and still wanted, stay who they are."""
    most = raid.marker_capacity
    options = {"": "Nothing: a decoy"} | {
        " ".join([sort] * number): counted(number, sort if sort == CIVILIAN else f"{sort} hostile")
        for sort in most
        for number in range(1, most[sort] + 1)
    }
    figures = [piece for piece in raid.under(marker) if piece.kind in (MODEL, CIVILIAN)]
    value = " ".join(piece.profile or piece.kind for piece in figures)

    def write(data: Data, chosen: str) -> None:
        sorts, entries = chosen.split(), {entry["id"]: entry for entry in data["pieces"]}
        alike = [piece for piece in figures if (piece.kind == CIVILIAN) == (CIVILIAN in sorts)][: len(sorts)]
        for gone in (piece for piece in figures if piece not in alike):
            if any(entry.get("carried_by") == gone.id for entry in entries.values()):
                raise BadInput(f"{gone.id} carries something. Put that down first.")
            del entries[gone.id]
        for index, sort in enumerate(sorts):
            prefix = raid.game.kinds[CIVILIAN].prefix if sort == CIVILIAN else HOSTILE[0]
            key = alike[index].id if index < len(alike) else free_id(prefix, {*entries, *raid.piece})
            figure = {"kind": CIVILIAN} if sort == CIVILIAN else {"kind": MODEL, "side": HOSTILE, "profile": sort}
            entries[key] = {"id": key, **entries.get(key, {}), **figure, "hidden_by": marker.id}
        data["pieces"] = list(entries.values())

    options.setdefault(value, value.replace(" ", ", "))
    return Field("hides", "Hides", value, write, "choice", list(options.items()), owner=HOSTILE)


def room_fields(raid: Raid, data: Data, room_id: str) -> list[Field]:
    keys = Keys(data, entry_in("site", "rooms", called=room_id))
    posture = replace(keys, owner=HOSTILE).choice("posture", worded((WATCH, TRAP, FALLBACK, ANCHOR), "None"))
    if raid.open_only:
        posture = Field("posture", "Posture", "Secret: in the hostile view")
    status = keys.choice("status", worded((CONCEALED, "contacted")))
    return [posture, keys.text("name"), status, *keys.tags([PRIORITY, SECURE])]


def opening_fields(raid: Raid, data: Data, way: Opening) -> list[Field]:
    keys = Keys(data, entry_in("site", "openings", called=way.id))
    fields = [replace(keys, owner=HOSTILE).choice("state", worded((OPEN, CLOSED, LOCKED, SEALED)))]
    if way.is_outer:
        fields.append(Keys(data, section(), RESPONSE).member("entries", way.id, "The response enters here"))
    return [*fields, *keys.tags([KEYCARD, WEAKENED, PREPARED])]


def table_fields(raid: Raid, data: Data) -> list[Field]:
    missions = [(key, mission.name) for key, mission in raid.scenario.missions.items()]
    fields = [replace(Keys(data, section("choices")).choice(MISSION, missions), write=partial(pin_choice, MISSION))]
    for side, doctrines in raid.scenario.doctrines:
        options = [(key, doctrine.name) for key, doctrine in doctrines.items()]
        fields.append(Keys(data, section("doctrine"), side).choice(side, options, f"{words_for(side)} doctrine"))
    fields.append(Keys(data, section("site")).text("name", "Site"))
    if not raid.open_only:
        routes = "\n".join(", ".join(route) for route in raid.routes)
        hint = "A line for each: its rooms in order, with commas between"
        fields.append(Field("routes", "Retreat routes", routes, _write_routes, "lines", hint=hint, owner=HOSTILE))
    return [*fields, *heading_fields(raid, data), *length_fields(raid, data)]


def _write_routes(data: Data, typed: str) -> None:
    put(data, "routes", [route for route in map(as_list, typed.splitlines()) if route])
