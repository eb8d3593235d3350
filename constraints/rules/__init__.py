"""The vocabulary of rules. A new kind is one class, whose key is listed here."""

from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import PlainValidator, ValidationInfo

from ..errors import unknown
from ..schema import KeyProblem
from .base import Rule

# Each module, and the keys of the kinds that it has. A module is loaded only for a scenario that uses it.
_MODULES = {
    "zones": ("within", "fully_within", "fully_in", "centre_in", "touching", "centred"),
    "spacing": ("at_least", "no_overlap", "lanes"),
    "standing": ("on_table", "supported", "on_top_of", "one_on_each", "stacked"),
    "counts": ("count", "values", "starts", "carried_by", "flag"),
    "shares": ("split", "spread", "any_of"),
    "corners": ("at_corners_of", "tucked_in", "form_rectangle"),
    "containers": ("facing", "doors_clear", "linked"),
    "lines": ("covers",),
    "ground": ("along", "fills", "out_of", "board_at_least"),
    "coherency": ("coherent",),
    "shots": ("no_short_shots",),
}
KINDS = {key: module for module, keys in _MODULES.items() for key in keys}


@cache
def kind_of_rule(key: str) -> type[Rule]:
    members = vars(import_module(f".{KINDS[key]}", __name__)).values()
    return next(kind for kind in members if isinstance(kind, type) and vars(kind).get("key") == key)


def _rule(data: Any, info: ValidationInfo) -> Rule:
    """Picks the class by its key."""
    if not isinstance(data, dict):
        raise ValueError("a rule is a set of keys, such as id, pieces and within")
    keys = [key for key in data if key not in Rule.model_fields]
    for key in keys:
        if key not in KINDS:
            raise KeyProblem(key, unknown("key or kind of rule", key, [*KINDS, *Rule.model_fields]))
    if len(keys) != 1:
        raise ValueError(f"a rule needs exactly one of: {', '.join(keys or KINDS)}")
    return kind_of_rule(keys[0]).model_validate(data, context=info.context)


if TYPE_CHECKING:
    AnyRule = Rule
else:
    AnyRule = Annotated[Rule, PlainValidator(_rule)]
