"""The answer of `next` for a raid, with no more in it than its viewer may know."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import shapely
from shapely.geometry.base import BaseGeometry

from ....messages import Message, Syntax
from ....turns.next_step import NextStep
from ....views import PUBLIC, REFEREE, read_viewer
from ....words import listed
from ..raid import CIVILIAN, Raid, RaidPiece
from ..scenario import HOSTILE
from ..secrets import known_to
from ..site import OUTSIDE
from .options import NONE, legal_spots, options_of
from .order import ENTRIES, FIGURE, MARKERS, RaidStep, due_step
from .prospects import shortfalls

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
        return f": from {options[0]} to {options[-1]}."
    shown = options if len(options) <= _MOST_NAMED else [*options[:_MOST_NAMED], "another"]
    return Syntax(f": {listed(shown, 'or')}.{'' if step.most == 1 else ' Part several with commas.'}", ".")


def _piece_words(piece: RaidPiece) -> str:
    facts = [word for word in (piece.kind == CIVILIAN and CIVILIAN, piece.profile, piece.value, *piece.tags) if word]
    return f"{piece.id} ({' '.join(map(str, facts))})" if facts else piece.id


def _regions(step: RaidStep, piece: RaidPiece, seen: Raid) -> dict[int, BaseGeometry]:
    boxes: dict[int, list[BaseGeometry]] = {}
    for floor, (x, y) in legal_spots(step, piece, seen):
        boxes.setdefault(floor, []).append(shapely.box(x, y, x + 1, y + 1))
    return {floor: shapely.union_all(boxes[floor]) for floor in sorted(boxes)}
