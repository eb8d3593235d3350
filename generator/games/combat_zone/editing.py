"""Combat Zone in the editor: a team can be typed in, a row for each model."""

from collections.abc import Sequence
from pathlib import Path

from ....constraints.model.game import Game
from ....constraints.model.pieces import GONK, LEADER
from ....constraints.model.setup import Setup
from ....scenarios.games.combat_zone.team_file import read_team, team_data
from ...editor.fields.field import Data, as_scores, as_text, worded
from ...editor.game_editing import Column, GameEditing, Row


class CombatZoneEditing(GameEditing[Setup]):
    team_columns = (
        Column("name", "Name"),
        Column("rank", "Rank", options=worded((LEADER, GONK), "Character")),
        Column("count", "How many", "1"),
        Column("eb", "EB"),
        Column("gear", "Gear EB"),
        Column("base", "Base", "27mm"),
        Column("skills", "Skills", "influence 2"),
        Column("keywords", "Keywords"),
    )

    def read_team(self, source: Path | Data, game: Game) -> Data:
        return team_data(read_team(source, game, game.lengths))

    def team_rows(self, team: Data) -> list[Row]:
        return [{key: as_text(value) for key, value in model.items()} for model in team["models"]]

    def team_from(self, name: str, rows: Sequence[Row], before: Data) -> Data:
        models = [{key: as_scores(cell) if key == "skills" else cell for key, cell in row.items()} for row in rows]
        return {**before, "name": name, "models": models}
