"""Prints the CPU seconds that the installed version spends on laying terrain, for 24 tables of 30x22."""

import time
from collections.abc import Callable
from functools import wraps

from battlespace.generator import generate
from battlespace.generator.search.attempt import Attempt

spent: list[float] = []


def timed(stage: Callable[[Attempt], None]) -> Callable[[Attempt], None]:
    @wraps(stage)
    def run(attempt: Attempt) -> None:
        start = time.process_time()
        stage(attempt)
        spent.append(time.process_time() - start)

    return run


if __name__ == "__main__":
    generate("recovery", seed=0)
    for name in ("_place_terrain", "_build_upwards"):  # at 3a2fba0 the second was a stage of its own
        if hasattr(Attempt, name):
            setattr(Attempt, name, timed(getattr(Attempt, name)))
    for scenario in ("turf-war", "the-mule", "recovery", "data-sweep"):
        for seed in range(1, 7):
            generate(scenario, seed=seed)
    print(sum(spent))
