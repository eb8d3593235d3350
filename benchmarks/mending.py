"""Does `fix` mend a table in which one piece is displaced, and by moving a single piece?

On each generated table one piece of every kind, and a model of every side, is put on a random spot, and then another
way by 1 to 3 in. Putting it back would do, so one piece is always enough. Tables that stay legal are not counted.
Each table is also mended with four pieces displaced at once, and with a whole team scattered; with one model and
with three put on random roofs; and roughly placed, with every piece up to an inch out and two models on roofs.
"""

import sys
import time
from dataclasses import replace
from math import cos, dist, sin, tau
from random import Random
from statistics import median
from typing import NamedTuple

from runs import in_batches, options

from battlespace.constraints.model.pieces import Piece
from battlespace.constraints.model.setup import Setup
from battlespace.constraints.model.table import surfaces
from battlespace.generator import check, fix, generate


class Trial(NamedTuple):
    sort: str
    name: str
    legal: bool
    few: bool  # no more pieces moved than were displaced
    exact: bool  # the pieces that were moved are legal at tolerance 0
    quiet: bool  # no warning added
    distance: float  # as a share of the displacement
    seconds: float


def displaced(piece: Piece, setup: Setup, dice: Random, far: bool) -> Piece:
    (x, y), way, by = piece.pose.at[0].tolist(), dice.uniform(0, tau), dice.uniform(1, 3)
    anywhere = dice.uniform(0, setup.board.width), dice.uniform(0, setup.board.height)
    x, y = anywhere if far else (x + by * cos(way), y + by * sin(way))
    return replace(piece, at=(round(x, 2), round(y, 2)))


def on_a_roof(piece: Piece, setup: Setup, dice: Random) -> Piece:
    if not (roofs := surfaces(setup.table())):
        return piece
    roof = dice.choice(roofs)
    spot = roof.polygon.representative_point()
    return replace(piece, at=(round(spot.x, 2), round(spot.y, 2)), on_top_of=(roof.piece.id,), level=roof.level)


def roughly_placed(setup: Setup, dice: Random) -> list[Piece]:
    """Shift each piece by up to an inch, in quarters, and what it carries with it."""
    table, shifted = setup.table(), []
    shifts = {piece.id: (dice.randint(-4, 4) / 4, dice.randint(-4, 4) / 4) for piece in table.placed()}
    for piece in (piece for piece in table.placed() if not piece.is_water):
        east, north = shifts[[piece, *table.beneath(piece)][-1].id]
        x, y = piece.pose.at[0].tolist()
        shifted.append(replace(piece, at=(x + east, y + north)))
    return shifted


def distances(before: Setup, after: Setup) -> list[float]:
    return [dist(a.at or (), b.at or ()) for a, b in zip(before.pieces, after.pieces, strict=True) if a != b]


def is_exact(before: Setup, after: Setup) -> bool:
    moved = {piece.id for piece in after.pieces if piece not in before.pieces}
    return all(v.severity != "error" or moved.isdisjoint(v.pieces) for v in check(after, tolerance=0).violations)


def warnings(setup: Setup) -> int:
    return sum(violation.severity == "warning" for violation in check(setup).violations)


def trials(job: tuple[str, int]) -> list[Trial]:
    setup, dice, results = generate(job[0], seed=job[1], effort=0), Random(repr(job)), []
    placed = [piece for piece in setup.pieces if piece.at]
    kinds = [
        [p for p in placed if (p.kind, p.side) == kind] for kind in dict.fromkeys((p.kind, p.side) for p in placed)
    ]
    cases = [("one piece", [dice.choice(kind)], far) for kind in kinds for far in (True, False)]
    cases.append(("four pieces", dice.sample(placed, min(4, len(placed))), True))
    cases += [("a team", team, True) for team in kinds if team[0].kind == "model"][:1]
    spoilt = [(sort, [displaced(piece, setup, dice, far) for piece in pieces]) for sort, pieces, far in cases]
    models = [piece for piece in placed if piece.kind == "model"]
    for sort, count in (("one on a roof", 1), ("three on roofs", 3)):
        spoilt.append((sort, [on_a_roof(model, setup, dice) for model in dice.sample(models, min(count, len(models)))]))
    rough = roughly_placed(setup, dice)
    climbers = [on_a_roof(model, setup.with_pieces(rough), dice) for model in dice.sample(models, min(2, len(models)))]
    spoilt.append(("roughly placed", [*rough, *climbers]))
    for sort, pieces in spoilt:
        strays = {piece.id: piece for piece in pieces}
        broken = replace(setup, pieces=tuple(strays.get(piece.id, piece) for piece in setup.pieces))
        if check(broken).legal:
            continue
        start = time.process_time()
        mended = fix(broken)
        seconds, moves = time.process_time() - start, distances(broken, mended)
        name = f"{job[0]} --seed {job[1]}: {', '.join(f'{piece.id} at {piece.at}' for piece in pieces[-6:])}"
        verdicts = check(mended).legal, len(moves) <= len(pieces), is_exact(broken, mended)
        share = sum(moves) / sum(distances(setup, broken))
        results.append(Trial(sort, name, *verdicts, warnings(mended) <= warnings(broken), share, seconds))
    return results


def main() -> int:
    asked = options(__doc__, seeds=3)
    batches = [[(scenario.id, seed) for seed in range(1, asked.seeds + 1)] for scenario in asked.scenarios]
    everything = []
    for scenario, batch in zip(asked.scenarios, in_batches(trials, batches, asked.jobs), strict=True):
        print(f"{scenario.id}: {sum(map(len, batch))} tables", flush=True)
        for trial in (trial for results in batch for trial in results):
            everything.append(trial)
            if not (trial.legal and trial.few and trial.exact and trial.quiet) or trial.seconds > 5:
                print(trial, flush=True)
    for sort in dict.fromkeys(trial.sort for trial in everything):
        some = [trial for trial in everything if trial.sort == sort]
        counts = ", ".join(f"{sum(getattr(t, key) for t in some)} {key}" for key in ("legal", "few", "exact", "quiet"))
        print(
            f"{sort}: of {len(some)}, {counts}; median {median(t.distance for t in some):.0%} of the displacement, "
            f"{median(t.seconds for t in some):.2f} s; slowest {max(t.seconds for t in some):.1f} s"
        )
    return not all(trial.legal and (trial.few or not trial.sort.startswith("one")) for trial in everything)


if __name__ == "__main__":
    sys.exit(main())
