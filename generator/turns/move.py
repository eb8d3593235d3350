"""What a player asks of `place`, and what comes back. Every game's plugin takes and gives these."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from ...constraints.errors import BadInput, BadOption, IllegalStep, Syntax, unknown
from ...constraints.model.setup import Setup
from ...constraints.turns.next_step import NextStep
from ...constraints.words import keyword, listed
from ...geometry.lengths import parse_length
from ...geometry.shapes import Point
from ...scenarios.options import option
from ..request.table_request import new_seed

SetupT_co = TypeVar("SetupT_co", bound=Setup, covariant=True)

_ACTIONS = ("at", "tape", "choose", "reserve", "auto", "undo")
UNDO = Syntax("`place --undo`", "Undo")


@dataclass(frozen=True)
class Move:
    """The options of `place`. Exactly one of `at`, `tape`, `choose`, `reserve`, `auto` and `undo` is given."""

    at: str | Sequence[float | str] | None = None  # in the setup's units
    tape: str | None = None
    choose: Mapping[str, int | str] = field(default_factory=dict)
    reserve: bool = False
    auto: bool = False
    all: bool = False
    undo: bool = False
    piece: str | None = None
    side: str | None = None
    angle: float | None = None
    seed: int | None = None

    def __post_init__(self) -> None:
        given = [f"--{name}" for name in _ACTIONS if getattr(self, name) not in (None, False, {})]
        if self.all and not self.auto:
            raise BadInput("--all goes with --auto, which it carries on to the end.")
        if len(given) != 1:
            which = listed(given or (f"--{name}" for name in _ACTIONS), "or")
            raise BadInput(f"Give one of {which}{', not several' if given else ''}.")
        if self.angle is not None and (self.at is None and self.tape is None):
            raise BadOption("angle", "it goes with --at or --tape. Leave it out.")
        if self.angle is not None and not abs(self.angle) <= 3600:
            raise BadOption("angle", "expected a number of degrees, such as 90.")

    def point(self, setup: Setup) -> Point:
        """Read `at` as inches from the west and the south edge."""
        assert self.at is not None
        parts = self.at.replace(";", ",").split(",") if isinstance(self.at, str) else self.at
        with option("at"):
            if len(parts) != 2:
                raise ValueError("give two figures, from the west and the south edge, such as 12,4.5")
            x, y = (parse_length(part, setup.units) for part in parts)
        return x, y

    def dice_seed(self, setup: Setup) -> int:
        """Return the seed of whatever is left to the dice: this move's, or else the table's."""
        return next((seed for seed in (self.seed, setup.seed) if seed is not None), new_seed())

    def is_for(self, due: NextStep) -> bool:
        """Whether a step is left that is not another side's."""
        return not due.done and (self.side is None or due.role in (None, keyword(self.side)))

    def require_turn(self, setup: Setup, due: NextStep) -> None:
        """Raise IllegalStep if the setup is complete, or if `side` is given and it is another's turn."""
        if self.side is not None and keyword(self.side) not in setup.scenario.roles:
            raise BadOption("side", unknown("role", self.side, setup.scenario.roles))
        if due.done:
            raise IllegalStep(f"No step is left. {due.text}")
        if not self.is_for(due):
            raise IllegalStep(f"That is out of turn. {due.text}")


@dataclass(frozen=True)
class Placed(Generic[SetupT_co]):
    """The setup after a step. `text` says what was done, a line a piece, and like the `warnings` holds no secret."""

    setup: SetupT_co
    text: str
    warnings: tuple[str, ...] = ()
