"""A force: its groups, their figures, and each figure's cost, stats and ranges. Lengths here are in centimetres."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import TypeVar

from .price_list import Deal, Mode, PriceEntry, Profile, Tables

AnyEntry = TypeVar("AnyEntry", bound=PriceEntry)


@dataclass(frozen=True)
class Figure:
    """Some figures that are alike, `count` in all. `gear` repeats an entry for each one that is carried."""

    profile: Profile
    gear: tuple[PriceEntry, ...] = ()
    count: int = 1
    name: str | None = None
    id: str = ""
    line: int | None = field(default=None, compare=False)  # where it was typed

    @property
    def entries(self) -> tuple[PriceEntry, ...]:
        return self.profile, *self.gear

    def having(self, name_or_trait: str) -> list[PriceEntry]:
        return [entry for entry in dict.fromkeys(self.entries) if entry.is_a(name_or_trait)]

    @property
    def leads(self) -> bool:
        return bool(self.having("leader") or self.having("sub-leader"))

    @property
    def title(self) -> str:
        """How a message names it: `Alpha #2 (Average)`."""
        return f"{self.id} ({self.name or self.profile.name})"


@dataclass(frozen=True)
class Group:
    name: str
    figures: tuple[Figure, ...]

    @property
    def size(self) -> int:
        return sum(figure.count for figure in self.figures)


@dataclass(frozen=True)
class Item:
    """A line of one figure's bill. `each` is None for what is unpriced, and `why` explains a cost off the tables."""

    entry: PriceEntry
    count: int
    each: float | None
    why: str = ""

    @property
    def cost(self) -> float:
        return self.count * (self.each or 0)


@dataclass(frozen=True)
class Force:
    """A force. Its owner corrects the tables with `costs` and `stats`, by name, and with `assume`, by trait."""

    tables: Tables = field(repr=False, compare=False)
    groups: tuple[Group, ...] = ()
    name: str | None = None
    budget: float | None = None
    military: bool = False
    costs: Mapping[str, float] = field(default_factory=dict)
    assume: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    stats: Mapping[str, Mapping[str, float]] = field(default_factory=dict)

    @property
    def figures(self) -> list[Figure]:
        return [figure for group in self.groups for figure in group.figures]

    @property
    def size(self) -> int:
        return sum(group.size for group in self.groups)

    @property
    def cost(self) -> float:
        """The cost of all that has a price."""
        return self.cost_of(*self.figures)

    def cost_of(self, *figures: Figure) -> float:
        return plain_number(sum(figure.count * item.cost for figure in figures for item in self.items(figure)))

    def cost_each(self, figure: Figure) -> float:
        return plain_number(sum(item.cost for item in self.items(figure)))

    def corrected(self, entry: AnyEntry) -> AnyEntry:
        """Apply the owner's corrections to an entry, so that a figure's stats and ranges need no force."""
        entry = entry.assuming(self.assume) if self.assume else entry
        return entry.with_stats(self.stats[entry.name]) if entry.name in self.stats else entry

    def counted_as(self, trait: str) -> tuple[str, ...]:
        """List the names of the entries that are taken to have an assumed trait."""
        return self.assume.get(trait, self.tables.assumed[trait].entries)

    def assumed(self, trait: str, figure: Figure) -> list[PriceEntry]:
        return [entry for entry in dict.fromkeys(figure.entries) if entry.name in self.counted_as(trait)]

    def deals(self, figure: Figure) -> list[Deal]:
        return [deal for deal in self.tables.deals if figure.having(deal.holder)]

    def items(self, figure: Figure) -> Iterator[Item]:
        """List the bill for one of these figures."""
        left = {deal: deal.most * sum(e.name == deal.holder for e in figure.entries) for deal in self.deals(figure)}
        for entry, count in Counter(figure.entries).items():
            for deal in left:
                # The owner's cost replaces a price, but what is thrown in stays free.
                applies = deal.covers(entry) and not (deal.cost and entry.name in self.costs)
                if applies and (taken := min(count, left[deal])):
                    left[deal], count = left[deal] - taken, count - taken
                    yield Item(entry, taken, deal.cost, f"{'for a' if deal.cost else 'with the'} {deal.holder}")
            if count:
                why = "your cost" if entry.name in self.costs else ""
                yield Item(entry, count, self.costs.get(entry.name, entry.cost), why)


def plain_number(points: float) -> float:
    """Drop the decimal point from a whole number of points."""
    return int(rounded) if (rounded := round(float(points), 4)).is_integer() else rounded


def gear_words(gear: tuple[PriceEntry, ...]) -> list[str]:
    """Word gear as it is typed: `Frag Grenade x3`."""
    return [f"{entry.name}{f' x{count}' if count > 1 else ''}" for entry, count in Counter(gear).items()]


def _changes(figure: Figure, stat: str) -> list[int]:
    """List what a figure's gear adds to a stat. A second one of the same thing adds nothing."""
    return [entry.changes[stat] for entry in dict.fromkeys(figure.gear) if stat in entry.changes]


def _best(figure: Figure, stat: str, times: int = 1) -> int:
    """Add up the best bonus and each that is `stacking`. One that is `doubled` counts so many `times`."""
    giving = [entry for entry in dict.fromkeys(figure.gear) if stat in entry.changes]
    bonuses = {entry: entry.changes[stat] * (times if entry.is_a("doubled") else 1) for entry in giving}
    stacked = [bonuses.pop(entry) for entry in giving if entry.is_a("stacking")]
    return max(bonuses.values(), default=0) + sum(stacked)


def stats_of(figure: Figure) -> Profile:
    """Return a figure's profile with its gear counted in."""
    profile = figure.profile

    def raised(stat: str, value: int | None) -> int | None:
        return None if value is None else value + sum(_changes(figure, stat))

    attack, wound, toughness = profile.attack, profile.wound, profile.toughness
    for entry in figure.gear:
        # A rank's own stats replace those of an ordinary human, and never those of its betters.
        if toughness.isdigit() and int(toughness) < entry.changes.get("least_toughness", 0):
            attack, wound, toughness = entry.dice, entry.dice, str(entry.changes["least_toughness"])
    if tougher := sum(_changes(figure, "toughness")):
        toughness = str(int(toughness) + tougher) if toughness.isdigit() else f"{toughness} +{tougher}"
    slowed = [] if profile.is_a("unslowed") else _changes(figure, "slowed_to")
    bonus = _best(figure, "initiative")
    return replace(
        profile,
        ap=raised("ap", profile.ap),
        move=min([profile.move, *slowed]) + sum(_changes(figure, "move")),
        shoot=raised("shoot", profile.shoot),
        rerolls=raised("rerolls", profile.rerolls),
        attack=attack,
        wound=wound,
        initiative=f"{profile.initiative}{f' +{bonus}' if bonus else ''}",
        toughness=toughness,
        armour=_best(figure, "armour"),
    )


def modes_of(figure: Figure) -> list[Mode]:
    """Return each way in which it can shoot or throw, with the ranges that its sights and eyes give."""
    if figure.profile.kind == "creature" and figure.profile.shoot is None:
        return []
    return [_apply_sights(mode, entry, figure) for entry in dict.fromkeys(figure.gear) for mode in entry.modes]


def _apply_sights(mode: Mode, weapon: PriceEntry, figure: Figure) -> Mode:
    """Apply eyes and sights to a weapon. Eyes double its own short range, if it has one, and sights add to that."""
    if not mode.short:
        return mode
    times = max(_changes(figure, "short_times"), default=1)
    short, long = mode.short * times, mode.long
    if not weapon.is_a("unsighted"):
        short, long = short + _best(figure, "short", times), long + _best(figure, "long")
    return replace(mode, short=short, long=max(long, short))
