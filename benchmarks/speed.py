"""The speed targets, as ratios from one run. Run it on an idle machine, after `pip install scenic`.

Each whole process is timed beside the floor, so that a machine whose speed drifts gives the same ratios.
"""

import argparse
import compileall
import gc
import json
import math
import os
import platform
import resource
import shlex
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from functools import partial
from itertools import product
from pathlib import Path
from random import Random
from statistics import mean, median
from typing import Any

from editor_requests import recheck_seconds, reroll_seconds
from mending import displaced

from battlespace.generator import NoTableFound, check, generate, place, save
from battlespace.scenarios.catalogue import DEFAULT_GAME
from battlespace.scenarios.scenario_file import all_scenarios

FLOOR = ("-c", "import ortools.sat.python.cp_model, shapely, typer, svgwrite")
PROGRAM = ("-m", "battlespace.generator.cli")
BARRIERS = ([6, 4], [4, 4], [5, 3], [3, 3], [4, 2], [6, 1], [3, 2], [2, 2])
EDITED = ("turf-war", "recovery", "the-mule", "data-sweep")
Row = tuple[str, str, str, bool]  # what, the target, the figure, and whether it is met


def seconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def process(*arguments: object) -> float:
    return seconds(partial(subprocess.run, [sys.executable, *map(str, arguments)], check=True, capture_output=True))


def _summary(what: str, ratios: dict[str, float], most: float, usual: float | None = None) -> Row:
    """Sum up each scenario's ratio to the floor, against the target for the worst and any for the median."""
    (worst, name), middle = max((ratio, name) for name, ratio in ratios.items()), median(ratios.values())
    target = f"{usual}x; worst {most}x" if usual else f"{most}x"
    return what, target, f"{middle:.2f}x; worst {worst:.2f}x ({name})", worst <= most and middle <= (usual or most)


def _commands(name: str, seed: int) -> dict[str, float]:
    """Time the four commands beside the floor. `next` and `place` are asked about the first step."""
    save(generate(name, seed=seed, effort=0, players_place=True), "open.yaml")
    runs = {
        "generate": ("generate", name, "--seed", seed, "-o", "table.svg", "-o", "table.yaml"),
        "check": ("check", "table.yaml"),
        "next": ("next", "open.yaml"),
        "place": ("place", "open.yaml", "--auto"),
    }
    before = process(*FLOOR)
    taken = {command: process(*PROGRAM, *words) for command, words in runs.items()}
    floor = mean([before, process(*FLOOR)])
    return {command: own / floor for command, own in taken.items()}


def whole_processes(seeds: range) -> Iterator[Row]:
    ratios = defaultdict[str, dict[str, float]](dict)
    for scenario in all_scenarios():
        runs = [_commands(scenario.id, seed) for seed in seeds]
        for command in runs[0]:
            ratios[command][scenario.id] = median(run[command] for run in runs)
        print(scenario.id, *(f"{key} {row[scenario.id]:.2f}" for key, row in ratios.items()), file=sys.stderr)
    yield _summary("`generate` to SVG", ratios.pop("generate"), 3, 2.4)
    yield _summary("`place --auto`", ratios.pop("place"), 2, 1.3)
    yield from (_summary(f"`{command}`", row, 1) for command, row in ratios.items())


def mending(seeds: range) -> Iterator[Row]:
    """Time `fix` as a whole process, with one side's models put on random spots. Each scenario's worst seed counts."""
    ratios: dict[str, float] = {}
    for name, seed in product((scenario.id for scenario in all_scenarios() if scenario.game == DEFAULT_GAME), seeds):
        setup, dice = generate(name, seed=seed, effort=0), Random(seed)
        models = [piece for piece in setup.pieces if piece.at and piece.kind == "model"]
        team = [displaced(model, setup, dice, far=True) for model in models if model.side == models[0].side]
        save(setup.with_pieces(team), "spoilt.yaml")
        ratio = process(*PROGRAM, "fix", "spoilt.yaml", "-o", "mended.yaml") / process(*FLOOR)
        ratios[name] = max(ratios.get(name, 0), ratio)
    yield _summary("`fix` of a displaced team", ratios, 10)


def _kit(times: int) -> dict[str, Any]:
    return {
        "pieces": [{"kind": "container"}, *({"kind": "barrier", "size": size, "count": times} for size in BARRIERS)]
    }


def recovery(seed: int, board: str, effort: int = 0, times: int = 1) -> Any:
    # The scenario has five objectives and one cargo, so further models make up the number of pieces.
    options = {"board": board, "models": 11 * times - 3, "kit": _kit(times), "measures": {"base": 1}}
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

    Path("kit.json").write_text(json.dumps(_kit(1)), encoding="utf-8")
    words = shlex.split("generate recovery --kit kit.json --use-all --models 8 --set base=1 --effort 0 -o t.svg --seed")
    whole = [
        (process(*PROGRAM, *words, seed), seconds(partial(scenic, python, "30x22", 1, 30))) for seed in range(1, 4)
    ]
    ratio = median(own / peer for own, peer in whole)
    yield "From the command to a first Recovery, with its sheet", "1x Scenic's whole run", f"{ratio:.2f}x", ratio <= 1
    recovery(0, "30x22")
    ratio = median(ours("30x22")) / median(scenic(python, "30x22", 20, 30))
    yield "Each further table at `--effort 0`, 30x22", "2x Scenic's time", f"{ratio:.2f}x", ratio <= 2
    crowded, most = ours("20x16"), 100
    lead = median(scenic(python, "20x16", 5, most * median(crowded))) / median(crowded)
    figure = f"{len(crowded)} of 20; {f'over {most}' if lead > most else f'{lead:.0f}'}x faster"
    yield "The same crowded into 20x16", "20 of 20; 100x faster than Scenic", figure, len(crowded) == 20 and lead >= 100


def _timed_table(seed: int, board: str, times: int) -> tuple[float, float, float]:
    start = time.perf_counter()
    table = recovery(seed, board, effort=1, times=times)
    making = time.perf_counter() - start
    # A copy, since a setup keeps what was worked out about it.
    checking = median(seconds(partial(check, replace(table))) for _ in range(5))
    return making, checking, seconds(partial(save, replace(table), "scaled.svg"))


def _scaled(seeds: range) -> tuple[list[float], float]:
    """Compare the median seeds, in a process of its own, whose memory is then the search's."""
    _timed_table(0, "30x22", 1)
    small = [_timed_table(seed, "30x22", 1) for seed in range(1, 11)]
    large = [_timed_table(seed, "95x70", 10) for seed in seeds]
    ratios = [median(run[job] for run in large) / median(run[job] for run in small) for job in range(3)]
    return ratios, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def ten_times(seeds: range) -> Iterator[Row]:
    with ProcessPoolExecutor(1) as pool:
        ratios, megabytes = pool.submit(_scaled, seeds).result()
    figure = "`generate` {:.1f}x, `check` {:.1f}x, `render` {:.1f}x; {:.0f} MB".format(*ratios, megabytes)
    yield "Ten times the pieces and area", "12x the time; 500 MB", figure, max(ratios) <= 12 and megabytes < 500


def in_turn(seeds: range) -> Iterator[Row]:
    """Time `--players-place` and then `place --auto` on Turf War, at its usual size and at ten times that."""

    def both(seed: int, **options: Any) -> float:
        return seconds(lambda: place(generate("turf-war", seed=seed, players_place=True, **options), auto=True))

    both(0)
    ratio = median(both(seed, board="95x70", models=60) for seed in seeds) / median(both(seed) for seed in seeds)
    yield "`--players-place` and `place` at ten times the size", "12x the time", f"{ratio:.1f}x", ratio <= 12


def terrain(released: str | None) -> Iterator[Row]:
    """Time the laying of terrain, beside another checkout's."""
    if released:
        script = Path(__file__).with_name("terrain_time.py")
        runs = [[float(subprocess.check_output([p, script])) for p in (sys.executable, released)] for _ in range(3)]
        own, theirs = map(median, zip(*runs, strict=True))
        yield "Laying the terrain", "a third of 3a2fba0's time", f"{own / theirs:.2f}x", own / theirs <= 1 / 3


def editor(seeds: range) -> Iterator[Row]:
    rerolls, steps = {}, {}
    for name in EDITED:
        floor = median(process(*FLOOR) for _ in range(3))
        rerolls[name] = median(reroll_seconds(name, 3 * len(seeds))) / floor
        steps[name] = median(recheck_seconds(name)) / floor
    yield _summary("A re-roll in the editor", rerolls, 0.8)
    yield _summary("One step of a drag in the editor", steps, 0.1)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "parts", nargs="*", metavar="PART", help="processes, scenic, scale, turns, terrain, editor or fix"
    )
    parser.add_argument("--seeds", type=int, default=3, help="for each median (default 3)")
    parser.add_argument("--scenic", default=sys.executable, metavar="PYTHON", help="a Python that has Scenic")
    parser.add_argument("--released", metavar="PYTHON", help="a Python that has commit 3a2fba0 installed")
    asked = parser.parse_args()
    gc.set_threshold(200_000)  # as the command line does
    seeds = range(1, asked.seeds + 1)
    parts = {
        "processes": partial(whole_processes, seeds),
        "scenic": partial(beside_scenic, asked.scenic),
        "scale": partial(ten_times, seeds),
        "turns": partial(in_turn, seeds),
        "terrain": partial(terrain, asked.released),
        "editor": partial(editor, seeds),
        "fix": partial(mending, seeds),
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
