"""Do classic tables pass the check at tolerance 0 as written, and how many opening shots do they leave?"""

import statistics
import sys
import tempfile
from pathlib import Path

from runs import in_batches, options

from battlespace.generator import check, generate, save

BUDGETS = (200, 200, 100, 300, 400)


def measured(job: tuple[str, int]) -> tuple[int, int, int]:
    """Its violations, its opening shots, and the difference in action points between the sides' nearest figures."""
    scenario, seed = job
    with tempfile.TemporaryDirectory() as folder:
        save(generate(scenario, seed=seed, points=BUDGETS[seed % len(BUDGETS)]), path := Path(folder, "table.yaml"))
        verdict = check(path, tolerance=0)
    report = verdict.report()
    nearest = [min(points.values(), default=99) for points in report["action_points_to_centre"].values()]
    return len(verdict.violations), len(report["opening_shots"]), max(nearest) - min(nearest)


def main() -> int:
    sys.argv.append("classic-firefight")
    asked = options(__doc__, seeds=200)
    jobs = [(asked.scenarios[0].id, seed) for seed in range(1, asked.seeds + 1)]
    faults, shots, differences = zip(*next(in_batches(measured, [jobs], asked.jobs)), strict=True)
    print(f"{faults.count(0)} of {len(jobs)} tables have no violation")
    print(f"{shots.count(0)} have no opening shot; the most on one table is {max(shots)}")
    print(f"difference in action points: median {statistics.median(differences):g}, most {max(differences)}")
    return any(faults)


if __name__ == "__main__":
    sys.exit(main())
