"""The force file, and the game's tables that price it. Those are CSV, which is read far sooner than YAML.

A bar parts the words of a cell, and an empty cost is one that cannot be read. Among the ranged weapons, a name that
starts with a plus is a second barrel of the weapon above it.
"""

import csv
import math
import re
from collections.abc import Mapping
from dataclasses import replace
from functools import cache, partial
from os import PathLike
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from ....constraints.errors import unknown
from ....constraints.games.classic.forces import Figure, Force, Group, gear_words, plain_number
from ....constraints.games.classic.price_list import Assumption, Deal, Mode, PriceEntry, Profile, Tables
from ....constraints.schema import KeyProblem, Names, Schema, Several, Text, Whole
from ....constraints.words import keyword, listed
from ....geometry.lengths import in_unit, parse_length
from ...catalogue import DATA
from ...formats.document import FORMAT, Document, read_document
from ...formats.yaml import dump, in_blocks, without_blanks, yaml_text

CLASSIC_DATA = DATA / "classic"
CsvRow = dict[str, str]

_GAME = "classic"
_MOST_POINTS = 100_000
_MOST_FIGURES, _MOST_ALIKE, _MOST_CARRIED = 2000, 99, 150
_TIMES = "[x*\N{MULTIPLICATION SIGN}]"
_QUANTITIES = (
    rf"(?P<name>.+?) ?\(?{_TIMES} ?(?P<count>[0-9]+)\)?",
    rf"(?P<count>[0-9]+) ?(?:{_TIMES} ?| )(?P<name>.+)",
)


@cache
def load_tables() -> Tables:
    """Read the game's price list."""
    deals = [Deal(row["with"], _words(row["entry"]), int(row["cost"]), int(row["most"])) for row in _rows("deals")]
    profiles = [_profile(row, deals) for row in _rows("profiles")]
    assumed = {row["trait"]: Assumption(row["about"], _words(row["entries"])) for row in _rows("assumed")}
    lists = {trait: assumption.entries for trait, assumption in assumed.items()}
    entries = (*profiles, *_ranged_weapons(), *map(_gear, _rows("gear")))
    return Tables(tuple(entry.assuming(lists) for entry in entries), tuple(deals), assumed)


def _rows(name: str) -> list[CsvRow]:
    with (CLASSIC_DATA / f"{name}.csv").open(encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


def _words(cell: str) -> tuple[str, ...]:
    return tuple(filter(None, cell.split("|")))


def _whole(cell: str) -> int | None:
    return int(cell) if cell else None


def _read_shared_columns(row: CsvRow) -> dict[str, Any]:
    return {
        "name": row["name"],
        "kind": row.get("kind", "ranged"),
        "cost": plain_number(float(row["cost"])) if row["cost"] else None,
        "sources": tuple(map(int, _words(row["source"]))),
        "also": _words(row["also"]),
        "traits": frozenset(_words(row["traits"])),
        "note": row["note"],
    }


def _profile(row: CsvRow, deals: list[Deal]) -> Profile:
    texts = {key: row[key] for key in ("quality", "attack", "wound", "initiative", "toughness")}
    numbers = {key: _whole(row[key]) for key in ("ap", "shoot", "rerolls", "move", "weapon_slots", "packs")}
    free = tuple(name for deal in deals if deal.holder == row["name"] and not deal.cost for name in deal.entries)
    fields: dict[str, Any] = {**_read_shared_columns(row), **texts, **numbers}
    return Profile(built_in=free, **fields)


def _ranged_weapons() -> list[PriceEntry]:
    weapons: list[PriceEntry] = []
    for row in _rows("ranged"):
        near = [_whole(row[key]) for key in ("point_blank", "least", "short")]
        long = math.inf if row["long"] == "sight" else int(row["long"])
        mode = Mode(row["name"], row["rate"], row["damage"], near[0], near[1], near[2], long)
        if row["name"].startswith("+"):
            weapon = weapons.pop()
            barrel = replace(mode, name=f"{weapon.name}, {mode.name[1:]}")
            weapons.append(replace(weapon, modes=(*weapon.modes, barrel)))
        else:
            weapons.append(PriceEntry(fires=row["fires"], modes=(mode,), **_read_shared_columns(row)))
    return weapons


def _gear(row: CsvRow) -> PriceEntry:
    changes = {stat: int(by) for stat, by in (change.split("=") for change in row["changes"].split())}
    thrown = [Mode(row["name"], "3 AP", "template", None, None, None, int(reach)) for reach in _words(row["thrown"])]
    shared = _read_shared_columns(row)
    return PriceEntry(needs=_words(row["needs"]), changes=changes, dice=row["dice"], modes=tuple(thrown), **shared)


def _no_such(what: str, name: str, profile: bool | None) -> ValueError:
    likely = load_tables().likely(name, profile)
    advice = f'Did you mean "{likely}"?' if likely else "Use a name from the game's tables."
    return ValueError(f'no {what} "{name[:80]}". {advice}')


def _entry_name(name: str, what: str = "entry", profile: bool | None = None) -> str:
    if not (entry := load_tables().get(name)):
        raise _no_such(what, name, profile)
    if profile and not isinstance(entry, Profile):
        raise ValueError(f"{entry.name} is no profile. Put it under gear, and give a profile such as Average")
    return entry.name


def counted_gear(text: str) -> list[PriceEntry]:
    """Parse `Frag Grenade`, `Frag Grenade x3` or `3 Frag Grenades`. A name may start with a number, as 50 cal does."""
    tables = load_tables()
    matches = (re.fullmatch(pattern, text, re.IGNORECASE) for pattern in _QUANTITIES)
    readings = [(text, 1), *((match["name"], int(match["count"])) for match in matches if match)]
    for name, count in readings:
        if entry := tables.get(name):
            if isinstance(entry, Profile) and entry.kind != "vehicle":
                raise ValueError(f"{entry.name} is a profile, not gear. Write profile: {entry.name}")
            if not 1 <= count <= _MOST_ALIKE:
                raise ValueError(f"a figure may have from 1 to {_MOST_ALIKE} of {entry.name}, not {count}")
            return [entry] * count
    raise _no_such("gear", readings[-1][0], False)


def _known_gear(text: str) -> str:
    counted_gear(text)
    return text


def _portable(gear: tuple[str, ...]) -> tuple[str, ...]:
    if sum(len(counted_gear(text)) for text in gear) > _MOST_CARRIED:
        raise ValueError(f"a figure may have at most {_MOST_CARRIED} things")
    return gear


def _split_at_commas(value: object) -> object:
    """Read `gear: Shotgun, Knife`, with no brackets, as two things."""
    return [part for part in value.split(",") if part.strip()] if isinstance(value, str) else value


def _number(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError("expected a number of points here")
    return value


def _trait(name: str) -> str:
    if keyword(name) not in load_tables().assumed:
        raise ValueError(unknown("assumption", name, load_tables().assumed))
    return keyword(name)


def _this_game(name: str) -> str:
    if keyword(name) not in (_GAME, f"{_GAME}-combat-zone"):
        raise ValueError(f'a force is for classic Combat Zone, not for "{name}". Write game: {_GAME}')
    return _GAME


def _each_once(what: str, by_name: object) -> object:
    seen = set()
    for key in by_name if isinstance(by_name, dict) else ():
        if (entry := load_tables().get(str(key))) and entry.name in seen:
            raise KeyProblem(key, f"{entry.name} is under {what} twice. Keep one.")
        seen.add(entry and entry.name)
    return by_name


ProfileName = Annotated[Text, AfterValidator(partial(_entry_name, what="profile", profile=True))]
EntryName = Annotated[Text, AfterValidator(_entry_name)]
Gear = Annotated[
    tuple[Annotated[Text, AfterValidator(_known_gear)], ...],
    Field(max_length=60),
    BeforeValidator(_split_at_commas),
    AfterValidator(_portable),
]
Points = Annotated[float, Field(ge=0, le=_MOST_POINTS), BeforeValidator(_number), AfterValidator(plain_number)]
_IN_CM = BeforeValidator(lambda value: in_unit(parse_length(value, "cm"), "cm", 2))
Centimetres = Annotated[float, Field(ge=0), _IN_CM, AfterValidator(plain_number)]


class _StatsSchema(Schema):
    move: Annotated[Centimetres, Field(ge=0.1)] | None = None
    least: Centimetres | None = None
    short: Centimetres | None = None
    long: Centimetres | None = None


def _stats_that_fit(by_name: dict[str, _StatsSchema]) -> dict[str, _StatsSchema]:
    for name, typed in by_name.items():
        entry, stats = load_tables()[name], typed.model_dump(exclude_none=True)
        own = ("move",) if isinstance(entry, Profile) else ("least", "short", "long") if entry.modes else ()
        if not stats or not stats.keys() <= set(own):
            advice = f"Give its {listed(own, 'or')}." if own else "Only a profile or a ranged weapon has any."
            raise KeyProblem(name.lower(), f"these stats cannot be set for {name}. {advice}")
        for mode in entry.with_stats(stats).modes[:1]:
            if (ranges := [r for r in (mode.least, mode.short, mode.long) if r is not None]) != sorted(ranges):
                text = f"the ranges of {name} would be {listed(ranges)} cm. They must rise from least to short to long."
                raise KeyProblem(name.lower(), text)
    return by_name


_Costs = Annotated[dict[EntryName, Points], BeforeValidator(partial(_each_once, "costs"))]
_Stats = Annotated[dict[EntryName, _StatsSchema], BeforeValidator(partial(_each_once, "stats"))]


class TermsSchema(Schema):
    """What a force file says beside its groups, and a setup file says of each side's force."""

    name: Text | None = None
    budget: Points | None = None
    military: bool = False
    costs: _Costs = Field(default_factory=dict)
    assume: dict[Annotated[Text, AfterValidator(_trait)], Several[EntryName]] = Field(default_factory=dict)
    stats: Annotated[_Stats, AfterValidator(_stats_that_fit)] = Field(default_factory=dict)

    def force(self) -> Force:
        """Make a force of these terms, with no groups yet."""
        stats = {name: typed.model_dump(exclude_none=True) for name, typed in self.stats.items()}
        return Force(load_tables(), (), self.name, self.budget, self.military, self.costs, self.assume, stats)


class _FigureSchema(Schema):
    profile: ProfileName
    name: Text | None = None
    count: Whole = Field(1, ge=1, le=_MOST_FIGURES)
    gear: Gear = ()


class _GroupSchema(Schema):
    name: Text | None = None
    figures: tuple[_FigureSchema, ...]

    @model_validator(mode="after")
    def _not_empty(self) -> "_GroupSchema":
        if not self.figures:
            raise KeyProblem("figures", "this group has no figures. List one, such as {profile: Average}.")
        return self


class ForceSchema(TermsSchema):
    format: Whole = FORMAT
    game: Annotated[Text, AfterValidator(_this_game)] = _GAME
    groups: tuple[_GroupSchema, ...]


def read_figure(profile: str, gear: tuple[str, ...], terms: Force | None = None) -> Figure:
    """Make a figure from names that are known to be in the tables, with the corrections in `terms`."""
    entry, corrected = load_tables()[profile], (terms or Force(load_tables())).corrected
    assert isinstance(entry, Profile)
    return Figure(corrected(entry), tuple(corrected(item) for text in gear for item in counted_gear(text)))


def read_force(source: str | PathLike[str] | Mapping[str, Any]) -> Force:
    """Read a force from a file, or from its data as a setup file's options record it."""
    document = Document("force", dict(source)) if isinstance(source, Mapping) else read_document(Path(source))
    data = document.require_keys("a force", "groups:")
    if "scenario" in data:
        raise document.refusal((("scenario",), "this is a table, not a force. `battlespace check` takes it."))
    if "models" in data:
        raise document.refusal((("models",), "this is a team for another game. A classic force lists its groups."))
    typed = document.validated(ForceSchema, Names())
    if not 1 <= sum(figure.count for group in typed.groups for figure in group.figures) <= _MOST_FIGURES:
        raise document.refusal((("groups",), f"a force must have from 1 to {_MOST_FIGURES} figures."))
    terms = typed.force()
    groups: dict[str, Group] = {}
    for index, group in enumerate(typed.groups):
        name, here = group.name or f"Group {index + 1}", ("groups", index)
        if name.casefold() in groups:
            raise document.refusal(((*here, "name"), f'two groups are called "{name}". Give each its own name.'))
        figures = []
        for number, figure in enumerate(group.figures):
            made, line = read_figure(figure.profile, figure.gear, terms), document.line((*here, "figures", number))
            figures.append(replace(made, count=figure.count, name=figure.name, id=f"{name} #{number + 1}", line=line))
        groups[name.casefold()] = Group(name, tuple(figures))
    return replace(terms, groups=tuple(groups.values()))


def terms_data(force: Force) -> dict[str, Any]:
    """Return all of a force but its figures, as the data of a file."""
    assume = {trait: list(names) for trait, names in force.assume.items()}
    terms = {"name": force.name, "budget": force.budget, "military": force.military or None}
    costs = {name.lower(): cost for name, cost in force.costs.items()}  # keys are read back in lower case
    stats = {name.lower(): dict(own) for name, own in force.stats.items()}
    return without_blanks({**terms, "costs": costs, "assume": assume, "stats": stats})


def force_data(force: Force) -> dict[str, Any]:
    """Return a force as the data of its file."""

    def figure_data(figure: Figure) -> dict[str, Any]:
        count, gear = figure.count if figure.count > 1 else None, gear_words(figure.gear)
        return without_blanks({"profile": figure.profile.name, "name": figure.name, "count": count, "gear": gear})

    groups = [{"name": group.name, "figures": list(map(figure_data, group.figures))} for group in force.groups]
    return {"format": FORMAT, "game": _GAME, **terms_data(force), "groups": groups}


def force_text(force: Force, comment: str) -> str:
    """Write a force as YAML, one figure a line."""
    data = force_data(force)
    groups = [in_blocks(group) for group in data.pop("groups")]
    return yaml_text(data, comment) + dump({"groups": groups})
