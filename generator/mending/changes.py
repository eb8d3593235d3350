"""What must be added, moved and taken away to turn one table into another, in the words of a sheet."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from math import dist
from textwrap import shorten

from ...constraints.limits import LONGEST_TEXT
from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.setup import Setup
from ...constraints.words import counted
from ...geometry.zones import Board
from ...output.sections.tape_text import id_runs

Pair = tuple[Piece | None, Piece | None]  # a piece before and after; None where it is not on that table

_NEAR_CENTRE, _BESIDE = "near the centre", "the side of the table"
_MOST_LISTED = 3  # pieces of one kind that are added, or taken away, before they share a line


@dataclass(frozen=True)
class TerrainChange:
    """One line of the changes, and how many pieces it is about."""

    text: str
    pieces: int = 1


def changes_between(before: Sequence[Piece], after: Setup) -> list[TerrainChange]:
    """List the changes in the order of work: take away, move, add. Of tokens and models, only those `before` count."""
    pairs, board = _pair_pieces(before, after.pieces), after.board
    moves = [TerrainChange(_move(old, new, board)) for old, new in pairs if old and new and not _same_place(old, new)]
    gone, added = [old for old, new in pairs if old and not new], [new for old, new in pairs if new and not old]
    return [*_lines("Take away", gone, board), *moves, *_lines("Add", added, board)]


def with_changes(setup: Setup, source: Setup | None, kept: Sequence[Piece]) -> Setup:
    """List on a new table what to change on its source. Terrain that is not kept is taken away first."""
    ids = {piece.id for piece in kept}
    dropped = [p for p in (source.pieces if source else ()) if p.at and p.is_a("terrain") and p.id not in ids]
    changes = [*_lines("Take away", dropped, setup.board), *changes_between(kept, setup)]
    return replace(setup, changes=tuple(change.text for change in changes))


def renamed_after(before: Sequence[Piece], after: Setup) -> Setup:
    """Give each piece of terrain the id that it had before, and a new piece an id that none had."""
    pairs = [(old, new) for old, new in _pair_pieces(before, after.pieces) if new and new.is_a("terrain")]
    names = {new.id: old.id for old, new in pairs if old}
    taken = {piece.id for piece in before} | {piece.id for piece in after.pieces if not piece.is_a("terrain")}
    for new in (new for old, new in pairs if not old):
        names[new.id] = free_id(after.game.kinds[new.kind].prefix, taken | set(names.values()))
    return with_ids(after, names)


def with_ids(setup: Setup, ids: Mapping[str, str]) -> Setup:
    """Change these ids wherever they stand: on the pieces, on what they bear or carry, and in choices and secrets."""
    choices = setup.table().scenario.choices

    def renamed(piece: Piece) -> Piece:
        named = {key: ids.get(old, old) for key in ("id", "inside", "carried_by") if (old := getattr(piece, key))}
        return replace(piece, on_top_of=tuple(ids.get(host, host) for host in piece.on_top_of), **named)

    def chosen(name: str, value: int | str) -> int | str:
        return ids.get(str(value), value) if name in choices and choices[name].among_pieces else value

    return replace(
        setup,
        pieces=tuple(map(renamed, setup.pieces)),
        choices={name: chosen(name, value) for name, value in setup.choices.items()},
        secrets={name: replace(secret, value=chosen(name, secret.value)) for name, secret in setup.secrets.items()},
    )


def _same_place(old: Piece, new: Piece) -> bool:
    return (old.at, old.angle, old.level) == (new.at, new.angle, new.level)


def _pair_pieces(before: Sequence[Piece], after: Sequence[Piece]) -> list[Pair]:
    """Pair each piece with a like one on the other table: one that has not moved, or else the nearest."""
    ids = {piece.id for piece in before if not piece.is_a("terrain")}
    olds, news = list(before), [piece for piece in after if piece.is_a("terrain") or piece.id in ids]

    def likeness(piece: Piece) -> object:
        return piece.shelved() if piece.is_a("terrain") else piece.id

    def unlikeness(pair: tuple[Piece, Piece]) -> tuple[bool, bool, float]:
        old, new = pair
        return not _same_place(old, new), old.id != new.id, dist(old.at, new.at) if old.at and new.at else 0.0

    sorts, pairs = [(new, likeness(new)) for new in news], list[Pair]()
    alike = [(old, new) for old in olds for new, sort in sorts if old.kind == new.kind and sort == likeness(old)]
    for old, new in sorted(alike, key=unlikeness):
        if old in olds and new in news:
            olds.remove(old)
            news.remove(new)
            pairs.append((old, new))
    return [*pairs, *((old, None) for old in olds), *((None, new) for new in news)]


def _part(piece: Piece, board: Board) -> str:
    """Name the ninth of the table that holds a piece's middle."""
    if not piece.at:
        return _BESIDE
    column, row = (3 * piece.pose.middles[0] // (board.width, board.height)).clip(0, 2).astype(int)
    way = "-".join(filter(None, (("south", "", "north")[row], ("west", "", "east")[column])))
    if way:
        return f"the {way}"
    return "the centre" if dist(piece.pose.middles[0], board.centre) <= 1 else _NEAR_CENTRE


def _at(part: str) -> str:
    if part == _NEAR_CENTRE:
        return part
    return f"{'at' if part in ('the centre', _BESIDE) else 'in'} {part}"


def _called(piece: Piece) -> str:
    return f"{piece.name} {piece.id}" if piece.name and piece.is_a("terrain") else piece.title


def _move(old: Piece, new: Piece, board: Board) -> str:
    start, end = _part(old, board), _part(new, board)
    return f"Move {_called(old)} {f'to its new place {_at(end)}' if start == end else f'from {start} to {end}'}."


def _lines(verb: str, pieces: Sequence[Piece], board: Board) -> Iterator[TerrainChange]:
    for kind in dict.fromkeys(piece.kind for piece in pieces):
        alike = [piece for piece in pieces if piece.kind == kind]
        if len(alike) > _MOST_LISTED:
            text = f"{verb} {counted(len(alike), alike[0].noun)}: {id_runs([piece.id for piece in alike])}."
            yield TerrainChange(shorten(text, LONGEST_TEXT, placeholder=" and more."), len(alike))
            continue
        for piece in alike:
            part = _part(piece, board)
            yield TerrainChange(f"{verb} {_called(piece)} {_at(part) if verb == 'Add' else f'from {part}'}.")
