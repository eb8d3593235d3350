"""Does every request give a table, and does the written file pass the check at tolerance 0 with no warning?

Each scenario runs on both boards (a ship scenario on its own), with teams of 3 to 12. Every ten seeds
give each team each size, and every hundred give each pair of sizes.
"""

import sys
import tempfile
from pathlib import Path

from runs import in_batches, options

from battlespace.generator import BattlespaceError, check, generate, save


def fault(job: tuple[str, str, int, int]) -> str | None:
    scenario, board, teams, seed = job
    models = [3 + seed % 10, 3 + (3 * seed + seed // 10) % 10, 3 + seed * 7 % 10][:teams]
    request = f"{scenario} --seed {seed} --board {board} --models {','.join(map(str, models))}"
    with tempfile.TemporaryDirectory() as folder:
        try:
            save(generate(scenario, seed=seed, board=board, models=models), path := Path(folder, "table.yaml"))
        except BattlespaceError as error:
            return f"{request}: {error}"
        violations = check(path, tolerance=0).violations
    return f"{request}: {violations[0].message}" if violations else None


def main() -> int:
    asked = options(__doc__, seeds=200)
    batches = [
        [(scenario.id, board, len(scenario.roles), seed) for seed in range(1, asked.seeds + 1)]
        for scenario in asked.scenarios
        for board in (["48x36"] if scenario.board == (48, 36) else ["30x22", "44x30"])
    ]
    failed = 0
    for batch, results in zip(batches, in_batches(fault, batches, asked.jobs), strict=True):
        faults = [text for text in results if text]
        failed += len(faults)
        print(
            f"{batch[0][0]:26}{batch[0][1]}  {len(batch) - len(faults)}/{len(batch)}", *faults, sep="\n    ", flush=True
        )
    print(f"{sum(map(len, batches)) - failed} of {sum(map(len, batches))} tables are legal")
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
