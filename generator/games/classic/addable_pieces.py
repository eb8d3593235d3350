"""What the editor may add to a classic table."""

from dataclasses import replace

from ....constraints.games.classic.setup import ClassicSetup
from ....constraints.model.pieces import Piece
from ...centimetres import restored_form
from ...editor.addable_pieces import addable_pieces


def addable_figures(setup: ClassicSetup) -> list[Piece]:
    """List another of each figure that is there, for its own group, and then what any open table offers."""
    models = [piece for piece in setup.pieces if piece.kind == "model"]
    alike = [replace(model, id="", at=None, on_top_of=(), inside=None, reserve=False) for model in models]
    usual = [replace(piece, form=restored_form(piece.form)) for piece in addable_pieces(setup)]
    return list(dict.fromkeys([*alike, *usual]))
