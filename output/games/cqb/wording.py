"""How a raid's openings, pieces and places are named."""

from ....constraints.games.cqb.raid import CIVILIAN, HOSTAGE, OVERWATCH, Raid, RaidPiece
from ....constraints.games.cqb.site import BREACH, HATCH, KEYCARD, OUTSIDE, PREPARED, WEAKENED, Opening, floor_name
from ....constraints.model.pieces import LEADER


def spaced(word: object) -> str:
    return str(word).replace("-", " ")


def doctrine_names(raid: Raid) -> str:
    return " against ".join(side.name for side in (raid.response_doctrine, raid.hostile_doctrine) if side)


def room_words(raid: Raid, room: str | None) -> str:
    return raid.site.room[room].title if room in raid.site.room and room else OUTSIDE


def opening_noun(opening: Opening, raid: Raid) -> str:
    named = [raid.scenario.ways_in[tag].name for tag in opening.tags if tag in raid.scenario.ways_in]
    plain = {HATCH: "roof hatch" if opening.is_outer else HATCH, BREACH: "wall breach"}.get(opening.kind, opening.kind)
    return named[0] if named else plain


def opening_words(opening: Opening, raid: Raid) -> str:
    """Word an opening: `the front door at E3`."""
    at = raid.site.threshold(opening, opening.inner) if opening.in_wall else opening.at
    return f"the {opening_noun(opening, raid)} at {raid.site.square_name(at)}"


def way_words(opening: Opening, raid: Raid) -> str:
    """Word a way in: `the front door at E3 (locked, into Hall)`."""
    site = raid.site
    floor = site.floor_of(opening.inner)
    facts = [
        *filter(None, [opening.state]),
        *(tag for tag in (WEAKENED, PREPARED, KEYCARD) if tag in opening.tags),
        *([] if raid.outside_only else [f"into {room_words(raid, opening.inner)}"]),
        *([floor_name(floor).lower()] if floor != site.ground_floor else []),
    ]
    return f"{opening_words(opening, raid)} ({', '.join(facts)})" if facts else opening_words(opening, raid)


def place_words(piece: RaidPiece, raid: Raid) -> str:
    """Word where a piece is: `Kitchen, E7`."""
    holder = raid.holder(piece)
    return f"{room_words(raid, holder.room)}, {raid.site.square_name(holder.at)}" if holder.at else "off the map"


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
