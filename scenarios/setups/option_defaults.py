"""Options that supply what a typed table leaves out. They never overrule the file."""

from collections.abc import Sequence
from dataclasses import replace
from math import isclose

from ...constraints.errors import BadOption, unknown
from ...constraints.model.game import Game
from ...constraints.model.scenario import Scenario
from ...constraints.schema import fitting_board
from ...geometry.lengths import in_unit, parse_board, unit_named
from ..formats.document import Document

BoardSides = str | Sequence[float | str]
_KEEP_ONE = "Leave the option out, or change the file."


def allowed_units(game: Game) -> list[str]:
    return ["sq"] if game.units == "sq" else ["in", "cm"]


def read_unit(document: Document, game: Game) -> str:
    if (typed := document.data.get("units")) is None:
        return game.units
    if (unit := unit_named(str(typed))) not in allowed_units(game):
        raise document.refusal((("units",), unknown("unit", typed, allowed_units(game))))
    return unit


def agreed_scenario(document: Document, typed: Scenario, given: Scenario) -> Scenario:
    if (typed.id, typed.typed) != (given.id, given.typed):
        theirs = "another scenario of that name" if typed.id == given.id else given.id
        cause = f"this table is for {typed.id}, but --scenario says {theirs}. {_KEEP_ONE}"
        raise document.refusal((("scenario",), cause))
    return typed


def with_units(document: Document, game: Game, units: str) -> Document:
    if (unit := unit_named(units)) not in allowed_units(game):
        raise BadOption("units", f"{unknown('unit', units, allowed_units(game))}")
    if document.data.get("units") is not None and (typed := read_unit(document, game)) != unit:
        raise document.refusal((("units",), f"this table is in {typed}, but --units says {unit}. {_KEEP_ONE}"))
    return replace(document, data={**document.data, "units": unit})


def with_board(document: Document, game: Game, board: BoardSides) -> Document:
    """Supply the board. As for `generate`, the longer side runs east and a bare length is in the game's unit."""
    unit = read_unit(document, game)
    try:
        sides = parse_board(board, game.units)
        if document.data.get("board") is None and sides != parse_board(board, unit):
            raise ValueError(f"the table is in {unit}, so give the board its unit, such as 76x56cm or 30x22in")
        fitting_board(sides, unit)
    except ValueError as error:
        raise BadOption("board", f"{error}{'' if str(error).endswith('?') else '.'}") from None
    if (typed := document.data.get("board")) is None:
        return replace(document, data={**document.data, "board": [in_unit(side, unit, 9) for side in sides]})
    try:
        agrees = all(isclose(a, b, abs_tol=0.001) for a, b in zip(sides, parse_board(typed, unit), strict=True))
    except ValueError:
        return document  # whose own board is refused when it is read
    if not agrees:
        raise document.refusal((("board",), f"this board is not the size that --board gives. {_KEEP_ONE}"))
    return document
