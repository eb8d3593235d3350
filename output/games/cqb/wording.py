"""How a raid's openings, pieces and places are named, and what the terminal says of it from open information alone."""

from ....constraints.games.cqb.checker import RaidVerdict
from ....constraints.games.cqb.raid import CIVILIAN, HOSTAGE, OVERWATCH, Raid, RaidPiece
from ....constraints.games.cqb.secrets import known_to
from ....constraints.games.cqb.site import BREACH, HATCH, KEYCARD, OUTSIDE, PREPARED, WEAKENED, Opening, floor_name
from ....constraints.model.pieces import LEADER
from ....constraints.views import PUBLIC
from ....constraints.words import counted, listed
from ...terminal.verdict import seed_words


def spaced(word: object) -> str:
    """Word an id, with spaces for its hyphens."""
    return str(word).replace("-", " ")


def room_words(raid: Raid, room: str | None) -> str:
    """Name a room, or the outside."""
    return raid.site.room[room].title if room in raid.site.room and room else OUTSIDE


def room_and_floor(raid: Raid, room: str | None) -> str:
    """Name a room, and its floor if the site has several, since each floor has the same squares."""
    is_plain = room not in raid.site.room or len(raid.site.floors) == 1
    return room_words(raid, room) + ("" if is_plain else f", {floor_name(raid.site.floor_of(room)).lower()}")


def square_of_way(opening: Opening, raid: Raid) -> str:
    """Name the square just inside an opening, by which a player may choose it."""
    return raid.site.square_name(raid.site.threshold(opening, opening.inner) if opening.in_wall else opening.at)


def opening_words(opening: Opening, raid: Raid) -> str:
    """Word an opening: `the front door at E3`."""
    named = [raid.scenario.ways_in[tag].name for tag in opening.tags if tag in raid.scenario.ways_in]
    plain = {HATCH: "roof hatch" if opening.is_outer else HATCH, BREACH: "wall breach"}.get(opening.kind, opening.kind)
    return f"the {named[0] if named else plain} at {square_of_way(opening, raid)}"


def way_words(opening: Opening, raid: Raid) -> str:
    """Word a way in: `the front door at E3 (locked, into Hall)`."""
    floor = raid.site.floor_of(opening.inner)
    facts = [
        *filter(None, [opening.state]),
        *(tag for tag in (WEAKENED, PREPARED, KEYCARD) if tag in opening.tags),
        *([] if raid.outside_only else [f"into {room_words(raid, opening.inner)}"]),
        *([floor_name(floor).lower()] if floor != raid.site.ground_floor else []),
    ]
    return f"{opening_words(opening, raid)} ({', '.join(facts)})" if facts else opening_words(opening, raid)


def place_words(piece: RaidPiece, raid: Raid) -> str:
    """Word where a piece is: `Kitchen, E7`."""
    holder = raid.holder(piece)
    return f"{room_and_floor(raid, holder.room)}, {raid.site.square_name(holder.at)}" if holder.at else "off the map"


def target_words(piece: RaidPiece, raid: Raid) -> str:
    """Word what a piece covers, if anything."""
    if opening := raid.site.opening.get(piece.covers or ""):
        return opening_words(opening, raid)
    return piece.covers if piece.covers in raid.piece and piece.covers else ""


def figure_words(piece: RaidPiece, raid: Raid) -> str:
    """Word a figure: `h3 weak, Overwatch on the door at E7`."""
    words = [f"{piece.id} {spaced(piece.profile or (HOSTAGE if HOSTAGE in piece.tags else piece.kind))}"]
    words += [LEADER] if LEADER in piece.tags and piece.kind != CIVILIAN else []
    if OVERWATCH in piece.tags:
        words.append(f"Overwatch{f' on {target}' if (target := target_words(piece, raid)) else ''}")
    return ", ".join(words)


def squares_words(piece: RaidPiece, raid: Raid) -> str:
    """Word the squares that a piece takes: `K17 to L18`."""
    west, south, east, north = piece.shape.polygon.bounds
    corners = (west + 0.1, south + 0.1), (east - 0.1, north - 0.1)
    return " to ".join(dict.fromkeys(map(raid.site.square_name, corners)))


def raid_title(raid: Raid) -> str:
    """Name a raid by its scenario and, if it has a name, its site."""
    return ": ".join(filter(None, (raid.scenario.name, raid.site.name)))


def summary_lines(raid: Raid, verdict: RaidVerdict) -> list[str]:
    """Describe a new raid for the terminal."""
    seen = known_to(raid, PUBLIC)
    site, mission = seen.site, seen.mission
    doctrines = " against ".join(side.name for side in (seen.response_doctrine, seen.hostile_doctrine) if side)
    entries = listed(way_words(site.opening[entry], seen) for entry in seen.entries if entry in site.opening)
    return [
        f"{seen.scenario.name}: {site.name or 'your site'}{seed_words(raid)}."
        + (f" Mission (our own): {mission.name}. {doctrines}." if mission else ""),
        "The map shows the outside until the entries are chosen. `--view hostile` draws the rooms, and a worksheet."
        if verdict.under_way
        else "The setup file and its seed give away the secrets. `render --view hostile` draws the defenders' map.",
        "Warning: this site is too small for a full ambush. `battlespace check --view hostile` says what it lacks."
        if verdict.violations
        else "",
        *(f"Note: {note}" for note in seen.notes),
        f"Entries: {entries}." if entries else "",
    ]


def report_text(verdict: RaidVerdict) -> str:
    """Word a site's report for the terminal."""
    if verdict.raid.outside_only:
        return "This view has only the outside. For the report of the rooms, add --view referee or --view hostile."
    report, rooms = verdict.report(), verdict.raid.site.room
    deepest = max(report["depth"].values(), default=0)
    chokes = listed(rooms[room].title for room in report["choke_points"])
    size = (
        f"{counted(report['rooms'], 'room')} on {counted(report['floors'], 'floor')}, with "
        f"{counted(len(report['ways_in']), 'usual way')} in, {counted(report['loops'], 'loop')} and "
        f"{counted(report['markers'], 'concealment marker')}. The deepest room is {counted(deepest, 'opening')} in."
    )
    oddities = [f"In the plan: {oddity}" for oddity in report["oddities"]]
    return "\n".join([size, f"Choke points: {chokes or 'none'}.", *oddities])
