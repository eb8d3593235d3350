"""Which pieces `--keep` names: those that `generate` takes over from another table, or that `fix` leaves alone."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from ...constraints.errors import BadOption, unknown
from ...constraints.model.pieces import Piece
from ...constraints.model.scenario import Scenario
from ...constraints.model.setup import Setup
from ...constraints.words import keyword, the_role


def kept_pieces(
    source: Setup, selectors: Sequence[str], scenario: Scenario, measures: Mapping[str, float]
) -> tuple[Piece, ...]:
    """Pick the pieces that a word names, less those with a minus before it, and whatever holds them up."""
    table = source.table()
    pieces, spared = _chosen(source, selectors, ["terrain"])
    pieces = [piece for piece in pieces if spared.isdisjoint(p.id for p in (piece, *table.beneath(piece)))]
    kept = {piece.id for piece in pieces} | {piece.carried_by for piece in pieces}
    kept |= {below.id for piece in source.pieces if piece.id in kept for below in table.beneath(piece)}
    # What waits off the table belongs to the scenario that it was set aside for.
    same = scenario.id == source.scenario.id
    return tuple(_fitted(p, scenario, source, measures) for p in source.pieces if p.id in kept and (p.at or same))


def kept_ids(source: Setup, selectors: Sequence[str]) -> frozenset[str]:
    """Pick the pieces that `fix` may not move. Words with a minus, if they stand alone, mean all but those."""
    pieces, spared = _chosen(source, selectors, [piece.id for piece in source.pieces] if any(selectors) else [])
    return frozenset(piece.id for piece in pieces) - spared


def _chosen(source: Setup, selectors: Sequence[str], usual: Sequence[str]) -> tuple[list[Piece], set[str]]:
    """Return the pieces that are wanted, and the ids of those that are not."""
    ids = {piece.id for piece in source.pieces}
    # An id is taken whole, even one that holds a comma or starts with a minus.
    parts = [part for text in map(str, selectors) for part in ([text] if text in ids else text.split(","))]
    words = [part.strip() for part in parts if part.strip()]
    unwanted = [word for word in words if word.startswith("-") and word not in ids]
    wanted = [word for word in words if word not in unwanted] or usual
    spared = {piece.id for word in unwanted for piece in _named(word[1:], source)}
    return [piece for word in wanted for piece in _named(word, source)], spared


def _named(word: str, source: Setup) -> list[Piece]:
    """Find pieces by id, or else by kind, trait, side or tag, singular or plural."""
    spellings = {keyword(word), keyword(word).removesuffix("s")}
    pieces = [p for p in source.pieces if p.id == word] or [p for p in source.pieces if spellings & _words(p)]
    if not pieces and "terrain" not in spellings:
        known = [*sorted({word for piece in source.pieces for word in _words(piece)}), *(p.id for p in source.pieces)]
        raise BadOption("keep", f"that table has {unknown('piece, kind, side or tag', word, known)}")
    return pieces


def _words(piece: Piece) -> set[str]:
    return {piece.kind, *piece.traits, *piece.tags, *([piece.side] if piece.side else [])}


def _fitted(piece: Piece, scenario: Scenario, source: Setup, measures: Mapping[str, float]) -> Piece:
    if piece.side and piece.side not in scenario.roles:
        if piece.kind == "model":
            raise BadOption(
                "keep", f"{piece.id} plays for {the_role(piece.side)}, and {scenario.name} has no such role."
            )
        piece = replace(piece, side=None)
    piece = replace(piece, height_left_out=False)
    # A file records the thickness of walls once, for all of them.
    wall = source.game.kinds[piece.kind].wall
    return replace(piece, form=replace(piece.form, wall=measures[wall])) if wall else piece
