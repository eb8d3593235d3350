"""Every kind of rule, the games' own among them. This is the one shared module of the layer that names a game."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from .games import combat_zone
from .games.classic.rules import Coherent, NoShortShots
from .model.table import Table
from .model.teams import budget_findings
from .rules.amounts import Count, Points
from .rules.base import Finding, Rule, read_rule
from .rules.containers import DoorsClear, Facing, Linked
from .rules.corners import AtCorners, FormRectangle, TuckedIn
from .rules.counts import CarriedBy, Flag, Starts, Values
from .rules.coverage import LargestGap, PieceShare, TableShare
from .rules.ground import Along, BoardAtLeast, Covers, Fills, OutOf, Outside
from .rules.heights import Balanced, Climbs, FloorsClear, Footing, Spans
from .rules.shares import AnyOf, Split, Spread
from .rules.spacing import AtLeast, Lanes, NoOverlap
from .rules.standing import Inside, OneOnEach, OnTable, OnTopOf, Stacked, Supported
from .rules.zones import CentredOn, CentreIn, FullyIn, FullyWithin, MostlyIn, Touching, Within
from .schema import Names

# A new kind of rule is one class, listed here.
_CLASSES = (
    *(Within, FullyWithin, FullyIn, MostlyIn, CentreIn, Touching, CentredOn),
    *(AtLeast, Outside, NoOverlap, Lanes),
    *(OnTable, Supported, OnTopOf, Inside, OneOnEach, Stacked),
    *(Footing, Spans, Climbs, FloorsClear, Balanced),
    *(Count, Points, Values, Starts, CarriedBy, Flag),
    *(Split, Spread, AnyOf),
    *(AtCorners, TuckedIn, FormRectangle),
    *(Facing, DoorsClear, Linked),
    *(Covers, Along, Fills, OutOf, BoardAtLeast),
    *(TableShare, PieceShare, LargestGap),
    *(Coherent, NoShortShots),
)
KINDS: dict[str, type[Rule]] = {kind.key: kind for kind in _CLASSES}


def _read_any_rule(data: Any, info: ValidationInfo) -> Rule:
    return read_rule(data, replace(info.context or Names(), rule_kinds=KINDS))


AnyRule = Annotated[Rule, PlainValidator(_read_any_rule, json_schema_input_type=Rule)]


def team_findings(table: Table, roles_with_teams: Collection[str], eb: int | None) -> Iterable[Finding]:
    """Check the teams by the game's own rules for building one, if it has any."""
    if table.game.id == "combat-zone":
        return combat_zone.team_findings(table, roles_with_teams, eb)
    budget, roles = eb or table.game.team.eb, table.scenario.roles
    return [finding for role in roles for finding in budget_findings(table, role, role in roles_with_teams, budget)]
