"""Classic Combat Zone in the editor: a figure's profile, gear and group, a door's rating, and force files."""

from pathlib import Path

from ....constraints.games.classic.figures import FigurePiece
from ....constraints.games.classic.setup import ClassicSetup, door_tag
from ....constraints.model.game import Game
from ....constraints.model.pieces import LEADER, Piece
from ....scenarios.games.classic.force_file import force_data, read_force
from ...editor.fields.field import Data, Field, as_list
from ...editor.game_editing import GameEditing


class ClassicEditing(GameEditing[ClassicSetup]):
    model_tags = (LEADER,)

    def piece_fields(self, known: ClassicSetup, data: Data, piece: Piece, view: str) -> list[Field]:
        keys, fields = self.keys_of(data, piece), super().piece_fields(known, data, piece, view)
        if piece.kind == "model":
            return [*fields, keys.text("profile"), keys.text("gear", read=as_list), keys.text("group")]
        if piece.is_a("doors"):
            untagged = [field for field in fields if not field.key.startswith("tags")]
            return [*untagged, *keys.tags([door_tag(rating) for rating in known.scenario.doors])]
        return fields

    def outfit(self, piece: Piece) -> str:
        if not isinstance(piece, FigurePiece):
            return ""
        return ", ".join(filter(None, (piece.group, *dict.fromkeys(entry.name for entry in piece.gear))))

    def read_team(self, source: Path | Data, game: Game) -> Data:
        return force_data(read_force(source))
