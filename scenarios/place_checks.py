"""Faults in the points and outlines of a user's own scenario, which show only against its board."""

from collections.abc import Iterator

import shapely

from ..constraints.model.game import Game
from ..constraints.model.places import Place
from ..constraints.model.scenario import Scenario
from ..constraints.schema import all_parts_of
from ..geometry.lengths import format_length
from ..geometry.zones import Board
from .formats.document import Problem
from .scenario_checks import scenario_parts


def place_problems(scenario: Scenario, game: Game) -> Iterator[Problem]:
    sides = scenario.board or game.board
    board, size = Board(max(sides), min(sides)), " by ".join(format_length(side, game.units) for side in sides)
    entries = [(("places", name), place) for name, place in scenario.places.items()]
    rules = [((*at, "rules", n), rule) for at, part in scenario_parts(scenario) for n, rule in enumerate(part.rules)]
    for location, entry in (*entries, *rules):
        for place in (part for part in all_parts_of(entry) if isinstance(part, Place)):
            points = place.points(board)
            if place.outline and not (shapely.Polygon(points).is_valid and shapely.Polygon(points).area):
                yield location, "outline: list three or more points in order round it, with no sides that cross."
            elif points and not board.outline.dwithin(shapely.MultiPoint(points).convex_hull, game.board_slack):
                yield location, f"this place is off the board, which is {size}. Its long side runs east, along x."
