"""Classic Combat Zone in the editor: a figure's profile, gear and group, a door's rating, and force files."""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from ....constraints.games.classic.checker import ClassicSetup, door_tag
from ....constraints.games.classic.figures import FigurePiece
from ....constraints.model.game import Game
from ....constraints.model.pieces import LEADER, Piece
from ....scenarios.games.classic.force_file import force_data, read_force
from ...editor.fields import Data, Field, as_list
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

    def addable_pieces(self, setup: ClassicSetup) -> Sequence[Piece]:
        """List another of each figure that is there, for its own group, and then what any open table offers."""
        models = [piece for piece in setup.pieces if piece.kind == "model"]
        alike = [replace(model, id="", at=None, on_top_of=(), inside=None, reserve=False) for model in models]
        return list(dict.fromkeys([*alike, *super().addable_pieces(setup)]))

    def read_team(self, source: Path | Data, game: Game) -> Data:
        return force_data(read_force(source))

    def plain_team(self, game: Game, size: int, rival: Data) -> Data:
        """Build a force for the points that its rival has. It is always the same, so that a seed remakes a table."""
        from .build_force import build_force

        force = read_force(rival)
        return force_data(build_force(round(force.budget or force.cost), np.random.default_rng(0), taken=[force.name]))
