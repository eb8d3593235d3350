"""`generate --players-place`: a table with only what no player decides, and room for all that they will."""

from collections.abc import Callable
from dataclasses import replace

from ...constraints.checking.checker import best_reading
from ...constraints.errors import Change, NoTableFound
from ...constraints.model.pieces import Piece
from ...constraints.model.setup import SetupT
from ...constraints.model.table import Table
from ...constraints.turns.progress import Progress
from ...constraints.turns.referee import open_readings
from ...constraints.words import listed
from ..request.table_request import dice
from .play import play_out, settled
from .take import as_waiting

_MOST_TABLES = 5


def leave_to_players(finished_table: Callable[[int], SetupT], seed: int) -> SetupT:
    """Make a finished table and take the players' part away. It is kept if it plays out under every open choice."""
    cause, changes = "", []
    for number in range(_MOST_TABLES):
        own_seed = int(dice(seed, "another table", number).integers(10**9)) if number else seed
        opened = without_players_part(replace(finished_table(own_seed), seed=seed))
        progress = settled(Progress(opened), seed)
        for reading in open_readings(progress):
            if stuck := play_out(progress, seed, [reading]).stuck:
                made = [f"{name}={way.word}" for name, way in reading.choices.items() if name not in opened.choices]
                cause = f"{stuck}{f', with {listed(made)}' if made else ''}"
                changes = [Change("settling a choice with", {"choices": ""})] if made else []
                break
        else:
            setup = progress.setup
            return replace(opened, pieces=setup.pieces, choices=setup.choices, secrets=setup.secrets)
    reason = f"No table was found that leaves room for every step, whatever is chosen. None was found for {cause}."
    raise NoTableFound(reason, changes=[*changes, Change("fewer", {"models": ""}), Change("a larger", {"board": ""})])


def without_players_part(setup: SetupT) -> SetupT:
    """Take away what the players place and choose, and all that rests on it. What was kept or pinned stays."""
    table, kept, pinned = best_reading(setup)[0], setup.options.get("keep") or (), setup.options.get("choices") or {}
    # Steps take like tokens in the table's order. Those that a rule sets against terrain come before the loose ones.
    set_against = _resting_on({piece.id for piece in table.placed() if piece.is_a("terrain")}, table)
    in_order = sorted(table.pieces.values(), key=lambda piece: piece.id not in set_against)
    progress = Progress(setup, replace(table, pieces={piece.id: piece for piece in in_order}))
    stepped = {piece.id for state in progress.states for piece in state.taken}
    theirs = {p.id for one in progress.states if one.step.by or one.step.team for p in one.taken if p.id not in kept}
    lifted = theirs | _resting_on(theirs, table)
    for ids in ({piece.id for piece in state.taken if piece.is_a("token")} for state in progress.states):
        lifted |= ids.difference(kept) if ids & lifted else set()
    # The steps list the tokens. Terrain waits in the file, since it has its size from the kit.
    gone = {key for key in lifted if table.pieces[key].is_a("token") or key not in stepped}
    unvalued = {
        piece.id for hidden in table.scenario.face_down if hidden.known_to for piece in table.select(hidden.pieces)
    }
    pieces = (as_waiting(piece) if piece.id in lifted else piece for piece in setup.pieces if piece.id not in gone)
    open_choices = {state.step.choose for state in progress.states} - set(pinned)
    return replace(
        setup,
        players_place=True,
        zones_only=False,
        pieces=tuple(replace(piece, value=None) if piece.id in unvalued else piece for piece in pieces),
        choices={name: value for name, value in setup.choices.items() if name not in open_choices},
        secrets={name: secret for name, secret in setup.secrets.items() if name not in open_choices},
    )


def _resting_on(ids: set[str], table: Table) -> set[str]:
    """Find the pieces that these hold, or that a rule sets against them."""
    rules, held = table.plain_rules("error"), [table.pieces[key] for key in ids if table.pieces[key].at]

    def rests(piece: Piece) -> bool:
        if piece.carried_by in ids or any(below.id in ids for below in table.beneath(piece)):
            return True
        return bool(piece.at) and any(rule.moves_with(piece, other, table) for rule in rules for other in held)

    found = {piece.id for piece in table.pieces.values() if piece.id not in ids and rests(piece)}
    return found | _resting_on(ids | found, table) if found else found
