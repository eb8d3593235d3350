"""What a scenario file says of how its game starts and ends, and what each placeholder in those lines stands for."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile
from typing import Annotated, Literal

from pydantic import AfterValidator, BeforeValidator, Field, ValidationInfo

from ..errors import BadInput, closest, unknown
from ..schema import NameOf, Role, Schema, Several, Text, Whole, Word
from ..words import keyword, listed, possessive, role_title
from .pieces import GONK
from .places import BUILT_IN_PLACES, DERIVED_PLACES, Place
from .selectors import Selector, share_of, share_words
from .table import Table
from .teams import models_of, total_eb

STREET_CRED = "street-cred"
PLACEHOLDER = re.compile(r"\{([^{}]*)\}")

# Each is the least whole number that is more than this fraction.
_OVER = {"over-half": (1, 2, "more than half"), "over-two-thirds": (2, 3, "more than two thirds")}
_SHARES = ("half-down", "half-up", "under-half", "third-down", "third-up", *_OVER)
_COUNTED = ("models", "characters", "gonks", "eb", "points")

_HERE = re.compile(r" \(here [^()]*\)")
_DERIVED_WORDS = {
    "opposite": "",
    "edges_of": "the table edges of {}",
    "long_edge_of": "{} half of a long edge",
    "short_edge_of": "{} half of a short edge",
    "whole": "all of {}",
    "half_at": "the half of the table along {}",
    "midline": "the midline that runs alongside {}",
}
_NOUNS = {"models": "model", "characters": "character", "gonks": "Gonk"}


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

    @property
    def place(self) -> Place:
        place = Place.model_construct(None, name=self.name)
        for step in reversed(self.steps):
            place = Place.model_construct(None, **{step: place})
        return place


def names_in(lines: Iterable[str]) -> list[Name]:
    """List the placeholders of these lines that name something."""
    found = (_parse_placeholder(text) for line in lines for text in PLACEHOLDER.findall(line))
    return [name for name in found if isinstance(name, Name)]


def _one_of(what: str, word: str, known: tuple[str, ...]) -> str:
    if found := next((option for option in known if keyword(option) == keyword(word)), None):
        return found
    raise ValueError(unknown(what, word, known))


@lru_cache(1024)
def _parse_placeholder(text: str) -> Portion | PieceCount | Name:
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
    return bool(closest(word.replace("-", "_"), DERIVED_PLACES, 0.85))


def _check_names(found: Portion | PieceCount | Name, info: ValidationInfo) -> None:
    if isinstance(found, Portion):
        NameOf("role")(found.role, info)
    elif isinstance(found, PieceCount):
        NameOf("kind or trait")(found.kind, info)
    elif found.steps:
        NameOf("place")(found.name, info)
    elif info.context and info.context.known:
        names = [name for sort in ("place", "group", "measure") for name in info.context.known.get(sort, ())]
        if found.name not in names:
            raise ValueError(unknown("measure, place, choice or group", found.name, names))


def _placeholders_known(line: str, info: ValidationInfo) -> str:
    if re.search("[{}]", PLACEHOLDER.sub("", line)):
        raise ValueError("a brace here has no partner. Braces are for placeholders, such as {base}")
    for text in PLACEHOLDER.findall(line):
        try:
            _check_names(_parse_placeholder(text), info)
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


class ResultSlip(Schema):
    """What an event's result slip asks for: figures of each player, how the game was won, and whether it is a draw."""

    tally: Several[Text] = Field(("Score",), max_length=8)
    won_by: Several[Text] = Field((), max_length=8)
    draw: bool = True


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


def fill_placeholders(line: str, table: Table, choices: Mapping[str, int | str]) -> str:
    """Replace a line's placeholders with their words. `choices` are the open ones that are no place."""

    def words(text: str) -> str:
        found = _parse_placeholder(text)
        if isinstance(found, Portion):
            return _portion(found, table)
        if isinstance(found, PieceCount):
            to_come = sum(int(step.count or 1) for step in table.scenario.setup if found.kind in step.kind)
            return str(len(table.select(Selector.model_construct(kind=(found.kind,)))) or to_come)
        return _look_up_name(found, table, choices)

    def unless_open(aside: re.Match[str]) -> str:
        names = [found.name for found in names_in([aside[0]])]
        others = {name for name, choice in table.scenario.choices.items() if not choice.is_place}
        unmade = open_places(table) | others.difference(choices) | {key for key, ids in table.groups.items() if not ids}
        return aside[0] if unmade.isdisjoint(names) else ""

    return PLACEHOLDER.sub(lambda match: words(match[1]), _HERE.sub(unless_open, line))


def open_places(table: Table) -> set[str]:
    """Name the choices of a place that are yet to be made, and the places that follow from them."""
    names = {name for name, choice in table.scenario.choices.items() if choice.is_place} - table.choices.keys()
    for _ in table.scenario.places if names else ():
        names |= {name for name, place in table.scenario.places.items() if place.mentions(names)}
    return names


def _open_words(place: Place, table: Table) -> str:
    """Word a place by the choice that it waits for: `the edge opposite the attacker's edge`."""
    scenario = table.scenario
    if place.name in scenario.choices:
        choice = scenario.choices[place.name]
        return "the chosen quarter" if choice.among == "quarters" else choice.title(place.name, scenario.roles)
    if place.name in scenario.places:
        return _open_words(scenario.places[place.name], table)
    if place.any_of:
        return listed((_open_words(part, table) for part in place.any_of), "or")
    key = next((key for key in _DERIVED_WORDS if getattr(place, key)), None)
    if key is None:
        return place.words(table)
    inner = _open_words(getattr(place, key), table)
    if key == "opposite":
        return _opposite_words(inner)
    if key == "whole" and " half of a " in inner:
        return inner.replace(" half of a ", " ")
    return _DERIVED_WORDS[key].format(inner.removesuffix(" quarter") if key.endswith("_edge_of") else inner)


def _opposite_words(place: str) -> str:
    if place == "the chosen quarter":
        return "the diagonally opposite quarter"
    if " or " in place:
        return "the diagonally opposite edges" if "half" in place else "the opposite edges"
    return "the opposite edge" if "edge" in place.lower() else f"what lies opposite {place}"


def _portion(portion: Portion, table: Table) -> str:
    """Word a portion as `3 of 8 models (a third, rounded up)`, or as the rule alone if the table lacks figures."""
    models = [] if portion.role in table.stand_ins else models_of(table, portion.role)
    if portion.counted in ("eb", "points"):
        total = total_eb(models) or 0
        noun = table.game.team.cost
    else:
        total = sum(portion.counted == "models" or (GONK in m.tags) == (portion.counted == "gonks") for m in models)
        noun = _NOUNS[portion.counted] + ("s" if total != 1 else "")
    if portion.share in _OVER:
        parts, whole, rule = _OVER[portion.share]
        number = total * parts // whole + 1
    else:
        number, rule = share_of(portion.share, total), share_words(portion.share)
    if not total:
        return f"{rule} of their {noun}"
    return f"{number} of {total} {noun} ({rule.replace(' (', ', ').rstrip(')')})"


def _look_up_name(found: Name, table: Table, choices: Mapping[str, int | str]) -> str:
    scenario, name = table.scenario, found.name
    choice = scenario.choices.get(name)
    if choice and choice.secret:
        raise BadInput(f'"{name}" is a secret, and both sides read the briefing')
    if choice and not choice.is_place and not found.steps:
        return str(choices.get(name, "not yet chosen"))
    if choice or name in scenario.places or name in BUILT_IN_PLACES:
        return _open_words(found.place, table) if name in open_places(table) else found.place.words(table)
    if name in scenario.groups:
        members = [piece for piece in table.pieces.values() if piece.id in table.groups[name]]
        names = (f"{one.name} {one.id}" if one.name and one.kind != "model" else one.title for one in members)
        return listed(names) or ("not on this table" if table.placed() else scenario.groups[name].called)
    if name in table.measures:
        return table.distance_words(name)
    raise BadInput(f'"{name}" is not defined for every board and stage')


def briefing_problems(table: Table) -> Iterator[tuple[tuple[object, ...], str]]:
    """Find the faults of a briefing or roll-off that show only against a table, each with its place in the file."""
    scenario, game = table.scenario, table.game
    lines = {("briefing", key, index): line for key, index, line in scenario.briefing.lines()}
    for kind, rules in scenario.terrain_rules.items():
        lines |= {("terrain_rules", kind, index): line for index, line in enumerate(rules)}
    for location, line in lines.items():
        try:
            fill_placeholders(line, table, {})
        except BadInput as error:
            yield location, f"{error}."
        except RecursionError:
            yield location, "a place that is used here is defined by itself. Mend it under places."
    if not (roll := scenario.roll_off):
        return
    for where, die in (((), roll.die), (("instead",), roll.instead and roll.instead.die)):
        if die and die not in game.dice:
            yield ("roll_off", *where, "die"), unknown("die", die, game.dice)
    skills = (*game.skills, *[STREET_CRED] * game.team.street_cred)
    if roll.add and not skills:
        yield ("roll_off", "add"), f"{game.name} has no skills. List them in a game file: skills: [{roll.add}]."
    elif roll.add and roll.add not in skills:
        yield ("roll_off", "add"), unknown("skill", roll.add, skills)
    if roll.order and sorted(roll.order) != sorted(scenario.roles):
        yield ("roll_off", "order"), f"order must name each role once: {listed(scenario.roles)}."
