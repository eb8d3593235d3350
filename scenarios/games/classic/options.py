"""The options of `generate` for classic Combat Zone."""

from typing import Annotated

from ....constraints.schema import MOST_BUILT_POINTS
from ...options import Flag, TableOptions, TeamsOption, whole_number


class ClassicOptions(TableOptions):
    teams: TeamsOption = ()
    points: Annotated[
        int | None,
        whole_number(0, MOST_BUILT_POINTS),
        Flag("Each side's budget, in classic Combat Zone or a game of your own.", "N"),
    ] = None
