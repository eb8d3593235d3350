"""The vocabulary of rules. A new kind is one class, listed in `KINDS`."""

from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from ..errors import unknown
from ..schema import KeyProblem
from . import shares
from .base import Rule
from .coherency import Coherent
from .containers import DoorsClear, Facing, Linked
from .corners import AtCorners, FormRectangle, TuckedIn
from .counts import CarriedBy, Count, Flag, Starts, Values
from .ground import Along, BoardAtLeast, Fills, OutOf
from .lines import Covers
from .shares import AnyOf, Split, Spread
from .shots import NoShortShots
from .spacing import AtLeast, Lanes, NoOverlap
from .standing import OneOnEach, OnTable, OnTopOf, Stacked, Supported
from .zones import CentredOn, CentreIn, FullyIn, FullyWithin, Touching, Within

KINDS: dict[str, type[Rule]] = {
    kind.key: kind
    for kind in (
        *(Within, FullyWithin, FullyIn, CentreIn, Touching, CentredOn),
        *(AtLeast, NoOverlap, Lanes),
        *(OnTable, Supported, OnTopOf, OneOnEach, Stacked),
        *(Count, Values, Starts, CarriedBy, Flag),
        *(Split, Spread, AnyOf),
        *(AtCorners, TuckedIn, FormRectangle),
        *(Facing, DoorsClear, Linked),
        *(Covers, Along, Fills, OutOf, BoardAtLeast),
        *(Coherent, NoShortShots),
    )
}


def _rule(data: Any, info: ValidationInfo) -> Rule:
    """Picks the class by its key. Only the kinds in use have their schemas built, which keeps start-up short."""
    if not isinstance(data, dict):
        raise ValueError("a rule is a set of keys, such as id, pieces and within")
    keys = [key for key in data if key not in Rule.model_fields]
    for key in keys:
        if key not in KINDS:
            raise KeyProblem(key, unknown("key or kind of rule", key, [*KINDS, *Rule.model_fields]))
    if len(keys) != 1:
        raise ValueError(f"a rule needs exactly one of: {', '.join(keys or KINDS)}")
    return KINDS[keys[0]].model_validate(data, context=info.context)


if TYPE_CHECKING:
    AnyRule = Rule
else:
    # Rules that hold other rules find this name in their own module when their schemas are built.
    AnyRule = shares.AnyRule = Annotated[Rule, PlainValidator(_rule)]
