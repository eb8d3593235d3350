"""Faults in a user's own scenario that its schema cannot see, some of which show only against its boards."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from math import prod

import shapely

from ..constraints.errors import BadInput, unknown
from ..constraints.model.briefing_spec import briefing_problems, fill_placeholders
from ..constraints.model.game import Game
from ..constraints.model.places import BUILT_IN_PLACES, Place, places_picked, selectors_used
from ..constraints.model.scenario import Changes, Scenario, SetupStep, SmallBoard
from ..constraints.model.setup import Setup, all_measures
from ..constraints.model.table import Table
from ..constraints.rules.base import Rule
from ..constraints.schema import all_parts_of
from ..constraints.views import PUBLIC, REFEREE
from ..constraints.words import listed
from ..geometry.lengths import format_length
from ..geometry.zones import Board
from .formats.document import Problem
from .formats.yaml import Location

# The checker judges a table under every way of making the open choices.
_MOST_READINGS = 1024


def scenario_parts(scenario: Scenario) -> Iterator[tuple[Location, Changes]]:
    """Yield a scenario and each of its sets of changes, after its place in the file."""
    yield (), scenario
    if scenario.small_board:
        yield ("small_board",), scenario.small_board
    yield from ((("boards", index), changes) for index, changes in enumerate(scenario.boards))
    yield from ((("stages", name), changes) for name, changes in scenario.stages.items())


def find_name_clashes(scenario: Scenario, game: Game) -> Iterator[Problem]:
    """Find roles, places and choices whose names are already taken."""
    if len({*scenario.roles, PUBLIC, REFEREE}) != len(scenario.roles) + 2:
        yield ("roles",), f'the roles must all differ, and none may be "{PUBLIC}" or "{REFEREE}".'
    for kind in (kind for kind in game.kinds.values() if kind.wall):
        try:
            kind.form(all_measures(game, scenario, {}))
        except ValueError as error:
            yield ("measures",), f"{error}."
    for name in scenario.places:
        if name in BUILT_IN_PLACES or name in scenario.choices:
            yield ("places", name), f'the name "{name}" is taken. Choose another.'
    for location, part in scenario_parts(scenario):
        for key in ("measures", "places") if isinstance(part, SmallBoard) else ():
            for name in getattr(part, key).keys() - getattr(scenario, key).keys():
                yield (*location, key, name), f'a board can only change "{name}". Give it under {key} at the top too.'
        ids = [rule.id for rule in part.rules]
        for index, rule in enumerate(part.rules):
            if not rule.id or rule.id in ids[:index]:
                yield (*location, "rules", index), "each rule needs an id of its own."
        for index, step in enumerate(part.setup):
            if step.choose and step.choose not in scenario.choices:
                yield (*location, "setup", index, "choose"), unknown("choice", step.choose, scenario.choices)
            if step.alternate and not (index and part.setup[index - 1].team):
                yield (*location, "setup", index), "this step alternates, so the one before must be a team's too."
            shapeless = [name for name in step.kind if not (game.kinds[name].size or game.kinds[name].diameter)]
            if shapeless and not step.fill:
                yield (*location, "setup", index), f'"{shapeless[0]}" has no usual shape, so its step needs a fill.'
        for name, choice in part.choices.items():
            halves = [{**scenario.choices, **part.choices}.get(half) for half in choice.overlap_of or ()]
            if halves and {half and half.among for half in halves} != {"long-halves", "short-halves"}:
                yield (*location, "choices", name), "overlap_of needs a choice of long-halves and one of short-halves."
            if name in BUILT_IN_PLACES or (location and name not in scenario.choices):
                yield (*location, "choices", name), f'"{name}" cannot name a new choice here.'


def try_on_empty_table(scenario: Scenario, game: Game) -> Iterator[Problem]:
    """Try every rule and step on an empty table, which finds places that make no sense."""
    sizes = [small.under for small in scenario.smaller_boards] or [game.board]
    for size, stage in [*product([*sizes, (1, 2)], [None]), *product(sizes[:1], scenario.stages)]:
        table = Setup(game, scenario, Board(*size), (), stage=stage).table()
        yield from _picking_problems(table)
        chosen = {name: c.features(table.board)[0] for name, c in table.scenario.choices.items() if c.is_place}
        table = replace(table, choices=chosen)
        yield from _choice_problems(table)
        yield from briefing_problems(table)
        for index, place in enumerate(scenario.shown):
            if cause := _fault(place, table):
                yield ("shown", index), cause
        for location, part in scenario_parts(scenario):
            rules = [(("rules", n), rule) for n, rule in enumerate(part.rules) if rule in table.scenario.rules]
            steps = [(("setup", n), step) for n, step in enumerate(part.setup) if part.setup is table.scenario.setup]
            for place, entry in (*rules, *steps):
                if cause := _fault(entry, table):
                    yield (*location, *place), cause


def _picking_problems(table: Table) -> Iterator[Problem]:
    """Find an `in` that hangs on a choice where none is made yet, as it is for a group or a step."""
    scenario = table.scenario
    entries = [(("groups", name), group) for name, group in scenario.groups.items()]
    parts = (part for step in scenario.setup for part in (step.only, step.on_top_of, step.inside))
    entries += [(("setup",), part) for part in parts if part]
    for location, entry in entries:
        if any(_fault(place, table) for place in places_picked(entry)):
            yield location, 'here, "in" needs a place that hangs on no choice. Only a rule can pick by one that does.'


def _choice_problems(table: Table) -> Iterator[Problem]:
    choices = table.scenario.choices
    if prod(len(choices[name].options(table)) for name in table.choices) > _MOST_READINGS:
        yield ("choices",), f"these choices can be made in over {_MOST_READINGS} ways. Leave some out."
    for name, choice in choices.items():
        options = choice.options(table)
        if choice.usually is not None and options and str(choice.usually) not in options:
            yield ("choices", name, "usually"), f"usually must be {listed(options, 'or')}."


def _fault(entry: Rule | SetupStep | Place, table: Table) -> str | None:
    try:
        if isinstance(entry, SetupStep):
            return _step_fault(entry, table)
        for place in [entry] if isinstance(entry, Place) else places_picked(entry, table):
            list(selectors_used(place, table))  # which never ends if a place picks pieces by itself
            place.on(table)
        if isinstance(entry, Place):
            return None
        entry.sentence(table)
        list(entry.violations(table))
    except BadInput as error:
        return f"{error}."
    except RecursionError:
        return "a place that is used here is defined by itself. Mend it under places."
    except KeyError as error:
        return f"{error} is not defined for every board and stage."
    return None


def _step_fault(step: SetupStep, table: Table) -> str | None:
    if step.group and step.group not in table.scenario.groups:
        return f'the group "{step.group}" is not defined for every board and stage. Add it under groups.'
    if step.say:
        fill_placeholders(step.say, table, {})
    for place in step.where.values():
        place.on(table)
    if not step.fill:
        return None
    features, kinds = step.fill.features(table), [table.game.kinds[name] for name in step.kind]
    if not features or any(feature.kind not in ("half", "quarter", "midline") for feature in features):
        return "a step can fill only a half, a quarter or a midline."
    if any("terrain" not in kind.traits for kind in kinds):
        return "only terrain can fill a place. Give tokens a count."
    if any(feature.kind == "midline" for feature in features) and not all(kind.size for kind in kinds):
        return "a kind with no usual shape can fill a half or a quarter, but not a line."
    if any(feature.kind != "midline" for feature in features) and kinds[0].wall:
        return f"a {step.kind[0]} is two walls, which cannot fill a half or a quarter."
    return None


def place_problems(scenario: Scenario, game: Game, is_carried: bool) -> Iterator[Problem]:
    """Find points and outlines that lie off the scenario's board. In a table that carries it, that may be turned."""
    sides = scenario.board or game.board
    board, size = Board(*sides), " by ".join(format_length(side, game.units) for side in sides)
    ground = Board(max(sides), max(sides)).outline if is_carried and sides[0] < sides[1] else board.outline
    parts = [(at, part) for at, part in scenario_parts(scenario) if isinstance(part, Scenario | SmallBoard)]
    entries = [((*at, "places", name), place) for at, part in parts for name, place in part.places.items()]
    rules = [((*at, "rules", n), rule) for at, part in scenario_parts(scenario) for n, rule in enumerate(part.rules)]
    for location, entry in (*entries, *rules, (("shown",), scenario.shown)):
        for place in (part for part in all_parts_of(entry) if isinstance(part, Place)):
            points = place.points(board)
            if place.outline and not (shapely.Polygon(points).is_valid and shapely.Polygon(points).area):
                yield location, "outline: list three or more points in order round it, with no sides that cross."
            elif points and not ground.dwithin(shapely.MultiPoint(points).convex_hull, game.board_slack):
                yield location, f"this place is off the board, which is {size}. The first runs east, along x."
