"""Reading a scenario: a built-in one by its id, or a user's own file."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, reduce
from operator import and_
from pathlib import Path
from typing import Any

from ..constraints.errors import BadInput, unknown
from ..constraints.model.game import Game
from ..constraints.model.places import BUILT_IN_PLACES
from ..constraints.model.scenario import CHOOSABLE, Scenario
from ..constraints.rules.amounts import Count
from ..constraints.schema import Names
from ..constraints.words import keyword
from .catalogue import DEFAULT_GAME, GENERIC_GAME, built_in, built_in_document, load_game
from .formats.document import Document, read_document
from .registry import files_of
from .scenario_checks import find_name_clashes, place_problems, scenario_parts

RANDOM = "random"


def find_scenario(name: str | Path) -> Scenario:
    """Find a scenario by its id or name in any letter case, or by the path of a file."""
    if isinstance(name, str) and keyword(name).rstrip("?") in built_in("scenarios"):
        return built_in_scenario(keyword(name).rstrip("?"))
    path = Path(name)
    if isinstance(name, Path) or path.suffix or len(path.parts) > 1:
        return own_scenario(read_document(path), path.parent)
    if meant := next((file for suffix in (".yaml", ".yml") if os.path.isfile(file := f"{name}{suffix}")), None):  # noqa: PTH113
        raise BadInput(f'no scenario "{name}". Did you mean the file "{meant}"?')
    known = [*built_in("scenarios"), RANDOM]
    raise BadInput(f"{unknown('scenario', name, known)} `battlespace list` shows them all.")


@cache
def built_in_scenario(name: str) -> Scenario:
    """Read a scenario that comes with the program."""
    return _validate_scenario(built_in_document("scenarios", name))


def all_scenarios() -> list[Scenario]:
    """List the built-in scenarios game by game: in the order of the mission die, then booklet by booklet."""

    def order(scenario: Scenario) -> tuple[bool, bool, str, int, str]:
        game = load_game(scenario.game)
        faces = [mission.scenario for mission in game.mission_die]
        face = faces.index(scenario.id) if scenario.id in faces else len(faces)
        return game.id != DEFAULT_GAME, game.id == GENERIC_GAME, game.id, face, scenario.source or ""

    return sorted((built_in_scenario(name) for name in built_in("scenarios")), key=order)


def own_scenario(document: Document, folder: Path | None = None) -> Scenario:
    """Read a user's scenario. One that has a `folder` may name a game file, whose content it then carries."""
    data = document.require_keys("a scenario", "id: my-mission")
    own = source = None
    if isinstance(named := data.get("game"), dict):
        source = document.part("game")
    elif isinstance(named, str) and re.search(r"(?i)\.(ya?ml|json)$", named):
        if folder is None:
            advice = "Copy that file's lines in under game:, indented, as `battlespace generate` does."
            raise document.refusal((("game",), f"a table holds its game, and cannot name a file. {advice}"))
        source = read_document(folder / named.replace("\\", "/"))
    if source:
        from .game_file import own_game, with_walled_ruins

        source = source if folder is None else with_walled_ruins(source)
        own, document = own_game(source), replace(document, data={**data, "game": source.data})
    scenario = _validate_scenario(document, own)
    game = load_game(scenario.game)
    document.refuse_any([*find_name_clashes(scenario, game), *place_problems(scenario, game, folder is None)])
    document.refuse_any(files_of(game).scenario_problems(scenario, game))
    counts = () if game.units == "sq" else _counts_from_steps(scenario)  # on squares, a game counts its own
    drop, rules = (*scenario.drop, *_outgrown(scenario, game)), (*counts, *scenario.rules)
    return scenario.model_copy(update={"drop": drop, "rules": rules}).as_own(document.data)


def _counts_from_steps(scenario: Scenario) -> Iterator[Count]:
    """Make a warning for too few of each kind or group that the steps put on the table, and that no rule counts."""
    parts = [part for _, part in scenario_parts(scenario)]
    counts = [rule.pieces for part in parts for rule in part.rules if isinstance(rule, Count) and rule.decided_by_list]
    counted, forms = {name for pieces in counts for name in (*pieces.kind, pieces.group)}, []
    for part in (part for part in parts if part.setup):
        forms.append(needed := Counter[tuple[str, ...]]())
        for step in (step for step in part.setup if step.kind and not (step.reserve or step.fill)):
            names = ("group", step.group) if step.group else ("kind", *step.kind)
            if counted.isdisjoint((*names[1:], *step.kind)):
                needed[names] += int(step.count or 1) if step.at_least is None else step.at_least
    for (key, *names), least in reduce(and_, forms).items() if forms else ():
        pieces = {key: names[0] if key == "group" else names}
        data = {"id": f"enough-{'-or-'.join(names)}", "severity": "warning", "pieces": pieces}
        yield Count.model_validate({**data, "count": {"at_least": least}})


def _outgrown(scenario: Scenario, game: Game) -> Iterator[str]:
    """Find the game's warnings against a kind of piece, such as a stray objective, that the scenario brings."""
    brought = {kind for _, part in scenario_parts(scenario) for step in part.setup for kind in step.kind}
    for rule in game.rules:
        about_kind = rule.pieces.model_fields_set == {"kind"} and brought.issuperset(rule.pieces.kind)
        if about_kind and rule.severity == "warning" and rule.decided_by_list:
            yield rule.id


def _validate_scenario(document: Document, own: Game | None = None) -> Scenario:
    data = document.require_keys("a scenario", "id: my-mission")
    if "pieces" in data and "scenario" in data:
        raise document.refusal(((), "this is a table, not a scenario. `battlespace check` or `render` takes it."))
    if "roles" not in data and "kinds" in data:
        raise document.refusal(((), "this is a game, not a scenario. Name it in a scenario, under game."))
    name = own.id if own else keyword(str(data.get("game") or DEFAULT_GAME))
    if not own and name not in built_in("games"):
        cause = f"{unknown('game', name, built_in('games'))} A game of your own is a .yaml file."
        raise document.refusal((("game",), cause))
    game, named = own or load_game(name), replace(document, data={**data, "game": name})
    scenario = named.validated(files_of(game).scenario_schema, _names(data, game))
    return scenario.model_copy(update={"game": own}) if own else scenario


def _names(data: dict[str, Any], game: Game) -> Names:
    """Gather the names that a scenario defines. This is before validation, so the data may have any shape."""

    def items(value: Any, shape: type) -> Any:
        return value if isinstance(value, shape) else shape()

    changes = (data.get("small_board"), *items(data.get("boards"), list), *items(data.get("stages"), dict).values())
    parts = [items(part, dict) for part in (data, *changes)]

    def defined(key: str) -> list[str]:
        return [keyword(name) for part in parts for name in items(part.get(key), dict)]

    own_rules = [keyword(str(items(rule, dict).get("id"))) for part in parts for rule in items(part.get("rules"), list)]
    known = {
        "role": [keyword(str(role)) for role in items(data.get("roles"), list)],
        "piece kind": list(game.kinds),
        "kind or trait": [*game.kinds, *game.traits],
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
