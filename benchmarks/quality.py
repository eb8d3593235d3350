"""How well do the tables play? Prints a Markdown table: default options, and --effort 0 in brackets."""

import sys
import time
from dataclasses import dataclass
from statistics import median

from runs import in_batches, options

from battlespace.generator import check, generate
from battlespace.scenarios.options import DEFAULT_EFFORT

# Where teams start at opposite edges or corners; where a 30x22 board has no free terrain; where walks should be even.
OPPOSED = {"turf-war", "the-mule", "data-sweep", "recovery", "corporate-ladder", "heist", "crossing-barricades"}
OPPOSED |= {"corporate-affairs", "from-on-high", "tick-tick-boom"}
BARE = {"rgb-wtf"}
EVEN = {"data-sweep", "recovery"}


@dataclass(frozen=True)
class Figures:
    faulty: bool  # a violation at tolerance 0, something unreachable, or a gap too narrow for a base
    small: bool
    open_share: float | None
    farthest: float
    walk_difference: float | None
    seconds: float


def measure(job: tuple[str, int, int]) -> Figures:
    scenario, effort, seed = job
    start = time.process_time()
    setup = generate(scenario, seed=seed, effort=effort)
    seconds = time.process_time() - start
    verdict = check(setup, tolerance=0)
    report = verdict.report()
    no_way = any(walks["mean"] is None for walks in report["walks"].values())
    return Figures(
        faulty=bool(verdict.violations or report["unreachable"] or report["narrow_gaps"] or no_way),
        small=setup.board.area <= 30 * 22,
        open_share=report["fire_lanes"]["open_share"] if report["fire_lanes"]["rival_pairs"] else None,
        farthest=report["farthest_from_terrain"]["distance"],
        walk_difference=report["walk_difference"],
        seconds=seconds,
    )


def cells(scenario: str, runs: list[Figures]) -> tuple[list[str], bool]:
    """The figures, and whether they meet the targets."""
    faulty, farthest = sum(run.faulty for run in runs), max(run.farthest for run in runs)
    shares = [run.open_share for run in runs if run.open_share is not None]
    walks = max(run.walk_difference or 0.0 for run in runs)
    met = (
        not faulty
        and (scenario not in OPPOSED or median(shares) <= 0.05)
        and (scenario in BARE or not runs[0].small or farthest <= 6)
        and (scenario not in EVEN or walks <= 1)
    )
    lanes = f"{median(shares):.0%}" if shares else "-"
    return [str(faulty), lanes, f"{farthest:.1f}", f"{walks:.1f}" if scenario in EVEN else "-"], met


def main() -> int:
    asked = options(__doc__, seeds=100)
    seeds, efforts = range(1, asked.seeds + 1), (DEFAULT_EFFORT, 0)
    batches = [[(scenario.id, effort, seed) for seed in seeds] for scenario in asked.scenarios for effort in efforts]
    results, missed = in_batches(measure, batches, asked.jobs), []
    print("| Scenario | Faulty tables | Open lanes, median | Farthest point, worst | Walk difference, worst | Time |")
    print("|---|---|---|---|---|---|")
    for scenario in asked.scenarios:
        default, draft = next(results), next(results)
        (figures, met), (drafted, _) = cells(scenario.id, default), cells(scenario.id, draft)
        missed += [] if met else [scenario.id]
        row = [f"{a} ({b})" if a != "-" else a for a, b in zip(figures, drafted, strict=True)]
        ratio = median(run.seconds for run in default) / median(run.seconds for run in draft)
        print(f"| {scenario.id} | {' | '.join(row)} | {ratio:.1f}x |", flush=True)
    print(f"Targets missed: {', '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
