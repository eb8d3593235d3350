"""Reading a scenario: a built-in one by its id, or a user's own file."""

import os
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import prod
from pathlib import Path
from typing import Any

from ..constraints.errors import BadInput, unknown
from ..constraints.game import TRAITS, Game
from ..constraints.placeholders import briefing_problems
from ..constraints.places import BUILT_IN_PLACES
from ..constraints.rules.base import Rule
from ..constraints.scenario import CHOOSABLE, Changes, Scenario, Step
from ..constraints.schema import Names
from ..constraints.setup import Setup, all_measures
from ..constraints.table import Table
from ..constraints.views import PUBLIC, REFEREE
from ..constraints.words import keyword, listed
from ..geometry.zones import Board
from .catalogue import DEFAULT_GAME, built_in, built_in_document, load_game
from .documents import Document, Problem, read_document
from .game_files import own_files
from .yaml_reading import Location

RANDOM = "random"

# The checker judges a table under every way of making the open choices.
_MOST_READINGS = 1024


def find_scenario(name: str | Path) -> Scenario:
    """By its id or name in any letter case, or by the path of a file."""
    if isinstance(name, str) and keyword(name).rstrip("?") in built_in("scenarios"):
        return built_in_scenario(keyword(name).rstrip("?"))
    path = Path(name)
    if isinstance(name, Path) or path.suffix or len(path.parts) > 1:
        return own_scenario(read_document(path))
    if meant := next((file for suffix in (".yaml", ".yml") if os.path.isfile(file := f"{name}{suffix}")), None):  # noqa: PTH113
        raise BadInput(f'no scenario "{name}". Did you mean the file "{meant}"?')
    known = [*built_in("scenarios"), RANDOM]
    raise BadInput(f"{unknown('scenario', name, known)} `battlespace list` shows them all.")


@cache
def built_in_scenario(name: str) -> Scenario:
    return _validated(built_in_document("scenarios", name))


def all_scenarios() -> list[Scenario]:
    """Game by game: in the order of the mission die, then booklet by booklet."""

    def order(scenario: Scenario) -> tuple[bool, str, int, str]:
        faces = [mission.scenario for mission in load_game(scenario.game).mission_die]
        face = faces.index(scenario.id) if scenario.id in faces else len(faces)
        return scenario.game != DEFAULT_GAME, scenario.game, face, scenario.source or ""

    return sorted((built_in_scenario(name) for name in built_in("scenarios")), key=order)


def own_scenario(document: Document) -> Scenario:
    scenario = _validated(document)
    game = load_game(scenario.game)
    files = own_files(game)
    if problems := [*_clashes(scenario, game)] or [*(files.scenario_problems if files else trial)(scenario, game)]:
        raise document.refusal(*problems)
    return scenario.model_copy(update={"drop": (*scenario.drop, *_outgrown(scenario, game))}).as_own(document.data)


def _outgrown(scenario: Scenario, game: Game) -> Iterator[str]:
    """The game's warnings against a kind of piece, such as a stray objective, where the scenario brings that kind."""
    brought = {kind for _, part in _parts(scenario) for step in part.setup for kind in step.kind}
    for rule in game.rules:
        about_kind = rule.pieces.model_fields_set == {"kind"} and brought.issuperset(rule.pieces.kind)
        if about_kind and rule.severity == "warning" and rule.decided_by_list:
            yield rule.id


def _validated(document: Document) -> Scenario:
    data = document.require_keys("a scenario", "id: my-mission")
    if "pieces" in data and "scenario" in data:
        raise document.refusal(((), "this is a table, not a scenario. `battlespace check` or `render` takes it."))
    game = keyword(str(data.get("game") or DEFAULT_GAME))
    if game not in built_in("games"):
        raise document.refusal((("game",), unknown("game", game, built_in("games"))))
    files = own_files(load_game(game))
    named = replace(document, data={**data, "game": game})
    return named.validated(files.scenario if files else Scenario, _names(data, load_game(game)))


def _names(data: dict[str, Any], game: Game) -> Names:
    """Gathered before validation, and so with no trust in the shape of the data."""

    def items(value: Any, shape: type) -> Any:
        return value if isinstance(value, shape) else shape()

    parts = [items(part, dict) for part in (data, data.get("small_board"), *items(data.get("stages"), dict).values())]

    def defined(key: str) -> list[str]:
        return [keyword(name) for part in parts for name in items(part.get(key), dict)]

    own_rules = [keyword(str(items(rule, dict).get("id"))) for part in parts for rule in items(part.get("rules"), list)]
    known = {
        "role": [keyword(str(role)) for role in items(data.get("roles"), list)],
        "piece kind": list(game.kinds),
        "kind or trait": [*game.kinds, *TRAITS],
        "measure": [*game.measures, *defined("measures")],
        "group": defined("groups"),
        "place": [*defined("choices"), *defined("places"), *BUILT_IN_PLACES],
        "kit": built_in("kits"),
        "family": CHOOSABLE,
        "family of areas": ("quarters", "long-halves", "short-halves"),
        "rule": [*(rule.id for rule in game.rules), *own_rules],
    }
    if not known["role"]:
        del known["role"]  # one message about the roles says more than one for each use of a role
    return Names(game.units, known)


def _parts(scenario: Scenario) -> Iterator[tuple[Location, Changes]]:
    yield (), scenario
    if scenario.small_board:
        yield ("small_board",), scenario.small_board
    yield from ((("stages", name), changes) for name, changes in scenario.stages.items())


def _clashes(scenario: Scenario, game: Game) -> Iterator[Problem]:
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
    for location, part in _parts(scenario):
        ids = [rule.id for rule in part.rules]
        for index, rule in enumerate(part.rules):
            if not rule.id or rule.id in ids[:index]:
                yield (*location, "rules", index), "each rule needs an id of its own."
        for index, step in enumerate(part.setup):
            shapeless = [name for name in step.kind if not (game.kinds[name].size or game.kinds[name].diameter)]
            if shapeless and not step.fill:
                yield (*location, "setup", index), f'"{shapeless[0]}" has no usual shape, so its step needs a fill.'
        for name, choice in part.choices.items():
            halves = [{**scenario.choices, **part.choices}.get(half) for half in choice.overlap_of or ()]
            if halves and {half and half.among for half in halves} != {"long-halves", "short-halves"}:
                yield (*location, "choices", name), "overlap_of needs a choice of long-halves and one of short-halves."
            if name in BUILT_IN_PLACES or (location and name not in scenario.choices):
                yield (*location, "choices", name), f'"{name}" cannot name a new choice here.'


def trial(scenario: Scenario, game: Game) -> Iterator[Problem]:
    """Tries every rule and step on an empty table, which finds places that make no sense."""
    large = scenario.small_board.under if scenario.small_board else game.board
    for size, stage in [(large, None), ((1, 2), None), *((large, stage) for stage in scenario.stages)]:
        table = Setup(game, scenario, Board(*size), (), stage=stage).table()
        chosen = {name: c.features(table.board)[0] for name, c in table.scenario.choices.items() if c.is_place}
        table = replace(table, choices=chosen)
        yield from _choice_problems(table)
        yield from briefing_problems(table)
        for location, part in _parts(scenario):
            rules = [(("rules", n), rule) for n, rule in enumerate(part.rules) if rule in table.scenario.rules]
            steps = [(("setup", n), step) for n, step in enumerate(part.setup) if part.setup is table.scenario.setup]
            for place, entry in (*rules, *steps):
                if cause := _fault(entry, table):
                    yield (*location, *place), cause


def _choice_problems(table: Table) -> Iterator[Problem]:
    choices = table.scenario.choices
    if prod(len(choices[name].options(table)) for name in table.choices) > _MOST_READINGS:
        yield ("choices",), f"these choices can be made in over {_MOST_READINGS} ways. Leave some out."
    for name, choice in choices.items():
        options = choice.options(table)
        if choice.usually is not None and options and str(choice.usually) not in options:
            yield ("choices", name, "usually"), f"usually must be {listed(options, 'or')}."


def _fault(entry: Rule | Step, table: Table) -> str | None:
    try:
        if isinstance(entry, Step):
            return _step_fault(entry, table)
        entry.sentence(table)
        list(entry.violations(table))
    except BadInput as error:
        return f"{error}."
    except RecursionError:
        return "a place that is used here is defined by itself. Mend it under places."
    except KeyError as error:
        return f"{error} is not defined for every board and stage."
    return None


def _step_fault(step: Step, table: Table) -> str | None:
    if step.group and step.group not in table.scenario.groups:
        return f'the group "{step.group}" is not defined for every board and stage. Add it under groups.'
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
