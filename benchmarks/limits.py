"""The seconds of CPU that reading takes for the worst file just under each limit, and just over it.

python benchmarks/limits.py
"""

import math
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from battlespace.constraints import limits
from battlespace.constraints.errors import BadInput
from battlespace.scenarios.setups.read import read_setup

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
    "bytes.yaml": lambda over: (FREE + ("a" if limits.LARGEST_FILE else ""))[: limits.LARGEST_FILE + over],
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


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        for name, case in CASES.items():
            print(f"{name:<24}", *(timed(Path(folder) / name, case(over)) for over in (0, 1)), flush=True)
