"""An event from one stock with fixed terrain, against separate tables: legality, the stock, changes and open share."""

import argparse
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path
from statistics import mean

from battlespace.constraints.model.setup import Setup
from battlespace.generator import check, generate, load
from battlespace.generator.event.maps import make_maps
from battlespace.generator.event.plan import plan_event
from battlespace.scenarios.event_file import read_event
from battlespace.scenarios.kit_file import terrain_among

TABLES, ROUNDS = 8, ("data-sweep", "recovery", "hostile-takeover")
STOCKS = {
    "starter": {"building": 16, "container": 40, "corner": 64, "barrier": 48, "obstacle": 80},
    "club": {"building": 12, "container": 24, "corner": 24, "barrier": 16, "obstacle": 40},
}


def open_share(setup: Setup) -> float:
    return check(setup).report()["sight"]["open_share"]


def changed(before: Setup, after: Setup) -> int:
    """Count the pieces of terrain that are added, moved or taken away, from the files alone."""
    old, new = ({piece for piece in setup.pieces if piece.is_a("terrain")} for setup in (before, after))
    return len({piece.id for piece in old ^ new})


def measure(name: str, seed: int, folder: Path) -> None:
    stock = ", ".join(f"{{kind: {kind}, count: {count}}}" for kind, count in STOCKS[name].items())
    (folder / "stock.yaml").write_text(f"pieces: [{stock}]")
    keys = f"tables: {TABLES}\nrounds: [{', '.join(ROUNDS)}]\nstock: stock.yaml\nterrain: fixed"
    (folder / "event.yaml").write_text(keys)
    tables, used = list[list[Setup]](), Counter[str]()
    for order in plan_event(read_event(folder / "event.yaml"), seed).tables:
        tables.append([])
        for text in make_maps(order).files:
            (folder / "map.yaml").write_text(text, encoding="utf-8")
            tables[-1].append(load(folder / "map.yaml"))
        first, second, third = (terrain_among(setup.pieces) for setup in tables[-1])
        used.update(piece.kind for piece in (first | second | third).elements())
    legal = sum(not check(setup, tolerance=0).violations for table in tables for setup in table)
    most = max(changed(*pair) for table in tables for pair in pairwise(table))
    shares = ", ".join(f"{mean(map(open_share, setups)):.1%}" for setups in zip(*tables, strict=True))
    overdrawn = (used - Counter(STOCKS[name])).total()
    print(f"{name}: {legal} legal, {overdrawn} overdrawn, at most {most} changed, open share {shares}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    seed = parser.parse_args().seed
    with tempfile.TemporaryDirectory() as folder:
        for name in STOCKS:
            measure(name, seed, Path(folder))
    apart = [mean(open_share(generate(name, seed=seed + n, zones_only=True)) for n in range(TABLES)) for name in ROUNDS]
    print(f"separate tables: open share {', '.join(f'{share:.1%}' for share in apart)}")


if __name__ == "__main__":
    main()
