"""Rules about the list of pieces: what values they have, and who starts off the table."""

from collections import Counter
from collections.abc import Iterator
from typing import Literal

from ..errors import Message, Setting
from ..model.selectors import Selector
from ..model.table import Table
from ..schema import Several, Text, Value
from ..words import capitalised, listed, with_article
from .base import Finding, Rule, Tally
from .rule_set import find_last_spots


class Values(Rule):
    """Each piece has a value of its own from the list. A value that is left out is no error."""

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
            if self.starts == "on-table-if-room" and not len(find_last_spots(piece, table)):
                continue
            now = "in reserve" if piece.reserve else "carried" if piece.carried_by else "on the table"
            key, value = ("reserve", "true") if self.starts == "in-reserve" else ("at", "[x, y]")
            advice = Message(Setting("Write", key, (value,)), " for it instead.")
            text = f"{piece.title} is {now} and {self.must} {self.demand(table)}."
            yield Finding(self, (piece.id,), text, advice=advice, unfinished=self.starts == "on-table-if-room")


class CarriedBy(Rule):
    """One of the models selected holds each piece."""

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
                mend = Setting("Write", "carried_by", tuple(carriers))
                advice = Message(mend, " for it instead.") if carriers else ""
                ids = (piece.id, piece.carried_by) if piece.carried_by else (piece.id,)
                yield Finding(self, ids, f"{piece.title} {held} and {self.must} {self.demand(table)}.", advice=advice)


class Flag(Rule):
    """Each piece selected is reported, in these words."""

    by_position = False
    flag: Text

    def tallies(self, table: Table) -> list[Tally]:
        return [Tally(Selector.model_construct(), most=0)]

    def sentence(self, table: Table) -> str:
        return f"{capitalised(self.pieces.some(table))} {self.flag}."

    def violations(self, table: Table) -> Iterator[Finding]:
        return (Finding(self, (piece.id,), f"{piece.title} {self.flag}.") for piece in table.select(self.pieces))
