"""Recovery for Scenic at its best: a helper that places one piece after another, and starts again when it sticks."""

import math
import random

from scenic.core.distributions import distributionFunction

CARGO = (5, 2.5)
BARRIERS = ((6, 4), (4, 4), (5, 3), (3, 3), (4, 2), (6, 1), (3, 2), (2, 2))
LANE, RED, YELLOW, GREEN, RADIUS = 1.25, 3, 7, 12, 0.5
OBJECTIVES, MODELS, TRIES = 5, 8, 300

Box = tuple[float, float, float, float]  # its middle and its sides; a disc is a box with no sides, and RADIUS


class Stuck(Exception):
    pass


def _gap(first: Box, second: Box) -> float:
    across = max(abs(first[0] - second[0]) - (first[2] + second[2]) / 2, 0)
    along = max(abs(first[1] - second[1]) - (first[3] + second[3]) / 2, 0)
    return math.hypot(across, along)


def _attempt(dice: random.Random, width: float, height: float) -> list[Box]:
    def spot(zone: Box, sides: tuple[float, float], radius: float, keep: list[tuple[Box, float]]) -> Box:
        for _ in range(TRIES):
            x, y = sides if dice.random() < 0.5 else sides[::-1]
            spare = (zone[2] - x) / 2 - radius, (zone[3] - y) / 2 - radius
            box = zone[0] + dice.uniform(-1, 1) * spare[0], zone[1] + dice.uniform(-1, 1) * spare[1], x, y
            if all(_gap(box, other) >= gap for other, gap in keep):
                return box
        raise Stuck

    board: Box = (width / 2, height / 2, width, height)
    terrain: list[Box] = [(width / 2, height / 2, *CARGO)]
    for sides in BARRIERS:
        terrain.append(spot(board, sides, 0, [(other, LANE) for other in terrain]))
    clear, objectives, models = [(other, RADIUS) for other in terrain], [], []
    while len(objectives) < OBJECTIVES:
        found = spot(board, (0, 0), RADIUS, clear + [(other, RED + 2 * RADIUS) for other in objectives])
        objectives += [found] * (math.dist(found[:2], board[:2]) <= GREEN + RADIUS)
    clear += [(other, YELLOW + 2 * RADIUS) for other in objectives]
    if dice.random() < 0.5:
        zones = [(x, height / 2, RED, height) for x in (RED / 2, width - RED / 2)]
    else:
        zones = [(width / 2, y, width, RED) for y in (RED / 2, height - RED / 2)]
    for zone in zones:
        for _ in range(MODELS):
            models.append(spot(zone, (0, 0), RADIUS, clear + [(other, 2 * RADIUS) for other in models]))
    return [*terrain, *objectives, *models]


@distributionFunction
def layout(seed: int, width: float, height: float) -> tuple[Box, ...]:
    dice = random.Random(seed)
    while True:
        try:
            return tuple(_attempt(dice, width, height))
        except Stuck:
            continue
