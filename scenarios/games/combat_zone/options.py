"""The options of `generate` for Cyberpunk RED: Combat Zone."""

from typing import Annotated

from ....constraints.schema import MOST_EB
from ...options import Flag, TeamOptions, whole_number


class CombatZoneOptions(TeamOptions):
    eb: Annotated[
        int | None,
        whole_number(1, MOST_EB),
        Flag("Each team's budget. Unless it is 200 or more, random skips Secret Stash.", "N", survives_reroll=True),
    ] = None

    @property
    def budget(self) -> int | None:
        return self.eb
