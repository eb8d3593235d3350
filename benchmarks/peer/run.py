"""Prints, as JSON, the seconds that Scenic takes for each table, or null where it passed the limit.

Its import and compile time are left out. Arguments: width, height, seeds, limit in seconds.
"""

import json
import random
import signal
import sys
import time
from pathlib import Path

import scenic
from scenic.core.scenarios import Scenario


def give_up(*_: object) -> None:
    raise TimeoutError


def seconds(scenario: Scenario, seed: int, limit: float) -> float | None:
    random.seed(seed)
    signal.setitimer(signal.ITIMER_REAL, limit)
    start = time.perf_counter()
    try:
        scenario.generate()
        return time.perf_counter() - start
    except TimeoutError:
        return None
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


if __name__ == "__main__":
    width, height, seeds, limit = map(float, sys.argv[1:])
    signal.signal(signal.SIGALRM, give_up)
    program = str(Path(__file__).with_name("recovery.scenic"))
    compiled = scenic.scenarioFromFile(program, params={"board": (width, height)}, mode2D=True)
    print(json.dumps([seconds(compiled, seed, limit) for seed in range(1, int(seeds) + 1)]))
