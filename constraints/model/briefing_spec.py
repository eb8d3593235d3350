"""What a scenario file says of how its game starts and ends: the roll-off, and the lines of its briefing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from ..errors import unknown
from ..schema import Role, Schema, Several, Text, Whole, Word, named
from ..words import keyword, possessive, role_title
from .places import DERIVED_PLACES

STREET_CRED = "street-cred"
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

# Each is the least whole number that is more than this fraction.
OVER = {"over-half": (1, 2), "over-two-thirds": (2, 3)}
_SHARES = ("half-down", "half-up", "under-half", "third-down", "third-up", *OVER)
_COUNTED = ("models", "characters", "gonks", "eb", "points")


@dataclass(frozen=True)
class Portion:
    """A placeholder such as `{half-up of attacker models}`."""

    share: str
    role: str
    counted: str


@dataclass(frozen=True)
class PieceCount:
    """A placeholder such as `{count objective}`."""

    kind: str


@dataclass(frozen=True)
class Name:
    """A placeholder such as `{yellow}`, `{vault}` or `{edge}`, or a derived place: `{edges_of opposite quarter}`."""

    name: str
    steps: tuple[str, ...] = ()


def _one_of(what: str, word: str, known: tuple[str, ...]) -> str:
    for option in known:
        if keyword(option) == keyword(word):
            return option
    raise ValueError(unknown(what, word, known))


def parse_placeholder(text: str) -> Portion | PieceCount | Name:
    """Parse what stands between a pair of braces. Raises ValueError where it has none of the three forms."""
    match text.lower().split():
        case [share, "of", *role, counted] if role:
            role = keyword(" ".join(role))
            return Portion(_one_of("share", share, _SHARES), role, _one_of("total", counted, _COUNTED))
        case ["count", *kind] if kind:
            return PieceCount(keyword(" ".join(kind)))
        case [*words, last] if keyword(words[0] if words else "") not in _SHARES:
            steps = [_one_of("way to derive a place", word, DERIVED_PLACES) for word in takewhile(_is_a_step, words)]
            return Name(keyword(" ".join([*words[len(steps) :], last])), tuple(steps))
    raise ValueError("write a placeholder like {base}, {opposite edge}, {count objective} or {half-up of ROLE models}")


def _is_a_step(word: str) -> bool:
    """Whether a word derives a place, or is a slip for one that does. Any other starts a name of several words."""
    return bool(get_close_matches(word.replace("-", "_"), DERIVED_PLACES, cutoff=0.85))


def _check_names(found: Portion | PieceCount | Name, info: ValidationInfo) -> None:
    if isinstance(found, Portion):
        named("role")(found.role, info)
    elif isinstance(found, PieceCount):
        named("kind or trait")(found.kind, info)
    elif found.steps:
        named("place")(found.name, info)
    elif info.context and info.context.known:
        names = [name for sort in ("place", "group", "measure") for name in info.context.known.get(sort, ())]
        if found.name not in names:
            raise ValueError(unknown("measure, place, choice or group", found.name, names))


def _placeholders_known(line: str, info: ValidationInfo) -> str:
    if re.search("[{}]", PLACEHOLDER.sub("", line)):
        raise ValueError("a brace here has no partner. Braces are for placeholders, such as {base}")
    for text in PLACEHOLDER.findall(line):
        try:
            _check_names(parse_placeholder(text), info)
        except ValueError as error:
            raise ValueError(f"in {{{text}}}, {error}") from None
    return line


def _not_keys(value: object) -> object:
    if isinstance(value, dict):
        raise ValueError("expected a sentence. Put it in quotes if it holds a colon or starts with a placeholder")
    return value


BriefingLine = Annotated[Text, BeforeValidator(_not_keys), AfterValidator(_placeholders_known)]


class BriefingSchema(Schema):
    """A briefing as typed, with its placeholders. `win` stands beside the map too; `scoring` holds the detail."""

    before: Several[BriefingLine] = ()
    setup: Several[BriefingLine] = ()
    reserves: Several[BriefingLine] = ()
    rules: Several[BriefingLine] = ()
    win: Several[BriefingLine] = Field((), max_length=3)
    scoring: Several[BriefingLine] = ()
    consequences: Several[BriefingLine] = ()
    rulings: Several[BriefingLine] = ()

    def lines(self) -> Iterator[tuple[str, int, str]]:
        """List every line, with its key and its index under that key."""
        return ((key, index, line) for key, lines in self for index, line in enumerate(lines))


class Finale(Schema):
    """The end of a faction's campaign. Its team takes the role, with no roll-off, and should have this Street Cred."""

    faction: Text
    role: Role
    street_cred: Whole = 0


class OtherDie(Schema):
    """A die that is rolled instead by a team in which any model has one of the keywords."""

    die: Word
    keywords: Several[Word] = Field(min_length=1)


class RollOff(Schema):
    """Each team rolls `die` and adds a skill or its Street Cred. The highest total takes the first role in `order`."""

    die: Word
    add: Word | None = None
    of: Literal["team", "leader"] = "team"
    reroll: bool = False  # Crits and Fumbles
    order: tuple[Role, ...] = ()  # by default, that of the scenario's roles
    may_swap: bool = False
    instead: OtherDie | None = None

    def bonus_words(self, leader: str) -> str:
        """Word what is added to the die: `total Influence`, `Leader's Tech`, `Street Cred`. `leader` is a rank."""
        if self.add == STREET_CRED:
            return "Street Cred"
        whose = possessive(role_title(leader)) if self.of == "leader" else "total"
        return f"{whose} {role_title(self.add or '')}"
