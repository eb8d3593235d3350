"""The key `tape` of a piece: where it is, as it is measured. It is typed as keys, or in the words of the sheet."""

import re
from collections.abc import Collection
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, model_validator

from ...constraints.schema import LONGEST_TEXT, Length, Schema, Text, Whole
from ...geometry.lengths import LENGTH_IN_TEXT

EDGES = ("west", "east", "south", "north")
_OPPOSITE = str.maketrans("NESW", "SWNE")

_EDGE = r"(west|east|south|north|[wesn])(?![a-z])"
_WAY = r"((?:(?:north|south)[ -]?)?(?:east|west)|north|south|[ns][ew]|[nesw])(?![a-z])"
_AXIS = rf"{_EDGE} ?(?:to|[-/\u2013\u2014 ])? ?{_EDGE}"
_FILLER = re.compile(r"[ ,;:.●]|(?:its|it|is|the|and|at|with|edge|marked)(?![a-z])")
_AGAINST = re.compile(rf"against (\S+?)(?:['\u2019]s)? {_WAY} corner", re.IGNORECASE)
_BY_LANDMARK = re.compile(r"(?:(cent(?:re|ere)d) on|in the angle of) ([^\s,]+)", re.IGNORECASE)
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
        if (keys := tape_keys(f"○ {data.lstrip('○ ')}")).keys() != {"ring"}:
            raise ValueError('expected words such as "N tip: N 1 1/2"')
        return keys["ring"]

    @model_validator(mode="after")
    def _one_figure(self) -> Self:
        if len(self.figures) != 1:
            raise ValueError('the mark ○ needs one figure from an edge, such as "○ N tip: N 1 1/2"')
        return self


class Against(Schema):
    """The point of another piece that gives the place: a corner, the centre, or the inner angle of a ruin."""

    piece: Text
    corner: Annotated[Literal["NE", "SE", "SW", "NW", "centre", "angle"], BeforeValidator(_corner)]


class Tape(_Figures):
    """A piece's place as it is measured. `corner` is such as NW, a tip such as N, or the centre."""

    short_forms = ("string",)

    corner: Annotated[Literal[_Ways, "centre", "any"], BeforeValidator(_corner)] | None = None
    point: Whole | None = None
    lies: Annotated[Literal["E-W", "N-S"], BeforeValidator(_axis)] | None = None
    facing: Way | None = None
    legs: Annotated[tuple[Way, Way], BeforeValidator(_two_ways)] | None = None
    ring: Ring | None = None
    against: Against | None = None  # in place of the two figures

    @classmethod
    def expanded(cls, data: Any) -> Any:
        if not isinstance(data, str | dict):
            raise ValueError(f"expected words in quotes, such as {_EXAMPLE}, or keys, such as {{west: 6, north: 4}}")
        return tape_keys(data) if isinstance(data, str) else data

    @model_validator(mode="after")
    def _two_figures(self) -> Self:
        if self.against and self.figures:
            raise ValueError("give either two figures, or the piece that it is set by")
        if not self.against and [edge in EDGES[:2] for edge in self.figures] != [True, False]:
            raise ValueError(f"give one figure from west or east, and one from north or south, such as {_EXAMPLE}")
        if self.point is not None and self.corner not in (None, "any"):
            raise ValueError("give either a corner or a point")
        return self


def row_keys(row: str, piece_id: str, tags: Collection[str], backs: Collection[str]) -> dict[str, Any]:
    """Parse a whole row of the sheet as a piece's keys: its `tape`, and perhaps what it is on, and so on."""
    clauses = " ".join(row.split()).split(", ")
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
    words = ", ".join(clauses)
    if re.match(rf"{re.escape(piece_id)} (?:[WE] |([NS][EW] corner )?against |centred |in the )", words):
        words = words.removeprefix(piece_id)
    tape = tape_keys(words, backs)
    if (against := tape.get("against")) and against["corner"] == "centre":
        keys.setdefault("on_top_of", [against["piece"]])
    return {**keys, "tape": tape}


def tape_keys(words: str, backs: Collection[str] = ()) -> dict[str, Any]:
    """Parse tape words, all of which must be understood. `backs` name what is at the back of a piece."""
    if len(words) > LONGEST_TEXT:
        raise ValueError(f"this text is too long: the limit is {LONGEST_TEXT} characters")
    back = "|".join(["back", "stern", *map(re.escape, backs)])
    phrases = {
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
    tape: dict[str, Any] = {}
    if against := _AGAINST.search(words := " ".join(words.split())):
        tape["against"], words = {"piece": against[1], "corner": against[2]}, words.replace(against[0], ",")
    elif found := _BY_LANDMARK.search(words):
        tape["against"] = {"piece": found[2], "corner": "centre" if found[1] else "angle"}
        words = words.replace(found[0], ",")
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
