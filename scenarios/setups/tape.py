"""The key `tape` of a piece, as keys or in the words of a sheet, and where its figures put the piece."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import BeforeValidator, model_validator

from ...constraints.joins import Join, is_upright, landmarks, vector_of
from ...constraints.limits import LONGEST_TEXT
from ...constraints.schema import Length, Schema, Text, Whole
from ...constraints.tape_figures import farthest_corner
from ...geometry.lengths import LENGTH_IN_TEXT
from ...geometry.shapes import Floats, Form, Point, Poses, turned

EDGES = ("west", "east", "south", "north")
_OPPOSITE = str.maketrans("NESW", "SWNE")

_EDGE = r"(west|east|south|north|[wesn])(?![a-z])"
_WAY = r"((?:(?:north|south)[ -]?)?(?:east|west)|north|south|[ns][ew]|[nesw])(?![a-z])"
_AXIS = rf"{_EDGE} ?(?:to|[-/\u2013\u2014 ])? ?{_EDGE}"
_FILLER = re.compile(r"[ ,;:.●]|(?:its|it|is|the|and|at|with|edge|marked|cent(?:re|ere)d)(?![a-z])")
_ID = r"([^\s,]+)"
_PART = rf"(?P<inner>inner )?(?P<way>{_WAY}) (?P<part>corner|wall|side|edge|end)"
_BY_PART = [
    re.compile(rf"(?P<word>against|on) the {_PART} of (?:the )?(?P<piece>[^,]+)", re.IGNORECASE),
    re.compile(rf"\b(?P<word>against|on) (?:the )?(?P<piece>[^,]+?)(?:['\u2019]s?)? {_PART}", re.IGNORECASE),
]
_BY_LANDMARK = re.compile(rf"(?:(cent(?:re|ere)d) on(?: top of)?|in the angle of) {_ID}", re.IGNORECASE)
_ACROSS = re.compile(rf"across {_ID} and {_ID}", re.IGNORECASE)
_DUE = re.compile(rf"due {_WAY} of {_ID}", re.IGNORECASE)
_TIMES = "\N{MULTIPLICATION SIGN}"
_EXAMPLE = '"6 1/4 from west, 4 from north"'
_WAYS = ("E", "N", "W", "S")
_SLACK = 1 / 8  # inches by which two rounded figures may be at odds
_RIGHT_ANGLES = (0.0, 90.0, 180.0, 270.0)


def _letters(words: str) -> str:
    """Shorten a compass word: `NW` for `north-west`."""
    return "".join(word[0] for word in re.findall("north|south|east|west|[nesw]", words)).upper()


def _way(value: object) -> object:
    found = re.fullmatch(rf"{_WAY}(?: corner| tip)?", " ".join(str(value).lower().split()))
    return _letters(found[1]) if found else value


def _corner(value: object) -> object:
    return "centre" if str(value).strip().lower() in ("centre", "center", "middle") else _way(value)


def _axis(value: object) -> object:
    found = re.fullmatch("ew|we|ns|sn", text := str(value).strip().lower()) or re.fullmatch(_AXIS, text)
    return {"EW": "E-W", "NS": "N-S"}.get("".join(sorted(_letters(text))), value) if found else value


def _two_ways(value: object) -> object:
    return re.split(" and |[,;/&] ?| ", " ".join(value.lower().split())) if isinstance(value, str) else value


_Ways = Literal["N", "NE", "E", "SE", "S", "SW", "W", "NW"]
Way = Annotated[_Ways, BeforeValidator(_way)]


class _Figures(Schema):
    """Each is a distance from that edge of the board."""

    west: Length | None = None
    east: Length | None = None
    south: Length | None = None
    north: Length | None = None

    @property
    def figures(self) -> dict[str, float]:
        return {edge: length for edge in EDGES if (length := getattr(self, edge)) is not None}


class Ring(_Figures):
    """The second mark of a slanted piece. `corner` is which tip it is, or on an outline the way to it."""

    short_forms = ("string",)

    corner: Way | None = None

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if not isinstance(data, str):
            return data
        if (keys := _tape_keys(f"○ {data.lstrip('○ ')}")).keys() != {"ring"}:
            raise ValueError('expected words such as "N tip: N 1 1/2"')
        return keys["ring"]

    @model_validator(mode="after")
    def _one_figure(self) -> Self:
        if len(self.figures) != 1:
            raise ValueError('the mark ○ needs one figure from an edge, such as "○ N tip: N 1 1/2"')
        return self


class Against(Schema):
    """The part of another piece that gives the place: a point, a side, or a corner or edge of its `top`."""

    piece: Text
    corner: Annotated[Literal["NE", "SE", "SW", "NW", "centre", "angle"], BeforeValidator(_corner)] | None = None
    side: Way | None = None
    inner: Way | None = None
    end: Way | None = None
    top: Way | None = None

    @model_validator(mode="after")
    def _one_part(self) -> Self:
        if len(self.model_dump(exclude_none=True)) != 2:
            raise ValueError("name one part of the piece that it is set by, such as side: E or corner: NW")
        return self


class Tape(_Figures):
    """A piece's place as it is measured. `corner` is such as NW, a tip such as N, or the centre."""

    short_forms = ("string",)

    corner: Annotated[Literal[_Ways, "centre", "any"], BeforeValidator(_corner)] | None = None
    point: Whole | None = None
    lies: Annotated[Literal["E-W", "N-S"], BeforeValidator(_axis)] | None = None
    facing: Way | None = None
    legs: Annotated[tuple[Way, Way], BeforeValidator(_two_ways)] | None = None
    ring: Ring | None = None
    against: Against | None = None  # in place of the two figures, or along a side of one of them
    flush: Way | None = None
    from_middle: Way | None = None
    across: tuple[Text, Text] | None = None
    due: dict[Annotated[Literal["N", "E", "S", "W"], BeforeValidator(_way)], Text] | None = None  # each for a figure

    @property
    def hosts(self) -> tuple[str, ...]:
        """The ids or names of the pieces that it is set by."""
        return (self.against.piece,) if self.against else self.across or tuple((self.due or {}).values())

    @property
    def join(self) -> Join | None:
        for how in ("side", "inner", "end", "top"):
            if way := getattr(self.against, how, None):
                return Join(how, self.hosts, way, self.flush or "", self.from_middle or "")
        return self.across and Join("across", self.across)

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if not isinstance(data, str | dict):
            raise ValueError(f"expected words in quotes, such as {_EXAMPLE}, or keys, such as {{west: 6, north: 4}}")
        return _tape_keys(data) if isinstance(data, str) else data

    @model_validator(mode="after")
    def _two_figures(self) -> Self:
        wall = self.join.way if self.join and self.join.how not in ("top", "across") else ""
        along = [*filter(None, (self.flush, self.from_middle)), *(edge[0].upper() for edge in self.figures)]
        is_one_place = wall and len(along) <= 1 and not any(vector_of(way) @ vector_of(wall) for way in along)
        if (self.flush or self.from_middle or wall) and not is_one_place:
            raise ValueError('name a side and one place along it, such as "against b1\'s east wall, flush north"')
        if sum(map(bool, (self.against, self.across, self.due or (self.figures and not wall)))) > 1:
            raise ValueError("give either two figures, or the piece that it is set by")
        axes = [*(edge in EDGES[:2] for edge in self.figures), *(way in "NS" for way in self.due or ())]
        if not (self.against or self.across) and sorted(axes) != [False, True]:
            raise ValueError(f"give one figure from west or east, and one from north or south, such as {_EXAMPLE}")
        if self.point is not None and self.corner not in (None, "any"):
            raise ValueError("give either a corner or a point")
        return self


def row_keys(row: str, piece_id: str, noun: str, tags: Collection[str], backs: Collection[str]) -> dict[str, Any]:
    """Parse a whole row of the sheet as a piece's keys: its `tape`, and perhaps what it is on, and so on.

    The row may start with the id, and with a ditto mark or words up to a colon that hold a size or its `noun`.
    """
    if len(row) > LONGEST_TEXT:
        raise ValueError(f"this text is too long: the limit is {LONGEST_TEXT} characters")
    place = r"(?:[WE] |[NS] \d|([NS][EW] corner )?against |centred |in the |on |across |due )"
    what = rf"(?i:.*(?:{_TIMES}| round\b)|[^:,]*\b{re.escape(noun)}\b)[^:]*: "
    start = rf"^(?:{what}|(?:{re.escape(piece_id)} )?(?:[-—”\x22]{{1,3}} )?)(?={place})"
    clauses = re.sub(start, "", " ".join(row.split())).split(", ")
    keys: dict[str, Any] = {}
    while len(clauses) > 1:
        word, _, rest = clauses[-1].partition(" ")
        if word.lower() == "the" and rest.lower() in tags:
            keys.setdefault("tags", []).append(rest)
        elif (key := {"on": "on_top_of", "inside": "inside", "value": "value"}.get(word.lower())) and key not in keys:
            if key == "on_top_of" and (floor := re.fullmatch(r"(?i)floor (\d{1,4}) of (.+)", rest)):
                keys["level"], rest = int(floor[1]), floor[2]
            keys[key] = rest.removeprefix("top of ").split(" and ") if key == "on_top_of" else rest
        else:
            break
        clauses.pop()
    tape = _tape_keys(", ".join(clauses), backs)
    if (against := tape.get("against", {})).get("corner") == "centre" or "top" in against:
        keys.setdefault("on_top_of", [against["piece"]])
    if "across" in tape:
        keys.setdefault("on_top_of", tape["across"])
    return {**keys, "tape": tape}


def _host_keys(words: str) -> tuple[dict[str, Any], str]:
    """Take out the words that name other pieces, whose capitals matter. Return their keys and the other words."""
    if found := _BY_PART[0].search(words) or _BY_PART[1].search(words):
        part = "inner" if found["inner"] else found["part"].lower()
        part = "top" if found["word"].lower() == "on" else {"wall": "side", "edge": "side"}.get(part, part)
        return {"against": {"piece": found["piece"], part: found["way"]}}, words.replace(found[0], ",")
    if found := _BY_LANDMARK.search(words):
        against = {"piece": found[2], "corner": "centre" if found[1] else "angle"}
        return {"against": against}, words.replace(found[0], ",")
    if found := _ACROSS.search(words):
        return {"across": [found[1], found[2]]}, words.replace(found[0], ",")
    return {"due": dict(due)} if (due := _DUE.findall(words)) else {}, _DUE.sub(",", words)


def _tape_keys(words: str, backs: Collection[str] = ()) -> dict[str, Any]:
    """Parse tape words, all of which must be understood. `backs` name what is at the back of a piece."""
    if len(words) > LONGEST_TEXT:
        raise ValueError(f"this text is too long: the limit is {LONGEST_TEXT} characters")
    back = "|".join(["back", "stern", *map(re.escape, backs)])
    phrases = {
        "flush": rf"flush (?:to (?:the )?)?{_WAY}",
        "from_middle": rf"from (?:its|the) middle {_WAY}",
        "from": rf"({LENGTH_IN_TEXT}) from (?:the )?{_EDGE}",
        "tip": rf"{_WAY}[ -]?(?:most )?(?:corner|tip)",
        "figure": rf"(?:from (?:the )?)?{_EDGE}(?: edge)?(?!-)[:=]? ?({LENGTH_IN_TEXT})",
        "to": rf"to (?:the )?{_WAY}",
        "legs": rf"legs:? (?:run )?{_WAY}(?: and |[,/] ?| ){_WAY}",
        "lies": rf"(?:lies|lying|runs|running):? ({_AXIS}|ew|we|ns|sn)",
        "facing": rf"(?:(?:doors?|bow|front)(?: fac(?:es?|ing))?|fac(?:es|ing)):? (?:to (?:the )?)?{_WAY}",
        "back": rf"(?:{back}):? (?:to (?:the )?)?{_WAY}",
        "point": r"point (\d{1,4})",
        "corner": r"(cent(?:re|er)|middle|corner)(?![a-z])",
        "ring": r"[○◯]|(?:o|ring)(?![a-z])",
    }
    tape, words = _host_keys(" ".join(words.split()))
    text, at = words.lower(), 0
    keys = tape
    while at < len(text):
        tried = ((name, re.compile(phrase).match(text, at)) for name, phrase in phrases.items())
        name, found = next((pair for pair in tried if pair[1]), ("", _FILLER.match(text, at)))
        if not found:
            raise ValueError(f'"{text[at:][:40]}" is not understood. Type figures such as {_EXAMPLE}')
        at = found.end()
        if name:
            key, value = _meaning(name, found)
            owner = keys if key in (*EDGES, "corner") else tape
            if key in owner:
                raise ValueError(f'"{found[0]}" gives {key} a second time. Put ○ before the figure of a second mark')
            owner[key] = value
            keys = value if key == "ring" else keys
    return tape


def _meaning(phrase: str, found: re.Match[str]) -> tuple[str, Any]:
    match phrase:
        case "from" | "figure":
            edge, length = (found[2], found[1]) if phrase == "from" else (found[1], found[2])
            return next(name for name in EDGES if name[0] == edge[0]), length
        case "tip" | "to":
            return "corner", found[1]
        case "corner":
            return "corner", "any" if found[1] == "corner" else found[1]
        case "back":
            return "facing", _letters(found[1]).translate(_OPPOSITE)
        case "legs":
            return "legs", [found[1], found[2]]
        case "ring":
            return "ring", {}
        case _:
            return phrase, found[1]


def by_id_or_name(pieces: Sequence[Any]) -> dict[str, Any]:
    """Index pieces, or their entries, by id, and in small letters by each name that only one of them has."""
    names = Counter(piece.name.lower() for piece in pieces if piece.name)
    named = {piece.name.lower(): piece for piece in pieces if piece.name and names[piece.name.lower()] == 1}
    return named | {piece.id: piece for piece in pieces}


def taped_pose(
    tape: Tape, form: Form, angle: float | None, board: Point, down: Mapping[str, Poses]
) -> tuple[Point, float, Form]:
    """Work out `at`, the angle, and the form, in which two legs may have changed places. Raises ValueError.

    `down` has the pieces that it may be set by, under the keys of `by_id_or_name`.
    """
    if angle is not None and (tape.lies or tape.facing or tape.legs or tape.ring or tape.join):
        raise ValueError("this says how the piece is turned, so leave out its angle")
    for name in (name for name in tape.hosts if name not in down and name.lower() not in down):
        raise ValueError(f"{name} must be another piece that is already down, named by its id or by a name of its own")
    hosts = [down[name if name in down else name.lower()] for name in tape.hosts]
    if tape.join:
        return _joined_pose(tape, tape.join, form, hosts, board)
    tape = _with_figures(tape, form, hosts)
    dot = np.array([_coordinate(edge, length, board) for edge, length in tape.figures.items()])
    if form.diameter:
        _refuse_keys(tape, "a round piece", "point", "lies", "legs", "ring")
        if tape.corner not in (None, "centre"):
            raise ValueError("a round piece has no corner. Measure to its centre")
        mark, angle = np.zeros(2), _bearing(vector_of(tape.facing)) if tape.facing else angle or 0.0
    elif form.wall:
        _refuse_keys(tape, "a corner", "point", "lies", "facing")
        mark, (angle, form) = np.zeros(2), _corner_point(tape, form, angle, dot, board)
    elif form.outline:
        _refuse_keys(tape, "an outline", "legs")
        mark, angle = _outline(tape, form, angle, dot, board)
    else:
        _refuse_keys(tape, "a rectangle", "point", "legs")
        mark, angle = _rectangle(tape, form, angle, dot, board)
    x, y = (dot - turned(mark, angle)).round(9).tolist()
    return (x + 0.0, y + 0.0), round(angle, 6) % 360, form


def _joined_pose(tape: Tape, join: Join, form: Form, hosts: list[Poses], board: Point) -> tuple[Point, float, Form]:
    if form.wall or form.outline:
        raise ValueError("only a rectangle or a round piece is set by a side, so give two figures instead")
    _refuse_keys(tape, "a piece that is set by a side", "corner", "point", "legs", "ring")
    pose = join.pose(form, hosts, tape.facing or "", (tape.lies or "")[:1])
    at = pose.at[0].copy()
    for edge, length in tape.figures.items():
        axis = int(edge in EDGES[2:])
        at[axis] += _coordinate(edge, length, board) - pose.bounds[0, axis + 2 * (edge in ("east", "north"))]
    x, y = at.round(9).tolist()
    return (x + 0.0, y + 0.0), float(pose.angles[0]), form


def _with_figures(tape: Tape, form: Form, hosts: list[Poses]) -> Tape:
    """Put figures in place of a point of another piece, or of the corners that it is in line with."""
    if not tape.against:
        pairs = zip(tape.due or (), hosts, strict=True)
        lines = (("west", host.at[0, 0]) if way in "NS" else ("south", host.at[0, 1]) for way, host in pairs)
        return tape.model_copy(update=dict(lines))
    (host,) = hosts
    name, landmark = tape.against.piece, tape.against.corner or ""
    if (point := landmarks(host, form.radius).get(landmark)) is None:
        wrong = f"{name} is no {'' if landmark == 'centre' else 'upright '}rectangle"
        wrong = "only a round piece goes in the angle of a ruined corner" if landmark == "angle" else wrong
        raise ValueError(f"{wrong}, so give two figures instead")
    corner = tape.corner or ("centre" if landmark == "centre" else None)
    x, y = point.tolist()
    return tape.model_copy(update={"west": x, "south": y, "corner": corner, "against": None})


def _refuse_keys(tape: Tape, shape: str, *keys: str) -> None:
    for key in (key for key in keys if getattr(tape, key) is not None):
        raise ValueError(f'"{key}" says nothing of {shape}. Leave it out')


def _coordinate(edge: str, length: float, board: Point) -> float:
    return {"east": board[0] - length, "north": board[1] - length}.get(edge, length)


def _bearing(vector: Floats) -> float:
    return float(np.degrees(np.arctan2(vector[1], vector[0])))


def _swung(ring: Ring, dot: Floats, length: float, way: Floats, board: Point) -> float:
    """Find the bearing of a line of this length from the dot, roughly that way, that ends at the ring's figure."""
    ((edge, figure),) = ring.figures.items()
    axis, side = int(edge in ("south", "north")), np.zeros(2)
    reach = _coordinate(edge, figure, board) - dot[axis]
    wrong_way = abs(reach) > _SLACK and np.sign(reach) != np.sign(way[axis])
    if abs(reach) > length + _SLACK or wrong_way or not way[1 - axis]:
        raise ValueError(f"no swing of the piece takes ○ that way to its figure from the {edge}. Measure it again")
    side[axis] = np.clip(reach, -length, length)
    side[1 - axis] = np.copysign(np.sqrt(length**2 - side[axis] ** 2), way[1 - axis])
    return _bearing(side)


def _corner_point(tape: Tape, form: Form, angle: float | None, dot: Floats, board: Point) -> tuple[float, Form]:
    assert form.size
    if tape.corner not in (None, "any") or (tape.ring and (tape.ring.corner or not tape.legs)):
        raise ValueError('measure to where its two legs meet, and say how they run, such as "legs S and E"')
    if not tape.legs:
        return angle or 0.0, form
    longer, shorter = map(vector_of, tape.legs)
    if longer @ shorter:
        raise ValueError("the legs must run at a right angle, such as S and E")
    if longer.all() and not tape.ring:
        raise ValueError('slanted legs need a figure for the end of the first, such as "legs SE and NE, ○ N 11"')
    bearing = _swung(tape.ring, dot, max(form.size), longer, board) if tape.ring else _bearing(longer)
    # An L and its mirror image have the same two legs, and the sheet says only which way the longer runs.
    if turned(longer, 90) @ shorter > 0:
        return bearing, replace(form, size=(max(form.size), min(form.size)))
    return bearing - 90, replace(form, size=(min(form.size), max(form.size)))


def _rectangle(tape: Tape, form: Form, angle: float | None, dot: Floats, board: Point) -> tuple[Floats, float]:
    """Return the marked point of the form, and the angle."""
    if not tape.ring:
        angle = _upright_angle(tape, form) if angle is None else angle
        return _named_corner(tape, form, angle), angle
    tips = [vector_of(tip) for tip in (tape.corner, tape.ring.corner) if tip in _WAYS]
    if len(tips) != 2 or tips[0] @ tips[1] or tape.lies:
        raise ValueError('name the tips at the two ends of a long side, such as "E tip, ○ N tip: N 1 1/2"')
    way = tips[1] - tips[0]
    # Rounding may swing a nearly upright piece past upright, so all is settled as if it lay on the diagonal.
    turns = [turn for turn in _turns_along(form) if _faces(tape, _bearing(way) + turn)]
    if not turns:
        raise ValueError(f"with these tips it cannot face {tape.facing}. Is its size the right way round?")
    mark = _farthest(form, _bearing(way) + turns[0], tips[0])
    return mark, _swung(tape.ring, dot, float(form.extent.max()), way, board) + turns[0]


def _turns_along(form: Form) -> tuple[float, ...]:
    """Return the angles at which its long side runs east and west."""
    x, y = form.extent
    return _RIGHT_ANGLES if abs(x - y) < 1e-6 else _RIGHT_ANGLES[int(y > x) :: 2]


def _faces(tape: Tape, angle: float) -> bool:
    return not tape.facing or abs((_bearing(vector_of(tape.facing)) - angle + 180) % 360 - 180) < 1


def _upright_angle(tape: Tape, form: Form) -> float:
    if tape.facing and tape.facing not in _WAYS:
        raise ValueError('a slanted piece needs a second mark, such as "E tip, ○ N tip: N 1 1/2", or an angle')
    angles = [(turn + 90 * (tape.lies == "N-S")) % 360 for turn in _turns_along(form)] if tape.lies else _RIGHT_ANGLES
    if not (angles := [angle for angle in angles if _faces(tape, angle)]):
        raise ValueError(f"it cannot both lie {tape.lies} and face {tape.facing}")
    return min(angles)


def _farthest(form: Form, angle: float, way: Floats) -> Floats:
    return form.points[(turned(form.points, angle) @ way).argmax()]


def _named_corner(tape: Tape, form: Form, angle: float) -> Floats:
    """Find the corner that is measured. With none named, it is the one that is nearest to both edges."""
    if tape.corner == "centre":
        return form.middle
    corner = tape.corner if tape.corner not in (None, "any") else "".join(e[0] for e in tape.figures)[::-1].upper()
    way, upright = vector_of(corner or ""), is_upright(angle)
    if upright and corner in _WAYS:
        advice = "Add its angle or its ○, or name a corner such as NW"
        raise ValueError(f"only a slanted piece has a {corner} tip. {advice}")
    if not upright and corner not in _WAYS:
        raise ValueError('say which point of this slanted piece is measured: a tip, such as "N tip", or "centre"')
    mark = _farthest(form, angle, way)
    if upright and (turned(form.points - mark, angle) * way).max() > _SLACK:
        raise ValueError(f'this outline has no {corner} corner. Give the number of a point, such as "point 2"')
    return mark


def _outline(tape: Tape, form: Form, angle: float | None, dot: Floats, board: Point) -> tuple[Floats, float]:
    if tape.point is not None and not 1 <= tape.point <= len(form.points):
        raise ValueError(f"the points of this outline are 1 to {len(form.points)}")
    if not tape.ring:
        angle = _upright_angle(tape, form) if angle is None else angle
        return form.points[tape.point - 1] if tape.point else _named_corner(tape, form, angle), angle
    if not tape.point or not tape.ring.corner or tape.lies:
        raise ValueError('say which point of the outline ● is, and where ○ lies, such as "point 1, ○ to the NE: S 5"')
    mark = form.points[tape.point - 1]
    side = farthest_corner(form, mark) - mark
    angle = _swung(tape.ring, dot, float(np.hypot(*side)), vector_of(tape.ring.corner), board) - _bearing(side)
    if tape.facing and turned((1, 0), angle) @ vector_of(tape.facing) <= 0:
        raise ValueError(f"with these marks it cannot face {tape.facing}")
    return mark, angle
