"""Inventing a scenario: recipes in the order that the dice give, until one is proved on the table."""

import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from .....constraints.errors import NoTableFound
from .....constraints.model.scenario import Scenario
from .....constraints.sweep_result import EVEN_TABLE, FailedTrial, Lean, lean_of
from .....constraints.words import listed
from .....geometry.lengths import in_unit
from .....scenarios.catalogue import DEFAULT_GAME, load_game
from .....scenarios.formats.document import parse_document
from .....scenarios.formats.files import sealed
from .....scenarios.games.combat_zone import SORTS
from .....scenarios.options import whole
from .....scenarios.scenario_file import own_scenario
from ....api import check
from ....request.parsing import read_board
from ....request.table_request import dice
from ....sweep.trials import try_for_table, walks_on
from .compatibility import Recipe, Wishes, facts_of, sensible_recipes
from .compose import name_for, scenario_text

TRIAL_SEEDS = range(1, 5)
_MOST_TRIED = 8


@dataclass(frozen=True)
class Invention:
    """An invented scenario. `text` is its file, and `proof` says in sentences what it was tried on."""

    scenario: Scenario
    recipe: Recipe
    text: str
    proof: tuple[str, ...]


def invent(seed: int, wishes: Wishes, board: str | None = None) -> Invention:
    """Invent a scenario. Raises BadInput for wishes that clash, and NoTableFound if no recipe passes its trials."""
    seed, game = whole("seed", seed, 0, 2**63), load_game(DEFAULT_GAME)
    size = read_board(board, game, Scenario.model_construct(), None)
    sides = [in_unit(side, game.units) for side in (size.width, size.height)]
    where = "x".join(f"{side:g}" for side in sides)
    own_keys = {"source": f"Invented by Battlespace, seed {seed}", "board": sides}
    failures: dict[tuple[str, ...], str] = {}
    for recipe in _shuffled(sensible_recipes(wishes), seed):
        if len(failures) == _MOST_TRIED:
            break
        if _ground(recipe) in failures:
            continue
        name = name_for(recipe, dice(seed, "name", *(part.id for part in recipe)))
        scenario = own_scenario(parse_document(scenario_text(recipe, name, own_keys, ()), name))
        try:
            proof = _proved(scenario, recipe, where)
        except _Failed as failure:
            failures[_ground(recipe)] = str(failure)
            continue
        return Invention(scenario, recipe, _file_text(recipe, name, own_keys, proof), proof)
    lines = [f"  {listed(ground)}: {reason}" for ground, reason in failures.items()]
    changes = ["another --board", *(["fewer pins"] if wishes.pinned or wishes.excluded else []), "another --seed"]
    opening = f"No scenario was found that works on {where}, though there may be one. These were tried:"
    raise NoTableFound("\n".join([opening, *lines, f"Try {listed(changes, 'or')}."]))


def _shuffled(recipes: Sequence[Recipe], seed: int) -> list[Recipe]:
    """Shuffle the recipes, so that each way to win is as likely to come first, however many recipes it has."""
    wins = [next(part.id for part in recipe if part.sort == "wins") for recipe in recipes]
    counts = Counter(wins)
    waits = dice(seed, "recipe").exponential([counts[win] for win in wins])
    return [recipes[index] for index in waits.argsort(kind="stable")]


def _ground(recipe: Recipe) -> tuple[str, ...]:
    """List the parts that decide the trials: those that put something on the table, or ask that it be even-handed."""
    facts = facts_of(recipe)
    return tuple(p.id for p in recipe if "symmetric" in p.provides or any("setup" in f for f in p.fragments(facts)))


class _Failed(Exception):
    pass


def _proved(scenario: Scenario, recipe: Recipe, where: str) -> tuple[str, ...]:
    walks, is_symmetric = [], "symmetric" in facts_of(recipe)
    for seed in TRIAL_SEEDS:
        # Walks are compared on the tables that players would get. For the rest, any legal table is proof.
        setup = try_for_table(scenario, seed, {} if is_symmetric else {"effort": 0})
        if isinstance(setup, FailedTrial):
            raise _Failed(
                f"seed {seed} gave no table{f' under the rules {listed(setup.rules)}' if setup.rules else ''}."
            )
        play = check(setup).metrics
        if play.unreachable:
            raise _Failed("a table had a model or token that nobody could reach.")
        walks.append(walks_on(play))
        if is_symmetric and (so_far := lean_of(walks)) and so_far.widest > EVEN_TABLE:
            break
    models = load_game(scenario.game).team.models
    legal = f"Legal tables were found on {where}, with {models} models a team, for seeds 1 to {TRIAL_SEEDS[-1]}."
    if not is_symmetric:
        return legal, "The sides have different goals, so swap roles for a second game."
    if not (lean := lean_of(walks)):
        raise _Failed("the teams' walks could not be compared.")
    if not lean.even_handed:
        raise _Failed(f"it was not even-handed: {_lean_words(lean)}.")
    return legal, f"They were even-handed: {_lean_words(lean)}."


def _lean_words(lean: Lean) -> str:
    mean, widest = (f"{inches:.1f} in" for inches in (lean.difference, lean.widest))
    return f"the teams' walks to the tokens differed by {mean} on average, and by {widest} at most"


def part_lines(recipe: Recipe) -> Iterator[str]:
    return (f"  {SORTS[part.sort].capitalize()}: {part.id}. {part.about}" for part in recipe)


def _file_text(recipe: Recipe, name: str, own_keys: dict[str, Any], proof: Sequence[str]) -> str:
    game = load_game(DEFAULT_GAME)
    what = (
        f"{name}: an unofficial scenario for {game.name}, invented by Battlespace. It is not {game.publisher}'s, "
        "and nobody has play-tested it. It is an ordinary scenario file: edit it as you like."
    )
    heading = [*textwrap.wrap(what, 116), "", *part_lines(recipe), "", *proof]
    return sealed(scenario_text(recipe, name, own_keys, heading) + "\n", "invent")
