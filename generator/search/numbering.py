"""The last touches to a table: ids in reading order, and values dealt to the markers."""

from collections import Counter
from dataclasses import replace

from ...constraints.model.pieces import Piece, free_id
from ...constraints.model.table import Table
from .piece_list import PieceList


def finished_pieces(table: Table, piece_list: PieceList) -> tuple[Piece, ...]:
    """Sort and number the pieces, terrain and tokens from north-west to south-east, so that an id is easy to find."""
    kinds, roles = list(table.game.kinds), table.scenario.roles
    fixed = {piece.id for piece in piece_list.request.kept} | {p.id for p in table.pieces.values() if p.kind == "model"}

    def reading_order(piece: Piece) -> tuple[float, ...]:
        x, y = piece.pose.middles[0] if piece.at else (0, -table.board.height)
        return (table.board.height - y) // (table.board.height / 3), x, len(piece.supports)

    def file_order(piece: Piece) -> tuple[int, int, int, str]:
        team = roles.index(piece.side or "") if piece.kind == "model" else 0
        return kinds.index(piece.kind), team, len(piece.id), piece.id

    pieces, names = sorted(table.pieces.values(), key=reading_order), {key: key for key in fixed}
    for piece in (piece for piece in pieces if piece.id not in fixed):
        names[piece.id] = free_id(table.game.kinds[piece.kind].prefix, set(names.values()))
    values: dict[str, int | str | None] = {**_dealt(pieces, piece_list)}
    if piece_list.request.leaves_secrets_blank:
        values |= {piece.id: None for hidden in table.scenario.face_down for piece in table.select(hidden.pieces)}
    finished = (
        replace(
            p,
            id=names[p.id],
            on_top_of=tuple(names[host] for host in p.on_top_of),
            value=values.get(p.id, p.value),
            angle=p.angle if p.id in fixed else _plain_angle(p, table),
        )
        for p in pieces
    )
    return tuple(sorted(finished, key=file_order))


def _dealt(pieces: list[Piece], piece_list: PieceList) -> dict[str, int | str]:
    """Deal the markers' values after their ids, so that neither an id nor a place tells a value."""
    dealt: dict[str, int | str] = {}
    for number, step in enumerate(piece_list.table.scenario.setup):
        markers = [piece for piece in pieces if piece_list.steps[piece.id] is step]
        # Steps with the same values share one set of markers.
        values = [dealt.get(p.id, p.value) for p in pieces if piece_list.steps[p.id].values == step.values]
        used = Counter(value for value in values if value is not None)
        deck = list((Counter(step.values) - used).elements())
        shuffled = piece_list.request.dice("values", number).permutation(len(deck))
        blank = [piece for piece in markers if piece.value is None]
        dealt |= {piece.id: deck[index] for piece, index in zip(blank, shuffled, strict=False)}
    return dealt


def _plain_angle(piece: Piece, table: Table) -> float:
    """Reduce the angle of a box with no front, which is the same after half a turn."""
    has_front = piece.form.wall or piece.form.outline or piece.is_a("doors") or table.game.kinds[piece.kind].fittings
    return piece.angle if has_front else piece.angle % 180
