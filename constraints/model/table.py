"""A setup under one reading of the players' choices: what every rule is asked about."""

from __future__ import annotations

from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass, field, replace
from graphlib import TopologicalSorter
from typing import TYPE_CHECKING

from ...geometry.lengths import EPSILON, format_length
from ...geometry.tape import TAPES, TapeMeasure
from ...geometry.zones import Board, Feature
from .pieces import Piece
from .selectors import Selector

if TYPE_CHECKING:
    from ..rules.base import Finding, Rule
    from .game import Game
    from .scenario import Scenario


@dataclass(frozen=True)
class Tolerance:
    """What is forgiven, in inches and degrees. The defaults forgive nothing but rounding."""

    distance: float = EPSILON
    touching: float = 0.01 + EPSILON
    overlap: float = EPSILON
    angle: float = EPSILON


@dataclass(frozen=True)
class Table:
    """A setup under one reading of the choices. `scenario` is in its form for this board, with the game's rules."""

    game: Game
    scenario: Scenario
    board: Board
    measures: Mapping[str, float]
    pieces: Mapping[str, Piece]
    groups: Mapping[str, frozenset[str]] = field(default_factory=dict)
    choices: Mapping[str, Feature] = field(default_factory=dict)
    tolerance: Tolerance = Tolerance()
    units: str = "in"
    measured: Container[str] = ()  # the sizes and heights that the kit's owner gave, by `Piece.figure_name`
    stand_ins: frozenset[str] = frozenset()  # on a sheet: the sides whose models stand in for a team of unknown size

    def select(self, selector: Selector) -> list[Piece]:
        if len(selector.id) == 1:
            return [piece for piece in [self.pieces.get(selector.id[0])] if piece and selector.matches(piece, self)]
        return [piece for piece in self.pieces.values() if selector.matches(piece, self)]

    @property
    def tape(self) -> TapeMeasure:
        return TAPES[self.units]

    def has_stand_ins(self, selector: Selector) -> bool:
        """Whether the selected pieces include stand-ins, so that their number and their ids mean nothing to players."""
        return any(piece.kind == "model" and piece.side in self.stand_ins for piece in self.select(selector))

    def placed(self, selector: Selector | None = None) -> list[Piece]:
        return [piece for piece in (self.select(selector) if selector else self.pieces.values()) if piece.at]

    def beneath(self, piece: Piece) -> list[Piece]:
        """Find what the piece stands on or in, directly or through others."""
        found, known = list(piece.supports), set(piece.supports)
        for support in found:
            found += (more := [below for below in self.pieces[support].supports if below not in known])
            known.update(more)
        return [self.pieces[support] for support in found]

    def foot(self, piece: Piece) -> float:
        """Return how far above the table the piece stands. On several pieces, it rests on the highest."""
        if not piece.supports:
            return 0.0
        if len(piece.supports) == 1 and not (support := self.pieces[piece.supports[0]]).supports:
            return support.rise(piece.level) if piece.on_top_of else 0.0
        # From the bottom up, since a stack may be taller than Python recurses.
        stack = {one.id: one for one in (*self.beneath(piece), piece)}
        feet: dict[str, float] = {}
        for key in TopologicalSorter({key: one.supports for key, one in stack.items()}).static_order():
            one = stack[key]
            rests = [feet[below] + stack[below].rise(one.level) for below in one.on_top_of]
            feet[key] = max(rests, default=feet[one.inside] if one.inside else 0.0)
        return feet[piece.id]

    def top(self, piece: Piece) -> float:
        """Return how far above the table the piece ends."""
        return self.foot(piece) + piece.height

    def seen_past(self, first: Piece, second: Piece) -> set[str]:
        """Return the ids of the terrain that cannot come between two models: their roofs, or a building round both."""
        roofs = {below.id for model in (first, second) if model.on_top_of for below in self.beneath(model)}
        return roofs | {first.inside} if first.inside and first.inside == second.inside else roofs

    def is_face_down(self, piece: Piece) -> bool:
        """Whether the scenario hides the piece's value."""
        return any(hidden.pieces.matches(piece, self) for hidden in self.scenario.face_down)

    def knowers_of(self, piece: Piece) -> list[str]:
        """List the roles that know the value of a face-down piece."""
        matching = (hidden for hidden in self.scenario.face_down if hidden.pieces.matches(piece, self))
        return [role for hidden in matching for role in hidden.known_to]

    def with_pieces(self, pieces: Iterable[Piece]) -> Table:
        """Return a copy with these pieces added, or in place of those that have their ids."""
        return replace(self, pieces={**self.pieces, **{piece.id: piece for piece in pieces}})

    def lifting(self, ids: Iterable[str]) -> Table:
        return self.with_pieces(self.pieces[piece_id].lifted() for piece_id in ids)

    def without(self, ids: Iterable[str]) -> Table:
        gone = set(ids)
        return replace(self, pieces={key: piece for key, piece in self.pieces.items() if key not in gone})

    def plain_rules(self, *severities: str) -> list[Rule]:
        """List the rules of these severities (or all), with each rule about a group shared out among its pieces."""
        rules = [rule for rule in self.scenario.rules if not severities or rule.severity in severities]
        return [plain for rule in rules for plain in rule.shared_out(self)]

    def list_errors(self) -> list[Finding]:
        """Find the errors that the list of pieces has, wherever they stand."""
        rules = [rule for rule in self.scenario.rules if rule.severity == "error" and rule.decided_by_list]
        return [finding for rule in rules for finding in rule.violations(self)]

    def inches(self, distance: str | float) -> float:
        return self.measures[distance] if isinstance(distance, str) else distance

    def length(self, inches: float, unlike: float | None = None) -> str:
        return format_length(inches, self.units, unlike)

    def distance_words(self, distance: str | float) -> str:
        """Word a distance: `YELLOW (7 in)` for a measure that players know by name, else the bare length."""
        length = self.length(self.inches(distance))
        measure = self.game.measures.get(distance) if isinstance(distance, str) else None
        return f"{measure.called} ({length})" if measure and measure.called else length
