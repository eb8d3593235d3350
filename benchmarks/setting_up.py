"""Does every scenario go from `generate --players-place` through `place --auto --all` to a legal table?

With --random, each step is a random legal one instead, and the table must end legal or have been warned of.
"""

import argparse
import sys
import time
from collections import Counter
from pathlib import Path

import numpy as np

from battlespace.generator import BattlespaceError, check, generate, next_step, place
from battlespace.scenarios.catalogue import built_in

sys.path.append(str(Path(__file__).parent.parent / "tests/support"))


def outcome(scenario: str, seed: int, effort: int, at_random: bool) -> str:
    try:
        setup = generate(scenario, seed=seed, effort=effort, players_place=True)
        if not at_random:
            setup = place(setup, auto=True, all=True).setup
        else:
            from turns import random_walk

            setup, warnings = random_walk(setup, np.random.default_rng(seed))
            if not next_step(setup).done:
                return "warned" if any("no room" in warning for warning in warnings) else "stuck with no warning"
    except BattlespaceError as error:
        return str(error)
    verdict = check(setup) if at_random else check(setup, tolerance=0)
    return "legal" if verdict.legal and not verdict.under_way else str(verdict.violations)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scenarios", nargs="*", metavar="SCENARIO", default=built_in("scenarios"), help="default: all")
    parser.add_argument("--seeds", type=int, default=20, help="how many, from 1 (default 20)")
    parser.add_argument("--effort", type=int, default=1)
    parser.add_argument("--random", action="store_true")
    asked, outcomes = parser.parse_args(), Counter[str]()
    for seed in range(1, asked.seeds + 1):
        for scenario in asked.scenarios:
            outcomes[result := outcome(scenario, seed, asked.effort, asked.random)] += 1
            if result not in ("legal", "warned"):
                print(f"{scenario} --seed {seed}: {result}")
        counts = f"{outcomes['legal']} legal and {outcomes['warned']} warned of, out of {outcomes.total()}"
        print(f"To seed {seed}: {counts}, in {time.process_time():.0f} s of CPU", flush=True)
    return outcomes["legal"] + outcomes["warned"] != outcomes.total()


if __name__ == "__main__":
    sys.exit(main())
