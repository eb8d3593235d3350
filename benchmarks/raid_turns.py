"""Raids set up in turn: each type of site from `--players-place` through `place --auto --all`. Exits 1 on a failure."""

import argparse
import sys
import time
from collections import Counter
from statistics import median

from raids import DOCTRINES, SCENARIO

from battlespace.generator import check, generate, place


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=20, help="for each type of site (default 20)")
    seeds, failed = parser.parse_args().seeds, False
    for index, site in enumerate(SCENARIO.sites):
        legal, warnings, seconds = 0, Counter[str](), list[float]()
        for seed in range(index * seeds, (index + 1) * seeds):
            options = {"site": site, "models": [6, 4 + seed % 11], "doctrine": DOCTRINES[seed % len(DOCTRINES)]}
            empty, start = generate(SCENARIO, seed=seed, players_place=True, **options), time.process_time()
            verdict = check(place(empty, auto=True, all=True).setup)
            seconds.append(time.process_time() - start)
            legal += verdict.legal and not verdict.under_way
            warnings.update(violation.rule for violation in verdict.violations)
        print(f"{site:<10} {legal} of {seeds} legal; CPU median {median(seconds):.2f} s; violations {dict(warnings)}")
        failed = failed or legal < seeds
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
