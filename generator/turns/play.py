"""Playing steps for whoever is next, to the end. A game that is played out shows that there is room for it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import islice, product

import numpy as np
import shapely

from ...constraints.checking.checker import best_reading
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import overlapping_quarter
from ...constraints.model.table import Table
from ...constraints.turns.next_step import refusal_to_reserve
from ...constraints.turns.progress import Progress, Turn
from ...constraints.turns.referee import objections, open_choice, open_readings
from ...constraints.turns.room import Room, Way, turn_rules
from ...geometry.regions import lattice
from ...geometry.shapes import Poses
from ..request.table_request import dice
from .tactics import Outlook
from .take import unused_values, with_choice, with_piece, with_value

# How much each try minds the room that a piece takes from later ones, against what its side wants.
_CARE = (1.0, 5.0, 40.0, 40.0)
# A side keeps to the generator's taste if it can, and to the warnings if it can.
_STANDARDS = (("error", "warning", "generate-only"), ("error", "warning"), ("error",))
_TRIED, _WEIGHED = 200, 100  # poses
_MOST_OFFERS = 4  # ways and angles that are weighed against each other


@dataclass
class PlayOut:
    """The setup after each player's step. It is `stuck` on these words, or else it ends complete and legal."""

    steps: list[Progress] = field(default_factory=list)
    stuck: str = ""


def play_out(progress: Progress, seed: int, readings: Sequence[Table] = (), first: str | None = None) -> PlayOut:
    """Play all the steps that are left, with ever more care, until a try ends legal. If none does, return the longest.

    The choices are made as one of the `readings` has them, the best for its chooser first. `first` is a piece's id.
    """
    tries, ranked = [], _ranked(progress, readings or open_readings(progress), seed)
    for number, care in enumerate(_CARE):
        for reading in ranked:
            tries.append(_Player(progress, reading, seed, number, care).play(progress, first))
            if not tries[-1].stuck:
                return tries[-1]
    return max(tries, key=lambda one: len(one.steps))


def settled(progress: Progress, seed: int) -> Progress:
    """Take the steps that follow by themselves: those of no player, and reserve for a model that has no room."""
    if not progress.turn or (progress.turn.role and progress.turn.step.reserve != "if-no-room"):
        return progress
    return _Player(progress, open_readings(progress)[0], seed, 0, _CARE[-1]).settle(progress)


def _ranked(progress: Progress, readings: Sequence[Table], seed: int) -> list[Table]:
    if len(readings) == 1:
        return list(readings)
    choices = progress.table.scenario.choices
    chooser = next((choices[name].by for name in readings[0].choices if name not in progress.setup.choices), None)
    rng = dice(seed, "readings")
    worth = [Outlook(reading, rng).worth_to(chooser) + 0.05 * rng.random() for reading in readings]
    return [readings[index] for index in np.argsort(worth)[::-1]]


class _Player:
    """Plays for every side in turn, towards one reading of the choices."""

    def __init__(self, start: Progress, reading: Table, seed: int, number: int, care: float) -> None:
        self._reading, self._seed, self._care = reading, seed, care
        self._rng = dice(seed, "play", number, len(start.setup.steps_taken))
        self._outlook = Outlook(reading, self._rng)

    def play(self, progress: Progress, first: str | None) -> PlayOut:
        result = PlayOut()
        while turn := progress.turn:
            if not (after := self._step(progress, turn, first)):
                result.stuck = _owed(progress, turn)
                return result
            progress, first = self.settle(after), None
            result.steps.append(progress)
        errors = [finding for finding in best_reading(progress.setup)[1] if finding.rule.severity == "error"]
        result.stuck = f"the rule {errors[0].rule.id}" if errors else ""
        return result

    def settle(self, progress: Progress) -> Progress:
        while turn := progress.turn:
            after = None
            if turn.role is None and not self._awaits_dice(progress, turn):
                after = self._step(progress, turn, None, follows=True)
            elif turn.step.reserve == "if-no-room":
                table, waiting = self._table(progress), turn.state.waiting
                if not any(self._has_room(Room(piece, turn, [table])) for piece in waiting):
                    after = self._put(progress, turn, waiting[-1].held_back(), follows=True)
            if not after:
                break
            progress = after
        return progress

    def _awaits_dice(self, progress: Progress, turn: Turn) -> bool:
        """Whether it is a secret of no player's that was to be left blank."""
        choice = progress.table.scenario.choices.get(turn.step.choose or "")
        return bool(choice and not choice.overlap_of and progress.setup.options.get("secrets") == "blank")

    def _has_room(self, room: Room) -> bool:
        """Whether there is a spot on the ground. Nobody has to start on a roof."""
        return any(not way.region(0.0).is_empty for way in room.ways_on(()))

    def _table(self, progress: Progress) -> Table:
        return replace(progress.table, board=self._reading.board, choices=self._reading.choices)

    def _tables_for(self, piece: Piece, progress: Progress, turn: Turn) -> Iterator[Table]:
        """Yield the tables to try a piece on. A step of no player's first tries without the players' later pieces.

        That way it meets a rule about them all, such as one in each corner, and leaves the players free.
        """
        table, later = self._table(progress), progress.states[progress.states.index(turn.state) + 1 :]
        theirs = {other.id for state in later if state.step.by for other in state.waiting if other.kind == piece.kind}
        if theirs and not turn.role:
            yield replace(table, pieces={key: other for key, other in table.pieces.items() if key not in theirs})
        yield table

    def _step(self, progress: Progress, turn: Turn, piece_id: str | None, follows: bool = False) -> Progress | None:
        if turn.is_choice:
            return self._choose(progress, turn, follows)
        piece = next(piece for piece in turn.state.waiting if piece_id in (None, piece.id))
        if turn.step.reserve is True:
            return self._put(progress, turn, piece.held_back(), follows)
        for table in self._tables_for(piece, progress, turn):
            if placed := self._best(piece, turn, table):
                return self._put(progress, turn, placed, follows)
        may_wait = turn.step.reserve == "if-no-room" or not refusal_to_reserve(piece, turn, progress)
        return self._put(progress, turn, piece.held_back(), follows) if may_wait else None

    def _put(self, progress: Progress, turn: Turn, piece: Piece, follows: bool) -> Progress:
        self._outlook.put_down(piece)
        return with_piece(progress, piece, turn.step, self._seed, follows)

    def _choose(self, progress: Progress, turn: Turn, follows: bool) -> Progress | None:
        """Make a choice. Each has dice of its own, so that no open step tells anything of a secret one."""
        name, options = open_choice(progress)
        rng, choice = dice(self._seed, "choice", name), progress.table.scenario.choices.get(turn.step.choose or "")
        if turn.marker:
            deck = unused_values(progress, turn.step)
            return with_value(progress, turn.marker, deck[rng.integers(len(deck))]) if deck else None
        if not options:
            return None
        value = options[rng.integers(len(options))]
        if not choice:
            return self._put(progress, turn, replace(turn.state.waiting[0], carried_by=value), follows)
        if choice.overlap_of:
            made = {**progress.setup.choices, **{key: one.value for key, one in progress.setup.secrets.items()}}
            if not all(half in made for half in choice.overlap_of):
                return None
            value = overlapping_quarter(str(made[half]) for half in choice.overlap_of)
        return with_choice(progress, name, self._reading.choices[name].word if choice.is_place else value, follows)

    def _best(self, piece: Piece, turn: Turn, table: Table) -> Piece | None:
        for severities in _STANDARDS:
            room = Room(piece, turn, [table], severities)
            for ways in self._ways(room, turn, table, last_resort=severities == _STANDARDS[-1]):
                for placed in self._by_merit(room, ways, turn):
                    if not objections(placed, table, more=turn_rules(piece, turn)):
                        return placed
        return None

    def _ways(self, room: Room, turn: Turn, table: Table, last_resort: bool) -> Iterator[list[Way]]:
        """Yield the ways to try: on what the step names, then on the ground, and at last on any roof."""
        step = turn.step
        if step.on_top_of:
            hosts = table.placed(step.on_top_of)
            bare = [host for host in hosts if not any(host.id in other.on_top_of for other in table.placed())]
            for some in (bare, hosts):
                few = [some[index] for index in self._rng.permutation(len(some))[: 2 * _MOST_OFFERS]]
                yield [way for host in few for way in room.ways_on((host.id,))]
        if step.team or not step.on_top_of:
            yield list(room.ways_on(()))
        if last_resort:
            yield room.ways

    def _by_merit(self, room: Room, ways: Sequence[Way], turn: Turn) -> Iterator[Piece]:
        """Yield the best few legal poses for the side. Exact spots are used where rules propose them."""
        pairs, found = list(product(ways, room.angles(ways))), []
        pairs = [pairs[index] for index in self._rng.permutation(len(pairs))]
        most = _MOST_OFFERS if len(ways) > 1 else 2
        for source in (self._spots, self._on_grid, self._in_gaps):
            offers = list(islice(((way, poses) for way, angle in pairs if len(poses := source(way, angle))), most))
            for way, poses in offers:
                poses = poses[self._rng.permutation(len(poses))[: _WEIGHED // len(offers)]]
                scores = self._scores(way.piece, poses, turn.role)
                found.append((scores.max(), len(found), way.piece.posed(poses, int(scores.argmax()))))
            if found:
                break
        return (piece for *_, piece in sorted(found, reverse=True))

    def _scores(self, piece: Piece, poses: Poses, role: str | None) -> np.ndarray:
        # A model that denies its rivals ground is playing well, so only later tries mind that much.
        care = self._care * (0.1 if piece.kind == "model" else 3.0)
        noise = 0.03 * self._rng.random(len(poses))
        return self._outlook.merit(piece, poses, role) - care * self._outlook.crowding(piece, poses) + noise

    def _spots(self, way: Way, angle: float) -> Poses:
        spots, piece = way.spots(angle), way.piece
        if spots is None and piece.is_a("token") and piece.on_top_of:
            spots = Poses.about(piece.form, way.table.pieces[piece.on_top_of[0]].pose.middles).rounded(way.table.tape)
        return self._some_legal(way, Poses(piece.form, np.empty((0, 2))) if spots is None else spots)

    def _on_grid(self, way: Way, angle: float) -> Poses:
        zone = way.rules.zone(replace(way.piece, angle=angle), way.table)
        # Half inches, or half centimetres and their multiples, are easy to measure.
        half = 0.5 if way.table.units != "cm" else 1 / 2.54
        step = half * max(round((zone.area / 4000) ** 0.5 / half), 1)
        return self._some_legal(way, Poses(way.piece.form, lattice(zone, step), angle))

    def _in_gaps(self, way: Way, angle: float) -> Poses:
        inner = shapely.point_on_surface([part for part in shapely.get_parts(way.region(angle)) if not part.is_empty])
        return way.legal(Poses(way.piece.form, shapely.get_coordinates(inner), angle).rounded(way.table.tape))

    def _some_legal(self, way: Way, poses: Poses) -> Poses:
        order = self._rng.permutation(len(poses))
        some = way.legal(poses[order[:_TRIED]])
        return some if len(some) >= 10 or len(poses) <= _TRIED else way.legal(poses)


def _owed(progress: Progress, turn: Turn) -> str:
    """Name the step that could not be taken."""
    if turn.step.choose or turn.marker:
        return f"the choice of {open_choice(progress)[0]}"
    piece = turn.state.waiting[0]
    if turn.step.carried_by:
        return f"{piece.title}, which {turn.step.carried_by.some(progress.table)} must carry"
    return (
        f"{piece.side} model {piece.id}"
        if turn.step.team
        else f"{piece.noun} {len(turn.state.taken) + 1} of {len(turn.state.taken) + turn.state.left}"
    )
