"""How good is the ground? Prints a Markdown table of the report's figures, and names each limit that is missed."""

import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import mean, median
from typing import Any

from runs import in_batches, options

from battlespace.constraints.groups import groups_of
from battlespace.constraints.model.pieces import Piece
from battlespace.constraints.model.setup import Setup
from battlespace.constraints.model.table import Table
from battlespace.generator import check, generate
from battlespace.output.map.surface import road_of

CASES = Path(__file__).parent.parent / "tests/cases/tables"
TOURNAMENT = {"kit": CASES / "tournament-kit.yaml", "symmetric": True, "use_all": True}
SIGHTS = (20, 30, 40)
BARE = {"rgb-wtf"}
MOST_FIGURES = {30 * 22: 24, 44 * 30: 44}
PLACES = {"Off the street": 1.0, "In ruins": 0.8, "Parked": 0.8, "Against a wall": 0.8}
HEADINGS = "Faulty", "Open share", "Zone to zone", "Passage", "Farthest", "Walks", "Figures", *PLACES
Request = tuple[str, str | Path, dict[str, Any]]  # a row's name, the scenario and the options


@dataclass(frozen=True)
class Figures:
    faulty: bool  # a violation at tolerance 0, something unreachable, or a gap too narrow for a base
    area: float
    report: dict[str, Any]
    walks: float | None
    places: list[list[bool]]  # for each of PLACES, whether each piece of that sort is where it belongs


def measure(job: tuple[Request, int]) -> Figures:
    (_, scenario, given), seed = job
    setup = generate(scenario, seed=seed, **given)
    verdict = check(setup, tolerance=0)
    report, walks = verdict.report(), list(verdict.metrics.routes.zone_walks.values())
    return Figures(
        faulty=bool(verdict.violations or report["unreachable"] or report["narrow_gaps"]),
        area=setup.board.area,
        report=report,
        walks=max(walks) - min(walks) if walks else None,
        places=places_of(setup, verdict.metrics.table),
    )


def places_of(setup: Setup, table: Table) -> list[list[bool]]:
    """Ask of each piece on the ground whether it is where its sort belongs."""
    pieces = [piece for piece in table.placed() if piece.is_a("terrain") and not piece.supports]
    road, in_ruins = road_of(setup.streets), {corner.id for group in groups_of(table) for corner in group.corners}

    def looking(*looks: str) -> list[Piece]:
        return [piece for piece in pieces if table.game.look_of(piece) in looks]

    def in_road(piece: Piece) -> float:
        return road.intersection(piece.shape.polygon).area

    larger = [piece for piece in pieces if piece not in looking("scatter", "water")]
    return [
        [in_road(piece) < 0.3 for piece in looking("building", "ruin", "container") if setup.streets],  # a round kerb
        [piece.id in in_ruins for piece in pieces if piece.form.wall],
        [in_road(piece) > 0.99 * piece.form.area for piece in looking("vehicle") if setup.streets],
        [any(bit.shape.polygon.dwithin(p.shape.polygon, 0.01) for p in larger) for bit in looking("scatter")],
    ]


def values(runs: Iterable[Figures], part: str, key: str) -> list[float]:
    return [value for run in runs if (value := run.report[part][key]) is not None]


def row(request: Request, runs: list[Figures]) -> tuple[list[str], Iterator[str]]:
    """The cells of a row, and the limits that it misses."""
    name, _, given = request
    shares, zones = values(runs, "sight", "open_share"), values(runs, "sight", "zone_to_zone")
    passages, farthest = values(runs, "routes", "passage"), max(values(runs, "farthest_from_terrain", "distance"))
    walks, figures = [r.walks for r in runs if r.walks is not None], median(values(runs, "tape", "terrain_figures"))
    places = {key: [is_so for run in runs for is_so in run.places[n]] for n, key in enumerate(PLACES)}
    is_tournament, is_usual = "symmetric" in given, runs[0].area <= 30 * 22 and not given and name not in BARE
    met = {
        "faulty": not any(run.faulty for run in runs),
        "open share": median(shares) <= (0.178 if is_tournament else 0.22 if is_usual else 1),
        "sight": "sight" not in given or max(abs(round(100 * share, 1) - given["sight"]) for share in shares) <= 2,
        "zone to zone": not passages or median(zones) <= (0.017 if is_tournament else 0.02 if is_usual else 1),
        "passage": min(passages, default=1) >= 0.25,
        "detour": max(values(runs, "routes", "detour"), default=1) <= 1.3,
        "farthest": not is_usual or farthest <= 8,
        "walks": max(walks, default=0) <= 0.5,
        "figures": "sight" in given or figures <= MOST_FIGURES.get(round(runs[0].area), figures),
    }
    met |= {key.lower(): mean(found) >= PLACES[key] for key, found in places.items() if found}
    cells = [
        str(sum(run.faulty for run in runs)),
        f"{median(shares):.1%}",
        f"{median(zones):.1%}" if zones else "-",
        f"{min(passages):.0%}" if passages else "-",
        f"{farthest:.1f}",
        f"{max(walks):.2f}" if walks else "-",
        f"{figures:g}",
        *(f"{mean(found):.0%}" if found else "-" for found in places.values()),
    ]
    return cells, (target for target, is_met in met.items() if not is_met)


def main() -> int:
    asked = options(__doc__, seeds=40)
    requests: list[Request] = [(scenario.id, scenario.id, {}) for scenario in asked.scenarios]
    if len(requests) > 1 and "turf-war" in (name for name, *_ in requests):
        requests += [(name, CASES / f"{name}.yaml", TOURNAMENT) for name in ("short-edges", "long-edges")]
        requests += [("shelf", "turf-war", {"kit": CASES / "shelf.yaml"})]
        requests += [(f"sight {sight}", "turf-war", {"sight": sight}) for sight in SIGHTS]
    batches = [[(request, seed) for seed in range(1, asked.seeds + 1)] for request in requests]
    print(f"| Request | {' | '.join(HEADINGS)} |\n{'|---' * (len(HEADINGS) + 1)}|")
    missed = []
    for request, runs in zip(requests, in_batches(measure, batches, asked.jobs), strict=True):
        cells, misses = row(request, runs)
        missed += [f"{request[0]}: {target}" for target in misses]
        print(f"| {request[0]} | {' | '.join(cells)} |", flush=True)
    print(f"Limits missed: {'; '.join(missed)}" if missed else "Every limit is kept.")
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main())
