"""An organiser's packing list, and an event's lists as plain text."""

from collections import Counter
from collections.abc import Sequence

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...geometry.lengths import format_length
from .text_pages import Listing


def supplies_for(setups: Sequence[Setup], box: Counter[Piece]) -> Counter[str]:
    """Count what one table needs: its box of terrain, and the most of all else that any of its rounds uses."""
    units, supplies = setups[0].units, Counter[str]()
    for piece, number in box.items():
        supplies[_described(piece, setups[0])] += number
    for setup in setups:
        supplies |= Counter(piece.noun.capitalize() for piece in setup.pieces if piece.is_a("token"))
        supplies |= _tokens_of_steps(setup)
        supplies |= Counter(_described(piece, setup) for piece in setup.pieces if piece.is_water)
        supplies[f"Board, {_sides((setup.board.width, setup.board.height), units)}"] = 1
    return supplies


def _tokens_of_steps(setup: Setup) -> Counter[str]:
    """Count the tokens that the scenario's steps bring. Those that players are yet to place are not in the setup."""
    tokens = Counter[str]()
    for step in setup.table().scenario.setup:
        if step.kind and "token" in setup.game.kinds[step.kind[0]].traits:
            tokens[step.kind[0].capitalize()] += int(step.count or 1)
    return tokens


def packing_list(packs: Sequence[Counter[str]], tables: int) -> list[Listing]:
    """List what to pack, given the supplies of each table, or of one that all are like."""
    total = Counter[str]()
    for table in range(tables):
        total += packs[table % len(packs)]
    listings = [Listing(f"For all {tables} tables" if tables > 1 else "In all", ("Piece", "Count"), _rows(total))]
    for number, pack in enumerate(packs, 1):
        listings.append(Listing(f"Table {number}" if len(packs) > 1 else "Each table", ("Piece", "Count"), _rows(pack)))
    return listings


def _rows(pack: Counter[str]) -> list[tuple[str, str]]:
    return [(what, str(count)) for what, count in sorted(pack.items())]


def _sides(sides: Sequence[float], units: str) -> str:
    return " by ".join(format_length(side, units) for side in sides)


def _described(piece: Piece, setup: Setup) -> str:
    """Describe a piece so that it can be found on the shelf. A height that is usual for its kind is left out."""
    form, units = piece.form, setup.units
    is_usual = abs(piece.height - setup.measures.get(f"{piece.kind}-height", 0.0)) < 0.01
    height = "" if is_usual else f", {format_length(piece.height, units)} high"
    shape = f"{format_length(form.diameter, units)} round" if form.diameter else _sides(form.extent.tolist(), units)
    name = f"{piece.noun.capitalize()} {piece.name or ''}".strip()
    return f"{name}, {shape}{' outline' if form.outline else ''}{height}"


def as_text(title: str, listings: Sequence[Listing]) -> str:
    """Write lists in columns of plain text, which no spreadsheet will take for formulas."""
    lines = [title]
    for listing in listings:
        rows = [listing.columns, *listing.rows]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["", listing.heading]
        lines += [
            "".join(f"  {cell:<{width}}" for cell, width in zip(row, widths, strict=True)).rstrip() for row in rows
        ]
    return "\n".join(lines) + "\n"
