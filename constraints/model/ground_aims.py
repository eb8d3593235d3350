"""What good ground is for a game. `generate` aims at these figures, and no table is held to them."""

from typing import Annotated, Literal, get_args

from pydantic import Field

from ..schema import Schema, Size

PlanName = Literal["crossroads", "plaza", "blocks", "rows", "avenue", "natural"]
PLAN_NAMES: tuple[str, ...] = get_args(PlanName)
Fraction = Annotated[float, Field(ge=0, le=1)]


class GroundAims(Schema):
    """Targets and limits for the figures of the table report. Each is our default, and docs/tables.md defines it."""

    open_share: Fraction = 0.15
    zone_to_zone: Fraction = 0.002
    best_view: Fraction = 0.5
    passage: Fraction = 0.25
    detour: float = Field(1.3, ge=1.1, le=10)
    farthest: Size = 7.0
    token_margin: Size = 2.0  # from a free token to the table's edges
    walk_difference: Size = 0.5
    longest_screen: Fraction = 0.45  # of the table's short side
