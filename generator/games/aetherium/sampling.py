"""The few random spots for each schema among which the solver first chooses."""

from collections.abc import Sequence
from itertools import islice

import numpy as np

from ....geometry.squares import Square, rim
from .request import Slot
from .spots import ServerGround, Spot, SquareRange

_SPOTS = 64  # for each schema
_DRAWS = 400
_HUDDLES = 5


def scattered(ground: ServerGround, slot: Slot, clear: bool, dice: np.random.Generator) -> list[Spot]:
    """Pick spots anywhere. A `clear` one covers no impassable square, and its post is free all round."""

    def will_do(spot: Spot) -> bool:
        if clear and not slot.schema.at:
            return ground.server.marked.isdisjoint(spot.squares) and ground.rim(spot.post) <= ground.free
        return True

    spots = filter(will_do, ground.random_spots(slot, ground.window, _DRAWS, dice))
    return list(islice((spot for spot in spots if ground.suits(slot, spot.post)), _SPOTS))


def huddled(ground: ServerGround, slots: Sequence[Slot], dice: np.random.Generator) -> list[list[Spot]]:
    """Pick spots in huddles, for where schemas are the only ground and must touch."""
    spots: list[dict[Spot, None]] = [{} for _ in slots]
    for _ in range(_HUDDLES):
        floor: set[Square] = set()
        order = sorted(dice.permutation(len(slots)).tolist(), key=lambda index: not slots[index].schema.at)
        for index in order:
            if spot := _joining(ground, slots[index], floor, dice):
                floor |= spot.squares
                alike = (
                    like for like in ground.spots_like(slots[index], spot) if ground.suits(slots[index], like.post)
                )
                spots[index] |= dict.fromkeys(alike)
    return [[options[n] for n in dice.permutation(len(options))[:_SPOTS]] for options in map(list, spots)]


def _joining(ground: ServerGround, slot: Slot, floor: set[Square], dice: np.random.Generator) -> Spot | None:
    """Pick a spot against the schemas so far, as snugly as a pylon's room needs. The first goes near the middle."""
    reach = int(slot.schema.form.extent.max())
    x, y = map(int, ground.server.board.centre)
    spots = ground.random_spots(slot, _around(ground, floor or {(x, y)}, reach), _DRAWS, dice)
    if slot.schema.at or not floor:
        return next(spots, None)
    shore = rim(floor, 4) & ground.passable
    touching = (spot for spot in spots if floor.isdisjoint(spot.squares) and not shore.isdisjoint(spot.squares))
    tries = max(ground.server.room_needed - 2, 1) ** 2
    return max(islice(touching, tries), key=lambda spot: len(shore & spot.squares), default=None)


def _around(ground: ServerGround, squares: set[Square], reach: int) -> SquareRange:
    (xs, ys), (_, _, east, north) = zip(*squares, strict=True), ground.window
    return (
        max(min(xs) - reach, 0),
        max(min(ys) - reach, 0),
        min(max(xs) + 1 + reach, east),
        min(max(ys) + 1 + reach, north),
    )
