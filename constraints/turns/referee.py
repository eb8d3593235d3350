"""Judging one step: which choices are open, where a piece may go now, and what is wrong with it where it was put."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from ...geometry.distances import overhangs
from ...geometry.shapes import Poses
from ..checking.checker import hangs_on_choices, readings
from ..model.pieces import Piece
from ..model.places import places_picked
from ..model.scenario import Seat
from ..model.selectors import Selector
from ..model.table import Table, Tolerance
from ..rules.amounts import Amount
from ..rules.base import Finding, Rule
from ..rules.rule_set import RIGHT_ANGLES, RuleSet
from ..rules.standing import room_in
from ..rules.zones import CentreIn
from .progress import Progress, Turn

_CARRIER, HOST = "carrier", "on"  # the choices of who carries a piece, and of what a piece stands on
_EXACT_SPOT = 1 / 32  # inches round a spot that stand for it in a region


def open_readings(progress: Progress) -> list[Table]:
    """List the table under each way of making the choices that are left, but those that its pieces rule out."""
    tables = list(readings(progress.table, progress.setup))
    if len(tables) == 1:
        return tables
    rules = [rule for rule in progress.table.scenario.rules if rule.severity != "generate-only"]
    rules = [rule for rule in rules if rule.by_position or places_picked(rule)]
    rules = [rule for rule in rules if hangs_on_choices(rule, progress.table)]

    def misfits(table: Table) -> list[int]:
        found = [finding.rule.severity for rule in rules for finding in rule.violations(table)]
        return [found.count("error"), len(found)]

    counts = [misfits(table) for table in tables]
    return [table for table, count in zip(tables, counts, strict=True) if count == min(counts)]


def open_choice(progress: Progress) -> tuple[str, list[str]]:
    """Return the name of the choice that is due, and its options. They tell nothing of any secret."""
    turn, table = progress.turn, progress.table
    assert turn
    if turn.marker:
        return turn.marker.id, list(dict.fromkeys(map(str, turn.step.values)))
    if turn.step.carried_by:
        return _CARRIER, [model.id for model in table.placed(turn.step.carried_by) if model.kind == "model"]
    name = str(turn.step.choose)
    choice, tables = table.scenario.choices[name], open_readings(progress)
    if choice.is_place:
        return name, list(dict.fromkeys(reading.choices[name].word for reading in tables))
    # Two halves must share a quarter, so a square table is read one way round for them all.
    return name, list(dict.fromkeys(choice.options(tables[0])))


def with_tape_slack(table: Table) -> Table:
    """Return the table with what a tape forgives on a distance forgiven on touching and overlap too."""
    usual = table.game.tolerance.scaled_to(None)
    return replace(table, tolerance=Tolerance(usual.distance, usual.distance, usual.distance, usual.angle))


def objections(piece: Piece, table: Table, severity: str = "error", more: Iterable[Rule] = ()) -> list[Finding]:
    """Find what would be wrong with a waiting piece in this new state. With no `at`, it is judged by the list alone.

    A count that is only short, or that the waiting pieces already upset, is no objection.
    """
    after, found = table.with_pieces([piece]), []
    for rule in (*table.scenario.rules, *more):
        if rule.severity != severity or not (piece.at or rule.decided_by_list):
            continue
        concerned = rule.pieces.matches(piece, after) or rule.pieces.matches(table.pieces[piece.id], table)
        if places_picked(rule) and isinstance(rule, Amount):
            parts = rule.ways_to_meet(table.pieces[piece.id], table)[0]
            for finding in (f for part in parts for f in part.violations(after) if piece.id in f.pieces):
                reason = "" if finding.rule is rule else f"{rule.sentence(table)} So "
                found.append(replace(finding, text=reason + finding.text))
        elif rule.by_position or (concerned and not rule.tallies(table)):
            found += [finding for finding in rule.violations(after) if piece.id in finding.pieces]
        elif concerned:
            found += _upset_by(piece, rule, table, after)
    return found


def _upset_by(piece: Piece, rule: Rule, before: Table, after: Table) -> list[Finding]:
    """Find the counts that the piece has just put over their limit, or by going into reserve under it."""
    known = {finding.text for finding in rule.violations(before)}

    def is_its_doing(finding: Finding) -> bool:
        if finding.measured is not None and finding.required is not None and finding.measured < finding.required:
            return piece.reserve
        return piece.id in finding.pieces

    return [finding for finding in rule.violations(after) if finding.text not in known and is_its_doing(finding)]


def _may_hold(host: Piece, piece: Piece) -> bool:
    """Whether a model or token that is put down within the host's outline stands on top of it."""
    has_top = host.is_a("terrain") and not (host.is_a("open") or host.is_a("area") or host.form.wall)
    return has_top and not piece.is_a("terrain") and bool(host.form.extent.min() > piece.form.extent.min())


def hosts_under(piece: Piece, hosts: Iterable[Piece], table: Table) -> tuple[str, ...]:
    """Return the id of the highest of the hosts that lies under the whole of the piece, if any does."""
    under = [host for host in hosts if overhangs(piece.pose, room_in(host))[0] <= table.tolerance.distance]
    return (max(under, key=lambda host: len(table.beneath(host))).id,) if under else ()


@dataclass(frozen=True)
class PlacementOption:
    """One way to place a piece: under one reading, on the ground or one host, and with one share of each rule."""

    piece: Piece
    table: Table
    rules: RuleSet

    def spots(self, angle: float) -> Poses | None:
        """Return the exact poses that its rules propose, at this angle or one that they demand."""
        spots = self.rules.spots(replace(self.piece, angle=angle), self.table)
        return None if spots is None else spots.rounded(self.table.tape)

    def region(self, angle: float) -> BaseGeometry:
        """Find where `at` may be at this angle. It is empty if a rule forbids the angle itself."""
        piece = replace(self.piece, angle=angle)
        region = self.rules.region(piece, self.table)
        for rule in self.rules.about(piece, self.table):
            spots = rule.spots(piece, self.table) if rule.region(piece, self.table) is None else None
            if spots is not None and rule.allows(piece, spots, self.table) is not None:
                region = region.intersection(shapely.MultiPoint(spots.at).buffer(_EXACT_SPOT))
        parts = [part for part in shapely.get_parts(shapely.get_parts(region)) if part.area > 0]
        return shapely.union_all(parts) if len(self._legal_within(parts, angle)) else shapely.Polygon()

    def inner_poses(self, angle: float) -> Poses:
        """Find a legal pose in each patch of its region."""
        parts = [part for part in shapely.get_parts(self.region(angle)) if not part.is_empty]
        return self.rules.legal(self.piece, self._legal_within(parts, angle).rounded(self.table.tape), self.table)

    def _legal_within(self, parts: list[BaseGeometry], angle: float) -> Poses:
        inner = Poses(self.piece.form, shapely.get_coordinates(shapely.point_on_surface(parts)), angle)
        return self.rules.legal(self.piece, inner, self.table)


@dataclass(frozen=True, eq=False)
class PlacementOptions:
    """The ways to place a piece in a turn, under any of the `readings`, by rules of these `severities`."""

    piece: Piece
    turn: Turn
    readings: Sequence[Table]
    severities: Sequence[str] = ("error",)

    def shares(self, table: Table) -> list[tuple[Rule, list[list[Rule]]]]:
        """Pair each rule with the ways in which this piece may do its part of it."""
        rules = [rule for rule in table.scenario.rules if rule.severity in self.severities]
        rules = [rule for rule in rules if rule.by_position or places_picked(rule)]
        return [(rule, rule.ways_to_meet(self.piece, table)) for rule in (*rules, *turn_rules(self.piece, self.turn))]

    @cached_property
    def _rules(self) -> list[tuple[Table, list[Rule]]]:
        splits = ((table, shares) for table in self.readings for shares in product(*(w for _, w in self.shares(table))))
        return [(table, [rule for share in shares for rule in share]) for table, shares in splits]

    @cached_property
    def seat(self) -> Seat | None:
        """What the piece must stand on or in. For a team, a step's `on_top_of` is only where it does best."""
        step = self.turn.step
        return None if step.team and step.on_top_of else step.seat(self.piece, self.readings[0])

    def standing_on(self, piece: Piece, hosts: tuple[str, ...]) -> Piece:
        """Return the piece on top of these, or inside them if that is where it belongs."""
        return self.seat.taken(piece, *hosts) if self.seat else replace(piece, on_top_of=hosts)

    def ways_on(self, hosts: tuple[str, ...]) -> Iterator[PlacementOption]:
        """Yield the ways to stand on top of these pieces, or with none on the ground."""
        piece = self.standing_on(self.piece, hosts)
        if not objections(piece, self.readings[0]):
            for table, rules in self._rules:
                yield PlacementOption(piece, table.with_pieces([piece]), RuleSet(rules))

    def hosts(self) -> list[Piece]:
        """List the terrain that the piece might stand on."""
        table = self.readings[0]
        if self.seat:
            return table.placed(self.seat.hosts)
        return [host for host in table.placed() if _may_hold(host, self.piece)]

    @cached_property
    def ways(self) -> list[PlacementOption]:
        ground = [] if self.seat else [()]
        return [way for hosts in (*ground, *((host.id,) for host in self.hosts())) for way in self.ways_on(hosts)]

    def angles(self, ways: Sequence[PlacementOption]) -> list[float]:
        """List the angles worth trying: the right ones, and any that a rule proposes."""
        if self.piece.form.diameter:
            return [0.0]
        proposed = [spots.angles for way in ways if (spots := way.spots(0.0)) is not None]
        return list(dict.fromkeys([*RIGHT_ANGLES, *np.concatenate([[], *proposed]).tolist()]))

    def region(self, angle: float) -> BaseGeometry:
        """Find where the piece's `at` may be, at this angle."""
        return shapely.union_all([shapely.Polygon(), *(way.region(angle) for way in self.ways)])

    @cached_property
    def angle_with_room(self) -> float | None:
        angles = self.angles(self.ways)
        return next((angle for angle in angles if any(not way.region(angle).is_empty for way in self.ways)), None)

    @property
    def first_angle(self) -> float:
        """The first angle at which the piece has room, or 0 if it has none."""
        return self.angle_with_room or 0.0


def turn_rules(piece: Piece, turn: Turn) -> list[Rule]:
    """Return the rules that hold only because of who places the piece."""
    place = turn.step.where.get(turn.role or "")
    return [CentreIn.model_construct(id="own-ground", pieces=Selector.only(piece.id), centre_in=place)] if place else []
