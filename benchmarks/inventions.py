"""Invents many scenarios, and makes tables of each on seeds that `invent` did not try."""

import argparse
import os
import platform
import statistics
import time
from collections import Counter
from functools import partial

from runs import in_batches

from battlespace.constraints.errors import BattlespaceError
from battlespace.generator import check, generate
from battlespace.generator.games.invent import Wishes, invent
from battlespace.scenarios.formats.document import parse_document
from battlespace.scenarios.scenario_file import own_scenario
from battlespace.scenarios.setups.file import setup_from, setup_text

SEEDS = range(101, 111)


def invented(seed: int, effort: int) -> tuple[tuple[str, ...], list[str], float]:
    """Its parts, its faults, and the processor time of inventing it. A warning counts as a fault."""
    started = time.process_time()
    try:
        invention = invent(seed, Wishes(3 if seed % 7 == 0 else 2), "44x30" if seed % 20 == 0 else None)
    except BattlespaceError as error:
        return (), [f"invention {seed}: {error}"], 0.0
    took, faults = time.process_time() - started, []
    scenario = own_scenario(parse_document(invention.text, "invention"))
    for table in SEEDS:
        try:
            written = setup_text(generate(scenario, seed=table, effort=effort))
            found = [v.message for v in check(setup_from(parse_document(written, "table")), tolerance=0).violations]
        except BattlespaceError as error:
            found = [str(error)]
        faults += [f"invention {seed}, seed {table}: {fault}" for fault in found[:1]]
    return tuple(part.id for part in invention.recipe), faults, took


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--count", type=int, default=100, help="how many scenarios (default 100)")
    parser.add_argument("--effort", type=int, default=1, help="of the ten tables of each (default 1)")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes (default: one a core)")
    given = parser.parse_args()
    print(f"Python {platform.python_version()}, {platform.machine()}, {given.jobs} processes, effort {given.effort}")
    results, seeds = [], range(1, given.count + 1)
    batches = [seeds[start : start + 10] for start in range(0, given.count, 10)]
    for batch in in_batches(partial(invented, effort=given.effort), batches, given.jobs):
        results += batch
        print(*(fault for _, faults, _ in batch for fault in faults), f"{len(results)} done", sep="\n", flush=True)
    recipes, sound = [recipe for recipe, _, _ in results if recipe], sum(not faults for _, faults, _ in results)
    times = [took for recipe, _, took in results if recipe]
    print(f"{len(recipes)} of {given.count} invented, with {len(set(recipes))} different combinations of parts")
    print(f"{sound} gave a legal table on all {len(SEEDS)} seeds")
    print(f"Processor time of invent: median {statistics.median(times):.1f} s, most {max(times):.1f} s")
    print("Parts:", ", ".join(f"{part} {n}" for part, n in Counter(p for r in recipes for p in r).most_common()))
    raise SystemExit(sound < given.count)


if __name__ == "__main__":
    main()
