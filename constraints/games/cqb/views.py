"""A raid as one viewer's sheet shows it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...model.remake import unusual_flags
from ...views import PUBLIC, REFEREE, View
from ...words import id_order, keyword
from .checker import check_raid
from .raid import CIVILIAN, HOSTAGE, MARKER, Raid
from .scenario import HOSTILE
from .secrets import known_to
from .turns.next_step import RaidNextStep, next_in_raid
from .turns.order import FIGURE, RaidStep, due_step, steps_of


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

    @property
    def knows_secrets(self) -> bool:
        return self.viewer in (HOSTILE, REFEREE)


def project_raid(raid: Raid, viewer: str = PUBLIC) -> RaidView:
    seen = known_to(raid, viewer)
    seen = replace(seen, pieces=tuple(sorted(seen.pieces, key=lambda piece: id_order(piece.id))))
    flags = () if seen.seed is None else unusual_flags(seen)
    legal, to_do = check_raid(raid).legal, _still_to_do(raid, viewer) if due_step(raid) else None
    shared = keyword(viewer), seen.table(), legal, seen.seed, seen.notes, seen.choices
    return RaidView(*shared, flags=flags, raid=seen, to_do=to_do)


def _still_to_do(raid: Raid, viewer: str) -> StillToDo:
    steps = [
        f"The {step.role} player {step.task}{_how_many(step)}."
        for step in steps_of(raid)
        if step.pieces != () or step.name == MARKER
    ]
    figures = Counter(f"{figure.profile} hostile" for figure in raid.hostiles)
    figures += Counter(HOSTAGE if HOSTAGE in p.tags else CIVILIAN for p in raid.of_kind(CIVILIAN) if not p.at or p.tags)
    return StillToDo(next_in_raid(raid, viewer), tuple(steps), dict(sorted(figures.items())), raid.traps_due)


def _how_many(step: RaidStep) -> str:
    if step.name in (MARKER, FIGURE):
        return ", until all are down"
    return f", {len(step.pieces)} in all" if step.pieces and len(step.pieces) > 1 else ""
