"""The team file, for Combat Zone alone."""

from typing import Any

from ....constraints.model.teams import Team
from ... import team_file
from ...catalogue import load_game
from ...team_file import read_team as read_team


def team_data(team: Team) -> dict[str, Any]:
    return team_file.team_data(team, load_game("combat-zone"))
