"""Service Denial with default options: are its servers legal, varied and even, and how long do the commands take?

Times are the least CPU time of five whole processes, against one that only imports the libraries.
"""

import argparse
import resource
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

from battlespace.constraints.aetherium.checker import nearest_walks
from battlespace.generator import check, generate, save

SCENARIO = "service-denial"
IMPORTS = "import ortools.sat.python.cp_model, shapely, typer, svgwrite"
MOST = {"generate": 3.0, "check": 0.8}


def cpu_seconds(*arguments: str | Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    subprocess.run([sys.executable, *arguments], check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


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


def commands_are_quick(path: Path) -> bool:
    program = "-m", "battlespace.generator.cli"
    runs = {
        "imports": ("-c", IMPORTS),
        "generate": (*program, "generate", SCENARIO, "--seed", "1", "-o", path, "-o", path.with_suffix(".svg")),
        "check": (*program, "check", path),
    }
    rounds = [{name: cpu_seconds(*words) for name, words in runs.items()} for _ in range(5)]
    least = {name: min(times[name] for times in rounds) for name in runs}
    for name, seconds in least.items():
        print(f"{name:10}{seconds:.2f} s  {seconds / least['imports']:.2f}x")
    return all(least[name] <= most * least["imports"] for name, most in MOST.items())


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=200, help="how many, from 1 (default 200)")
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "server.yaml")
        return not all([servers_are_legal(parser.parse_args().seeds, path), commands_are_quick(path)])


if __name__ == "__main__":
    sys.exit(main())
