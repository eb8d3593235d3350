"""An organiser's pages: the packing list, and a summary that names the tables which are unlike the others."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from ...constraints.model.pieces import Piece
from ...constraints.model.setup import Setup
from ...geometry.lengths import format_length
from .columns import Listing

_UNLIKE = 0.06  # from the median of a round's tables
_FEWEST_TO_COMPARE = 3


def supplies_for(setups: Sequence[Setup], box: Counter[Piece]) -> Counter[str]:
    """Count what one table needs: its box of terrain, and the most of all else that any of its rounds uses."""
    units, supplies = setups[0].units, Counter[str]()
    for piece, number in box.items():
        supplies[_describe_piece(piece, setups[0])] += number
    for setup in setups:
        supplies |= Counter(piece.noun.capitalize() for piece in setup.pieces if piece.is_a("token"))
        supplies |= _tokens_of_steps(setup)
        supplies |= Counter(_describe_piece(piece, setup) for piece in setup.pieces if piece.is_water)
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


def _describe_piece(piece: Piece, setup: Setup) -> str:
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


@dataclass(frozen=True)
class MapFigures:
    """One map's row of the summary by column, and the `shares` in it by which tables are compared."""

    scenario: str
    cells: Mapping[str, str]
    shares: Mapping[str, float | None]


Tables = Sequence[Sequence[MapFigures]]  # for each table, or one that all are like, a map for each round


def figures_of(setup: Setup, report: Mapping[str, Any], changed: int | None) -> MapFigures:
    """Pick a map's figures from its report. `changed` counts the pieces of fixed terrain that change for its round."""

    def length(value: float | None) -> str:
        return "-" if value is None else f"{value:.1f} {setup.units}"

    def percent(share: float | None) -> str:
        return "-" if share is None else f"{share:.0%}"

    sight = report["sight"]
    shares = {"Open share": sight["open_share"], "Zone to zone": sight["zone_to_zone"]}
    cells = {
        "Terrain": str(sum(piece.is_a("terrain") and piece.deployed for piece in setup.pieces)),
        **({} if changed is None else {"Changes": str(changed)}),
        **{name: percent(share) for name, share in shares.items()},
        "Longest lane": length((sight["longest_lane"] or {}).get("length")),
        "Best view": percent((sight["best_view"] or {}).get("share")),
        "Passage": percent(report["routes"]["passage"]),
        "Walks differ": length(report["walk_difference"]),
        "Narrow gaps": str(len(report["narrow_gaps"])),
        "Cut off": str(len(report["unreachable"])),
    }
    return MapFigures(setup.scenario.name, cells, shares)


def _rounds(tables: Tables) -> Iterator[tuple[int, Sequence[MapFigures]]]:
    return enumerate(zip(*tables, strict=True), 1)


def summary(tables: Tables) -> list[Listing]:
    """List the tables to look at, and then each round's figures."""
    unlike = [(line,) for line in unlike_tables(tables)]
    listings = [Listing("Tables to look at", ("Unlike the others",), unlike)] if unlike else []
    for number, maps in _rounds(tables):
        rows = [(str(table) if len(maps) > 1 else "all", *one.cells.values()) for table, one in enumerate(maps, 1)]
        listings.append(Listing(f"Round {number}: {maps[0].scenario}", ("Table", *maps[0].cells), rows))
    return listings


def unlike_tables(tables: Tables) -> Iterator[str]:
    """Name each table whose sight is far from what is usual in a round, by the round in which it is farthest."""
    farthest: dict[int, tuple[float, str]] = {}
    for number, maps in _rounds(tables):
        for name in maps[0].shares:
            shares = {table: share for table, one in enumerate(maps, 1) if (share := one.shares[name]) is not None}
            if len(shares) < _FEWEST_TO_COMPARE:
                continue
            usual = median(shares.values())
            for table, share in shares.items():
                if (gap := round(abs(share - usual), 3)) > farthest.get(table, (_UNLIKE,))[0]:
                    how = f"Table {table} is {'more' if share > usual else 'less'} open than the others"
                    farthest[table] = gap, f"{how}: in round {number}, {name.lower()} {share:.0%} against {usual:.0%}."
    return (farthest[table][1] for table in sorted(farthest))
