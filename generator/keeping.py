"""Which pieces of another table `--keep` takes over."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ..constraints.errors import BadInput, unknown
from ..constraints.pieces import Piece
from ..constraints.scenario import Scenario
from ..constraints.setup import Setup
from ..constraints.words import keyword


def kept_pieces(
    source: Setup, selectors: Sequence[str], scenario: Scenario, measures: Mapping[str, float]
) -> tuple[Piece, ...]:
    """Those that any of the words names, by id, kind, trait, side or tag, and whatever holds them up."""
    table, kept = source.table(), set()
    for word in (word.strip() for selector in selectors for word in selector.split(",") if word.strip()):
        pieces = [piece for piece in source.pieces if piece.id == word]
        pieces = pieces or [
            piece for piece in source.pieces if {keyword(word), keyword(word).removesuffix("s")} & _words(piece)
        ]
        if not pieces and keyword(word) != "terrain":
            known = [*sorted({word for piece in source.pieces for word in _words(piece)}), *table.pieces]
            raise BadInput(f"--keep: that table has {unknown('piece, kind, side or tag', word, known)}")
        kept |= {piece.id for piece in pieces} | {piece.carried_by for piece in pieces}
    kept |= {below.id for piece in source.pieces if piece.id in kept for below in table.beneath(piece)}
    # What waits off the table belongs to the scenario that it was set aside for.
    same = scenario.id == source.scenario.id
    return tuple(_fitted(p, scenario, source, measures) for p in source.pieces if p.id in kept and (p.at or same))


def _words(piece: Piece) -> set[str]:
    return {piece.kind, *piece.traits, *piece.tags, *([piece.side] if piece.side else [])}


def _fitted(piece: Piece, scenario: Scenario, source: Setup, measures: Mapping[str, float]) -> Piece:
    if piece.side and piece.side not in scenario.roles:
        if piece.kind == "model":
            raise BadInput(f"--keep: {piece.id} plays for the {piece.side}, and {scenario.name} has no such role.")
        piece = replace(piece, side=None)
    # A file records the thickness of walls once, for all of them.
    wall = source.game.kinds[piece.kind].wall
    return replace(piece, form=replace(piece.form, wall=measures[wall])) if wall else piece
