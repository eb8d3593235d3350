"""Rules about how many pieces there are and what they cost, on the whole table or in one place.

Who is to stand in the place is a subset-sum problem, which a dynamic programme solves for the fewest moves.
"""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import accumulate
from math import inf
from typing import Literal

import shapely
from pydantic import model_validator
from shapely.geometry.base import BaseGeometry

from ...geometry import regions
from ...geometry.lengths import EPSILON, LONGEST
from ...geometry.shapes import Floats, Poses, Shape
from ..model.pieces import Piece
from ..model.places import Place, places_picked
from ..model.selectors import Price, Selector, Share, share_of, share_words
from ..model.table import Table
from ..model.teams import eb_spent, unpriced
from ..schema import Schema
from ..words import capitalised, listed, possessive, the_role
from .base import EachPiece, Finding, Rule, Tally, miscount, unchecked
from .rule_set import RuleSet

_NO_ROOM = 1e6  # moves: worse than moving every piece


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


class Cost(Number):
    exactly: Price | None = None
    at_least: Price | None = None
    at_most: Price | None = None


class _Stands(EachPiece):
    """The middle of each piece is in a place, or else it is not, exactly as a selector's `in` judges that."""

    place: Place
    there: bool

    def forgiven(self, table: Table) -> float:
        return 0.0

    def misses(self, piece: Piece, poses: Poses, table: Table) -> Floats:
        beyond = self.place.distances(poses.middles, table, piece) - EPSILON
        return beyond if self.there else -beyond

    def _region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry:
        ground = self.place.ground(table, piece).buffer(slack if self.there else -slack)
        inside = regions.with_middle_in(Shape(ground), piece.form, piece.angle) if ground.area else ground
        return inside if self.there else regions.EVERYWHERE.difference(inside)

    def region(self, piece: Piece, table: Table) -> BaseGeometry:
        return self._region(piece, table, EPSILON)

    def outer_region(self, piece: Piece, table: Table, slack: float) -> BaseGeometry | None:
        arcs = 0.002 * max(table.board.width, table.board.height)  # which become chords
        return self._region(piece, table, slack + arcs) if self.place.is_fixed(table) and not piece.exempt else None

    def demand(self, table: Table) -> str:
        return f"have its centre {'in' if self.there else 'outside'} {self.place.words(table)}"

    def finding(self, piece: Piece, miss: float, table: Table) -> Finding:
        return self.missed(piece, f"{self.must} {self.demand(table)}", miss, 0.0)


class _Seats(Rule):
    """What a proof may take for granted of an amount in a place: from `least` to `most` of the pieces are there."""

    slots: tuple[EachPiece, EachPiece]  # there, and elsewhere
    said: Callable[[Table], str]
    least: int
    most: float

    def sentence(self, table: Table) -> str:
        return self.said(table)

    def tallies(self, table: Table) -> list[Tally]:
        return [Tally(Selector.model_construct(), self.least)]

    def slots_for(self, total: int | None, table: Table) -> list[EachPiece]:
        return [self.slots[0]] * self.least + [self.slots[1]] * int(max((total or 0) - self.most, 0))


class Amount(Rule):
    """The pieces, on the table or off it, add up to so much."""

    by_position = False

    @property
    def number(self) -> Number:
        return getattr(self, self.key)

    def _sum(self, pieces: list[Piece]) -> int:
        raise NotImplementedError

    def _is_unknown(self, piece: Piece) -> bool:
        return False

    def _wrong(self, pieces: list[Piece], side: str | None, word: str, whole: int, table: Table) -> Finding:
        raise NotImplementedError

    def _sides(self, table: Table) -> tuple[str | None, ...]:
        return table.scenario.roles if self.number.per else (None,)

    def _whole(self, side: str | None, table: Table) -> int:
        return self._sum(_of_side(table.select(self.number.of), side)) if self.number.of else 0

    def _range(self, side: str | None, table: Table) -> tuple[int, float]:
        limits = {word: share_of(share, self._whole(side, table)) for word, share in self.number.limits.items()}
        exactly = limits.get("exactly")
        return limits.get("at least", exactly or 0), limits.get("at most", inf if exactly is None else exactly)

    def violations(self, table: Table) -> Iterator[Finding]:
        # A model that deploys by its own card may be left out of a count of where models start.
        about_where = self.pieces.deployed is not None or self.pieces.on_or_in or self.pieces.place
        for side in self._sides(table):
            pieces, whole = _of_side(table.select(self.pieces), side), self._whole(side, table)
            bound = [piece for piece in pieces if not (piece.exempt and about_where)]
            for word, share in self.number.limits.items():
                required = share_of(share, whole)
                if word != "at most" and self._sum(pieces) < required and not any(map(self._is_unknown, pieces)):
                    yield self._with_movers(self._wrong(pieces, side, word, whole, table), side, table)
                elif word != "at least" and self._sum(bound) > required:
                    yield self._with_movers(self._wrong(bound, side, word, whole, table), side, table)

    def _with_movers(self, finding: Finding, side: str | None, table: Table) -> Finding:
        """Name the fewest pieces that could mend it by crossing the border of the place."""
        counted = self._best(side, table, moves=1.0) if self._border else None
        pieces = [] if counted is None else [piece for piece in self._free(side, table) if piece.at]
        movers = tuple(p.id for p in pieces if (p.id in (counted or ())) != self.pieces.matches(p, table))
        if not movers:
            return finding
        advice = f"{listed(movers)} could cross its border." if movers[1:] else ""
        return replace(finding, pieces=tuple(dict.fromkeys(finding.pieces + movers)), movable=movers, advice=advice)

    @property
    def _border(self) -> tuple[Place, bool] | None:
        """The one place that decides who is counted, and whether that is by being in it."""
        unless = self.pieces.unless
        if self.pieces.place:
            return self.pieces.place, True
        return (unless.place, False) if unless and unless.place and unless.model_fields_set == {"place"} else None

    def _free(self, side: str | None, table: Table) -> list[Piece]:
        """List the pieces that are counted or not by where they stand."""
        return [p for p in _of_side(table.select(self.pieces.anywhere), side) if p.deployed and not p.exempt]

    def _stands(self, pieces: Selector, counted: bool) -> _Stands:
        assert self._border
        place, inside = self._border
        return _Stands.model_construct(place=place, there=counted == inside).under(self, pieces)

    def _weigher(self, side: str | None, table: Table, wary: bool) -> Callable[[Piece], float]:
        """Say what each piece adds. One of unknown cost may be enough alone, and to the `wary` it is too much."""
        least, most = self._range(side, table)
        return lambda piece: (least or (most + 1 if wary else 0)) if self._is_unknown(piece) else self._sum([piece])

    def _best(self, side: str | None, table: Table, moves: float, given: Rule | None = None) -> set[str] | None:
        """Pick the pieces to be counted, for the least cost in `moves`. None if the rules leave no way."""
        (least, most), weigh = self._range(side, table), self._weigher(side, table, wary=False)
        rules = [rule for rule in table.scenario.rules if rule.severity == "error" and not places_picked(rule, table)]
        others = RuleSet([*(plain for rule in rules for plain in rule.shared_out(table)), *filter(None, [given])])
        settled = [piece for piece in _of_side(table.select(self.pieces), side) if not piece.deployed]
        best: dict[float, tuple[float, tuple[str, ...]]] = {self._sum(settled): (0.0, ())}
        for piece in self._free(side, table):
            zone, after = others.zone(piece, table), {}
            for counted in (False, True):
                ground = zone.intersection(self._stands(self.pieces, counted).region(piece, table))
                if piece.at and counted == self.pieces.matches(piece, table):
                    cost = 0.0
                elif ground.is_empty:
                    continue
                else:
                    cost = moves + ground.distance(shapely.Point(piece.at)) / LONGEST if piece.at else 0.001 * counted
                for total, (so_far, ids) in best.items():
                    if (new := min(total + counted * weigh(piece), least if most == inf else inf)) <= most:
                        after[new] = min(after.get(new, (inf, ())), (so_far + cost, ids + (piece.id,) * counted))
            best = after
        cost, ids = min((way for total, way in best.items() if total >= least), default=(inf, ()))
        return set(ids) if cost < _NO_ROOM else None

    def shared_out(self, table: Table) -> list[Rule]:
        rules: list[Rule] = []
        for side in self._sides(table) if self._border else ():
            if (counted := self._best(side, table, moves=1.0)) is None:
                continue
            (least, most), weigh = self._range(side, table), self._weigher(side, table, wary=True)
            pieces = self._free(side, table)
            total = sum(weigh(piece) for piece in pieces if piece.id in counted)
            for piece in pieces:
                if piece.id in counted:
                    rules += [self._stands(Selector.only(piece.id), True)] if least else []
                elif not piece.at and total + weigh(piece) <= most:
                    total += weigh(piece)  # it may go either way
                elif most < inf:
                    rules.append(self._stands(Selector.only(piece.id), False))
        return rules if self._border else [self]

    def ways_to_meet(self, piece: Piece, table: Table) -> list[list[Rule]]:
        side = piece.side if self.number.per else None
        if not self._border or all(piece.id != other.id for other in self._free(side, table)):
            return [[]] if self._border else [[self]]
        ways = [self._stands(Selector.only(piece.id), counted) for counted in (False, True)]
        open_ways = [way for way in ways if self._best(side, table, _NO_ROOM, way) is not None]
        if not open_ways:
            counted = [*_of_side(table.select(self.pieces), side), piece]
            open_ways = ways[:1] if self._sum(counted) > self._range(side, table)[1] else ways
        return [[]] if open_ways[1:] else [[open_ways[0]]]

    def _numbers(self, least: int, most: float, pieces: list[Piece]) -> tuple[int, float]:
        """Turn a range into the fewest and the most of the pieces that could make it up."""
        return least, most

    def provable(self, table: Table) -> Rule:
        if not self.pieces.place or self.number.per or self.number.of:
            return self
        pieces = self.pieces.anywhere.model_copy(update={"deployed": True})
        least, most = self._numbers(*self._range(None, table), table.select(self.pieces.anywhere))
        slots = self._stands(pieces, True), self._stands(pieces, False)
        return _Seats.model_construct(said=self.sentence, slots=slots, least=least, most=most).under(self, pieces)


def _of_side(pieces: list[Piece], side: str | None) -> list[Piece]:
    return [piece for piece in pieces if side in (None, piece.side)]


class Count(Amount):
    """There are so many of the pieces, on the table or off it."""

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

    def _sum(self, pieces: list[Piece]) -> int:
        return len(pieces)

    def tallies(self, table: Table) -> list[Tally]:
        number = self.count
        sides = [(side,) for side in table.scenario.roles] if number.per else [()]
        limits = [(number.exactly, number.exactly), (number.at_least, number.at_most)]
        return [Tally(Selector.model_construct(side=side), *pair, number.of) for side in sides for pair in limits]

    def _wrong(self, pieces: list[Piece], side: str | None, word: str, whole: int, table: Table) -> Finding:
        share = self.count.limits[word]
        found, required = len(pieces), share_of(share, whole)
        many = (found or (required if word == "exactly" else 0)) != 1
        noun = f"{found or 'no'} {self.pieces.noun(table, many)}"
        subject = f"The {the_role(side).removeprefix('the ')} team has" if side else f"There {'are' if many else 'is'}"
        wanted = _limit_words(word, required) if required else "none"
        if self.count.of and isinstance(share, str):
            among = f"{'its' if side else 'the'} {whole} {self.count.of.noun(table, many=whole != 1)}"
            wanted += f": {share_words(share)} of {among}"
        text = f"{subject} {noun} and {self.must + ' have' if side else f'there {self.must} be'} {wanted}."
        # A share grows with the whole that it is taken of.
        unfinished = found < required or isinstance(share, str)
        return replace(miscount(self, pieces, text, found, required), unfinished=unfinished)


class Points(Amount):
    """The models' costs add up to so much, as a budget counts them. Exactly the limit is legal."""

    points: Cost

    def _sum(self, pieces: list[Piece]) -> int:
        return eb_spent(pieces)

    def _is_unknown(self, piece: Piece) -> bool:
        return piece.kind == "model" and bool(unpriced([piece]))

    def _numbers(self, least: int, most: float, pieces: list[Piece]) -> tuple[int, float]:
        if self.pieces.kind != ("model",) or unpriced(pieces):
            return 0, inf
        costs = sorted(eb_spent([piece]) for piece in pieces)
        fewest = sum(total < least for total in accumulate(costs[::-1], initial=0))
        return fewest, sum(total <= most for total in accumulate(costs))

    def _subject(self, side: str | None, table: Table) -> str:
        return f"{possessive(the_role(side)) if side else 'the'} {self.pieces.noun(table, many=True)}"

    def sentence(self, table: Table) -> str:
        limits = listed(_limit_words(word, share) for word, share in self.points.limits.items())
        unit = f"of the cost of the {self.points.of.noun(table, many=True)}" if self.points.of else table.game.team.cost
        each = ", for each side" if self.points.per else ""
        return f"{capitalised(self._subject(None, table))} {self.must} add up to {limits} {unit}{each}."

    def doubts(self, table: Table) -> Iterator[Finding]:
        """Warn of the models that it should add up, and that have no cost."""
        if unknown := [piece for piece in table.select(self.pieces) if self._is_unknown(piece)]:
            text = f"{capitalised(self._subject(None, table))} cannot be added up"
            yield unchecked(self.id, unknown, text, "cost")

    def _wrong(self, pieces: list[Piece], side: str | None, word: str, whole: int, table: Table) -> Finding:
        found, required, unit = self._sum(pieces), share_of(self.points.limits[word], whole), table.game.team.cost
        subject = capitalised(self._subject(side, table))
        text = f"{subject} add up to {found} {unit} and {self.must} add up to {_limit_words(word, required)}."
        advice = f"Add {required - found} {unit}." if found < required else f"Take {found - required} {unit} away."
        return miscount(self, pieces, text, found, required, advice)


def reluctance_to_hold_back(model: Piece, table: Table) -> int:
    """Rank a model for the reserve: the cheapest first where that is capped in points, the dearest if it needs some."""
    rules = [rule for rule in table.scenario.rules if isinstance(rule, Points) and rule.pieces.deployed is not None]
    capped = [(rule.points.at_most is None) == rule.pieces.deployed for rule in rules]
    return eb_spent([model]) * (capped.count(True) - capped.count(False))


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
