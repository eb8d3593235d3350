"""The speed targets, as ratios from one run. Run it on an idle machine, after `pip install scenic`.

Each whole process is timed beside the floor, so that a machine whose speed drifts gives the same ratios.
"""

import argparse
import compileall
import json
import math
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from statistics import median
from typing import Any

from editor_recheck import recheck_seconds

from battlespace.generator import NoTableFound, check, generate
from battlespace.scenarios.catalogue import DEFAULT_GAME
from battlespace.scenarios.scenario_file import all_scenarios

FLOOR = ("-c", "import ortools.sat.python.cp_model, shapely, typer, svgwrite")
PROGRAM = ("-m", "battlespace.generator.cli")
BARRIERS = ([6, 4], [4, 4], [5, 3], [3, 3], [4, 2], [6, 1], [3, 2], [2, 2])
EVENT = {"tables": 12, "rounds": ["data-sweep", "recovery", "turf-war"], "maps": "per-table", "seed": 1}
EDITED = ("turf-war", "recovery", "heist", "secret-stash")
Row = tuple[str, str, str, bool]  # what, the target, the figure, and whether it is met


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(*arguments: object) -> float:
    return seconds(partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True))


def whole_processes(seeds: range) -> Iterator[Row]:
    """For each scenario and board the median over the seeds; of those, the median and the worst."""
    ratios: dict[str, dict[str, float]] = {"open": {}, "other": {}, "check": {}}
    for scenario in all_scenarios():
        is_open = scenario.game == DEFAULT_GAME and max(scenario.board or (0,)) <= 44
        for board in (["--board", "30x22"], ["--board", "44x30"]) if is_open else ([],):
            name, made, checked = " on ".join([scenario.id, *board[1:]]), [], []
            for seed in seeds:
                floor = process(*FLOOR)
                files = "-o", "table.svg", "-o", "table.yaml"
                made.append(process(*PROGRAM, "generate", scenario.id, "--seed", seed, *board, *files) / floor)
                checked.append(process(*PROGRAM, "check", "table.yaml") / floor)
            ratios["open" if is_open else "other"][name], ratios["check"][name] = median(made), median(checked)
            print(f"{name}: generate {median(made):.2f}, check {median(checked):.2f}", file=sys.stderr)
    for key, what, most in (
        ("open", "`generate` to SVG, Combat Zone up to 44x30", 3),
        ("other", "`generate` to SVG, harbours and the other games", 3),
        ("check", "`check`", 1),
    ):
        worst, name = max((ratio, name) for name, ratio in ratios[key].items())
        figure = f"{median(ratios[key].values()):.2f}x; worst {worst:.2f}x ({name})"
        yield what, f"{most}x the floor", figure, worst <= most


def recovery(seed: int, board: str, effort: int = 0, times: int = 1) -> Any:
    kit = [{"kind": "container"}, *({"kind": "barrier", "size": size, "count": times} for size in BARRIERS)]
    # The scenario has five objectives and one cargo, so further models make up the number of pieces.
    options = {"board": board, "models": 11 * times - 3, "kit": {"pieces": kit}, "measures": {"base": 1}}
    return generate("recovery", seed=seed, use_all=True, effort=effort, **options)


def scenic(python: str, board: str, seeds: int, limit: float) -> list[float]:
    """Infinite where it passed the limit."""
    arguments = [Path(__file__).parent / "peer" / "run.py", *board.split("x"), seeds, limit]
    done = subprocess.run([python, *map(str, arguments)], check=True, stdout=subprocess.PIPE)
    return [math.inf if taken is None else taken for taken in json.loads(done.stdout)]


def beside_scenic(python: str) -> Iterator[Row]:
    def ours(board: str) -> list[float]:
        times = []
        for seed in range(1, 21):
            try:
                times.append(seconds(partial(recovery, seed, board)))
            except NoTableFound:
                continue
        return times

    recovery(0, "30x22")
    ratio = median(ours("30x22")) / median(scenic(python, "30x22", 20, 30))
    yield "Each further table at `--effort 0`, 30x22", "1x Scenic's time", f"{ratio:.2f}x", ratio <= 1
    crowded, most = ours("20x16"), 100
    lead = median(scenic(python, "20x16", 5, most * median(crowded))) / median(crowded)
    figure = f"{len(crowded)} of 20; {f'over {most}' if lead > most else f'{lead:.0f}'}x faster"
    yield "The same crowded into 20x16", "20 of 20; 100x faster than Scenic", figure, len(crowded) == 20 and lead >= 100


def _timed_table(seed: int, board: str, times: int) -> tuple[float, float]:
    start = time.perf_counter()
    table = recovery(seed, board, effort=1, times=times)
    return time.perf_counter() - start, median(seconds(partial(check, table)) for _ in range(5))


def _scaled(seeds: range) -> tuple[float, float, float]:
    """In a process of its own, whose memory is then the search's.

    The quickest seeds are compared. The small table often takes further attempts, which would flatter the ratio.
    """
    recovery(0, "30x22", effort=1)
    small = [_timed_table(seed, "30x22", 1) for seed in range(1, 11)]
    large = [_timed_table(seed, "95x70", 10) for seed in seeds]
    making, checking = (min(run[n] for run in large) / min(run[n] for run in small) for n in (0, 1))
    return making, checking, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def ten_times(seeds: range) -> Iterator[Row]:
    with ProcessPoolExecutor(1) as pool:
        making, checking, megabytes = pool.submit(_scaled, seeds).result()
    figure = f"`generate` {making:.1f}x, `check` {checking:.1f}x; {megabytes:.0f} MB"
    met = max(making, checking) <= 12 and megabytes < 500
    yield "Ten times the pieces and area (300 on 95x70)", "12x the time; 500 MB", figure, met


def event(seeds: range) -> Iterator[Row]:
    Path("event.json").write_text(json.dumps(EVENT))
    runs = [(name, "--seed", seed, "-o", "table.svg") for name in EVENT["rounds"] for seed in seeds]
    one = median(process(*PROGRAM, "generate", *run) for run in runs)
    ratio = process(*PROGRAM, "event", "event.json", "-o", "pack") / one
    yield "An event of 36 maps to PDF", "12x one `generate`", f"{ratio:.1f}x", ratio <= 12


def editor() -> Iterator[Row]:
    floor = median(process(*FLOOR) for _ in range(3))
    worst, name = max((median(recheck_seconds(name)) / floor, name) for name in EDITED)
    yield "A re-check in the editor, 60 pieces", "0.1x the floor", f"worst {worst:.3f}x ({name})", worst <= 0.1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART", help="processes, scenic, scale, event or editor")
    parser.add_argument("--seeds", type=int, default=3, help="for each median (default 3)")
    parser.add_argument("--scenic", default=sys.executable, metavar="PYTHON", help="a Python that has Scenic")
    asked = parser.parse_args()
    seeds = range(1, asked.seeds + 1)
    parts = {
        "processes": partial(whole_processes, seeds),
        "scenic": partial(beside_scenic, asked.scenic),
        "scale": partial(ten_times, seeds),
        "event": partial(event, seeds),
        "editor": editor,
    }
    # An installed package is compiled, as the libraries of the floor are.
    for layer in ("geometry", "constraints", "scenarios", "output", "generator"):
        compileall.compile_dir(Path(__file__).parent.parent / layer, quiet=1)
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print("| What | Target | Measured | Met |\n|---|---|---|---|")
    missed = 0
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for what, target, figure, met in (row for part in asked.parts or parts for row in parts[part]()):
            print(f"| {what} | {target} | {figure} | {'yes' if met else 'no'} |", flush=True)
            missed += not met
    return min(missed, 1)


if __name__ == "__main__":
    sys.exit(main())
