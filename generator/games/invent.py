"""Inventing a Combat Zone scenario: parts that suit each other, joined into a file, and tried until one plays."""

import textwrap
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from itertools import combinations, product
from string import Template
from typing import Any

import numpy as np

from ...constraints.briefing import INVENTED
from ...constraints.errors import BadInput, BadOption, NoTableFound, unknown
from ...constraints.model.briefing_spec import BriefingSchema
from ...constraints.model.scenario import Scenario
from ...constraints.sweep_result import EVEN_TABLE, FailedTrial, lean_of
from ...constraints.words import keyword, listed
from ...geometry.lengths import in_unit
from ...scenarios.catalogue import DEFAULT_GAME, load_game
from ...scenarios.formats.document import parse_document
from ...scenarios.formats.yaml import yaml_text
from ...scenarios.games.combat_zone import SORTS, Addition, Fragment, Part, all_parts, common
from ...scenarios.options import whole
from ...scenarios.scenario_file import own_scenario
from ..api import check
from ..request.table_request import dice, read_board
from ..sweep import try_for_table, walks_on

_PLAYERS = {2: "two-players", 3: "three-players"}

Recipe = tuple[Part, ...]  # one part of each sort, in the order of SORTS
Sourced = tuple[str, Fragment]  # a fragment, and where it comes from in words

# Tokens and terrain are set up before the teams, and a twist amends the way to win.
_SETUP_ORDER = ("layouts", "wins", "twists", "deployments")
_NAME_ORDER = ("twists", "wins", "layouts", "deployments")
_ROLE = "$role"
_HEAD = ("id", "name", "game", "source", "summary", "notes", "board", "roles", "control", "roll_off")  # of the file
TRIAL_SEEDS = range(1, 5)
_MOST_TRIED = 8


def facts_of(recipe: Recipe) -> set[str]:
    """Return all that a recipe's parts provide."""
    return {fact for part in recipe for fact in part.provides}


def _makes_sense(recipe: Recipe) -> bool:
    facts = facts_of(recipe)
    return all(facts.issuperset(part.needs) and facts.isdisjoint(part.avoids) for part in recipe)


@dataclass(frozen=True)
class Wishes:
    players: int | None = None
    pinned: tuple[Part, ...] = ()
    excluded: tuple[Part, ...] = ()

    def bar(self, part: Part) -> str | None:
        """Return the option that rules this part out, if one does."""
        if part in self.excluded:
            return f"--without {part.id}"
        if rival := next((pin for pin in self.pinned if pin.sort == part.sort and pin is not part), None):
            return f"--with {rival.id}"
        counts = {*part.provides, *part.needs} & set(_PLAYERS.values())
        return f"--players {self.players}" if self.players and counts - {_PLAYERS[self.players]} else None

    def recipes(self) -> Iterator[Recipe]:
        pools = [[part for part in all_parts() if part.sort == sort and not self.bar(part)] for sort in SORTS]
        return filter(_makes_sense, product(*pools))


def named_parts(flag: str, typed: Iterable[str]) -> tuple[Part, ...]:
    """Find the parts that a user names."""
    by_id = {part.id: part for part in all_parts()}
    names = dict.fromkeys(keyword(name) for text in typed for name in text.split(",") if name.strip())
    for name in names:
        if name not in by_id:
            raise BadInput(f"{flag}: {unknown('part', name, by_id)} `battlespace invent --parts` shows them all.")
    return tuple(by_id[name] for name in names)


def sensible_recipes(wishes: Wishes) -> list[Recipe]:
    """List the recipes for two players, or three if wished. Raises BadInput, with the reason, where there is none."""
    if wishes.players not in (None, *_PLAYERS):
        raise BadOption("players", f"expected {listed(_PLAYERS, 'or')}, not {wishes.players}.")
    for players in [wishes.players] if wishes.players else _PLAYERS:
        if recipes := list(replace(wishes, players=players).recipes()):
            return recipes
    raise BadInput(f"{next(_reasons(wishes))} `battlespace invent --parts` shows what each part needs.")


def _reasons(wishes: Wishes) -> Iterator[str]:
    """Yield why the wishes allow no recipe, the plainest reason first. There is always a last one."""
    pinned, words, players = wishes.pinned, common().facts, f" for {wishes.players} players" if wishes.players else ""
    for first, second in combinations(pinned, 2):
        if first.sort == second.sort:
            yield f"A scenario has one {SORTS[first.sort]}, so pin {first.id} or {second.id}, not both."
    for part in pinned:
        if bar := wishes.bar(part):
            counts = [words[fact] for fact in (*part.provides, *part.needs) if fact in _PLAYERS.values()]
            why = "" if part in wishes.excluded else f": it is for {listed(counts)}"
            yield f"--with {part.id} does not go with {bar}{why}."
    for sort, called in SORTS.items():
        if all(wishes.bar(part) for part in all_parts() if part.sort == sort):
            yield f"No {called} is left{players}. Exclude fewer."
    for part in pinned:
        for fact in part.needs:
            givers = [other for other in all_parts() if fact in other.provides]
            if all(bars := [wishes.bar(giver) for giver in givers]):
                yield (
                    f"{part.id} needs {words[fact]}, which only {listed((giver.id for giver in givers), 'or')} "
                    f"can give, and that does not go with {listed(dict.fromkeys(bars))}."
                )
        for fact, other in product(part.avoids, pinned):
            if fact in other.provides:
                yield f"{part.id} cannot be played with {words[fact]}, which {other.id} brings."
    subsets = (pins for size in range(len(pinned)) for pins in combinations(pinned, size))
    clash = next((pins for pins in subsets if not any(replace(wishes, pinned=pins).recipes())), pinned)
    scenario = f"scenario{players}{' of the parts left' if wishes.excluded else ''}"
    for part in clash:
        others = tuple(other for other in clash if other is not part)
        open_facts = {fact for recipe in replace(wishes, pinned=others).recipes() for fact in facts_of(recipe)}
        if lacking := [words[fact] for fact in part.needs if fact not in open_facts]:
            beside = f" with {listed(other.id for other in others)}" if others else ""
            yield f"{part.id} needs {listed(lacking)}, which no {scenario}{beside} can have."
    yield f"No {scenario} {f'can have {listed(part.id for part in clash)}' if clash else 'makes sense'}."


def _name_for(recipe: Recipe, rng: np.random.Generator) -> str:
    parts = sorted(recipe, key=lambda part: _NAME_ORDER.index(part.sort))
    return " ".join(part.names[rng.integers(len(part.names))] for part in parts if part.names)


def scenario_text(recipe: Recipe, name: str, own_keys: Fragment, heading: Sequence[str]) -> str:
    """Write a recipe as a scenario file. `own_keys` are those that no part decides, such as the board."""
    fragments = [("", {"id": keyword(name), "name": name, **own_keys}), *_fragments(recipe)]
    data: Fragment = reduce(_merge_fragments, (fragment for _, fragment in fragments), {})
    data["briefing"] = {key: data["briefing"][key] for key in BriefingSchema.model_fields if key in data["briefing"]}
    blocks = ["".join(f"# {line}".rstrip() + "\n" for line in heading), "\n"]
    for key in (key for key in dict.fromkeys([*_HEAD, *common().comments, *data]) if key in data):
        if comment := common().comments.get(key):
            blocks.append(f"\n# {comment}\n")
        blocks.append(_rules_text(fragments) if key == "rules" else yaml_text({key: data[key]}, ""))
    return "".join(blocks)


def _fragments(recipe: Recipe) -> list[Sourced]:
    shared, facts = common(), facts_of(recipe)
    parts = sorted(recipe, key=lambda part: _SETUP_ORDER.index(part.sort))
    words = {key: word for source in (shared, *parts) for key, word in source.words.items()}
    typed = [(_title(one), f) for one in (shared.opening, *parts, shared.closing) for f in one.fragments(facts)]
    roles = next(fragment["roles"] for _, fragment in typed if "roles" in fragment)
    return [(title, _fill_in_words(fragment, words, roles)) for title, fragment in typed]


def _title(addition: Addition) -> str:
    return f"From the {SORTS[addition.sort]}, {addition.id}." if isinstance(addition, Part) else "Of any invention."


def _fill_in_words(value: Any, words: Mapping[str, str], roles: Sequence[str]) -> Any:
    """Put the words in. An entry of a list that speaks of `$role` is repeated for each."""

    def entries(entry: Any) -> Iterator[Any]:
        for more in [{"role": role} for role in roles] if _ROLE in str(entry) and "role" not in words else [{}]:
            yield _fill_in_words(entry, {**words, **more}, roles)

    if isinstance(value, dict):
        return {key: _fill_in_words(item, words, roles) for key, item in value.items()}
    if isinstance(value, list):
        return [filled for entry in value for filled in entries(entry)]
    return Template(value).substitute(words) if isinstance(value, str) else value


def _merge_fragments(old: Any, new: Any) -> Any:
    """Merge two fragments. Lists are joined, and a single value gives way to a later one."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {**old, **{key: _merge_fragments(old.get(key), value) for key, value in new.items()}}
    return old + new if isinstance(old, list) and isinstance(new, list) else new


def _rules_text(fragments: Sequence[Sourced]) -> str:
    return "rules:\n" + "".join(
        f"  # {title}\n" + yaml_text({"rules": fragment["rules"]}, "").partition("\n")[2]
        for title, fragment in fragments
        if "rules" in fragment
    )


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
    own_keys = {"source": f"{INVENTED}, seed {seed}", "board": sides}
    failures: dict[tuple[str, ...], str] = {}
    for recipe in _shuffle_recipes(sensible_recipes(wishes), seed):
        if len(failures) == _MOST_TRIED:
            break
        if _ground(recipe) in failures:
            continue
        name = _name_for(recipe, dice(seed, "name", *(part.id for part in recipe)))
        scenario = own_scenario(parse_document(scenario_text(recipe, name, own_keys, ()), name))
        try:
            proof = _prove_on_table(scenario, recipe, where)
        except NoTableFound as failure:
            failures[_ground(recipe)] = str(failure)
            continue
        return Invention(scenario, recipe, _file_text(recipe, name, own_keys, proof), proof)
    lines = [f"  {listed(ground)}: {reason}" for ground, reason in failures.items()]
    changes = ["another --board", *(["fewer pins"] if wishes.pinned or wishes.excluded else []), "another --seed"]
    opening = f"No scenario was found that works on {where}, though there may be one. These were tried:"
    raise NoTableFound("\n".join([opening, *lines, f"Try {listed(changes, 'or')}."]))


def _shuffle_recipes(recipes: Sequence[Recipe], seed: int) -> list[Recipe]:
    """Shuffle the recipes, so that each way to win is as likely to come first, however many recipes it has."""
    wins = [next(part.id for part in recipe if part.sort == "wins") for recipe in recipes]
    counts = Counter(wins)
    waits = dice(seed, "recipe").exponential([counts[win] for win in wins])
    return [recipes[index] for index in waits.argsort(kind="stable")]


def _ground(recipe: Recipe) -> tuple[str, ...]:
    """List the parts that decide the trials: those that put something on the table, or ask that it be even-handed."""
    facts = facts_of(recipe)
    return tuple(p.id for p in recipe if "symmetric" in p.provides or any("setup" in f for f in p.fragments(facts)))


def _prove_on_table(scenario: Scenario, recipe: Recipe, where: str) -> tuple[str, ...]:
    walks, is_symmetric = [], "symmetric" in facts_of(recipe)
    for seed in TRIAL_SEEDS:
        # Walks are compared on the tables that players would get. For the rest, any legal table is proof.
        setup = try_for_table(scenario, seed, {} if is_symmetric else {"effort": 0})
        if isinstance(setup, FailedTrial):
            under = f" under the rules {listed(setup.rules)}" if setup.rules else ""
            raise NoTableFound(f"seed {seed} gave no table{under}.")
        play = check(setup).metrics
        if play.unreachable:
            raise NoTableFound("a table had a model or token that nobody could reach.")
        walks.append(walks_on(play))
        if is_symmetric and (so_far := lean_of(walks)) and so_far.widest > EVEN_TABLE:
            break
    models = load_game(scenario.game).team.models
    legal = f"Legal tables were found on {where}, with {models} models a team, for seeds 1 to {TRIAL_SEEDS[-1]}."
    if not is_symmetric:
        return legal, "The sides have different goals, so swap roles for a second game."
    if not (lean := lean_of(walks)):
        raise NoTableFound("the teams' walks could not be compared.")
    by = f"by {lean.difference:.1f} in on average, and by {lean.widest:.1f} in at most"
    if not lean.even_handed:
        raise NoTableFound(f"it was not even-handed: the teams' walks to the tokens differed {by}.")
    return legal, f"They were even-handed: the teams' walks to the tokens differed {by}."


def part_lines(recipe: Recipe) -> Iterator[str]:
    """Describe each part of a recipe in a line."""
    return (f"  {SORTS[part.sort].capitalize()}: {part.id}. {part.about}" for part in recipe)


def _file_text(recipe: Recipe, name: str, own_keys: dict[str, Any], proof: Sequence[str]) -> str:
    game = load_game(DEFAULT_GAME)
    what = (
        f"{name}: an unofficial scenario for {game.name}, invented by Battlespace. It is not {game.publisher}'s, "
        "and nobody has play-tested it. It is an ordinary scenario file: edit it as you like."
    )
    heading = [*textwrap.wrap(what, 116), "", *part_lines(recipe), "", *proof]
    return scenario_text(recipe, name, own_keys, heading)
