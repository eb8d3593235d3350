"""Each scenario on ever smaller boards and with ever larger teams: a table, a proof or neither, and at what cost."""

import time
from collections import Counter

from runs import in_batches, options

from battlespace.generator import Impossible, NoTableFound, check, generate
from battlespace.scenarios.catalogue import DEFAULT_GAME, load_game

# The share of the usual board's sides, and the models a side.
SERIES = ((0.5, 6), (0.25, 6), (1.0, 40))
OUTCOMES = ("made", "proved", "open")


def outcome(job: tuple[str, str, int, int]) -> tuple[str, bool, float, str]:
    """What came of it, whether a change was offered, the seconds of CPU, and the request."""
    scenario, board, models, seed = job
    start, offered = time.process_time(), False
    try:
        setup = generate(scenario, seed=seed, board=board, models=models)
        assert check(setup, tolerance=0).legal
        result = "made"
    except (Impossible, NoTableFound) as refusal:
        result, offered = "proved" if isinstance(refusal, Impossible) else "open", "gives a table" in str(refusal)
    return result, offered, time.process_time() - start, f"{scenario} --board {board} --models {models} --seed {seed}"


def main() -> None:
    asked, usual = options(__doc__, seeds=1), load_game(DEFAULT_GAME).board
    batches = [
        [
            (scenario.id, "x".join(f"{round(side * share)}" for side in scenario.board or usual), models, seed)
            for scenario in asked.scenarios
            for seed in range(1, asked.seeds + 1)
        ]
        for share, models in SERIES
    ]
    for (share, models), results in zip(SERIES, in_batches(outcome, batches, asked.jobs), strict=True):
        counts, offered = Counter(result for result, *_ in results), sum(offered for _, offered, *_ in results)
        print(f"sides {share:.0%}, {models} models: a change offered for {offered} of {len(results) - counts['made']}")
        for name in OUTCOMES:
            times = sorted(seconds for result, _, seconds, _ in results if result == name) or [0.0]
            print(f"  {counts[name]:3} {name:6} median {times[len(times) // 2]:.1f} s, worst {times[-1]:.1f} s")
        for result, offered, seconds, request in results:
            if result == "open":
                print(f"      open after {seconds:.1f} s{'' if offered else ', with no change'}: {request}")
        print(flush=True)


if __name__ == "__main__":
    main()
