"""Raids of every type of site, with 4 to 15 hostiles and every pair of doctrines, each checked from its written file.

Then, for each thing that the response can see of a marker, how much more often such markers are decoys than the other
markers of their raids. Exits 1 on any failure, warning, or gap of over four standard errors.
Given floor plans, it sets the raids in those instead, and allows warnings in one too small for every posture.
"""

import argparse
import math
import os
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from itertools import product
from pathlib import Path
from statistics import fmean, median

from runs import in_batches

from battlespace.constraints.games.cqb.raid import EVIDENCE, MARKER, Raid, usual_ways_in
from battlespace.constraints.games.cqb.site import ANCHOR, PASSAGE
from battlespace.constraints.games.cqb.site_graph import SiteGraph
from battlespace.generator import BattlespaceError, check, generate, load, save
from battlespace.scenarios.scenario_file import built_in_scenario

SCENARIO = built_in_scenario("cqb-raid")
DOCTRINES = list(product(SCENARIO.doctrines.response, SCENARIO.doctrines.hostile))
ROOMS_FOR_POSTURES = 4

Tell = tuple[str, float, float]  # what is seen; whether it is a decoy, less its raid's share; the variance of that


def tells(raid: Raid) -> Iterator[Tell]:
    site, markers = raid.site, raid.of_kind(MARKER)
    share = fmean(not raid.under(marker) for marker in markers)
    depth = SiteGraph(site, usual_ways_in(site)).doors_deep()
    for index, marker in enumerate(markers):
        room = site.room[marker.room]
        door = min(math.dist(marker.at, opening.at) for opening in site.openings_of(room.id))
        seen = {
            "is first in the file": index == 0,
            "is last in the file": index == len(markers) - 1,
            "has a low id": int(marker.id[1:]) <= len(markers) / 2,
            "has an even id": int(marker.id[1:]) % 2 == 0,
            "is in a room that opens on the street": depth[room.id] == 1,
            "is three or more openings deep": depth[room.id] >= 3,
            "is off the ground floor": room.floor != 0,
            "is in a passage": PASSAGE in room.tags,
            "is alone in its room": sum(other.room == room.id for other in markers) == 1,
            "shares a room with evidence": any(piece.room == room.id for piece in raid.of_kind(EVIDENCE)),
            "stands by a wall": any(
                room.gap_to((marker.at[0] + x, marker.at[1] + y)) for x, y in product((-1, 0, 1), repeat=2)
            ),
            "is within two squares of an opening": door <= 2,
        }
        yield from ((name, (not raid.under(marker)) - share, share * (1 - share)) for name in seen if seen[name])


def lopsidedness(raid: Raid) -> float:
    """Return the most by which a floor's share of the markers exceeds its share of the squares."""
    site, markers = raid.site, raid.of_kind(MARKER)
    squares = {floor: sum(len(room.squares) for room in site.on_floor(floor)) for floor in site.floors}
    return max(
        fmean(site.floor_of(marker.room) == floor for marker in markers) - number / sum(squares.values())
        for floor, number in squares.items()
    )


def one_raid(job: tuple[str | Path, int]) -> tuple[str | None, float, int, float, float, list[Tell]]:
    """What went wrong, the CPU seconds, the Anchor's depth, the share of decoys, how lopsided it is, and the tells."""
    (site, seed), start = job, time.process_time()
    # 200 seeds give every number of hostiles 16 times or more, and every pair of doctrines 8 times.
    options = {"site": site, "models": [6, 4 + (seed + seed // 24) % 12], "doctrine": DOCTRINES[seed % len(DOCTRINES)]}
    try:
        made = generate(SCENARIO, seed=seed, **options)
        seconds = time.process_time() - start
        with tempfile.TemporaryDirectory() as folder:
            save(made, path := Path(folder, "raid.yaml"))
            raid = load(path)
    except BattlespaceError as error:
        return f"seed {seed}: {error}", 0, 0, 0, 0, []
    verdict = check(raid)
    is_small = isinstance(site, Path) and sum(not room.is_corridor for room in raid.site.rooms) < ROOMS_FOR_POSTURES
    faults = [] if is_small and verdict.legal else [violation.message for violation in verdict.violations]
    anchor = next(room.id for room in raid.site.rooms if room.posture == ANCHOR)
    depth = SiteGraph(raid.site, usual_ways_in(raid.site)).doors_deep()[anchor]
    decoys = fmean(not raid.under(marker) for marker in raid.of_kind(MARKER))
    return f"seed {seed}: {faults}" if faults else None, seconds, depth, decoys, lopsidedness(raid), list(tells(raid))


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("plans", nargs="*", type=Path, metavar="PLAN", help="default: the built-in types of site")
    parser.add_argument("--seeds", type=int, default=200, help="for each type of site (default 200)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    given = parser.parse_args()
    sites = given.plans or list(SCENARIO.sites)
    # Each type has seeds of its own, so that no two raids share their dice.
    batches = [[(site, 1200 * n + seed) for seed in range(given.seeds)] for n, site in enumerate(sites)]
    failed, by_tell = False, defaultdict(list)
    for site, results in zip(sites, in_batches(one_raid, batches, given.jobs), strict=True):
        faults, seconds, depths, decoys, lopsided, seen = zip(*results, strict=True)
        faults = [fault for fault in faults if fault]
        print(
            f"{Path(site).name:<10} {len(results) - len(faults)} of {len(results)} clean; "
            f"CPU median {median(seconds):.2f} s, most {max(seconds):.2f} s; "
            f"Anchor {min(depths)} to {max(depths)} openings deep; "
            f"{fmean(decoys):.0%} decoys; "
            f"a floor's excess of markers: median {median(lopsided):.0%}, most {max(lopsided):.0%}",
            *faults,
            sep="\n  ",
            flush=True,
        )
        failed = failed or bool(faults)
        for name, *numbers in (tell for raid in seen for tell in raid):
            by_tell[name].append(numbers)
    for name, rows in by_tell.items():
        gap, error = fmean(gap for gap, _ in rows), math.sqrt(sum(variance for _, variance in rows)) / len(rows)
        print(f"A marker that {name:<40} {gap:+.1%} (standard error {error:.1%}, {len(rows)} markers)")
        failed = failed or abs(gap) > 4 * error
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
