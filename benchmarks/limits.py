"""What large files cost: reading the worst one at each limit, and how `check` and `render` grow with the pieces.

python benchmarks/limits.py [reading] [growth]
"""

import math
import random
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from battlespace.constraints import limits
from battlespace.constraints.errors import BadInput
from battlespace.constraints.model.setup import Setup
from battlespace.generator import check
from battlespace.output import render_svg
from battlespace.scenarios.setups.file import read_setup

TOP = "scenario: recovery\n"
FREE = f"{TOP}pieces: []\noptions:\n  keep: "  # options hold anything


def pieces(count: int, keys: Callable[[int], str]) -> str:
    return f"{TOP}pieces:\n" + "".join(f"- {{id: p{n}, kind: building, {keys(n)}}}\n" for n in range(count))


def outline(points: int) -> str:
    return str(
        [
            [round(9 * math.cos(n * math.tau / points), 2), round(9 * math.sin(n * math.tau / points), 2)]
            for n in range(points)
        ]
    )


def rows(count: int, columns: int) -> str:
    return (
        "scenario,recovery\nid,kind,x,y"
        + ",notes" * (columns - 4)
        + "\n"
        + f"# a{',a' * (columns - 1)}\n" * (count - 2)
    )


# Each makes a file that is `over` the limit by so much.
CASES: dict[str, Callable[[int], str]] = {
    "bytes.yaml": lambda over: (FREE + "a" * limits.LARGEST_FILE)[: limits.LARGEST_FILE + over],
    "depth.yaml": lambda over: FREE + "[" * (limits.DEEPEST - 1 + over) + "]" * (limits.DEEPEST - 1 + over),
    "values.yaml": lambda over: FREE + f"[{'1,' * (limits.MOST_VALUES - 5 + over)}]",
    "aliases.yaml": lambda over: FREE + f"[&a [{'1,' * 999}]{', *a' * (198 + over)}]",
    "aliased text.yaml": lambda over: FREE + f"[&a {'a' * 9999}{', *a' * (198 + over * 2)}]",
    "pieces.yaml": lambda over: pieces(limits.MOST_PIECES + over, lambda n: "at: [1, 1]"),
    "pieces by tape.yaml": lambda over: pieces(limits.MOST_PIECES + over, lambda n: "tape: W 1 S 1 NW corner"),
    "pieces in a stack.yaml": lambda over: pieces(
        limits.MOST_PIECES + over, lambda n: f"at: [1, 1], on_top_of: {[f'p{m}' for m in range(n)[-50:]]}"
    ),
    "outline points.yaml": lambda over: pieces(
        300, lambda n: f"at: [1, 1], outline: {outline(limits.MOST_OUTLINE_POINTS + over)}"
    ),
    "board.yaml": lambda over: f"{TOP}pieces: []\nboard: [{limits.LARGEST_BOARD + over}, {limits.LARGEST_BOARD}]",
    "rows.csv": lambda over: rows(limits.MOST_ROWS + over, limits.MOST_COLUMNS),
    "columns.csv": lambda over: rows(limits.MOST_ROWS, limits.MOST_COLUMNS + over),
}


def timed(path: Path, text: str) -> str:
    path.write_text(text, encoding="utf-8")
    start, result = time.process_time(), "read"
    try:
        read_setup(path)
    except BadInput:
        result = "refused"
    return f"{result:>8} {time.process_time() - start:5.2f} s"


def scattered(count: int, side: float, kinds: list[str]) -> str:
    """Type a table with pieces at random in a square of this side, on a board that holds it."""
    rng, board = random.Random(1), max(side + 8, 30)
    places = (f"[{4 + rng.uniform(0, side):.2f}, {4 + rng.uniform(0, side):.2f}]" for _ in range(count))
    rows = (
        f"- {{id: p{n}, kind: {kinds[n % len(kinds)]}, at: {at}, angle: {rng.choice((0, 30))}}}\n"
        for n, at in enumerate(places)
    )
    return f"{TOP}board: [{board:.0f}, {board:.0f}]\npieces:\n{''.join(rows)}"


MIXED = ["container", "objective", "model, side: attacker", "obstacle", "model, side: defender"]
TABLES: dict[str, Callable[[int], str]] = {
    "heap of all sorts": lambda count: scattered(count, 3, MIXED),
    "heap of one side's models": lambda count: scattered(count, 3, ["model, side: attacker"]),
    "stack of tokens": lambda count: scattered(count, 0, ["terminal"]),
    "crowd on 30 x 30": lambda count: scattered(count, 22, MIXED),
    "spread on 228 x 228": lambda count: scattered(count, 220, MIXED),
}
WORK: dict[str, Callable[[Setup], object]] = {"check": check, "render": partial(render_svg, force=True)}


def cpu_seconds(work: Callable[[Setup], object], path: Path, text: str) -> float:
    path.write_text(text, encoding="utf-8")
    setup, start = read_setup(path), time.process_time()
    work(setup)
    return time.process_time() - start


def print_reading(folder: Path) -> None:
    for name, case in CASES.items():
        print(f"{name:<24}", *(timed(folder / name, case(over)) for over in (0, 1)), flush=True)


def print_growth(folder: Path) -> None:
    """Print the CPU for 100 pieces and for 1,000, and the second as a multiple of the first."""
    path = folder / "table.yaml"
    for command, work in WORK.items():
        cpu_seconds(work, path, scattered(10, 22, MIXED))  # loads the fonts and the rules
        for name, table in TABLES.items():
            few, many = (cpu_seconds(work, path, table(count)) for count in (100, 1000))
            print(f"{command:<7}{name:<27}{few:5.2f} s {many:6.2f} s {many / few:5.1f}x", flush=True)


if __name__ == "__main__":
    parts = {"reading": print_reading, "growth": print_growth}
    with tempfile.TemporaryDirectory() as scratch:
        for part in sys.argv[1:] or parts:
            parts[part](Path(scratch))
