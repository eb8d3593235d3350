"""Rules about the list of pieces: how many there are, what they are worth, and who starts off the table."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from pydantic import model_validator

from ..errors import Message, Setting
from ..model.pieces import Piece
from ..model.selectors import Selector, Share, share_of, share_words
from ..model.table import Table
from ..schema import Schema, Several, Text, Value
from ..words import capitalised, listed, the_role, with_article
from .base import Finding, Rule, Tally
from .rule_set import has_room


class Number(Schema):
    """A share such as `half-up` is taken of the pieces that `of` selects."""

    exactly: Share | None = None
    at_least: Share | None = None
    at_most: Share | None = None
    of: Selector | None = None
    per: Literal["side"] | None = None

    @property
    def limits(self) -> dict[str, int | str]:
        limits = {"exactly": self.exactly, "at least": self.at_least, "at most": self.at_most}
        return {word: share for word, share in limits.items() if share is not None}

    @model_validator(mode="after")
    def _says_how_many(self) -> "Number":
        if not self.limits:
            raise ValueError("a count needs exactly, at_least or at_most")
        if not self.of and any(isinstance(share, str) for share in self.limits.values()):
            raise ValueError('a share needs "of", to say what it is a share of')
        return self


class Count(Rule):
    """There are so many of the pieces, on the table or off it."""

    key = "count"
    by_position = False
    count: Number

    def sentence(self, table: Table) -> str:
        number = self.count
        limits = listed(_limit_words(word, share) for word, share in number.limits.items())
        if number.of:
            whole = "each team's" if number.per else "the"
            noun, of = self.pieces.noun(table, many=True), number.of.noun(table, many=True)
            verb = self.must if number.exactly or number.at_least else "may"
            return capitalised(f"{limits} of {whole} {of} {verb} be {noun.removeprefix(f'{of} ')}.")
        noun = self.pieces.noun(table, many=set(number.limits.values()) != {1})
        return f"{f'Each team {self.must} have' if number.per else f'There {self.must} be'} {limits} {noun}."

    def violations(self, table: Table) -> Iterator[Finding]:
        for side in table.scenario.roles if self.count.per else [None]:
            pieces = [piece for piece in table.select(self.pieces) if side in (None, piece.side)]
            total = sum(side in (None, piece.side) for piece in table.select(self.count.of)) if self.count.of else 0
            # A model that deploys by its own card may be left out of a count of where models start.
            about_where = self.pieces.deployed is not None or self.pieces.on_or_in is not None
            bound = [piece for piece in pieces if not (piece.exempt and about_where)]
            for word, share in self.count.limits.items():
                required = share_of(share, total)
                if word != "at most" and len(pieces) < required:
                    yield self._wrong(pieces, side, word, total, table)
                elif word != "at least" and len(bound) > required:
                    yield self._wrong(bound, side, word, total, table)

    def tallies(self, table: Table) -> list[Tally]:
        number = self.count
        sides = [(side,) for side in table.scenario.roles] if number.per else [()]
        limits = [(number.exactly, number.exactly), (number.at_least, number.at_most)]
        return [Tally(Selector.model_construct(side=side), *pair, number.of) for side in sides for pair in limits]

    def _wrong(self, pieces: list[Piece], side: str | None, word: str, total: int, table: Table) -> Finding:
        share = self.count.limits[word]
        found, required = len(pieces), share_of(share, total)
        many = (found or (required if word == "exactly" else 0)) != 1
        noun = f"{found or 'no'} {self.pieces.noun(table, many)}"
        subject = f"The {the_role(side).removeprefix('the ')} team has" if side else f"There {'are' if many else 'is'}"
        wanted = _limit_words(word, required) if required else "none"
        if self.count.of and isinstance(share, str):
            whole = f"{'its' if side else 'the'} {total} {self.count.of.noun(table, many=total != 1)}"
            wanted += f": {share_words(share)} of {whole}"
        text = f"{subject} {noun} and {self.must + ' have' if side else f'there {self.must} be'} {wanted}."
        advice = f"Add {required - found}." if found < required else f"Take {found - required} away."
        ids = tuple(piece.id for piece in pieces)
        # A share grows with the whole that it is taken of.
        unfinished = found < required or isinstance(share, str)
        return Finding(self, ids, text, found, required, is_length=False, advice=advice, unfinished=unfinished)


def may_add(piece: Piece, number: int, table: Table) -> bool:
    """Whether the counts leave room for so many more like this piece."""
    more = [replace(piece, id=f"{piece.id}\n{n}") for n in range(number)]
    counts = [rule for rule in table.scenario.rules if isinstance(rule, Count) and rule.severity == "error"]
    fuller = table.with_pieces(more)
    return not any(
        more[0].id in finding.pieces and not finding.unfinished
        for rule in counts
        if more and rule.pieces.matches(more[0], fuller)
        for finding in rule.violations(fuller)
    )


def _limit_words(word: str, share: int | str) -> str:
    """Word a limit: `exactly 4`, `no more than half (rounded up)`, `fewer than half`, `no`."""
    if share == 0 and word != "at least":
        return "no"
    if share == "under-half":
        return share_words(share) if word == "at most" else f"{word} the greatest number under half"
    return f"{'no more than' if word == 'at most' else word} {'all' if share == 'rest' else share_words(share)}"


class Values(Rule):
    """Each piece has a value of its own from the list. A value that is left out is no error."""

    key = "values"
    by_position = False
    values: Several[Value]

    def demand(self, table: Table) -> str:
        if len(self.values) == 1:
            return f"have the value {self.values[0]}"
        return f"have a value of its own out of {listed(self.values)}"

    def violations(self, table: Table) -> Iterator[Finding]:
        left = Counter(self.values)
        wrong = []
        for piece in table.select(self.pieces):
            if piece.value is not None:
                left[piece.value] -= 1
                wrong += [piece] if left[piece.value] < 0 else []
        for piece in wrong:
            text = f"{piece.title} has the value {piece.value} and {self.must} {self.demand(table)}."
            advice = f"Use {listed(+left, 'or')}." if +left and len(self.values) > 1 else ""
            yield Finding(self, (piece.id,), text, advice=advice)


class Starts(Rule):
    """Each piece starts on the table, or in reserve, or in reserve only if no legal spot is left for it."""

    key = "starts"
    starts: Literal["on-table", "in-reserve", "on-table-if-room"]

    @property
    def decided_by_list(self) -> bool:
        return self.starts != "on-table-if-room"

    def tallies(self, table: Table) -> list[Tally]:
        misplaced = Selector.model_construct(deployed=self.starts == "in-reserve")
        return [Tally(misplaced, most=0)] if self.decided_by_list else []

    def demand(self, table: Table) -> str:
        if self.starts == "on-table-if-room":
            return "start on the table if a legal spot is left for it"
        return "start on the table" if self.starts == "on-table" else "start off the table, in reserve"

    def violations(self, table: Table) -> Iterator[Finding]:
        for piece in table.select(self.pieces):
            if piece.exempt or (piece.reserve if self.starts == "in-reserve" else piece.deployed):
                continue
            if self.starts == "on-table-if-room" and not has_room(piece, table):
                continue
            now = "in reserve" if piece.reserve else "carried" if piece.carried_by else "on the table"
            key, value = ("reserve", "true") if self.starts == "in-reserve" else ("at", "[x, y]")
            advice = Message(Setting("Write", key, (value,)), " for it instead.")
            text = f"{piece.title} is {now} and {self.must} {self.demand(table)}."
            yield Finding(self, (piece.id,), text, advice=advice, unfinished=self.starts == "on-table-if-room")


class CarriedBy(Rule):
    """One of the models selected holds each piece."""

    key = "carried_by"
    by_position = False
    carried_by: Selector

    def demand(self, table: Table) -> str:
        return f"be carried by {with_article(self.carried_by.noun(table))}"

    def violations(self, table: Table) -> Iterator[Finding]:
        carriers = [model.id for model in table.select(self.carried_by)]
        for piece in table.select(self.pieces):
            if piece.carried_by not in carriers:
                carrier = table.pieces.get(piece.carried_by or "")
                held = f"is carried by {carrier.title if carrier else piece.carried_by or 'nobody'}"
                advice = (
                    Message(Setting("Write", "carried_by", tuple(carriers)), " for it instead.") if carriers else ""
                )
                ids = (piece.id, piece.carried_by) if piece.carried_by else (piece.id,)
                yield Finding(self, ids, f"{piece.title} {held} and {self.must} {self.demand(table)}.", advice=advice)


class Flag(Rule):
    """Each piece selected is reported, in these words."""

    key = "flag"
    by_position = False
    flag: Text

    def tallies(self, table: Table) -> list[Tally]:
        return [Tally(Selector.model_construct(), most=0)]

    def sentence(self, table: Table) -> str:
        return f"{capitalised(self.pieces.some(table))} {self.flag}."

    def violations(self, table: Table) -> Iterator[Finding]:
        return (Finding(self, (piece.id,), f"{piece.title} {self.flag}.") for piece in table.select(self.pieces))
