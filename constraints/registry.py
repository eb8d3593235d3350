"""Every kind of rule, the games' own among them. This is the one shared module of the layer that names a game."""

from collections.abc import Collection, Iterable
from dataclasses import replace
from typing import Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from .games import combat_zone
from .games.classic.rules import Coherent, NoShortShots
from .model.table import Table
from .model.teams import budget_findings
from .rules import amounts, containers, corners, counts, coverage, ground, heights, shares, spacing, standing, zones
from .rules.base import Finding, Rule, read_rule
from .schema import Names

# A new kind of rule is one class, listed here.
_CLASSES = (
    *(zones.Within, zones.FullyWithin, zones.FullyIn, zones.MostlyIn, zones.CentreIn, zones.Touching, zones.CentredOn),
    *(spacing.AtLeast, ground.Outside, spacing.NoOverlap, spacing.Lanes),
    *(standing.OnTable, standing.Supported, standing.OnTopOf, standing.Inside, standing.OneOnEach, standing.Stacked),
    *(heights.Footing, heights.Spans, heights.Climbs, heights.FloorsClear, heights.Balanced),
    *(amounts.Count, amounts.Points, counts.Values, counts.Starts, counts.CarriedBy, counts.Flag),
    *(shares.Split, shares.Spread, shares.AnyOf),
    *(corners.AtCorners, corners.TuckedIn, corners.FormRectangle),
    *(containers.Facing, containers.DoorsClear, containers.Linked),
    *(ground.Covers, ground.Along, ground.Fills, ground.OutOf, ground.BoardAtLeast),
    *(coverage.TableShare, coverage.PieceShare, coverage.LargestGap),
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
