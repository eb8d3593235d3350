"""What a player asks of `place`, changing a setup by one step, and taking one back.

`steps_taken` has a line for each step, which holds no secret.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Generic, TypeVar

from ...constraints.checking.checker import best_reading
from ...constraints.errors import BadInput, BadOption, IllegalStep, Syntax, unknown
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import SetupStep
from ...constraints.model.setup import THEN, Secret, Setup, SetupT
from ...constraints.schema import number_or_word
from ...constraints.turns.next_step import NextStep
from ...constraints.turns.progress import Progress
from ...constraints.words import keyword, listed
from ...geometry.lengths import parse_length
from ...geometry.shapes import Point
from ...scenarios.options import option
from ..request.table_request import dice, new_seed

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
        if self.seed is not None and self.seed < 0:
            raise BadOption("seed", f'expected a whole number of 0 or more, not "{self.seed}".')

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


def in_turn(setup: SetupT) -> SetupT:
    """Return any setup as one that is set up in turn. Choices that its pieces have already made are written down."""
    if setup.players_place:
        return setup
    if setup.zones_only:
        setup = setup.with_pieces(as_waiting(piece) for piece in setup.pieces if piece.kind == "model")
    table, _ = best_reading(setup, partial=True)
    states, made = Progress(setup, table).states, {}
    for name, feature in table.choices.items():
        index = next((n for n, state in enumerate(states) if state.step.choose == name), -1)
        if index < 0 or any(piece.at for state in states[index:] for piece in state.taken):
            made[name] = feature.word
    return replace(setup, players_place=True, zones_only=False, choices={**setup.choices, **made})


def as_waiting(piece: Piece) -> Piece:
    """Return a piece as it was before anyone set it up."""
    return replace(piece, at=None, angle=0.0, on_top_of=(), level=None, inside=None, carried_by=None, reserve=False)


def with_piece(progress: Progress, piece: Piece, step: SetupStep, seed: int, follows: bool = False) -> Progress:
    """Record that a piece is placed, carried or held back. A marker whose value no player chooses is dealt one."""
    setup, table = progress.setup, progress.table
    left_blank = table.is_face_down(piece) and (setup.options.get("secrets") == "blank" or table.knowers_of(piece))
    if piece.value is None and not left_blank and (deck := unused_values(progress, step)):
        piece = replace(piece, value=deck[dice(seed, "value", piece.id).integers(len(deck))])
    # A team that the file did not list joins it whole.
    team = [p for p in table.pieces.values() if p.kind == piece.kind == "model" and p.side == piece.side]
    line = f"{THEN if follows else ''}{'reserve' if piece.reserve else 'place'} {piece.id}"
    return Progress(setup.with_pieces([*team, piece]).with_step(line))


def unused_values(progress: Progress, step: SetupStep) -> list[int | str]:
    """List the step's values that no marker has yet. Steps with the same values share one set of markers."""
    markers = [piece for state in progress.states if state.step.values == step.values for piece in state.taken]
    used = Counter(marker.value for marker in markers if marker.value is not None)
    return list((Counter(step.values) - used).elements())


def with_choice(progress: Progress, name: str, value: str, follows: bool = False) -> Progress:
    """Record a choice, openly or as a secret."""
    setup, choice = progress.setup, progress.table.scenario.choices[name]
    if choice.secret:
        setup = replace(setup, secrets={**setup.secrets, name: Secret(number_or_word(value), choice.knowers)})
    else:
        setup = replace(setup, choices={**setup.choices, name: number_or_word(value)})
    return Progress(setup.with_step(f"{THEN if follows else ''}choose {name}"))


def with_value(progress: Progress, marker: Piece, value: int | str) -> Progress:
    """Record the value that a player gives a face-down marker."""
    return Progress(progress.setup.with_pieces([replace(marker, value=value)]).with_step(f"hide {marker.id}"))


def take_back(setup: SetupT, undo: Callable[[SetupT, str, str], tuple[SetupT, str]]) -> Placed[SetupT]:
    """Take back the last step that a player took, with all that followed from it. `undo` is the game's own."""
    lines, names, line = list(setup.steps_taken), [], THEN
    if all(line.startswith(THEN) for line in lines):
        raise IllegalStep("No step has been taken in this file, so there is none to take back.")
    while line.startswith(THEN):
        verb, _, words = (line := lines.pop()).removeprefix(THEN).partition(" ")
        setup, name = undo(setup, verb, words)
        names.insert(0, name)
    return Placed(replace(setup, steps_taken=tuple(lines)), f"Took back {listed(names)}.")


def no_such_step(verb: str, words: str) -> BadInput:
    """Make the refusal of a line in `steps_taken` that is no step."""
    return BadInput(f'steps_taken has "{verb} {words}", which is no step here. Take that line out of the file.')


def without_step(setup: SetupT, verb: str, name: str) -> tuple[SetupT, str]:
    """Undo a step on an open table, and name what is undone."""
    if verb == "choose":
        choices = {key: value for key, value in setup.choices.items() if key != name}
        secrets = {key: secret for key, secret in setup.secrets.items() if key != name}
        return replace(setup, choices=choices, secrets=secrets), f"the choice of {name}"
    if verb not in ("place", "reserve", "hide"):
        raise no_such_step(verb, name)
    if not (piece := setup.by_id.get(name)):
        return setup, name
    if verb == "hide":
        return setup.with_pieces([replace(piece, value=None)]), f"the value of {name}"
    if riders := [other.id for other in setup.pieces if name in (*other.supports, other.carried_by)]:
        raise IllegalStep(f"{piece.title} cannot be taken back while it holds {riders[0]}. Take that off first.")
    if piece.is_a("token"):
        return replace(setup, pieces=tuple(other for other in setup.pieces if other is not piece)), name
    return setup.with_pieces([as_waiting(piece)]), name
