"""Checking a classic table: the scenario's rules, each side's force, and the ratings of doors."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ...checking.checker import Verdict, violations_of
from ...checking.findings import warning_rule
from ...errors import closest
from ...rules.base import Finding
from ...words import listed
from .figures import UNKNOWN
from .first_turn import FirstTurn
from .forces import Force
from .price_list import Tables
from .restrictions import force_findings
from .setup import ClassicSetup, door_tag, force_on_table


@dataclass(frozen=True)
class ClassicVerdict(Verdict):
    @cached_property
    def opening(self) -> FirstTurn:
        return FirstTurn(self.table)

    def report(self) -> dict[str, Any]:
        return {**super().report(), **self.opening.as_dict()}


def with_own_findings(shared: Verdict, setup: ClassicSetup, tables: Tables, partial: bool = False) -> ClassicVerdict:
    """Add this game's findings to the verdict on an open table."""
    found = [*shared.violations, *violations_of(own_findings(setup, tables), shared.table, partial)]
    return ClassicVerdict(tuple(sorted(found, key=lambda violation: violation.severity != "error")), shared.table)


def forces_of(setup: ClassicSetup, tables: Tables) -> dict[str, Force]:
    return {
        side: force_on_table(setup.forces.get(side, Force(tables)), setup.pieces, side) for side in setup.scenario.roles
    }


def own_findings(setup: ClassicSetup, tables: Tables) -> Iterator[Finding]:
    """Check the forces and the doors. A side that has no terms under `forces` is not costed."""
    for side, force in forces_of(setup, tables).items():
        yield from force_findings(force, priced=side in setup.forces)
        if force.budget is not None and (ids := tuple(f.id for f in force.figures if f.profile is UNKNOWN)):
            text = f"The {side} side cannot be checked against its budget: no profile is given for {listed(ids)}."
            yield Finding(warning_rule("budget"), ids, text)
    yield from _door_findings(setup)


def _door_findings(setup: ClassicSetup) -> Iterator[Finding]:
    """Warn of doors with two ratings or a mistyped one. Having none is no fault."""
    rule, tags = warning_rule("doors-rated"), list(map(door_tag, setup.scenario.doors))
    for piece in (piece for piece in setup.pieces if piece.is_a("doors")):
        if len(ratings := setup.scenario.ratings_of(piece)) > 1:
            yield Finding(rule, (piece.id,), f"The door of {piece.title} is {listed(ratings)}.", advice="Keep one tag.")
        for tag in (tag for tag in piece.tags if tag not in tags):
            if door_tag(tag) in tags or (tag.endswith("door") and tags):
                meant = closest(door_tag(tag), tags) or tags[0]
                text = f'{piece.title} has the tag "{tag}", which rates no door. Did you mean "{meant}"?'
                yield Finding(rule, (piece.id,), text)
