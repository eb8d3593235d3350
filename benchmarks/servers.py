"""Service Denial with default options: are its servers legal, varied and even?"""

import argparse
import sys
import tempfile
from collections import Counter
from pathlib import Path

from battlespace.constraints.games.aetherium.checker import nearest_walks
from battlespace.generator import check, generate, save

SCENARIO = "service-denial"


def servers_are_legal(seeds: int, path: Path) -> bool:
    legal, layouts, rooms, unevenness = 0, set(), Counter(), Counter()
    for seed in range(1, seeds + 1):
        save(server := generate(SCENARIO, seed=seed), path)
        verdict = check(path, tolerance=0)
        legal += not verdict.violations
        layouts.add(frozenset((piece.at, piece.angle) for piece in server.pieces if piece.kind == "schema"))
        rooms.update(pylon["room"] for pylon in verdict.report()["pylons"].values())
        walks = nearest_walks(verdict.report())
        unevenness[max(walks) - min(walks)] += 1
    print(f"{legal} of {seeds} pass with no warning; {len(layouts)} different layouts")
    print(f"Pylons by free squares: {dict(rooms)}")
    print(f"Servers by the difference in steps from a pylon to its nearest node: {dict(sorted(unevenness.items()))}")
    return legal == seeds


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="how many, from 1 (default 200)")
    with tempfile.TemporaryDirectory() as folder:
        return not servers_are_legal(parser.parse_args().seeds, Path(folder, "server.yaml"))


if __name__ == "__main__":
    sys.exit(main())
