"""Round figures in centimetres, from a search that rounds in inches and would make 15 cm into 14.99997."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace

from ..constraints.checking.checker import best_reading
from ..constraints.model.pieces import Piece
from ..constraints.model.setup import Setup, SetupT
from ..constraints.model.table import Table
from ..geometry.lengths import INCHES_PER, in_unit
from ..geometry.shapes import Form, Point
from ..scenarios.kit_file import Kit, kit_data
from .request.table_request import Request

Fault = tuple[str, tuple[str, ...]]  # a rule's id, and those of the pieces

CM = INCHES_PER["cm"]
_ROUNDING = 0.00006  # inches


def _restored(inches: float) -> float:
    """Round to the hundredth of a centimetre, if the length was that before it was rounded in inches."""
    whole = round(inches / CM, 2) * CM
    return whole if abs(whole - inches) < _ROUNDING else inches


def _restored_pair(pair: Point) -> Point:
    return _restored(pair[0]), _restored(pair[1])


def restored_form(form: Form) -> Form:
    outline = form.outline and tuple(map(_restored_pair, form.outline))
    size, wall = form.size and _restored_pair(form.size), form.wall and _restored(form.wall)
    return Form(form.diameter and _restored(form.diameter), size, outline, wall)


def _restored_pieces(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
    return tuple(
        replace(p, form=restored_form(p.form), height=_restored(p.height), floors=tuple(map(_restored, p.floors)))
        for p in pieces
    )


def restored_kit(kit: Kit) -> Kit:
    return replace(kit, pieces=_restored_pieces(kit.pieces), always=_restored_pieces(kit.always))


def in_centimetres(request: Request) -> Request:
    width, height = _restored_pair((request.board.width, request.board.height))
    kit = restored_kit(request.kit)
    options = {**request.options, "board": [in_unit(width, "cm"), in_unit(height, "cm")]}
    if isinstance(options.get("kit"), Mapping):
        options["kit"] = kit_data(kit, "cm")
    kept = _restored_pieces(request.kept)
    measures = {name: _restored(length) for name, length in request.measures.items()}
    return replace(
        request,
        board=replace(request.board, width=width, height=height),
        kit=kit,
        kept=kept,
        measures=measures,
        options=options,
    )


def _snapped(piece: Piece) -> Piece:
    (piece,) = _restored_pieces((piece,))
    assert piece.at
    return replace(piece, at=(round(piece.at[0] / CM, 1) * CM, round(piece.at[1] / CM, 1) * CM))


def on_millimetres(setup: SetupT, request: Request, more: Callable[[Table], Iterable[Fault]] = lambda _: ()) -> SetupT:
    """Move each piece to the nearest millimetre, unless that would put it at fault, by the rules or by `more`."""
    if request.given.symmetric or setup.units != "cm":
        return setup
    staying = {piece.id for piece in request.kept if piece.at} | {piece.id for piece in setup.pieces if not piece.at}
    before = _faults(setup, more)
    while True:
        snapped = replace(setup, pieces=tuple(p if p.id in staying else _snapped(p) for p in setup.pieces))
        if not (faults := _faults(snapped, more) - before):
            return snapped
        if not (moved := {key for _, ids in faults for key in ids} - staying):
            return setup
        staying |= moved


def _faults(setup: Setup, more: Callable[[Table], Iterable[Fault]]) -> set[Fault]:
    table, findings = best_reading(setup, 0.0)
    return {*((finding.rule.id, finding.pieces) for finding in findings), *more(table)}
