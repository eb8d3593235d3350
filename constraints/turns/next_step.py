"""What is to be done next: the answer of `next`."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from shapely.geometry.base import BaseGeometry

from ..errors import BadOption, IllegalStep, unknown
from ..model.pieces import Piece
from ..words import listed
from .progress import Progress, Turn
from .referee import HOST, objections, open_choice, open_readings
from .room import PlacementOptions
from .wording import choice_text, completion_text, placing_text


@dataclass(frozen=True)
class NextStep:
    """Whose turn it is and what they must do. It holds no secret.

    `region` is where the `at` of `piece` may be, in inches, when it is turned to `angle`. Any of `pieces` may go.
    """

    text: str
    done: bool = False
    role: str | None = None
    action: Literal["place", "choose"] | None = None
    kind: str | None = None
    choice: str | None = None
    options: tuple[str, ...] = ()
    several: bool = False  # more than one option may be given, parted by commas
    secret: bool = False  # the answer is for its role alone
    piece: Piece | None = None
    pieces: tuple[str, ...] = ()
    may_reserve: bool = False
    flags: tuple[str, ...] = ("--at X,Y", "--tape WORDS")  # that can say where the piece goes
    angle: float = 0.0
    find_region: Callable[[], BaseGeometry | None] = field(default=lambda: None, repr=False, compare=False)

    @cached_property
    def region(self) -> BaseGeometry | None:
        return self.find_region()

    @property
    def hint(self) -> str:
        """How to take the step on the command line."""
        if self.done:
            return ""
        value = " (which asks for it unseen)" if self.secret else "=VALUE"
        ways = [f"--choose {self.choice}{value}"] if self.action == "choose" else list(self.flags)
        return (
            f"Take it with `place` and {listed([*ways, *(['--reserve'] if self.may_reserve else []), '--auto'], 'or')}."
        )

    def as_dict(self) -> dict[str, Any]:
        """Return what `next --json` prints."""
        if self.done:
            return {"done": True, "text": self.text}
        chosen = {"choice": self.choice, "options": list(self.options)}
        what = chosen if self.action == "choose" else {"kind": self.kind}
        return {"done": False, "role": self.role, "action": self.action, **what, "text": self.text}


def next_of(progress: Progress, piece_id: str | None = None) -> NextStep:
    """Describe the turn that is due on an open table, for the first piece that may go or for the one named."""
    if not (turn := progress.turn):
        return NextStep(completion_text(progress.table), done=True)
    if turn.is_choice:
        name, options = open_choice(progress)
        choice = progress.table.scenario.choices.get(turn.step.choose or "")
        secret = bool(turn.marker or (choice and choice.secret))
        text = choice_text(progress, turn, options)
        return NextStep(text, role=turn.role, action="choose", choice=name, options=tuple(options), secret=secret)
    piece, readings = piece_in_hand(progress, turn, piece_id), open_readings(progress)
    room = PlacementOptions(piece, turn, readings)
    may_wait = not refusal_to_reserve(piece, turn, progress)
    return NextStep(
        placing_text(progress, turn, room, readings, may_wait),
        role=turn.role,
        action="place",
        kind=piece.kind,
        piece=piece,
        pieces=tuple(other.id for other in turn.state.waiting),
        may_reserve=may_wait,
        flags=(f"--choose {HOST}=ID", "--at X,Y") if turn.step.kind and turn.step.on_top_of else NextStep.flags,
        angle=room.first_angle,
        find_region=lambda: room.region(room.first_angle),
    )


def piece_in_hand(progress: Progress, turn: Turn, piece_id: str | None) -> Piece:
    """Find the piece that a player names, or else the first that is waiting. Raises IllegalStep for one out of turn."""
    waiting = {piece.id: piece for piece in turn.state.waiting}
    if piece_id is None or piece_id in waiting:
        return waiting[piece_id] if piece_id else turn.state.waiting[0]
    if piece_id not in progress.table.pieces:
        raise BadOption("piece", f"this table has {unknown('piece', piece_id, progress.table.pieces)}")
    piece = progress.table.pieces[piece_id]
    why = "out of turn" if piece.waits else "already set up"
    raise IllegalStep(f"{piece.title} is {why}. {next_of(progress).text}")


def refusal_to_reserve(piece: Piece, turn: Turn, progress: Progress) -> str:
    """Say why the piece may not be held back by choice, or return nothing if it may."""
    step = turn.step
    if step.reserve == "if-no-room" and not piece.exempt:
        return f"{piece.title} goes into reserve only if no legal spot is left for it."
    if step.kind and step.reserve is not True and (step.at_least is None or len(turn.state.taken) < step.at_least):
        return f"{piece.title} must go on the table."
    return " ".join(finding.text for finding in objections(piece.held_back(), progress.table))
