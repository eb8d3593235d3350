"""What the benchmark scripts share: their options, and running many tables on all cores."""

import argparse
import os
import platform
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

from battlespace.scenarios.catalogue import DEFAULT_GAME, built_in
from battlespace.scenarios.scenario_file import all_scenarios

Job = TypeVar("Job")
Result = TypeVar("Result")


def options(description: str | None, seeds: int) -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", help="default: all")
    parser.add_argument("--seeds", type=int, default=seeds, help=f"how many, from 1 (default {seeds})")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    parsed = parser.parse_args()
    if unknown := set(parsed.scenarios) - set(built_in("scenarios")):
        parser.error(f"no such scenario: {', '.join(sorted(unknown))}")
    parsed.scenarios = [
        s for s in all_scenarios() if s.id in parsed.scenarios or (not parsed.scenarios and s.game == DEFAULT_GAME)
    ]
    print(f"{parsed.seeds} seeds, Python {platform.python_version()}, {platform.machine()}, {parsed.jobs} processes")
    return parsed


def in_batches(work: Callable[[Job], Result], batches: Sequence[Sequence[Job]], jobs: int) -> Iterator[list[Result]]:
    """The results of each batch, as soon as it is done."""
    with ProcessPoolExecutor(jobs) as pool:
        for results in [pool.map(work, batch, chunksize=2) for batch in batches]:
            yield list(results)
