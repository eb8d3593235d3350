"""Changing a setup by one step, and taking one back. `steps_taken` has a line for each, which holds no secret."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from ...constraints.checking.checker import best_reading
from ...constraints.errors import BadInput, IllegalStep
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import SetupStep
from ...constraints.model.setup import THEN, Secret, SetupT
from ...constraints.schema import number_or_word
from ...constraints.turns.progress import Progress
from ...constraints.words import listed
from ..request.table_request import dice
from .move import Placed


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
    return BadInput(f'steps_taken has "{verb} {words}", which is no step here. Take that line out of the file.')


def without_step(setup: SetupT, verb: str, name: str) -> tuple[SetupT, str]:
    """Undo a step on an open table, and name what is undone."""
    if verb == "choose":
        choices = {key: value for key, value in setup.choices.items() if key != name}
        secrets = {key: secret for key, secret in setup.secrets.items() if key != name}
        return replace(setup, choices=choices, secrets=secrets), f"the choice of {name}"
    if verb not in ("place", "reserve", "hide"):
        raise no_such_step(verb, name)
    if not (piece := next((piece for piece in setup.pieces if piece.id == name), None)):
        return setup, name
    if verb == "hide":
        return setup.with_pieces([replace(piece, value=None)]), f"the value of {name}"
    if riders := [other.id for other in setup.pieces if name in (*other.supports, other.carried_by)]:
        raise IllegalStep(f"{piece.title} cannot be taken back while it holds {riders[0]}. Take that off first.")
    if piece.is_a("token"):
        return replace(setup, pieces=tuple(other for other in setup.pieces if other is not piece)), name
    return setup.with_pieces([as_waiting(piece)]), name
