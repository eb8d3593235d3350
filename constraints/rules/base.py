"""The questions that every rule answers, and what it finds. The checker, the search and the map work from these."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import PlainValidator
from shapely.geometry.base import BaseGeometry

from ...geometry.shapes import Floats, Mask, Poses
from ..errors import unknown
from ..model.pieces import Piece
from ..model.places import places_picked
from ..model.selectors import Selector, Share
from ..model.table import Table
from ..schema import KeyProblem, Names, Schema, Text, Word, all_parts_of
from ..words import capitalised, counted, listed


@dataclass(frozen=True)
class Finding:
    """One way in which a table breaks a rule. `movable` are the pieces of which moving one could mend it.

    It is `unfinished` if adding pieces could mend it, so that a table which is still being set up is forgiven it.
    """

    rule: Rule
    pieces: tuple[str, ...]
    text: str
    measured: float | None = None
    required: float | None = None
    is_length: bool = True
    movable: tuple[str, ...] = ()
    advice: str = ""
    unfinished: bool = False

    @property
    def miss(self) -> float:
        return 0.0 if self.measured is None or self.required is None else abs(self.measured - self.required)


@dataclass(frozen=True)
class Need:
    """One of these candidate poses must be chosen: always, or if the pose `given` (a piece and an index) is."""

    any_of: Mapping[str, Mask]
    given: tuple[str, int] | None = None


@dataclass(frozen=True)
class Tally:
    """Limits on how many of a rule's pieces `also` match this. A share is taken of those that match it and `of`.

    A model that deploys by its own card counts towards `least`, and never against `most`.
    """

    also: Selector
    least: int | str | None = None
    most: int | str | None = None
    of: Selector | None = None


@dataclass(frozen=True)
class Mark:
    """Ground that a rule gives to a piece, or with `keep_out` denies it, and the measure that draws its border."""

    area: BaseGeometry
    distance: str | float | None = None
    keep_out: bool = False
    parts: tuple[Mark, ...] = ()  # where the ground is one of several, each with a measure of its own


class Rule(Schema):
    """A kind of rule is a subclass with one field of its own, which holds what the kind needs. `key` is its name.

    A `generate-only` rule is kept by the generator and never held against a typed table. `ruling` says how the rule
    reads an unclear sentence or what it assumes. `share` is for the parts of a split.
    """

    key: ClassVar[str]
    asks: ClassVar[str] = ""  # its `demand`, where that is always in the same words
    by_position: ClassVar[bool] = True  # false where the list of pieces alone decides it
    spaces_pieces: ClassVar[bool] = False  # true where `clearance` is answered

    id: Word = ""
    pieces: Selector = Selector.model_construct()
    severity: Literal["error", "warning", "generate-only"] = "error"
    ruling: Text | None = None
    advice: Text | None = None
    share: Share | None = None

    @classmethod
    def __pydantic_init_subclass__(cls, **kwargs: Any) -> None:
        cls.key = next((name for name in cls.model_fields if name not in Rule.model_fields), "")

    def violations(self, table: Table) -> Iterator[Finding]:
        """Find every way in which the table breaks the rule, by exact geometry."""
        raise NotImplementedError

    def demand(self, table: Table) -> str:
        """Say what it asks of its pieces, as the words that follow "must". Empty if only a `sentence` can."""
        return self.asks

    def sentence(self, table: Table) -> str:
        return f"{capitalised(self.pieces.each(table))} {self.must} {self.demand(table)}."

    def region(self, piece: Piece, table: Table) -> BaseGeometry | None:
        """Find roughly where `piece.at` may be at its present angle, given what is placed. None is anywhere."""
        return None

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        """Find exactly which of these poses are legal, given the pieces already placed. None is all of them."""
        return None

    def spots(self, piece: Piece, table: Table) -> Poses | None:
        """Return the poses to try, where the rule is too exact for sampling to meet it."""
        return None

    def clearance(self, first: Piece, second: Piece, table: Table) -> float | None:
        """Return the least gap between two pieces, under which their poses conflict. None if they may overlap."""
        return None

    def needs(self, candidates: Mapping[str, Poses], table: Table) -> Iterator[Need]:
        """Find which candidate poses of the pieces not yet placed are needed together."""
        return iter(())

    def shared_out(self, table: Table) -> list[Rule]:
        """Return rules about single pieces that together meet this one, keeping to what placed pieces already do."""
        return [self]

    def ways_to_meet(self, piece: Piece, table: Table) -> list[list[Rule]]:
        """List the ways in which a waiting piece may do its part, each as rules about single pieces."""
        return [[self]]

    def marks(self, piece: Piece, table: Table) -> list[Mark]:
        """Return what a map shows of the rule for this piece."""
        return []

    def moves_with(self, piece: Piece, other: Piece, table: Table) -> bool:
        """Whether the piece is rightly set against the other, and so must follow if that is moved."""
        return False

    # What proofs ask. An answer must hold on every table that passes the check, and no answer proves nothing.

    def provable(self, table: Table) -> Rule:
        """Return a rule that follows from this one for the table's teams, and that picks no piece by its place."""
        return self

    def tallies(self, table: Table) -> list[Tally]:
        """Return the numbers of pieces that it demands or forbids."""
        return []

    def alternatives(self) -> list[Rule]:
        """Return rules of which one must be met."""
        return [self]

    def slots_for(self, total: int | None, table: Table) -> list[EachPiece]:
        """List the slots that each take a piece of their own, given how many pieces it selects, if that is known."""
        return []

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        """Find ground that holds `piece.at` wherever, at its angle, it misses by `slack` or less. None is anywhere."""
        return None

    def confines(self, piece: Piece, table: Table) -> BaseGeometry | None:
        """Return convex ground that holds the whole of the piece."""
        return None

    def least_gap(self, first: Piece, second: Piece, table: Table, grounded: bool = False) -> float | None:
        """Return a gap that two pieces keep whatever they stand on, or if both are `grounded`. Zero forbids overlap."""
        return None

    def greatest_gap(self, piece: Piece, other: Piece, table: Table) -> float | None:
        """Return how near the piece's box is to the box of one of the others for which this is answered."""
        return None

    @property
    def decided_by_list(self) -> bool:
        """Where pieces stand has no bearing on it, so it can be judged before any is placed."""
        return not self.by_position and not places_picked(self)

    @property
    def must(self) -> str:
        return "must" if self.severity == "error" else "should"

    def binds(self, piece: Piece, table: Table) -> bool:
        return not piece.exempt and self.pieces.matches(piece, table)

    def under(self, parent: Rule, pieces: Selector) -> Self:
        """Return a copy that is a part of `parent`, about these pieces."""
        shared = {name: getattr(parent, name) for name in ("id", "severity", "ruling", "advice")}
        return self.model_copy(update={**shared, "pieces": pieces})

    def words_used(self) -> set[str]:
        """Return every name in the rule, among them those of its measures and places."""
        return {part for part in all_parts_of((getattr(self, self.key), *places_picked(self))) if isinstance(part, str)}


class EachPiece(Rule):
    """A rule that each piece meets or misses by some distance, whatever the others of its set do."""

    leeway: ClassVar[str] = "distance"  # the part of the table's `Tolerance` that it forgives

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats | None:
        """Measure by how far each pose misses: zero or less where legal. None with nothing to measure from."""
        raise NotImplementedError

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        raise NotImplementedError

    def forgiven(self, table: Table) -> float:
        return getattr(table.tolerance, self.leeway)

    def miss(self, piece: Piece, table: Table) -> float:
        """Measure by how far the piece misses where it stands: zero if it is legal, forgiven, exempt or not placed."""
        misses = self.misses(piece, piece.pose, table) if piece.at and self.binds(piece, table) else None
        return 0.0 if misses is None or misses[0] <= self.forgiven(table) else float(misses[0])

    def violations(self, table: Table) -> Iterator[Finding]:
        for piece in table.placed(self.pieces):
            if miss := self.miss(piece, table):
                yield self.finding(piece, miss, table)

    def allows(self, piece: Piece, poses: Poses, table: Table) -> Mask | None:
        misses = self.misses(piece, poses, table) if self.binds(piece, table) else None
        return None if misses is None else misses <= self.forgiven(table)

    def missed(self, piece: Piece, text: str, measured: float, required: float, *others: Piece) -> Finding:
        ids = (piece.id, *(other.id for other in others))
        return Finding(self, ids, f"{piece.title} {text}.", measured, required, movable=(piece.id,))


def read_rule(data: Any, names: Names) -> Rule:
    """Validate a rule as the kind that its key names."""
    if not isinstance(data, dict):
        raise ValueError("a rule is a set of keys, such as id, pieces and within")
    kinds = names.rule_kinds
    keys = [key for key in data if key not in Rule.model_fields]
    for key in keys:
        if key not in kinds:
            raise KeyProblem(key, unknown("key or kind of rule", key, [*kinds, *Rule.model_fields]))
    if len(keys) != 1:
        raise ValueError(f"a rule needs exactly one of: {', '.join(keys or kinds)}")
    return kinds[keys[0]].model_validate(data, context=names)


# A rule within another, which is read with the same kinds as that one.
InnerRule = Annotated[
    Rule, PlainValidator(lambda data, info: read_rule(data, info.context), json_schema_input_type=Rule)
]


def error_rule(rule_id: str) -> Rule:
    """Make the rule of an error that code finds, and no scenario's data."""
    return Rule.model_construct(id=rule_id)


def warning_rule(rule_id: str) -> Rule:
    """Make the rule of a warning that code finds, and no scenario's data."""
    return Rule.model_construct(id=rule_id, severity="warning")


class _ListRule(Rule):
    by_position = False


def list_warning(rule_id: str) -> Rule:
    """Make a warning that no placing of the pieces could mend, so that the search does not try."""
    return _ListRule.model_construct(id=rule_id, severity="warning")


def unchecked(rule: str, models: Sequence[Piece], text: str, lacking: str) -> Finding:
    """Make a warning that a rule cannot be checked, as these models lack a figure."""
    names = list(dict.fromkeys(model.name or model.id for model in models))
    who = listed(names) if len(names) <= 4 else counted(len(models), "model")
    return Finding(list_warning(rule), tuple(model.id for model in models), f"{text}: no {lacking} is given for {who}.")


def fault(rule: Rule, pieces: Iterable[Piece], text: str, advice: str, unfinished: bool = False) -> Finding:
    """Make a finding about some pieces, with advice and no figures."""
    return Finding(rule, tuple(piece.id for piece in pieces), text, advice=advice, unfinished=unfinished)


def miscount(rule: Rule, pieces: Iterable[Piece], text: str, found: int, wanted: int, advice: str = "") -> Finding:
    """Make a finding about a wrong number of pieces. Too few is forgiven on a table that is still being set up."""
    advice = advice or (f"Add {wanted - found}." if found < wanted else f"Take {found - wanted} away.")
    ids = tuple(piece.id for piece in pieces)
    return Finding(rule, ids, text, found, wanted, is_length=False, advice=advice, unfinished=found < wanted)
