"""An event's rounds: the scenario of each, with the dice rolled for those that are `random`."""

from collections import Counter
from collections.abc import Callable
from itertools import count
from pathlib import Path

from ...scenarios.event_file import Event
from ...scenarios.scenario_file import RANDOM
from ..request.table_request import dice, roll_mission


def event_seed(seed: int, *purpose: object) -> int:
    """Derive the seed of one part of an event, which no other part changes."""
    return int(dice(seed, "event", *purpose).integers(10**9))


def roll_rounds(event: Event, seed: int, is_playable: Callable[[str], bool]) -> list[str | Path]:
    """List each round's scenario. A roll is made again while some other mission has come up less often.

    A mission that is not playable, for lack of terrain, is left out unless all are.
    """
    if RANDOM not in event.rounds:
        return list(event.rounds)
    eb = event.typed.eb
    missions = [face.scenario for face in event.game.mission_die if (eb or event.game.team.eb) >= face.least_eb]
    missions = list(filter(is_playable, missions)) or missions
    played, rounds = Counter(event.rounds), list(event.rounds)
    for index in (index for index, name in enumerate(event.rounds) if name == RANDOM):
        least, first = min(played[mission] for mission in missions), event_seed(seed, "mission", index + 1)
        rolls = (roll_mission(first + again, eb).id for again in count())
        rounds[index] = next(mission for mission in rolls if mission in missions and played[mission] == least)
        played[rounds[index]] += 1
    return rounds
