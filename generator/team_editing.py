"""Team files in the editor: a team can be typed in, a row for each model."""

from collections.abc import Sequence
from pathlib import Path

from ..constraints.model.game import Game
from ..constraints.model.pieces import GONK
from ..constraints.model.setup import Setup
from ..constraints.words import capitalised
from ..geometry.lengths import in_unit
from ..scenarios.team_file import read_team, team_data
from .editor.fields.field import Data, as_scores, as_text, worded
from .editor.game_editing import Column, GameEditing, Row


class TeamEditing(GameEditing[Setup]):
    def __init__(self, game: Game) -> None:
        usual, base = game.team, in_unit(game.lengths["base"], "mm", 1)
        ranks = worded(usual.ranks, "Character" if GONK in usual.ranks else "None")
        self.team_columns = (
            Column("name", "Name"),
            *([Column("rank", "Rank", options=ranks)] if usual.ranks else []),
            Column("count", "How many", "1"),
            Column(usual.cost_key, capitalised(usual.cost)),
            Column("gear", f"Gear {usual.cost}"),
            Column("base", "Base", f"{base:g}mm"),
            *([Column("skills", "Skills", f"{game.skills[0]} 2")] if game.skills else []),
            Column("keywords", "Keywords"),
        )

    def read_team(self, source: Path | Data, game: Game) -> Data:
        return team_data(read_team(source, game, game.lengths), game)

    def team_rows(self, team: Data) -> list[Row]:
        return [{key: as_text(value) for key, value in model.items()} for model in team["models"]]

    def team_from(self, name: str, rows: Sequence[Row], before: Data) -> Data:
        models = [{key: as_scores(cell) if key == "skills" else cell for key, cell in row.items()} for row in rows]
        return {**before, "name": name, "models": models}
