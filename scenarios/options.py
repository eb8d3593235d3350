"""The options of `generate`, stated once: the API, the command line, setup files and the editor all read these."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from numbers import Number
from os import PathLike
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, PlainValidator, model_validator
from pydantic.fields import FieldInfo

from ..constraints.errors import BadInput, BadOption, unknown
from ..constraints.limits import MOST_EB
from ..constraints.model.game import PLAN_NAMES
from ..constraints.words import keyword

MOST_EFFORT = 100
DEFAULT_EFFORT = 1
DENSITIES = ("light", "normal", "dense")
PAPERS = ("a4", "letter", "a3")

FileName = str | PathLike[str]
TeamSource = FileName | Mapping[str, Any]
TeamSources = Sequence[TeamSource] | Mapping[str, TeamSource]


@dataclass(frozen=True)
class Flag:
    """How an option is typed on the command line. One with no `metavar` is a switch."""

    help: str
    metavar: str | None = None
    takes: Literal["one", "several", "pairs", "files by role"] = "one"
    holds_a_file: str = ""  # what to call the user's file that it may name, which no output may replace
    survives_reroll: bool = False  # the editor hands it on. Others name files, or follow from the table


@contextmanager
def option(name: str, item: str = "") -> Iterator[None]:
    """Report a ValueError as a bad value of this option."""
    try:
        yield
    except ValueError as error:
        raise BadOption(name, f"{error}{'' if str(error).endswith(('.', '?')) else '.'}", item) from None


def one_of(name: str, value: object, words: Sequence[str]) -> str:
    """Read an option's value as one of these words, in any letter case."""
    if (word := keyword(str(value))) not in words:
        raise BadOption(name, unknown("value" if name.endswith("s") else name, value, words))
    return word


def whole(name: str, value: object, least: int, most: int) -> int:
    """Read an option's value as a whole number within these bounds."""
    text = str(value).strip()
    if not (text.isascii() and text.isdigit() and len(text) < 25 and least <= int(text) <= most):
        raise BadOption(name, f'expected a whole number from {least} to {most}, not "{value}".')
    return int(text)


def of_type(name: str, value: Any, kind: Any, expected: str) -> Any:
    """Refuse an option's value of another type, which only a Python program can give."""
    if value is not None and not isinstance(value, kind):
        raise BadOption(name, f"expected {expected}, not {value!r}.")
    return Path(value) if isinstance(value, PathLike) else value


def read_by(read: Callable[..., Any], *terms: Any) -> PlainValidator:
    """Make an option's validator of `one_of`, `whole` or `of_type`, and the arguments that follow the value."""
    return PlainValidator(lambda value, info: read(info.field_name, value, *terms))


# What these values mean depends on the game and the scenario, so the request reads them.
AS_GIVEN = PlainValidator(lambda value: Path(value) if isinstance(value, PathLike) else value)
ONE_OR_MORE = PlainValidator(lambda value: [str(value)] if isinstance(value, str | Number | PathLike) else value)
PAIRS = read_by(of_type, Mapping, "a dict of names and values")
PERCENT = PlainValidator(lambda value, info: whole(str(info.field_name), str(value).removesuffix("%"), 5, 95))
BUDGET = read_by(whole, 1, MOST_EB)
_UNIT = read_by(one_of, ("in", "cm"))
SWITCH = PlainValidator(lambda value: bool(value))
ZONES_ONLY = Flag("Show where each side may stand, for players to deploy their own models.", survives_reroll=True)

BoardOption = Annotated[
    str | Sequence[float | str] | None,
    AS_GIVEN,
    Flag("In --units, else the game's; or add in or cm.  [default: the scenario's]", "44x30"),
]
ChoicesOption = Annotated[
    Mapping[str, int | str] | None,
    PAIRS,
    Flag("Pin a player's choice: edge=north, mule=d2.", "NAME=VALUE", "pairs", survives_reroll=True),
]
SecretsOption = Annotated[
    str,
    read_by(one_of, ("roll", "blank")),
    Flag("blank leaves secrets for the players to write in.", "roll|blank", survives_reroll=True),
]
TeamsOption = Annotated[
    TeamSources,
    read_by(of_type, Sequence | Mapping, "a list of team files"),
    Flag("A team or force file, once for each side. ROLE=FILE skips the roll-off.", "FILE", "files by role", "team"),
]


class Options(BaseModel):
    """The options that every game has. A game's own model adds the rest."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True, arbitrary_types_allowed=True)

    models: Annotated[
        str | int | Sequence[int] | None,
        AS_GIVEN,
        Flag("Team sizes, in the order of the roles in `list`.  [default: 6 each]", "8,6"),
    ] = None
    effort: Annotated[
        int, read_by(whole, 0, MOST_EFFORT), Flag("0 stops at the first legal table; more makes it play better.", "N")
    ] = DEFAULT_EFFORT
    measures: Annotated[
        Mapping[str, float | str] | None,
        PAIRS,
        Flag("Change a measure: yellow=7.5, container=6x2.5.", "NAME=VALUE", "pairs"),
    ] = None
    # A file's name as it is given; by the time that a game sees it, a setup of that game.
    source: Annotated[Any, AS_GIVEN, Flag("A table of which to keep some pieces.", "FILE")] = None
    keep: Annotated[
        Sequence[str],
        ONE_OR_MORE,
        Flag("Which: ids, kinds, sides or tags, as in terrain,a1,-c2.  [default: terrain]", "SELECTOR", "several"),
    ] = ()
    players_place: Annotated[
        bool, SWITCH, Flag("Only the scenery. The players set up the rest in turn, by its sheet or by `place`.")
    ] = False

    @model_validator(mode="after")
    def _keep_needs_a_source(self) -> Self:
        if self.keep and self.source is None:
            raise BadInput("--keep needs --from, the table whose pieces are to be kept.")
        return self

    def recorded(self, **settled: Any) -> dict[str, Any]:
        """Return the options as a setup file keeps them, with the `settled` values in place of those given."""
        values = {**dict(self), **settled, "source": None}
        return {name: value for name, value in values.items() if value or name == "effort"}

    def changed(self, values: Mapping[str, Any]) -> Self:
        """Return a copy with these values. None puts an option back to its default."""
        fields = type(self).model_fields
        return self.model_copy(update={key: fields[key].default if v is None else v for key, v in values.items()})


class TableOptions(Options):
    """The options of a game that is played on an open table, with a tape."""

    board: BoardOption = None
    kit: Annotated[
        str | Path | Mapping[str, Any] | None,
        read_by(of_type, str | PathLike | Mapping, "a kit's name or file"),
        Flag("Your terrain: starter, city, harbour, classic, none, or a kit file.", "KIT", holds_a_file="kit"),
    ] = None
    use_all: Annotated[bool, SWITCH, Flag("Place every piece of the kit.", survives_reroll=True)] = False
    density: Annotated[
        str, read_by(one_of, DENSITIES), Flag("How much of the kit to use.", "|".join(DENSITIES), survives_reroll=True)
    ] = "normal"
    sight: Annotated[
        int | None,
        PERCENT,
        Flag("The open share of lines of sight: 15 is a maze, 40 open streets.", "PERCENT", survives_reroll=True),
    ] = None
    plan: Annotated[
        str | None,
        read_by(one_of, PLAN_NAMES),
        Flag(f"The street plan: {', '.join(PLAN_NAMES)}.", "NAME", survives_reroll=True),
    ] = None
    symmetric: Annotated[
        bool, SWITCH, Flag("The same after half a turn, as far as the rules allow.", survives_reroll=True)
    ] = False
    make_room: Annotated[
        bool, SWITCH, Flag("With --from: move the fewest kept pieces that are in the way, and list them.")
    ] = False
    choices: ChoicesOption = None
    zones_only: Annotated[bool, SWITCH, ZONES_ONLY] = False
    secrets: SecretsOption = "roll"
    units: Annotated[str | None, _UNIT, Flag("Of what is written, and of bare lengths.", "in|cm")] = None

    @model_validator(mode="after")
    def _room_needs_a_source(self) -> Self:
        if self.make_room and self.source is None:
            raise BadInput("--make-room needs --from, the table whose pieces may be moved.")
        return self


class TeamOptions(TableOptions):
    """The options of an open table whose sides may come from team files."""

    teams: TeamsOption = ()

    @property
    def budget(self) -> int | None:
        """Each team's budget, if one is asked for. A game calls that option `eb` or `points`."""
        return getattr(self, "eb", None) or getattr(self, "points", None)


class OwnGameOptions(TeamOptions):
    """The options of the generic game, and of a user's own."""

    points: Annotated[int | None, BUDGET, Flag("Each side's budget.", "N", survives_reroll=True)] = None


def flag_of(field: FieldInfo) -> Flag:
    """Return how an option is typed on the command line."""
    return next(note for note in field.metadata if isinstance(note, Flag))
