"""The hostile force as figures: how many of each sort, how they pair off, and who goes under which marker."""

import math
from dataclasses import dataclass
from random import Random

from ....constraints.games.cqb.raid import (
    BURNING,
    CIVILIAN,
    COPIED,
    EVIDENCE,
    GENUINE,
    HOSTAGE,
    MODEL,
    OVERWATCH,
    STRONG,
    WEAK,
)
from ....constraints.games.cqb.scenario import HOSTILE, Mission
from ....constraints.model.pieces import LEADER
from .ambush import Ambush
from .floorspace import Floorspace
from .request import RaidRequest

Group = list[str]  # the profiles under one marker


@dataclass(frozen=True)
class HostileForce:
    """The hostiles, who start under markers but for the `sentries`. The first of the strong is the leader."""

    sentries: int
    strong: int
    weak: int
    civilians: int
    weak_together: int

    @classmethod
    def of(cls, request: RaidRequest, already_open: int, cramped: bool) -> "HostileForce":
        scenario, total = request.scenario, request.hostiles
        mission, open_under = scenario.missions[request.mission], scenario.limits.open_share_under * total
        sentries = 0 if cramped else min(total // scenario.forces.hostiles_per_sentry, math.ceil(open_under) - 1)
        hidden = max(total - max(sentries, already_open), 1)
        strong = min(max(total // scenario.forces.hostiles_per_strong, 1), hidden)
        civilians = mission.hidden_civilians + (mission.stake == HOSTAGE)
        # Turning a marker over should not lay half of a small force bare.
        together = scenario.limits.weak_per_marker
        reveals = scenario.doctrines.response[request.doctrine["response"]].reveals
        together = 1 if reveals and sentries + reveals * together >= open_under else together
        return cls(max(sentries - already_open, 0), strong, hidden - strong, civilians, together)

    def markers_for(self, full_groups: int) -> int:
        """Count the markers that are needed if so many hide as many weak figures as they may."""
        return self.strong + self.weak - full_groups * (self.weak_together - 1) + self.civilians

    @property
    def full_groups(self) -> range:
        most = self.weak // self.weak_together
        return range(most // 2, most + 1)

    def markers(self, decoy_share: float, dice: Random) -> int:
        """Roll the number of markers before the figures pair off, so that it does not tell how they did."""
        most, least = self.markers_for(self.full_groups[0]), self.markers_for(self.full_groups[-1])
        wanted = max(round((most + least) / 2 / (1 - decoy_share)), most + 1) + dice.randint(0, 1)
        return wanted if decoy_share else most

    def groups(self, markers: int, dice: Random) -> list[Group]:
        """Group the figures for their markers. They bunch up where markers are short, so as to leave a decoy."""
        full = dice.choice([n for n in self.full_groups if self.markers_for(n) < markers] or [self.full_groups[-1]])
        singles = self.weak - full * self.weak_together
        return [[STRONG]] * self.strong + [[WEAK] * self.weak_together] * full + [[WEAK]] * singles


def hide_figures(space: Floorspace, ambush: Ambush, groups: list[Group], mission: Mission, dice: Random) -> None:
    """Put the figures under their markers. The leader and the hostage go to the Anchor."""
    anchor = ambush.anchors[0]
    posts = sorted(ambush.held, key=lambda marker: (marker.room != anchor, marker.id in ambush.lanes, dice.random()))
    for marker, group in zip(posts, [groups[0], *dice.sample(groups[1:], len(groups) - 1)], strict=True):
        for index, profile in enumerate(group):
            lane = None if index else ambush.lanes.get(marker.id)
            tags = ((LEADER,) if marker is posts[0] else ()) + ((OVERWATCH,) if lane else ())
            space.new(MODEL, side=HOSTILE, profile=profile, hidden_by=marker.id, tags=tags, covers=lane)
    for sentry in space.of_kind(MODEL):
        if sentry.id in ambush.lanes:
            space.change(sentry, tags=(OVERWATCH,), covers=ambush.lanes[sentry.id])
    for index, marker in enumerate(sorted(ambush.civilians, key=lambda marker: marker.room != anchor)):
        space.new(CIVILIAN, hidden_by=marker.id, tags=(HOSTAGE,) if mission.stake == HOSTAGE and not index else ())


def value_evidence(space: Floorspace, anchor: str, mission: Mission, dice: Random) -> None:
    """Mark evidence as genuine or not. Where it is the stake, the one genuine piece is in the Anchor."""
    pieces = sorted(space.of_kind(EVIDENCE), key=lambda piece: (piece.room != anchor, dice.random()))
    for index, piece in enumerate(pieces):
        values = (COPIED, BURNING) if index else (GENUINE,)
        space.change(piece, value=dice.choice(values if mission.stake == EVIDENCE else (GENUINE, COPIED, BURNING)))
