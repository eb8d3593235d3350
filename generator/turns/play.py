"""Playing steps for whoever is next, to the end. That is `--auto`, and it shows that a table has room for its players.

Each step is greedy, with the sample and the costs of the search, and a charge for the room that it takes from later
pieces. A try that gets stuck starts again with a higher charge. Steps that only have to show that there is room are
first played in haste, on any legal spot.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import islice, product
from math import inf

import numpy as np

from ...constraints.checking.checker import best_reading
from ...constraints.errors import Change, NoTableFound
from ...constraints.ground import distance_inland, is_on_rim
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import overlapping_quarter
from ...constraints.model.setup import SetupT
from ...constraints.model.table import Table
from ...constraints.rules.rule_set import RIGHT_ANGLES, Candidates, RuleSet, conflicts
from ...constraints.turns import referee
from ...constraints.turns.next_step import refusal_to_reserve
from ...constraints.turns.progress import Progress, Turn
from ...constraints.turns.referee import PlacementOption, PlacementOptions
from ...constraints.words import listed
from ...geometry.shapes import Floats, Poses
from ...geometry.tape import on_marks
from ..placing.budget import Budget
from ..placing.sampling import PlacementUnit, Sampler, spots_for
from ..placing.scores import PieceScores, distance_to_nearest
from ..request.table_request import dice
from .take import as_waiting, unused_values, with_choice, with_piece, with_value

# How much each try minds the room that a piece takes from later ones, against what its side wants.
_CARE = (1.0, 5.0, 40.0, 40.0)
# A side keeps to the generator's taste if it can, and to the warnings if it can.
_STANDARDS = (("error", "warning", "generate-only"), ("error", "warning"), ("error",))
_WEIGHED, _GLANCED_AT = 160, 100  # poses
_GREAT = 8.0  # the cost of a great difference to a side
_RIM, _NEAR_RIM = 0.1, 1.0  # the rim as a share of the table's depth, and the cost of terrain right at the edge
_MOST_OFFERS = 4  # ways that are weighed against each other
_MOST_TABLES = 5


@dataclass
class PlayOut:
    """The setup after each player's step. It is `stuck` on these words, or else it ends complete and legal."""

    steps: list[Progress] = field(default_factory=list)
    stuck: str = ""


def play_out(progress: Progress, seed: int, first: str | None = None, wanted: float = inf) -> PlayOut:
    """Play all the steps that are left, with ever more care, until a try ends legal. If none does, return the longest.

    The open choices are made in the way that is best for their chooser, if that has room. `first` is a piece's id.
    Only so many steps are `wanted`: the rest are played to show that there is room for them.
    """
    readings = referee.open_readings(progress)
    ranked = _rank_readings(progress, readings, seed) if wanted and len(readings) > 1 else readings
    return _play_towards(ranked, progress, seed, first, wanted)


def _play_towards(readings: list[Table], progress: Progress, seed: int, first: str | None, wanted: float) -> PlayOut:
    ranks, tries = range(len(readings)), []
    careful = [(rank, number, inf) for number in range(len(_CARE)) for rank in ranks]
    # Haste comes last too, so that no table is stuck on which it has once shown room.
    for rank, number, well in dict.fromkeys([(0, 0, wanted), *careful, *((rank, 0, 0) for rank in ranks)]):
        if not (game := _Player(progress, readings[rank], seed, number).play(progress, first, well)).stuck:
            return game
        if well == inf:  # nobody has judged the steps of a hasty try that failed
            tries.append(game)
    return max(tries, key=lambda one: len(one.steps))


def take_automatic_steps(progress: Progress, seed: int) -> Progress:
    """Take the steps that follow by themselves: those of no player, and reserve for a model that has no room."""
    if not progress.turn or (progress.turn.role and progress.turn.step.reserve != "if-no-room"):
        return progress
    return _Player(progress, referee.open_readings(progress)[0], seed, len(_CARE) - 1).settle(progress)


def _rank_readings(progress: Progress, readings: Sequence[Table], seed: int) -> list[Table]:
    choices = progress.table.scenario.choices
    chooser = next((choices[name].by for name in readings[0].choices if name not in progress.setup.choices), None)
    rng = dice(seed, "readings")
    worth = [_Outlook(reading, rng).worth_to(chooser) + 0.05 * rng.random() for reading in readings]
    return [readings[index] for index in np.argsort(worth)[::-1]]


class _Player:
    """Plays for every side in turn, towards one reading of the choices."""

    def __init__(self, start: Progress, reading: Table, seed: int, number: int) -> None:
        self._reading, self._seed, self._care, self._in_haste = reading, seed, _CARE[number], False
        self._rng = dice(seed, "play", number, len(start.setup.steps_taken))
        self._spacing = RuleSet(reading.plain_rules("error"))  # one for all steps, as it remembers the clearances

    @cached_property
    def _outlook(self) -> "_Outlook":
        return _Outlook(self._reading, self._rng)

    def play(self, progress: Progress, first: str | None, well: float) -> PlayOut:
        """Play so many steps `well`, and the rest in haste."""
        steps: list[Progress] = []
        while turn := progress.turn:
            self._in_haste = len(steps) >= well
            if not (after := self._step(progress, turn, first)):
                return PlayOut(steps, _name_stuck_step(progress, turn))
            progress, first = self.settle(after), None
            steps.append(progress)
        errors = [finding for finding in best_reading(progress.setup)[1] if finding.rule.severity == "error"]
        return PlayOut(steps, f"the rule {errors[0].rule.id}" if errors else "")

    def settle(self, progress: Progress) -> Progress:
        while turn := progress.turn:
            after = None
            if turn.role is None and not self._awaits_dice(progress, turn):
                after = self._step(progress, turn, None, follows=True)
            elif turn.step.reserve == "if-no-room" and not self._in_haste:
                # Only the ground counts: nobody has to start on a roof.
                table, waiting = self._table(progress), turn.state.waiting
                ways = (way for piece in waiting for way in PlacementOptions(piece, turn, [table]).ways_on(()))
                if all(way.region(0.0).is_empty for way in ways):
                    after = self._put(progress, turn, waiting[-1].held_back(), follows=True)
            if not after:
                break
            progress = after
        return progress

    def _awaits_dice(self, progress: Progress, turn: Turn) -> bool:
        """Whether it is a secret of no player's that was to be left blank."""
        choice = progress.table.scenario.choices.get(turn.step.choose or "")
        return bool(choice and not choice.overlap_of and progress.setup.options.get("secrets") == "blank")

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
            if placed := (self._any if self._in_haste else self._best)(piece, turn, table):
                return self._put(progress, turn, placed, follows)
        may_wait = turn.step.reserve == "if-no-room" or not refusal_to_reserve(piece, turn, progress)
        return self._put(progress, turn, piece.held_back(), follows) if may_wait else None

    def _put(self, progress: Progress, turn: Turn, piece: Piece, follows: bool) -> Progress:
        if not self._in_haste:
            self._outlook.follow(piece)
        return with_piece(progress, piece, turn.step, self._seed, follows)

    def _choose(self, progress: Progress, turn: Turn, follows: bool) -> Progress | None:
        """Make a choice. Each has dice of its own, so that no open step tells anything of a secret one."""
        name, options = referee.open_choice(progress)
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
            room = PlacementOptions(piece, turn, [table], severities)
            for ways in self._ways(room, turn, table, last_resort=severities == _STANDARDS[-1]):
                for placed in self._by_cost(ways, turn.role):
                    if not referee.objections(placed, table, more=referee.turn_rules(piece, turn)):
                        return placed
        return None

    def _any(self, piece: Piece, turn: Turn, table: Table) -> Piece | None:
        """Put a piece on any legal spot. What its rules cannot tell beforehand is left to the check at the end."""
        for ways in self._ways(PlacementOptions(piece, turn, [table]), turn, table, last_resort=True):
            for source, way in product((self._at_a_glance, self._sample, _in_gaps), ways):
                if len(poses := source(way)):
                    return way.piece.posed(poses, int(self._rng.integers(len(poses))))
        return None

    def _ways(
        self, room: PlacementOptions, turn: Turn, table: Table, last_resort: bool
    ) -> Iterator[list[PlacementOption]]:
        """Yield the ways to try: on what the step names, then on the ground, and at last on any roof."""
        if seat := turn.step.seat(room.piece, table):
            hosts = table.placed(seat.hosts)
            bare = [host for host in hosts if not any(host.id in other.supports for other in table.placed())]
            for some in (bare, hosts):
                few = [some[index] for index in self._rng.permutation(len(some))[: 2 * _MOST_OFFERS]]
                yield [way for host in few for way in room.ways_on((host.id,))]
        if not room.seat:
            yield list(room.ways_on(()))
        if last_resort:
            yield room.ways

    def _by_cost(self, ways: Sequence[PlacementOption], role: str | None) -> Iterator[Piece]:
        """Yield the best legal pose of each of a few ways, the best first. The least patch of ground serves at last."""
        ways = [ways[index] for index in self._rng.permutation(len(ways))]
        for source in (self._sample, _in_gaps):
            offers, found = list(islice(((way, poses) for way in ways if len(poses := source(way))), _MOST_OFFERS)), []
            for way, poses in offers:
                poses = poses[: _WEIGHED // len(offers)]
                cost = self._outlook.cost_to(role, way.piece, poses, self._care) + 0.2 * self._rng.random(len(poses))
                found.append((cost.min(), len(found), way.piece.posed(poses, int(cost.argmin()))))
            yield from (piece for *_, piece in sorted(found))

    def _at_a_glance(self, way: PlacementOption) -> Poses:
        piece, table, rules = way.piece, way.table, way.rules
        poses = spots_for(piece, table, rules) or rules.grid(piece, table, table.tape.coarse, [0.0], _GLANCED_AT)
        poses = rules.allowed(piece, poses, table)
        # A ruined corner is kept clear of all that its legs span, since a later step may put a token there.
        spanned = Poses(piece.form.spanned, poses.at, poses.angles)
        return poses[~self._spacing.around(piece, table).block(spanned)] if len(poses) else poses

    def _sample(self, way: PlacementOption) -> Poses:
        sampler = Sampler(way.table, way.rules, self._rng, Budget())
        return sampler.sample(PlacementUnit((way.piece.id,)), way.table, _WEIGHED).first


def _name_stuck_step(progress: Progress, turn: Turn) -> str:
    """Name the step that could not be taken."""
    if turn.step.choose or turn.marker:
        return f"the choice of {referee.open_choice(progress)[0]}"
    piece = turn.state.waiting[0]
    if turn.step.carried_by:
        return f"{piece.title}, which {turn.step.carried_by.some(progress.table)} must carry"
    if turn.step.team:
        return f"{piece.side} model {piece.id}"
    return f"{piece.noun} {len(turn.state.taken) + 1} of {len(turn.state.taken) + turn.state.left}"


def _in_gaps(way: PlacementOption) -> Poses:
    return Poses.joined([way.inner_poses(angle) for angle in RIGHT_ANGLES[: 1 if way.piece.form.diameter else None]])


class _Outlook(PieceScores):
    """What each side wants, under one reading of the choices. It is kept up as pieces go down."""

    def __init__(self, table: Table, rng: np.random.Generator) -> None:
        super().__init__(table, Sampler(table, RuleSet(table.plain_rules("error")), rng, Budget()))
        self._table = table

    def follow(self, piece: Piece) -> None:
        """Take a piece that is placed or held back out of its claim, and the ground it denies out of the others."""
        for claim in self.claims:
            claim.pieces = [other for other in claim.pieces if other.id != piece.id]
            gap = self._rule_set.clearance(piece, claim.pieces[0], self._table) if piece.at and claim.pieces else None
            if gap is not None:
                claim.spots = claim.spots[~conflicts(piece.pose.footprints, claim.spots.footprints, gap)[0]]
        self._table = self._table.with_pieces([piece])

    def _lead(self, points: Floats, role: str | None) -> Floats:
        """Measure how much nearer each point is to the side's ground than to its rivals', in widths of the table."""
        table, rivals = self._table, [other for other in self._table.scenario.roles if other != role]
        grounds = (self.ground_of(sides, table) for sides in ([role], rivals))
        own, theirs = (distance_to_nearest(points, g if len(g) else np.array([table.board.centre])) for g in grounds)
        return (theirs - own) / table.board.width

    def cost_to(self, role: str | None, piece: Piece, poses: Poses, care: float) -> Floats:
        """Cost poses for the side that places the piece, with this much `care` for the room of later ones."""
        table, points = self._table.with_pieces([piece]), poses.middles
        denied = 3 * _GREAT * care * self.room_denied(piece, poses, table, other_pieces=1 / 3)
        if piece.kind == "model":
            # One that denies its rivals ground is playing well, so only later tries mind that much.
            return 0.1 * denied + self.cost(Candidates({piece.id: poses}, denied), table)
        if piece.is_a("token") and piece.supports:
            return _GREAT * distance_to_nearest(points, table.pieces[piece.supports[0]].pose.middles)
        cost = ~on_marks(poses.vertices[:, 0], table.tape.coarse).all(axis=1) / 2
        if role and piece.is_a("token"):
            cost = cost + 2 * (is_on_rim(poses, table) - self._lead(points, role))
        elif role:
            # Terrain serves best as cover on the way in, so a side wants it in its own half, apart and off the rim.
            others = [other.pose.middles for other in table.placed() if other.is_a("terrain")]
            cost = cost - (distance_to_nearest(points, np.vstack(others)).clip(max=8) / 8 if others else 0.0)
            cost += _NEAR_RIM * np.maximum(1 - distance_inland(poses, table) / (_RIM * table.board.height), 0)
            cost += np.abs(self._lead(points, role) - 0.2)
            cost += np.linalg.norm(points - table.board.centre, axis=1) / table.board.width
        return 3 * denied + _GREAT * cost

    def worth_to(self, role: str | None) -> float:
        """Score this reading for the side that chooses it: tokens near its zone, and shelter and room within it."""
        table, claims = self._table, [claim for claim in self.claims if claim.pieces[0].kind == "model"]
        tokens = [piece.pose.middles for piece in table.placed() if piece.is_a("token")]
        lead = float(self._lead(np.vstack(tokens), role).mean()) if tokens else 0.0
        own = [claim for claim in claims if claim.pieces[0].side == role and len(claim.spots)]
        exposed = float(self.model_cost(own[0].pieces[0], own[0].spots, table).mean()) if own else 0.0
        return 3 * lead - exposed / (2 * _GREAT) - sum(len(claim.spots) < 4 * len(claim.pieces) for claim in claims)


def leave_to_players(finished_table: Callable[[int], SetupT], seed: int) -> SetupT:
    """Make a finished table and take the players' part away. It is kept if it plays out under every open choice."""
    cause, changes = "", []
    for number in range(_MOST_TABLES):
        own_seed = int(dice(seed, "another table", number).integers(10**9)) if number else seed
        opened = without_players_part(replace(finished_table(own_seed), seed=seed))
        progress = take_automatic_steps(Progress(opened), seed)
        for reading in referee.open_readings(progress):
            if stuck := _play_towards([reading], progress, seed, None, wanted=0).stuck:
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
    unvalued = {piece.id for piece in table.pieces.values() if table.knowers_of(piece)}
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
