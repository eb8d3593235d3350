"""The steps of a raid's setup, in the chapter's order, and which of them is due."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from ...model.setup import THEN
from ...words import counted
from .raid import BARRICADE, CAMERA, CIVILIAN, EVIDENCE, MARKER, Raid, RaidPiece
from .scenario import HOSTILE, RESPONSE
from .site import ANCHOR, FALLBACK, TRAP, WATCH

GENUINE, BURNING, MARKERS, OVERWATCH, TRAPS = "genuine", "burning", "markers", "overwatch", "traps"
ENTRIES, REVEAL, PRIORITY, WEAKENED, OPERATOR = "entries", "reveal", "priority", "weakened", "operator"
EXTRA_TRAP, KEYCARD, RETREAT = "extra-trap", "keycard", "retreat"
FIGURE = "figure"


@dataclass(frozen=True)
class RaidStep:
    """A choice called `name`; or, if it has `pieces`, the placing of those, which are of the sort `name`.

    `task` follows "The hostile player". A choice takes up to `most` answers, or any number if that is None.
    """

    role: str
    name: str
    task: str
    secret: bool = False
    pieces: tuple[RaidPiece, ...] | None = None
    most: int | None = None
    optional: bool = False

    @property
    def waiting(self) -> list[RaidPiece]:
        return [piece for piece in self.pieces or () if piece.waits]

    @property
    def sort(self) -> str:
        """Its name, less the number that tells one retreat from the next."""
        return RETREAT if self.name.startswith(RETREAT) else self.name


def due_step(raid: Raid) -> RaidStep | None:
    """Return the step that is next, or None if the raid is not set up in turn or is complete."""
    if not raid.players_place:
        return None
    made = {word for line in raid.steps_taken for word in line.removeprefix(THEN).split()[1:2] if "choose " in line}

    def is_open(step: RaidStep) -> bool:
        return step.name not in made if step.pieces is None else bool(step.waiting)

    return next(filter(is_open, steps_of(raid)), None)


def with_choices_made(raid: Raid, choices: Iterable[str]) -> Raid:
    """Return a raid that is set up in turn, with these steps behind it."""
    return replace(raid, players_place=True, steps_taken=tuple(f"{THEN}choose {name}" for name in choices))


def in_turn(raid: Raid) -> Raid:
    """Return any raid as one that is set up in turn. A typed one with no entries goes on from there."""
    if raid.players_place:
        return raid
    names = [step.name for step in steps_of(raid) if step.pieces is None]
    return with_choices_made(raid, names if raid.entries else names[: names.index(ENTRIES)])


def steps_of(raid: Raid) -> list[RaidStep]:
    """List every step. Which steps there are depends on no secret."""
    entries = RaidStep(RESPONSE, ENTRIES, "looks at the outside view alone, and chooses one or more entries")
    return [*_hostile_setup(raid), entries, *_response_doctrine(raid), *_hostile_doctrine(raid)]


def _secret(name: str, task: str, most: int | None = None, optional: bool = True) -> RaidStep:
    return RaidStep(HOSTILE, name, task, secret=True, most=most, optional=optional)


def _placing(name: str, task: str, pieces: Sequence[RaidPiece]) -> RaidStep:
    return RaidStep(HOSTILE, name, task, secret=name in (FIGURE, TRAP), pieces=tuple(pieces))


def usual_and_extra(raid: Raid, kind: str) -> tuple[list[RaidPiece], list[RaidPiece]]:
    """Split the traps, barricades or cameras into those of the hostile setup, and those that the doctrine adds."""
    pieces, faction = raid.of_kind(kind), raid.hostile_doctrine
    if kind == TRAP:
        usual = raid.traps_due - (faction.extra_traps if faction else 0)
    else:
        extra = {BARRICADE: faction.extra_barricades, CAMERA: faction.extra_cameras}[kind] if faction else 0
        usual = max(len(pieces) - extra, 0)
    return pieces[:usual], pieces[usual:]


def _hostile_setup(raid: Raid) -> Iterator[RaidStep]:
    limits, mission = raid.scenario.limits, raid.mission
    yield _secret(ANCHOR, "claims the Anchor, the room that must not fall", limits.anchors, optional=False)
    yield _secret(WATCH, "claims the Watch rooms, usually {} or {}".format(*limits.watch_rooms))
    yield _secret(FALLBACK, "claims the Fallback rooms")
    yield _secret(TRAP, "claims the Trap rooms, each to have a trap in it or next door")
    if raid.of_kind(EVIDENCE):
        is_stake = bool(mission and mission.stake == EVIDENCE)
        yield _secret(GENUINE, "chooses which evidence is genuine", 1 if is_stake else None, optional=not is_stake)
        yield _secret(BURNING, "chooses which other evidence is already being destroyed")
    yield RaidStep(HOSTILE, MARKERS, "chooses how many concealment markers to lay, decoys included", most=1)
    yield _placing(MARKER, "lays a concealment marker on a free square of a room", raid.of_kind(MARKER))
    figures = [*raid.hostiles, *raid.of_kind(CIVILIAN)]
    figures.sort(key=lambda figure: not figure.tags)  # the leader and the hostage first, while the Anchor has room
    yield _placing(FIGURE, "hides a figure under a marker, or stands it on a free square in the open", figures)
    yield _secret(OVERWATCH, "chooses who is on Overwatch in each Watch room")
    yield _placing(BARRICADE, "places a barricade in a room", usual_and_extra(raid, BARRICADE)[0])
    yield _placing(CAMERA, "places a camera, in a room or on the street", usual_and_extra(raid, CAMERA)[0])
    yield _secret(TRAPS, "chooses the kind of each trap, in order", optional=False)
    yield _placing(TRAP, "places a trap on a free square of a room", usual_and_extra(raid, TRAP)[0])


def _response_doctrine(raid: Raid) -> Iterator[RaidStep]:
    if not (doctrine := raid.response_doctrine):
        return
    for name, number, task in (
        (REVEAL, doctrine.reveals, f"turns over {counted(doctrine.reveals, 'marker')}"),
        (PRIORITY, doctrine.priority_rooms, f"names {counted(doctrine.priority_rooms, 'priority room')}"),
        (WEAKENED, doctrine.weakened_entries, f"weakens {counted(doctrine.weakened_entries, 'locked way')} in"),
        (OPERATOR, int(doctrine.prepared_breach), "names the operator who starts at the prepared breach"),
    ):
        if number:
            yield RaidStep(RESPONSE, name, f"{task}, for {doctrine.name}", most=number, optional=True)


def _hostile_doctrine(raid: Raid) -> Iterator[RaidStep]:
    if not (faction := raid.hostile_doctrine):
        return
    edge = f"for {faction.name}"
    if faction.extra_traps:
        yield _secret(EXTRA_TRAP, f"chooses the kind of the extra trap, {edge}", faction.extra_traps, optional=False)
    for kind in (TRAP, BARRICADE, CAMERA):
        yield _placing(kind, f"places an extra {kind}, {edge}", usual_and_extra(raid, kind)[1])
    if doors := faction.keycard_doors:
        task = f"seals {counted(doors, 'door')} with a keycard, {edge}"
        yield RaidStep(HOSTILE, KEYCARD, task, most=doors, optional=True)
    for number in range(1, faction.extra_routes + 1):
        name = RETREAT if number == 1 else f"{RETREAT}-{number}"
        yield _secret(name, f"marks a line of retreat by its first and last room, {edge}", 2)
