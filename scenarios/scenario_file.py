"""Reading a scenario: a built-in one by its id, or a user's own file."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any

from ..constraints.errors import BadInput, unknown
from ..constraints.game import TRAITS, Game
from ..constraints.places import BUILT_IN_PLACES
from ..constraints.scenario import CHOOSABLE, Changes, Scenario
from ..constraints.schema import Names
from ..constraints.setup import Setup
from ..constraints.views import PUBLIC, REFEREE
from ..constraints.words import keyword
from ..geometry.zones import Board
from .catalogue import DEFAULT_GAME, built_in, built_in_document, load_game
from .documents import Document, Location, Problem, read_document


def find_scenario(name: str | Path) -> Scenario:
    """By its id or name in any letter case, or by the path of a file."""
    if isinstance(name, str) and keyword(name).rstrip("?") in built_in("scenarios"):
        return built_in_scenario(keyword(name).rstrip("?"))
    path = Path(name)
    if isinstance(name, Path) or path.suffix or len(path.parts) > 1:
        return own_scenario(read_document(path))
    raise BadInput(f"{unknown('scenario', name, built_in('scenarios'))} `battlespace list` shows them all.")


@cache
def built_in_scenario(name: str) -> Scenario:
    return _validated(built_in_document("scenarios", name))


def all_scenarios() -> list[Scenario]:
    """Game by game: in the order of the mission die, then booklet by booklet."""

    def order(scenario: Scenario) -> tuple[str, int, str]:
        faces = [mission.scenario for mission in load_game(scenario.game).mission_die]
        return scenario.game, faces.index(scenario.id) if scenario.id in faces else len(faces), scenario.source or ""

    return sorted((built_in_scenario(name) for name in built_in("scenarios")), key=order)


def own_scenario(document: Document) -> Scenario:
    scenario = _validated(document)
    if problems := [*_clashes(scenario, load_game(scenario.game))] or [*_trial(scenario, load_game(scenario.game))]:
        raise document.refusal(*problems)
    return scenario.as_own(document.data)


def _validated(document: Document) -> Scenario:
    data = document.require_keys("a scenario", "id: my-mission")
    if "pieces" in data and "scenario" in data:
        raise document.refusal(((), "this is a table, not a scenario. `battlespace check` or `render` takes it."))
    game = keyword(str(data.get("game") or DEFAULT_GAME))
    if game not in built_in("games"):
        raise document.refusal((("game",), unknown("game", game, built_in("games"))))
    return replace(document, data={**data, "game": game}).validated(Scenario, _names(data, load_game(game)))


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
    return Names(game.units, known)


def _parts(scenario: Scenario) -> Iterator[tuple[Location, Changes]]:
    yield (), scenario
    if scenario.small_board:
        yield ("small_board",), scenario.small_board
    yield from ((("stages", name), changes) for name, changes in scenario.stages.items())


def _clashes(scenario: Scenario, game: Game) -> Iterator[Problem]:
    if len({*scenario.roles, PUBLIC, REFEREE}) != len(scenario.roles) + 2:
        yield ("roles",), f'the roles must all differ, and none may be "{PUBLIC}" or "{REFEREE}".'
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


def _trial(scenario: Scenario, game: Game) -> Iterator[Problem]:
    """Asks every rule for its sentence on an empty table, which finds places that make no sense."""
    large = scenario.small_board.under if scenario.small_board else game.board
    for size, stage in [(large, None), ((1, 2), None), *((large, stage) for stage in scenario.stages)]:
        table = Setup(game, scenario, Board(*size), (), stage=stage).table()
        chosen = {name: c.features(table.board)[0] for name, c in table.scenario.choices.items() if c.is_place}
        table = replace(table, choices=chosen)
        for location, part in _parts(scenario):
            for index, rule in enumerate(part.rules):
                try:
                    if rule in table.scenario.rules:
                        rule.sentence(table)
                        list(rule.violations(table))
                except BadInput as error:
                    yield (*location, "rules", index), f"{error}."
                except RecursionError:
                    yield (*location, "rules", index), "a place in this rule is defined by itself."
                except KeyError as error:
                    yield (*location, "rules", index), f"{error} is not defined for every board and stage."
