"""An event's summary: each map's figures side by side, and the tables that are unlike the others."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import median
from typing import Any

from ...constraints.model.setup import Setup
from .text_pages import Listing

_UNLIKE = 0.06  # from the median of a round's tables
_FEWEST_TO_COMPARE = 3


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
