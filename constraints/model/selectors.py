"""Which pieces a rule speaks of, and how many."""

from __future__ import annotations

from typing import TYPE_CHECKING, Annotated

from pydantic import BeforeValidator, Field, WithJsonSchema

from ..errors import unknown
from ..limits import MOST_EB
from ..schema import GroupName, NameOf, Role, Schema, Several, Text, Word
from ..words import listed, plural, role_title, the_role, with_article
from .pieces import GONK, LEADER, Piece, PieceLook

if TYPE_CHECKING:
    from .places import Place
    from .table import Table

_NOUNS = {
    "terrain": "piece{s} of terrain",
    "solid": "solid piece{s}",
    "crossable": "piece{s} that can be crossed",
    "water": "area{s} of water",
    "floats": "vessel{s}",
    LEADER: "Leader{s}",
    GONK: "Gonk{s}",
}


class Selector(Schema):
    """The pieces that meet every key given; with no key, all pieces."""

    kind: Several[Annotated[str, BeforeValidator(NameOf("kind or trait"))]] = ()
    id: Several[Text] = ()
    side: Several[Role] = ()
    tags: Several[Word] = ()
    look: Several[PieceLook] = ()
    group: GroupName | None = None
    deployed: bool | None = None
    on_or_in: Selector | None = None
    bearing: Selector | None = None
    place: Place | None = Field(None, alias="in")
    unless: Selector | None = Field(None, alias="not")

    @classmethod
    def only(cls, *ids: str) -> Selector:
        return cls.model_construct(id=ids)

    @property
    def anywhere(self) -> Selector:
        """The same selector, but for what it says of where the pieces stand."""
        unless = None if self.unless and self.unless.place else self.unless
        return self.model_copy(update={"place": None, "unless": unless}) if self.place or self.unless else self

    def matches(self, piece: Piece, table: Table) -> bool:
        return not (
            (self.id and piece.id not in self.id)
            or (self.side and piece.side not in self.side)
            or (self.kind and piece.kind not in self.kind and piece.traits.isdisjoint(self.kind))
            or (self.tags and not all(tag in piece.tags for tag in self.tags))
            or (self.look and table.game.look_of(piece) not in self.look)
            or (self.group and piece.id not in table.groups.get(self.group, ()))
            or (self.deployed is not None and piece.deployed != self.deployed)
            or (self.on_or_in and not any(self.on_or_in.matches(below, table) for below in table.beneath(piece)))
            or (self.bearing and not any(piece.id in above.on_top_of for above in table.select(self.bearing)))
            or (self.place and not (piece.at and self.place.holds(piece.pose.middles, table, piece)[0]))
            or (self.unless and self.unless.matches(piece, table))
        )

    def noun(self, table: Table, many: bool = False) -> str:
        """Word the pieces as a noun: `attacker model`, `defender Leader`, `objectives`."""
        if self.id:
            return listed(self.id)
        nouns = [_noun(kind, table, many) for kind in self.kind] or ["model{s}" if self.side else "piece{s}"]
        unless = self.unless
        if self.group:
            nouns = [table.scenario.groups[self.group].called + "{s}"]
        elif self.tags in ((LEADER,), (GONK,)):
            nouns = [_NOUNS[self.tags[0]]]
        elif len(self.tags) == 1 and self.tags[0] in table.game.team.ranks:
            nouns = [plural(role_title(self.tags[0])) if many else role_title(self.tags[0])]
        elif self.tags:
            nouns = [f"{noun} tagged {listed(self.tags)}" for noun in nouns]
        elif unless and unless.tags == (GONK,) and unless.model_fields_set == {"tags"}:
            nouns, unless = ["character{s}"], None
        words = [listed(map(_side_word, self.side), "or"), listed(nouns, "or").replace("{s}", "s" if many else "")]
        if self.look:
            words.append(f"with the look {listed(self.look, 'or')}")
        if self.deployed is not None:
            words.append("on the table" if self.deployed else "off the table")
        if self.on_or_in:
            words.append(f"on or in {self.on_or_in.some(table)}")
        if self.bearing:
            words.append(f"with {with_article(self.bearing.noun(table))} on top")
        if self.place:
            words.append(f"in {self.place.words(table)}")
        if unless and unless.model_fields_set == {"place"} and unless.place:
            words.append(f"outside {unless.place.words(table, 'each')}")
        elif unless and unless.model_fields_set == {"on_or_in"} and unless.on_or_in:
            words.append(f"not on {unless.on_or_in.some(table)}")
        elif unless and unless.model_fields_set == {"tags"} and table.game.team.ranks.keys().isdisjoint(unless.tags):
            words.append(f"not tagged {listed(unless.tags)}")
        elif unless:
            others = unless.noun(table, many=not unless.is_single(table))
            words.append(f"other than {'the ' if unless.group else ''}{others}")
        return " ".join(word for word in words if word)

    def is_single(self, table: Table) -> bool:
        return len(self.id) == 1 or bool(self.group and table.scenario.groups[self.group].nearest_centre == 1)

    def each(self, table: Table) -> str:
        """Word the pieces as the subject of a sentence: `each attacker model`, `the vault`."""
        return self._definite(table) or f"each {self.noun(table)}"

    def some(self, table: Table) -> str:
        """Word any one of the pieces: `a container`, `the vault`."""
        return self._definite(table) or with_article(self.noun(table))

    def _definite(self, table: Table) -> str | None:
        if self.id:
            return self.noun(table)
        if self.kind == ("water",) and self.model_fields_set == {"kind"}:
            return "the water"
        return f"the {self.noun(table)}" if self.is_single(table) else None


def _side_word(role: str) -> str:
    """Word a role before a noun: `attacker`, `raider` for the raiders, and `Player A`."""
    return role.removesuffix("s") if the_role(role).startswith("the ") else role_title(role)


def _noun(word: str, table: Table, many: bool) -> str:
    """Word a kind or a trait."""
    if word in _NOUNS or word not in table.game.kinds:
        return _NOUNS.get(word, "token{s}" if word == "token" else f"{word} piece{{s}}")
    return plural(word.replace("-", " ")) if many else word.replace("-", " ")


FRACTIONS = {"half-down": (2, 0), "half-up": (2, 1), "third-down": (3, 0), "third-up": (3, 2), "rest": (1, 0)}
FRACTIONS["under-half"] = (2, -1)


def _share(value: object, most: int = 500) -> int | str:
    if isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= most:
        return value
    if isinstance(value, str) and value in FRACTIONS:
        return value
    raise ValueError(unknown("share", value, [f"a whole number up to {most}", *FRACTIONS]))


_NUMBER_OR_FRACTION = WithJsonSchema({"anyOf": [{"type": "integer", "minimum": 0}, {"enum": list(FRACTIONS)}]})
Share = Annotated[int | str, BeforeValidator(lambda value: _share(value)), _NUMBER_OR_FRACTION]
Price = Annotated[int | str, BeforeValidator(lambda value: _share(value, MOST_EB)), _NUMBER_OR_FRACTION]


def share_of(share: int | str, total: int) -> int:
    """Count how many of `total` a share is. `rest` is all of them: the caller takes off what others have had."""
    if isinstance(share, int):
        return share
    parts, rounding = FRACTIONS[share]
    return max((total + rounding) // parts, 0)


def share_words(share: int | str) -> str:
    """Word a share: `half (rounded down)`."""
    if share == "under-half":
        return "fewer than half"
    part, _, rounding = str(share).partition("-")
    return f"{'a third' if part == 'third' else part} (rounded {rounding})" if rounding else part
