"""The key `tape` of a piece, as keys or in the words of a sheet."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from ...constraints.joins import Join, vector_of
from ...constraints.limits import LONGEST_TEXT
from ...constraints.schema import Length, Schema, Text, Whole
from ...geometry.lengths import LENGTH_IN_TEXT

EDGES = ("west", "east", "south", "north")
_OPPOSITE = str.maketrans("NESW", "SWNE")

_EDGE = r"(west|east|south|north|[wesn])(?![a-z])"
_WAY = r"((?:(?:north|south)[ -]?)?(?:east|west)|north|south|[ns][ew]|[nesw])(?![a-z])"
_AXIS = rf"{_EDGE} ?(?:to|[-/\u2013\u2014 ])? ?{_EDGE}"
_ID = r"([^\s,]+)"
_PART = rf"(?P<inner>inner )?(?P<way>{_WAY}) (?P<part>corner|wall|side|edge|end)"
_BY_PART = [
    re.compile(rf"(?P<word>against|on) the {_PART} of (?:the )?(?P<piece>[^,]+)", re.IGNORECASE),
    re.compile(rf"\b(?P<word>against|on) (?:the )?(?P<piece>[^,]+?)(?:['\u2019]s?)? {_PART}", re.IGNORECASE),
]
_BY_LANDMARK = re.compile(rf"(?:(cent(?:re|ere)d) on(?: top of)?|in the angle of) {_ID}", re.IGNORECASE)
_ACROSS = re.compile(rf"across {_ID} and {_ID}", re.IGNORECASE)
_DUE = re.compile(rf"due {_WAY} of {_ID}", re.IGNORECASE)
# A group is named for the key that it gives, or else for `_meaning` to read. The first phrase that fits is taken.
_PHRASES = (
    rf"flush (?:to (?:the )?)?(?P<flush>{_WAY})",
    rf"from (?:its|the) middle (?P<from_middle>{_WAY})",
    rf"(?P<length>{LENGTH_IN_TEXT}) from (?:the )?(?P<edge>{_EDGE})",
    rf"(?P<corner>{_WAY})[ -]?(?:most )?(?:corner|tip)",
    rf"(?:from (?:the )?)?(?P<edge>{_EDGE})(?: edge)?(?!-)[:=]? ?(?P<length>{LENGTH_IN_TEXT})",
    rf"to (?:the )?(?P<corner>{_WAY})",
    rf"legs:? (?:run )?(?P<longer>{_WAY})(?: and |[,/] ?| )(?P<shorter>{_WAY})",
    rf"(?:lies|lying|runs|running):? (?P<lies>{_AXIS}|ew|we|ns|sn)",
    rf"(?:(?:doors?|bow|front)(?: fac(?:es?|ing))?|fac(?:es|ing)):? (?:to (?:the )?)?(?P<facing>{_WAY})",
    r"point (?P<point>\d{1,4})",
    r"(?P<corner>cent(?:re|er)|middle|corner)(?![a-z])",
    r"(?P<ring>[○◯]|(?:o|ring)(?![a-z]))",
)
_FILLER = r"[ ,;:.●]|(?:its|it|is|the|and|at|with|edge|marked|cent(?:re|ere)d)(?![a-z])"
_TIMES = "\N{MULTIPLICATION SIGN}"
_EXAMPLE = '"6 1/4 from west, 4 from north"'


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

    @property
    def gives_angle(self) -> bool:
        """Whether it says how the piece is turned."""
        return bool(self.lies or self.facing or self.legs or self.ring or self.join)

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
    place = r"(?:[WE] |[NS] \d|([NS][EW] corner )?against |centred |in the |on |across |due )"
    what = rf"(?i:.*(?:{_TIMES}| round\b)|[^:,]*\b{re.escape(noun)}\b)[^:]*: "
    start = rf"^(?:{what}|(?:{re.escape(piece_id)} )?(?:[-—”\x22]{{1,3}} )?)(?={place})"
    clauses = re.sub(start, "", _single_spaced(row)).split(", ")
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
    back = rf"(?:{'|'.join(['back', 'stern', *map(re.escape, backs)])}):? (?:to (?:the )?)?(?P<back>{_WAY})"
    phrases = [re.compile(phrase) for phrase in (*_PHRASES, back, _FILLER)]
    tape, words = _host_keys(_single_spaced(words))
    text, at = words.lower(), 0
    while at < len(text):
        if not (found := next(filter(None, (phrase.match(text, at) for phrase in phrases)), None)):
            raise ValueError(f'"{text[at:][:40]}" is not understood. Type figures such as {_EXAMPLE}')
        at = found.end()
        for key, value in _meaning(found.groupdict()).items():
            owner = tape.get("ring", tape) if key in (*EDGES, "corner") else tape
            if key in owner:
                raise ValueError(f'"{found[0]}" gives {key} a second time. Put ○ before the figure of a second mark')
            owner[key] = value
    return tape


def _meaning(groups: dict[str, str]) -> dict[str, Any]:
    """Return the key that a phrase gives, with its value. A filler gives none."""
    match groups:
        case {"edge": edge, "length": length}:
            return {name: length for name in EDGES if name[0] == edge[0]}
        case {"corner": "corner"}:
            return {"corner": "any"}
        case {"back": way}:
            return {"facing": _letters(way).translate(_OPPOSITE)}
        case {"longer": longer, "shorter": shorter}:
            return {"legs": [longer, shorter]}
        case {"ring": _}:
            return {"ring": {}}
    return groups


def _single_spaced(words: str) -> str:
    if len(words) > LONGEST_TEXT:
        raise ValueError(f"this text is too long: the limit is {LONGEST_TEXT} characters")
    return " ".join(words.split())
