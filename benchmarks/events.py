"""An event from one stock with fixed terrain, against separate tables: legality, the stock, changes and open share."""

import argparse
import json
import tempfile
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import mean
from typing import Any

from battlespace.constraints.model.pieces import Piece
from battlespace.constraints.model.setup import Setup
from battlespace.generator import check, generate
from battlespace.generator.event.maps import make_maps
from battlespace.generator.event.plan import plan_event
from battlespace.scenarios.catalogue import load_game
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.kit_file import find_kit, kit_data, terrain_among

TABLES, ROUNDS = 8, ("data-sweep", "recovery", "hostile-takeover")
CLUB = {"building": 12, "container": 24, "corner": 24, "barrier": 16, "obstacle": 40}


def stock_of(name: str) -> dict[str, Any]:
    """Return the data of a stock's file: a starter kit for each table, or a club's smaller lot."""
    if name == "club":
        return {"pieces": [{"kind": kind, "count": count} for kind, count in CLUB.items()]}
    game = load_game("combat-zone")
    kit = find_kit(name, game, game.lengths)
    return kit_data(replace(kit, pieces=kit.pieces * TABLES), game.units)


def open_share(setup: Setup) -> float:
    return check(setup).report()["sight"]["open_share"]


def changed(before: Setup, after: Setup) -> int:
    """Count the pieces of terrain that are added, moved or taken away, from the files alone."""
    old, new = ({piece for piece in setup.pieces if piece.is_a("terrain")} for setup in (before, after))
    return len({piece.id for piece in old ^ new})


def measure(name: str, seed: int, folder: Path) -> None:
    (folder / "stock.json").write_text(json.dumps(stock_of(name)))
    keys = f"tables: {TABLES}\nrounds: [{', '.join(ROUNDS)}]\nstock: stock.json\nterrain: fixed"
    (folder / "event.yaml").write_text(keys)
    tables, used = list[list[Setup]](), Counter[Piece]()
    event = read_event(folder / "event.yaml")
    orders = plan_event(event, seed).tables
    for order in orders:
        tables.append([one.read() for one in make_maps(order).maps])
        first, second, third = (terrain_among(setup.pieces) for setup in tables[-1])
        used += first | second | third
    legal = sum(not check(setup, tolerance=0).violations for table in tables for setup in table)
    most = max(changed(*pair) for table in tables for pair in pairwise(table))
    shares = ", ".join(f"{mean(map(open_share, setups)):.1%}" for setups in zip(*tables, strict=True))
    overdrawn = (used - Counter(event.kits[folder / "stock.json"].pieces)).total()
    print(f"{name}: {legal} legal, {overdrawn} overdrawn, at most {most} changed, open share {shares}", flush=True)
    for maps in zip(*(order.rounds for order in orders), strict=True):
        apart = mean(open_share(generate(one.scenario, seed=one.seed, **one.options)) for one in maps)
        print(f"  {maps[0].scenario} as separate tables from the same boxes: open share {apart:.1%}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--stock", choices=["starter", "club"], default="starter")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(given.stock, given.seed, Path(folder))


if __name__ == "__main__":
    main()
