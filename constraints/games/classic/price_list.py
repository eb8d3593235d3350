"""The entries of the game's tables, and finding one by any of its names. Lengths here are in centimetres."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Self

from ...errors import closest

BASE_RULES = 0
QUALITIES = ("Green", "Average", "Veteran", "Elite")


@dataclass(frozen=True)
class Mode:
    """One way of shooting. It cannot shoot nearer than `least`; `long` is infinite where sight is the only limit."""

    name: str
    rate: str
    damage: str
    point_blank: float | None
    least: float | None
    short: float | None
    long: float


@dataclass(frozen=True)
class PriceEntry:
    """A row of the game's tables. `cost` is None where none can be read, and `sources` are the tables' marks."""

    name: str
    kind: str
    cost: float | None
    sources: tuple[int, ...]
    also: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()
    note: str = ""
    needs: tuple[str, ...] = ()  # ammunition is of use with any one of these
    fires: str = ""  # the name or trait of the ammunition that a weapon is useless without
    modes: tuple[Mode, ...] = ()
    dice: str = ""  # a rank's own, for attack and wound
    changes: Mapping[str, int] = field(default_factory=dict, compare=False)  # to the bearer's stats

    @property
    def is_weapon(self) -> bool:
        return self.kind in ("ranged", "close")

    def is_a(self, name_or_trait: str) -> bool:
        return name_or_trait == self.name or name_or_trait in self.traits

    def assuming(self, lists: Mapping[str, tuple[str, ...]]) -> Self:
        """Return a copy that has each of these traits only if that trait's list names it."""
        named = {trait for trait, names in lists.items() if self.name in names}
        return replace(self, traits=self.traits.difference(lists) | named)

    def with_stats(self, stats: Mapping[str, float]) -> Self:
        """Return a copy with these ranges for the weapon's first barrel."""
        return replace(self, modes=(replace(self.modes[0], **stats), *self.modes[1:]))


@dataclass(frozen=True)
class Profile(PriceEntry):
    """A stat that the tables leave out is None or empty."""

    quality: str = ""
    ap: int | None = None
    shoot: int | None = None
    rerolls: int | None = None
    attack: str = ""
    wound: str = ""
    initiative: str = ""
    toughness: str = ""
    move: float = 0  # for one action point
    armour: int = 0  # which only gear gives
    weapon_slots: int | None = None
    packs: int | None = None
    built_in: tuple[str, ...] = ()  # gear that it has without listing it

    @property
    def grade(self) -> int:
        """The quality as a number, from 0 for Green, or -1 if it has none."""
        return next((n for n, quality in enumerate(QUALITIES) if self.quality.endswith(quality)), -1)

    def with_stats(self, stats: Mapping[str, float]) -> Self:
        return replace(self, **stats)


@dataclass(frozen=True)
class Deal:
    """A figure that is or has `holder` gets up to `most` of the `entries` (names or traits) at this cost."""

    holder: str
    entries: tuple[str, ...]
    cost: float
    most: int

    def covers(self, entry: PriceEntry) -> bool:
        return any(entry.is_a(word) for word in self.entries)


@dataclass(frozen=True)
class Assumption:
    """Which entries have a trait that a restriction or a stat depends on and the tables never assign."""

    about: str
    entries: tuple[str, ...]


@dataclass(frozen=True, eq=False)
class Tables:
    entries: tuple[PriceEntry, ...]
    deals: tuple[Deal, ...]
    assumed: Mapping[str, Assumption]

    @cached_property
    def _by_spelling(self) -> dict[str, PriceEntry]:
        return {spelling(name): entry for entry in self.entries for name in (entry.name, *entry.also)}

    def get(self, name: str) -> PriceEntry | None:
        return self._by_spelling.get(spelling(name))

    def __getitem__(self, name: str) -> PriceEntry:
        return self._by_spelling[spelling(name)]

    def likely(self, name: str, profile: bool | None = None) -> str | None:
        """Find the name that this may be a slip or short for: of a profile, of gear, or with None of either."""
        names = {
            word: entry.name
            for entry in self.entries
            if profile in (None, isinstance(entry, Profile))
            for word in (entry.name, *entry.also)
        }
        longer = [word for word in names if len(name) > 2 and name.lower() in word.lower().split()]
        return names.get(longer[0] if longer else closest(name, names) or "")


def spelling(name: str) -> str:
    """Strip a name of its case, spacing, punctuation, source mark and plural, for comparing."""
    letters = re.sub(r"\[\d\]|[\W_]", "", name.lower()).replace("armor", "armour").replace("knives", "knife")
    return re.sub("(?<=o)es$|s$", "", letters)
