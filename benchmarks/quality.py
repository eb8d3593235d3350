"""How good is the ground? Prints a Markdown table of the report's figures, and names each target that is missed."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

import shapely
from runs import in_batches, options

from battlespace.constraints.ground import free_tokens
from battlespace.generator import check, generate

CASES = Path(__file__).parent.parent / "tests/cases/tables"
TOURNAMENT = {"kit": CASES / "tournament-kit.yaml", "symmetric": True, "use_all": True}
SIGHTS = (20, 30, 40)
BARE = {"rgb-wtf"}
HEADINGS = "Faulty", "Open share", "Zone to zone", "Best view", "Passage", "Detour", "Farthest", "Walks"
HEADINGS += "Inland", "Half inches", "Centre", "Stack"
Request = tuple[str, str | Path, dict[str, Any]]  # a row's name, the scenario and the options


@dataclass(frozen=True)
class Figures:
    faulty: bool  # a violation at tolerance 0, something unreachable, or a gap too narrow for a base
    small: bool
    report: dict[str, Any]
    walks: float | None
    inland: list[bool]  # for each free token, whether it keeps 2 in from the table's edges
    has_centre: bool
    has_stack: bool
    has_walkway_and_car: bool


def measure(job: tuple[Request, int]) -> Figures:
    (_, scenario, given), seed = job
    setup = generate(scenario, seed=seed, **given)
    verdict = check(setup, tolerance=0)
    report, walks = verdict.report(), list(verdict.metrics.routes.zone_walks.values())
    return Figures(
        faulty=bool(verdict.violations or report["unreachable"] or report["narrow_gaps"]),
        small=setup.board.area <= 30 * 22,
        report=report,
        walks=max(walks) - min(walks) if walks else None,
        inland=[
            setup.board.outline.boundary.distance(token.shape.core) - token.form.radius > 1.999
            for token in free_tokens(verdict.metrics.table)
        ],
        has_centre=any(
            p.shape.polygon.dwithin(shapely.Point(setup.board.centre), 0.01) for p in verdict.metrics.solids
        ),
        has_stack=any(p.kind == "container" and p.on_top_of and p.on_top_of[0][0] == "c" for p in setup.pieces),
        has_walkway_and_car=any(len(p.on_top_of) == 2 for p in setup.pieces)
        and "Car" in {p.name for p in setup.pieces},
    )


def values(runs: Iterable[Figures], part: str, key: str) -> list[float]:
    return [value for run in runs if (value := run.report[part][key]) is not None]


def row(request: Request, runs: list[Figures]) -> tuple[list[str], Iterator[str]]:
    """The cells of a row, and the targets that it misses."""
    name, _, given = request
    shares, zones = values(runs, "sight", "open_share"), values(runs, "sight", "zone_to_zone")
    passages, detours = values(runs, "routes", "passage"), values(runs, "routes", "detour")
    views = [view["share"] for view in (run.report["sight"]["best_view"] for run in runs)]
    farthest, walks = (
        max(values(runs, "farthest_from_terrain", "distance")),
        [r.walks for r in runs if r.walks is not None],
    )
    marks, is_tournament = mean(values(runs, "tape", "on_half_inches")), "symmetric" in given
    is_usual = runs[0].small and not given and name not in BARE
    centres, stacks = mean(run.has_centre for run in runs), mean(run.has_stack for run in runs)
    met = {
        "faulty": not any(run.faulty for run in runs),
        "open share": median(shares) <= (0.178 if is_tournament else 0.22 if is_usual else 1),
        "sight": "sight" not in given or max(abs(share - given["sight"] / 100) for share in shares) <= 0.02,
        "zone to zone": not passages or median(zones) <= (0.017 if is_tournament else 0.02 if is_usual else 1),
        "worst zone to zone": not is_tournament or max(zones) <= 0.063,
        "passage": min(passages, default=1) >= 0.25,
        "detour": max(detours, default=1) <= 1.3,
        "farthest": not is_usual or farthest <= 7,
        "walks": max(walks, default=0) <= 0.5,
        "half inches": marks >= 0.9,
        "centre": not is_tournament or 0.35 <= centres <= 0.7,
        "stacks": name != "data-sweep" or stacks >= 0.5,
        "walkway and cars": name != "shelf" or all(run.has_walkway_and_car for run in runs),
    }
    cells = [
        str(sum(run.faulty for run in runs)),
        f"{median(shares):.1%} ({min(shares):.0%} to {max(shares):.0%})",
        f"{median(zones):.1%} ({max(zones):.1%})" if zones else "-",
        f"{median(views):.0%} ({max(views):.0%})",
        f"{min(passages):.0%}" if passages else "-",
        f"{max(detours):.2f}" if detours else "-",
        f"{farthest:.1f}",
        f"{max(walks):.2f}" if walks else "-",
        f"{mean(inland):.0%}" if (inland := [is_so for run in runs for is_so in run.inland]) else "-",
        *(f"{share:.0%}" for share in (marks, centres, stacks)),
    ]
    return cells, (target for target, is_met in met.items() if not is_met)


def main() -> int:
    asked = options(__doc__, seeds=40)
    requests: list[Request] = [(scenario.id, scenario.id, {}) for scenario in asked.scenarios]
    if len(requests) > 1 and "turf-war" in (name for name, *_ in requests):
        requests += [(name, CASES / f"{name}.yaml", TOURNAMENT) for name in ("short-edges", "long-edges")]
        requests += [("other kit", CASES / "long-edges.yaml", TOURNAMENT | {"kit": CASES / "other-kit.yaml"})]
        requests += [("shelf", "turf-war", {"kit": CASES / "shelf.yaml"})]
        requests += [(f"sight {sight}", "turf-war", {"sight": sight}) for sight in SIGHTS]
    batches = [[(request, seed) for seed in range(1, asked.seeds + 1)] for request in requests]
    print(f"| Request | {' | '.join(HEADINGS)} |\n{'|---' * (len(HEADINGS) + 1)}|")
    missed = []
    for request, runs in zip(requests, in_batches(measure, batches, asked.jobs), strict=True):
        cells, misses = row(request, runs)
        missed += [f"{request[0]}: {target}" for target in misses]
        print(f"| {request[0]} | {' | '.join(cells)} |", flush=True)
    print(f"Targets missed: {'; '.join(missed)}" if missed else "Every target is met.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
