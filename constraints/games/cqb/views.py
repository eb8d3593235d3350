"""A raid as one viewer is shown it: on a sheet, and in the answer of `next`."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from shapely.geometry.base import BaseGeometry

from ....geometry.squares import ground_of
from ...errors import Message, Syntax
from ...grouping import grouped
from ...model.setup import unusual_flags
from ...turns.next_step import NextStep
from ...views import PUBLIC, REFEREE, View, read_viewer
from ...words import id_order, keyword, listed
from .checker import check_raid
from .options import NONE, legal_spots, options_of, shortfalls
from .order import ENTRIES, FIGURE, MARKERS, RaidStep, due_step, steps_of
from .raid import CIVILIAN, HOSTAGE, MARKER, Raid, RaidPiece
from .scenario import HOSTILE
from .secrets import known_to
from .site import OUTSIDE

_MOST_NAMED = 24
_AMBUSH = "ambush"  # stands for any step that the viewer may not see


@dataclass(frozen=True)
class RaidNextStep(NextStep):
    """`regions` has the legal ground of each floor, in squares; `region` is the ground floor's."""

    regions: Mapping[int, BaseGeometry] = field(default_factory=dict, repr=False)

    @property
    def hint(self) -> str:
        if self.kind == _AMBUSH:
            return "With `--view hostile`, `next` and `place` show each step. `place --auto` plays it."
        return super().hint


def next_in_raid(raid: Raid, view: str = PUBLIC, piece_id: str | None = None) -> RaidNextStep:
    """Describe the step that is due. Only the hostile player's and the referee's view names a hidden piece."""
    viewer = read_viewer(view, raid.scenario)
    if not (step := due_step(raid)):
        return RaidNextStep("Setup is complete. After the ready check, the response moves first.", done=True)
    seen = known_to(raid, OUTSIDE if step.name == ENTRIES else viewer)
    if seen.outside_only and step.role == HOSTILE:  # a viewer in the street learns only whose turn it is
        text = "The hostile player is setting up."
        return RaidNextStep(text, role=HOSTILE, action="place", kind=_AMBUSH, secret=True)
    knows = viewer in (HOSTILE, REFEREE)
    lacking = "".join(f"{words} " for words in shortfalls(raid)) if knows else ""
    text = f"{lacking}The {step.role} player {step.task}{', in secret' if step.secret else ''}"
    if step.pieces is None:
        options = [*options_of(step, seen), *([NONE] if step.optional else [])]
        return RaidNextStep(
            Message(text, _options_text(step, options)),
            role=step.role,
            action="choose",
            choice=step.name,
            options=tuple(options),
            secret=step.secret,
            several=step.most != 1,
        )
    is_named = knows or not step.secret
    piece = next((piece for piece in step.waiting if is_named and piece.id == piece_id), step.waiting[0])
    regions = _regions(step, piece, seen)
    return RaidNextStep(
        f"{text}{f': {_piece_words(piece)}, with {len(step.waiting) - 1} more to come' if is_named else ''}.",
        role=step.role,
        action="place",
        kind=step.name,
        secret=step.secret,
        piece=piece if is_named else None,
        pieces=tuple(other.id for other in step.waiting) if is_named else (),
        flags=("--at SQUARE[,FLOOR]", "--at ROOM", *(["--choose marker=ID"] if step.name == FIGURE else [])),
        find_region=lambda: regions.get(raid.site.ground_floor),
        regions=regions,
    )


def _options_text(step: RaidStep, options: list[str]) -> str | Syntax:
    if not options or options == [NONE]:
        return "."
    if step.name == MARKERS:
        return Syntax(f": from {options[0]} to {options[-1]}.", ".")
    shown = options if len(options) <= _MOST_NAMED else [*options[:_MOST_NAMED], "another"]
    return Syntax(f": {listed(shown, 'or')}.{'' if step.most == 1 else ' Part several with commas.'}", ".")


def _piece_words(piece: RaidPiece) -> str:
    facts = [word for word in (piece.kind == CIVILIAN and CIVILIAN, piece.profile, piece.value, *piece.tags) if word]
    return f"{piece.id} ({' '.join(map(str, facts))})" if facts else piece.id


def _regions(step: RaidStep, piece: RaidPiece, seen: Raid) -> dict[int, BaseGeometry]:
    return {floor: ground_of(squares) for floor, squares in grouped(sorted(legal_spots(step, piece, seen))).items()}


@dataclass(frozen=True)
class StillToDo:
    """What both players know of a raid that they are setting up: its steps, and the size of the hostile force."""

    due: RaidNextStep
    steps: tuple[str, ...]
    figures: Mapping[str, int]  # by what each is called
    traps: int


@dataclass(frozen=True, kw_only=True)
class RaidView(View):
    raid: Raid
    to_do: StillToDo | None = None
    open_doctrines: tuple[str, ...] = ()  # the sides that have yet to choose one

    @property
    def knows_secrets(self) -> bool:
        return self.viewer in (HOSTILE, REFEREE)


def project_raid(raid: Raid, viewer: str = PUBLIC) -> RaidView:
    """Make the view from which one viewer's sheet is drawn."""
    seen = known_to(raid, viewer)
    seen = replace(seen, pieces=tuple(sorted(seen.pieces, key=lambda piece: id_order(piece.id))))
    flags = () if seen.seed is None else unusual_flags(seen)
    legal, to_do = check_raid(raid).legal, _still_to_do(raid, viewer) if due_step(raid) else None
    shared = keyword(viewer), seen.table(), legal, seen.seed, seen.notes, seen.choices
    return RaidView(*shared, flags=flags, raid=seen, to_do=to_do, open_doctrines=_open_doctrines(raid))


def _open_doctrines(raid: Raid) -> tuple[str, ...]:
    """Find the sides with no doctrine. One that was only rolled may be swapped until the entries are chosen."""
    given = raid.options.get("doctrine", ()) if raid.seed is not None and not raid.entries else raid.doctrine.values()
    return tuple(side for side, _ in raid.scenario.doctrines if raid.doctrine.get(side) not in list(given))


def _still_to_do(raid: Raid, viewer: str) -> StillToDo:
    needed = [step for step in steps_of(raid) if step.pieces != () or step.name == MARKER]
    steps = [f"The {step.role} player {step.task}{_how_many(step)}." for step in needed]
    figures = Counter(f"{figure.profile} hostile" for figure in raid.hostiles)
    figures += Counter(HOSTAGE if HOSTAGE in p.tags else CIVILIAN for p in raid.of_kind(CIVILIAN) if not p.at or p.tags)
    return StillToDo(next_in_raid(raid, viewer), tuple(steps), dict(sorted(figures.items())), raid.traps_due)


def _how_many(step: RaidStep) -> str:
    if step.name in (MARKER, FIGURE):
        return ", until all are down"
    return f", {len(step.pieces)} in all" if step.pieces and len(step.pieces) > 1 else ""
